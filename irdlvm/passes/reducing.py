"""Makes a program smaller for as long as it still shows a fault.

Each kind of edit is tried at all of its sites at once, then at half of them, and so on. An edit
may leave the program invalid: the verifier sees each result before the costly test does.
"""

from __future__ import annotations

import time
from collections.abc import Callable

from irdlvm.context import Context
from irdlvm.diagnostics import DiagnosticError
from irdlvm.ir import Operation
from irdlvm.ir.editable import EditableBlock, EditableOperation, clone
from irdlvm.passes.edits import KINDS, Draft, Kind, symbols_behind
from irdlvm.prove.pairing import Pair


def reduce_program(
    context: Context,
    root: Operation,
    spell: Callable[[Operation], str],
    still_fails: Callable[[str], bool],
    seconds: float,
    kept: Pair | None = None,
) -> str | None:
    """The last text that `still_fails` accepted, if any. The source of `kept` is never dropped."""
    deadline, tried = time.monotonic() + seconds, set[str]()
    best, best_text = root, None

    def accepts(candidate: Operation) -> bool:
        nonlocal best, best_text
        if not context.verify(candidate).ok:
            return False
        try:
            text = spell(candidate)
        except DiagnosticError:
            return False
        is_new = text not in tried
        tried.add(text)
        if not (is_new and still_fails(text)):
            return False
        best, best_text = candidate, text
        return True

    def sweep(kind: Kind) -> None:
        start, length = 0, None
        while length != 0 and time.monotonic() < deadline:
            draft = Draft(context, clone(best), kept.name if kept else None)
            edits = list(kind.edits(draft))
            if length is None:
                length = len(edits) if kind.combines else 1
            elif start >= len(edits):
                start, length = 0, min(length // 2, len(edits))
            if edits and length:
                for edit in edits[start : start + length]:
                    edit()
                start += 0 if accepts(draft.root) else length
            elif not edits:
                return

    if not (kept and accepts(_only_for(context, root, kept.source))):
        accepts(clone(root))
    while time.monotonic() < deadline:
        before = best
        for kind in KINDS:
            sweep(kind)
        if best is before:
            break
    return best_text


def _only_for(context: Context, root: Operation, function: Operation) -> Operation:
    """The module with only what the function needs. The rest, however large, is not even copied."""
    needed = {
        next(own for own in (symbol, *symbol.ancestors()) if own.parent_operation is root): None
        for symbol in symbols_behind(context, function)
    }
    body = EditableBlock()
    for member in needed:
        if not member.operands:
            body.append(clone(member))
    return EditableOperation(root.name, attributes=root.attributes, regions=[body])
