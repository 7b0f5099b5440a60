"""Chooses aliases: those that mlir-opt gives, and those that keep the text from exploding."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING

from irdlvm.ir import UNIT, Attribute, Opaque
from irdlvm.ir.attributes import UNKNOWN_LOCATION
from irdlvm.ir.spelling import LOCATION_KINDS
from irdlvm.syntax.spelling import DialectSpeller

if TYPE_CHECKING:
    from irdlvm.context import Context

# Repeated types and attributes are written out, as mlir-opt does, until the text would pass
# SMALL_TEXT characters and MAX_GROWTH times its size with aliases.
SMALL_TEXT = 1 << 20
MAX_GROWTH = 16
WORTH_AN_ALIAS = 200  # Characters.
_NODE_SIZE = 8  # A guess at the characters of an alias, or of an attribute without its parts.

_PREFIXES = {
    "#builtin.affine_map": "#map",
    "#builtin.integer_set": "#set",
    "#builtin.distinct": "#distinct",
    **dict.fromkeys(LOCATION_KINDS, "#loc"),
}
_ALIAS_NAME = re.compile(r"[#!][\w$.-]+", re.ASCII)


def _mentioned(roots: Iterable[Attribute], written: Mapping[str, Attribute]) -> set[str]:
    """The written aliases that the bodies of unregistered types and attributes rely on."""
    first_names = {attribute: name for name, attribute in reversed(list(written.items()))}
    names: set[str] = set()
    # The flag is set inside an alias, whose parts keep their names so that it stays short.
    pending = [(root, False) for root in roots]
    seen = set(pending)
    while pending:
        attribute, is_inside = pending.pop()
        inner = [(part, is_inside) for part in _parts(attribute)]
        if is_inside and attribute in first_names:
            names.add(first_names[attribute])
        if isinstance(attribute, Opaque):
            found = [name for name in _ALIAS_NAME.findall(attribute.body) if name in written]
            names.update(found)
            inner += [(written[name], True) for name in found]
        fresh = set(inner) - seen
        seen |= fresh
        pending += fresh
    return names


def _parts(attribute: Attribute) -> tuple[Attribute, ...]:
    """The attributes written inside this one where an alias may stand."""
    parameters = attribute.parameters
    match attribute.kind:
        case "!builtin.function":
            return parameters[0].parameters + parameters[1].parameters
        case "#builtin.fused_loc":
            return parameters[1:] + parameters[0].parameters
        case "#builtin.name_loc":
            return () if parameters[1] is UNKNOWN_LOCATION else parameters[1:]
        case "#builtin.dictionary":
            return parameters[1::2]
        case "#builtin.affine_map" | "#builtin.integer_set":
            return ()
        case "#builtin.file_line_range" | "#builtin.symbol_ref":
            return ()
        case "#builtin.sparse_elements" | "#builtin.dense_string_elements":
            return parameters[:1]
    return parameters


def _inside_out(
    roots: Iterable[Attribute],
    known: Container[Attribute] = (),
    parts: Callable[[Attribute], tuple[Attribute, ...]] = _parts,
) -> dict[Attribute, tuple[Attribute, ...]]:
    """Each attribute that is not yet known, with its parts, which come before it."""
    done: dict[Attribute, tuple[Attribute, ...]] = {}
    stack: list[tuple[Attribute, Iterator[Attribute]]] = []
    pending = iter(roots)
    while True:
        attribute = next((each for each in pending if each not in done and each not in known), None)
        if attribute is not None:
            stack.append((attribute, pending))
            pending = iter(parts(attribute))
        elif stack:
            attribute, pending = stack.pop()
            done[attribute] = parts(attribute)
        else:
            return done


def _own_size(attribute: Attribute, parts: tuple[Attribute, ...]) -> int:
    size = _NODE_SIZE + len(attribute.kind) + len(attribute.data)
    if parts is not attribute.parameters:
        size += sum(len(inner.data) for inner in set(attribute.parameters).difference(parts))
    return size


def _bulky(
    uses: Mapping[Attribute, int], graph: Mapping[Attribute, tuple[Attribute, ...]]
) -> set[Attribute]:
    """The long, repeated attributes, if writing them out would make the text too long."""
    references = Counter(uses)
    for parts in graph.values():
        references.update(parts)
    bulky: set[Attribute] = set()
    written_out: dict[Attribute, int] = {}
    shortened: dict[Attribute, int] = {}
    least = _NODE_SIZE * references.total()
    for attribute, parts in graph.items():
        own = _own_size(attribute, parts)
        least += own
        written_out[attribute] = min(own + sum(written_out[part] for part in parts), 1 << 62)
        shortened[attribute] = own + sum(shortened[part] for part in parts)
        if shortened[attribute] > WORTH_AN_ALIAS and references[attribute] > 1:
            bulky.add(attribute)
            shortened[attribute] = _NODE_SIZE
    total = sum(written_out[attribute] * count for attribute, count in uses.items())
    return bulky if total > max(SMALL_TEXT, MAX_GROWTH * least) else set()


class AliasSpeller(DialectSpeller):
    """Spells the attributes of one printed program."""

    def __init__(self, context: Context, local_scope: bool) -> None:
        super().__init__(context)
        self._prefixes = {} if local_scope else _PREFIXES
        self._distinct_numbers: dict[Attribute, int] = {}
        self._read_back: dict[Attribute, Attribute] = {}
        self._kept: set[str] = set()

    def distinct_number(self, attribute: Attribute) -> int:
        return self._distinct_numbers.setdefault(attribute, len(self._distinct_numbers))

    def as_read_back(self, attribute: Attribute) -> Attribute:
        """The attribute with the numbers that its distinct attributes were printed with."""
        if not self._distinct_numbers:
            return attribute
        done = self._read_back
        for each in _inside_out([attribute], done, attrgetter("parameters")):
            number = self._distinct_numbers.get(each)
            data = each.data if number is None else number.to_bytes(8, "little")
            done[each] = Attribute(each.kind, tuple(done[p] for p in each.parameters), data)
        return done[attribute]

    def keep_aliases(self, uses: Iterable[Attribute], written: Mapping[str, Attribute]) -> str:
        """The definitions, under their old names, of the aliases that opaque text mentions."""
        self._kept = _mentioned(uses, written) if written else set()
        defined: dict[Attribute, str] = {}
        self.aliases, lines = defined, []
        for name, attribute in written.items():
            if name in self._kept:
                lines.append(f"{name} = {self.text(attribute)}\n")
                if attribute.kind[0] == name[0]:  # `#a = i32` cannot stand for a type.
                    defined.setdefault(attribute, name)
        return "".join(lines)

    def choose_aliases(self, counts: Mapping[Attribute, int]) -> None:
        """Name aliases in mlir-opt's order: by depth, then by prefix, then by first use."""
        graph = _inside_out(counts)
        bulky = _bulky(counts, graph)
        depths: dict[Attribute, int] = {}
        prefixes: dict[Attribute, str] = {}
        for attribute, parts in graph.items():
            if attribute.kind in self._prefixes and parts != (UNIT,):
                prefixes[attribute] = self._prefixes[attribute.kind]
            elif attribute in bulky:
                prefixes[attribute] = "!type" if attribute.is_type else "#attr"
            deepest = max((depths[part] for part in parts), default=0)
            depths[attribute] = deepest + 1 if deepest or attribute in prefixes else 0
        taken: Counter[str] = Counter()
        aliases = {}
        for attribute in sorted(prefixes, key=lambda each: (depths[each], prefixes[each])):
            prefix = prefixes[attribute]
            while (name := f"{prefix}{taken[prefix] or ''}") in self._kept:
                taken[prefix] += 1
            aliases[attribute] = name
            taken[prefix] += 1
        self.aliases = aliases

    def split_aliases(
        self, early_uses: Iterable[Attribute]
    ) -> tuple[list[Attribute], list[Attribute]]:
        """The aliased attributes that these uses need defined first, and the others."""
        early = _inside_out(early_uses) if self.aliases else {}
        return [a for a in self.aliases if a in early], [a for a in self.aliases if a not in early]

    def definitions(self, attributes: Iterable[Attribute]) -> str:
        return "".join(
            f"{self.aliases[a]} = {self.text(self.written_out(a))}\n" for a in attributes
        )
