"""The parser passes over text that it has seen before. That must never change what it reads."""

import pytest

from irdlvm import Context

TAIL = """attributes {irdlvm.format = "`<` $a `>` $b"} {
  %a = irdl.any  %b = irdl.any  irdl.parameters(a: %a, b: %b)
}"""
DIALECT = f'irdl.dialect @d {{ irdl.type @tail {TAIL} irdl.attribute @"#tail" {TAIL} }}'
CONTEXT = Context(allow_unregistered=True)
CONTEXT.load_text(DIALECT)

# Each group has texts that start alike, or differ only where a hasty comparison does not look.
LOOKALIKES = [
    ["i1", "i16", "i1 ", "si1", "index"],
    ["1", "1 : i8", "1.0", "12", "-1", "0x1", "1 : index"],
    ['"a"', '"a" : i8', '"a,"', '"a}"', '"a<"', '"a\\00"', '"a\0"', '"a\0\0"', "@a", "@a::@b"],
    ["!x.t", "!x.t<1>", "!x.t$", "!x.t-", "!x.t<<1>>", "#x.t", "#x.t : i8", "#x.t<1> : i8"],
    ["tuple<>", "tuple<i1>", "tuple<tuple<i1>>", "tuple<tuple<i1>, i8>", "tuple <i1>"],
    ["[1]", "[1, 2]", "[[1], 2]", "{a}", "{a, b}", "{a = 1}", "{a = {a}}"],
    ["() -> i1", "() -> i16", "() -> (i1, i1)", "(i1) -> ()"],
    [f"array<i32: {'0, ' * i}1{', 0' * (7 - i)}>" for i in range(8)],
    [f'"{"x" * size}"' for size in (5, 6, 7, 13, 14, 15, 29, 30, 31, 32)],
    [f"!x.{'t' * size}" for size in (12, 13, 14, 28, 29, 30)],
    ["dense<1> : tensor<2xi8>", "dense<1> : tensor<2xi16>", "dense<1> : tensor<2xi8, 1>"],
    ["!d.tail<1> 2", "!d.tail<1> 2 : i8", "!d.tail<1>2", "!d.tail<1>2.0", "#d.tail<1> 2"],
]


@pytest.mark.parametrize("texts", LOOKALIKES, ids=lambda texts: texts[0])
def test_a_repeated_text_means_what_it_means_alone(texts):
    expected = [CONTEXT.parse_attribute(text) for text in texts * 4]
    program = "".join(f'"x.op"() {{k = {text}}} : () -> ()\n' for text in texts * 4)
    assert [op.attributes["k"] for op in CONTEXT.parse(program).checked().children()] == expected
    assert list(CONTEXT.parse_attribute(f"[{', '.join(texts * 4)}]").elements) == expected


def test_a_result_may_start_like_the_type_of_an_operand():
    program = """%0 = "x.a"() : () -> !d.tail<1> 2
                 %1 = "x.b"(%0) : (!d.tail<1> 2) -> !d.tail<1> 2 : i8"""
    *_, last = CONTEXT.parse(program).checked().children()
    assert last.results[0].type is CONTEXT.parse_attribute("!d.tail<1> 2 : i8")


@pytest.mark.parametrize(
    ("seen", "wrong"),
    [
        ('"x.op"() {k = 1} : () -> ()', '"x.op"() {k = 1\0} : () -> ()'),
        ('"x.op"() {k = 1} : () -> ()', '"x.op"() : () -> k'),
        ('"x.op"() {i1 = 1} : () -> ()', '"x.op"() {i1 = 1, i1 = 1} : () -> ()'),
        ('"x.op"() {k = unit} : () -> ()', '"x.op"() : () -> unit'),
        ('"x.op"() : () -> tuple<>', '"x.op"() : () -> tuple'),
        ('"x.op"() : () -> i8', '"x.op"() : () -> i8$'),
        ('"x.r"() ({ ^b(%a: i1): "x.op"(%a) : (i1) -> () }) : () -> ()', '"x.op"(%a) : (i1) -> ()'),
        ("module { func.func @f() { return } }", '"x.r"() ({ module { return } }) : () -> ()'),
    ],
)
def test_a_wrong_text_is_refused_after_a_right_one_like_it(seen, wrong):
    assert CONTEXT.verify(f"{seen}\n" * 3).ok
    alone = [found.message for found in CONTEXT.verify(wrong).diagnostics]
    after = [found.message for found in CONTEXT.verify(f"{seen}\n" * 3 + wrong).diagnostics]
    assert after == alone != []


@pytest.mark.parametrize("name", ["%a$", "%a-", "%a.b", "%ab"])
def test_a_value_name_may_go_on_after_a_known_one(name):
    program = f'%a, {name} = "x.a"() : () -> (i1, i8)  "x.b"(%a, {name}) : (i1, i8) -> ()'
    assert CONTEXT.verify(program).ok


@pytest.mark.parametrize("line", ['"x.op"() : () -> ()', "module attributes {x.k = !x.t} {}"])
def test_an_unknown_name_is_reported_each_time(line):
    report = Context().verify(f"{line}\n" * 5)
    assert [found.location.line for found in report.diagnostics] == [1, 2, 3, 4, 5]


def test_nothing_is_recalled_from_an_earlier_request():
    for width in (7, 9, 7):
        function = f"module {{ func.func @f(%a: !t) -> i{width} {{ return %a : !t }} }}"
        assert CONTEXT.verify(f"!t = i{width} " + function * 3).ok
