"""`lower` and `synth` change a program only where `prove BEFORE AFTER` could follow them."""

import pytest
from support.functions import function
from support.patterns import names, patterns, pdl, prove, semantics_of

from irdlvm.diagnostics import DiagnosticError
from irdlvm.rewrite.lowering import Proofs, lower
from irdlvm.synth import improve
from irdlvm.targets import Target

IRDL = """
irdl.dialect @d {
  irdl.operation @same attributes {irdlvm.traits = ["pure"]} {
    %t = irdl.any  irdl.operands(x: %t)  irdl.results(r: %t)
  }
  irdl.operation @two attributes {irdlvm.traits = ["pure"]} {
    %t = irdl.is i8  irdl.operands(a: variadic %t, b: %t)  irdl.results(r: %t, s: %t)
  }
}"""
SAME = """func.func @same(%x: i8) -> i8 attributes {irdlvm.defines = "d.same"} {
  return %x : i8
}"""
SEMANTICS = semantics_of(IRDL, SAME)
OR_SELF = pdl("%t = type; %x = operand; %root = arith.ori(%x, %x) -> %t", "%x")
PLACES = ["module", "function", "argument", "loop", "operation"]


def program(operation, place=None, result="%v"):
    mark = {name: "{some.mode = 1}" if name == place else "" for name in PLACES}
    module, own = (mark[k] and f"attributes {mark[k]}" for k in ("module", "function"))
    return SEMANTICS.context.parse(f"""module {module} {{
      func.func @f(%x: i8 {mark["argument"]}, %c: i1) -> i8 {own} {{
        %r = scf.if %c -> i8 {{
          %v = {operation.replace("MARK", mark["operation"])}
          scf.yield {result} : i8
        }} else {{
          scf.yield %x : i8
        }} {mark["loop"]}
        return %r : i8
      }}
    }}""")


OR = "arith.ori %x, %x MARK : i8"


@pytest.mark.parametrize("place", PLACES)
def test_no_pattern_is_applied_under_an_unknown_attribute(place):
    rules = patterns(SEMANTICS, OR_SELF)
    assert lower(SEMANTICS, program(OR), rules).applied
    with pytest.raises(DiagnosticError, match=r"'some\.mode'") as refusal:
        lower(SEMANTICS, program(OR, place), rules)
    assert refusal.value.exit_status == 3
    assert lower(Proofs(SEMANTICS, checked=False), program(OR, place), rules).applied


@pytest.mark.parametrize("place", PLACES)
def test_nothing_is_expanded_under_one(place):
    with pytest.raises(DiagnosticError, match=r"'some\.mode'"):
        lower(SEMANTICS, program('"d.same"(%x) MARK : (i8) -> i8', place), expand=True)


@pytest.mark.parametrize("place", PLACES)
def test_nothing_is_dropped_under_one(place):
    assert "arith.ori" not in names(lower(SEMANTICS, program(OR, result="%x")))
    assert "arith.ori" in names(lower(SEMANTICS, program(OR, place, "%x")))


@pytest.mark.parametrize("place", [None, *PLACES])
def test_nothing_is_improved_under_one(place):
    target = Target.of_names(SEMANTICS.context, ["arith.ori", "scf.if", "scf.yield"])
    better = improve(SEMANTICS, target, program(OR, place).checked())
    assert ("arith.ori" in names(better)) == bool(place)


def test_a_definition_does_not_lose_its_attributes_by_being_expanded():
    semantics = semantics_of(IRDL, SAME.replace('"d.same"', '"d.same", some.mode = 1'))
    text = function("f", "(%x: i8) -> i8", '%r = "d.same"(%x) : (i8) -> i8')
    with pytest.raises(DiagnosticError, match=r"'some\.mode' of '@same'"):
        lower(semantics, semantics.context.parse(text), expand=True)


def test_a_loop_in_a_generic_body_is_verified_at_the_types_of_the_instance():
    looping = """func.func @same(%x: i8) -> i8
        attributes {irdlvm.defines = "d.same", irdlvm.generic = [i8]} {
      scf.for %i = %x to %x step %x : i8 {}
      return %x : i8
    }"""
    semantics = semantics_of(IRDL, looping)
    text = function("f", "(%x: f32) -> f32", '%r = "d.same"(%x) : (f32) -> f32')
    with pytest.raises(DiagnosticError, match=r"not valid with 'f32' for 'i8'.*scf\.for"):
        lower(semantics, semantics.context.parse(text), expand=True)


def lowered(pattern, body):
    text = function("f", "(%a: i8, %b: i8) -> i8", body)
    return lower(SEMANTICS, SEMANTICS.context.parse(text), patterns(SEMANTICS, pattern))


