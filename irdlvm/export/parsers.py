"""A format that ODS cannot say, as a parser in C++."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from irdlvm.export.formats import Format
from irdlvm.export.layout import block, braces
from irdlvm.export.positions import Positions
from irdlvm.export.rules import RuleWriter
from irdlvm.export.text import Untranslatable, camel, cpp_string
from irdlvm.ir import I1, Attribute, IntegerType
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import Recipe, derive
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments
from irdlvm.rules.reading import names_in
from irdlvm.syntax import elements as s
from irdlvm.syntax.variables import Style, Variable

_PUNCTUATION = {
    "(": "LParen", ")": "RParen", "[": "LSquare", "]": "RSquare", "{": "LBrace", "}": "RBrace",
    "<": "Less", ">": "Greater", ":": "Colon", ",": "Comma", "=": "Equal", "?": "Question",
    "+": "Plus", "*": "Star", "|": "VerticalBar", "-": "Minus", "/": "Slash", "->": "Arrow",
    "...": "Ellipsis",
}  # fmt: skip

DENSE_ARRAYS: dict[object, str] = {
    I1: "DenseBoolArrayAttr",
    **{IntegerType.get(width): f"DenseI{width}ArrayAttr" for width in (8, 16, 32, 64)},
    Attribute("!builtin.f32"): "DenseF32ArrayAttr",
    Attribute("!builtin.f64"): "DenseF64ArrayAttr",
}


class Local(NamedTuple):
    """How the parser holds a sort of variable."""

    type: str
    suffix: str


_LOCALS = {
    "operand": Local("Operands", "Operands"),
    "type": Local("SmallVector<Type>", "Types"),
    "attribute": Local("Attribute", "Value"),
    "region": Local("auto", "Region"),
    "successor": Local("SmallVector<Block *>", "Blocks"),
}


def describe(element: s.Element) -> str:
    if isinstance(element, s.Call):
        return f"custom<{element.name}>"
    if isinstance(element, s.Written):
        return f"{element.variable.title}, which is written as {element.style.name}"
    return f"an element of the sort {type(element).__name__}"


def cases_of(enum: c.Enum | c.Flags) -> str:
    if isinstance(enum, c.Flags):
        pairs = sorted(enum.masks.items(), key=lambda x: -x[1].bit_count())
    else:
        pairs = list(zip(enum.keywords, enum.values, strict=True))
    return braces(braces([cpp_string(word), f"{n % 2**64}u"]) for word, n in pairs)


class ParserWriter:
    def __init__(self, format_: Format, positions: Positions, rules: RuleWriter) -> None:
        self.format = format_
        self.positions = positions
        self.rules = rules
        self.target = positions.target
        self.definition = format_.definition
        self.failure = "return failure();" if format_.variables.groups else "return {};"
        self.argument_types: list[Variable] = []  # Of the arguments of the next region.
        self.read: set[Variable] = set()
        self.clauses = 0
        self.is_anchored = False  # Inside an optional part or a clause.
        self.sometimes: set[Variable] = set()  # Those that are read only there.

    def local(self, variable: Variable) -> str:
        whole = self.format.wholes.get(variable)
        if whole and whole.role != "region" and not self.positions.is_divided(whole.role):
            return f"every{whole.role.title()}{'Type' * (variable.sort == 'type')}"
        if variable not in self.format.places:
            raise Untranslatable(f"{variable.title} as a whole")
        role, slot = self.format.places[variable]
        if variable.sort == "region" and (
            slot.variadicity != "single" or self.positions.is_merged(role)
        ):
            raise Untranslatable(f"{variable.title}, which is not single")
        name = camel(self.positions.name(role, slot))
        return name[0].lower() + name[1:] + _LOCALS[variable.sort].suffix

    def lines(self) -> list[str]:
        """They leave the value of each variable in its local."""
        lines = []
        for variable in (*self.format.places, *self._wholes()):
            start = " = std::make_unique<Region>()" * (variable.sort == "region")
            if variable.default and not self.format.variables.groups:
                start = f" = {self.target.attribute(variable.default)}"
            lines.append(f"{_LOCALS[variable.sort].type} {self.local(variable)}{start};")
        if any(variable.sort == "region" for variable in self.format.places):
            lines.append("Arguments arguments;")
        return [*lines, *self.sequence(self.format.elements)]

    def _wholes(self) -> list[Variable]:
        return [
            x
            for x in dict.fromkeys(s.variables_in(self.format.elements))
            if x in self.format.wholes
        ]

    def _divisions(self) -> Iterator[str]:
        """Calls that hand out what was read as a whole."""
        for variable in self._wholes():
            groups = self.format.wholes[variable].groups
            shares = (braces([f"&{self.local(x)}", f"Size::{x.arity.title()}"]) for x in groups)
            yield f"divide(parser, {self.local(variable)}, {braces(shares)})"
            self.read.update(groups)

    def checked(self, calls: Sequence[str]) -> list[str]:
        return [f"if ({' || '.join(calls)})", f"  {self.failure}"] if calls else []

    def sequence(self, elements: s.Elements) -> Iterator[str]:
        calls: list[str] = []
        for element in elements:
            if isinstance(element, s.OptionalPart | s.Clauses):
                self.sometimes.update(s.variables_in([element]))
                yield from self.checked(calls)
                if isinstance(element, s.OptionalPart):
                    yield from self.optional(element)
                else:
                    yield from self.choose(element)
                calls = []
            elif isinstance(element, s.Written) and element.style.name == "unit":
                yield f"{self.local(element.variable)} = b.getUnitAttr();"
            elif not isinstance(element, s.Spacing):
                calls += self.calls(element)
            self.read.update(s.variables_in([element]))
        yield from self.checked(calls)

    def anchored(self, elements: Sequence[s.Element]) -> list[str]:
        outer, self.is_anchored = self.is_anchored, True
        lines = list(self.sequence(tuple(elements)))
        self.is_anchored = outer
        return lines

    def token(self, text: str, optional: str = "") -> str:
        if text in _PUNCTUATION:
            return f"parser.parse{optional}{_PUNCTUATION[text]}()"
        return f"parser.parse{optional}Keyword({cpp_string(text)})"

    def optional(self, part: s.OptionalPart) -> Iterator[str]:
        first, *rest = [x for x in part.then if not isinstance(x, s.Spacing)]
        if isinstance(first, s.Token):
            test = f"succeeded({self.token(first.text, 'Optional')})"
        elif isinstance(first, s.Written):
            yield from self.checked([self.written(first, is_optional=True)])
            name, sort = self.local(first.variable), first.variable.sort
            test = {"attribute": name, "region": f"!{name}->empty()"}.get(sort, f"!{name}.empty()")
            self.read.add(first.variable)
        else:
            raise Untranslatable(f"an optional part that starts with {describe(first)}")
        *lines, end = block(f"if ({test})", self.anchored(rest))
        if part.otherwise:
            yield from [*lines, *block("} else", self.sequence(part.otherwise))]
        elif lines[1:] or isinstance(first, s.Token):
            yield from [*lines, end]

    def choose(self, clauses: s.Clauses) -> Iterator[str]:
        """Clauses in any order, each at most once."""
        self.clauses += 1
        seen, lines = f"seen{self.clauses}", list[str]()
        for index, clause in enumerate(clauses.clauses):
            first, *rest = [x for x in clause if not isinstance(x, s.Spacing)]
            if not isinstance(first, s.Token):
                raise Untranslatable(f"a clause that starts with {describe(first)}")
            test = f"!{seen}[{index}] && succeeded({self.token(first.text, 'Optional')})"
            body = [f"{seen}[{index}] = true;", *self.anchored(rest)]
            lines += block(f"{'} else ' * bool(index)}if ({test})", body)[:-1]
        stray = []
        if clauses.separator and not clauses.may_trail:
            stray = [
                f'if (llvm::is_contained({seen}, true) && parser.parseKeyword("a key"))',
                f"  {self.failure}",
            ]
        lines += block("} else", [*stray, "break;"])
        going_on = "succeeded(parser.parseOptionalComma())" if clauses.separator else "true"
        yield f"bool {seen}[{len(clauses.clauses)}] = {{}};"
        yield from [*block("do", lines)[:-1], f"}} while ({going_on});"]

    def calls(self, element: s.Element) -> list[str]:
        match element:
            case s.Token(text):
                return [self.token(text)]
            case s.Written():
                return [self.written(element)]
            case s.FunctionalType(inputs, results):
                return [f"parseFunctionalType(parser, {self.local(inputs)}, {self.local(results)})"]
            case s.Dictionary("plain" | "keyword" as form):
                function = "parseOptionalAttrDict" + "WithKeyword" * (form == "keyword")
                return [f"parser.{function}(result.attributes)"]
            case s.Call(name, arguments, "stock"):
                return [self.directive(name, arguments)]
        raise Untranslatable(describe(element))

    def directive(self, name: str, arguments: Sequence[object]) -> str:
        given = [x.variable if isinstance(x, s.Reference) else x for x in arguments]
        variables = [x for x in given if isinstance(x, Variable)]
        has_region = any(x.sort == "region" for x in self.format.places)
        if len(variables) < len(given) or not (has_region or name.startswith(("Arrow", "Vis"))):
            raise Untranslatable(f"custom<{name}> with these arguments")
        first, *others = map(self.local, variables)
        if name in ("Argument", "Assignments"):
            self.argument_types.append(variables[-1])
        return {
            "Signature": f"parseSignature({', &'.join([f'parser, arguments, {first}', *others])})",
            "Argument": "parser.parseArgument(arguments.emplace_back())",
            "Assignments": f"parseAssignments(parser, arguments, {first})",
            "Visibility": f"parseVisibility(parser, {first})",
        }.get(name, f"parser.parseOptionalArrowTypeList({first})")

    def written(self, element: s.Written, is_optional: bool = False) -> str:
        variable, style = element.variable, element.style
        name = self.local(variable)
        arity = "optional" if is_optional and element.arity == "single" else element.arity
        if element.given or element.shadowed or variable.is_piecewise:
            raise Untranslatable(describe(element))
        match variable.sort, arity:
            case "attribute", _:
                return self.attribute(element, name, is_optional)
            case "region", _ if style in (variable.style, Style("plain")):
                if not self.read.issuperset(self.argument_types):
                    raise Untranslatable("the type of a region's argument, which is written later")
                types = braces(map(self.local, self.argument_types))
                self.argument_types = []
                function = "parseOptionalBody" if is_optional else "parseBody"
                return f"{function}(parser, *{name}, arguments, {types}{self._completion()})"
            case "operand" | "type", "optional":
                return f"parseOptional(parser, {name})"
            case "operand", "variadic":
                return f"parser.parseOperandList({name})"
            case "type" | "successor", "variadic":
                return f"parseList(parser, {name})"
            case "type", "single" if (
                style.name == "stripped" and style.detail in self.target.classes
            ):
                return (
                    f"parseStrippedType<{self.target.cpp_class(str(style.detail))}>(parser, {name})"
                )
            case "operand" | "type" | "successor", "single":
                return f"parser.parse{variable.sort.title()}({name}.emplace_back())"
        raise Untranslatable(describe(element))

    def _completion(self) -> str:
        """The argument that says what a region's text may leave out."""
        definition = self.definition
        assert isinstance(definition, OperationDefinition)
        if definition.implicit_terminator:
            return f", impliedTerminator({cpp_string(definition.implicit_terminator)})"
        return ", impliedBlock" * bool(definition.traits & {"single_block", "symbol_table"})

    def attribute(self, element: s.Written, name: str, is_optional: bool) -> str:
        style = element.style
        if is_optional or (
            element.arity == "optional"
            and not element.variable.default
            and style.name == "plain"
            and not self.is_anchored
        ):
            if style.name not in ("plain", "number", "string") or element.variable.default:
                raise Untranslatable(f"an optional part that starts with {describe(element)}")
            if style.name == "number" and isinstance(style.detail, Attribute):
                return f"parseOptional(parser, {name}, {self.target.type(style.detail)})"
            untyped = ", b.getNoneType()" * (style.name == "string")
            return f"parseOptional(parser, {name}{untyped})"
        match style.name, style.detail:
            case "plain", _:
                return f"parser.parseAttribute({name})"
            case "enum", c.Enum(type=None):
                return f"parseKeywordString(parser, {name})"
            case "enum" | "flags", c.Enum(type=Attribute() as type_) | c.Flags(type=type_) as enum:
                flags = ", /*areFlags=*/true" * (style.name == "flags")
                made = self.target.type(type_)
                return f"parseCases(parser, {name}, {made}, {cases_of(enum)}{flags})"
            case "symbol" | "string" | "type", _:
                function = {"symbol": "Symbol", "string": "Text", "type": "TypeValue"}[style.name]
                return f"parse{function}(parser, {name})"
            case "number", Attribute() as type_:
                return f"parseUntyped(parser, {name}, {self.target.type(type_)})"
            case "dense_array", element_type if element_type in DENSE_ARRAYS:
                return f"parseStripped<{DENSE_ARRAYS[element_type]}>(parser, {name})"
            case "stripped", str() as kind if kind in self.target.classes:
                function = "parseStrippedType" if kind[0] == "!" else "parseStripped"
                return f"{function}<{self.target.cpp_class(kind)}>(parser, {name})"
        raise Untranslatable(describe(element))

    def operation(self, definition: OperationDefinition) -> list[str]:
        lines = [*self.lines(), *self.checked(list(self._divisions()))]
        places = self.format.places
        for variable in self.format.variables.attributes:
            name, key = self.local(variable), cpp_string(variable.name)
            if variable in self.read:
                adding = f"result.addAttribute({key}, {name});"
                is_there = variable.arity == "single" and variable not in self.sometimes
                lines += [adding] if is_there else [f"if ({name})", f"  {adding}"]
            else:
                lines.append(f"{name} = result.attributes.get({key});")
        if self.format.variables.attributes:
            lines += self.checked(["checkAttributes(parser, result)"])
        lines += self.checked(list(self.inferences(definition)))
        for role, slots in (("operand", definition.operands), ("result", definition.results)):
            if needs_segments(slots):
                sizes = (f"int32_t({self.local(x)}.size())" for x in self._groups(role))
                array = f"b.getDenseI32ArrayAttr({braces(sizes)})"
                lines.append(f'result.addAttribute("{SEGMENT_ATTRIBUTES[role]}", {array});')
        pairs = [f"{self.local(x)}, {self.local(x.with_types())}" for x in self._groups("operand")]
        lines += self.checked([f"addOperands(parser, result, {pair})" for pair in pairs])
        lines += [f"result.addTypes({self.local(x)});" for x in self._groups("result")]
        lines += [
            f"result.addSuccessors({self.local(x)});" for x in places if x.sort == "successor"
        ]
        for name in (self.local(x) for x in places if x.sort == "region"):
            lines.append(f"result.addRegion(std::move({name}));")
        return [*lines, "return success();"]

    def _groups(self, role: str) -> list[Variable]:
        return self.format.variables.groups["operand" if role == "operand" else "result"].each

    def inferences(self, definition: OperationDefinition) -> Iterator[str]:
        """Calls that fill in the types which the text leaves out."""
        typed = {x: slot for x, (_, slot) in self.format.places.items() if x.sort == "type"}
        left = [x for x in typed if x not in self.read]
        while left:
            sources: dict[c.Constraint, Recipe] = {}
            terms: dict[str, str] = {}
            for variable, (_, slot) in self.format.places.items():
                if (
                    isinstance(slot, Slot)
                    and variable.sort in ("type", "attribute")
                    and variable not in left
                ):
                    self._offer(variable, slot, sources, terms)
            found = {x: self._inferred(definition, x, typed[x], sources, terms) for x in left}
            if not any(found.values()):
                raise Untranslatable(f"{left[0].title}, which is left out")
            for variable, value in found.items():
                if value:
                    count = f"{self.local(variable.operands)}.size()" if variable.operands else "1"
                    yield f"inferTypes(parser, {value}, {count}, {self.local(variable)})"
                    left.remove(variable)

    def _offer(
        self,
        variable: Variable,
        slot: Slot,
        sources: dict[c.Constraint, Recipe],
        terms: dict[str, str],
    ) -> None:
        name = self.local(variable)
        if variable.sort == "attribute":
            value = (
                f"({name} ? {name} : {self.target.attribute(slot.default)})"
                if slot.default
                else name
            )
            terms[slot.name] = value
        else:
            value = f"listOf(b.getContext(), {name})"
            terms[slot.name] = f"Term::of({name})" + ".only()" * (slot.variadicity != "variadic")
            if not c.is_list(slot.constraint):
                value = (
                    f"wrap({name}[0])"
                    if slot.variadicity == "single" and variable not in self.sometimes
                    else f"parameterOf({value}, 0)"
                )
        if slot.variadicity == "single" or slot.default or c.is_list(slot.constraint):
            sources[slot.constraint] = Recipe("source", value)
        else:
            sources.setdefault(slot.constraint, Recipe("source", value))

    def _inferred(
        self,
        definition: OperationDefinition,
        variable: Variable,
        slot: object,
        sources: dict[c.Constraint, Recipe],
        terms: dict[str, str],
    ) -> str | None:
        assert isinstance(slot, Slot)
        is_counted = variable.operands or slot.variadicity == "single" or c.is_list(slot.constraint)
        recipe = derive([slot.constraint], sources, self.target.context.definition).get(
            slot.constraint
        )
        if recipe and is_counted:
            return self._follow(recipe)
        for rule in definition.rules:
            if rule.infers == slot.name:
                read = set(names_in([ast.parse(str(rule.text).strip())]))
                if all(x.name in terms for _, x in self.format.places.values() if x.name in read):
                    return self.rules.inference(rule, terms)
        return None

    def _follow(self, recipe: Recipe) -> str:
        match recipe:
            case Recipe("shaped", _, [Recipe("part", "shape", [model]), element]):
                return f"withElement({self._follow(model)}, {self._follow(element)})"
        inputs = [self._follow(inner) for inner in recipe.inputs]
        match recipe.step, recipe.detail:
            case "source", str() as text:
                return text
            case "constant", Attribute() as value:
                return self.target.attribute(value)
            case "parameter", (str(), int() as index):
                return f"parameterOf({inputs[0]}, {index})"
            case "part", str() as name if name != "shape":
                return f'partOf({inputs[0]}, "{name}")'
            case "build", str() as kind if kind in self.target.classes or kind[9:] in (
                "integer",
                "complex",
                "vector",
                "tensor",
                "memref",
            ):
                return f"buildKind(b.getContext(), emitError, {cpp_string(kind)}, {braces(inputs)})"
        raise Untranslatable("a type that follows from a shape, or is of another dialect")
