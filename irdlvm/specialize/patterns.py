"""The PDL patterns that put a specialised operation in the place of its original."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.irdl.model import OperationDefinition, needs_segments
from irdlvm.irdl.writer import keyword, quote
from irdlvm.specialize.variants import NotSpecialized, Variant

MAX_OPTIONAL_ATTRIBUTES = 4  # PDL cannot copy one that may be absent, so each doubles the patterns.
_Handle = tuple[str, str]  # A value of PDL, and its type.


class Conversion(NamedTuple):
    original: OperationDefinition
    name: str  # Of the new operation.
    title: str
    text: str


def conversions(
    context: Context, original: OperationDefinition, variant: Variant, name: str
) -> list[Conversion]:
    """The more attributes a pattern copies, the higher its benefit, so that none is lost."""
    if any(forms and not type_ for forms, type_ in zip(variant.groups, variant.types, strict=True)):
        raise NotSpecialized("PDL cannot match types that are only partly fixed")
    if needs_segments(original.operands) or needs_segments(original.results):
        raise NotSpecialized("PDL cannot build an operation with segment sizes")
    required = [x.name for x in original.attributes if x.variadicity == "single"]
    optional = [x.name for x in original.attributes if x.variadicity != "single"]
    if len(optional) > MAX_OPTIONAL_ATTRIBUTES:
        raise NotSpecialized(f"it has more than {MAX_OPTIONAL_ATTRIBUTES} optional attributes")
    found = []
    for count in range(len(optional) + 1):
        for present in combinations(optional, count):
            title = "_with_".join([f"to_{name.partition('.')[2]}", *present])
            body = _body(context, original, variant, name, [*required, *present])
            head = f"pdl.pattern @{keyword(title)} : benefit({1 + count}) {{"
            text = "\n".join([head, *(f"  {line}" for line in body), "}\n"])
            found.append(Conversion(original, name, f"@{title}", text))
    return found


def _body(
    context: Context,
    original: OperationDefinition,
    variant: Variant,
    name: str,
    attributes: Sequence[str],
) -> Iterator[str]:
    groups = list(zip((*original.operands, *original.results), variant.types, strict=True))
    asked = dict.fromkeys(type_ for slot, type_ in groups if type_ and slot.variadicity == "single")
    if any(type_ and type_ not in asked for _, type_ in groups):
        raise NotSpecialized("PDL cannot ask for the type of all the values in a group")
    types = {type_: f"%t{index}" for index, type_ in enumerate(asked)}
    yield from (f"{handle} = pdl.type : {context.spell(type_)}" for type_, handle in types.items())
    operands: list[_Handle] = []
    results: list[_Handle] = []
    for index, (slot, type_) in enumerate(groups):
        is_single = slot.variadicity == "single"
        if index < len(original.operands):
            operands.append((f"%x{index}", "!pdl.value" if is_single else "!pdl.range<value>"))
            ending = f" : {types[type_]}" if type_ else ""
            yield f"%x{index} = pdl.operand{ending if is_single else 's'}"
        elif is_single and type_:
            results.append((types[type_], "!pdl.type"))
        else:
            results.append((f"%r{index}", "!pdl.type" if is_single else "!pdl.range<type>"))
            yield f"%r{index} = pdl.type{'s' * (not is_single)}"
    yield from (f"%a{index} = pdl.attribute" for index in range(len(attributes)))
    entries = ", ".join(f"{quote(key)} = %a{index}" for index, key in enumerate(attributes))
    parts = (
        _listed("({})", operands) + f" {{{entries}}}" * bool(entries) + _listed(" -> ({})", results)
    )
    yield f"%root = pdl.operation {quote(original.name)}{parts}"
    yield "pdl.rewrite %root {"
    yield f"  %new = pdl.operation {quote(name)}{parts}"
    yield "  pdl.replace %root with %new"
    yield "}"


def _listed(frame: str, handles: Sequence[_Handle]) -> str:
    return frame.format(" : ".join(map(", ".join, zip(*handles, strict=True)))) if handles else ""
