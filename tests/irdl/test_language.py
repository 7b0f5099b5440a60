"""The extensions of docs/irdl.md, each on both sides of its rule."""

import pytest

from irdlvm import Context, LoadError
from irdlvm.ir import IntegerAttr, IntegerType


def load(body, attributes="", before="", context=None):
    context = context or Context()
    attributes = f"attributes {{{attributes}}}" if attributes else ""
    context.load_text(
        f"irdl.dialect @d {{ {before} irdl.operation @op {attributes} {{ {body} }} }}"
    )
    return context


ANY = "%t = irdl.any "
CONSTRAINTS = {
    'irdlvm.class "float"': (["f8E4M3FN", "bf16"], ["i32", "1.0"]),
    'irdlvm.class "signless_integer"': (["i0", "i129"], ["si8", "index"]),
    'irdlvm.class "unsigned_integer"': (["ui8"], ["i8"]),
    'irdlvm.class "static_shape"': (["tensor<2xi1>"], ["tensor<?xi1>", "vector<[2]xi1>", "i1"]),
    'irdlvm.class "flat_symbol_ref"': (["@a"], ["@a::@b", '"a"']),
    "irdlvm.range from -2 to 7": (["-2", "7 : i128", "true"], ["8", "-3 : i8", "1.0", "i8"]),
    "irdlvm.range from 0": (["0x10000000000000000 : i128"], ["-0x10000000000000000 : i128"]),
    "irdlvm.rank(%two)": (["memref<1x?xi1>"], ["vector<2xi1>", "tensor<*xi1>", "i2"]),
    "irdlvm.width(%two)": (["si2"], ["i3", "index", "2"]),
    "irdlvm.length(%two)": (["[1, i1]", '"ab"', "array<i8: 1, 2>", "tuple<i1, i1>"], ["[1]", "2"]),
    "irdlvm.value(%two)": (["2 : i8", "2 : index"], ["3", "2.0"]),
    "irdlvm.type_of(%i8)": (["1 : i8", '"a" : i8'], ["1", '"a"', "i8"]),
    "irdlvm.elementwise(%i8)": (["i8", "tensor<*xi8>"], ["memref<2xi8>", "vector<2xi1>"]),
    "irdlvm.element(%i8)": (["i8", "memref<2xi8>"], ["complex<i8>"]),
    "irdlvm.not(%i8)": (["i16", "2"], ["i8"]),
    "irdlvm.each(%i8)": (["[]", "[i8, i8]"], ["[i8, i1]", "i8"]),
    'irdlvm.enum ["a", "b"]': (['"b"'], ['"c"', "1"]),
    'irdlvm.enum ["a", "b"] : i8': (["1 : i8"], ["2 : i8", "1", '"a"']),
    'irdlvm.flags ["a", "b"]': (["0 : i32", "3 : i32"], ["4 : i32", "-1 : i32", "1"]),
    'irdl.parametric "builtin.integer"<%two>': (["i2", "ui2"], ["i3", "2"]),
    'irdl.parametric "#builtin.integer"<%two, %i8>': (["2 : i8"], ["2", "3 : i8"]),
    'irdl.parametric "builtin.tensor"<%shape, %i8>': (
        ["tensor<?x2xi8>", 'tensor<?x2xi8, "e">'],
        ["tensor<2x2xi8>", "memref<?x2xi8>"],
    ),
    'irdl.parametric "builtin.memref"<%shape, %i8, %unit, %two>': (
        ["memref<?x2xi8, 2>", "memref<?x2xi8, affine_map<(a, b)[s] -> (a, b)>, 2>"],
        ["memref<?x2xi8>", "memref<?x2xi8, strided<[2, 1]>, 2>"],
    ),
    'irdl.parametric "builtin.tuple"<%bytes>': (["tuple<i8>", "tuple<>"], ["tuple<i1>"]),
    'irdl.parametric "builtin.function"<%bytes, %bytes>': (["(i8) -> ()"], ["() -> i1"]),
}
CONSTANTS = """%two = irdl.is 2  %i8 = irdl.is i8  %unit = irdl.is unit
    %shape = irdl.is array<i64: -1, 2>  %bytes = irdlvm.each(%i8)"""


