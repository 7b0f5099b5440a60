import pickle

import pytest
from support.patterns import BITS, example

from irdlvm.ir import I32
from irdlvm.ir.editable import EditableOperation, clone, finish_function, new_function
from irdlvm.printer import print_ir

PROGRAM = """func.func @f(%x: i32, %c: i1) -> i32 {
  cf.br ^first
^second(%y: i32 loc("argument")):
  %r = scf.if %c -> i32 { scf.yield %early : i32 } else { scf.yield %y : i32 }
  return %r : i32
^first:
  %early = bits.rotl %x, %x : i32 loc("rotate")
  cf.br ^second(%early : i32)
}"""


@pytest.mark.parametrize("copy", [clone, lambda root: pickle.loads(pickle.dumps(clone(root)))])
def test_a_copy_prints_like_the_original(copy):
    context = example(BITS).context
    root = context.parse(f"module {{ {PROGRAM} }}").checked()
    assert print_ir(copy(root), context, debug_info=True) == print_ir(
        root, context, debug_info=True
    )


def test_uses_follow_edits():
    _, body = new_function("f", [I32, I32])
    x, y = body.arguments
    first = body.append(EditableOperation("arith.addi", [x, x], [I32]))
    last = body.append(EditableOperation("arith.muli", [first.results[0], x], [I32]))
    middle = body.insert(EditableOperation("arith.subi", [x, y], [I32]), before=last)
    assert list(body.operations) == [first, middle, last]
    first.results[0].replace_uses(middle.results[0])
    first.erase()
    assert list(body.operations) == [middle, last]
    assert set(x.uses) == {(middle, 0), (last, 1)}
    assert middle.is_used
    assert not last.is_used


def test_a_long_function_pickles_without_recursion():
    function, body = new_function("f", [I32])
    (value,) = body.arguments
    for _ in range(5000):
        (value,) = body.append(EditableOperation("math.absi", [value], [I32])).results
    finish_function(function, [value])
    assert len(list(pickle.loads(pickle.dumps(function)).walk())) == 5002
