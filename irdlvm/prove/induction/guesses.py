"""What is supposed of a loop's state at the start of every trip. It proves nothing by itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from irdlvm.ir import Block, Operation
from irdlvm.semantics.buffers import Allocation
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.tensors import Tensor
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.indices import normal
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, Term, resize, same_sort
from irdlvm.terms.primitives import BOOL, Sort

SOURCE, TARGET = "source", "target"
COUNTER = -1
_TRIPS = Sort(64)


class Key(NamedTuple):
    """One execution of a loop. `head` is its operation, or its first block."""

    side: str
    head: Operation | Block
    number: int


class Slot(NamedTuple):
    """A part of a loop's state: the counter, a carried value, or a private allocation by name."""

    side: str
    place: int | Term


class Group(NamedTuple):
    """Slots that are supposed to hold one value. `history` has the rounds that split it off."""

    kind: Hashable
    history: tuple[int, ...]


def is_integer(datum: Datum) -> bool:
    return len(datum) == 1 and isinstance(datum[0], Scalar) and not datum[0].value.sort.is_float


class Guess:
    """For two loops that run in step, or for one that the other side lacks.

    It starts as strong as it can be: no carried value changes, and no memory is written.
    """

    def __init__(self, layout: Layout, number: int, is_paired: bool) -> None:
        self.layout, self.number, self.is_paired = layout, number, is_paired
        self.is_survey = False  # Nothing is supposed: each slot has a value of its own.
        self.is_unrolled = False  # It has no partner and does too much to be passed over.
        self.sweeps = False  # Whether each cell that it writes may belong to one trip.
        self.unswept: set[Term] = set()  # The names of the allocations where that is not so.
        self.varying: set[Slot] = set()  # The others keep the values that they start with.
        # Those that grow by as much in every trip. A counter's stride is its loop's step.
        self.strides: dict[Slot, Term | None] = {}
        self.histories: dict[Slot, tuple[int, ...]] = {}
        self.poisoned: set[Group] = set()  # An integer of any other group is never poison.
        self.private: defaultdict[str, Sequence[Allocation]] = defaultdict(tuple)  # By side.
        self.shared: Sequence[Allocation] = ()  # Those that either side writes.
        self.has_effects = False
        self.names: set[str] = set()  # Of its variables and arrays.
        self._groups: dict[Group, int] = {}
        self.trips = self.unknown("trips", _TRIPS)  # How many there have been.

    def unknown(self, label: str, sort: Sort, key: Sequence[Term] = ()) -> Term:
        name = f"loop{self.number}_{label}"
        self.names.add(name)
        return self.layout.unknown(name, sort, key)

    def scalars(self, label: str, sorts: Sequence[Sort], key: Sequence[Term] = ()) -> Datum:
        return tuple(
            Scalar(self.unknown(f"{label}_{i}", s, key), self.unknown(f"{label}_{i}p", BOOL, key))
            for i, s in enumerate(sorts)
        )

    def count_up_to(self, trips: int | None, sort: Sort) -> None:
        """For a loop without a partner. A term that shows its range decides most bounds checks."""
        width = min(trips.bit_length(), sort.width) if trips else sort.width
        number = self.unknown(f"trip{width}", Sort(width))
        if trips and trips <= number.sort.mask:
            number = same_sort(Kind.UREM, number, number.like(trips))
        self.trips = resize(number, sort.width)

    def varies(self, slot: Slot) -> bool:
        is_always = slot.place == COUNTER or isinstance(slot.place, Term)
        return is_always or slot in self.varying

    def loosen(self, slot: Slot) -> None:
        """Give up that the slot is constant or has a stride. It may then equal any other."""
        self.varying.add(slot)
        self.strides.pop(slot, None)
        self.regroup()

    def regroup(self) -> None:
        self.histories.clear()
        self.poisoned.clear()

    def split(self, slot: Slot, group: Group, round_: int) -> None:
        self.histories[slot] = (*group.history, round_)

    def group(self, slot: Slot, start: Datum) -> Group | None:
        """None if its value follows from the one that it starts with."""
        if not self.varies(slot) or slot in self.strides:
            return None
        kind = tuple(map(self._kind, start))
        return Group((kind, slot) if self.is_survey else kind, self.histories.get(slot, ()))

    def _kind(self, leaf: object) -> Hashable:
        if isinstance(leaf, Scalar):
            return leaf.value.sort
        if isinstance(leaf, Tensor):
            return len(leaf.shape), self._sorts(leaf)
        raise Undecided.because("a loop carries a buffer that changes")

    def _sorts(self, tensor: Tensor) -> tuple[Sort, ...]:
        element = tensor.at(self.layout.witness(0, len(tensor.shape)))
        return tuple(scalar.value.sort for scalar in element)

    def after(self, trips: Term, start: Datum, stride: Term) -> Datum:
        """The value of a slot with a stride."""
        ((value, poison),) = start
        return (Scalar(normal(value + resize(trips, value.sort.width) * stride), poison),)

    def values(
        self, starts: Mapping[Slot, Datum], step: Term | None, moment: str = "at"
    ) -> dict[Slot, Datum]:
        """A state that stands for all that the guess allows. Each moment has its own."""
        values = dict(starts)
        for slot, start in starts.items():
            if slot in self.strides:
                stride = self.strides[slot]
                stride = step if stride is None else stride
                assert stride is not None
                values[slot] = self.after(self.trips, start, stride)
            elif group := self.group(slot, start):
                label = f"{moment}{self._groups.setdefault(group, len(self._groups))}"
                own: Datum = tuple(self._any(f"{label}_{i}", x) for i, x in enumerate(start))
                is_plain = is_integer(start) and group not in self.poisoned and not self.is_survey
                is_plain |= slot.place == COUNTER
                values[slot] = (Scalar(own[0].value, FALSE),) if is_plain else own
        return values

    def _any(self, label: str, like: Scalar | Tensor) -> Scalar | Tensor:
        if isinstance(like, Scalar):
            scalar: Scalar = self.scalars(label, [like.value.sort])[0]
            return scalar
        sorts = self._sorts(like)
        return Tensor(like.shape, lambda index: self.scalars(label, sorts, index))
