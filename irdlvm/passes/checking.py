"""Checks programs: pass by pass, against what a pass made of them, or by their own claims."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from irdlvm.context import Module
from irdlvm.diagnostics import DiagnosticError, Location
from irdlvm.ir import Operation
from irdlvm.ir.attributes import decode, encode
from irdlvm.ir.editable import clone
from irdlvm.jobs import InlineRunner, Lost, Runner
from irdlvm.passes.edits import symbols_behind
from irdlvm.passes.harness import NotRunnable
from irdlvm.passes.pipeline import MODULE, Pass, parse_pipeline
from irdlvm.passes.programs import Case, Program
from irdlvm.passes.reducing import reduce_program
from irdlvm.passes.reproducer import write_reproducer
from irdlvm.passes.results import Failure, Finding, Reduced, Step
from irdlvm.passes.tool import NeedsNesting, OptTool, ToolFailed
from irdlvm.printer import print_ir
from irdlvm.prove import Cause, Options, Outcome, check_refinement
from irdlvm.prove.calls import visibility
from irdlvm.prove.modules import strength
from irdlvm.prove.outcome import place_of
from irdlvm.prove.pairing import Pair, find_pairs, pair_functions
from irdlvm.prove.query import Problem
from irdlvm.prove.shrinking import INVISIBLE, with_small_inputs, with_visible_difference
from irdlvm.rewrite.functions import in_order, lost
from irdlvm.rewrite.proving import PatternResult, Progress, prove_each
from irdlvm.rewrite.verdict import Verdict
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Semantics
from irdlvm.semantics.definitions import functions_by_path

LARGE_PROGRAM = 20_000  # Bytes. A larger one shares out its functions, and a smaller is one job.
LEAST_TRIAL_SECONDS = 1.0  # For the proof of one smaller program.
_DEFAULTS = Options()

Result = Finding | Failure | PatternResult


class _Stage(NamedTuple):
    """A program as it is before or after a pass."""

    program: Program
    module: Module


class Checker(NamedTuple):
    """How to check programs. With passes, it needs a tool."""

    workspace: Workspace
    options: Options = _DEFAULTS
    passes: Sequence[Pass] = ()
    tool: OptTool | None = None
    reduces: bool = True
    reproduces: bool = False  # Whether a refutation gets a program for mlir-runner.
    prints_generic: bool = False  # The tool does not know the syntax of all dialects.

    def check_all(
        self, cases: Sequence[Case], runner: Runner | None = None, progress: Progress | None = None
    ) -> Iterator[Result]:
        """The results as they are found, in an order that does not depend on the runner."""
        runner, done = runner or InlineRunner(), 0
        if len(cases) == 1:
            yield from self.check(cases[0], runner, progress)
            return
        for is_large, group in groupby(cases, lambda case: case.size > LARGE_PROGRAM):
            own = list(group)
            answers = (
                (_among_many(self, case).check(case, runner) for case in own)
                if is_large
                else in_order(runner.run(_check, own, self))
            )
            for case, answer in zip(own, answers, strict=True):
                if isinstance(answer, Lost):
                    yield Finding(lost("", answer), case.before.place)
                else:
                    yield from answer
                done += 1
                if progress:
                    progress(done, len(cases))

    def check(
        self, case: Case, runner: Runner | None = None, progress: Progress | None = None
    ) -> Iterator[Result]:
        def prove(
            before: Module, after: Module | None, label: str = ""
        ) -> Iterator[PatternResult | Outcome]:
            options = _dumping_under(self.options, label)
            second = after.root if after else None
            return prove_each(self.workspace, before.root, second, options, runner, progress)

        try:
            before = self._first_stage(case.before)
            after = case.after and case.after.read(self.workspace.context)
        except DiagnosticError as problem:
            yield _unreadable(problem, case.before.place)
            return
        if self.passes:
            yield from _Run(self, case.before, before).results(prove)
            return
        for result in prove(before.module, after):
            if isinstance(result, PatternResult):
                yield result
                continue
            place = result.location if result.location else case.before.place
            yield self.with_reproducer(Finding(result, place), before.module, after)

    def _first_stage(self, program: Program) -> _Stage:
        """Syntax that only the tool knows is read from the generic form that it prints."""
        context = self.workspace.context
        try:
            module = program.read(context)
        except DiagnosticError as problem:
            if not (self.passes and self.tool):
                raise
            try:
                text = self.tool.run(None, program.padded, program.name)
            except (ToolFailed, DiagnosticError):
                raise problem from None
            program = Program(text, f"<{program.name} in generic form>")
            return _Stage(program, program.read(context))
        if self.passes and self.prints_generic:
            program = Program(encode(self.text_of(module.root, module)), program.name)
        return _Stage(program, module)

    def text_of(self, root: Operation, like: Module) -> str:
        """Without the attributes that only repeat their defaults."""
        copy = clone(root)
        for operation in copy.walk():
            for key, default in like.linker.defaults(operation.name).items():
                if operation.attributes.get(key) is default:
                    del operation.attributes[key]
        return print_ir(
            copy,
            self.workspace.context,
            generic=self.prints_generic,
            resources=like.resources,
            aliases=like.aliases,
        )

    def with_reproducer(self, finding: Finding, before: Module, after: Module | None) -> Finding:
        outcome = finding.outcome
        if not (self.reproduces and outcome.verdict == "refuted" and outcome.counterexample):
            return finding
        pair = _pairs(before, after).get(outcome.name)
        assert pair
        problem = Problem(pair.source, pair.target, None, self.options.max_memory)
        outcome = with_visible_difference(self.workspace.semantics, problem, outcome)
        assert outcome.counterexample
        remarks = [f"{outcome.name}: {outcome.reason}"]
        if outcome.cause in INVISIBLE:
            remarks.append(f"Compiled code may not show {outcome.cause.value}.")
        remarks += [f"The target is what {finding.step.command} makes."] if finding.step else []
        try:
            sample = outcome.counterexample.sample
            text = write_reproducer(self.workspace.semantics, pair, sample, remarks).text
        except NotRunnable as obstacle:
            notes = (*outcome.notes, f"there is no program for mlir-runner, since {obstacle}")
            return finding._replace(outcome=outcome._replace(notes=notes))
        return finding._replace(outcome=outcome, reproducer=text)


def _check(checker: Checker, case: Case) -> list[Result]:
    return list(_among_many(checker, case).check(case))


def _among_many(checker: Checker, case: Case) -> Checker:
    label = re.sub(r"\W+", "-", f"{case.before.name}-{case.before.line}").strip("-")[-100:]
    return checker._replace(options=_dumping_under(checker.options, label))


def _dumping_under(options: Options, label: str) -> Options:
    """Functions of one name, in different programs or passes, keep their queries apart."""
    return options._replace(dump=os.path.join(options.dump, label)) if options.dump else options


def _unreadable(problem: DiagnosticError, place: Location, step: Step | None = None) -> Failure:
    reason = f"{'its output' if step else 'the program'} cannot be verified"
    failure = Failure(Cause.UNREADABLE, reason, place, step, diagnostics=problem.diagnostics)
    if step and failure.verdict == "error":
        return failure._replace(cause=Cause.BAD_OUTPUT, reason="its output is not valid")
    return failure


@lru_cache(maxsize=2)  # A program with many refutations, and a smaller one that is being tried.
def _pairs(before: Module, after: Module | None) -> dict[str, Pair]:
    entries = pair_functions(before.root, after.root) if after else find_pairs(before.root)
    return {entry.name: entry for entry in entries if isinstance(entry, Pair)}


class _Run:
    """The passes on one program. A function's verdict is the weakest that any pass gives it."""

    def __init__(self, checker: Checker, given: Program, first: _Stage) -> None:
        assert checker.tool
        self._checker, self._tool, self._first = checker, checker.tool, first
        self._context, self._place = checker.workspace.context, given.place
        is_own = first.program.name == given.name
        self._functions = functions_by_path(first.module.root)[0] if is_own else {}
        self._open: dict[str, Finding] = {}
        self._told: set[str] = set()

    def results(
        self, prove: Callable[[Module, Module, str], Iterator[PatternResult | Outcome]]
    ) -> Iterator[Result]:
        before, passes = self._first, self._checker.passes
        for number, what in enumerate(passes, 1):
            step = Step(number, what, self._tool.command(what))
            try:
                after = self._apply(step, before)
            except NeedsNesting:
                if what.anchors:
                    raise
                nested = what._replace(anchors=(MODULE, "any"))
                step = Step(number, nested, self._tool.command(nested))
                after = self._apply(step, before)
            if isinstance(after, Failure):
                # What held so far says nothing of the whole pipeline.
                yield from (found for found in self._open.values() if not found.outcome.proved)
                yield after
                return
            for outcome in prove(before.module, after.module, f"{number}-{what.name}"):
                assert isinstance(outcome, Outcome)
                if outcome.name in self._told:
                    continue
                outcome = self._unless_the_tool_knows_better(outcome, before, after)
                self._note(outcome, step)
                if outcome.verdict == "refuted" or number == len(passes):
                    self._told.add(outcome.name)
                    yield self._with_evidence(self._open.pop(outcome.name), before, after)
            before = after
        yield from self._open.values()

    def _output(self, step: Step, program: Program) -> Program:
        text = self._tool.run(step.what, program.padded, program.name)
        return Program(text, f"<after {step.what.name}>")

    def _apply(self, step: Step, before: _Stage) -> _Stage | Failure:
        try:
            program = self._output(step, before.program)
        except ToolFailed as failed:
            failure = Failure(failed.cause, failed.reason, self._place, step, failed.details)
            return failure._replace(reduced=self._reduced_failure(failed, step, before))
        try:
            return _Stage(program, program.read(self._context))
        except DiagnosticError as problem:
            return _unreadable(problem, self._place, step)

    def _unless_the_tool_knows_better(
        self, outcome: Outcome, before: _Stage, after: _Stage
    ) -> Outcome:
        """To us an unregistered operation may do anything, but a pass may rightly rely on more."""
        is_refuted = outcome.verdict == "refuted"
        pair = _pairs(before.module, after.module).get(outcome.name) if is_refuted else None
        for function in (pair.source, pair.target) if pair else ():
            for symbol in symbols_behind(self._context, function):
                for name in dict.fromkeys(operation.name for operation in symbol.walk()):
                    is_unknown = self._context.definition(name) is None
                    if is_unknown and self._tool.may_know(name.partition(".")[0]):
                        reason = f"'{name}' has no semantics, and the tool may know what it does"
                        notes = (f"if it may do anything, {outcome.reason}",)
                        return Outcome(
                            outcome.name, "undecided", reason, outcome.location, notes=notes
                        )
        return outcome

    def _note(self, outcome: Outcome, step: Step) -> None:
        function, known = self._functions.get(outcome.name), self._open.get(outcome.name)
        place = (function and place_of(function)) or self._place
        found = Finding(outcome, place, None if outcome.proved else step)
        if known:
            seconds = known.outcome.seconds + outcome.seconds
            found = min(known, found, key=lambda finding: _weight(finding.outcome))
            found = found._replace(outcome=found.outcome._replace(seconds=seconds))
        self._open[outcome.name] = found

    def _with_evidence(self, finding: Finding, before: _Stage, after: _Stage) -> Finding:
        if finding.verdict != "refuted":
            return finding
        assert finding.step
        checker, step, outcome = self._checker, finding.step, finding.outcome
        pair = _pairs(before.module, after.module).get(outcome.name)
        modules = (before.module, after.module)
        # Any other function is refuted only together with a caller, which is reduced instead.
        if not (checker.reduces and pair and visibility(pair.source) == "public"):
            return checker.with_reproducer(finding, *modules)
        patience = min(checker.options.timeout, max(LEAST_TRIAL_SECONDS, 3 * outcome.seconds))
        widths = outcome.index_widths or checker.options.index_widths
        options = checker.options._replace(timeout=patience, index_widths=widths)
        options, semantics = options._replace(dump=None, shrinks=False), checker.workspace.semantics
        problem: Problem | None = None

        def is_wrong(smaller: Program) -> bool:
            nonlocal finding, modules, problem
            old = smaller.read(self._context)
            output = self._output(step, smaller)
            generic = output.read(self._context)
            # It is read as it will be shown, so that the names in the trace are those of the text.
            text = checker.text_of(generic.root, generic)
            new = output._replace(text=encode(text)).read(self._context)
            pair = _pairs(old, new).get(outcome.name)
            if pair is None:
                return False
            own = check_refinement(semantics, pair.source, pair.target, options, pair.name)
            if own.verdict != "refuted" or own.cause is not outcome.cause:
                return False
            own = own._replace(location=outcome.location, seconds=outcome.seconds)
            reduced = Reduced(decode(smaller.text), text)
            finding, modules = finding._replace(outcome=own, reduced=reduced), (old, new)
            problem = Problem(pair.source, pair.target, None, options.max_memory)
            return True

        self._reduce(before, is_wrong, pair)
        if problem and checker.options.shrinks:
            small = with_small_inputs(semantics, problem, finding.outcome, checker.options.timeout)
            finding = finding._replace(outcome=small)
        return checker.with_reproducer(finding, *modules)

    def _reduced_failure(self, failed: ToolFailed, step: Step, before: _Stage) -> Reduced | None:
        """A refusal is often right, and each trial of a hang would take all of its time."""
        if failed.cause is not Cause.CRASH or not self._checker.reduces:
            return None

        def crashes(smaller: Program) -> bool:
            try:
                self._output(step, smaller)
            except ToolFailed as own:
                return own.reason == failed.reason
            return False

        text = self._reduce(before, crashes)
        return None if text is None else Reduced(text)

    def _reduce(
        self, stage: _Stage, is_wrong: Callable[[Program], bool], kept: Pair | None = None
    ) -> str | None:
        def still_fails(text: str) -> bool:
            try:
                return is_wrong(Program(encode(text), "<reduced>"))
            except (ToolFailed, DiagnosticError):
                return False

        def spell(root: Operation) -> str:
            return self._checker.text_of(root, stage.module)

        seconds = self._checker.options.timeout
        return reduce_program(self._context, stage.module.root, spell, still_fails, seconds, kept)


def _weight(outcome: Outcome) -> tuple[object, ...]:
    return *strength(outcome), outcome.cause is Cause.UNCHANGED, outcome.cause is Cause.REFINES


def check_passes(
    semantics: Semantics | Workspace,
    program: Program | str | bytes,
    passes: str,
    options: Options = _DEFAULTS,
    *,
    tool: OptTool | None = None,
    runner: Runner | None = None,
    reduces: bool = True,
    reproduces: bool = False,
) -> Verdict:
    """Run the passes one by one, and check each. The results are `Finding`s and `Failure`s.

    Raises `LoadError` if there is no tool, or if it does not know a pass or an option.
    """
    steps, workspace = parse_pipeline(passes), Workspace.of(semantics)
    checker = Checker(workspace, options, steps, tool or OptTool.find(), reduces, reproduces)
    return Verdict(list(checker.check(Case(Program.of(program)), runner)))
