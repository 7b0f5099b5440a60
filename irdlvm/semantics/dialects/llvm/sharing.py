"""How an operation of the llvm dialect takes its meaning from one of arith or math."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import cast

from irdlvm.ir import Attribute, IntegerAttr
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.operations.fast_math import FAST_MATH
from irdlvm.semantics.operations.site import (
    MEANINGS,
    ScalarMeaning,
    Site,
    whole,
)
from irdlvm.semantics.values import Datum, element_of
from irdlvm.terms.language import Term

FLAGS = "fastmathFlags"
_LLVM_FAST_MATH = ("nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc")


def _in_ariths_terms(site: Site) -> Mapping[str, Attribute]:
    """Its attributes. The two dialects name and number their fast-math flags differently."""
    bits = site.number(FLAGS, 1 << len(_LLVM_FAST_MATH))
    if not bits:
        return site.attributes
    flags = (flag for place, flag in enumerate(_LLVM_FAST_MATH) if bits >> place & 1)
    renumbered = sum(1 << FAST_MATH.index(flag) for flag in flags)
    return {**site.attributes, "fastmath": IntegerAttr.get(renumbered)}


def type_without_numbers(site: Site) -> Attribute | None:
    """One of its types that is held as a token, such as a pointer or a `ppc_fp128`."""
    machine = cast(Executor, site.world)
    assert machine.operation
    values = (*machine.operation.operands, *machine.operation.results)
    types = map(element_of, machine.layout.flatten(value.type for value in values))
    return next((type_ for type_ in types if type_.dialect != "builtin"), None)


def as_in_arith(site: Site, name: str = "", **more: Attribute) -> Site:
    """The same execution, as one of the operation of that name."""
    if type_ := type_without_numbers(site):
        raise unsupported(site, f"at '{type_}'")
    attributes = {**_in_ariths_terms(site), **more}
    return Site(site.world, name or site.name, attributes, site.result_types, site.result_sorts)


def each_element(site: Site, function: ScalarMeaning, operands: Sequence[Datum]) -> list[Datum]:
    """The results for each element. A scalar operand beside a vector is the same for all."""
    count = max(map(len, operands))
    lanes = zip(*(datum * (count // len(datum)) for datum in operands), strict=True)
    return [site.lift(function, *lane) for lane in lanes]


def define(names: str, function: ScalarMeaning, *attributes: str, like: str = "") -> None:
    """By a function of one element, which reads the attributes as arith has them."""

    def evaluate(site: Site, *operands: Datum) -> list[Datum]:
        return [sum(each_element(as_in_arith(site, like), function, operands), ())]

    whole(names, *attributes, is_elementwise=True)(evaluate)


def define_pair(names: str, function: ScalarMeaning, *attributes: str) -> None:
    """The same with two results, which a struct holds as two scalars or two vectors."""

    def evaluate(site: Site, *operands: Datum) -> list[Datum]:
        lanes = each_element(as_in_arith(site), function, operands)
        return [tuple(lane[part] for part in (0, 1) for lane in lanes)]

    whole(names, *attributes)(evaluate)


def same_as(names: Mapping[str, str], *attributes: str) -> None:
    """`names` gives for each operation, without its dialect, the one that means the same."""
    for own, name in names.items():
        define(f"llvm.{own}", scalar_meaning(name), *attributes, like=name)


def scalar_meaning(name: str) -> ScalarMeaning:
    function = MEANINGS[name].scalar
    assert function
    return function


def value_of(name: str, site: Site, *operands: Term) -> Term:
    """What an operation with one result gives. It must not ask the site for its name."""
    result = scalar_meaning(name)(site, *operands)
    return result[0] if isinstance(result, tuple) else result


def unsupported(site: Site, what: str) -> Undecided:
    return Undecided.because(f"'{site.name}' has no semantics {what}")
