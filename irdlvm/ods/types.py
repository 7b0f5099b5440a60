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

_TRAITS = {
    "VectorElementTypeInterface": "vector_element",
    "MemRefElementTypeInterface": "memref_element",
}
_INTEGERS = {
    "bool": "i1", "char": "i8", "short": "i16", "int": "i32", "long": "i64", "size_t": "ui64",
    "unsigned": "ui32", "unsignedint": "ui32",
    **{f"{u}int{width}_t": f"{u}i{width}" for u in ("", "u") for width in (8, 16, 32, 64)},
}  # fmt: skip
_FLOATS = {"float": "f32", "double": "f64", "APFloat": "f64"}
_ATTRIBUTES = {
    "APInt": "IntegerAttr",
    "StringRef": "StringAttr",
    "string": "StringAttr",
    "AffineMap": "AffineMapAttr",
    "Location": "LocationAttr",
}


def _named(name: str, condition: str) -> Term:
    return terms.Named(subject=SELF, name=name, condition=terms.read(condition), summary=None)


def condition_of_cpp_type(cpp_type: str, scope: DialectScope) -> Term:
    """What holds of the attribute that we keep a C++ value in."""
    name = short_name(cpp_type)
    if match := re.fullmatch(r"(ArrayRef|SmallVector|vector)<(.*?)(,\d+)?>", name):
        item = terms.applied(condition_of_cpp_type(match[2], scope), terms.read("item"))
        return terms.all_of([terms.read("isa(self, '#builtin.array')"), terms.each(item)])
    if name in _INTEGERS:
        type_ = _INTEGERS[name]
        made = f"integer({type_.lstrip('ui')}{', ' + repr('unsigned') if type_[0] == 'u' else ''})"
        test = f"isa(self, '#builtin.integer') and self.type == {made}"
        return _named("BoolAttr" if name == "bool" else f"{type_.upper()}Attr", test)
    if name in _FLOATS:
        test = f"isa(self, '#builtin.float') and self.type == T('{_FLOATS[name]}')"
        return _named(f"{_FLOATS[name].upper()}Attr", test)
    if enumeration := look_up(cpp_type, scope.namespace, scope.classes.enumerations):
        condition = terms.InEnumeration(subject=SELF, enumeration=enumeration)
        short = enumeration.cpp_name.rpartition("::")[2]
        return terms.Named(subject=SELF, name=short, condition=condition, summary=None)
    return scope.translator.membership(
        f"::mlir::{_ATTRIBUTES[name]}" if name in _ATTRIBUTES else cpp_type
    )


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
        self.condition = self._condition(optional[1] if optional else self.cpp_type)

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
    is_declared = record.has("assemblyFormat") and all(x.has_plain_syntax for x in parameters)
    if is_declared:
        self_type = next((x.name for x in parameters if x.is_self_type), None)
        format_ = formats.of_type(record.text("assemblyFormat"), self_type)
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
