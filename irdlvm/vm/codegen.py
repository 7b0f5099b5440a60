"""Compiling a definition to `irdl_interp`.

The code first loads every position, and then checks each variable once, users before what they
use. So it is as long as the graph, however many paths the graph has.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from irdlvm.ir import IntegerAttr, StringAttr
from irdlvm.irdl.constraints import Range
from irdlvm.irdl.graph import UNBOUNDED, Environment, Graph, Root, Scope, Term
from irdlvm.irdl.model import (
    SEGMENT_ATTRIBUTES,
    Definition,
    OperationDefinition,
    Requirement,
    Slot,
    needs_segments,
)
from irdlvm.vm.instructions import VERIFIER
from irdlvm.vm.peephole import number_registers, simplify
from irdlvm.vm.program import LABEL, Instruction, Listing, Program, assemble
from irdlvm.vm.scheduling import Analysis, Optimisations

ALL_OPTIMISATIONS = Optimisations()
_SIZES = {"single": (1, 1), "optional": (0, 1), "variadic": (0, UNBOUNDED)}
_LISTS = ("operand", "result", "region", "successor")
BACKTRACK = 0


def lower(
    definition: Definition, graph: Graph, optimisations: Optimisations = ALL_OPTIMISATIONS
) -> Listing:
    generator = _Generator(graph, optimisations)
    generator.definition(definition)
    code = simplify(generator.code) if optimisations.peephole else generator.code
    return number_registers(code, generator.state_registers)


def compile_definition(
    definition: Definition,
    environment: Environment,
    optimisations: Optimisations = ALL_OPTIMISATIONS,
) -> Program:
    graph = Graph(definition, environment)
    program = assemble(lower(definition, graph, optimisations), VERIFIER)
    return program._replace(depends_on_context=graph.depends_on_context)


def _has_segments(roots: Sequence[Root]) -> bool:
    return needs_segments(root.slot for root in roots if isinstance(root.slot, Slot))


class _Generator:
    def __init__(self, graph: Graph, optimisations: Optimisations) -> None:
        self.graph = graph
        self.optimisations = optimisations
        self.analysis = Analysis(graph, optimisations)
        self.code: list[Instruction] = []
        self.numbers = count(1)  # For registers and labels alike.
        self.state_registers: list[int] = []
        self.registers: dict[Term, int] = {}  # Of the variables that are bound at run time.
        self.bound: dict[Term, int] = {}  # Those that are surely bound by now, and where.
        self.merged: dict[Term, int] = {}
        self.is_negated = False

    def emit(self, *instruction: object) -> None:
        self.code.append(instruction)

    def get(self, name: str, *operands: object) -> int:
        register = next(self.numbers)
        self.code.append((name, register, *operands))
        return register

    def state_register(self) -> int:
        self.state_registers.append(next(self.numbers))
        return self.state_registers[-1]

    def definition(self, definition: Definition) -> None:
        roots = self.graph.roots
        loaded: list[tuple[Root, int]] = []
        if isinstance(definition, OperationDefinition):
            lists = {role: [x for x in roots if x.role == role] for role in _LISTS}
            fixed = {role for role in _LISTS if self.has_fixed_positions(lists[role])}
            self.emit("check_counts", *(len(lists[x]) if x in fixed else UNBOUNDED for x in _LISTS))
            for role, own in lists.items():
                loaded += self.load_fixed(own) if role in fixed else self.load_list(role, own)
        elif self.has_fixed_positions(roots):
            self.emit("check_parameter_count", len(roots))
            loaded = self.load_fixed(roots)
        else:
            loaded = self.load_list("parameter", roots)
        for root in roots:
            if root.role == "attribute" and isinstance(root.slot, Slot):
                loaded.append((root, self.load_attribute(root.slot)))
            elif isinstance(root.slot, Requirement) and isinstance(definition, OperationDefinition):
                self.open_related(root.slot, definition)
                loaded.append((root, self.load_group(root, 0, UNBOUNDED)))

        top = self.graph.top
        checked: set[int] = set()
        for root, register in sorted(loaded, key=lambda pair: pair[0].take == "each"):
            if register in checked:
                continue
            checked.add(register)
            if root.take == "each":
                absent = next(self.numbers)
                self.emit("jump_if_unbound", register, absent)
                self.use(root.term, register, None, BACKTRACK)
                self.emit(LABEL, absent)
            else:
                self.use(root.term, register, top, BACKTRACK)
        self.check_variables(top)
        self.emit("accept")

    def has_fixed_positions(self, roots: Sequence[Root]) -> bool:
        is_direct = self.optimisations.fixed_positions or not roots
        return is_direct and all(root.take == "one" for root in roots) and not _has_segments(roots)

    def position_register(self, root: Root) -> int:
        """Positions with one constraint share a register, and so are compared as they load."""
        if not self.analysis.is_merged(root):
            return next(self.numbers)
        return self.merged.setdefault(root.term, next(self.numbers))

    def load_fixed(self, roots: Sequence[Root]) -> list[tuple[Root, int]]:
        loaded = [(root, self.position_register(root)) for root in roots]
        for i, (root, x) in enumerate(loaded):
            if root.role != "operand":
                self.emit(f"match_{root.role}", x, i)
            else:
                first = self.code.pop()[2] if i and loaded[i - 1][1] == x else i
                self.emit("match_operands", x, first, i)
        return loaded

    def load_list(self, role: str, roots: Sequence[Root]) -> list[tuple[Root, int]]:
        sizes = [_SIZES[getattr(root.slot, "variadicity", "single")] for root in roots]
        fixed = sum(least for least, _ in sizes)
        if _has_segments(roots):
            name = StringAttr.get(SEGMENT_ATTRIBUTES[role])
            self.emit("open_segments", f"{role}s", name, len(roots))
        else:
            self.emit("open", f"{role}s", fixed, len(roots) - fixed)
        return [(x, self.load_group(x, *size)) for x, size in zip(roots, sizes, strict=True)]

    def load_group(self, root: Root, least: int, most: int) -> int:
        register = self.position_register(root)
        self.emit("take_list" if root.take == "list" else "match_group", register, least, most)
        return register

    def load_attribute(self, slot: Slot) -> int:
        name = StringAttr.get(slot.name)
        if slot.default:
            return self.get("get_attribute_or", name, slot.default)
        is_required = slot.variadicity == "single"
        return self.get("require_attribute" if is_required else "get_attribute", name)

    def open_related(self, requirement: Requirement, definition: OperationDefinition) -> None:
        if requirement.owner == "symbol":
            slot = next(slot for slot in definition.attributes if slot.name == requirement.via)
            self.emit("select_symbol", self.load_attribute(slot))
        elif requirement.owner == "terminator":
            regions = definition.regions
            i = next(i for i, region in enumerate(regions) if region.name == requirement.via)
            after = len(regions) - 1 - i
            if regions[i].variadicity != "single":
                self.emit("select_terminators", i, UNBOUNDED, after)
            elif all(region.variadicity == "single" for region in regions[:i]):
                self.emit("select_terminators_at", i)
            else:
                self.emit("select_terminators", 0, 1, after)
        else:
            self.emit(f"select_{requirement.owner}")
        region = int(requirement.key) if requirement.part == "arguments" else 0
        self.emit("open_related", requirement.part, StringAttr.get(requirement.key), region)

    def check_variables(self, scope: Scope) -> None:
        """Clearing lets a loop go round again, and lets a search see that it has been here."""
        must_clear = scope.parent is not None or bool(self.analysis.has_choice)
        uncleared = []
        for variable in self.analysis.schedule(scope):
            if variable in self.bound:
                self.check(variable, self.bound[variable], scope, BACKTRACK)
                uncleared.append(variable)
                continue
            register, unreached = self.registers[variable], next(self.numbers)
            self.emit("jump_if_unbound", register, unreached)
            self.check(variable, register, None, BACKTRACK)
            if variable in self.analysis.is_read:
                uncleared.append(variable)
            elif must_clear:
                self.emit("clear", register)
            self.emit(LABEL, unreached)
        if scope.sort == "each" or scope.sort == "every":
            self.code += [("clear", self.registers[x]) for x in uncleared if x in self.registers]

    def use(self, term: Term, x: int, sure_in: Scope | None, otherwise: int) -> None:
        """`sure_in` is the scope on whose every path this code lies, if there is one."""
        if term not in self.analysis.is_variable:
            self.check(term, x, sure_in, otherwise)
        elif term in self.bound:
            self.emit("check_equal", self.bound[term], x, otherwise)
        else:
            is_sure = sure_in is term.scope and self.optimisations.known_bindings
            if not is_sure or term in self.registers:
                if term not in self.registers:
                    self.registers[term] = self.state_register()
                self.emit("unify", self.registers[term], x)
            if is_sure:
                self.bound[term] = self.registers.get(term, x)

    def check(self, term: Term, x: int, sure_in: Scope | None, otherwise: int) -> None:
        detail = term.detail
        match term.op:
            case "values" | "kinds":
                self.membership(term.op, detail, x, otherwise)
            case "all":
                for child in term.children:
                    self.use(child, x, sure_in, otherwise)
            case "get":
                part = self.get(detail[0], x, *detail[1:], otherwise)
                self.use(term.children[0], part, sure_in, otherwise)
            case "any_of":
                self.any_of(term, x, otherwise)
            case "class" | "flags":
                self.emit(f"check_{term.op}", x, detail, otherwise)
            case "length":
                self.emit("check_length", x, *detail, otherwise)
            case "predicate":
                self.emit("call_predicate", x, detail, int(self.is_negated), otherwise)
            case "holds":
                self.emit("check_rule", x, detail, otherwise)
            case "range":
                self.emit("check_kind", x, "#builtin.integer", otherwise)
                for relation, bound in zip(("ge", "le"), detail, strict=True):
                    if bound != (Range.LOWEST if relation == "ge" else Range.HIGHEST):
                        limit = self.get("get_constant", IntegerAttr.get(bound))
                        self.emit("check_relation", x, relation, limit, otherwise)
            case "compare" | "known":
                self.read(term, x, otherwise)
            case "loop":
                self.loop(term, x, otherwise)
            case "not":
                self.negation(term, x, otherwise)

    def membership(self, sort: str, members: Sequence[object], x: int, otherwise: int) -> None:
        one, many = (
            ("check_is", "check_in") if sort == "values" else ("check_kind", "check_kind_in")
        )
        if len(members) == 1:
            self.emit(one, x, members[0], otherwise)
        elif self.optimisations.sets:
            self.emit(many, x, tuple(members), otherwise)
        else:
            found = next(self.numbers)
            for member in members:
                following = next(self.numbers)
                self.code += [(one, x, member, following), ("jump", found), (LABEL, following)]
            self.code += [("fail", otherwise), (LABEL, found)]

    def any_of(self, term: Term, x: int, otherwise: int) -> None:
        tests, searched = self.analysis.branches(term, self.bound)
        branches = [(branch, "test", None) for branch in tests]
        *others, (last, _, _) = branches + [(branch, "search", kinds) for branch, kinds in searched]
        end = next(self.numbers)
        for branch, way, kinds in others:
            following = next(self.numbers)
            if way == "search" and kinds is not None:
                self.membership("kinds", sorted(kinds), x, following)
            elif way == "search":
                self.emit("choice", following)
            self.use(branch, x, None, following if way == "test" else BACKTRACK)
            self.code += [("jump", end), (LABEL, following)]
        self.use(last, x, None, otherwise)
        self.emit(LABEL, end)

    def read(self, term: Term, x: int, otherwise: int) -> None:
        unbound, end = next(self.numbers), next(self.numbers)
        if term.reads is None:
            other = self.get("get_constant", term.detail[1])
        else:
            other = self.bound.get(term.reads) or self.registers[term.reads]
            self.emit("jump_if_unbound", other, unbound)
        if term.op == "compare":
            self.emit("check_relation", x, term.detail[0], other, otherwise)
        else:
            self.code += [("check_equal", other, x, otherwise), ("jump", end)]
        self.emit(LABEL, unbound)
        for child in term.children:
            self.use(child, x, None, otherwise)
        self.emit(LABEL, end)

    def loop(self, term: Term, x: int, otherwise: int) -> None:
        assert term.inner is not None
        self.emit("check_kind", x, "#builtin.array", otherwise)
        [body] = term.children
        if body.op == "any" and body not in self.analysis.is_variable:
            return
        counter, again, done = self.state_register(), next(self.numbers), next(self.numbers)
        self.code += [("loop_start", counter), (LABEL, again)]
        self.use(body, self.get("loop_next", counter, x, done), term.inner, otherwise)
        self.check_variables(term.inner)
        self.code += [("loop_back", again), (LABEL, done)]

    def negation(self, term: Term, x: int, otherwise: int) -> None:
        assert term.inner is not None
        holds = next(self.numbers)
        self.is_negated = not self.is_negated
        if self.analysis.facts[term].is_plain:
            self.use(term.children[0], x, term.inner, holds)
            self.emit("fail", otherwise)
        else:
            mark = self.state_register()
            self.emit("negate", mark, holds)
            self.use(term.children[0], x, term.inner, BACKTRACK)
            self.check_variables(term.inner)
            self.emit("refute", mark)
        self.emit(LABEL, holds)
        self.is_negated = not self.is_negated
