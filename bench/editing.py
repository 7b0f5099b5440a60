"""Seconds that the language server takes to check an edit of a large dialect: editing.py [COUNT]

It times the server's own work for an edit, without the protocol and its pause for further edits.
"""

import gc
import sys
import time
from statistics import median

import irdlvm
from irdlvm.servers.lsp.workspace import Workspace

NAME = "/nowhere/big.irdl.mlir"


def dialect(count: int, edit: int) -> str:
    lines = ["irdl.dialect @big {"]
    for i in range(count):
        lines += [
            f"  irdl.operation @op{i} {{",
            f"    %narrow = irdl.is i{1 + (edit if i == count // 2 else i % 31)}",
            "    %wide = irdl.is i64",
            "    %either = irdl.any_of(%narrow, %wide)",
            "    irdl.operands(left: %either, right: %either)",
            "    irdl.results(result: %either)",
            "  }",
        ]
    return "\n".join([*lines, "}\n"])


def main(count: int) -> None:
    gc.set_threshold(200_000)  # As in the command.
    workspace, seconds = Workspace(irdlvm.Context, ()), []
    for edit in range(8):
        workspace.edit(NAME, dialect(count, edit))
        start = time.process_time()
        if workspace.check(NAME):
            sys.exit("the dialect is not clean")
        seconds.append(time.process_time() - start)
    print(f"opening: {seconds[0]:.2f} s; an edit: {median(seconds[1:]):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3000)
