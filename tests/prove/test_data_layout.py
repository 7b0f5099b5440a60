"""A module's data layout can give `index` a width at which nothing was proved."""

import pytest
from support.patterns import names, patterns, pdl, semantics_of

from irdlvm.prove import prove_modules
from irdlvm.rewrite.lowering import NotLowered, lower
from irdlvm.semantics import Undecided, run_function
from irdlvm.synth import improve
from irdlvm.targets import Target

SEMANTICS = semantics_of(allow_unregistered=True)
NARROW = "dlti.dl_spec = #dlti.dl_spec<index = 16 : i32>"


def program(attributes, result="%r"):
    return SEMANTICS.context.parse(f"""module attributes {{{attributes}}} {{ module @inner {{
      func.func @f(%x: i32) -> i32 {{
        %i = arith.index_cast %x : i32 to index
        %r = arith.index_cast %i : index to i32
        return {result} : i32
      }}
    }} }}""")


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("", "", "proved"),
        (NARROW, NARROW, "undecided"),
        ("", NARROW, "undecided"),
        ("some.mode = 1", "", "undecided"),
    ],
)
def test_an_attribute_of_a_module_is_not_ignored(before, after, verdict):
    (outcome,) = prove_modules(SEMANTICS, program(before), program(after, "%x"))
    assert outcome.verdict == verdict


def test_nothing_is_run_at_the_wrong_width():
    function = next(o for o in program(NARROW).checked().walk() if o.name == "func.func")
    with pytest.raises(Undecided, match="dl_spec"):
        run_function(SEMANTICS, function, [1 << 16])


def test_nothing_is_lowered_under_a_data_layout():
    match = (
        "%t = type : i32; %u = type : index; %x = operand : %t;"
        "%i = arith.index_cast(%x) -> %u; %root = arith.index_cast(%i) -> %t"
    )
    rules = patterns(SEMANTICS, pdl(match, "%x"))
    assert lower(SEMANTICS, program(""), rules).applied
    with pytest.raises(NotLowered, match=r"'some\.mode' of the module"):
        lower(SEMANTICS, program("some.mode = 1"), rules)
    with pytest.raises(NotLowered, match="data layout"):
        lower(SEMANTICS, program(NARROW), rules)


def test_nothing_is_improved_under_a_data_layout():
    target = Target.of_names(SEMANTICS.context, ["arith.addi"])
    better = improve(SEMANTICS, target, program(NARROW).checked())
    assert names(better) == ["arith.index_cast"] * 2
    assert "data layout" in better.unfinished[0].message
