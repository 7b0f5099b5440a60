"""Which definition an operation gets."""

import pytest
from support.patterns import semantics_of

from irdlvm import LoadError
from irdlvm.semantics import Undecided, run_function

IRDL = """
irdl.dialect @d {
  irdl.type @signed
  irdl.type @unsigned
  irdl.type @box {
    %t = irdl.any
    irdl.parameters(element: %t)
  }
  irdl.type @pair {
    %t = irdl.any
    irdl.parameters(element: %t)
  }
  irdl.operation @clamp {
    %t = irdl.is i8
    irdl.operands(x: %t, low: optional %t, high: optional %t)
    irdl.results(r: %t)
  }
  irdl.operation @masked {
    %t = irdl.is i8
    %mask = irdl.is i1
    irdl.operands(x: %t, other: optional %t, mask: optional %mask)
    irdl.results(r: %t)
  }
  irdl.operation @f {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
}
"""
TYPES = """
func.func private @signed(!d.signed) -> i8 attributes {irdlvm.represents}
func.func private @unsigned(!d.unsigned) -> i8 attributes {irdlvm.represents}
func.func private @box(!d.box<i32>) -> i64 attributes {irdlvm.represents, irdlvm.generic = [i32]}
"""
CAST = "builtin.unrealized_conversion_cast"


def define(label, signature, body, generic="", name="f", more=""):
    return f"""func.func @{label}{signature}
      attributes {{irdlvm.defines = "d.{name}", irdlvm.generic = [{generic}]{more}}} {{
      {body.replace(";", chr(10))}
    }}
    """


def run(definitions, signature, body, *arguments):
    semantics = semantics_of(IRDL, TYPES + "".join(definitions))
    module = semantics.context.parse(f"func.func @main{signature} {{\n{body}\n}}")
    return run_function(semantics, next(module.checked().children()), arguments).values[0]


def f(definitions, type_, argument):
    body = f'%r = "d.f"(%x) : ({type_}) -> {type_}\nreturn %r : {type_}'
    return run(definitions, f"(%x: {type_}) -> {type_}", body, argument)


def halve(type_, shift):
    body = f"""%v = {CAST} %x : {type_} to i8; %one = arith.constant 1 : i8
      %r = arith.{shift} %v, %one : i8; return %r : i8"""
    return define(shift, f"(%x: {type_}) -> i8", body)


def test_types_with_the_same_parts_have_their_own_definitions():
    both = [halve("!d.signed", "shrsi"), halve("!d.unsigned", "shrui")]
    assert (f(both, "!d.signed", -2), f(both, "!d.unsigned", -2)) == (-1, 127)
    for other in ("!d.unsigned", "i8"):
        with pytest.raises(Undecided, match="no definition"):
            f(both[:1], other, -2)


def test_a_stand_in_that_is_in_no_part_is_replaced():
    body = f"""%v = {CAST} %x : !d.box<i32> to i64; %low = arith.trunci %v : i64 to i32
      %r = arith.extui %low : i32 to i64; return %r : i64"""
    wrap = define("wrap", "(%x: !d.box<i32>) -> i64", body, "i32")
    assert f([wrap], "!d.box<i8>", 0x1234) == 0x34


