"""Compiling the expressions of a rule. Each leaves one value on the machine's stack."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn, Protocol

from irdlvm.diagnostics import DiagnosticError, suggestion
from irdlvm.ir import DYNAMIC, Attribute, StringAttr
from irdlvm.ir.attributes import operation_name
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.irdl import parts
from irdlvm.irdl.constraints import CLASSES
from irdlvm.irdl.model import BARE_MARK, Definition, Dialect, Rule, TypeDefinition
from irdlvm.rules.positions import Positions
from irdlvm.rules.reading import Function, refusal
from irdlvm.vm.instructions import ENUMERATIONS
from irdlvm.vm.program import LABEL, Instruction

_CONSTANTS = {"DYNAMIC": DYNAMIC, "DYNAMIC_STRIDE": DYNAMIC_STRIDE}
OPERATORS = {
    ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.FloorDiv: "divide",
    ast.Mod: "modulo", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.LShift: "shift_left", ast.RShift: "shift_right",
}  # fmt: skip
_RELATIONS = {
    ast.Eq: "eq", ast.Is: "eq", ast.NotEq: "ne", ast.IsNot: "ne",
    ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
_UNARY = ENUMERATIONS["function"][: ENUMERATIONS["function"].index("index")]
_NATIVE = {name: 1 if name in _UNARY else 2 for name in ENUMERATIONS["function"] if name[0] != "_"}
_MORE_CLASSES = {
    "ranked": sorted(parts.CLASS_KINDS["static_shape"]),
    "tensor": ["!builtin.tensor", "!builtin.unranked_tensor"],
    "memref": ["!builtin.memref", "!builtin.unranked_memref"],
}
_BUILT_ATTRIBUTES = {
    "#builtin.affine_dim": 1, "#builtin.affine_symbol": 1, "#builtin.affine_constant": 1,
    "#builtin.affine_map": 3, "#builtin.strided_layout": 2, "#builtin.integer": 2,
    "#builtin.dense_array": 2, "#builtin.dictionary": 1, "#builtin.float": 2,
    "#builtin.dense_int_or_fp_elements": 2,
}  # fmt: skip


def _assigned(targets: Sequence[ast.expr]) -> list[str]:
    return [node.id for each in targets for node in ast.walk(each) if isinstance(node, ast.Name)]


class Unit(Protocol):
    """The program that an expression becomes a part of."""

    def label(self) -> int: ...
    def dialect(self, name: str) -> Dialect | None: ...
    def definition(self, name: str) -> Definition | None: ...
    def constant(self, text: str) -> Attribute: ...
    def functions(self, dialect: str | None) -> Mapping[str, Function]: ...
    def parameters(self, dialect: str) -> Mapping[str, Sequence[tuple[str, int]]]: ...
    def entry(self, function: Function) -> int: ...


class Expressions:
    def __init__(self, unit: Unit, rule: Rule, dialect: str, positions: Positions | None) -> None:
        self.unit = unit
        self.rule = rule
        self.dialect = dialect
        self.positions = positions
        self.code: list[Instruction] = []
        self.lines: list[int] = []  # For each instruction.
        self.line = 0
        self.variables: dict[str, int] = {}
        self.variable_count = 0

    def emit(self, *instruction: object) -> None:
        self.code.append(instruction)
        self.lines.append(self.line)

    def refuse(self, message: str) -> NoReturn:
        raise refusal(self.rule, message, self.line)

    def fresh_variable(self, count: int = 1) -> int:
        self.variable_count += count
        return self.variable_count - count

    def number(self, value: int) -> None:
        if not -(2**63) <= value < 2**63:
            self.refuse(f"{value} does not fit in 64 bits")
        self.emit("load_number", value & 0xFFFFFFFF, value >> 32 & 0xFFFFFFFF)

    def value(self, node: ast.expr) -> None:
        match node:
            case ast.Constant(None):
                self.emit("load_none")
            case ast.Constant(int() as number):
                self.number(int(number))
            case ast.Constant(str() as text):
                self.emit("load_constant", StringAttr.get(text))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as number)):
                self.number(-number)
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                self.number(-isinstance(operator, ast.Invert))
                self.value(operand)
                self.emit("calculate", "subtract")
            case ast.Name(name):
                self.name(name)
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                self.values([left, right])
                self.emit("calculate", OPERATORS[type(operator)])
            case ast.Compare(left, [operator], [right]) if type(operator) in _RELATIONS:
                self.values([left, right])
                self.emit("relate", _RELATIONS[type(operator)])
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                self.value(ast.IfExp(node, ast.Constant(1), ast.Constant(0)))
            case ast.BoolOp(operator, [*firsts, last]):
                end = self.unit.label()
                for first in firsts:
                    self.value(first)
                    self.emit("repeat")
                    self.emit("go_if", int(isinstance(operator, ast.Or)), end)
                    self.emit("discard")
                self.value(last)
                self.emit(LABEL, end)
            case ast.IfExp(test, body, orelse):
                self.either(test, lambda: self.value(body), lambda: self.value(orelse))
            case ast.NamedExpr(target, given):
                self.value(given)
                self.emit("repeat")
                self.assign(target)
            case ast.Attribute(owner, field):
                self.value(owner)
                self.field(field)
            case ast.Subscript(owner, ast.Slice(lower, upper, None)):
                self.values([owner, lower or ast.Constant(0), upper or ast.Constant(2**63 - 1)])
                self.emit("take_slice")
            case ast.Subscript(owner, key):
                self.values([owner, key])
                self.emit("take_item")
            case ast.List(items) | ast.Tuple(items) | ast.JoinedStr(items):
                self.emit("start_list")
                for item in items:
                    self.add_item(item)
                self.emit("finish_list")
            case ast.FormattedValue(inner, -1, None):
                self.value(inner)
            case ast.FormattedValue(inner, -1, ast.JoinedStr([ast.Constant("bare")])):
                self.emit("start_list")
                self.emit("load_constant", BARE_MARK)
                self.emit("add_item")
                self.add_item(inner)
                self.emit("finish_list")
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                self.emit("start_list")
                self.comprehension(loops, lambda: self.add_item(item))
                self.emit("finish_list")
            case ast.Call(function, arguments, []):
                self.call(function, arguments)
            case _:
                self.refuse(f"rules have no '{ast.unparse(node)[:100]}'")

    def values(self, nodes: Sequence[ast.expr]) -> None:
        for node in nodes:
            self.value(node)

    def add_item(self, item: ast.expr) -> None:
        self.value(item)
        self.emit("add_item")

    def jump_if(self, node: ast.expr, wanted: bool, label: int) -> None:
        """Jump if the expression's truth is the wanted one. It leaves nothing on the stack."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.jump_if(operand, not wanted, label)
            case ast.BoolOp(operator, [*firsts, last]):
                decisive, end = isinstance(operator, ast.Or), self.unit.label()
                for first in firsts:
                    self.jump_if(first, decisive, label if decisive == wanted else end)
                self.jump_if(last, wanted, label)
                self.emit(LABEL, end)
            case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [items]):
                self.values([items, left])
                self.emit("call_binary", "index")
                self.number(0)
                self.emit("relate", "ge" if isinstance(operator, ast.In) else "lt")
                self.emit("go_if", int(wanted), label)
            case ast.Compare(left, [first, *others], [middle, *rights]) if others:
                name = f"<{self.unit.label()}>"
                head = ast.Compare(left, [first], [ast.NamedExpr(ast.Name(name), middle)])
                tail = ast.Compare(ast.Name(name), others, rights)
                self.jump_if(ast.BoolOp(ast.And(), [head, tail]), wanted, label)
            case _:
                self.value(node)
                self.emit("go_if", int(wanted), label)

    def either(self, test: ast.expr, then: Callable[[], None], orelse: Callable[[], None]) -> None:
        otherwise, end = self.unit.label(), self.unit.label()
        self.jump_if(test, False, otherwise)
        then()
        self.emit("go", end)
        self.emit(LABEL, otherwise)
        orelse()
        self.emit(LABEL, end)

    def name(self, name: str) -> None:
        if name in self.variables:
            self.emit("load", self.variables[name])
        elif self.positions and name in self.positions:
            self.position(name)
        elif self.positions and name == "self":
            self.emit("load_self")
        elif name in _CONSTANTS:
            self.number(_CONSTANTS[name])
        else:
            known = [*self.variables, *(self.positions.names if self.positions else ())]
            self.refuse(f"there is no '{name}'{suggestion(name, [*known, *_CONSTANTS])}")

    def position(self, name: str, as_values: bool = False) -> None:
        assert self.positions
        for instruction in self.positions.load(name, self.unit.label(), as_values):
            self.emit(*instruction)

    def assign(self, target: ast.expr) -> None:
        match target:
            case ast.Name(name):
                if name not in self.variables:
                    if self.positions and name in self.positions:
                        self.refuse(f"'{name}' is a position, and cannot be assigned to")
                    self.variables[name] = self.fresh_variable()
                self.emit("store", self.variables[name])
            case ast.Tuple(items) | ast.List(items):
                self.emit("unpack", len(items))
                for item in items:
                    self.assign(item)
            case _:
                self.refuse(f"'{ast.unparse(target)[:100]}' cannot be assigned to")

    def loop(
        self, target: ast.expr, items: ast.expr, body: Callable[[int, int], None], own: bool = False
    ) -> None:
        """The body is given the labels to continue and to leave. With `own`, the target's names
        are new variables."""
        counter = partner = None
        match target, items:
            case ast.Tuple([first, second]), ast.Call(ast.Name(name), arguments, []) if (
                name not in self.unit.functions(self.dialect) or not self.dialect
            ):  # These need no list of pairs.
                if name == "enumerate" and len(arguments) == 1:
                    counter, target, items = first, second, arguments[0]
                elif name == "zip" and len(arguments) == 2:
                    partner, target, items = (second, arguments[1]), first, arguments[0]
        first_list, second_list = self._start_walk(items), partner and self._start_walk(partner[1])
        if own:
            targets = [target, *filter(None, [counter, partner and partner[0]])]
            self.variables.update({x: self.fresh_variable() for x in _assigned(targets)})
        again, more, end = (self.unit.label() for _ in range(3))
        self.emit(LABEL, again)
        if counter:
            self.emit("load", first_list + 1)
            self.emit("store", waiting := self.fresh_variable())
        self.emit("next_item", first_list, end)
        if partner:
            self.emit("store", waiting := self.fresh_variable())
            self.emit("next_item", second_list, end)
        self.assign(partner[0] if partner else target)
        if later := target if partner else counter:
            self.emit("load", waiting)
            self.assign(later)
        body(more, end)
        self.emit(LABEL, more)
        self.emit("go_back", again)
        self.emit(LABEL, end)

    def _start_walk(self, items: ast.expr) -> int:
        """The variable that holds the list. The next one counts."""
        self.value(items)
        place = self.fresh_variable(2)
        self.emit("store", place)
        self.number(0)
        self.emit("store", place + 1)
        return place

    def comprehension(self, loops: Sequence[ast.comprehension], body: Callable[[], None]) -> None:
        if not loops:
            body()
            return
        first, outer = loops[0], dict(self.variables)
        own = _assigned([first.target])

        def filtered(more: int, _: int) -> None:
            for condition in first.ifs:
                self.jump_if(condition, False, more)
            self.comprehension(loops[1:], body)

        self.loop(first.target, first.iter, filtered, own=True)
        kept = {name: slot for name, slot in self.variables.items() if name not in own}
        self.variables = {**kept, **outer}

    def field(self, name: str) -> None:
        names, end = self.unit.parameters(self.dialect), self.unit.label()
        found = names.get(name, ())
        if found:
            builtin = self.unit.label()
            self.emit("go_unless_dialects", builtin)
            for kind, index in found:
                self.emit("try_parameter", kind, index, end)
            self.emit(LABEL, builtin)
        fields = ENUMERATIONS["field"]
        if not found and name not in fields:
            hint = suggestion(name, [*fields, *names])
            self.refuse(f"nothing has a field '{name}'{hint}")
        self.emit("take_field", name if name in fields else "nothing")
        if found:
            self.emit(LABEL, end)

    def call(self, function: ast.expr, arguments: Sequence[ast.expr]) -> None:
        match function, arguments:
            case ast.Attribute(ast.Name(dialect), name), _:
                self.call_function(f"{dialect}.{name}", self.unit.functions(dialect), arguments)
            case ast.Name(name), _ if name in self.unit.functions(self.dialect) and self.dialect:
                self.call_function(name, self.unit.functions(self.dialect), arguments)
            case ast.Name("own"), [ast.Constant(str() as name)]:
                self.name(name)
            case ast.Name("values"), [ast.Name(name) | ast.Call(_, [ast.Constant(str() as name)])]:
                if not self.positions or self.positions.list_of(name) not in (
                    "operands",
                    "results",
                ):
                    self.refuse(f"'values' takes an operand or result group, and '{name}' is none")
                self.position(name, as_values=True)
            case ast.Name("T"), [ast.Constant(str() as text)]:
                try:
                    self.emit("load_constant", self.unit.constant(text))
                except DiagnosticError as failure:
                    self.refuse(f"in '{text[:100]}': {failure.diagnostics[0].message}")
            case ast.Name("all" | "any" as name), [ast.GeneratorExp(test, loops)]:
                self.quantifier(name == "any", test, loops)
            case ast.Name("isa"), [subject, _, *_]:
                self.value(subject)
                self.isa([self.literal(argument) for argument in arguments[1:]])
            case ast.Name("build"), [kind, *parameters]:
                self.values(parameters)
                self.emit("make_node", self.built_kind(kind, len(parameters)), len(parameters))
            case ast.Name("range"), [end]:
                self.call(function, [ast.Constant(0), end])
            case ast.Name(name), _ if _NATIVE.get(name) == len(arguments):
                self.values(arguments)
                self.emit("call_unary" if len(arguments) == 1 else "call_binary", name)
            case ast.Name(name), _:
                library = self.unit.functions(None)
                special = f"{name}_{len(arguments)}"
                self.call_function(special if special in library else name, library, arguments)
            case _:
                self.refuse(f"'{ast.unparse(function)[:100]}' cannot be called")

    def call_function(
        self, name: str, functions: Mapping[str, Function], arguments: Sequence[ast.expr]
    ) -> None:
        function = functions.get(name.rpartition(".")[2])
        if function is None:
            known = [*functions, *_NATIVE, *self.unit.functions(self.dialect)]
            hint = "" if name in known else suggestion(name, known)
            self.refuse(f"there is no function '{name}' of {len(arguments)} arguments{hint}")
        wanted, defaults = len(function.tree.args.args), function.tree.args.defaults
        missing = wanted - len(arguments)
        if not 0 <= missing <= len(defaults):
            self.refuse(f"'{name}' takes {wanted} arguments, but is given {len(arguments)}")
        filled = defaults[len(defaults) - missing :]
        if not all(isinstance(default, ast.Constant) for default in filled):
            self.refuse(f"a default of '{name}' is not a plain constant")
        self.values([*arguments, *filled])
        self.emit("call", self.unit.entry(function))

    def quantifier(self, sought: bool, test: ast.expr, loops: Sequence[ast.comprehension]) -> None:
        found, end = self.unit.label(), self.unit.label()
        self.comprehension(loops, lambda: self.jump_if(test, sought, found))
        self.number(not sought)
        self.emit("go", end)
        self.emit(LABEL, found)
        self.number(sought)
        self.emit(LABEL, end)

    def literal(self, node: ast.expr) -> str:
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            self.refuse(f"expected a name in quotes, but got '{ast.unparse(node)[:100]}'")
        return node.value

    def known_name(self, name: str) -> str:
        """Only the dialect's own names are looked up, so that a rule loads no other dialect."""
        owner = name.lstrip("!#").partition(".")[0]
        dialect = self.unit.dialect(owner) if owner == self.dialect else None
        if name in parts.BUILTINS or (dialect and name in dialect.definitions):
            return name
        known = [*parts.BUILTINS, *(dialect.definitions if dialect else ())]
        is_closed = name.startswith(("!builtin.", "#builtin.")) or (
            dialect and not dialect.is_partial and not dialect.leaves_to_cpp(name)
        )
        if "." not in name or is_closed:
            self.refuse(f"there is no '{name}'{suggestion(name, [*known, *CLASSES])}")
        return name

    def built_kind(self, node: ast.expr, count: int) -> str:
        kind = self.known_name(self.literal(node))
        definition = None if kind in parts.BUILTINS else self.unit.definition(kind)
        builtin = parts.BUILTIN_PARAMETERS.get(kind, ()) if kind[0] == "!" else ()
        least, most = sum(not parameter.is_optional for parameter in builtin), len(builtin)
        if isinstance(definition, TypeDefinition):
            least = most = len(definition.parameters)
        elif kind in _BUILT_ATTRIBUTES:
            least = most = _BUILT_ATTRIBUTES[kind]
        elif not builtin:
            self.refuse(f"a '{kind}' cannot be built")
        if not least <= count <= most:
            self.refuse(f"'{kind}' has {most} parameters, but is given {count}")
        return kind

    def isa(self, names: Sequence[str]) -> None:
        tests: list[Instruction] = [("test_class", name) for name in names if name in CLASSES]
        others = [y for x in names if x not in CLASSES for y in _MORE_CLASSES.get(x, [x])]
        if kinds := [x for x in map(self.known_name, others) if x[0] in "!#"]:
            tests.append(("test_kinds", kinds))
        if operations := [operation_name(x) for x in others if x[0] not in "!#"]:
            tests.append(("test_names", operations))
        if len(tests) == 1:
            self.emit(*tests[0])
            return
        subject = self.fresh_variable()
        self.emit("store", subject)
        self.number(0)
        for test in tests:
            self.emit("load", subject)
            self.emit(*test)
            self.emit("calculate", "or")
