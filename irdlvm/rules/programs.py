"""Whole programs for the rule machine, each with the functions that it calls."""

from __future__ import annotations

import ast
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple, Protocol

from irdlvm.diagnostics import Diagnostic, note, suggestion
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition, Rule
from irdlvm.rules.library import LIBRARY
from irdlvm.rules.peephole import joined
from irdlvm.rules.positions import Positions
from irdlvm.rules.reading import (
    Function,
    expression_of,
    functions_of,
    line_notes,
    message_of,
    names_in,
    refusal,
    statements_of,
)
from irdlvm.rules.statements import Statements
from irdlvm.vm.instructions import RULES
from irdlvm.vm.program import LABEL, Instruction, Listing, Program, assemble


class Names(Protocol):
    def dialect(self, name: str) -> Dialect | None: ...
    def definition(self, name: str) -> Definition | None: ...
    def constant(self, text: str) -> Attribute: ...
    def functions(self, dialect: str) -> Mapping[str, Function]: ...
    def parameters(self, dialect: str) -> Mapping[str, Sequence[tuple[str, int]]]: ...


class Compiled(NamedTuple):
    program: Program
    addresses: Sequence[int]  # Where each of `lines` starts.
    lines: Sequence[tuple[Rule, int]]

    def notes(self, address: int) -> list[Diagnostic]:
        """Where the instruction at that address was written."""
        rule, line = self.lines[bisect_right(self.addresses, address) - 1]
        if rule.origin is None:
            return []
        return line_notes(rule, line) or [note("the rule is here", rule.origin)]


@cache
def _library() -> Mapping[str, Function]:
    return functions_of((LIBRARY,), "")


class _Unit:
    def __init__(self, names: Names) -> None:
        self.dialect, self.definition, self.constant = (
            names.dialect,
            names.definition,
            names.constant,
        )
        self.parameters = names.parameters
        self._names = names
        self.label = count(1).__next__
        self.code: list[Instruction] = []
        self.lines: list[tuple[Rule, int]] = []
        self._entries: dict[ast.FunctionDef, int] = {}
        self._called: list[Function] = []

    def functions(self, dialect: str | None) -> Mapping[str, Function]:
        return self._names.functions(dialect) if dialect else _library()

    def entry(self, function: Function) -> int:
        if function.tree not in self._entries:
            self._entries[function.tree] = self.label()
            self._called.append(function)
        return self._entries[function.tree]

    def add(
        self,
        entry: int,
        body: Statements,
        parameters: Sequence[str],
        statements: Callable[[], Sequence[ast.stmt]],
    ) -> None:
        body.variables = {name: body.fresh_variable() for name in parameters}
        _compile(body, lambda: [*statements(), ast.Return(None)])
        self.add_compiled(entry, len(parameters), [body])

    def add_compiled(self, entry: int, arguments: int, bodies: Sequence[Statements]) -> None:
        """As one function. Each body has numbered its variables after those of the one before."""
        # No instruction adds more than one cell to the stack, but for `unpack`.
        room = max(sum(x[1] if x[0] == "unpack" else 1 for x in body.code) for body in bodies)
        self.code += [(LABEL, entry), ("enter", arguments, bodies[-1].variable_count, room)]
        self.lines += [(bodies[0].rule, 0)] * 2
        for body in bodies:
            code, lines = joined(body.code, body.lines)
            self.code += code
            self.lines += [(body.rule, line) for line in lines]

    def finish(self) -> Compiled:
        for function in self._called:
            body = Statements(self, function.rule, function.dialect, None)
            parameters = [argument.arg for argument in function.tree.args.args]
            entry = self._entries[function.tree]
            if function.tree.decorator_list:
                outer, entry = entry, self.label()
                self.start(_caching(function, outer, self.label(), entry))
            self.add(entry, body, parameters, function.tree.body.copy)
        lines: list[tuple[Rule, int]] = []
        addresses, address = [], 0
        for instruction, line in zip(self.code, self.lines, strict=True):
            if not lines or lines[-1][0] is not line[0] or lines[-1][1] != line[1]:
                addresses.append(address)
                lines.append(line)
            address += 0 if instruction[0] == LABEL else RULES[instruction[0]].size
        return Compiled(assemble(Listing(self.code, 0), RULES), addresses, lines)

    def start(self, code: Iterable[Instruction]) -> None:
        for instruction in code:
            self.code.append(instruction)
            self.lines.append((LIBRARY, 0))


def _compile(body: Statements, statements: Callable[[], Sequence[ast.stmt]]) -> None:
    try:
        body.statements(statements())
    except RecursionError:
        raise refusal(body.rule, "it nests too deeply") from None


