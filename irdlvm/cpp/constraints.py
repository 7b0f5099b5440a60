"""From conditions to constraints. What no plain constraint says becomes `irdlvm.holds`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from irdlvm.cpp import terms
from irdlvm.cpp.terms import SELF, Term
from irdlvm.ir import (
    I64,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    IntegerType,
    ShapedType,
    StringAttr,
)
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts

Wrap = Callable[[c.Constraint], c.Constraint]
_FIELDS = {"element": "element", "width": "width", "rank": "rank", "type": "type_of"}
_FUNCTIONS = {"len": "length", "int": "value"}
_NUMBERS = ("width", "rank", "length", "value")
VALUE_CONTAINERS = frozenset(["!builtin.vector", "!builtin.tensor", "!builtin.unranked_tensor"])
_VECTOR = "!builtin.vector"


class Path(NamedTuple):
    """A part of a variable that constraints can reach."""

    root: str
    wrap: Wrap  # From a constraint on the part to one on the variable.
    is_number: bool = False  # The part is an `i64` attribute.


def path_of(term: Term) -> Path | None:
    match term:
        case ast.Name(id=name) if name != "DYNAMIC":
            return Path(name, lambda inner: inner)
        case ast.Attribute(value=owner, attr=field) if field in _FIELDS:
            return _projected(owner, _FIELDS[field])
        case ast.Call(func=ast.Name(id=function), args=[owner]) if function in _FUNCTIONS:
            return _projected(owner, _FUNCTIONS[function])
        case terms.Parameter() if path := path_of(term.subject):
            return Path(path.root, lambda inner: path.wrap(_with_parameter(term, inner)))
    return None


def _projected(owner: Term, function: str) -> Path | None:
    if (path := path_of(owner)) is None:
        return None
    return Path(path.root, lambda x: path.wrap(c.Projection(function, x)), function in _NUMBERS)


def _with_parameter(parameter: terms.Parameter, inner: c.Constraint) -> c.Constraint:
    inputs = [inner if i == parameter.index else c.Any() for i in range(len(parameter.names))]
    return c.Parametric(parameter.kind, inputs)


def constant(term: Term) -> Attribute | None:
    """The type that a term always gives."""
    match term:
        case ast.Call(func=ast.Name(id="T"), args=[ast.Constant(value=str() as name)]):
            if f"!builtin.{name}" in parts.SINGLETONS:
                return Attribute(f"!builtin.{name}")
            return IntegerType.get(int(name[1:]))
        case ast.Call(func=ast.Name(id="integer"), args=[ast.Constant(value=int() as n), *rest]):
            signedness = _literal(rest[0]) if rest else "signless"
            return IntegerType.get(n, signedness) if isinstance(signedness, str) else None
        case ast.Call(func=ast.Name(id="vector" | "tensor" as name), args=[sizes, element]):
            shape, inner = _numbers(sizes), constant(element)
            make = ShapedType.vector if name == "vector" else ShapedType.tensor
            return make(shape, inner) if inner and shape is not None else None
    return None


def _literal(term: Term) -> object:
    match term:
        case ast.Constant(value=value):
            return value
        case ast.IfExp(test=ast.Constant(value=value)):
            return _literal(term.body if value else term.orelse)
    return None


def _numbers(term: Term) -> list[int] | None:
    if not isinstance(term, ast.List):
        return None
    numbers = [x for x in map(_literal, term.elts) if type(x) is int and abs(x) < 2**63]
    return numbers if len(numbers) == len(term.elts) else None


def kinds_of(constraint: c.Constraint) -> frozenset[str] | None:
    """Every kind that could meet it, or None if any might."""
    match constraint:
        case c.Is():
            return frozenset([constraint.value.kind])
        case c.Base() | c.Parametric():
            return frozenset([constraint.kind])
        case c.Class():
            return parts.CLASS_KINDS.get(constraint.class_name)
        case c.Each() | c.Sequence():
            return frozenset(ArrayAttr.KINDS)
        case c.Enum() | c.Flags() | c.Range():
            return frozenset(IntegerAttr.KINDS)
        case c.Projection(function="elementwise") if inner := kinds_of(constraint.inner):
            return inner | VALUE_CONTAINERS
    known = [kinds for kinds in map(kinds_of, constraint.inputs) if kinds is not None]
    if isinstance(constraint, c.AllOf) and known:
        return frozenset.intersection(*known)
    if isinstance(constraint, c.AnyOf) and len(known) == len(constraint.inputs):
        return frozenset().union(*known)
    return None


def _is_only_kinds(constraint: c.Constraint) -> bool:
    """Whether `kinds_of` says all of it."""
    match constraint:
        case _ if constraint.use:
            return False
        case c.AnyOf():
            return all(map(_is_only_kinds, constraint.inputs))
        case c.Class():
            return constraint.class_name in ("float", "shaped", "elements", "location")
    return isinstance(constraint, c.Base)


def _flattened(sort: type[c.Constraint], items: Iterable[c.Constraint]) -> list[c.Constraint]:
    return [
        part
        for item in items
        for part in (item.inputs if isinstance(item, sort) and not item.use else [item])
    ]


def _with_each_part_once(
    items: list[c.Constraint], combine: Callable[[Iterable[c.Constraint]], c.Constraint]
) -> list[c.Constraint]:
    """With all that they say of one part, such as the element, combined."""
    for function in ("element", "type_of", *_NUMBERS):
        if len(found := _on_part(items, function)) > 1:
            combined = c.Projection(function, combine(x.inner for x in found))
            items = [*(x for x in items if x not in found), combined]
    return items


def _on_part(items: Iterable[c.Constraint], function: str) -> list[c.Projection]:
    return [
        x for x in items if isinstance(x, c.Projection) and x.function == function and not x.use
    ]


def _with_one_range(items: list[c.Constraint]) -> list[c.Constraint]:
    ranges = [x for x in items if isinstance(x, c.Range) and not x.use]
    low = max((x.low for x in ranges), default=0)
    high = min((x.high for x in ranges), default=0)
    if len(ranges) < 2 or low > high:
        return items
    return [*(x for x in items if x not in ranges), c.Range(low, high)]


def _holds_of_every_type(constraint: c.Constraint) -> bool:
    match constraint:
        case c.Class(class_name="type"):
            return not constraint.use
        case c.Projection(function="element", inner=c.Any()):
            return not constraint.use and not constraint.inner.use
    return False


def all_of(constraints: Iterable[c.Constraint]) -> c.Constraint:
    """Without the parts that the others imply. No part may be shared with another position."""
    kept = [x for x in _flattened(c.AllOf, constraints) if not isinstance(x, c.Any) or x.use]
    kept = _with_one_range(_with_each_part_once(kept, all_of))
    for part in list(kept):
        others = kinds_of(c.AllOf(x for x in kept if x is not part))
        if others is None:
            continue
        if _holds_of_every_type(part) and all(kind[0] == "!" for kind in others):
            kept.remove(part)
        elif _is_only_kinds(part) and (own := kinds_of(part)) is not None:
            if others <= own:
                kept.remove(part)
            elif isinstance(part, c.AnyOf) and own & others:
                kept[kept.index(part)] = any_of(map(_base, sorted(own & others)))
                if own & others != own:
                    return all_of(kept)
        elif isinstance(part, c.AnyOf) and not part.use:
            possible = [x for x in part.inputs if not others.isdisjoint(kinds_of(x) or others)]
            if 0 < len(possible) < len(part.inputs):
                kept[kept.index(part)] = any_of(possible)
                return all_of(kept)
    return c.Any() if not kept else kept[0] if len(kept) == 1 else c.AllOf(kept)


def any_of(constraints: Iterable[c.Constraint]) -> c.Constraint:
    branches = _with_each_part_once(_flattened(c.AnyOf, constraints), any_of)
    return branches[0] if len(branches) == 1 else c.AnyOf(branches)


def _base(kind: str) -> c.Constraint:
    if kind in parts.SINGLETONS:
        return c.Is(Attribute(kind))
    return c.Base(kind) if kind[0] in "!#" else c.Class(kind)


class Lowering:
    """Makes a fresh constraint of a condition on `self`, so that it ties nothing."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect

    def named(self, term: terms.Named) -> c.Constraint:
        return self.constraint(term.condition)

    def native(self, text: str) -> c.Constraint:
        return c.Predicate(text)

    def constraint(self, term: Term) -> c.Constraint:
        """Raises `Untranslatable` if C++ decides a part of `self` that no constraint reaches."""
        match term:
            case ast.Constant(value=value):
                return c.Any() if value else c.Not(c.Any())
            case ast.BoolOp(op=ast.And()):
                return self._conjunction(_distinct(terms.conjuncts(term)))
            case ast.BoolOp():
                return self._disjunction(_distinct(terms.disjuncts(term)))
            case ast.UnaryOp(op=ast.Not()):
                inner = self.constraint(term.operand)
                if inner.use or not isinstance(inner, c.Holds):
                    return c.Not(inner)
        return self._plain(term) or c.Holds(terms.spell(term), self.dialect)

    def _conjunction(self, conditions: Sequence[Term]) -> c.Constraint:
        conditions, shape = _take_fixed_shape(conditions)
        made = [self.constraint(each) for each in conditions]
        if shape is None:
            return all_of(self._one_holds(made, "and"))
        elements = _on_part(made, "element")
        element = all_of(x.inner for x in elements)
        if isinstance(element, c.Is):
            vector: c.Constraint = c.Is(ShapedType.vector(shape, element.value))
        else:
            vector = c.Parametric(_VECTOR, [c.Is(DenseArrayAttr.get(I64, shape)), element])
        return all_of([vector, *(x for x in made if x not in elements)])

    def _disjunction(self, conditions: Sequence[Term]) -> c.Constraint:
        if (element := _elementwise(conditions)) is not None:
            inner = self.constraint(element)
            kinds = kinds_of(inner)
            if kinds is not None and kinds.isdisjoint(ShapedType.KINDS):
                return c.Projection("elementwise", inner)
        return any_of(self._one_holds([self.constraint(x) for x in _grouped(conditions)], "or"))

    def _one_holds(self, made: Sequence[c.Constraint], operator: str) -> list[c.Constraint]:
        """With all the rules in one, after the plain constraints."""
        rules = [x for x in made if isinstance(x, c.Holds) and not x.use]
        if len(rules) < 2:
            return list(made)
        joined = terms.read(f" {operator} ".join(f"({rule.text})" for rule in rules))
        return [*(x for x in made if x not in rules), c.Holds(terms.spell(joined), self.dialect)]

    def _plain(self, term: Term) -> c.Constraint | None:
        match term:
            case terms.Named() if path := path_of(term.subject):
                return path.wrap(self.named(term))
            case terms.Native() if path := path_of(term.subject):
                return path.wrap(self.native(term.text))
            case terms.InEnumeration() if path := path_of(term.subject):
                return path.wrap(term.enumeration.constraint())
            case ast.Call(func=ast.Name(id="isa"), args=[subject, *kinds]):
                path = path_of(subject)
                return path and path.wrap(any_of(_base(str(_literal(x))) for x in kinds))
            case ast.Call(func=ast.Name(id="all"), args=[ast.GeneratorExp() as loop]):
                return self._each(loop)
            case ast.Compare(left=left, ops=[relation], comparators=[right]) if path := path_of(
                left
            ):
                inner = _comparison(relation, right, path.is_number)
                if inner is None and isinstance(left, terms.Parameter):
                    number = _comparison(relation, right, is_number=True)
                    inner = number and c.Projection("value", number)
                return inner and path.wrap(inner)
        return None

    def _each(self, loop: ast.GeneratorExp) -> c.Constraint | None:
        item, items = ast.unparse(loop.generators[0].target), loop.generators[0].iter
        path = path_of(items)
        # Elements that are compared as numbers are those of a dense array, which is no list.
        is_numeric = any(
            isinstance(node, ast.Compare) and isinstance(node.left, ast.Name)
            for node in ast.walk(loop.elt)
        )
        if path is None or is_numeric or terms.names_in(loop.elt) - {item}:
            return None
        return path.wrap(c.Each(self.constraint(terms.substitute(loop.elt, {item: SELF}))))


