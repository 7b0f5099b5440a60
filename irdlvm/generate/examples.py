"""Hints for the search: valid programs in NAME.examples.mlir, beside a dialect's definition."""

from __future__ import annotations

import os
from collections.abc import Iterable

from irdlvm import dialects
from irdlvm.context import Context
from irdlvm.diagnostics import LoadError, error
from irdlvm.generate.sketches import Body, Definitions, Sketch, Types, Wire
from irdlvm.generate.writing import FUNCTION
from irdlvm.ir import ArrayAttr, Block, Operation, StringAttr, SymbolRefAttr, Value
from irdlvm.ir.symbols import SymbolTables
from irdlvm.irdl.groups import split
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, Dialect, Slot

NEWER = "generate.newer"
_STOCK = os.path.dirname(dialects.__file__)


def file_beside(context: Context, dialect: Dialect) -> str | None:
    folder = os.path.join(_STOCK, dialect.name)
    if context.has_own_dialect(dialect.name):
        if dialect.origin is None or not os.path.isfile(dialect.origin.location.file):
            return None
        folder = os.path.dirname(dialect.origin.location.file)
    path = os.path.join(folder, f"{dialect.name}.examples.mlir")
    return path if os.path.isfile(path) else None


class Examples:
    def __init__(self, context: Context, definitions: Definitions) -> None:
        self._context = context
        self._definitions = definitions
        self._symbols = SymbolTables(context)
        # For each operation, sketches that hold it and can stand in a function or module.
        self.sketches: dict[str, list[Sketch]] = {}
        self.newer: set[str] = set()  # "OPERATION", or "OPERATION:ATTRIBUTE".

    def read(self, path: str, is_checked: bool) -> None:
        """Unless it `is_checked`, a file that does not suit the loaded dialects is passed over."""
        module = self._context.parse_file(path)
        if module.report.verdict == "invalid" or not module.is_whole:
            if is_checked:
                raise LoadError(*module.report.diagnostics)
            return
        top = module.root
        listed = top.attributes.get(NEWER, ArrayAttr.get([]))
        names = [x.value for x in listed.parameters if isinstance(x, StringAttr)]
        if not isinstance(listed, ArrayAttr) or len(names) != len(listed.elements):
            raise LoadError(error(f"'{NEWER}' must be an array of strings", top.origin))
        self.newer.update(names)
        for outer in top.children():
            inner = list(outer.children()) if outer.name == FUNCTION else []
            loose = [x for x in inner if x.successors or not self._is_terminator(x)]
            for root in loose:
                self._add(root, root.walk())
            taken = {x for root in loose for x in root.walk()}
            if not loose:
                self._add(outer, (x for x in outer.walk() if x not in taken))

    def _is_terminator(self, operation: Operation) -> bool:
        return "terminator" in self._definitions(operation.name).traits

    def _add(self, root: Operation, shown: Iterable[Operation]) -> None:
        sketch = self._sketch(root, [], [root])
        for name in dict.fromkeys(each.name for each in shown):
            self.sketches.setdefault(name, []).append(sketch)

    def _sketch(
        self, operation: Operation, around: list[list[Value]], referring: list[Operation]
    ) -> Sketch:
        """`around` has the values of each body that holds it, from the inside out."""
        definition = self._definitions(operation.name)

        def groups(slots: tuple[Slot, ...], given: Iterable[Value], role: str) -> tuple[Types, ...]:
            types = tuple(value.type for value in given)
            if types and not slots:  # The operation is not registered.
                return (types,)
            places = split(slots, len(types), operation.attributes, role)
            return tuple(types[x.start : x.stop] for x in places)

        defaults = {slot.name: slot.default for slot in definition.attributes}
        attributes, symbols = [], []
        for key, value in sorted(operation.attributes.items()):
            is_flat = isinstance(value, SymbolRefAttr) and len(value.path) == 1
            target = self._symbols.lookup(operation, value) if is_flat else None
            if target and target not in referring:
                symbols.append((key, self._sketch(target, [], [*referring, target])))
            elif key not in SEGMENT_ATTRIBUTES.values() and value is not defaults.get(key):
                attributes.append((key, value))

        def body(block: Block) -> Body:
            own = [*block.arguments, *(x for inner in block.operations for x in inner.results)]
            inside = (self._sketch(x, [own, *around], referring) for x in block.operations)
            return Body(tuple(value.type for value in block.arguments), tuple(inside))

        return Sketch(
            operation.name,
            groups(definition.operands, operation.operands, "operand"),
            groups(definition.results, operation.results, "result"),
            tuple(attributes),
            tuple(tuple(map(body, region.blocks)) for region in operation.regions),
            tuple(tuple(x.type for x in block.arguments) for block in operation.successors),
            tuple(symbols),
            tuple(
                Wire(index, up, own.index(value))
                for index, value in enumerate(operation.operands)
                for up, own in enumerate(around)
                if value in own
            ),
        )
