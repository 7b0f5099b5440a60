"""The expressions of rules as C++, over the class `Term` of Support/Rules.h."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from irdlvm.export.layout import braces, closure, guarded
from irdlvm.export.target import Target
from irdlvm.export.text import Names, Untranslatable, cpp_number, cpp_string, identifier
from irdlvm.ir import DYNAMIC
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.rules.library import LIBRARY
from irdlvm.rules.reading import Function, functions_of, names_in

Sort = Literal["term", "bool", "number", "attribute"]  # Each converts to a `Term` by itself.


class Binding(IntEnum):
    """How tightly an expression holds together."""

    LOOSE = 0
    OR = 1
    AND = 2
    COMPARISON = 3
    SUM = 4
    PRODUCT = 5
    PREFIX = 6
    WHOLE = 7


class Code(NamedTuple):
    text: str
    sort: Sort = "term"
    binding: Binding = Binding.WHOLE

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def term(self) -> Code:
        return self if self.sort == "term" else Code(f"Term({self.text})")

    @property
    def owner(self) -> str:
        """What a method may follow."""
        return self.term.within(Binding.WHOLE)

    @property
    def truth(self) -> str:
        return self.text if self.sort == "bool" else f"bool({self.term.text})"


_ARITHMETIC = {
    ast.Add: ("+", Binding.SUM), ast.Sub: ("-", Binding.SUM), ast.Mult: ("*", Binding.PRODUCT),
    ast.FloorDiv: ("/", Binding.PRODUCT), ast.Mod: ("%", Binding.PRODUCT),
    ast.BitAnd: ("&", Binding.LOOSE), ast.BitOr: ("|", Binding.LOOSE),
    ast.BitXor: ("^", Binding.LOOSE), ast.LShift: ("<<", Binding.LOOSE),
    ast.RShift: (">>", Binding.LOOSE),
}  # fmt: skip
# Each relation, and its opposite.
_RELATIONS = {
    ast.Eq: ("==", "!="), ast.Is: ("==", "!="), ast.NotEq: ("!=", "=="), ast.IsNot: ("!=", "=="),
    ast.Lt: ("<", ">="), ast.LtE: ("<=", ">"), ast.Gt: (">", "<="), ast.GtE: (">=", "<"),
}  # fmt: skip
_METHODS: dict[tuple[str, int], tuple[str, Sort]] = {
    ("len", 1): ("size()", "number"),
    ("int", 1): ("number()", "number"),
    ("is_list", 1): ("isList()", "bool"),
    ("distinct", 1): ("isDistinct()", "bool"),
    ("types", 1): ("types()", "term"),
    ("sorted", 1): ("sorted()", "term"),
    ("sizes", 1): ("sizes(b.getContext())", "term"),
    ("index", 2): ("indexOf({})", "number"),
    ("starts_with", 2): ("startsWith({})", "bool"),
    ("with_element", 2): ("withElement({})", "term"),
    ("lookup", 2): ("lookUp({})", "term"),
}
_FIELDS = """kind parameters element width signedness rank shape scalable encoding layout
    memory_space inputs results members type is_splat strides offset keys path owner block number
    users name operands attributes regions successors parent blocks arguments operations terminator
    region"""
_BUILT = [f"!builtin.{name}" for name in ("integer", "complex", "vector", "tensor", "memref")]
_CONSTANTS = {"DYNAMIC": DYNAMIC, "DYNAMIC_STRIDE": DYNAMIC_STRIDE}
_RESERVED = ("b", "wrap", "collected", "emitError", "parser", "subject", "tables")


class Expressions:
    """Those of one rule or function, with its variables."""

    def __init__(
        self,
        target: Target,
        dialect: str,
        positions: Mapping[str, str],
        name_of: Callable[[Function], str],
    ) -> None:
        """`positions` has the C++ of each name, and of `values(name)`."""
        self.target = target
        self.dialect = dialect
        self.positions = positions
        self.name_of = name_of
        self.names = Names(_RESERVED)
        self.variables: dict[str, str] = {}
        self.locals: list[str] = []  # They are declared before the first statement.

    def declare(self, name: str) -> str:
        self.variables[name] = self.names.fresh(identifier(name.lower()))
        return self.variables[name]

    def variable(self, name: str) -> str:
        if name not in self.variables:
            self.locals.append(self.declare(name))
        return self.variables[name]

    def assign(self, target: ast.expr, value: Code, is_own: bool = False) -> list[str]:
        """With `is_own`, the variables are new, and end with the block."""
        if isinstance(target, ast.Name):
            place = f"Term {self.declare(target.id)}" if is_own else self.variable(target.id)
            return [f"{place} = {value.text};"]
        assert isinstance(target, ast.Tuple | ast.List)
        name = self.names.fresh("parts")
        lines = [f"Term::List {name} = {value.owner}.unpack({len(target.elts)});"]
        for index, each in enumerate(target.elts):
            lines += self.assign(each, Code(f"{name}[{index}]"), is_own)
        return lines

    def turn(self, target: ast.expr, is_own: bool) -> tuple[str, list[str]]:
        """A loop's variable, and the statements that start its body."""
        if is_own and isinstance(target, ast.Name):
            return self.declare(target.id), []
        item = self.names.fresh("item")
        return item, self.assign(target, Code(item), is_own)

    def test(self, node: ast.expr, wanted: bool = True) -> Code:
        """A condition that holds if the expression's truth is as wanted."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self.test(operand, not wanted)
            case ast.BoolOp(operator, values):
                is_and = isinstance(operator, ast.And) == wanted
                own = Binding.AND if is_and else Binding.OR
                tests = (self.test(x, wanted) for x in values)
                texts = (
                    x.text if x.binding == own else x.within(Binding.COMPARISON) for x in tests
                )
                return Code((" && " if is_and else " || ").join(texts), "bool", own)
            case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [items]):
                sign = "!" * (isinstance(operator, ast.In) != wanted)
                text = f"{sign}{self.value(items).owner}.contains({self.value(left).text})"
                return Code(text, "bool", Binding.PREFIX)
            case ast.Compare(left, [operator], [right]):
                x, y = self.value(left), self.value(right)
                x = x if y.sort == "term" or x.sort == y.sort == "number" else x.term
                sign = _RELATIONS[type(operator)][not wanted]
                text = f"{x.within(Binding.SUM)} {sign} {y.within(Binding.SUM)}"
                return Code(text, "bool", Binding.COMPARISON)
            case ast.Compare(left, operators, rights):
                steps = zip([left, *rights], operators, rights, strict=False)
                pairs: list[ast.expr] = [ast.Compare(x, [how], [y]) for x, how, y in steps]
                return self.test(ast.BoolOp(ast.And(), pairs), wanted)
        code = self.value(node)
        code = code.term if code.sort == "attribute" else code
        return code if wanted else Code(f"!{code.within(Binding.PREFIX)}", "bool", Binding.PREFIX)

    def value(self, node: ast.expr) -> Code:
        value = self.value
        match node:
            case ast.Constant(None):
                return Code("Term()")
            case ast.Constant(bool() as truth):
                return Code(str(truth).lower(), "bool")
            case ast.Constant(int() as number):
                return Code(cpp_number(number), "number")
            case ast.Constant(str() as text):
                return Code(f"b.getStringAttr({cpp_string(text)})", "attribute")
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as number)):
                return Code(cpp_number(-number), "number", Binding.PREFIX)
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                start = ast.Constant(-isinstance(operator, ast.Invert))
                return value(ast.BinOp(start, ast.Sub(), operand))
            case ast.Name(name) | ast.Call(ast.Name("own"), [ast.Constant(str() as name)]):
                if name in self.variables:
                    return Code(self.variables[name])
                if name in _CONSTANTS:
                    return Code(cpp_number(_CONSTANTS[name]), "number", Binding.PREFIX)
            case ast.BinOp(left, operator, right):
                return self._arithmetic(value(left), operator, value(right))
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                test = self.test(node)
                return test if test.sort == "bool" else Code(test.truth, "bool")
            case ast.BoolOp(operator, [first, *rest]):
                others = ast.BoolOp(operator, rest) if rest[1:] else rest[0]
                return self._first_of(value(first), isinstance(operator, ast.And), value(others))
            case ast.IfExp(test_node, body, orelse):
                return _choice(self.test(test_node), value(body), value(orelse))
            case ast.NamedExpr(ast.Name(name), given):
                made = value(given)
                return Code(f"({self.variable(name)} = {made.text})")
            case ast.Attribute(owner, name):
                return self._field(value(owner), name)
            case ast.Subscript(owner, ast.Slice(lower, upper)):
                first_end = value(lower).text if lower else "0"
                last_end = value(upper).text if upper else "INT64_MAX"
                return Code(f"{value(owner).owner}.slice({first_end}, {last_end})")
            case ast.Subscript(owner, key):
                return Code(f"{value(owner).owner}[{value(key).text}]")
            case ast.List(items) | ast.Tuple(items) | ast.JoinedStr(items):
                return Code(f"Term::list({self._listed(items)})")
            case ast.FormattedValue(inner):
                return value(inner)
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, "list")
            case ast.Call(function, arguments):
                return self._call(function, arguments)
        raise Untranslatable(f"'{ast.unparse(node)}'")

    def _listed(self, items: Sequence[ast.expr]) -> str:
        return braces(self.value(item).text for item in items)

    @staticmethod
    def _arithmetic(left: Code, operator: ast.operator, right: Code) -> Code:
        """One side is a `Term`, which checks for overflow and rounds down."""
        sign, binding = _ARITHMETIC[type(operator)]
        left = left if right.sort == "term" else left.term
        least = binding or Binding.PRODUCT
        return Code(f"{left.within(least)} {sign} {right.within(least + 1)}", "term", binding)

    def _first_of(self, first: Code, is_and: bool, other: Code) -> Code:
        """`and` and `or` give one of their operands."""
        if first.sort == other.sort == "bool":
            own = Binding.AND if is_and else Binding.OR
            texts = (
                x.text if x.binding == own else x.within(Binding.COMPARISON) for x in (first, other)
            )
            return Code((" && " if is_and else " || ").join(texts), "bool", own)
        if first.sort == "bool":
            kept = Code("false" if is_and else "true", "bool")
        elif first.text.isidentifier():
            kept = first
        else:
            kept = Code(self.names.fresh("first"))
            self.locals.append(kept.text)
            first = Code(f"({kept.text} = {first.text})")
        return _choice(first, other, kept) if is_and else _choice(first, kept, other)

    def _comprehension(self, item: ast.expr, loops: Sequence[ast.comprehension], goal: str) -> Code:
        """The goal is "list", "all" or "any"."""
        outer = dict(self.variables)
        if goal == "list":
            lines = self._collecting(item, loops)
            body = ["Term::List collected;", *lines, "return Term::list(collected);"]
            code = Code(f"{closure('[&]', body)}()")
        else:
            code = self._searching(item, loops, goal == "all")
        own = names_in([each.target for each in loops])
        self.variables = {k: v for k, v in self.variables.items() if k not in own} | outer
        return code

    def _collecting(self, item: ast.expr, loops: Sequence[ast.comprehension]) -> list[str]:
        if not loops:
            return [f"collected.push_back({self.value(item).text});"]
        items = self.value(loops[0].iter).owner
        name, lines = self.turn(loops[0].target, True)
        for test in loops[0].ifs:
            lines += guarded(f"if ({self.test(test, False).text})", ["continue;"])
        lines += self._collecting(item, loops[1:])
        return guarded(f"for (Term {name} : {items}.items())", lines)

    def _searching(self, item: ast.expr, loops: Sequence[ast.comprehension], is_all: bool) -> Code:
        if not loops:
            return self.test(item)
        items = self.value(loops[0].iter).owner
        name, lines = self.turn(loops[0].target, True)
        for test in loops[0].ifs:
            skipping = f"return {str(is_all).lower()};"
            lines += guarded(f"if ({self.test(test, False).text})", [skipping])
        lines.append(f"return {self._searching(item, loops[1:], is_all).truth};")
        function = "llvm::all_of" if is_all else "llvm::any_of"
        return Code(f"{function}({items}.items(), {closure(f'[&](Term {name})', lines)})", "bool")

    def _field(self, owner: Code, name: str) -> Code:
        home = self.target.context.dialect(self.dialect) if self.dialect else None
        found = [
            (definition.name, index)
            for definition in ((*home.types, *home.attributes) if home else ())
            for index, slot in enumerate(definition.parameters)
            if slot.name == name
        ]
        is_foreign = any(kind not in self.target.classes for kind, _ in found)
        if is_foreign or not (found or name in _FIELDS.split()):
            raise Untranslatable(f"the field '{name}'")
        listed = braces(braces([cpp_string(kind), str(index)]) for kind, index in found)
        return Code(f"{owner.owner}.field({cpp_string(name)}{f', {listed}' * bool(found)})")

    def _defined(self, dialect: str) -> Mapping[str, Function]:
        found = self.target.context.dialect(dialect) if dialect else None
        return functions_of(found.functions, dialect) if found else {}

    def _call(self, function: ast.expr, arguments: Sequence[ast.expr]) -> Code:
        match function, arguments:
            case ast.Attribute(ast.Name(dialect), name), _:
                return self._call_function(self._defined(dialect)[name], arguments)
            case ast.Name(name), _ if name in self._defined(self.dialect):
                return self._call_function(self._defined(self.dialect)[name], arguments)
            case ast.Name("values"), [ast.Name(name) | ast.Call(_, [ast.Constant(str() as name)])]:
                if given := self.positions.get(f"values({name})"):
                    return Code(given)
            case ast.Name("T"), [ast.Constant(str() as text)]:
                return Code(self.target.value(self.target.context.attribute(text)), "attribute")
            case ast.Name("all" | "any" as name), [ast.GeneratorExp(test, loops)]:
                return self._comprehension(test, loops, name)
            case ast.Name("isa"), [subject, *names]:
                listed = braces(self.target.known_name(ast.literal_eval(x)) for x in names)
                return Code(f"{self.value(subject).owner}.isa({listed})", "bool")
            case ast.Name("build"), [ast.Constant(str() as kind), *parameters]:
                if kind not in _BUILT and kind not in self.target.classes:
                    raise Untranslatable(f"the building of a '{kind}'")
                given = self._listed(parameters)
                return Code(f"Term::build(b.getContext(), {cpp_string(kind)}, {given})")
            case ast.Name("range"), [_] | [_, _]:
                ends = ["0", *(self.value(x).text for x in arguments)][-2:]
                return Code(f"Term::range({', '.join(ends)})")
            case ast.Name(name), [first, *others] if (name, len(arguments)) in _METHODS:
                method, sort = _METHODS[name, len(arguments)]
                method = method.format(*(self.value(x).text for x in others))
                return Code(f"{self.value(first).owner}.{method}", sort)
            case ast.Name(name), _:
                library = functions_of((LIBRARY,), "")
                if found := library.get(f"{name}_{len(arguments)}", library.get(name)):
                    return self._call_function(found, arguments)
        raise Untranslatable(f"the function '{ast.unparse(function)}'")

    def _call_function(self, function: Function, arguments: Sequence[ast.expr]) -> Code:
        declared = function.tree.args
        missing = len(declared.args) - len(arguments)
        given = [*arguments, *declared.defaults[len(declared.defaults) - missing :]]
        texts = ["b", *(self.value(each).text for each in given)]
        return Code(f"{self.name_of(function)}({', '.join(texts)})")


def _choice(test: Code, then: Code, otherwise: Code) -> Code:
    if not then.sort == otherwise.sort != "attribute":
        then, otherwise = then.term, otherwise.term
    parts = (x.within(Binding.OR) for x in (test, then, otherwise))
    return Code("{} ? {} : {}".format(*parts), then.sort, Binding.LOOSE)
