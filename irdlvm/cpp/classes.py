"""What the names of C++ classes stand for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from irdlvm.ir import IntegerType
from irdlvm.irdl import constraints as c

_Meaning = TypeVar("_Meaning")


class Case(NamedTuple):
    symbol: str  # Its name in C++.
    keyword: str
    value: int


class Enumeration(NamedTuple):
    cpp_name: str
    cases: tuple[Case, ...]
    width: int
    separator: str | None = None  # Only flags have one.
    is_quoted: bool = False  # Several flags are printed as one string.

    @property
    def is_flags(self) -> bool:
        return self.separator is not None

    def constraint(self) -> c.Constraint:
        type_ = IntegerType.get(self.width)
        if self.separator is None:
            keywords = (case.keyword for case in self.cases)
            return c.Enum(keywords, type_, [case.value for case in self.cases])
        flags = {case.keyword: case.value for case in self.cases if case.value.bit_count() == 1}
        groups = {}
        for _, keyword, value in self.cases:
            members = [flag for flag, bit in flags.items() if bit & value]
            if value.bit_count() > 1 and len(members) == value.bit_count():
                groups[keyword] = members
            elif value:
                flags[keyword] = value
        none = next((case.keyword for case in self.cases if not case.value), "none")
        return c.Flags(flags, type_, groups, self.separator, flags.values(), none)


class Kind(NamedTuple):
    """A class of types or attributes that a dialect defines."""

    name: str  # With its sigil: "!pdl.range".
    parameters: tuple[str, ...] = ()


class Interface(NamedTuple):
    name: str  # As `irdlvm.interfaces` lists it: "transform::TransformHandleTypeInterface".
    implementers: tuple[str, ...] = ()  # The kinds that are known to have it.


class Base(NamedTuple):
    """A class in C++ alone. Others may derive from it than the kinds whose records say so."""

    kinds: tuple[str, ...]


Class = Kind | Interface | Enumeration | Base


class Classes:
    """The classes that a dialect's sources declare, by their full names without a leading `::`."""

    def __init__(self) -> None:
        self.attributes: dict[str, Class] = {}  # Of types and attributes.
        self.enumerations: dict[str, Enumeration] = {}
        self.operations: dict[str, str] = {}
        self.shaped: set[str] = set()  # The kinds that are a `ShapedType` without being builtin.


def full_name(*steps: str) -> str:
    return "::".join(word for step in steps for word in step.replace(" ", "").split("::") if word)


def look_up(path: str, namespace: str, *tables: Mapping[str, _Meaning]) -> _Meaning | None:
    """Resolve a name as C++ does inside the namespace, with `using namespace mlir`.

    Failing that, take the only name that ends so: sources often open further namespaces.
    """
    for name in _candidates(path.strip(), namespace):
        for table in tables:
            if name in table:
                return table[name]
    ending = "::" + full_name(path)
    found = {name: table[name] for table in tables for name in table if name.endswith(ending)}
    return found.popitem()[1] if len(found) == 1 else None


def _candidates(path: str, namespace: str) -> Iterator[str]:
    steps = [] if path.startswith("::") else full_name(namespace).split("::")
    for depth in range(len(steps), -1, -1):
        yield full_name(*steps[:depth], path)
    yield full_name("mlir", path)
