"""A definition as a graph of simple terms, with every question of scope settled.

The code generator compiles this graph, and the explanation of an error walks it. A term that
several others use is a variable, which must stand for one attribute.

    any         holds for anything
    values      is one of `detail`               kinds       is of one of the kinds in `detail`
    class       is in the class `detail`         range       is an integer within `detail`
    flags       has no bits but `detail`'s       predicate   the Python predicate `detail` holds
    holds       the rule program that `detail` names is true of it
    length      is an array whose length is within `detail`
    get         its child holds for the part that the instruction in `detail` gets
    all         every child holds                any_of      some child holds
    loop        its child, in a scope of its own, holds for every element
    not         its child, in a scope of its own, cannot hold
    known       in a negation: equals `reads` if that is bound, and otherwise its child holds
    compare     is in the relation `detail` to `reads`, if that is bound, or to a constant
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from irdlvm.ir import Attribute, IntegerAttr, StringAttr
from irdlvm.ir.attributes import operation_name
from irdlvm.ir.walks import post_order
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.model import (
    Definition,
    OperationDefinition,
    RegionSlot,
    Requirement,
    Slot,
    TypeDefinition,
)

UNBOUNDED = 0xFFFFFFFF  # As the upper end of a count.
MAX_SCOPE_DEPTH = 16
MAX_COPIES = 100_000


class CompileError(ValueError):
    """A definition that is well formed, and still cannot be compiled."""


class Environment(Protocol):
    def definition(self, name: str) -> Definition | None: ...
    def implementers(self, interface: str) -> Iterable[str | Attribute]: ...
    def has_view(self, kind: str) -> bool: ...
    def meaning_of_predicate(self, dialect: str, text: str) -> c.Constraint | None: ...


class Scope:
    """Where variables live: the definition, one turn of a loop, or a negation."""

    def __init__(
        self, sort: str, parent: Scope | None = None, roots: Sequence[c.Constraint] = ()
    ) -> None:
        self.sort = sort  # "top", "each", "not", or "every", a loop with no variables of its own.
        self.parent = parent
        self.roots = roots
        self.depth: int = parent.depth + 1 if parent else 0
        self.terms: dict[c.Constraint, Term] = {}
        self._shared: list[tuple[Scope, set[c.Constraint]]] | None = None
        if self.depth > MAX_SCOPE_DEPTH:
            raise CompileError(f"lists and negations nest deeper than {MAX_SCOPE_DEPTH} levels")

    def owner(self, constraint: c.Constraint) -> Scope:
        """The scope whose variable a constraint is, when it is reached from this one."""
        if self.parent is None or self.sort == "not":
            return self
        if self.sort == "every":
            return self.parent.owner(constraint)
        if self._shared is None:
            self._shared = self._find_shared()
        return next((s.owner(constraint) for s, seen in self._shared if constraint in seen), self)

    def _find_shared(self) -> list[tuple[Scope, set[c.Constraint]]]:
        found = []
        blocked = set(self.roots)
        negation = None  # What it sees of the scopes around it, it sees through copies.
        outer = self.parent
        while outer is not None:
            found.append((negation or outer, _reach(outer.roots, blocked)))
            if outer.sort == "each":
                blocked.update(outer.roots)
            elif outer.sort == "not":
                negation = negation or outer
            outer = outer.parent
        return found

    def find(self, constraint: c.Constraint) -> Term | None:
        """The term that a constraint has here or further out, if it is reached at all."""
        outer = self.parent.find(constraint) if self.parent else None
        own = self.terms.get(constraint)
        return (outer or own) if self.sort == "not" else (own or outer)


def _reach(roots: Iterable[c.Constraint], blocked: set[c.Constraint]) -> set[c.Constraint]:
    seen: set[c.Constraint] = set()
    pending = list(roots)
    while pending:
        constraint = pending.pop()
        if constraint not in seen and constraint not in blocked:
            seen.add(constraint)
            if not isinstance(constraint, c.Each | c.Sequence | c.Not):
                pending += constraint.inputs
    return seen


class Term:
    __slots__ = ("children", "detail", "inner", "label", "op", "reads", "scope", "source")

    def __init__(
        self,
        op: str,
        scope: Scope,
        source: c.Constraint | None = None,
        detail: Any = None,
        children: Sequence[Term] = (),
        label: str = "",
    ) -> None:
        self.op = op
        self.scope = scope
        self.source = source
        self.detail = detail
        self.children = children
        self.label = label  # For a message: which part a `get` gets.
        self.inner: Scope | None = None
        self.reads: Term | None = None


class Root(NamedTuple):
    """A position. `take` says what its term is given: its one item, the value that each item
    of a group has (if there are any), or the list of them."""

    role: str
    slot: Slot | RegionSlot | Requirement
    term: Term
    take: str  # "one", "each" or "list".


class Graph:
    def __init__(self, definition: Definition, environment: Environment) -> None:
        self.environment = environment
        self.depends_on_context = False
        self._dialect = definition.dialect
        self.top = Scope("top", None, definition.roots)
        self._unfilled: list[tuple[Term, c.Constraint]] = []
        self._postponed: list[Callable[[], None]] = []
        self._comparisons: list[tuple[Term, c.Constraint]] = []
        self._copies = 0
        if isinstance(definition, TypeDefinition):
            self.roots = [self._group("parameter", slot) for slot in definition.parameters]
        else:
            self.roots = self._operation_roots(definition)
        while self._unfilled or self._postponed:
            if self._unfilled:
                self._fill(*self._unfilled.pop())
            else:
                self._postponed.pop(0)()
        for term, other in self._comparisons:
            term.reads = term.scope.find(other)
            if term.reads is None:
                term.op = "any"

    def _operation_roots(self, definition: OperationDefinition) -> list[Root]:
        top = self.top
        roots = [self._group("operand", slot) for slot in definition.operands]
        roots += [self._group("result", slot) for slot in definition.results]
        for slot in definition.attributes:
            take = "one" if slot.variadicity == "single" or slot.default else "each"
            roots.append(Root("attribute", slot, self.term(slot.constraint, top), take))
        for region in definition.regions:
            roots.append(self._items("region", region, region.variadicity == "single"))
        for slot in definition.successors:
            roots.append(self._items("successor", slot, slot.variadicity == "single"))
        if definition.parents:
            names = c.AnyOf(c.Is(operation_name(name)) for name in definition.parents)
            requirement = Requirement("parent", "", "operation", "", names, None, definition.origin)
            roots.append(Root("requirement", requirement, self.term(names, top), "each"))
        for requirement in definition.requirements:
            if requirement.owner == "terminator":
                roots.append(self._items("requirement", requirement, False))
            else:
                term = self.term(requirement.constraint, top)
                roots.append(Root("requirement", requirement, term, "each"))
        return roots

    def _group(self, role: str, slot: Slot) -> Root:
        term = self.term(slot.constraint, self.top)
        if role != "parameter" and c.is_list(slot.constraint):
            return Root(role, slot, term, "list")
        return Root(role, slot, term, "one" if slot.variadicity == "single" else "each")

    def _items(self, role: str, slot: Slot | RegionSlot | Requirement, is_single: bool) -> Root:
        """A position whose items are lists, and so need not be equal to meet one constraint."""
        scope = self.top if is_single else Scope("every", self.top)
        if isinstance(slot, RegionSlot):
            term = self._region(slot, scope)
        else:
            term = self.term(slot.constraint, scope)
        if is_single or (term.op == "all" and not term.children and isinstance(slot, RegionSlot)):
            return Root(role, slot, term, "one" if is_single else "list")
        return Root(role, slot, self._loop(term, scope), "list")

    @staticmethod
    def _loop(body: Term, scope: Scope) -> Term:
        assert scope.parent is not None
        loop = Term("loop", scope.parent, children=[body])
        loop.inner = scope
        return loop

    def _region(self, region: RegionSlot, scope: Scope) -> Term:
        """The VM shows a region as [block count, [argument types]]."""
        checks = []
        if region.blocks is not None:
            blocks = Term("values", scope, detail=(IntegerAttr.get(region.blocks),))
            checks.append(Term("get", scope, None, ("get_parameter", 0), [blocks]))
        if region.arguments is not None:
            arguments = Term("all", scope, children=self._arguments(region.arguments, scope))
            checks.append(Term("get", scope, None, ("get_parameter", 1), [arguments]))
        return Term("all", scope, children=checks)

    def _arguments(self, slots: Sequence[Slot], scope: Scope) -> list[Term]:
        fixed = sum(slot.variadicity == "single" for slot in slots)
        most = UNBOUNDED if any(slot.variadicity == "variadic" for slot in slots) else len(slots)
        terms = [Term("length", scope, detail=(fixed, most))]
        is_past_group = False
        for i, slot in enumerate(slots):
            after = len(slots) - 1 - i
            is_list = c.is_list(slot.constraint)
            how: tuple[object, ...] = ("get_slice", i, after)
            if slot.variadicity == "single":
                how = ("get_from_end", after) if is_past_group else ("get_parameter", i)
            else:
                is_past_group = True
            if slot.variadicity == "single" and is_list:
                raise CompileError("a single block argument cannot have a list constraint")
            if slot.variadicity == "single" or is_list:
                inner = self.term(slot.constraint, scope)
            else:
                every = Scope("every", scope)
                inner = self._loop(self.term(slot.constraint, every), every)
            label = f"argument #{i}" if slot.variadicity == "single" else "arguments"
            terms.append(Term("get", scope, None, how, [inner], label))
        return terms

    def term(self, constraint: c.Constraint, scope: Scope) -> Term:
        if isinstance(constraint, c.Is):
            # It has one value anyway, so its uses need not be tied.
            return Term("values", scope, constraint, (constraint.value,))
        if not isinstance(constraint, c.Each):
            scope = scope.owner(constraint)
            if constraint in scope.terms:
                return scope.terms[constraint]
        term = Term("any", scope, constraint)
        self._copies += scope.parent is not None
        if self._copies > MAX_COPIES:
            raise CompileError(f"its lists and negations take more than {MAX_COPIES} terms")
        if isinstance(constraint, c.Each):
            self._unfilled.append((term, constraint))
            return term
        scope.terms[constraint] = term
        own = term
        if scope.sort == "not" and scope.parent and (outer := scope.parent.find(constraint)):
            own = Term("any", scope, constraint)
            term.op, term.reads, term.children = "known", outer, [own]
        self._unfilled.append((own, constraint))
        return term

    def _fill(self, term: Term, constraint: c.Constraint) -> None:
        scope = term.scope
        match constraint:
            case c.AnyOf():
                self._fill_any_of(term, constraint)
            case c.AllOf():
                term.op, term.children = "all", [self.term(x, scope) for x in constraint.inputs]
            case c.Base() | c.Parametric():
                self._fill_kind(term, constraint)
            case c.Projection():
                term.op, term.detail = "get", ("get_part", constraint.function)
                term.children = [self.term(constraint.inner, scope)]
            case c.Class():
                term.op, term.detail = "class", constraint.class_name
            case c.Each() | c.Sequence():
                term.op, term.inner = "loop", Scope("each", scope, constraint.inputs)
                term.children = [self.term(constraint.inner, term.inner)]
            case c.Not():
                term.op, term.inner = "not", Scope("not", scope, constraint.inputs)
                # What is reached around it must be known before it is copied.
                self._postponed.append(lambda: self._fill_negation(term, constraint))
            case c.Compare():
                term.op, term.detail = "compare", (constraint.relation, None)
                if isinstance(constraint.other, c.Is):
                    term.detail = (constraint.relation, constraint.other.value)
                else:
                    self._comparisons.append((term, constraint.other))
            case c.Range():
                term.op, term.detail = "range", (constraint.low, constraint.high)
            case c.Enum():
                term.op, term.detail = "values", tuple(constraint.cases.values())
            case c.Flags():
                term.op, term.detail = "flags", IntegerAttr.get(constraint.mask, constraint.type)
            case c.Predicate():
                self._fill_predicate(term, constraint)
            case c.Holds():
                self.depends_on_context = True
                term.op, term.detail = "holds", constraint.program_name
            case c.Implements():
                self._fill_implements(term, constraint)

    def _fill_predicate(self, term: Term, constraint: c.Predicate) -> None:
        self.depends_on_context = True
        meaning = self.environment.meaning_of_predicate(self._dialect, constraint.text)
        if meaning is None:
            term.op, term.detail = "predicate", StringAttr.get(constraint.text)
            return
        self._copies += 100  # So that one that names itself soon meets the limit.
        term.op, term.children = "all", [self.term(meaning, term.scope)]

    def _fill_negation(self, term: Term, constraint: c.Not) -> None:
        assert term.inner is not None
        term.children = [self.term(constraint.inner, term.inner)]

    def _fill_any_of(self, term: Term, constraint: c.AnyOf) -> None:
        branches = dict.fromkeys(constraint.inputs)
        values = tuple({x.value: None for x in branches if isinstance(x, c.Is)})
        others = [self.term(x, term.scope) for x in branches if not isinstance(x, c.Is)]
        if not others:
            term.op, term.detail = "values", values
            return
        constants = [Term("values", term.scope, constraint, values)] if values else []
        term.op, term.children = "any_of", constants + others

    def _fill_implements(self, term: Term, constraint: c.Implements) -> None:
        self.depends_on_context = True
        kinds, values = [], []
        for target in self.environment.implementers(constraint.interface):
            if isinstance(target, str) and target[0] in "!#":
                kinds.append(target)
            else:
                values.append(operation_name(target) if isinstance(target, str) else target)
        term.op = "any_of"
        term.children = [
            Term("kinds", term.scope, constraint, tuple(kinds)),
            Term("values", term.scope, constraint, tuple(values)),
        ]

    def _fill_kind(self, term: Term, constraint: c.Base | c.Parametric) -> None:
        scope, kind, inputs = term.scope, constraint.kind, constraint.inputs
        if kind == parts.ANY_TYPE and not inputs:
            term.op, term.detail = "class", "type"
            return
        definition = None if kind in parts.BUILTINS else self.environment.definition(kind)
        if not (definition or kind in parts.BUILTINS or self.environment.has_view(kind)):
            self._fill_unloaded_kind(term, constraint)
            return
        parameters: Sequence[parts.Parameter] | None = parts.BUILTIN_PARAMETERS.get(kind)
        if isinstance(definition, TypeDefinition):
            parameters = [parts.Parameter(p.name, i) for i, p in enumerate(definition.parameters)]
        check = Term("kinds", scope, constraint, (kind,))
        is_viewed = parameters is None and (bool(inputs) or kind not in parts.BUILTINS)
        if is_viewed or parameters is None:
            parameters = [parts.Parameter(f"#{i}", i) for i in range(len(inputs))]
        if is_viewed and isinstance(constraint, c.Parametric):
            check = Term("length", scope, constraint, (len(inputs), len(inputs)))
        elif is_viewed:
            check = Term("any", scope)
        children = [check]
        for inner, (name, access, _) in zip(inputs, parameters, strict=False):
            how = ("get_part" if isinstance(access, str) else "get_parameter", access)
            label = f"parameter '{name}'"
            children.append(Term("get", scope, constraint, how, [self.term(inner, scope)], label))
        term.op, term.children = "all", children
        if is_viewed:
            self.depends_on_context = True
            term.op, term.detail = "get", ("call_view", StringAttr.get(kind))
            term.children = [Term("all", scope, children=children)]

    def _fill_unloaded_kind(self, term: Term, constraint: c.Base | c.Parametric) -> None:
        """Without its dialect a type is text: its name is known, and its parameters are not."""
        self.depends_on_context = True
        scope, kind = term.scope, constraint.kind
        name = Term("values", scope, constraint, (StringAttr.get(kind),))
        checks = [Term("get", scope, constraint, ("get_part", "opaque_name"), [name])]
        if isinstance(constraint, c.Parametric):
            unknown = StringAttr.get(f"the parameters of {kind}")
            checks.append(Term("predicate", scope, constraint, unknown))
        term.op, term.children = "all", checks


def in_post_order(roots: Iterable[Term]) -> Iterator[Term]:
    return post_order(roots, lambda term: term.children)
