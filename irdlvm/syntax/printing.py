"""Compiling a format to print. The code fails on whatever would not read back the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from irdlvm.ir import UNIT, ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import Recipe, accesses
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, Definition, OperationDefinition, needs_segments
from irdlvm.syntax import elements as s
from irdlvm.syntax.compiler import ARITIES, Compiler, Label, Operand, style_number
from irdlvm.syntax.inference import Inferred
from irdlvm.syntax.instructions import ENUMERATIONS, member
from irdlvm.syntax.lookahead import NUMBER, Lead, as_constant
from irdlvm.syntax.scanning import Environment
from irdlvm.syntax.variables import PLAIN, VALUE_ROLES, FormatError, Variable
from irdlvm.vm.program import Program

_WITH_CHOICES = (s.Choice, s.OptionalPart, s.Clauses, s.Parts, s.Segment, s.Locals, s.Enclosing)


def compile_printer(
    definition: Definition, environment: Environment, is_native: bool = False
) -> Program:
    """An operation's header has its defaults, the attributes that it declares, whether those are
    properties, the names of its results, and the styles of the attributes without a place. A type's
    has the number of its parameters, its alias, and whether it may refer to an enclosing one."""
    compiler = _PrinterCompiler(definition, environment, is_native)
    if not isinstance(definition, OperationDefinition):
        compiler.whole()
        alias = StringAttr.get(definition.name[0] + definition.alias) if definition.alias else None
        may_refer = any(isinstance(x, s.Enclosing) for x in compiler.flat)
        return compiler.assemble(len(compiler.variables.attributes), alias, may_refer)
    if is_native or definition.format is not None:
        compiler.whole()
    dialect = environment.owner(definition.name)
    return compiler.assemble(
        DictionaryAttr.get(
            {x.name: x.default for x in definition.attributes if x.default and x.is_filled}
        ),
        _strings(compiler.declared()),
        bool(dialect and dialect.uses_properties) and "no_properties" not in definition.traits,
        ArrayAttr.get(map(name_hint, definition.result_names)),
        DictionaryAttr.get({x.name: compiler.property_style(x) for x in compiler.unnamed()}),
    )


def name_hint(template: str) -> Attribute:
    """Alternatives, each of texts and of fields, which are pairs of a name and how it is shown."""
    alternatives = []
    for alternative in template.split("|"):
        pieces: list[Attribute] = []
        for text, name, form in re.findall(r"([^{]+)|\{([^:}]*):?([^}]*)\}?", alternative):
            if not text and form not in ENUMERATIONS["hint"]:
                forms = ", ".join(ENUMERATIONS["hint"])
                raise FormatError(
                    f"a field of a result's name is {{NAME:FORM}} with one of {forms}"
                )
            field = () if text else (StringAttr.get(name), IntegerAttr.get(member("hint", form)))
            pieces.append(StringAttr.get(text) if text else ArrayAttr.get(field))
        alternatives.append(ArrayAttr.get(pieces))
    return ArrayAttr.get(alternatives)


def _strings(names: Iterable[str]) -> Attribute:
    return ArrayAttr.get(map(StringAttr.get, names))


class _PrinterCompiler(Compiler):
    def __init__(self, definition: Definition, environment: Environment, is_native: bool) -> None:
        super().__init__(definition, environment, is_native)
        self.later: set[Variable] = set()  # What elements after the current one write.
        self.passed: set[Variable] = set()

    def whole(self) -> None:
        """Fill the slots, write them, and see that nothing is left."""
        for element in self.elements:
            if isinstance(element, s.Default):
                self.compute(element.value)
                is_written = self.is_written(element.variable)
                variable = element.variable if is_written and not element.is_shown else None
                entries = None if element.is_shown else self.variables.entries
                name = StringAttr.get(element.name)
                self.emit("match_default", variable, entries, name, element.may_lack)
        self.sequence(self.elements)
        if isinstance(self.definition, OperationDefinition):
            for inferred in self.inferred(self.definition):
                self.match_inferred(inferred)
            self.check_spent(self.dictionaries().values())
        for groups in self.variables.groups.values():
            for variable in (*groups.each, groups.all):
                self.check_spent(x for x in (variable, variable.types) if x in self.written)
        is_operation = bool(self.variables.groups)
        self.finish(x for x in self.variables.attributes if not is_operation or self.is_written(x))
        body, self.code = self.code, []
        operands = (x for row in body if isinstance(row, tuple) for x in row)
        self.load({x for x in (*operands, *self.slots) if isinstance(x, Variable)})
        self.code += body

    def match_inferred(self, inferred: Inferred) -> None:
        role, variable, value, is_list, may_lack = inferred
        if role == "result":
            self.compute(value)
            self.emit("match_items" if is_list else "match_item", variable, may_lack)
            return
        present, end = Label(), Label()
        self.emit("if_left", variable.with_types(), present, member("left", "any"))
        self.emit("goto", end)
        self.place(present)
        self.compute(value)
        self.emit("match_types", variable.with_types())
        self.place(end)

    def dictionaries(self) -> dict[str, Variable]:
        forms = {"plain": self.variables.entries, "properties": self.variables.properties}
        return {form: variable for form, variable in forms.items() if variable in self.written}

    def load(self, used: set[Variable]) -> None:
        def slots(variable: Variable) -> list[Operand]:
            values = None if variable.sort == "type" else variable
            types = variable if variable.sort == "type" else variable.types
            return [x if x in used else None for x in (values, types)]

        for role, groups in self.variables.groups.items():
            fixed = sum(slot.variadicity == "single" for slot in groups.slots)
            has_sizes = needs_segments(groups.slots)
            sizes = StringAttr.get(SEGMENT_ATTRIBUTES[role]) if has_sizes else None
            self.emit("open_groups", member("role", role), fixed, sizes, len(groups.slots) - fixed)
            for variable in groups.each:
                self.emit("load_group", *slots(variable), ARITIES[variable.arity])
            self.emit("close_groups", *slots(groups.all))
        for form, variable in self.dictionaries().items():
            hidden = _strings(self.hidden(form))
            self.emit("load_dictionary", variable, member("dictionary", form), hidden)
        for position, variable in enumerate(self.variables.attributes):
            if not self.variables.groups:
                self.emit("load_parameter", variable, position, variable.default)
            elif {variable, variable.items, variable.types} & used:
                name = StringAttr.get(variable.name)
                self.emit(
                    "load_attribute", variable, name, variable.default, self.is_whole(variable)
                )
            self.take_apart(variable)
        for variable in self.variables.dropped:
            self.take_apart(variable)

    def is_whole(self, variable: Variable) -> bool:
        """Whether an alias may stand wherever the attribute is written."""
        own = (x for x in self.flat if type(x) not in _WITH_CHOICES or isinstance(x, s.Parts))
        return not variable.items and all(
            isinstance(x, s.Written)
            and x.style.name in ("plain", "type", "stripped", "unqualified")
            for x in own
            if variable in s.variables_in([x]) and not isinstance(x, s.Repetition)
        )

    def take_apart(self, variable: Variable) -> None:
        if variable.items:
            self.emit("unpack", variable, variable.items, variable.filler)
        if variable.types:
            self.compute(Recipe("part", "type_of", (Recipe("item", variable),)))
            self.emit("load_top", variable.types)

    def finish(self, attributes: Iterable[Variable]) -> None:
        for variable in attributes:
            if variable.items in self.written:
                self.emit("check_packed", *self.packing(variable))
            else:
                self.check_spent([variable])

    def check_spent(self, variables: Iterable[Variable]) -> None:
        for variable in variables:
            may_be_empty = variable.sort == "region" and variable.arity == "single"
            self.emit("check_spent", variable, may_be_empty)

    def declared(self) -> list[str]:
        groups = self.variables.groups
        segments = [SEGMENT_ATTRIBUTES[x] for x in VALUE_ROLES if needs_segments(groups[x].slots)]
        return [*segments, *(variable.name for variable in self.variables.attributes)]

    def unnamed(self) -> list[Variable]:
        return [x for x in self.variables.attributes if not self.is_written(x)]

    def property_style(self, variable: Variable) -> Attribute:
        style = variable.style
        if style.name in ("unit", "symbol") or style.is_lenient:
            style = PLAIN
        detail = self.detail(style) or UNIT
        detail = StringAttr.get(detail) if isinstance(detail, str) else detail
        return ArrayAttr.get([IntegerAttr.get(member("style", style.name)), detail])

    def hidden(self, form: str) -> list[str]:
        """The attributes that a dictionary leaves to other elements."""
        if self.variables.properties in self.written and form != "properties":
            return self.declared()
        segments = [SEGMENT_ATTRIBUTES[x] for x in VALUE_ROLES if self.has_implied_segments(x)]
        return [*segments, *(x.name for x in self.variables.attributes if self.is_written(x))]

    def sequence(self, elements: Sequence[s.Element]) -> None:
        outer, after = self.later, self.following
        for position, element in enumerate(elements):
            rest = elements[position + 1 :]
            if isinstance(element, _WITH_CHOICES):
                self.later = outer.union(s.variables_in(rest))
            self.following = s.first_visible(rest[:5]) or after
            self.element(element)
        self.later, self.following = outer, after

    def element(self, element: s.Element) -> None:
        match element:
            case s.Token(text):
                self.emit("write_token", StringAttr.get(text))
            case s.Spacing(name):
                self.emit("write_spacing", member("spacing", name))
            case s.Written():
                self.variable(element)
            case s.Dimensions(variable, is_trailing):
                self.emit("write_dimensions", variable, is_trailing)
            case s.FunctionalType(inputs, results):
                self.emit("write_function_type", inputs, results)
            case s.Dictionary("none"):
                pass
            case s.Dictionary(form, variable):
                self.emit(
                    "write_dictionary",
                    member("dictionary", form),
                    variable,
                    self.may_have_properties(form),
                    form in ("plain", "keyword") and bool(self.unnamed()),
                )
            case s.OptionalPart():
                self.optional_part(element)
            case s.Clauses():
                self.clauses(element)
            case s.Repetition():
                self.repetition(element)
            case s.Choice(alternatives):
                self.choice(alternatives)
            case s.Assignment(variable, value, arity):
                self.compute(value)
                if variable.sort == "dictionary":
                    self.emit("match_entries", variable)
                elif variable.sort == "region":
                    self.emit("match_body", variable)
                else:
                    name = "match_items" if arity == "variadic" else "match_item"
                    self.emit(name, variable, arity == "optional")
            case s.Check(value):
                self.compute(value)
                self.emit("drop")
            case s.Locals():
                self.locals(element)
            case s.Enclosing():
                self.sequence(element.body or ())
            case s.Parts():
                self.parts(element)
            case s.Segment():
                self.segment(element)
            case s.Argument():
                self.argument(element)
            case s.Marker("times"):
                self.emit("write_spacing", member("spacing", "times"))
            case s.Marker(name):
                self.emit("need_body" if name == "needs-body" else "write_location")
            case s.Affine(map_, operands, groups, keyword):
                self.emit("write_affine", map_, operands, groups, StringAttr.get(keyword))
            case s.SelfType(Variable() as variable):
                self.emit("take", variable)
                self.emit("write_self_type", True)
            case s.SelfType(Recipe() as recipe):
                self.compute(recipe)
                self.emit("write_self_type", False)
            case s.Call():
                self.call(element)

    def argument(self, element: s.Argument) -> None:
        later = s.variables_in(self.after(element))
        region = next((variable for variable in later if variable.sort == "region"), None)
        written = (x for x in self.after(element) if isinstance(x, s.Written))
        order = next((x.given for x in written if x.variable is region), None)
        self.compute(element.type)
        if order:
            self.compute(order)
        self.emit("write_argument", region, order is not None)

    def foresee(self, leads: Sequence[Lead], wanted: bool) -> None:
        self.emit("foresee", as_constant(leads), wanted)

    def demand(self, leads: Sequence[Lead], elements: s.Elements) -> None:
        """The parser's test must pass here, which goes without saying before a token."""
        if not isinstance(s.first_visible(elements), s.Token) or len(leads[0]) > 1:
            self.foresee(leads, True)

    def variable(self, element: s.Written) -> None:
        variable, style, arity = element.variable, self.style(element), ARITIES[element.arity]
        if style.name == "stripped" and style.is_lenient:
            style = PLAIN
        if variable.sort == "region":
            self.order_arguments(element)
            self.emit(
                "write_regions", variable, arity, style_number(element, style), element.shadowed
            )
        elif variable.sort in ("operand", "successor"):
            self.emit(f"write_{variable.sort}s", variable, arity)
        elif variable.sort == "type" and element.style.name == "type":
            if element.arity == "variadic" and not self.may_be_empty(element):
                self.demand_item(variable)
            is_counted = variable.operands in self.passed and self.may_be_counted(element)
            self.emit("write_types", variable, arity, is_counted)
        elif self.is_guarded(element) or (variable.sort == "type" and element.arity == "optional"):
            present, end = Label(), Label()
            leads = self.lookahead.leads([element._replace(style=self.style(element))])
            left = "any" if self.variables.groups else "needed"
            self.emit("if_left", variable, present, member("left", left))
            self.foresee(leads, False)
            self.emit("goto", end)
            self.place(present)
            self.foresee(leads, True)
            self.value(element._replace(style=style))
            self.place(end)
        else:
            self.value(element._replace(style=style))
        self.passed.add(variable)

    def may_be_empty(self, types: s.Written) -> bool:
        """ODS reads no empty list of types, though hand-written syntax does between brackets."""
        before = s.first_visible(reversed(self.flat[: -len(self.after(types)) - 1]))
        is_closed = isinstance(self.following, s.Token) and self.following.text in ")]>}"
        return before != s.Token(":") and (is_closed or self.conditions > 0)

    def demand_item(self, variable: Variable) -> None:
        present = Label()
        self.emit("if_left", variable, present, member("left", "any"))
        self.emit("check_counted", None)  # Slot 0 never counts a turn, so this fails.
        self.place(present)

    def value(self, element: s.Written) -> None:
        style, separator = element.style, None
        if element.given:
            self.compute(element.given)
        if style.name == "number" and style.is_lenient:
            self.foresee([(NUMBER, ":")], False)
        if isinstance(style.detail, c.Flags):
            separator = StringAttr.get(style.detail.separator)
        number = style_number(element, style)
        self.emit("write_value", element.variable, number, self.detail(style), separator)
        if separator:
            keywords = self.lookahead.leads([element])
            further = ((",", *lead) for lead in keywords if style.name == "flags")
            self.foresee([("|",), *further], False)

    def if_any_left(self, variables: Iterable[Variable], label: Label) -> None:
        for variable in variables:
            left = "blocks" if variable.sort == "region" else "needed"
            self.emit("if_left", variable, label, member("left", left))

    def optional_part(self, part: s.OptionalPart) -> None:
        then, otherwise, end = Label(), Label(), Label()
        first = s.first_visible(part.then)
        leads = [] if isinstance(first, s.Reference | s.Call) else self.guard_leads(part)
        if isinstance(first, s.Reference):
            self.emit("if_left", first.variable, then, member("left", "ever"))
        else:
            self.if_any_left(part.anchor, otherwise if part.is_inverted else then)
        if part.is_inverted:
            self.emit("goto", then)
        self.place(otherwise)
        if leads:
            self.foresee(leads, False)
        self.conditional(part.otherwise, part.anchor)
        self.emit("goto", end)
        self.place(then)
        if leads:
            self.demand(leads, part.then)
        self.conditional(part.then, part.anchor)
        self.place(end)

    def choice(self, alternatives: Sequence[s.Elements]) -> None:
        tests, end = self.lookahead.tests(alternatives), Label()
        order = [index for index, _ in tests]
        last_written = [
            variable
            for variable in s.variables_in([s.Choice(tuple(alternatives))])
            if variable.depth >= len(self.counters) - 1 and variable not in self.later
        ]
        # An attribute that some alternatives write whole and others by its items is checked later.
        mixed = [x for y in last_written if y.items in self.written for x in (y, y.items)]
        for index, alternative in enumerate(alternatives):
            other, rank = Label(), order.index(index)
            is_last = index == len(alternatives) - 1
            if not is_last:
                self.emit("choose", other)
            if earlier := [lead for _, leads in tests[:rank] for lead in leads]:
                self.foresee(earlier, False)
            if rank < len(order) - 1:
                self.foresee(tests[rank][1], True)
            self.conditional(alternative)
            if not is_last:
                self.check_spent(x for x in last_written if x not in mixed)
                self.emit("commit", end)
            self.place(other)
        self.place(end)

    def separate(self, counter: int, separator: str) -> None:
        if separator:
            further, end = Label(), Label()
            self.emit("if_counted", counter, further)
            self.emit("goto", end)
            self.place(further)
            self.element(s.Token(separator))
            self.place(end)

    def foresee_end(self, counter: int, separator: str, leads: Sequence[Lead]) -> None:
        """No further item may seem to follow a list."""
        further, end = Label(), Label()
        self.emit("if_counted", counter, further)
        self.foresee(leads, False)
        self.emit("goto", end)
        self.place(further)
        self.foresee([(separator, *lead) for lead in leads] if separator else leads, False)
        self.place(end)

    def clauses(self, element: s.Clauses) -> None:
        counter, after = self.slot(object()), self.following
        self.emit("clear", counter)
        self.following = s.Token(element.separator) if element.separator else None
        owners = {x.items: x for x in self.variables.attributes if x.items}
        for clause in element.clauses:
            present, end, variables = Label(), Label(), s.variables_in(clause)
            if not element.separator or all(owners.get(x, x).arity != "single" for x in variables):
                self.if_any_left(variables, present)
                self.emit("goto", end)
            self.place(present)
            self.separate(counter, element.separator)
            self.conditional(clause, variables)
            self.emit("end_turn", counter)
            self.place(end)
        self.following = after
        leads = [lead for clause in element.clauses for lead in self.lookahead.leads(clause)]
        self.foresee_end(counter, element.separator, leads)

    def repetition(self, element: s.Repetition) -> None:
        again, end, counter, after = Label(), Label(), self.slot(object()), self.following
        leads = self.lookahead.leads(element.body)
        self.emit("clear", counter)
        self.place(again)
        self.emit("choose", end)
        self.separate(counter, element.separator)
        self.demand(leads, element.body)
        self.counters.append(counter)
        self.following = s.Token(element.separator) if element.separator else None
        self.conditional(element.body)
        self.following = after
        self.counters.pop()
        self.emit("end_turn", counter, True)
        self.emit("commit", again)
        self.place(end)
        if not element.may_be_empty:
            self.emit("check_counted", counter)
        self.foresee_end(counter, element.separator, leads)

    def locals(self, element: s.Locals) -> None:
        for variable, value in zip(element.variables, element.values, strict=True):
            if value:
                self.compute(value)
                self.emit("load_top", variable)
            else:
                self.emit("clear", variable)
            self.take_apart(variable)
        self.sequence(element.body)
        self.finish(x for x in element.variables if self.is_written(x))

    def parts(self, element: s.Parts) -> None:
        kind, whole = element.kind, Variable("", "attribute", "optional")
        self.emit("take", element.variable, element.parts[0].arity == "optional")
        self.emit("load_top", whole)
        value = Recipe("item", whole)
        recipes = [value]
        if kind:
            recipes = [
                Recipe("part", how, (value,))
                if isinstance(how, str)
                else Recipe("parameter", (kind, how), (value,))
                for how in accesses(kind, self.environment.definition)
            ]
            self.compute(Recipe("build", kind, tuple(recipes)))
            self.compute(value)
            self.emit("match_top")
        for part, recipe in zip(element.parts, recipes, strict=True):
            self.compute(recipe)
            self.emit("load_top", part)
            self.take_apart(part)
        self.sequence(element.body)
        self.finish(element.parts)

    def segment(self, element: s.Segment) -> None:
        if isinstance(element.size, Variable):
            self.emit("take", element.size)
        else:
            self.compute(element.size)
        for outer, inner in zip(element.outer, element.inner, strict=True):
            self.emit("slice", outer, inner)
        self.emit("drop")
        self.sequence(element.body)
        self.check_spent(element.inner)
