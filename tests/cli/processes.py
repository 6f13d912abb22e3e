"""Runs that are watched, signalled or confined."""
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM

# AddressSanitizer reserves terabytes of address space, so it cannot start under `ulimit -v`.
SANITIZED = b"__asan_init" in PROGRAM.read_bytes()
needs_memory_limit = pytest.mark.skipif(SANITIZED, reason="a sanitizer cannot run under a limit on memory")


def within(megabytes):
    """A `preexec_fn` that does as `ulimit -v`."""
    return None if SANITIZED else lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)


def start(lookmeter, *arguments):
    """In a process group of its own, as a shell starts a job."""
    return subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=lookmeter.folder, stdout=subprocess.PIPE,
                            stderr=subprocess.PIPE, text=True, start_new_session=True,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def wait_for(process, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.002)


def group_is_gone(process):
    """A worker that was being forked as its parent ended dies a moment later, and is reaped when init gets to it."""
    deadline = time.monotonic() + 20
    while subprocess.run(["pgrep", "-g", str(process.pid), "-r", "D,R,S,T"], capture_output=True).returncode != 1:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def contents(folder):
    """Every file and folder, hidden ones too."""
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}
