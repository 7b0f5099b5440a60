"""The instances of a pattern: finitely many examples that between them stand for every match.

Where the proof of one fails, it is listed again as smaller families, down to single members.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

from irdlvm.diagnostics import EXIT_INVALID, Diagnostic, DiagnosticError, note
from irdlvm.ir import (
    I64,
    NONE,
    UNIT,
    Attribute,
    DenseArrayAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
)
from irdlvm.prove import Options
from irdlvm.rewrite.instances import validity
from irdlvm.rewrite.instances.cuts import at_each, contains, cut, numbers_of, whole_number
from irdlvm.rewrite.instances.examples import Instance, NoExample, instance_of
from irdlvm.rewrite.instances.holes import Holes, held_by, is_number, type_of
from irdlvm.rewrite.instances.matches import (
    Match,
    at_types,
    definitions_of,
    given_types,
    is_builtin_constant,
    longest_groups,
    matches_of,
    open_types,
    why_no_sketch,
    why_no_types_fit,
)
from irdlvm.rewrite.instances.named import Named, Reach
from irdlvm.rewrite.instances.sketches import Sketch, SketchedOperation, Sketcher, Variable
from irdlvm.rewrite.natives import NoMatch, NoMatchAtTheseTypes
from irdlvm.rewrite.planning import Checked, Plan, types_of
from irdlvm.rewrite.reading import Pattern
from irdlvm.semantics import Semantics
from irdlvm.solve import Compound, Limits, Number, OutOfSteps, Solver

MAX_FAMILIES = 200_000  # That are looked at for one pattern.
MAX_LISTED = 1024  # The values of one attribute, parameter or width that are tried one by one.
MAX_EXCLUSIONS = 12  # The single values that are cut out of ranges too long to list.
MAX_FLAGS = 3  # Each multiplies the instances by 16.
MAX_SAMPLES = 64  # Of a type that may be anything.
TRIED_WIDTH = 64  # Without a bound, every width up to this is tried,
WIDER = (65, 96, 127, 128, 256)  # and these.
TRIED_SIZE = 4

# What has no end, and so was only sampled.
Gap = Literal["width", "size", "shape", "type"]


class TooMany(Exception):
    """The instances cannot all be listed."""


class Case(NamedTuple):
    """An instance, and what the pattern does there. Without a plan, the doubts say why."""

    instance: Instance
    plan: Plan | None
    doubts: Sequence[Diagnostic] = ()


class Part(NamedTuple):
    """Members of a family, to be listed when their turn comes. Narrow ones go first."""

    width: int
    matches: Callable[[], Sequence[Match]]


class Listing:
    """Raises DiagnosticError if the pattern can never match, or builds invalid IR."""

    def __init__(self, semantics: Semantics, pattern: Pattern, options: Options) -> None:
        self.semantics = semantics
        self.pattern = pattern
        self.options = options
        self.gaps: dict[Gap, None] = {}
        self.doubts: list[Diagnostic] = []  # Of families that have no example.
        self.remarks: dict[str, None] = {}  # What the instances leave out, having no meaning.
        self.longest_range = options.max_size if options.max_size is not None else TRIED_SIZE
        self.is_cut_by: set[str] = set()  # The options that left something out.
        self._solver = Solver(semantics.context)
        self._definitions = definitions_of(semantics.context, pattern)
        self.reach = Reach(semantics, pattern)
        self._checked: Checked = {}
        self._varying: set[Variable] = set()
        self._count = 0
        self._exclusions = 0

    def matches(self) -> list[Match]:
        context, sketches = self.semantics.context, self._sketches()
        found = [
            list(matches_of(self._solver, each, each.operations, self._literals(each)))
            for each in sketches
        ]
        if not any(found) and not self.gaps:
            raise DiagnosticError(why_no_types_fit(self._solver, self.pattern, sketches[0]))
        self._varying.update(variable for matches in found for variable in open_types(matches))
        if types := given_types(context, self.options):
            # A pattern that has none of the types is checked in full.
            narrower = [at_types(matches, types) if matches else [] for matches in found]
            if any(narrower) and self._varying:
                found = narrower
                self.is_cut_by.add("types")
        return [match for matches in found for match in matches]

    def why_no_case(self) -> Diagnostic:
        if self.doubts:
            return self.doubts[0]
        if self.gaps or self.remarks or self.is_cut_by:
            left_out = "; ".join(self.remarks) or "see --type, --max-width and --max-size"
            return self.pattern.doubt(f"matches nothing that was checked: {left_out}")
        return self.pattern.problem(
            "can never match: a verifier or a native constraint refuses all"
        )

    def _sketches(self) -> list[Sketch]:
        if self.options.max_size is None:
            arities = (len(each.types) for each in self.reach.definitions)
            self.longest_range = max([self.longest_range, *(min(n, 16) for n in arities)])
        definitions, defined = self._definitions, self.semantics.definitions
        sketcher = Sketcher(self.pattern, definitions.__getitem__, defined, self.longest_range + 1)
        every = list(islice(sketcher.sketches(), MAX_LISTED + 1))
        if len(every) > MAX_LISTED:
            raise TooMany(f"its ranges can be filled in more than {MAX_LISTED} ways")
        if not every:
            raise DiagnosticError(why_no_sketch(self.pattern, definitions, sketcher.furthest))
        for name, reason in sketcher.left_out.items():
            self.remarks[f"not with the attribute '{name}', {reason}"] = None
        # The pattern may need more values than that, to reach a result that it takes.
        self.longest_range = max(self.longest_range, min(each.longest_range for each in every))
        kept = [each for each in every if each.longest_range <= self.longest_range]
        if len(kept) < len(every):
            bounds = (longest_groups(self._solver, definitions[n]) for n in self.pattern.matched)
            if any(bound is None or bound > self.longest_range for bound in bounds):
                self._leave_out("size", self.options.max_size)
        return kept

    def _leave_out(self, gap: Gap, bound: int | None) -> None:
        if bound is None:
            self.gaps[gap] = None
        else:
            self.is_cut_by.add(gap)

    def _literals(self, sketch: Sketch) -> list[Variable]:
        """The values of constants, if they go nowhere else: to those, every spelling is alike."""
        is_constant = partial(is_builtin_constant, self.semantics)
        copied = {
            variable
            for node in self.pattern.created
            if not is_constant(self._definitions[node])
            for child in node.attributes.values()
            for variable in sketch.nodes.get(child, ())
        }
        users = [(op, variable) for op in sketch.operations for variable in op.attributes.values()]
        copied |= {v for op, v in users if not (is_constant(op.definition) and op.results)}
        return [v for op, v in users if v not in copied and not _is_optional(op, v)]

    def cases(self, matches: Sequence[Match]) -> Iterator[Case]:
        pending = list(matches)[::-1]
        while pending:
            self._count += 1
            if self._count > MAX_FAMILIES:
                raise TooMany(f"it has more than {MAX_FAMILIES} instances")
            match = pending.pop()
            try:
                found = self._case_or_parts(match)
            except OutOfSteps:
                raise TooMany("its constraints are too hard to solve") from None
            if isinstance(found, Case):
                yield found
            else:
                pending += found[::-1]

    def _case_or_parts(self, match: Match) -> Case | list[Match]:
        family, holes = match.family, Holes(self.reach, match.family, match.unknowns)
        if self._is_left_out(holes):
            return []
        if len(holes.of("flags")) > MAX_FLAGS:
            raise TooMany(f"it has more than {MAX_FLAGS} sets of fast-math flags that may vary")
        named = self.reach.named.including(holes.known)
        for hole in holes.of("width", "size") if (most := self.options.max_width) else ():
            assert isinstance(hole.form, Number) and most is not None
            if hole.form.high is None or hole.form.high > most:
                self.is_cut_by.add("width")
                parts = family.compare(hole.unknown, IntegerAttr.get(most + 1))
                return match.narrowed([p for p in parts if _is_at_most(p[hole.unknown], most)])
        if (cuts := cut(family, holes, named)) is not None:
            return match.narrowed(cuts)
        try:
            instance = instance_of(self.reach, match, holes, named)
        except NoExample:
            names = ", ".join(
                v.label for v, f in holes.forms.items() if v.label and not isinstance(f, Attribute)
            )
            why = f"no example was found of some values of {names or 'its types'}"
            self.doubts = self.doubts or [self.pattern.doubt(f"cannot be checked in full: {why}")]
            return []
        return [] if instance is None else self._planned(instance, named)

    def _is_left_out(self, holes: Holes) -> bool:
        for type_ in (part for known in holes.known for part in known.walk()):
            if isinstance(type_, IntegerType) and type_.width == 0:
                self.remarks["not for i0, which has no meaning"] = None
                return True
        for variable, form in holes.forms.items():
            if variable in self._varying and widest(form) > (
                self.options.max_width or widest(form)
            ):
                self.is_cut_by.add("width")
                return True
            is_typed = variable.role == "attribute" and type_of(form) not in (None, NONE)
            if is_typed and not is_number(form) and self._is_read_as_number(variable):
                self.remarks[f"where {variable.label} is a number"] = None
                return True
        return False

    def _is_read_as_number(self, variable: Variable) -> bool:
        """Whether an operation has no meaning if the attribute is, say, a string with a type."""
        return any(
            (definitions := self.semantics.definitions.get(name, ()))
            and all(key in definition.attribute_types for definition in definitions)
            for name, key in variable.places
        )

    def _planned(self, instance: Instance, named: Named) -> Case | list[Match]:
        match, context = instance.match, self.semantics.context
        # A native may give something else at each of the types that the example stands for.
        is_one = not (instance.holes.of("width", "type") or instance.shaped)
        try:
            bindings = match.sketch.realise(instance.values)
            plan = Plan(
                context,
                self.pattern,
                bindings,
                instance.stand_ins,
                self._checked,
                self.semantics,
                is_one,
            )
            validity.check_other_uses(plan)
        except NoMatch as failure:
            may_differ = instance.holes.of("sizes", "encoding", "type")
            is_local = may_differ and isinstance(failure, NoMatchAtTheseTypes)
            if instance.is_generic and not is_local:
                return []
            why = "cannot be checked in full: a native gives something else at each of its types"
            return Case(instance, None, [self.pattern.doubt(why)])
        except DiagnosticError as failure:
            return self._ill_typed(instance, failure)
        # The types that follow from the created operations' constraints are named now too.
        inferred = [type_ for each in plan.created for type_ in types_of(each.results)]
        known = [t for t in inferred if isinstance(validity.general(t, instance.forms), Attribute)]
        if cuts := cut(match.family, instance.holes, named.including(known)):
            return match.narrowed(cuts)
        doubts = list(validity.doubts_of_place(self._solver, plan))
        doubts += validity.doubts_of_numbers(self._solver, self.semantics, plan)
        for creation in validity.creations(self.semantics, instance, plan):
            parts, is_valid = validity.parts_by_validity(match.family, creation)
            if not is_valid and len(parts) > 1:
                return match.narrowed(parts)
            doubts += [] if is_valid else [validity.may_be_invalid(plan, creation.operation)]
        return Case(instance, plan, doubts)

    def _ill_typed(self, instance: Instance, failure: DiagnosticError) -> Case:
        """It is an error if the example is known to match."""
        example = instance.describe(self.semantics.context, with_stand_ins=True)
        where = note(f"when it matches {example}", self.pattern.origin)
        found = [d._replace(notes=(where, *d.notes, *instance.doubts)) for d in failure.diagnostics]
        if failure.exit_status == EXIT_INVALID and not instance.doubts:
            raise DiagnosticError(*found)
        return Case(instance, None, [each._replace(severity="undecided") for each in found])

    def by_width(self, instance: Instance) -> list[Part] | None:
        """The members at each value of the widest width that is open."""
        holes = instance.holes.of("size") or instance.holes.of("width")
        if not holes:
            return None
        examples = {getattr(f, "unknown", None): v for v, f in instance.forms.items()}
        hole = max(holes, key=lambda each: getattr(examples.get(each.unknown), "value", 0))
        assert isinstance(hole.form, Number)
        widths: Sequence[int] | None = numbers_of(hole, self.options.max_width or MAX_LISTED)
        if widths is None:
            self.gaps["width"] = None
            low = hole.form.low or 0
            tried = dict.fromkeys([*range(1, TRIED_WIDTH + 1), *WIDER, low, low + 1])
            widths = [width for width in tried if contains(hole.form, width)]
        match = instance.match
        return [
            Part(n, partial(lambda n: match.narrowed(at_each(match.family, hole, [n])), n))
            for n in widths
        ]

    def by_type(self, instance: Instance) -> list[Part] | None:
        """Some of the types that an opaque one stands for."""
        match = instance.match
        for hole in instance.holes.of("type"):
            self.gaps["type"] = None
            limits = Limits(samples=[value for value in self.reach.named.values if value.is_type])
            samples = islice(match.family.cases([hole.unknown], limits), MAX_SAMPLES)
            return [Part(0, partial(match.narrowed, list(samples)))]
        return None

    def by_shape(self, instance: Instance) -> list[Part] | None:
        """The members with small fixed shapes."""
        match = instance.match
        if not instance.shaped:
            return None
        self._leave_out("shape", self.options.max_size)
        for hole in instance.holes.of("sizes", "encoding"):
            values = _shapes(self.longest_range) if hole.role == "sizes" else [UNIT]
            parts = (p for value in values for p in match.family.narrow({hole.unknown: value}))
            return [Part(0, partial(match.narrowed, list(parts)))]
        return []

    def by_counterexample(
        self, instance: Instance, values: Mapping[Attribute, Attribute]
    ) -> list[Part] | None:
        """Parts in which the bounds of its numbers say more, after IRDL has refused `values`."""
        match, holes = instance.match, instance.holes.of("value", "parameter")
        spans = {h.unknown: span for h in holes if (span := numbers_of(h, MAX_LISTED))}
        longest_first = sorted(spans.items(), key=lambda entry: -len(entry[1]))
        marks = [(unknown, span[len(span) // 2]) for unknown, span in longest_first]
        if not marks and self._exclusions < MAX_EXCLUSIONS:
            self._exclusions += 1
            marks = [
                (held.unknown, value.value)
                for symbol, value in values.items()
                if isinstance(value, IntegerAttr)
                and isinstance(held := held_by(instance.forms[symbol]), Number)
            ]
        for unknown, mark in marks:
            parts = match.family.compare(unknown, whole_number(mark))
            return [Part(0, partial(match.narrowed, [part])) for part in parts]
        return None

    def by_value(self, instance: Instance) -> list[Part] | None:
        """The members at each value of an attribute or a parameter that has few."""
        match = instance.match
        for hole in instance.holes.of("value", "parameter"):
            if (numbers := numbers_of(hole, MAX_LISTED)) is not None:
                return [Part(0, partial(match.narrowed, at_each(match.family, hole, numbers)))]
        return None


def _is_optional(operation: SketchedOperation, variable: Variable) -> bool:
    slots = operation.definition.attributes
    return any(
        s.variadicity != "single" and operation.attributes.get(s.name) is variable for s in slots
    )


def _is_at_most(form: object, most: int) -> bool:
    high = form.high if isinstance(form, Number) else getattr(form, "value", most)
    return high is not None and high <= most


def widest(form: object) -> int:
    """The greatest width that is known of an integer or a float in a type."""
    if isinstance(form, Compound):
        return max(map(widest, form.parameters), default=0)
    parts = form.walk() if isinstance(form, Attribute) and form.is_type else ()
    return max((p.width for p in parts if isinstance(p, IntegerType | FloatType)), default=0)


def _shapes(most: int) -> Iterator[Attribute]:
    """Those with up to so many dimensions and elements."""
    rows: list[tuple[int, ...]] = [()]
    for row in rows:
        yield DenseArrayAttr.get(I64, row)
        longer = ((*row, size) for size in range(1, most // prod(row) + 1))
        rows += longer if len(row) < most else ()
