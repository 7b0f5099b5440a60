"""MLIR's text for types and attributes, which the core writes.

An attribute belongs to no context, yet its `str()` must be in the syntax of its dialect. So each
kind is spelled by the linker that last described it.
"""

from __future__ import annotations

from typing import Any, Protocol, cast

from irdlvm.interp import Session, spell_attribute

ELLIPSIS = "..."


class Host(Protocol):
    """What the core asks of a linker in order to print."""

    def describe(self, name: str, is_operation: bool) -> tuple[int, str | None, str | None]: ...
    def printer(self, name: str) -> Any: ...
    def rules(self, name: str) -> Any: ...
    def has_trait(self, name: str, trait: str) -> bool: ...
    def run_plugin(self, owner: str, name: str, arguments: Any, access: Any) -> bool: ...


def spell_in(session: Session[Any], attribute: Any, limit: int | None) -> str:
    """A text longer than `limit` characters is cut to that, ending in "..."."""
    text = spell_attribute(session, attribute, limit).decode("utf-8", "surrogateescape")
    if limit is None or len(text) <= limit:
        return text
    return text[: max(0, limit - len(ELLIPSIS))] + ELLIPSIS


class Speller:
    """Spells attributes without a context."""

    def __init__(self, attribute_class: type) -> None:
        self.attribute_class = attribute_class
        self.fallback: Host | None = None  # For the kinds that no linker has described.
        self._hosts: dict[str, Host] = {}
        self._rule_hosts: dict[str, Host] = {}  # For the rules that their formats run.
        self._idle: list[Session[Any]] = []

    def follow(self, kind: str, host: Host) -> None:
        if self._hosts.get(kind) is not host:
            self._hosts[kind] = host
            self._idle = []  # Sessions keep what they were told.

    def spell(self, attribute: Any, limit: int | None = None) -> str:
        idle = self._idle
        try:
            session = idle.pop()
        except IndexError:
            session = Session(cast("Any", self), self.attribute_class)  # Printing asks no more.
        text = spell_in(session, attribute, limit)
        if session.recycle():
            idle.append(session)
        return text

    def _host(self, kind: str) -> Host:
        host = self._hosts.get(kind, self.fallback)
        assert host is not None, kind
        return host

    def describe(self, name: str, is_operation: bool) -> tuple[int, str | None, str | None]:
        host = self._hosts.get(name, self.fallback)
        return host.describe(name, is_operation) if host else (0, None, None)

    def printer(self, name: str) -> Any:
        host = self._host(name)
        program = host.printer(name)
        self._rule_hosts.update((x, host) for x in program.constants if isinstance(x, str))
        return program

    def rules(self, name: str) -> Any:
        return self._rule_hosts[name].rules(name)

    def has_trait(self, name: str, trait: str) -> bool:
        return self._host(name).has_trait(name, trait)

    def run_plugin(self, owner: str, name: str, arguments: Any, access: Any) -> bool:
        return self._host(owner).run_plugin(owner, name, arguments, access)
