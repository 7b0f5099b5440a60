"""Times the staged prover against handing the exact encoding straight to Z3.

Usage: python bench/proving.py [--timeout SECONDS] [--no-baseline] [--json FILE] [CASE...]
       python bench/proving.py --long OPERATIONS [--seeds N] [--timeout SECONDS]

With --long it times the whole command on random functions that mlir-opt has canonicalised, and on
a chain of calls with as many operations.
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from long_functions import KINDS, call_chain, canonicalised, long_function

import irdlvm
from irdlvm.prove import Options, prove_pair
from irdlvm.prove.pairing import find_pairs
from irdlvm.prove.query import Query
from irdlvm.prove.smt.running import solve
from irdlvm.semantics import Semantics
from irdlvm.semantics.layout import Layout

CASES = Path(__file__).resolve().parent.parent / "tests" / "prove" / "lowerings"


def staged(semantics, module, timeout):
    outcome = prove_pair(semantics, module, Options(timeout))
    return outcome.verdict, outcome.stage


def plain(semantics, module, timeout):
    ((_, source, target),) = find_pairs(module.root)
    for width in Options().index_widths:
        layout = Layout(semantics, width)
        status = solve(Query(layout, source, target).whole_script(), timeout).status
        if status != "unsat" or not layout.uses_index:
            break
    return {"sat": "refuted", "unsat": "proved", "unknown": "undecided"}[status], ""


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_long(operations, seeds, timeout):
    texts = {
        f"{kind} {seed}": long_function(kind, operations, seed)
        for kind in KINDS
        for seed in range(seeds)
    }
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.mlir"), Path(folder, "after.mlir")
        command = [sys.executable, "-m", "irdlvm", "prove", f"--timeout={timeout}", before, after]
        for name, text in {**texts, "calls": call_chain(operations // 6)}.items():
            before.write_text(text, encoding="utf-8")
            after.write_text(canonicalised(text), encoding="utf-8")
            used, start = children_seconds(), time.monotonic()
            status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
            verdict = {0: "proved", 1: "refuted", 3: "undecided"}[status]
            cpu, wall = children_seconds() - used, time.monotonic() - start
            print(f"{name:16}{verdict:10}{wall:7.2f} s{cpu:7.2f} s of CPU", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=sorted(CASES.glob("*.mlir")))
    parser.add_argument("--timeout", type=float, default=30.0)
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--json", type=Path)
    parser.add_argument("--long", type=int, metavar="OPERATIONS")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.long:
        time_long(arguments.long, arguments.seeds, arguments.timeout)
        return
    solve("(assert false)", 60)  # So that no case pays for starting the solver.
    semantics = Semantics(irdlvm.Context())
    rows = []
    for method in (staged,) if arguments.no_baseline else (staged, plain):
        own = []
        for path in arguments.cases:
            expected = re.search(r"// expect: (\w+)", path.read_text(encoding="utf-8"))[1]
            module = semantics.context.parse_file(path)
            start = time.monotonic()
            verdict, stage = method(semantics, module, arguments.timeout)
            seconds = time.monotonic() - start
            if verdict not in (expected, "undecided"):
                sys.exit(f"{path.name}: {method.__name__} says {verdict}, expected {expected}")
            row = {"method": method.__name__, "case": path.stem, "verdict": verdict, "stage": stage}
            own.append({**row, "seconds": seconds})
            print(
                f"{method.__name__:7}{path.stem:42}{verdict:10}{stage:11}{seconds:7.3f}", flush=True
            )
        times = [row["seconds"] for row in own]
        decided = sum(row["verdict"] != "undecided" for row in own)
        print(
            f"{method.__name__}: {decided} of {len(own)} decided, {sum(times):.2f} s, "
            f"median {statistics.median(times):.3f} s, longest {max(times):.2f} s\n"
        )
        rows += own
    if arguments.json:
        arguments.json.write_text(json.dumps(rows, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
