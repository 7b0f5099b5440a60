"""Exporting a type or an attribute."""

from __future__ import annotations

from irdlvm.export.declarative import ANY_TYPE, Vocabulary
from irdlvm.export.definitions import Exported
from irdlvm.export.formats import AssemblyFormat, Format
from irdlvm.export.layout import braces
from irdlvm.export.parsers import ParserWriter
from irdlvm.export.positions import Positions
from irdlvm.export.printers import PrinterWriter
from irdlvm.export.rules import RuleWriter
from irdlvm.export.target import Target
from irdlvm.export.text import Untranslatable, cpp_string, td_string
from irdlvm.export.verifiers import VerifierWriter, checking
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Slot, TypeDefinition
from irdlvm.syntax.scanning import KEYWORD

_TRAITS = {
    "vector_element": "VectorElementTypeInterface",
    "memref_element": "MemRefElementTypeInterface",
}


def _is_type(constraint: c.Constraint, target: Target, depth: int = 0) -> bool:
    """Whether it is plain that only types meet it."""
    inner = (depth < 6 and _is_type(x, target, depth + 1) for x in constraint.inputs)
    match constraint:
        case c.Is():
            return constraint.value.is_type
        case c.Base() | c.Parametric():
            return constraint.kind[0] == "!" or constraint.kind == "#builtin.type"
        case c.Class():
            return constraint.class_name not in ("elements", "location", "flat_symbol_ref")
        case c.Implements():
            found = target.context.implementers(constraint.interface)
            return all(x[0] == "!" if isinstance(x, str) else x.is_type for x in found)
        case c.AnyOf():
            return all(inner)
    return isinstance(constraint, c.AllOf) and any(inner)


def type_getters(definition: TypeDefinition, target: Target) -> list[str | None]:
    """The getter of each parameter that C++ holds as a type."""
    positions = Positions(definition, target)
    return [
        positions.getter("parameter", x) if _is_type(x.constraint, target) else None
        for x in definition.parameters
    ]


