"""Reading the text of an assembly format into elements."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irdlvm.diagnostics import suggestion
from irdlvm.ir import UNIT, Attribute, FloatType, IntegerType
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import conjuncts
from irdlvm.irdl.model import Definition, OperationDefinition, RegionSlot, Slot, TypeDefinition
from irdlvm.syntax import elements as s

_TOKEN = re.compile(r'`[^`]*`|"[^"]*"|\$?[A-Za-z_][\w.$-]*|\S', re.ASCII)
_PUNCTUATION = frozenset([*"()[]{}<>:,=?+*|-/", "->", "..."])
_SPACINGS = {"": "", " ": " ", "\\n": "\n", "\n": "\n"}
_DICTIONARIES = ("attr-dict", "attr-dict-with-keyword", "prop-dict")
_MAX_DEPTH = 32


class FormatError(ValueError):
    """A format is malformed, or does not fit its definition."""


def parse_format(definition: Definition) -> tuple[s.Element, ...] | None:
    if definition.format is not None:
        return _Parser(definition).read()
    if isinstance(definition, OperationDefinition):
        return None
    elements: list[s.Element] = []
    for position, slot in enumerate(definition.parameters):
        variable = _attribute_variable(slot, position)
        if variable.style != "keywords":
            variable = variable._replace(style="plain", detail=None)
        elements += [s.Token("," if elements else "<"), variable]
    return (*elements, s.Token(">")) if elements else ()


def has_own_syntax(definition: Definition) -> bool:
    """Whether the parser needs a format for it. A type's default is built into the core."""
    if definition.format is not None or isinstance(definition, OperationDefinition):
        return definition.format is not None
    found = (part for slot in definition.parameters for part in conjuncts(slot.constraint))
    return any(isinstance(part, c.Enum | c.Flags) for part in found)


def _attribute_variable(slot: Slot, position: int) -> s.AttributeVariable:
    def styled(
        style: s.Style, detail: c.Constraint | Attribute | str | None
    ) -> s.AttributeVariable:
        return s.AttributeVariable(slot.name, position, slot.variadicity != "single", style, detail)

    if slot.name == "sym_name":
        return styled("symbol", None)
    kind = type_ = None
    for part in conjuncts(slot.constraint):
        if isinstance(part, c.Enum | c.Flags):
            return styled("keywords", part)
        if isinstance(part, c.Is) and part.value is UNIT and slot.variadicity != "single":
            return styled("unit", None)
        if isinstance(part, c.Base | c.Parametric):
            kind = part.kind
        if isinstance(part, c.Class) and part.class_name == "flat_symbol_ref":
            kind = "#builtin.symbol_ref"
        if isinstance(part, c.Range):
            kind = "#builtin.integer"
        is_typed = isinstance(part, c.Parametric) and part.kind.startswith("#builtin.")
        if part.inputs and (
            is_typed or (isinstance(part, c.Projection) and part.function == "type_of")
        ):
            type_ = _constant_of(part.inputs[-1]) or type_
    if kind == "#builtin.string" and type_ is None:
        return styled("literal", None)
    if kind == "#builtin.dense_array" and isinstance(type_, IntegerType | FloatType):
        return styled("dense_array", type_)
    if kind in ("#builtin.integer", "#builtin.float") and type_ is not None and type_.is_type:
        return styled("literal", type_)
    if kind and kind[0] == "#" and not kind.startswith("#builtin."):
        return styled("stripped", kind)
    return styled("plain", kind if kind == "#builtin.symbol_ref" else None)


def _constant_of(constraint: c.Constraint) -> Attribute | None:
    return next((part.value for part in conjuncts(constraint) if isinstance(part, c.Is)), None)


def groups_of(definition: Definition) -> dict[s.Role, Sequence[Slot | RegionSlot]]:
    if isinstance(definition, TypeDefinition):
        return {}
    return {
        "operand": definition.operands,
        "result": definition.results,
        "region": definition.regions,
        "successor": definition.successors,
    }


