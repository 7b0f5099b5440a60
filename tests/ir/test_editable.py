import pickle

import pytest
from support.patterns import BITS, example

from irdlvm import Context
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


def chain():
    function, body = new_function("f", [I32])
    first = body.append(EditableOperation("math.absi", body.arguments, ["i32"]))
    second = body.append(EditableOperation("math.ctlz", first.results, ["i32"]))
    finish_function(function, second.results)
    return function, body, first, second


def test_splitting_and_inlining_undo_each_other():
    function, body, first, second = chain()
    before = list(body.operations)
    rest = body.split_before(second)
    assert function.regions[0].blocks == [body, rest]
    first.result.replace_uses(rest.add_argument("i32"))
    branch = body.append(EditableOperation("cf.br", first.results, successors=[rest]))
    assert Context().verify(function).ok
    with pytest.raises(ValueError, match="still branches"):
        rest.erase()
    rest.inline_before(branch, branch.operands)
    branch.erase()
    assert list(body.operations) == before
    assert first.result.users == [second]
    assert Context().verify(function).ok


def test_moving_and_replacing():
    function, body, first, second = chain()
    first.move_after(second)
    second.move_before(second)
    second.move_after(second)
    assert list(body.operations)[:2] == [second, first]
    new = EditableOperation("math.cttz", body.arguments, [I32])
    second.replace_with(new)
    assert [op.name for op in function.walk_post_order()] == [
        *("math.cttz", "math.absi", "func.return", "func.func")
    ]
    assert new.is_used
    assert not first.is_used


@pytest.mark.parametrize(
    ("error", "edit"),
    [
        (ValueError, lambda f, body, a, b: a.erase()),
        (ValueError, lambda f, body, a, b: body.erase_argument(0)),
        (ValueError, lambda f, body, a, b: body.append(f)),
        (ValueError, lambda f, body, a, b: body.insert(a, before=f)),
        (ValueError, lambda f, body, a, b: a.move_before(f)),
        (ValueError, lambda f, body, a, b: a.replace_with([])),
        (ValueError, lambda f, body, a, b: a.replace_with(b)),
        (ValueError, lambda f, body, a, b: body.inline_before(a, a.results)),
        (ValueError, lambda f, body, a, b: EditableOperation("a.b", a.results, regions=f.regions)),
        (ValueError, lambda f, body, a, b: f.result),
        (TypeError, lambda f, body, a, b: b.set_operand(0, a)),
        (TypeError, lambda f, body, a, b: a.attributes.update(n=1)),
        (TypeError, lambda f, body, a, b: body.add_argument("1")),
        (TypeError, lambda f, body, a, b: a.result.replace_uses(None)),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(error, edit):
    parts = chain()
    before = print_ir(parts[0], Context())
    with pytest.raises(error):
        edit(*parts)
    assert print_ir(parts[0], Context()) == before
    assert parts[2].result.users == [parts[3]]


def test_a_walk_takes_regions_in_their_order_whatever_the_syntax():
    text = """func.func @f(%n: index) {
      scf.index_switch %n case 1 { arith.constant 1 : i8  scf.yield }
      default { arith.constant 2 : i8  scf.yield }
      return }"""
    parsed = Context().parse(text).checked()
    for root in (parsed, clone(parsed)):
        assert [op.attributes["value"].value for op in root.walk() if op.results] == [2, 1]
