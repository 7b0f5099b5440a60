"""What a proof covers: widths, shapes, types, lengths and parameters, and the bounds on them."""

import pytest
from support.instances import UNARY, cases, dialect, operation
from support.patterns import binary, pdl, prove, semantics_of

from irdlvm.diagnostics import LoadError
from irdlvm.ir import IntegerAttr
from irdlvm.prove import Options

BOX = """irdl.type @box {
    %a = irdl.is i8  %b = irdl.is f32  %e = irdl.any_of(%a, %b)
    %r = irdlvm.range from 2 to 3  %i = irdl.is i64  %o = irdlvm.type_of(%i)
    %n = irdl.all_of(%r, %o)
    irdl.parameters(element: %e, size: %n)
}"""
INTEGER = '%t = irdlvm.class "signless_integer"'
INTEGERS = '%s = irdlvm.class "signless_integer" %t = irdlvm.elementwise(%s)'
SAME = cases((", irdlvm.generic = [i32]", "andi"))
XY = "%t = type; %x = operand; %y = operand; "


def widths(bounds):
    return (
        f'%r = irdlvm.range {bounds} %w = irdlvm.width(%r) %s = irdlvm.class "signless_integer" '
        "%t = irdl.all_of(%s, %w)"
    )


def generic(body, name="d.op", arguments="%x: i32"):
    return f"""func.func @{name[2:]}({arguments}) -> i32
        attributes {{irdlvm.defines = "{name}", irdlvm.generic = [i32]}} {{
      {body}
      return %y : i32
    }}"""


def wrong_at(width):
    """It gives its operand at every other width."""
    return generic(f"""
      %ones = arith.constant -1 : i32
      %width = math.ctpop %ones : i32
      %k = arith.constant {width} : i32
      %is = arith.cmpi eq, %width, %k : i32
      %y = arith.select %is, %ones, %x : i32""")


def dropped(constraints, meaning, *others, **options):
    """The result of replacing `d.op` by its operand."""
    semantics = semantics_of(dialect(*others, operation("op", constraints)), meaning)
    return prove(pdl(UNARY, "%x"), semantics, options=Options(**options))


@pytest.mark.parametrize(
    ("constraints", "types"),
    [
        ("%a = irdl.is i3 %b = irdl.is i128 %t = irdl.any_of(%a, %b)", {"i3", "i128"}),
        (
            "%a = irdl.is f16 %b = irdl.is f64 %e = irdl.any_of(%a, %b) "
            '%t = irdl.parametric "builtin.complex"<%e>',
            {"complex<f16>", "complex<f64>"},
        ),
        ("%t = irdl.base @d::@box", {f"!d.box<{e}, {n}>" for e in ("i8", "f32") for n in (2, 3)}),
    ],
)
def test_finitely_many_types_are_listed(constraints, types):
    result = dropped(constraints, "", BOX)
    assert {text.replace(" : i64", "") for text in result.types} == types
    assert not result.every


def test_shared_branches_are_not_searched_again():
    chain = "".join(f"%c{n + 1} = irdl.any_of(%c{n}, %c{n})\n" for n in range(60))
    assert dropped(f"%c0 = irdl.is i8\n{chain}%t = irdl.any_of(%c60)", SAME).types == ("i8",)


def test_an_argument_covers_every_width_and_shape():
    assert prove(binary("arith.addi", "arith.addi", operands="%y, %x")).summary() == (
        "@p: proved at every width and shape\n  not for i0, which has no meaning"
    )


@pytest.mark.parametrize("width", [9, 24, 63, 65, 128])
def test_a_fault_at_one_width_is_found(width):
    assert f"at i{width}: refuted" in dropped(widths("from 9"), wrong_at(width)).summary()