@pytest.mark.parametrize("constraint", CONSTRAINTS)
def test_constraint(constraint):
    context = load(f'{CONSTANTS} %c = {constraint} irdl.attributes {{"a" = %c}}')
    for values, verdict in zip(CONSTRAINTS[constraint], ("valid", "invalid"), strict=True):
        for value in values:
            report = context.verify(f'"d.op"() {{a = {value}}} : () -> ()')
            assert report.verdict == verdict, value
            assert "any choice of branches" not in str(report)


def results(context, types, attributes=""):
    return context.verify(f'"d.op"() {{{attributes}}} : () -> ({types})').ok


def test_lists_inside_lists_share_only_what_a_position_reaches():
    context = load(
        ANY
        + """%shape = irdl.any
        %vector = irdl.parametric "builtin.vector"<%shape, %t>
        %members = irdlvm.each(%vector)
        %tuple = irdl.parametric "builtin.tuple"<%members>
        %tuples = irdlvm.each(%tuple)
        irdl.results(element: %t, tuples: variadic %tuples)"""
    )
    assert results(context, "i8, tuple<vector<1xi8>, vector<2xi8>>, tuple<vector<3xi8>>")
    assert not results(context, "i8, tuple<vector<1xi8>>, tuple<vector<1xi1>>")


def test_a_list_inside_a_negation_sees_the_operation():
    context = load(
        ANY
        + """%shape = irdl.any
        %vector = irdl.parametric "builtin.vector"<%shape, %t>
        %members = irdlvm.each(%vector)
        %tuple = irdl.parametric "builtin.tuple"<%members>
        %other = irdlvm.not(%tuple)
        irdl.results(other: %other, element: %t)"""
    )
    assert results(context, "tuple<vector<1xi8>, vector<2xi1>>, i8")
    assert not results(context, "tuple<vector<1xi8>, vector<2xi8>>, i8")


def test_a_sequence_ties_groups_pairwise_and_each_does_not():
    for sort, tied in (("sequence", True), ("each", False)):
        context = load(ANY + f"%l = irdlvm.{sort}(%t) irdl.results(a: variadic %l, b: variadic %l)")
        sizes = "resultSegmentSizes = array<i32: 2, 2>"
        assert results(context, "i1, i2, i1, i2", sizes)
        assert results(context, "i1, i2, i2, i1", sizes) != tied


def test_optional_and_default_attributes():
    context = load(
        """%n = irdl.base "#builtin.integer"  %d = irdlvm.default(%n) 8  %s = irdl.is "s"
        %t = irdlvm.width(%n)
        irdl.attributes {"width" = %d, "label" = optional %s}  irdl.results(x: %t)"""
    )
    assert results(context, "i8")
    assert results(context, "i4", 'width = 4, label = "s"')
    assert not results(context, "i4")
    assert not results(context, "i8", "label = 1")
    [operation] = context.parse('"d.op"() : () -> i8').checked().children()
    assert operation.attributes == {"width": IntegerAttr.get(8)}


def test_variadic_regions_and_block_arguments():
    context = load(
        ANY
        + """%i = irdl.is index  %last = irdl.is i1
        %r = irdl.region(%i, variadic %t, %last) with size 1
        irdl.regions(cases: variadic %r)""",
        'irdlvm.traits = ["no_terminator"]',
    )

    def verify(*blocks):
        regions = ", ".join(
            "{^b(" + ", ".join(f"%{i}: {t}" for i, t in enumerate(types.split())) + "):}"
            for types in blocks
        )
        return context.verify(f'"d.op"() ({regions}) : () -> ()').ok

    assert verify("index i1", "index f32 f32 i1", "index f32 i1")
    assert not verify("index f32 i1", "index f64 i1")
    assert not verify("index")
    assert not verify("index f32")