def _caching(function: Function, entry: int, unknown: int, body: int) -> list[Instruction]:
    """The code of `@cache`, which calls the body only for arguments that are new."""
    count = len(function.tree.args.args)
    loads = [("load", number) for number in range(count)]
    name = operation_name(f"{function.dialect}.{function.tree.name}")
    items = [step for load in (("load_constant", name), *loads) for step in (load, ("add_item",))]
    return [
        *((LABEL, entry), ("enter", count, count, count + 3)),
        *(("start_list",), *items, ("finish_list",), ("call_unary", "_key")),
        *(("repeat",), ("call_unary", "_recall"), ("repeat",), ("go_if", 0, unknown)),
        *(("take_only",), ("leave",)),
        *((LABEL, unknown), ("discard",), *loads, ("call", body)),
        *(("call_binary", "_cache"), ("leave",)),
    ]


def _trees(rule: Rule) -> list[ast.stmt]:
    if not isinstance(rule.text, str):
        if rule.message is not None:
            raise refusal(rule, "statements take their messages from each 'assert'")
        return statements_of(rule)
    test, message = expression_of(rule, rule.text), message_of(rule)
    if rule.infers is None:
        return [ast.Assert(test, message)]
    found = ast.Call(ast.Name("own"), [ast.Constant(rule.infers)], [])
    lead = ast.Constant(f"failed to verify that '{rule.infers}' is {rule.text[:200]}: expected '")
    pieces = [lead, test, ast.Constant("' but got '"), found, ast.Constant("'")]
    is_right = ast.Call(ast.Name("_is_inferred"), [found, test], [])
    return [ast.Assert(is_right, message or ast.JoinedStr(pieces))]


def compile_rules(definition: Definition, names: Names) -> Compiled:
    """A rule that reads only types and attributes is skipped where it has held for the same."""
    unit, positions = _Unit(names), Positions(definition)
    checked = [rule for rule in definition.rules if rule.is_checked]
    is_operation = isinstance(definition, OperationDefinition)
    local = [rule for rule in checked if is_operation and not needs_program(rule, definition)]
    local = local if any(map(_is_slow, local)) else []
    bodies = [Statements(unit, LIBRARY, definition.dialect, positions)]
    has_twin = bodies[0].fresh_variable()
    if local:
        bodies[0].emit("load_has_twin")
        bodies[0].emit("store", has_twin)

    def add_body(rule: Rule, is_local: bool) -> Statements:
        body = Statements(unit, rule, definition.dialect, positions)
        body.variable_count, body.end_label = bodies[-1].variable_count, unit.label()
        bodies.append(body)
        if is_local:
            body.emit("load", has_twin)
            body.emit("go_if", 1, body.end_label)
        return body

    for rule in checked:
        body = add_body(rule, rule in local)
        _compile(body, partial(_trees, rule))
        body.emit(LABEL, body.end_label)
    end = add_body(LIBRARY, bool(local))
    for step in [
        *[("note_checked",)] * bool(local),
        (LABEL, end.end_label),
        ("load_none",),
        ("leave",),
    ]:
        end.emit(*step)
    unit.add_compiled(unit.label(), 0, bodies)
    return unit.finish()


def _is_slow(rule: Rule) -> bool:
    """Whether it is likely to take longer than finding a twin."""
    nodes = (node for tree in _trees(rule) for node in ast.walk(tree))
    return any(isinstance(node, ast.Call | ast.For | ast.comprehension) for node in nodes)


def compile_expression(
    rule: Rule, parameters: Sequence[str], dialect: str, names: Names
) -> Compiled:
    """As a function that returns its value."""
    unit = _Unit(names)
    body = Statements(unit, rule, dialect, None)
    unit.add(
        unit.label(), body, parameters, lambda: [ast.Return(expression_of(rule, str(rule.text)))]
    )
    return unit.finish()


def compile_function(function: Function, parameter_count: int, names: Names) -> Compiled:
    if len(function.tree.args.args) != parameter_count:
        message = f"'{function.tree.name}' must take {parameter_count} arguments"
        raise refusal(function.rule, message, function.tree.lineno)
    unit = _Unit(names)
    unit.entry(function)
    return unit.finish()


def check_functions(dialect: Dialect, names: Names) -> None:
    """Raises LoadError for a fault in one, even if nothing calls it."""
    unit = _Unit(names)
    for function in unit.functions(dialect.name).values():
        unit.entry(function)
    unit.finish()


def inputs_of(rule: Rule, definition: Definition) -> list[str]:
    """The positions that an `irdlvm.infer` reads, in the order in which its program takes them."""
    positions = Positions(definition)
    if positions.list_of(rule.infers or "") not in ("operands", "results"):
        hint = suggestion(rule.infers or "", positions.groups)
        raise refusal(rule, f"there is no operand or result '{rule.infers}' to infer{hint}")
    if needs_program(rule, definition):
        raise refusal(rule, "'irdlvm.infer' reads only types and attributes")
    return [name for name in names_in([expression_of(rule, str(rule.text))]) if name in positions]


def needs_program(rule: Rule, definition: Definition) -> bool:
    """Whether it may look beyond the types and attributes of its own operation."""
    positions = Positions(definition)
    return any(
        positions.list_of(name) in ("regions", "successors")
        or (name in ("self", "values") and name not in positions)
        for name in names_in(_trees(rule))
    )
