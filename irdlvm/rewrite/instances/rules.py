"""The rules of a stock operation that are true of a whole family, by its kinds and shapes alone.

The solver leaves every rule to the VM, which takes one member at a time. But stock dialects use
rules to let a `?` fit any size, and those would keep a cast from being created at every width.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import NamedTuple

from irdlvm.context.stock import stock_names
from irdlvm.ir import INDEX, Attribute, FloatType
from irdlvm.irdl import parts
from irdlvm.irdl.model import Rule
from irdlvm.rules.reading import expression_of
from irdlvm.solve import Application, Compound
from irdlvm.solve.applications import Given, unknown_of

_RANKED = ("!builtin.vector", "!builtin.tensor")


class _Shape(NamedTuple):
    kind: str = ""  # Empty for a scalar.
    sizes: object = None  # Equal for two types only if they are in every member.


def without_settled_rules(application: Application) -> Application:
    definition = application.definition
    if not definition.rules or definition.dialect not in stock_names():
        return application
    slots = (*definition.operands, *definition.results)
    groups = zip(slots, (*application.operands, *application.results), strict=True)
    types = {
        slot.name: group[0]
        for slot, group in groups
        if slot.variadicity == "single" and not isinstance(group, int)
    }
    left = tuple(rule for rule in definition.rules if not _is_settled(rule, types))
    if len(left) == len(definition.rules):
        return application
    return application._replace(definition=definition._replace(rules=left))


def _is_settled(rule: Rule, types: Mapping[str, Given]) -> bool:
    def shape(position: ast.expr) -> _Shape | None:
        match position:
            case ast.Name(name) | ast.Call(ast.Name("own"), [ast.Constant(str(name))]):
                return _shape_of(types.get(name))
        return None

    def is_true(test: ast.expr) -> bool:
        match test:
            case ast.BoolOp(ast.Or(), alternatives):
                return any(map(is_true, alternatives))
            case ast.UnaryOp(ast.Not(), ast.Call(ast.Name("isa"), [of, ast.Constant("tensor")])):
                found = shape(of)
                return found is not None and found.kind != "!builtin.tensor"
            case ast.Call(ast.Name("compatible"), [one, other]):
                return shape(one) is not None and shape(one) == shape(other)
        return False

    is_test = isinstance(rule.text, str) and rule.infers is None
    return is_test and is_true(expression_of(rule, str(rule.text)))


def _shape_of(type_: Given | None) -> _Shape | None:
    """None unless it is a scalar, a vector or a ranked tensor."""
    if isinstance(type_, Attribute) and type_.kind in _RANKED:
        return _Shape(type_.kind, parts.project("sizes", type_))
    if isinstance(type_, Compound) and type_.kind in _RANKED:
        sizes = type_.parameters[0]
        return _Shape(type_.kind, sizes if isinstance(sizes, Attribute) else unknown_of(sizes))
    is_integer = isinstance(type_, Attribute | Compound) and type_.kind == "!builtin.integer"
    return _Shape() if is_integer or type_ is INDEX or isinstance(type_, FloatType) else None
