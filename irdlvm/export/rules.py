"""Rules as C++, over the class `Term` of Support/Rules.h."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence

from irdlvm.export.target import Target
from irdlvm.export.text import (
    Names,
    Untranslatable,
    block,
    braces,
    class_name,
    cpp_number,
    cpp_string,
    identifier,
    indented,
    one_line,
)
from irdlvm.ir import DYNAMIC
from irdlvm.ir.attributes import DYNAMIC_STRIDE
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Rule
from irdlvm.rules.library import LIBRARY
from irdlvm.rules.programs import _trees as statements_to_check
from irdlvm.rules.reading import Function, expression_of, functions_of, names_in

_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "/", ast.Mod: "%", ast.BitAnd: "&",
    ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>", ast.Eq: "==",
    ast.Is: "==", ast.NotEq: "!=", ast.IsNot: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">",
    ast.GtE: ">=",
}  # fmt: skip
_NATIVE = {
    ("len", 1): "Term({}.size())",
    ("int", 1): "Term({}.number())",
    ("is_list", 1): "Term({}.isList())",
    ("distinct", 1): "Term({}.isDistinct())",
    ("types", 1): "{}.types()",
    ("sorted", 1): "{}.sorted()",
    ("sizes", 1): "{}.sizes(b.getContext())",
    ("index", 2): "Term({}.indexOf({}))",
    ("starts_with", 2): "Term({}.startsWith({}))",
    ("with_element", 2): "{}.withElement({})",
    ("lookup", 2): "{}.lookUp({})",
    ("range", 1): "Term::range(0, {})",
    ("range", 2): "Term::range({}, {})",
}
_FIELDS = """kind parameters element width signedness rank shape scalable encoding layout memory_space
    inputs results members type is_splat strides offset keys path owner block number users name
    operands attributes regions successors parent blocks arguments operations terminator region"""
_BUILT = [f"!builtin.{name}" for name in ("integer", "complex", "vector", "tensor", "memref")]
_CONSTANTS = {"DYNAMIC": DYNAMIC, "DYNAMIC_STRIDE": DYNAMIC_STRIDE}
_RESERVED = ("b", "wrap", "items", "unpacked", "emitError", "parser", "result", "tables", "std")


class RuleWriter:
    """Translates rules, and keeps the functions that they call."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.is_used = False
        self._names = Names()
        self._called: dict[tuple[str, str], str] = {}
        self._bodies: dict[tuple[str, str], list[str]] = {}

    def functions(self) -> list[str]:
        heads = [lines[0].removesuffix(" {") + ";" for lines in self._bodies.values()]
        return [*heads, *(line for lines in self._bodies.values() for line in ("", *lines))]

    def function(self, function: Function) -> str:
        """Its name in C++."""
        key = function.dialect, function.tree.name
        if key not in self._called:
            known = set(self._called)
            name = self._called[key] = self._names.fresh(f"rule{class_name(function.tree.name)}")
            body = _Body(self, function.dialect, {})
            parameters = [f"Term {body.declare(x.arg)}" for x in function.tree.args.args]
            try:
                lines = ["if (isRefused())", "  return {};", *body.whole(function.tree.body)]
            except Untranslatable:
                # Those that were made on the way may call this one.
                for late in self._called.keys() - known:
                    del self._called[late]
                    self._bodies.pop(late, None)
                raise
            signature = ", ".join(["Builder b", *parameters])
            self._bodies[key] = block(f"[[maybe_unused]] static Term {name}({signature})", lines)
        return self._called[key]

    def _closure(
        self, statements: Sequence[ast.stmt], dialect: str, positions: Mapping[str, str]
    ) -> list[str]:
        """The body of a lambda. `positions` has the C++ of each name, and of `values(name)`."""
        body = _Body(self, dialect, positions)
        given = [name for name in names_in(statements) if name in positions]
        # C++ puts a variable in scope in its own initialiser, so none may be named like a source.
        body.names.taken |= {word for name in given for word in _words(positions[name])}
        lines = [f"Term {body.declare(name)} = {positions[name]};" for name in given]
        lines += body.whole(statements)
        self.is_used = True
        return lines

    def check(self, rule: Rule, positions: Mapping[str, str]) -> list[str]:
        """Statements that return failure, through `emitError`, unless the rule holds."""
        lines = self._closure(statements_to_check(rule), self.target.dialect.name, positions)
        text = [rule.text] if isinstance(rule.text, str) else rule.text
        return [
            *(f"// {one_line(line)}" for line in text),
            "if (failed(verifyRule(emitError, [&]() -> Term {",
            *indented(indented(indented(lines))),
            "    })))",
            "  return failure();",
        ]

    def inference(self, rule: Rule, positions: Mapping[str, str]) -> str:
        statement = ast.Return(expression_of(rule, str(rule.text)))
        lines = self._closure([statement], self.target.dialect.name, positions)
        return f"evaluateRule({_lambda(lines)}).attribute(b.getContext())"

    def holds(self, constraint: c.Holds) -> str:
        statement = ast.Return(expression_of(Rule(constraint.text), constraint.text))
        lines = self._closure([statement], constraint.dialect, {"self": "subject"})
        test = f"[&](Attribute subject) {{ return bool(evaluateRule({_lambda(lines)})); }}"
        return f"satisfies({cpp_string(f'something for which {constraint.text}')}, {test})"


