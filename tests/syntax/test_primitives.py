"""Each element of the format language, read and printed."""

import pytest
from syntax.dialects import check, definition, first_error, loaded, reprinted, stays_generic

ONE = 'irdl.attributes {{"a" = {}}}'.format
TWO = 'irdl.attributes {{"a" = {}, "b" = {}}}'.format

# The format before `attr-dict`, the attributes' constraints, the text, and what it stands for.
ATTRIBUTES = [
    ("$a", ONE("%int"), "-4", "a = -4 : i32"),
    ("$a", ONE("%string"), '"x y"', 'a = "x y"'),
    ("$a", ONE("%longs"), "[1, 2]", "a = array<i64: 1, 2>"),
    ("$a", ONE("%way"), "down", "a = 1"),
    ("$a", ONE("%bits"), "A|C", "a = 5 : i32"),
    ("quoted($a)", ONE("%way"), '"down"', "a = 1"),
    ("quoted($a)", ONE("%bits"), '"A|C"', "a = 5 : i32"),
    ("quoted($a)", ONE("%bits"), "B", "a = 2 : i32"),
    ("quoted<always>($a)", ONE("%bits"), '"B"', "a = 2 : i32"),
    ("keyword($a)", ONE("%any"), "a.b", 'a = "a.b"'),
    ("keyword($a)", ONE("%any"), '"a b"', 'a = "a b"'),
    ("keyword($a, `p`, `q`)", ONE("%any"), "q", 'a = "q"'),
    ("string($a)", ONE("%any"), '"q"', 'a = "q"'),
    ("symbol($a)", ONE("%any"), "@q", 'a = "q"'),
    ("as-type($a)", ONE("%any"), "i8", "a = i8"),
    ("dictionary($a)", ONE("%any"), "{k}", "a = {k}"),
    ("verbatim($a)", ONE("%any"), "word", 'a = "word"'),
    ("untyped($a, 'i8')", ONE("%any"), "7", "a = 7 : i8"),
    (
        "untyped($a, 'tensor<2xi8>')",
        ONE("%any"),
        "dense<[1, 2]>",
        "a = dense<[1, 2]> : tensor<2xi8>",
    ),
    (
        "untyped($a, 'tensor<2xi8>')",
        ONE("%any"),
        "sparse<1, 5>",
        "a = sparse<1, 5> : tensor<2xi8>",
    ),
    ("wrapping($a, 'i8')", ONE("%any"), "-1", "a = 255 : i8"),
    ("dimensions($a)", ONE("%longs"), "2x?x3", "a = array<i64: 2, -9223372036854775808, 3>"),
    (
        "dimensions<trailing>($a) as-type($b)",
        TWO("%longs", "%any"),
        "2xf32",
        "a = array<i64: 2>, b = f32",
    ),
    ("affine<constant>($a)", ONE("%any"), "-3", "a = affine_map<() -> (-3)>"),
    ("bare-map($a)", ONE("%any"), "(d0, d1) -> (d1)", "a = affine_map<(i, j) -> (j)>"),
    ("list($a, `+`)", ONE("%ints"), "1 + 2", "a = array<i32: 1, 2>"),
    ("list<some>(keyword($a))", ONE("%any"), "p, q", 'a = ["p", "q"]'),
    (
        "list(keyword($a) `=` $b)",
        TWO("%any", "%ints"),
        "p = 1, q = 2",
        'a = ["p", "q"], b = array<i32: 1, 2>',
    ),
    (
        "`in` list(parts($a, $row)(`[` list(keyword($row)) `]`))",
        ONE("%any"),
        "in[p], []",
        'a = [["p"], []]',
    ),
    ("either(`none` set($a, '0') | $a)", ONE("%int"), "none", "a = 0 : i32"),
    ("either(`none` set($a, '0') | $a)", ONE("%int"), "5", "a = 5 : i32"),
    ("filler($a, '0') list($a)", ONE("optional %ints"), "0, 1", "a = array<i32: 0, 1>"),
    (
        "parts<!builtin.function>($a, $i, $o)(list(as-type($i)) `to` list(as-type($o)))",
        ONE("%any"),
        "i1, i2 to i3",
        "a = (i1, i2) -> i3",
    ),
    ("(`on` $a^) : (`off`)?", ONE("optional %unit"), "on", "a"),
    ("(`on` $a^) : (`off`)?", ONE("optional %unit"), "off", ""),
    ("(`none`) : ($a^)?", ONE("optional %int"), "none", ""),
    ("(`none`) : ($a^)?", ONE("optional %int"), "4", "a = 4 : i32"),
    ("(`at` $a^)?", ONE("%three"), "at 4", "a = 4 : i32"),
    ("oilist(`p` $a | `q` $b)", TWO("optional %int", "optional %unit"), "p 1 q", "a = 1 : i32, b"),
    ("struct($a, $b)", TWO("optional %int", "%way"), "b = up", "b = 0"),
    (
        "(`at` $a^)? (ref($a)^ `and` $b)?",
        TWO("optional %int", "optional %long"),
        "at 1 and 2",
        "a = 1 : i32, b = 2",
    ),
    (
        "`in` `[` oilist<commas>(`p` $a | `q` $b) `]`",
        TWO("optional %int", "optional %long"),
        "in[p 1, q 2]",
        "a = 1 : i32, b = 2",
    ),
    ("`*` times as-type($a)", ONE("%any"), "*xf32", "a = f32"),
    ("prop-dict", ONE("%any"), "<{a = 1 : i64}> {z}", "a = 1, z"),
    ("custom<DimensionList>($a)", ONE("%longs"), "[]", "a = array<i64>"),
]


