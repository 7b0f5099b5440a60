"""Finds what a pass has left as it was. That is right, whatever it means.

The names of values and the locations do not count. The modules around an operation do, and so does
all that it mentions: symbols, resources, and aliases in text that only its dialect can read.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

from irdlvm.ir import Attribute, Block, Opaque, Operation, StringAttr, SymbolRefAttr, Value
from irdlvm.ir.attributes import decode
from irdlvm.ir.views import OperationView
from irdlvm.semantics.definitions import functions_by_path, is_function, symbol_name

_SYMBOL_IN_TEXT = re.compile(r'@"([^"]*)"|@([\w$.-]+)')
_ALIAS_IN_TEXT = re.compile(r"[#!][\w$-]+(?![\w$.<-])")

# The names of the modules around a symbol, then its own. A module without a name has a number.
# The operations of a module that are not symbols may use each other's values, so they share `None`.
Key = tuple[str | int | None, ...]


class Mention(NamedTuple):
    user: Operation
    attribute: str  # The name of the user's attribute, or "" for a type.
    symbol: Key


class Contents:
    """What the modules of one file hold."""

    def __init__(self, root: Operation) -> None:
        self.functions, others = functions_by_path(root)
        self.modules: dict[Key, Operation] = {}
        self.members: defaultdict[Key, list[Operation]] = defaultdict(list)
        self.key_of: dict[Operation, Key] = {}
        self.session = root.tree.session if isinstance(root, OperationView) else None
        members, pending = {*self.functions.values(), *others}, [(Key(), root)]
        for scope, module in pending:
            self.modules[scope], unnamed = module, 0
            for child in module.children():
                name = symbol_name(child)
                if child not in members:
                    unnamed += not name
                    pending.append(((*scope, name or unnamed), child))
                    continue
                is_symbol = name and not (child.operands or child.results)
                key = self.key_of[child] = (*scope, name if is_symbol else None)
                self.members[key].append(child)

    @cached_property
    def aliases(self) -> Mapping[str, Attribute]:
        return self.session.aliases() if self.session else {}

    @cached_property
    def resources(self) -> dict[tuple[Attribute, Attribute], object]:
        records = self.session.resources() if self.session else ()
        return {(record.group, record.key): record.value for record in records}


def _head(operation: Operation) -> tuple[object, ...]:
    return operation.name, dict(operation.attributes), operation.properties


def _blocks(operation: Operation) -> list[Block]:
    return [block for region in operation.regions for block in region.blocks]


def _defined(operation: Operation) -> list[Value]:
    return [*operation.results, *(a for block in _blocks(operation) for a in block.arguments)]


def _form(operation: Operation) -> tuple[object, ...]:
    regions = [[(len(b.arguments), len(b.operations)) for b in r.blocks] for r in operation.regions]
    return _head(operation), regions, [value.type for value in _defined(operation)]


def _inside(operations: Sequence[Operation]) -> Iterator[Operation]:
    return chain.from_iterable(operation.walk() for operation in operations)


def are_alike(old: Sequence[Operation], new: Sequence[Operation]) -> bool:
    """Whether they are the same text, but for names and locations, and use nothing from outside."""
    twins: dict[Value | Block, Value | Block] = {}
    pairs = []
    for a, b in zip_longest(_inside(old), _inside(new)):
        if a is None or b is None or _form(a) != _form(b):
            return False
        twins.update(zip(_defined(a), _defined(b), strict=True))
        twins.update(zip(_blocks(a), _blocks(b), strict=True))
        pairs.append((a, b))
    return all(
        [twins.get(used) for used in (*a.operands, *a.successors)] == [*b.operands, *b.successors]
        for a, b in pairs
    )


def _attributes(operation: Operation) -> Iterator[tuple[str, Attribute]]:
    yield from (entry for entry in operation.attributes.items() if entry[0] != "sym_name")
    yield from (("", value.type) for value in _defined(operation))
    if operation.properties is not None:
        yield "", operation.properties


class _Reading(NamedTuple):
    paths: frozenset[tuple[str, ...]]  # Of what may be symbols.
    is_stale: bool  # The same text may stand for something else in the other file.


class Changes:
    """Between the file before a pass and the one after it."""

    def __init__(self, before: Operation, after: Operation) -> None:
        self.old, self.new = Contents(before), Contents(after)
        self._read = cache(self._reading)
        self._keys = {*self.old.members, *self.new.members, *self.old.modules, *self.new.modules}
        self._alike_modules: set[Key] = set()
        for scope, module in self.old.modules.items():
            twin = self.new.modules.get(scope)
            is_alike = twin and _head(module) == _head(twin) and not self._is_stale(module)
            if is_alike and (not scope or scope[:-1] in self._alike_modules):
                self._alike_modules.add(scope)
        # Those whose own text is the same, whatever became of the symbols that they mention.
        self.identical = {key for key in self.old.members if self._is_identical(key)}
        self._mentions = {key: [*self.mentions(self.old, key)] for key in self.identical}
        self.changed = self._spread(self._keys - self.identical - self._alike_modules)

    def _is_identical(self, key: Key) -> bool:
        old, new = self.old.members[key], self.new.members.get(key, ())
        is_alike = key[:-1] in self._alike_modules and are_alike(old, new)
        return is_alike and not any(map(self._is_stale, _inside(old)))

    def _is_stale(self, operation: Operation) -> bool:
        return any(self._read(attribute).is_stale for _, attribute in _attributes(operation))

    def _spread(self, changed: set[Key]) -> set[Key]:
        """A change reaches all that mentions it, and all that mentions a module around it."""
        users = defaultdict(list)
        for key, mentions in self._mentions.items():
            for mention in mentions:
                users[mention.symbol].append(key)
        pending = list(changed)
        for key in pending:
            reached = {key[:-1], *users[key]} - changed
            changed |= reached
            pending += reached
        return changed

    def mentions(self, side: Contents, key: Key) -> Iterator[Mention]:
        """A name is taken to mean each symbol that has it, in any module around the user."""
        for user in _inside(side.members[key]):
            for name, attribute in _attributes(user):
                for path in self._read(attribute).paths:
                    candidates = ((*key[:depth], *path) for depth in range(len(key)))
                    yield from (Mention(user, name, c) for c in candidates if c in self._keys)

    def changed_mentions(self, key: Key) -> list[Mention]:
        """Of one that is identical."""
        return [mention for mention in self._mentions[key] if mention.symbol in self.changed]

    @cached_property
    def users(self) -> defaultdict[Key, set[str]]:
        """The names of the operations that mention each symbol, in either file."""
        found = defaultdict(set)
        for side in (self.old, self.new):
            for key in side.members:
                for mention in self.mentions(side, key):
                    found[mention.symbol].add(mention.user.name)
        return found

    def is_function(self, key: Key) -> bool:
        """In both files."""
        sides = (self.old.members.get(key), self.new.members.get(key))
        return all(members and is_function(members[0]) for members in sides)

    @cached_property
    def _stale_resources(self) -> list[str]:
        old, new = self.old.resources, self.new.resources
        return [decode(key[1].data) for key in {*old, *new} if old.get(key) != new.get(key)]

    def _reading(self, attribute: Attribute) -> _Reading:
        paths: set[tuple[str, ...]] = set()
        is_stale, is_parsed = False, bool(self.old.session and self.new.session)
        pending = [attribute]
        for part in (part for whole in pending for part in whole.walk()):
            if isinstance(part, SymbolRefAttr):
                paths.add(part.path)
            elif isinstance(part, StringAttr):  # Some dialects name a callee by a string.
                paths.add((part.value,))
            elif isinstance(part, Opaque) or "resource" in part.kind:
                text = part.body if isinstance(part, Opaque) else str(part)
                paths.update((a or b,) for a, b in _SYMBOL_IN_TEXT.findall(text))
                is_stale |= not is_parsed or "\\" in text
                is_stale |= any(key in text for key in self._stale_resources)
                for name in _ALIAS_IN_TEXT.findall(text):
                    meant = self.old.aliases.get(name)
                    is_stale |= meant is not self.new.aliases.get(name)
                    pending += [meant] if meant is not None and meant not in pending else []
        return _Reading(frozenset(paths), is_stale)
