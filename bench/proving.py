"""Times the staged prover against handing the exact encoding straight to Z3.

Usage: python bench/proving.py [--timeout SECONDS] [--no-baseline] [--json FILE] [CASE...]
"""

import argparse
import json
import re
import statistics
import sys
import time
from pathlib import Path

import z3  # noqa: F401  (so that neither side pays for the import)

import irdlvm
from irdlvm.prove import Options, prove_pair
from irdlvm.prove.query import Query
from irdlvm.prove.refinement import find_pairs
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=sorted(CASES.glob("*.mlir")))
    parser.add_argument("--timeout", type=float, default=30.0)
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--json", type=Path)
    arguments = parser.parse_args()
    semantics = Semantics(irdlvm.Context())
    rows = []
    for method in (staged,) if arguments.no_baseline else (staged, plain):
        own = []
        for path in arguments.cases:
            expected = re.search(r"// expect: (\w+)", path.read_text(encoding="utf-8"))[1]
            module = semantics.context.parse_file(path)
            start = time.process_time()
            verdict, stage = method(semantics, module, arguments.timeout)
            seconds = time.process_time() - start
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
            f"{method.__name__}: {decided} of {len(own)} decided, {sum(times):.2f} s of CPU, "
            f"median {statistics.median(times):.3f} s, longest {max(times):.2f} s\n"
        )
        rows += own
    if arguments.json:
        arguments.json.write_text(json.dumps(rows, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
