"""The term graphs of definitions, and what is known of each term without any search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from irdlvm.context import Context
from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.graph import Graph, Term, in_post_order
from irdlvm.irdl.model import Definition, Slot, TypeDefinition
from irdlvm.solve import domains
from irdlvm.solve.domains import EVERYTHING, NOTHING, Domain, Part, join, meet, only

Lookup = Callable[[str], Definition | None]


def part_taken(term: Term) -> Part | None:
    """The part that a `get` takes, if it is one that the solver reasons about."""
    how, *operands = term.detail
    if how == "get_parameter" or (how == "get_part" and operands[0] in domains.KNOWN_PARTS):
        part: Part = operands[0]
        return part
    return None


class Definitions:
    """Without a context, anything may have an interface, and any kind a parameter view."""

    def __init__(self, lookup: Lookup, context: Context | None = None) -> None:
        self._lookup = lookup
        self.context = context
        self._graphs: dict[object, tuple[Definition, Graph]] = {}
        # Whatever a term accepts is in its outline.
        self.outline: dict[Term, Domain] = {}
        # These accept all of their outline, and nothing below them ties two attributes.
        self.is_plain: set[Term] = set()
        # These are used twice or read, so they must remember their attribute.
        self.is_variable: set[Term] = set()
        self._is_read: set[Term] = set()

    def definition(self, name: str) -> Definition | None:
        return self._lookup(name)

    def implementers(self, interface: str) -> Iterable[str | Attribute]:
        return self.context.implementers(interface) if self.context else ()

    def has_view(self, kind: str) -> bool:
        return self.context is None or self.context.has_view(kind)

    def meaning_of_predicate(self, dialect: str, text: str) -> c.Constraint | None:
        return self.context.meaning_of_predicate(dialect, text) if self.context else None

    def defined(self, kind: str) -> TypeDefinition | None:
        """The IRDL definition of a kind that is not builtin."""
        found = None if kind in parts.BUILTINS else self._lookup(kind)
        return found if isinstance(found, TypeDefinition) else None

    def parameter_parts(self, kind: str) -> Sequence[Part] | None:
        """The parts from which `parts.build` makes an attribute of the kind, if there are such."""
        if kind in parts.BUILTIN_PARAMETERS and (kind[0] == "!" or kind == "#builtin.integer"):
            return [parameter.access for parameter in parts.BUILTIN_PARAMETERS[kind]]
        definition = self.defined(kind)
        if definition and all(slot.variadicity == "single" for slot in definition.parameters):
            return range(len(definition.parameters))
        return None

    def graph(self, definition: Definition) -> Graph:
        return self._graph(id(definition), definition)

    def term(self, constraint: c.Constraint) -> Term:
        """The term of a constraint that stands alone."""
        return self._graph(constraint, TypeDefinition("", (Slot("", constraint),))).roots[0].term

    def same_length(self, role: str) -> Term:
        """A term that holds for lists of one length, however often it is used in a frame."""
        size = c.Any()
        slots = tuple(Slot("", c.Projection("length", size)) for _ in range(2))
        return self._graph(role, TypeDefinition("", slots)).roots[0].term

    def _graph(self, key: object, definition: Definition) -> Graph:
        if key not in self._graphs:
            graph = Graph(definition, self)
            self._study(graph)
            self._graphs[key] = definition, graph  # Keeping the definition keeps its id in use.
        return self._graphs[key][1]

    def _study(self, graph: Graph) -> None:
        terms = list(in_post_order(root.term for root in graph.roots))
        uses = Counter(root.term for root in graph.roots)
        uses.update(root.term for root in graph.roots if root.take == "each")
        for term in terms:
            if term.reads:
                uses[term.reads] += 2
                self._is_read.add(term.reads)
            for child in term.children:
                uses[child] += 1 if child.scope is (term.inner or term.scope) else 2
        for term in terms:
            if isinstance(term.source, c.Implements) and not self.context:
                term.op, term.children = "predicate", ()
            self.outline[term], is_plain = self._outline(term)
            if uses[term] > 1:
                self.is_variable.add(term)
            if is_plain:
                self.is_plain.add(term)

    def ties(self, term: Term) -> bool:
        """Whether the attribute that one use gives the term can matter to another use."""
        is_shared = term in self.is_variable and only(self.outline[term]) is None
        return is_shared or term in self._is_read

    def is_test(self, term: Term) -> bool:
        """Whether using the term only asks that an attribute be in its outline."""
        return term in self.is_plain and not self.ties(term)

    def _outline(self, term: Term) -> tuple[Domain, bool]:
        detail = term.detail
        inner = [self.outline[child] for child in term.children]
        match term.op:
            case "any":
                return EVERYTHING, True
            case "values":
                return frozenset(detail), True
            case "kinds":
                return join(map(self._of_kind, detail)), True
            case "class" if detail in domains.CLASSES:
                return domains.CLASSES[detail], detail in domains.WHOLE_CLASSES
            case "any_of":
                return join(inner), all(map(self.is_test, term.children))
            case "all":
                return self._of_all(term)
            case "get" if (part := part_taken(term)) is not None:
                return domains.owners(part) if inner[0] else NOTHING, False
            case "get" if detail[0] == "call_view":
                kind = detail[1].value
                return join(map(self._of_kind, (kind, f"{kind[0]}builtin.opaque"))), False
            case "range" | "flags":
                return domains.INTEGERS, False
            case "length" | "loop":
                return domains.ARRAYS, False
        return EVERYTHING, False

    def _of_kind(self, kind: str) -> Domain:
        if kind == parts.ANY_TYPE:
            return domains.TYPES
        definition = self.defined(kind)
        if definition and not definition.parameters:
            return frozenset([Attribute(kind)])
        return domains.of_kinds([kind])

    def _of_all(self, term: Term) -> tuple[Domain, bool]:
        outline = EVERYTHING
        for child in term.children:
            outline = meet(outline, self.outline[child])
        kind = domains.only_kind(outline)
        wanted = self.parameter_parts(kind) if kind and self._is_stored(kind) else None
        gets = [child for child in term.children if child.op == "get"]
        if kind and wanted and [part_taken(get) for get in gets] == list(wanted):
            values = tuple(value for get in gets if (value := only(self.outline[get.children[0]])))
            if len(values) == len(gets):
                outline = frozenset([Attribute(kind, values)])
        return outline, all(map(self.is_test, term.children))

    @staticmethod
    def _is_stored(kind: str) -> bool:
        """Whether an attribute of the kind is nothing but its parameters."""
        return kind == "!builtin.complex" or kind not in parts.BUILTINS