def test_a_fault_at_a_width_that_is_not_tried_is_not_proved_away():
    result = dropped(widths("from 9"), wrong_at(77))
    assert (result.verdict, result.remedy) == ("undecided", ("--max-width", "64"))
    assert "it holds up to a width of 64" in result.summary()
    bounded = dropped(widths("from 9"), wrong_at(77), max_width=76)
    assert (bounded.verdict, bounded.scope) == ("proved", ("only up to a width of 76",))
    assert dropped(widths("from 9"), wrong_at(77), max_width=77).verdict == "refuted"
    assert dropped(widths("from 70 to 80"), wrong_at(77)).verdict == "refuted"
    assert dropped(widths("from 9"), wrong_at(77), types=("i32", "i200")).types == ("i32", "i200")


def test_a_constant_that_does_not_fit_a_narrow_type_is_not_wrapped():
    masked = generic("%k = arith.constant 255 : i32 %y = arith.andi %x, %k : i32")
    assert dropped(widths("from 8 to 8"), masked).verdict == "proved"
    assert "at i16: refuted" in dropped(widths("from 8"), masked).summary()
    assert dropped(widths("from 2 to 8"), masked).verdict == "undecided"


@pytest.mark.parametrize("special", ["i13", "i1000", "vector<7xi8>", "tensor<3x3xi1>"])
@pytest.mark.parametrize("matched", ["d.op", "d.outer"])
def test_a_type_with_a_definition_of_its_own_is_checked(matched, special):
    text = dialect(*(operation(name, INTEGERS) for name in ("op", "outer")))
    meaning = generic("%y = arith.andi %x, %x : i32")
    meaning += generic('%y = "d.op"(%x) : (i32) -> i32', "d.outer")
    meaning += cases(("", "addi")).replace("i32", special)
    result = prove(pdl(UNARY.replace("d.op", matched), "%x"), semantics_of(text, meaning))
    assert f"at {special}: refuted" in result.summary()


def test_a_definition_for_two_equal_types_is_checked():
    op = """irdl.operation @op {
        %t = irdlvm.class "signless_integer" %u = irdlvm.class "signless_integer"
        irdl.operands(x: %t, z: %u) irdl.results(y: %t)
    }"""
    meaning = generic("%y = arith.addi %x, %z : i32", arguments="%x: i32, %z: i32")
    meaning += """func.func @two(%x: i32, %z: i16) -> i32
        attributes {irdlvm.defines = "d.op", irdlvm.generic = [i32, i16]} { return %x : i32 }"""
    match = "%t = type; %x = operand; %z = operand; %root = d.op(%x, %z) -> %t"
    result = prove(pdl(match, "%x"), semantics_of(dialect(op), meaning))
    assert "at i8: refuted" in result.summary()


@pytest.mark.parametrize(
    ("bounds", "summary"),
    [
        ("from 1 to 2", "@p: proved at i2, i1"),
        ("to 2", "@p: proved at i2, i1\n  not for i0, which has no meaning"),
        ("to 0", "@p: undecided"),
    ],
)
def test_a_width_of_zero_is_left_out_and_that_is_said(bounds, summary):
    assert dropped(widths(bounds), SAME).summary() == summary


@pytest.mark.parametrize(
    ("constraints", "example"),
    [
        (widths("from 1 to 100"), "i128"),
        ('%t = irdl.base "!builtin.vector"', "i8"),
        ('%s = irdlvm.class "static_shape" %i = irdl.base "!builtin.integer" '
         "%t = irdl.any_of(%s, %i)", "tensor<*x"),
    ],
)  # fmt: skip
def test_a_created_operation_must_accept_every_matched_type(constraints, example):
    text = dialect(operation("op", INTEGER if "range" in constraints else INTEGERS))
    text = text[:-1] + operation("new", constraints) + "}"
    result = prove(pdl(UNARY, "%new = d.new(%x) -> %t; %new"), semantics_of(text))
    assert result.verdict == "invalid"
    assert f"when it matches at {example}" in str(result.diagnostics[0])


