import random
from collections.abc import Mapping

import pytest
from support import EXAMPLES, ROOT
from support.mlir import (
    mlir_opt,
    needs_mlir,
)
from support.random_dialects import random_dialect
from support.texts import INVALID, VALID

import irdlvm
from irdlvm import DialectBuilder, write_irdl
from irdlvm.context.stock import stock_attachments
from irdlvm.diagnostics import LoadError
from irdlvm.ir import I32, FloatType
from irdlvm.irdl.constraints import Constraint, Flags
from irdlvm.irdl.model import Library, Requirement

DIALECT_FILES = [
    *sorted((ROOT / "tests/conformance").glob("*/dialect.irdl.mlir")),
    *(
        path
        for path in sorted(EXAMPLES.glob("*/*.irdl.mlir"))
        if path.name.startswith(path.parent.name)
    ),
]


def essence(item, seen=None):
    """A model as plain data, without names and origins. Sharing shows as equal numbers."""
    seen = {} if seen is None else seen
    if isinstance(item, Constraint):
        if item in seen:
            return seen[item]
        seen[item] = len(seen)
        fields = {k: v for k, v in sorted(vars(item).items()) if k not in ("name", "origin")}
        return type(item).__name__, essence(fields, seen)
    if hasattr(item, "_asdict"):
        fields = {k: v for k, v in item._asdict().items() if k not in ("origin", "constraints")}
        if fields.get("arguments") and hasattr(fields["arguments"][0], "_replace"):
            # IRDL gives a block's arguments no names.
            fields["arguments"] = [slot._replace(name="") for slot in fields["arguments"]]
        return essence(fields, {} if hasattr(item, "roots") else seen)
    if isinstance(item, Mapping):
        return {key: essence(value, seen) for key, value in item.items()}
    return [essence(each, seen) for each in item] if isinstance(item, tuple | list) else item


def assert_loads_back(library, context):
    text = write_irdl(library, context)
    again = irdlvm.Context().load_text(text)
    assert essence(again) == essence(library)
    assert write_irdl(again, context) == text


def cmath():
    d = DialectBuilder("cmath")
    complex_ = d.type("complex", {"elem": d.any_of(FloatType.get("f32"), FloatType.get("f64"))})
    t = d.any()
    d.operation("norm", operands={"value": d.parametric(complex_, t)}, results={"norm": t})
    return d.build()


def test_a_built_dialect_verifies_and_notes_point_at_python():
    context = irdlvm.Context()
    context.add(cmath())
    assert context.verify(VALID).ok
    [found] = context.verify(INVALID).diagnostics
    assert found.notes[0].location.file == __file__


@needs_mlir
def test_mlir_opt_loads_what_is_written(tmp_path):
    (tmp_path / "d.mlir").write_text(write_irdl(cmath()))
    flag = f"--irdl-file={tmp_path / 'd.mlir'}"
    assert [mlir_opt(text, flag).returncode for text in (VALID, INVALID)] == [0, 1]


def test_every_part_of_the_builder_loads_back():
    context = irdlvm.Context()
    d = DialectBuilder("d", context, summary='a "b"\n\\ é', uses_properties=True)
    t = d.type("same", {"p": d.any()}, traits="vector_element", format="`<` $p `>`")
    d.attribute("same", {"f": Flags(["a", "b"], groups={"all": ["a", "b"]}, separator=",")})
    passed = d.sequence(d.any())
    d.operation("yield", operands={"values": d.variadic(passed)}, traits=["terminator"])
    d.operation(
        "same",
        operands={"a": d.optional(d.base(t)), "b": d.variadic(passed)},
        results={"r": d.all_of(d.predicate('"p"'), "i32")},
        attributes={"a b": d.optional(d.any(), "1 : i8"), "c": d.optional(d.each(I32))},
        regions={"x": d.region([I32, d.variadic(passed)], blocks=1), "y": d.region()},
        requirements=[Requirement("terminator", "x", "operands", "", passed, "why")],
        parents="func.func",
        verifier="check",
    )
    d.operation("jump", successors={"to": passed}, traits=["terminator"], summary="Jumps.")
    sized = d.interface("sized", {"bytes": d.any()})
    d.attach(sized, t, {"bytes": "4"})
    d.attach(sized, I32, {"bytes": "4"})
    context.add(d.build())
    assert_loads_back(d.build(), context)


@pytest.mark.parametrize("path", DIALECT_FILES, ids=lambda path: path.parent.name)
def test_loaded_files_load_back(path):
    context = irdlvm.Context()
    assert_loads_back(context.load(path), context)


@pytest.mark.parametrize("name", sorted(set(irdlvm.Context().dialect_names) - {"builtin"}))
def test_stock_dialects_load_back(name):
    context = irdlvm.Context()
    library = Library((context.dialect(name),), tuple(stock_attachments(name)))
    assert_loads_back(library, context)


def test_random_dialects_load_back():
    generator, count = random.Random(3), 0
    for _ in range(100):
        context = irdlvm.Context()
        library = random_dialect(generator, context, extended=True)
        try:
            context.add(library)
        except LoadError:
            continue
        assert_loads_back(library, context)
        count += 1
    assert count > 50


@pytest.mark.parametrize(
    ("misuse", "problem"),
    [
        (lambda d: [d.operation("o"), d.operation("o")], ValueError),
        (lambda d: d.base("builtin.integer"), ValueError),
        (lambda d: d.any_of("i32"), TypeError),
        (lambda d: d.any_of(3), TypeError),
        (lambda d: d.operation("o", operands=[d.any()]), TypeError),
        (lambda d: d.operation("o", operands={"a": d.type("t")}), TypeError),
        (lambda d: d.operation("o", traits=["purr"]), LoadError),
        (lambda d: d.operation("o", operands={"a": d.base("!d.none")}), LoadError),
        (lambda d: d.operation("o", operands={"a": d.parametric(d.type("t"), I32)}), LoadError),
        (lambda d: d.operation("o", operands={"a": d.optional(I32, I32)}), LoadError),
        (lambda d: d.type("t", {"p": d.variadic(I32)}), LoadError),
    ],
)
def test_misuse_is_refused(misuse, problem):
    d = DialectBuilder("d")
    with pytest.raises(problem):
        misuse(d)
        irdlvm.Context().add(d.build())


@pytest.mark.parametrize(
    ("effects", "is_droppable"),
    [
        (None, False),
        ({}, True),
        ({"read": ["x"], "allocate": ["y"]}, True),
        ({"allocate": []}, False),
        ({"read": [], "write": ["x"]}, False),
    ],
)
def test_effects_load_back(effects, is_droppable):
    d = DialectBuilder("d")
    made = d.operation("op", operands={"x": d.any()}, results={"y": d.any()}, effects=effects)
    context = irdlvm.Context()
    context.load_text(write_irdl(d.build()))
    assert context.definition("d.op").effects == made.effects
    assert made.has_only_droppable_effects == is_droppable


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ("irdlvm.effects = {raed = []}", "unknown effect 'raed'; did you mean 'read'"),
        ('irdlvm.effects = {read = ["x"]}', "no operand, result or attribute 'x'"),
        ('irdlvm.effects = ["read"]', "must be a dictionary"),
        ('irdlvm.effects = {free = []}, irdlvm.traits = ["pure"]', "pure operation cannot"),
    ],
)
def test_bad_effects_are_refused(facts, message):
    with pytest.raises(irdlvm.LoadError, match=message):
        irdlvm.Context().load_text(
            f"irdl.dialect @d {{ irdl.operation @o attributes {{{facts}}} }}"
        )
