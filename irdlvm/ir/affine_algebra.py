"""Affine expressions, simplified as they are built in the way that decides equality in MLIR.

A rule may need other rules on parts of any depth. So each is a generator that yields the rule it
needs and is sent the result, and `Algebra.apply` keeps the stack.
"""

from __future__ import annotations

from collections.abc import Generator
from math import gcd
from typing import TypeAlias

LOWEST = -(2**63)
HIGHEST = 2**63 - 1
DIMENSION, SYMBOL, CONSTANT = "d", "s", "constant"

Rule: TypeAlias = Generator["Rule", "Expression", "Expression"]


class TooComplexError(Exception):
    """Simplifying took more steps than were allowed."""


def _wrapped(value: int) -> int:
    return (value - LOWEST) % 2**64 + LOWEST


class Expression:
    """A leaf with a value, or an operator. Within one `Algebra`, equal ones are one object."""

    __slots__ = ("divisor", "is_symbolic", "kind", "left", "right", "value")
    left: Expression
    right: Expression
    value: int
    divisor: int  # The largest number known to divide it.
    is_symbolic: bool  # It holds no dimension.

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def constant_of(self, operator: str) -> int | None:
        """`c`, if this is `something operator c`."""
        return self.right.value if self.kind == operator and self.right.kind == CONSTANT else None

    def as_multiple(self) -> tuple[Expression, int]:
        factor = self.constant_of("*")
        return (self, 1) if factor is None else (self.left, factor)