def test_types_that_may_differ_are_not_equal_by_chance():
    for open_ in (INTEGER, "%t = irdl.any", "%s = irdl.is i8 %t = irdlvm.element(%s)"):
        op = f"""irdl.operation @op {{
            {open_} {open_.replace("%t", "%u").replace("(%s", "(%e").replace("%s", "%e")}
            irdl.operands(x: %t) irdl.results(y: %u)
        }}"""
        assert prove(pdl(UNARY, "%x"), semantics_of(dialect(op))).verdict == "invalid"


def test_related_widths():
    match = "%t = type; %u = type; %x = operand : %t; %e = arith.extsi(%x) -> %u;"
    assert prove(pdl(match + "%root = arith.trunci(%e) -> %t", "%x")).every == ("width", "shape")
    match = "%t = type; %u = type; %x = operand : %t; %n = arith.trunci(%x) -> %u;"
    assert prove(pdl(match + "%root = arith.extsi(%n) -> %t", "%x")).verdict == "refuted"


def test_every_float_format_is_an_instance():
    match = "%t = type; %x = operand; %n = arith.negf(%x) -> %t; %root = arith.negf(%n) -> %t"
    assert {"f32", "f80", "tf32", "f4E2M1FN"} <= set(prove(pdl(match, "%x")).types)
    narrow = prove(pdl(match, "%x"), options=Options(max_width=32))
    assert "f32" in narrow.types
    assert "f64" not in narrow.types


def test_values_of_any_type_may_be_selected():
    match = XY + "%c = operand; %in = arith.select(%c, %x, %y) -> %t;"
    right = prove(pdl(match + "%root = arith.select(%c, %in, %y) -> %t", "%in"))
    assert right.summary() == "@p: proved at every type and shape"
    assert prove(pdl(match + "%root = arith.select(%c, %in, %x) -> %t", "%in")).verdict == "refuted"


def test_a_type_without_a_meaning_is_not_passed_over():
    result = dropped("%t = irdl.any", SAME)
    assert (result.verdict, result.remedy[0]) == ("undecided", "--type")
    assert dropped("%t = irdl.any", SAME, types=result.remedy[1::2]).verdict == "proved"
    match = "%t = type; %u = type; %x = operand : %t; %bits = arith.bitcast(%x) -> %u;"
    text = pdl(match + "%root = arith.bitcast(%bits) -> %t", "%x")
    assert "memref" in prove(text, options=Options(max_width=4)).summary()
    listed = prove(text, options=Options(types=("i32", "f32")))
    assert (listed.verdict, set(listed.types)) == (
        "proved",
        {"i32", "f32", "(i32, f32)", "(f32, i32)"},
    )


def test_a_scalar_condition_is_not_taken_for_a_mask():
    """Only a mask may be combined with the values."""
    op = """irdl.operation @pick {
        %i = irdl.is i1 %v = irdl.base "!builtin.vector" %e = irdlvm.element(%i)
        %t = irdl.all_of(%v, %e) %c = irdl.any_of(%i, %t)
        irdl.operands(c: %c, x: %t) irdl.results(y: %t)
    }"""
    match = "%t = type; %c = operand; %x = operand; %root = d.pick(%c, %x) -> %t"
    result = prove(pdl(match, "%n = arith.andi(%c, %x) -> %t; %n"), semantics_of(dialect(op)))
    assert result.verdict == "invalid"


def test_an_empty_tensor_excuses_no_undefined_scalar():
    """At any element the source divides by %s, but a tensor may have none."""
    op = """irdl.operation @op {
        %i = irdl.is i8 %b = irdl.is i1 %k = irdl.base "!builtin.tensor" %e = irdlvm.element(%i)
        %t = irdl.all_of(%k, %e) irdl.operands(x: %t, s: %b) irdl.results(y: %t)
    }"""
    meaning = generic(
        """%zero = arith.constant 0 : i32 %one = arith.constant 1 : i32
        %d = arith.select %s, %one, %zero : i32 %y = arith.divui %x, %d : i32""",
        arguments="%x: i32, %s: i1",
    )
    match = "%t = type; %x = operand; %s = operand; %root = d.op(%x, %s) -> %t"
    semantics = semantics_of(dialect(op), meaning)
    assert prove(pdl(match, "%x"), semantics).summary() == "@p: proved at every shape"
    result = prove(
        pdl(match, "%q = arith.divui(%s, %s); %x"), semantics, options=Options(timeout=8)
    )
    assert result.verdict == "undecided"
    assert result.remedy[0] == "--max-size"


