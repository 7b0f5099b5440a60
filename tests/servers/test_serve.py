import io
import json
import os
import signal
import subprocess
import sys

import pytest
from support import EXAMPLES, ROOT, jobs, run_cli
from support.docs import code_blocks
from support.functions import factoring
from support.texts import CMATH, INVALID, VALID, maker, making, write

import irdlvm
from irdlvm.servers.jsonrpc import serve
from irdlvm.servers.service import Service

PAIR = """
func.func @src(%x: i8) -> i8 { %r = arith.addi %x, %x : i8  return %r : i8 }
func.func @tgt(%x: i8) -> i8 {
  %c = arith.constant AMOUNT : i8
  %r = arith.shli %x, %c : i8
  return %r : i8
}
"""


def request(method, identity=1, **params):
    return {"jsonrpc": "2.0", "id": identity, "method": method, "params": params}


def converse(*messages, limit=1 << 20, methods=None):
    lines = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
    replies = io.BytesIO()
    methods = methods or Service(irdlvm.Context).methods
    serve(methods, io.BytesIO(b"\n".join(lines)), replies, limit)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def in_turn(*requests):
    replies = converse(*({**message, "id": i} for i, message in enumerate(requests)))
    return sorted(replies, key=lambda reply: reply["id"])


LOAD = request("load", text=CMATH.read_text())


def test_load_and_verify():
    loaded, good, bad = converse(
        LOAD, request("verify", "a", text=VALID), request("verify", 3, text=INVALID, name="b.mlir")
    )
    assert loaded["result"]["dialects"] == ["cmath"]
    assert good == {
        "jsonrpc": "2.0",
        "id": "a",
        "result": {"ok": True, "verdict": "valid", "diagnostics": []},
    }
    [found] = bad["result"]["diagnostics"]
    assert (bad["result"]["ok"], found["file"], found["line"]) == (False, "b.mlir", 2)


