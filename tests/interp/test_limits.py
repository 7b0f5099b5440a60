"""Both sides of each limit, and inputs built to exhaust time, memory or the stack."""

import signal
import subprocess
import sys
import threading

import hostile
import pytest
from support import plain_build, run_cli

from irdlvm import Context, LoadError
from irdlvm.explain.findings import MAX_EXPLANATIONS
from irdlvm.interp import MAX_DIGITS, MAX_INPUT_BYTES, MAX_NESTING, Option
from irdlvm.irdl.graph import MAX_SCOPE_DEPTH

CASES = hostile.cases(5000)


def verify(program, dialect=hostile.ANY):
    context = Context()
    context.load_text(dialect)
    return context.verify(program)


@pytest.mark.parametrize("name", CASES)
def test_hostile_input(name):
    dialect, program, verdicts = CASES[name]
    report = verify(program, dialect)
    assert report.verdict in verdicts.split()
    assert all(len(str(found)) < 20_000 for found in report.diagnostics[:10])
    assert all("limit" in x.message for x in report.diagnostics if x.severity == "undecided")


@plain_build
@pytest.mark.parametrize("name", hostile.NESTINGS)
def test_nesting_on_a_small_stack(name):
    make, reports = hostile.NESTINGS[name], []

    def work():
        reports.extend(verify(make(depth)) for depth in (MAX_NESTING - 2, MAX_NESTING + 1))

    previous = threading.stack_size(512 * 1024)
    thread = threading.Thread(target=work)
    thread.start()
    threading.stack_size(previous)
    thread.join()
    assert reports[0].ok
    assert f"limit of {MAX_NESTING} levels" in str(reports[1])


@plain_build
def test_loading_a_dialect_from_the_deepest_point_of_a_small_stack():
    script = """if True:
        import sys, threading, irdlvm
        threading.stack_size(512 * 1024)
        work = lambda: print(irdlvm.Context().verify(sys.stdin.read()).verdict)
        threading.Thread(target=work).start()
    """
    depth = MAX_NESTING - 4
    core = "%p = ub.poison {a = affine_map<(i) -> (i)>, b = #index<cmp_predicate eq>} : !pdl.type"
    for opening in ("module {", "scf.if %c {", "scf.index_switch %i default {"):
        program = "%c = arith.constant true %i = arith.constant 0 : index "
        program += opening * depth + core + "}" * depth
        verdict = subprocess.check_output([sys.executable, "-c", script], input=program, text=True)
        assert verdict == "valid\n"


def test_a_type_of_many_nodes_in_one_operation():
    context = Context()
    context.load_text(hostile.ANY)
    huge = context.parse(hostile.doubled_aliases(60)).aliases["!t60"]
    assert context.check_attribute(huge).ok
    assert context.check_operation("t.same", [huge, huge]).ok
    assert not context.check_operation("t.int", [], [huge]).ok


def test_digits():
    assert verify(f"#a = {'9' * MAX_DIGITS} : i100000").ok
    assert f"limit of {MAX_DIGITS}" in str(verify(f"#a = {'9' * (MAX_DIGITS + 1)} : i100000"))


def test_the_smallest_integer():
    assert verify("#a = -9223372036854775808").ok
    assert not verify("#a = -9223372036854775809").ok


def test_search_steps():
    dialect, program = hostile.pigeonhole(7, 6)
    assert verify(program, dialect).verdict == "invalid"
    dialect, program = hostile.pigeonhole(40, 40)
    assert verify(program, dialect).ok
    dialect, program = hostile.pigeonhole(14, 13)
    report = verify(program * 300, dialect)
    assert [found.severity for found in report.diagnostics] == ["undecided"] * 300


def test_lists_inside_lists():
    def dialect(depth):
        lists = " ".join(f"%{i + 1} = irdlvm.each(%{i})" for i in range(depth))
        body = f'%0 = irdl.is 1 {lists} irdl.attributes {{"a" = %{depth}}}'
        return f"irdl.dialect @t {{ irdl.operation @nop {{ {body} }} }}"

    assert verify(hostile.NESTINGS["arrays"](MAX_SCOPE_DEPTH), dialect(MAX_SCOPE_DEPTH)).ok
    with pytest.raises(LoadError, match="nest deeper"):
        verify("", dialect(MAX_SCOPE_DEPTH + 1))


def test_a_long_chain_of_constraints():
    chain = " ".join(f"%{i + 1} = irdl.all_of(%{i})" for i in range(5000))
    dialect = f"irdl.dialect @d {{ irdl.operation @op {{ %0 = irdl.is i1 {chain} "
    dialect += "irdl.results(x: %5000) } }"
    assert verify('"d.op"() : () -> i1', dialect).ok
    assert verify('"d.op"() : () -> i2', dialect).verdict == "invalid"


def test_errors_past_the_explained_ones_are_still_reported():
    lines = (f'"t.int"() : () -> si{width + 1}\n' for width in range(MAX_EXPLANATIONS + 1))
    found = verify("".join(lines)).diagnostics
    assert "expected 'i32'" in found[-2].message
    assert found[-1].message.startswith("'t.int' op does not meet its definition")


def test_input_size(tmp_path):
    with open(tmp_path / "huge.mlir", "wb") as file:
        file.truncate(MAX_INPUT_BYTES + 1)
    result = run_cli("verify", file.name)
    assert (result.returncode, f"limit of {MAX_INPUT_BYTES}" in result.stderr) == (3, True)


