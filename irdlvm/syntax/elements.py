"""The elements of an assembly format, with their variables resolved. See `docs/formats.md`."""

# Annotations are not postponed here: NamedTuple would compile each one at every start.
from typing import Literal, NamedTuple

from irdlvm.ir import Attribute
from irdlvm.irdl.constraints import Constraint

Role = Literal["operand", "result", "region", "successor"]
Style = Literal["plain", "keywords", "literal", "stripped", "dense_array", "unit", "symbol"]
ALL = -1  # The group index of `operands`, `results`, `regions` and `successors`.


class Token(NamedTuple):
    """A keyword or punctuation."""

    text: str


class Spacing(NamedTuple):
    """ "", " " or a new line. Only the printer heeds it."""

    text: str


class Group(NamedTuple):
    """A group of operands, regions or successors; of results only inside `Types`."""

    role: Role
    position: int  # Among the definition's groups of that role, or ALL.
    is_single: bool


class Types(NamedTuple):
    group: Group


class FunctionalType(NamedTuple):
    inputs: Group
    results: Group


class AttributeVariable(NamedTuple):
    """An operation's attribute, or a parameter of a type or attribute."""

    name: str
    position: int  # Among the definition's attributes or parameters.
    is_optional: bool
    style: Style
    # keywords: the Enum or Flags. literal: the number's type, or None for a string.
    # stripped: the kind. dense_array: the element type. plain: the kind of a symbol reference.
    detail: Constraint | Attribute | str | None = None


class AttributeDictionary(NamedTuple):
    directive: Literal["attr-dict", "attr-dict-with-keyword", "prop-dict"]


class OptionalPart(NamedTuple):
    then: tuple["Element", ...]
    otherwise: tuple["Element", ...]
    anchor: "Element"


class Clauses(NamedTuple):
    """`oilist`. Each clause starts with its keyword."""

    clauses: tuple[tuple["Element", ...], ...]


class Reference(NamedTuple):
    """`ref(...)`: something that a directive reads and another element writes."""

    target: "Element"


class Custom(NamedTuple):
    name: str
    arguments: tuple["Element", ...]  # A quoted argument is a Token.


Element = (
    Token
    | Spacing
    | Group
    | Types
    | FunctionalType
    | AttributeVariable
    | AttributeDictionary
    | OptionalPart
    | Clauses
    | Reference
    | Custom
)
