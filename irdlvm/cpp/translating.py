"""From C++ expressions to terms, by the table."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from irdlvm.cpp import parsing as cpp
from irdlvm.cpp import table, terms
from irdlvm.cpp.classes import Base, Classes, Enumeration, Interface, Kind, full_name, look_up
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.terms import Term, fill
from irdlvm.irdl.parts import BUILTIN_PARAMETERS

_CASTS = ("cast", "static_cast")
_TESTS = ("isa", "isa_and_nonnull", "isa_and_present")
_QUANTIFIERS = {"all_of": "all", "any_of": "any"}
_LISTS = ("ArrayRef", "SmallVector")
_ARITHMETIC = {"+": "a + b", "-": "a - b", "*": "a * b", "[]": "a[b]"}
# C++ rounds towards zero and rules round down, which is the same for sizes.
_ARITHMETIC |= {"/": "a // b", "%": "a % b"}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_NULLABLE = ("Value", "Attribute")
_CONSTANTS = {"ShapedType::kDynamic": "DYNAMIC", "nullopt": "None", "nullptr": "None"}
_BUILTIN_CLASSES = {f"mlir::{name}": meaning for name, meaning in table.BUILTIN_CLASSES.items()}


class Value(NamedTuple):
    term: Term
    cpp_class: str | Kind = "Type"  # A class of the table, or a dialect's.


CONTEXT = Value(ast.Constant(None), "MLIRContext")
Scope = Mapping[str, Value]


def short_name(path: str) -> str:
    """The name without the namespaces that the table leaves out."""
    return re.sub(r"^((mlir|llvm|std)::)+", "", full_name(path))


def getter(name: str) -> str:
    """The method that ODS generates to read a position."""
    return "get" + "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def isa(subject: Term, kinds: Sequence[str]) -> Term:
    return ast.Call(ast.Name("isa"), [subject, *map(ast.Constant, kinds)], [])


class Translator:
    """Translates the C++ of one namespace. Whatever it does not know raises `Untranslatable`."""

    def __init__(self, classes: Classes, namespace: str = "") -> None:
        self.classes = classes
        self.namespace = namespace

    def condition(
        self, text: str, scope: Scope | None = None, calls: Mapping[str, Term] | None = None
    ) -> Term:
        """By default the text is about `$_self`. It may call the conditions in `calls` by name."""
        self._calls = calls or {}
        names = {"$_self": Value(terms.SELF, "Attribute")} if scope is None else scope
        return _truth(self._value(cpp.parse(text), names))

    def value(self, text: str, scope: Scope | None = None) -> Term:
        self._calls = {}
        return self._value(cpp.parse(text), scope or {}).term

    def membership(self, path: str, subject: Term = terms.SELF) -> Term:
        """`isa<path>(subject)`."""
        tables = (table.FAMILIES, _BUILTIN_CLASSES, self.classes.attributes, table.UPSTREAM)
        match look_up(path, self.namespace, *tables):
            case str() as meaning:
                return _meant(meaning, f"isa<{short_name(path)}>", [Value(subject)]).term
            case Kind(name=name):
                return isa(subject, [name])
            case Enumeration() as enumeration:
                return terms.InEnumeration(subject=subject, enumeration=enumeration)
            case Base(kinds=kinds):
                other = terms.Native(subject=terms.SELF, text=f"isa<{path}>($_self)")
                either = terms.any_of([isa(terms.SELF, kinds), other])
                name = path.rpartition("::")[2]
                return terms.Named(subject=subject, name=name, condition=either, summary=None)
            case Interface(name=name, implementers=kinds):
                marked = fill(f"has_trait(x, {name!r})", x=subject)
                return terms.any_of([isa(subject, kinds), marked]) if kinds else marked
        raise Untranslatable

    def class_of(self, path: str) -> str | Kind:
        tables = (table.FAMILIES, _BUILTIN_CLASSES, self.classes.attributes, table.UPSTREAM)
        found = look_up(path, self.namespace, *tables)
        if isinstance(found, Kind):
            return found
        if isinstance(found, Enumeration):
            return "IntegerAttr"
        if isinstance(found, str):
            return short_name(path)
        # Its methods are its own, whatever they are called.
        return Kind("")

    def _value(self, expression: cpp.Expression, scope: Scope) -> Value:
        match expression:
            case cpp.Literal(value=value):
                return Value(ast.Constant(value))
            case cpp.Name(path=path):
                return self._name(path, scope)
            case cpp.Operator():
                return self._operator(expression, scope)
            case cpp.Call() if (accessor := _accessor(expression)) in scope:
                return scope[accessor]
            case cpp.Call(callee=cpp.Lambda() as closure):
                values = [self._value(each, scope) for each in expression.arguments]
                return self._run(closure, values, scope)
            case cpp.Call(callee=cpp.Member(owner=owner, name=name)):
                values = [self._value(each, scope) for each in (owner, *expression.arguments)]
                return self._method(name, values)
            case cpp.Call(callee=cpp.Name() as name):
                return self._function(name, expression.arguments, scope)
            case cpp.Call(callee=cpp.Call(callee=cpp.Name(path=path))) if (
                short_name(path) == "equal_to"
            ):
                return self._operator(cpp.Operator("==", expression.arguments), scope)
            case cpp.Member(owner=cpp.Call(callee=cpp.Name(path="getProperties")), name=name):
                return self._name(f"${name.path}", scope)
        raise Untranslatable

    def _name(self, path: str, scope: Scope) -> Value:
        if path in scope:
            return scope[path]
        if path == "$_ctxt":
            return CONTEXT
        if path == "$_builder":
            return Value(terms.SELF, "Builder")
        if short_name(path) in _CONSTANTS:
            return Value(terms.read(_CONSTANTS[short_name(path)]))
        owner, _, symbol = path.rpartition("::")
        enumeration = look_up(owner, self.namespace, self.classes.enumerations) if owner else None
        for case in enumeration.cases if enumeration else ():
            if case.symbol == symbol:
                return Value(ast.Constant(case.value))
        raise Untranslatable

    def _operator(self, operator: cpp.Operator, scope: Scope) -> Value:
        values = [self._value(each, scope) for each in operator.operands]
        operands = [value.term for value in values]
        match operator.symbol, operands:
            case "&&", _:
                return Value(terms.all_of(map(_truth, values)))
            case "||", _:
                return Value(terms.any_of(map(_truth, values)))
            case "!", _:
                return Value(terms.negated(_truth(values[0])))
            case "{}", _:
                return Value(ast.List(operands), "ArrayRef")
            case "?", [_, chosen, other]:
                return Value(ast.IfExp(_truth(values[0]), chosen, other), values[1].cpp_class)
            case "-", [ast.Constant(value=int() | float() as number)]:
                return Value(ast.Constant(-number))
            case "|", [ast.Constant(value=int() as a), ast.Constant(value=int() as b)]:
                return Value(ast.Constant(a | b))
            case ">", [ast.Constant(value=int() as a), ast.Constant(value=int() as b)]:
                return Value(ast.Constant(a > b))
            case symbol, [a, b] if symbol in _COMPARISONS:
                return Value(fill(f"a {symbol} b", a=a, b=b))
            case symbol, [a, b] if symbol in _ARITHMETIC:
                return Value(fill(_ARITHMETIC[symbol], a=a, b=b))
        raise Untranslatable

    def _run(self, closure: cpp.Lambda, arguments: Sequence[Value], scope: Scope) -> Value:
        if len(arguments) != len(closure.parameters):
            raise Untranslatable
        inner = {**scope, **dict(zip(closure.parameters, arguments, strict=True))}
        for name, expression in closure.variables:
            inner[name] = self._value(expression, inner)
        return self._value(closure.result, inner)

    def _function(self, name: cpp.Name, arguments: Sequence[cpp.Expression], scope: Scope) -> Value:
        short = short_name(name.path)
        match arguments:
            case [items, cpp.Lambda() as test] if short in _QUANTIFIERS:
                return self._quantified(_QUANTIFIERS[short], self._value(items, scope), test, scope)
        values = [self._value(each, scope) for each in arguments]
        owner, _, method = name.path.rpartition("::")
        match values:
            case [value] if name.path in self._calls:
                return Value(terms.applied(self._calls[name.path], value.term))
            case [value] if short == "bool":
                return Value(_truth(value))
            case [value] if short in _CASTS and len(name.template) == 1:
                return Value(value.term, self.class_of(name.template[0]))
            case [value] if short in _TESTS and name.template:
                return Value(terms.any_of(self.membership(x, value.term) for x in name.template))
            case [Value(term=ast.List()) as value] if short in _LISTS:
                return value
            case [count, item] if short == "SmallVector":
                return Value(fill("[a] * b", a=item.term, b=count.term), "ArrayRef")
            case _ if method == "get" and owner:
                return self._built(owner, values)
        for path in (short, short_name(full_name(self.namespace, short))):
            if meaning := table.FUNCTIONS.get(f"{path}/{len(values)}"):
                return _meant(meaning, path, values)
        raise Untranslatable

    def _quantified(self, function: str, items: Value, test: cpp.Lambda, scope: Scope) -> Value:
        taken = set().union(*(terms.names_in(value.term) for value in scope.values()))
        item = ast.Name("item")
        while item.id in taken:
            item = ast.Name(item.id + "_")
        # An element is never null.
        body = _truth(self._run(test, [Value(item, "Element")], scope))
        loop = ast.GeneratorExp(body, [ast.comprehension(item, items.term, [], 0)])
        return Value(ast.Call(ast.Name(function), [loop], []))

    def _built(self, path: str, values: Sequence[Value]) -> Value:
        given = [value for value in values if value.cpp_class != CONTEXT.cpp_class]
        made = self.class_of(path)
        if isinstance(made, Kind):
            # With other arguments, it is a builder that someone wrote.
            if not made.name or len(given) != len(made.parameters):
                raise Untranslatable
            arguments = [ast.Constant(made.name), *(value.term for value in given)]
            return Value(ast.Call(ast.Name("build"), arguments, []), made)
        if meaning := table.CONSTRUCTORS.get(made, {}).get(len(given)):
            return Value(_meant(meaning, path, [CONTEXT, *given]).term, made)
        raise Untranslatable

    def _method(self, name: cpp.Name, values: Sequence[Value]) -> Value:
        subject, owner = values[0]
        match name.path, name.template, values[1:]:
            case "isa", [_, *_], []:
                return Value(terms.any_of(self.membership(x, subject) for x in name.template))
            case "cast", [path], []:
                return Value(subject, self.class_of(path))
            case "hasPromiseOrImplementsInterface", [path], []:
                return Value(self.membership(path, subject))
            case "hasTrait", [path], []:
                return Value(self._has_trait(path, subject))
            case "getType" | "getAttr", [path], _ if owner == "Builder":
                return self._built(path, values[1:])
            case "cloneWith", [], [Value(term=ast.List(elts=[]) | ast.Constant(value=None)), new]:
                return self._method(cpp.Name("clone"), [values[0], new])
        if isinstance(owner, Kind):
            for index, parameter in enumerate(owner.parameters):
                if getter(parameter) == name.path and len(values) == 1:
                    return Value(_parameter(subject, owner, index), "Parameter")
            if name.path == "getRank" and owner.name in self.classes.shaped:
                shape = self._method(cpp.Name("getShape"), values)
                return Value(fill("len(x)", x=shape.term))
            owner = "Type"
        while True:
            if meaning := table.METHODS.get(owner, {}).get(f"{name.path}/{len(values) - 1}"):
                return _meant(meaning, name.path, values)
            if owner == "Type":
                raise Untranslatable
            owner = table.BASES.get(owner, "Type")

    def _has_trait(self, path: str, subject: Term) -> Term:
        if builtin := look_up(path, self.namespace, table.TRAITS):
            return isa(subject, builtin)
        return fill(f"has_trait(x, {short_name(path).replace('OpTrait::', '')!r})", x=subject)


def _accessor(call: cpp.Call) -> str:
    """How a scope names a call of the operation's own method, such as "getOperand(0)"."""
    name = call.callee
    if isinstance(name, cpp.Member) and name.owner in (cpp.Name("$_op"), cpp.Name("this")):
        name = name.name
    literals = [str(each.value) for each in call.arguments if isinstance(each, cpp.Literal)]
    if isinstance(name, cpp.Name) and len(literals) == len(call.arguments):
        return f"{name.path}({', '.join(literals)})"
    return ""


