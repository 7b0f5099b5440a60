"""The attributes in which we keep the C++ values of parameters and properties."""

from __future__ import annotations

import re

from irdlvm.cpp import terms
from irdlvm.cpp.classes import look_up
from irdlvm.cpp.terms import SELF, Term
from irdlvm.cpp.translating import short_name
from irdlvm.ods.scope import DialectScope

LIST = re.compile(r"(?:ArrayRef|SmallVector|vector)<(.*?)(,\d+)?>")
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
    if match := LIST.fullmatch(name):
        item = terms.applied(condition_of_cpp_type(match[1], scope), terms.read("item"))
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
