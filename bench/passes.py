"""How much of what MLIR's passes do is decided: the share, the causes and the time, by folder.

    python bench/passes.py FOLDER... [--timeout 5] [--max-size N] [--confirm] [--log FILE] [-j N]

A folder holds pairs of files NAME.before.mlir and NAME.after.mlir, whose chunks pair up. A chunk
counts as refuted if one of its functions is, and as proved if all are. One that has a line
`// expect: VERDICT` is also compared with that. With --confirm, mlir-runner runs each refutation.
The seconds are wall time, as the solver has a process of its own. A run goes on from its log.
"""

import argparse
import json
import os
import re
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import irdlvm
from irdlvm.diagnostics import DiagnosticError
from irdlvm.passes.harness import EXPECTED, NotRunnable
from irdlvm.passes.reproducer import write_reproducer
from irdlvm.prove import Cause, Options, prove_modules
from irdlvm.prove.pairing import pair_functions
from irdlvm.prove.query import Problem
from irdlvm.prove.shrinking import with_visible_difference
from irdlvm.semantics import Semantics

CONFIRMED = "confirmed"
SOURCE_SECONDS = 10  # For the run in the interpreter that a reproducer starts from.
RANKS = ("refuted", "undecided", "proved")


class Case(NamedTuple):
    suite: str
    number: int
    before: str
    after: str

    @property
    def name(self):
        return f"{self.suite}:{self.number}"


class Result(NamedTuple):
    verdict: str
    cause: Cause
    reason: str  # Without names and numbers.
    report: str
    seconds: float
    confirmation: str = ""


def cases_in(folder):
    for path in sorted(folder.glob("*.before.mlir")):
        suite = path.name.removesuffix(".before.mlir")
        texts = (p.read_text() for p in (path, path.with_name(f"{suite}.after.mlir")))
        chunks = zip(*(re.split(r"(?m)^// -----\n", text) for text in texts), strict=True)
        yield from (Case(suite, number, *pair) for number, pair in enumerate(chunks))


@cache
def semantics():
    return Semantics(irdlvm.Context(allow_unregistered=True, skip_native_checks=True))


def confirm(modules, outcome):
    """What mlir-runner makes of a refutation."""
    pair = next(e for e in pair_functions(*(m.root for m in modules)) if e.name == outcome.name)
    outcome = with_visible_difference(semantics(), Problem(pair.source, pair.target), outcome)
    try:
        sample = outcome.counterexample.sample
        report = write_reproducer(semantics(), pair, sample, (), SOURCE_SECONDS).run()
    except NotRunnable as obstacle:
        return f"not runnable: {str(obstacle).splitlines()[0]}"
    if report.differences is None:
        return f"the run crashes: {outcome.cause.value}"
    if not report.differences and EXPECTED in report.output:
        return f"both sides are compiled alike; {report.output.splitlines()[0]}"
    return CONFIRMED if report.differences else f"no difference shows: {outcome.cause.value}"


def decide(options, confirms, case):
    start = time.monotonic()
    try:
        modules = [semantics().context.parse(text) for text in (case.before, case.after)]
        outcomes = prove_modules(semantics(), *modules, options)
    except DiagnosticError as failure:
        return Result("undecided", Cause.UNREADABLE, "", str(failure), time.monotonic() - start)
    except Exception as failure:
        reason = f"A FAULT OF IRDLVM: {type(failure).__name__}"
        report = f"{reason}\n{traceback.format_exc()}"
        return Result("undecided", Cause.SOLVER, reason, report, time.monotonic() - start)
    seconds = time.monotonic() - start
    worst = min(outcomes, key=lambda o: (RANKS.index(o.verdict), o.cause is Cause.UNCHANGED))
    # Operations without a meaning are told apart by name, and everything else by its wording.
    reason = re.sub(r"'(?!\w+\.[\w.]+')[^']*'|\d+", "_", worst.reason)
    confirmation = confirm(modules, worst) if confirms and worst.verdict == "refuted" else ""
    return Result(worst.verdict, worst.cause, reason, str(worst), seconds, confirmation)


