"""Finding the operations that symbols name."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import count
from typing import Protocol

from irdlvm.ir.attributes import Attribute
from irdlvm.ir.builtin_attributes import StringAttr, SymbolRefAttr
from irdlvm.ir.structure import Operation


class _Definition(Protocol):
    @property
    def traits(self) -> Collection[str]: ...


class Definitions(Protocol):
    """A `Context`."""

    def definition(self, name: str) -> _Definition | None: ...


def symbol_name(operation: Operation) -> str | None:
    name = operation.attributes.get("sym_name")
    if name is None and operation.properties is not None:
        name = getattr(operation.properties, "entries", {}).get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def symbols_among(operations: Iterable[Operation]) -> dict[str, Operation]:
    """By name. Of two with one name, the first counts."""
    found: dict[str, Operation] = {}
    for operation in operations:
        if (name := symbol_name(operation)) is not None:
            found.setdefault(name, operation)
    return found


class SymbolTables:
    """Resolves references as the verifier does. Each table is read once, so add through `claim`."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._tables: dict[Operation, dict[str, Operation]] = {}

    def _is_table(self, operation: Operation) -> bool | None:
        """None for an unregistered operation, which may be one."""
        definition = self._definitions.definition(operation.name)
        return None if definition is None else "symbol_table" in definition.traits

    def symbols(self, table: Operation) -> dict[str, Operation]:
        if table not in self._tables:
            holds_symbols = self._is_table(table) is not False
            self._tables[table] = symbols_among(table.children()) if holds_symbols else {}
        return self._tables[table]

    def nearest_table(self, operation: Operation) -> Operation | None:
        """The operation itself, or the nearest around it, that is a symbol table."""
        return next(filter(self._is_table, (operation, *operation.ancestors())), None)

    def lookup(self, user: Operation, reference: Attribute | str) -> Operation | None:
        """What a reference, or the name in a flat one, means inside `user`."""
        if not isinstance(reference, SymbolRefAttr | str):
            raise TypeError(f"expected a symbol reference or a name, but got {reference!r}")
        first, *nested = (reference,) if isinstance(reference, str) else reference.path
        for table in (user, *user.ancestors()):
            found = self.symbols(table).get(first)
            if found or self._is_table(table):
                break
        else:
            found = symbols_among([table]).get(first)  # It stands in an implicit module.
        for name in nested:
            found = found and self.symbols(found).get(name)
        return found

    def claim(self, table: Operation, name: str, operation: Operation) -> str:
        """Enter an operation under `name`, or else `name_0` and so on. Returns which."""
        symbols = self.symbols(table)
        numbered = (f"{name}_{number}" for number in count())
        free = name if name not in symbols else next(x for x in numbered if x not in symbols)
        symbols[free] = operation
        return free
