"""A target: the operations that a machine has, at which types, and what they cost.

A target file is IRDL. One of its dialects is the machine, and each operation of that dialect is a
rule: its constraints are those under which the operations in `target.legal` are legal.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import DiagnosticError, LoadError, Origin, error, suggestion
from irdlvm.ir import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, Operation, StringAttr
from irdlvm.ir.attributes import decode, encode
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.planning import defaults_of, unknown_operation

if TYPE_CHECKING:
    from irdlvm.context import Context

Types = Sequence[Attribute | str]

# Every program needs these, so they are legal at no cost unless a target has a rule for them.
FREE = ("builtin.module", "func.func", "func.return", "func.call", "arith.constant")
MAX_INDEX_WIDTH = 64


class Rule(NamedTuple):
    cost: int
    definition: str | None = None  # The IRDL operation that holds its constraints.


class Signature(NamedTuple):
    operands: tuple[Attribute, ...]
    results: tuple[Attribute, ...]
    attributes: dict[str, Attribute]


class Target:
    def __init__(
        self,
        context: Context,
        name: str,
        rules: Mapping[str, Iterable[Rule]],
        facts: Mapping[str, Attribute] | None = None,
        source: tuple[bytes, str] | None = None,
    ) -> None:
        self.context = context
        self.name = name
        self.rules = {op: sorted(some, key=lambda rule: rule.cost) for op, some in rules.items()}
        self.facts = dict(facts or {})
        self._source = source
        self._costs: dict[tuple[object, ...], int | None] = {}

    @classmethod
    def of_names(cls, context: Context, names: Iterable[str]) -> Target:
        """The target on which these operations cost 1, at all of their types."""
        names = list(names)
        rules = {name: [Rule(1)] for name in _resolve(context, names, None)}
        return cls(context, ",".join(names), rules)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "context": None, "_costs": {}}

    def bind(self, context: Context) -> Target:
        """This target in another context, such as a worker's."""
        if context is self.context:
            return self
        if self._source:
            return load_target_text(context, *self._source)
        return Target(context, self.name, self.rules, self.facts)

    @property
    def operation_names(self) -> tuple[str, ...]:
        return tuple(self.rules)

    @property
    def index_width(self) -> int | None:
        width = self.facts.get("index_width")
        return width.value if isinstance(width, IntegerAttr) else None

    def signature(
        self,
        name: str,
        operands: Types,
        results: Types | None,
        attributes: Mapping[str, Attribute] | None,
    ) -> Signature:
        """With types parsed, defaults filled in and, when `results` is None, those inferred."""

        def parsed(types: Types) -> tuple[Attribute, ...]:
            return tuple(
                self.context.parse_attribute(t) if isinstance(t, str) else t for t in types
            )

        inputs = parsed(operands)
        definition = definition_of(self.context, name)
        given = {**defaults_of(definition), **(attributes or {})}
        if results is None and definition:
            results = self.context.infer_result_types(name, inputs, given)
        return Signature(inputs, parsed(results or ()), given)

    def cost(
        self,
        name: str,
        operands: Types = (),
        results: Types | None = None,
        attributes: Mapping[str, Attribute] | None = None,
    ) -> int | None:
        """None unless the operation is valid, and legal, with these types and attributes."""
        if name not in self.rules and name not in FREE:
            return None
        signature = self.signature(name, operands, results, attributes)
        key = (name, *signature[:2], frozenset(signature.attributes.items()))
        if key not in self._costs:
            is_valid = self.context.check_operation(name, *signature).ok
            rules = self.rules.get(name, [Rule(0)]) if is_valid else []
            self._costs[key] = next((r.cost for r in rules if self._allows(r, signature)), None)
        return self._costs[key]

    def is_legal(
        self,
        name: str,
        operands: Types = (),
        results: Types | None = None,
        attributes: Mapping[str, Attribute] | None = None,
    ) -> bool:
        return self.cost(name, operands, results, attributes) is not None

    def cost_of(self, operation: Operation) -> int | None:
        if operation.name in FREE and operation.name not in self.rules:
            return 0
        operands, results = ([v.type for v in vs] for vs in (operation.operands, operation.results))
        return self.cost(operation.name, operands, results, operation.attributes)

    def _allows(self, rule: Rule, signature: Signature) -> bool:
        definition = definition_of(self.context, rule.definition)
        if definition is None:
            return True
        report = self.context.check_operation(
            definition.name,
            signature.operands if definition.operands else (),
            signature.results if definition.results else (),
            signature.attributes,
        )
        if report.verdict == "undecided":
            raise DiagnosticError(*report.diagnostics)
        return report.ok


