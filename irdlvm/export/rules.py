"""Rules and their functions as C++."""

from __future__ import annotations

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from irdlvm.export.expressions import Expressions
from irdlvm.export.layout import WIDTH, block, closure, guarded
from irdlvm.export.target import Target
from irdlvm.export.text import Names, Untranslatable, class_name, cpp_string, one_line
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Rule
from irdlvm.rules.programs import _trees as statements_to_check
from irdlvm.rules.reading import Function, expression_of, names_in

_Key = tuple[str, str]  # A function's dialect and name.


class RuleWriter:
    """Translates rules, and keeps the functions that they call."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.is_used = False
        self._names = Names()
        self._called: dict[_Key, str] = {}
        self._recursive: set[_Key] = set()
        self._bodies: dict[_Key, list[str]] = {}  # Each after those that it calls, if it can be.

    def functions(self) -> list[str]:
        heads = [
            x[0].removesuffix(" {") + ";" for k, x in self._bodies.items() if k in self._recursive
        ]
        bodies = [line for lines in self._bodies.values() for line in (*lines, "")]
        return [*heads, *[""] * bool(heads), *bodies]

    def _function(self, function: Function) -> str:
        """Its name in C++."""
        key = function.dialect, function.tree.name
        if key not in self._called:
            name = self._called[key] = self._names.fresh(f"rule{class_name(function.tree.name)}")
            body = _Body(self.target, function.dialect, {}, self._function)
            parameters = [f"Term {body.declare(x.arg)}" for x in function.tree.args.args]
            lines = body.whole(function.tree.body)
            if key in self._recursive:  # On nulls it might never end.
                lines[:0] = guarded("if (isRefused())", ["return {};"])
            signature = ", ".join(["Builder b", *parameters])
            self._bodies[key] = block(f"static Term {name}({signature})", lines)
        elif key not in self._bodies:
            self._recursive.add(key)
        return self._called[key]

    def _closure(
        self, head: str, statements: Sequence[ast.stmt], dialect: str, positions: Mapping[str, str]
    ) -> str:
        """A lambda. `positions` has the C++ of each name, and of `values(name)`."""
        body = _Body(self.target, dialect, positions, self._function)
        given = [name for name in names_in(statements) if name in positions]
        # C++ puts a variable in scope in its own initialiser, so none may be named like a source.
        sources = re.sub(r'"(?:[^"\\]|\\.)*"', "", " ".join(positions[name] for name in given))
        body.names.taken.update(re.findall(r"(?<![.:\w])\w+", sources))
        lines = [f"Term {body.declare(name)} = {positions[name]};" for name in given]
        before = dict(self._called), dict(self._bodies)
        try:
            lines += body.whole(statements)
        except Untranslatable:
            self._called, self._bodies = before  # Nothing calls those that were made on the way.
            raise
        self.is_used = True
        return closure(f"{head} -> Term", lines)

    def check(self, rule: Rule, positions: Mapping[str, str]) -> list[str]:
        """Statements that return failure, through `emitError`, unless the rule holds."""
        made = self._closure(
            "[&]()", statements_to_check(rule), self.target.dialect.name, positions
        )
        comment = []
        if isinstance(rule.text, str):
            text = f"{rule.infers} is {rule.text}" if rule.infers else rule.text
            comment = [f"// {one_line(x)}" for x in textwrap.wrap(text, WIDTH - 10)]
        call = f"verifyRule(emitError, {made})".replace("\n", "\n    ")
        return [*comment, f"if (failed({call}))", "  return failure();"]

    def inference(self, rule: Rule, positions: Mapping[str, str]) -> str:
        statement = ast.Return(expression_of(rule, str(rule.text)))
        made = self._closure("[&]()", [statement], self.target.dialect.name, positions)
        return f"evaluateRule({made}).attribute(b.getContext())"

    def holds(self, constraint: c.Holds) -> str:
        test = expression_of(Rule(constraint.text), constraint.text)
        statement = ast.Return(ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), test)))
        made = self._closure(
            "[&](Term subject)", [statement], constraint.dialect, {"self": "subject"}
        )
        return f"meetsRule({cpp_string(constraint.text)}, {made})"


def _uses(nodes: Sequence[ast.AST]) -> Counter[str]:
    return Counter(x.id for node in nodes for x in ast.walk(node) if isinstance(x, ast.Name))


class _Body(Expressions):
    def whole(self, statements: Sequence[ast.stmt]) -> list[str]:
        self.uses = _uses(statements)
        lines = self.statements(statements)
        ending = [] if statements and isinstance(statements[-1], ast.Return) else ["return true;"]
        return [*([f"Term {', '.join(self.locals)};"] if self.locals else []), *lines, *ending]

    def _is_own(self, target: ast.expr, scope: Sequence[ast.AST]) -> bool:
        """Whether nothing outside these nodes uses the variables that it assigns."""
        inside = _uses(scope)
        return all(x not in self.variables and inside[x] == self.uses[x] for x in _uses([target]))

    def statements(self, nodes: Sequence[ast.stmt]) -> list[str]:
        return [x for i, node in enumerate(nodes) for x in self._statement(node, nodes[i + 1 :])]

    def _statement(self, node: ast.stmt, later: Sequence[ast.stmt]) -> Iterator[str]:
        match node:
            case ast.Assert(test, message):
                head = f"if ({self.test(test, False).text})"
                yield from guarded(head, [f"return refuseRule({self._message(message, test)});"])
            case ast.Assign([target], given):
                value = self.value(given)
                yield from self.assign(target, value, self._is_own(target, [target, *later]))
            case ast.AugAssign(target, operator, given):
                yield from self.assign(target, self.value(ast.BinOp(target, operator, given)))
            case ast.If(test, body, []):
                yield from guarded(f"if ({self.test(test).text})", self.statements(body))
            case ast.If(test, body, orelse):
                yield from block(f"if ({self.test(test).text})", self.statements(body))[:-1]
                yield from block("} else", self.statements(orelse))
            case ast.For(target, items, body, []):
                listed = self.value(items).owner
                name, first = self.turn(target, self._is_own(target, [target, *body]))
                head = f"for (Term {name} : {listed}.items())"
                yield from guarded(head, [*first, *self.statements(body)])
            case ast.While(test, body, []):
                going_on = self.test(ast.BoolOp(ast.And(), [test])).text
                yield from block(f"while ({going_on} && !isRefused())", self.statements(body))
            case ast.Continue() | ast.Break():
                yield f"{type(node).__name__.lower()};"
            case ast.Return(result):
                yield f"return {self.value(result).text if result else 'true'};"
            case ast.Expr(ast.Call() as call):
                yield f"{self.value(call).text};"
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case _:
                raise Untranslatable(f"'{ast.unparse(node).splitlines()[0]}'")

    def _message(self, node: ast.expr | None, test: ast.expr) -> str:
        if isinstance(node, ast.Tuple):
            node = node.elts[1]
        node = node or ast.Constant(f"failed to verify that {ast.unparse(test)[:200]}")
        pieces: list[str] = []
        for piece in node.values if isinstance(node, ast.JoinedStr) else [node]:
            if not isinstance(piece, ast.Constant):
                pieces.append(f"{self.value(piece).owner}.text()")
            elif pieces and pieces[-1][0] == '"':
                pieces[-1] = f"std::string({pieces[-1]}) + {cpp_string(str(piece.value))}"
            else:
                pieces.append(cpp_string(str(piece.value)))
        return " + ".join(pieces) or '""'
