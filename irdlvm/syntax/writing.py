"""What the formats of operations, types and attributes share: tokens, spacing and attributes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from irdlvm.ir import Attribute, DenseArrayAttr, FloatAttr, IntegerAttr, StringAttr
from irdlvm.ir.attributes import bit_width, encode
from irdlvm.ir.literals import keyword_or_quoted
from irdlvm.ir.spelling import Piece
from irdlvm.irdl.constraints import Enum, Flags
from irdlvm.syntax.elements import (
    AttributeVariable,
    Clauses,
    Custom,
    Element,
    OptionalPart,
    Spacing,
    Token,
)

if TYPE_CHECKING:
    from irdlvm.syntax.spelling import DialectSpeller

T = TypeVar("T")


class UnprintableError(Exception):
    """The format cannot express this operation, type or attribute."""


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise UnprintableError
    return value


def flattened(elements: Iterable[Element]) -> Iterator[Element]:
    """The elements in the order written, each before those inside it."""
    stack = list(elements)[::-1]
    while stack:
        element = stack.pop()
        yield element
        if isinstance(element, OptionalPart):
            stack += reversed(element.then + element.otherwise)
        elif isinstance(element, Clauses):
            stack += reversed([inner for clause in element.clauses for inner in clause])
        elif isinstance(element, Custom):
            stack += reversed(element.arguments)


class FormatWriter:
    """Follows a format and gathers the pieces of its text, spaced as ODS spaces them."""

    def __init__(
        self,
        speller: DialectSpeller,
        attributes: Mapping[str, Attribute],
        defaults: Mapping[str, Attribute],
    ) -> None:
        self.speller = speller
        self.attributes = attributes
        self.defaults = defaults
        self.pieces: list[Piece] = []
        self.new_line = "\n"
        self.wants_space = True
        self.after_punctuation = False

    def write(self, elements: Iterable[Element]) -> None:
        for element in elements:
            if isinstance(element, Token):
                self.token(element.text)
            elif isinstance(element, Spacing):
                self.spacing(element.text)
            elif isinstance(element, AttributeVariable):
                self.variable(element)
            elif isinstance(element, OptionalPart):
                self.write(element.then if self.is_present(element.anchor) else element.otherwise)
            elif isinstance(element, Clauses):
                for clause in element.clauses:
                    if any(map(self.is_present, flattened(clause))):
                        self.write(clause)
            else:
                self.write_own(element)

    def write_own(self, element: Element) -> None:
        """An element that only one kind of format has."""
        raise NotImplementedError

    def is_present(self, element: Element) -> bool:
        if isinstance(element, AttributeVariable):
            return self.value(element) is not self.defaults.get(element.name)
        return isinstance(element, Custom) and any(map(self.is_present, element.arguments))

    def value(self, element: Element) -> Attribute | None:
        name = expect(AttributeVariable, element).name
        return self.attributes.get(name) or self.defaults.get(name)

    def word(self, *pieces: Piece) -> None:
        """Anything but a token. It gets a space before it, unless it is empty."""
        if pieces:
            if self.wants_space:
                self.pieces.append(" ")
            self.pieces += pieces
        self.wants_space, self.after_punctuation = True, False

    def token(self, text: str) -> None:
        hugging = ">)}]," if self.after_punctuation else "<>(){}[],"
        if self.wants_space and not (len(text) == 1 and text in hugging):
            self.pieces.append(" ")
        self.pieces.append(text)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")

    def spacing(self, text: str) -> None:
        if text:
            self.pieces.append(text if text == " " else self.new_line)
            self.after_punctuation = True
        self.wants_space = False

    def variable(self, variable: AttributeVariable) -> None:
        attribute = self.value(variable)
        if attribute is None:
            if not variable.is_optional:
                raise UnprintableError
        elif variable.style != "unit":
            self.word(self.styled(attribute, variable))

    def styled(self, attribute: Attribute, variable: AttributeVariable) -> Piece:
        style, detail = variable.style, variable.detail
        if style == "plain":
            return attribute
        if style == "keywords":
            return _keywords(attribute, detail)
        if style == "stripped" and attribute.kind == detail:
            touches_word = not self.wants_space and not self.after_punctuation
            return self.speller.stripped(attribute, touches_word)
        if style == "dense_array" and expect(DenseArrayAttr, attribute).element is detail:
            return "[", self.speller.numbers(attribute), "]"
        if isinstance(attribute, StringAttr) and not attribute.parameters:
            if style == "symbol":
                return "@" + self.speller.name(attribute)
            if style == "literal" and detail is None:
                return self.speller.literal(attribute)
        is_number = isinstance(attribute, IntegerAttr | FloatAttr)
        if style == "literal" and is_number and attribute.parameters[0] is detail:
            return self.speller.literal(attribute)
        raise UnprintableError


def _keywords(attribute: Attribute, constraint: object) -> str:
    if isinstance(constraint, Flags):
        return _flags(expect(IntegerAttr, attribute), constraint)
    enum = expect(Enum, constraint)
    if enum.type is None:
        keyword = expect(StringAttr, attribute).value
        if keyword in enum.keywords and not attribute.parameters:
            return keyword_or_quoted(attribute.data)
    elif expect(IntegerAttr, attribute).type is enum.type:
        number = _unsigned(expect(IntegerAttr, attribute))
        if number < len(enum.keywords):
            return keyword_or_quoted(encode(enum.keywords[number]))
    raise UnprintableError


def _unsigned(attribute: IntegerAttr) -> int:
    value = attribute.value
    return value if value >= 0 else value + (1 << bit_width(attribute.type))


def _flags(attribute: IntegerAttr, flags: Flags) -> str:
    rest, masks, keywords = _unsigned(attribute), flags.masks, []
    for keyword in (*flags.groups, *flags.keywords):
        if masks[keyword] and rest & masks[keyword] == masks[keyword]:
            keywords.append(keyword_or_quoted(encode(keyword)))
            rest &= ~masks[keyword]
    if rest or attribute.type is not flags.type:
        raise UnprintableError
    return flags.separator.join(keywords) or "none"
