"""The standard streams, when they are closed, unbuffered or full."""

from __future__ import annotations

import io
import os
import sys


def prepare() -> None:
    """Make each a buffered stream, so that whatever cannot be written raises OSError."""
    # A closed one gets the null device. For input and output that is opened the wrong way round,
    # so that using it still fails. Each takes the lowest free number, which is its own.
    for name, mode, flags in (
        ("stdin", "r", os.O_WRONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, flags)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="backslashreplace"))
    # Under PYTHONUNBUFFERED, Python drops the rest of a partial write without an error.
    for name, old in (("stdout", sys.stdout), ("stderr", sys.stderr)):
        if isinstance(getattr(old, "buffer", None), io.FileIO):
            by_line = os.fdopen(old.fileno(), "w", 1, old.encoding, old.errors, closefd=False)
            setattr(sys, name, by_line)


def drop_unwritable() -> None:
    """What a stream still holds would fail again when Python exits, and change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
