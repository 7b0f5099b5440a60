"""A program that the core holds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from irdlvm.context.linker import Linker
from irdlvm.diagnostics import Diagnostic, DiagnosticError, Location, Report
from irdlvm.interp import MAX_INPUT_BYTES, Category, Session
from irdlvm.ir import Attribute, Operation
from irdlvm.ir.source import Origins, Source

if TYPE_CHECKING:
    from irdlvm.ir.views import Tree

VALID = Report()
_HOLES = (Category.SYNTAX_ERROR, Category.PAST_LIMIT, Category.UNKNOWN_SYNTAX, Category.NAME_ERROR)


class Module:
    """Parsed IR, with what was found wrong in it. It keeps its session for as long as it lives."""

    def __init__(self, linker: Linker, session: Session[Attribute], source: Source) -> None:
        self.linker = linker
        self.session = session
        self.source = source
        self.report = VALID
        self.has_views = False

    @classmethod
    def read(
        cls,
        linker: Linker,
        source: Source,
        span: tuple[int, int],
        options: int,
        run_verifiers: bool = True,
    ) -> Module:
        if source.is_bytecode(span[0]):
            from irdlvm.mlirbc.places import BytecodeSource

            source = BytecodeSource(source, span)
        module = cls(linker, linker.session(), source)
        if source.size > MAX_INPUT_BYTES:
            message = f"the input is larger than the limit of {MAX_INPUT_BYTES} bytes"
            module.report = Report([Diagnostic("undecided", message, Location(source.name))])
            return module
        count = module.session.run(source.text, *span, options)
        source.check_is_whole()
        return module.concluded(run_verifiers) if count else module

    @classmethod
    def build(cls, linker: Linker, operation: Operation, name: str, options: int) -> Module:
        source = Origins(name)
        module = cls(linker, linker.session(), source)
        count = module.session.build(operation, options, source.parts)
        return module.concluded() if count else module

    def concluded(self, run_verifiers: bool = True) -> Module:
        """Word the findings, and run the verifiers that they ask for."""
        from irdlvm.context.verifiers import conclude

        self.report = Report(conclude(self, run_verifiers))
        return self

    @cached_property
    def is_whole(self) -> bool:
        """Whether it was read to its end, and every name in it stands for something."""
        findings = self.session.findings()
        return bool(self.session.operation_count) and all(
            x.category not in _HOLES for x in findings
        )

    @cached_property
    def tree(self) -> Tree:
        from irdlvm.ir.views import Tree

        self.has_views = True
        return Tree(self.session, self.source, self.linker.defaults)

    @property
    def root(self) -> Operation:
        """The top `builtin.module`, which is implicit unless the text is one module."""
        if not self.is_whole:
            raise DiagnosticError(*self.report.diagnostics)
        return self.tree.operations[self.tree.root_index]

    def checked(self) -> Operation:
        """The root, if the IR is valid."""
        if not self.report.ok:
            raise DiagnosticError(*self.report.diagnostics)
        return self.root

    @property
    def aliases(self) -> Mapping[str, Attribute]:
        """The aliases that the text defines, by name with sigil, in order."""
        return self.session.aliases()

    @property
    def resources(self) -> str | None:
        """The text between `{-#` and `#-}`."""
        from irdlvm.ir.resources import section_text

        return section_text(self.session.resources()) or None

    def discard(self) -> Report:
        """Give the session back for the next request, unless a view of it may live on."""
        if not self.has_views:
            self.linker.release(self.session)
        return self.report
