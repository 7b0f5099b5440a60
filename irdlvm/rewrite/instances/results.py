"""What came of a pattern's proof, and the words for how far it holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from shlex import quote
from typing import Literal, NamedTuple

from irdlvm.diagnostics import EXIT_INVALID, EXIT_OK, EXIT_UNDECIDED, Diagnostic, Report, printable
from irdlvm.prove import Outcome
from irdlvm.rewrite.instances.attempt import Attempt
from irdlvm.rewrite.instances.examples import Instance
from irdlvm.rewrite.instances.listing import TRIED_WIDTH, widest
from irdlvm.rewrite.planning import spell_types

MAX_TYPES_SHOWN = 64
MAX_REASONS_SHOWN = 3
_STATUSES = {"proved": EXIT_OK, "undecided": EXIT_UNDECIDED}
_GAPS = {
    "width": "no argument covers every width",
    "size": "no argument covers every length of its ranges",
    "shape": "no argument covers every shape",
    "type": "no argument covers every type",
}


class PatternResult(NamedTuple):
    name: str
    diagnostics: tuple[Diagnostic, ...] = ()  # What kept it from the prover.
    outcomes: tuple[Outcome, ...] = ()  # After a refutation the rest are not tried.
    types: tuple[str, ...] = ()  # Those of each instance, without repeats.
    every: tuple[str, ...] = ()  # What else those stand for: "width", "shape", "type", "parameter".
    scope: tuple[str, ...] = ()  # What else the instances range over, and where they stop.
    gaps: tuple[str, ...] = ()  # Why the instances that hold are not all that there are.
    remedy: tuple[str, ...] = ()  # The flags that claim only what was seen to hold.

    @property
    def verdict(self) -> Literal["proved", "refuted", "undecided", "invalid"]:
        checked = Report(self.diagnostics).verdict
        if checked == "invalid":
            return "invalid"
        if any(outcome.verdict == "refuted" for outcome in self.outcomes):
            return "refuted"
        is_covered = checked == "valid" and not (self.gaps or self._failures)
        return "proved" if is_covered and self.outcomes else "undecided"

    @property
    def _failures(self) -> list[Outcome]:
        """An instance whose source is never defined is no fault, unless all are so."""
        real = [outcome for outcome in self.outcomes if not outcome.is_vacuous]
        return [outcome for outcome in real if not outcome.proved] if real else [*self.outcomes]

    @property
    def exit_status(self) -> int:
        return _STATUSES.get(self.verdict, EXIT_INVALID)

    def summary(self) -> str:
        """The verdict and what was checked, or the evidence against the pattern."""
        verdict = self.verdict
        lines = [f"{self.name}: {verdict}"]
        if verdict == "proved":
            lines[0] += " over the reals" * any(o.holds_over_reals for o in self.outcomes)
            lines[0] += f" at {self._where()}"
            remarks = (remark for o in self.outcomes if o.proved for remark in o.notes)
            lines += dict.fromkeys([*self.scope, *remarks])
            return "\n  ".join(map(printable, lines))
        reasons: dict[str, Outcome] = {}
        for outcome in self._failures:
            if verdict != "refuted" or outcome.verdict == verdict:
                reasons.setdefault(outcome.reason, outcome)
        shown = [
            line for o in list(reasons.values())[:MAX_REASONS_SHOWN] for line in str(o).split("\n")
        ]
        if verdict == "undecided":
            shown += map(printable, self.gaps)
            shown += [printable(f"{' '.join(self.remedy)} claims only what holds")] * bool(
                self.remedy
            )
        return "\n  ".join([printable(lines[0]), *shown])

    def _where(self) -> str:
        if self.every:
            *most, last = self.every
            return f"every {', '.join(most)}{' and ' * bool(most)}{last}"
        text, more = ", ".join(self.types[:MAX_TYPES_SHOWN]), len(self.types) - MAX_TYPES_SHOWN
        return f"{text} and {more} more, which JSON output lists" if more > 0 else text

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "diagnostics": [diagnostic.to_json() for diagnostic in self.diagnostics],
            **{
                key: list(getattr(self, key))
                for key in ("types", "every", "scope", "gaps", "remedy")
            },
            "instances": [outcome.to_json() for outcome in self.outcomes],
        }


def result_of(attempt: Attempt, doubts: Sequence[Diagnostic] = ()) -> PatternResult:
    listing, instances = attempt.listing, attempt.first
    context = listing.semantics.context
    gaps, remedy = _how_far(attempt)
    return PatternResult(
        listing.pattern.name,
        (*doubts, *listing.doubts, *attempt.doubts),
        tuple(attempt.outcomes),
        tuple(dict.fromkeys(spell_types(context, each.types) for each in instances)),
        tuple(_open_in(instances)),
        tuple(_scope(attempt)),
        gaps,
        () if doubts or listing.doubts else remedy,
    )


def _open_in(instances: Sequence[Instance]) -> Iterator[str]:
    for word, is_open in (
        ("type", any(each.opaque for each in instances)),
        ("width", any(each.holes.of("width", "size") for each in instances)),
        ("shape", any(each.shaped for each in instances)),
        ("parameter", any(each.holes.of("parameter") for each in instances)),
    ):
        yield from [word] * is_open


def _scope(attempt: Attempt) -> Iterator[str]:
    listing, options = attempt.listing, attempt.listing.options
    if labels := dict.fromkeys(label for each in attempt.first for label in each.free_attributes):
        yield f"for every value of {', '.join(labels)}"
    if "types" in listing.is_cut_by:
        yield f"only at the types {', '.join(options.types)}"
    if "width" in listing.is_cut_by:
        yield f"only up to a width of {options.max_width}"
    if "size" in listing.is_cut_by:
        yield f"only up to a size of {options.max_size}"
    if "shape" in listing.is_cut_by:
        yield f"only at fixed shapes, up to a size of {options.max_size}"
    yield from listing.remarks


def _width_of(instance: Instance) -> int:
    """The least bound on widths that leaves some of it in."""
    varying = (form for v, form in instance.holes.forms.items() if v.role == "type" and not v.fixed)
    return max([*map(widest, varying), *(width.low for width in instance.widths)], default=0)


def _how_far(attempt: Attempt) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Sentences on what is not covered, and the flags that leave it out."""
    listing = attempt.listing
    if attempt.is_refuted:
        return (), ()
    if not attempt.is_hopeless:
        return ("none of its instances is within the bounds",) * (not attempt.outcomes), ()
    failed = [failure.instance for failure in attempt.failures]
    sizes = [size for each in failed if (size := each.match.sketch.longest_range) > 1]
    sizes += [listing.longest_range + 1] * bool({"size", "shape"} & listing.gaps.keys())
    widths = [_width_of(each) for each in failed if each.match.sketch.longest_range <= 1]
    widths += [TRIED_WIDTH + 1] * ("width" in listing.gaps)
    widths += [attempt.untried_width] if attempt.untried_width is not None else []
    gaps = [_GAPS[gap] for gap in listing.gaps]
    gaps += ["time ran out before all was tried; see --timeout"] * (
        attempt.untried_width is not None
    )
    unsettled = attempt.unsettled
    holding = [each for each in attempt.holding if each.match.family not in unsettled]
    flags: list[str] = []
    if "type" in listing.gaps or (widths and not any(_width_of(x) < min(widths) for x in holding)):
        context = listing.semantics.context
        blocked = {frozenset(each.types) for each in failed}
        safe = [each.types for each in holding if frozenset(each.types) not in blocked]
        if not safe or attempt.untried_width is not None:
            return tuple(gaps), ()
        flags += _flags("--type", map(context.spell, safe[0]))
        shown = list(dict.fromkeys(spell_types(context, types) for types in safe))[:8]
        gaps.append(f"it holds at {', '.join(shown)}")
    elif widths:
        flags += _flags("--max-width", [str(min(widths) - 1)])
        gaps.append(f"it holds up to a width of {min(widths) - 1}")
    if sizes and holding:
        flags += _flags("--max-size", [str(min(sizes) - 1)])
        gaps.append(f"it holds up to a size of {min(sizes) - 1}")
    return tuple(gaps), tuple(flags)


def _flags(name: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (name, quote(value))]