def test_a_region_must_end_with_the_results():
    context = load(
        ANY
        + """%l = irdlvm.sequence(%t)  %r = irdl.region
        irdl.results(x: variadic %l)  irdl.regions(body: %r)
        irdlvm.require "terminator.body.operands"(%l) {message = "yields the wrong types"}""",
        before="""irdl.operation @yield attributes {
            irdlvm.traits = ["terminator"], irdlvm.parents = ["d.op"]} {
          %t = irdl.any  %l = irdlvm.each(%t)  irdl.operands(x: variadic %l)
        }""",
    )
    program = '"d.op"() ({{ %x = arith.constant 1 : i8 "d.yield"(%{}) : (i8) -> () }}) : () -> {}'
    assert context.verify(program.format("x", "i8")).ok
    assert "yields the wrong types" in str(context.verify(program.format("x", "i1")))
    [undefined] = context.verify(program.format("y", "i8")).diagnostics
    assert "undeclared SSA value name '%y'" in undefined.message
    assert "expects parent op 'd.op'" in str(context.verify('"d.yield"() : () -> ()'))


def test_an_interface_attached_by_a_later_file():
    context = load(
        "%s = irdlvm.implements @sized irdl.results(x: %s)",
        before="""irdlvm.interface @sized {
          %n = irdl.base "#builtin.integer"  irdl.attributes {"bytes" = %n}
        }""",
    )
    assert not results(context, "f32")
    context.load_text("""irdlvm.attach @d::@sized to f32 values {bytes = 4}
        irdlvm.attach @d::@sized to "!builtin.complex" values {bytes = 8}""")
    assert results(context, "f32")
    assert results(context, "complex<i1>")
    assert not results(context, "f64")
    complex_type = context.parse_attribute("complex<i1>")
    assert context.interface_values(complex_type, "d.sized") == {"bytes": IntegerAttr.get(8)}
    with pytest.raises(LoadError, match='attribute "bytes" is expected but not provided'):
        context.load_text("irdlvm.attach @d::@sized to f64")


def test_a_view_gives_parameters_to_a_foreign_type():
    context = Context()
    context.register_view("!ext.int", lambda x: [IntegerType.get(int(x.body[4:-1]))])
    load(ANY + '%e = irdl.parametric "ext.int"<%t> irdl.results(a: %e, b: %t)', context=context)
    assert results(context, "!ext.int<8>, i8")
    assert not results(context, "!ext.int<8>, i9")
    assert not results(context, "i8, i8")


def test_a_verifier_that_is_not_registered_is_undecided():
    context = load("", 'irdlvm.verifier = "mine"')
    assert context.verify('"d.op"() : () -> ()').verdict == "undecided"
    context.register_verifier("mine", lambda op: "is odd" if op.attributes else None)
    assert results(context, "")
    assert "'d.op' op is odd" in str(context.verify('"d.op"() {a} : () -> ()'))


def test_a_constant_may_mix_stock_and_own_attributes():
    constant = "[#arith.fastmath<nnan>, !d.t]"
    context = load(f'%c = irdl.is {constant} irdl.attributes {{"a" = %c}}', before="irdl.type @t")
    assert results(context, "", f"a = {constant}")
    assert not results(context, "", "a = [#arith.fastmath<ninf>, !d.t]")


def test_constants_may_use_aliases_and_the_own_enums():
    context = Context()
    context.load_text("""!elem = f32
        irdl.dialect @d {
          irdl.operation @op {
            %t = irdl.is !d.box<!elem>  %m = irdl.is #d.mode<up>
            irdl.results(x: %t)  irdl.attributes {"m" = %m}
          }
          irdl.type @box { %f = irdl.is f32  %b = irdl.is !d.box<f32>  %t = irdl.any_of(%f, %b)
                           irdl.parameters(t: %t) }
          irdl.attribute @mode { %m = irdlvm.enum ["up", "down"]  irdl.parameters(m: %m) }
        }""")
    assert results(context, "!d.box<f32>", "m = #d.mode<up>")
    assert not results(context, "!d.box<f32>", "m = #d.mode<down>")
    assert not results(context, "!d.box<!d.box<f32>>", "m = #d.mode<up>")


