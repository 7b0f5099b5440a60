"""Compiling an assembly format for the syntax machine, and refusing one that cannot work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count

from irdlvm.ir import UNIT, Attribute, IntegerAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import Lookup, Recipe, conjuncts, derive
from irdlvm.irdl.model import (
    SEGMENT_ATTRIBUTES,
    Definition,
    OperationDefinition,
    Slot,
    TypeDefinition,
    needs_segments,
)
from irdlvm.syntax import elements as s
from irdlvm.syntax.reading import FormatError, groups_of, has_own_syntax, parse_format
from irdlvm.vm.instructions import SYNTAX
from irdlvm.vm.program import LABEL, Instruction, Listing, Program, assemble

_OPENERS = {"operand": "%", "region": "{", "successor": "^"}


def compile_format(
    definition: Definition, lookup: Lookup, parse_type: Callable[[str], Attribute]
) -> Program:
    compiler = FormatCompiler(definition, lookup, parse_type)
    compiler.elements(parse_format(definition) or ())
    if isinstance(definition, OperationDefinition):
        compiler.finish_operation(definition)
    else:
        compiler.finish_type(definition)
    return assemble(Listing([*compiler.code, ("done",)], next(compiler.spare_slots)), SYNTAX)


class FormatCompiler:
    def __init__(
        self, definition: Definition, lookup: Lookup, parse_type: Callable[[str], Attribute]
    ) -> None:
        self.lookup = lookup
        self.parse_type = parse_type
        self.groups = groups_of(definition)
        self.code: list[Instruction] = []
        self.labels = count(1)
        # Each role has a slot for each group, and then one for all of them together.
        self.first_slot: dict[s.Role, int] = {}
        total = 0
        for role, slots in self.groups.items():
            self.first_slot[role] = total
            total += len(slots) + 1
        self.spare_slots = count(total)
        self.optional_depth = 0
        self.following: s.Element | None = None
        self.self_typed: set[int] = set()  # Operand groups whose values carry their types.
        self.written: set[tuple[str, object]] = set()

    def emit(self, *instruction: object) -> None:
        self.code.append(instruction)

    def slot(self, group: s.Group) -> int:
        position = len(self.groups[group.role]) if group.position == s.ALL else group.position
        return self.first_slot[group.role] + position

    def arity(self, group: s.Group) -> str:
        slots = self.groups[group.role]
        if group.position == s.ALL:
            return slots[0].variadicity if len(slots) == 1 else "variadic"
        return slots[group.position].variadicity

    def name(self, group: s.Group) -> str:
        if group.position == s.ALL:
            return f"{group.role}s"
        return f"{group.role} '{self.groups[group.role][group.position].name}'"

    def has(self, what: str, role: s.Role, position: int) -> bool:
        return any((what, (role, p)) in self.written for p in (position, s.ALL))

    def claim(self, what: str, group: s.Group) -> int:
        """Record that the values or the types of a group are written, and return its slot."""
        subject = f"the type of {self.name(group)}" if what == "types" else self.name(group)
        positions = range(len(self.groups[group.role])) if group.position == s.ALL else ()
        if any(self.has(what, group.role, p) for p in (group.position, *positions)):
            raise FormatError(f"{subject} is written twice")
        if self.optional_depth and group.is_single and group.role != "region":
            raise FormatError(f"{subject} is always there, so it cannot be in an optional part")
        self.written.add((what, (group.role, group.position)))
        return self.slot(group)

    def set_attribute(self, variable: s.AttributeVariable) -> None:
        if ("attribute", variable.name) in self.written:
            raise FormatError(f"'${variable.name}' is written twice")
        if self.optional_depth and not variable.is_optional:
            raise FormatError(
                f"'${variable.name}' is required, so it cannot be in an optional part"
            )
        self.written.add(("attribute", variable.name))
        self.emit("set_attribute", StringAttr.get(variable.name))

    def elements(self, elements: Sequence[s.Element]) -> None:
        for i, element in enumerate(elements):
            self.following = self.first(elements[i + 1 : i + 4])
            self.element(element)

    def element(self, element: s.Element) -> None:
        match element:
            case s.Token(text) if len(text) == 1 and not (text.isalpha() or text == "_"):
                self.emit("expect_char", ord(text))
            case s.Token(text):
                self.emit("expect_text", StringAttr.get(text))
            case s.Group(role):
                self.emit(f"read_{role}s", self.claim("values", element), self.arity(element))
            case s.Types(group):
                self.emit("read_types", self.claim("types", group), self.arity(group))
            case s.FunctionalType(inputs, results):
                slots = self.claim("types", inputs), self.claim("types", results)
                self.emit("read_function_type", *slots)
            case s.AttributeVariable():
                self.attribute(element)
            case s.AttributeDictionary(directive):
                style = {"attr-dict": "plain", "prop-dict": "properties"}.get(directive, "keyword")
                key = ("dictionary", style == "properties")
                if key in self.written or self.optional_depth:
                    raise FormatError(f"'{directive}' must stand once, outside any optional part")
                self.written.add(key)
                self.emit("read_dictionary", style)
            case s.OptionalPart():
                self.optional_part(element)
            case s.Clauses(clauses):
                self.clauses(clauses)
            case s.Custom():
                from irdlvm.syntax.directives import compile_directive

                compile_directive(self, element)
            case s.Reference():
                raise FormatError("'ref' can only be an argument of a custom directive")

    def attribute(self, variable: s.AttributeVariable) -> None:
        absent = next(self.labels)
        is_guarded = variable.is_optional and not self.optional_depth and variable.style != "unit"
        if is_guarded:
            self.guard(variable, absent)
        match variable.style, variable.detail:
            case "keywords", c.Enum() as enum:
                self.emit("read_enum", _keyword_table(enum))
            case "keywords", c.Flags() as flags:
                # Then a misspelt flag is an error, and does not pass for the end of the set.
                owns_comma = isinstance(self.following, s.Token) and self.following.text != ","
                self.emit("read_flags", _keyword_table(flags), int(owns_comma))
            case "literal", None:
                self.emit("read_string")
            case "literal", type_:
                self.emit("read_number", type_)
            case "stripped", kind:
                self.emit("read_stripped", kind)
            case "dense_array", element:
                self.emit("read_dense_array", element)
            case "symbol", _:
                self.emit("read_symbol_name")
            case "unit", _:
                if not self.optional_depth:
                    raise FormatError(f"the unit '${variable.name}' must be in an optional part")
                self.emit("push_constant", UNIT)
            case _:
                self.emit("read_attribute")
        self.set_attribute(variable)
        if is_guarded:
            self.emit(LABEL, absent)

    def starts(self, element: s.Element, depth: int = 0) -> list[Instruction]:
        """Tests, one of which passes when the element is next."""
        match element:
            case s.Token(text):
                return [("unless_text", StringAttr.get(text))]
            case s.Group(role):
                return [("unless_char", ord(_OPENERS[role]))]
            case s.Types() | s.FunctionalType():
                return [("unless_start", "type")]
            case s.AttributeVariable(style="keywords", detail=c.Enum() | c.Flags() as detail):
                return [("unless_text", keyword) for keyword in _keyword_table(detail)[::2]]
            case s.AttributeVariable(style="literal", detail=None):
                return [("unless_char", ord('"'))]
            case s.AttributeVariable(style="literal"):
                words = [("unless_text", StringAttr.get(word)) for word in ("true", "false")]
                return [("unless_start", "number"), *words]
            case s.AttributeVariable(style="symbol" | "dense_array" as style):
                return [("unless_char", ord("@" if style == "symbol" else "["))]
            case s.AttributeVariable(style="stripped", detail=str() as kind):
                definition = self.lookup(kind)
                own = parse_format(definition) if definition and has_own_syntax(definition) else ()
                first = self.first(own or ()) if own and depth < 8 else s.Token("<")
                return [("unless_char", ord("#")), *self.starts(first, depth + 1)]
            case s.AttributeVariable(style="plain", detail="#builtin.symbol_ref"):
                return [("unless_char", ord("@"))]
            case s.AttributeVariable(style="plain"):
                return [("unless_start", "attribute")]
        raise FormatError("an optional part must start with a keyword, punctuation or a variable")

    @staticmethod
    def first(elements: Sequence[s.Element]) -> s.Element:
        return next((e for e in elements if not isinstance(e, s.Spacing)), s.Spacing(""))

    def guard(self, element: s.Element, absent: int) -> None:
        *others, last = self.starts(element)
        present = next(self.labels)
        for test in others:
            following = next(self.labels)
            self.code += [(*test, following), ("goto", present), (LABEL, following)]
        self.code += [(*last, absent), (LABEL, present)]

    def optional_part(self, part: s.OptionalPart) -> None:
        absent, end = next(self.labels), next(self.labels)
        self.guard(self.first(part.then), absent)
        self.optional_depth += 1
        self.elements(part.then)
        if part.otherwise:
            self.emit("goto", end)
        self.emit(LABEL, absent)
        self.elements(part.otherwise)
        self.emit(LABEL, end)
        self.optional_depth -= 1

    def clauses(self, clauses: Sequence[Sequence[s.Element]]) -> None:
        again = next(self.labels)
        self.emit(LABEL, again)
        self.optional_depth += 1
        for clause in clauses:
            following = next(self.labels)
            self.guard(clause[0], following)
            self.emit("mark_clause", next(self.spare_slots))
            self.elements(clause)
            self.code += [("goto", again), (LABEL, following)]
        self.optional_depth -= 1

    def finish_type(self, definition: TypeDefinition) -> None:
        for slot in definition.parameters:
            if ("attribute", slot.name) not in self.written:
                raise FormatError(f"it leaves out the parameter '${slot.name}'")
            self.emit("push_attribute", StringAttr.get(slot.name))

    def finish_operation(self, definition: OperationDefinition) -> None:
        if ("dictionary", False) not in self.written:
            raise FormatError("it has no 'attr-dict'")
        for role in _OPENERS:
            self.check_values(role)  # type: ignore[arg-type]
        self.infer_types(definition)
        for role, slots in (("operand", definition.operands), ("result", definition.results)):
            if not needs_segments(slots):
                continue
            if ("types" if role == "result" else "values", (role, s.ALL)) in self.written:
                raise FormatError(f"'{role}s' cannot be split among several groups of open size")
            name = StringAttr.get(SEGMENT_ATTRIBUTES[role])
            first = self.first_slot[role]  # type: ignore[index]
            self.emit("emit_segments", name, first, len(slots), int(role == "result"))

        self.emit("start_emitting")
        if ("types", ("operand", s.ALL)) in self.written and not self.has(
            "values", "operand", s.ALL
        ):
            self.emit("share_types", len(definition.operands))
        for group in self.emitted("values", "operand"):
            self.emit("emit_operands", self.slot(group))
        for group in self.emitted("types", "result"):
            self.emit("emit_results", self.slot(group))
        for group in self.emitted("values", "successor"):
            self.emit("emit_successors", self.slot(group))
        for group in self.emitted("values", "region"):
            self.emit("emit_regions", self.slot(group), self.arity(group))

    def emitted(self, what: str, role: s.Role) -> list[s.Group]:
        if (what, (role, s.ALL)) in self.written:
            return [s.Group(role, s.ALL, False)]
        return [s.Group(role, i, False) for i in range(len(self.groups[role]))]

    def check_values(self, role: s.Role) -> None:
        for position, slot in enumerate(self.groups[role]):
            if not self.has("values", role, position):
                raise FormatError(f"it leaves out {role} '{slot.name}'")
            if self.has("values", role, s.ALL) and ("types", (role, position)) in self.written:
                raise FormatError(f"with 'operands', write type(operands), not type(${slot.name})")

    def sources(self, definition: OperationDefinition) -> dict[c.Constraint, Recipe]:
        """The constraints whose values are always written."""
        sources: dict[c.Constraint, Recipe] = {}
        both: dict[s.Role, tuple[Slot, ...]]
        both = {"operand": definition.operands, "result": definition.results}
        for role, slots in both.items():
            for position, slot in enumerate(slots):
                place = position if ("types", (role, position)) in self.written else s.ALL
                if not self.has("types", role, position) or (place == s.ALL and len(slots) > 1):
                    continue
                number = self.slot(s.Group(role, place, False))
                if c.is_list(slot.constraint):
                    sources.setdefault(slot.constraint, Recipe("push_types", number))
                elif slot.variadicity == "single":
                    sources.setdefault(slot.constraint, Recipe("push_type", number))
        for slot in definition.attributes:
            if slot.variadicity == "single" or slot.default:
                sources.setdefault(slot.constraint, Recipe("attribute", slot))
        return sources

    def infer_types(self, definition: OperationDefinition) -> None:
        operands, results = (
            {i: slot for i, slot in enumerate(slots) if not self.has("types", role, i)}  # type: ignore[arg-type]
            for role, slots in (("operand", definition.operands), ("result", definition.results))
        )
        operands = {i: slot for i, slot in operands.items() if i not in self.self_typed}
        if not operands and not results:
            return
        wanted = [slot.constraint for slot in (*operands.values(), *results.values())]
        known = derive(wanted, self.sources(definition), self.lookup)
        for slot in operands.values():
            lists = (x for x in conjuncts(slot.constraint) if isinstance(x, c.Each | c.Sequence))
            if slot.constraint not in known and not any(x.inner in known for x in lists):
                raise FormatError(_undetermined("operand", slot))
        for position, slot in results.items():
            is_list = c.is_list(slot.constraint)
            if slot.constraint not in known or not (is_list or slot.variadicity == "single"):
                raise FormatError(_undetermined("result", slot))
            self.recipe(known[slot.constraint])
            self.emit("set_types" if is_list else "set_type", self.first_slot["result"] + position)

    def recipe(self, recipe: Recipe) -> None:
        for inner in recipe.inputs:
            self.recipe(inner)
        match recipe.step, recipe.detail:
            case "constant", value:
                self.emit("push_constant", value)
            case "parameter", (kind, index):
                self.emit("pick_parameter", kind, index)
            case "part", function:
                self.emit("pick_part", function)
            case "build", kind:
                self.emit("build", kind, len(recipe.inputs))
            case "shaped", _:
                self.emit("build_shaped")
            case "attribute", Slot(name=name, default=default):
                self.emit("push_attribute", StringAttr.get(name))
                if default:
                    end = next(self.labels)
                    self.code += [
                        ("keep_if_present", end),
                        ("push_constant", default),
                        (LABEL, end),
                    ]
            case step, slot:
                self.emit(step, slot)


def _undetermined(role: str, slot: Slot) -> str:
    return f"it leaves the type of {role} '{slot.name}' undetermined; add type(${slot.name})"


def _keyword_table(constraint: c.Enum | c.Flags) -> tuple[Attribute, ...]:
    """Keywords and their values in turn."""
    if isinstance(constraint, c.Enum):
        values = constraint.cases
    else:
        values = {k: IntegerAttr.get(mask, constraint.type) for k, mask in constraint.masks.items()}
    return tuple(x for keyword, value in values.items() for x in (StringAttr.get(keyword), value))
