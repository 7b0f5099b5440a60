"""Sets of attributes, and what the parts of their members can be."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from irdlvm.ir import NONE, Attribute, FloatType, Opaque, ShapedType, StringAttr
from irdlvm.ir.builtin_types import SIGNEDNESS
from irdlvm.irdl import parts

# An atom is one attribute, all of a kind ("!builtin.integer"), or all that is not builtin: "!" for
# types and "#" for other attributes.
Atom = Attribute | str
Domain = frozenset[Atom]
Part = int | str  # The index of a child, or a name that `parts.project` knows.

_cached = lru_cache(maxsize=1 << 14)


def of_kinds(kinds: Iterable[str]) -> Domain:
    return frozenset(Attribute(kind) if kind in parts.SINGLETONS else kind for kind in kinds)


def _builtin(sigil: str, *names: str) -> Domain:
    return of_kinds(f"{sigil}builtin.{name}" for name in names)


NOTHING: Domain = frozenset()
WILDCARDS: Domain = frozenset("!#")
EVERYTHING = of_kinds(parts.BUILTINS - {parts.ANY_TYPE}) | WILDCARDS
TYPES = of_kinds(kind for kind in (*parts.BUILTINS, "!") if kind[0] == "!")
INTEGER_TYPES = _builtin("!", "integer")
FLOAT_TYPES = of_kinds(FloatType.KINDS)
SHAPED_TYPES = of_kinds(ShapedType.KINDS)
RANKED_TYPES = _builtin("!", "vector", "tensor", "memref")
UNSHAPED_TYPES = TYPES - SHAPED_TYPES
INTEGERS = _builtin("#", "integer")
ARRAYS = _builtin("#", "array")
DENSE_ARRAYS = _builtin("#", "dense_array")
ELEMENTS = of_kinds(parts.CLASS_KINDS["elements"])

CLASSES = {"type": TYPES, **{name: of_kinds(kinds) for name, kinds in parts.CLASS_KINDS.items()}}
# The classes that hold every member of their kinds.
WHOLE_CLASSES = frozenset({"type", "float", "shaped", "elements", "location"})

# Parts that are another part under a new name: who has them, and the way to that other part.
ALIASES: dict[Part, tuple[Domain, tuple[Part, ...]]] = {
    "elementwise": (TYPES - _builtin("!", "memref", "unranked_memref"), ("element",)),
    "rank": (RANKED_TYPES, ("sizes", "length")),
    "type_of": (ELEMENTS | _builtin("#", "integer", "float", "string", "opaque"), (0,)),
}
_SCALARS = INTEGER_TYPES | FLOAT_TYPES | _builtin("!", "index")
_VECTOR_ELEMENTS = _SCALARS | _builtin("!", "opaque") | {"!"}
_TENSOR_ELEMENTS = _VECTOR_ELEMENTS | _builtin("!", "complex", "vector")
_MEMREF_ELEMENTS = _TENSOR_ELEMENTS | _builtin("!", "memref", "unranked_memref")
_FIRST_CHILD: dict[Atom, Domain] = {
    "!builtin.vector": _VECTOR_ELEMENTS,
    **dict.fromkeys(_builtin("!", "tensor", "unranked_tensor"), _TENSOR_ELEMENTS),
    **dict.fromkeys(_builtin("!", "memref", "unranked_memref"), _MEMREF_ELEMENTS),
    "!builtin.complex": INTEGER_TYPES | FLOAT_TYPES | _builtin("!", "opaque"),
    "!builtin.integer": NOTHING,
    "#builtin.integer": INTEGER_TYPES | _builtin("!", "index"),
    "#builtin.float": FLOAT_TYPES,
    "#builtin.string": TYPES,
    "#builtin.opaque": TYPES,
    "#builtin.dense_array": INTEGER_TYPES | FLOAT_TYPES,
    **dict.fromkeys(ELEMENTS, RANKED_TYPES),
    "#builtin.dense_resource_elements": SHAPED_TYPES,
}
# For each part, the kinds that have it, and what it can be.
_NAMED_PARTS: dict[Part, tuple[Domain, Domain]] = {
    "width": (INTEGER_TYPES, INTEGERS),
    "signedness": (INTEGER_TYPES, frozenset(map(StringAttr.get, SIGNEDNESS))),
    "length": (_builtin("#", "array", "dense_array", "string") | {"!builtin.tuple"}, INTEGERS),
    "value": (INTEGERS, INTEGERS),
    "sizes": (RANKED_TYPES, DENSE_ARRAYS),
    "opaque_name": (of_kinds(Opaque.KINDS), _builtin("#", "string")),
    "members": (_builtin("!", "tuple"), ARRAYS),
    "encoding": (_builtin("!", "tensor"), EVERYTHING),
}
KNOWN_PARTS = frozenset({*ALIASES, *_NAMED_PARTS, "element", "shape"})


def kind_of(atom: Atom) -> str:
    return atom if isinstance(atom, str) else atom.kind


def holds(domain: Domain, atom: Atom) -> bool:
    if atom in domain:
        return True
    kind = kind_of(atom)
    return kind in domain or (kind[0] in domain and kind not in parts.BUILTINS)


@_cached
def within(inner: Domain, outer: Domain) -> bool:
    return all(holds(outer, atom) for atom in inner)


@_cached
def meet(first: Domain, second: Domain) -> Domain:
    small, large = (first, second) if len(first) <= len(second) else (second, first)
    kept = frozenset(atom for atom in small if holds(large, atom))
    if len(kept) == len(small):
        return small
    return kept | {atom for atom in large if holds(small, atom)}


def join(domains: Iterable[Domain]) -> Domain:
    return NOTHING.union(*domains)


@_cached
def without(domain: Domain, removed: Domain) -> Domain:
    """A kind stays unless all of it is removed."""
    return frozenset(atom for atom in domain if not holds(removed, atom))


@_cached
def shortest(domain: Domain) -> Domain:
    """Without the atoms that others hold, so that its atoms divide it."""
    wider = frozenset(atom for atom in domain if isinstance(atom, str))
    return frozenset(atom for atom in domain if not holds(wider - {atom}, atom))


def only(domain: Domain) -> Attribute | None:
    """The one attribute of a domain that has exactly one."""
    if len(domain) != 1:
        return None
    [atom] = domain
    return None if isinstance(atom, str) else atom


def only_kind(domain: Domain) -> str | None:
    """The kind that the domain is all of."""
    if len(domain) != 1 or domain <= WILDCARDS:
        return None
    [atom] = domain
    return atom if isinstance(atom, str) else None


@_cached
def is_finite(domain: Domain) -> bool:
    return not any(isinstance(atom, str) for atom in domain)


_FAMILIAR = [
    f"!builtin.{name}"
    for name in ("integer", "index", "f32", "f64", "f16", "bf16", "vector", "tensor", "complex")
]


@_cached
def in_order(domain: Domain) -> tuple[Atom, ...]:
    """The same order in every run, with what is familiar and short first."""

    def key(atom: Atom) -> tuple[int, str, int, str]:
        kind, text = kind_of(atom), repr(atom)
        return _FAMILIAR.index(kind) if kind in _FAMILIAR else len(_FAMILIAR), kind, len(text), text

    return tuple(sorted(domain, key=key))


def _parts_of(atom: Atom, part: Part, may_be_shape: bool) -> Domain:
    if isinstance(atom, Attribute):
        found = parts.access(atom, part)
        return NOTHING if found is None else frozenset([found])
    is_shaped = atom in SHAPED_TYPES
    if is_shaped and part in (0, "element"):
        return _FIRST_CHILD[atom] | {NONE} if may_be_shape else _FIRST_CHILD[atom]
    if isinstance(part, int):
        if atom == "!builtin.function":
            return ARRAYS
        return _FIRST_CHILD.get(atom, EVERYTHING) if part == 0 else EVERYTHING
    if part in ("element", "shape"):
        result: Atom = atom if is_shaped or part == "element" else NONE
        return frozenset([result]) if atom[0] == "!" else NOTHING
    owners, results = _NAMED_PARTS[part]
    return results if atom in owners else NOTHING


@_cached
def image(domain: Domain, part: Part, may_be_shape: bool = True) -> Domain:
    """What that part of a member can be. Only a shape has `none` as its element."""
    return join(_parts_of(atom, part, may_be_shape) for atom in domain)


@_cached
def having(domain: Domain, part: Part, wanted: Domain, may_be_shape: bool = True) -> Domain:
    """The members whose part can be in `wanted`."""
    kept: list[Atom] = []
    for atom in domain:
        found = meet(_parts_of(atom, part, may_be_shape), wanted)
        if part == "element" and kind_of(atom) not in SHAPED_TYPES:
            kept += found  # It is its own element.
        elif found:
            kept.append(atom)
    return frozenset(kept)


def owners(part: Part) -> Domain:
    """All that may have the part."""
    return ALIASES[part][0] if part in ALIASES else having(EVERYTHING, part, EVERYTHING)
