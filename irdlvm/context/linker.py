"""What the core asks of Python, and the sessions that keep the answers between requests."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from irdlvm.context.registry import Registry, Stale
from irdlvm.context.rulebook import RULE_SIGILS, Rulebook
from irdlvm.diagnostics import Diagnostic, DiagnosticError
from irdlvm.interp import Flag, FormatParser, FormatPrinter, Option, Session
from irdlvm.ir import I32, UNIT, ArrayAttr, Attribute, DenseArrayAttr, IntegerAttr, Opaque
from irdlvm.ir.attributes import SPELLER, decode, encode
from irdlvm.ir.source import Source
from irdlvm.ir.spelling import spell_in
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition, needs_segments
from irdlvm.vm import Program

# The compilers are imported where they are used, since a program of stock dialects needs none.
if TYPE_CHECKING:
    from irdlvm.irdl.graph import Graph

Description = tuple[int, str | None, str | None]
_CHECKS = Flag.HAS_VERIFIER | Flag.HAS_RULES | Flag.HAS_NATIVE_CHECKS
ACCEPT_ALL = Program(bytes(4), (), 0)
_OWN_TYPE = "!-type"  # An alias that no file is likely to define.
_ALIAS = r'"(?:\\.|[^"\\])*"|([#!][\w$-]+)(?![\w$.<-])'


class Linker:
    is_provisional = False  # Then `str()` does not take the syntax of types from it.

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.optimisations: dict[str, bool] = {}  # Those to switch off, for tests and benchmarks.
        self.idle: list[Session[Attribute]] = []
        self._programs: dict[str, Program] = {}
        self._formats: dict[str, Program] = {}
        self._printers: dict[str, Program] = {}
        self._encodings: dict[str, Program] = {}
        self._graphs: dict[str, Graph] = {}
        self.explanations: dict[object, Any] | None = None if registry.has_hooks else {}
        self.rulebook = Rulebook(registry, self.definition, self.constant)
        self._defaults: dict[str, dict[str, Attribute]] = {}

    def session(self) -> Session[Attribute]:
        try:
            return self.idle.pop()
        except IndexError:
            return Session(self, Attribute)

    def release(self, session: Session) -> None:
        if session.recycle():
            self.idle.append(session)

    def is_plainly_valid(self, text: bytes, options: int) -> bool:
        """The short way for a small program. False also when anything is left for Python."""
        session = self.session()
        try:
            count = session.run(text, 0, len(text), options)
        except Stale:
            return False
        self.release(session)
        return not count

    def definition(self, name: str) -> Definition | None:
        return self.registry.definition(name)

    def owner(self, name: str) -> Dialect | None:
        return self.registry.owner(name)

    def loaded_names(self) -> list[str]:
        return [name for dialect in self.registry.dialects.values() for name in dialect.definitions]

    def graph(self, name: str) -> Graph:
        """For explaining an error."""
        from irdlvm.irdl.graph import Graph

        if name not in self._graphs:
            self._graphs[name] = Graph(self._required(name), self.registry)
        return self._graphs[name]

    def _required(self, name: str) -> Definition:
        definition = self.definition(name)
        assert definition is not None, name
        return definition

    def describe(self, name: str, is_operation: bool) -> Description:
        if name.startswith("?") and not is_operation:
            return self.rulebook.hook_flags(name), None, None
        if name.startswith(tuple(RULE_SIGILS)) and not is_operation:
            return 0, None, None
        definition = self.definition(name) if is_operation != name.startswith(("!", "#")) else None
        if definition is None:
            if not is_operation and self.registry.has_view(name):
                return Flag.KEPT_OPAQUE, None, None
            dialect = self.registry.owner(name)
            if dialect and not is_operation and dialect.leaves_to_cpp(name):
                return Flag.KEPT_OPAQUE | self.rulebook.native_flags(dialect.name, True), None, None
            if dialect and dialect.is_open and is_operation:
                return Flag.KEPT_OPAQUE, None, None
            return Flag.DIALECT_KNOWN if dialect and not dialect.is_partial else 0, None, None
        from irdlvm.syntax.scanning import has_own_syntax

        flags = Flag.DEFINED | self.rulebook.flags(definition)
        for trait in definition.traits:
            flags |= Flag.__members__.get(trait.upper(), 0)
        is_native = bool(self.registry.syntax_plugin(name))
        if is_native or has_own_syntax(definition):
            flags |= Flag.HAS_SYNTAX
        if (dialect := self.registry.owner(name)) and dialect.is_external:
            flags |= Flag.EXTERNAL
        if self.has_verifier(definition):
            flags |= Flag.HAS_VERIFIER
        if not isinstance(definition, OperationDefinition):
            if not self.is_provisional:
                SPELLER.follow(name, self)
            return flags, None, None
        if [region.variadicity for region in definition.regions] == ["single"]:
            flags |= Flag.HAS_REGION
        if any(x.name == "sym_name" and x.variadicity != "single" for x in definition.attributes):
            flags |= Flag.OPTIONAL_SYMBOL
        if dialect and dialect.uses_properties:
            has_segments = needs_segments(definition.operands)
            flags |= Flag.SEGMENTS_PROPERTY * has_segments
            if not (has_segments or definition.attributes or needs_segments(definition.results)):
                flags |= Flag.NO_PROPERTIES * ("symbol" not in definition.traits)
        return flags, definition.default_dialect, definition.implicit_terminator

    def no_segments(self, name: str) -> Attribute:
        """The segment sizes of an operation without operands."""
        definition = self._required(name)
        assert isinstance(definition, OperationDefinition)
        return DenseArrayAttr.get(I32, [0] * len(definition.operands))

    def has_verifier(self, definition: Definition) -> bool:
        verifiers = self.registry.verifiers
        is_supplied = any(check in verifiers for check in definition.native_checks)
        return bool(definition.verifier) or definition.name in verifiers or is_supplied

    def compiled_earlier(self, name: str) -> Program | None:
        return self.registry.precompiled.get(name)

    def program(self, name: str) -> Program:
        if name not in self._programs:
            self._programs[name] = self.compiled_earlier(name) or self._compiled(name)
        return self._programs[name]

    def _compiled(self, name: str) -> Program:
        from irdlvm.vm.codegen import compile_definition
        from irdlvm.vm.scheduling import Optimisations

        optimisations = Optimisations(**self.optimisations)
        return compile_definition(self._required(name), self.registry, optimisations)

    def syntax(self, name: str) -> Program:
        from irdlvm.syntax.parsing import compile_parser

        if name not in self._formats:
            is_native = bool(self.registry.syntax_plugin(name))
            self._formats[name] = compile_parser(self._required(name), self, is_native)
        return self._formats[name]

    def printer(self, name: str) -> Program:
        from irdlvm.syntax.printing import compile_printer

        if name not in self._printers:
            is_native = bool(self.registry.syntax_plugin(name))
            self._printers[name] = compile_printer(self._required(name), self, is_native)
        return self._printers[name]

    def encoding(self, name: str) -> Program:
        """How bytecode holds a definition. For "!dialect." or "#dialect.", the dialect's codes."""
        from irdlvm.mlirbc.encodings import codes_name, compile_codes, compile_encoding

        if name not in self._encodings:
            dialect = self.owner(name)
            if name[0] in "!#" and name == codes_name(name[0], name[1:].partition(".")[0]):
                self._encodings[name] = compile_codes(dialect, name[0])
            else:
                assert dialect is not None, name
                self._encodings[name] = compile_encoding(self._required(name), dialect)
        return self._encodings[name]

    def run_plugin(
        self, owner: str, name: str, arguments: Attribute, access: FormatParser | FormatPrinter
    ) -> bool:
        """Returns whether there is one, for the directive or for the definition `owner`."""
        from irdlvm.syntax.plugins import SyntaxPlugin, run_plugin

        hooks = self.registry.syntax_plugin(name)
        if hooks is None:
            return False
        try:
            run_plugin(SyntaxPlugin(*hooks), name == owner, arguments, access)
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError):
            if name in self.registry.syntax_plugins:
                raise
            # A stock plugin expects valid parts, as its parser would make them.
            if isinstance(access, FormatParser):
                access.fail("a type or attribute before this is not what the syntax needs")
            access.fail()
        return True

    def infer_types(self, name: str, inputs: Attribute) -> Attribute | None:
        """For a format: what a plugin infers, `unit` if it cannot, or None if there is none."""
        from irdlvm.syntax.plugins import inferred_types

        infer = self.registry.inferences.get(name)
        return (inferred_types(infer, inputs, self.constant) or UNIT) if infer else None

    def spell(self, attribute: Attribute, limit: int | None = None) -> str:
        session = self.session()
        text = spell_in(session, attribute, limit)
        self.release(session)
        return text

    def rules(self, name: str) -> Program:
        return self.rulebook.compiled(name).program

    def rule_notes(self, name: str, address: int) -> list[Diagnostic]:
        return self.rulebook.compiled(name).notes(address)

    def native_checks(self, name: str) -> list[str]:
        return self.rulebook.native_checks(name)

    def has_trait(self, name: str, trait: str) -> bool:
        return self.registry.has_trait(name, trait)

    def evaluate(self, rule: str, inputs: Sequence[Attribute | None]) -> Attribute | None:
        session = self.session()
        value = session.evaluate(rule, inputs)
        self.release(session)
        return value

    def holds(self, rule: str, subject: Attribute) -> bool:
        value = self.evaluate(rule, [subject])
        return isinstance(value, IntegerAttr) and value.value != 0

    def constant(self, text: str) -> Attribute:
        return TrustingLinker(self.registry).parse_constant(text)

    def defaults(self, name: str) -> Mapping[str, Attribute]:
        if name not in self._defaults:
            definition = self.definition(name)
            if not isinstance(definition, OperationDefinition):
                return {}
            self._defaults[name] = {x.name: x.default for x in definition.attributes if x.default}
        return self._defaults[name]

    def predicate(self, name: Attribute, subject: Attribute) -> bool | None:
        predicate = self.registry.predicate(decode(name.data))
        return None if predicate is None else bool(predicate(subject))

    def view(self, name: Attribute, subject: Attribute) -> Attribute | None:
        kind = decode(name.data)
        view = self.registry.views.get(kind)
        found = subject.kind
        if isinstance(subject, Opaque):
            found = subject.kind[0] + re.split(r"[^\w$.-]", decode(subject.data), maxsplit=1)[0]
        parameters = view(subject) if view and found == kind else None
        return None if parameters is None else ArrayAttr.get(parameters)


