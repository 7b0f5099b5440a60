"""The elements of a format, with its variables resolved and its sub-formats expanded.

`docs/formats.md` gives the meaning of each. An expression is a `Recipe` whose sources are the steps
`item`, the first item of a variable; `turn`, its item for this turn of a list; `items`, all of
them; and `count`. `Compiler.compute` has the further steps.
"""

# Annotations are not postponed here: NamedTuple would compile each one at every start.
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from irdlvm.irdl.inference import Recipe
from irdlvm.irdl.model import Variadicity
from irdlvm.syntax.variables import Style, Variable

Elements = tuple["Element", ...]


class Token(NamedTuple):
    """A keyword or punctuation."""

    text: str


class Spacing(NamedTuple):
    """Only the printer heeds it."""

    name: str


class Written(NamedTuple):
    """The text of a variable: of all that is left of it, or with arity "single" of one item."""

    variable: Variable
    arity: Variadicity
    style: Style
    # For a style that leaves out a type which is not constant, that type. For a region, the places
    # of its arguments in the order written.
    given: Recipe | None = None
    shadowed: Variable | None = None  # The operands whose names a region's arguments have.


class Dimensions(NamedTuple):
    variable: Variable
    is_trailing: bool  # Each is followed by `x`.


class FunctionalType(NamedTuple):
    inputs: Variable
    results: Variable


class Dictionary(NamedTuple):
    """The attributes that are left for it. The form "entries" has no braces, and "none"
    has no text."""

    form: str
    variable: Variable


class Reference(NamedTuple):
    """`ref(...)`: a variable that another element writes."""

    variable: Variable


class OptionalPart(NamedTuple):
    then: Elements
    otherwise: Elements
    anchor: tuple[Variable, ...]
    is_inverted: bool = False  # The anchor is in the else part.


class Clauses(NamedTuple):
    """`oilist` and, with commas between, `struct`. Each clause starts with its keyword."""

    clauses: tuple[Elements, ...]
    separator: str = ""
    may_trail: bool = False  # A separator may follow the last.


class Repetition(NamedTuple):
    body: Elements
    separator: str
    may_be_empty: bool = True


class Choice(NamedTuple):
    alternatives: tuple[Elements, ...]


class Assignment(NamedTuple):
    variable: Variable
    value: Recipe
    arity: Variadicity = "single"  # The value may be nothing if optional, and a list if variadic.


class Default(NamedTuple):
    """The value of an operation's attribute where the text gives none."""

    name: str
    variable: Variable | None  # If the definition declares it.
    value: Recipe
    may_lack: bool  # An operation without it counts as the same.
    is_shown: bool  # It is printed all the same.


class Check(NamedTuple):
    """An expression that is there for its assertions."""

    value: Recipe


class Locals(NamedTuple):
    """Variables that only the body has. Printing starts them with the values."""

    variables: tuple[Variable, ...]
    values: tuple[Recipe | None, ...]
    body: Elements


class Enclosing(NamedTuple):
    """The name of a recursive type: around its body, or without a body as a reference to it."""

    variable: Variable
    message: str
    body: Elements | None


class Parts(NamedTuple):
    """The body writes the parameters of a type or attribute. Without a kind, the whole of it."""

    variable: Variable
    kind: str | None
    parts: tuple[Variable, ...]
    body: Elements


class Segment(NamedTuple):
    """The body writes the next few items of variables, which it knows under inner ones."""

    size: Variable | Recipe
    outer: tuple[Variable, ...]
    inner: tuple[Variable, ...]
    body: Elements


class Argument(NamedTuple):
    """The name of the next argument of the next region."""

    type: Recipe


class Marker(NamedTuple):
    name: str  # "argument-location", "needs-body" or "times".


class Affine(NamedTuple):
    map: Variable
    operands: Variable
    groups: Variable | None = None  # The sizes of the groups of results.
    keyword: str = ""  # Before a group in parentheses.


class SelfType(NamedTuple):
    type: Variable | Recipe


class Call(NamedTuple):
    """A directive that no sub-format defines, which leaves it to a plugin."""

    name: str
    arguments: tuple[Variable | Reference | Token | Dictionary, ...]
    remark: str = ""  # Why the stock sub-format of that name does not serve.


Element = (
    Token
    | Spacing
    | Written
    | Dimensions
    | FunctionalType
    | Dictionary
    | Reference
    | OptionalPart
    | Clauses
    | Repetition
    | Choice
    | Assignment
    | Default
    | Check
    | Locals
    | Enclosing
    | Parts
    | Segment
    | Argument
    | Marker
    | Affine
    | SelfType
    | Call
)
INVISIBLE = (Spacing, Assignment, Default, Check, Marker)


def flattened(elements: Iterable[Element]) -> Iterator[Element]:
    """The elements in the order written, each before those inside it."""
    for element in elements:
        yield element
        if isinstance(element, OptionalPart):
            yield from flattened(element.then + element.otherwise)
        elif isinstance(element, Clauses | Choice):
            for inner in element[0]:
                yield from flattened(inner)
        elif isinstance(element, Repetition | Parts | Segment | Locals | Enclosing):
            yield from flattened(element.body or ())


def variables_in(elements: Iterable[Element]) -> list[Variable]:
    """The variables that the elements write, each once."""
    found: list[object] = []
    for element in flattened(elements):
        if isinstance(element, Written | Dimensions | Assignment | Parts | Dictionary):
            found.append(element.variable)
        elif isinstance(element, FunctionalType | Affine | SelfType):
            found += element
        elif isinstance(element, Segment):
            found += element.size, *element.outer
        elif isinstance(element, Call):
            found += (x.variable if isinstance(x, Dictionary) else x for x in element.arguments)
    return list(dict.fromkeys(x for x in found if isinstance(x, Variable)))


def first_visible(elements: Iterable[Element]) -> Element | None:
    return next((x for x in elements if not isinstance(x, INVISIBLE)), None)