@pytest.mark.parametrize(("format_", "body", "text", "attributes"), ATTRIBUTES)
def test_attributes(format_, body, text, attributes):
    context = loaded(definition(f"{format_} attr-dict", body))
    check(context, f"d.x {text}", f'"d.x"() {{{attributes}}} : () -> ()')


@pytest.mark.parametrize(
    ("format_", "body", "attributes"),
    [
        ("keyword($a)", ONE("%any"), "a = 1"),
        ("untyped($a, 'i8')", ONE("%any"), "a = 1 : i16"),
        ("affine<constant>($a)", ONE("%any"), "a = affine_map<(i) -> (1)>"),
        ("list<some>(keyword($a))", ONE("%any"), "a = []"),
        ("list(keyword($a) `=` $b)", TWO("%any", "%ints"), 'a = ["p"], b = array<i32: 1, 2>'),
        ("dimensions($a)", ONE("%longs"), "a = array<i64: -1>"),
        ("verbatim($a)", ONE("%any"), 'a = "two words"'),
    ],
)
def test_what_an_element_cannot_write_stays_generic(format_, body, attributes):
    context = loaded(definition(f"{format_} attr-dict", body))
    stays_generic(context, f'"d.x"() {{{attributes}}} : () -> ()')


@pytest.mark.parametrize(
    ("format_", "body", "text", "message"),
    [
        ("$a", ONE("%way"), "dawn", "expected one of up, down, but got 'dawn'"),
        ("quoted($a)", ONE("%bits"), '"A|Z"', "but got 'Z'"),
        ("quoted($a)", ONE("%way"), "up", "expected string"),
        ("quoted($a)", ONE("%bits"), '""', "but got ''"),
        ("list<some>(keyword($a)) `end`", ONE("%any"), "1 end", "expected a keyword"),
        ("oilist(`p` $a)", ONE("optional %int"), "p 1 p 2", "can appear at most once"),
    ],
)
def test_bad_text(format_, body, text, message):
    context = loaded(definition(f"{format_} attr-dict", body))
    assert message in first_error(context, f"d.x {text}")


def test_the_dictionary_may_have_entries_with_their_own_syntax():
    context = loaded(definition("(`{` struct($a, attr-dict)^ `}`)?", ONE("optional %way")))
    check(context, "d.x", '"d.x"() : () -> ()')
    generic = '"d.x"() {a = 1, y, z = 2} : () -> ()'
    check(context, "d.x {y, a = down, z = 2}", generic, "d.x{a = down, y, z = 2 : i64}")


def test_the_first_of_two_dictionaries_prints_all():
    context = loaded(definition("attr-dict `and` attr-dict"))
    check(context, "d.x {p} and {q}", '"d.x"() {p, q} : () -> ()', "d.x {p, q} and")


def test_a_format_may_have_no_dictionary():
    context = loaded(definition("`only` no-attr-dict"))
    check(context, "d.x only", '"d.x"() : () -> ()')
    stays_generic(context, '"d.x"() {z} : () -> ()')


def test_variadics_of_variadics():
    format_ = "custom<Groups>($xs, $a) attr-dict `:` custom<Groups>(type($xs), ref($a))"
    context = loaded(definition(format_, "irdl.operands(xs: variadic %each)" + ONE("%ints")))
    generic = '"d.x"(%0, %1, %0) {a = array<i32: 2, 0, 1>} : (i32, index, i32) -> ()'
    check(context, "d.x (%0, %1), (), (%0) : (i32, index), (), (i32)", generic)
    assert "expected 1 items" in first_error(context, "d.x (%0), (%0) : (i32, i32), ()")


