"""Writing a command's output as the shell would, but losing nothing if that fails."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress


def write_output(path: str | None, content: str | bytes) -> None:
    """To a file, or for None and "-" to standard output."""
    data = content.encode("utf-8", "surrogateescape") if isinstance(content, str) else content
    if path is None or path == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    try:
        _write_file(path, data)
    except OSError as failure:
        raise type(failure)(failure.errno, failure.strerror, path) from None


def _write_file(path: str, data: bytes) -> None:
    is_new = not os.path.exists(path)
    # Opening it makes the system refuse what it would refuse the shell.
    with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "wb", buffering=0) as file:
        old = os.fstat(file.fileno())
        try:
            if not stat.S_ISREG(old.st_mode):
                _write_all(file.fileno(), data)
            elif not _replace(os.path.realpath(path), old, data):
                _overwrite(file.fileno(), old.st_size, data)
        except BaseException:
            if is_new:
                os.unlink(os.path.realpath(path))
            raise


def _write_all(file: int, data: bytes | memoryview) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file, rest) :]


def _replace(target: str, old: os.stat_result, data: bytes) -> bool:
    """Rename a whole draft over the file, if nobody could tell that from writing to it."""
    if old.st_nlink != 1:
        return False
    draft = os.path.join(os.path.dirname(target), f".irdlvm-{os.urandom(8).hex()}")
    try:
        file = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError:
        return False
    try:
        os.fchmod(file, stat.S_IMODE(old.st_mode))
        if _identity(draft) != _identity(target):
            return False
        _write_all(file, data)
        with suppress(OSError):  # A file that is mounted by itself cannot be replaced.
            os.replace(draft, target)
            return True
        return False
    finally:
        os.close(file)
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _identity(path: str) -> tuple[int, int, dict[str, bytes]]:
    """Its owner, its group, and the extended attributes that hold access lists."""
    status, extended = os.stat(path), {}
    if sys.platform == "linux":
        with suppress(OSError):
            extended = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return status.st_uid, status.st_gid, extended


def _overwrite(file: int, old_size: int, data: bytes) -> None:
    """The part that needs new space goes first, so that a full disk leaves the old content."""
    import signal

    stopping = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stopping)
    try:
        os.lseek(file, old_size, os.SEEK_SET)
        try:
            _write_all(file, memoryview(data)[old_size:])
        except OSError:
            os.ftruncate(file, old_size)
            raise
        os.lseek(file, 0, os.SEEK_SET)
        _write_all(file, memoryview(data)[:old_size])
        os.ftruncate(file, len(data))
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