def print_table(rows):
    columns = ("pairs", "proved", "unchanged", "refuted", "decided", "seconds")
    print(f"{'':20}" + "".join(f"{column:>10}" for column in columns))
    for suite in (*dict.fromkeys(case.suite for case, _ in rows), "all"):
        own = [result for case, result in rows if suite in (case.suite, "all")]
        counts = Counter(result.verdict for result in own)
        unchanged = sum(result.cause is Cause.UNCHANGED for result in own)
        share, seconds = 1 - counts["undecided"] / len(own), sum(r.seconds for r in own)
        numbers = f"{len(own):10}{counts['proved']:10}{unchanged:10}{counts['refuted']:10}"
        print(f"{suite:20}{numbers}{share:10.1%}{seconds:10.1f}")


def print_summary(rows):
    print_table(rows)
    undecided = [result for _, result in rows if result.verdict == "undecided"]
    for cause, count in Counter(result.cause for result in undecided).most_common():
        print(f"{count:6}  undecided: {cause.value}")
        reasons = Counter(result.reason for result in undecided if result.cause is cause)
        for reason, number in reasons.most_common(20):
            print(f"{number:12}  {reason[:110]}")
    tried = [(case, result) for case, result in rows if result.confirmation]
    if tried:
        doubted = [(case, result) for case, result in tried if result.confirmation != CONFIRMED]
        print(f"mlir-runner confirms {len(tried) - len(doubted)} of {len(tried)} refutations")
        for case, result in doubted:
            print(f"  {case.name} {result.confirmation[:160]}")
    labels = ((re.search(r"(?m)^// expect: (\w+)", case.before), case, r) for case, r in rows)
    labelled = [(label[1], case, result) for label, case, result in labels if label]
    if labelled:
        agreed = sum(label == result.verdict for label, _, result in labelled)
        opposite = [c.number for label, c, r in labelled if r.verdict not in (label, "undecided")]
        print(f"as expected: {agreed} of {len(labelled)}; opposite: {opposite}")


def rows_in(log):
    """A line that an interruption has cut short is dropped."""
    text = log.read_text() if log.exists() else ""
    whole = text[: text.rfind("\n") + 1]
    if whole != text:
        log.write_text(whole)
    return [json.loads(line) for line in whole.splitlines()]


def results_in(log):
    return {r.pop("case"): Result(**r | {"cause": Cause[r["cause"].upper()]}) for r in rows_in(log)}


def add_case_flags(parser):
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth pair")
    parser.add_argument("--start", type=int, default=0, metavar="N", help="from this one on")
    parser.add_argument("--only", default="", metavar="REGEX", help="of 'SUITE:NUMBER', in full")
    parser.add_argument("--having", default="", metavar="REGEX", help="in the text of a pair")
    parser.add_argument("--without", default="$^", metavar="REGEX", help="in the text of a pair")
    parser.add_argument("-j", type=int, default=1)


def chosen_cases(arguments):
    return [
        case
        for folder in arguments.folders
        for case in cases_in(folder)
        if re.fullmatch(arguments.only or ".*", case.name)
        and re.search(arguments.having, case.before + case.after)
        and not re.search(arguments.without, case.before + case.after)
    ][arguments.start :: arguments.every]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_case_flags(parser)
    parser.add_argument("--timeout", type=float, default=5.0, help="seconds for each function")
    parser.add_argument("--max-size", type=int)
    parser.add_argument("--confirm", action="store_true", help="run refutations with mlir-runner")
    parser.add_argument("--log", type=Path, default=os.devnull, help="one for each set of flags")
    parser.add_argument("-v", action="count", default=0, help="list the pairs; twice, in full")
    arguments = parser.parse_args()
    options = Options(timeout=arguments.timeout, max_size=arguments.max_size)
    cases, job = chosen_cases(arguments), partial(decide, options, arguments.confirm)
    done = results_in(arguments.log)
    due = [case for case in cases if case.name not in done]
    with ProcessPoolExecutor(arguments.j) as pool, arguments.log.open("a") as log:
        results = pool.map(job, due) if arguments.j > 1 else map(job, due)
        for case, result in zip(due, results, strict=True):
            done[case.name] = result
            row = {"case": case.name, **result._asdict(), "cause": result.cause.label}
            print(json.dumps(row), file=log, flush=True)
            if arguments.v:
                report = result.report if arguments.v > 1 else result.report.partition("\n")[0]
                print(f"{case.name} {result.seconds:.2f} s {report}", flush=True)
    print_summary([(case, done[case.name]) for case in cases])


if __name__ == "__main__":
    main()
