"""Mutates the targets of proved pairs, runs both sides, and finds any that is wrongly proved.

    python bench/mutation.py FOLDER... --log FILE [--mutants 5000] [--runner] [--no-samples] [-j N]

The folders are those of bench/passes.py. Rounds go over all pairs, a few mutants of each, until
so many have differed in the interpreter. A run goes on from where its log ends. With --runner,
mlir-runner also runs each mutant that is proved. With --no-samples the prover may not try inputs
first, so that the solver's stages must get every mutant right; that takes several times as long.
The status is 1 if a mutant is wrongly proved.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from mutations import mutations
from passes import add_case_flags, chosen_cases, rows_in, semantics

from irdlvm.diagnostics import DiagnosticError
from irdlvm.ir.editable import clone
from irdlvm.passes.harness import NotRunnable
from irdlvm.passes.reproducer import write_reproducer
from irdlvm.printer import print_ir
from irdlvm.prove import Options, check_refinement, stages
from irdlvm.prove.behaviour import new_arguments
from irdlvm.prove.confirming import confirm
from irdlvm.prove.pairing import Pair, pair_functions
from irdlvm.prove.query import Problem
from irdlvm.prove.replay import sample_of
from irdlvm.prove.samples import sample_inputs, small_inputs
from irdlvm.prove.unchanged import are_alike
from irdlvm.semantics.definitions import functions_by_path
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout, Setting
from irdlvm.terms.primitives import BOOL

EACH_ROUND = 6  # Mutants of one pair.
RUNS = 24  # Of a mutant that is proved.
FEW_RUNS = 6  # Of one that is undecided.
RUN_SECONDS = 0.5  # For all runs of one mutant.
RUNNER_RUNS = 1
RUNNER_SECONDS = 10


class Settings(NamedTuple):
    timeout: float = 0.5
    seed: int = 0
    uses_runner: bool = False


class Mutant(NamedTuple):
    kind: str
    what: str
    verdict: str
    difference: str  # What a run showed, if anything.
    runner_runs: int = 0
    text: str = ""  # If it is wrongly proved.

    @property
    def is_wrongly_proved(self):
        return bool(self.difference) and self.verdict == "proved"


def inputs_of(source, seed):
    """Layouts with values for them. Buffers may overlap in every other one."""

    def series(may_overlap):
        layout = Layout(semantics(), 64, Setting(True, False, may_overlap=may_overlap))
        new_arguments(layout, source)
        variables = [unknown for unknown in layout.unknowns if unknown.sort != BOOL]
        small = small_inputs(layout, (), seed)
        wild = (
            islice(sample_inputs(variables, (), (), seed), 12, None) if layout.is_plain else small
        )
        return ((layout, values) for pair in zip(small, wild, strict=True) for values in pair)

    return islice(chain.from_iterable(zip(series(False), series(True), strict=True)), RUNS)


def in_the_interpreter(pair, seed, runs=RUNS):
    deadline, problem = time.monotonic() + RUN_SECONDS, Problem(pair.source, pair.target)
    try:
        for layout, values in islice(inputs_of(pair.source, seed), runs):
            if difference := confirm(problem, layout, values, deadline, 20_000):
                return difference.reason
    except Undecided:
        pass
    return ""


def in_mlir_runner(pair, seed):
    """What differs, if anything, and the number of runs."""
    runs = 0
    for layout, values in islice(inputs_of(pair.source, seed), 0, None, 5):
        if runs >= RUNNER_RUNS:
            break
        try:
            sample = sample_of(layout, values)
            report = write_reproducer(semantics(), pair, sample, (), RUN_SECONDS).run(
                RUNNER_SECONDS
            )
        except NotRunnable:
            continue
        runs += 1
        if report.differences != 0:  # The source has returned, so a crash or a hang counts too.
            return f"in mlir-runner, {report.output[:300] or 'the run does not end'}", runs
    return "", runs


def mutants_of(pair, root, seed):
    """Each valid one as a pair, with its mutation. The kinds take turns."""
    by_kind, chance = defaultdict(list), random.Random(f"{seed} {pair.name}")
    for number, mutation in enumerate(mutations(clone(pair.target))):
        by_kind[mutation.kind].append(number)
    for numbers in by_kind.values():
        chance.shuffle(numbers)
    for number in chain.from_iterable(zip_longest(*by_kind.values())):
        if number is not None:
            copy = clone(root)
            target = functions_by_path(copy)[0][pair.name]
            mutation = mutations(target)[number]
            mutation.apply()
            if semantics().context.verify(copy).ok and not are_alike([pair.source], [target]):
                yield pair._replace(target=target), mutation


def try_mutant(pair, mutation, settings, options):
    outcome, runs = check_refinement(semantics(), pair.source, pair.target, options), 0
    # A refutation is a run of both sides already. The effort goes where a fault would be.
    difference = outcome.reason
    if outcome.verdict != "refuted":
        difference = in_the_interpreter(pair, settings.seed, RUNS if outcome.proved else FEW_RUNS)
    if outcome.proved and not difference and settings.uses_runner:
        difference, runs = in_mlir_runner(pair, settings.seed)
    mutant = Mutant(mutation.kind, f"{pair.name}: {mutation}", outcome.verdict, difference, runs)
    if mutant.is_wrongly_proved:
        return mutant._replace(text=print_ir(pair.target, semantics().context))
    return mutant


def try_case(settings, turn, case):
    """The mutants of one round. There are none if the pair is not proved, or has no more."""
    options = Options(timeout=settings.timeout, index_widths=(64,), shrinks=False)
    try:
        before, after = (semantics().context.parse(t).checked() for t in (case.before, case.after))
    except DiagnosticError:
        return []
    proved = (
        pair
        for pair in pair_functions(before, after)
        if isinstance(pair, Pair)
        and check_refinement(semantics(), pair.source, pair.target, options).proved
    )
    mutants = chain.from_iterable(mutants_of(pair, after, settings.seed) for pair in proved)
    chosen = islice(mutants, turn * EACH_ROUND, (turn + 1) * EACH_ROUND)
    return [try_mutant(pair, mutation, settings, options) for pair, mutation in chosen]


def spare_effort(has_samples):
    """Only verdicts count here, so counterexamples need not be explained."""
    stages.Stages._holds_over_reals = lambda *_: False
    if not has_samples:
        stages.Stages._test = lambda *_: None


def read_log(path):
    return {(r["case"], r["round"]): [Mutant(**m) for m in r["mutants"]] for r in rows_in(path)}


def print_summary(done):
    mutants = [mutant for own in done.values() for mutant in own]
    pairs = len({name for (name, _), own in done.items() if own})
    print(f"{len(mutants)} mutants of {pairs} proved pairs")
    print(f"{'':10}{'differ':>10}{'refuted':>10}{'undecided':>10}{'PROVED':>10}{'others':>10}")
    for kind in (*sorted({mutant.kind for mutant in mutants}), "all"):
        own = [mutant for mutant in mutants if kind in (mutant.kind, "all")]
        counts = Counter(mutant.verdict for mutant in own if mutant.difference)
        verdicts = (counts[verdict] for verdict in ("refuted", "undecided", "proved"))
        numbers = (counts.total(), *verdicts, len(own) - counts.total())
        print(f"{kind:10}" + "".join(f"{number:10}" for number in numbers))
    others = Counter(mutant.verdict for mutant in mutants if not mutant.difference)
    print(f"the others, in which no run showed a difference: {dict(others)}")
    print(f"proved mutants that mlir-runner ran: {sum(bool(m.runner_runs) for m in mutants)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_case_flags(parser)
    parser.add_argument("--log", type=Path, required=True, help="one for each set of flags")
    parser.add_argument("--mutants", type=int, default=5000, help="that differ")
    parser.add_argument("--timeout", type=float, default=Settings().timeout)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runner", action="store_true")
    parser.add_argument("--no-samples", action="store_true")
    arguments = parser.parse_args()
    settings = Settings(arguments.timeout, arguments.seed, arguments.runner)
    cases = {case.name: case for case in chosen_cases(arguments)}
    names, done = list(cases), read_log(arguments.log)
    random.Random(arguments.seed).shuffle(names)
    differing = sum(bool(mutant.difference) for own in done.values() for mutant in own)
    prepare = partial(spare_effort, not arguments.no_samples)
    with (
        ProcessPoolExecutor(arguments.j, initializer=prepare) as pool,
        arguments.log.open("a") as log,
    ):
        for turn in count():
            if differing >= arguments.mutants or not names:
                break
            due = [name for name in names if (name, turn) not in done]
            answers = pool.map(partial(try_case, settings, turn), [cases[name] for name in due])
            for name, mutants in zip(due, answers, strict=True):
                done[name, turn] = mutants
                row = {"case": name, "round": turn, "mutants": [m._asdict() for m in mutants]}
                print(json.dumps(row), file=log, flush=True)
                differing += sum(bool(mutant.difference) for mutant in mutants)
                if differing >= arguments.mutants:
                    pool.shutdown(cancel_futures=True)
                    break
            names = [name for name in names if len(done.get((name, turn), ())) == EACH_ROUND]
    print_summary(done)
    wrong = [(name, m) for (name, _), own in done.items() for m in own if m.is_wrongly_proved]
    for name, mutant in wrong:
        print(f"WRONGLY PROVED: {name} {mutant.what}\n{mutant.difference}\n{mutant.text}")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