class TrustingLinker(Linker):
    """Reads the constants of a dialect that is being loaded. They are verified afterwards."""

    is_provisional = True

    def describe(self, name: str, is_operation: bool) -> Description:
        from irdlvm.irdl.reader import may_have_syntax

        dialect = self.registry.owner(name)
        definitions = dialect.definitions if dialect else {}
        if name in definitions and not may_have_syntax(definitions, name):
            return Flag.DEFINED | Flag.VECTOR_ELEMENT | Flag.MEMREF_ELEMENT, None, None
        return super().describe(name, is_operation)[0] & ~_CHECKS, None, None

    def program(self, name: str) -> Program:
        return ACCEPT_ALL

    def parse_constant(
        self, text: str, options: int = 0, aliases: Mapping[str, Attribute] | None = None
    ) -> Attribute:
        data = encode(text)
        session = Session(self, Attribute)
        if not session.run(data, 0, len(data), Option.ONE_ATTRIBUTE | options, aliases):
            return session.parsed_attribute
        from irdlvm.context.findings import diagnose

        raise DiagnosticError(*diagnose(self, self.registry, session, Source(data, "<constant>")))


def _used(opaque: Opaque) -> list[str]:
    """The aliases that its text names."""
    body = opaque.body
    return list(filter(None, re.findall(_ALIAS, body))) if "#" in body or "!" in body else []


