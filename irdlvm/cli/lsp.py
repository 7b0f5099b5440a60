"""Run the language server for an editor, on standard input and output."""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import redirect_stdout
from functools import partial
from importlib.util import find_spec

from irdlvm.cli.authoring import bare_context
from irdlvm.diagnostics import EXIT_OK, LoadError, error


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="no effect; some editors pass it")


def run(arguments: argparse.Namespace) -> int:
    if find_spec("pygls") is None:
        raise LoadError(error("the language server needs pygls: install irdlvm's extra 'lsp'"))
    from irdlvm.servers.lsp.server import Server
    from irdlvm.servers.lsp.workspace import Workspace

    # pygls closes its stream, and what a plugin prints must not get among the replies.
    with open(sys.stdout.fileno(), "wb", closefd=False) as replies, redirect_stdout(sys.stderr):
        # A wrong path stops the server at once. A wrong dialect is the editor's to show.
        bare_context(arguments)
        for path in arguments.irdl_file:
            os.stat(path)
        files = Workspace(partial(bare_context, arguments), arguments.irdl_file)
        server = Server(files)
        server.start_io(sys.stdin.buffer, replies)
    return EXIT_OK if server.is_shut_down else 1  # As the protocol asks.