def _distinct(conditions: Iterable[Term]) -> list[Term]:
    return list({terms.key(each): each for each in conditions}.values())


def _comparison(relation: ast.cmpop, other: Term, is_number: bool) -> c.Constraint | None:
    if isinstance(relation, ast.NotEq):
        equal = _comparison(ast.Eq(), other, is_number)
        return equal and c.Not(equal)
    value = _literal(other)
    if not is_number:
        wanted = StringAttr.get(value) if isinstance(value, str) else constant(other)
        return c.Is(wanted) if wanted and isinstance(relation, ast.Eq) else None
    if isinstance(relation, ast.In) and (numbers := _numbers(other)):
        return any_of(c.Is(IntegerAttr.get(number)) for number in numbers)
    if type(value) is not int or abs(value) > c.Range.HIGHEST - isinstance(relation, ast.Gt):
        return None
    match relation:
        case ast.Eq():
            return c.Is(IntegerAttr.get(value))
        case ast.Gt() | ast.GtE():
            return c.Range(low=value + isinstance(relation, ast.Gt))
        case ast.Lt() | ast.LtE():
            return c.Range(high=value - isinstance(relation, ast.Lt))
    return None


def _grouped(branches: Iterable[Term]) -> list[Term]:
    """With `x == 1 or x == 2` as `x in [1, 2]`."""
    groups: dict[str, list[ast.Compare]] = {}
    others = []
    for branch in branches:
        match branch:
            case ast.Compare(ops=[ast.Eq()], comparators=[ast.Constant(value=int())]) if not (
                isinstance(branch.left, terms.Parameter)
            ):
                groups.setdefault(terms.key(branch.left), []).append(branch)
            case _:
                others.append(branch)
    for first, *rest in groups.values():
        numbers = ast.List([each.comparators[0] for each in (first, *rest)])
        others.append(ast.Compare(first.left, [ast.In()], [numbers]) if rest else first)
    return others


