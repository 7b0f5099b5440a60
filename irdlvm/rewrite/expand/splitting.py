"""Replacing values of represented types by their parts, in signatures, calls and branches too."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from irdlvm.ir import I32, ArrayAttr, Attribute, DenseArrayAttr, FunctionType, ShapedType
from irdlvm.ir.editable import EditableBlock, EditableOperation, EditableValue
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES
from irdlvm.rewrite.matching import groups_of, spans
from irdlvm.rewrite.planning import segment_sizes, types_of
from irdlvm.rewrite.program import Program
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.definitions import has_body
from irdlvm.semantics.instances import CAST

# Stands between values and the same parts grouped otherwise, until all are split.
REGROUP = "irdlvm.regroup"


def only_carries(semantics: Semantics, name: str) -> bool:
    """Whether the operation passes values on without looking at their types."""
    traits = ("function_like", "call_like", "return_like", "branch_like", "region_branch")
    return name == REGROUP or _is_built_in(semantics, name) or semantics.has_trait(name, *traits)


def _is_built_in(semantics: Semantics, name: str) -> bool:
    """No built-in meaning knows a represented type, so one that takes it works part by part."""
    return semantics.has_meaning(name) and not semantics.defines(name)


def split_types(program: Program, root: EditableOperation, kept: Collection[Attribute]) -> None:
    semantics, splitter = program.semantics, _Splitter(program, kept)
    operations = list(root.walk())
    changed = [operation for operation in operations if splitter.prepare(operation)]
    for operation in changed:
        splitter.split_definitions(operation)
    for operation in changed:
        operation.set_operands(p for v in operation.operands for p in splitter.parts.get(v, [v]))
    for operation in changed:
        if operation.name in (REGROUP, CAST):
            _bypass(operation)
        elif _is_built_in(semantics, operation.name) and not semantics.is_control(operation.name):
            _repeat_for_each_part(operation)


class _Splitter:
    def __init__(self, program: Program, kept: Collection[Attribute]) -> None:
        self.program = program
        self.semantics = program.semantics
        self.parts: dict[EditableValue, list[EditableValue]] = {}
        self._types: dict[Attribute, tuple[Attribute, ...]] = {type_: (type_,) for type_ in kept}

    def _split(self, type_: Attribute) -> tuple[Attribute, ...]:
        if type_ not in self._types:
            for part in type_.walk():
                if part not in self._types:
                    self._types[part] = self._split_outermost(part)
        return self._types[type_]

    def _split_outermost(self, type_: Attribute) -> tuple[Attribute, ...]:
        if isinstance(type_, ShapedType) and self._split_all(type_.parameters) == type_.parameters:
            return (type_,)
        if (parts := self.semantics.representations.parts(type_)) is not None:
            self.semantics.representations.flatten([type_])  # Refuses a type with too many parts.
            return self._split_all(parts)
        if isinstance(type_, FunctionType):
            inputs, results = map(self._split_all, (type_.inputs, type_.results))
            return (FunctionType.get(inputs, results),)
        if isinstance(type_, ArrayAttr):
            return (ArrayAttr.get(self._split_all(type_.elements)),)
        if self._split_all(type_.parameters) != type_.parameters:
            spelled = self.semantics.context.spell(type_, limit=200)
            raise Undecided.because(f"cannot expand the type inside '{spelled}'")
        return (type_,)

    def _split_all(self, types: Iterable[Attribute]) -> tuple[Attribute, ...]:
        return tuple(part for type_ in types for part in self._split(type_))

    def prepare(self, operation: EditableOperation) -> bool:
        """Whether the operation needs splitting. If so, its attributes are brought up to date."""
        arguments = (v for region in operation.regions for b in region.blocks for v in b.arguments)
        types = [*types_of((*operation.operands, *operation.results, *arguments))]
        signature = operation.attributes.get("function_type")
        types += [signature] if signature else []
        try:
            affected = next((type_ for type_ in types if self._split(type_) != (type_,)), None)
        except Undecided as failure:
            raise failure.at(operation.origin) from None
        if affected is None:
            return operation.name == REGROUP
        is_reference = isinstance(affected, FunctionType) and self.semantics.has_trait(
            operation.name, "constant_like"
        )
        if not (is_reference or only_carries(self.semantics, operation.name)):
            spelled = self.semantics.context.spell(affected, limit=200)
            reason = f"cannot expand '{spelled}': '{operation.name}' uses it and has no definition"
            raise Undecided.because(reason, operation.origin)
        # The prover does not compare declarations, so it ignores their attributes.
        is_compared = operation.name != REGROUP and (signature is None or has_body(operation))
        if is_compared and (doubt := self.program.doubt_at(operation)):
            reason = f"cannot expand '{operation.name}': {doubt.diagnostics[0].message}"
            raise Undecided.because(reason, operation.origin)
        self._update_attributes(operation)
        return True

    def _update_attributes(self, operation: EditableOperation) -> None:
        attributes = operation.attributes
        inputs, outputs = types_of(operation.operands), types_of(operation.results)

        def sizes(types: Sequence[Attribute], groups: Iterable[range]) -> list[int]:
            return [len(self._split_all(types[group.start : group.stop])) for group in groups]

        cases = attributes.get("case_operand_segments")
        if isinstance(cases, DenseArrayAttr):
            passed = inputs[len(inputs) - sum(cases.values) :]
            attributes["case_operand_segments"] = DenseArrayAttr.get(
                I32, sizes(passed, spans(cases.values))
            )
        kind: Literal["operand"] = "operand"
        if SEGMENT_ATTRIBUTES[kind] in attributes:
            groups = groups_of(self.semantics.context, operation, kind)
            attributes |= segment_sizes(kind, sizes(inputs, groups))
        signature = attributes.get("function_type")
        if isinstance(signature, FunctionType):
            inputs, outputs = signature.inputs, signature.results
            (attributes["function_type"],) = self._split(signature)
        elif not self.semantics.is_direct_call(operation):
            inputs = inputs[1:]  # The first is the function.
        for name, types in (("arg_attrs", inputs), ("res_attrs", outputs)):
            if name in attributes:
                entries = zip(attributes[name].parameters, types, strict=False)
                attributes[name] = ArrayAttr.get(e for e, t in entries for _ in self._split(t))

    def split_definitions(self, operation: EditableOperation) -> None:
        operation.results = tuple(self._split_values(operation.results, operation))
        for block in (block for region in operation.regions for block in region.blocks):
            block.arguments = self._split_values(block.arguments, block)

    def _split_values(
        self, values: Iterable[EditableValue], owner: EditableOperation | EditableBlock
    ) -> list[EditableValue]:
        new: list[EditableValue] = []
        for value in values:
            types = self._split(value.type)
            if types != (value.type,):
                self.parts[value] = [EditableValue(type_, owner, 0) for type_ in types]
            for part in self.parts.get(value, [value]):
                part.index, part.loc, part.origin = len(new), value.loc, value.origin
                new.append(part)
        return new


def _repeat_for_each_part(operation: EditableOperation) -> None:
    block, count = operation.parent, len(operation.results)
    assert block is not None
    condition, choices = operation.operands[:1], operation.operands[1:]
    for index, result in enumerate(operation.results):
        operands = (*condition, *choices[index::count])
        single = EditableOperation(
            operation.name,
            operands,
            [result.type],
            operation.attributes,
            origin=operation.origin,
            loc=operation.loc,
        )
        result.replace_uses(block.insert(single, before=operation).results[0])
    operation.erase()


def _bypass(cast: EditableOperation) -> None:
    if types_of(cast.operands) == types_of(cast.results):
        for result, operand in zip(cast.results, cast.operands, strict=True):
            result.replace_uses(operand)
        cast.erase()
    elif cast.name == REGROUP:
        reason = "cannot expand this operation: a legal one needs its type to stay whole"
        raise Undecided.because(reason, cast.origin)
