"""Counts the everyday rewrites of arith that `irdlvm prove` decides, with a bound and without.

Usage: python bench/patterns.py [--timeout SECONDS] [PATTERN...]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import irdlvm
from irdlvm.prove import Options
from irdlvm.rewrite.proving import prove_patterns
from irdlvm.rewrite.reading import load_patterns
from irdlvm.semantics import Semantics

HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=2.0)
    parser.add_argument("names", nargs="*", metavar="PATTERN")
    arguments = parser.parse_args()
    semantics = Semantics(irdlvm.Context())
    semantics.load(HERE.parent / "examples" / "natives" / "everyday.semantics.mlir")
    patterns = load_patterns(semantics.context, HERE / "everyday.pdl.mlir")
    wanted = [p for p in patterns if not arguments.names or p.name[1:] in arguments.names]
    for label, width in (("no bound", None), ("--max-width 64", 64)):
        options, verdicts = Options(timeout=arguments.timeout, max_width=width), Counter[str]()
        print(label)
        for pattern in wanted:
            start = time.monotonic()
            (result,) = prove_patterns(semantics, [pattern], options)
            verdicts[result.verdict] += 1
            print(f"  {pattern.name:32}{result.verdict:10}{time.monotonic() - start:6.2f} s")
        counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        print(f"  {len(wanted) - verdicts['undecided']} of {len(wanted)} decided: {counts}")


if __name__ == "__main__":
    main()
