"""The operands, results, attributes and properties of an operation."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from irdlvm.cpp import terms
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.terms import SELF, Term
from irdlvm.cpp.translating import Value
from irdlvm.irdl.model import Variadicity
from irdlvm.ods.conditions import cpp_text
from irdlvm.ods.records import Record
from irdlvm.ods.scope import DialectScope
from irdlvm.ods.storage import condition_of_cpp_type

Role = Literal["operand", "result", "attribute"]


class Position(NamedTuple):
    name: str
    role: Role
    variadicity: Variadicity
    condition: Term  # On its attribute, or on each of its types.
    record: Record  # Its constraint.
    decorators: tuple[Record, ...] = ()

    @property
    def variable(self) -> Term:
        """What a term calls it. The sigil keeps it apart from `self` and from keywords."""
        return ast.Name(f"${self.name}")

    @property
    def default(self) -> str:
        """As C++. A unit attribute's `false` is its absence."""
        text = self.record.text("defaultValue")
        if self.record.is_a("Property"):
            return "{}" if text == "std::nullopt" else text
        return "" if is_unit(self.record) else text


def is_unit(record: Record) -> bool:
    base = record.find("baseProperty")
    if record.is_a("_cls_UnitProp") or record.text("storageType").endswith("::UnitAttr"):
        return True
    return base is not None and record.is_a("DefaultValuedProp") and is_unit(base)


def positions_of(operation: Record, scope: DialectScope) -> Iterator[Position]:
    taken = {
        entry.name
        for field in ("arguments", "results", "regions", "successors")
        for entry in operation.dag(field)
    }
    for field in ("arguments", "results"):
        entries = operation.dag(field)
        for index, (name, declared) in enumerate(entries):
            assert isinstance(declared, Record)
            record = declared["constraint"] if declared.is_a("OpVariable") else declared
            role: Role = "result" if field == "results" else "operand"
            if name is None:
                name = role if len(entries) == 1 else f"{role}{index}"
                while name in taken:
                    name += "_"
            variadicity: Variadicity = "single"
            if record.is_a("Attr", "Property"):
                role = "attribute"
                if record.number("isOptional") or record.text("defaultValue"):
                    variadicity = "optional"
            elif record.is_a("Variadic", "Optional"):
                variadicity = "variadic" if record.is_a("Variadic") else "optional"
            is_property = record.is_a("Property")
            condition = _property(record, scope) if is_property else scope.conditions.of(record)
            decorators = tuple(declared.each("decorators"))
            yield Position(name, role, variadicity, condition, record, decorators)


def _property(record: Record, scope: DialectScope) -> Term:
    """What holds of the attribute that stands for a property in generic form."""
    base = record.find("baseProperty")
    if is_unit(record):
        unit = terms.read("isa(self, '#builtin.unit')")
        return terms.any_of([unit, condition_of_cpp_type("bool", scope)])
    if record.has("enum"):
        keywords = scope.conditions.enumeration(record["enum"])
        other = record.find("attrForm")
        return terms.any_of([keywords, scope.conditions.of(other)]) if other else keywords
    try:
        stored = _property(base, scope) if base else _stored(record, scope)
        predicate = record.find("predicate")
        if predicate is None or (base and predicate is base.find("predicate")):
            return stored
        is_number = re.fullmatch(r"u?int\d+_t", record.text("storageType"))
        subject = Value(terms.read("int(self)"), "APInt") if is_number else Value(SELF, "StringRef")
        return terms.all_of([stored, scope.conditions.predicate(predicate, {"$_self": subject})])
    except Untranslatable:
        predicate = record.find("predicate")
        text = f"property<{record.text('storageType')}>"
        if predicate and cpp_text(predicate) != "(true)":
            text += cpp_text(predicate)
        return terms.Native(subject=SELF, text=text)


def _stored(record: Record, scope: DialectScope) -> Term:
    if not is_plain(record):
        raise Untranslatable
    if record.is_a("OptionalProp"):
        # It is an array of one element, or of none.
        listed = record.text("storageType").replace("optional", "vector", 1)
        return terms.all_of([condition_of_cpp_type(listed, scope), terms.read("len(self) <= 1")])
    return condition_of_cpp_type(record.text("storageType"), scope)


def is_plain(record: Record) -> bool:
    """Whether a property holds numbers or strings, and ODS's own code converts it."""
    if record.is_a("OptionalProp", "ArrayProp"):
        return bool(
            re.fullmatch(r"[\w:]+<(bool|u?int\d+_t|std::string)>", record.text("storageType"))
        )
    return record.is_a("IntProp", "_cls_StringProp", "EnumProp")
