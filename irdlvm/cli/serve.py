"""Answer JSON-RPC 2.0 requests on standard input and output, one message a line."""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout

from irdlvm.cli.common import make_recipe
from irdlvm.cli.reporting import whole_number
from irdlvm.diagnostics import EXIT_OK
from irdlvm.servers.jsonrpc import serve
from irdlvm.servers.service import Service

MAX_REQUEST_BYTES = 64 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--semantics", action="append", default=[], metavar="FILE", help="for `prove` (repeatable)"
    )
    parser.add_argument(
        "--max-request-bytes",
        type=whole_number,
        default=MAX_REQUEST_BYTES,
        metavar="N",
        help="refuse a longer line (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # What a plugin prints must not get among the replies.
        service = Service(make_recipe(arguments), arguments.semantics)
        serve(service.methods, sys.stdin.buffer, replies, arguments.max_request_bytes)
    return EXIT_OK
