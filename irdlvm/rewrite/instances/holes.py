"""What a family of instances leaves open, sorted by how a proof can cover it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from irdlvm.ir import NONE, Attribute
from irdlvm.irdl import parts
from irdlvm.rewrite.instances import flags
from irdlvm.rewrite.instances.named import Reach
from irdlvm.rewrite.instances.sketches import Variable
from irdlvm.semantics import symbolic_attribute
from irdlvm.solve import Compound, Family, Form, Number, Open, Unknown

# choice     one of a few values, each of which is an instance of its own
# width      of an integer type
# size       a parameter of a type that its representation takes as a width or a size
# parameter  any other integer parameter of a type
# value      of an integer attribute
# sizes      of a vector or a tensor
# type       a type of which nothing is known that has a meaning
# encoding   of a tensor
# flags      of fast math, where a few sets stand for all
# data       anything else, such as a string or a list
Role = Literal[
    "choice", "width", "size", "parameter", "value", "sizes", "type", "encoding", "flags", "data"
]

_CONTAINERS = ("!builtin.vector", "!builtin.tensor", "!builtin.unranked_tensor", "!builtin.complex")
INTEGER = "#builtin.integer"
NUMBERS = frozenset({INTEGER, "#builtin.float", "#builtin.dense_int_or_fp_elements"})


class Hole(NamedTuple):
    form: Number | Compound | Open
    role: Role
    in_type: bool
    owner: str = ""  # The kind that it is a part of.

    @property
    def unknown(self) -> Unknown:
        return unknown_of(self.form)


class Holes:
    def __init__(self, reach: Reach, family: Family, unknowns: Mapping[Variable, Unknown]) -> None:
        self._semantics = semantics = reach.semantics
        self._merges_flags = reach.merges_flags and family.is_exact
        self._found: dict[tuple[Unknown, Role], Hole] = {}
        self.known: list[Attribute] = []  # What is not open, in types and attributes.
        self.forms = {variable: family[unknown] for variable, unknown in unknowns.items()}
        for form in {_key(f): f for v, f in self.forms.items() if v.role == "type"}.values():
            self._in_type(form)
        for variable, form in self.forms.items():
            is_read = variable.is_named or any(semantics.defines(op) for op, _ in variable.places)
            if variable.role == "attribute" and (is_read or not isinstance(form, Attribute)):
                self._in_attribute(form)

    def of(self, *roles: Role) -> list[Hole]:
        return [hole for hole in self._found.values() if hole.role in roles]

    def __iter__(self) -> Iterator[Hole]:
        return iter(self._found.values())

    def __len__(self) -> int:
        return len(self._found)

    def _add(self, form: Form, role: Role, in_type: bool = True, owner: str = "") -> None:
        if isinstance(form, Attribute):
            self.known.append(form)
            return
        role = "choice" if is_choice(form) else role
        self._found.setdefault((unknown_of(form), role), Hole(form, role, in_type, owner))

    def _in_type(self, form: Form) -> None:
        if not isinstance(form, Compound):
            self._add(form, "type")
        elif form.kind == "!builtin.integer":
            width, *signedness = form.parameters
            if isinstance(width, Attribute):
                self.known += filter(None, [parts.build(form.kind, [width])])
            else:
                self._add(width, "width")
            for each in signedness:
                self._add(each, "choice")
        elif form.kind in _CONTAINERS:
            described = parts.BUILTIN_PARAMETERS[form.kind]
            for parameter, inner in zip(described, form.parameters, strict=False):
                if parameter.name == "element":
                    self._in_type(inner)
                elif parameter.name == "shape" and isinstance(inner, Attribute):
                    self.known += filter(None, [parts.build("!builtin.tensor", [inner, NONE])])
                else:
                    self._add(inner, "sizes" if parameter.name == "shape" else "encoding")
        elif form.kind in parts.BUILTINS:
            self._add(form, "type")
        else:
            for inner in form.parameters:
                self._in_parameter(inner, form.kind)

    def _in_parameter(self, form: Form, owner: str) -> None:
        if is_type(form):
            self._in_type(form)
        elif isinstance(form, Number):
            self._add(form, self._role_of_parameter(owner), True, owner)
        elif isinstance(form, Compound) and form.kind == INTEGER:
            value, type_ = form.parameters
            self._add(value, self._role_of_parameter(owner), True, owner)
            self._in_type(type_)
        elif isinstance(form, Compound) and form.kind not in parts.BUILTINS:
            for inner in form.parameters:
                self._in_parameter(inner, owner)
        else:
            self._add(form, "data", True, owner)

    def _role_of_parameter(self, owner: str) -> Role:
        return "size" if self._semantics.representations.shapes_parts(owner) else "parameter"

    def _in_attribute(self, form: Form, owner: str = "") -> None:
        if isinstance(form, Attribute | Number) or is_choice(form):
            self._add(form, "value", False, owner)
        elif isinstance(form, Compound) and form.kind == INTEGER:
            value = form.parameters[0]
            is_any = isinstance(value, Number) and (value.low, value.high) == (0, flags.ALL)
            is_merged = owner == flags.KIND and is_any and self._merges_flags
            self._add(value, "flags" if is_merged else "value", False, owner)
            if is_merged:
                return
        elif isinstance(form, Compound) and form.kind[0] == "#" and form.kind not in parts.BUILTINS:
            for inner in form.parameters:
                self._in_attribute(inner, form.kind)
        else:
            self._add(form, "data", False, owner)
        if is_number(form) and isinstance(type_ := type_of(form), Compound | Open):
            self._in_type(type_)
        elif is_number(form) and isinstance(type_ := type_of(form), Attribute):
            self.known.append(symbolic_attribute("", type_))


def _key(form: Form) -> object:
    return form if isinstance(form, Attribute) else form.unknown


def unknown_of(form: Number | Compound | Open) -> Unknown:
    assert form.unknown is not None  # Only a form that was put together by hand has none.
    return form.unknown


def kinds_of(form: Form) -> set[str]:
    if isinstance(form, Open):
        return {atom if isinstance(atom, str) else atom.kind for atom in form.domain}
    return {INTEGER if isinstance(form, Number) else form.kind}


def is_choice(form: Form) -> bool:
    return isinstance(form, Open) and not any(isinstance(atom, str) for atom in form.domain)


def is_type(form: Form) -> bool:
    return all(kind[0] == "!" for kind in kinds_of(form))


def is_number(form: Form) -> bool:
    return kinds_of(form) <= NUMBERS


def held_by(form: Form) -> Form:
    """The value of an integer attribute, or else the form itself."""
    return form.parameters[0] if isinstance(form, Compound) and form.kind == INTEGER else form


def type_of(form: Form) -> Form | None:
    """The type of an attribute, where something is said of it."""
    if isinstance(form, Compound):
        return form.parameters[-1] if form.kind in NUMBERS else None
    return form.parts.get(0) if isinstance(form, Open) and not is_type(form) else None


def unknowns_in(form: Form) -> Iterator[Unknown]:
    if not isinstance(form, Attribute) and form.unknown is not None:
        yield form.unknown
    for inner in form.parameters if isinstance(form, Compound) else ():
        yield from unknowns_in(inner)
