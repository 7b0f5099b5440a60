"""Types and attributes: `TypeDef` and `AttrDef`."""

from __future__ import annotations

import re

from irdlvm.cpp import terms
from irdlvm.cpp.classes import Kind, look_up
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.terms import SELF, Term
from irdlvm.cpp.translating import short_name
from irdlvm.ir import UNIT, Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Slot, TypeDefinition
from irdlvm.ods import formats
from irdlvm.ods.declarations import has_verifying_method, name_of_trait, traits_of
from irdlvm.ods.naming import label, name_values
from irdlvm.ods.records import Record
from irdlvm.ods.scope import DialectScope
from irdlvm.ods.storage import LIST, condition_of_cpp_type

_TRAITS = {
    "VectorElementTypeInterface": "vector_element",
    "MemRefElementTypeInterface": "memref_element",
}


class _Parameter:
    def __init__(self, name: str, declared: Record | str, scope: DialectScope) -> None:
        self.name = name
        self.scope = scope
        self.record = record = None if isinstance(declared, str) else declared
        self.cpp_type = str(declared).strip()
        if record:
            self.cpp_type = record.text("cppType") or record.text("storageType")
        optional = re.fullmatch(r"(?:::)?std::optional<(.*)>", self.cpp_type)
        self.is_nullable = optional is not None
        # Whether ODS's generated code reads it, rather than a parser that someone wrote.
        self.has_plain_syntax = not (record and record.text("parser"))
        self.has_plain_syntax |= bool(record and record.is_a("EnumParameter"))
        self.value_type = optional[1] if optional else self.cpp_type
        self.condition = self._condition(self.value_type)

    def _condition(self, cpp_type: str) -> Term:
        record = self.record
        if record and record.is_a("Constraint"):
            return self.scope.conditions.of(record)
        try:
            return condition_of_cpp_type(cpp_type, self.scope)
        except Untranslatable:
            if not re.search(r"(Attr|Type|Interface)$", cpp_type):
                self.has_plain_syntax = False
                return terms.TRUE
            return terms.Native(subject=SELF, text=f"isa<{cpp_type}>($_self)")

    @property
    def is_self_type(self) -> bool:
        return bool(self.record and self.record.is_a("AttributeSelfTypeParameter"))

    @property
    def element(self) -> formats.Parameter:
        is_optional = self.is_nullable or bool(self.record and self.record.text("defaultValue"))
        directive = None if self.has_plain_syntax else self._directive()
        return formats.Parameter(
            self.name, self._style(), is_optional, self.is_self_type, directive
        )

    def _style(self) -> str | None:
        name = short_name(self.value_type)
        if LIST.fullmatch(name):
            return "list<some>"
        enumeration = look_up(
            self.value_type, self.scope.namespace, self.scope.classes.enumerations
        )
        if (
            enumeration
            and enumeration.is_quoted
            and not (self.record and self.record.text("parser"))
        ):
            return "quoted"
        return "bare-map" if name == "AffineMap" else None

    def _directive(self) -> str:
        """Parameters that one piece of C++ parses get one name."""
        if self.record and not self.record.is_anonymous:
            return self.record.name
        if self.record and self.record.text("parser"):
            return label(self.record.text("parser"))
        return "_".join(re.findall(r"(\w+)(?:[<>,]|$)", short_name(self.value_type))) or "Parameter"

    def slot(self, owner: str) -> Slot:
        constraint = self.scope.constraint(self.condition)
        default = self._default(constraint, owner)
        if default is UNIT and not isinstance(constraint, c.Any):
            constraint = c.AnyOf([c.Is(UNIT), constraint])
        return Slot(self.name, constraint, default=default)

    def _default(self, constraint: c.Constraint, owner: str) -> Attribute | None:
        """`unit` stands for a null."""
        text = self.record.text("defaultValue") if self.record else ""
        if not text:
            return UNIT if self.is_nullable else None
        is_empty = text.endswith("()") and not re.search(r"\bget", text)
        if is_empty and self.is_nullable:
            return UNIT
        is_attribute = re.search(r"(Attr|Attribute|Type|Interface|Loc|Map)$", self.cpp_type)
        if short_name(text) in ("nullptr", "nullopt") or (
            is_attribute and (is_empty or text == "{}")
        ):
            return UNIT
        default = self.scope.defaults.value("{}" if is_empty else text, constraint)
        if default is None and self.has_plain_syntax:
            self.scope.lost_defaults.append(f"{self.name} of {owner}")
        return UNIT if default is None else default


def parameters_of(record: Record, scope: DialectScope) -> list[_Parameter]:
    entries = enumerate(record.dag("parameters"))
    return [_Parameter(name or f"parameter{i}", value, scope) for i, (name, value) in entries]


def import_type(name: str, record: Record, scope: DialectScope) -> TypeDefinition:
    parameters = parameters_of(record, scope)
    slots = tuple(parameter.slot(name) for parameter in parameters)
    name_values({slot.name: slot.constraint for slot in slots})
    checks = ["verifier"] * record.number("genVerifyDecl")
    marks = []
    for trait in traits_of(record):
        if trait.is_a("PredTrait"):
            checks.append(f"predicate {label(trait.text('summary'))}")
            continue
        marks.append(mark := name_of_trait(trait))
        if has_verifying_method(trait):
            checks.append(f"interface {mark}")
    if record.has("assemblyFormat"):
        format_ = formats.of_type(record.text("assemblyFormat"), [x.element for x in parameters])
        if "custom<" in format_:
            scope.opaque.add(name)
    elif parameters or record.number("hasCustomAssemblyFormat"):
        format_ = formats.hand_written(record.text("cppClassName"), slots)
        scope.opaque.add(name)
    else:
        format_ = None
    return TypeDefinition(
        name,
        slots,
        frozenset(_TRAITS[mark] for mark in marks if mark in _TRAITS),
        format_,
        summary=scope.summary(record),
        native_checks=tuple(dict.fromkeys(checks)),
        interfaces=tuple(sorted({mark for mark in marks if mark not in _TRAITS})),
    )


def hand_written_type(cpp_name: str, kind: Kind) -> TypeDefinition:
    """One of upstream's that has no record."""
    slots = tuple(Slot(name, c.Any()) for name in kind.parameters)
    name_values({slot.name: slot.constraint for slot in slots})
    if not slots:
        return TypeDefinition(kind.name)
    format_ = formats.hand_written(cpp_name.rpartition("::")[2], slots)
    return TypeDefinition(kind.name, slots, format=format_)