def _words(text: str) -> list[str]:
    return "".join(x if x.isalnum() or x == "_" else " " for x in text).split()


def _lambda(lines: Iterable[str]) -> str:
    return f"[&]() -> Term {{ {' '.join(line.strip() for line in lines)} }}"


class _Body:
    def __init__(self, writer: RuleWriter, dialect: str, positions: Mapping[str, str]) -> None:
        self.writer = writer
        self.target = writer.target
        self.dialect = dialect
        self.positions = positions
        self.names = Names(_RESERVED)
        self.variables: dict[str, str] = {}
        self.locals: list[str] = []

    def declare(self, name: str) -> str:
        self.variables[name] = self.names.fresh(identifier(name.lower()))
        return self.variables[name]

    def whole(self, statements: Sequence[ast.stmt]) -> list[str]:
        lines = list(self.statements(statements))
        ending = [] if statements and isinstance(statements[-1], ast.Return) else ["return true;"]
        return [*([f"Term {', '.join(self.locals)};"] if self.locals else []), *lines, *ending]

    def variable(self, name: str) -> str:
        if name not in self.variables:
            self.locals.append(self.declare(name))
        return self.variables[name]

    def assign(self, target: ast.expr, value: str) -> list[str]:
        if isinstance(target, ast.Name):
            return [f"{self.variable(target.id)} = {value};"]
        assert isinstance(target, ast.Tuple | ast.List)
        name = self.names.fresh("parts")
        lines = [f"Term::List {name} = {value}.unpack({len(target.elts)});"]
        return lines + [
            x for i, each in enumerate(target.elts) for x in self.assign(each, f"{name}[{i}]")
        ]

    def loop(self, target: ast.expr, items: str) -> tuple[str, list[str]]:
        item = self.names.fresh("item")
        return f"for (Term {item} : {items}.items())", self.assign(target, item)

    def statements(self, nodes: Sequence[ast.stmt]) -> Iterator[str]:
        for node in nodes:
            match node:
                case ast.Assert(test, message):
                    yield f"if (!({self.test(test)}))"
                    yield f"  return refuseRule({self.message(message, test)});"
                case ast.Assign([target], given):
                    yield from self.assign(target, self.value(given))
                case ast.AugAssign(target, operator, given):
                    yield from self.assign(target, self.value(ast.BinOp(target, operator, given)))
                case ast.If(test, body, orelse):
                    *lines, end = block(f"if ({self.test(test)})", self.statements(body))
                    yield from lines
                    yield from block("} else", self.statements(orelse)) if orelse else [end]
                case ast.For(target, items, body):
                    head, first = self.loop(target, self.value(items))
                    yield from block(head, [*first, *self.statements(body)])
                case ast.While(test, body):
                    yield from block(
                        f"while (({self.test(test)}) && !isRefused())", self.statements(body)
                    )
                case ast.Continue() | ast.Break():
                    yield f"{type(node).__name__.lower()};"
                case ast.Return(result):
                    yield f"return {self.value(result) if result else 'true'};"
                case ast.Expr(ast.Call() as call):
                    yield f"{self.value(call)};"

    def message(self, node: ast.expr | None, test: ast.expr) -> str:
        if isinstance(node, ast.Tuple):
            node = node.elts[1]
        node = node or ast.Constant(f"failed to verify that {ast.unparse(test)[:200]}")
        pieces = []
        for piece in node.values if isinstance(node, ast.JoinedStr) else [node]:
            if isinstance(piece, ast.Constant):
                pieces.append(cpp_string(str(piece.value)))
            else:
                pieces.append(f"{self.value(piece)}.text()")
        return (
            " + ".join([f"Twine({pieces[0]})", *pieces[1:]])
            if pieces[1:]
            else (pieces or ['""'])[0]
        )

    def test(self, node: ast.expr) -> str:
        """C++ of type `bool`."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return f"!({self.test(operand)})"
            case ast.BoolOp(operator, values):
                joint = " && " if isinstance(operator, ast.And) else " || "
                return joint.join(
                    f"({self.test(x)})"
                    if isinstance(x, ast.BoolOp) or joint == " || "
                    else self.test(x)
                    for x in values
                )
            case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [items]):
                return f"{'!' * isinstance(operator, ast.NotIn)}{self.value(items)}.contains({self.value(left)})"
            case ast.Compare(left, [operator], [right]):
                return f"{self.value(left)} {_OPERATORS[type(operator)]} {self.value(right)}"
            case ast.Compare(left, operators, rights):
                steps = zip([left, *rights], operators, rights, strict=False)
                return " && ".join(self.test(ast.Compare(x, [how], [y])) for x, how, y in steps)
        return f"bool({self.value(node)})"

    def value(self, node: ast.expr) -> str:
        """C++ of type `Term`, after which a method may stand."""
        value = self.value
        match node:
            case ast.Constant(None):
                return "Term()"
            case ast.Constant(int() as number):
                return f"Term({cpp_number(int(number))})"
            case ast.Constant(str() as text):
                return f"Term(b.getStringAttr({cpp_string(text)}))"
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as number)):
                return f"Term({cpp_number(-number)})"
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                return f"(Term({-isinstance(operator, ast.Invert)}) - {value(operand)})"
            case ast.Name(name) | ast.Call(ast.Name("own"), [ast.Constant(str() as name)]):
                if name in self.variables:
                    return self.variables[name]
                if name in _CONSTANTS:
                    return f"Term({cpp_number(_CONSTANTS[name])})"
            case ast.BinOp(left, operator, right):
                return f"({value(left)} {_OPERATORS[type(operator)]} {value(right)})"
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return f"Term({self.test(node)})"
            case ast.BoolOp(operator, [first, *rest]):
                kept = self.names.fresh("first")
                self.locals.append(kept)
                made, other = (
                    value(first),
                    value(ast.BoolOp(operator, rest) if rest[1:] else rest[0]),
                )
                choice = (
                    f"{other} : {kept}" if isinstance(operator, ast.And) else f"{kept} : {other}"
                )
                return f"(({kept} = {made}) ? {choice})"
            case ast.IfExp(test, body, orelse):
                return f"({self.test(test)} ? {value(body)} : {value(orelse)})"
            case ast.NamedExpr(ast.Name(name), given):
                made = value(given)
                return f"({self.variable(name)} = {made})"
            case ast.Attribute(owner, name):
                return self.field(value(owner), name)
            case ast.Subscript(owner, ast.Slice(lower, upper)):
                ends = value(lower) if lower else "0", value(upper) if upper else "INT64_MAX"
                return f"{value(owner)}.slice({', '.join(ends)})"
            case ast.Subscript(owner, key):
                return f"{value(owner)}[{value(key)}]"
            case ast.List(items) | ast.Tuple(items) | ast.JoinedStr(items):
                return f"Term::list({braces(map(value, items))})"
            case ast.FormattedValue(inner):
                return value(inner)
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self.comprehension(item, loops, None)
            case ast.Call(function, arguments):
                return self.call(function, arguments)
        raise Untranslatable(f"'{ast.unparse(node)}'")

    def comprehension(
        self, item: ast.expr, loops: Sequence[ast.comprehension], wanted: bool | None
    ) -> str:
        """A list, or with `wanted` the answer of `any` (true) or `all` (false)."""
        outer, heads, own = dict(self.variables), [], set()
        for each in loops:
            items = self.value(each.iter)
            for name in names_in([each.target]):
                self.variables.pop(name, None)
                own.add(name)
            head, first = self.loop(each.target, items)
            heads += [
                f"{head} {{",
                *first,
                *(f"if (!({self.test(x)})) continue;" for x in each.ifs),
            ]
        if wanted is None:
            lines = ["Term::List items;", *heads, f"items.push_back({self.value(item)});"]
        else:
            lines = [
                *heads,
                f"if ({'!' * (not wanted)}({self.test(item)})) return {str(wanted).lower()};",
            ]
        result = "Term::list(items)" if wanted is None else str(not wanted).lower()
        self.variables = {**{k: v for k, v in self.variables.items() if k not in own}, **outer}
        return _lambda([*lines, *["}"] * len(loops), f"return {result};"]) + "()"

    def field(self, owner: str, name: str) -> str:
        home = self.target.context.dialect(self.dialect) if self.dialect else None
        found = [
            (definition.name, index)
            for definition in ((*home.types, *home.attributes) if home else ())
            for index, slot in enumerate(definition.parameters)
            if slot.name == name
        ]
        if any(kind not in self.target.classes for kind, _ in found) or not (
            found or name in _FIELDS.split()
        ):
            raise Untranslatable(f"the field '{name}'")
        listed = braces(braces([cpp_string(kind), str(index)]) for kind, index in found)
        return f"{owner}.field({cpp_string(name)}{f', {listed}' * bool(found)})"

    def _defined(self, dialect: str) -> Mapping[str, Function]:
        found = self.target.context.dialect(dialect) if dialect else None
        return functions_of(found.functions, dialect) if found else {}

    def call(self, function: ast.expr, arguments: Sequence[ast.expr]) -> str:
        library = functions_of((LIBRARY,), "")
        match function, arguments:
            case ast.Attribute(ast.Name(dialect), name), _:
                return self.call_function(self._defined(dialect)[name], arguments)
            case ast.Name(name), _ if name in self._defined(self.dialect):
                return self.call_function(self._defined(self.dialect)[name], arguments)
            case ast.Name("values"), [group]:
                if given := self.positions.get(f"values({names_in([group])[0]})"):
                    return given
            case ast.Name("T"), [ast.Constant(str() as text)]:
                return f"Term({self.target.attribute(self.target.context.attribute(text))})"
            case ast.Name("all" | "any" as name), [ast.GeneratorExp(test, loops)]:
                return self.comprehension(test, loops, name == "any")
            case ast.Name("isa"), [subject, *names]:
                listed = braces(cpp_string(ast.literal_eval(each)) for each in names)
                return f"Term({self.value(subject)}.isa({listed}))"
            case ast.Name("build"), [ast.Constant(str() as kind), *parameters]:
                if kind not in _BUILT and kind not in self.target.classes:
                    raise Untranslatable(f"the building of a '{kind}'")
                given = braces(map(self.value, parameters))
                return f"Term::build(b.getContext(), {cpp_string(kind)}, {given})"
            case ast.Name(name), _ if (name, len(arguments)) in _NATIVE:
                return _NATIVE[name, len(arguments)].format(*map(self.value, arguments))
            case ast.Name(name), _ if found := library.get(
                f"{name}_{len(arguments)}", library.get(name)
            ):
                return self.call_function(found, arguments)
        raise Untranslatable(f"the function '{ast.unparse(function)}'")

    def call_function(self, function: Function, arguments: Sequence[ast.expr]) -> str:
        declared = function.tree.args
        missing = len(declared.args) - len(arguments)
        given = [*arguments, *declared.defaults[len(declared.defaults) - missing :]]
        return f"{self.writer.function(function)}({', '.join(['b', *map(self.value, given)])})"
