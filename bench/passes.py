"""How much of what MLIR's passes do is decided: the share, the causes and the time, by folder.

    python bench/passes.py FOLDER... [--timeout 5] [--max-size N] [--every N] [--only REGEX] [-j N]

A folder holds pairs of files NAME.before.mlir and NAME.after.mlir, whose chunks pair up. A chunk
counts as refuted if one of its functions is, and as proved if all are. One that has a line
`// expect: VERDICT` is also compared with that.
"""

import argparse
import re
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import irdlvm
from irdlvm.diagnostics import DiagnosticError
from irdlvm.prove import Options, prove_modules
from irdlvm.semantics import Semantics

RANKS = ("refuted", "undecided", "proved")


class Case(NamedTuple):
    suite: str
    number: int
    before: str
    after: str


class Result(NamedTuple):
    verdict: str
    cause: str
    report: str
    seconds: float


def cases_in(folder):
    for path in sorted(folder.glob("*.before.mlir")):
        suite = path.name.removesuffix(".before.mlir")
        texts = (p.read_text() for p in (path, path.with_name(f"{suite}.after.mlir")))
        chunks = zip(*(re.split(r"(?m)^// -----\n", text) for text in texts), strict=True)
        yield from (Case(suite, number, *pair) for number, pair in enumerate(chunks))


@cache
def semantics():
    return Semantics(irdlvm.Context(allow_unregistered=True, skip_native_checks=True))


def decide(options, case):
    start = time.monotonic()
    try:
        modules = [semantics().context.parse(text) for text in (case.before, case.after)]
        outcomes = prove_modules(semantics(), *modules, options)
    except DiagnosticError as failure:
        return Result("undecided", "it cannot be read", str(failure), time.monotonic() - start)
    worst = min(outcomes, key=lambda outcome: RANKS.index(outcome.verdict))
    # Operations without a meaning are told apart by name, and everything else by its wording.
    cause = re.sub(r"'(?!\w+\.[\w.]+')[^']*'|\d+", "_", worst.reason)
    return Result(worst.verdict, cause, str(worst), time.monotonic() - start)


def print_table(rows):
    print(f"{'':20} {'pairs':>6} {'proved':>7} {'refuted':>8} {'decided':>8} {'seconds':>8}")
    for suite in (*dict.fromkeys(case.suite for case, _ in rows), "all"):
        own = [result for case, result in rows if suite in (case.suite, "all")]
        counts = Counter(result.verdict for result in own)
        share, seconds = 1 - counts["undecided"] / len(own), sum(r.seconds for r in own)
        numbers = f"{len(own):6} {counts['proved']:7} {counts['refuted']:8}"
        print(f"{suite:20} {numbers} {share:8.1%} {seconds:8.1f}")


def print_summary(rows):
    print_table(rows)
    causes = Counter(result.cause for _, result in rows if result.verdict == "undecided")
    for cause, count in causes.most_common(30):
        print(f"{count:6}  {cause[:110]}")
    labels = ((re.search(r"(?m)^// expect: (\w+)", case.before), case, r) for case, r in rows)
    labelled = [(label[1], case, result) for label, case, result in labels if label]
    if labelled:
        agreed = sum(label == result.verdict for label, _, result in labelled)
        opposite = [c.number for label, c, r in labelled if r.verdict not in (label, "undecided")]
        print(f"as expected: {agreed} of {len(labelled)}; opposite: {opposite}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--timeout", type=float, default=5.0, help="seconds for each function")
    parser.add_argument("--max-size", type=int)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth pair")
    parser.add_argument("--start", type=int, default=0, metavar="N", help="from this one on")
    parser.add_argument("--only", default="", metavar="REGEX", help="of 'SUITE:NUMBER', in full")
    parser.add_argument("--having", default="", metavar="REGEX", help="in the text of a pair")
    parser.add_argument("--without", default="$^", metavar="REGEX", help="in the text of a pair")
    parser.add_argument("-v", action="count", default=0, help="list the pairs; twice, in full")
    parser.add_argument("-j", type=int, default=1)
    arguments = parser.parse_args()
    cases = [
        case
        for folder in arguments.folders
        for case in cases_in(folder)
        if re.fullmatch(arguments.only or ".*", f"{case.suite}:{case.number}")
        and re.search(arguments.having, case.before + case.after)
        and not re.search(arguments.without, case.before + case.after)
    ][arguments.start :: arguments.every]
    job = partial(decide, Options(timeout=arguments.timeout, max_size=arguments.max_size))
    rows = []
    with ProcessPoolExecutor(arguments.j) as pool:
        results = pool.map(job, cases) if arguments.j > 1 else map(job, cases)
        for case, result in zip(cases, results, strict=True):
            rows.append((case, result))
            if arguments.v:
                report = result.report if arguments.v > 1 else result.report.partition("\n")[0]
                print(f"{case.suite}:{case.number} {result.seconds:.2f} s {report}", flush=True)
    print_summary(rows)


if __name__ == "__main__":
    main()
