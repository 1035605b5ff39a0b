"""Time `ontokit populate` beside spaCy's en_core_web_sm pipeline, both as whole processes.

python benchmarks/populate_spacy.py ../shared [--runs N]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from whole_process import command

from ontokit.cores import core_count

SPACY = """
import gzip, json, sys
import spacy
texts = (json.loads(line)["text"] for line in gzip.open(sys.argv[1]))
for _ in spacy.load("en_core_web_sm").pipe(texts, n_process=int(sys.argv[2]), batch_size=32):
    pass
"""


def time_spacy(corpus):
    """With a process for each core, which is its fastest way."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", SPACY, corpus, str(core_count())], check=True)
    return time.perf_counter() - start


def time_populate(folder, corpus):
    shutil.rmtree(folder / "kg", ignore_errors=True)
    return command(folder, "populate", corpus)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the quickest of each counts")
    options = parser.parse_args()
    corpus = (options.shared / "data/wikinews/train.jsonl.gz").resolve()
    with tempfile.TemporaryDirectory() as name:
        line = (folder := Path(name)) / "line.jsonl"
        line.write_text('{"text": "Rebels killed 14 people in Goma on Tuesday."}\n')
        one = min(time_populate(folder, line) for _ in range(1 + options.runs))
        ours = min(time_populate(folder, corpus) for _ in range(options.runs))
    theirs = min(time_spacy(corpus) for _ in range(options.runs))
    print(f"| On {core_count()} cores | Seconds | Peak MB |\n|---|---|---|")
    print(f"| `populate` | {ours.seconds:.1f} | {ours.megabytes} |")
    print(f"| spaCy, which takes {theirs / ours.seconds:.2f} times as long | {theirs:.1f} | |")
    print(f"| `populate`, one line | {one.seconds:.2f} | {one.megabytes} |")


if __name__ == "__main__":
    main()
