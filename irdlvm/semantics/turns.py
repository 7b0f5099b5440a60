"""Lining up the arguments of one definition with the operands, attributes and types of a use."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from irdlvm.ir import Attribute, IntegerAttr
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import Argument, Definition
from irdlvm.semantics.generics import Bindings, convert, lift_truth_values, unify
from irdlvm.semantics.instances import Constant, Fit, Instance, Source, Turn
from irdlvm.semantics.parameters import Places, read_parameter
from irdlvm.semantics.representations import Representations

Types = Sequence[Attribute]


class Use(NamedTuple):
    """An operation, or a call of a native or an invariant."""

    operands: Types
    results: Types | None  # None if they follow from the definition.
    numbers: Mapping[str, Attribute]  # The attributes that the definition takes.
    places: Places
    skipped: Collection[int] = ()  # The operands that the definition does not take.


class _Value(NamedTuple):
    type: Attribute
    parts: Sequence[Source]


class _Run(NamedTuple):
    """Arguments of one role that stand together."""

    role: str
    parts: int


def plan_turns(semantics: Catalogue, definition: Definition, use: Use) -> Fit | None:
    """None if the types do not fit. Raises `Undecided` if the body is not valid at them."""
    planner = _Planner(semantics, definition, use)
    operands = planner.number(use.operands)
    operands = [value for place, value in enumerate(operands) if place not in use.skipped]
    results = planner.reduce(operands) if definition.reduces else planner.call(operands)
    if results is None:
        return None
    types = [value.type for value in results] if use.results is None else use.results
    parts = tuple(part for value in results for part in value.parts)
    return Fit(definition, tuple(planner.turns), parts, tuple(types))


class _Planner:
    def __init__(self, semantics: Catalogue, definition: Definition, use: Use) -> None:
        self.semantics = semantics
        self.flatten = semantics.representations.flatten
        self.definition = definition
        self.use = use
        self.turns: list[Turn] = []
        self._parts = 0

    def number(self, types: Types) -> list[_Value]:
        values = []
        for type_ in types:
            start, self._parts = self._parts, self._parts + len(self.flatten([type_]))
            values.append(_Value(type_, range(start, self._parts)))
        return values

    def call(self, operands: Sequence[_Value], position: int = 0) -> list[_Value] | None:
        """Add a turn on these values, and give its results."""
        bindings = self._bind([value.type for value in operands])
        if bindings is None:
            return None
        definition = self.definition
        parameters = {
            argument: read_parameter(self.semantics, argument.name, self.use.places)
            for argument in definition.arguments
            if argument.role == "parameter"
        }
        for argument, value in parameters.items():
            if argument.type in definition.stand_ins:
                bindings.setdefault(argument.type, value.parameters[0])
        instance = Instance(self.semantics, definition.function, bindings)
        instance.check(definition.operation)
        parts = (part for value in operands for part in value.parts)
        inputs: list[Source] = []
        for argument in definition.arguments:
            type_ = instance.type(argument.type)
            if argument.role == "attribute":
                inputs.append(Constant(self.use.numbers[argument.name], type_))
            elif argument.is_constant:
                number = parameters.get(argument) or IntegerAttr.get(position)
                inputs.append(Constant(convert(number, type_), type_))
            else:
                inputs += [next(parts) for _ in self.flatten([type_])]
        self.turns.append(Turn(instance, tuple(inputs)))
        return self.number(instance.result_types if self.use.results is None else self.use.results)

    def _bind(self, operands: Types) -> Bindings | None:
        definition, stand_ins = self.definition, self.definition.stand_ins
        representations = self.semantics.representations
        patterns = [a.type for a in definition.arguments if not a.is_constant]
        actuals = _as_written(representations, patterns, operands, stand_ins)
        if actuals is not None and self.use.results is not None:
            results = definition.signature.results
            outputs = _as_written(representations, results, self.use.results, stand_ins)
            patterns += results
            actuals = None if outputs is None else actuals + outputs
        if actuals is None:
            return None
        pairs = list(zip(patterns, actuals, strict=True))
        # A stand-in that is a represented type inside a whole one is that type by itself too.
        wholes = {
            (stand_in, self.flatten([type_])): type_
            for pattern, actual in pairs
            for stand_in, type_ in (unify([pattern], [actual], stand_ins) or {}).items()
            if representations.parts(type_) is not None
        }
        actuals = [wholes.get((pattern, (actual,)), actual) for pattern, actual in pairs]
        for name, type_ in definition.attribute_types.items():
            patterns.append(type_)
            actuals.append(self.use.numbers[name].parameters[0])
        bindings = unify(patterns, actuals, stand_ins)
        if bindings is None:
            return None
        return lift_truth_values(bindings, self.flatten([*patterns, *definition.signature.results]))

    def reduce(self, operands: Sequence[_Value]) -> list[_Value] | None:
        """Add a turn for each value of the variadic group, and give the last one's results."""
        taken = [a for a in self.definition.arguments if not a.is_constant]
        runs = [
            _Run(role, len(self.flatten(argument.type for argument in run)))
            for role, run in groupby(taken, key=lambda argument: argument.role)
        ]
        (size,) = (run.parts for run in runs if run.role == "each")
        fixed = sum(run.parts for run in runs if run.role == "operand")
        count = (sum(len(value.parts) for value in operands) - fixed) // max(size, 1)
        repeats = {"operand": 1, "each": count, "carried": 0}
        pieces = _cut(operands, [run.parts for run in runs for _ in range(repeats[run.role])])
        if pieces is None or count < 0:
            return None
        given = [[next(pieces) for _ in range(repeats[run.role])] for run in runs]
        elements = list(enumerate(given[[run.role for run in runs].index("each")]))
        carried = self._start([a for a in taken if a.role == "carried"], elements)
        for position, element in elements:
            if carried is None:
                break
            changing = {"each": element, "carried": carried}
            arguments = [
                value
                for run, own in zip(runs, given, strict=True)
                for value in (changing[run.role] if run.role in changing else own[0])
            ]
            carried = self.call(arguments, position)
        return carried

    def _start(
        self, carried: Sequence[Argument], turns: list[tuple[int, list[_Value]]]
    ) -> list[_Value] | None:
        """The carried values before the first turn. If that is an operand, its turn is dropped."""
        results, stand_ins = self.use.results or (), self.definition.stand_ins
        patterns = [argument.type for argument in carried]
        actuals = _as_written(self.semantics.representations, patterns, results, stand_ins)
        if actuals is None or unify(patterns, actuals, stand_ins) is None:
            return None
        types = self.flatten(results)
        starts = [argument.start for argument in carried if argument.start]
        if not starts:
            first = turns.pop(0)[1] if turns else []
            return first if first and self.flatten(v.type for v in first) == types else None
        if len(starts) != len(types):
            return None
        parts = (Constant(convert(s, t), t) for s, t in zip(starts, types, strict=True))
        return [_Value(t, [next(parts) for _ in self.flatten([t])]) for t in results]


def _cut(values: Sequence[_Value], lengths: Sequence[int]) -> Iterator[list[_Value]] | None:
    """The values in pieces of so many parts each. None if a cut would go through a value."""
    ends = {end: i for i, end in enumerate(accumulate((len(v.parts) for v in values), initial=0))}
    cuts = [ends.get(end, -1) for end in accumulate(lengths, initial=0)]
    if -1 in cuts or cuts[-1] != len(values):
        return None
    return (list(values[start:stop]) for start, stop in pairwise(cuts))


def _as_written(
    representations: Representations,
    patterns: Types,
    actuals: Types,
    stand_ins: Collection[Attribute],
) -> list[Attribute] | None:
    """The actual types, taken apart only where the patterns are.

    Two types may have the same parts, so a pattern that is written whole is for its type alone.
    """
    found: list[Attribute] = []
    pending = list(reversed(actuals))
    for pattern in patterns:
        is_whole = representations.parts(pattern) is not None
        while pending and (parts := representations.parts(pending[-1])) is not None:
            if is_whole and unify([pattern], pending[-1:], stand_ins) is not None:
                break
            pending[-1:] = reversed(parts)
        if not pending:
            return None
        found.append(pending.pop())
    return None if representations.flatten(pending) else found