@pytest.mark.parametrize(
    ("message", "code", "identity"),
    [
        (b"{", -32700, None),
        (b'"\xff"', -32700, None),
        (b"[" * 100_000, -32700, None),
        (b'{"jsonrpc": "2.0", "id": NaN, "method": "verify"}', -32700, None),
        (b'{"jsonrpc": "2.0", "id": 1e999, "method": "verify"}', -32600, None),
        ([], -32600, None),
        (7, -32600, None),
        ({"id": 5, "method": "verify"}, -32600, 5),
        ({"jsonrpc": "2.0", "id": 5, "method": 1}, -32600, 5),
        (request("verify", [1], text=""), -32600, None),
        (request("__init__"), -32601, 1),
        (request("verify"), -32602, 1),
        (request("verify", text=3), -32602, 1),
        (request("verify", text="", allow_unregistred=True), -32602, 1),
        (request("infer_result_types", name="no.such"), -32602, 1),
        (request("prove", text="", timeout=-1), -32602, 1),
        (request("prove", text=""), -32602, 1),
        ({"jsonrpc": "2.0", "id": 1, "method": "verify", "params": [""]}, -32602, 1),
        (request("load", text="irdl.dialect @d {"), -32000, 1),
        (request("prove", text="func.func @src("), -32000, 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_an_error_and_the_service_goes_on(message, code, identity):
    replies = converse(message, request("verify", 2, text=""))
    failed, after = sorted(replies, key=lambda reply: reply["id"] == 2)
    assert (failed["error"]["code"], failed["id"], "result" in failed) == (code, identity, False)
    assert after["result"]["ok"]


def test_a_method_that_raises_is_an_internal_error():
    [reply] = converse(request("divide"), methods={"divide": lambda params: 1 / 0})
    assert reply["error"] == {"code": -32603, "message": "ZeroDivisionError: division by zero"}


@pytest.mark.parametrize("ending", [b"", b"\r"])
def test_both_sides_of_the_size_limit(ending):
    line = json.dumps(request("verify", text="")).encode()
    sizes = [len(line), len(line) + 1, len(line) + 2, 3 << 20, len(line)]
    replies = converse(*(line.ljust(size) + ending for size in sizes), limit=len(line))
    assert ["result" in reply for reply in replies] == [True, False, False, False, True]


def test_batches_notifications_and_blank_lines():
    notification = {"jsonrpc": "2.0", "method": "load", "params": {"text": maker("d")}}
    marked = b"\xef\xbb\xbf" + json.dumps(notification).encode()
    batch = [request("verify", text=making("d")), 3, notification]
    [[verified, failed]] = converse(marked, b" \r", batch, [notification])
    assert (verified["result"]["ok"], failed["error"]["code"]) == (True, -32600)


def test_a_failed_load_leaves_nothing_behind():
    broken = maker("d") + "irdl.dialect @e { irdl.type @t { %c = irdl.base @no::@t } }"
    failed, used, again = converse(
        request("load", text=broken),
        request("verify", text=making("d")),
        request("load", text=maker("d")),
    )
    assert failed["error"]["data"]["diagnostics"][0]["line"] == 7
    assert (used["result"]["ok"], again["result"]["ok"]) == (False, True)


def test_single_operations():
    operands = ["!cmath.complex<f64>"]
    _, inferred, checked = converse(
        LOAD,
        request("infer_result_types", name="cmath.norm", operands=operands),
        request("check_operation", name="cmath.norm", operands=operands, results=["f32"]),
    )
    assert (inferred["result"], checked["result"]["ok"]) == ({"types": ["f64"]}, False)


def test_prove_pairs_and_files():
    right, wrong = (PAIR.replace("AMOUNT", amount) for amount in "12")
    replies = in_turn(
        request("prove", text=right),
        request("prove", text=wrong, timeout=20),
        request("prove", text=right, after=wrong),
    )
    assert [reply["result"]["verdict"] for reply in replies] == ["proved", "refuted", "refuted"]
    assert replies[1]["result"]["results"][0]["counterexample"]


def test_prove_sees_the_pairs_of_nested_modules():
    right, wrong = (PAIR.replace("AMOUNT", amount) for amount in "12")
    (reply,) = converse(request("prove", text=f"{right}\nmodule {{\n{wrong}\n}}"))
    assert [entry["verdict"] for entry in reply["result"]["results"]] == ["proved", "refuted"]


def test_prove_patterns_with_semantics_for_one_request_or_for_good():
    patterns = (EXAMPLES / "cmath/lower.pdl.mlir").read_text()
    semantics = (EXAMPLES / "cmath/cmath.semantics.mlir").read_text()
    _, once, without, _, kept = in_turn(
        LOAD,
        request("prove", text=patterns, semantics=semantics),
        request("prove", text=patterns),
        request("load_semantics", text=semantics),
        request("prove", text=patterns),
    )
    verdicts = [reply["result"]["verdict"] for reply in (once, without, kept)]
    assert verdicts == ["proved", "undecided", "proved"]


def test_a_batch_waits_for_its_proofs():
    proof = request("prove", 1, text=PAIR.replace("AMOUNT", "1"))
    [batch] = converse([proof, request("verify", 2, text=""), {**proof, "id": 3}])
    assert [(reply["id"], reply["result"]["ok"]) for reply in batch] == [
        (i, True) for i in (2, 1, 3)
    ]


@pytest.fixture
def service():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "irdlvm", "serve"], **pipes) as process:
        process.send = lambda message: print(json.dumps(message), file=process.stdin, flush=True)
        process.receive = lambda: json.loads(process.stdout.readline())
        yield process
        process.kill()


def test_a_proof_holds_up_nothing_and_can_be_cancelled(service):
    service.send(request("prove", "slow", text=factoring(), timeout=900))
    service.send(request("verify", 2, text=""))
    service.send(request("prove", 3, text=PAIR.replace("AMOUNT", "1")))
    assert [service.receive()["id"] for _ in range(2)] == [2, 3]
    service.send(request("cancel", 4, id="slow"))
    replies = {reply["id"]: reply for reply in (service.receive(), service.receive())}
    assert (replies[4]["result"], replies["slow"]["error"]["code"]) == ({"ok": True}, -32800)
    service.send(request("cancel", 5, id="slow"))
    assert service.receive()["result"] == {"ok": False}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_service_survives_the_death_of_a_proof(service):
    service.send(request("prove", text=factoring(), timeout=900))
    jobs.wait_for(lambda: jobs.children_of(service.pid))
    os.kill(jobs.children_of(service.pid).pop(), signal.SIGKILL)
    assert service.receive()["error"]["message"] == "the proof's process died (Killed)"
    service.send(request("prove", text=PAIR.replace("AMOUNT", "1")))
    assert service.receive()["result"]["ok"]


def test_the_process_replies_at_once_and_drains_its_input():
    command = [sys.executable, "-m", "irdlvm", "serve", "--irdl-file", CMATH]
    lines = [json.dumps(request("verify", i, text=VALID)) for i in range(200)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        print(lines[0], file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["result"]["ok"]
        rest, _ = process.communicate("\n".join(lines[1:]), timeout=60)
    assert [json.loads(line)["id"] for line in rest.splitlines()] == list(range(1, 200))
    assert process.returncode == 0


def test_what_a_plugin_prints_stays_out_of_the_replies(tmp_path):
    write(tmp_path, {"noisy.py": "def register(context):\n    print('hello')\n"})
    line = json.dumps(request("verify", text=""))
    done = run_cli("serve", "--plugin", tmp_path / "noisy.py", stdin=line)
    assert (json.loads(done.stdout)["result"]["ok"], done.stderr) == (True, "hello\n")


def test_the_conversation_in_the_docs():
    lines = code_blocks(ROOT / "docs" / "service.md")[0][2].splitlines()
    replies = converse(*(line[2:].encode() for line in lines[::2]))
    assert replies == [json.loads(line[2:]) for line in lines[1::2]]