XY = "%t = type : i8; %x = operand : %t; %y = operand : %t;"
MISREAD = {
    "names no root": (
        pdl(
            XY + "%other = arith.ori(%x, %x) -> %t; %root = arith.addi(%x, %y) -> %t",
            "%new = arith.addi(%y, %x) -> %t; replace %other_op with (%x : !pdl.value); %new",
        ).replace("rewrite %root_op", "rewrite"),
        "%o = arith.ori %a, %a : i8; %r = arith.addi %a, %b : i8;"
        "%u = arith.muli %o, %r : i8; return %u : i8",
    ),
    "not last": (
        pdl(
            '%t = type : i8; %x = operands; %y = operand; %root_op = operation "arith.addi"'
            "(%x, %y : !pdl.range<value>, !pdl.value) -> (%t : !pdl.type)",
            '%new = operation "arith.addi"(%y, %x : !pdl.value, !pdl.range<value>)'
            " -> (%t : !pdl.type); replace %root_op with %new",
        ),
        "%r = arith.addi %a, %b : i8",
    ),
    "all from result 0 on": (
        pdl(
            XY + '%wide = operation "arith.mului_extended"(%x, %y : !pdl.value, !pdl.value)'
            " -> (%t, %t : !pdl.type, !pdl.type); %low = results 0 of %wide -> !pdl.value;"
            "%root = arith.ori(%low, %low) -> %t",
            "%low",
        ),
        "%l, %h = arith.mului_extended %a, %b : i8; %r = arith.ori %l, %l : i8",
    ),
}


@pytest.mark.parametrize("message", MISREAD)
def test_what_mlir_opt_reads_in_another_way_is_undecided(message):
    pattern, body = MISREAD[message]
    with pytest.raises(DiagnosticError, match=message) as refusal:
        lowered(pattern, body)
    assert refusal.value.exit_status == 3
    assert prove(pattern, SEMANTICS).verdict == "undecided"


def test_a_range_at_the_end_takes_all_the_rest_whatever_the_groups():
    pattern = pdl(
        '%ts = types; %x = operand; %rest = operands; %root_op = operation "d.two"'
        "(%x, %rest : !pdl.value, !pdl.range<value>) -> (%ts : !pdl.range<type>)",
        "replace %root_op with (%rest : !pdl.range<value>)",
    )
    body = '%r, %s = "d.two"(%a, %b, %a) : (i8, i8, i8) -> (i8, i8)'
    module = SEMANTICS.context.parse(function("f", "(%a: i8, %b: i8) -> i8", body))
    found = lower(Proofs(SEMANTICS, checked=False), module, patterns(SEMANTICS, pattern))
    assert "return %arg1" in found.text


def test_two_nodes_that_are_both_replaced_may_be_one_operation():
    pattern = pdl(
        XY + "%p = arith.ori(%x, %x) -> %t; %q = arith.ori(%y, %y) -> %t;"
        "%root = arith.addi(%p, %q) -> %t",
        "replace %p_op with (%x : !pdl.value); replace %q_op with (%y : !pdl.value)",
    )
    assert prove(pattern, SEMANTICS).verdict == "proved"
    found = lowered(pattern, "%o = arith.ori %a, %a : i8; %r = arith.addi %o, %o : i8")
    assert names(found) == ["arith.addi"]


def test_an_operation_is_not_replaced_by_itself_but_by_its_twin():
    match = XY + "%twin = arith.muli(%x, %y) -> %t; %other = arith.muli(%x, %y) -> %t;"
    pattern = pdl(
        match + "%root = arith.addi(%twin, %other) -> %t",
        "replace %other_op with (%twin : !pdl.value)",
    )
    product = "%p = arith.muli %a, %b : i8;"
    assert not lowered(pattern, product + "%r = arith.addi %p, %p : i8").applied
    twins = product + "%q = arith.muli %a, %b : i8; %r = arith.addi %p, %q : i8"
    assert names(lowered(pattern, twins)) == ["arith.muli", "arith.addi"]


def test_a_chain_whose_result_has_many_uses_is_folded_whole():
    count = 200
    chain = [f"%c{i + 1} = arith.ori %c{i}, %c{i} : i8" for i in range(count)]
    uses = [f"%u{i + 1} = arith.subi %u{i}, %c{count} : i8" for i in range(count)]
    start = ["%c0 = arith.muli %a, %b : i8", "%u0 = arith.ori %b, %b : i8"]
    many = ";".join([*start, *chain, *uses, f"%r = arith.addi %u{count}, %c0 : i8"])
    plain = [line.replace(f"%c{count}", "%c0").replace("%u0", "%b") for line in uses]
    wanted = ";".join([start[0], *plain, f"%r = arith.addi %u{count}, %c0 : i8"])
    assert lowered(OR_SELF, many).text == lowered("", wanted).text
    on_argument = many.replace(start[0], "%c0 = arith.ori %a, %a : i8")
    assert lowered(OR_SELF, on_argument).text.count("%arg0") == count + 2
