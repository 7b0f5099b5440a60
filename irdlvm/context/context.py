"""The context: loaded dialects, and verifying programs against them."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from irdlvm.context.discovery import find_file, installed_dialects, overlays_beside
from irdlvm.context.linker import Linker
from irdlvm.context.module import VALID, Module
from irdlvm.context.packs import PackedLinker
from irdlvm.context.registry import Hook, Registry, Stale
from irdlvm.context.stock import new_registry, stock_dialect, stock_names
from irdlvm.diagnostics import Diagnostic, DiagnosticError, LoadError, Report, error, limited
from irdlvm.interp import Option
from irdlvm.ir import I32, Attribute, DenseArrayAttr, Operation
from irdlvm.ir.source import Source
from irdlvm.irdl.constraints import Constraint
from irdlvm.irdl.model import (
    SEGMENT_ATTRIBUTES,
    Definition,
    Dialect,
    Library,
    OperationDefinition,
)
from irdlvm.irdl.parts import BUILTINS
from irdlvm.locks import ProcessLock
from irdlvm.vm import Program

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from irdlvm.context.inferred import RuleInference
    from irdlvm.context.loading import Load
    from irdlvm.context.queries import Queries
    from irdlvm.context.results import ResultInference

Path = str | os.PathLike[str]
Text = str | bytes | bytearray | memoryview
_Result = TypeVar("_Result")
_VERIFY = int(Option.VERIFY)
_ALLOW_UNREGISTERED = int(Option.ALLOW_UNREGISTERED)
_REMEMBERED_TEXTS = 1024
_SMALL_PROGRAM = 4096  # In bytes. Reading one twice costs less than being ready for errors.


def _bytes_of(program: object) -> bytes:
    if isinstance(program, str):
        return program.encode("utf-8", "surrogatepass")
    if isinstance(program, bytes | bytearray | memoryview):
        return bytes(program)
    from irdlvm.context.foreign import generic_text

    return _bytes_of(generic_text(program))


def _check_irdl_program(*program: Any) -> Iterable[Diagnostic]:
    from irdlvm.context.loading import check_irdl_program

    return check_irdl_program(*program)


class Context:
    """Dialects and the means to verify against them. Safe to share between threads.

    Invalid IR is a value, a `Report`. Exceptions are for misuse, and for dialects that do not load.
    """

    def __init__(
        self,
        *,
        allow_unregistered: bool = False,
        search_paths: Iterable[Path] = (),
        map_files: bool = False,
        skip_native_checks: bool = False,
        max_errors: int | None = None,
    ) -> None:
        """`map_files` reads large programs faster, and installs a handler for SIGBUS.

        Past `max_errors` in one text, a last diagnostic says how many are left.
        """
        self.map_files = map_files
        self.allow_unregistered = allow_unregistered
        self.search_paths = tuple(os.fspath(path) for path in search_paths)
        self._lock = ProcessLock()
        self._initialisers: dict[str, Callable[[Context], object]] = {}
        self._running: dict[str, int] = {}  # Those under way, with the process that started each.
        self._finder: Callable[[str], Callable[[Context], object] | None] = lambda _: None
        registry = new_registry()
        registry.skips_native_checks = skip_native_checks
        registry.max_errors = max_errors
        registry.program_verifiers = {"irdl.dialect": _check_irdl_program}
        self._adopt(registry)

    def _adopt(self, registry: Registry) -> None:
        registry.find_dialect = self._find
        registry.has_provider = lambda name: name in self._running or bool(self._provider(name))
        self._queries: Queries | None = None
        self._linker: Linker = PackedLinker(registry)
        self._parsed: dict[str, Attribute] = {}  # After the linker, so that it holds nothing older.

    def _settled(self, work: Callable[[Linker], _Result]) -> _Result:
        while True:
            try:
                return work(self._linker)
            except Stale:
                continue

    # Loading

    def load(self, *paths: Path) -> Library:
        """Load IRDL files or images, which may refer to each other. All load, or none."""
        return self.load_sources(Source.read(path) for path in paths)

    def load_text(self, text: Text, name: str = "<text>") -> Library:
        return self.load_sources([Source(_bytes_of(text), name)])

    def load_sources(self, sources: Iterable[Source | tuple[Text, str]]) -> Library:
        """Like `load`, for pairs of a text and its name."""
        with self._lock():
            load = self._start_load()
            for item in sources:
                load.add_source(
                    item if isinstance(item, Source) else Source(_bytes_of(item[0]), item[1])
                )
            return self._finish_load(load)

    def add(self, library: Library | Dialect, extend: bool = False) -> Library:
        """Add what was built in Python. With `extend`, add to the dialects of the same names."""
        with self._lock():
            load = self._start_load()
            load.add_library(
                Library((library,)) if isinstance(library, Dialect) else library, extend
            )
            return self._finish_load(load)

    def _start_load(self) -> Load:
        from irdlvm.context.loading import Load

        return Load(self._linker.registry, self._find_for_load, self.allow_unregistered)

    def _finish_load(self, load: Load) -> Library:
        library = load.finish()
        self._adopt(load.registry)
        return library

    def register_dialect(self, name: str, initialiser: Callable[[Context], object]) -> None:
        """Call `initialiser(context)` once, when the dialect is first used, to load it."""
        with self._lock():
            if name in self._initialisers or name in self._linker.registry.dialects:
                raise ValueError(f"dialect '{name}' is already registered")
            self._initialisers[name] = initialiser
            self._adopt(self._linker.registry.copy())

    def find_dialects_with(
        self, finder: Callable[[str], Callable[[Context], object] | None]
    ) -> None:
        """`finder(name)` may give an initialiser. It is asked before the stock dialects are."""
        with self._lock():
            self._finder = finder
            self._adopt(self._linker.registry.copy())

    def has_own_dialect(self, name: str) -> bool:
        """Whether it is loaded, registered or in the search paths."""
        is_known = name in self._linker.registry.dialects or name in self._initialisers
        return is_known or find_file(name, self.search_paths) is not None

    def register_predicate(self, text: str, predicate: Callable[[Attribute], object]) -> None:
        """Decide `irdl.c_pred "text"`."""
        self._register("predicates", text, predicate)

    def register_verifier(self, name: str, verifier: Callable[[Any], object]) -> None:
        """Check further each operation, type or attribute of a name, or of an `irdlvm.verifier`.

        It returns None for a valid subject, and otherwise a message, a Diagnostic, or several.
        """
        if name in BUILTINS:
            raise ValueError(f"'{name}' is built into the parser, and takes no verifier")
        self._register("verifiers", name, verifier)

    def register_inference(self, name: str, infer: Callable[..., object]) -> None:
        """`infer(operand_types, attributes)` gives an operation's result types, or None.

        It returns an entry for each group of results: a type, or a list of them.
        """
        self._register("inferences", name, infer)

    def register_view(
        self, kind: str, view: Callable[[Attribute], Sequence[Attribute] | None]
    ) -> None:
        """Give `irdl.parametric` the parameters of a kind that IRDL did not define."""
        self._register("views", kind if kind.startswith(("!", "#")) else f"!{kind}", view)

    def register_syntax(
        self, name: str, parse: Callable[..., object], print: Callable[..., object] | None = None
    ) -> None:
        """Parse and print `custom<name>`, or the whole operation, type or attribute of the name."""
        self._register("syntax_plugins", name, (parse, print))

    def _register(self, table: str, name: str, hook: object) -> None:
        with self._lock():
            registry = self._linker.registry.copy()
            getattr(registry, table)[name] = hook
            self._adopt(registry)

    # Finding dialects on first use

    @cached_property
    def _installed(self) -> dict[str, EntryPoint]:
        return installed_dialects()

    def _provider(self, name: str) -> Callable[[Context], object] | str | None:
        """An initialiser or a file. A stock dialect comes before an installed one."""
        if self._running.get(name) == os.getpid():
            return None  # Its dialect counts as unknown, instead of starting it again.
        provider = self._initialisers.get(name) or find_file(name, self.search_paths)
        provider = provider or self._finder(name)
        if provider or name in stock_names() or name not in self._installed:
            return provider
        found: Callable[[Context], object] | Path = self._installed[name].load()
        return found if callable(found) else os.fspath(found)

    def _initialise(self, name: str, initialiser: Callable[[Context], object]) -> None:
        before = self._linker.registry
        self._running[name] = os.getpid()
        try:
            result = initialiser(self)
            if isinstance(result, Dialect) or (
                isinstance(result, Library) and name not in self._linker.registry.dialects
            ):
                self.add(result)
            if name not in self._linker.registry.dialects:
                raise LoadError(error(f"the initialiser of dialect '{name}' did not load it"))
        except BaseException:
            self._adopt(before.copy())
            raise
        finally:
            del self._running[name]
        self._initialisers.pop(name, None)

    def _find(self, name: str) -> Dialect | None:
        with self._lock():
            if name not in self._linker.registry.dialects:
                provider = self._provider(name)
                if provider is None:
                    return stock_dialect(name)
                if not isinstance(provider, str):
                    self._initialise(name, provider)
                else:
                    load = self._start_load()
                    self._load_found(load, name, provider)
                    self._finish_load(load)
            raise Stale

    @staticmethod
    def _load_found(load: Load, name: str, path: str) -> None:
        for file in [path, *overlays_beside(path, name)]:
            load.add_source(Source.read(file))
        if name not in load.registry.dialects:
            raise LoadError(error(f"'{path}' does not define the dialect '{name}'"))

    def _find_for_load(self, load: Load, name: str) -> None:
        provider = self._provider(name)
        if isinstance(provider, str):
            self._load_found(load, name, provider)
        elif provider is not None:
            before = self._linker.registry
            self._initialise(name, provider)
            load.registry.take_changes(before, self._linker.registry)

    # Verifying

    def _options(self, verify: bool, allow_unregistered: bool | None) -> int:
        allow = self.allow_unregistered if allow_unregistered is None else allow_unregistered
        return (_VERIFY if verify else 0) | (_ALLOW_UNREGISTERED if allow else 0)

    def verify(
        self,
        program: object,
        name: str = "<text>",
        allow_unregistered: bool | None = None,
        split: str | None = None,
    ) -> Report:
        """Verify text, bytecode, an `Operation`, or a module of MLIR's bindings or of xDSL.

        `split` is a marker, such as "// -----", between programs that are verified apart.
        """
        options = self._options(True, allow_unregistered)
        if isinstance(program, Operation):
            return self._build(program, name, options).discard()
        data = _bytes_of(program)
        linker = self._linker
        if split is None and len(data) < _SMALL_PROGRAM and linker.is_plainly_valid(data, options):
            return VALID
        return self._verify_source(Source(data, name), options, split)

    def verify_file(
        self, path: Path, allow_unregistered: bool | None = None, split: str | None = None
    ) -> Report:
        return self._verify_source(
            Source.read(path, self.map_files), self._options(True, allow_unregistered), split
        )

    def _verify_source(self, source: Source, options: int, split: str | None) -> Report:
        reports = (self._read(source, span, options).discard() for span in source.chunks(split))
        found = (each for report in reports for each in report.diagnostics)
        return Report(limited(found, self._linker.registry.max_errors, source.name))

    def _read(self, source: Source, span: tuple[int, int], options: int) -> Module:
        return self._settled(lambda linker: Module.read(linker, source, span, options))

    def _build(self, operation: Operation, name: str, options: int) -> Module:
        name = "<operation>" if name == "<text>" else name
        return self._settled(lambda linker: Module.build(linker, operation, name, options))

    def parse(
        self,
        program: object,
        name: str = "<text>",
        allow_unregistered: bool | None = None,
        verify: bool = True,
    ) -> Module:
        """Like `verify`, but keeps the IR."""
        return self.parse_chunks(program, name, None, allow_unregistered, verify)[0]

    def parse_file(
        self, path: Path, allow_unregistered: bool | None = None, verify: bool = True
    ) -> Module:
        source = Source.read(path, self.map_files)
        return self._read(source, (0, source.size), self._options(verify, allow_unregistered))

    def parse_chunks(
        self,
        program: object,
        name: str = "<text>",
        split: str | None = "// -----",
        allow_unregistered: bool | None = None,
        verify: bool = True,
    ) -> list[Module]:
        options = self._options(verify, allow_unregistered)
        if isinstance(program, Operation):
            return [self._build(program, name, options)]
        source = Source(_bytes_of(program), name)
        return [self._read(source, span, options) for span in source.chunks(split)]

    def parse_range(self, source: Source, start: int, end: int) -> Module:
        """Parse and verify one chunk. Discarding it lets the next reuse its memory."""
        return self._read(source, (start, end), self._options(True, None))

    # Types, attributes and single operations

    def parse_attribute(self, text: Text) -> Attribute:
        """A type or an attribute. Raises DiagnosticError if it is malformed or invalid."""
        source = Source(_bytes_of(text), "<attribute>")
        options = self._options(False, None) | Option.ONE_ATTRIBUTE
        module = self._read(source, (0, source.size), options)
        if module.report.verdict == "invalid" or not module.session.parsed_attribute:
            raise DiagnosticError(*module.report.diagnostics)
        attribute = module.session.parsed_attribute
        module.discard()
        return attribute

    def attribute(self, value: Attribute | str) -> Attribute:
        """Itself, or what its text stands for. Short texts are remembered."""
        if isinstance(value, Attribute):
            return value
        if not isinstance(value, str):
            raise TypeError(
                f"expected a type, an attribute or its text, but got {type(value).__name__}"
            )
        parsed = self._parsed
        if (attribute := parsed.get(value)) is None:
            attribute = self.parse_attribute(value)
            if len(parsed) >= _REMEMBERED_TEXTS:
                parsed.clear()
            if len(value) < _SMALL_PROGRAM:
                parsed[value] = attribute
        return attribute

    def _current_queries(self) -> Queries:
        queries, registry = self._queries, self._linker.registry
        if queries is None or queries.registry is not registry:
            from irdlvm.context.queries import Queries

            queries = self._queries = Queries(registry)
        return queries

    def _attributes(self, values: Iterable[Attribute | str]) -> list[Attribute]:
        if isinstance(values, str):
            raise TypeError(f"expected a list of types, but got the text {values!r}")
        parsed = self._parsed
        return [
            x if isinstance(x, Attribute) else parsed.get(x) or self.attribute(x) for x in values
        ]

    def _entries(self, entries: Mapping[str, Attribute | str] | None) -> dict[str, Attribute]:
        return {key: self.attribute(value) for key, value in entries.items()} if entries else {}

    def check_attribute(self, attribute: Attribute) -> Report:
        """Verify a type or attribute that was built in Python, with all that is inside it."""
        while True:
            try:
                return self._current_queries().check_attribute(attribute, self.allow_unregistered)
            except Stale:
                continue

    def spell(self, attribute: Attribute, limit: int | None = None) -> str:
        """MLIR text, cut at about `limit` characters."""
        return self._settled(lambda linker: linker.spell(attribute, limit))

    def has_verifier(self, definition: Definition) -> bool:
        """Whether more than its constraints judge it: rules, Python or C++."""
        has_more = bool(definition.rules or definition.native_checks)
        return has_more or self._linker.has_verifier(definition)

    def python_verifiers(self, definition: Definition) -> list[Hook]:
        """The functions that were registered to judge it."""
        registered = self._linker.registry.verifiers
        names = dict.fromkeys([definition.verifier, definition.name, *definition.native_checks])
        return [registered[name] for name in names if name in registered]

    def check_operation(
        self,
        name: str,
        operands: Iterable[Attribute | str] = (),
        results: Iterable[Attribute | str] = (),
        attributes: Mapping[str, Attribute | str] | None = None,
    ) -> Report:
        """Check types and attributes. Regions, successors and related operations are left out."""
        try:
            given = self._attributes(operands), self._attributes(results), self._entries(attributes)
        except DiagnosticError as failure:
            return Report(failure.diagnostics)
        return self._check_operation(name, *given)

    def _check_operation(
        self,
        name: str,
        operands: Sequence[Attribute],
        results: Sequence[Attribute],
        attributes: Mapping[str, Attribute],
    ) -> Report:
        while True:  # Not through `_settled`, which would add a third to the time.
            try:
                return self._current_queries().check_operation(
                    name, operands, results, attributes, self.allow_unregistered
                )
            except Stale:
                continue

    def infer_result_types(
        self,
        name: str,
        operands: Iterable[Attribute | str] = (),
        attributes: Mapping[str, Attribute | str] | None = None,
    ) -> tuple[Attribute, ...] | None:
        """None if the constraints do not determine them, or the operation is invalid with them."""
        types, values = self._attributes(operands), self._entries(attributes)
        inference = self._inference(name)
        groups = self.infer_result_groups(name, types, values)
        if groups is None:
            return None
        if inference.needs_segments:
            values[SEGMENT_ATTRIBUTES["result"]] = DenseArrayAttr.get(I32, map(len, groups))
        results = sum(groups, ())
        report = self._check_operation(name, types, results, values)
        return None if report.verdict == "invalid" else results

    def infer_result_groups(
        self, name: str, operands: Sequence[Attribute], attributes: Mapping[str, Attribute]
    ) -> list[tuple[Attribute, ...]] | None:
        """The types of each group of results, whether or not the operation is valid with them."""
        if (infer := self._linker.registry.inferences.get(name)) is None:
            return self._inference(name).result_groups(operands, attributes)
        found = infer(tuple(operands), attributes)
        return (
            None
            if found is None
            else [tuple(self._attributes(x if isinstance(x, list | tuple) else [x])) for x in found]
        )

    def _inference(self, name: str) -> ResultInference | RuleInference:
        inferences = self._current_queries().inferences
        if name not in inferences:
            from irdlvm.context.results import ResultInference

            definition = self.definition(name)
            if not isinstance(definition, OperationDefinition):
                raise KeyError(f"there is no operation '{name}'")
            if any(rule.infers for rule in definition.rules):
                from irdlvm.context.inferred import RuleInference

                inferences[name] = RuleInference(definition, self.definition, self._evaluate)
            else:
                inferences[name] = ResultInference(definition, self.definition)
        return inferences[name]

    def call(self, function: str, *arguments: Attribute | str | None) -> Attribute | None:
        """The result of a dialect's `irdlvm.define` function, or None if it fails.

        Numbers come back as `i64` attributes, lists as arrays, and `None` as `unit`.
        """
        if not re.fullmatch(r"\w+\.\w+", function):
            raise ValueError(f"'{function}' is not a name like 'dialect.function'")
        dialect, _, name = function.partition(".")
        inputs = [None if x is None else self.attribute(x) for x in arguments]
        parameters = ", ".join(f"_{number}" for number in range(len(inputs)))
        return self._evaluate(f"&{len(inputs)}:{dialect}:{name}({parameters})", inputs)

    def _evaluate(self, rule: str, inputs: Sequence[Attribute | None]) -> Attribute | None:
        return self._settled(lambda linker: linker.evaluate(rule, inputs))

    # Definitions

    @property
    def dialect_names(self) -> list[str]:
        """The dialects that are loaded, registered or stock."""
        return sorted({*self._linker.registry.dialects, *self._initialisers, *stock_names()})

    def dialect(self, name: str) -> Dialect | None:
        return self._settled(lambda linker: linker.registry.dialect(name))

    def definition(self, name: str) -> Definition | None:
        """Of "d.operation", "!d.type" or "#d.attribute"."""
        return self._settled(lambda linker: linker.registry.definition(name))

    def program(self, name: str) -> Program:
        """A definition's bytecode."""
        if self.definition(name) is None:
            raise KeyError(f"there is no definition '{name}'")
        return self._settled(lambda linker: linker.program(name))

    def meaning_of_predicate(self, dialect: str, text: str) -> Constraint | None:
        return self._settled(lambda linker: linker.registry.meaning_of_predicate(dialect, text))

    def holds(self, rule: str, subject: Attribute) -> bool:
        """Whether the `irdlvm.holds` with that `program_name` is true of the subject."""
        return self._settled(lambda linker: linker.holds(rule, subject))

    def has_view(self, kind: str) -> bool:
        return self._linker.registry.has_view(kind)

    def implementers(self, interface: str) -> list[str | Attribute]:
        """The names and the exact types that an interface is attached to."""
        return self._settled(lambda linker: linker.registry.implementers(interface))

    def view(self, kind: Attribute, subject: Attribute) -> Attribute | None:
        """The array of parameters that the view named by the string `kind` sees, if it applies."""
        return self._linker.view(kind, subject)

    def interface_values(
        self, target: str | Attribute, interface: str
    ) -> Mapping[str, Attribute] | None:
        """The values with which an operation, a kind or a type has the interface, if it has it."""
        declared = self._settled(lambda linker: linker.registry.interface(interface))
        if declared is None:
            raise KeyError(f"there is no interface '{interface}'")
        attached = {x.target: x.values for x in self._linker.registry.attached(interface)}
        values = attached.get(target)
        if values is None and isinstance(target, Attribute):
            values = attached.get(target.kind)
        if values is None:
            return None
        return {**{x.name: x.default for x in declared.values if x.default}, **values}
