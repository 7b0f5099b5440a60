"""All that a context knows at one moment. A change makes a new one, so readers need no lock."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from irdlvm.diagnostics import Diagnostic
from irdlvm.dialects import stock_rule
from irdlvm.interp import Session
from irdlvm.ir import Attribute
from irdlvm.ir.source import Source
from irdlvm.irdl.constraints import Constraint
from irdlvm.irdl.model import Attachment, Definition, Dialect, Interface, OperationDefinition
from irdlvm.vm import Program

Hook = Callable[..., Any]
ProgramVerifier = Callable[["Registry", Session, Source], Iterable[Diagnostic]]


class Stale(Exception):
    """A dialect was loaded on first use, so the work starts again with the new registry."""


class Registry:
    def __init__(self, find_dialect: Callable[[str], Dialect | None]) -> None:
        self.find_dialect = find_dialect  # For a name that is not among `dialects`.
        self.dialects: dict[str, Dialect] = {}
        self.has_provider: Callable[[str], bool] = lambda _: False  # Other than the stock one.
        self.attachments: list[Attachment] = []
        self.stock_attachments: Callable[[str], Iterable[Attachment]] = lambda _: ()
        self.predicates: dict[str, Hook] = {}
        self.verifiers: dict[str, Hook] = {}
        self.program_verifiers: dict[str, ProgramVerifier] = {}  # Each runs once for a program.
        self.inferences: dict[str, Hook] = {}
        self.views: dict[str, Hook] = {}
        self.skips_native_checks = False
        self.max_errors: int | None = None  # For one program.
        self.precompiled: dict[str, Program] = {}  # From images.
        self.syntax_plugins: dict[str, tuple[Hook, Hook | None]] = {}  # To parse and to print.
        self._found: dict[str, Dialect] = {}

    def copy(self) -> Registry:
        other = Registry(self.find_dialect)
        other.has_provider = self.has_provider
        other.stock_attachments = self.stock_attachments
        other.max_errors = self.max_errors
        other.skips_native_checks = self.skips_native_checks
        other.program_verifiers = self.program_verifiers
        for field in (
            "dialects",
            "attachments",
            "predicates",
            "verifiers",
            "inferences",
            "views",
            "syntax_plugins",
            "precompiled",
        ):
            setattr(other, field, getattr(self, field).copy())
        return other

    def take_changes(self, before: Registry, after: Registry) -> None:
        """Add what another load added while this one was under way."""
        self.attachments += after.attachments[len(before.attachments) :]
        for field in (
            "dialects",
            "predicates",
            "verifiers",
            "inferences",
            "views",
            "syntax_plugins",
            "precompiled",
        ):
            old, new = getattr(before, field), getattr(after, field)
            getattr(self, field).update({k: v for k, v in new.items() if old.get(k) is not v})

    @property
    def has_hooks(self) -> bool:
        """Whether any Python is registered that may change how a definition compiles."""
        return bool(
            self.predicates
            or self.verifiers
            or self.inferences
            or self.syntax_plugins
            or self.views
        )

    def is_users(self, name: str) -> bool:
        """Whether the dialect is, or would be, loaded from elsewhere than the stock."""
        return name in self.dialects or self.has_provider(name)

    def dialect(self, name: str) -> Dialect | None:
        dialect = self.dialects.get(name) or self._found.get(name)
        if dialect is None and (dialect := self.find_dialect(name)) is not None:
            self._found[name] = dialect
        return dialect

    def owner(self, name: str) -> Dialect | None:
        """The dialect of "d.op", "!d.type" or "#d.attribute"."""
        prefix, dot, _ = name.partition(".")
        return (
            self.dialect(prefix[1:] if prefix.startswith(("!", "#")) else prefix) if dot else None
        )

    def definition(self, name: str) -> Definition | None:
        dialect = self.owner(name)
        if name in self.views and dialect and dialect.name not in self.dialects:
            return None  # A view is given the text, and so takes the place of a stock definition.
        return dialect.definitions[name] if dialect and name in dialect.definitions else None

    def interface(self, name: str) -> Interface | None:
        dialect = self.owner(name)
        return dialect.interfaces[name] if dialect and name in dialect.interfaces else None

    def attached(self, interface: str) -> Iterator[Attachment]:
        home = interface.partition(".")[0]
        stock = () if home in self.dialects else self.stock_attachments(home)
        return (x for x in (*stock, *self.attachments) if x.interface == interface)

    def implementers(self, interface: str) -> list[str | Attribute]:
        return [attachment.target for attachment in self.attached(interface)]

    def has_view(self, kind: str) -> bool:
        return kind in self.views

    def predicate(self, name: str) -> Hook | None:
        return self.predicates.get(name) or stock_rule("PREDICATES", name)

    def meaning_of_predicate(self, dialect: str, text: str) -> Constraint | None:
        """The constraint that an `irdl.c_pred` stands for, unless Python decides it."""
        owner, name = self.dialect(dialect), f"{dialect}.{text}"
        if text in self.predicates:
            return None
        if owner is not None and name in owner.constraints:
            named = owner.constraints[name]
            return None if named.parameters else named.use()
        if "$_self" not in text:
            return None
        from irdlvm.cpp import constraint_for

        return constraint_for(text, dialect)

    def marks(self, name: str) -> frozenset[str]:
        """All that `has_trait` finds in a rule."""
        definition = self.definition(name)
        if definition is None:
            return frozenset()
        marks = {*definition.traits, *definition.interfaces}
        if isinstance(definition, OperationDefinition):
            marks.update(effect.kind for effect in definition.effects or ())
            if definition.effects is not None or definition.has_only_droppable_effects:
                marks.add("known_effects")
        return frozenset(marks)

    def has_trait(self, name: str, trait: str) -> bool:
        return trait in self.marks(name)

    def verifier(self, name: str) -> Hook | None:
        return self.verifiers.get(name) or stock_rule("VERIFIERS", name)

    def syntax_plugin(self, name: str) -> tuple[Hook, Hook | None] | None:
        """To parse and to print a definition or a directive."""
        return self.syntax_plugins.get(name) or stock_rule("SYNTAX", name)