@pytest.mark.parametrize(
    ("body", "attributes", "message"),
    [
        ("", 'irdlvm.traits = ["terminater"]', "did you mean 'terminator'"),
        ("", 'irdlvm.trait = ["terminator"]', "did you mean 'irdlvm.traits'"),
        ("", 'irdlvm.parents = ["func.fun"]', "did you mean 'func.func'"),
        ("", 'irdlvm.implicit_terminator = "arith.addi"', "is not a terminator"),
        ("", r'irdlvm.default_dialect = "\A0"', "cannot be the name of a dialect"),
        ('%c = irdlvm.class "floats"', "", "did you mean 'float'"),
        ("%c = irdlvm.range from 2 to 1", "", "is empty"),
        ('%c = irdlvm.enum ["a", "a"]', "", "two meanings"),
        ('%c = irdlvm.flags ["a", "b", "c"] : i2', "", "do not fit"),
        ("%c = irdlvm.implements @d::@none", "", "unknown interface"),
        ("%c = irdl.is !d.none", "", "unregistered type '!d.none'"),
        ("%c = irdl.is !pdl.range<pdl>", "", "not defined"),
        (ANY + 'irdlvm.require "symbol.callee"(%t)', "", "no attribute 'callee'"),
        (ANY + 'irdlvm.require "sibling"(%t)', "", "is not a path"),
        ('%i = irdl.is 1 %d = irdlvm.default(%i) 2 irdl.attributes {"a" = %d}', "", "bad default"),
        ("%r = irdl.region irdl.regions(a: variadic %r, b: optional %r)", "", "only one group"),
        (ANY + "irdl.results(x: %t)", 'irdlvm.format = "attr-dict"', "'x' undetermined"),
        (ANY + "irdl.operands(x: %t)", 'irdlvm.format = "$x attr-dict"', "'x' undetermined"),
        (ANY + "irdl.operands(x: %t)", 'irdlvm.format = "attr-dict"', "leaves out operand 'x'"),
        (ANY + "irdl.operands(xs: %t)", 'irdlvm.format = "$x attr-dict"', "did you mean '$xs'"),
        (ANY + "irdl.operands(xs: %t)", 'irdlvm.format = "$other"', "the variables are $xs"),
        (ANY + "irdl.operands(xs: %t)", 'irdlvm.format = "$xs : attr-dict"', "in backquotes"),
        ("", 'irdlvm.format = "`a`"', "no 'attr-dict'"),
        ("", 'irdlvm.format = "(`a`)? attr-dict"', "anchor"),
    ],
)
def test_a_malformed_definition_is_refused_where_it_stands(body, attributes, message):
    with pytest.raises(LoadError) as refusal:
        load(body, attributes)
    [diagnostic] = refusal.value.diagnostics
    assert message in diagnostic.message
    assert diagnostic.location.line == 1


def test_a_format_with_clauses_and_inferred_results():
    context = load(
        ANY
        + """%shape = irdl.any
        %v = irdl.parametric "builtin.vector"<%shape, %t>
        %c = irdl.parametric "builtin.complex"<%t>
        %unit = irdl.is unit  %mode = irdlvm.enum ["up", "down"]
        irdl.operands(x: %v)  irdl.results(y: %c)
        irdl.attributes {"fast" = optional %unit, "mode" = optional %mode}""",
        'irdlvm.format = "$x oilist(`fast` $fast | `round` $mode) attr-dict `:` type($x)"',
    )
    program = "func.func @f(%x: vector<2xf32>) -> complex<f32> {{ %y = d.op %x {} : {} "
    program += "return %y : complex<f32> }}"
    for clauses in ("", "fast", "round up fast"):
        assert context.verify(program.format(clauses, "vector<2xf32>")).ok
    assert "at most once" in str(context.verify(program.format("fast fast", "vector<2xf32>")))
    assert "did you mean 'down'" in str(context.verify(program.format("round dwn", "f32")))
    assert "invalid kind of type" in str(context.verify(program.format("", "f32")))
