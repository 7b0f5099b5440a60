"""The search for valid instances of each operation, and the instances that it found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from random import Random

from irdlvm.context import Context
from irdlvm.generate import values
from irdlvm.generate.drafts import Drafts, named_by, parts_of
from irdlvm.generate.examples import Examples, file_beside
from irdlvm.generate.inference import Inference
from irdlvm.generate.judging import UNPORTABLE, Judge, Stop
from irdlvm.generate.mutations import Mutator, with_types
from irdlvm.generate.portability import Portability
from irdlvm.generate.sketches import Body, Sketch, definitions_of
from irdlvm.generate.writing import FUNCTION, MODULE, Spelling
from irdlvm.ir import I1, INDEX, Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Dialect, OperationDefinition, Slot

INSTANCES = 32  # Of one operation, after which the search stops.
TRIALS_FOR_MORE = 120  # Once one is found.
TRIALS_FOR_FIRST = 2000
_DRAFTS = 3
_RETYPINGS = 36
_TRIALS_PER_DRAFT = 400  # Then the solver is asked again.


class Catalogue:
    def __init__(
        self,
        context: Context,
        dialects: Sequence[Dialect],
        types: Sequence[Attribute],
        examples: Iterable[str],
        seed: int,
        portable: bool,
    ) -> None:
        self.context = context
        self.definitions = definitions_of(context)
        self.spelling = Spelling(context, self.definitions)
        self.reasons: dict[str, str] = {}  # Why an operation has no instance.
        self._dialects = dialects
        self._types = types
        self._seed = seed
        self._found: dict[str, list[Sketch]] = {}
        self._values: dict[c.Constraint, list[Attribute]] = {}
        self._examples = Examples(context, self.definitions)
        endings = self._read_examples(examples)
        self.newer = self._examples.newer if portable else set()
        portability = Portability(context, self.definitions, self.newer)
        self.judge = Judge(context, self.spelling, portability.allows if portable else None)
        self._inference = Inference(context, self.definitions, self.judge)
        samples = types or values.SCALARS
        self._drafts = Drafts(context, self.definitions, samples, endings, self.instances)

    def _read_examples(self, paths: Iterable[str]) -> list[str]:
        """Gives the terminators of builtin's examples, which can end any block."""
        builtin, func = self.context.dialect("builtin"), self.context.dialect("func")
        endings: list[str] = []
        for dialect in {x.name: x for x in (builtin, func, *self._dialects) if x}.values():
            if path := file_beside(self.context, dialect):
                self._examples.read(path, self.context.has_own_dialect(dialect.name))
            if dialect is builtin:
                shown = map(self.definitions, self._examples.sketches)
                endings = [x.name for x in shown if "terminator" in x.traits]
        for path in paths:
            self._examples.read(path, True)
        return endings

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    @cached_property
    def _palette(self) -> list[Attribute]:
        """The types to try where any may stand."""
        if self._types:  # The others show which operations have a choice.
            return [*self._types] * (30 // len(self._types) + 1) + [*values.SCALARS]
        random = self._random("types")
        kinds = [c.Base(x.name) for dialect in self._dialects for x in dialect.types]
        own = [x for kind in kinds for x in self._drafts.values_of(kind, 2, random)]
        own = [x for x in own if self.context.check_attribute(x).ok]
        return [*values.SCALARS] * (len(own) // 4 + 1) + own

    def _values_of(self, slot: Slot) -> list[Attribute]:
        if slot.constraint not in self._values:
            found = self._drafts.values_of(slot.constraint, 3, self._random(slot.name))
            self._values[slot.constraint] = found
        return self._values[slot.constraint]

    def mutator(self, random: Random) -> Mutator:
        return Mutator(
            self.context, self.definitions, self._inference, self._palette, self._values_of, random
        )

    def instances(self, name: str) -> list[Sketch]:
        """Valid sketches that hold the operation, the simplest first."""
        if name not in self._found:
            self._found[name] = []  # For an operation that needs itself.
            found = self._search(name)
            if found and self._types and not (found := self._of_chosen_types(found)):
                self.reasons[name] = "none was found with the chosen types"
            self._found[name] = sorted(found, key=_size)
        return self._found[name]

    def _search(self, name: str) -> list[Sketch]:
        random = self._random(name)
        mutator, draw = self.mutator(random), random.random
        valid: list[Sketch] = []
        failed: dict[Stop, Sketch] = {}  # The last that stopped in each place.
        seen: set[Sketch] = set()

        def consider(sketch: Sketch) -> None:
            if sketch in seen or not sketch.holds(name):
                return
            seen.add(sketch)
            if (stop := self.judge.stop(sketch)) is None:
                valid.append(sketch)
            elif stop not in failed or _size(sketch) <= _size(failed[stop]) + 1:
                failed[stop] = sketch

        def step() -> None:
            sketch = random.choice(valid) if valid else failed[_promising(failed, draw)]
            sketch = mutator.mutated(sketch)
            while draw() < 0.3:
                sketch = mutator.mutated(sketch)
            consider(sketch)

        for example in self._examples.sketches.get(name, ()):
            consider(example)
        for trial in range(0 if valid else TRIALS_FOR_FIRST):
            if trial % _TRIALS_PER_DRAFT == 0:
                for draft in self._placed_drafts(name, random):
                    consider(draft)
                    consider(self._inference.completed(draft))
            if trial == 0 and not valid:
                for borrowed in self._borrowed(name):
                    consider(borrowed)
            if valid or not failed or self._is_hopeless(name, failed, trial):
                break
            step()
        if not valid:
            self.reasons[name] = self._reason(failed)
            return []
        for sketch in self._at_other_types(valid[:], random):
            consider(sketch)
        for _ in range(TRIALS_FOR_MORE):
            if len(valid) >= INSTANCES * (1 + bool(self._types)):
                break
            step()
        return valid

    def _borrowed(self, name: str) -> Iterator[Sketch]:
        """What suits one operation often suits another that has the same positions."""
        outline = _outline(self.definitions(name))
        for other, found in (*self._examples.sketches.items(), *self._found.items()):
            if _outline(self.definitions(other)) == outline:
                yield from (x._replace(name=name) for x in found[:_DRAFTS] if x.name == other)

    def _is_hopeless(self, name: str, failed: Iterable[Stop], trial: int) -> bool:
        """What is undecided mostly stays so, whatever is changed."""
        is_early = trial < TRIALS_FOR_MORE and not self.definitions(name).native_checks
        return not is_early and any(stop.needs_native_code for stop in failed)

    def _reason(self, failed: dict[Stop, Sketch]) -> str:
        if not failed:
            return "the solver finds nothing that meets its constraints, or no place for it"
        if UNPORTABLE in failed:
            return "mlir-opt 22 would refuse those that are valid; --beyond-mlir uses them"
        nearest = failed[max(reversed(failed), key=lambda x: (x.needs_native_code, x.is_late))]
        try:
            found = self.context.verify(self.judge.text_of(nearest)).diagnostics
        except ValueError:
            return "its attributes cannot be written"
        return f"the last candidate got: {found[0].message}"

    def _at_other_types(self, sketches: list[Sketch], random: Random) -> Iterator[Sketch]:
        """So that operations have types in common, and can use each other's results."""
        palette = self._types or values.SCALARS
        for sketch in sketches[:_DRAFTS] if self._types else [sketches[0]]:
            types = sketch.types()
            elements = [values.leaves(each)[0] for each in types]
            for olds in dict.fromkeys(map(_ends, (types, elements))):
                rows = list(product(palette, repeat=len(olds)))
                for news in random.sample(rows, min(len(rows), _RETYPINGS)):
                    yield with_types(sketch, dict(zip(olds, news, strict=True)), random.random)

    # Operations that need a certain parent

    def _hosts(self, name: str) -> list[str]:
        definition = self.definitions(name)
        hosts = [*definition.parents] or named_by(definition, "parent")
        if hosts:
            return [] if {MODULE, FUNCTION} & {*hosts} and not self._ends_region(name) else hosts
        if any(each.owner == "parent" for each in definition.requirements):
            return [x.name for x in self._drafts.relatives(definition) if x.regions] + [FUNCTION]
        return [FUNCTION] if self._ends_region(name) else []

    def _ends_region(self, name: str) -> bool:
        definition = self.definitions(name)
        return "terminator" in definition.traits and not definition.successors

    def _placed_drafts(self, name: str, random: Random) -> Iterator[Sketch]:
        hosts = self._hosts(name)
        if not hosts:
            yield from self._drafts.of(name, _DRAFTS, random)
        for host in hosts:
            roots = self.instances(host)
            holding = [root for root in roots if root.holds(name)]
            yield from random.sample(holding, min(len(holding), _DRAFTS))
            for root in random.sample(roots, 0 if holding else min(len(roots), _DRAFTS)):
                holder = next(each for each in root.walk() if each.name == host)
                for draft in self._drafts.of(name, 1, random, parts_of(holder, "parent")):
                    yield from (root.replaced(holder, x) for x in self._grafts(holder, draft))

    def _grafts(self, holder: Sketch, draft: Sketch) -> Iterator[Sketch]:
        for number, region in enumerate(holder.regions):
            old = region[0] if region else Body()
            is_last = self._ends_region(draft.name)
            operations = (*old.operations[:-1], draft) if is_last else (draft, *old.operations)
            yield holder.with_body(number, Body(old.arguments, operations))

    def _of_chosen_types(self, found: list[Sketch]) -> list[Sketch]:
        """Those that stray least from the chosen types."""
        chosen, auxiliary = set(self._types), {I1, INDEX}
        parts = {x: {leaf for t in x.types() for leaf in values.leaves(t)} for x in found}
        others = {
            x: {leaf for t in x.types() if t not in chosen for leaf in values.leaves(t)} - chosen
            for x in found
        }
        has_choice = any(own - auxiliary for own in parts.values())
        return (
            [x for x in found if chosen.issuperset(x.types()) and (x.types() or not has_choice)]
            or [x for x in found if parts[x] and not others[x]]
            or [x for x in found if others[x] <= auxiliary and parts[x] > others[x]]
            or [x for x in found if others[x] <= auxiliary and not (has_choice and parts[x])]
        )


def _outline(definition: OperationDefinition) -> list[list[str]]:
    groups = (definition.operands, definition.results, definition.regions, definition.successors)
    required = [x.name for x in definition.attributes if x.variadicity == "single"]
    counts: list[list[str]] = [[slot.variadicity for slot in slots] for slots in groups]
    return [*counts, required]


def _promising(stops: Iterable[Stop], draw: values.Draw) -> Stop:
    """The newest places are mostly the furthest."""
    chosen = list(stops)
    if draw() < 0.85:
        chosen = [stop for stop in chosen if stop.is_late] or chosen
    return chosen[int(len(chosen) * draw() ** 0.5)]


def _size(sketch: Sketch) -> int:
    types = sketch.types()
    return len(types) + len(sketch.attributes) + sum(bool(x.parameters) for x in types)


def _ends(types: Sequence[Attribute]) -> tuple[Attribute, ...]:
    """The first and the last of the distinct types, which a conversion goes from and to."""
    distinct = list(dict.fromkeys(types))
    return tuple(dict.fromkeys(distinct[:1] + distinct[-1:]))
