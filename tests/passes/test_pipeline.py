import pytest

from irdlvm.diagnostics import LoadError
from irdlvm.passes import parse_pipeline

NESTED = "--pass-pipeline=builtin.module"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("cse, --canonicalize", ["--cse", "--canonicalize"]),
        ("a{x=1,2 y={p,q}},b=z=3", ["--a=x=1,2 y={p,q}", "--b=z=3"]),
        ("a{s='}' t=\"(\"}", ["--a=s='}' t=\"(\""]),
        (
            "a,func.func(b{x=1},c)",
            ["--a", f"{NESTED}(func.func(b{{x=1}}))", f"{NESTED}(func.func(c))"],
        ),
        ("builtin.module(\n func.func( a ), b\n)\n", [f"{NESTED}(func.func(a))", f"{NESTED}(b)"]),
        ("-pass-pipeline=builtin.module(builtin.module(a),f())", [f"{NESTED}(builtin.module(a))"]),
        ("any(a)", ["--pass-pipeline=any(a)"]),
    ],
)
def test_each_pass_gets_a_flag_of_its_own(text, flags):
    assert [each.flag for each in parse_pipeline(text)] == flags


@pytest.mark.parametrize(
    "text", ["", "a,", "a b", "a{", "a(b", "a)", "a=1,2", "m()", "a;b", "a{'}"]
)
def test_a_malformed_pipeline_is_refused_at_its_place(text):
    with pytest.raises(LoadError, match=r"<passes>:1:\d+: error: expected"):
        parse_pipeline(text)
