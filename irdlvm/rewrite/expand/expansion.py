"""Replacing operations by their definitions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from irdlvm.ir import Attribute, Operation, ShapedType, StringAttr, SymbolRefAttr, Value
from irdlvm.ir.editable import EditableOperation, EditableValue, clone
from irdlvm.ir.symbols import SymbolTables
from irdlvm.rewrite.expand.splitting import REGROUP, only_carries, split_types
from irdlvm.rewrite.planning import types_of
from irdlvm.rewrite.program import Program
from irdlvm.semantics import Instance, Undecided
from irdlvm.semantics.attributes import unknown_attribute, unknown_attribute_around
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name
from irdlvm.semantics.generics import Bindings, convert
from irdlvm.semantics.instances import Constant, Fit, Source

EXPANSION_LIMIT = 50_000
EXPANSION_LIMIT_PER_OPERATION = 200


def expand(
    program: Program,
    root: EditableOperation,
    keep: Callable[[Operation], bool] = lambda operation: False,
) -> None:
    """Replace defined operations by their bodies, and represented types by their parts.

    Operations that `keep` accepts stay, and so do the types that they work on.
    """
    semantics, expander = program.semantics, _Expander(program, root)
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
        if not only_carries(semantics, operation.name) and keep(operation):
            kept_types.update(types_of((*operation.operands, *operation.results)))
    split_types(program, root, kept_types)


def _on_each_element(instance: Instance, shape: ShapedType, name: str) -> Instance:
    """There are no loops over tensors, so each operation of the body must itself take the shape."""
    lifted = instance.on_each_element(shape)
    lifted.check(name)
    return lifted


def _symbols_in(operation: Operation) -> list[SymbolRefAttr]:
    parts = (part for value in operation.attributes.values() for part in value.walk())
    return [part for part in parts if isinstance(part, SymbolRefAttr)]


class _Site:
    """Where the operations for one definition go: before the operation that it defines."""

    def __init__(self, program: Program, operation: EditableOperation) -> None:
        self.semantics = program.semantics
        self.operation = operation
        self._regroups: list[EditableOperation] = []

    def insert(self, new: EditableOperation) -> EditableOperation:
        assert self.operation.parent
        return self.operation.parent.insert(new, before=self.operation)

    def emit(
        self,
        name: str,
        operands: Sequence[EditableValue],
        types: Sequence[Attribute],
        **attributes: Attribute,
    ) -> EditableOperation:
        at = self.operation
        if self.semantics.defines(name):
            reason = f"expanding '{at.name}' needs the built-in '{name}'"
            raise Undecided.because(f"{reason}, which a semantics file replaces")
        new = EditableOperation(name, operands, types, attributes, origin=at.origin, loc=at.loc)
        return self.insert(new)

    def parts(self, values: Sequence[EditableValue]) -> list[EditableValue]:
        flatten = self.semantics.representations.flatten
        return [part for value in values for part in self._regroup([value], flatten([value.type]))]

    def wholes(
        self, parts: Iterable[EditableValue], types: Sequence[Attribute]
    ) -> list[EditableValue]:
        flatten, rest = self.semantics.representations.flatten, iter(parts)
        return [self._regroup([next(rest) for _ in flatten([t])], [t])[0] for t in types]

    def _regroup(
        self, values: Sequence[EditableValue], types: Sequence[Attribute]
    ) -> Sequence[EditableValue]:
        # A value that is taken apart and put together stays whole: a legal type may have to.
        maker = values[0].owner if values else None
        if isinstance(maker, EditableOperation) and maker.name == REGROUP:
            is_inverse = maker.results == tuple(values) and types_of(maker.operands) == tuple(types)
            values = maker.operands if is_inverse else values
        if types_of(values) == tuple(types):
            return values
        self._regroups.append(self.emit(REGROUP, values, types))
        return self._regroups[-1].results

    def finish(self, results: Sequence[EditableValue]) -> None:
        for old, new in zip(self.operation.results, results, strict=True):
            old.replace_uses(new)
        self.operation.erase()
        for regroup in reversed(self._regroups):
            if not regroup.is_used:
                regroup.erase()


class _Expander:
    def __init__(self, program: Program, root: EditableOperation) -> None:
        self.program = program
        self.semantics = program.semantics
        self.pending = list(root.walk())[::-1]
        # The program's own symbols. It may also refer to some that it does not define.
        self._own = {name for op in self.pending for s in _symbols_in(op) for name in s.path}
        self._own.update(map(symbol_name, self.pending))
        self._names = set(self._own)
        self._copies: dict[tuple[object, ...], SymbolRefAttr] = {}

    def next_defined(self) -> EditableOperation | None:
        while self.pending:
            operation = self.pending.pop()
            if self.semantics.defines(operation.name):
                return operation
        return None

    def inline(self, operation: EditableOperation) -> None:
        try:
            if doubt := self.program.doubt_around(operation):
                reason = f"cannot expand '{operation.name}': {doubt.diagnostics[0].message}"
                raise Undecided.because(reason)
            operands, results = types_of(operation.operands), types_of(operation.results)
            fit = self.semantics.instantiate(
                operation.name, operands, results, operation.attributes
            )
            self._emit_turns(_Site(self.program, operation), fit)
        except Undecided as failure:
            raise failure.at(operation.origin) from None

    def _emit_turns(self, site: _Site, fit: Fit) -> None:
        parts = site.parts(site.operation.operands)

        def fetch(source: Source) -> EditableValue:
            if not isinstance(source, Constant):
                return parts[source]
            type_ = fit.shape.with_element(source.type) if fit.shape else source.type
            value = convert(source.value, type_)
            return site.emit("arith.constant", (), [type_], value=value).results[0]

        for instance, inputs in fit.turns:
            if fit.shape:
                instance = _on_each_element(instance, fit.shape, site.operation.name)
            types = [instance.type(type_) for type_ in signature_of(instance.function).inputs]
            arguments = site.wholes([*map(fetch, inputs)], types)
            parts += site.parts(self._emit_body(site, instance, arguments))
        site.finish(site.wholes([*map(fetch, fit.results)], fit.result_types))

    def _emit_body(
        self, site: _Site, instance: Instance, arguments: Sequence[EditableValue]
    ) -> Sequence[EditableValue]:
        function, user = instance.function, site.operation
        if len(function.regions[0].blocks) > 1:
            callee = self._copy_once(instance, function, user)
            return site.emit("func.call", arguments, instance.result_types, callee=callee).results
        body = self._copy(instance, function, user).regions[0].blocks[0]
        for parameter, argument in zip(body.arguments, arguments, strict=True):
            parameter.replace_uses(argument)
        *steps, last = body.operations
        for step in steps:
            site.insert(step)
        if not self.semantics.has_trait(last.name, "return_like"):
            raise Undecided.because(f"the definition of '{user.name}' never returns")
        returned = last.operands
        last.erase()
        return returned

    def _copy(
        self, instance: Instance, function: Operation, user: EditableOperation
    ) -> EditableOperation:
        """The function at the instance's types, with copies of those that it refers to."""
        semantics = self.semantics
        # The copy will be without the attributes of the function and of its module.
        if doubt := unknown_attribute(semantics, function) or unknown_attribute_around(
            semantics, function
        ):
            raise doubt
        values: dict[Value, EditableValue] = {}
        copy = clone(function, values)
        for value in values.values():
            value.type, value.name, value.loc = instance.type(value.type), None, user.loc
        for old, new in zip(function.walk(), copy.walk(), strict=True):
            new.attributes, new.origin, new.loc = instance.attributes(old), user.origin, user.loc
            symbols = () if old is function else _symbols_in(old)
            renamed: Bindings = {s: self._rename(s, instance, old, user) for s in symbols}
            if renamed:
                new.attributes = {key: a.replace(renamed) for key, a in new.attributes.items()}
        self.pending += list(copy.walk())[:0:-1]
        return copy

    def _rename(
        self, symbol: SymbolRefAttr, instance: Instance, holder: Operation, user: EditableOperation
    ) -> Attribute:
        """What a reference in a semantics file becomes, so as not to capture a symbol."""
        name, *inner = symbol.path
        function = self.semantics.function_named(name, holder)
        if function and not inner:
            return self._copy_once(instance, function, user)
        if name in self._own:
            reason = f"the definition of '{user.name}' refers to '{symbol}', which is no function"
            raise Undecided.because(f"{reason} of its file, and the program has that name")
        self._names.add(name)
        return symbol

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
        scope = SymbolTables(self.semantics.context).nearest_table(operation)
        if isinstance(scope, EditableOperation):
            return scope
        reason = f"the definition of '{operation.name}' needs a function, and there is no module"
        raise Undecided.because(reason, operation.origin)
