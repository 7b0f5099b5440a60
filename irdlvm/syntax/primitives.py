"""Reading what the format language has beyond ODS: the primitives that directives are made of."""

from __future__ import annotations

from functools import partial

from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.inference import Recipe, accesses
from irdlvm.irdl.model import Definition, TypeDefinition
from irdlvm.syntax import elements as s
from irdlvm.syntax.expressions import ExpressionReader, is_flexible
from irdlvm.syntax.instructions import ENUMERATIONS
from irdlvm.syntax.reading import literal
from irdlvm.syntax.scanning import Environment, is_quoted
from irdlvm.syntax.variables import FormatError, Style, Variable

_SIMPLE_STYLES = ("string", "symbol", "unqualified", "dictionary", "verbatim")


class FormatReader(ExpressionReader):
    def __init__(self, definition: Definition, environment: Environment) -> None:
        super().__init__(definition, environment)
        self.directives |= {
            "affine": self.affine,
            "argument": self.argument,
            "argument-location": partial(self.marker, "argument-location"),
            "as-type": partial(self.styled, "type"),
            "cached": partial(self.default, True),
            "check": self.check,
            "default": partial(self.default, False),
            "enclosed": partial(self.enclosing, False),
            "enclosing": partial(self.enclosing, True),
            "let": self.locals,
            "no-attr-dict": lambda: (s.Dictionary("none", self.variables.entries),),
            "bare-map": partial(self.styled, "bare_map"),
            "quoted": self.quoted,
            "dimensions": self.dimensions,
            "either": lambda: (s.Choice(self.alternatives()),),
            "filler": self.filler,
            "keyword": self.keyword,
            "list": self.repetition,
            "needs-body": partial(self.marker, "needs-body"),
            "times": partial(self.marker, "times"),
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
        may_be_empty = not self.choice_of("some")
        self.lists += 1
        with self.parentheses():
            body, separator = self.sequence(), ","
            if self.tokens.accept(","):
                token = literal(self.tokens.take("a separator")[1:-1])
                separator = token.text if isinstance(token, s.Token) else ""
        self.lists -= 1
        return (s.Repetition(body, separator, may_be_empty),)

    def one(self) -> s.Elements:
        """The variables inside stand for their next items, as in one turn of a list."""
        self.lists += 1
        with self.parentheses():
            body = self.sequence()
        self.lists -= 1
        return body

    def assignment(self) -> s.Elements:
        with self.parentheses():
            token, value = self.tokens.next, self.value()
            self.tokens.expect(",")
            if isinstance(value, s.Dictionary):
                entries = Recipe("only", "#builtin.dictionary", (self.expression(),))
                return (s.Assignment(value.variable, entries),)
            sorts = ("type", "attribute", "region")
            target, arity, *_ = self.written(self.writable(token, value, sorts))
            recipe = self.expression(target)
        return (s.Assignment(target, recipe, arity if is_flexible(recipe) else "single"),)

    def default(self, may_lack: bool) -> s.Elements:
        is_shown = bool(self.choice_of("shown"))
        with self.parentheses():
            variable = None if self.tokens.next[:1] == "`" else self.variable("attribute")
            name = variable.name if variable else self.tokens.take("a name")[1:-1]
            if not name or (variable and variable.default):
                raise FormatError("'default' and 'cached' are for an attribute that has no default")
            self.tokens.expect(",")
            return (s.Default(name, variable, self.expression(variable), may_lack, is_shown),)

    def check(self) -> s.Elements:
        if self.tokens.next == "<":
            return (s.Check(self.function("call", None)),)
        with self.parentheses():
            return (s.Check(self.expression()),)

    def locals(self) -> s.Elements:
        variables: list[Variable] = []
        values: list[Recipe | None] = []
        outer = self.scope
        with self.parentheses():
            while not variables or self.tokens.accept(","):
                name = self.tokens.take("the name of a variable")
                if name[0] != "$":
                    raise FormatError(f"expected a variable such as $x, but found '{name}'")
                is_optional = self.tokens.accept("?")
                values.append(self.expression() if self.tokens.accept("=") else None)
                variable = Variable(f"'{name}'", "attribute", "single", depth=self.lists)
                if is_optional or values[-1] is None:
                    variable.arity = "optional"
                variables.append(variable)
                self.scope = {**self.scope, name: variable}
        with self.parentheses():
            body = self.sequence()
        self.scope = outer
        return (s.Locals(tuple(variables), tuple(values), body),)

    def enclosing(self, has_body: bool) -> s.Elements:
        with self.parentheses():
            variable = self.variable("attribute")
            self.tokens.expect(",")
            if not is_quoted(message := self.tokens.take("a message")):
                raise FormatError(f"expected a quoted message, but found '{message}'")
        if not has_body:
            return (s.Enclosing(variable, message[1:-1], None),)
        with self.parentheses():
            return (s.Enclosing(variable, message[1:-1], self.sequence()),)

    def quoted(self) -> s.Elements:
        is_always = bool(self.choice_of("always"))
        with self.parentheses():
            element = self.written(self.variable("attribute"))
        if element.style.name not in ("enum", "flags"):
            raise FormatError(f"{element.variable.title} is neither an enum nor flags")
        name = f"quoted_{element.style.name}"
        name = "string_flags" if is_always and name == "quoted_flags" else name
        return (element._replace(style=element.style._replace(name=name)),)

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
            return (element._replace(given=self.expression()),)

    def dimensions(self) -> s.Elements:
        option = self.choice_of("trailing")
        with self.parentheses():
            return (s.Dimensions(self.item_of(self.variable("attribute")), bool(option)),)

    def region(self) -> s.Elements:
        form = self.choice_of(*ENUMERATIONS["region"]) or "plain"
        with self.parentheses():
            element = self.written(self.variable("region"), Style(form))
            if form == "shadowing":
                self.tokens.expect(",")
                return (element._replace(shadowed=self.variable("operand")),)
            order = self.expression() if self.tokens.accept(",") else None
            return (element._replace(given=order),)

    def argument(self) -> s.Elements:
        with self.parentheses():
            type_ = self.expression()
        if type_.step not in ("constant", "item", "turn"):
            raise FormatError("the type of an argument is a constant or a variable")
        return (s.Argument(type_),)

    def affine(self) -> s.Elements:
        if self.choice_of("constant"):
            return self.styled("constant_map")
        with self.parentheses():
            map_ = self.target(self.variable("attribute"))
            self.tokens.expect(",")
            operands = self.target(self.variable("operand"))
            if not self.tokens.accept(","):
                return (s.Affine(map_, operands),)
            groups = self.target(self.variable("attribute"))
            self.tokens.expect(",")
            return (s.Affine(map_, operands, groups, self.tokens.take("a keyword")[1:-1]),)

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
                size = self.expression(step="item" if named is None else "turn")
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
