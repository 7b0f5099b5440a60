"""Small changes to a sketch, made of the shapes, counts and numbers that it has already."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import prod
from random import Random

from irdlvm.context import Context
from irdlvm.generate import values
from irdlvm.generate.inference import Inference
from irdlvm.generate.sketches import Body, Definitions, Sketch, Types, with_item
from irdlvm.generate.values import SIZES, element_of, nearby_numbers, pick, shape_of
from irdlvm.ir import (
    DYNAMIC,
    I64,
    INDEX,
    AffineDim,
    AffineMap,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    FunctionType,
    IntegerAttr,
    IntegerType,
    ShapedType,
    StringAttr,
)
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Slot

MAX_GROUP = 8
MAX_DEPTH = 4  # Of attributes inside attributes.
_NUMBERS = (0, 1, 2, 3, 4, 8, -1)


def retyped(
    sketch: Sketch, change: Callable[[Attribute], Attribute], draw: values.Draw | None
) -> Sketch:
    """With `change` applied to every type in it. Given `draw`, constants follow their types."""

    def types(group: Types) -> Types:
        return tuple([values.substituted(each, change, None) for each in group])

    def one(each: Sketch) -> Sketch:
        attributes = [(key, values.substituted(x, change, draw)) for key, x in each.attributes]
        return _with_lists(each, types, types)._replace(attributes=tuple(attributes))

    return sketch.map(one)


def with_types(
    sketch: Sketch, replacements: Mapping[Attribute, Attribute], draw: values.Draw | None
) -> Sketch:
    return retyped(sketch, lambda type_: replacements.get(type_, type_), draw)


def _with_lists(
    sketch: Sketch, of_groups: Callable[[Types], Types], of_blocks: Callable[[Types], Types]
) -> Sketch:
    regions = [
        tuple([Body(of_blocks(body.arguments), body.operations) for body in region])
        for region in sketch.regions
    ]
    return Sketch(
        sketch.name,
        tuple(map(of_groups, sketch.operands)),
        tuple(map(of_groups, sketch.results)),
        sketch.attributes,
        tuple(regions),
        tuple(map(of_blocks, sketch.successors)),
        sketch.symbols,
        sketch.wires,
    )


def _depth(sketch: Sketch) -> int:
    attributes = [value for each in sketch.walk() for _, value in each.attributes]
    return max(map(values.depth, (*sketch.types(), *attributes)), default=0)


class Mutator:
    def __init__(
        self,
        context: Context,
        definitions: Definitions,
        inference: Inference,
        palette: Sequence[Attribute],
        values_of: Callable[[Slot], Sequence[Attribute]],
        random: Random,
    ) -> None:
        """`values_of` gives some attributes that meet the constraint of a position."""
        self._context = context
        self._definitions = definitions
        self._inference = inference
        self._palette = palette
        self._values_of = values_of
        self._draw = random.random
        self._types: Sequence[Attribute] = palette  # Those of the sketch that is being changed.

    def mutated(self, root: Sketch) -> Sketch:
        """It may be the same."""
        changed = self._changed(root)
        # A type that replaces a part of itself doubles its depth, and soon has no end.
        is_tame = (
            changed is root or (depth := _depth(changed)) <= MAX_DEPTH or depth <= _depth(root)
        )
        return changed if is_tame else root

    def _changed(self, root: Sketch) -> Sketch:
        self._types = root.types() or self._palette
        draw, node = self._draw, root
        is_flat = not (root.regions or root.symbols)
        if not is_flat:
            node = pick(draw, [root, *root.walk()])
        definition = self._definitions(node.name)
        slots = (*definition.operands, *definition.results)
        has_lists = not is_flat or any(slot.variadicity != "single" for slot in slots)
        has_shapes = any(isinstance(each, ShapedType) for each in self._types)
        whole = [self._replace_type] * 2 + [self._replace_shapes] * has_shapes
        whole += [self._change_lists] * (has_lists + 3 * bool(root.regions))
        local = [self._change_type] * (2 * bool(slots)) + [self._resize_group] * has_lists
        local += [self._change_attribute] * (2 * bool(definition.attributes))
        local += [self._change_blocks] * bool(definition.regions or definition.successors)
        with suppress(ValueError):  # What it thought of is no type or attribute.
            at = int(draw() * (len(whole) + len(local)))
            if at < len(whole):
                return whole[at](root)
            changed = local[at - len(whole)](node)
            if draw() < 0.4:
                changed = self._inference.completed(changed)
            return root.replaced(node, changed)
        return root

    def _nearby(self, type_: Attribute) -> Attribute:
        return values.nearby_type(type_, self._types, self._palette, self._draw)

    def _some_type(self) -> Attribute:
        how, known = self._draw(), pick(self._draw, self._types)
        return INDEX if how < 0.2 else known if how < 0.5 else self._nearby(known)

    def _counts(self) -> list[int]:
        shape = shape_of(pick(self._draw, self._types))
        return [0, 1, 2, len(shape), len(shape), shape.count(DYNAMIC), min(abs(prod(shape)), 8)]

    # Changes to the whole

    def _replace_type(self, root: Sketch) -> Sketch:
        draw = self._draw
        old = pick(draw, self._types)
        if draw() < 0.5:
            old = pick(draw, values.leaves(old))
        new = self._nearby(old)
        return with_types(root, {old: new}, draw if draw() < 0.7 else None)

    def _replace_shapes(self, root: Sketch) -> Sketch:
        """One size or one shape, wherever it stands."""
        draw = self._draw
        shape = shape_of(pick(draw, [x for x in self._types if isinstance(x, ShapedType)]))
        other = nearby_numbers(shape, SIZES, draw) if not shape or draw() < 0.5 else None
        sizes = {pick(draw, shape): pick(draw, SIZES)} if other is None else {}

        def change(type_: Attribute) -> Attribute:
            if not isinstance(type_, ShapedType) or (own := type_.shape) is None:
                return type_
            new = other if other is not None and own == shape else [sizes.get(n, n) for n in own]
            return values.with_shape(type_, new)

        def resized(value: Attribute) -> Attribute:
            if not isinstance(value, DenseArrayAttr) or value.element is not I64 or draw() < 0.2:
                return value
            return DenseArrayAttr.get(I64, [sizes.get(n, n) for n in value.values])

        return retyped(root, change, draw).map(
            lambda x: x._replace(attributes=tuple((k, resized(v)) for k, v in x.attributes))
        )

    def _change_lists(self, root: Sketch) -> Sketch:
        """The same change to some of the lists of types, since rules tie such lists together."""
        draw, type_ = self._draw, self._some_type()
        how, share = draw(), pick(draw, (1.0, 0.8, 0.6, 0.3))
        lists: list[Types] = [(type_,)]

        def collect(types: Types) -> Types:
            lists.append(types)
            return types

        self._map_lists(root, collect)
        old, new = pick(draw, lists), pick(draw, lists)

        def change(types: Types) -> Types:
            if draw() > share:
                return types
            if how < 0.5:
                return (*types, type_)[:MAX_GROUP]
            if how < 0.6:
                return types[:-1]
            return new if types == old or how > 0.85 else types

        return self._map_lists(root, change)

    def _map_lists(self, root: Sketch, change: Callable[[Types], Types]) -> Sketch:
        def groups(slots: Sequence[Slot], lists: tuple[Types, ...]) -> tuple[Types, ...]:
            pairs = zip(slots, lists, strict=False)
            return tuple([change(x) if slot.variadicity == "variadic" else x for slot, x in pairs])

        def signature(value: Attribute) -> Attribute:
            if not isinstance(value, FunctionType):
                return value
            return FunctionType.get(change(value.inputs), change(value.results))

        def one(sketch: Sketch) -> Sketch:
            definition = self._definitions(sketch.name)
            return _with_lists(sketch, tuple, change)._replace(
                operands=groups(definition.operands, sketch.operands),
                results=groups(definition.results, sketch.results),
                attributes=tuple([(key, signature(x)) for key, x in sketch.attributes]),
            )

        return root.map(one)

    # Changes to one operation

    def _change_type(self, sketch: Sketch) -> Sketch:
        groups = sketch.operands + sketch.results
        places = [(i, j) for i, group in enumerate(groups) for j in range(len(group))]
        if not places:
            return sketch
        index, at = pick(self._draw, places)
        old = groups[index][at]
        new = self._nearby(old)
        if self._draw() < 0.7:
            return sketch.with_group(index, with_item(groups[index], at, new))

        def some(types: Types) -> Types:
            return tuple([new if x is old else x for x in types]) if self._draw() < 0.7 else types

        return _with_lists(sketch, some, some)

    def _resize_group(self, sketch: Sketch) -> Sketch:
        definition, draw = self._definitions(sketch.name), self._draw
        slots, groups = definition.operands + definition.results, sketch.operands + sketch.results
        places = [i for i, slot in enumerate(slots) if slot.variadicity != "single"]
        if not places:
            return sketch
        index = pick(draw, places)
        group = groups[index]
        count = int(not group)
        if slots[index].variadicity == "variadic":
            count = pick(draw, self._counts())
        how = draw()
        if how < 0.5 and group:
            type_ = group[0]
        elif how < 0.7:
            type_ = element_of(pick(draw, self._types))
        else:
            type_ = self._some_type() if how < 0.85 else INDEX
        return sketch.with_group(index, (type_,) * count)

    def _change_blocks(self, sketch: Sketch) -> Sketch:
        definition, draw = self._definitions(sketch.name), self._draw
        regions, successors, how = sketch.regions, sketch.successors, draw()
        if any(slot.variadicity != "single" for slot in definition.successors):
            changed = successors[:-1] if how < 0.5 else (*successors, *successors[-1:])
            return sketch._replace(successors=changed[:MAX_GROUP])
        if not regions:
            return sketch
        index = int(draw() * len(regions))
        if how < 0.3 and any(slot.variadicity != "single" for slot in definition.regions):
            others = regions[:-1] if how < 0.15 else (*regions, regions[index])
            return sketch._replace(regions=others[:MAX_GROUP])
        if how < 0.45 or not regions[index]:
            return sketch._replace(regions=with_item(regions, index, pick(draw, [(), *regions])))
        arguments = tuple(map(element_of, sketch.operand_types))
        if how < 0.85:
            arguments = (element_of(self._some_type()),) * pick(draw, self._counts())
        return sketch.with_body(index, regions[index][0]._replace(arguments=arguments))

    # Attributes

    def _change_attribute(self, sketch: Sketch) -> Sketch:
        draw = self._draw
        slot = pick(draw, self._definitions(sketch.name).attributes)
        old = dict(sketch.attributes).get(slot.name)
        if slot.name == "sym_name" or slot.name in dict(sketch.symbols):
            return sketch
        if old is not None and slot.variadicity != "single" and draw() < 0.5:
            return sketch.with_attribute(slot.name, None)
        if old is None or draw() < 0.25:
            old = pick(draw, self._values_of(slot) or [old])
            if old is None or draw() < 0.5:
                return sketch.with_attribute(slot.name, old)
        return sketch.with_attribute(slot.name, self._nearby_attribute(old, [slot.constraint]))

    def _numbers(self) -> list[int]:
        shape = shape_of(pick(self._draw, self._types))
        return [*_NUMBERS, *shape, *range(len(shape) + 1)]

    def _nearby_list(self, numbers: Sequence[int]) -> Sequence[int]:
        draw, how = self._draw, self._draw()
        shape = shape_of(pick(draw, self._types))
        if how < 0.5:
            return nearby_numbers(numbers, [*self._numbers(), DYNAMIC_STRIDE], draw)
        if how < 0.6:
            return [DYNAMIC_STRIDE if size == DYNAMIC else size for size in shape]
        count = pick(draw, self._counts())
        return range(count) if how < 0.75 else [pick(draw, (0, 1))] * count

    def _nearby_attribute(self, old: Attribute, roots: Sequence[c.Constraint]) -> Attribute:
        draw = self._draw
        if old.is_type:
            return self._nearby(old)
        if isinstance(old, IntegerAttr | StringAttr):
            enums = [x for x in c.reachable(roots) if isinstance(x, c.Enum | c.Flags)]
            if enums and isinstance(enum := pick(draw, enums), c.Enum):
                return pick(draw, list(enum.cases.values()))
            if isinstance(old, IntegerAttr):
                flags = [x for x in enums if isinstance(x, c.Flags)]
                numbers = [old.value ^ bit for x in flags for bit in x.masks.values()]
                return IntegerAttr.get(pick(draw, numbers or self._numbers()), old.type)
            return StringAttr.get(pick(draw, ("a", "private", "public", "")))
        if isinstance(old, values.CONSTANTS):
            type_ = old.type if draw() < 0.5 else self._some_type()
            return values.constant(type_, draw) or old
        if isinstance(old, DenseArrayAttr) and isinstance(old.element, IntegerType):
            return DenseArrayAttr.get(old.element, self._nearby_list(old.values))
        if isinstance(old, AffineMap):
            count = pick(draw, self._counts())
            kept = [n for n in nearby_numbers(range(count), (0, 1), draw) if n < count]
            return AffineMap.get(
                count, 0, map(AffineDim.get, kept if draw() < 0.5 else range(count))
            )
        if isinstance(old, ArrayAttr):
            items = old.elements
            numbers = [x.value for x in items if isinstance(x, IntegerAttr) and x.type is I64]
            if len(numbers) == len(items):
                return ArrayAttr.get(map(IntegerAttr.get, self._nearby_list(numbers)))
            if draw() < 0.5:
                return ArrayAttr.get((items * MAX_GROUP)[: pick(draw, self._counts())])
        elif old.dialect == "builtin" or not old.parameters:
            return old
        definition = self._context.definition(old.kind) if old.dialect != "builtin" else None
        at = int(draw() * len(old.parameters))
        inner = self._nearby_attribute(
            old.parameters[at], definition.roots if definition else roots
        )
        return Attribute(old.kind, with_item(old.parameters, at, inner), old.data)
