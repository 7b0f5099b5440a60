"""Hunts for miscompilations in mlir-opt's arith, math, index and scf passes, for some minutes.

Each round pipes `irdlvm generate` into `irdlvm prove --passes`, with a new seed and the next pass.
Each function is a program of its own, so that a crash of mlir-opt costs no other verdict. The
folder receives each round's verdicts and reduced failures.
"""

import argparse
import itertools
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

IRDLVM = [sys.executable, "-m", "irdlvm"]
INTEGERS = "arith index --type=i8 --type=i32 --type=i1 --type=index"
SMALL = "arith --type=i8 --type=i4 --type=i1"
WIDE = "arith --type=i64 --type=i32 --type=index"
FLOATS = "arith --type=f16 --type=f32 --type=bf16 --type=i16 --op=arith.*f* --op=arith.constant"
MATH = "math arith --type=f32 --type=f16 --type=i8 --op=math.* --op=arith.constant"
LOOPS = "scf arith --type=index --type=i8 --op=scf.* --op=arith.constant --op=arith.[am][du][dl]i"
MIXED = "scf arith --type=i8 --type=i1 --type=index"
ROUNDS = [
    (INTEGERS, "canonicalize"),
    (SMALL, "int-range-optimizations"),
    (LOOPS, "canonicalize"),
    (SMALL, "arith-expand"),
    (MATH, "canonicalize"),
    (INTEGERS, "int-range-optimizations"),
    (LOOPS, "scf-for-loop-peeling"),
    (FLOATS, "canonicalize"),
    (SMALL, "arith-unsigned-when-equivalent"),
    (LOOPS, "convert-scf-to-cf"),
    (WIDE, "arith-int-range-narrowing{int-bitwidths-supported=8,16,32}"),
    (SMALL, "canonicalize"),
    (MATH, "math-expand-ops"),
    (LOOPS, "scf-for-loop-range-folding"),
    (INTEGERS, "convert-index-to-llvm"),
    (FLOATS, "arith-expand{include-bf16}"),
    (MIXED, "int-range-optimizations"),
    (LOOPS, "scf-for-to-while"),
    (INTEGERS, "convert-arith-to-llvm"),
    (MATH, "convert-math-to-funcs"),
    (MIXED, "canonicalize"),
    (LOOPS, "scf-forall-to-for"),
    (MIXED, "sccp"),
    (LOOPS, "scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,2}"),
    (MATH, "convert-math-to-llvm"),
    (MIXED, "loop-invariant-code-motion"),
]


def hunt(number: int, folder: Path) -> list[dict]:
    programs, passes = ROUNDS[number % len(ROUNDS)]
    generate = f"generate {programs} --runnable --seed={number} --count=30 --ops=4"
    made = subprocess.run([*IRDLVM, *generate.split()], capture_output=True, check=False)
    if made.returncode:
        print(made.stderr.decode(), file=sys.stderr)
    text = made.stdout
    prove = f"prove - -j1 --timeout=1 --opt-timeout=20 --format=json --passes={passes}"
    flags = ["--split-input-file", f"--reproducers={folder / str(number)}"]
    command = [*IRDLVM, *prove.split(), *flags]
    report = subprocess.run(command, input=text, capture_output=True, check=False).stdout
    (folder / f"{number}.mlir").write_bytes(text)
    (folder / f"{number}.json").write_bytes(report)
    return json.loads(report or "{}").get("results", [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=20)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    end, total = time.monotonic() + 60 * arguments.minutes, Counter()
    for number in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
        results = hunt(number, arguments.folder)
        verdicts = Counter(f"{result['verdict']}: {result['cause']}" for result in results)
        total += verdicts
        print(number, ROUNDS[number % len(ROUNDS)][1], dict(verdicts), flush=True)
    print("in all", dict(total))


if __name__ == "__main__":
    main()