class _Parser:
    def __init__(self, definition: Definition) -> None:
        self.tokens = _TOKEN.findall(definition.format or "")[::-1]
        self.depth = 0
        self.groups: dict[str, s.Group] = {}
        for role, slots in groups_of(definition).items():
            self.groups[f"{role}s"] = s.Group(role, s.ALL, False)
            for position, slot in enumerate(slots):
                self.groups[f"${slot.name}"] = s.Group(role, position, slot.variadicity == "single")
        is_operation = isinstance(definition, OperationDefinition)
        named = getattr(definition, "attributes" if is_operation else "parameters")
        self.attributes = {f"${slot.name}": (slot, i) for i, slot in enumerate(named)}

    def read(self) -> tuple[s.Element, ...]:
        elements, _ = self.sequence(may_anchor=False)
        if self.tokens:
            raise FormatError(f"unexpected '{self.tokens[-1]}'")
        return elements

    def accept(self, token: str) -> bool:
        return bool(self.tokens and self.tokens[-1] == token and self.tokens.pop())

    def take(self, what: str) -> str:
        if not self.tokens:
            raise FormatError(f"it ends where {what} should follow")
        return str(self.tokens.pop())

    def expect(self, token: str) -> None:
        if (found := self.take(f"'{token}'")) != token:
            raise FormatError(f"expected '{token}' but found '{found}'")

    def sequence(self, may_anchor: bool) -> tuple[tuple[s.Element, ...], s.Element | None]:
        elements: list[s.Element] = []
        anchor = None
        while self.tokens and self.tokens[-1] not in (")", "|"):
            elements.append(self.element())
            if self.accept("^"):
                if anchor is not None or not may_anchor:
                    raise FormatError("an optional part has one anchor, and nothing else has any")
                anchor = elements[-1]
        return tuple(elements), anchor

    def element(self) -> s.Element:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise FormatError(f"it nests deeper than the limit of {_MAX_DEPTH} levels")
        element = self.element_from(self.take("an element"))
        self.depth -= 1
        return element

    def element_from(self, token: str) -> s.Element:
        if token[0] == "`" and len(token) > 1:
            return _literal(token[1:-1])
        if token in self.attributes:
            return _attribute_variable(*self.attributes[token])
        if token in self.groups:
            if self.groups[token].role == "result":
                raise FormatError(f"'{token}' can only stand inside type(...)")
            return self.groups[token]
        if token in _DICTIONARIES and self.groups:
            return s.AttributeDictionary(token)  # type: ignore[arg-type]
        if token == "(":
            return self.optional_part()
        if token == "custom":
            return self.custom()
        if token not in ("type", "functional-type", "qualified", "ref", "oilist"):
            raise FormatError(f"'{token}' is not a variable or directive{self.hint(token)}")
        self.expect("(")
        element = self.directive(token)
        self.expect(")")
        return element

    def hint(self, unknown: str) -> str:
        names = [*self.attributes, *self.groups, *_DICTIONARIES]
        if nearest := suggestion(unknown, names):
            return nearest
        if unknown[0] != "$":
            return "; put a keyword or punctuation in backquotes"
        variables = [name for name in names if name[0] == "$"]
        return f"; the variables are {', '.join(variables[:20])}" if variables else ""

    def directive(self, name: str) -> s.Element:
        if name == "type":
            return s.Types(self.typed_group())
        if name == "functional-type":
            inputs = self.typed_group()
            self.expect(",")
            return s.FunctionalType(inputs, self.typed_group())
        if name == "oilist":
            clauses = [self.sequence(may_anchor=False)[0]]
            while self.accept("|"):
                clauses.append(self.sequence(may_anchor=False)[0])
            if not all(clause and isinstance(clause[0], s.Token) for clause in clauses):
                raise FormatError("each clause of an oilist starts with a keyword")
            return s.Clauses(tuple(clauses))
        inner = self.element()
        if name == "ref":
            return s.Reference(inner)
        if isinstance(inner, s.AttributeVariable) and inner.style == "stripped":
            return inner._replace(style="plain", detail=None)
        return inner

    def typed_group(self) -> s.Group:
        token = self.take("an operand or result")
        group = self.groups.get(token)
        if group is None or group.role not in ("operand", "result"):
            raise FormatError(f"'{token}' is no operand or result{suggestion(token, self.groups)}")
        return group

    def optional_part(self) -> s.OptionalPart:
        then, anchor = self.sequence(may_anchor=True)
        self.expect(")")
        otherwise: tuple[s.Element, ...] = ()
        if self.accept(":"):
            self.expect("(")
            otherwise, _ = self.sequence(may_anchor=False)
            self.expect(")")
        self.expect("?")
        if not isinstance(anchor, s.Group | s.Types | s.AttributeVariable | s.Custom):
            raise FormatError("an optional part needs a variable marked with '^' as its anchor")
        return s.OptionalPart(then, otherwise, anchor)

    def custom(self) -> s.Custom:
        self.expect("<")
        name = self.take("the name of a directive")
        self.expect(">")
        self.expect("(")
        arguments: list[s.Element] = []
        while not self.accept(")"):
            if arguments:
                self.expect(",")
            is_text = self.tokens and self.tokens[-1][0] == '"'
            arguments.append(s.Token(self.tokens.pop()[1:-1]) if is_text else self.element())
        return s.Custom(name, tuple(arguments))


def _literal(text: str) -> s.Element:
    if text in _SPACINGS:
        return s.Spacing(_SPACINGS[text])
    if text in _PUNCTUATION or re.fullmatch(r"[A-Za-z_][\w$.]*", text, re.ASCII):
        return s.Token(text)
    raise FormatError(f"`{text}` is neither a keyword nor punctuation")
