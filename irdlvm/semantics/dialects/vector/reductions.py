"""The operations of the vector dialect that combine elements."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import AffineDim, AffineMap, Attribute, FloatType
from irdlvm.semantics.dialects.vector.masks import maskable
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.reductions import Reduction, fold, select
from irdlvm.semantics.tensors import Index, Tensor
from irdlvm.semantics.values import Datum, all_poison, element_of, merge
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below
from irdlvm.terms.language import TRUE, Term

# For each combining kind, by its number. The first two end in "i" or "f", as the type says.
_KINDS = (
    "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "andi", "ori", "xori",
    "minimumf", "maximumf",
)  # fmt: skip


def _element_type(op: Visit) -> Attribute:
    return element_of(op.step.result_types[0])


def _arith(op: Visit, stem: str) -> str:
    is_float = isinstance(_element_type(op), FloatType)
    name = stem + "if"[is_float] if stem in ("add", "mul") else stem
    if name.endswith("f") != is_float or len(op.result_sorts) != 1:
        raise op.unsupported(f"by '{name}' at '{_element_type(op)}'")
    return f"arith.{name}"


def _kind(op: Visit) -> str:
    return _arith(op, _KINDS[max(op.numbers("kind"), default=0)])


def _reduction(op: Visit, is_ordered: bool) -> Reduction:
    flags = {name: value for name, value in op.attributes.items() if name == "fastmath"}
    return Reduction(op, _kind(op), _element_type(op), is_ordered, **flags)


@meaning("vector.fma")
def fused_multiply_add(op: Visit) -> list[Result]:
    operands, type_ = [*map(op.tensor, range(3))], _element_type(op)

    def element(index: Index) -> Datum:
        return op.compute("math.fma", type_, *(operand.at(index) for operand in operands))

    return [op.tabulate(op.result_shape(), element)]


@maskable("vector.reduction", "kind", "fastmath")
def reduction(op: Visit, mask: Tensor | None) -> list[Result]:
    source, reducer = op.tensor("vector"), _reduction(op, is_ordered=True)
    start = op.datum("acc") if op.positions("acc") else reducer.identity()
    counts = mask.at if mask else None
    return [reducer.total(source.shape, start, lambda index: [source.at(index)], counts)]


def _reduce_space(
    op: Visit,
    space: Index,
    kept: Sequence[int],
    factors: Sequence[tuple[Tensor, Sequence[int]]],
    mask: Tensor | None,
) -> list[Result]:
    """Into `acc`, which has the kept dimensions. Each factor comes with the dimensions it has."""
    start, reducer = op.tensor("acc"), _reduction(op, is_ordered=False)
    reduced = [d for d in range(len(space)) if d not in kept]

    def element(index: Index) -> Datum:
        def point(rest: Index) -> list[Term]:
            own = dict(zip((*kept, *reduced), (*index, *rest), strict=True))
            return [own[d] for d in range(len(space))]

        def values(rest: Index) -> list[Datum]:
            place = point(rest)
            return [factor.at([place[d] for d in own]) for factor, own in factors]

        counts = (lambda rest: mask.at(point(rest))) if mask else None
        return reducer.total([space[d] for d in reduced], start.at(index), values, counts)

    return [op.tabulate(start.shape, element)]


@maskable("vector.multi_reduction", "kind", "reduction_dims")
def multi_reduction(op: Visit, mask: Tensor | None) -> list[Result]:
    source, reduced = op.tensor("source"), op.numbers("reduction_dims")
    if not reduced:
        doubt_if(
            op.layout, TRUE, "MLIR's passes differ on whether 'acc' counts if nothing is reduced"
        )
    every = range(len(source.shape))
    kept = [d for d in every if d not in reduced]
    return _reduce_space(op, source.shape, kept, [(source, every)], mask)


def _promoted(op: Visit, operand: str) -> Tensor:
    """To the type of the accumulator."""
    source, type_ = op.tensor(operand), _element_type(op)
    if op.sorts(operand) == op.result_sorts:
        return source
    old, new = op.sorts(operand)[0], op.result_sorts[0]
    if old.is_float != new.is_float or old.width >= new.width:
        raise op.unsupported("where the accumulator is not wider than the operands")
    name = "arith.extf" if new.is_float else "arith.extsi"
    return op.tabulate(source.shape, lambda index: op.compute(name, type_, source.at(index)))


@maskable("vector.contract", "kind", "indexing_maps", "iterator_types")
def contract(op: Visit, mask: Tensor | None) -> list[Result]:
    dimensions, sizes = [], dict[int, Term]()
    for operand, map_ in enumerate(op.attributes["indexing_maps"].parameters):
        assert isinstance(map_, AffineMap)
        dimensions.append([r.position for r in map_.results if isinstance(r, AffineDim)])
        if len(dimensions[-1]) != len(op.shape(operand)):
            raise op.unsupported("for a map that is not a projected permutation")
        sizes.update(zip(dimensions[-1], op.shape(operand), strict=True))
    left, right, kept = dimensions
    is_reduced = op.numbers("iterator_types")
    if len(sizes) != len(is_reduced) or any(bool(is_reduced[d]) == (d in kept) for d in sizes):
        raise op.unsupported("where its result does not have just the parallel dimensions")
    factors = [(_promoted(op, "lhs"), left), (_promoted(op, "rhs"), right)]
    return _reduce_space(op, tuple(sizes[d] for d in sorted(sizes)), kept, factors, mask)


@maskable("vector.outerproduct", "kind")
def outer_product(op: Visit, mask: Tensor | None) -> list[Result]:
    left, right, type_ = op.tensor("lhs"), op.tensor("rhs"), _element_type(op)
    start = op.tensor("acc") if op.positions("acc") else None

    def product(index: Index) -> Datum:
        pair = left.at(index[:1]), right.at(index[1:])
        if start and _kind(op) == "arith.addf":
            return op.compute("math.fma", type_, *pair, start.at(index))
        plain = op.compute(_arith(op, "mul"), type_, *pair)
        return op.compute(_kind(op), type_, plain, start.at(index)) if start else plain

    def element(index: Index) -> Datum:
        if mask is None:
            return product(index)
        kept = start.at(index) if start else all_poison(op.result_sorts)
        return select(mask.at(index)[0], product(index), kept)

    return [op.tabulate(op.result_shape(), element)]


@meaning("vector.scan", "kind", "reduction_dim", "inclusive")
def scan(op: Visit) -> list[Result]:
    """As in MLIR's lowering, an inclusive one has no use for its initial value."""
    source, initial = op.tensor("source"), op.tensor("initial_value")
    (axis,), (is_inclusive,) = op.numbers("reduction_dim"), op.numbers("inclusive")
    reducer, length = _reduction(op, is_ordered=True), source.shape[axis]

    def element(index: Index) -> Datum:
        def along(place: Term) -> Datum:
            return source.at((*index[:axis], place, *index[axis + 1 :]))

        def step(before: Index, total: Datum) -> Datum:
            combined = reducer.combine(total, along(before[0] + bool(is_inclusive)))
            return merge(below(before[0], index[axis]), combined, total)

        start = (
            along(op.number(0)) if is_inclusive else initial.at(index[:axis] + index[axis + 1 :])
        )
        return fold(op, [length - 1 if index[axis].value is None else index[axis]], start, step)

    totals = op.tabulate(source.shape, element)
    return [totals, Tensor(initial.shape, lambda i: totals.at((*i[:axis], length - 1, *i[axis:])))]
