"""The verifier's word on a sketch, without the cost of wording what is wrong."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from irdlvm.context import Context, Module
from irdlvm.context.linker import Linker
from irdlvm.context.registry import Registry, Stale
from irdlvm.generate.sketches import Sketch
from irdlvm.generate.writing import Spelling, Writer
from irdlvm.interp import Category, Option, is_from_newer_mlir
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import encode
from irdlvm.ir.source import Source
from irdlvm.irdl.model import Definition, OperationDefinition
from irdlvm.vm import Program

_Result = TypeVar("_Result")
_UNDECIDED = (
    Category.PAST_LIMIT,
    Category.UNKNOWN_SYNTAX,
    Category.UNKNOWN_PREDICATE,
    Category.SEARCH_LIMIT,
    Category.RULE_LIMIT,
    Category.NATIVE_CHECKS,
)


class Stop(NamedTuple):
    """Where verifying stopped. A sketch that stops somewhere new has got further."""

    category: int
    definition: str = ""
    address: int = 0
    findings: int = 1

    @property
    def is_undecided(self) -> bool:
        return self.category in _UNDECIDED

    @property
    def is_late(self) -> bool:
        """Whether the constraints held, and only rules or verifiers are left."""
        return self.category in (Category.BROKEN_RULE, Category.NEEDS_VERIFIER)

    @property
    def needs_native_code(self) -> bool:
        return self.category in (Category.UNKNOWN_PREDICATE, Category.NATIVE_CHECKS)


_MALFORMED = Stop(Category.SYNTAX_ERROR)
UNPORTABLE = Stop(Category.UNKNOWN_SYNTAX, "mlir-opt")


def _always(_: Sketch) -> bool:
    return True


class _ReplacingLinker(Linker):
    is_provisional = True

    def __init__(self, registry: Registry, replacement: OperationDefinition) -> None:
        self._replacement = replacement
        super().__init__(registry)

    def definition(self, name: str) -> Definition | None:
        return self._replacement if name == self._replacement.name else super().definition(name)

    def compiled_earlier(self, name: str) -> Program | None:
        return None if name == self._replacement.name else super().compiled_earlier(name)


class Judge:
    def __init__(
        self,
        context: Context,
        spelling: Spelling,
        is_portable: Callable[[Sketch], bool] | None,
        replacement: OperationDefinition | None = None,
    ) -> None:
        """With `is_portable`, what mlir-opt 22 would refuse is not valid either.

        It takes `replacement` for the definition of that name.
        """
        self._context = context
        self._spelling = spelling
        self._is_portable = is_portable
        self._replacement = replacement
        self._options = Option.VERIFY | Option.ALLOW_UNREGISTERED * context.allow_unregistered
        self._linker = self._current_linker()

    def _current_linker(self) -> Linker:
        linker = self._context.parse("").linker
        return _ReplacingLinker(linker.registry, self._replacement) if self._replacement else linker

    def replacing(self, definition: OperationDefinition) -> Judge:
        return Judge(self._context, self._spelling, self._is_portable and _always, definition)

    def evaluate(self, program: str, inputs: Sequence[Attribute | None]) -> Attribute | None:
        """The value of an `irdlvm.infer`."""
        return self._settled(lambda: self._linker.evaluate(program, inputs))

    def text_of(self, sketch: Sketch) -> str:
        writer = Writer(self._spelling)
        writer.alone(sketch)
        return writer.text

    def accepts(self, sketch: Sketch) -> bool:
        return self.stop(sketch) is None

    def stop(self, sketch: Sketch) -> Stop | None:
        """None if it is valid."""
        try:
            text = self.text_of(sketch)
        except ValueError:  # An attribute that a mutation put together cannot be spelled.
            return _MALFORMED
        stop = self.stop_of_text(text)
        is_refused = stop is None and self._is_portable and not self._is_portable(sketch)
        return UNPORTABLE if is_refused else stop

    def stop_of_text(self, text: str) -> Stop | None:
        return self._settled(lambda: self._run(encode(text)))

    def _settled(self, work: Callable[[], _Result]) -> _Result:
        while True:
            try:
                return work()
            except Stale:  # A dialect was loaded on its first use.
                self._linker = self._current_linker()

    def _run(self, data: bytes) -> Stop | None:
        linker, stop = self._linker, None
        session = linker.session()
        if session.run(data, 0, len(data), self._options):
            findings = [x for x in session.findings() if x.category != Category.NEEDS_VERIFIER]
            if not findings:
                return self._stop_in_python(Module(linker, session, Source(data, "<sketch>")))
            first = next((x for x in findings if x.category not in _UNDECIDED), findings[0])
            address = first.number if first.category == Category.BROKEN_RULE else 0
            stop = Stop(first.category, first.definition, address, len(findings))
        elif self._is_portable and is_from_newer_mlir(session):
            stop = UNPORTABLE
        linker.release(session)
        return stop

    def _stop_in_python(self, module: Module) -> Stop | None:
        is_newer = self._is_portable and is_from_newer_mlir(module.session)
        report = module.concluded().discard()
        if report.ok:
            return UNPORTABLE if is_newer else None
        is_invalid = report.verdict == "invalid"
        category = Category.NEEDS_VERIFIER if is_invalid else Category.NATIVE_CHECKS
        return Stop(category, findings=len(report.diagnostics))
