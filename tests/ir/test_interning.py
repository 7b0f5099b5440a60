import gc
import sys
import weakref

from irdlvm.interp import WeakTable
from irdlvm.ir import Attribute, StringAttr
from irdlvm.terms.language import variable
from irdlvm.terms.primitives import Sort


class Value:
    pass


def test_a_value_is_kept_while_something_else_holds_it():
    table, first = WeakTable(), Value()
    assert table.get("key") is None
    assert table.setdefault("key", first) is first
    assert table.setdefault("key", Value()) is first
    assert (table.get("key"), len(table)) == (first, 1)
    del first
    assert (table.get("key"), len(table)) == (None, 0)


def test_a_value_that_replaces_a_dying_one_is_not_forgotten_with_it():
    table, old, new = WeakTable(), Value(), Value()
    table.setdefault("key", old)
    weakref.finalize(old, table.setdefault, "key", new)  # The latest callback is called first.
    del old
    assert table.get("key") is new


def test_freeing_runs_no_python_code_that_could_swallow_a_ctrl_c():
    values = [StringAttr.get("used only here"), variable(Sort(8), "used only here")]
    watched, events = [weakref.ref(value) for value in values], []
    gc.collect()
    sys.setprofile(lambda frame, event, argument: events.append(event))
    del values
    sys.setprofile(None)
    assert [reference() for reference in watched] == [None, None]
    assert "call" not in events


def test_a_long_chain_is_freed_whole():
    chain = StringAttr.get("the innermost")
    innermost = weakref.ref(chain)
    for _ in range(100_000):
        chain = Attribute("#builtin.array", (chain,))
    del chain
    assert innermost() is None
