"""How the signature of a definition lines up with an operation."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from irdlvm.ir import Attribute
from irdlvm.semantics.definitions import Definition
from irdlvm.semantics.generics import fixed_parts, unify
from irdlvm.semantics.representations import Representations


def generality(representations: Representations, definition: Definition) -> tuple[int, ...]:
    """A key that puts a special case of another definition before it."""
    wholes = (type_ for type_ in definition.types if representations.parts(type_) is not None)
    return (
        -len(definition.where),
        -fixed_parts(representations.flatten(definition.types), definition.stand_ins),
        -fixed_parts(wholes, definition.stand_ins),
        sum(any(s in type_.walk() for type_ in definition.types) for s in definition.stand_ins),
        len(definition.ignores),
        len(definition.stand_ins),
    )


def line_up(
    representations: Representations,
    definition: Definition,
    operands: Sequence[Attribute],
    results: Sequence[Attribute],
) -> list[Attribute] | None:
    """What the operation has in the place of each of the definition's types."""
    inputs = _as_written(representations, definition.operand_types, operands, definition.stand_ins)
    outputs = _as_written(
        representations, definition.signature.results, results, definition.stand_ins
    )
    if inputs is None or outputs is None:
        return None
    pairs = list(zip(definition.types, (*inputs, *outputs), strict=True))
    # A stand-in that is a represented type inside a whole one is that type by itself too.
    wholes = {
        (stand_in, representations.flatten([type_])): type_
        for pattern, actual in pairs
        for stand_in, type_ in (unify([pattern], [actual], definition.stand_ins) or {}).items()
        if representations.parts(type_) is not None
    }
    return [wholes.get((pattern, (actual,)), actual) for pattern, actual in pairs]


def _as_written(
    representations: Representations,
    patterns: Sequence[Attribute],
    actuals: Sequence[Attribute],
    stand_ins: Collection[Attribute],
) -> list[Attribute] | None:
    """The actual types, taken apart only where the patterns are.

    Two types may have the same parts, so a pattern that is written whole is for its type alone.
    """
    found: list[Attribute] = []
    pending = list(reversed(actuals))
    for pattern in patterns:
        is_whole = representations.parts(pattern) is not None
        while pending and (parts := representations.parts(pending[-1])) is not None:
            if is_whole and unify([pattern], pending[-1:], stand_ins) is not None:
                break
            pending[-1:] = reversed(parts)
        if not pending:
            return None
        found.append(pending.pop())
    return None if representations.flatten(pending) else found
