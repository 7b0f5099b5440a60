"""The words for a failed constraint. Where mlir-opt has a message, its words are inside ours."""

from __future__ import annotations

from collections.abc import Callable

from irdlvm.diagnostics import Diagnostic, note, suggestion
from irdlvm.explain.matcher import PART_NAMES, Failure
from irdlvm.ir import NONE, ArrayAttr, Attribute, IntegerAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.graph import UNBOUNDED

Spell = Callable[[Attribute], str]
_MAX_ALTERNATIVES = 24
_MAX_INNER_TEXT = 80  # A named constraint that takes more to describe is shown by its name.
_RELATIONS = {
    "eq": "equal to",
    "ne": "other than",
    "lt": "less than",
    "le": "at most",
    "gt": "greater than",
    "ge": "at least",
}
_CLASSES = {
    "type": "a type",
    "float": "a float type",
    "signless_integer": "a signless integer type",
    "signed_integer": "a signed integer type",
    "unsigned_integer": "an unsigned integer type",
    "shaped": "a vector, tensor or memref",
    "static_shape": "a type with a static shape",
    "elements": "an elements attribute",
    "location": "a location",
    "flat_symbol_ref": "a symbol reference that is not nested",
}
_PARTS = {
    "element": "a type",
    "elementwise": "a scalar, vector or tensor type",
    "shape": "a type",
    "rank": "a ranked vector, tensor or memref",
    "width": "an integer or float type",
    "length": "a list",
    "type_of": "a typed attribute",
    "value": "an integer",
}


def _listed(items: list[str]) -> str:
    items = list(dict.fromkeys(items))
    if len(items) > _MAX_ALTERNATIVES:
        items[_MAX_ALTERNATIVES:] = [f"{len(items) - _MAX_ALTERNATIVES} more"]
    return " or ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "nothing"


def describe(constraint: c.Constraint, spell: Spell, depth: int = 0) -> list[str]:
    """The alternatives that a constraint allows, briefly."""
    if constraint.use and constraint.use.summary:
        return [constraint.use.summary]
    if depth > 3 and not isinstance(constraint, c.Is | c.Base | c.Class | c.Range):
        return [short_name(constraint) or constraint.name or "..."]
    alternatives = _alternatives(constraint, spell, depth)
    is_long = depth > 0 and sum(map(len, alternatives)) > _MAX_INNER_TEXT
    return [name] if is_long and (name := short_name(constraint)) else alternatives


def short_name(constraint: c.Constraint) -> str | None:
    """Of the named constraint that it is a use of."""
    return f"@{constraint.use.name.partition('.')[2]}" if constraint.use else None


def _alternatives(constraint: c.Constraint, spell: Spell, depth: int) -> list[str]:
    def brief(inner: c.Constraint) -> str:
        return _listed(describe(inner, spell, depth + 1))

    match constraint:
        case c.Is():
            return [f"'{spell(constraint.value)}'"]
        case c.AnyOf():
            shown = constraint.inputs[: 10 * _MAX_ALTERNATIVES >> 2 * depth]
            return [text for branch in shown for text in describe(branch, spell, depth + 1)]
        case c.AllOf():
            return [" and ".join(map(brief, constraint.inputs[:6])) or "anything"]
        case c.Base():
            return [f"any {constraint.kind}"]
        case c.Parametric():
            return [f"{constraint.kind}<{', '.join(map(brief, constraint.inputs[:6]))}>"]
        case c.Class():
            return [_CLASSES[constraint.class_name]]
        case c.Enum():
            return [f"'{keyword}'" for keyword in constraint.keywords]
        case c.Flags():
            return [f"an '{spell(constraint.type)}' set of {', '.join(constraint.keywords)}"]
        case c.Range():
            low = f" from {constraint.low}" * (constraint.low != c.Range.LOWEST)
            return [
                f"an integer{low}"
                + f" up to {constraint.high}" * (constraint.high != c.Range.HIGHEST)
            ]
        case c.Compare():
            return [f"an integer {_RELATIONS[constraint.relation]} {brief(constraint.other)}"]
        case c.Predicate():
            return [f'what "{constraint.text[:200]}" holds for']
        case c.Holds():
            return [f"what makes '{constraint.text[:200]}' true"]
        case c.Implements():
            return [f"what implements {constraint.interface}"]
        case c.Not():
            return [f"anything but {brief(constraint.inner)}"]
        case c.Each() | c.Sequence():
            return [f"a list of {brief(constraint.inner)}"]
        case c.Projection():
            whole, part = _PARTS[constraint.function], PART_NAMES[constraint.function]
            return [f"{whole} whose {part} is {brief(constraint.inner)}"]
    return [constraint.name if constraint.name and depth else "anything"]


