"""Represented types, and the parts that they stand for."""

from __future__ import annotations

from collections.abc import Iterable

from irdlvm.ir import Attribute
from irdlvm.semantics.definitions import Representation
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.generics import fixed_parts, unify

MAX_PARTS = 4096


class Representations(dict[str, tuple[Representation, ...]]):
    """By the kind of the type that each represents."""

    def parts(self, type_: Attribute) -> tuple[Attribute, ...] | None:
        """The parts of a represented type. They may be represented in turn."""
        entries = self.get(type_.kind, ())
        for entry in sorted(entries, key=_generality_of_type):
            bindings = unify([entry.type], [type_], entry.stand_ins)
            if bindings is not None:
                return tuple(part.replace(bindings) for part in entry.parts)
        return None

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
