"""Reads affine maps and integer sets, and gives each the one text that all equal ones share."""

from __future__ import annotations

import re
from collections.abc import Callable

from irdlvm.ir.affine_algebra import (
    DIMENSION,
    HIGHEST,
    SYMBOL,
    Algebra,
    Expression,
    TooComplexError,
    expression_text,
)

MAX_TOKENS = 100_000
MAX_STEPS = 300_000
STEPS_PER_CHARACTER = 100  # So that many small maps cannot each take MAX_STEPS.

_TOKEN = re.compile(
    r"(?:[ \t\r\n\0]+|//[^\r\n]*)*+"
    r"(?:(?P<name>[A-Za-z_][\w$.]*)|(?P<float>\d+\.)|(?P<integer>0x[\da-fA-F]+|\d+)"
    r"|(?P<other>->|.|\Z))",
    re.ASCII | re.DOTALL,
)
_NEGATE = "negate"
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "floordiv": 2, "ceildiv": 2, "mod": 2}


class AffineError(Exception):
    """The text is malformed at `offset` or, if `is_limit`, too large to decide."""

    def __init__(self, offset: int, message: str, is_limit: bool = False) -> None:
        super().__init__(offset, message, is_limit)
        self.offset = offset
        self.message = message
        self.is_limit = is_limit

    def __str__(self) -> str:
        return self.message


def canonical_affine(text: str, is_set: bool) -> str:
    """The canonical form of what stands inside `affine_map<...>` or `affine_set<...>`."""
    reader = _Reader(text)
    try:
        return reader.read(is_set)
    except TooComplexError:
        message = "affine expression takes too many steps to simplify"
        raise AffineError(reader.offset, message, is_limit=True) from None


class _Reader:
    def __init__(self, text: str) -> None:
        self.algebra = Algebra(min(MAX_STEPS, STEPS_PER_CHARACTER * len(text)))
        self.matches = enumerate(_TOKEN.finditer(text))
        self.names: dict[str, Expression] = {}
        self.kind, self.token, self.offset = "", "", 0
        self.advance()

    def advance(self) -> None:
        count, match = next(self.matches)
        self.kind = match.lastgroup or ""
        self.token, self.offset = match[self.kind], match.start(self.kind)
        if count > MAX_TOKENS:
            message = f"affine map or set has more than {MAX_TOKENS:,} tokens"
            raise AffineError(self.offset, message, is_limit=True)

    def accept(self, token: str) -> bool:
        found = self.token == token
        if found:
            self.advance()
        return found

    def expect(self, token: str, message: str) -> None:
        if not self.accept(token):
            raise AffineError(self.offset, message)

    def read(self, is_set: bool) -> str:
        head = f"({self.declarations(DIMENSION, '()', 'dimensional identifier list')})"
        if self.token == "[" and (symbols := self.declarations(SYMBOL, "[]", "symbol list")):
            head += f"[{symbols}]"
        if self.token == ("->" if is_set else ":"):
            wanted, found = ("IntegerSet", "AffineMap") if is_set else ("AffineMap", "IntegerSet")
            raise AffineError(self.offset, f"expected {wanted}, but got {found}")
        self.expect(":" if is_set else "->", "expected '->' or ':'")
        if is_set:
            constraints = self.items(self.constraint, "()", "integer set constraint list")
            body = f" : ({constraints or '0 == 0'})"
        else:
            results = self.items(
                lambda: expression_text(self.expression()), "()", "affine map range"
            )
            body = f" -> ({results})"
        if self.token:
            raise AffineError(
                self.offset, f"expected '>' in {'integer set' if is_set else 'affine map'}"
            )
        return head + body

    def items(self, read_item: Callable[[], str], brackets: str, what: str) -> str:
        self.expect(brackets[0], f"expected '{brackets[0]}' in {what}")
        items = []
        if self.token != brackets[1]:
            items.append(read_item())
            while self.accept(","):
                items.append(read_item())
        self.expect(brackets[1], f"expected '{brackets[1]}' in {what}")
        return ", ".join(items)

    def declarations(self, kind: str, brackets: str, what: str) -> str:
        first = len(self.names)

        def declare() -> str:
            if self.kind != "name":
                raise AffineError(self.offset, "expected bare identifier")
            if self.token in self.names:
                raise AffineError(self.offset, f"redefinition of identifier '{self.token[:200]}'")
            position = len(self.names) - first
            self.names[self.token] = self.algebra.leaf(kind, position)
            self.advance()
            return f"{kind}{position}"

        return self.items(declare, brackets, what)

    def constraint(self) -> str:
        left = self.expression()
        relation = self.token
        message = "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
        if relation not in ("<", ">", "="):
            raise AffineError(self.offset, message)
        self.advance()
        self.expect("=", message)
        right = self.expression()
        if relation == "<":
            left, right = right, left
        difference = expression_text(self.algebra.apply("-", left, right))
        return f"{difference} {'==' if relation == '=' else '>='} 0"

    def expression(self) -> Expression:
        """Operator precedence parsing, with a stack so that nesting needs no recursion."""
        # An operator with its offset and its left operand; "(" and negation have none.
        pending: list[tuple[str, int, Expression | None]] = []
        while True:
            while self.token in ("(", "-"):
                pending.append(("(" if self.token == "(" else _NEGATE, self.offset, None))
                self.advance()
            value = self.operand(follows_operator=bool(pending) and pending[-1][0] != "(")
            while True:
                precedence = _PRECEDENCE.get(self.token, 0)
                while pending and pending[-1][0] != "(":
                    if _PRECEDENCE.get(pending[-1][0], precedence) < precedence:
                        break
                    value = self.combine(*pending.pop(), value)
                if precedence:
                    break
                if not pending:
                    return value
                self.expect(")", "expected ')'")
                pending.pop()
            pending.append((self.token, self.offset, value))
            self.advance()

    def combine(
        self, operator: str, offset: int, left: Expression | None, right: Expression
    ) -> Expression:
        if left is None:
            return self.algebra.apply("*", right, self.algebra.constant(-1))
        if not right.is_symbolic and _PRECEDENCE[operator] == 2:
            if operator != "*":
                culprit = f"right operand of {operator}"
            elif not left.is_symbolic:
                culprit = "at least one of the multiply operands"
            else:
                return self.algebra.apply(operator, left, right)
            message = f"non-affine expression: {culprit} has to be either a constant or symbolic"
            raise AffineError(offset, message)
        return self.algebra.apply(operator, left, right)

    def operand(self, follows_operator: bool) -> Expression:
        token = self.token
        if self.kind == "integer":
            digits = token.removeprefix("0x").lstrip("0")[:20] or "0"
            number = int(digits, 16 if token.startswith("0x") else 10)
            if number > HIGHEST:
                raise AffineError(self.offset, "constant too large for index")
            value = self.algebra.constant(number)
        elif token == "symbol":
            raise AffineError(
                self.offset, "'symbol(...)' needs SSA values, which an attribute lacks"
            )
        elif token in self.names:
            value = self.names[token]
        elif self.kind == "name":
            raise AffineError(self.offset, f"use of undeclared identifier '{token[:200]}'")
        elif follows_operator:
            raise AffineError(self.offset, "missing right operand of binary operator")
        elif token in ("+", "*"):
            raise AffineError(self.offset, "missing left operand of binary operator")
        else:
            raise AffineError(self.offset, "expected affine expression")
        self.advance()
        return value
