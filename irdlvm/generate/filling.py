"""Functions made of given operations, in which each tends to use the results of those before."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Literal, NamedTuple

from irdlvm.generate import values
from irdlvm.generate.catalogue import Catalogue
from irdlvm.generate.drafts import region_slots
from irdlvm.generate.mutations import with_types
from irdlvm.generate.sketches import Body, Sketch, Types
from irdlvm.generate.values import Draw, pick
from irdlvm.generate.writing import CAST, Value, Writer, stands_in_module
from irdlvm.ir import I1, Attribute, FunctionType

MAX_DEPTH = 3  # Of regions that are filled.
_PURE = Sketch(CAST, ((),), ((values.SCALARS[0],),))
_IMPURE = Sketch("func.call_indirect", ((FunctionType.get([], []),), ()), ((),))
_ONE_BLOCK = frozenset(["single_block", "graph_region", "symbol_table", "no_terminator"])
Admits = Literal["nothing", "pure", "anything"]


class Step(NamedTuple):
    """One operation of a program, and the source of the choices that it leaves."""

    name: str
    draw: Draw


class Place(NamedTuple):
    admits: Admits
    has_branches: bool


_FUNCTION_BODY = Place("anything", True)


class Stock:
    """The instances of the chosen operations, arranged for quick choices."""

    def __init__(self, catalogue: Catalogue, names: Sequence[str]) -> None:
        self.catalogue = catalogue
        self.taking: dict[str, dict[Attribute, list[Sketch]]] = {}
        self.branches: dict[Types, list[Sketch]] = {}
        self._sources: list[Sketch] = []  # Those that make a value from nothing.
        self._places: dict[tuple[str, str], Place] = {}
        self.accepts = lru_cache(1 << 14)(catalogue.judge.accepts)
        self.sources_of = cache(self._sources_of)
        for name in names:
            taking = self.taking[name] = {}
            for sketch in catalogue.instances(name):
                for type_ in dict.fromkeys(sketch.operand_types):
                    taking.setdefault(type_, []).append(sketch)
                self._enter(sketch)

    def _enter(self, sketch: Sketch) -> None:
        definition = self.catalogue.definitions(sketch.name)
        if sketch.regions or sketch.symbols or stands_in_module(definition):
            self._find_places(sketch)
        elif len(sketch.successors) == 1:
            self.branches.setdefault(sketch.successors[0], []).append(sketch)
        elif not (sketch.successors or sketch.operand_types or sketch.name == CAST):
            self._sources += [sketch] * (len(sketch.result_types) == 1)

    def _sources_of(self, type_: Attribute) -> list[Sketch]:
        """Constants, if there are any. Others, such as poison, tell less about their users."""
        found = {x.name: x for x in reversed(self._sources) if x.result_types == (type_,)}
        draw = Random(0).random
        for model in self._sources:
            if model.name not in found and (old := model.result_types[0]).kind == type_.kind:
                sketch = with_types(model, {old: type_}, draw)
                if sketch.result_types == (type_,) and self.accepts(sketch):
                    found[model.name] = sketch
        constants = [x for x in found.values() if _constant_key(x)]
        return constants or ([] if values.is_number(type_) else list(found.values()))

    def place(self, holder: Sketch, region: int) -> Place:
        slots = region_slots(self.catalogue.definitions(holder.name), holder)
        key = holder.name, slots[region].name if region < len(slots) else ""
        return self._places.get(key, Place("nothing", False))

    def _find_places(self, root: Sketch) -> None:
        """Rules may limit what a region holds, so the verifier is asked."""
        for holder in root.walk():
            definition = self.catalogue.definitions(holder.name)
            pairs = zip(region_slots(definition, holder), holder.regions, strict=False)
            for number, (slot, region) in enumerate(pairs):
                if not region or (holder.name, slot.name) in self._places:
                    continue
                admits: Admits = "nothing"
                # What is put in a sketch's body would shift its wires, so it goes before the end.
                *first, last = region[0].operations or (None,)
                for filler, kind in ((_PURE, "pure"), (_IMPURE, "anything")):
                    inside = (*filter(None, (*first, filler, last)),)
                    filled = holder.with_body(number, Body(region[0].arguments, inside))
                    if "symbol_table" in definition.traits:
                        break
                    if self.accepts(root.replaced(holder, filled)):
                        admits = kind  # type: ignore[assignment]
                has_branches = slot.blocks is None and _ONE_BLOCK.isdisjoint(definition.traits)
                self._places[holder.name, slot.name] = Place(admits, has_branches)


def _constant_key(sketch: Sketch) -> str | None:
    """The attribute that is a constant of its result's type."""
    for key, value in sketch.attributes:
        if isinstance(value, values.CONSTANTS) and (value.type,) == sketch.result_types:
            return key
    return None


