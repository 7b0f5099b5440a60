"""The semantics of a copy whose original has a built-in meaning: a use of that original."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from irdlvm.context import Context
from irdlvm.ir import Attribute, DictionaryAttr
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.irdl.writer import keyword, quote
from irdlvm.solve import Application, OutOfSteps, Solver
from irdlvm.specialize.variants import Variant

MAX_CASES = 16  # Of the values of one operation's attributes. Each gets a function.


def delegations(
    context: Context, original: OperationDefinition, variant: Variant, name: str
) -> Iterator[str]:
    """None unless each group is one value of one type."""
    types = [type_ for type_ in variant.types if type_]
    groups = (*original.operands, *original.results)
    if len(types) < len(groups) or any(slot.variadicity != "single" for slot in groups):
        return
    count = len(original.operands)
    inputs, outputs = types[:count], types[count:]
    required = [x for x in original.attributes if x.variadicity == "single"]
    cases = _cases(context, original, inputs, outputs, required)
    for slot in original.attributes:
        if slot not in required:
            more = _cases(context, original, inputs, outputs, [*required, slot])
            cases += [case for case in more if case[slot.name] != slot.default]
    spelled = [*map(context.spell, types)]
    operands = [f"%x{index}" for index in range(count)]
    results = [f"%r{index}" for index in range(len(outputs))]
    arguments = ", ".join(f"{x}: {type_}" for x, type_ in zip(operands, spelled, strict=False))
    returned = ", ".join(spelled[count:])
    for number, case in enumerate(cases):
        symbol = keyword(f"{name}.{number}" if cases[1:] else name)
        entries = context.spell(DictionaryAttr.get(case))
        marks = f"irdlvm.defines = {quote(name)}" + f", irdlvm.where = {entries}" * bool(case)
        use = f"{quote(original.name)}({', '.join(operands)}) {entries}"
        yield (
            f"func.func @{symbol}({arguments}) -> ({returned}) attributes {{{marks}}} {{\n"
            f"  {', '.join(results)}{' = ' * bool(results)}{use}"
            f" : ({', '.join(spelled[:count])}) -> ({returned})\n"
            f"  return {', '.join(results)}{' : ' * bool(results)}{returned}\n}}\n"
        )


def _cases(
    context: Context,
    original: OperationDefinition,
    inputs: Sequence[Attribute],
    outputs: Sequence[Attribute],
    slots: Sequence[Slot],
) -> list[Mapping[str, Attribute]]:
    """All the values that those attributes can have together, or none if they are too many."""
    problem = Solver(context).problem()
    unknowns = {slot.name: problem.attribute() for slot in slots}
    problem.add(Application(original, [[x] for x in inputs], [[x] for x in outputs], unknowns))
    try:
        listing = problem.instances()
        found = list(islice(listing, MAX_CASES + 1))
    except OutOfSteps:
        return []
    if len(found) > MAX_CASES or listing.gaps:
        return []
    return [{name: each[unknown] for name, unknown in unknowns.items()} for each in found]
