"""Names for what the importer writes: shared constraints, values, and what stays C++."""

from __future__ import annotations

import itertools
import re
import zlib
from collections.abc import Collection, Container, Iterable, Mapping

from irdlvm.cpp import terms
from irdlvm.cpp.constraints import Lowering
from irdlvm.ir import IntegerAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.named import NamedConstraint

_LONGEST_NAME = 48
_NOISE = ("cast", "_self", "return", "auto", "const", "getType")
_PROJECTIONS = {"element": "of", "type_of": "of", "value": "", "elementwise": "like"}


def label(text: str) -> str:
    """A name for C++ that depends on nothing else, so that overlays can rely on it.

    It is the function's name where the text only calls that, and otherwise ends in a checksum.
    """
    bare = re.sub(r"(::)?(\w+::)+|::", "", text)
    words = [x for x in dict.fromkeys(re.findall(r"\w+", bare, re.ASCII)) if x not in _NOISE]
    name = _shortened("_".join(words)) or "predicate"
    if re.fullmatch(r"\(*\w+(<\w+>)?(\(\$_self\))?\)*", "".join(bare.split())):
        return name
    return f"{name}_{zlib.crc32(''.join(text.split()).encode()):08x}"


def _shortened(name: str) -> str:
    name = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME].rpartition("_")[0]


def _unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name}_{i}" for i in itertools.count(2))
    return next(x for x in itertools.chain([name], numbered) if x not in taken)


def _describe(constraint: c.Constraint) -> str:
    if constraint.use:
        return constraint.use.name.partition(".")[2]
    inner = [_describe(x) for x in constraint.inputs if x.use or not isinstance(x, c.Any)]
    match constraint:
        case c.Is(value=IntegerAttr() as number):
            return str(number.value)
        case c.Is():
            return str(constraint.value)
        case c.Base() | c.Parametric():
            return "_".join([constraint.kind.partition(".")[2], *inner])
        case c.Class():
            return constraint.class_name
        case c.AnyOf():
            return "_or_".join(inner)
        case c.AllOf():
            return "_".join(filter(None, inner))
        case c.Projection():
            return "_".join([_PROJECTIONS.get(constraint.function, constraint.function), *inner])
        case c.Range(low=c.Range.LOWEST):
            return f"to_{constraint.high}"
        case c.Range(high=c.Range.HIGHEST):
            return f"from_{constraint.low}"
        case c.Range():
            return f"from_{constraint.low}_to_{constraint.high}"
        case c.Holds():
            return "_".join(
                x for x in re.findall(r"\w+", constraint.text) if x not in ("self", "ods")
            )
        case c.Predicate():
            return constraint.text
    return "_".join([type(constraint).__name__.lower(), *inner])


def written(roots: Iterable[c.Constraint]) -> list[c.Constraint]:
    """The constraints that have a line of their own, which those inside a use do not."""
    return c.in_definition_order(roots, lambda x: () if x.use else c.operands_of(x))


def name_values(roots: Mapping[str, c.Constraint]) -> None:
    """Call each root after its position, and the values inside after what they are."""
    names: dict[c.Constraint, str] = {}
    for name, root in roots.items():
        if not isinstance(root, c.Is) or root.value.dialect != "builtin":
            names.setdefault(root, _unused(_shortened(name) or "value", names.values()))
    for constraint in written(roots.values()):
        if constraint not in names:
            names[constraint] = _unused(_value_name(constraint), names.values())
    for constraint, name in names.items():
        constraint.name = f"%{name}"


def _value_name(constraint: c.Constraint) -> str:
    if isinstance(constraint, c.Projection) and not constraint.use:
        return constraint.function
    is_described = isinstance(constraint, c.Is | c.Base | c.Class) or constraint.use
    sort = re.sub(r"(?<=.)(?=[A-Z])", "_", type(constraint).__name__).lower()
    name = _shortened(_describe(constraint)) if is_described else (constraint.name or sort)
    name = name.removeprefix("%")
    return name if name[:1].isalpha() else f"is_{name}"


class Pool(Lowering):
    """Makes a named constraint of each named condition that is worth one."""

    def __init__(self, dialect: str, reserved: Collection[str], keeps_text: bool) -> None:
        super().__init__(dialect)
        self.keeps_text = keeps_text
        self.natives: dict[str, str] = {}  # The C++ of each label.
        self._taken = set(reserved)
        self._named: dict[str, NamedConstraint] = {}
        self._by_condition: dict[str, NamedConstraint | None] = {}

    def native(self, text: str) -> c.Constraint:
        self.natives.setdefault(name := label(text), text)
        return c.Predicate(name)

    def named(self, term: terms.Named) -> c.Constraint:
        key = f"{term.name} {terms.key(term.condition)}"
        if key not in self._by_condition:
            self._by_condition[key] = self._define(term)
        named = self._by_condition[key]
        return named.use() if named else self.constraint(term.condition)

    def _define(self, term: terms.Named) -> NamedConstraint | None:
        result = self.constraint(term.condition)
        is_leaf = not result.inputs and not isinstance(result, c.Enum | c.Flags | c.Holds)
        is_bound = isinstance(result, c.Projection) and isinstance(result.inner, c.Range)
        if is_leaf or result.use or (is_bound and not term.name):
            return None
        name = term.name or _shortened(_describe(result))
        name = _unused(
            name if name[:1].isalpha() else f"is_{name}", self._taken | set(self.natives)
        )
        self._taken.add(name)
        name_values({"result": result})
        summary = term.summary if self.keeps_text else None
        named = NamedConstraint(f"{self.dialect}.{name}", result, summary=summary)
        self._named[named.name] = named
        return named

    def used_by(self, roots: Iterable[c.Constraint]) -> dict[str, NamedConstraint]:
        """In the order of their names."""
        used: set[str] = set()
        pending = list(roots)
        while pending:
            names = {x.use.name for x in written(pending) if x.use} - used
            used |= names
            pending = [self._named[name].result for name in names]
        return {name: self._named[name] for name in sorted(used, key=lambda x: (x.lower(), x))}