def load_target(context: Context, path: str | PathLike[str]) -> Target:
    return load_target_text(context, Path(path).read_bytes(), fspath(path))


def load_target_text(context: Context, text: str | bytes, name: str = "<text>") -> Target:
    """Read a target, and load its file into the context, with any interfaces that it attaches."""
    text = encode(text) if isinstance(text, str) else text
    try:
        root = context.parse(text, name=name).checked()
    except DiagnosticError as failure:
        raise LoadError(*failure.diagnostics) from None
    machine = _machine(root, name)
    machine_name = _symbol(machine)
    facts = _read_facts(machine)
    entries = [(op, *_read_rule(op)) for op in machine.children() if op.name == "irdl.operation"]
    loaded = context.dialect(machine_name)
    if loaded is None:
        # Refuse what can be refused first, since loading the file changes the context.
        own = {_symbol(op) for op in root.walk() if op.name == "irdl.dialect"}
        for entry, names, _ in entries:
            _resolve(context, (n for n in names if n.partition(".")[0] not in own), entry.origin)
        context.load_text(text, name)
    elif not loaded.origin or getattr(loaded.origin.source, "text", None) != text:
        message = f"the target needs another name: a dialect '{machine_name}' is loaded"
        raise LoadError(error(message, machine.origin))
    rules: dict[str, list[Rule]] = {}
    for entry, names, cost in entries:
        for operation in _resolve(context, names, entry.origin):
            rules.setdefault(operation, []).append(Rule(cost, f"{machine_name}.{_symbol(entry)}"))
    return Target(context, machine_name, rules, facts, (text, name))


def _symbol(operation: Operation) -> str:
    return decode(operation.attributes["sym_name"].data)


def _machine(root: Operation, file: str) -> Operation:
    dialects = (op for op in root.walk() if op.name == "irdl.dialect")
    machines = [
        dialect
        for dialect in dialects
        if any(key.startswith("target.") for op in dialect.walk() for key in op.attributes)
    ]
    if not machines:
        message = f"'{file}' is no target: none of its IRDL operations has 'target.legal'"
        raise LoadError(error(message))
    if len(machines) > 1:
        raise LoadError(error("a file may describe only one target", machines[1].origin))
    return machines[0]


def _refuse_other_keys(operation: Operation, *keys: str) -> None:
    for key in operation.attributes:
        if key.startswith("target.") and key not in keys:
            message = f"'{operation.name}' has no attribute '{key}'{suggestion(key, keys)}"
            raise LoadError(error(message, operation.origin))


def _read_facts(machine: Operation) -> dict[str, Attribute]:
    _refuse_other_keys(machine, "target.facts")
    facts = machine.attributes.get("target.facts", DictionaryAttr.get({}))
    if not isinstance(facts, DictionaryAttr):
        raise LoadError(error("'target.facts' must be a dictionary", machine.origin))
    width = facts.entries.get("index_width")
    if width and not (isinstance(width, IntegerAttr) and 1 < width.value <= MAX_INDEX_WIDTH):
        message = f"'index_width' must be an integer from 2 to {MAX_INDEX_WIDTH}"
        raise LoadError(error(message, machine.origin))
    return facts.entries


def _read_rule(entry: Operation) -> tuple[list[str], int]:
    _refuse_other_keys(entry, "target.legal", "target.cost")
    legal = entry.attributes.get("target.legal")
    names = legal.elements if isinstance(legal, ArrayAttr) else [legal]
    if not all(isinstance(name, StringAttr) for name in names):
        message = "a rule needs 'target.legal', with the names of operations in quotes"
        raise LoadError(error(message, entry.origin))
    cost = entry.attributes.get("target.cost", IntegerAttr.get(1))
    if not isinstance(cost, IntegerAttr) or cost.value < 0:
        raise LoadError(error("'target.cost' must be an integer, 0 or more", entry.origin))
    return [name.value for name in names if isinstance(name, StringAttr)], cost.value


def _resolve(context: Context, names: Iterable[str], origin: Origin | None) -> list[str]:
    """The operations of these names, where "arith.*" is all of a dialect's."""
    found = []
    for name in names:
        if dialect := context.dialect(name.removesuffix(".*")):
            found += [op.name for op in dialect.operations]
        elif definition_of(context, name) or context.check_operation(name).ok:
            found.append(name)
        else:
            raise LoadError(error(f"the target lists {unknown_operation(context, name)}", origin))
    return found
