"""What a Context promises to the tools that embed it."""

import gc
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
from support import plain_build, run_cli
from support.texts import CMATH, INVALID, PREDICATED, VALID, maker, making, write

import irdlvm
from irdlvm.diagnostics import LoadError
from irdlvm.ir import I32, Attribute, FloatType, IntegerAttr


@pytest.fixture
def context():
    context = irdlvm.Context()
    context.load(CMATH)
    return context


def race(job, threads=8):
    barrier = threading.Barrier(threads)

    def start(number):
        barrier.wait()
        return job(number)

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(start, range(threads)))


def referring(name, other):
    body = f"%c = irdl.base @{other}::@t irdl.results(out: %c)"
    return f"irdl.dialect @{name} {{ irdl.type @t irdl.operation @make {{ {body} }} }}"


def test_threads_get_their_own_answers_while_dialects_load(context):
    def job(number):
        for turn in range(25):
            name, width = f"d{number}_{turn}", f"i{number * 100 + turn + 1}"
            context.load_text(maker(name, width))
            assert context.verify(VALID + making(name, width)).ok
            [found] = context.verify(INVALID.replace("f64", width)).diagnostics
            assert f"got '{width}'" in found.message

    race(job)


def test_an_initialiser_runs_once_on_first_use(context):
    calls = []

    def initialise(given):
        calls.append(given)
        time.sleep(0.05)  # Lets the other threads arrive.
        given.load_text(maker("late"))

    context.register_dialect("late", initialise)
    assert context.verify(VALID).ok and not calls
    assert race(lambda _: context.verify(making("late")).ok) == [True] * 8
    assert calls == [context]


def test_initialisers_that_need_each_other_do_not_deadlock(context):
    context.register_dialect("low", lambda given: given.load_text(referring("low", "low")))
    context.register_dialect("high", lambda given: given.load_text(referring("high", "low")))
    programs = [making("low", "!low.t"), making("high", "!low.t")]
    assert all(race(lambda number: context.verify(programs[number % 2]).ok))


@pytest.mark.parametrize("allow", [False, True])
def test_a_dialect_that_fails_to_initialise_is_never_valid(context, allow):
    context.register_dialect("bad", lambda given: given.load_text("irdl.dialect @bad {"))
    for _ in range(2):
        try:
            assert not context.verify(making("bad"), allow_unregistered=allow).ok
        except LoadError as failure:
            assert failure.diagnostics
    assert context.verify(VALID).ok


@pytest.mark.parametrize(
    "fault",
    [
        "irdl.dialect @e {",
        referring("e", "missing"),
        maker("cmath"),
        'irdl.dialect @e { irdl.operation @o attributes {irdlvm.format = "$no attr-dict"} }',
    ],
)
def test_a_failed_load_leaves_the_context_as_it_was(context, fault):
    before = context.dialect_names
    with pytest.raises(LoadError):
        context.load_text(maker("d") + fault)
    assert (context.dialect_names, context.dialect("d")) == (before, None)
    assert not context.verify(making("d")).ok
    context.load_text(maker("d", "f32"))
    assert context.verify(making("d", "f32") + VALID).ok


def test_a_loaded_dialect_can_be_extended(context):
    program = '%0 = "cmath.zero"() {m = #cmath.mode} : () -> !cmath.polar<!cmath.complex<f32>>'
    assert not context.verify(program).ok
    more = irdlvm.DialectBuilder("cmath")
    polar = more.type("polar", {"of": more.base("!cmath.complex")})
    mode = more.base(more.attribute("mode"))
    more.operation("zero", results={"out": more.base(polar)}, attributes={"m": mode})
    with pytest.raises(LoadError):
        context.add(more.build())
    context.add(more.build(), extend=True)
    assert context.verify(program).ok and context.verify(VALID).ok
    assert not context.verify(program.replace("!cmath.complex<f32>", "f32")).ok


