"""Reading the body of one definition into the model. The file has passed the irdl dialect."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, cast

from irdlvm.diagnostics import LoadError, Origin, error, note
from irdlvm.ir import I32, Attribute, DictionaryAttr, IntegerAttr, StringAttr
from irdlvm.ir.attributes import decode, operation_name
from irdlvm.irdl import constraints as c
from irdlvm.irdl.files import IrdlFile, Node, strings_of
from irdlvm.irdl.model import (
    Definition,
    Effect,
    Interface,
    OperationDefinition,
    RegionSlot,
    Requirement,
    Rule,
    Slot,
    TypeDefinition,
    Variadicity,
    effects_of,
    with_sizing,
)
from irdlvm.irdl.named import NamedConstraint

_LISTS = {
    "irdl.operands": "operand",
    "irdl.results": "result",
    "irdl.parameters": "parameter",
    "irdl.attributes": "attribute",
    "irdl.regions": "region",
    "irdlvm.successors": "successor",
}
_RULES = ("irdlvm.rule", "irdlvm.infer")
_DECLARATIONS = {
    *_LISTS,
    *_RULES,
    "irdl.region",
    "irdlvm.default",
    "irdlvm.require",
    "irdlvm.yield",
}
_UNARY = {"irdlvm.not": c.Not, "irdlvm.each": c.Each, "irdlvm.sequence": c.Sequence}
_COMMON_ANNOTATIONS = (
    "traits",
    "format",
    "verifier",
    "summary",
    "native_checks",
    "supplies",
    "replaces",
    "formats",
    "interfaces",
    "bytecode",
)
_OPERATION_ANNOTATIONS = (
    *_COMMON_ANNOTATIONS,
    "parents",
    "implicit_terminator",
    "default_dialect",
    "effects",
    "result_names",
    "amends",
)
# The printer adds numbers, and has names of its own.
_ALIAS = r"(?!(?:type|attr|distinct|loc|map|set)$)(?:[A-Za-z_][A-Za-z0-9_]*)?[A-Za-z]"
_PATH = r"""(?: (?P<owner>self|parent) | (?P<linked>symbol|terminator) \. (?P<via>.+?) )
    (?: \. (?P<list>operands|results) | \.attributes\. (?P<name>.+)
      | \.arguments\. (?P<n>\d{1,6}) )?