class Algebra:
    def __init__(self, steps: int) -> None:
        self._steps = steps
        self._known: dict[tuple[object, ...], Expression] = {}

    def leaf(self, kind: str, value: int) -> Expression:
        leaf = self._known.get((kind, value))
        if leaf is None:
            leaf = self._known[kind, value] = Expression(kind)
            leaf.value, leaf.is_symbolic = value, kind != DIMENSION
            leaf.divisor = _wrapped(abs(value)) if kind == CONSTANT else 1
        return leaf

    def constant(self, value: int) -> Expression:
        return self.leaf(CONSTANT, _wrapped(value))

    def apply(self, operator: str, left: Expression, right: Expression) -> Expression:
        if operator == "-":
            operator, right = "+", self.apply("*", right, self.constant(-1))
        stack = [self._build(operator, left, right)]
        result: Expression = None  # type: ignore[assignment]  # What starts a generator.
        while stack:
            self._steps -= 1
            if self._steps < 0:
                raise TooComplexError
            try:
                stack.append(stack[-1].send(result))
                result = None  # type: ignore[assignment]
            except StopIteration as finished:
                stack.pop()
                result = finished.value
        return result

    def _build(self, operator: str, left: Expression, right: Expression) -> Rule:
        if operator == "+":
            simpler = yield from self._sum(left, right)
        elif operator == "*":
            simpler = yield from self._product(left, right)
        elif operator == "mod":
            simpler = yield from self._remainder(left, right)
        else:
            simpler = yield from self._quotient(operator, left, right)
        return self._node(operator, left, right) if simpler is _NO_RULE else simpler

    def _node(self, operator: str, left: Expression, right: Expression) -> Expression:
        if (
            operator in ("+", "*")
            and left.kind in (DIMENSION, SYMBOL)
            and right.kind in (DIMENSION, SYMBOL)
            and (right.kind, right.value) < (left.kind, left.value)
        ):
            left, right = right, left
        node = self._known.get((operator, left, right))
        if node is None:
            node = self._known[operator, left, right] = Expression(operator)
            node.left, node.right = left, right
            node.is_symbolic = left.is_symbolic and right.is_symbolic
            node.divisor = _wrapped(_divisor(operator, left, right))
        return node

    def _folded(self, value: int) -> Expression:
        return self.constant(value) if LOWEST <= value <= HIGHEST else _NO_RULE

    def _gathered(self, operator: str, left: Expression, right: Expression) -> Rule:
        """For a `left` that ends in a constant: the constant goes last, or joins another."""
        if right.kind != CONSTANT:
            inner = yield self._build(operator, left.left, right)
            return (yield self._build(operator, inner, left.right))
        first, second = left.right.value, right.value
        joined = self.constant(first + second if operator == "+" else first * second)
        return (yield self._build(operator, left.left, joined))

    def _sum(self, left: Expression, right: Expression) -> Rule:
        if left.kind == right.kind == CONSTANT:
            return self._folded(left.value + right.value)
        if left.kind == CONSTANT or (left.is_symbolic and not right.is_symbolic):
            return (yield self._build("+", right, left))
        if right.kind == CONSTANT and right.value == 0:
            return left
        ends_in_constant = left.constant_of("+") is not None
        if ends_in_constant and right.kind == CONSTANT:
            return (yield from self._gathered("+", left, right))
        (first, first_factor), (second, second_factor) = left.as_multiple(), right.as_multiple()
        if first is second:
            return (yield self._build("*", first, self.constant(first_factor + second_factor)))
        if ends_in_constant:
            return (yield from self._gathered("+", left, right))
        return (yield from self._sum_as_remainder(left, right))

    def _sum_as_remainder(self, left: Expression, right: Expression) -> Rule:
        """`e - (e floordiv q) * q` is `e mod q`."""
        if right.kind in (DIMENSION, SYMBOL, CONSTANT):
            return _NO_RULE
        inner = right.left
        if right.constant_of(right.kind) == -1 and inner.kind == "*":
            quotient = inner.left
            if quotient.kind == "floordiv" and (quotient.left, quotient.right) == (
                left,
                inner.right,
            ):
                return (yield self._build("mod", left, inner.right))
        if right.kind != "*" or inner.kind != "floordiv":
            return _NO_RULE
        modulus = inner.constant_of("floordiv") or 0
        if modulus > 0 and inner.left is left and right.constant_of("*") == -modulus:
            return (yield self._build("mod", left, inner.right))
        if left.kind == "+":
            last = yield self._sum(left.right, right)
            if last is not _NO_RULE:
                return (yield self._build("+", left.left, last))
        return _NO_RULE

    def _product(self, left: Expression, right: Expression) -> Rule:
        if left.kind == right.kind == CONSTANT:
            return self._folded(left.value * right.value)
        if not left.is_symbolic and not right.is_symbolic:
            return _NO_RULE
        if left.kind == CONSTANT or not right.is_symbolic:
            return (yield self._build("*", right, left))
        if right.kind == CONSTANT and right.value in (0, 1):
            return left if right.value else right
        if left.constant_of("*") is not None:
            return (yield from self._gathered("*", left, right))
        return _NO_RULE

    def _quotient(self, operator: str, left: Expression, right: Expression) -> Rule:
        if right.kind != CONSTANT or right.value == 0:
            return _NO_RULE
        by = right.value
        if left.kind == CONSTANT:
            return self._folded(
                left.value // by if operator == "floordiv" else -(-left.value // by)
            )
        if by == 1:
            return left
        factor = left.constant_of("*")
        if factor is not None and factor % by == 0:
            return (yield self._build("*", left.left, self.constant(factor // by)))
        is_floored_sum = operator == "floordiv" and left.kind == "+"
        if is_floored_sum and 0 in (left.left.divisor % by, left.right.divisor % by):
            first = yield self._build(operator, left.left, right)
            second = yield self._build(operator, left.right, right)
            return (yield self._build("+", first, second))
        return _NO_RULE

    def _remainder(self, left: Expression, right: Expression) -> Rule:
        if right.kind != CONSTANT or right.value < 1:
            return _NO_RULE
        by = right.value
        if left.kind == CONSTANT:
            return self.constant(left.value % by)
        if left.divisor % by == 0:
            return self.constant(0)
        if left.kind == "+":
            for multiple, rest in ((left.left, left.right), (left.right, left.left)):
                if multiple.divisor % by == 0:
                    return (yield self._build("mod", rest, right))
        modulus = left.constant_of("mod") or 0
        if modulus >= 1 and modulus % by == 0:
            return (yield self._build("mod", left.left, right))
        return _NO_RULE


_NO_RULE = Expression("no rule applies")


def _divisor(operator: str, left: Expression, right: Expression) -> int:
    if operator == "*":
        return left.divisor * right.divisor
    if operator in ("+", "mod"):
        return gcd(left.divisor % 2**64, right.divisor % 2**64)
    if right.kind == CONSTANT and right.value and left.divisor % right.value == 0:
        return abs(left.divisor // right.value)
    return 1


def expression_text(root: Expression) -> str:
    """The text that mlir-opt prints, except where that would read back as another expression."""
    parts = []
    stack: list[str | Expression] = [root]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            parts.append(item)
        elif item.kind in (DIMENSION, SYMBOL):
            parts.append(f"{item.kind}{item.value}")
        elif item.kind == CONSTANT:
            parts.append(f"(-{HIGHEST} - 1)" if item.value == LOWEST else str(item.value))
        else:
            stack += reversed(_layout(item))
    return "".join(parts)


def _layout(node: Expression) -> tuple[str | Expression, ...]:
    left, right = node.left, node.right
    if node.constant_of("*") == -1:
        return "-", *_operand(left)
    if node.kind != "+":
        return *_operand(left), f" {node.kind} ", *_operand(right)
    term, factor = right.as_multiple()
    if factor == -1:
        return left, " - ", *_term(term)
    if LOWEST < factor < 0:
        return left, " - ", *_operand(term), f" * {-factor}"
    if right.kind == CONSTANT and LOWEST < right.value < 0:
        return left, f" - {-right.value}"
    # mlir-opt drops the parentheses of `a + (b + c)`, although `a + b + c` is not equal to it.
    return left, " + ", *_term(right)


def _term(node: Expression) -> tuple[str | Expression, ...]:
    return ("(", node, ")") if node.kind == "+" else (node,)


def _operand(node: Expression) -> tuple[str | Expression, ...]:
    return (node,) if node.kind in (DIMENSION, SYMBOL, CONSTANT) else ("(", node, ")")