def test_an_extension_cannot_redefine_and_fails_whole(context):
    more = irdlvm.DialectBuilder("cmath")
    more.operation("fresh")
    more.operation("norm")
    with pytest.raises(LoadError, match="norm"):
        context.add(more.build(), extend=True)
    assert context.definition("cmath.fresh") is None and context.verify(VALID).ok


def test_a_stock_dialect_can_be_extended_before_its_first_use():
    context, more = irdlvm.Context(), irdlvm.DialectBuilder("arith")
    more.operation("make", results={"out": I32})
    context.add(more.build(), extend=True)
    assert context.verify(making("arith") + "%1 = arith.addi %0, %0 : i32").ok


def test_search_paths_find_dialects_by_name(tmp_path):
    files = {"a.irdl.mlir": referring("a", "b"), "b.irdl.mlir": referring("b", "a")}
    write(tmp_path, files | {"unused.irdl.mlir": "broken", "p.mlir": making("a", "!b.t")})
    context = irdlvm.Context(search_paths=[tmp_path])
    assert race(lambda _: str(context.verify_file(tmp_path / "p.mlir"))) == [""] * 8
    assert not context.verify(making("b", "!b.t"), allow_unregistered=True).ok
    assert run_cli("verify", "-I", tmp_path, tmp_path / "p.mlir").returncode == 0
    assert run_cli("verify", f"-I{tmp_path}", "-", stdin=making("unused")).returncode != 0


def test_a_dialect_name_is_not_a_path(tmp_path):
    write(tmp_path, {"inside/x": "", "outside.irdl.mlir": "broken"})
    context = irdlvm.Context(search_paths=[tmp_path / "inside"], allow_unregistered=True)
    assert context.verify(making(str(tmp_path / "outside"))).ok


@pytest.mark.skipif(not all(map(find_spec, ["setuptools", "pip"])), reason="needs pip, setuptools")
def test_a_package_that_pip_installed_provides_a_dialect(tmp_path):
    project = """
        [project]
        name = "shipped-dialect"
        version = "1"
        entry-points."irdlvm.dialects".shipped = "shipped_dialect:register"
    """
    module = f"def register(context):\n    context.load_text({maker('shipped')!r})\n"
    write(tmp_path / "source", {"pyproject.toml": project, "shipped_dialect.py": module})
    flags = ["--no-index", "--no-deps", "--no-build-isolation", "--target", tmp_path / "site"]
    install = [sys.executable, "-m", "pip", "install", "-q", *flags, tmp_path / "source"]
    subprocess.run(install, check=True, capture_output=True)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert run_cli("verify", "-", stdin=making("shipped"), env=environment).returncode == 0
    wrong = run_cli("verify", "-", stdin=making("shipped", "f32"), env=environment)
    assert "expected 'i32' but got 'f32'" in wrong.stderr


@pytest.mark.parametrize("plugin", ["checks.py", "checks"])
def test_plugins_load_only_when_named(tmp_path, plugin):
    code = "def register(context):\n"
    code += "    context.register_predicate('is_even', lambda n: n.value % 2 == 0)\n"
    write(tmp_path, {"checks.py": code, "even.irdl.mlir": PREDICATED})
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}

    def status(number, *flags):
        program = f'"even.op"() {{n = {number}}} : () -> ()'
        return run_cli("verify", "-I.", *flags, "-", stdin=program, **options).returncode

    assert [status(2), status(2, "--plugin", plugin), status(3, "--plugin", plugin)] == [3, 0, 1]


