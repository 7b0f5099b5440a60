"""Who calls whom in a file before and after a pass, and who can be called from outside."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from irdlvm.ir import Attribute, Opaque, Operation, StringAttr, SymbolRefAttr
from irdlvm.semantics.attributes import is_replaceable, linkage_of
from irdlvm.semantics.calling import is_plain_call
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import functions_by_path, symbol_name

C_INTERFACE = "llvm.emit_c_interface"
_VISIBILITIES = ("public", "nested", "private")
_SYMBOL_IN_TEXT = re.compile(r'@("(?:[^"\\]|\\.)*"|[\w$.-]+)')
_ANY_NAME = None  # What a reference that cannot be read may refer to.


def visibility(symbol: Operation) -> str:
    if linkage_of(symbol) in ("internal", "private"):
        return "private"
    stated = symbol.attributes.get("sym_visibility")
    return next((name for name in _VISIBILITIES if stated is StringAttr.get(name)), "public")


def is_less_visible(new: Operation, old: Operation) -> bool:
    return _VISIBILITIES.index(visibility(new)) > _VISIBILITIES.index(visibility(old))


def _names_in(attribute: Attribute) -> frozenset[str | None]:
    names: set[str | None] = set()
    for part in attribute.walk():
        if isinstance(part, SymbolRefAttr):
            names.update(part.path)
        elif isinstance(part, Opaque):
            found = _SYMBOL_IN_TEXT.findall(part.body)
            names.update(_ANY_NAME if "\\" in name else name.strip('"') for name in found)
    return frozenset(names)


class CallGraph:
    """Functions go by their paths. A function has the calls that it makes in either file."""

    def __init__(self, *roots: Operation, semantics: Catalogue) -> None:
        self._semantics = semantics
        self.callees: dict[str, list[str]] = {}  # One for each call.
        self.exposed: set[str] = set()  # Those that may have callers that are not in `callees`.
        self._own_size: dict[str, int] = {}
        for root in roots:
            self._read(root)
        self.depth: dict[str, int] = {}  # Of the calls under a function, leaving recursion aside.
        self.inlined: dict[str, int] = {}  # Roughly, the operations that inlining would add.
        for path in self._callees_first():
            below = [callee for callee in self.callees[path] if callee in self.depth]
            self.depth[path] = max((self.depth[callee] + 1 for callee in below), default=0)
            sizes = (self._own_size[callee] + self.inlined[callee] for callee in below)
            self.inlined[path] = min(sum(sizes), 1 << 30)

    @property
    def size(self) -> int:
        return sum(self._own_size.values())

    def _is_inlined(self, operation: Operation) -> bool:
        """Only then does a proof of the caller cover what the callee does."""
        is_defined = self._semantics.defines(operation.name)
        return not is_defined and is_plain_call(self._semantics, operation)

    def _read(self, root: Operation) -> None:
        functions, _ = functions_by_path(root)
        paths = {(f.parent_operation, symbol_name(f)): path for path, f in functions.items()}
        calls = set()
        for path, function in functions.items():
            callees, operations = self.callees.setdefault(path, []), list(function.walk())
            self._own_size[path] = max(self._own_size.get(path, 0), len(operations))
            for call in filter(self._is_inlined, operations):
                reference = call.attributes["callee"]
                assert isinstance(reference, SymbolRefAttr)
                if callee := paths.get((function.parent_operation, reference.path[0])):
                    callees.append(callee)
                    calls.add(call)
        # Any other mention of a name, in whatever scope, may take the address of a function.
        names_in = cache(_names_in)
        mentioned: set[str | None] = set()
        for operation in root.walk():
            for key, value in (*operation.attributes.items(), ("", operation.properties)):
                if value is not None and not (key == "callee" and operation in calls):
                    mentioned |= names_in(value)
        self.exposed.update(
            path
            for path, function in functions.items()
            if visibility(function) == "public"
            or is_replaceable(function)
            or C_INTERFACE in function.attributes
            or mentioned & {symbol_name(function), _ANY_NAME}
        )

    def _callees_first(self) -> Iterator[str]:
        seen = set()
        stack = [("", iter(self.callees))]
        while True:
            following = next((path for path in stack[-1][1] if path not in seen), None)
            if following is not None:
                seen.add(following)
                stack.append((following, iter(self.callees[following])))
            elif len(stack) > 1:
                yield stack.pop()[0]
            else:
                return

    def hidden_under(self, callers: Iterable[str]) -> dict[str, str]:
        """What these reach through no exposed function, each with the first that does."""
        reached: dict[str, str] = {}
        for caller in callers:
            pending = [caller]
            while pending:
                for callee in self.callees[pending.pop()]:
                    if callee not in reached and callee not in self.exposed:
                        reached[callee] = caller
                        pending.append(callee)
        return reached
