"""Running a command and measuring the whole process."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

IRDLVM = [str(Path(sys.executable).with_name("irdlvm"))]

# A child's peak memory starts at its parent's, so a small process stands between the two.
_LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Usage(NamedTuple):
    status: int
    seconds: float  # CPU time, user and system, of all threads.
    megabytes: float  # Peak resident memory.


def run(command: Sequence[str | os.PathLike[str]]) -> Usage:
    launch = [sys.executable, "-IS", "-c", _LAUNCHER, *map(os.fspath, command)]
    status, seconds, kilobytes = subprocess.check_output(launch, text=True).split()
    return Usage(int(status), float(seconds), int(kilobytes) / 1024)