@pytest.mark.parametrize("code", [None, "", "1 /", "def register(context):\n    1 / 0"])
def test_a_broken_plugin_is_a_clear_error(tmp_path, code):
    write(tmp_path, {} if code is None else {"p.py": code})
    done = run_cli("verify", "--plugin", tmp_path / "p.py", "-")
    assert (done.returncode, "p.py" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_views_walk_the_ir_and_outlive_the_module(context):
    function = next(context.parse(VALID).root.children())
    gc.collect()
    [block] = function.regions[0].blocks
    first, _, product, _ = block.operations
    assert [operation.name for operation in function.walk()][:2] == ["func.func", "cmath.norm"]
    assert first.operands[0] is block.arguments[0] and product.operands[0].owner is first
    assert (first.parent_operation, first.origin.location.line) == (function, 2)
    assert str(block.arguments[0].type) == "!cmath.complex<f32>"
    assert function.attributes["sym_name"].value == "conorm"
    with pytest.raises(TypeError):
        function.attributes["sym_name"] = I32
    with pytest.raises(AttributeError):
        first.name = "cmath.re"


def test_definitions_traits_and_interfaces_can_be_queried(context):
    context.load_text("""
        irdl.dialect @hw {
          irdlvm.interface @sized { %n = irdl.any irdl.attributes {"bytes" = %n} }
        }
        irdlvm.attach @hw::@sized to "!cmath.complex" values {bytes = 8}
    """)
    assert [slot.name for slot in context.definition("cmath.mul").operands] == ["lhs", "rhs"]
    assert "terminator" in context.definition("func.return").traits
    complex_ = context.parse_attribute("!cmath.complex<f32>")
    assert context.interface_values(complex_, "hw.sized")["bytes"].value == 8
    assert context.interface_values("cmath.mul", "hw.sized") is None


@pytest.mark.parametrize(
    ("name", "operands", "results", "attributes", "is_valid"),
    [
        ("cmath.norm", ["!cmath.complex<f32>"], [FloatType.get("f32")], {}, True),
        ("cmath.norm", ["!cmath.complex<f32>"], ["f64"], {}, False),
        ("cmath.norm", [Attribute("!cmath.complex", (I32,))], [I32], {}, False),
        ("cmath.norm", [], ["f32"], {}, False),
        ("cmath.nrom", ["!cmath.complex<f32>"], ["f32"], {}, False),
        ("arith.constant", [], ["i32"], {"value": IntegerAttr.get(1, I32)}, True),
        ("arith.constant", [], ["i32"], {"value": "1 : i64"}, False),
        ("arith.constant", [], ["i32"], {}, False),
        ("func.return", ["i32"], [], {}, True),
        ("scf.if", ["i1"], ["i32"], {}, True),
    ],
)
def test_check_operation(context, name, operands, results, attributes, is_valid):
    assert context.check_operation(name, operands, results, attributes).ok == is_valid


@pytest.mark.parametrize(
    ("name", "operands", "attributes", "expected"),
    [
        ("cmath.norm", ["!cmath.complex<f64>"], {}, ["f64"]),
        ("cmath.make", ["f32", "f32"], {}, ["!cmath.complex<f32>"]),
        ("cmath.make", ["f32", "f64"], {}, None),
        ("cmath.make", ["i32", "i32"], {}, None),
        ("arith.constant", [], {"value": "1 : i8"}, ["i8"]),
        ("arith.cmpi", ["vector<2xi8>"] * 2, {"predicate": "0 : i64"}, ["vector<2xi1>"]),
        ("arith.extsi", ["i8"], {}, None),
    ],
)
def test_infer_result_types(context, name, operands, attributes, expected):
    types = context.infer_result_types(name, operands, attributes)
    assert (types and list(map(str, types))) == expected


@plain_build
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_requests_with_new_types_and_names_leave_nothing_behind(context):
    def resident():
        with open("/proc/self/statm") as counts:
            return int(counts.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def serve(numbers):
        for n in numbers:
            assert context.verify(f"func.func private @f{n}(tensor<{n}x{n}xf32>)").ok
            assert context.verify(making(f"d{n}", f"!d{n}.t"), allow_unregistered=True).ok

    serve(range(2000))
    before = resident()
    serve(range(2000, 32_000))
    assert resident() - before < 2 << 20
