"""Runs one `ontokit` command as a user would, and measures it."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

HEADER = "| Step | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int


def command(folder, *arguments):
    """Linux counts the caller's own peak memory as the child's, so call this while it is small."""
    words = [sys.executable, "-m", "ontokit", *map(str, arguments)]
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            messages.seek(0)
            sys.exit(f"failed: {' '.join(words[2:])}\n{messages.read().decode()}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def row(folder, label, *arguments):
    """Print the cost of a command as a row under `HEADER`, and return it."""
    seconds, cpu_seconds, megabytes = cost = command(folder, *arguments)
    print(f"| {label} | {seconds:.2f} | {cpu_seconds:.2f} | {megabytes} |", flush=True)
    return cost
