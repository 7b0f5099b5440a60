"""Default values, which ODS gives as C++."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from contextlib import suppress

from irdlvm.cpp.constraints import constant
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.terms import Term
from irdlvm.cpp.translating import Translator
from irdlvm.ir import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    DictionaryAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    ShapedType,
    StringAttr,
)
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import conjuncts
from irdlvm.irdl.model import TypeDefinition

# The definition of a kind, if its values can be written in an IRDL file.
Writable = Callable[[str], TypeDefinition | None]


class Defaults:
    def __init__(self, translator: Translator, writable: Writable) -> None:
        self.translator = translator
        self.writable = writable

    def value(self, text: str, constraint: c.Constraint) -> Attribute | None:
        """The attribute that the C++ makes for a position with that constraint, if we can tell."""
        # `{}` and `T()` are zero or empty, whichever the constraint takes.
        text = re.sub(r"^\s*(::)?(\w+::)*SmallVector<.*>\(\)$", "{}", text)
        try:
            return self._attribute(self.translator.value(text), constraint)
        except Untranslatable:
            return None

    def _attribute(self, term: Term, constraint: c.Constraint) -> Attribute:
        if isinstance(constraint, c.AnyOf):
            for branch in constraint.inputs:
                with suppress(Untranslatable):
                    return self._attribute(term, branch)
        parts = conjuncts(constraint)
        kinds = {x.kind for x in parts if isinstance(x, c.Base | c.Parametric)}
        type_ = _type_in(parts)
        if made := constant(term):
            return made
        for definition in filter(None, map(self.writable, kinds)):
            return self._parametric(definition, term)
        match term:
            case ast.Call(
                args=[ast.Constant("#builtin.integer"), ast.Constant(int() as number), of]
            ):
                return IntegerAttr.get(number, self._attribute(of, c.Any()))
            case ast.Constant(value=str() as text) if "#builtin.string" in kinds:
                return StringAttr.get(text)
            case ast.Constant(value=int() | float() as number) if isinstance(type_, FloatType):
                return FloatAttr.get(float(number), type_)
            case ast.Constant(value=int() as number) if (
                type_ and "#builtin.dense_array" not in kinds
            ):
                return IntegerAttr.get(number, type_)
            case ast.List():
                return self._list(term, parts, type_)
        raise Untranslatable

    def _parametric(self, definition: TypeDefinition, term: Term) -> Attribute:
        match term:
            case ast.Call(func=ast.Name(id="build"), args=[_, *arguments]):
                pass
            case _:
                arguments = [term]
        if len(arguments) != len(definition.parameters):
            raise Untranslatable
        return Attribute(definition.name, tuple(map(self._attribute, arguments, definition.roots)))

    def _list(
        self, term: ast.List, parts: list[c.Constraint], type_: Attribute | None
    ) -> Attribute:
        kinds = {x.kind for x in parts if isinstance(x, c.Base | c.Parametric)}
        for part in parts:
            if isinstance(part, c.Each):
                return ArrayAttr.get(self._attribute(item, part.inner) for item in term.elts)
        if not term.elts:
            if "#builtin.array" in kinds:
                return ArrayAttr.get(())
            if "#builtin.dictionary" in kinds:
                return DictionaryAttr.get({})
            if "#builtin.string" in kinds:
                return StringAttr.get("")
        numbers = [x.value for x in term.elts if isinstance(x, ast.Constant)]
        integers = [number for number in numbers if isinstance(number, int)]
        if len(integers) < len(term.elts):
            raise Untranslatable
        if "#builtin.dense_array" in kinds and type_:
            return DenseArrayAttr.get(type_, integers)
        if "#builtin.dense_int_or_fp_elements" in kinds and integers:
            shaped = ShapedType.tensor([len(integers)], _element_in(parts))
            return DenseElementsAttr.get(shaped, integers)
        if type_ and not integers:
            return IntegerAttr.get(0, type_)
        raise Untranslatable


def number_type(constraint: c.Constraint) -> Attribute | None:
    """The one type that it allows a number."""
    parts = conjuncts(constraint)
    is_array = any(isinstance(x, c.Parametric) and x.kind == "#builtin.dense_array" for x in parts)
    return None if is_array else _type_in(parts)


def _type_in(parts: list[c.Constraint]) -> Attribute | None:
    """The one type that a number, or the elements of a dense array, may have."""
    for part in parts:
        match part:
            case c.Enum() | c.Flags():
                return part.type
            case c.Projection(function="type_of") | c.Parametric(kind="#builtin.dense_array"):
                for inner in conjuncts(part.inputs[0]):
                    if isinstance(inner, c.Is):
                        return inner.value
    return None


def _element_in(parts: list[c.Constraint]) -> Attribute:
    for part in c.reachable(parts):
        match part:
            case c.Projection(function="element", inner=c.Is(value=element)):
                return element
    raise Untranslatable
