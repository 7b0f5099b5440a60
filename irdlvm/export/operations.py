"""Exporting an operation."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from irdlvm.export.declarative import ANY_ATTRIBUTE, Stated, Tie, Vocabulary
from irdlvm.export.definitions import Exported
from irdlvm.export.formats import AssemblyFormat, Format
from irdlvm.export.layout import block
from irdlvm.export.parsers import ParserWriter
from irdlvm.export.printers import PrinterWriter
from irdlvm.export.rules import RuleWriter
from irdlvm.export.text import Untranslatable, cpp_string, mentions, td_string
from irdlvm.export.verifiers import VerifierWriter, checking
from irdlvm.irdl.graph import Root
from irdlvm.irdl.model import OperationDefinition, RegionSlot, Requirement, Slot, needs_segments

_TRAITS = {
    "terminator": "Terminator",
    "no_terminator": "NoTerminator",
    "single_block": "SingleBlock",
    "graph_region": "RegionKindInterface, HasOnlyGraphRegion",
    "isolated_from_above": "IsolatedFromAbove",
    "symbol": "Symbol",
    "symbol_table": "SymbolTable",
    "commutative": "Commutative",
    "recursive_memory_effects": "RecursiveMemoryEffects",
}
# MLIR wants methods for these, which the definition does not give.
_WITH_METHODS = ("function_like", "call_like", "branch_like", "region_branch", "elementwise")
_EFFECTS = {"read": "MemRead", "write": "MemWrite", "allocate": "MemAlloc", "free": "MemFree"}
_ITEMS = ("region", "successor")
_BUILDABLE = ("I1", "I8", "I16", "I32", "I64", "F16", "BF16", "F32", "F64", "Index")


class ExportedOperation(Exported):
    def __init__(
        self, definition: OperationDefinition, vocabulary: Vocabulary, rules: RuleWriter
    ) -> None:
        super().__init__(definition, vocabulary, rules)
        self.definition = definition
        self.members: list[str] = []
        self.stated: dict[tuple[str, str], Stated] = {}
        self.stated_roots: list[Root] = []  # Those of which ODS says all but their ties.
        self.ties, self.are_ties_stated = vocabulary.ties(self.graph, self.positions)
        self.traits = [*self._traits(), *self._effects(), *self._tie_traits()]
        self._positions()
        has_syntax = definition.format is not None and self._syntax()
        if methods := ", ".join(map(td_string, self._printing_methods(has_syntax))):
            self.traits.append(f"DeclareOpInterfaceMethods<OpAsmOpInterface, [{methods}]>")
        self._verifier()
        if self.members:
            self.fields += [
                "let extraClassDeclaration = [{",
                *(f"  {x}" for x in self.members),
                "}];",
            ]
            self.reads_back = False

    @property
    def tablegen(self) -> list[str]:
        arguments = [td_string(self.name.partition(".")[2])]
        arguments += [f"[{', '.join(self.traits)}]"] * bool(self.traits)
        return self.record(
            f"def {self.target.record(self.name)} : {self.target.prefix}_Op<{', '.join(arguments)}>"
        )

    def _traits(self) -> Iterator[str]:
        definition, traits = self.definition, self.definition.traits
        if "symbol" in traits and definition.results:
            self.target.omit(definition, "the trait 'symbol', since MLIR's symbols have no results")
            traits -= {"symbol"}
        yield from (_TRAITS[name] for name in _TRAITS if name in traits)
        for name in (name for name in _WITH_METHODS if name in traits):
            self._omit_hint(f"the trait '{name}', which checks nothing here but steers passes")
        if (
            "return_like" in traits
            and "terminator" in traits
            and not (definition.results or definition.successors)
        ):
            yield "ReturnLike"
        elif "return_like" in traits:
            self._omit_hint("the trait 'return_like', which MLIR has only for plain terminators")
        if "constant_like" in traits:
            yield from self._constant()
        for role, slots in (("Operand", definition.operands), ("Result", definition.results)):
            open_count = sum(slot.variadicity != "single" for slot in slots)
            if needs_segments(slots) and not open_count:
                self.target.omit(definition, "its segment sizes, since all its groups are single")
            elif needs_segments(slots) or open_count > 1:
                yield (
                    f"AttrSized{role}Segments"
                    if needs_segments(slots)
                    else f"SameVariadic{role}Size"
                )
        if self._has_own_parents():
            names = [td_string(self.target.classes[x]) for x in definition.parents]
            yield f"ParentOneOf<[{', '.join(names)}]>" if names[1:] else f"HasParent<{names[0]}>"
        if "symbol" in traits:
            if definition.regions and "public_declarations" not in traits:
                test = "(*this)->getNumRegions() && (*this)->getRegion(0).empty()"
                self.members += block("bool isDeclaration()", [f"return {test};"])
            if any(
                x.name == "sym_name" and x.variadicity != "single" for x in definition.attributes
            ):
                self.members.append("bool isOptionalSymbol() { return true; }")
            self.reads_back = False

    def _omit_hint(self, what: str) -> None:
        self.target.omit(self.definition, what, alters_verdicts=False)

    def _printing_methods(self, has_syntax: bool) -> Iterator[str]:
        definition = self.definition
        if definition.default_dialect and has_syntax:  # Generic form is read without it.
            lines = [f"return {cpp_string(definition.default_dialect)};"]
            self.define(f"StringRef {self.cpp_class}::getDefaultDialect()", lines)
            yield "getDefaultDialect"
        names, results = definition.result_names, definition.results
        has_fields = any(sign in name for name in names for sign in "{|")
        if names and (has_fields or not all(self.positions.is_plain("result", x) for x in results)):
            self._omit_hint("the names of its results in print")
        elif names:
            lines = [
                f"setName({self.positions.getter('result', slot)}(), {cpp_string(name)});"
                for slot, name in zip(results, names, strict=False)
            ]
            head = f"void {self.cpp_class}::getAsmResultNames(OpAsmSetValueNameFn setName)"
            self.define(head, lines)
            yield "getAsmResultNames"

    def _has_own_parents(self) -> bool:
        return bool(self.definition.parents) and all(
            x in self.target.classes for x in self.definition.parents
        )

    def _constant(self) -> Iterator[str]:
        definition = self.definition
        values = [x for x in definition.attributes if x.variadicity == "single"]
        if (
            definition.operands
            or len(values) != 1
            or [x.variadicity for x in definition.results] != ["single"]
        ):
            self._omit_hint("the trait 'constant_like', without one attribute and one result")
            return
        self.let("hasFolder", "1")
        self.define(
            f"OpFoldResult {self.cpp_class}::fold(FoldAdaptor)",
            [f"return {self.positions.attribute(values[0])};"],
        )
        yield "ConstantLike"

    def _effects_on(self, name: str | None) -> list[str]:
        declared = {x.name for x in (*self.definition.operands, *self.definition.results)}
        effects = self.definition.effects or ()
        return list(
            dict.fromkeys(
                _EFFECTS[x.kind] for x in effects if (x.on if x.on in declared else None) == name
            )
        )

    def _effects(self) -> Iterator[str]:
        definition = self.definition
        if "may_not_terminate" in definition.traits:
            return
        if anywhere := self._effects_on(None):
            yield f"MemoryEffects<[{', '.join(anywhere)}]>"
        elif definition.effects == () or ("pure" in definition.traits and not definition.effects):
            # `Pure` would also let a pass move it to where it has undefined behaviour.
            yield "Pure" if "AlwaysSpeculatable" in definition.interfaces else "NoMemoryEffect"

    def _quoted(self, slot: Slot) -> str:
        role = "operand" if slot in self.definition.operands else "result"
        return td_string(self.positions.name(role, slot))

    def _tie_traits(self) -> Iterator[str]:
        equal: dict[Slot, list[Slot]] = {}
        for tie in self.ties:
            if not tie.getter:
                equal.setdefault(tie.source, [tie.source]).append(tie.target)
        yield from (f"AllTypesMatch<[{', '.join(map(self._quoted, x))}]>" for x in equal.values())
        for tie in (tie for tie in self._spread_ties() if tie.getter):
            source, target = self._quoted(tie.source), self._quoted(tie.target)
            summary = td_string(f"'{target[1:-1]}' has the type that is in '{source[1:-1]}'")
            yield f"TypesMatchWith<{summary}, {source}, {target}, {td_string(tie.getter)}>"

    def _spread_ties(self) -> list[Tie]:
        """ODS infers in one step, so a part is tied to each position that equals it."""
        spread = list(self.ties)
        for tie in self.ties if self.definition.format else ():
            peers = (x.target for x in self.ties if not x.getter and x.source == tie.target)
            spread += [tie._replace(target=peer) for peer in peers if tie.getter]
        return spread

    def _positions(self) -> None:
        lists: dict[str, list[str]] = {
            "operand": [],
            "attribute": [],
            "result": [],
            "region": [],
            "successor": [],
        }
        for root in self.graph.roots:
            slot = root.slot
            if isinstance(slot, Requirement):
                is_stated = slot not in self.definition.requirements and self._has_own_parents()
                self.stated_roots += [root] * is_stated
            elif root.role == "attribute" and slot.name in self.positions.undeclared:
                if slot.variadicity != "single" or self.target.dialect.uses_properties:
                    what = f"'{slot.name}' as a property, since ODS cannot have that name"
                    self.target.omit(self.definition, what)
            else:
                stated = self.stated[root.role, slot.name] = self._state(root, slot)
                is_stated = stated.is_exact and not (
                    root.role in _ITEMS and self.positions.is_merged(root.role)
                )
                self.stated_roots += [root] * is_stated
                text = stated.text
                if root.role in ("operand", "result") and (effects := self._effects_on(slot.name)):
                    wrapper = "Arg" if root.role == "operand" else "Res"
                    text = f'{wrapper}<{text}, "", [{", ".join(effects)}]>'
                lists[root.role].append(f"{text}:${self.positions.name(root.role, slot)}")
        for role in _ITEMS:
            if self.positions.is_merged(role):
                lists[role] = [f"Variadic{role.title()}<Any{role.title()}>:$all_{role}s"]
        lists["operand"] += lists.pop("attribute")
        heads = {"operand": ("arguments", "ins"), "result": ("results", "outs")}
        for role, entries in lists.items():
            field, head = heads.get(role, (f"{role}s", role))
            if entries:
                self.let(field, f"({head} {', '.join(entries)})")

    def _state(self, root: Root, slot: Slot | RegionSlot) -> Stated:
        if isinstance(slot, RegionSlot):
            text = "AnyRegion" if slot.blocks is None else f"SizedRegion<{slot.blocks}>"
            return Stated(
                text if slot.variadicity == "single" else f"VariadicRegion<{text}>",
                slot.arguments is None,
            )
        if root.role == "successor":
            return Stated(
                "AnySuccessor"
                if slot.variadicity == "single"
                else "VariadicSuccessor<AnySuccessor>",
                False,
            )
        if root.role == "attribute":
            self.reads_back &= slot.default is None
            return self.vocabulary.attribute(slot, root.term)
        return self.vocabulary.group(root)

    def _syntax(self) -> bool:
        """Whether the format could be carried over."""
        definition = self.definition
        format_ = Format(definition, self.target.context)
        records = {
            name
            for (role, name), x in self.stated.items()
            if role == "attribute" and not mentions([x.text], rf"{ANY_ATTRIBUTE}\b")
        }
        buildable = {name for (role, name), x in self.stated.items() if x.text in _BUILDABLE}
        assembly = AssemblyFormat(format_, self.positions, records)
        try:
            self.let("assemblyFormat", td_string(assembly.text(self._spread_ties(), buildable)))
            self.support.update(["Syntax"] * assembly.uses_keyword)
            self.reads_back &= not assembly.uses_keyword
            return True
        except Untranslatable:
            pass
        try:
            lines = ParserWriter(format_, self.positions, self.rules).operation(definition)
            printing = PrinterWriter(format_, self.positions, {}).lines()
        except Untranslatable as failure:
            self.target.omit(definition, f"its format, for {failure}; it has only generic form")
            self.reads_back = False
            return False
        self.let("hasCustomAssemblyFormat", "1")
        self.support.add("Syntax")
        if mentions(lines, "emitError"):
            lines.insert(
                0, "auto emitError = [&] { return parser.emitError(parser.getNameLoc()); };"
            )
        head = f"ParseResult {self.cpp_class}::parse(OpAsmParser &parser, OperationState &result)"
        self.define(head, lines, "parser.getContext()")
        self.define(f"void {self.cpp_class}::print(OpAsmPrinter &p)", printing)
        return True

    def _terms(self) -> dict[str, str]:
        """The C++ of each name that a rule may use."""
        positions = self.positions
        terms = {"self": "getOperation()"}
        for attribute in self.definition.attributes:
            with suppress(Untranslatable):  # Then a rule that reads it is left out.
                terms[attribute.name] = positions.attribute(attribute)
        for role, slots in positions.lists.items():
            for slot in slots:
                name, getter = slot.name, f"{positions.getter(role, slot)}()"
                group = "Term::of({})" + ".only()" * (slot.variadicity != "variadic")
                if role in _ITEMS:
                    is_plain = positions.is_plain_item(role, slot)
                    terms[name] = getter if is_plain else group.format(positions.items(role, slot))
                elif positions.is_plain(role, slot):
                    terms[name], terms[f"values({name})"] = f"{getter}.getType()", f"Term({getter})"
                else:
                    terms[name] = group.format(positions.types(role, slot))
                    terms[f"values({name})"] = group.format(positions.values(role, slot))
        return terms

    def _verifier(self) -> None:
        definition = self.definition
        writer = VerifierWriter(self.graph, self.positions, self.rules, {})
        checks = writer.statements(self.stated_roots, self.are_ties_stated)
        if "prefixed_attributes" in definition.traits:
            checks.append("check.expectPrefixedAttributes();")
        lines = list(self.further_checks(definition, self._terms()))
        if not (lines or checks):
            return
        self.support.add("Constraints")
        if mentions(lines, "emitError"):
            lines.insert(0, "auto emitError = [&] { return emitOpError(); };")
        if checks:
            lines = checking("Checker check(*this);", checks, lines)
        else:
            lines.append("return success();")
        if any(x.owner == "symbol" for x in definition.requirements):
            self.traits.append("DeclareOpInterfaceMethods<SymbolUserOpInterface>")
            method = "verifySymbolUses(SymbolTableCollection &tables)"
            self.define(f"LogicalResult {self.cpp_class}::{method}", lines)
        else:
            self.let("hasVerifier", "1")
            self.define(f"LogicalResult {self.cpp_class}::verify()", lines)
