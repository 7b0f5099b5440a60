"""Reading the text of a format into elements: ODS's language, and the calls of sub-formats."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from irdlvm.diagnostics import suggestion
from irdlvm.irdl.model import Definition
from irdlvm.syntax import elements as s
from irdlvm.syntax.scanning import KEYWORD, Environment, Tokens, find_sub_format, is_quoted
from irdlvm.syntax.variables import PLAIN, FormatError, Style, Variable, Variables

MAX_DEPTH = 32
MAX_ELEMENTS = 20_000  # Sub-formats that call each other twice double at each level.
DICTIONARIES = {
    "attr-dict": "plain",
    "attr-dict-with-keyword": "keyword",
    "prop-dict": "properties",
}
_PUNCTUATION = frozenset([*"()[]{}<>:,=?+*|-/", "->", "..."])
_SPACINGS = {"": "none", " ": "space", "\\n": "line", "\n": "line"}
_ENDS = ("", ")", "|", ",", ";")

Value = Variable | s.Reference | s.Token | s.Dictionary  # What a name stands for. A Token is text.


class Reader:
    """Reads what ODS has. A directive is a method that `directives` names."""

    def __init__(self, definition: Definition, environment: Environment) -> None:
        self.definition = definition
        self.environment = environment
        self.variables = Variables(definition)
        self.tokens = Tokens("")
        self.scope: dict[str, Value] = {}  # The parameters and locals of the current sub-format.
        self.renamed: dict[Variable, Variable] = {}  # Inside a segment.
        self.home = definition.dialect
        self.is_own = True  # In the definition's own format, and not in one that it calls.
        self.lists = 0
        self.depth = self.size = 0
        self.directives: dict[str, Callable[[], s.Elements]] = {
            "(": self.optional_part,
            "custom": self.custom,
            "functional-type": self.functional_type,
            "oilist": self.oilist,
            "params": self.params,
            "qualified": self.qualified,
            "struct": self.struct,
        }

    def read(self, text: str) -> s.Elements:
        self.tokens = Tokens(text)
        return self.rest()

    def rest(self) -> s.Elements:
        elements = self.sequence()
        if self.tokens.next not in (("",) if self.is_own else ("", ";")):
            raise FormatError(f"unexpected '{self.tokens.next}'")
        return elements

    def sequence(self, anchors: list[s.Elements] | None = None) -> s.Elements:
        elements: list[s.Element] = []
        while self.tokens.next not in _ENDS:
            found = self.element()
            elements += found
            if self.tokens.accept("^"):
                if anchors is None or anchors:
                    raise FormatError("an optional part has one anchor, and nothing else has any")
                anchors.append(found)
        return tuple(elements)

    @contextmanager
    def parentheses(self) -> Iterator[None]:
        self.tokens.expect("(")
        yield
        self.tokens.expect(")")

    def descend(self) -> None:
        self.depth += 1
        self.size += 1
        if self.depth > MAX_DEPTH:
            raise FormatError(f"it nests deeper than the limit of {MAX_DEPTH} levels")
        if self.size > MAX_ELEMENTS:
            raise FormatError(f"it has more elements than the limit of {MAX_ELEMENTS}")

    def element(self) -> s.Elements:
        self.descend()
        token = self.tokens.next
        if token[:1] == "`" and len(token) > 1:
            found: s.Elements = (literal(self.tokens.take("")[1:-1]),)
        elif token in self.directives:
            found = self.directives[self.tokens.take("")]()
        elif is_quoted(token):
            raise FormatError(f"{token} is not a variable or directive{self.hint(token)}")
        else:
            found = self.standing(self.value())
        self.depth -= 1
        return found

    def standing(self, value: Value) -> s.Elements:
        """The elements for a name that stands by itself."""
        if isinstance(value, s.Token):
            return (literal(value.text),)
        if not isinstance(value, Variable):
            return (value,)
        spelling = self.spelling_of(value) if self.is_own else None
        if spelling is not None:
            before, after = s.Spacing("before_directive"), s.Spacing("after_directive")
            return before, *self.expand(Tokens(spelling), {}, self.home), after
        return (self.written(value),)

    def spelling_of(self, variable: Variable) -> str | None:
        """The format that the definition gives for one of its variables."""
        for key, text in self.definition.formats.items():
            is_types = key.startswith("type(")
            named = self.variables.named.get(key[5:-1] if is_types else key)
            if named and variable is (named.types if is_types and named.sort != "type" else named):
                return text
        return None

    def item_of(self, variable: Variable) -> Variable:
        """The variable whose next item an element takes."""
        items = variable.with_items() if variable.sort == "attribute" else variable
        items.is_piecewise = True
        return items

    def target(self, variable: Variable) -> Variable:
        """What an element writes when it names the variable: inside a list, its next item."""
        return self.item_of(variable) if self.lists > variable.depth else variable

    def written(self, variable: Variable, style: Style | None = None) -> s.Written:
        target = self.target(variable)
        arity = "single" if self.lists > variable.depth else variable.arity
        return s.Written(target, arity, style or target.style)

    def value(self, may_be_result: bool = False) -> Value:
        token = self.tokens.take("a variable")
        if is_quoted(token):
            return s.Token(token[1:-1])
        if token in DICTIONARIES and self.variables.groups:
            variables = self.variables
            entries = variables.properties if token == "prop-dict" else variables.entries
            return s.Dictionary(DICTIONARIES[token], entries)
        if token == "_" and not self.is_own:
            self.variables.dropped.append(Variable("'_'", "attribute", "optional"))
            return self.variables.dropped[-1]
        if token in ("type", "ref", "qualified"):
            self.descend()
            with self.parentheses():
                inner = self.types() if token == "type" else self.value()
            self.depth -= 1
            return s.Reference(inner) if token == "ref" and isinstance(inner, Variable) else inner
        found = self.scope.get(token) or self.variables.named.get(token)
        if found is None:
            raise FormatError(f"'{token}' is not a variable or directive{self.hint(token)}")
        if not isinstance(found, Variable):
            return found
        if token not in self.scope and self.variables.is_result(found) and not may_be_result:
            raise FormatError(f"'{token}' can only stand inside type(...)")
        return self.renamed.get(found, found)

    def types(self) -> Variable | s.Reference:
        token = self.tokens.next
        if token[:1] == "$" and token not in self.scope and token not in self.variables.named:
            hint = suggestion(token, self.variables.named)
            raise FormatError(f"'{token}' is no operand or result{hint}")
        value = self.value(may_be_result=True)
        variable = value.variable if isinstance(value, s.Reference) else value
        if not isinstance(variable, Variable) or variable.sort in ("region", "successor"):
            raise FormatError(f"'{token}' is no operand or result")
        if variable.sort == "attribute" and self.is_own and self.variables.groups:
            raise FormatError(f"'{token}' is no operand or result")
        types = variable if variable.sort == "type" else variable.with_types()
        return s.Reference(types) if isinstance(value, s.Reference) else types

    def variable(self, *sorts: str) -> Variable:
        """One that the element writes."""
        return self.writable(self.tokens.next, self.value(), sorts)

    def writable(self, token: str, value: Value, sorts: Sequence[str]) -> Variable:
        if not isinstance(value, Variable):
            raise FormatError(f"'{token}' is written, so it must be a variable without ref(...)")
        if sorts and value.sort not in sorts:
            raise FormatError(f"{value.title} stands where {' or '.join(sorts)}s are needed")
        return value

    def hint(self, unknown: str) -> str:
        names = [*self.scope, *self.variables.named, *DICTIONARIES]
        if nearest := suggestion(unknown, names):
            return nearest
        if unknown[0] != "$":
            return "; put a keyword or punctuation in backquotes"
        variables = [name for name in names if name[0] == "$"]
        return f"; the variables are {', '.join(variables[:20])}" if variables else ""

    def functional_type(self) -> s.Elements:
        with self.parentheses():
            inputs = self.writable(self.tokens.next, self.types(), ("type",))
            self.tokens.expect(",")
            results = self.writable(self.tokens.next, self.types(), ("type",))
        return (s.FunctionalType(inputs, results),)

    def qualified(self) -> s.Elements:
        with self.parentheses():
            return tuple(map(_in_full, self.element()))

    def alternatives(self) -> tuple[s.Elements, ...]:
        with self.parentheses():
            found = [self.sequence()]
            while self.tokens.accept("|"):
                found.append(self.sequence())
        return tuple(found)

    def choice_of(self, *options: str) -> str | None:
        option = self.tokens.option()
        if option is not None and option not in options:
            raise FormatError(f"expected one of {', '.join(options)}, but found '{option}'")
        return option

    def oilist(self) -> s.Elements:
        has_commas = bool(self.choice_of("commas"))
        clauses = self.alternatives()
        if not all(isinstance(s.first_visible(clause), s.Token) for clause in clauses):
            raise FormatError("each clause of an oilist starts with a keyword")
        return (s.Clauses(clauses, "," * has_commas, has_commas),)

    def optional_part(self) -> s.Elements:
        anchors: list[s.Elements] = []
        then = self.sequence(anchors)
        is_inverted = not anchors
        self.tokens.expect(")")
        otherwise: s.Elements = ()
        if self.tokens.accept(":"):
            with self.parentheses():
                otherwise = self.sequence(anchors)
        self.tokens.expect("?")
        marked = anchors[0] if anchors else ()
        anchor = s.variables_in(marked) or [x.variable for x in marked if type(x) is s.Reference]
        if not anchor:
            raise FormatError("an optional part needs a variable marked with '^' as its anchor")
        return (s.OptionalPart(then, otherwise, tuple(anchor), is_inverted),)

    def parameters(self) -> list[Variable]:
        if self.variables.groups:
            raise FormatError("only a type or an attribute has 'params'")
        return [x for x in self.variables.attributes if not self.is_self_type(x)]

    def is_self_type(self, variable: Variable) -> bool:
        return f"self-type(${variable.name})" in (self.definition.format or "")

    def params(self) -> s.Elements:
        """With commas between those that are there."""
        started: s.Elements = ()
        fresh: s.Elements = ()  # The same parameters, when none was written before them.
        for parameter in reversed(self.parameters()):
            own = self.standing(parameter)
            if parameter.default is None:
                fresh, started = (*own, *started), (s.Token(","), *own, *started)
            else:
                anchor = tuple(s.variables_in(own))
                fresh = (s.OptionalPart((*own, *started), fresh, anchor),)
                started = (s.OptionalPart((s.Token(","), *own), (), anchor), *started)
        return fresh

    def struct(self) -> s.Elements:
        entries: list[tuple[str, s.Elements]] = []
        others: list[s.Elements] = []
        with self.parentheses():
            if self.tokens.accept("params"):
                entries = [(x.name, self.standing(x)) for x in self.parameters()]
            while self.tokens.next != ")":
                if entries or others:
                    self.tokens.expect(",")
                own = self.element()
                written = s.variables_in(own)
                if written == [self.variables.entries]:
                    others = [(s.Dictionary("entries", self.variables.entries),)]
                    continue
                named = [x for x in self.variables.attributes if {x, x.items} & {*written}]
                if len(named) != 1:
                    raise FormatError("each entry of a struct writes one parameter")
                entries.append((named[0].name, own))
        clauses = ((literal(name), s.Token("="), *own) for name, own in entries)
        return (s.Clauses((*clauses, *others), ","),)

    def custom(self) -> s.Elements:
        self.tokens.expect("<")
        name = self.tokens.take("the name of a directive")
        self.tokens.expect(">")
        self.tokens.expect("(")
        arguments: list[Value] = []
        while not self.tokens.accept(")"):
            if arguments:
                self.tokens.expect(",")
            arguments.append(self.value())
        found = find_sub_format(name, self.definition, self.home, self.environment.registry)
        body = self.call(name, arguments, *found) if found else self.left_open(name, arguments)
        if not self.is_own:
            return body
        return s.Spacing("before_directive"), *body, s.Spacing("after_directive")

    def left_open(self, name: str, arguments: Sequence[Value], remark: str = "") -> s.Elements:
        given = (self.target(x) if isinstance(x, Variable) else x for x in arguments)
        return (s.Call(name, tuple(given), remark),)

    def call(self, name: str, arguments: Sequence[Value], text: str, home: str) -> s.Elements:
        """Expand the first of a sub-format's variants whose parameters fit."""
        tokens, signatures = Tokens(text), []
        try:
            while True:
                parameters = _parameter_list(tokens)
                if len(parameters) == len(arguments) and all(map(_fits, parameters, arguments)):
                    return self.expand(tokens, dict(zip(parameters, arguments, strict=True)), home)
                signatures.append(f"({', '.join(parameters)})")
                if not tokens.skip_past(";"):
                    break
        except FormatError as failure:
            if not self.is_own:
                raise
            raise FormatError(f"in custom<{name}>: {failure}") from None
        takes = f"takes {' or '.join(signatures)}"
        if home == "builtin" and self.is_own:
            # Another project's directive may have the name of a stock one.
            return self.left_open(name, arguments, f" (the stock one {takes})")
        raise FormatError(f"custom<{name}> {takes}")

    def expand(self, tokens: Tokens, scope: dict[str, Value], home: str) -> s.Elements:
        outer = self.tokens, self.scope, self.home, self.is_own
        self.tokens, self.scope, self.home, self.is_own = tokens, scope, home, False
        try:
            return self.rest()
        finally:
            self.tokens, self.scope, self.home, self.is_own = outer


def _parameter_list(tokens: Tokens) -> list[str]:
    tokens.expect("(")
    parameters: list[str] = []
    while not tokens.accept(")"):
        if parameters:
            tokens.expect(",")
        parameters.append(tokens.take("a parameter"))
        if parameters[-1][0] != "$" and not is_quoted(parameters[-1]):
            raise FormatError(f"expected a parameter such as $x, but found '{parameters[-1]}'")
    return parameters


def _fits(parameter: str, argument: Value) -> bool:
    is_text = isinstance(argument, s.Token)
    return parameter[0] == "$" or (is_text and argument == s.Token(parameter[1:-1]))


def _in_full(element: s.Element) -> s.Element:
    if isinstance(element, s.Written) and element.style.name == "stripped":
        is_type = element.variable.sort == "type"
        return element._replace(style=Style("type") if is_type else PLAIN)
    return element


def literal(text: str) -> s.Element:
    if text in _SPACINGS:
        return s.Spacing(_SPACINGS[text])
    if text in _PUNCTUATION or KEYWORD.fullmatch(text):
        return s.Token(text)
    raise FormatError(f"`{text}` is neither a keyword nor punctuation")
