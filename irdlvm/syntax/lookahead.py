"""What the text of an element starts with, by which the parser picks its way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from irdlvm.ir import ArrayAttr, Attribute, IntegerAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import TypeDefinition
from irdlvm.syntax import elements as s
from irdlvm.syntax.instructions import member
from irdlvm.syntax.primitives import FormatReader
from irdlvm.syntax.scanning import KEYWORD, Environment, lacks_syntax

Pattern = str | int  # A token, or a member of the enumeration "start".
Lead = tuple[Pattern, ...]
MAX_LEAD = 3
_MAX_LEADS = 500  # Longer leads multiply, and are given up past this many.
_MAX_STRIPPED = 8  # How deep the formats of attributes inside attributes are followed.

ATTRIBUTE, TYPE, NUMBER, WORD, STRING, OPERAND, SUCCESSOR, BRACE, ANYTHING = (
    member("start", name)
    for name in (
        *("attribute", "type", "number", "keyword", "string"),
        *("operand", "successor", "brace", "anything"),
    )
)
_SORTS = {"operand": OPERAND, "successor": SUCCESSOR, "region": BRACE}
_INITIALS = {OPERAND: "%", SUCCESSOR: "^", BRACE: "{", STRING: '"'}
_STYLES: dict[str, tuple[Pattern, ...]] = {
    "type": (TYPE,),
    "number": (NUMBER, "true", "false"),
    "wrapping": (NUMBER, "true", "false"),
    "string": (STRING,),
    "keyword": (WORD, STRING),
    "unqualified": (WORD, TYPE),
    "constant_map": (NUMBER,),
    "bare_map": ("(",),
    "quoted_enum": (STRING,),
    "string_flags": (STRING,),
    "quoted_flags": (STRING, WORD),
    "symbol": ("@",),
    "dense_array": ("[",),
    "dictionary": (BRACE,),
    "verbatim": ("<", WORD, STRING, NUMBER),
}
_KINDS: dict[object, tuple[Pattern, ...]] = {
    "#builtin.symbol_ref": ("@",),
    "#builtin.array": ("[", "#"),
}
_ONE_TOKEN = ("type", "number", "wrapping", "string", "keyword", "enum", "constant_map")


class _Path(NamedTuple):
    lead: Lead
    is_whole: bool  # The lead is all of the text, so what follows may lengthen it.


_NOTHING = _Path((), True)


def keywords_of(constraint: object) -> dict[str, Attribute]:
    """The keywords of an enum or of flags, with their values."""
    if isinstance(constraint, c.Flags):
        return {k: IntegerAttr.get(mask, constraint.type) for k, mask in constraint.masks.items()}
    assert isinstance(constraint, c.Enum)
    return constraint.cases


class Lookahead:
    def __init__(self, environment: Environment, depth: int = 0) -> None:
        self.environment = environment
        self.depth = depth

    def leads(self, elements: Iterable[s.Element], length: int = 1) -> list[Lead]:
        """The ways in which the elements start, unless they are empty."""
        return list(dict.fromkeys(p.lead for p in self.paths(elements, length) if p.lead))

    def may_be_empty(self, elements: Iterable[s.Element]) -> bool:
        return _NOTHING in self.paths(elements, 1)

    def tests(self, alternatives: Sequence[s.Elements]) -> list[tuple[int, list[Lead]]]:
        """The alternatives in the order that the parser tries them. The last needs no test."""
        leads = [self.leads(each) for each in alternatives]
        for length in range(2, MAX_LEAD + 1):
            if not any(_overlap(a, b) for a, b in combinations(leads, 2)):
                break
            leads = [self.leads(each, length) for each in alternatives]
        empty = next((i for i, each in enumerate(alternatives) if self.may_be_empty(each)), None)

        def rank(index: int) -> tuple[bool, int, bool]:
            shortest = min(map(len, leads[index]), default=0)
            return index == empty, -shortest, any(type(x[0]) is int for x in leads[index])

        return [(index, leads[index]) for index in sorted(range(len(leads)), key=rank)]

    def paths(self, elements: Iterable[s.Element], length: int) -> list[_Path]:
        done: list[_Path] = []
        growing: list[Lead] = [()]
        for element in elements:
            if isinstance(element, (*s.INVISIBLE, s.Reference)):
                continue
            own, longer = self.paths_of(element, length), []
            if len(growing) * len(own) > _MAX_LEADS and () not in growing:
                return [*done, *(_Path(lead, False) for lead in growing)]
            for lead in growing:
                for path in own:
                    joined = lead + path.lead
                    if path.is_whole and len(joined) < length:
                        longer.append(joined)
                    else:
                        done.append(_Path(joined[:length], False))
            growing = list(dict.fromkeys(longer))
            if not growing:
                break
        return list(dict.fromkeys([*done, *(_Path(lead, True) for lead in growing)]))

    def paths_of(self, element: s.Element, length: int) -> list[_Path]:
        match element:
            case s.Token(text):
                return [_Path((BRACE if text == "{" else text,), text != "{")]
            case s.Written():
                return self.written(element, length)
            case s.OptionalPart(then, otherwise):
                first = s.first_visible(then)
                is_tested = first is not None and not isinstance(first, s.Reference)
                taken = self.paths(then, length)
                if is_tested and first:
                    starts = {lead[0] for lead in self.leads([first])}
                    taken = [path for path in taken if path.lead and path.lead[0] in starts]
                return taken + self.paths(otherwise, length)
            case s.Choice(alternatives):
                return [path for each in alternatives for path in self.paths(each, length)]
            case s.Clauses(clauses):
                return [_NOTHING, *_cut(x for each in clauses for x in self.leads(each))]
            case s.Repetition(body, _, may_be_empty):
                return [_NOTHING] * may_be_empty + _cut(self.leads(body, length))
            case s.Parts() | s.Segment() | s.Locals() | s.Enclosing():
                return self.paths(element.body or (), length)
            case s.Argument():
                return [_Path((OPERAND,), True)]
            case s.FunctionalType():
                return _cut([(TYPE,)])
            case s.Dictionary("none"):
                return [_NOTHING]
            case s.Dictionary("entries"):
                return _cut([(WORD,), (STRING,)])
            case s.Dictionary(form):
                starts_of = {"plain": BRACE, "keyword": "attributes", "properties": "<"}
                return [_NOTHING, _Path((starts_of[form],), False)]  # type: ignore[arg-type]
            case s.Dimensions():
                return [_NOTHING, *_cut([(NUMBER,), ("?",)])]
            case s.Affine():
                return [_NOTHING, *_cut([(OPERAND,), (NUMBER,), (WORD,), ("(",), ("-",)])]
            case s.SelfType():
                return [_NOTHING]
        return _cut([(ANYTHING,)])

    def written(self, element: s.Written, length: int) -> list[_Path]:
        sort, style = element.variable.sort, element.style
        if style.name in ("unit", "absent"):
            return [_NOTHING]
        is_whole = sort in ("operand", "successor") or style.name in _ONE_TOKEN
        is_whole &= element.arity != "variadic"
        paths = [_Path((start,), is_whole) for start in self.starts(element)]
        is_optional = element.arity != "single" or style.name == "verbatim"
        return [_NOTHING, *paths] if is_optional else paths

    def starts(self, element: s.Written) -> Sequence[Pattern]:
        style = element.style
        if element.variable.sort in _SORTS:
            return (_SORTS[element.variable.sort],)
        if style.name in ("enum", "flags"):
            keywords = keywords_of(style.detail)
            return [x if KEYWORD.fullmatch(x) else STRING for x in keywords]
        if style.name == "stripped" and isinstance(style.detail, str):
            starts = self.body_starts(style.detail, element.arity == "single")
            return [TYPE if style.detail[0] == "!" else "#", *starts]
        if style.name == "plain" and style.detail in _KINDS:
            return _KINDS[style.detail]
        if style.name == "number" and style.is_lenient:
            return (ATTRIBUTE,)
        return _STYLES.get(style.name, (ATTRIBUTE,))

    def body_starts(self, kind: str, is_required: bool) -> list[Pattern]:
        definition = self.environment.definition(kind)
        if not isinstance(definition, TypeDefinition):
            return ["<"]
        if definition.format is None or self.depth >= _MAX_STRIPPED:
            return ["<"] if definition.parameters else []
        if lacks_syntax(definition, self.environment.registry):
            # A bracket after an optional attribute more likely starts what follows it.
            brackets: list[Pattern] = ["(", "[", BRACE] if is_required else []
            return [*_STYLES["verbatim"], "@", *brackets]
        elements = FormatReader(definition, self.environment).read(definition.format)
        return [lead[0] for lead in Lookahead(self.environment, self.depth + 1).leads(elements)]


def _cut(leads: Iterable[Lead]) -> list[_Path]:
    return [_Path(lead, False) for lead in leads]


def _overlap(left: Sequence[Lead], right: Sequence[Lead]) -> bool:
    return any(len(a) == len(b) and all(map(_may_meet, a, b)) for a in left for b in right)


def _may_meet(left: Pattern, right: Pattern) -> bool:
    """Whether one token may start both. When in doubt it may, which only asks for longer leads."""
    if left == right or (isinstance(left, str) and isinstance(right, str)):
        return left == right
    wide = (ATTRIBUTE, TYPE, WORD, ANYTHING)
    return (left in wide or right in wide) and not {left, right} & {OPERAND, SUCCESSOR}


def as_constant(leads: Iterable[Lead]) -> Attribute:
    return ArrayAttr.get(
        ArrayAttr.get(StringAttr.get(x) if isinstance(x, str) else IntegerAttr.get(x) for x in lead)
        for lead in leads
    )


def initials(leads: Iterable[Lead]) -> tuple[int, int]:
    """Two words with a bit for each byte that may start a lead. A letter has one in both cases."""
    bits = 0
    for first, *_ in leads:
        if (text := first if isinstance(first, str) else _INITIALS.get(first)) is None:
            return 2**32 - 1, 2**32 - 1
        byte = text.encode()[0]
        bits |= 1 << (byte - 32 * (byte >= 96)) % 64
    return bits % 2**32, bits >> 32
