"""Represented types, and the parts that they stand for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irdlvm.ir import Attribute, IntegerAttr, IntegerType, ShapedType
from irdlvm.semantics.definitions import Representation
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.generics import Bindings, fixed_parts, unify

MAX_PARTS = 4096


class Representations(dict[str, tuple[Representation, ...]]):
    """By the kind of the type that each represents."""

    def parts(self, type_: Attribute) -> tuple[Attribute, ...] | None:
        """The parts of a represented type. They may be represented in turn."""
        if isinstance(type_, ShapedType):
            return self._shaped_parts(type_)
        entries = self.get(type_.kind, ())
        for entry in sorted(entries, key=_generality_of_type):
            bindings = unify([entry.type], [type_], entry.stand_ins)
            if bindings is not None:
                bindings = {**bindings, **_resized(entry, bindings)}
                return tuple(part.replace(bindings) for part in entry.parts)
        return None

    def _shaped_parts(self, type_: ShapedType) -> tuple[Attribute, ...] | None:
        """A tensor or vector of a represented type is one tensor or vector for each part."""
        parts = self.parts(type_.element)
        if parts is None or type_.shape is None or "memref" in type_.kind:
            return None
        return tuple(shaped_like(type_, part) for part in parts)

    def shapes_parts(self, kind: str) -> bool:
        """Whether a parameter of the type sets a width or a size of its parts."""
        return any(_sized_parts(entry) for entry in self.get(kind, ()))

    def flatten(self, types: Iterable[Attribute]) -> tuple[Attribute, ...]:
        """The types, with each represented one replaced by its parts, to the bottom."""
        flat: list[Attribute] = []
        for type_ in types:
            pending = [type_]
            for _ in range(MAX_PARTS):
                parts = self.parts(pending[-1])
                flat += pending[-1:] if parts is None else ()
                pending[-1:] = reversed(parts or ())
                if not pending:
                    break
            else:
                raise Undecided.because(f"type '{type_}' has more than {MAX_PARTS} parts")
        return tuple(flat)


def _generality_of_type(entry: Representation) -> tuple[int, int]:
    return -fixed_parts([entry.type], entry.stand_ins), len(entry.stand_ins)


def shaped_like(shaped: ShapedType, element: Attribute) -> ShapedType:
    """That shape of another element. The sizes of a shaped element come after its own."""
    if isinstance(element, ShapedType) and element.shape is not None:
        shape = (*(shaped.shape or ()), *element.shape)
        return _with_shape(shaped, shape).with_element(element.element)
    return shaped.with_element(element)


def _with_shape(shaped: ShapedType, shape: Sequence[int]) -> ShapedType:
    return ShapedType(shaped.kind, shaped.parameters, ShapedType.tensor(shape, shaped.element).data)


def _sizes(type_: Attribute) -> Sequence[int]:
    if isinstance(type_, IntegerType):
        return [type_.width]
    return type_.shape or () if isinstance(type_, ShapedType) else ()


def _sized_parts(entry: Representation) -> list[Attribute]:
    """The types in the parts whose width or sizes are stand-in parameters, innermost first."""
    numbers = {s.value for s in entry.stand_ins if isinstance(s, IntegerAttr)}
    inner = (type_ for part in entry.parts for type_ in part.walk()) if numbers else ()
    return [t for t in inner if t not in entry.stand_ins and not numbers.isdisjoint(_sizes(t))]


def _resized(entry: Representation, bindings: Bindings) -> Bindings:
    numbers = {old.value: new for old, new in bindings.items() if isinstance(old, IntegerAttr)}

    def size(old: int) -> int:
        new = numbers.get(old, IntegerAttr.get(old))
        if not isinstance(new, IntegerAttr) or not 0 < new.value < 1 << 24:
            message = f"a parameter of '{entry.type.kind}' is a width or a size, but is '{new}'"
            raise Undecided.because(message)
        return new.value

    resized: Bindings = {}
    for type_ in _sized_parts(entry):
        sizes = [size(old) if old in numbers else old for old in _sizes(type_)]
        if isinstance(type_, IntegerType):
            resized[type_] = IntegerType.get(sizes[0], type_.signedness)
        elif isinstance(type_, ShapedType):
            element = type_.element.replace({**bindings, **resized})
            resized[type_] = _with_shape(type_, sizes).with_element(element)
    return resized
