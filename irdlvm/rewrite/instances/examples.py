"""One member that stands for a family: what the verifier and the prover are shown.

Whatever differs among the members has a value of its own in the example, so nothing in it is equal
by chance. A number becomes a symbolic attribute, and so does anything else that is left open, which
the prover then cannot read.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, Report
from irdlvm.ir import (
    I64,
    NONE,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    IntegerType,
    ShapedType,
)
from irdlvm.irdl import parts
from irdlvm.prove.widths.unknown import WidthRange
from irdlvm.rewrite.instances import flags
from irdlvm.rewrite.instances.holes import (
    NUMBERS,
    Hole,
    Holes,
    held_by,
    is_number,
    kinds_of,
    type_of,
    unknown_of,
    unknowns_in,
)
from irdlvm.rewrite.instances.matches import Match, is_builtin_constant
from irdlvm.rewrite.instances.named import Named, Reach
from irdlvm.rewrite.instances.sketches import Variable
from irdlvm.rewrite.planning import spell_types
from irdlvm.rewrite.verifiers import looks_around
from irdlvm.semantics import Semantics, Undecided, symbolic_attribute
from irdlvm.semantics.values import element_count
from irdlvm.solve import Compound, Family, Form, Limits, Number, Unknown
from irdlvm.solve.unknowns import number_attribute

UNNAMED = "#irdlvm.unnamed"  # Any attribute that is no number, and that the semantics do not name.
MAX_CANDIDATES = 64  # The values that are tried for one hole.
_PLAIN = {kind for kind in parts.BUILTINS if kind[0] == "#"} - NUMBERS - {UNIT.kind}
_WIDTHS = (8, 16, 24, 12, 40, 48, 56, 72, 80, 96, 128)
_PREFERRED: dict[str, list[Attribute]] = {
    "width": [number_attribute(width) for width in _WIDTHS],
    "sizes": [DenseArrayAttr.get(I64, [size]) for size in range(2, 8)],
    "type": [IntegerType.get(width) for width in _WIDTHS],
    "encoding": [UNIT],
}


class Instance(NamedTuple):
    match: Match
    holes: Holes
    values: Mapping[Variable, Attribute | None]
    stand_ins: Mapping[Attribute, Attribute]  # What the example has for each symbolic attribute.
    forms: Mapping[Attribute, Form]  # What each open part of the example stands for.
    doubts: tuple[Diagnostic, ...]  # Why the example is not known to be valid.
    is_generic: bool  # Otherwise it stands only for the members that have its types.

    @property
    def types(self) -> list[Attribute]:
        operations = self.match.sketch.operations
        found = (self.values[v] for op in operations for v in op.variables if v.role == "type")
        return list(dict.fromkeys(t.replace(self.stand_ins) for t in found if t))

    @property
    def free_attributes(self) -> dict[str, Attribute]:
        free = (v for v in self.values if v.role == "attribute" and v.fixed is None)
        return {v.label: value for v in free if (value := self.values[v])}

    @property
    def widths(self) -> tuple[WidthRange, ...]:
        open_widths = {hole.unknown for hole in self.holes.of("width")}
        return tuple(
            WidthRange(value.value, form.low or 1, form.high)
            for value, form in self.forms.items()
            if isinstance(form, Number) and isinstance(value, IntegerAttr)
            if form.unknown in open_widths
        )

    @property
    def opaque(self) -> list[Attribute]:
        """The types that stand for any, or for all of a kind that has no meaning."""
        unknowns = {hole.unknown for hole in self.holes.of("type")}
        return [v for v, form in self.forms.items() if getattr(form, "unknown", None) in unknowns]

    @property
    def shaped(self) -> list[ShapedType]:
        """The vectors and tensors for which one element must stand."""
        opaque, found = self.opaque, []
        pending = [value for v, value in self.values.items() if value and v.role == "type"]
        for type_ in (each for each in pending if each not in opaque):
            pending += (inner for inner in type_.parameters if inner.is_type)
            if isinstance(type_, ShapedType) and "memref" not in type_.kind:
                form = self.forms.get(type_)
                fixed = form.parameters[::2] if isinstance(form, Compound) else ()
                is_open = type_.shape is not None and not all(
                    isinstance(f, Attribute) for f in fixed
                )
                found += [type_] if is_open or not _has_meaning(type_) else []
        is_one_type = not any(hole.in_type for hole in self.holes)
        return [] if is_one_type and all(map(_is_plain_tensor, found)) else [*dict.fromkeys(found)]

    def variants(self) -> Iterator[tuple[Instance, Mapping[Attribute, Attribute]]]:
        """Itself with each choice of fast-math flags, and what that replaces."""
        merged = {hole.unknown for hole in self.holes.of("flags")}
        examples = [v for v, form in self.forms.items() if not merged.isdisjoint(unknowns_in(form))]
        for changes in flags.variants(examples):
            values = {v: value and changes.get(value, value) for v, value in self.values.items()}
            yield self._replace(values=values), changes

    def describe(self, context: Context, with_stand_ins: bool = False) -> str:
        """Such as "at f32 with %flags = #arith.fastmath<nnan>"."""
        settings = [
            f"{label} = {context.spell(value.replace(self.stand_ins), limit=200)}"
            for label, value in self.free_attributes.items()
            if with_stand_ins or self.stand_ins.keys().isdisjoint(value.walk())
        ]
        text = f"at {spell_types(context, self.types)}"
        return f"{text} with {', '.join(settings)}" if settings else text

    def check(self, context: Context, stand_ins: Mapping[Attribute, Attribute]) -> Report:
        """The verifier's word on the matched operations, at these values of the unknowns."""
        values = {v: value and value.replace(stand_ins) for v, value in self.values.items()}
        return _verify(context, self.match, values)


