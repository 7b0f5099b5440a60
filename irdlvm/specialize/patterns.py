"""The PDL patterns that put a specialised operation in the place of its original."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.ir import Attribute
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.irdl.writer import keyword, quote
from irdlvm.specialize.variants import NotSpecialized, Variant

MAX_OPTIONAL_ATTRIBUTES = 4  # PDL cannot copy one that may be absent, so each doubles the patterns.


class Conversion(NamedTuple):
    name: str
    text: str


def conversions(
    context: Context, original: OperationDefinition, variant: Variant, name: str
) -> Iterator[Conversion]:
    if not variant.is_concrete:
        raise NotSpecialized("PDL cannot match types that are only partly fixed")
    required = [x.name for x in original.attributes if x.variadicity == "single"]
    optional = [x.name for x in original.attributes if x.variadicity != "single"]
    if len(optional) > MAX_OPTIONAL_ATTRIBUTES:
        raise NotSpecialized(f"it has more than {MAX_OPTIONAL_ATTRIBUTES} optional attributes")
    for count in range(len(optional) + 1):
        for present in combinations(optional, count):
            title = "_with_".join([f"to_{name.partition('.')[2]}", *present])
            body = _body(context, original, variant, name, [*required, *present])
            head = f"pdl.pattern @{keyword(title)} : benefit({1 + count}) {{"
            yield Conversion(title, "\n".join([head, *(f"  {line}" for line in body), "}\n"]))


def _body(
    context: Context,
    original: OperationDefinition,
    variant: Variant,
    name: str,
    attributes: Sequence[str],
) -> Iterator[str]:
    types = {
        form: f"%t{i}"
        for i, form in enumerate(
            dict.fromkeys(x for x in variant.forms if isinstance(x, Attribute))
        )
    }
    groups: list[tuple[Slot, str]] = [
        (slot, types[form])
        for slot, form in zip((*original.operands, *original.results), variant.forms, strict=True)
        if isinstance(form, Attribute)
    ]
    used = {handle for slot, handle in groups if slot.variadicity == "single"}
    if len(used) < len(types):
        raise NotSpecialized("PDL cannot ask for the type of all the values in a group")
    yield from (f"{handle} = pdl.type : {context.spell(type_)}" for type_, handle in types.items())
    operands, results = {}, []
    for index, (slot, handle) in enumerate(groups):
        is_single = slot.variadicity == "single"
        if index < len(original.operands):
            operands[f"%x{index}"] = "!pdl.value" if is_single else "!pdl.range<value>"
            yield (
                f"%x{index} = pdl.operand : {handle}" if is_single else f"%x{index} = pdl.operands"
            )
        else:
            results.append(
                (handle, "!pdl.type") if is_single else (f"%r{index}", "!pdl.range<type>")
            )
            yield from [] if is_single else [f"%r{index} = pdl.types"]
    yield from (f"%a{index} = pdl.attribute" for index in range(len(attributes)))
    entries = ", ".join(f"{quote(key)} = %a{index}" for index, key in enumerate(attributes))
    parts = (
        _listed("({})", list(operands.items()))
        + f" {{{entries}}}" * bool(entries)
        + _listed(" -> ({})", results)
    )
    yield f"%root = pdl.operation {quote(original.name)}{parts}"
    yield "pdl.rewrite %root {"
    yield f"  %new = pdl.operation {quote(name)}{parts}"
    yield "  pdl.replace %root with %new"
    yield "}"


def _listed(frame: str, pairs: Sequence[tuple[str, str]]) -> str:
    return frame.format(" : ".join(map(", ".join, zip(*pairs, strict=True)))) if pairs else ""