class Filler(Writer):
    def __init__(self, stock: Stock, steps: Iterable[Step], first_symbol: int) -> None:
        super().__init__(stock.catalogue.spelling, first_symbol)
        self._stock = stock
        self._steps = deque(steps)
        self._draw: Draw = self._steps[0].draw
        self._depth = 0
        self._wanted: Types = ()  # The last type that the terminator of this region takes.

    def write_all(self) -> None:
        while self._steps and self._is_in_module(self._steps[0].name):
            self._take_step()
        if self._steps:
            self.function(lambda: self._take_steps(_FUNCTION_BODY, len(self._steps)))

    def _is_in_module(self, name: str) -> bool:
        roots = self._stock.catalogue.instances(name)
        return all(stands_in_module(self.spelling.definitions(x.name)) for x in roots)

    def _take_steps(self, place: Place, count: int) -> None:
        for _ in range(count):
            if not self._steps or not self._fits(self._steps[0].name, place):
                return
            self._take_step()

    def _fits(self, name: str, place: Place) -> bool:
        if place is _FUNCTION_BODY:
            return True
        definition = self.spelling.definitions(name)
        if definition.successors:
            return place.has_branches and not definition.parents
        if definition.parents or "terminator" in definition.traits:
            return False
        return place.admits == "anything" or (
            "pure" in definition.traits and place.admits == "pure"
        )

    def _take_step(self) -> None:
        name, self._draw = self._steps.popleft()
        sketch = self._instance(name)
        if stands_in_module(self.spelling.definitions(sketch.name)):
            self.in_module(sketch)
        else:
            self.operation(sketch if any(sketch.operands) else self._varied(sketch))

    def _instance(self, name: str) -> Sketch:
        draw, taking = self._draw, self._stock.taking[name]
        choices = self._stock.catalogue.instances(name)
        if taking and draw() < 0.9:
            # Comparisons make many an i1, which would soon be all that anything works on.
            shunned = I1 if len(taking) > 2 and draw() < 0.7 else None
            known = [x for x in self.scope if x.type in taking and x.type is not shunned]
            known = [x for x in known if not x.is_used] or known
            known = known or [x for x in self.arguments or () if x.type in taking]
            if known and (type_ := pick(draw, known).type) is not shunned:
                choices = taking[type_]
        one, other = pick(draw, choices), pick(draw, choices)
        return other if self._cost(other) < self._cost(one) else one

    def _cost(self, sketch: Sketch) -> int:
        """Few operations of real programs have flags, and few results are of use to nobody."""
        results = sketch.results[0] if sketch.results else ()
        return len(sketch.attributes) - 2 * bool(results) * (1 + (results[:1] == self._wanted))

    def _varied(self, sketch: Sketch) -> Sketch:
        """A constant with a new value, since a few instances cannot hold all that matter."""
        if (key := _constant_key(sketch)) is None:
            return sketch
        value = values.constant(sketch.result_types[0], self._draw)
        other = sketch.with_attribute(key, value)
        return other if value and self._stock.accepts(other) else sketch

    def operand(self, type_: Attribute) -> Value:
        how = self._draw()
        known = [x for x in self.scope if x.type is type_]
        if how < 0.85 and (unused := [x for x in known if not x.is_used]):
            return unused[-1]
        wants_constant = how > 0.65 or (self.arguments is None and not known)
        if wants_constant and (sources := self._stock.sources_of(type_)):
            return self.operation(self._varied(pick(self._draw, sources)))[0]
        known += [x for x in self.arguments or () if x.type is type_]
        if known and (self.arguments is None or self._draw() < 1 - 0.5 ** len(known)):
            return pick(self._draw, known)
        return super().operand(type_)

    def fill(self, holder: Sketch, region: int) -> None:
        if self._depth < MAX_DEPTH and self._steps:
            around, needed = (self._draw, self._wanted), holder.regions[region][0].operations
            self._wanted = needed[-1].operand_types[-1:] if needed else ()
            count = 1 + int(self._draw() * 3) if self._wanted else int(self._draw() * 2.5)
            self._depth += 1
            self._take_steps(self._stock.place(holder, region), count)
            self._depth -= 1
            self._draw, self._wanted = around

    def returned(self) -> list[Value]:
        return [value for value in self.scope if not value.is_used]

    def branch_to(self, arguments: Types) -> Sketch | None:
        branches = self._stock.branches.get(arguments)
        return pick(self._draw, branches) if branches and self._draw() < 0.7 else None
