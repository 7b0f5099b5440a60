"""Jobs that misbehave on purpose. Workers import them from here."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path


def scale(factor, number):
    return factor * number


def process(_, __):
    return os.getpid()


def fail(_, message):
    raise ValueError(message)


def die_on(deadly, number):
    if number == deadly:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def hang_once(folder, number):
    """The first run of job 3 leaves its worker's id in the folder, and waits to be killed."""
    marker = Path(folder) / "victim"
    if number == 3 and not marker.exists():
        announce(marker)
        time.sleep(120)
    return number * number


def hang(folder, number):
    announce(Path(folder) / str(number))
    time.sleep(120)


def announce(marker):
    draft = marker.with_suffix(".draft")
    draft.write_text(str(os.getpid()))
    draft.rename(marker)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def kill_when_announced(marker):
    wait_for(marker.exists)
    os.kill(int(marker.read_text()), signal.SIGKILL)


def children_of(pid):
    found = set()
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if path.read_text().rpartition(")")[2].split()[1] == str(pid):
                found.add(int(path.parent.name))
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
