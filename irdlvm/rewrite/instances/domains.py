"""The values that a constraint allows: all of them where they are few, else the listed ones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Literal, NamedTuple

from irdlvm.ir import I64, NONE, UNIT, ArrayAttr, Attribute, FloatType, IntegerAttr, IntegerType
from irdlvm.ir.attributes import FLOAT_WIDTHS, SIGNEDNESS, ShapedType
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.model import TypeDefinition
from irdlvm.rewrite.instances import samples
from irdlvm.rewrite.instances.admission import (
    Admission,
    Bound,
    extremes,
    intervals,
    is_integer,
    is_symbolic,
    landmarks,
    number,
)
from irdlvm.semantics import symbolic_attribute
from irdlvm.semantics.operations.fast_math import LOOSE_FLAGS

if TYPE_CHECKING:
    from irdlvm.context import Context

Role = Literal["type", "attribute", "parameter"]

FEW = 64  # A stretch of at most this many integers is tried one by one.
MAX_CHOICES = 4096
MAX_DEPTH = 3  # How deep the types of a dialect are nested inside each other.
MAX_WIDTH = 2**24 - 1


class TooMany(Exception):
    """A pattern's instances cannot all be tried."""


class Choices(NamedTuple):
    """Candidates, among which an unnamed symbolic attribute stands for all numbers of its type."""

    values: Sequence[Attribute]
    complete: bool  # Nothing else is allowed.


def _every_number(types: Iterable[Attribute]) -> list[Attribute]:
    return [symbolic_attribute("", type_) for type_ in types if number(type_, 0)]


def _union(choices: Sequence[Choices]) -> Choices:
    values = dict.fromkeys(value for choice in choices for value in choice.values)
    return Choices(list(values), all(choice.complete for choice in choices))


class Domains:
    """`mentioned` types join the list. With `wide`, so does the reserve.

    `special` numbers have a meaning of their own, so no other value may stand for them.
    """

    def __init__(
        self,
        context: Context,
        mentioned: Iterable[Attribute],
        wide: bool,
        special: Sequence[IntegerAttr] = (),
    ) -> None:
        self.special = special
        self.context = context
        self.wide = wide
        self.mentioned = list(mentioned)
        # Attributes that were picked from endlessly many, and are no numbers.
        self.sampled: set[Attribute] = set(samples.OTHER_ATTRIBUTES) - {UNIT}

    def lists(self, role: Role) -> tuple[list[Attribute], list[Attribute]]:
        """The values to try first, and those for a constraint that admits none of them."""
        types = list(dict.fromkeys([*samples.TYPES, *self.mentioned]))
        reserve = list(samples.RESERVE_TYPES)
        others = list(samples.OTHER_ATTRIBUTES)
        if role == "type":
            return types, reserve
        if role == "attribute":
            return _every_number(types), [*others, *_every_number(reserve), *types]
        numbers = _every_number(samples.PARAMETER_NUMBER_TYPES)
        return [*samples.SCALARS, *self.mentioned], [*numbers, *others, *types, *reserve]

    def choices(self, positions: Iterable[tuple[c.Constraint, Bound]], role: Role) -> Choices:
        """What may stand in all of these positions at once."""
        searches = [(_Search(self, bound, 0), constraint) for constraint, bound in positions]
        if not searches:
            searches = [(_Search(self, {}, 0), c.Any())]
        found = _narrowest([search.choices(constraint, role) for search, constraint in searches])
        values = [v for v in found.values if all(s.admits(where, v) for s, where in searches)]
        if not (found.complete or self.wide):  # A memref has no meaning, so it is a last resort.
            values = [v for v in values if "memref" not in v.kind or v in self.mentioned] or values
        return Choices(values, found.complete)

    def typed_strings(
        self, positions: Sequence[tuple[c.Constraint, Bound]], everywhere: bool
    ) -> list[Attribute]:
        """Samples of what has a type and is no number. Unless `everywhere`, only for those of
        finitely many types that have no numbers."""
        found = (s for k, b in positions for s in _Search(self, b, 0).strings(k, everywhere))
        strings = [s for s in found if all(Admission(b).admits(k, s) for k, b in positions)]
        self.sampled.update(strings)
        return strings


