"""Replacing operations by their definitions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from irdlvm.ir import Attribute, Operation, StringAttr, SymbolRefAttr, Value
from irdlvm.ir.editable import EditableOperation, EditableValue, clone
from irdlvm.rewrite.expand.splitting import CARRIERS, REGROUP, split_types
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.planning import types_of
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name

if TYPE_CHECKING:
    from irdlvm.semantics.catalogue import Instance

EXPANSION_LIMIT = 50_000
EXPANSION_LIMIT_PER_OPERATION = 200


def expand(
    semantics: Semantics,
    root: EditableOperation,
    keep: Callable[[Operation], bool] = lambda operation: False,
) -> None:
    """Replace defined operations by their bodies, and represented types by their parts.

    Operations that `keep` accepts stay, and so do the types that they work on.
    """
    expander = _Expander(semantics, root)
    kept_types: set[Attribute] = set()
    budget = EXPANSION_LIMIT + EXPANSION_LIMIT_PER_OPERATION * len(expander.pending)
    for expansions in count():
        operation = expander.next_defined()
        if operation is None:
            break
        if expansions > budget:
            reason = f"expanding takes more than {budget} definitions"
            raise Undecided.because(reason, operation.origin)
        if not keep(operation):
            expander.inline(operation)
    for operation in root.walk():
        only_carries = operation.name in CARRIERS and not semantics.defines(operation.name)
        if not only_carries and keep(operation):
            kept_types.update(types_of((*operation.operands, *operation.results)))
    split_types(semantics, root, kept_types)


class _Expander:
    def __init__(self, semantics: Semantics, root: EditableOperation) -> None:
        self.semantics = semantics
        self.root = root
        self.pending = list(root.walk())[::-1]
        self._names = {symbol_name(operation) for operation in self.pending}
        self._copies: dict[tuple[object, ...], SymbolRefAttr] = {}

    def next_defined(self) -> EditableOperation | None:
        while self.pending:
            operation = self.pending.pop()
            if self.semantics.defines(operation.name):
                return operation
        return None

    def inline(self, operation: EditableOperation) -> None:
        block, origin = operation.parent, operation.origin
        assert block is not None
        try:
            instance = self.semantics.instantiate(
                operation.name,
                types_of(operation.operands),
                types_of(operation.results),
                operation.attributes,
            )
        except Undecided as failure:
            raise failure.at(origin) from None

        def emit(
            name: str,
            operands: Sequence[EditableValue],
            types: Sequence[Attribute],
            **attributes: Attribute,
        ) -> tuple[EditableValue, ...]:
            if self.semantics.defines(name):
                reason = f"expanding '{operation.name}' needs the built-in '{name}'"
                raise Undecided.because(f"{reason}, which a semantics file replaces", origin)
            new = EditableOperation(
                name, operands, types, attributes, origin=origin, loc=operation.loc
            )
            return block.insert(new, before=operation).results

        signature = signature_of(instance.function)
        inputs = list(zip(map(instance.type, signature.inputs), instance.arguments, strict=True))
        given = iter(emit(REGROUP, operation.operands, [t for t, bound in inputs if not bound]))
        arguments = [
            emit("arith.constant", (), [type_], value=bound)[0] if bound else next(given)
            for type_, bound in inputs
        ]
        if len(instance.function.regions[0].blocks) > 1:
            callee = self._copy_once(instance, instance.function, operation)
            types = [instance.type(type_) for type_ in signature.results]
            returned = emit("func.call", arguments, types, callee=callee)
        else:
            body = self._copy(instance, instance.function, operation).regions[0].blocks[0]
            for parameter, argument in zip(body.arguments, arguments, strict=True):
                parameter.replace_uses(argument)
            *steps, last = body.operations
            for step in steps:
                block.insert(step, before=operation)
            if last.name != "func.return":
                reason = f"the definition of '{operation.name}' never returns"
                raise Undecided.because(reason, origin)
            returned = last.operands
            last.erase()
        results = emit(REGROUP, returned, types_of(operation.results))
        for old, new in zip(operation.results, results, strict=True):
            old.replace_uses(new)
        operation.erase()

    def _copy(
        self, instance: Instance, function: Operation, user: EditableOperation
    ) -> EditableOperation:
        """The function at the instance's types, with copies of the helpers that it calls."""
        values: dict[Value, EditableValue] = {}
        copy = clone(function, values)
        for value in values.values():
            value.type, value.name, value.loc = instance.type(value.type), None, user.loc
        for old, new in zip(function.walk(), copy.walk(), strict=True):
            new.attributes, new.origin, new.loc = instance.attributes(old), user.origin, user.loc
            if old.name == "func.call":
                new.attributes["callee"] = self._copy_once(
                    instance, self.semantics.callee(old), user
                )
        self.pending += list(copy.walk())[::-1]
        return copy

    def _copy_once(
        self, instance: Instance, function: Operation, user: EditableOperation
    ) -> SymbolRefAttr:
        """The name of a private copy, in the symbol table around `user`."""
        table = self._symbol_table(user)
        key = (table, function, frozenset(instance.bindings.items()))
        if key not in self._copies:
            name = stem = symbol_name(function)
            if not has_body(function):
                reason = f"the definition of '{user.name}' calls '@{stem}', which has no body"
                raise Undecided.because(reason, user.origin)
            numbers = count(1)
            while name in self._names:
                name = f"{stem}_{next(numbers)}"
            self._names.add(name)
            self._copies[key] = SymbolRefAttr.get(name)
            copy = self._copy(instance, function, user)
            copy.attributes = {
                "function_type": copy.attributes["function_type"],
                "sym_name": StringAttr.get(name),
                "sym_visibility": StringAttr.get("private"),
            }
            body = table.regions[0].blocks[0]
            body.insert(copy, before=body.operations.first)
        return self._copies[key]

    def _symbol_table(self, operation: EditableOperation) -> EditableOperation:
        scope = operation.parent_operation
        while isinstance(scope, EditableOperation):
            definition = definition_of(self.semantics.context, scope.name)
            if definition and "symbol_table" in definition.traits:
                return scope
            scope = scope.parent_operation
        reason = f"the definition of '{operation.name}' needs a function, and there is no module"
        raise Undecided.because(reason, operation.origin)
