"""A definition's constraints as C++, for the checker of Support/Constraints.h."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from irdlvm.export.declarative import shared_terms
from irdlvm.export.layout import braces
from irdlvm.export.positions import Positions
from irdlvm.export.rules import RuleWriter
from irdlvm.export.text import Names, Untranslatable, cpp_number, cpp_string, identifier
from irdlvm.ir import Attribute, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.graph import UNBOUNDED, Graph, Root, Scope, Term, in_post_order
from irdlvm.irdl.model import OperationDefinition, Requirement, Slot, needs_segments

_RESERVED = "b check anything satisfies exactly parametric variable compares wrap spelled"
_LONGEST_INLINE = 70
_STOP = ("if (failed(check.verify()))", "  return failure();")


def checking(declaration: str, checks: Sequence[str], rest: Sequence[str]) -> list[str]:
    """The body of a verifier: the checker's statements, and then others that may fail."""
    if not rest:
        return [declaration, *checks, "return check.verify();"]
    return [declaration, *checks, *_STOP, *rest, "return success();"]


class VerifierWriter:
    def __init__(
        self, graph: Graph, positions: Positions, rules: RuleWriter, values: dict[str, str]
    ) -> None:
        """`values` has the C++ for each parameter of a type or attribute."""
        self.graph = graph
        self.positions = positions
        self.rules = rules
        self.values = values
        self.target = positions.target
        self.definition = positions.definition
        own = (word for value in values.values() for word in re.findall(r"\w+", value))
        self.names = Names(
            [
                *_RESERVED.split(),
                "emitError",
                "tables",
                "success",
                "failure",
                "failed",
                self.target.namespace,
                *own,
            ]
        )
        self.lines: list[str] = []
        self.texts: dict[Term, str] = {}
        self.variables = set(shared_terms(graph))
        self.variables |= {x.term for x in graph.roots if x.take == "each" and _may_repeat(x)}

    def statements(self, stated: Sequence[Root], are_ties_stated: bool = False) -> list[str]:
        """They fill in the checker `check`. Of the `stated` roots, only ties are left."""
        tied = set() if are_ties_stated else set(shared_terms(self.graph))
        roots = [
            root
            for root in self.graph.roots
            if not any(root is x for x in stated) or not tied.isdisjoint(in_post_order([root.term]))
        ]
        terms = list(in_post_order(root.term for root in roots))
        uses = Counter(child for term in terms for child in term.children)
        # A variable may be read before the order reaches it, so those are declared by need.
        for term in _reads_first(terms):
            text = self._text(term)
            if term in self.variables:
                text = f"variable({text})" if term.op != "any" else "variable()"
            is_long = len(text) > _LONGEST_INLINE or "\n" in text
            if term in self.variables or uses[term] > 1 or is_long:
                name = self._name(term)
                self.lines.append(f"Constraint {name} = {text};")
                text = name
            self.texts[term] = text
        expectations: list[str] = []
        for root in roots:
            try:
                expectations += list(self._expectations(root))
            except Untranslatable as failure:  # It is about an attribute's default.
                expectations.append(self.target.unchecked(self.definition, str(failure)))
        return [*self.lines, *self._counts(), *expectations]

    def _name(self, term: Term) -> str:
        written = (term.source.name or "") if term.source else ""
        stem = identifier(written.lower()) if written[1:2].isalpha() else "part"
        return self.names.fresh(stem)

    def _text(self, term: Term) -> str:
        try:
            text = self._meaning(term)
        except Untranslatable as failure:
            self.lines.append(self.target.unchecked(self.definition, str(failure)))
            return "anyOf({})" if _is_negated(term.scope) else "anything()"
        source = term.source
        if source and source.message and term.op not in ("kinds", "get"):
            return f"withMessage({cpp_string(source.message)}, {text})"
        return text

    def _meaning(self, term: Term) -> str:
        inner, detail = [self.texts[child] for child in term.children], term.detail
        match term.op:
            case "any":
                return "anything()"
            case "values":
                if len(detail) > 1 and all(
                    type(x) is StringAttr and not x.parameters for x in detail
                ):
                    return f"oneOfStrings({braces(cpp_string(x.value) for x in detail)})"
                return _joined("anyOf", [self._exactly(value) for value in detail])
            case "kinds":
                return _joined("anyOf", [*map(self._of_kind, detail)])
            case "class":
                return f'ofClass("{detail}")'
            case "range":
                return f"inRange({cpp_number(detail[0])}, {cpp_number(detail[1])})"
            case "flags":
                return f"withinMask({self.target.attribute(detail)})"
            case "length" if detail == (0, UNBOUNDED):
                return "anything()"
            case "length":
                return f"ofLength({detail[0]}{f', {detail[1]}' * (detail[1] != UNBOUNDED)})"
            case "all" if (
                inner
                and isinstance(term.source, c.Parametric)
                and term.source.kind in self.target.classes
            ):
                parameters = (self.texts[x.children[0]] for x in term.children[1:])
                return f"parametric({cpp_string(term.source.kind)}, {braces(parameters)})"
            case "all":
                return _joined("allOf", [x for x in inner if x != "anything()"] or ["anything()"])
            case "any_of":
                return _joined("anyOf", [x for x in inner if x != "anyOf({})"])
            case "get":
                return self._part(term, inner[0])
            case "loop" | "not":
                fresh = [
                    self.texts[x]
                    for x in in_post_order(term.children)
                    if x in self.variables and x.scope is term.inner
                ]
                function = "eachItem" if term.op == "loop" else "noneOf"
                return f"{function}({inner[0]}{f', {braces(fresh)}' * bool(fresh)})"
            case "known" if term.reads in self.variables:
                assert term.reads
                return f"boundOr({self._read(term.reads)}, {inner[0]})"
            case "known":
                return inner[0]
            case "compare":
                other = (
                    self._read(term.reads)
                    if term.reads
                    else f"exactly({self.target.attribute(detail[1])})"
                )
                return f"compares(Relation::{detail[0]}, {other})"
            case "holds":
                assert isinstance(term.source, c.Holds)
                return self.rules.holds(term.source)
        raise Untranslatable(f"the predicate {detail}")

    def _read(self, variable: Term) -> str:
        if variable not in self.texts:
            raise Untranslatable("a constraint that reads the value that it is a part of")
        return self.texts[variable]

    def _of_kind(self, kind: str) -> str:
        if not self.target.has_kind(kind):
            dialect = kind[1:].partition(".")[0]
            self.target.omit(self.definition, f"the dialect '{dialect}', which the tool lacks")
        return f"ofKind({self.target.known_name(kind)})"

    def _exactly(self, value: Attribute) -> str:
        if self.target.is_parsed(value):
            return f"spelled({cpp_string(self.target.context.spell(value))})"
        return f"exactly({self.target.value(value)})"

    def _part(self, term: Term, inner: str) -> str:
        kind = term.source.kind if isinstance(term.source, c.Base | c.Parametric) else None
        if kind and term.detail == ("get_part", "opaque_name"):
            return f"ofKind({cpp_string(kind)})"
        is_foreign = kind and kind not in self.target.classes and kind not in parts.BUILTINS
        if is_foreign or "affine" in (kind or "") or kind == "#builtin.integer_set":
            raise Untranslatable(f"the parameters of '{kind}'")
        if kind and inner == "anything()":
            return inner
        match term.detail:
            case "get_part", "shape" if any(
                x.op not in ("any", "all", "known", "not") and _names_shape(x)
                for x in in_post_order(term.children)
            ):
                raise Untranslatable("a constraint on what 'irdlvm.shape' gives")
            case "get_part", name:
                return f'withPart("{name}", {inner})'
            case "get_parameter", index if term.source is None and not term.label:
                return f"{('withBlockCount', 'withArguments')[index]}({inner})"
            case "get_parameter", index:
                return f"withParameter({index}, {inner})"
            case "get_from_end", index:
                return f"withItemFromEnd({index}, {inner})"
            case "get_slice", skip, drop:
                return f"withSlice({skip}, {drop}, {inner})" if skip or drop else inner
        raise Untranslatable("a view that Python gives")

    def _counts(self) -> Iterator[str]:
        """What ODS leaves open about the sizes of groups."""
        for role, slots in self.positions.lists.items():
            total = f"(*this)->getNum{role.title()}s()"
            fixed = sum(slot.variadicity == "single" for slot in slots)
            if role in ("region", "successor"):
                if self.positions.is_merged(role):
                    most = (
                        "SIZE_MAX"
                        if any(x.variadicity == "variadic" for x in slots)
                        else len(slots)
                    )
                    yield f'check.expectCount("the {role}s", {total}, {fixed}, {most});'
                    yield from _STOP  # What follows reads them.
            elif role != "parameter" and self.positions.is_divided(role):
                sizes = [f"{self.positions.values(role, slot)}.size()" for slot in slots]
                for slot, size in zip(slots, sizes, strict=True):
                    if slot.variadicity == "single":
                        what = cpp_string(f"{role} '{slot.name}'")
                        yield f"check.expectCount({what}, {size}, 1, 1);"
                if not needs_segments(slots):
                    yield f'check.expectCount("the {role}s", {total}, 0, {" + ".join(sizes)});'

    def _expectations(self, root: Root) -> Iterator[str]:
        slot, role, text, positions = root.slot, root.role, self.texts[root.term], self.positions
        if isinstance(slot, Requirement):
            yield from self._requirement(slot, root.term)
            return
        what = cpp_string(f"{role} '{slot.name}'")
        if text == "anything()" and not (role == "attribute" and slot.name in positions.undeclared):
            return
        if role in ("region", "successor"):
            method = f"expect{role.title()}{'List' * (root.take == 'list')}"
            yield f"check.{method}({what}, {positions.items(role, slot)}, {text});"
            return
        assert isinstance(slot, Slot)
        if role == "parameter":
            method, value = "expect", self.values[slot.name]
        elif role == "attribute":
            method, value = (
                "expect" if root.take == "one" else "expectIfPresent",
                positions.attribute(slot),
            )
        elif root.take == "one" and positions.is_plain(role, slot):
            method, value = "expect", positions.type(role, slot)
        else:
            method, value = (
                "expectList" if root.take == "list" else "expectEach",
                positions.types(role, slot),
            )
        yield f"check.{method}({what}, {value}, {text});"

    def _requirement(self, requirement: Requirement, term: Term) -> Iterator[str]:
        definition, via = self.definition, requirement.via
        assert isinstance(definition, OperationDefinition)
        text = self.texts[term.children[0] if requirement.owner == "terminator" else term]
        if requirement.message:
            text = f"withMessage({cpp_string(requirement.message)}, {text})"
        what = cpp_string(requirement.path)
        rest = f'"{requirement.part}", {cpp_string(requirement.key)}, {text}'
        if requirement.owner == "terminator":
            region = next(x for x in definition.regions if x.name == via)
            regions = self.positions.items("region", region)
            yield f"check.expectOfTerminators({what}, {regions}, {rest});"
            return
        owner = {"self": "*this", "parent": "(*this)->getParentOp()"}.get(requirement.owner)
        if owner is None:
            slot = next(x for x in definition.attributes if x.name == via)
            owner = f"check.resolve(tables, {self.positions.attribute(slot)})"
        yield f"check.expectOf({what}, {owner}, {rest});"


def _joined(function: str, items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{function}({braces(items)})"


def _may_repeat(root: Root) -> bool:
    is_constant = root.term.op == "values" and len(root.term.detail) == 1
    return isinstance(root.slot, Slot) and root.slot.variadicity == "variadic" and not is_constant


def _names_shape(term: Term) -> bool:
    """C++ can compare shapes, and tell that of a scalar, but cannot take one apart."""
    return not (term.op == "values" and all(x.kind == "!builtin.none" for x in term.detail))


def _is_negated(scope: Scope | None) -> bool:
    return scope is not None and (scope.sort == "not") != _is_negated(scope.parent)


def _reads_first(terms: list[Term]) -> Iterator[Term]:
    """Each after its children, and after the variable that it reads unless that holds it."""
    done: set[Term] = set()
    while terms:
        late = []
        for term in terms:
            if all(x in done for x in (*term.children, *filter(None, [term.reads]))):
                done.add(term)
                yield term
            else:
                late.append(term)
        if len(late) == len(terms):
            done.add(late[0])
            yield late.pop(0)
        terms = late
