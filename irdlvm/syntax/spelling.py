"""Types and attributes in the syntax that their dialects give them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from irdlvm.ir import ArrayAttr, Attribute, FloatAttr
from irdlvm.ir.spelling import Piece, Pieces, Speller, qualified, separated
from irdlvm.irdl.model import Definition, TypeDefinition
from irdlvm.syntax.elements import AttributeVariable, Custom, Element
from irdlvm.syntax.writing import FormatWriter, UnprintableError, expect


class Definitions(Protocol):
    def definition(self, name: str) -> Definition | None: ...
    def syntax(self, name: str) -> tuple[Element, ...] | None: ...


class DialectSpeller(Speller):
    def __init__(self, context: Definitions, limit: int | None = None) -> None:
        super().__init__(limit)
        self.context = context
        self.aliases: Mapping[Attribute, str] = {}

    def alias(self, attribute: Attribute) -> str | None:
        return self.aliases.get(attribute)

    def dialect_attribute(self, attribute: Attribute) -> Piece:
        body = self._body(attribute)
        if body is None:
            return super().dialect_attribute(attribute)
        is_bracketed = not body or (body[0], body[-1]) == ("<", ">")
        text = qualified(attribute.kind, body, is_bracketed)
        first = attribute.parameters[0] if attribute.parameters else None
        if attribute.kind == "#complex.number" and isinstance(first, FloatAttr):
            return text, " : complex<", first.type, ">"  # mlir-opt prints the type that follows.
        return text

    def stripped(self, attribute: Attribute, touches_word: bool) -> Pieces:
        """The attribute where the format around it says which kind it is."""
        body = self._body(attribute)
        if not body or self.alias(attribute):
            yield attribute
        else:
            yield body[1:] if body[0] == " " and not touches_word else body

    def unprefixed(self, attribute: Attribute) -> Pieces:
        """The attribute without its sigil and dialect."""
        body = self._body(attribute)
        yield attribute if body is None else (attribute.kind.partition(".")[2], body)

    def _body(self, attribute: Attribute) -> list[Piece] | None:
        """What follows the name, or None if the attribute does not fit a known format."""
        definition = self.context.definition(attribute.kind)
        if not isinstance(definition, TypeDefinition):
            return None
        if len(definition.parameters) != len(attribute.parameters):
            return None
        writer = _ParameterWriter(self, attribute, definition)
        try:
            writer.write(self.context.syntax(attribute.kind) or ())
        except UnprintableError:
            return None
        return writer.pieces


class _ParameterWriter(FormatWriter):
    def __init__(
        self, speller: DialectSpeller, attribute: Attribute, definition: TypeDefinition
    ) -> None:
        slots = definition.parameters
        super().__init__(speller, {}, {slot.name: slot.default for slot in slots if slot.default})
        self.attribute = attribute

    def value(self, element: Element) -> Attribute:
        return self.attribute.parameters[expect(AttributeVariable, element).position]

    def write_own(self, element: Element) -> None:
        self.word(*parameter_directive(self, expect(Custom, element)))


def parameter_directive(writer: FormatWriter, directive: Custom) -> tuple[Piece, ...]:
    """The text of a directive whose arguments are all attributes or parameters."""
    speller = writer.speller
    first, *others = (expect(Attribute, writer.value(each)) for each in directive.arguments)
    if directive.name == "OwnType":
        return (speller.unprefixed(first),)
    if directive.name == "Keywords":
        strings = expect(ArrayAttr, first).elements
        return (separated(map(speller.name, strings)),) if strings else ()
    if directive.name == "ComplexNumber":
        real, imaginary = expect(FloatAttr, first), expect(FloatAttr, others[0])
        if real.type is imaginary.type:
            return ":", real.type, f" {speller.literal(real)}, {speller.literal(imaginary)}"
    raise UnprintableError