def _for_part(failure: Failure, spell: Spell) -> Spell:
    """A width is shown as a bare number, and a shape without its stand-in element."""
    part = failure.place.steps[0]

    def spell_part(value: Attribute) -> str:
        if part in ("width", "rank", "length", "value") and isinstance(value, IntegerAttr):
            return spell(value).partition(" : ")[0]
        if part == "shape":
            return "scalar" if value is NONE else spell(value).replace("none", "_", 1)
        return spell(value)

    return spell_part


def reason(failure: Failure, spell: Spell) -> str:
    spell = _for_part(failure, spell)
    term, value, binding = failure.term, failure.value, failure.binding
    source, found = term.source, f"'{spell(value)}'"
    if binding and failure.is_conflict:
        return f"expected '{spell(binding.value)}' but got {found}"
    if source and source.use and source.use.summary and not binding:
        return f"must be {source.use.summary}, but got {found}"
    if isinstance(source, c.AnyOf | c.Enum):
        hint = ""
        if isinstance(value, StringAttr) and term.op == "values":
            hint = suggestion(
                value.value, (x.value for x in term.detail if isinstance(x, StringAttr))
            )
        allowed = _listed(describe(source, spell))
        return f"{found} does not satisfy the constraint: expected {allowed}{hint}"
    if isinstance(source, c.Base | c.Parametric) and term.op in ("kinds", "class"):
        return _wrong_base(source, value, found)
    if binding:
        relation = _RELATIONS[term.detail[0]] if term.op == "compare" else "other than"
        return f"expected a value {relation} '{spell(binding.value)}' but got {found}"
    if term.op == "length":
        least, most = term.detail
        wanted = f"at least {least}" if most == UNBOUNDED else _listed([str(least), str(most)])
        count = len(value.parameters) if isinstance(value, ArrayAttr) else found
        return f"expected {wanted} {'parameters' if source else 'arguments'} but got {count}"
    if isinstance(source, c.Projection):
        return f"expected {_PARTS[source.function]} but got {found}"
    if source is None:
        return f"{found} does not satisfy the constraint"
    return f"expected {_listed(describe(source, spell))} but got {found}"


def _wrong_base(source: c.Base | c.Parametric, value: Attribute, found: str) -> str:
    wants_type = source.kind[0] == "!"
    if wants_type and not value.is_type:
        return f"expected type, got attribute {found}; it must be a {source.kind}"
    lead = f"expected base {'type' if wants_type else 'attribute'} '{source.kind[1:]}' but got"
    if isinstance(source, c.Parametric):
        return f"{lead} {found}"
    kind = "builtin.type" if value.is_type and not wants_type else value.kind[1:]
    return f"{lead} '{kind}' ({found})"


def notes_for(failure: Failure, spell: Spell) -> list[Diagnostic]:
    term, binding = failure.term, failure.binding
    variable = term if failure.is_conflict else term.reads or (term.children or [term])[0]
    source = variable.source if binding else term.source
    origin = source.origin if source else None
    if binding:
        value = _for_part(failure, spell)(binding.value)
        name = f"'{source.name}'" if source and source.name else "the constraint"
        return [note(f"{name} was bound to '{value}' by {binding.place}", origin)]
    notes = [note("the constraint is here", origin)] if origin else []
    # A branch that failed on its surface is already among the alternatives that were listed.
    for inner in failure.branches[:_MAX_ALTERNATIVES]:
        if inner.binding or inner.place != failure.place:
            where = inner.term.source.origin if inner.term.source else None
            notes.append(
                note(f"one alternative fails at {inner.place}: {reason(inner, spell)}", where)
            )
            notes += notes_for(inner, spell) if inner.binding else []
    return notes
