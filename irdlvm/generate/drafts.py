"""First sketches of an operation, from the solver. They meet its constraints, but not its rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from random import Random

from irdlvm.context import Context
from irdlvm.generate.sketches import Body, Definitions, Sketch, Types
from irdlvm.ir import ArrayAttr, Attribute, SymbolRefAttr
from irdlvm.ir.attributes import decode, operation_name
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition, RegionSlot, Requirement, Slot
from irdlvm.solve import Application, Limits, Solver, Unknown, group_sizes

MAX_NESTING = 3  # Of terminators that have regions.
_OPERATION_NAME = operation_name("").kind
Parts = Mapping[str, Attribute]  # Of related operations, by the path of a requirement.


def named_by(definition: OperationDefinition, path: str) -> list[str]:
    """The operations that its requirements name for that path."""
    roots = (x.constraint for x in definition.requirements if x.path == path)
    values = (x.value for x in c.reachable(roots) if isinstance(x, c.Is))
    return [decode(value.data) for value in values if value.kind == _OPERATION_NAME]


def parts_of(sketch: Sketch, path: str) -> dict[str, Attribute]:
    """What requirements see of an operation that they reach by that path."""
    lists = {"operands": sketch.operand_types, "results": sketch.result_types}
    lists |= {f"arguments.{i}": x[0].arguments for i, x in enumerate(sketch.regions) if x}
    found: dict[str, Attribute] = {name: ArrayAttr.get(types) for name, types in lists.items()}
    found |= {f"attributes.{name}": value for name, value in sketch.attributes}
    return {f"{path}.{name}": value for name, value in found.items()}


class Drafts:
    def __init__(
        self,
        context: Context,
        definitions: Definitions,
        samples: Sequence[Attribute],
        endings: Sequence[str],
        instances: Callable[[str], Sequence[Sketch]],
    ) -> None:
        """`endings` end a block that has no terminator of its own. `instances` are valid."""
        self._context = context
        self._definitions = definitions
        self._solver = Solver(context)
        self._limits = Limits(samples=samples)
        self._endings = endings
        self._instances = instances
        # The solver's graphs are found by identity, so each of these is made once.
        self._flat: dict[str, OperationDefinition] = {}

    def values_of(self, constraint: c.Constraint, count: int, random: Random) -> list[Attribute]:
        problem = self._solver.problem()
        problem.constrain(unknown := problem.attribute(), constraint)
        drawn = islice(problem.random_candidates(random, self._limits), count)
        return [each[unknown] for each in drawn]

    def of(
        self, name: str, count: int, random: Random, given: Parts | None = None, depth: int = 0
    ) -> list[Sketch]:
        """`given` may also fix "self.operands"."""
        definition = self._definitions(name)
        symbols = self._symbols(definition, random)
        known = dict(given or {})
        for key, target in symbols.items():
            known |= parts_of(target, f"symbol.{key}")
        if name not in self._flat:
            self._flat[name] = _flattened(definition)
        flat, problem = self._flat[name], self._solver.problem()

        def group(slot: Slot) -> list[Unknown] | Unknown:
            return [problem.type()] if slot.variadicity == "single" else problem.types()

        operands, results = [*map(group, flat.operands)], [*map(group, flat.results)]
        if isinstance(listed := known.get("self.operands"), ArrayAttr):
            sizes = next(group_sizes(definition.operands, len(listed.elements)), ())
            types = iter(listed.elements)
            operands[: len(sizes)] = [[*map(problem.constant, islice(types, n))] for n in sizes]
        lists = _type_lists(definition)
        attributes = {
            slot.name: problem.constant(known[slot.name])
            if slot.name in known
            else (problem.types() if slot.name in lists else problem.attribute())
            for slot in flat.attributes
            if slot.variadicity == "single" or slot.name in symbols
        }
        problem.add(Application(flat, operands, results, attributes))
        found = []
        for solution in islice(problem.random_candidates(random, self._limits), count):
            groups = [
                solution[x].parameters if isinstance(x, int) else (*map(solution.__getitem__, x),)
                for x in (*operands, *results)
            ]
            values = {key: solution[unknown] for key, unknown in attributes.items()}
            draft = self._assembled(definition, groups, values, symbols, random)
            found.append(self._with_terminators(draft, values, random, depth))
        return found

    def _assembled(
        self,
        definition: OperationDefinition,
        groups: Iterable[Types],
        values: Parts,
        symbols: Mapping[str, Sketch],
        random: Random,
    ) -> Sketch:
        rest = iter(groups)
        operands = tuple(islice(rest, len(definition.operands)))
        regions: list[tuple[Body, ...]] = []
        for slot in definition.regions:
            entry = Body(sum(islice(rest, len(slot.arguments or ())), ()))
            blocks = (entry, *[Body()] * ((slot.blocks or 1) - 1)) if slot.blocks != 0 else ()
            regions += [blocks] * _some(slot, random)
        successors = [
            values[f"successors.{slot.name}"].parameters
            for slot in definition.successors
            for _ in range(_some(slot, random))
        ]
        own = {x.name: values[x.name] for x in definition.attributes if x.name in values}
        targets = dict(symbols)
        if any("lookup" in str(rule.text) for rule in definition.rules):
            references = (x for x in own if isinstance(own[x], SymbolRefAttr) and x not in targets)
            targets |= self._targets(definition, list(references), random)
        return Sketch(
            definition.name,
            operands,
            tuple(rest),
            tuple(sorted((key, value) for key, value in own.items() if key not in targets)),
            tuple(regions),
            tuple(successors),
            tuple(targets.items()),
        )

    # Related operations

    def relatives(self, definition: OperationDefinition) -> list[OperationDefinition]:
        dialect = self._context.dialect(definition.dialect)
        return dialect.operations if dialect else []

    def _symbols(self, definition: OperationDefinition, random: Random) -> dict[str, Sketch]:
        keys = dict.fromkeys(x.via for x in definition.requirements if x.owner == "symbol")
        return self._targets(definition, keys, random)

    def _targets(
        self, definition: OperationDefinition, keys: Iterable[str], random: Random
    ) -> dict[str, Sketch]:
        found = {}
        for key in keys:
            names = named_by(definition, f"symbol.{key}")
            names = names or [x.name for x in self.relatives(definition) if "symbol" in x.traits]
            name = random.choice(names or ["func.func"])
            if targets := [each for each in self._instances(name) if each.name == name]:
                found[key] = random.choice(targets)
        return found

    def _terminators(self, definition: OperationDefinition, region: str) -> Sequence[str]:
        if named := named_by(definition, f"terminator.{region}"):
            return named
        if definition.implicit_terminator:
            return [definition.implicit_terminator]
        if "no_terminator" in definition.traits:
            return []
        own = [x for x in self.relatives(definition) if "terminator" in x.traits]
        own = [x for x in own if not x.successors]
        fitting = [x for x in own if definition.name in (*x.parents, *named_by(x, "parent"))]
        return [x.name for x in fitting or [x for x in own if not x.parents]] or self._endings

    def _with_terminators(self, draft: Sketch, values: Parts, random: Random, depth: int) -> Sketch:
        definition, regions = self._definitions(draft.name), []
        for slot, blocks in zip(region_slots(definition, draft), draft.regions, strict=True):
            names, given = self._terminators(definition, slot.name), parts_of(draft, "parent")
            if wanted := values.get(f"terminator.{slot.name}.operands"):
                given["self.operands"] = wanted
            last = []
            if names and blocks and depth < MAX_NESTING:
                last = self.of(random.choice(names), 1, random, given, depth + 1)
            regions.append(tuple(Body(body.arguments, tuple(last)) for body in blocks))
        return draft._replace(regions=tuple(regions))


def region_slots(definition: OperationDefinition, sketch: Sketch) -> list[RegionSlot]:
    """The group of each of its regions."""
    rest = len(sketch.regions) - sum(x.variadicity == "single" for x in definition.regions)
    return [x for x in definition.regions for _ in range(1 if x.variadicity == "single" else rest)]


def _some(slot: Slot | RegionSlot, random: Random) -> int:
    return random.choice({"single": (1,), "optional": (0, 1)}.get(slot.variadicity, (0, 1, 2)))


def _type_lists(definition: OperationDefinition) -> list[str]:
    """The attributes of the flattened definition that are lists of types."""
    related = (x.path for x in definition.requirements if x.part != "attributes")
    return [*related, *(f"successors.{slot.name}" for slot in definition.successors)]


def _is_flattened(requirement: Requirement) -> bool:
    return requirement.owner != "self" and requirement.part != "operation"


def _flattened(definition: OperationDefinition) -> OperationDefinition:
    """With the positions that the solver does not look at as further operands and attributes."""
    arguments = (slot for region in definition.regions for slot in region.arguments or ())
    successors = (Slot(f"successors.{x.name}", x.constraint) for x in definition.successors)
    related = (Slot(x.path, x.constraint) for x in definition.requirements if _is_flattened(x))
    has_arguments = any(region.arguments for region in definition.regions)
    unseen = ("arguments", "operands") if has_arguments else ("arguments",)
    own = (x for x in definition.requirements if x.owner == "self" and x.part not in unseen)
    return definition._replace(
        operands=(*definition.operands, *arguments),
        attributes=(*definition.attributes, *successors, *related),
        requirements=tuple(own),
        regions=(),
        successors=(),
    )