"""


class Body:
    def __init__(self, file: IrdlFile, dialect: str, node: Node) -> None:
        self.file = file
        self.dialect = dialect
        self.node = node
        self.constraints: dict[int, c.Constraint] = {}  # These three are by the index of a value.
        self.regions: dict[int, RegionSlot] = {}
        self.defaults: dict[int, tuple[c.Constraint, Attribute]] = {}
        self.lists: dict[str, Node] = {}
        self.requirements: list[Requirement] = []
        self.rules: list[Rule] = []
        for child in file.children(node):
            if child.name in _DECLARATIONS:
                file.check_inner_annotations(child, ())
                self.declare(child)
            else:
                constraint = self.constraints[child.result] = self.constraint(child)
                constraint.origin = Origin(file.source, child.offset)
                constraint.name = child.result_name
                if file.check_inner_annotations(child, ("message", "tie_message")):
                    constraint.message = file.annotation(child, "message") or constraint.message
                    constraint.tie_message = file.annotation(child, "tie_message")

    def declare(self, node: Node) -> None:
        name = node.name
        if name in _LISTS:
            earlier = self.lists.setdefault(_LISTS[name], node)
            if earlier is not node:
                message = (
                    f"'{self.node.name}' op failed to verify AtMostOneChildOf: a second '{name}'"
                )
                first = note("the first one is here", self.file.origin(earlier))
                raise LoadError(error(message, self.file.origin(node), first))
        elif name == "irdl.region":
            self.regions[node.result] = self.region(node)
        elif name == "irdlvm.default":
            value = self.file.constant(node, node.attributes["value"])
            self.defaults[node.result] = self.inputs(node)[0], value
        elif name in _RULES:
            self.rules.append(read_rule(self.file, node))
        elif name == "irdlvm.yield":
            if self.lists.setdefault("yield", node) is not node:
                raise self.file.fail(node, "a named constraint has one 'irdlvm.yield'")
        else:
            self.requirements.append(self.requirement(node))

    def inputs(self, node: Node) -> list[c.Constraint]:
        try:
            return [self.constraints[value] for value in node.operands]
        except KeyError as missing:
            is_default = missing.args[0] in self.defaults
            raise self.file.fail(
                node,
                "an 'irdlvm.default' can only be used by 'irdl.attributes' and 'irdl.parameters'"
                if is_default
                else f"'{node.name}' uses a value that is not defined earlier in this definition",
            ) from None

    def constraint(self, node: Node) -> c.Constraint:
        name, file = node.name, self.file
        if name == "irdl.is":
            return c.Is(file.constant(node, node.attributes["expected"]))
        if name == "irdl.any":
            return c.Any()
        if name in ("irdl.any_of", "irdl.all_of"):
            if not node.operands and not file.is_stored:
                meant = "nothing meets it" if name == "irdl.any_of" else "write 'irdl.any'"
                raise file.fail(node, f"'{name}' has no branches; {meant}")
            return (c.AnyOf if name == "irdl.any_of" else c.AllOf)(self.inputs(node))
        if name == "irdl.base":
            return c.Base(self.base(node))
        if name == "irdl.parametric":
            kind = file.kind(node, node.attributes["base_type"], self.dialect)
            return c.Parametric(kind, self.inputs(node))
        if name == "irdl.c_pred":
            return c.Predicate(node.text("pred"))
        return self.extension(node)

    def extension(self, node: Node) -> c.Constraint:
        name, attributes = node.name, node.attributes
        if name in _UNARY:
            return _UNARY[name](*self.inputs(node))
        if name.removeprefix("irdlvm.") in c.PROJECTIONS:
            return c.Projection(name.removeprefix("irdlvm."), *self.inputs(node))
        match name:
            case "irdlvm.holds":
                return c.Holds(node.text("text"), self.dialect)
            case "irdlvm.use":
                return self.use(node)
            case "irdlvm.class":
                return c.Class(node.text("name"))
            case "irdlvm.named":
                return c.Is(operation_name(node.text("name")))
            case "irdlvm.implements":
                return c.Implements(self.file.interface_name(node, self.dialect))
            case "irdlvm.compare":
                return c.Compare(node.text("relation"), *self.inputs(node))
            case "irdlvm.range":
                bounds = {k: v.value for k, v in attributes.items() if isinstance(v, IntegerAttr)}
                return c.Range(
                    bounds.get("low", c.Range.LOWEST), bounds.get("high", c.Range.HIGHEST)
                )
            case "irdlvm.enum":
                return c.Enum(node.texts("keywords"), attributes.get("type"), _values(node))
            case "irdlvm.flags":
                unions = attributes.get("groups")
                entries = unions.entries if isinstance(unions, DictionaryAttr) else {}
                groups = {k: [decode(x.data) for x in v.parameters] for k, v in entries.items()}
                separator = node.text("separator") if "separator" in attributes else ", "
                none = node.text("none") if "none" in attributes else "none"
                type_ = attributes.get("type", I32)
                return c.Flags(
                    node.texts("keywords"), type_, groups, separator, _values(node), none
                )
        raise self.file.fail(node, f"'{name}' cannot stand in a definition")

    def use(self, node: Node) -> c.Constraint:
        named = self.file.named_constraint(node, self.dialect)
        self.file.pay_for_copy(node, named)
        try:
            return named.use(self.inputs(node))
        except ValueError as fault:
            raise self.file.fail(node, str(fault)) from None

    def base(self, node: Node) -> str:
        given = [
            node.attributes[key] for key in ("base_ref", "base_name") if key in node.attributes
        ]
        if len(given) != 1:
            raise self.file.fail(
                node,
                "'irdl.base' op the base type or attribute should be specified by either a name "
                "or a reference",
            )
        if isinstance(given[0], StringAttr) and not given[0].value.startswith(("!", "#")):
            raise self.file.fail(
                node, "'irdl.base' op the base type or attribute name should start with '!' or '#'"
            )
        return self.file.kind(node, given[0], self.dialect)

    def variadicities(self, node: Node, role: str) -> Sequence[Variadicity]:
        marks = node.attributes.get("variadicity")
        if marks is None:
            return ["single"] * len(node.operands)
        names = [decode(mark.data) for mark in marks.parameters[0].parameters]
        if len(names) != len(node.operands):
            raise self.file.fail(
                node,
                f"'{node.name}' op the number of {role}s and their variadicities must be the "
                f"same, but got {len(node.operands)} and {len(names)} respectively",
            )
        return cast("list[Variadicity]", names)

    def names(self, node: Node, role: str) -> list[str]:
        names = node.texts("attributeValueNames" if role == "attribute" else "names")
        if len(names) == len(node.operands):
            # The 2023 spelling has no names.
            return (
                names if role == "attribute" else [n or f"{role}{i}" for i, n in enumerate(names)]
            )
        counts = f"{len(names)} and {len(node.operands)}"
        subject = "attribute names and their constraints must be the same"
        if role != "attribute":
            counts = f"{len(node.operands)} and {len(names)}"
            subject = f"{role}s and their names must be the same,"
        raise self.file.fail(
            node, f"'{node.name}' op the number of {subject} but got {counts} respectively"
        )

    def slots(self, role: str) -> tuple[Slot, ...]:
        node = self.lists.get(role)
        if node is None:
            return ()
        origin = self.file.origin(node)
        slots = []
        rows = zip(
            self.variadicities(node, role), self.names(node, role), node.operands, strict=True
        )
        for variadicity, name, value in rows:
            if value in self.constraints:
                slots.append(Slot(name, self.constraints[value], variadicity, None, origin))
            elif role == "attribute" and value in self.defaults:
                constraint, default = self.defaults[value]
                slot = Slot(name, constraint, "optional", default, origin)
                slots.append(slot._replace(is_filled=variadicity == "single"))
            elif role == "parameter" and value in self.defaults:
                constraint, default = self.defaults[value]
                slots.append(Slot(name, constraint, variadicity, default, origin))
            else:
                self.inputs(node._replace(operands=[value]))
        return tuple(slots)

    def region(self, node: Node) -> RegionSlot:
        arguments = None
        origin = self.file.origin(node)
        if "constrainedArguments" in node.attributes or node.operands:
            rows = enumerate(
                zip(self.inputs(node), self.variadicities(node, "argument"), strict=True)
            )
            arguments = tuple(Slot(f"argument{i}", *row, None, origin) for i, row in rows)
        size = node.attributes.get("numberOfBlocks")
        blocks = size.value if isinstance(size, IntegerAttr) else None
        if blocks is not None and blocks < 1:
            message = (
                f"'irdl.region' op the number of blocks is expected to be >= 1 but got {blocks}"
            )
            raise self.file.fail(node, message)
        return RegionSlot("", arguments, blocks, "single", origin)

    def region_slots(self) -> tuple[RegionSlot, ...]:
        node = self.lists.get("region")
        if node is None:
            return ()
        if not all(value in self.regions for value in node.operands):
            raise self.file.fail(node, "'irdl.regions' takes the 'irdl.region's of its definition")
        rows = zip(self.variadicities(node, "region"), self.names(node, "region"), strict=True)
        return tuple(
            self.regions[value]._replace(name=name, variadicity=variadicity)
            for value, (variadicity, name) in zip(node.operands, rows, strict=True)
        )

    def requirement(self, node: Node) -> Requirement:
        path = re.fullmatch(_PATH, node.text("path"), re.VERBOSE | re.ASCII)
        if path is None:
            raise self.file.fail(
                node,
                f"'{node.text('path')}' is not a path: it starts with self, parent, symbol.NAME or "
                "terminator.NAME, and may end with .operands, .results, .attributes.NAME or "
                ".arguments.N",
            )
        keyed = "attributes" if path["name"] else "arguments" if path["n"] else "operation"
        return Requirement(
            path["owner"] or path["linked"],  # type: ignore[arg-type]
            path["via"] or "",
            path["list"] or keyed,  # type: ignore[arg-type]
            path["name"] or path["n"] or "",
            self.inputs(node)[0],
            node.text("message") if "message" in node.attributes else None,
            self.file.origin(node),
        )

    def definition(self, name: str) -> Definition:
        file, node = self.file, self.node
        is_operation = node.name == "irdl.operation"
        file.check_annotations(
            node, _OPERATION_ANNOTATIONS if is_operation else (*_COMMON_ANNOTATIONS, "alias")
        )
        common: dict[str, Any] = {
            "traits": frozenset(file.annotations(node, "traits")),
            **{key: file.annotation(node, key) for key in ("format", "verifier", "summary")},
            **{
                key: file.annotations(node, key)
                for key in ("native_checks", "supplies", "interfaces", "bytecode")
            },
            "replaces": "irdlvm.replaces" in node.attributes,
            "constraints": tuple(self.constraints.values()),
            "formats": file.formats(node),
            "rules": tuple(self.rules),
            "origin": file.origin(node),
        }
        if not is_operation:
            alias = file.annotation(node, "alias")
            if alias is not None and not re.fullmatch(_ALIAS, alias):
                message = "'irdlvm.alias' must be a word that ends in a letter and is not reserved"
                raise file.fail(node, message)
            return TypeDefinition(name, self.slots("parameter"), alias=alias, **common)
        made = OperationDefinition(
            name,
            self.slots("operand"),
            self.slots("result"),
            self.slots("attribute"),
            self.region_slots(),
            self.slots("successor"),
            tuple(self.requirements),
            parents=file.annotations(node, "parents"),
            implicit_terminator=file.annotation(node, "implicit_terminator"),
            default_dialect=file.annotation(node, "default_dialect"),
            result_names=file.annotations(node, "result_names"),
            amends=file.annotations(node, "amends"),
            effects=self.effects(),
            **common,
        )
        return with_sizing(made)

    def effects(self) -> tuple[Effect, ...] | None:
        given = self.node.attributes.get("irdlvm.effects")
        if given is None:
            return None
        if isinstance(given, DictionaryAttr):
            entries = {kind: strings_of(names) for kind, names in given.entries.items()}
            if None not in entries.values():
                return effects_of(entries)
        message = "'irdlvm.effects' must be a dictionary of arrays of names, as in {read = []}"
        raise self.file.fail(self.node, message)

    def interface(self, name: str) -> Interface:
        self.file.check_annotations(self.node, ("summary",))
        summary = self.file.annotation(self.node, "summary")
        return Interface(name, self.slots("attribute"), summary, self.file.origin(self.node))

    def named_constraint(self, name: str) -> NamedConstraint:
        file, node = self.file, self.node
        file.check_annotations(node, ("summary",))
        if "yield" not in self.lists:
            raise file.fail(node, f"the constraint '{name}' needs an 'irdlvm.yield'")
        parameters = self.slots("parameter")
        distinct = {
            slot.constraint
            for slot in parameters
            if type(slot.constraint) is c.Any and not slot.default
        }
        if len(distinct) != len(parameters):
            message = "each parameter of a named constraint must be an 'irdl.any' of its own"
            raise file.fail(self.lists["parameter"], message)
        return NamedConstraint(
            name,
            self.inputs(self.lists["yield"])[0],
            tuple((slot.name, slot.constraint) for slot in parameters),
            file.annotation(node, "summary"),
            file.origin(node),
        )


def read_rule(file: IrdlFile, node: Node) -> Rule:
    text, attributes = node.attributes["text"], node.attributes
    return Rule(
        text.value if isinstance(text, StringAttr) else tuple(node.texts("text")),
        node.text("message") if "message" in attributes else None,
        node.text("name") if "name" in attributes else None,
        file.origin(node),
        "unchecked" not in attributes or node.name != "irdlvm.infer",
    )


def _values(node: Node) -> list[int] | None:
    given = node.attributes.get("values")
    return [x.value for x in given.parameters if isinstance(x, IntegerAttr)] if given else None
