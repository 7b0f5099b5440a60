"""The memref dialect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from irdlvm.ir import UNIT, AffineDim, AffineMap, Attribute, ShapedType
from irdlvm.ir.attributes import decode
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import Buffer, Grid, Owner, View, is_empty, row_major
from irdlvm.semantics.control import control, leave
from irdlvm.semantics.frames import Work
from irdlvm.semantics.inputs import global_allocation
from irdlvm.semantics.packing import byte_count
from irdlvm.semantics.reshaping import collapsed_shape, dimension_of, expanded_shape, listed_shape
from irdlvm.semantics.shaped import constant_tensor
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.tensors import Tensor, same_indices
from irdlvm.semantics.values import Datum, all_poison
from irdlvm.semantics.views import (
    as_type,
    check_alignment,
    load_element,
    new_buffer,
    stated_layout,
    store_element,
)
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below, normal, same_index
from irdlvm.terms.language import TRUE, Term, all_of, equal, ite

SLICE = ("static_offsets", "static_sizes", "static_strides")
# The operation for each of arith's atomic kinds, by its number.
ATOMIC_KINDS = (
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxsi", "maxui", "minimumf",
    "minnumf", "minsi", "minui", "mulf", "muli", "ori", "xori",
)  # fmt: skip

control("memref.alloca_scope.return memref.atomic_yield")(leave)
meaning("memref.dim")(dimension_of)
meaning("memref.rank")(lambda op: [op.number(len(op.shape(0)))])
meaning("memref.cast")(lambda op: [as_type(op, op.buffer(0), op.result_type)])
meaning("memref.memory_space_cast")(lambda op: [op.datum(0)])
meaning("memref.prefetch", "isWrite", "localityHint", "isDataCache")(lambda op: [])


@meaning("memref.alloc memref.alloca", "alignment")
def allocate(op: Visit) -> list[Result]:
    owner = Owner.HEAP if op.operation.name == "memref.alloc" else Owner.STACK
    shape = op.result_shape(op.integers("dynamicSizes"))
    return [new_buffer(op, op.result_type, shape, owner, op.integers("symbolOperands"))]


@meaning("memref.alloca_scope")
def alloca_scope(op: Visit) -> Work:
    outer, op.frame.stack = op.frame.stack, []
    results = yield op.region(0, ())
    accesses.release(op.machine, op.frame.stack)
    op.frame.stack = outer
    return results


@meaning("memref.dealloc")
def deallocate(op: Visit) -> list[Result]:
    accesses.free(op.machine, op.buffer(0))
    return []


@meaning("memref.realloc", "alignment")
def reallocate(op: Visit) -> list[Result]:
    old, shape = op.tensor("source"), op.result_shape(op.integers("dynamicResultSize"))
    blank = Tensor.splat(shape, all_poison(op.result_sorts))
    contents = Slice.whole(old.shape).insert(old, blank)
    accesses.free(op.machine, op.buffer("source"))
    return [new_buffer(op, op.result_type, shape, contents=contents)]


@meaning("memref.get_global", "name")
def get_global(op: Visit) -> list[Result]:
    layout, type_, known = op.layout, op.result_type, op.machine.globals
    declared = layout.semantics.symbol_named(
        decode(op.attributes["name"].parameters[0].data), op.operation
    )
    if declared is None:
        raise op.unsupported("without its global")
    if declared not in known:
        start, shape = declared.attributes.get("initial_value"), op.result_shape()
        is_constant = "constant" in declared.attributes and start not in (None, UNIT)
        if is_constant or layout.setting.is_run:
            if start is None:
                raise op.unsupported("in a run, where the global is defined elsewhere")
            contents = None if start is UNIT else constant_tensor(layout, start, type_)
            owner = Owner.CONSTANT if is_constant else Owner.STATIC
            known[declared] = (
                new_buffer(op, type_, shape, owner, (), contents).cases[0].view.allocation
            )
        else:
            if start is not None and "private" in str(declared.attributes.get("sym_visibility")):
                layout.doubts["a private global may always have its initial value"] = None
            known[declared] = global_allocation(layout, str(op.attributes["name"]), type_)
    return [Buffer.of(View.of(known[declared]))]


@meaning("memref.assume_alignment", "alignment")
def assume_alignment(op: Visit) -> list[Result]:
    buffer = op.buffer(0)
    check_alignment(op, buffer, (op.number(0),) * len(buffer.shape))
    return [buffer]


@meaning("memref.distinct_objects")
def distinct_objects(op: Visit) -> list[Result]:
    buffers = [*map(op.buffer, op.positions("operands"))]
    for a, b in combinations(buffers, 2):
        accesses.undefined_if_overlapping(op.machine, a, b)
    return [*buffers]


@meaning("memref.load", "nontemporal", "alignment")
def load(op: Visit) -> list[Result]:
    buffer, index = op.buffer("memref"), op.integers("indices")
    return [load_element(op, buffer, index, op.step.result_types[0])]


@meaning("memref.store", "nontemporal", "alignment")
def store(op: Visit) -> list[Result]:
    buffer, index = op.buffer("memref"), op.integers("indices")
    store_element(op, buffer, index, op.type("value"), op.datum("value"))
    return []


@meaning("memref.copy")
def copy(op: Visit) -> list[Result]:
    source, target = op.buffer("source"), op.buffer("target")
    op.undefined_if(~same_indices(source.shape, target.shape), "the shapes of its operands differ")
    if len(source.shape) == len(target.shape):
        accesses.undefined_if_overlapping(op.machine, source, target, may_coincide=True)
        accesses.write_all(op.machine, target, op.tensor("source"))
    return []


def combine_atomically(op: Visit, kind: int, type_: Attribute, old: Datum, new: Datum) -> Datum:
    name = ATOMIC_KINDS[kind]
    return new if name == "assign" else op.compute(f"arith.{name}", type_, old, new)


@meaning("memref.atomic_rmw memref.generic_atomic_rmw", "kind")
def read_modify_write(op: Visit) -> Work:
    if op.machine.accesses is not None:
        raise op.unsupported("in a parallel loop, where its order is open")
    buffer, index = op.buffer("memref"), op.integers("indices")
    old = accesses.load(op.machine, buffer, index, op.sorts("memref"))
    if op.operation.regions:
        results = yield op.region(0, [old])
    else:
        results = [combine_atomically(op, op.numbers("kind")[0], op.type(0), old, op.datum(0))]
    if results is not None:
        accesses.store(op.machine, buffer, index, results[0])
    return [old]


@meaning("memref.subview", *SLICE)
def subview(op: Visit) -> list[Result]:
    source = op.buffer("source")
    part = op.slice(source.shape, op.result_type)
    return [source.map(lambda view: view.sliced(part))]


@meaning("memref.transpose", "permutation")
def transpose(op: Visit) -> list[Result]:
    permutation = op.attributes["permutation"]
    assert isinstance(permutation, AffineMap)
    order = [result.position for result in permutation.results if isinstance(result, AffineDim)]
    return [op.buffer(0).map(lambda view: view._replace(window=view.window.keeping(order)))]


def _strided(op: Visit, operand: str) -> Buffer:
    buffer = op.buffer(operand)
    if not all(view.allocation.is_strided for _, view in buffer.cases):
        raise op.unsupported("on a layout that is not strided")
    return buffer


def _collapsed_stride(view: View, group: Sequence[int]) -> tuple[Term, Term]:
    """The stride of a group of dimensions, and whether its elements do follow each other by it."""
    sizes, strides = ([own[d] for d in group] for own in (view.shape, view.strides))

    def follow_by(stride: Term) -> Term:
        rows = zip(sizes, strides, row_major(sizes), strict=True)
        return all_of(equal(n, 1) | same_index(own, stride * span) for n, own, span in rows)

    if follow_by(strides[-1]) is TRUE:
        return strides[-1], TRUE
    stride = strides[0]
    for size, inner in zip(sizes[1:], strides[1:], strict=True):
        stride = ite(equal(size, 1), stride, inner)
    return stride, follow_by(stride) | is_empty(view.shape)


@meaning("memref.collapse_shape", "reassociation")
def collapse_shape(op: Visit) -> list[Result]:
    source, groups = _strided(op, "src"), op.lists("reassociation")
    shape = collapsed_shape(op, source.shape)
    fits = source.holds(lambda view: all_of(_collapsed_stride(view, g)[1] for g in groups))
    op.undefined_if(~fits, "the dimensions are not contiguous")
    result = source.map(lambda v: v.regridded(shape, [_collapsed_stride(v, g)[0] for g in groups]))
    op.check_shape(shape, op.result_type)
    return [result]


@meaning("memref.expand_shape", "reassociation", "static_output_shape")
def expand_shape(op: Visit) -> list[Result]:
    source, groups = _strided(op, "src"), op.lists("reassociation")
    shape = expanded_shape(op, source.shape)

    def expanded(view: View) -> View:
        pairs = zip(view.strides, groups, strict=True)
        strides = [s * span for s, group in pairs for span in row_major([shape[d] for d in group])]
        return view.regridded(shape, strides or row_major(shape))

    op.check_shape(shape, op.result_type)
    return [source.map(expanded)]


@meaning("memref.reshape")
def reshape(op: Visit) -> list[Result]:
    source = _strided(op, "source")
    shape = listed_shape(op, source.shape)
    if source.shape:
        group = range(len(source.shape))
        is_packed = source.holds(lambda view: _is_packed(view, group))
        op.undefined_if(~is_packed, "the elements are not contiguous")
    return [as_type(op, source.map(lambda v: v.regridded(shape, row_major(shape))), op.result_type)]


def _is_packed(view: View, group: Sequence[int]) -> Term:
    stride, is_contiguous = _collapsed_stride(view, group)
    return is_contiguous & (equal(stride, 1) | all_of(below(n, n.like(2)) for n in view.shape))


def _anywhere(view: View, grid: Grid) -> View:
    """A view with this grid, which may reach outside the allocation or repeat its elements."""
    for known in (view.grid, view.allocation.grid):
        if known._replace(is_injective=True, is_inside=True) == grid:
            return View.of(view.allocation, known)
    return View.of(view.allocation, grid._replace(is_injective=grid.is_nested, is_inside=False))


@meaning("memref.reinterpret_cast", *SLICE)
def reinterpret_cast(op: Visit) -> list[Result]:
    (offset,), shape, strides = (op.mixed(name.removeprefix("static_"), name) for name in SLICE)
    op.sizes(shape)

    def moved(view: View) -> View:
        return _anywhere(view, Grid(view.grid.pointer, offset, shape, strides, view.grid.unit))

    return [as_type(op, _strided(op, "source").map(moved), op.result_type)]


@meaning("memref.extract_strided_metadata")
def strided_metadata(op: Visit) -> list[Result]:
    source, type_ = _strided(op, "source"), op.type("source")
    assert isinstance(type_, ShapedType)
    base = source.map(
        lambda v: _anywhere(v, Grid(v.grid.pointer, op.number(0), (), (), v.grid.unit))
    )
    offset, *strides = source.terms(lambda view: stated_layout(op, view, type_))
    return [base, offset, *source.shape, *strides]


@meaning("memref.view")
def view_of_bytes(op: Visit) -> list[Result]:
    shape, shift = op.result_shape(op.integers("sizes")), op.integer("byte_shift")
    unit = byte_count(op.result_sorts)

    def typed(view: View) -> View:
        if view.allocation.sorts != op.sorts("source"):
            raise op.unsupported("on other than bytes")
        pointer = normal(view.place([op.number(0)]).address + shift)
        return _anywhere(view, Grid(pointer, op.number(0), shape, row_major(shape), unit))

    return [_strided(op, "source").map(typed)]
