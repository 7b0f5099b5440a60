"""The files of an exported project."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import LoadError, error, suggestion
from irdlvm.export.declarative import Vocabulary
from irdlvm.export.definitions import Exported
from irdlvm.export.layout import block, laid_out
from irdlvm.export.lit_tests import lit_tests
from irdlvm.export.operations import ExportedOperation
from irdlvm.export.rules import RuleWriter
from irdlvm.export.target import Omission, Target, is_upstream
from irdlvm.export.text import cpp_string, mentions, one_line, td_string, td_summary
from irdlvm.export.types import ExportedType, type_getters
from irdlvm.irdl.model import Attachment, Definition, Dialect, Library
from irdlvm.irdl.named import copies
from irdlvm.irdl.overlays import _rebuilt as with_constraints
from irdlvm.irdl.writer import write_irdl
from irdlvm.rules.reading import functions_of

_TEMPLATES = Path(__file__).parent / "templates"
_INCLUDES = (
    "IR/BuiltinTypeInterfaces", "IR/EnumAttr", "IR/OpAsmInterface", "IR/OpBase",
    "IR/RegionKindInterface", "IR/SymbolInterfaces", "Interfaces/ControlFlowInterfaces",
    "Interfaces/SideEffectInterfaces",
)  # fmt: skip
_UPSTREAM = "  mlir::registerAllDialects(registry);\n  mlir::registerAllExtensions(registry);\n"


class Project(NamedTuple):
    """An out-of-tree MLIR project that has not been written yet."""

    tool: str  # The name of its `NAME-opt`.
    files: Mapping[str, str]  # By their paths inside it.
    omissions: Sequence[Omission]  # What the dialect has and the project lacks.


def export_dialect(context: Context, name: str) -> Project:
    """The project for a dialect of the context."""
    dialect = context.dialect(name)
    if dialect is None:
        raise LoadError(
            error(f"there is no dialect '{name}'{suggestion(name, context.dialect_names)}")
        )
    if not re.fullmatch(r"[A-Za-z_][\w$]*", name, re.ASCII):
        raise LoadError(error(f"MLIR allows no dialect the name '{name}'", dialect.origin))
    return _Exporter(context, dialect).project()


class _Exporter:
    def __init__(self, context: Context, dialect: Dialect) -> None:
        self.dialect = dialect
        self.target = target = Target(context, dialect)
        self.rules = RuleWriter(target)
        kinds = [*dialect.types, *dialect.attributes]
        self.vocabulary = Vocabulary(target, {x.name: type_getters(x, target) for x in kinds})
        self.kinds = [ExportedType(x, self.vocabulary, self.rules) for x in kinds]
        self.operations = [
            ExportedOperation(x, self.vocabulary, self.rules) for x in dialect.operations
        ]
        self.all: list[Exported] = [*self.kinds, *self.operations]
        for what in self._left_out():
            target.omit(dialect, what)

    def _left_out(self) -> Iterator[str]:
        dialect = self.dialect
        yield from (f"the native check '{check}'" for check in dialect.native_checks)
        for name in functions_of(dialect.functions, dialect.name):
            if re.fullmatch(r"verify_(argument_|result_)?attribute", name):
                yield f"the function '{name}', which checks discardable attributes"
        if dialect.is_partial:
            yield "'irdlvm.partial': the tool refuses each name that the dialect does not define"
        if is_upstream(dialect.name):
            yield "the upstream dialects, which the tool lacks since one of them has this name"

    def project(self) -> Project:
        target, prefix = self.target, self.target.prefix
        tool, include = f"{target.plain}-opt", f"include/{prefix}"
        needed = {part for each in self.all for part in each.support}
        needed.update(["Rules"] * self.rules.is_used, ["Constraints"] * bool(needed))
        parts = sorted(needed)
        support = f"{target.plain}_support"
        templates = {
            "CMakeLists.txt": "project/CMakeLists.txt",
            "README.md": "project/README.md",
            f"{include}/CMakeLists.txt": "project/include.cmake",
            f"{include}/{prefix}.h": "project/Dialect.h",
            f"lib/{prefix}.cpp": "project/Dialect.cpp",
            f"tools/{tool}.cpp": "project/opt.cpp",
            "test/lit.cfg": "project/lit.cfg",
            **{f"{include}/Support/{x}.h": f"support/{x}.h" for x in parts},
            **{f"lib/Support/{x}.cpp": f"support/{x}.cpp" for x in parts + ["Parts"] * bool(parts)},
        }
        definitions = [*(self._own_kinds(support) if parts else ()), *self._definitions()]
        listed = "".join(f"- {omission}\n" for omission in target.omissions)
        words = {
            "CLASS": prefix,
            "PLAIN": target.plain,
            "GUARD": target.plain.upper(),
            "TOOL": tool,
            "NAMESPACE": target.namespace,
            "SUPPORT": support,
            "USING": f"using namespace mlir::{support};\n" * bool(parts),
            "SOURCES": "\n".join(
                f"  {x}" for x in sorted(templates, reverse=True) if x.startswith("lib/")
            ),
            "INCLUDES": "".join(f'#include "{prefix}/Support/{x}.h"\n' for x in parts),
            "UPSTREAM": "" if is_upstream(self.dialect.name) else _UPSTREAM,
            "INITIALIZE": "".join(f"  {line}\n" for line in self._initialisation()),
            "DEFINITIONS": laid_out(["", *definitions]).rstrip() + "\n" * bool(definitions),
            "OMISSIONS": listed and f"\n## Still to be written\n\n{listed}",
        }
        files = {path: _filled(source, words) for path, source in templates.items()}
        files[f"{include}/{prefix}.td"] = laid_out(self._tablegen())
        if overlay := self._overlay():
            files[f"{include}/{self.dialect.name}.overlay.mlir"] = overlay
        files |= lit_tests(tool, target)
        return Project(tool, files, target.omissions)

    def _initialisation(self) -> Iterator[str]:
        if self.dialect.is_open:
            yield "allowUnknownOperations();"
        # A verifier may run on several threads, where no dialect can be loaded.
        for name in sorted(self.target.mentioned - {"builtin", self.dialect.name}):
            yield f"getContext()->getOrLoadDialect({cpp_string(name)});"

    def _own_kinds(self, support: str) -> list[str]:
        """How Support/ takes the dialect's types and attributes apart, and builds them."""
        apart = [line for kind in self.kinds for line in kind.taking_apart()]
        builder = ["Builder b(value.getContext());"] * mentions(apart, r"b\.")
        building = [line for kind in self.kinds for line in kind.building()]
        heads = (
            f"SmallVector<Attribute> {support}::ownParameters(Attribute value)",
            f"Attribute {support}::buildOwn(MLIRContext *context, EmitError emitError, "
            "StringRef kind, ArrayRef<Attribute> parameters)",
        )
        first = block(heads[0], [*builder, *apart, "return {};"])
        return [*first, "", *block(heads[1], [*building, "return {};"]), ""]

    def _definitions(self) -> list[str]:
        lines = []
        if functions := self.rules.functions():
            lines += [*_heading("The functions of rules"), *functions]
        for each in self.all:
            lines += [*_heading(one_line(each.name)), *each.cpp] if each.cpp else []
        return lines

    def _tablegen(self) -> list[str]:
        dialect, prefix = self.dialect, self.target.prefix
        guard, own = f"{self.target.plain.upper()}_TD", f"{prefix}_Dialect"
        fields = [f"let name = {td_string(dialect.name)};"]
        if dialect.summary:
            fields.append(f"let summary = {td_summary(dialect.summary)};")
        fields.append(f'let cppNamespace = "::mlir::{self.target.namespace}";')
        bases = [
            f"class {prefix}_Op<string mnemonic, list<Trait> traits = []>",
            f"    : Op<{own}, mnemonic, traits>;",
            "",
        ]
        for word, short, found in (
            ("Type", "Type", dialect.types),
            ("Attribute", "Attr", dialect.attributes),
        ):
            if found:
                fields.append(f"let useDefault{word}PrinterParser = 1;")
                parameters = "string name, string keyword, list<Trait> traits = []"
                bases.append(f"class {prefix}_{short}<{parameters}>")
                bases += [
                    *block(f"    : {short}Def<{own}, name, traits>", ["let mnemonic = keyword;"]),
                    "",
                ]
        return [
            f"//===- {prefix}.td - The {self.target.plain} dialect -*- tablegen -*-===//",
            *("", f"#ifndef {guard}", f"#define {guard}", ""),
            *(f'include "mlir/{name}.td"' for name in _INCLUDES),
            *("", *block(f"def {own} : Dialect", fields), ""),
            *bases,
            *self.vocabulary.declarations,
            *(line for each in self.kinds for line in each.tablegen),
            *(line for each in self.operations for line in each.tablegen),
            *(f"#endif // {guard}", ""),
        ]

    def _overlay(self) -> str | None:
        """The definitions of which the .td file does not say all."""
        dialect, context = self.dialect, self.target.context
        # A definition may hold a constant of another's kind, and must agree on its parameters.
        kept = [x.name for x in self.operations if not x.reads_back]
        if kept or not all(x.reads_back for x in self.kinds):
            kept[:0] = [x.name for x in self.kinds]
        if not (kept or dialect.is_open):
            return None
        definitions = {name: _spelled_out(dialect.definitions[name]) for name in kept}
        overlay = Dialect(
            dialect.name,
            definitions,
            dialect.interfaces,
            functions=dialect.functions,
            formats=dialect.formats,
            extends=True,
            is_open=dialect.is_open,
        )
        attachments = [
            Attachment(name, target, context.interface_values(target, name) or {})
            for name in dialect.interfaces
            for target in context.implementers(name)
        ]
        lead = "// What the C++ checks and parses. Load it beside the output of `irdlvm import`.\n"
        return lead + write_irdl(Library((overlay,), tuple(attachments)), context)


def _spelled_out(definition: Definition) -> Definition:
    """Without named constraints, since an import may give their names to others."""
    made = copies([*definition.constraints, *definition.roots], {})
    for constraint in made.values():
        constraint.use = None
    return with_constraints(definition, made)._replace(replaces=True)


def _heading(title: str) -> list[str]:
    rule = f"//==={'-' * 70}===//"
    return [rule, f"// {title}", rule, ""]


def _filled(template: str, words: Mapping[str, str]) -> str:
    text = (_TEMPLATES / template).read_text("utf-8")
    return re.sub(r"@([A-Z]+)@", lambda found: words[found[1]], text)
