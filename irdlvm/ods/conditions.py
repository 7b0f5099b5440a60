"""From ODS's constraint and predicate records to conditions."""

from __future__ import annotations

import ast
import re

from irdlvm.cpp import table, terms
from irdlvm.cpp.classes import Classes, Kind
from irdlvm.cpp.constraints import Lowering, kinds_of, unnamed
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.terms import SELF, Term
from irdlvm.cpp.translating import Scope, Translator, isa
from irdlvm.ods.declarations import enumeration_of
from irdlvm.ods.records import Record, Records

_SUBJECT = "$_self"
_MOST_NATIVES = 8
_SHAPED_FIELDS = {"element": "elementType", "shape": "shape", "rank": "shape"}


def without_wrappers(record: Record) -> Record:
    """The constraint inside `Optional`, `Variadic`, `DefaultValuedAttr` and their like."""
    base = record.find("baseType") or record.find("baseAttr")
    if base and base.find("predicate") is record.find("predicate"):
        return without_wrappers(base)
    return record


def uses_shape(term: Term) -> bool:
    """Whether it takes a type apart as a `ShapedType`, which only works on builtin ones."""
    return any(
        (isinstance(node, ast.Attribute) and node.attr in _SHAPED_FIELDS)
        or (isinstance(node, terms.Named) and uses_shape(node.condition))
        for node in ast.walk(term)
    )


def cpp_text(predicate: Record, calls: dict[str, Record] | None = None) -> str:
    """The C++ that mlir-tblgen makes of a predicate.

    Given `calls`, a predicate that is applied to some part becomes a call, and is entered there.
    """
    if predicate.is_a("CPred"):
        return predicate.text("predExpr")
    children = predicate.each("children")
    if predicate.is_a("SubstLeaves"):
        pattern, replacement = predicate.text("pattern"), predicate.text("replacement")
        if calls is None or pattern != _SUBJECT:
            return cpp_text(children[0]).replace(pattern, replacement)
        calls[name := f"$_call{len(calls)}"] = children[0]
        return f"{name}({replacement})"
    texts = [cpp_text(child, calls) for child in children]
    if predicate.is_a("Concat"):
        return f"{predicate.text('prefix')} {texts[0]} {predicate.text('suffix')}"
    if predicate.is_a("Neg"):
        return f"!({texts[0]})"
    joint, neutral = (" && ", "true") if predicate.is_a("And") else (" || ", "false")
    return f"({joint.join(f'({text})' for text in texts) or neutral})"


