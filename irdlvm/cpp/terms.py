"""Conditions: what C++ is translated to, on its way to being a constraint or a rule.

A term is an expression of the rule language (docs/rules.md), held as Python's syntax tree, with
four more sorts of node. A condition on one type or attribute calls it `self`. None changes.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from irdlvm.cpp.classes import Enumeration
from irdlvm.cpp.parsing import Untranslatable

Term = ast.expr
SELF = ast.Name("self")
TRUE = ast.Constant(True)
FALSE = ast.Constant(False)
# The builtin kinds whose parameters a rule reads by name.
_WITH_FIELDS = ("!builtin.function", "!builtin.tuple", "!builtin.tensor")
_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.GtE, ast.GtE: ast.Lt, ast.Gt: ast.LtE, ast.LtE: ast.Gt,
}  # fmt: skip


@dataclass(eq=False)
class About(ast.expr):
    """A node that says something of a subject."""

    _fields = ("subject",)
    subject: Term


@dataclass(eq=False)
class Named(About):
    """The subject meets a condition that has a name."""

    name: str
    condition: Term
    summary: str | None


@dataclass(eq=False)
class Native(About):
    """The subject meets a predicate that stays C++."""

    text: str


@dataclass(eq=False)
class InEnumeration(About):
    enumeration: Enumeration


@dataclass(eq=False)
class Parameter(About):
    """A parameter of the subject, which is of that kind."""

    kind: str
    names: tuple[str, ...]  # Of all its parameters.
    index: int


@cache
def read(text: str) -> Term:
    return ast.parse(text, mode="eval").body


def fill(template: str, **values: Term) -> Term:
    return substitute(read(template), values)


def map_children(node: Term, change: Callable[[Term], Term]) -> Term:
    def changed(child: object) -> object:
        if isinstance(child, list):
            return [changed(each) for each in child]
        if isinstance(child, ast.comprehension):
            return ast.comprehension(child.target, change(child.iter), child.ifs, 0)
        return change(child) if isinstance(child, ast.expr) else child

    fields = {name: changed(child) for name, child in ast.iter_fields(node)}
    return type(node)(**{**vars(node), **fields})


def names_in(term: Term) -> set[str]:
    """The variables that it reads from outside."""
    nodes = list(ast.walk(term))
    hidden = {node.func for node in nodes if isinstance(node, ast.Call)}
    bound = {ast.unparse(node.target) for node in nodes if isinstance(node, ast.comprehension)}
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in hidden} - bound


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    match term:
        case ast.Name(id=name):
            return values.get(name, term)
        case ast.Call():
            callee = term.func
            return ast.Call(callee, [substitute(each, values) for each in term.args], [])
        case ast.GeneratorExp(generators=[ast.comprehension(target=ast.Name(id=name)) as loop]):
            fresh = ast.Name(name)
            while any(fresh.id in names_in(value) for value in values.values()):
                fresh = ast.Name(fresh.id + "_")
            items = ast.comprehension(fresh, substitute(loop.iter, values), [], 0)
            return ast.GeneratorExp(substitute(term.elt, {**values, name: fresh}), [items])
    return map_children(term, lambda child: substitute(child, values))


def applied(condition: Term, subject: Term) -> Term:
    return substitute(condition, {SELF.id: subject})


def _joined(operator: type[ast.boolop], terms: Iterable[Term]) -> Term:
    neutral = operator is ast.And
    kept: list[Term] = []
    for term in terms:
        if isinstance(term, ast.Constant):
            if bool(term.value) != neutral:
                return ast.Constant(not neutral)
        else:
            kept += _operands(operator, term)
    if not kept:
        return ast.Constant(neutral)
    return kept[0] if len(kept) == 1 else ast.BoolOp(operator(), kept)


def _operands(operator: type[ast.boolop], term: Term) -> list[Term]:
    if isinstance(term, ast.BoolOp) and isinstance(term.op, operator):
        return [leaf for value in term.values for leaf in _operands(operator, value)]
    return [term]


def all_of(terms: Iterable[Term]) -> Term:
    return _joined(ast.And, terms)


def any_of(terms: Iterable[Term]) -> Term:
    return _joined(ast.Or, terms)


def each(condition: Term) -> Term:
    """Every element of `self`, which the condition calls `item`, meets it."""
    loop = ast.GeneratorExp(condition, [ast.comprehension(ast.Name("item"), SELF, [], 0)])
    return ast.Call(ast.Name("all"), [loop], [])


def conjuncts(term: Term) -> list[Term]:
    return _operands(ast.And, term)


def disjuncts(term: Term) -> list[Term]:
    return _operands(ast.Or, term)


def negated(term: Term) -> Term:
    match term:
        case ast.Constant(value=value):
            return ast.Constant(not value)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return operand
        case ast.Compare(ops=[ast.Eq()]):
            return ast.Compare(term.left, [ast.NotEq()], term.comparators)
        case ast.Compare(ops=[ast.NotEq()]):
            return ast.Compare(term.left, [ast.Eq()], term.comparators)
        case ast.Compare(ops=[operator]) if type(operator) in _OPPOSITES:
            return ast.Compare(term.left, [_OPPOSITES[type(operator)]()], term.comparators)
    return ast.UnaryOp(ast.Not(), term)


def natives_in(term: Term) -> list[str]:
    """The text of each predicate that stays C++."""
    found = []
    for node in ast.walk(term):
        if isinstance(node, Native):
            found.append(node.text)
        elif isinstance(node, Named):
            found += natives_in(node.condition)
    return found


def spell(term: Term) -> str:
    """The text of a rule that means the same."""
    return ast.unparse(_plain(term))


def _plain(term: Term) -> Term:
    match term:
        case Named():
            return _plain(applied(term.condition, term.subject))
        case Native():
            raise Untranslatable
        case InEnumeration(enumeration=enumeration) if not enumeration.is_flags:
            values = sorted({case.value for case in enumeration.cases})
            test = f"isa(x, '#builtin.integer') and x.type == integer({enumeration.width})"
            return _plain(fill(f"{test} and int(x) in {values}", x=term.subject))
        case InEnumeration():
            raise Untranslatable
        case ast.GeneratorExp():
            # It is always a call's one argument, and needs no parentheses of its own.
            return ast.Name(ast.unparse(map_children(term, _plain))[1:-1])
        case Parameter() if term.kind in _WITH_FIELDS:
            return _plain(fill(f"x.{term.names[term.index]}", x=term.subject))
        case Parameter():
            return _plain(fill(f"x.parameters[{term.index}]", x=term.subject))
    return map_children(term, _plain)


def key(term: Term) -> str:
    """Equal for terms that are written alike."""
    match term:
        case Named(name=""):
            return f"Named({key(term.condition)}, {key(term.subject)})"
        case Named(name=label) | Native(text=label):
            return f"{type(term).__name__}({label!r}, {key(term.subject)})"
        case InEnumeration():
            return f"InEnumeration({term.enumeration.cpp_name}, {key(term.subject)})"
        case Parameter():
            return f"Parameter({term.kind}, {term.index}, {key(term.subject)})"
    if isinstance(term, ast.Name):
        return term.id
    return ast.unparse(map_children(term, lambda child: ast.Name(f"({key(child)})")))
