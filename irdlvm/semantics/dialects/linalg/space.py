"""The iteration space of a structured operation, and where each point is in each operand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from irdlvm.dialects.linalg.loops import loops_of
from irdlvm.ir import AffineBinary, AffineConstant, AffineDim, AffineExpr, Attribute, ShapedType
from irdlvm.semantics.buffers import is_empty
from irdlvm.semantics.dialects.affine.expressions import Arithmetic
from irdlvm.semantics.dialects.affine.integers import Integer
from irdlvm.semantics.elements import undefined_if_any
from irdlvm.semantics.tensors import Index
from irdlvm.semantics.values import Scalar
from irdlvm.semantics.visits import Visit
from irdlvm.terms.indices import same_index
from irdlvm.terms.language import Term, any_of

MEMOIZED = "linalg.memoized_indexing_maps"  # MLIR trusts it, so it must be right.
_OUTSIDE = "an operand is too small for its indexing map"


def is_indexed(type_: Attribute) -> bool:
    """Any other operand, even a vector, is passed whole to the body."""
    return isinstance(type_, ShapedType) and type_.kind != "!builtin.vector"


def _grows(expression: AffineExpr) -> bool:
    """Whether it is plain that it is least at the first point, and greatest at the last."""
    if not isinstance(expression, AffineBinary):
        return True
    if expression.operator == "add":
        return _grows(expression.left) and _grows(expression.right)
    is_scaled = isinstance(expression.right, AffineConstant) and expression.right.value > 0
    return expression.operator != "mod" and is_scaled and _grows(expression.left)


class Space:
    """Making it checks the shapes of the operands."""

    def __init__(self, op: Visit) -> None:
        loops = loops_of(op.operation, op.layout.semantics.context)
        if loops is None or any(map_.symbol_count for map_ in loops.indexing_maps):
            raise op.unsupported("without its indexing maps, or where they have symbols")
        if MEMOIZED in op.attributes and op.attributes[MEMOIZED].parameters != loops.indexing_maps:
            raise op.unsupported(f"where '{MEMOIZED}' are not its own maps")
        self._op = op
        self.subscripts = [map_.results for map_ in loops.indexing_maps]
        self.is_parallel = [kind == "parallel" for kind in loops.iterator_types]
        axes = [
            axis
            for operand, own in enumerate(self.subscripts)
            if is_indexed(op.type(operand))
            for axis in zip(own, op.shape(operand), strict=True)
        ]
        sizes: dict[int, Term] = {}
        for subscript, size in axes:
            if isinstance(subscript, AffineDim):
                known = sizes.setdefault(subscript.position, size)
                op.undefined_if(~same_index(known, size), "the sizes of its operands differ")
                if known.value is None and size.value is not None:
                    sizes[subscript.position] = size
        if len(sizes) != len(self.is_parallel):
            raise op.unsupported("where no operand gives the size of a loop")
        self.shape: Index = tuple(sizes[d] for d in sorted(sizes))
        for subscript, size in dict.fromkeys(axes):
            if not isinstance(subscript, AffineDim):
                self._check_within(subscript, size)

    def _check_within(self, subscript: AffineExpr, size: Term) -> None:
        op, is_outside = self._op, partial(self._is_outside, subscript, size)
        if _grows(subscript):
            ends = ([n.like(0) for n in self.shape], [n - 1 for n in self.shape])
            op.undefined_if(~is_empty(self.shape) & any_of(map(is_outside, ends)), _OUTSIDE)
        else:
            undefined_if_any(op.machine, self.shape, is_outside, _OUTSIDE)

    def _is_outside(self, subscript: AffineExpr, size: Term, point: Sequence[Term]) -> Term:
        math = Arithmetic(self._op)
        return ~_value(math, subscript, point).is_within(Integer.of(size)) | math.is_faulty

    def place(self, operand: int, point: Sequence[Term]) -> Index:
        math = Arithmetic(self._op)
        return tuple(
            point[s.position] if isinstance(s, AffineDim) else _value(math, s, point).wrapped
            for s in self.subscripts[operand]
        )

    def dimensions(self, operand: int) -> list[int] | None:
        """The loops that index it, if each subscript is a loop of its own or a constant."""
        own = [s for s in self.subscripts[operand] if not isinstance(s, AffineConstant)]
        loops = [s.position for s in own if isinstance(s, AffineDim)]
        return loops if len({*loops}) == len(own) else None


def _value(math: Arithmetic, subscript: AffineExpr, point: Sequence[Term]) -> Integer:
    return math.evaluate(subscript, [(Scalar(i),) for i in point], len(point))
