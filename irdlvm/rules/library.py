"""The functions of docs/rules.md that are written as rules themselves."""

from __future__ import annotations

from irdlvm.irdl.model import Rule

# A name that ends in a number is for calls with that many arguments.
_TEXT = """
def abs(x): return -x if x < 0 else int(x)
def bool(x): return not not x
def list(items): return [x for x in items]
def min_2(x, y): return int(x if x <= y else y)
def max_2(x, y): return int(x if x >= y else y)
def min(items): return sorted(items)[0]
def max(items): return sorted(items)[-1]
def all(items): return all(x for x in items)
def any(items): return any(x for x in items)
def zip_2(a, b): return [(a[i], b[i]) for i in range(min(len(a), len(b)))]
def zip_3(a, b, c): return [(a[i], b[i], c[i]) for i in range(min([len(a), len(b), len(c)]))]
def enumerate(items): return zip(range(len(items)), items)
def reversed(items): return [items[-1 - i] for i in range(len(items))]

def sum(items):
    total = 0
    for x in items:
        total += x
    return total

def prod(items):
    total = 1
    for x in items:
        total *= x
    return total

def integer(width, signedness="signless"): return build("!builtin.integer", width, signedness)
def tensor(shape, element, encoding=None):
    return build("!builtin.tensor", sizes(shape), element, encoding)
def memref(shape, element, layout=None, space=None):
    return build("!builtin.memref", sizes(shape), element, layout, space)
def vector(shape, element, scalable=None):
    if scalable:
        shape = [-size if is_scalable else size for size, is_scalable in zip(shape, scalable)]
    return build("!builtin.vector", sizes(shape), element)
def strided(strides, offset=0): return build("#builtin.strided_layout", strides, offset)
def integer_attribute(value, type): return build("#builtin.integer", value, type)
def dense_array(values, element): return build("#builtin.dense_array", values, element)
def float_attribute(value, type): return build("#builtin.float", value, type)
def dense(values, type): return build("#builtin.dense_int_or_fp_elements", values, type)
def dictionary(entries): return build("#builtin.dictionary", entries)
def affine_dim(position): return build("#builtin.affine_dim", position)
def affine_symbol(position): return build("#builtin.affine_symbol", position)
def affine_constant(value): return build("#builtin.affine_constant", value)
def affine_map(dimensions, symbols, results):
    return build("#builtin.affine_map", dimensions, symbols, results)

def effects(operation):
    kinds = [x for x in ["allocate", "free", "read", "write"] if has_trait(operation, x)]
    return kinds if has_trait(operation, "known_effects") else None

def segment(operation, number):
    lengths = operation.attributes["operandSegmentSizes"]
    start = sum(lengths[:number])
    return operation.operands[start : start + lengths[number]]

def compatible(a, b):
    if a == b or not (isa(a, "shaped") and isa(b, "shaped")):
        return isa(a, "shaped") == isa(b, "shaped")
    if not (isa(a, "ranked") and isa(b, "ranked")):
        return True
    return a.rank == b.rank and all(
        x == y or x == DYNAMIC or y == DYNAMIC for x, y in zip(a.shape, b.shape))

def _is_inferred(found, inferred):
    if is_list(found) and not is_list(inferred):
        return all(each == inferred for each in found)
    return found is None or found == inferred
"""
LIBRARY = Rule(tuple(_TEXT.splitlines()))