def test_tensors_that_may_differ_in_size_are_not_combined():
    op = """irdl.operation @first {
        %i = irdl.is i8 %t = irdlvm.elementwise(%i) irdl.operands(x: %t, z: %t) irdl.results(y: %t)
    }"""
    meaning = generic("%y = arith.andi %x, %x : i32", "d.first", "%x: i32, %z: i32")
    match = "%t = type; %x = operand; %z = operand; %root = d.first(%x, %z) -> %t"
    semantics = semantics_of(dialect(op), meaning)
    assert prove(pdl(match, "%x"), semantics).verdict == "proved"
    combined = pdl(match, "%unused = arith.andi(%x, %z) -> %t; %x")
    assert prove(combined, semantics).verdict == "undecided"
    assert prove(combined, semantics, options=Options(max_size=2)).verdict == "proved"


def firsts(count, wrong=()):
    """Definitions of `d.op` for up to so many more operands."""
    return "".join(
        cases(("", "addi" if n in wrong else "andi")).replace(
            "@f0(%x: i32", f"@f{n}(%x: i32" + "".join(f", %r{i}: i32" for i in range(n))
        )
        for n in range(count + 1)
    )


@pytest.mark.parametrize(
    ("rest", "meaning", "max_size", "verdict"),
    [
        ("%t", firsts(6), None, "undecided"),
        ("%t", firsts(6), 6, "proved"),
        ("%t", firsts(6), 7, "undecided"),
        ("%t", firsts(6, wrong=[6]), None, "refuted"),
        ("%t", firsts(6, wrong=[6]), 5, "proved"),
        ("%few", firsts(2), None, "proved"),
    ],
)
def test_a_range_is_covered_only_up_to_a_bound(rest, meaning, max_size, verdict):
    op = f"""irdl.operation @op {{
        %t = irdl.is i32 %e = irdlvm.each(%t) %r = irdlvm.range to 2 %l = irdlvm.length(%r)
        %few = irdl.all_of(%e, %l) irdl.operands(x: %t, rest: variadic {rest}) irdl.results(y: %t)
    }}"""
    match = (
        '%t = type; %x = operand; %rest = operands; %root_op = operation "d.op"'
        "(%x, %rest : !pdl.value, !pdl.range<value>) -> (%t : !pdl.type)"
    )
    semantics = semantics_of(dialect(op), meaning)
    result = prove(pdl(match, "%x"), semantics, options=Options(max_size=max_size))
    assert result.verdict == verdict
    assert result.remedy == (("--max-size", "6") if verdict == "undecided" else ())


MODULUS = """irdl.type @mod {
    %i = irdl.is i32 %v = irdlvm.range from 2 to 100000
    %q = irdl.parametric "#builtin.integer"<%v, %i> irdl.parameters(q: %q)
}"""


def modular(limit):
    """`d.op` gives its operand unless the modulus is at least `limit`."""
    return f"""
    func.func private @mod(!d.mod<7 : i32>) -> i32
        attributes {{irdlvm.represents, irdlvm.generic = [7 : i32]}}
    func.func @op(%x: i32, %q: i32 {{irdlvm.parameter = "q"}}) -> i32
        attributes {{irdlvm.defines = "d.op"}} {{
      %k = arith.constant {limit} : i32
      %is = arith.cmpi uge, %q, %k : i32
      %y = arith.select %is, %q, %x : i32
      return %y : i32
    }}"""