class Conditions:
    """Translates each record once. The conditions keep the names of the records."""

    def __init__(self, classes: Classes, namespace: str) -> None:
        self.classes = classes
        self.translator = Translator(classes, namespace)
        known = (*table.UPSTREAM.values(), *classes.attributes.values())
        self.kinds = {kind.name: kind for kind in known if isinstance(kind, Kind)}
        self._made: dict[Record, Term] = {}
        self._owners: dict[Records, dict[Record, Record]] = {}

    def of(self, record: Record) -> Term:
        """The condition of a type or attribute constraint."""
        record = without_wrappers(record)
        if record not in self._made:
            self._made[record] = self._translate(record)
        return self._made[record]

    def _translate(self, record: Record) -> Term:
        name = "" if record.is_anonymous else record.name
        if record.is_a("EnumAttrInfo"):
            return self.enumeration(record)
        if record.has("attrConstraints"):
            limits = [self.of(each) for each in record.each("attrConstraints")]
            condition = terms.all_of([self.of(record["baseAttr"]), *limits, _sign_bit(record)])
        elif record.is_a("DenseArrayStrictlySorted"):
            condition = terms.read("list(self) == sorted(self) and distinct(self)")
        elif predicate := record.find("predicate"):
            condition = self._combined(predicate) if name else self._named(predicate)
            condition = _as_one_predicate(condition, name) if name else condition
        else:
            return terms.TRUE
        if terms.natives_in(condition) and record.is_a("TypeConstraint"):
            condition = self._of_its_class(condition, record.text("cppType"))
        if isinstance(condition, terms.Named) and condition.subject is SELF and not name:
            return condition
        return terms.Named(subject=SELF, name=name, condition=condition, summary=record.summary)

    def _of_its_class(self, condition: Term, cpp_type: str) -> Term:
        """Generated code casts to the class, and a format leaves out the name of its kind."""
        kind = self.translator.class_of(cpp_type)
        if not isinstance(kind, Kind) or not kind.name:
            return condition
        return terms.all_of([isa(SELF, [kind.name]), condition])

    def enumeration(self, record: Record) -> Term:
        condition = terms.InEnumeration(subject=SELF, enumeration=enumeration_of(record))
        name = record.text("className")
        return terms.Named(subject=SELF, name=name, condition=condition, summary=record.summary)

    def _named(self, predicate: Record) -> Term:
        """As the constraint whose predicate it is, if one with a name is."""
        records = predicate.records
        if records not in self._owners:
            named = [x for x in records.instances("Constraint") if not x.is_anonymous]
            named.sort(key=lambda x: (len(x.name), x.name), reverse=True)
            self._owners[records] = {
                x["predicate"]: x for x in named if x.has("predicate") and x is without_wrappers(x)
            }
        owner = self._owners[records].get(predicate)
        return self.of(owner) if owner else self._combined(predicate)

    def _combined(self, predicate: Record) -> Term:
        if predicate not in self._made:
            try:
                self._made[predicate] = self.predicate(predicate)
            except Untranslatable:
                text = " ".join(cpp_text(predicate).split())
                self._made[predicate] = terms.Native(subject=SELF, text=text)
        return self._made[predicate]

    def predicate(self, predicate: Record, scope: Scope | None = None) -> Term:
        """About `$_self`, or else about the names of a scope."""
        if predicate.is_a("And", "Or", "Neg"):
            children = [
                self._named(child) if scope is None else self.predicate(child, scope)
                for child in predicate.each("children")
            ]
            if predicate.is_a("Neg"):
                return terms.negated(children[0])
            if predicate.is_a("Or"):
                return terms.any_of(children)
            return self._with_own_fields(terms.all_of(children))
        calls: dict[str, Record] = {}
        text = cpp_text(predicate, calls)
        called = {name: self._named(child) for name, child in calls.items()}
        if any(map(terms.natives_in, called.values())):
            try:  # The part may be of a class whose methods we know.
                return self.translator.condition(cpp_text(predicate), scope)
            except Untranslatable:
                pass
        condition = self.translator.condition(text, scope, called)
        if scope is None and terms.natives_in(condition):
            Lowering("").constraint(condition)
        return condition

    def _with_own_fields(self, condition: Term) -> Term:
        """Where a dialect's type is cast to `ShapedType`, read its parameters instead."""
        parts = terms.conjuncts(condition)
        for part in parts:
            match unnamed(part):
                case ast.Call(
                    func=ast.Name(id="isa"), args=[ast.Name(), ast.Constant(value=str() as name)]
                ) if name in self.classes.shaped:
                    kind = self.kinds.get(name, Kind(name))
                    return terms.all_of(_by_parameters(each, kind) for each in parts)
        return condition


def _by_parameters(term: Term, kind: Kind) -> Term:
    match term:
        case ast.Attribute(value=ast.Name(id=SELF.id), attr=field) if field in _SHAPED_FIELDS:
            if _SHAPED_FIELDS[field] not in kind.parameters:
                raise Untranslatable
            index = kind.parameters.index(_SHAPED_FIELDS[field])
            part = terms.Parameter(subject=SELF, kind=kind.name, names=kind.parameters, index=index)
            return terms.fill("len(x)", x=part) if field == "rank" else part
        case terms.Named(subject=ast.Name()) if uses_shape(term):
            return _by_parameters(unnamed(term), kind)
    return terms.map_children(term, lambda child: _by_parameters(child, kind))


def _as_one_predicate(condition: Term, name: str) -> Term:
    """Many C++ tests of a dialect's types are one thing to supply, and to compile."""
    if len(terms.natives_in(condition)) <= _MOST_NATIVES:
        return condition
    kinds = kinds_of(Lowering("").constraint(condition))
    if not kinds or any(kind[1:].startswith("builtin.") for kind in kinds):
        return condition
    if not all(map(terms.natives_in, terms.disjuncts(condition))):
        return condition
    return terms.all_of([isa(SELF, sorted(kinds)), terms.Native(subject=SELF, text=f"is_{name}")])


def _sign_bit(confined: Record) -> Term:
    """`APInt` calls a value negative by its top bit, even if its type is unsigned."""
    type_ = confined.find("valueType")
    texts = " ".join(cpp_text(each["predicate"]) for each in confined.each("attrConstraints"))
    if type_ and type_.is_a("UI") and re.search(r"isNegative|isStrictlyPositive", texts):
        return terms.read(f"int(self) <= {2 ** (type_.number('bitwidth') - 1) - 1}")
    return terms.TRUE
