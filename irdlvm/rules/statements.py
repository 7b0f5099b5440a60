"""Compiling the statements of a rule or a function."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from irdlvm.irdl.model import NOTE_MARK
from irdlvm.rules.expressions import OPERATORS, Expressions
from irdlvm.vm.program import LABEL


class Statements(Expressions):
    loop_labels: tuple[int, int] | None = None  # To continue, and to leave.
    end_label = 0  # Of a rule, which is no function of its own.

    def statements(self, nodes: Sequence[ast.stmt]) -> None:
        for node in nodes:
            self.line = getattr(node, "lineno", 0)
            self.statement(node)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assert(test, message):
                self.assertion(test, message)
            case ast.Assign([target], given):
                self.value(given)
                self.assign(target)
            case ast.AugAssign(ast.Name() as target, operator, given) if (
                type(operator) in OPERATORS
            ):
                self.value(ast.BinOp(target, operator, given))
                self.assign(target)
            case ast.If(test, body, orelse):
                self.either(test, lambda: self.statements(body), lambda: self.statements(orelse))
            case ast.For(target, items, body, []):
                self.loop(target, items, lambda more, end: self.loop_body(body, more, end))
            case ast.While(test, body, []):
                again, more, end = (self.unit.label() for _ in range(3))
                self.emit(LABEL, again)
                self.jump_if(test, False, end)
                self.loop_body(body, more, end)
                self.emit(LABEL, more)
                self.emit("go_back", again)
                self.emit(LABEL, end)
            case ast.Continue() | ast.Break() if self.loop_labels:
                self.emit("go", self.loop_labels[isinstance(node, ast.Break)])
            case ast.Return(result):
                if self.positions and result:
                    self.refuse("only a function returns a value; write 'assert'")
                if self.end_label:
                    self.emit("go", self.end_label)
                else:
                    self.value(result or ast.Constant(True))
                    self.emit("leave")
            case ast.Expr(ast.Call() as call):
                self.value(call)
                self.emit("discard")
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                pass
            case ast.Expr():
                self.refuse("the value of an expression is lost; write 'assert' before it")
            case _:
                self.refuse(f"rules have no '{ast.unparse(node).splitlines()[0][:100]}'")

    def loop_body(self, body: Sequence[ast.stmt], more: int, end: int) -> None:
        outer, self.loop_labels = self.loop_labels, (more, end)
        self.statements(body)
        self.loop_labels = outer

    def assertion(self, test: ast.expr, message: ast.expr | None) -> None:
        holds, line = self.unit.label(), self.line
        self.jump_if(test, True, holds)
        blamed: ast.expr = ast.Constant(None)
        noted: list[ast.expr] = []
        if isinstance(message, ast.Tuple) and len(message.elts) in (2, 4):
            blamed, message, *noted = message.elts
        message = message or ast.Constant(f"failed to verify that {ast.unparse(test)[:200]}")
        self.line = line
        self.value(blamed)
        self.emit("start_list")
        for piece in _pieces(message):
            self.add_item(piece)
        if noted:
            self.emit("load_constant", NOTE_MARK)
            self.emit("add_item")
            for piece in (ast.Attribute(noted[0], "order"), *_pieces(noted[1])):
                self.add_item(piece)
        self.emit("finish_list")
        self.emit("refuse")
        self.emit(LABEL, holds)


def _pieces(message: ast.expr) -> list[ast.expr]:
    return message.values if isinstance(message, ast.JoinedStr) else [message]