def unnamed(term: Term) -> Term:
    if isinstance(term, terms.Named):
        return unnamed(terms.applied(term.condition, term.subject))
    return term


def _elementwise(branches: Sequence[Term]) -> Term | None:
    """The `e` of "`e`, or a vector or tensor of `e`"."""
    scalar = terms.any_of(branches[:-1])
    container, *rest = terms.conjuncts(unnamed(branches[-1]))
    match unnamed(container):
        case ast.Call(func=ast.Name(id="isa"), args=[ast.Name(), *kinds]):
            if frozenset(map(_literal, kinds)) == VALUE_CONTAINERS:
                element = terms.applied(scalar, terms.read("self.element"))
                return scalar if terms.key(terms.all_of(rest)) == terms.key(element) else None
    return None


def _take_fixed_shape(conditions: Sequence[Term]) -> tuple[Sequence[Term], list[int] | None]:
    """The one shape that the conditions leave a vector, and the conditions on all else."""
    leaves = [leaf for each in conditions for leaf in _leaves(each)]
    facts = {terms.key(leaf): leaf for leaf in leaves}

    def take(text: str) -> bool:
        return facts.pop(terms.key(terms.read(text)), None) is not None

    if not (take(f"isa(self, '{_VECTOR}')") and take("isa(self, 'static_shape')")):
        return conditions, None
    take("self.rank > 0")
    is_flat = take("self.rank == 1")
    for text, leaf in facts.items():
        shape = None
        match leaf:
            case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
                if terms.key(left) == terms.key(terms.read("self.shape")):
                    shape = _numbers(right)
                elif is_flat and terms.key(left) == terms.key(terms.read("prod(self.shape)")):
                    shape = _numbers(ast.List([right]))
        if shape and (len(shape) == 1 or not is_flat):
            return [leaf for other, leaf in facts.items() if other != text], shape
    return conditions, None


def _leaves(term: Term) -> list[Term]:
    if isinstance(term, terms.Named) and isinstance(term.subject, ast.Name):
        return _leaves(unnamed(term))
    found = terms.conjuncts(term)
    return found if len(found) == 1 else [leaf for each in found for leaf in _leaves(each)]
