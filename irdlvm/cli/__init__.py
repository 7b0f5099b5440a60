"""The `irdlvm` command. Each subcommand is a module here, imported only when it is used."""

from __future__ import annotations

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from irdlvm import __version__
from irdlvm.cli import streams
from irdlvm.diagnostics import EXIT_CANNOT_RUN, DiagnosticError, LoadError, error, suggestion

COMMANDS = {
    "verify": "verify programs",
    "opt": "verify and print a program, with mlir-opt's flags",
    "compile": "compile dialects to an image, or show their code",
    "prove": "prove that patterns or a pass keep a program's meaning",
    "lower": "apply proved patterns",
    "run": "interpret a function",
    "synth": "find a proved lowering",
    "generate": "print random programs, valid or broken",
    "target": "ask what a target allows, and at what cost",
    "lint": "find mistakes in a dialect",
    "show": "document a dialect, or draw it",
    "import": "turn a dialect's ODS into IRDL",
    "export": "write a dialect as a C++ project in ODS",
    "specialize": "give polymorphic operations a copy for each type",
    "new": "start a dialect",
    "serve": "answer JSON-RPC on standard input and output",
    "lsp": "run the language server",
}
MAX_ERRORS = 100
_REWRITES_IN_PLACE = {"opt": "file", "lower": "file"}  # The argument that -o may name too.
_EXIT_INTERRUPTED = 130  # What a shell reports for SIGINT, and then for SIGPIPE.
_EXIT_CLOSED_PIPE = 141


def _usage() -> str:
    rows = "\n".join(f"  {name:<10} {summary}" for name, summary in COMMANDS.items())
    return f"usage: irdlvm COMMAND [OPTION]... [FILE]...\n\n{rows}\n\nSee `irdlvm COMMAND --help`."


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 12:
        raise argparse.ArgumentTypeError("expected a whole number")
    return int(text)


def _parser(command: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"irdlvm {command}",
        description=description,
        allow_abbrev=False,
        # Asking the terminal for its width would import shutil, and two compression libraries.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    shared = parser.add_argument_group("dialects")
    shared.add_argument(
        "--irdl-file",
        action="append",
        default=[],
        metavar="FILE",
        help="load the dialects in an IRDL file or an image; may be repeated",
    )
    shared.add_argument(
        "-I",
        action="append",
        default=[],
        dest="search_paths",
        metavar="DIR",
        help="look here for NAME.irdl.mlir when a dialect is first used",
    )
    shared.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="MODULE",
        help="run register(context) of a Python file or module, for verifiers and predicates",
    )
    shared.add_argument(
        "--allow-unregistered-dialect",
        action="store_true",
        help="accept operations, types and attributes of unknown dialects",
    )
    shared.add_argument(
        "--skip-native-checks",
        action="store_true",
        help="accept what only C++ code would check, instead of calling it undecided",
    )
    parser.add_argument(
        "--max-errors",
        type=_count,
        default=MAX_ERRORS,
        metavar="N",
        help="show so many errors of a file, or all with 0 (default: %(default)s)",
    )
    return parser


def _normalised(parser: argparse.ArgumentParser, words: Sequence[str]) -> list[str]:
    """Accept `-flag` for `--flag`, and let an optional value follow only an `=`."""
    actions = parser._option_string_actions
    result: list[str] = []
    for i, word in enumerate(words):
        if word == "--":
            return result + list(words[i:])
        flag = word.partition("=")[0]
        if len(flag) > 2 and flag not in actions and f"-{flag}" in actions:
            word = f"-{word}"
        action = actions.get(word)
        if action and action.nargs == "?" and word.startswith("--"):
            word = f"{word}={action.const}"
        result.append(word)
    return result


def _refuse_to_overwrite(arguments: argparse.Namespace, program: str | None) -> None:
    output = getattr(arguments, "output", None)
    if not output or not os.path.isfile(output):
        return
    given = [value for name, value in vars(arguments).items() if name not in ("output", program)]
    words = [x for value in given for x in (value if isinstance(value, list) else [value])]
    files = [word for word in words if isinstance(word, str) and os.path.isfile(word)]
    if any(os.path.samefile(file, output) for file in files):
        raise LoadError(error(f"-o {output} would overwrite an input"))


def _run(words: Sequence[str]) -> int:
    command = words[0] if words else ""
    if command in ("-h", "--help", "-help", "help", "--version"):
        print(f"irdlvm {__version__}" if command == "--version" else _usage())
        return 0
    if command not in COMMANDS:
        if command:
            print(
                error(f"unknown command '{command}'{suggestion(command, COMMANDS)}"),
                file=sys.stderr,
            )
        print(_usage(), file=sys.stderr)
        return EXIT_CANNOT_RUN
    module = import_module(f"{__name__}.{command}{'_' * iskeyword(command)}")
    parser = _parser(command, module.__doc__)
    module.configure(parser)
    arguments, unknown = parser.parse_known_intermixed_args(_normalised(parser, words[1:]))
    if unknown:
        explain = getattr(arguments, "unknown_flags", None)
        parser.error(explain(unknown) if explain else f"unknown arguments: {' '.join(unknown)}")
    _refuse_to_overwrite(arguments, _REWRITES_IN_PLACE.get(command))
    status: int = module.run(arguments)
    gc.freeze()  # Spares the collection at exit.
    return status


def _fail(message: str) -> int:
    print(error(message), file=sys.stderr)
    return EXIT_CANNOT_RUN


def _run_and_report(words: Sequence[str]) -> int:
    try:
        try:
            return _run(words)
        finally:
            sys.stdout.flush()
    except DiagnosticError as failure:
        print(failure, file=sys.stderr)
        return failure.exit_status
    except BrokenPipeError:
        return _EXIT_CLOSED_PIPE
    except MemoryError:
        pass  # Until this block ends, the traceback keeps the memory in use.
    except OSError as failure:
        if failure.filename is None:
            return _fail(str(failure.strerror or failure))
        return _fail(f"'{failure.filename}': {failure.strerror}")
    except Exception as failure:
        # Mostly this is a plugin's fault.
        from traceback import extract_tb

        frame = extract_tb(failure.__traceback__)[-1]
        place = f"{frame.filename}:{frame.lineno}"
        return _fail(f"no verdict, because {place} raised {type(failure).__name__}: {failure}")
    return _fail("out of memory")


def main(words: Sequence[str] | None = None) -> int:
    """No exception may escape: Python's status for one is 1, which means "invalid"."""
    # Starting up makes many objects and no garbage; looking for some is a tenth of its time.
    gc.set_threshold(200_000)
    # NumPy would start threads that we never use, and a process with threads cannot fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    try:
        return _run_and_report(sys.argv[1:] if words is None else words)
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    except BrokenPipeError:
        return _EXIT_CLOSED_PIPE
    except (OSError, MemoryError):  # Not even the report could be written.
        return EXIT_CANNOT_RUN
    finally:
        streams.drop_unwritable()