def test_a_stand_in_may_be_a_represented_type():
    pair = """func.func private @pair(!d.pair<i32>) -> (i32, i32)
      attributes {irdlvm.represents, irdlvm.generic = [i32]}\n"""
    body = f"%a, %b = {CAST} %x : !d.pair<i32> to i32, i32; return %b, %a : i32, i32"
    swap = define("swap", "(%x: !d.pair<i32>) -> (i32, i32)", body, "i32")
    assert f([pair, swap], "!d.pair<!d.signed>", (1, 2)) == (2, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_the_special_case_wins_in_either_order(order):
    def twice(label, type_, generic=""):
        body = f"%r = arith.addi %x, %x : {type_}; return %r : {type_}"
        return define(label, f"(%x: {type_}) -> {type_}", body, generic)

    same = define("same", "(%x: i32) -> i32", "return %x : i32", "i32")
    vectors = [same, twice("twice", "vector<2xi32>", "i32")][::order]
    assert f(vectors, "vector<2xi8>", [1, 2]) == [2, 4]
    whole = [twice("twice", "i8"), halve("!d.signed", "shrsi")][::order]
    assert (f(whole, "!d.signed", 8), f(whole, "!d.unsigned", 8)) == (4, 16)


@pytest.mark.parametrize("order", [1, -1])
def test_the_special_representation_wins_in_either_order(order):
    entries = [
        f"func.func private @r{i}(!d.pair<{inner}>) -> {part}"
        " attributes {irdlvm.represents, irdlvm.generic = [i32]}\n"
        for i, (inner, part) in enumerate([("i32", "i8"), ("vector<2xi32>", "i16")])
    ]
    semantics = semantics_of(IRDL, "".join(entries[::order]))
    (part,) = semantics.representations.flatten(
        [semantics.context.parse_attribute("!d.pair<vector<2xi1>>")]
    )
    assert str(part) == "i16"


def sizes(split):
    return f"operandSegmentSizes = array<i32: {split}>"


def binary(operation, name="clamp", more=""):
    body = f"%r = arith.{operation} %x, %y : i8; return %r : i8"
    return define(operation, "(%x: i8, %y: i8) -> i8", body, name=name, more=more)


def at_split(definitions, split, name="clamp"):
    body = f'%r = "d.{name}"(%x, %y) {{{sizes(split)}}} : (i8, i8) -> i8\nreturn %r : i8'
    return run(definitions, "(%x: i8, %y: i8) -> i8", body, 3, 5)


def test_a_definition_is_not_for_every_split_of_its_operands():
    with pytest.raises(Undecided, match="which 'operandSegmentSizes'"):
        at_split([binary("maxsi")], "1, 0, 1")
    cases = [
        binary(operation, more=f", irdlvm.where = {{{sizes(split)}}}")
        for operation, split in (("maxsi", "1, 1, 0"), ("minsi", "1, 0, 1"))
    ]
    assert (at_split(cases, "1, 1, 0"), at_split(cases, "1, 0, 1")) == (5, 3)
    careless = binary("addi", more=', irdlvm.ignores = ["operandSegmentSizes"]')
    assert at_split([careless], "1, 0, 1") == 8


def test_a_split_that_the_types_settle_needs_no_mention():
    assert at_split([binary("addi", "masked")], "1, 1, 0", "masked") == 8


def test_a_generic_body_must_still_branch_on_a_truth_value():
    check = define("check", "(%x: i1) -> i1", 'cf.assert %x, "no"; return %x : i1', "i1")
    assert f([check], "i1", True)
    with pytest.raises(Undecided, match="is not valid with 'i8' for 'i1'"):
        f([check], "i8", 1)


def test_a_generic_body_is_not_for_a_type_with_other_parts():
    special = "func.func private @small(!d.box<i8>) -> i8 attributes {irdlvm.represents}\n"
    body = f"""%v = {CAST} %x : !d.box<i32> to i64; %r = {CAST} %v : i64 to !d.box<i32>
      return %r : !d.box<i32>"""
    same = define("same", "(%x: !d.box<i32>) -> !d.box<i32>", body, "i32")
    assert f([special, same], "!d.box<i16>", 1) == 1
    with pytest.raises(Undecided, match="is not valid with 'i8' for 'i32'"):
        f([special, same], "!d.box<i8>", 1)


@pytest.mark.parametrize(("count", "operand"), [(1, "%w"), (3, "%w"), (6, "%w"), (2, "%ww")])
def test_the_parts_of_a_type_that_wraps_any_other_may_be_written(count, operand):
    irdl = f"""irdl.dialect @d {{
      irdl.type @w {{ %t = irdl.any irdl.parameters(t: %t) }}
      irdl.type @v {{ %t = irdl.any irdl.parameters(t: %t) }}
      irdl.operation @first {{
        %t = irdl.any
        %w = irdl.parametric @d::@w<%t>
        %ww = irdl.parametric @d::@w<%w>
        irdl.operands({", ".join(f"x{i}: {operand}" for i in range(count))})
        irdl.results(r: %w)
      }}
    }}"""
    definitions = f"""
    func.func private @w(!d.w<i8>) -> i8 attributes {{irdlvm.represents, irdlvm.generic = [i8]}}
    func.func private @v(!d.v<i8>) -> i8 attributes {{irdlvm.represents, irdlvm.generic = [i8]}}
    func.func @first({", ".join(f"%x{i}: i8" for i in range(count))}) -> i8
        attributes {{irdlvm.defines = "d.first", irdlvm.generic = [i8]}} {{
      return %x0 : i8
    }}"""
    assert semantics_of(irdl, definitions).defines("d.first")


@pytest.mark.parametrize("layers", [1, 4, 9])
@pytest.mark.parametrize("by_parts", [False, True])
def test_a_wrapper_may_have_any_number_of_layers(layers, by_parts):
    wraps = "".join(f"%w{i + 1} = irdl.parametric @d::@w<%w{i}>\n" for i in range(layers))
    irdl = f"""irdl.dialect @d {{
      irdl.type @w {{ %t = irdl.any irdl.parameters(t: %t) }}
      irdl.operation @f {{ %w0 = irdl.is i8 {wraps}
        irdl.operands(x: %w{layers}) irdl.results(r: %w{layers}) }}
    }}"""
    wrapper = """func.func private @w(!d.w<i8>) -> i8
        attributes {irdlvm.represents, irdlvm.generic = [i8]}\n"""

    def load(inner):
        type_ = inner if by_parts else "!d.w<" * layers + inner + ">" * layers
        same = define("f", f"(%x: {type_}) -> {type_}", f"return %x : {type_}")
        return semantics_of(irdl, wrapper + same)

    assert load("i8").defines("d.f")
    with pytest.raises(LoadError, match="disagrees"):
        load("i16")


@pytest.mark.parametrize(
    "constraint",
    ['irdl.base "#builtin.type"', 'irdlvm.class "type"', 'irdl.base "!builtin.integer"'],
)
def test_no_constraint_hides_another_split(constraint):
    irdl = f"""irdl.dialect @d {{ irdl.operation @clamp {{
      %t = {constraint} irdl.operands(a: variadic %t, b: variadic %t) irdl.results(r: %t)
    }} }}"""
    semantics = semantics_of(irdl, binary("subi"))
    body = f'%r = "d.clamp"(%x, %x) {{{sizes("2, 0")}}} : (i8, i8) -> i8\nreturn %r : i8'
    module = semantics.context.parse(f"func.func @main(%x: i8) -> i8 {{\n{body}\n}}")
    with pytest.raises(Undecided, match="which 'operandSegmentSizes'"):
        run_function(semantics, next(module.checked().children()), [1])
