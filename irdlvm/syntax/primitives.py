"""Reading what the format language has beyond ODS: the primitives that directives are made of."""

from __future__ import annotations

from functools import partial

from irdlvm.ir import Attribute, IntegerAttr, IntegerType, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.inference import Recipe, accesses
from irdlvm.irdl.model import Definition, TypeDefinition
from irdlvm.syntax import elements as s
from irdlvm.syntax.instructions import ENUMERATIONS
from irdlvm.syntax.reading import Reader, literal
from irdlvm.syntax.scanning import Environment, is_quoted
from irdlvm.syntax.variables import FormatError, Style, Variable
from irdlvm.vm.instructions import ENUMERATIONS as VERIFIER_ENUMERATIONS

_SIMPLE_STYLES = ("string", "symbol", "unqualified", "dictionary", "verbatim")


class FormatReader(Reader):
    def __init__(self, definition: Definition, environment: Environment) -> None:
        super().__init__(definition, environment)
        self.directives |= {
            "affine": self.affine,
            "argument": self.argument,
            "argument-location": partial(self.marker, "argument-location"),
            "as-type": partial(self.styled, "type"),
            "dimensions": self.dimensions,
            "either": lambda: (s.Choice(self.alternatives()),),
            "filler": self.filler,
            "keyword": self.keyword,
            "list": self.repetition,
            "needs-body": partial(self.marker, "needs-body"),
            "one": self.one,
            "parts": self.parts,
            "region": self.region,
            "segment": self.segment,
            "self-type": self.self_type,
            "set": self.assignment,
            "stripped": self.stripped,
            "untyped": partial(self.untyped, "untyped"),
            "wrapping": partial(self.untyped, "wrapping"),
            **{name: partial(self.styled, name) for name in _SIMPLE_STYLES},
        }

    def marker(self, name: str) -> s.Elements:
        return (s.Marker(name),)

    def repetition(self) -> s.Elements:
        self.lists += 1
        with self.parentheses():
            body, separator = self.sequence(), ","
            if self.tokens.accept(","):
                token = literal(self.tokens.take("a separator")[1:-1])
                separator = token.text if isinstance(token, s.Token) else ""
        self.lists -= 1
        return (s.Repetition(body, separator),)

    def one(self) -> s.Elements:
        """The variables inside stand for their next items, as in one turn of a list."""
        self.lists += 1
        with self.parentheses():
            body = self.sequence()
        self.lists -= 1
        return body

    def assignment(self) -> s.Elements:
        with self.parentheses():
            target = self.target(self.variable("type", "attribute"))
            self.tokens.expect(",")
            return (s.Assignment(target, self.expression(target)),)

    def filler(self) -> s.Elements:
        with self.parentheses():
            variable = self.variable("attribute")
            self.tokens.expect(",")
            value = self.expression(variable.with_items()).detail
        if not isinstance(value, Attribute):
            raise FormatError("a filler is a constant")
        variable.filler = value
        return ()

    def styled(self, name: str) -> s.Elements:
        with self.parentheses():
            return (self.written(self.variable("type", "attribute"), Style(name)),)

    def stripped(self) -> s.Elements:
        with self.parentheses():
            element = self.written(self.variable("type", "attribute"))
        if element.style.name != "stripped":
            raise FormatError(f"{element.variable.title} is not of one kind of a dialect")
        return (element._replace(style=element.style._replace(is_lenient=False)),)

    def keyword(self) -> s.Elements:
        with self.parentheses():
            variable, keywords = self.variable("attribute"), []
            while self.tokens.accept(","):
                keywords.append(self.tokens.take("a keyword")[1:-1])
        style = Style("enum", c.Enum(keywords)) if keywords else Style("keyword")
        return (self.written(variable, style),)

    def untyped(self, name: str) -> s.Elements:
        with self.parentheses():
            element = self.written(self.variable("attribute"), Style(name))
            self.tokens.expect(",")
            return (element._replace(type=self.expression()),)

    def dimensions(self) -> s.Elements:
        option = self.choice_of("trailing")
        with self.parentheses():
            return (s.Dimensions(self.item_of(self.variable("attribute")), bool(option)),)

    def region(self) -> s.Elements:
        form = self.choice_of(*ENUMERATIONS["region"]) or "plain"
        with self.parentheses():
            return (self.written(self.variable("region"), Style(form)),)

    def choice_of(self, *options: str) -> str | None:
        option = self.tokens.option()
        if option is not None and option not in options:
            raise FormatError(f"expected one of {', '.join(options)}, but found '{option}'")
        return option

    def argument(self) -> s.Elements:
        with self.parentheses():
            type_ = self.expression()
        if type_.step not in ("constant", "item", "turn"):
            raise FormatError("the type of an argument is a constant or a variable")
        return (s.Argument(type_),)

    def affine(self) -> s.Elements:
        with self.parentheses():
            map_ = self.target(self.variable("attribute"))
            self.tokens.expect(",")
            return (s.Affine(map_, self.target(self.variable("operand"))),)

    def self_type(self) -> s.Elements:
        if self.definition.name[0] != "#":
            raise FormatError("only an attribute has a 'self-type'")
        with self.parentheses():
            is_variable = self.tokens.next[:1] == "$"
            return (s.SelfType(self.variable("attribute") if is_variable else self.expression()),)

    def parts(self) -> s.Elements:
        kind = self.tokens.option()
        with self.parentheses():
            whole, names = self.target(self.variable("type", "attribute")), []
            while self.tokens.accept(","):
                names.append(self.tokens.take("the name of a part"))
        constraints = self.constraints_of(kind) if kind else [whole.constraint]
        if len(names) != len(constraints):
            raise FormatError(f"{kind or 'an item'} has {len(constraints)} parts, not {len(names)}")
        # A wrapper of one part is absent when that part is.
        is_optional = len(names) == 1 and whole.arity == "optional"
        arity = whole.arity if is_optional else "single"
        locals_ = [
            Variable(f"'{name}'", "attribute", arity, constraint, depth=self.lists)
            for name, constraint in zip(names, constraints, strict=True)
        ]
        outer, self.scope = self.scope, {**self.scope, **dict(zip(names, locals_, strict=True))}
        with self.parentheses():
            body = self.sequence()
        self.scope = outer
        return (s.Parts(whole, kind, tuple(locals_), body),)

    def constraints_of(self, kind: str) -> list[c.Constraint | None]:
        if kind in parts.BUILTINS and kind[0] == "!":
            return [None for _ in accesses(kind, self.environment.definition)]
        definition = self.environment.definition(kind)
        if not isinstance(definition, TypeDefinition):
            raise FormatError(f"'{kind}' is neither a builtin type nor defined in a dialect")
        return [slot.constraint for slot in definition.parameters]

    def segment(self) -> s.Elements:
        with self.parentheses():
            named = self.scope.get(self.tokens.next) or self.variables.named.get(self.tokens.next)
            size: Variable | Recipe
            if isinstance(named, Variable):
                size = self.item_of(self.variable("attribute"))
            else:
                size = self.expression(is_item=named is not None)
            self.tokens.expect(",")
            whole = self.variable("operand", "type")
            self.tokens.expect(",")
            inner = Variable(whole.title, whole.sort, "variadic", depth=self.lists)
            pairs = {whole: inner}
            if whole.sort == "operand":
                pairs[whole.with_types()] = inner.with_types()
            outer, self.renamed = self.renamed, {**self.renamed, **pairs}
            body = self.sequence()
            self.renamed = outer
        written = s.variables_in(body)
        used = {self.item_of(key): value for key, value in pairs.items() if value in written}
        if not used:
            raise FormatError(f"a segment of {whole.title} does not write it")
        return (s.Segment(size, tuple(used), tuple(used.values()), body),)

    def expression(self, target: Variable | None = None, is_item: bool = False) -> Recipe:
        self.descend()
        found = self.expression_from(self.tokens.next, target, is_item)
        self.depth -= 1
        return found

    def expression_from(self, token: str, target: Variable | None, is_item: bool) -> Recipe:
        if token[:1] == "`":
            return Recipe("constant", StringAttr.get(self.tokens.take("")[1:-1]))
        if token in ("build", "only", "or", "one", *VERIFIER_ENUMERATIONS["part"]):
            return self.function(self.tokens.take(""), target)
        if not (is_quoted(token) or token[:1] == "$" or token in ("type", "ref")):
            raise FormatError(f"expected a constant, a variable or a function, but found '{token}'")
        value = self.value()
        if isinstance(value, s.Token):
            return Recipe("constant", self.constant(value.text, target))
        variable = value.variable if isinstance(value, s.Reference) else value
        if not isinstance(variable, Variable) or variable.sort not in ("type", "attribute"):
            raise FormatError(f"'{token}' is neither a type nor an attribute")
        if not is_item:
            return Recipe("item", variable)
        return Recipe("turn", variable.with_items() if variable.sort == "attribute" else variable)

    def function(self, name: str, target: Variable | None) -> Recipe:
        kind = self.tokens.option()
        if (kind is None) == (name in ("build", "only")):
            raise FormatError("'build' and 'only' take a kind in angle brackets, and no others do")
        with self.parentheses():
            inputs = [self.expression(target if name == "or" else None, name == "one")]
            while self.tokens.accept(","):
                inputs.append(self.expression(target if name == "or" else None))
        if name in ("build", "or"):
            return Recipe(name, kind, tuple(inputs))
        if len(inputs) != 1:
            raise FormatError(f"'{name}' takes one argument")
        if name == "one":
            return inputs[0]
        step, detail = ("only", kind) if kind else ("part", name)
        return Recipe(step, detail, tuple(inputs))

    def constant(self, text: str, target: Variable | None) -> Attribute:
        """A number takes the type that its variable has."""
        style = target.style if target else None
        if style and style.name == "number" and isinstance(style.detail, Attribute):
            if isinstance(style.detail, IntegerType) and text.removeprefix("-").isdecimal():
                return IntegerAttr.get(int(text), style.detail)
            if text[:1].isdigit() and ":" not in text:
                text = f"{text} : {style.detail}"
        return self.environment.constant(text)