def _has_meaning(type_: ShapedType) -> bool:
    try:
        return element_count(type_) > 0
    except Undecided:
        return False


def _is_plain_tensor(type_: ShapedType) -> bool:
    """The prover takes such a type as it is, whatever its sizes."""
    return type_.kind == "!builtin.tensor" and len(type_.parameters) == 1


def _verify(context: Context, match: Match, values: Mapping[Variable, Attribute | None]) -> Report:
    """A refusal is only a doubt if the verifier might say otherwise in a program."""
    found: list[Diagnostic] = []
    for operation in match.sketch.operations:
        definition, attributes = operation.definition, operation.attribute_values(values)
        operands, results = (
            [values[value.type] or NONE for value in group]
            for group in (operation.operands, operation.results)
        )
        own = context.check_operation(definition.name, operands, results, attributes).diagnostics
        if own and looks_around(context, definition, operands, results, attributes):
            own = [each._replace(severity="undecided") for each in own]
        found += own
    return Report(found)


class NoExample(Exception):
    """The family may have members, but none was found."""


def instance_of(reach: Reach, match: Match, holes: Holes, named: Named) -> Instance | None:
    """None if the family has no member after all."""
    semantics, found = reach.semantics, _member(match, holes, named)
    if found is None:
        return None
    report = _verify(semantics.context, match, {**dict.fromkeys(match.sketch.variables), **found})
    if report.verdict == "invalid" and not holes:
        return None
    builder = _Builder(semantics, match, holes)
    values = {variable: builder.value(variable, found) for variable in match.sketch.variables}
    doubts = tuple(each._replace(severity="undecided") for each in report.diagnostics[:1])
    has_data = any(hole.in_type for hole in holes.of("data"))
    is_generic = builder.is_generic and not (has_data and reach.has_generic_cases)
    return Instance(match, holes, values, builder.stand_ins, builder.forms, doubts, is_generic)


def _member(match: Match, holes: Holes, named: Named) -> dict[Variable, Attribute] | None:
    """One that the verifier accepts, if any is found. Python code may refuse all that are tried."""
    family, unknowns = match.family, match.unknowns
    if not holes:
        return {v: form for v, form in holes.forms.items() if isinstance(form, Attribute)}
    taken: set[tuple[str, Attribute | None]] = set()
    for role in ("width", "size", "parameter", "sizes", "encoding", "data", "type"):
        for hole in (hole for hole in holes.of(role) if hole.in_type):
            family = _pinned(family, hole, taken, named)
    known = (form for form in holes.forms.values() if isinstance(form, Attribute))
    for hole, bits in zip(
        holes.of("flags"), flags.unused_sets([*named.values, *known]), strict=False
    ):
        (family,) = family.narrow({hole.unknown: number_attribute(bits)})
    limits = Limits(samples=list(named.values), doubtful=True)
    if example := family.example(limits):
        return {variable: example[unknown] for variable, unknown in unknowns.items()}
    for start in (family, match.family):
        listing = start.cases(list(unknowns.values()), limits)
        for case in listing:
            return {v: value for v, u in unknowns.items() if (value := case.value(u))}
    if listing.is_complete:
        return None
    raise NoExample


