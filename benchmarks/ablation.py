"""Run the OntoED paper's ablation, print its tables in Markdown, and draw it.

python benchmarks/ablation.py ../shared/data [--jobs 2] [--figure docs/ablation.svg]

Each run is saved as it ends, so the same command goes on from where it was stopped.
"""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from itertools import product
from multiprocessing import get_context
from pathlib import Path

from ablation_report import BASELINE, draw, tables

from ontokit.atomic import replacing

# How each variant differs from the paper's settings.
VARIANTS = {
    "full, matrix rules": {"rules": "matrix"},
    "full, grounded rules": {"rules": "grounded"},
    "no correlation inference": {"rules": "none", "inference": False},
    BASELINE: {"rules": "none", "inference": False, "beta": 0.0, "keep": 1.0},
}


def measure(path, *arguments):
    from ablation_run import run

    result = run(*arguments)
    with replacing(path) as stream:
        stream.write(json.dumps(result).encode())
    return f"{path.stem}: F1 {result['micro_f1']:.1f} in {result['seconds']:.0f} s"


def describe(data):
    from ablation_run import describe

    return describe(data)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--results", type=Path, default=Path("build/ablation"))
    parser.add_argument("--figure", type=Path, help="default: ablation.svg among the results")
    parser.add_argument("--jobs", type=int, default=2, help="runs at a time")
    parser.add_argument("--percents", type=int, nargs="+", default=[1, 5, 10, 20])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--layers", type=int, default=2, help="of the encoder")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--learning-rate", type=float, default=5e-4)
    parser.add_argument("--keep", type=float, default=0.5, help="lambda of Eq 7")
    options = parser.parse_args()

    shared = {
        name: getattr(options, name) for name in ("layers", "epochs", "learning_rate", "keep")
    }
    folder = options.results / ",".join(f"{name}={value}" for name, value in shared.items())
    folder.mkdir(parents=True, exist_ok=True)
    paths = {
        (variant, percent, seed): folder / f"{variant}, {percent}%, seed {seed}.json"
        for seed, percent, variant in product(range(options.seeds), options.percents, VARIANTS)
    }
    threads = max(1, (os.cpu_count() or 1) // options.jobs)
    pool = ProcessPoolExecutor(options.jobs, get_context("spawn"))
    try:
        ontology = pool.submit(describe, options.data)
        runs = [
            pool.submit(measure, path, options.data, shared | VARIANTS[variant], *rest, threads)
            for (variant, *rest), path in paths.items()
            if not path.exists()
        ]
        for number, done in enumerate(as_completed(runs), 1):
            print(f"[{number}/{len(runs)}] {done.result()}", file=sys.stderr)
        results = {key: json.loads(path.read_bytes()) for key, path in paths.items()}
        print(*tables(results, ontology.result()), sep="\n")
    finally:
        pool.shutdown(cancel_futures=True)
    draw(results, figure := options.figure or folder / "ablation.svg")
    print(f"drew {figure}", file=sys.stderr)


if __name__ == "__main__":
    main()
