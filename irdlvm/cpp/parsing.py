"""A parser for the C++ expressions that ODS holds as predicates and default values."""

from __future__ import annotations

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""\s+ | //[^\n]* | /\*.*?\*/
    | ( 0[xX][0-9a-fA-F]+[uUlL]* | \d+\.\d*(?:[eE][-+]?\d+)?f? | \d+[eE][-+]?\d+f? | \d+[uUlL]*
      | [A-Za-z_$][\w$]* | "(?:[^"\\]|\\.)*" | :: | -> | && | \|\| | [=!<>]= | . )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_BINDING_POWER = {
    operator: power
    for power, level in enumerate(("||", "&&", "|", "== !=", "< <= > >=", "+ -", "* / %"), 1)
    for operator in level.split()
}
_END = ""


class Untranslatable(Exception):
    """C++ that we cannot read, or do not know the meaning of."""


class Literal(NamedTuple):
    value: bool | int | float | str


class Name(NamedTuple):
    path: str  # As written, such as "::llvm::isa".
    template: tuple[str, ...] = ()


class Member(NamedTuple):
    owner: Expression
    name: Name


class Call(NamedTuple):
    callee: Expression
    arguments: tuple[Expression, ...]


class Operator(NamedTuple):
    symbol: str  # "[]" indexes, "?" chooses, and "{}" makes a list.
    operands: tuple[Expression, ...]


class Lambda(NamedTuple):
    parameters: tuple[str, ...]
    variables: tuple[tuple[str, Expression], ...]
    result: Expression


Expression = Literal | Name | Member | Call | Operator | Lambda


def parse(text: str) -> Expression:
    parser = _Parser([token for token in _TOKEN.findall(text) if token])
    try:
        expression = parser.expression()
    except RecursionError:
        raise Untranslatable from None
    parser.accept(";")
    parser.expect(_END)
    return expression


def _is_word(token: str) -> bool:
    return token.replace("$", "_").isidentifier()


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        place = self.position + ahead
        return self.tokens[place] if place < len(self.tokens) else _END

    def take(self) -> str:
        if self.peek() == _END:
            raise Untranslatable
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, token: str) -> bool:
        is_there = self.peek() == token
        self.position += is_there
        return is_there

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Untranslatable

    def until(self, *ends: str) -> list[str]:
        """The tokens before the first of `ends` that is outside angle brackets."""
        taken: list[str] = []
        while self.peek() not in ends or taken.count("<") > taken.count(">"):
            taken.append(self.take())
        return taken

    def expression(self) -> Expression:
        condition = self.binary(1)
        if not self.accept("?"):
            return condition
        chosen = self.expression()
        self.expect(":")
        return Operator("?", (condition, chosen, self.expression()))

    def binary(self, least: int) -> Expression:
        left = self.unary()
        while (power := _BINDING_POWER.get(self.peek(), 0)) >= least:
            left = Operator(self.take(), (left, self.binary(power + 1)))
        return left

    def unary(self) -> Expression:
        if self.peek() in ("!", "-"):
            return Operator(self.take(), (self.unary(),))
        value = self.primary()
        while True:
            if self.accept("("):
                value = Call(value, self.items(")"))
            elif self.accept(".") or self.accept("->"):
                value = Member(value, self.name())
            elif self.accept("["):
                value = Operator("[]", (value, *self.items("]")))
            else:
                return value

    def items(self, closing: str) -> tuple[Expression, ...]:
        items: list[Expression] = []
        while not self.accept(closing):
            if items:
                self.expect(",")
            items.append(self.expression())
        return tuple(items)

    def primary(self) -> Expression:
        token = self.peek()
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("{"):
            return Operator("{}", self.items("}"))
        if self.accept("["):
            return self.closure()
        if token == "::" or (_is_word(token) and token not in ("true", "false")):
            name = self.name()
            return Call(name, (self.primary(),)) if self.peek() == "{" else name
        return Literal(_literal(self.take()))

    def name(self) -> Name:
        path = ""
        template: tuple[str, ...] = ()
        while True:
            path += "::" * self.accept("::")
            if not _is_word(self.peek()):
                raise Untranslatable
            path += self.take()
            if self.has_template():
                template = self.template()
            if self.peek() != "::":
                return Name(path, template)

    def has_template(self) -> bool:
        """Whether `<` opens a list of types that a call follows, rather than compares."""
        ahead = depth = 0
        while token := self.peek(ahead):
            depth += (token == "<") - (token == ">")
            if depth == 0:
                return ahead > 0 and self.peek(ahead + 1) in ("(", "{", "::")
            if not (token in ("<", ">", "::", ",") or token.isdigit() or _is_word(token)):
                return False
            ahead += 1
        return False

    def template(self) -> tuple[str, ...]:
        types = []
        while self.take() != ">":
            types.append("".join(self.until(",", ">")))
        return tuple(filter(None, types))

    def closure(self) -> Lambda:
        """A lambda that may set variables, and then returns."""
        self.until("]")
        self.take()
        parameters = []
        if self.peek() == "(":
            while self.take() != ")":
                parameters += self.until(",", ")")[-1:]
        self.until("{")
        self.take()
        variables = []
        while not self.accept("return"):
            declaration = self.until("=")
            if len(declaration) < 2 or not all(x == "::" or _is_word(x) for x in declaration):
                raise Untranslatable
            self.take()
            variables.append((declaration[-1], self.expression()))
            self.expect(";")
        result = self.expression()
        self.expect(";")
        self.expect("}")
        return Lambda(tuple(parameters), tuple(variables), result)


def _literal(token: str) -> bool | int | float | str:
    if token in ("true", "false"):
        return token == "true"
    if len(token) > 1 and token[0] == '"' and "\\" not in token:
        return token[1:-1]
    try:
        if re.fullmatch(r"[0-9]+[.eE].*", token):
            return float(token.rstrip("f"))
        digits = token.rstrip("uUlL")
        return int(digits, 8 if re.fullmatch(r"0[0-9]+", digits) else 0)
    except ValueError:
        raise Untranslatable from None
