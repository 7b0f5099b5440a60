"""What the attributes of a function or a call promise of its arguments and results."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdlvm.ir import Attribute, IntegerAttr, Operation
from irdlvm.semantics.attributes import (
    EFFECT_PROMISES,
    VALUE_PROMISES,
    Side,
    entries_of,
    number_in,
    unchecked_promises,
)
from irdlvm.semantics.definitions import has_body, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.values import Datum, Scalar, is_buffer
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    Term,
    any_of,
    equal,
    holds,
    is_infinite,
    is_nan,
    is_zero,
    negative,
    to_bits,
)

FLOAT_CLASSES = 10


def is_in_classes(a: Term, mask: int) -> Term:
    """The bits are LLVM's: signalling and quiet NaN, then from -infinity up to +infinity."""
    form = a.sort.format
    if not form.has_infinity:
        raise Undecided.because("the classes of a float have semantics only at IEEE's formats")
    is_quiet = ~equal(to_bits(a) & (1 << form.precision - 2), 0)
    found = [is_nan(a) & {1: ~is_quiet, 2: is_quiet}[mask & 3]] if mask & 3 in (1, 2) else []
    found += [is_nan(a)] if mask & 3 == 3 else []
    is_normal = holds(Kind.IS_NORMAL, a)
    is_subnormal = ~(is_normal | is_nan(a) | is_infinite(a) | is_zero(a))
    for place, has_size in enumerate((is_infinite(a), is_normal, is_subnormal, is_zero(a))):
        below, above = mask >> (2 + place) & 1, mask >> (FLOAT_CLASSES - 1 - place) & 1
        if below or above:
            found.append(
                has_size if below == above else has_size & (negative(a) if below else ~negative(a))
            )
    return any_of(found)


def _is_outside(a: Term, bounds: Attribute) -> Term:
    """A range runs from its lower bound up to its upper one, and may wrap."""
    ends = [end for end in bounds.parameters if isinstance(end, IntegerAttr)]
    fits = len(ends) == 2 and all(str(end.type) == f"i{a.sort.width}" for end in ends)
    if a.sort.is_float or not fits or ends[0].value == ends[1].value != 0:
        raise Undecided.because(f"the range '{bounds}' has no semantics for this value")
    lower, upper = (a.like(end.value) for end in ends)
    return ~holds(Kind.ULT, a - lower, upper - lower)


def _promised(machine: Executor, promises: Mapping[str, Attribute], datum: Datum) -> Datum:
    if not all(isinstance(leaf, Scalar) for leaf in datum):
        name = min(promises.keys() & VALUE_PROMISES)
        raise Undecided.because(
            f"'{name}' has no semantics on a buffer, or a large or dynamic value"
        )
    if bounds := promises.get("llvm.range"):
        datum = tuple(scalar.spoiled(_is_outside(scalar.value, bounds)) for scalar in datum)
    if classes := promises.get("llvm.nofpclass"):
        mask = number_in(classes)
        if not 0 < mask < 1 << FLOAT_CLASSES or not all(s.value.sort.is_float for s in datum):
            raise Undecided.because(f"'llvm.nofpclass = {classes}' has no semantics for this value")
        datum = tuple(scalar.spoiled(is_in_classes(scalar.value, mask)) for scalar in datum)
    if "llvm.noundef" in promises:
        reason = "a value that is 'llvm.noundef' is poison"
        machine.undefined_if(any_of(scalar.poison for scalar in datum), reason)
    return datum


def keep_promises(
    machine: Executor, holder: Operation, side: Side, data: Sequence[Datum]
) -> Sequence[Datum]:
    """The arguments or results, poison where they break a promise of the function or the call."""
    if side not in holder.attributes:
        return data
    kept = list(data)
    for number, promises in enumerate(entries_of(holder, side)[: len(kept)]):
        if not promises.keys().isdisjoint(VALUE_PROMISES):
            machine.operation = machine.operation or holder
            kept[number] = _promised(machine, promises, kept[number])
    return kept


def admit_unchecked_promises(machine: Executor, function: Operation, is_inlined: bool) -> None:
    """Promises about pointers and effects are not checked, but both sides must make the same.

    With the same arguments and effects, they then break them together. That does not go for an
    inlined callee, which the sides may call in different ways.
    """
    layout, semantics, names = (
        machine.layout,
        machine.layout.semantics,
        unchecked_promises(function),
    )
    if not names:
        return
    behind = semantics.functions_behind(function)
    operations = [inner for own in behind for outer in own.children() for inner in outer.walk()]
    has_buffers = any(is_buffer(v.type) for op in operations for v in (*op.operands, *op.results))
    has_effects = not all(map(has_body, behind)) or not all(
        semantics.has_meaning(op.name) and op.name != "llvm.intr.trap" and (
            "callee" in op.attributes or not semantics.has_trait(op.name, "call_like")
        )
        for op in operations
    )  # fmt: skip
    if has_buffers or has_effects or not EFFECT_PROMISES.issuperset(names):
        reason = f"attribute '{names[0]}' of '@{symbol_name(function)}' has no semantics"
        if has_buffers or is_inlined:
            raise Undecided.because(reason, function.origin)
        layout.doubts[reason], layout.is_plain = None, False
