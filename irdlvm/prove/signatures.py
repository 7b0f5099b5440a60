"""How values pass between the signature of a source and that of its target."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import Operation
from irdlvm.semantics.attributes import argument_attributes
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.values import Datum


class Conversion:
    """Between signatures with the same parts. Values are passed on leaf by leaf."""

    def arguments(self, data: Sequence[Datum]) -> Sequence[Datum]:
        """The target's arguments for those of the source. They may be grouped in any way."""
        return data

    def results(self, leaves: Datum) -> Datum:
        """The leaves of the source's results that those of the target stand for."""
        return leaves


def conversion_between(layout: Layout, source: Operation, target: Operation) -> Conversion:
    """Raises `Undecided` if there is none."""
    for function in (source, target):
        if not has_body(function):
            raise Undecided.because(f"'@{symbol_name(function)}' has no body", function.origin)
    old, new = signature_of(source), signature_of(target)
    for before, after in ((old.inputs, new.inputs), (old.results, new.results)):
        if layout.flatten(before) != layout.flatten(after):
            spell = layout.semantics.context.spell
            reason = f"the signatures differ: '{spell(old)}' and '{spell(new)}'"
            raise Undecided.because(reason, target.origin)
    for number in range(len(new.inputs)):
        is_promised = "llvm.noalias" in argument_attributes(target, number)
        is_paired = len(old.inputs) == len(new.inputs)
        if is_promised and not (
            is_paired and "llvm.noalias" in argument_attributes(source, number)
        ):
            reason = f"only the target says that argument {number} overlaps no other"
            raise Undecided.because(reason, target.origin)
    return Conversion()
