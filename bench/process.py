"""Running a command for its time or its memory."""
import ctypes
import os
import resource
import shlex
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

Command = Sequence[str | Path]
SAMPLE_SECONDS = 0.02
SET_CHILD_SUBREAPER = 36  # for prctl


class BenchError(Exception):
    """Nothing true can be said about a row."""


def environment(changes: Mapping[str, str]) -> dict[str, str]:
    return {**os.environ, "MESA_SHADER_CACHE_DISABLE": "false", **changes}


def failure(command: Command, status: int, said: str) -> BenchError:
    return BenchError(f"{shlex.join(map(str, command))} exited with {status}:\n{said[-2000:]}")


def run(command: Command, changes: Mapping[str, str] = {}) -> tuple[float, str]:
    """Wall seconds from start to exit, and the standard output."""
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, env=environment(changes))
    seconds = time.perf_counter() - started
    if done.returncode != 0:
        raise failure(command, done.returncode, done.stderr)
    return seconds, done.stdout


def cpu_seconds(command: Command, changes: Mapping[str, str]) -> tuple[float, str]:
    """User and system time, and the standard output. Chromium's processes outlive their parents, and their time is
    counted only by whoever waits for them, so this process adopts them."""
    prctl = ctypes.CDLL(None).prctl
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    text = run(command, changes)[1]
    while orphans := psutil.Process().children():
        if psutil.wait_procs(orphans, timeout=30)[1]:
            raise BenchError(f"{command[0]} has left a process running")
    prctl(SET_CHILD_SUBREAPER, 0, 0, 0, 0)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, text


def shared_out_bytes(processes: list[psutil.Process]) -> int:
    """Their proportional set sizes, so that a page they share counts once."""
    total = 0
    for process in processes:
        try:
            total += process.memory_full_info().pss
        except psutil.NoSuchProcess:
            continue
    return total


def peak_megabytes(command: Command, changes: Mapping[str, str], children_only: bool = False) -> float:
    """Sampling can miss a short peak, so this is never less than the kernel's figure for the largest process."""
    with tempfile.TemporaryFile("w+") as said:
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=said, env=environment(changes))
        root, peak = psutil.Process(child.pid), 0
        while True:
            pid, status, usage = os.wait4(child.pid, os.WNOHANG)
            if pid:
                break
            peak = max(peak, shared_out_bytes(root.children(recursive=True) + ([] if children_only else [root])))
            time.sleep(SAMPLE_SECONDS)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            said.seek(0)
            raise failure(command, child.returncode, said.read())
    return max(peak, 1024 * int(usage.ru_maxrss)) / 1e6
