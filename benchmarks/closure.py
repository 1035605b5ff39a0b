"""Times `ontokit infer --closure` beside Nemo and reasonable, file to file, as whole processes.

    pip install nemo-python reasonable
    python benchmarks/closure.py

Prints a Markdown table in about eight minutes. Needs 5 GB of temporary disk.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from closure_data import chain_of, connected, defined, documents, literals, save

import ontokit

PEERS = Path(__file__).with_name("closure_peers.py")
BOTH = ("nemo", "reasonable")
# name: the statements, how many of them, and the peers to run
WORKLOADS = {
    "events-100k": (documents, 100_000, BOTH),
    "events-1m": (documents, 1_000_000, BOTH),
    "events-10m": (documents, 10_000_000, ()),
    "literals-1m": (literals, 1_000_000, ("nemo",)),
    "defined-100k": (defined, 100_000, BOTH),
    "defined-1m": (defined, 1_000_000, BOTH),
    "chain-2000": (lambda: chain_of(2_000), None, BOTH),
    "connected-100k": (lambda: connected(100_000), None, BOTH),
    "chain-100k": (lambda: chain_of(100_000), None, ()),
}
# Nemo's rules for each kind of workload.
PROGRAMS = {
    "literals": ["closure_literals.rls"],
    "defined": ["closure.rls", "closure_definitions.rls"],
}


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    cpu: float
    megabytes: float
    fault: str | None


def run(command: list[object], limit: float) -> Run:
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, command)], stderr=errors)
        (timer := threading.Timer(limit, process.kill)).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        errors.seek(0)
        message = errors.read().strip().partition("\n")[0] or "failed"
    fault = "stopped" if seconds >= limit else message if process.returncode else None
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, fault)


def measure(
    tool: str, name: str, source: Path, limit: float, most: int
) -> tuple[Run, tuple[int, int] | None]:
    """The median of up to `most` runs, fewer if they are slow; and what the last one wrote."""
    output, runs = source.with_name("closed.nt"), []
    ours = ["-m", "ontokit", "infer", "--closure", source, "-o", output]
    programs = map(PEERS.with_name, PROGRAMS.get(name.partition("-")[0], ["closure.rls"]))
    theirs = [PEERS, tool, source, output, *programs]
    while len(runs) < most and (len(runs) % 2 == 0 or sum(each.seconds for each in runs) < 8):
        output.unlink(missing_ok=True)
        runs.append(run(ours if tool == "ontokit" else theirs, limit))
        if runs[-1].fault:
            return runs[-1], None
    return sorted(runs)[len(runs) // 2], fingerprint(output)


def fingerprint(path: Path) -> tuple[int, int]:
    """The number of lines, and a hash of them that ignores their order and blank nodes."""
    lines = total = 0
    with path.open("rb") as file:
        while block := file.readlines(1 << 20):
            named = (line for line in block if b"_:" not in line)
            lines, total = lines + len(block), total + sum(map(hash, named))
    return lines, total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=WORKLOADS)
    parser.add_argument("--peers", nargs="*", choices=BOTH, default=BOTH)
    parser.add_argument("--runs", type=int, default=9, help="the most runs of one tool")
    parser.add_argument("--limit", type=float, default=50, help="seconds that a peer may take")
    parser.add_argument("--one-core", action="store_true", help="hold every tool to one (Linux)")
    options = parser.parse_args()
    if options.one_core:  # The peers use only one anyway, and ontokit reads on several.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    # pip compiled the peers' libraries when it installed them, and would do the same for ours.
    compileall.compile_dir(Path(ontokit.__file__).parent, quiet=1)
    print("| Input | Tool | Seconds | CPU seconds | Peak MB | Times ontokit's | Output |")
    print("|---|---|---:|---:|---:|---:|---|")
    for name in options.only:
        statements, size, peers = WORKLOADS[name]
        with tempfile.TemporaryDirectory() as folder:
            source = save(statements(), Path(folder, "input.nt"), size)
            results = {"ontokit": measure("ontokit", name, source, 600, options.runs)}
            results |= {
                peer: measure(peer, name, source, options.limit, options.runs)
                for peer in peers
                if peer in options.peers
            }
        ours, expected = results["ontokit"]
        for tool, (result, written) in results.items():
            note = f"`{result.fault}`" if written is None else f"{written[0]:,} triples"
            if written and tool != "ontokit":
                note += ", the same" if written == expected else ", not the same"
            over = "> " * (result.fault == "stopped")
            ratio = f"{over}{result.seconds / ours.seconds:.1f}" if written or over else ""
            print(
                f"| {name} | {tool} | {over}{result.seconds:.2f} | {result.cpu:.2f} "
                f"| {result.megabytes:,.0f} | {ratio} | {note} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
