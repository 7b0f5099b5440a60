"""Formats that cannot work are refused at load, and plugins cannot harm the core."""

import random

import pytest
from syntax.dialects import check, definition, first_error, loaded

import irdlvm
from irdlvm.printer import print_ir
from irdlvm.syntax.reading import MAX_DEPTH

BODY = """irdl.operands(x: %any, ys: variadic %index) irdl.results(r: %any)
    irdl.attributes {"a" = optional %int, "all" = optional %ints}"""
WHOLE = "$x $ys type($x) attr-dict "


@pytest.mark.parametrize(
    ("format_", "message"),
    [
        ("$x $ys type($x)", "it has no 'attr-dict'"),
        ("$x type($x) attr-dict", "it leaves out operand 'ys'"),
        ("$x $ys attr-dict", "the type of operand 'x' undetermined"),
        (WHOLE + "$x", "operand 'x' is written twice"),
        (WHOLE + "operands", "is written twice"),
        (WHOLE + "$r", "can only stand inside type"),
        (WHOLE + "$al", "did you mean '.all'"),
        (WHOLE + "to", "put a keyword or punctuation in backquotes"),
        (WHOLE + "`a b`", "neither a keyword nor punctuation"),
        (WHOLE + "(`at` $a)?", "needs a variable marked with"),
        (WHOLE + "(`at` $a^", "it ends where"),
        ("(`at` $x^)? $ys type($x) attr-dict", "cannot be in an optional part"),
        (WHOLE + "ref($a)", "'ref' can only be an argument"),
        (WHOLE + "oilist($a)", "starts with a keyword"),
        ("default($a, '1') " + WHOLE, "must follow all that may give it"),
        (WHOLE + "params", "only a type or an attribute"),
        (WHOLE + "list(set($all, '1'))", "must have some text"),
        (WHOLE + "quoted($a)", "neither an enum nor flags"),
        (WHOLE + "parts<!builtin.function>($a, $p)($p)", "has 2 parts, not 1"),
        (WHOLE + "self-type($a)", "only an attribute"),
        (WHOLE + "list<many>($all)", "expected one of some"),
        (WHOLE + "set($a, 'no such')", "is refused"),
        (WHOLE + "one(" * (MAX_DEPTH + 1) + ")" * (MAX_DEPTH + 1), "nests deeper than the limit"),
        (WHOLE + "custom<Loop>()", "nests deeper than the limit"),
        (WHOLE + "custom<Twice20>()", "more elements than the limit"),
        (WHOLE + "custom<Loop>($a)", "custom<Loop> takes"),
    ],
)
def test_refusals(format_, message):
    twice = (f'Twice{i + 1} = "() custom<Twice{i}>() custom<Twice{i}>()"' for i in range(20))
    formats = (
        f', irdlvm.formats = {{Loop = "() custom<Loop>()", Twice0 = "() `a`", {", ".join(twice)}}}'
    )
    with pytest.raises(irdlvm.LoadError, match=message):
        loaded(definition(format_, BODY, attributes=formats))


PIECES = (
    *("$x", "$ys", "$a", "$all", "type($x)", "type($ys)", "`,`", "`k`", "`(`", "`)`", "attr-dict"),
    *("list($all)", "list($ys)", "(`o` $a^)?", "either(`p` $a | `q`)", "set($a, '1')", "one($ys)"),
    *("oilist(`u` $a | `w` $all)", "segment($all, $ys, $ys)", "default($a, rule('count($ys)'))"),
)


def test_any_format_that_loads_prints_what_it_reads():
    rng, printed = random.Random(0), 0
    for _ in range(150):
        pieces = [*WHOLE.split(), *rng.sample(PIECES, 3)]
        pieces = rng.sample(list(dict.fromkeys(pieces)), len(set(pieces)))
        try:
            context = loaded(definition(" ".join(pieces), BODY))
        except irdlvm.LoadError:
            continue
        for count, attributes in enumerate(("", "a = 1 : i32", "all = array<i32: 1, 2>, z")):
            operands, types = ", %1" * count, ", index" * count
            text = f"""%0 = "u.v"() : () -> i32 %1 = "u.v"() : () -> index
                %2 = "d.x"(%0{operands}) {{{attributes}}} : (i32{types}) -> i32
                %3 = "u.v"() : () -> i1"""
            root = context.parse(text).checked()
            custom = print_ir(root, context)
            printed += '"d.x"' not in custom
            again = context.parse(custom).checked()
            assert print_ir(again, context, generic=True) == print_ir(root, context, generic=True)
    assert printed > 30


@pytest.fixture
def context():
    return loaded(definition("custom<P>($a) attr-dict", 'irdl.attributes {"a" = %any}'))


def test_an_undefined_directive_names_itself(context):
    assert "the custom directive 'P' is not defined" in first_error(context, "d.x 1")


def test_a_plugin_reads_integers_of_any_size(context):
    def parse(parser):
        return context.parse_attribute(f'"{parser.integer()}"')

    context.register_syntax("P", parse, lambda printer, a: printer.write(a.value))
    check(context, f"d.x {-(2**80)}", f'"d.x"() {{a = "{-(2**80)}"}} : () -> ()')


def test_a_plugin_may_refuse_text(context):
    context.register_syntax("P", lambda parser: parser.fail("not today"))
    assert first_error(context, "d.x 1") == "not today"


def test_a_parser_serves_only_its_own_call(context):
    kept = []
    context.register_syntax("P", lambda parser: kept.append(parser) or parser.attribute())
    assert context.verify("d.x 1").ok
    with pytest.raises(ValueError, match="only the call"):
        kept[0].attribute()