@pytest.mark.parametrize(
    ("element", "text", "attributes"),
    [
        ("affine($a, $xs)", "%1 + 1, 2", "a = affine_map<(i) -> (i + 1, 2)>"),
        ("affine($a, $xs)", "symbol(%1)", "a = affine_map<()[n] -> (n)>"),
        (
            "affine($a, $xs, $b, `max`)",
            "0, max(%1, 4)",
            "a = affine_map<(i) -> (0, i, 4)>, b = dense<[1, 2]> : tensor<2xi32>",
        ),
    ],
)
def test_affine_expressions_of_values(element, text, attributes):
    body = "irdl.operands(xs: variadic %index)" + TWO("%any", "optional %other")
    context = loaded(definition(f"`[` {element} `]` attr-dict", body))
    check(context, f"d.x[{text}]", f'"d.x"(%1) {{{attributes}}} : (index) -> ()')


END = definition("$xs attr-dict (`:` type($xs)^)?", "irdl.operands(xs: variadic %each)", name="end",
                 attributes=', irdlvm.traits = ["terminator"]')  # fmt: skip
IMPLICIT = ', irdlvm.implicit_terminator = "d.end"'
REGION = "%region = irdl.region irdl.regions(r: %region)"
ENDS = '"d.end"() : () -> ()'


@pytest.mark.parametrize(
    ("format_", "text", "region"),
    [
        ("$r", "{ }", ENDS),
        ("region<shown>($r)", "{ d.end }", ENDS),
        ("region<explicit>($r)", "{ }", ""),
        ("argument('i8') $r", "%arg0 { }", f"^b(%a: i8): {ENDS}"),
        (
            "argument('i8') `,` argument('i1') region($r, '[1, 0]')",
            "%arg1, %arg0 { }",
            f"^b(%a: i1, %b: i8): {ENDS}",
        ),
        (
            "let($t = arguments($r))(list(argument(one($t)) `:` as-type($t))) $r",
            "%arg0 : i1, %arg1 : i8 { }",
            f"^b(%a: i1, %b: i8): {ENDS}",
        ),
        (
            "region<inline>($r)",
            '{ "u.v"() : () -> i8 }',
            '%a = "u.v"() : () -> i8 "d.end"(%a) : (i8) -> ()',
        ),
        (
            "region<inline>($r)",
            '{ %3 = "u.v"() : () -> i8 d.end }',
            f'%a = "u.v"() : () -> i8 {ENDS}',
        ),
    ],
)
def test_regions(format_, text, region):
    own = definition(f"{format_} attr-dict", REGION, attributes=IMPLICIT)
    end = definition("`(` $xs `)` attr-dict (`:` type($xs)^)?", "irdl.operands(xs: variadic %each)",
                     name="end", attributes=', irdlvm.traits = ["terminator"]')  # fmt: skip
    custom = f"d.x {text}".replace("d.end", "d.end()")
    check(loaded(own, end), custom, f'"d.x"() ({{{region}}}) : () -> ()')


def test_two_regions_may_share_their_arguments():
    format_ = "argument('i8') region<shared>($r) `do` $s attr-dict"
    body = "%region = irdl.region irdl.regions(r: %region, s: %region)"
    context = loaded(definition(format_, body, attributes=IMPLICIT), END)
    generic = f'"d.x"() ({{^b(%a: i8): {ENDS}}}, {{^b(%b: i8): {ENDS}}}) : () -> ()'
    check(context, "d.x %arg0 { } do { }", generic)
    stays_generic(context, generic.replace("%b: i8", "%b: i1"))


@pytest.mark.parametrize(
    ("format_", "parameters", "text"),
    [
        ("`<` params `>`", "a: %long, b: %three", "<1>"),
        ("`<` params `>`", "a: %long, b: %three", "<1, 4>"),
        ("`<` struct(params) `>`", "a: %long, b: %three", "<a = 1>"),
        ("`<` struct(params) `>`", "a: %long, b: %three", "<a = 1, b = 4>"),
        ("`<` $a (`,` $b^)? `>`", "a: %way, b: %maybe", "<up, f32>"),
        ("(`<` $a^ `>`)?", "a: %three", ""),
        ("`<` unqualified($a) `>`", "a: %any", "<x<i32>>"),
        ("`<` custom<DimensionList>($a) `>`", "a: %longs", "<2x3>"),
    ],
)
def test_types(format_, parameters, text):
    context = loaded(definition(format_, f"irdl.parameters({parameters})", "type"))
    assert context.spell(context.parse_attribute(f"!d.x{text}")) == f"!d.x{text}"


