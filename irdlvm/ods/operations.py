"""Operations: `Op`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping

from irdlvm.context import Context
from irdlvm.cpp import terms
from irdlvm.cpp.constraints import constant
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.translating import Value
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition, RegionSlot, Requirement, Slot
from irdlvm.ods import formats
from irdlvm.ods.bytecode import native_fields
from irdlvm.ods.conditions import cpp_text
from irdlvm.ods.naming import label, name_values
from irdlvm.ods.positions import Position, positions_of
from irdlvm.ods.records import Record
from irdlvm.ods.relations import Relations, in_rules
from irdlvm.ods.scope import DialectScope
from irdlvm.ods.traits import Traits


def import_operation(name: str, record: Record, scope: DialectScope) -> OperationDefinition:
    relations = Relations(list(positions_of(record, scope)), scope)
    traits = Traits(record, relations)
    _add_segment_rules(relations)
    _infer_buildable_types(traits)
    regions = tuple(_regions(record, traits))
    successors = tuple(_successors(record, traits))
    requirements = _terminator_requirements(regions, traits.terminator)
    constraints = relations.constraints()
    ends = {"terminator": requirements[0].constraint} if requirements else {}
    name_values({**constraints, **{x.name: x.constraint for x in successors}, **ends})
    slots: dict[str, list[Slot]] = {"operand": [], "result": [], "attribute": []}
    for position in relations.positions:
        slots[position.role].append(_slot(name, position, constraints, scope))
    effects = traits.effects()
    is_pure = effects == () and "recursive_memory_effects" not in traits.ours
    has_verifier = record.number("hasVerifier") or record.number("hasRegionVerifier")
    is_own = (traits.terminator or "").startswith(f"{scope.name}.")
    return OperationDefinition(
        name,
        tuple(slots["operand"]),
        tuple(slots["result"]),
        tuple(slots["attribute"]),
        regions,
        successors,
        requirements,
        traits=frozenset(traits.ours | {"pure"} if is_pure else traits.ours),
        parents=tuple(traits.parents),
        format=formats.of_operation(record, relations.positions),
        implicit_terminator=traits.terminator if is_own else None,
        default_dialect=traits.default_dialect(),
        summary=scope.summary(record),
        effects=effects or None,
        rules=tuple(dict.fromkeys(relations.rules)),
        native_checks=tuple(dict.fromkeys(["verifier"] * bool(has_verifier) + traits.checks)),
        interfaces=tuple(sorted(traits.marks)),
        result_names=_result_names(traits),
        bytecode=tuple(native_fields(relations.positions)),
    )


def _result_names(traits: Traits) -> tuple[str, ...]:
    """ODS names several results after their groups, unless C++ names them."""
    names = tuple(entry.name or "" for entry in traits.operation.dag("results"))
    are_placed = all(x.variadicity == "single" for x in traits.results[:-1])
    is_generated = len(names) > 1 and "OpAsmOpInterface" not in traits.names
    return names if is_generated and are_placed and all(names) else ()


def _slot(
    owner: str, position: Position, constraints: Mapping[str, c.Constraint], scope: DialectScope
) -> Slot:
    constraint, default = constraints[position.name], None
    if position.default not in ("", "std::nullopt"):
        default = scope.defaults.value(position.default, constraint)
        if default is None and not re.fullmatch(r"\{\}|nullptr|[\w:]+Attr\(\)", position.default):
            scope.lost_defaults.append(f"{position.name} of {owner}")
    # A `DefaultValuedOptionalAttr` stays absent, and only its getter gives the default.
    is_filled = default is None or not position.record.number("isOptional")
    return Slot(position.name, constraint, position.variadicity, default, is_filled=is_filled)


def _add_segment_rules(relations: Relations) -> None:
    """An attribute shares out a variadic of variadics."""
    for position in relations.operands:
        if sizes := position.record.text("segmentAttrName"):
            count = f"len({in_rules(position.name)})"
            relations.rule(
                f"ods.are_segments({in_rules(sizes)}, {count})",
                f"'{sizes}' must share out the operands of '{position.name}'",
            )


def _infer_buildable_types(traits: Traits) -> None:
    """ODS builds the types that have a builder, even if their constraint allows others."""
    relations = traits.relations
    builders = {x: _builder(x.record) for x in (*relations.operands, *relations.results)}
    is_inferred = traits.can_infer and all(builders[x] for x in relations.results)
    is_inferred &= "type inference" not in traits.checks and traits.anchor is None
    has_format = traits.operation.has("assemblyFormat")
    for position, builder in builders.items():
        is_checked = is_inferred and position.role == "result"
        if not builder or not (is_checked or (has_format and not traits.writes_type(position))):
            continue
        constraint = relations.scope.constraint(position.condition)
        if relations.is_one_type(constraint):
            if isinstance(constraint, c.Base) and not relations.scope.knows(constraint.kind):
                # Without its definition, nothing else says that the kind has one member.
                only = Context(allow_unregistered=True).parse_attribute(constraint.kind)
                relations.demand(position, c.Is(only))
            continue
        try:
            built = relations.scope.translator.value(builder)
            if is_checked and constant(built):
                relations.require(terms.fill("a == b", a=position.variable, b=built), None)
            else:
                relations.infer(position, built, is_checked)
        except Untranslatable:
            traits.checks += ["type inference"] * is_checked


def _builder(constraint: Record) -> str:
    is_group = constraint.is_a("Variadic", "Optional")
    return (constraint["baseType"] if is_group else constraint).text("builderCall")


def _regions(record: Record, traits: Traits) -> Iterator[RegionSlot]:
    relations = traits.relations
    for index, (name, declared) in enumerate(record.dag("regions")):
        assert isinstance(declared, Record)
        name = name or f"region{index}"
        is_variadic = declared.is_a("VariadicRegion")
        arguments = None if traits.has_region_arguments else ()
        slot = RegionSlot(name, arguments, None, "variadic" if is_variadic else "single")
        subject = terms.read("item" if is_variadic else in_rules(name))
        try:
            scope = {"$_self": Value(subject, "Region")}
            condition = relations.scope.conditions.predicate(declared["predicate"], scope)
        except Untranslatable:
            traits.checks.append(f"predicate {label(cpp_text(declared['predicate']))}")
            condition = terms.TRUE
        match condition:
            case ast.Compare(ops=[ast.Eq()], comparators=[ast.Constant(value=int() as count)]) if (
                count > 0
            ):
                slot = slot._replace(blocks=count)
            case ast.Constant(value=True):
                pass
            case _:
                rule = terms.spell(condition)
                rule = f"all({rule} for item in {in_rules(name)})" if is_variadic else rule
                summary = relations.scope.summary(declared)
                lead = f"region '{name}' failed to verify constraint"
                relations.rule(rule, f"{lead}: {summary}" if summary else lead)
        yield slot


def _successors(record: Record, traits: Traits) -> Iterator[Slot]:
    for index, (name, declared) in enumerate(record.dag("successors")):
        assert isinstance(declared, Record)
        if predicate := declared.find("predicate"):
            traits.checks.append(f"predicate {label(cpp_text(predicate))}")
        is_variadic = declared.is_a("VariadicSuccessor")
        arguments = c.Each(c.Any())
        yield Slot(name or f"successor{index}", arguments, "variadic" if is_variadic else "single")


def _terminator_requirements(
    regions: tuple[RegionSlot, ...], terminator: str | None
) -> tuple[Requirement, ...]:
    if terminator is None:
        return ()
    named = c.Is(operation_name(terminator))
    message = f"expects regions to end with '{terminator}'"
    return tuple(
        Requirement("terminator", x.name, "operation", "", named, message) for x in regions
    )
