"""Programs that go through bytecode between irdlvm and mlir-opt, and where they come out changed.

To measure, in tests/: python -m support.exchange [--version N] [--every N] FILE_OR_FOLDER...
"""

import argparse
import os
import subprocess
from collections import Counter

import irdlvm
from irdlvm.printer import emit_bytecode, print_ir
from support.mlir import OPT
from support.real import by_flags, context_for, read_programs

_MARKER = "<next-chunk>"
_GENERIC = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
_BATCH = 32


def _run(data, *flags):
    command = [OPT, "--mlir-disable-threading", *flags]
    environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
    return subprocess.run(
        command, input=data, capture_output=True, env=environment, timeout=600, check=False
    )


def run_on_chunks(texts, *flags):
    """mlir-opt's output for each text, in bytes, or none where it refuses or crashes."""
    chunks = [x.encode() if isinstance(x, str) else x for x in texts]
    markers = f"--split-input-file={_MARKER}", f"--output-split-marker={_MARKER}"
    done = _run(f"\n{_MARKER}".encode().join(chunks), *markers, *flags)
    if done.returncode in (0, 1):
        outputs = done.stdout.split(f"{_MARKER}\n".encode())
        assert len(outputs) == len(chunks), done.stderr[-2000:]
        return outputs
    if len(chunks) == 1:
        return [b""]
    half = len(chunks) // 2
    return run_on_chunks(chunks[:half], *flags) + run_on_chunks(chunks[half:], *flags)


def mlir_bytecode(programs, *flags, version=6):
    return run_on_chunks(programs, "--emit-bytecode", f"--emit-bytecode-version={version}", *flags)


def mlir_reading(bytecode, *flags):
    """Its generic form, with locations and resources. mlir-opt cannot split bytecode."""
    return _run(bytecode, *_GENERIC, *flags).stdout if bytecode else b""


def exchange_faults(texts, *flags, version=6):
    """For each valid program, the ways in which it does not get through, each with details.

    We must read mlir-opt's bytecode as mlir-opt does, and mlir-opt must read ours as it reads the
    text. Where MLIR's own bytecode changes a program, ours may change it in the same way.
    """
    if not texts:
        return
    context = context_for(bool(flags), True)
    # With these, every operation has a location that does not depend on its place in a batch.
    located = run_on_chunks(texts, *_GENERIC, *flags)
    theirs = mlir_bytecode(located, *flags, version=version)
    printed = [_attempt(context, x, _print) for x in theirs]
    originals = run_on_chunks(located, *_GENERIC, *flags)
    reprinted = run_on_chunks([text for text, _ in printed], *_GENERIC, *flags)
    columns = zip(located, theirs, printed, originals, reprinted, strict=True)
    for text, bytecode, (_, unread), original, from_our_print in columns:
        ours, unwritten = _attempt(context, text, _emit, version)
        from_our_bytecode = mlir_reading(ours, *flags)
        is_exact = from_our_print == from_our_bytecode == original
        own = original if is_exact else mlir_reading(bytecode, *flags)
        faults = {}
        if not text:
            faults["mlir-opt does not read the text"] = ""
        elif unread or not from_our_print or from_our_print not in (own, original):
            kind = "we do not read theirs" if unread else "we read theirs differently"
            faults[kind] = unread or _difference(own or original, from_our_print)
        if unwritten or not from_our_bytecode or from_our_bytecode not in (own, original):
            kind = "we do not write it" if unwritten else "mlir-opt reads ours differently"
            faults[kind] = unwritten or _difference(original, from_our_bytecode)
        yield faults


def batched_faults(texts, *flags, version=6):
    """The same, with many programs in one module. Those of a batch with a fault go one by one."""
    inner = run_on_chunks(texts, *_GENERIC, "--mlir-print-local-scope", *flags)
    # A program's resources and distinct attributes belong to its whole file.
    shared = [
        i for i, x in enumerate(inner) if x and "{-#" not in texts[i] and b"distinct[" not in x
    ]
    batches = [shared[start : start + _BATCH] for start in range(0, len(shared), _BATCH)]
    modules = [b"".join(b"module { %s }\n" % inner[i] for i in batch) for batch in batches]
    results = zip(batches, exchange_faults(modules, *flags, version=version), strict=True)
    passed = {i for batch, faults in results if not faults for i in batch}
    rest = [text for i, text in enumerate(texts) if i not in passed]
    alone = exchange_faults(rest, *flags, version=version)
    return [{} if i in passed else next(alone) for i in range(len(texts))]


def _print(module, context):
    return print_ir(module.root, context, generic=True, debug_info=True, resources=module.resources)


def _emit(module, context, version):
    return emit_bytecode(module.root, context, version=version)


def _attempt(context, data, write, *arguments):
    """What is written of a valid program, and otherwise why there is nothing."""
    try:
        module = context.parse(data)
        module.checked()
        return write(module, context, *arguments), None
    except irdlvm.DiagnosticError as failure:
        return b"", str(failure)


def _difference(wanted, found):
    lines = zip(wanted.splitlines(), (found or b"(refused)").splitlines(), strict=False)
    return next((f"\n  {a!r}\n  {b!r}" for a, b in lines if a != b), "(one is longer)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--version", type=int, default=6)
    parser.add_argument("--every", type=int, default=1, help="take only every so-manyth program")
    options = parser.parse_args()
    programs = [x for path in options.paths for x in read_programs(path) if x.is_valid]
    tally = Counter()
    for group, flags in by_flags(programs[:: options.every]):
        results = batched_faults([x.text for x in group], *flags, version=options.version)
        for program, faults in zip(group, results, strict=True):
            tally.update(["valid", *(faults or ["the same both ways"])])
            for kind, detail in faults.items():
                print(f"{kind}: {program.name}: {detail[:1000]}")
    print(dict(sorted(tally.items())))


if __name__ == "__main__":
    main()
