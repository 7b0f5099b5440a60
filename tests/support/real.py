"""Programs with MLIR 22's verdicts, and where irdlvm disagrees with them.

A file holds programs between `// -----` lines. These comments may lead one:

    // expect: valid | invalid    MLIR's verdict
    // mlir-opt: TEXT             its error, or a part of it, which ours must hold too
    // unregistered               it needs --allow-unregistered-dialect
    // differs: REASON            irdlvm gives the other verdict on purpose

To measure, in tests/: python -m support.real [--printing] [--mutants COUNT] FILE_OR_FOLDER...
"""

import argparse
import re
from collections import Counter
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import irdlvm
from irdlvm.printer import print_ir
from support.mlir import MARKER, UNREGISTERED, mlir_chunks, mlir_generic
from support.mutants import run_trials
from support.samples import outline


class Program(NamedTuple):
    name: str  # The file and the line.
    text: str

    def comment(self, key):
        found = re.search(f"(?m)^// {key}(?:: (.*))?$", self.text)
        return found and (found[1] or key).strip()

    @property
    def is_valid(self):
        return self.comment("expect") == "valid"

    @property
    def is_unregistered(self):
        return bool(self.comment("unregistered"))


def read_programs(path):
    if Path(path).is_dir():
        return [x for each in sorted(Path(path).glob("*.mlir")) for x in read_programs(each)]
    programs, line = [], 1
    for text in Path(path).read_text(encoding="utf-8").split(f"{MARKER}\n"):
        programs.append(Program(f"{Path(path).name}:{line}", text))
        line += text.count("\n") + 1
    return programs


@cache
def context_for(is_unregistered, skip_native_checks=False):
    return irdlvm.Context(allow_unregistered=is_unregistered, skip_native_checks=skip_native_checks)


def disagreement(program, skip_native_checks=False):
    """Its kind and our report, or None."""
    report = context_for(program.is_unregistered, skip_native_checks).verify(program.text)
    differs = bool(program.comment("differs"))
    if report.verdict == "undecided":
        return "undecided", report
    if report.ok != (program.is_valid != differs):
        return "accepted" if report.ok else "refused", report
    wording = program.comment("mlir-opt")
    if wording and not differs and not any(wording in x.message for x in report.diagnostics):
        return "other wording", report
    return None


def by_flags(programs):
    ordered = sorted(programs, key=lambda x: x.is_unregistered)
    for is_unregistered, group in groupby(ordered, lambda x: x.is_unregistered):
        yield list(group), [UNREGISTERED] * is_unregistered


def printing_faults(programs):
    """Each valid program whose print, by either tool, the other reads as another program."""
    for group, flags in by_flags(x for x in programs if x.is_valid and not x.comment("differs")):
        context = context_for(bool(flags), True)
        modules = [context.parse(x.text) for x in group]
        ours = [_our_print(module, context) for module in modules]
        texts = [x.text for x in group]
        custom, generic = mlir_chunks(texts, *flags), mlir_generic(texts, *flags)
        columns = group, ours, mlir_generic(ours, *flags), custom, generic
        for program, printed, read, custom, generic in zip(*columns, strict=True):
            if not printed:
                yield program, "we do not read it", ""
            elif read != generic:
                yield program, "mlir-opt reads our print differently", f"{printed}\n{read}{generic}"
            elif fault := _reading_fault(context, custom, generic, flags):
                yield program, "we read its prints differently", fault


def _our_print(module, context):
    if not module.report.ok:
        return ""
    return print_ir(module.root, context, resources=module.resources)


def _reading_fault(context, custom, generic, flags):
    modules = context.parse(custom), context.parse(generic)
    if not all(module.report.ok for module in modules):
        fault = "\n".join(str(module.report) for module in modules)
    else:
        pairs = zip(*(outline(module.root) for module in modules), strict=False)
        fault = next((f"{a}\n{b}" for a, b in pairs if a != b), None)
    # MLIR's custom print of a few programs loses a part.
    return fault if fault and mlir_generic([custom], *flags) == [generic] else None


def mutant_trials(programs, count, seed):
    valid = [x for x in programs if x.is_valid and len(x.text) < 4000 and not disagreement(x)]
    return run_trials(
        count, seed, [x.text for x in valid if not (x.is_unregistered or x.comment("differs"))]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--skip-native-checks", action="store_true")
    parser.add_argument("--printing", action="store_true", help="compare prints, not verdicts")
    parser.add_argument("--mutants", type=int, help="compare the verdicts of so many mutants")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="show each disagreement in full")
    options = parser.parse_args()
    programs = [program for path in options.paths for program in read_programs(path)]
    tally = Counter()

    def show(kind, headline, detail):
        tally[kind] += 1
        print(f"{kind}: {headline}"[:400], *[detail] * options.verbose, sep="\n")

    if options.mutants:
        for trial in mutant_trials(programs, options.mutants, options.seed):
            tally[f"{trial.theirs} for mlir-opt"] += 1
            if trial.disagrees:
                headline = f"{trial.change}: {_first_line(trial.ours) or trial.their_error()}"
                show(f"{trial.theirs}, but {trial.ours.verdict} here", headline, trial.text)
    elif options.printing:
        tally["valid"] = sum(program.is_valid for program in programs)
        for program, kind, detail in printing_faults(programs):
            show(kind, program.name, detail)
    else:
        for program in programs:
            tally[program.comment("expect")] += 1
            if found := disagreement(program, options.skip_native_checks):
                kind, report = found
                headline = f"{program.name}: {_first_line(report)} | {program.comment('mlir-opt')}"
                show(f"{program.comment('expect')}, {kind}", headline, f"{program.text}{report}")
    print(dict(sorted(tally.items())))


def _first_line(report):
    return str(report).partition("\n")[0].removeprefix("<text>:")[:220]


if __name__ == "__main__":
    main()