@pytest.mark.parametrize("size", [2**20, 2**20 + 4095, 2**21 - 1])
@pytest.mark.parametrize("map_files", [False, True])
def test_a_large_file_is_read_to_its_last_byte(tmp_path, size, map_files):
    path = tmp_path / "large.mlir"
    path.write_bytes(b"#a = 12".rjust(size, b"\n"))
    context = Context(map_files=map_files)
    assert context.parse_file(path).aliases["#a"].value == 12
    path.write_bytes(b"#a = [".rjust(size, b"\n"))
    assert context.verify_file(path).diagnostics[0].location.line == size - 5


@plain_build
def test_a_failed_allocation_is_a_memory_error():
    script = """if True:
        import resource, irdlvm
        context = irdlvm.Context(allow_unregistered=True)
        program = b'"a.b"() : () -> ()' * 4_000_000
        context.verify(program[:18])
        with open("/proc/self/statm") as file:
            limit = int(file.read().split()[0]) * 4096 + 150 * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        try:
            context.verify(program)
        except MemoryError:
            print(context.verify(program[:18]).ok)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"


def test_a_failed_allocation_frees_nothing_that_is_in_use():
    pytest.importorskip("_testcapi")
    script = """if True:
        import _testcapi, contextlib, gc, irdlvm, sys
        context = irdlvm.Context(allow_unregistered=True)
        held = [context.parse_attribute("i77")] * 1000
        users, reads = sys.getrefcount(held[0]), []
        for failing in range(200):
            session = context.parse('"a.b"() {a = [[i77, i77], i77]} : () -> ()').session
            with contextlib.suppress(MemoryError):
                _testcapi.set_nomemory(failing, failing + 1)
                try:
                    reads.append(len(session.operation(1).attributes))
                finally:
                    _testcapi.remove_mem_hooks()
        del session
        gc.collect()
        print(sys.getrefcount(held[0]) - users, 0 < len(reads) < 200)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 True\n"


def test_memory_that_runs_out_in_a_predicate_gives_no_answer():
    pytest.importorskip("_testcapi")
    script = """if True:
        import _testcapi, irdlvm
        context, endings = irdlvm.Context(), set()
        context.load_text('''irdl.dialect @d { irdl.operation @o {
            %p = irdl.c_pred "yes" %n = irdlvm.not(%p) irdl.results(r: %n) } }''')
        def yes(_):
            _testcapi.set_nomemory(0, failures)
            return object()
        context.register_predicate("yes", yes)
        for failures in range(1, 30):
            try:
                try:
                    endings.add(context.verify('"d.o"() : () -> i32').verdict)
                finally:
                    _testcapi.remove_mem_hooks()
            except (MemoryError, SystemError):  # Python 3.11 can lose the first while it unwinds.
                endings.add("failed")
        print(*endings)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "failed\n"


@pytest.mark.parametrize(
    "make",
    [
        lambda: b'"a.b"() : () -> ()' * 3_000_000,
        lambda: b"".join(b"#a%d = [%d]" % (i, i) for i in range(1_000_000)),
        lambda: b'"a.b"() ({%s}) : () -> ()' % b"".join(b"^b%d:" % i for i in range(2_000_000)),
        lambda: b"#a = [%s]" % b", ".join([b"9" * 19_000 + b" : i100000"] * 300),
        lambda: b"#a = dense<[%s 1.0]> : tensor<3000001xf64>" % (b"1.5e-300," * 3_000_000),
    ],
    ids=["operations", "aliases", "blocks", "long integers", "elements"],
)
def test_ctrl_c_stops_a_long_run(make):
    session, program = Context()._linker.session(), make()
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.03)
            session.run(program, 0, len(program), Option.ALLOW_UNREGISTERED)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert session.operation_count == 0, "it read to the end first"


def test_the_parser_reads_nothing_past_the_padding():
    """It looks ahead by whole chunks, and a mapped file may end just before a missing page."""
    script = """if True:
        import ctypes, mmap, sys, irdlvm
        from irdlvm.interp import PADDING, Option
        memory = mmap.mmap(-1, 2 * mmap.PAGESIZE)
        guard = ctypes.addressof(ctypes.c_char.from_buffer(memory, mmap.PAGESIZE))
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(guard), mmap.PAGESIZE, 0) == 0
        text, end = sys.stdin.buffer.read(), mmap.PAGESIZE - PADDING
        linker = irdlvm.Context()._linker
        for size in range(len(text) + 1):
            memory[end - size : end] = text[:size]
            session = linker.session()
            count = session.run(memory, end - size, end, Option.VERIFY | Option.ALLOW_UNREGISTERED)
            linker.release(session)
        print(count)
    """
    long = "!x." + "t" * 40
    program = f"""func.func @f(%a: i32, %{"b" * 40}: {long}) -> i32 {{
      %0:2 = "x.{"o" * 40}"(%a, %{"b" * 40}) {{k = array<i32: 1>, {"k" * 40} = "{"s" * 40}"}}
          : (i32, {long}) -> ({long}, tensor<4xf32>) loc("f":1:2) // comment
      %1 = "x.o"(%0#1, %a) {{k = 1}} : (tensor<4xf32>, i32) -> i32
      cf.br ^b(%1 : i32)
    ^b(%2: i32):
      return %2 : i32
    }}"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], input=program, text=True) == "0\n"
    )
