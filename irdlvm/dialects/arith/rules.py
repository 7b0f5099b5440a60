"""The rules of `arith` that IRDL cannot state."""

from __future__ import annotations

from irdlvm.ir.attributes import Attribute, DenseElementsAttr, ShapedType


def splat_if_scalable(constant: Attribute) -> bool:
    """A vector whose length is not known has no list of elements, only one value for all."""
    type_ = constant.parameters[0] if constant.parameters else None
    if not isinstance(type_, ShapedType) or type_.kind != "!builtin.vector":
        return True
    is_splat = isinstance(constant, DenseElementsAttr) and constant.is_splat
    return is_splat or all(size >= 0 for size in type_.shape or ())


PREDICATES = {"arith.splat_if_scalable": splat_if_scalable}
