"""The printer of a format that `parsers` has translated."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from irdlvm.export.formats import Format
from irdlvm.export.layout import block, braces, guarded
from irdlvm.export.parsers import DENSE_ARRAYS, cases_of
from irdlvm.export.positions import Positions
from irdlvm.export.text import Names, cpp_string
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments
from irdlvm.syntax import elements as s
from irdlvm.syntax.variables import Variable


class PrinterWriter:
    """Spaces go where ODS puts them."""

    def __init__(self, format_: Format, positions: Positions, values: Mapping[str, str]) -> None:
        self.format = format_
        self.positions = positions
        self.values = values  # The C++ of each parameter.
        self.target = positions.target
        self.names = Names()
        self.present: Sequence[Variable] = ()
        self.wants_space = True
        self.after_punctuation = False
        self.named_arguments: int | None = None  # Of the next region, if any is written before it.
        self.regions = [x for x in s.variables_in(format_.elements) if x.sort == "region"]

    def lines(self) -> list[str]:
        return self.sequence(self.format.elements)

    def sequence(self, elements: s.Elements, present: Sequence[Variable] = ()) -> list[str]:
        """`present` has the variable, if there is only one, that has been tested for."""
        outer, self.present = self.present, (*self.present, *present[: len(present) == 1])
        lines: list[str] = []
        for line in self.statements(elements):
            if lines and all(x.startswith("p << ") for x in (lines[-1], line)):
                head = lines.pop()[:-1]
                are_texts = head.endswith('"') and line.startswith('p << "')
                line = head[:-1] + line.removeprefix('p << "') if are_texts else head + line[1:]
            lines.append(line)
        self.present = outer
        return lines

    def value(self, variable: Variable) -> str:
        if whole := self.format.wholes.get(variable):
            return f"(*this)->get{whole.role.title()}{'Type' * (variable.sort == 'type')}s()"
        role, slot = self.format.places[variable]
        if role == "parameter":
            return self.values[slot.name]
        if role == "attribute":
            assert isinstance(slot, Slot)
            return self.positions.attribute(slot)
        if role == "region":
            return f"{self.positions.getter(role, slot)}()"
        if role == "successor":
            return self.positions.items(role, slot)
        return (
            self.positions.types(role, slot)
            if variable.sort == "type"
            else self.positions.values(role, slot)
        )

    def is_present(self, variables: Sequence[Variable]) -> str:
        def test(variable: Variable) -> str:
            if variable.default:
                return f"{self.value(variable)} != {self.target.attribute(variable.default)}"
            return (
                self.value(variable)
                if variable.sort == "attribute"
                else f"!{self.value(variable)}.empty()"
            )

        return " || ".join(map(test, variables))

    def space(self) -> list[str]:
        is_wanted = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return ['p << " ";'] * is_wanted

    def token(self, text: str) -> str:
        closing = ">)}]," if self.after_punctuation else "<>(){}[],"
        has_space = self.wants_space and not (len(text) == 1 and text in closing)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return f"p << {cpp_string(' ' * has_space + text)};"

    def statements(self, elements: s.Elements) -> Iterator[str]:
        for element in elements:
            match element:
                case s.Token(text):
                    yield self.token(text)
                case s.Spacing("none" | "space" | "line" as name):
                    self.wants_space, self.after_punctuation = False, True
                    yield from {"space": ['p << " ";'], "line": ["p.printNewline();"]}.get(name, [])
                case s.Written():
                    yield from self.written(element)
                case s.FunctionalType(inputs, results):
                    yield from self.space()
                    yield f"p.printFunctionalType({self.value(inputs)}, {self.value(results)});"
                case s.Dictionary(form):
                    function = "printOptionalAttrDict" + "WithKeyword" * (form == "keyword")
                    elided = braces(map(cpp_string, self._elided()))
                    yield f"p.{function}((*this)->getAttrs(){f', {elided}' * (elided != '{}')});"
                    self.wants_space, self.after_punctuation = True, False
                case s.OptionalPart():
                    yield from self.optional(element)
                case s.Clauses():
                    yield from self.clauses(element)
                case s.Call(name, arguments):
                    given = (x.variable if isinstance(x, s.Reference) else x for x in arguments)
                    yield from self.directive(name, [x for x in given if isinstance(x, Variable)])

    def optional(self, part: s.OptionalPart) -> list[str]:
        then, otherwise, anchor, is_inverted = part
        test = self.is_present(anchor)
        head = f"if ({f'!({test})' if is_inverted else test})"
        before = self.wants_space, self.after_punctuation
        lines = self.sequence(then, () if is_inverted else anchor)
        if not otherwise:
            return guarded(head, lines)
        self.wants_space, self.after_punctuation = before
        return [*block(head, lines)[:-1], *block("} else", self.sequence(otherwise))]

    def clauses(self, element: s.Clauses) -> Iterator[str]:
        separator = self.names.fresh("separator")
        if element.separator:
            yield from [f"llvm::ListSeparator {separator};", *self.space()]
        for clause in element.clauses:
            variables = s.variables_in(clause)
            self.wants_space, self.after_punctuation = not element.separator, False
            body = [f"p << StringRef({separator});"] * bool(element.separator)
            body += self.sequence(clause, variables)
            if any(x.arity == "single" for x in variables):
                yield from body
            elif variables:
                yield from guarded(f"if ({self.is_present(variables)})", body)

    def _elided(self) -> list[str]:
        definition = self.format.definition
        assert isinstance(definition, OperationDefinition)
        names = [x.name for x in s.variables_in(self.format.elements) if x.sort == "attribute"]
        lists = {"operand": definition.operands, "result": definition.results}
        return names + [SEGMENT_ATTRIBUTES[role] for role in lists if needs_segments(lists[role])]

    def directive(self, name: str, variables: Sequence[Variable]) -> Iterator[str]:
        first, *others = map(self.value, variables)
        if name == "Visibility":
            yield from block(f"if ({first})", ['p << " ";', f"printKeywordString(p, {first});"])
        elif name.startswith("Arrow"):
            yield f"p.printOptionalArrowTypeList({first});"
        else:
            region, count = self.value(self.regions[0]), self.named_arguments or 0
            skip = f".drop_front({count})" * bool(count)
            self.named_arguments = count + (name == "Argument")
            yield from self.space()
            if name == "Signature":
                yield f"printSignature({', '.join(['p', f'&{region}', first, *others])});"
            elif name == "Argument":
                yield f"p << {region}.getArguments(){skip}.take_front();"
            else:
                yield f"printAssignments(p, {region}.getArguments(){skip}, {first});"

    def written(self, element: s.Written) -> Iterator[str]:
        variable, style = element.variable, element.style
        value = self.value(variable)
        if style.name == "unit":
            return
        lines = self.space()
        if variable.sort == "region":
            lines.append(self.region(value))
        elif variable in self.format.wholes:
            lines.append(f"llvm::interleaveComma({value}, p);")
        elif variable.sort in ("operand", "type") and variable.arity == "single":
            getter = self.positions.getter(*self.format.places[variable])
            lines.append(f"p << {getter}(){'.getType()' * (variable.sort == 'type')};")
        elif variable.sort == "successor" and self.positions.is_plain_item(
            *self.format.places[variable]
        ):
            lines.append(f"p << {value};")
        elif variable.sort != "attribute":
            lines.append(f"llvm::interleaveComma({value}, p);")
        else:
            lines.append(self.attribute(element, value))
        may_lack = (
            variable.sort == "attribute" and variable.arity != "single" and not variable.default
        )
        yield from (
            block(f"if ({value})", lines) if may_lack and variable not in self.present else lines
        )

    def region(self, value: str) -> str:
        definition = self.format.definition
        assert isinstance(definition, OperationDefinition)
        arguments = [value, f"/*printEntryBlockArgs=*/{str(self.named_arguments is None).lower()}"]
        if terminator := definition.implicit_terminator:
            arguments.append(f"!endsPlainly({value}, {cpp_string(terminator)})")
        self.regions, self.named_arguments = self.regions[1:], None
        return f"p.printRegion({', '.join(arguments)});"

    def attribute(self, element: s.Written, value: str) -> str:
        match element.style.name, element.style.detail:
            case "enum", c.Enum(type=None):
                return f"printKeywordString(p, {value});"
            case "enum", c.Enum() as enum:
                return f"printCase(p, {value}, {cases_of(enum)});"
            case "flags", c.Flags() as flags:
                return f"printFlags(p, {value}, {cases_of(flags)}, {cpp_string(flags.separator)});"
            case "symbol", _:
                return f"printSymbol(p, {value});"
            case "number" | "string", _:
                return f"p.printAttributeWithoutType({value});"
            case "dense_array", type_:
                return f"p.printStrippedAttrOrType(llvm::cast<{DENSE_ARRAYS[type_]}>({value}));"
            case "stripped", str() as kind if not element.style.is_lenient:
                cast = "typeAs" if kind[0] == "!" else "llvm::cast"
                return f"p.printStrippedAttrOrType({cast}<{self.target.cpp_class(kind)}>({value}));"
        return f"p.printAttribute({value});"