def test_a_struct_is_read_in_any_order():
    text = definition("`<` struct(params) `>`", "irdl.parameters(a: %long, b: %three)", "type")
    context = loaded(text)
    assert context.parse_attribute("!d.x<b = 3, a = 1>") == context.parse_attribute("!d.x<a = 1>")
    assert "expected the parameter 'a'" in first_error(context, '"u.v"() : () -> !d.x<b = 1>')


def test_a_directive_may_hold_the_brackets():
    formats = ', irdlvm.formats = {Body = "($a) `<` $a `>`"}'
    text = definition("custom<Body>($a)", "irdl.parameters(a: %long)", "attribute", "x", formats)
    context = loaded(text)
    assert context.spell(context.parse_attribute("#d.x<1>")) == "#d.x<1>"


def test_a_reference_needs_an_enclosing_type():
    format_ = """`<` string($a) either(
        `,` enclosing($a, "named twice")(as-type($b)) |
        enclosed($a, "no body") set($b, 'unit')) `>`"""
    context = loaded(definition(format_, "irdl.parameters(a: %string, b: %any)", "type"))
    recursive = '"u.v"() : () -> !d.x<"s", !d.x<"s">>\n' * 3
    assert reprinted(context, recursive).count('!d.x<"s", !d.x<"s">>') == 3
    assert first_error(context, recursive + '"u.v"() : () -> !d.x<"s">') == "no body"
    assert first_error(context, '"u.v"() : () -> !d.x<"s", !d.x<"s", i1>>') == "named twice"


@pytest.mark.parametrize("text", ["!d.x<1 by (2)>", "!d.x", "!d<x any [text]>"])
def test_a_type_whose_directive_is_undefined_is_text(text):
    type_ = definition("custom<Cpp>($a, $b)", "irdl.parameters(a: %long, b: %way)", "type")
    line = f'%3 = "u.v"() : () -> {text}'
    report = loaded(type_).verify(line)
    assert report.verdict == "undecided"
    assert "only C++ makes: parser" in report.diagnostics[0].message
    assert reprinted(loaded(type_, skip_native_checks=True), line) == line


def test_clauses_with_commas_may_end_in_one():
    context = loaded(definition("`[` oilist<commas>(`p` $a) `]` attr-dict", ONE("optional %int")))
    check(context, "d.x [p 1,]", '"d.x"() {a = 1 : i32} : () -> ()', "d.x[p 1]")


def test_a_region_is_not_taken_for_an_optional_array():
    body = REGION + ONE("optional %each")
    context = loaded(definition("($a^)? $r attr-dict", body, attributes=IMPLICIT), END)
    check(context, "d.x { }", f'"d.x"() ({{{ENDS}}}) : () -> ()')


def test_arguments_may_shadow_the_operands():
    body = REGION + " irdl.operands(xs: variadic %i32)"
    traits = IMPLICIT + ', irdlvm.traits = ["isolated_from_above"]'
    context = loaded(
        definition("$xs region<shadowing>($r, $xs) attr-dict", body, attributes=traits), END
    )
    generic = f'"d.x"(%0) ({{^b(%a: i32): "u.v"(%a) : (i32) -> () {ENDS}}}) : (i32) -> ()'
    after = '"u.v"(%0) : (i32) -> ()'
    check(context, f"d.x %0 {{ {after} }} {after}", f"{generic} {after}")
    stays_generic(
        context, generic.replace("(%0)", "(%0, %0)").replace("}) : (i32", "}) : (i32, i32")
    )


@pytest.mark.parametrize("text", ["{step-2 = [a]}", "@name", "word", "<1>"])
def test_text_may_stand_without_its_name(text):
    inner = definition("custom<Cpp>($a)", "irdl.parameters(a: %long)", "attribute", "inner")
    items = "%k = irdl.base @d::@inner %ks = irdlvm.each(%k) irdl.parameters(a: %ks)"
    outer = definition("`<` list($a) `>`", items, "attribute")
    line = f'"u.v"() {{a = #d.x<{text}, {text}>}} : () -> ()'
    assert reprinted(loaded(inner, outer, skip_native_checks=True), line) == line


def test_an_empty_list_of_types_needs_brackets_or_an_optional_part():
    body = "irdl.operands(xs: variadic %each)"
    stays_generic(loaded(definition("$xs attr-dict `:` type($xs)", body)), '"d.x"() : () -> ()')
    context = loaded(definition("$xs attr-dict `:` `(` type($xs) `)`", body))
    check(context, "d.x : ()", '"d.x"() : () -> ()')
