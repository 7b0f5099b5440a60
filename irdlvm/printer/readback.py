"""Makes sure that custom syntax reads back as the program that was printed.

A format may be ambiguous beside its neighbours, or leave out what an unusual operation holds. No
list of such cases would be complete, so the text is parsed and compared, and the operations at
fault are printed again in generic form.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from irdlvm.diagnostics import DiagnosticError
from irdlvm.ir import Attribute, Block, Operation, Value
from irdlvm.printer.layout import Layout
from irdlvm.printer.operations import OperationPrinter, Options

if TYPE_CHECKING:
    from irdlvm.context import Context

# A syntax error shows one fault at a time. After the first few, all operations of the same name
# give up their syntax together, and in the end all operations do.
SINGLE_ROUNDS = 2
ROUNDS = 8


def faithful_text(root: Operation, context: Context, options: Options) -> str:
    generic: set[Operation | str] = set()

    def allows_custom(operation: Operation) -> bool:
        return not generic or (operation not in generic and operation.name not in generic)

    for round_ in range(ROUNDS):
        printer = OperationPrinter(context, options, allows_custom)
        text = printer.text(root)
        if not printer.custom or not printer.names.is_closed:
            return text
        faults = _faults(root, text, printer, context)
        if faults is None:
            return text
        culprits = printer.custom.intersection(faults)
        if not culprits:
            break
        generic.update(culprits if round_ < SINGLE_ROUNDS else (each.name for each in culprits))
    return OperationPrinter(context, options, None).text(root)


def _faults(
    root: Operation, text: str, printer: OperationPrinter, context: Context
) -> list[Operation] | None:
    """The operations to suspect, or None if the text reads back right."""
    try:
        copy = context.parse(text, allow_unregistered=True, verify=False).root
    except DiagnosticError as error:
        place = error.diagnostics[0].location
        return printer.operations_near(place.line) if place else []
    if root.name != copy.name:
        copy = next(copy.children())
    return _Comparison(printer).differing(root, copy) or None


class _Comparison:
    def __init__(self, printer: OperationPrinter) -> None:
        self.printer = printer
        self.copies: dict[Value | Block, Value | Block] = {}

    def differing(self, root: Operation, copy: Operation) -> list[Operation]:
        faults = []
        pairs = [(root, copy)]
        self.copies.update(zip(root.results, copy.results, strict=False))
        for operation, other in pairs:  # It grows as regions are entered, outermost first.
            is_custom = operation in self.printer.custom
            if is_custom and not self._same(operation, other, self.printer.layouts[operation.name]):
                faults.append(operation)
            if operation.regions and not self._enter(operation, other, pairs):
                faults.append(operation)
                faults += () if is_custom else operation.children()
        return faults

    def _same(self, operation: Operation, copy: Operation, layout: Layout) -> bool:
        """Whether they agree in all but the contents of their regions."""
        copied, as_read = self.copies.get, self.printer.speller.as_read_back
        attributes = {k: as_read(v) for k, v in layout.explicit_attributes(operation).items()}
        return (
            operation.name == copy.name
            and [copied(each) for each in operation.operands] == list(copy.operands)
            and [copied(each) for each in operation.successors] == list(copy.successors)
            and [as_read(v.type) for v in operation.results] == [v.type for v in copy.results]
            and len(operation.regions) == len(copy.regions)
            and attributes == layout.explicit_attributes(copy)
        )

    def _enter(
        self, operation: Operation, copy: Operation, pairs: list[tuple[Operation, Operation]]
    ) -> bool:
        """Pair up what the regions hold, if they have the same outline."""
        if _outline(operation, self.printer.speller.as_read_back) != _outline(copy, lambda a: a):
            return False
        for region, other_region in zip(operation.regions, copy.regions, strict=True):
            for block, other in zip(region.blocks, other_region.blocks, strict=True):
                self.copies[block] = other
                self.copies.update(zip(block.arguments, other.arguments, strict=True))
                for inner, other_inner in zip(block.operations, other.operations, strict=True):
                    self.copies.update(zip(inner.results, other_inner.results, strict=False))
                    if inner in self.printer.custom or inner.regions:
                        pairs.append((inner, other_inner))
        return True


def _outline(operation: Operation, as_read: Callable[[Attribute], Attribute]) -> object:
    return [
        [
            (len(block.operations), [as_read(each.type) for each in block.arguments])
            for block in region.blocks
        ]
        for region in operation.regions
    ]
