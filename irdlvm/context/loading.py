"""Adding dialects to a copy of a registry, which the context adopts only if all is well."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from irdlvm.context.linker import ConstantResolver, Linker
from irdlvm.context.module import Module
from irdlvm.context.queries import Queries
from irdlvm.context.registry import Registry
from irdlvm.context.stock import READER, stock_dialect
from irdlvm.diagnostics import Diagnostic, DiagnosticError, LoadError, Origin, error, note
from irdlvm.interp import Option, Session
from irdlvm.ir import Attribute
from irdlvm.ir.source import Source
from irdlvm.irdl import constraints as c
from irdlvm.irdl.checks import check_constraints, check_definition, check_dialect
from irdlvm.irdl.files import IrdlFile
from irdlvm.irdl.graph import CompileError
from irdlvm.irdl.model import (
    Attachment,
    Definition,
    Dialect,
    Library,
    OperationDefinition,
    inference_name,
)
from irdlvm.irdl.overlays import amended_names, extended, refuse_redefinition
from irdlvm.irdl.reader import Outline
from irdlvm.syntax.variables import FormatError
from irdlvm.vm import Program

IMAGE_MAGIC = b"\x89IRDLBC\n"
_MAY_NOT_COMPILE = {c.Not, c.Compare, c.Each, c.Sequence, c.Predicate}


class Load:
    """One atomic load. `find_more` may add the dialects that these refer to."""

    def __init__(
        self, base: Registry, find_more: Callable[[Load, str], None], allow_unregistered: bool
    ) -> None:
        self.registry = base.copy()
        self.registry.find_dialect = self._find
        self._find_more = find_more
        self._allow_unregistered = allow_unregistered
        self._outlines: list[Outline] = []
        self._libraries: list[Library] = []
        self._overlays: list[Dialect] = []  # They wait, since what they extend may come later.
        self._amended: dict[str, list[str]] = {}  # By dialect: what its overlays add or change.
        self._linker = Linker(self.registry)
        self._queries = Queries(self.registry)
        self._constraints: dict[str, list[c.Constraint]] = {}  # Of each definition, reached or not.
        self._checked: set[Attribute] = set()

    def _find(self, name: str) -> Dialect | None:
        self._find_more(self, name)
        return self.registry.dialects.get(name) or stock_dialect(name)

    def add_source(self, source: Source) -> None:
        if source.text[: len(IMAGE_MAGIC)] != IMAGE_MAGIC:
            self._add_text(source, {})
            return
        from irdlvm.context.image import read_image

        image = read_image(source.text[: source.size], source.name)
        for name, text in image.sources:
            self._add_text(Source(text, name), image.programs, is_stored=True)

    def _add_text(
        self, source: Source, programs: dict[str, Program], is_stored: bool = False
    ) -> None:
        options = Option.VERIFY | (Option.ALLOW_UNREGISTERED if self._allow_unregistered else 0)
        module = Module.read(READER, source, (0, source.size), options, run_verifiers=False)
        if not module.report.ok:
            raise LoadError(*module.report.diagnostics)
        self.add_outline(Outline(self.file(module.session, source, is_stored)), programs)

    def file(self, session: Session, source: Source, is_stored: bool = False) -> IrdlFile:
        resolver = ConstantResolver(self.registry, allow_unregistered=True)
        return IrdlFile(session, source, resolver, is_stored)

    def add_outline(self, outline: Outline, programs: dict[str, Program]) -> None:
        for dialect in outline.dialects:
            self._add_dialect(dialect)
            own = {name: programs[name] for name in dialect.definitions if name in programs}
            self.registry.precompiled.update(own)
        self._outlines.append(outline)

    def _add_dialect(self, dialect: Dialect) -> None:
        if dialect.extends:
            self._overlays.append(dialect)
            return
        earlier = self.registry.dialects.setdefault(dialect.name, dialect)
        if earlier is not dialect:
            notes = [note("it is first defined here", earlier.origin)] if earlier.origin else []
            message = f"dialect '{dialect.name}' is already loaded"
            raise LoadError(error(message, dialect.origin, *notes))

    def add_library(self, library: Library, extend: bool) -> None:
        for dialect in library.dialects:
            earlier = self.registry.dialect(dialect.name) if extend else None
            if earlier is not None:
                refuse_redefinition(earlier.definitions, dialect.definitions)
            self._add_dialect(dialect if earlier is None else dialect._replace(extends=True))
        self._libraries.append(library)

    def _apply_overlays(self) -> None:
        while self._overlays:
            overlay = self._overlays.pop(0)
            base = self.registry.dialect(overlay.name)
            if base is None:
                message = f"there is no dialect '{overlay.name}' to extend; load it too"
                raise LoadError(error(message, overlay.origin))
            self.registry.dialects[overlay.name] = extended(base, overlay)
            names = self._amended.setdefault(overlay.name, [])
            names += amended_names(base, overlay)
            for name in names:
                self.registry.precompiled.pop(name, None)

    def _read(self, outline: Outline) -> Library:
        self._apply_overlays()
        library = outline.library()
        for lazy, read in zip(outline.dialects, library.dialects, strict=True):
            if self.registry.dialects.get(lazy.name) is lazy:  # Now its file can be freed.
                self.registry.dialects[lazy.name] = read
        return library

    def _definitions(self, dialect: Dialect) -> list[Definition]:
        """Those of the dialect or overlay, with every amendment."""
        whole = self.registry.dialects[dialect.name].definitions
        names = self._amended[dialect.name] if dialect.extends else dialect.definitions
        return [whole[name] for name in dict.fromkeys(names)]

    def finish(self) -> Library:
        """Read and check all that was added. Reading may add further files."""
        libraries: list[Library] = []
        while self._outlines or self._libraries:
            fresh, self._libraries = self._libraries, []
            while self._outlines:
                fresh.append(self._read(self._outlines.pop(0)))
            self._apply_overlays()
            self.registry.attachments += [x for library in fresh for x in library.attachments]
            _raise_any(x for library in fresh for x in self._check_model(library))
            libraries += fresh
        _raise_any(x for library in libraries for x in self._check_by_running(library))
        return Library(
            tuple(dialect for library in libraries for dialect in library.dialects),
            tuple(attachment for library in libraries for attachment in library.attachments),
        )

    def _check_model(self, library: Library) -> Iterator[Diagnostic]:
        for dialect in library.dialects:
            yield from check_dialect(dialect)
            for named in dialect.constraints.values():
                yield from check_constraints(
                    c.reachable([named.result]), self.registry, named.origin
                )
            for definition in self._definitions(dialect):
                own = c.reachable([*definition.constraints, *definition.roots])
                self._constraints[definition.name] = own
                yield from check_definition(definition, self.registry)
                yield from check_constraints(own, self.registry, definition.origin)
            for interface in dialect.interfaces.values():
                constraints = c.reachable(slot.constraint for slot in interface.values)
                yield from check_constraints(constraints, self.registry, interface.origin)

    def _check_by_running(self, library: Library) -> Iterator[Diagnostic]:
        """What can only be checked once every definition is whole."""
        definitions = [x for dialect in library.dialects for x in self._definitions(dialect)]
        pairs = [(definition, self._constraints[definition.name]) for definition in definitions]
        for dialect in (x for x in library.dialects if x.functions):
            self._linker.rulebook.check_functions(self.registry.dialects[dialect.name])
        _raise_any(x for pair in pairs for x in self._check_rules(*pair))
        _raise_any(x for pair in pairs for x in self._check_compiles(*pair))
        for definition, own in pairs:
            for constraint in own:
                if isinstance(constraint, c.Is) and constraint.value not in self._checked:
                    yield from self._check_constant(
                        constraint.value, constraint.origin or definition.origin
                    )
            for slot in (
                definition.attributes
                if isinstance(definition, OperationDefinition)
                else definition.parameters
            ):
                if slot.default:
                    yield from self._check_constant(slot.default, slot.origin)
                    alone = OperationDefinition(
                        definition.name.lstrip("!#"),
                        attributes=(slot._replace(variadicity="optional"),),
                    )
                    yield from self._check_values(alone, {}, "has a bad default:", slot.origin)
        for attachment in library.attachments:
            yield from self._check_attachment(attachment)

    def _check_rules(
        self, definition: Definition, constraints: Iterable[c.Constraint]
    ) -> Iterator[Diagnostic]:
        programs = [(x.program_name, x.origin) for x in constraints if isinstance(x, c.Holds)]
        programs += [(definition.name, None)] if definition.rules else []
        inferences = (i for i, rule in enumerate(definition.rules) if rule.infers is not None)
        programs += [(inference_name(definition, number), None) for number in inferences]
        if definition.bytecode:
            programs += [(name, None) for name in self._rules_of_encoding(definition)]
        for name, origin in programs:
            try:
                self._linker.rules(name)
            except LoadError as failure:
                where = origin or definition.origin
                yield from (
                    x if x.location else error(x.message, where) for x in failure.diagnostics
                )

    def _check_compiles(
        self, definition: Definition, constraints: Iterable[c.Constraint]
    ) -> Iterator[Diagnostic]:
        try:
            if not _MAY_NOT_COMPILE.isdisjoint(map(type, constraints)):
                self._linker.program(definition.name)
            if definition.format is not None:
                self._linker.syntax(definition.name)
        except CompileError as failure:
            yield error(f"'{definition.name}' cannot be compiled: {failure}", definition.origin)
        except (FormatError, DiagnosticError) as failure:
            reason = (
                failure.diagnostics[0].message if isinstance(failure, DiagnosticError) else failure
            )
            yield error(
                f"the format of '{definition.name}' is refused: {reason}", definition.origin
            )

    def _rules_of_encoding(self, definition: Definition) -> list[str]:
        """Raises LoadError if its `irdlvm.bytecode` is wrong."""
        from irdlvm.mlirbc.encodings import codes_name

        if not isinstance(definition, OperationDefinition):
            self._linker.encoding(codes_name(definition.name[0], definition.dialect))
        return [x for x in self._linker.encoding(definition.name).constants if isinstance(x, str)]

    def _check_constant(self, value: Attribute, origin: Origin | None) -> Iterator[Diagnostic]:
        self._checked.add(value)
        is_parsed = origin is not None and all(x.dialect == "builtin" for x in value.walk())
        if not is_parsed and value.kind != "#irdlvm.operation":
            found = self._queries.check_attribute(value, allow_unregistered=True).diagnostics
            yield from (error(x.message, origin, *x.notes) for x in found if x.severity == "error")

    def _check_values(
        self,
        definition: OperationDefinition,
        values: dict[str, Attribute],
        lead: str,
        origin: Origin | None,
    ) -> Iterator[Diagnostic]:
        queries = Queries(self.registry, definition)
        report = queries.check_operation(definition.name, (), (), values, allow_unregistered=True)
        for found in report.diagnostics:
            if found.severity == "error":
                reason = found.message.removeprefix(f"'{definition.name}' op ")
                yield error(f"'{definition.name}' {lead} {reason}", origin, *found.notes)

    def _check_attachment(self, attachment: Attachment) -> Iterator[Diagnostic]:
        name, target, values, origin = attachment
        interface = self.registry.interface(name)
        if interface is None:
            yield error(f"unknown interface '{name}'", origin)
            return
        if isinstance(target, Attribute):
            yield from self._check_constant(target, origin)
        elif target.startswith(("!", "#")):
            yield from check_constraints([c.Base(target)], self.registry, origin)
        elif (owner := self.registry.owner(target)) is None or (
            target not in owner.definitions and not owner.is_partial
        ):
            yield error(f"there is no operation '{target}' to attach '{name}' to", origin)
        first = next(x for x in self.registry.attached(name) if x.target == target)
        if first is not attachment:
            earlier = note("it is first attached here", first.origin)
            yield error(f"'{name}' is already attached to '{target}'", origin, earlier)
        for key in sorted(set(values).difference(slot.name for slot in interface.values)):
            yield error(f"interface '{name}' has no value '{key}'", origin)
        definition = OperationDefinition(name, attributes=interface.values)
        if interface.values:
            yield from self._check_values(definition, dict(values), "is attached wrongly:", origin)


def _raise_any(diagnostics: Iterable[Diagnostic]) -> None:
    if found := dict.fromkeys(diagnostics):
        raise LoadError(*found)


def check_irdl_program(
    registry: Registry, session: Session, source: Source
) -> Iterable[Diagnostic]:
    """The errors that loading a program's dialects would give, in place of any of those names."""
    load = Load(registry, lambda *_: None, allow_unregistered=True)
    try:
        outline = Outline(load.file(session, source))
        for dialect in outline.dialects:
            if not dialect.extends:
                load.registry.dialects.pop(dialect.name, None)
        load.registry.attachments.clear()
        load.add_outline(outline, {})
        load.finish()
    except LoadError as failure:
        return failure.diagnostics
    return ()
