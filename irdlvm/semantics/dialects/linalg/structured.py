"""`linalg.generic` and the named operations, which all run their body at each point of a space.

The points are taken in row-major order. Where the body only computes, each element of a result
depends on its own points alone, so it can be worked out on demand, whatever the sizes.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

from irdlvm.ir import AffineDim, IntegerAttr, Operation
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import is_empty
from irdlvm.semantics.control import control, leave
from irdlvm.semantics.dialects.linalg.names import STRUCTURED
from irdlvm.semantics.dialects.linalg.space import MEMOIZED, Space, is_indexed
from irdlvm.semantics.frames import Frame, Work, captured_by
from irdlvm.semantics.loops import Carried, nest
from irdlvm.semantics.reductions import loop_over
from irdlvm.semantics.shaped import split, to_tensor
from irdlvm.semantics.slices import Axis, Slice
from irdlvm.semantics.tensors import Index, Tensor
from irdlvm.semantics.values import MAX_ELEMENTS, Datum, Scalar, all_poison, is_buffer
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below, greatest
from irdlvm.terms.language import Term, any_of

# Those of a named operation are all in its maps or its body.
_ATTRIBUTES = (
    "indexing_maps", "iterator_types", "doc", "library_call", "cast", "kind", "strides",
    "dilations", "dimensions", "permutation", MEMOIZED,
)  # fmt: skip

control("linalg.yield")(leave)


@meaning("linalg.index", "dim")
def index_of_point(op: Visit) -> list[Result]:
    """The operation around it has set it already."""
    known = op.frame.values.get(op.operation.results[0])
    if known is None:
        raise op.unsupported("outside the body of a structured operation")
    return [known]


class _Structured:
    def __init__(self, op: Visit) -> None:
        self._op, self._space, self._region = op, Space(op), op.operation.regions[0]
        self._inputs, self._outputs = op.step.groups.values()
        self._captured = {value: op.frame.values[value] for value in captured_by(self._region)}
        block = self._region.blocks[0]
        self._counters = {
            inner.results[0]: dimension.value
            for inner in block.operations
            if inner.name == "linalg.index"
            and isinstance(dimension := inner.attributes["dim"], IntegerAttr)
        }
        used = {v for outer in block.operations for inner in outer.walk() for v in inner.operands}
        self._used = [argument.index for argument in block.arguments if argument in used]
        self._buffers = {i for i in range(len(op.operands)) if is_buffer(op.type(i))}
        self._tensors = [i for i in self._outputs if i not in self._buffers]
        if len(self._tensors) != len(op.step.result_types) or not all(
            is_indexed(op.type(output)) for output in self._outputs
        ):
            raise op.unsupported("where an output is neither a buffer nor a tensor with a result")

    def run(self) -> Work:
        """On buffers, loops are preferred, since they give the terms that its lowering gives."""
        self._check_buffers()
        loops = [self._space.dimensions(output) for output in self._outputs]
        keeps_loops = self._op.machine.keeps_loops
        can_loop = keeps_loops or math.prod(map(greatest, self._space.shape)) <= MAX_ELEMENTS
        has_elements = loops and all(d is not None and {*d} == {*(loops[0] or ())} for d in loops)
        only_computes = all(map(self._only_computes, self._region.blocks[0].operations))
        if has_elements and only_computes and not (self._buffers and can_loop):
            return self._by_elements(sorted(loops[0] or ()))
        # In other cases `_check_buffers` has ruled out races, at far less cost.
        may_race = keeps_loops or None in loops or not only_computes
        return (yield self._by_points(may_race and not self._tensors))

    def _only_computes(self, outer: Operation) -> bool:
        semantics = self._op.layout.semantics

        def is_quiet(inner: Operation) -> bool:
            types = (value.type for value in (*inner.operands, *inner.results))
            is_known = semantics.has_meaning(inner.name) and not semantics.defines(inner.name)
            acts = inner.name == "cf.assert" or semantics.has_trait(inner.name, "call_like")
            is_plain = (is_known and not acts) or semantics.has_trait(inner.name, "pure")
            return is_plain and not any(map(is_buffer, types))

        return all(map(is_quiet, outer.walk()))

    def _check_buffers(self) -> None:
        """Parallel loops must not race, and an output overlaps nothing unless it is in place."""
        op, space = self._op, self._space
        written = [i for i in self._outputs if i in self._buffers]
        for output in written:
            own = {
                d.position
                for s in space.subscripts[output]
                for d in s.walk()
                if isinstance(d, AffineDim)
            }
            missing = (
                n for d, n in enumerate(space.shape) if space.is_parallel[d] and d not in own
            )
            races = any_of(below(op.number(1), size) for size in missing) & ~is_empty(space.shape)
            op.undefined_if(races, "two of its trips race for one element")
        for output, other in product(written, sorted(self._buffers)):
            if other < output and (other in self._used or other in written):
                is_once = len(space.dimensions(output) or ()) == len(space.shape)
                in_place = is_once and space.subscripts[output] == space.subscripts[other]
                a, b = op.buffer(output), op.buffer(other)
                accesses.undefined_if_overlapping(op.machine, a, b, may_coincide=in_place)

    def _body(self, point: Index, values: dict[int, Datum]) -> Work:
        """`values` has those of the arguments that are used."""
        op, frame = self._op, Frame(self._op.frame.instance)
        frame.values.update(self._captured)
        frame.stack = op.frame.stack
        frame.values.update((value, (Scalar(point[d]),)) for value, d in self._counters.items())
        arguments = [values.get(i, ()) for i in range(len(self._region.blocks[0].arguments))]
        return op.machine.region(self._region, arguments, frame)

    def _whole(self, operand: int) -> Tensor:
        op = self._op
        return (
            op.tensor(operand)
            if is_indexed(op.type(operand))
            else Tensor.splat((), op.datum(operand))
        )

    def _by_points(self, checks_races: bool) -> Work:
        op, space, types = self._op, self._space, self._op.step.result_types
        fixed = {i: self._whole(i) for i in self._inputs if i not in self._buffers}
        buffers = {i: op.buffer(i) for i in sorted(self._buffers)}

        def body(point: Index, carried: Carried) -> Work:
            rows = zip(self._tensors, types, carried, strict=True)
            tensors = fixed | {i: to_tensor(op.layout, type_, datum) for i, type_, datum in rows}
            op.machine.operation = op.operation
            values = {
                i: tensors[i].at(space.place(i, point))
                if i in tensors
                else accesses.load(op.machine, buffers[i], space.place(i, point), op.sorts(i))
                for i in self._used
            }
            results = yield self._body(point, values)
            if results is None:
                return None
            op.machine.operation = op.operation
            for i, value in zip(self._outputs, results, strict=True):
                if i in tensors:
                    tensors[i] = tensors[i].with_element(space.place(i, point), value)
                else:
                    accesses.store(op.machine, buffers[i], space.place(i, point), value)
            return op.held((tensors[i] for i in self._tensors), types)

        def level(point: Index, carried: Carried) -> Work:
            if len(point) == len(space.shape):
                return body(point, carried)
            ranges = [(op.number(0), space.shape[len(point)], op.number(1))]
            is_parallel = checks_races and space.is_parallel[len(point)]
            return nest(
                op.machine,
                op.operation,
                ranges,
                carried,
                lambda i, own: level(point + i, own),
                is_parallel,
            )

        return level((), [*map(op.datum, self._tensors)])

    def _by_elements(self, outer: Sequence[int]) -> list[Result]:
        """The outputs are all indexed by these loops."""
        op, space = self._op, self._space
        inner = [d for d in range(len(space.shape)) if d not in outer]
        inputs = {i: self._whole(i) for i in self._used if i in self._inputs}
        starts = [*map(op.tensor, self._outputs)]

        def element(index: Index) -> Datum:
            def point_at(rest: Sequence[Term]) -> Index:
                own = dict(zip((*outer, *inner), (*index, *rest), strict=True))
                return tuple(own[d] for d in sorted(own))

            def body(rest: Index, totals: Carried) -> Work:
                point = point_at(rest)
                values = {i: tensor.at(space.place(i, point)) for i, tensor in inputs.items()}
                return self._body(point, values | dict(zip(self._outputs, totals, strict=True)))

            first = point_at([op.number(0)] * len(inner))
            totals = [
                start.at(space.place(i, first))
                if inner or i in self._used
                else all_poison(op.sorts(i))
                for i, start in zip(self._outputs, starts, strict=True)
            ]
            work = loop_over(op, [space.shape[d] for d in inner], totals, body)
            return sum(op.machine.run(work) or totals, ())

        every = op.tabulate([space.shape[d] for d in outer], element)
        parts = split(every, [len(op.sorts(i)) for i in self._outputs])
        results: list[Result] = []
        for output, start, part in zip(self._outputs, starts, parts, strict=True):
            result = self._placed(output, outer, part, start)
            if output in self._buffers:
                accesses.write_all(op.machine, op.buffer(output), result)
            else:
                results.append(result)
        return results

    def _placed(self, output: int, outer: Sequence[int], part: Tensor, start: Tensor) -> Tensor:
        """A constant subscript leaves the other elements as they were."""
        op, subscripts = self._op, self._space.subscripts[output]
        axes = {s.position: axis for axis, s in enumerate(subscripts) if isinstance(s, AffineDim)}
        corner = self._space.place(output, [op.number(0)] * len(self._space.shape))
        window = Slice(
            corner,
            tuple(Axis(axes[d], n, op.number(1)) for d, n in zip(outer, part.shape, strict=True)),
        )
        if len(axes) == len(subscripts):
            return Tensor(start.shape, lambda index: part.at([index[axes[d]] for d in outer]))
        return window.insert(part, start)


@meaning(" ".join(f"linalg.{name}" for name in STRUCTURED.split()), *_ATTRIBUTES)
def structured(op: Visit) -> Work:
    return _Structured(op).run()
