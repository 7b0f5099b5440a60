"""How many small requests `irdlvm serve` answers a second. Usage: service.py [COUNT]"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

CMATH = Path(__file__).resolve().parent.parent / "examples" / "cmath" / "cmath.irdl.mlir"
COMMAND = [sys.executable, "-m", "irdlvm", "serve", "--irdl-file", str(CMATH)]


def request(number: int, is_valid: bool) -> bytes:
    """A function of ten operations, whose signature has a type that no other request has."""
    type_ = "!cmath.complex<f32>"
    lines = [f"func.func @f(%v0: {type_}, %unused: tensor<{number}xf32>) {{"]
    for i in range(8):
        lines.append(f'%v{i + 1} = "cmath.mul"(%v{i}, %v0) : ({type_}, {type_}) -> {type_}')
    lines += [f'%n = "cmath.norm"(%v8) : ({type_}) -> {"f32" if is_valid else "f64"}', "return }"]
    params = {"text": "\n".join(lines)}
    message = {"jsonrpc": "2.0", "id": number, "method": "verify", "params": params}
    return json.dumps(message).encode() + b"\n"


def pipelined(requests: list[bytes]) -> list[bytes]:
    done = subprocess.run(COMMAND, input=b"".join(requests), stdout=subprocess.PIPE, check=True)
    return done.stdout.splitlines()


def in_turn(requests: list[bytes]) -> list[bytes]:
    replies = []
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for line in requests:
            server.stdin.write(line)
            server.stdin.flush()
            replies.append(server.stdout.readline())
    return replies


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(count: int) -> None:
    print(f"{'requests':<24}{'per CPU second':>16}{'per wall second':>17}  (start-up included)")
    for label, client, is_valid in (
        ("valid, pipelined", pipelined, True),
        ("valid, one at a time", in_turn, True),
        ("invalid, pipelined", pipelined, False),
    ):
        requests = [request(number, is_valid) for number in range(count)]
        cpu, wall = children_seconds(), time.perf_counter()
        replies = client(requests)
        cpu, wall = children_seconds() - cpu, time.perf_counter() - wall
        if [json.loads(reply)["result"]["ok"] for reply in replies] != [is_valid] * count:
            sys.exit(f"{label}: wrong answers")
        print(f"{label:<24}{count / cpu:>16,.0f}{count / wall:>17,.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