def _pinned(
    family: Family, hole: Hole, taken: set[tuple[str, Attribute | None]], named: Named
) -> Family:
    """The part in which the hole has a value that nothing else has, if there is one."""
    if family.value(hole.unknown) is None:
        group = "width" if hole.role == "size" else hole.role
        for part in islice(_candidates(family, hole), MAX_CANDIDATES):
            value = part.value(hole.unknown)
            width = value.width if isinstance(value, IntegerType) else None
            key = (group, value) if width is None else ("width", number_attribute(width))
            is_named = hole.role == "type" and (value in named.values or width in named.widths)
            if key not in taken and not is_named:
                taken.add(key)
                return part
    return family


def _candidates(family: Family, hole: Hole) -> Iterator[Family]:
    preferred = (family.narrow({hole.unknown: value}) for value in _PREFERRED.get(hole.role, ()))
    return chain(chain.from_iterable(preferred), family.cases([hole.unknown]))


class _Builder:
    """Puts symbolic attributes into a member, and notes what each of its parts stands for."""

    def __init__(self, semantics: Semantics, match: Match, holes: Holes) -> None:
        self._semantics = semantics
        self._match = match
        self._holes = holes
        self._sizes = {hole.unknown for hole in holes.of("size")}
        self._opaque = {hole.unknown for hole in holes.of("type")}
        self._flags = {hole.unknown for hole in holes.of("flags")}
        self._symbols: dict[Unknown, Attribute] = {}
        self.stand_ins: dict[Attribute, Attribute] = {}
        self.forms: dict[Attribute, Form] = {}
        self.is_generic = not self._sizes

    def value(self, variable: Variable, member: Mapping[Variable, Attribute]) -> Attribute | None:
        if variable not in member:
            return None
        form, value = self._holes.forms[variable], member[variable]
        if variable.role == "type":
            return self._type(form, value)
        type_ = NONE
        for op in self._match.sketch.operations:
            # The array of a complex constant is any number of the result's type.
            is_value = op.attributes.get("value") is variable and isinstance(value, ArrayAttr)
            if is_value and is_builtin_constant(self._semantics, op.definition):
                type_ = self.value(op.results[0].type, member) or NONE
        return self._attribute(form, value, variable.label, type_)

    def _type(self, form: Form, value: Attribute) -> Attribute:
        if isinstance(form, Compound) and form.unknown not in self._opaque:
            inner = list(zip(form.parameters, parts.parameters_of(value), strict=False))
            if value.kind in parts.BUILTINS:
                built = {part: self._type(each, part) for each, part in inner}
                children = tuple(built.get(part, part) for part in value.parameters)
            else:
                children = tuple(self._parameter(*each) for each in inner)
            value = Attribute(value.kind, children, value.data)
        return self._noted(form, value)

    def _parameter(self, form: Form, value: Attribute) -> Attribute:
        if value.is_type or (isinstance(form, Compound) and value.kind not in parts.BUILTINS):
            return self._type(form, value)
        return self._attribute(form, value, "parameter" + "'" * len(self._symbols), NONE)

    def _attribute(self, form: Form, value: Attribute, name: str, type_: Attribute) -> Attribute:
        if isinstance(form, Attribute):
            return value
        if value.kind == flags.KIND and not self._flags.isdisjoint(unknowns_in(form)):
            return self._noted(form, value)
        if isinstance(form, Compound) and value.kind[0] == "#" and value.kind not in parts.BUILTINS:
            inner = zip(form.parameters, value.parameters, strict=True)
            built = (self._attribute(*each, f"{name}.{i}", NONE) for i, each in enumerate(inner))
            return self._noted(form, Attribute(value.kind, tuple(built), value.data))
        held = held_by(form)
        if is_number(form):
            type_ = self._type(type_of(form) or value.parameters[0], value.parameters[0])
        if isinstance(held, Attribute) or held.unknown in self._sizes:
            return value
        if (unknown := unknown_of(form)) not in self._symbols:
            low, high = (held.low, held.high) if isinstance(held, Number) else (None, None)
            symbol = symbolic_attribute(name, type_, low, high)
            if type_ is NONE and kinds_of(form) <= _PLAIN:
                symbol = Attribute(UNNAMED, (), symbol.data)
            self._symbols[unknown] = symbol
            self.stand_ins[symbol] = value
        return self._noted(form, self._symbols[unknown])

    def _noted(self, form: Form, value: Attribute) -> Attribute:
        if not isinstance(form, Attribute):
            self.is_generic &= _outline(self.forms.setdefault(value, form)) == _outline(form)
        return value


def _outline(form: Form) -> object:
    """Equal for two forms only if they are equal in every member."""
    if isinstance(form, Compound):
        return form.kind, *map(_outline, form.parameters)
    return form if isinstance(form, Attribute) else form.unknown