def test_a_parameter_takes_every_value_that_its_type_allows():
    right = dropped("%t = irdl.base @d::@mod", modular(100001), MODULUS)
    assert right.summary() == "@p: proved at every parameter"
    assert dropped("%t = irdl.base @d::@mod", modular(100000), MODULUS).verdict == "refuted"


def test_a_verifier_narrows_the_instances():
    text = dialect(operation("op", widths("from 9 to 40")))
    for refused, verdict in ((24, "proved"), (25, "refuted")):
        semantics = semantics_of(text, wrong_at(24))
        semantics.context.register_verifier(
            "d.op", lambda op, n=refused: "is refused" if op.results[0].type.width == n else None
        )
        assert prove(pdl(UNARY, "%x"), semantics).verdict == verdict


def test_a_verifier_narrows_the_values_of_a_parameter():
    text = dialect(MODULUS.replace("100000", "500"), operation("op", "%t = irdl.base @d::@mod"))
    for limit, verdict in ((400, "proved"), (401, "refuted")):
        semantics = semantics_of(text, modular(400))
        semantics.context.register_verifier(
            "!d.mod", lambda type_, n=limit: "is big" if type_.parameters[0].value >= n else None
        )
        assert prove(pdl(UNARY, "%x"), semantics).verdict == verdict


def test_a_created_operation_with_a_verifier_is_checked_at_each_instance():
    meaning = SAME + SAME.replace("d.op", "d.new").replace("@f0", "@new")
    semantics = semantics_of(dialect(operation("op", INTEGER), operation("new", INTEGER)), meaning)
    semantics.context.register_verifier(
        "d.new", lambda op: "is refused" if op.results[0].type.width == 70 else None
    )
    text = pdl(UNARY, "%new = d.new(%x) -> %t; %new")
    verdicts = [
        prove(text, semantics, options=Options(max_width=n)).verdict for n in (None, 69, 70)
    ]
    assert verdicts == ["undecided", "proved", "invalid"]


def test_a_pattern_on_a_type_with_a_parameter_view_can_match():
    constraints = '%n = irdl.is 4 %t = irdl.parametric "other.box"<%n>'
    semantics = semantics_of(allow_unregistered=True)
    semantics.context.register_view("other.box", lambda type_: [IntegerAttr.get(4)])
    semantics.context.load_text(dialect(operation("op", constraints)))
    for type_ in ("", ": !other.box<4>"):
        result = prove(pdl(UNARY.replace("type", f"type {type_}"), "%x"), semantics)
        assert result.verdict == "undecided"
        assert "never match" not in str(result.diagnostics)


def test_a_source_that_is_undefined_at_every_instance_proves_nothing():
    zero = "%t = type; %x = operand; %z = arith.xori(%x, %x) -> %t;"
    assert prove(pdl(zero + "%root = arith.divui(%x, %z) -> %t", "%x")).verdict == "undecided"


def test_a_bound_must_name_a_type():
    with pytest.raises(LoadError, match="not a type"):
        dropped(INTEGER, SAME, types=("1 : i32",))


@pytest.mark.parametrize("type_", ["tensor<?xi8>", "tensor<2x?xi8>", "tensor<100000xi8>"])
def test_a_tensor_type_that_the_pattern_names_is_proved_as_it_is(type_):
    def replaced(name):
        match = f"%t = type : {type_}; %x = operand : %t; %root = {name}(%x, %x) -> %t"
        return prove(pdl(match, "%x"))

    assert replaced("arith.andi").summary() == f"@p: proved at {type_}"
    assert replaced("arith.xori").verdict == "refuted"


@pytest.mark.parametrize("max_size", [None, 4])
def test_nothing_is_said_to_hold_where_nothing_was_checked(max_size):
    match = "%t = type : tensor<*xi8>; %x = operand : %t; %root = arith.xori(%x, %x) -> %t"
    result = prove(pdl(match, "%x"), options=Options(max_size=max_size))
    assert result.verdict == "undecided" and result.gaps and not result.remedy
    assert "holds" not in result.summary()
