"""The meanings that are known: the built-in ones, and those loaded from semantics files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdlvm.ir import Operation, SymbolRefAttr
from irdlvm.ir.symbols import SymbolTables, symbols_among
from irdlvm.ir.walks import post_order
from irdlvm.irdl.groups import split
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.semantics.definitions import Definition, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.operations import MEANINGS
from irdlvm.semantics.representations import Representations

if TYPE_CHECKING:
    from irdlvm.context import Context

_TABLES_KEPT = 8


class Catalogue:
    """What the semantics files say, by the name of the operation, the native or the type."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.sources: tuple[tuple[bytes, str], ...] = ()  # The text and name of each file.
        self.definitions: dict[str, tuple[Definition, ...]] = {}
        self.natives: dict[str, tuple[Definition, ...]] = {}
        self.invariants: dict[str, tuple[Definition, ...]] = {}
        self.representations = Representations()
        # Why a generic body is not valid at some types, or None if it was checked and is.
        self.body_faults: dict[tuple[object, ...], Undecided | None] = {}
        self._tables: dict[Operation, dict[str, Operation]] = {}  # The latest few symbol tables.

    @property
    def defined_operations(self) -> list[str]:
        return list(self.definitions)

    def defines(self, name: str) -> bool:
        return name in self.definitions

    def has_meaning(self, name: str) -> bool:
        return name in self.definitions or name in MEANINGS

    def is_control(self, name: str) -> bool:
        """Whether its built-in meaning passes control or values on, and computes nothing."""
        return name in MEANINGS and MEANINGS[name].is_control

    def has_trait(self, name: str, *traits: str) -> bool:
        """Whether the operation has any of them."""
        declared = self.context.definition(name)
        return isinstance(declared, OperationDefinition) and not declared.traits.isdisjoint(traits)

    def is_speculatable(self, name: str) -> bool:
        declared = self.context.definition(name)
        interfaces = declared.interfaces if isinstance(declared, OperationDefinition) else ()
        return "AlwaysSpeculatable" in interfaces

    def is_terminator(self, operation: Operation) -> bool:
        """One that is not registered is taken to be one if it is last in a block that needs one."""
        if self.context.definition(operation.name) is not None:
            return self.has_trait(operation.name, "terminator")
        is_last = operation.parent is not None and operation.parent.operations[-1] is operation
        parent = operation.parent_operation
        return is_last and not (parent and self.has_trait(parent.name, "no_terminator"))

    def is_return(self, operation: Operation) -> bool:
        parent = (
            operation.parent_operation if self.has_trait(operation.name, "return_like") else None
        )
        is_plain = not operation.attributes and not operation.regions
        return is_plain and parent is not None and self.has_trait(parent.name, "function_like")

    def operand_groups(self, operation: Operation) -> dict[str, range]:
        declared = self.context.definition(operation.name)
        assert isinstance(declared, OperationDefinition)
        ranges = split(declared.operands, len(operation.operands), operation.attributes, "operand")
        return {slot.name: own for slot, own in zip(declared.operands, ranges, strict=True)}

    def functions_behind(self, function: Operation) -> list[Operation]:
        """The function, and all that it calls directly or through others."""

        def callees(caller: Operation) -> list[Operation]:
            return [self.callee(call) for call in caller.walk() if self.is_direct_call(call)]

        return list(post_order([function], callees))[::-1]

    def is_direct_call(self, operation: Operation) -> bool:
        return "callee" in operation.attributes and self.has_trait(operation.name, "call_like")

    def callee(self, call: Operation) -> Operation:
        reference = call.attributes["callee"]
        assert isinstance(reference, SymbolRefAttr)
        if found := self.function_named(reference.path[0], call):
            return found
        raise Undecided.because(f"the callee '{reference}' is not known", call.origin)

    def function_named(self, name: str, user: Operation) -> Operation | None:
        found = self.symbol_named(name, user)
        return found if found and self.has_trait(found.name, "function_like") else None

    def symbol_named(self, name: str, user: Operation) -> Operation | None:
        """In the symbol table around `user`."""
        scope = SymbolTables(self.context).nearest_table(user)
        if scope is None:
            return None
        # A table is only a hint, since editable IR may have changed.
        table = self._tables.pop(scope, {})
        known = table.get(name)
        if not known or known.parent_operation is not scope or symbol_name(known) != name:
            table = symbols_among(scope.children())
        self._tables = {**dict([*self._tables.items()][1 - _TABLES_KEPT :]), scope: table}
        return table.get(name)

    def attribute_slots(self, name: str) -> dict[str, Slot]:
        declared = self.context.definition(name)
        slots = declared.attributes if isinstance(declared, OperationDefinition) else ()
        return {slot.name: slot for slot in slots}
