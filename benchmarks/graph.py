"""Time the graph's commands, each as a whole process, on documents recombined from MAVEN.

python benchmarks/graph.py ../shared [--documents 2500]
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Relation
from ontokit.graph import named_queries

SENTENCES = 12
BATCH = 250
LINKS = ("before", "before", "after", "equal", "cause", None, None, None)
PARAMETERS = {"type": "Attack", "document": "d7", "word": "storm"}


def make_document(number, sentences):
    """Random labelled sentences, with a made-up date, confidences and links between neighbours."""
    rng = random.Random(number)
    text, events = "", []
    for sentence in rng.sample(sentences, SENTENCES):
        start = len(text)
        # The number makes each sentence new, so that the index cannot profit from repeats.
        text += f"{sentence.text} [{number}] "
        for event in sentence.events:
            place = {"start": start + event.start, "end": start + event.end}
            labels = {"realis": "actual", "confidence": round(rng.uniform(0.3, 1), 3)}
            span = (start, len(text) - 1)
            events.append(replace(event, id=f"e{len(events)}", sentence=span, **place, **labels))
    links = [
        Relation(head.id, tail.id, name, round(rng.uniform(0.5, 1), 3))
        for head, tail in pairwise(events)
        if (name := rng.choice(LINKS))
    ]
    date = f"{rng.randint(2020, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    return Document(f"d{number}", text, date, events=tuple(events), relations=tuple(links))


def write(graph, numbers, sentences):
    """Add documents as `populate` does. Returns the seconds spent in the writer."""
    ontology, making = Ontology.load("maven"), 0.0
    began = time.perf_counter()
    with graph.writer(ontology, "benchmark") as writer:
        for first in range(0, len(numbers), BATCH):
            start = time.perf_counter()
            batch = [make_document(n, sentences) for n in numbers[first : first + BATCH]]
            making += time.perf_counter() - start
            writer.add(each for each in batch if not writer.is_current(each))
    return time.perf_counter() - began - making


def command(folder, label, *arguments):
    """Print the wall time, CPU time and peak memory of one command."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-m", "ontokit", *arguments], cwd=folder, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: ontokit {' '.join(arguments)}")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"| {label} | {wall:.2f} | {cpu:.2f} | {usage.ru_maxrss // 1024} |", flush=True)


def measure(folder, count, sentences, formats):
    graph = EventGraph(folder / "kg")
    print("| Step | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|")
    print(f"| writer | {write(graph, range(count), sentences):.2f} | | |")
    command(folder, "infer", "infer", "--closure")
    command(folder, "first query", "query", "counts-by-type")
    for name, named in named_queries().items():
        parameters = (f"--param={k}={v}" for k, v in PARAMETERS.items() if k in named.parameters)
        command(folder, f"query {name}", "query", name, *parameters)
    command(folder, "info", "info")
    command(folder, "explain", "explain", first_mention(graph), "a", "ok:Event")
    for suffix in formats:
        command(folder, f"export .{suffix}", "export", f"out.{suffix}")
        (folder / f"out.{suffix}").unlink()
    command(folder, "export one type", "export", "slice.owl", "--type", "Attack")
    print(f"| writer, ten more | {write(graph, range(count, count + 10), sentences):.2f} | | |")
    command(folder, "infer again", "infer", "--closure")
    command(folder, "query again", "query", "counts-by-type")
    command(folder, "remove one", "remove", "d3")
    command(folder, "query after that", "query", "counts-by-type")
    [row], info = graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"), graph.info()
    sizes = (f"{info[key]:,} {key}" for key in ("documents", "events", "relations"))
    print(f"\n{', '.join(sizes)}, {row['n']:,} triples")


def first_mention(graph):
    return graph.query("document-events", document="d0")[0]["mention"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/maven")
    parser.add_argument("--documents", type=int, default=2500)
    parser.add_argument(
        "--formats", nargs="*", default=["owl", "ttl", "nt", "jsonld", "jsonl", "csv", "graphml"]
    )
    options = parser.parse_args()
    with gzip.open(options.shared / "data/maven/train.jsonl.gz") as lines:
        sentences = [Document.from_record(json.loads(line)) for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), options.documents, sentences, options.formats)


if __name__ == "__main__":
    main()