def _narrowest(found: Sequence[Choices]) -> Choices:
    """Candidates for an intersection, of which the caller keeps those that every part admits."""
    complete = [choices for choices in found if choices.complete]
    # A part that says "any number" does not name the few that another part does.
    exact = [choices for choices in complete if not any(map(is_symbolic, choices.values))]
    if exact:
        return min(exact, key=lambda choices: len(choices.values))
    return Choices(_union(found).values, bool(complete))


class _Search(Admission):
    def __init__(self, domains: Domains, bound: Bound, depth: int) -> None:
        super().__init__(bound)
        self.domains = domains
        self.depth = depth
        self._found: dict[tuple[c.Constraint, Role], Choices] = {}

    def choices(self, constraint: c.Constraint, role: Role) -> Choices:
        key = (constraint, role)
        if key not in self._found:
            values, complete = self._candidates(constraint, role)
            fit = (v for v in dict.fromkeys(values) if v.is_type or role != "type")
            self._found[key] = Choices([v for v in fit if self.admits(constraint, v)], complete)
        return self._found[key]

    def strings(self, constraint: c.Constraint, everywhere: bool = True) -> list[Attribute]:
        found = []
        for part in c.reachable([constraint]):
            if isinstance(part, c.Projection) and part.function == "type_of":
                types, complete = self.choices(part.inner, "type")
                found += [t for t in types if everywhere or (complete and not number(t, 0))]
        strings = (samples.string_of(type_) for type_ in found if type_ is not NONE)
        return [string for string in strings if self.admits(constraint, string)]

    def _listed(self, constraint: c.Constraint, role: Role) -> Choices:
        first, reserve = self.domains.lists(role)
        alone = Admission({})  # That nothing listed is wider than f64 is no reason to try f128.
        if not self.domains.wide and any(alone.admits(constraint, value) for value in first):
            return Choices(first, False)
        return Choices([*first, *reserve], False)

    def _candidates(self, constraint: c.Constraint, role: Role) -> Choices:
        if constraint in self.bound:
            return Choices([self.bound[constraint]], True)
        match constraint:
            case c.Is():
                return Choices([constraint.value], True)
            case c.Enum():
                return Choices(list(constraint.cases.values()), True)
            case c.Flags():
                sets = _flag_sets(constraint, self._is_fastmath(constraint))
                limit = 1 << len(constraint.keywords)
                special = [n for n in self.domains.special if 0 <= n.value < limit]
                return _union([sets, Choices(special, True)])
            case c.AnyOf():
                return _union([self.choices(part, role) for part in constraint.inputs])
            case c.AllOf() if constraint.inputs:
                return _narrowest([self.choices(part, role) for part in constraint.inputs])
            case c.Base() if constraint.kind in parts.SINGLETONS:
                return Choices([Attribute(constraint.kind)], True)
            case c.Base() if not constraint.kind[1:].startswith("builtin."):
                return self._defined(constraint.kind, ())
            case c.Implements():
                return self._implementers(constraint.interface, role)
            case c.Parametric():
                return self._parametric(constraint, role)
            case c.Projection():
                return self._projection(constraint, role)
            case c.Each() | c.Sequence():
                elements = self._parameter(constraint.inner).values
                lists = [ArrayAttr.get([e] * length) for e in elements for length in range(4)]
                self.domains.sampled.update(lists)
                return Choices(lists, False)
        return self._listed(constraint, role)

    def _implementers(self, interface: str, role: Role) -> Choices:
        targets = self.domains.context.implementers(interface)
        exact = [target for target in targets if isinstance(target, Attribute)]
        kinds = [target for target in targets if isinstance(target, str) and target[0] in "!#"]
        return _union([Choices(exact, True), *(self.choices(c.Base(k), role) for k in kinds)])

    def _is_fastmath(self, constraint: c.Flags) -> bool:
        definition = self.domains.context.definition("#arith.fastmath")
        return definition is not None and constraint in definition.roots

    def _projection(self, constraint: c.Projection, role: Role) -> Choices:
        inner = constraint.inner
        match constraint.function:
            case "type_of":
                types = self.choices(inner, "type")
                return Choices(_every_number(types.values), types.complete)
            case "width":
                return self._of_widths(inner, self._listed(constraint, role))
            case "shape" if inner in self.bound:
                shape = self.bound[inner]
                if isinstance(shape, ShapedType):
                    return Choices([shape.with_element(t) for t in samples.SCALARS], False)
            case "element" | "elementwise":
                elements, complete = self.choices(inner, "type")
                scalars = [e for e in elements if number(e, 0) and not isinstance(e, ShapedType)]
                if self.domains.wide:
                    shaped = [t for scalar in scalars for t in samples.containers_of(scalar)]
                else:
                    chosen = (s for s in scalars if complete or s in samples.VECTOR_ELEMENTS)
                    shaped = list(map(samples.vector_of, chosen))
                return Choices([*elements, *shaped, *self.domains.mentioned], False)
        return self._listed(constraint, role)

    def _of_widths(self, width: c.Constraint, listed: Choices) -> Choices:
        """The integer and float types whose width meets the constraint."""
        # Comparisons with other types are left out, or a truncation would have 63 instances.
        alone = Admission({width: self.bound[width]} if width in self.bound else {})
        marks = landmarks([width], alone.bound)
        pieces = [
            piece
            for piece in intervals(1, MAX_WIDTH, marks)
            if alone.admits(width, IntegerAttr.get(piece[0]))
        ]
        # i0 has no meaning, so it is a last resort.
        allows_zero = alone.admits(width, IntegerAttr.get(0))
        if allows_zero and not pieces:
            return Choices([IntegerType.get(0, sign) for sign in SIGNEDNESS], True)
        if any(high - low >= FEW for low, high in pieces):
            ends = (end for piece in pieces for end in piece if end in marks)
            return Choices([*listed.values, *map(IntegerType.get, ends)], False)
        widths = [w for low, high in pieces for w in range(low, high + 1)]
        integers = [IntegerType.get(w, sign) for sign in SIGNEDNESS for w in widths]
        floats = [FloatType.get(name) for name, w in FLOAT_WIDTHS.items() if w in widths]
        if width in self.bound:  # "As wide as" an unbounded type is as unbounded as that type.
            signless = [t for t in integers if t.signedness == "signless"]
            return Choices([*listed.values, *signless], False)
        return Choices([*integers, *floats], not allows_zero)

    def _parametric(self, constraint: c.Parametric, role: Role) -> Choices:
        kind, inputs = constraint.kind, constraint.inputs
        if not kind[1:].startswith("builtin."):
            return self._defined(kind, inputs)
        if kind == "!builtin.integer":
            return self._of_widths(inputs[0], self._listed(constraint, role))
        if kind in ("#builtin.integer", "#builtin.float", "#builtin.dense_int_or_fp_elements"):
            types = self.choices(inputs[-1], "type")
            return Choices(_every_number(types.values), types.complete)
        if kind[0] == "#" or kind not in parts.BUILTIN_PARAMETERS:  # Its parameters do not fix it.
            return self._listed(constraint, role)
        # A listed value of the kind lends its shape, or whatever else is left unbounded.
        first, reserve = self.domains.lists("parameter")
        models = [parts.parameters_of(v) or () for v in (*first, *reserve) if v.kind == kind]
        per_parameter = []
        for index, parameter in enumerate(inputs):
            lent = [model[index] for model in models if index < len(model)]
            found = self._parameter(parameter)
            if not found.complete and lent and not lent[0].is_type:
                alike = [v for v in found.values if v.kind == lent[0].kind and v.parameters]
                found = Choices([v for v in lent if self.admits(parameter, v)] or alike, False)
            per_parameter.append(found)
        built = self._built(kind, per_parameter)
        complete = built.complete and all(len(model) == len(inputs) for model in models)
        return Choices([*built.values, *self.domains.mentioned], complete)

    def _defined(self, kind: str, inputs: Sequence[c.Constraint]) -> Choices:
        """The types or attributes of a dialect's kind, with parameters that meet `inputs`."""
        definition = self.domains.context.definition(kind)
        if not isinstance(definition, TypeDefinition) or self.depth >= MAX_DEPTH:
            return Choices(self.domains.mentioned, False)
        inside = _Search(self.domains, self.bound, self.depth + 1)
        parameters = [
            c.AllOf([slot.constraint, *inputs[index : index + 1]])
            for index, slot in enumerate(definition.parameters)
        ]
        values, complete = self._built(kind, list(map(inside._parameter, parameters)))
        # A parameter that is only given a type may be a string too, and those are not listed.
        complete = complete and not (kind[0] == "!" and any(map(inside.strings, parameters)))
        return Choices([*values, *self.domains.mentioned], complete)

    def _built(self, kind: str, per_parameter: Sequence[Choices]) -> Choices:
        if prod(len(choices.values) for choices in per_parameter) > MAX_CHOICES:
            raise TooMany(f"'{kind}' has more than {MAX_CHOICES} instances")
        complete = all(choices.complete for choices in per_parameter)
        values = []
        for parameters in product(*(choices.values for choices in per_parameter)):
            value = parts.build(kind, parameters)
            if value and self.domains.context.check_attribute(value).verdict != "invalid":
                values.append(value)
        if not complete and kind[0] == "#":
            self.domains.sampled.update(values)
        return Choices(values, complete)

    def _parameter(self, constraint: c.Constraint) -> Choices:
        """A type cannot hold a symbolic number, so here they are spelled out or sampled."""
        found = self.choices(constraint, "parameter")
        if not found.values and not self.domains.wide:
            wider = Domains(self.domains.context, self.domains.mentioned, wide=True)
            wider.sampled = self.domains.sampled
            found = _Search(wider, self.bound, self.depth).choices(constraint, "parameter")
        spelled = [
            self._numbers(constraint, value.parameters[0])
            if is_symbolic(value)
            else Choices([value], value not in self.domains.sampled)
            for value in found.values
        ]
        return _union([Choices((), found.complete), *spelled])

    def _numbers(self, constraint: c.Constraint, type_: Attribute) -> Choices:
        if not is_integer(type_):
            return Choices([number(type_, 0) or NONE], False)
        marks = landmarks([constraint], self.bound)
        numbers: list[int] = []
        complete = True
        for low, high in intervals(*extremes(type_), marks):
            if high - low < FEW:
                numbers += range(low, high + 1)
            elif self.admits(constraint, IntegerAttr.get(low, type_)):
                complete = False
                inside = [n for n in samples.PARAMETER_NUMBERS if low <= n <= high]
                numbers += inside or [low if low > 0 else high]
        # The far end of an open range is a poor sample.
        values = (IntegerAttr.get(n, type_) for n in numbers if complete or n not in extremes(I64))
        return Choices([value for value in values if self.admits(constraint, value)], complete)


def _flag_sets(constraint: c.Flags, is_fastmath: bool) -> Choices:
    masks = [constraint.masks[keyword] for keyword in constraint.keywords]
    if is_fastmath:
        # The prover does not tell these four apart, so they go together.
        loose = sum(constraint.masks.get(keyword, 0) for keyword in LOOSE_FLAGS)
        masks = [mask for mask in masks if not mask & loose] + [loose]
    if 2 ** len(masks) > MAX_CHOICES:
        raise TooMany(f"a set of {len(masks)} flags has more than {MAX_CHOICES} values")
    sets = sorted(map(sum, product(*((0, mask) for mask in masks))))
    return Choices([IntegerAttr.get(bits, constraint.type) for bits in sets], True)
