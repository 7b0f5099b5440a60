"""Operations that break one rule: invalid, but valid once that rule is out of their definition."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from irdlvm.diagnostics import DiagnosticError
from irdlvm.generate import values
from irdlvm.generate.catalogue import Catalogue
from irdlvm.generate.sketches import Body, Sketch, Types, with_item
from irdlvm.generate.writing import FUNCTION, RETURN
from irdlvm.ir import UNIT, Attribute, FunctionType, SymbolRefAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition, RegionSlot, Slot, needs_segments
from irdlvm.solve import samples

WITNESSES = 4  # Of one rule, after which the search stops.
TRIALS = 300
_ROLES = {"operand": "operands", "result": "results"}
Change = Callable[[Sketch, Random], Sketch]


class Rule(NamedTuple):
    name: str
    without: OperationDefinition  # The definition, if it did not have the rule.
    change: Change | None = None  # What is likely to break it. Otherwise any mutation may.
    is_detached: bool = False  # The operation is taken out of the parents that it had.


def _free(slot: Slot) -> Slot:
    return slot._replace(constraint=c.Any() if slot.variadicity == "single" else c.Each(c.Any()))


def _any_type(random: Random) -> Attribute:
    return random.choice([*values.SCALARS, *(x for x in samples.common() if x.is_type)])


def _other_types(types: Types, random: Random) -> Types:
    return with_item(types, random.randrange(len(types) or 1), _any_type(random))


def rules_of(definition: OperationDefinition) -> list[Rule]:
    """Some of them may be such that nothing breaks them alone."""
    kinds = (_group_rules, _attribute_rules, _region_rules, _successor_rules, _other_rules)
    found = (rule for kind in kinds for rule in kind(definition))
    return [rule._replace(name=f"{definition.name}:{rule.name}") for rule in found]


def _group_rules(definition: OperationDefinition) -> Iterator[Rule]:
    for role, field in _ROLES.items():
        slots: tuple[Slot, ...] = getattr(definition, field)

        def having(slots: tuple[Slot, ...], field: str = field) -> OperationDefinition:
            return definition._replace(**{field: slots})  # type: ignore[arg-type]

        def one_more(sketch: Sketch, random: Random, field: str = field) -> Sketch:
            groups = (*getattr(sketch, field), (random.choice(sketch.types() or values.SCALARS),))
            return sketch._replace(**{field: groups})  # type: ignore[arg-type]

        for index, slot in enumerate(slots):

            def other(
                sketch: Sketch, random: Random, field: str = field, at: int = index
            ) -> Sketch:
                groups = getattr(sketch, field)
                changed = with_item(groups, at, _other_types(groups[at], random))
                return sketch._replace(**{field: changed})  # type: ignore[arg-type]

            yield Rule(f"{role}.{slot.name}", having(with_item(slots, index, _free(slot))), other)
        if not needs_segments(slots) and all(x.variadicity == "single" for x in slots):
            yield Rule(f"{role}-count", having((*slots, Slot("one more", c.Any()))), one_more)


def _attribute_rules(definition: OperationDefinition) -> Iterator[Rule]:
    slots = definition.attributes
    for index, slot in enumerate(slots):

        def having(new: Slot, at: int = index) -> OperationDefinition:
            return definition._replace(attributes=with_item(slots, at, new))

        def set_to(sketch: Sketch, value: Attribute | None, key: str = slot.name) -> Sketch:
            symbols = tuple((name, target) for name, target in sketch.symbols if name != key)
            return sketch.with_attribute(key, value)._replace(symbols=symbols)

        yield Rule(
            f"attribute.{slot.name}",
            having(slot._replace(constraint=c.Any())),
            lambda x, random, put=set_to: put(x, random.choice(samples.common())),  # type: ignore[misc]
        )
        if slot.variadicity == "single":
            optional = having(slot._replace(variadicity="optional"))
            yield Rule(f"missing.{slot.name}", optional, lambda x, _, put=set_to: put(x, None))  # type: ignore[misc]


def _region_rules(definition: OperationDefinition) -> Iterator[Rule]:
    slots = definition.regions

    def some_region(change: Callable[[tuple[Body, ...], Random], tuple[Body, ...]]) -> Change:
        def changed(sketch: Sketch, random: Random) -> Sketch:
            at = random.randrange(len(sketch.regions) or 1)
            if not (sketch.regions and sketch.regions[at]):
                return sketch
            region = change(sketch.regions[at], random)
            return sketch._replace(regions=with_item(sketch.regions, at, region))

        return changed

    other_arguments = some_region(
        lambda x, random: (x[0]._replace(arguments=_other_types(x[0].arguments, random)), *x[1:])
    )
    one_more_block = some_region(lambda x, _: (*x, Body((), x[-1].operations)))
    for index, slot in enumerate(slots):
        if slot.arguments is not None:
            free = with_item(slots, index, slot._replace(arguments=None))
            yield Rule(f"arguments.{slot.name}", definition._replace(regions=free), other_arguments)
        if slot.blocks is not None:
            free = with_item(slots, index, slot._replace(blocks=None))
            yield Rule(f"blocks.{slot.name}", definition._replace(regions=free), one_more_block)
    if "single_block" in definition.traits:
        without = definition._replace(traits=definition.traits - {"single_block"})
        yield Rule("single_block", without, one_more_block)
    if all(slot.variadicity == "single" for slot in slots):
        more = definition._replace(regions=(*slots, RegionSlot("one more")))
        yield Rule("region-count", more, lambda x, _: x._replace(regions=(*x.regions, ())))


def _successor_rules(definition: OperationDefinition) -> Iterator[Rule]:
    slots = definition.successors

    def other(sketch: Sketch, random: Random) -> Sketch:
        blocks = sketch.successors or ((),)
        at = random.randrange(len(blocks))
        return sketch._replace(successors=with_item(blocks, at, _other_types(blocks[at], random)))

    for index, slot in enumerate(slots):
        free = with_item(slots, index, slot._replace(constraint=c.Any()))
        yield Rule(f"successor.{slot.name}", definition._replace(successors=free), other)
    if slots and all(slot.variadicity == "single" for slot in slots):
        more = definition._replace(successors=(*slots, Slot("one more", c.Any())))
        yield Rule("successor-count", more, lambda x, _: x._replace(successors=(*x.successors, ())))


def _other_rules(definition: OperationDefinition) -> Iterator[Rule]:
    requirements = definition.requirements
    if definition.parents:
        own = tuple(x for x in requirements if x.owner != "parent")
        yield Rule("parent", definition._replace(parents=(), requirements=own), is_detached=True)
    for path in dict.fromkeys(x.path for x in requirements):
        others = tuple(x for x in requirements if x.path != path)
        yield Rule(f"require.{path}", definition._replace(requirements=others))
    for key in dict.fromkeys(x.via for x in requirements if x.owner == "symbol"):

        def unresolved(sketch: Sketch, _: Random, key: str = key) -> Sketch:
            symbols = tuple((name, target) for name, target in sketch.symbols if name != key)
            return sketch.with_attribute(key, SymbolRefAttr.get("nothing"))._replace(
                symbols=symbols
            )

        others = tuple(x for x in requirements if (x.owner, x.via) != ("symbol", key))
        yield Rule(f"unresolved.{key}", definition._replace(requirements=others), unresolved)
    for index, rule in enumerate(definition.rules):
        if rule.is_checked:
            rest = definition.rules[:index] + definition.rules[index + 1 :]
            yield Rule(f"rule.{index + 1}", definition._replace(rules=rest))


def witnesses(catalogue: Catalogue, rule: Rule, random: Random) -> list[Sketch]:
    """Sketches that break the rule and no other."""
    name, judge = rule.without.name, catalogue.judge
    roots, mutator = catalogue.instances(name), catalogue.mutator(random)
    lenient = judge.replacing(rule.without)
    found: list[Sketch] = []
    seen: set[Sketch] = set()
    for _ in range(TRIALS if roots else 0):
        root = random.choice(roots)
        own = random.choice([each for each in root.walk() if each.name == name])
        if rule.is_detached:
            sketch = _in_function(own, "terminator" in rule.without.traits)
        elif rule.change and random.random() < 0.7:
            sketch = root.replaced(own, rule.change(own, random))
        else:
            sketch = mutator.mutated(root)
        if sketch in seen:
            continue
        seen.add(sketch)
        stop = judge.stop(sketch)
        try:
            if stop and not stop.is_undecided and lenient.accepts(sketch):
                found.append(sketch)
        except DiagnosticError:  # The other rules do not compile without this one.
            break
        if len(found) == WITNESSES:
            break
    return found


def _in_function(sketch: Sketch, is_terminator: bool) -> Sketch:
    operations = (sketch,) if is_terminator else (sketch, Sketch(RETURN, ((),)))
    attributes = (("function_type", FunctionType.get([], [])), ("sym_name", UNIT))
    return Sketch(FUNCTION, (), (), attributes, ((Body((), operations),),))