def _parameter(subject: Term, kind: Kind, index: int) -> Term:
    return terms.Parameter(subject=subject, kind=kind.name, names=kind.parameters, index=index)


def _meant(meaning: table.Meaning, name: str, values: Sequence[Value]) -> Value:
    template, cpp_class = (meaning, "Type") if isinstance(meaning, str) else meaning
    arguments = dict(zip("xabc", (value.term for value in values), strict=False))
    return Value(terms.substitute(_with_nodes(terms.read(template), name), arguments), cpp_class)


def _with_nodes(template: Term, name: str) -> Term:
    """Turn the table's `native` and `parameter` into the nodes that they stand for."""
    match template:
        case ast.Call(func=ast.Name(id="native"), args=[subject]):
            return terms.Native(subject=subject, text=name)
        case ast.Call(
            func=ast.Name(id="parameter"),
            args=[subject, ast.Constant(value=str() as kind), ast.Constant(value=int() as index)],
        ):
            names = tuple(parameter.name for parameter in BUILTIN_PARAMETERS[kind])
            return _parameter(subject, Kind(kind, names), index)
    return terms.map_children(template, lambda child: _with_nodes(child, name))


def _truth(value: Value) -> Term:
    """The value where C++ wants a `bool`."""
    term = value.term
    match term:
        case ast.Constant(value=bool()) | ast.BoolOp() | ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return term
        case ast.Call(func=ast.Name(id="isa" | "all" | "any" | "has_trait" | "starts_with")):
            return term
        case ast.Call(func=ast.Attribute(attr=name)) if name.startswith("is_"):
            return term
        case ast.Subscript(value=ast.Attribute(attr="scalable")):
            return term
        case terms.Named() | terms.Native() | terms.InEnumeration():
            return term
    if value.cpp_class == "Element" or (value.cpp_class in _NULLABLE and term is terms.SELF):
        return terms.TRUE
    if value.cpp_class in _NULLABLE:
        return fill("x != None", x=term)
    raise Untranslatable