class ConstantResolver:
    """Resolves the references and constants of an IRDL file in a registry."""

    def __init__(self, registry: Registry, allow_unregistered: bool = False) -> None:
        self.registry = registry
        self.dialect = registry.dialect
        self.options = Option.ALLOW_UNREGISTERED if allow_unregistered else 0

    def read_constant(self, attribute: Attribute, aliases: Mapping[str, Attribute]) -> Attribute:
        """The text of a dialect's type may use the file's aliases, which are read first."""
        needed: set[str] = set()
        pending = [attribute]
        while pending:
            for part in pending.pop().walk():
                used = _used(part) if isinstance(part, Opaque) else []
                fresh = {name for name in used if name in aliases} - needed
                needed |= fresh
                pending += [aliases[name] for name in fresh]
        known: dict[str, Attribute] = {}
        for name in filter(needed.__contains__, aliases):
            known[name] = self._reread(aliases[name], known)
        return self._reread(attribute, known)

    def _reread(self, attribute: Attribute, aliases: Mapping[str, Attribute]) -> Attribute:
        linker = TrustingLinker(self.registry)

        def read(part: Attribute) -> Attribute:
            if not isinstance(part, Opaque):
                return part
            text = f"{part.kind[0]}{part.namespace}<{part.body}>"
            used = {name: aliases[name] for name in _used(part) if name in aliases}
            if part.parameters:
                text += f" : {_OWN_TYPE}"
                used[_OWN_TYPE] = part.parameters[0]
            return linker.parse_constant(text, self.options, used)

        return attribute.map(read)