class ExportedType(Exported):
    def __init__(
        self, definition: TypeDefinition, vocabulary: Vocabulary, rules: RuleWriter
    ) -> None:
        super().__init__(definition, vocabulary, rules)
        self.definition = definition
        self.is_type = definition.name[0] == "!"
        getters = vocabulary.type_getters[definition.name]
        self.types = {
            x.name for x, getter in zip(definition.parameters, getters, strict=True) if getter
        }
        self.enums: dict[str, str] = {}  # The record of each parameter that is a C++ enum.
        self.format = Format(definition, self.target.context)
        assembly = self._assembly_format()
        self._parameters()
        if not KEYWORD.fullmatch(definition.name.partition(".")[2]):
            self.target.omit(definition, "its syntax, since MLIR wants a keyword for its name")
        if definition.alias:
            self.target.omit(definition, "its alias in print", alters_verdicts=False)
        if assembly:
            self.let("assemblyFormat", td_string(assembly))
        elif self.format.elements:
            self._custom_syntax()
        self.reads_back &= all(x.default is None for x in definition.parameters)

    @property
    def tablegen(self) -> list[str]:
        traits = [_TRAITS[name] for name in sorted(self.definition.traits) if self.is_type]
        name = self.target.classes[self.name].removesuffix("Type" if self.is_type else "Attr")
        arguments = [td_string(name), td_string(self.name.partition(".")[2])]
        arguments += [f"[{', '.join(traits)}]"] * bool(traits)
        base = f"{self.target.prefix}_{'Type' if self.is_type else 'Attr'}"
        return self.record(f"def {self.target.record(self.name)} : {base}<{', '.join(arguments)}>")

    def _assembly_format(self) -> str | None:
        slots = self.definition.parameters
        enums = {
            x.name: x.constraint
            for x in slots
            if isinstance(x.constraint, c.Enum) and not x.constraint.type
        }
        try:
            text = AssemblyFormat(self.format, self.positions, {*enums, *self.types}).text()
        except Untranslatable:
            return None
        records = {name: self.vocabulary.enum(name, enum) for name, enum in enums.items()}
        self.enums = {name: record for name, record in records.items() if record}
        if len(self.enums) < len(enums):
            self.enums = {}
            return None
        return text

    def _cpp_type(self, slot: Slot) -> str:
        if slot.name in self.enums:
            return f"{self.target.namespace}::{self.vocabulary.enum_class(self.enums[slot.name])}"
        return "Type" if slot.name in self.types else "Attribute"

    def wrapped(self, slot: Slot, value: str) -> str:
        """The attribute that a constraint sees for the parameter's value in C++."""
        if slot.name in self.enums:
            return f"b.getStringAttr({self.target.namespace}::stringifyEnum({value}))"
        return f"wrap({value})" if slot.name in self.types else value

    def _parameters(self) -> None:
        declared, stated_roots = [], []
        slots = self.definition.parameters
        for slot, root in zip(slots, self.graph.roots, strict=True):
            if slot.name in self.enums:
                text, is_exact = f"EnumParameter<{self.enums[slot.name]}>", True
            elif slot.name in self.types:
                stated = self.vocabulary.type(root.term)
                # A type of this dialect may be declared later, and C++ needs its class at once.
                is_plain = f"{self.target.prefix}_" not in stated.text and stated.text != ANY_TYPE
                text = f"AnyTypeOf<[{stated.text}]>" if is_plain else '"::mlir::Type"'
                text = stated.text if is_plain and stated.text.startswith("AnyTypeOf") else text
                is_exact = stated.is_exact and (is_plain or stated.text == ANY_TYPE)
            else:
                text = '"::mlir::Attribute"'
                is_exact = root.term.op == "any"
            stated_roots += [root] * is_exact
            declared.append(f"{text}:${self.positions.name('parameter', slot)}")
        if declared:
            self.let("parameters", f"(ins {', '.join(declared)})")
        names = {
            x.name: getter[3].lower() + getter[4:] + "Parameter"
            for x in slots
            for getter in [self.positions.getter("parameter", x)]
        }
        values = {x.name: self.wrapped(x, names[x.name]) for x in slots}
        terms = {name: f"Term({value}).unlessUnit()" for name, value in values.items()}
        lines = list(self.further_checks(self.definition, terms))
        writer = VerifierWriter(self.graph, self.positions, self.rules, values)
        if checks := writer.statements(stated_roots):
            lines = checking("Checker check(b.getContext(), emitError);", checks, lines)
        elif lines:
            lines.append("return success();")
        if lines and not slots:
            self.target.omit(self.definition, "its checks, since MLIR verifies only parameters")
        elif lines:
            self._verifier(lines, names)

    def _verifier(self, lines: list[str], names: dict[str, str]) -> None:
        slots = self.definition.parameters
        self.let("genVerifyDecl", "1")
        self.support.add("Constraints")
        parameters = ", ".join(f"{self._cpp_type(x)} {names[x.name]}" for x in slots)
        holder = next((names[x.name] for x in slots if x.name not in self.enums), None)
        head = f"LogicalResult {self.cpp_class}::verify(EmitError emitError, {parameters})"
        self.define(
            head,
            lines,
            f"{holder}.getContext()" if holder else "contextOf(emitError)",
        )

    def _custom_syntax(self) -> None:
        parser = ParserWriter(self.format, self.positions, self.rules)
        try:
            lines = parser.lines()
        except Untranslatable as failure:
            self.target.omit(
                self.definition, f"its format, for {failure}; the parameters are written in full"
            )
            self.format = Format(self.definition._replace(format=None), self.target.context)
            parser = ParserWriter(self.format, self.positions, self.rules)
            lines = parser.lines()
        self.let("hasCustomAssemblyFormat", "1")
        self.support.add("Syntax")
        given = braces(map(parser.local, self.format.variables.attributes))
        built = f"buildParsed(parser, {cpp_string(self.name)}, {given})"
        if self.is_type:
            head, built = f"Type {self.cpp_class}::parse(AsmParser &parser)", f"typeIn({built})"
        else:
            head = f"Attribute {self.cpp_class}::parse(AsmParser &parser, Type)"
        self.define(head, [*lines, f"return {built};"], "parser.getContext()")
        values = dict(
            zip((x.name for x in self.definition.parameters), self.own_parameters(""), strict=True)
        )
        printer = PrinterWriter(self.format, self.positions, values)
        self.define(f"void {self.cpp_class}::print(AsmPrinter &p) const", printer.lines())

    def own_parameters(self, owner: str) -> list[str]:
        slots = self.definition.parameters
        return [self.wrapped(x, f"{owner}{self.positions.getter('parameter', x)}()") for x in slots]

    def taking_apart(self) -> list[str]:
        """Its case in `ownParameters`."""
        cast = "typeAs" if self.is_type else "dyn_cast"
        lines = [
            f"if (auto own = {cast}<{self.cpp_class}>(value))",
            f"  return {braces(self.own_parameters('own.'))};",
        ]
        return lines if self.definition.parameters else []

    def building(self) -> list[str]:
        """Its case in `buildOwn`."""
        slots, arguments = self.definition.parameters, []
        for index, slot in enumerate(slots):
            value = f"parameters[{index}]"
            if slot.name in self.enums:
                function = f"{self.target.namespace}::symbolizeEnum<{self._cpp_type(slot)}>"
                value = f"{function}(textIn({value}))"
            arguments.append(f"typeIn({value})" if slot.name in self.types else value)
        tests = [f"kind == {cpp_string(self.name)}", f"parameters.size() == {len(slots)}"]
        tests += [x for x in arguments if not x.startswith("parameters")]
        given = [
            "context",
            *("*" * (x.name in self.enums) + y for x, y in zip(slots, arguments, strict=True)),
        ]
        call = f"getChecked(emitError, {', '.join(given)})" if slots else "get(context)"
        return [f"if ({' && '.join(tests)})", f"  return wrap({self.cpp_class}::{call});"]
