"""What one side of a query does, and what it takes for one behaviour to refine another."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from irdlvm.ir import Operation
from irdlvm.prove.accuracy import correctly_rounded
from irdlvm.prove.signatures import UNCHANGED, Conversion
from irdlvm.semantics.accesses import publish
from irdlvm.semantics.attributes import argument_attributes
from irdlvm.semantics.inputs import new_argument
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Choice, Machine
from irdlvm.semantics.operations import Purpose
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.kinds import Function
from irdlvm.terms.language import FALSE, TRUE, Term, all_of, constant, equal, ite
from irdlvm.terms.primitives import Sort

MESSAGE = Sort(128)  # A digest of the message of an assertion, or of the label of an effect.
NO_MESSAGE = constant(MESSAGE, 0)


class Behaviour(NamedTuple):
    """`observations.compared` makes two of them comparable, if they are not flat."""

    results: Sequence[Any] | None  # The leaves. Once comparable, they are scalars.
    undefined: Term
    aborted: Term
    choices: Sequence[Choice] = ()
    message: Term = NO_MESSAGE  # Of the assertion or the effect at which it stops.
    shown: Sequence[Scalar] = ()  # What its effects show, which counts even though it stops.
    beyond: Term = FALSE  # A loop goes past the bound on its trips.

    def only(self, part: int | None) -> Behaviour:
        if part is None or self.results is None:
            return self
        return self._replace(results=[self.results[part]])

    @property
    def scalars(self) -> list[Scalar]:
        return [*self.shown, *(self.results or ())]

    @property
    def terms(self) -> list[Term]:
        scalars = (term for scalar in self.scalars for term in scalar)
        return [self.undefined, self.aborted, self.message, *scalars]


class Side(Machine):
    """Executes one side of a query. It tells failed assertions apart by their messages."""

    message = NO_MESSAGE

    def apply(self, function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
        """A compiler may give a call its correctly rounded value in the place of the library's.

        The target needs no such choice, since nothing is known of the library's value anyway.
        """
        call = super().apply(function, sort, operands)
        may_fold = self.side == "source" and not self.layout.is_concrete
        best = correctly_rounded(call) if may_fold else None
        return (
            call if best is None else ite(self.choose(Purpose.FOLDING, FALSE, [call]), best, call)
        )

    def abort_if(self, condition: Term, message: str) -> None:
        digest = blake2b(ascii(message).encode(), digest_size=MESSAGE.width // 8).digest()
        self.fail_if(condition, constant(MESSAGE, int.from_bytes(digest)), message)

    def fail_if(self, condition: Term, digest: Term, message: str = "") -> None:
        self.message = ite(~self.aborted & (self.guard & condition), digest, self.message)
        super().abort_if(condition, message)


def new_arguments(layout: Layout, function: Operation) -> list[Datum]:
    return [
        new_argument(
            layout,
            argument.name or f"%arg{i}",
            argument.type,
            is_exclusive="llvm.noalias" in argument_attributes(function, i),
        )
        for i, argument in enumerate(function.regions[0].blocks[0].arguments)
    ]


def behaviour(
    machine: Machine,
    function: Operation,
    arguments: Sequence[Datum],
    conversion: Conversion = UNCHANGED,
) -> Behaviour:
    """The arguments and results are the source's. The function may group their leaves otherwise."""
    arguments = conversion.enter(machine, arguments)
    types = [argument.type for argument in function.regions[0].blocks[0].arguments]
    results = machine.execute(function, machine.layout.regroup(arguments, types))
    leaves = None if results is None else list(conversion.leave(machine, sum(results, ())))
    if leaves and not machine.layout.is_plain:
        publish(machine, tuple(leaves))
    message = machine.message if isinstance(machine, Side) else NO_MESSAGE
    return Behaviour(
        leaves, machine.undefined, machine.aborted, machine.choices, message, (), machine.beyond
    )


def scalar_refines(old: Scalar, new: Scalar) -> Term:
    return TRUE if old == new else old.poison | (~new.poison & equal(old.value, new.value))


def _all_refine(old: Sequence[Scalar], new: Sequence[Scalar]) -> Term:
    return all_of(scalar_refines(*pair) for pair in zip(old, new, strict=True))


def refines(source: Behaviour, target: Behaviour) -> Term:
    agree = TRUE
    if source.results is not None and target.results is not None:
        agree = _all_refine(source.results, target.results)
    same_stop = equal(source.aborted, target.aborted) & equal(source.message, target.message)
    same_end = same_stop & _all_refine(source.shown, target.shown) & (source.aborted | agree)
    is_excused, is_lost = source.undefined | source.beyond, target.undefined | target.beyond
    return is_excused | (~is_lost & same_end)
