"""What the parts of one export share: names in C++, constants, and what is left out."""

from __future__ import annotations

import re
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.context.stock import stock_names
from irdlvm.diagnostics import Diagnostic, Origin, note
from irdlvm.export.layout import braces
from irdlvm.export.text import (
    Names,
    Untranslatable,
    class_name,
    cpp_number,
    cpp_string,
    identifier,
    one_line,
)
from irdlvm.ir import (
    I32,
    I64,
    UNIT,
    ArrayAttr,
    Attribute,
    IntegerAttr,
    IntegerType,
    Opaque,
    StringAttr,
)
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl.model import Definition, Dialect

_OPERATION = operation_name("").kind
_NOT_UPSTREAM = {"irdlvm", "ods", "stablehlo", "chlo", "sdy"}
# Names in the namespace `mlir`, or that the generated code has for something else.
_TAKEN_IN_MLIR = re.compile(
    r"detail|impl|std|mlir|llvm|cast|isa|verify|success|failure|failed|succeeded|hash_value|"
    r"wrap|variable|anything|exactly|parametric|compares|satisfies|dyn_cast|dyn_cast_or_null|[A-Z].*|.*[a-z][A-Z].*"
)
_TYPE_GETTERS = {"f16": "F16", "bf16": "BF16", "f32": "F32", "f64": "F64", "index": "Index"}


def is_upstream(dialect: str) -> bool:
    return dialect in stock_names() and dialect not in _NOT_UPSTREAM


class Omission(NamedTuple):
    """Something that the project does not do."""

    subject: str
    what: str
    origin: Origin | None
    alters_verdicts: bool = True  # The tool may accept or refuse another set of programs.

    def __str__(self) -> str:
        return one_line(f"'{self.subject}': {self.what}")

    @property
    def diagnostic(self) -> Diagnostic:
        return note(f"not exported from {self}", self.origin)._replace(severity="warning")


class Target:
    def __init__(self, context: Context, dialect: Dialect) -> None:
        self.context = context
        self.dialect = dialect
        self.plain = identifier(dialect.name).rstrip("_")
        self.prefix = class_name(dialect.name)
        is_taken = is_upstream(dialect.name) or _TAKEN_IN_MLIR.fullmatch(self.plain)
        self.namespace = f"{self.plain}_dialect" if is_taken else identifier(dialect.name)
        self.names = Names([f"{self.prefix}Dialect", "Op", "Type", "Attr"])
        self.classes = {
            name: self.names.fresh(
                class_name(name.partition(".")[2]), {"!": "Type", "#": "Attr"}.get(name[0], "Op")
            )
            for name in dialect.definitions
        }
        self.omissions: list[Omission] = []
        self.mentioned: set[str] = set()  # The dialects of the constants that C++ parses.

    def record(self, name: str) -> str:
        """A definition's name in TableGen."""
        return f"{self.prefix}_{self.classes[name]}"

    def cpp_class(self, name: str) -> str:
        return f"{self.namespace}::{self.classes[name]}"

    def omit(
        self, subject: Definition | Dialect, what: str, alters_verdicts: bool = True
    ) -> Omission:
        omission = Omission(subject.name, what, subject.origin, alters_verdicts)
        if omission not in self.omissions:
            self.omissions.append(omission)
        return omission

    def unchecked(self, subject: Definition, what: str) -> str:
        """Leaves a check out, and gives the statement by which the tool says so."""
        return f"warnUnchecked({cpp_string(str(self.omit(subject, what)))}); // TODO"

    def has_kind(self, kind: str) -> bool:
        """Whether the tool can tell a type or attribute of this kind."""
        home = kind[1:].partition(".")[0]
        has_upstream = is_upstream(home) and not is_upstream(self.dialect.name)
        return has_upstream or home in (self.dialect.name, "builtin")

    def known_name(self, name: str) -> str:
        """A string for a class, an operation or a kind. C++ has no attribute for an expression."""
        if name.startswith("#builtin.affine_") and name != "#builtin.affine_map":
            raise Untranslatable(f"'{name}', which is no attribute in C++")
        return cpp_string(name)

    def value(self, value: Attribute) -> str:
        """C++ for a type or for an attribute, whichever reads better."""
        made = self.attribute(value)
        return self.type(value) if made.startswith("wrap(") else made

    def is_parsed(self, value: Attribute) -> bool:
        """Whether C++ makes it, or a part of it, from its text."""
        if isinstance(value, ArrayAttr):
            return any(map(self.is_parsed, value.elements))
        return self.attribute(value).startswith("parseConstant")

    def type(self, value: Attribute) -> str:
        """C++ for a type, where `b` is a builder."""
        if value in (I32, I64):
            return f"b.get{str(value).upper()}Type()"
        if isinstance(value, IntegerType):
            sign = {"signed": ", /*isSigned=*/true", "unsigned": ", /*isSigned=*/false"}
            return f"b.getIntegerType({value.width}{sign.get(value.signedness, '')})"
        if getter := _TYPE_GETTERS.get(value.kind.removeprefix("!builtin.")):
            return f"b.get{getter}Type()"
        return f"typeIn({self._parsed(value)})"

    def attribute(self, value: Attribute) -> str:
        """C++ for an attribute, which may hold a type."""
        if value.is_type:
            made = self.type(value)
            return self._parsed(value) if made.startswith("typeIn") else f"wrap({made})"
        if value is UNIT:
            return "b.getUnitAttr()"
        if isinstance(value, IntegerAttr) and -(2**63) <= value.value < 2**63:
            if value.type in (I32, I64):
                return f"b.get{str(value.type).upper()}IntegerAttr({cpp_number(value.value)})"
            if isinstance(value.type, IntegerType) and value.type.width > 64:
                return self._parsed(value)
            return f"b.getIntegerAttr({self.type(value.type)}, {cpp_number(value.value)})"
        if value.kind == _OPERATION or (isinstance(value, StringAttr) and not value.parameters):
            return f"b.getStringAttr({cpp_string(value.data.decode('utf-8', 'surrogateescape'))})"
        if isinstance(value, ArrayAttr):
            return f"b.getArrayAttr({braces(map(self.attribute, value.elements))})"
        return self._parsed(value)

    def _parsed(self, value: Attribute) -> str:
        for part in value.walk():
            if isinstance(part, Opaque) or not self.has_kind(part.kind):
                raise Untranslatable(f"{part}, whose dialect the tool does not have")
            self.mentioned.add(part.dialect)
        return f"parseConstant(b.getContext(), {cpp_string(self.context.spell(value))})"
