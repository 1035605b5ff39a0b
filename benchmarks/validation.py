"""Time `validate` as a whole process, on a graph recombined from MAVEN.

python benchmarks/validation.py ../shared [--documents 2500] [--plain] [--dl]
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from labelled_graph import write
from whole_process import HEADER, row

from ontokit import EventGraph
from ontokit.corpus import Document
from ontokit.resources import REASONING

# A shape that looks across documents, and so is given the whole graph.
UNIQUE_TEXT = '''
PREFIX nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#>
PREFIX sh: <http://www.w3.org/ns/shacl#>
[] sh:targetClass nif:Context ; sh:sparql [ sh:select """SELECT $this ?value {
    $this nif:isString ?text . ?value nif:isString ?text FILTER(?value != $this) }""" ] .
'''


def plain_pyshacl(folder):
    """The same shapes, with pySHACL's own command on an export."""
    shapes = "\n".join(path.read_text("utf-8") for path in (REASONING / "shapes").glob("*.ttl"))
    (folder / "all.ttl").write_text(shapes, "utf-8")
    EventGraph(folder / "kg").export(folder / "all.nt")
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "pyshacl", "-s", "all.ttl", "all.nt"]
    process = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("pySHACL failed")
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    label = "pySHACL alone, on an export"
    print(f"| {label} | {seconds:.2f} | {cpu_seconds:.2f} | {usage.ru_maxrss // 1024} |")


def measure(folder, sentences, options):
    graph, count = EventGraph(folder / "kg"), options.documents
    write(graph, range(count), sentences)
    (folder / "unique.ttl").write_text(UNIQUE_TEXT)
    print(HEADER)
    row(folder, "infer", "infer", "--closure")
    row(folder, "validate", "validate")
    row(folder, "with a shape across documents", "validate", "--shapes=unique.ttl")
    if options.dl:
        row(folder, "with --dl", "validate", "--dl")
    if options.plain:
        plain_pyshacl(folder)
    [size] = graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
    print(f"\n{count:,} documents, {size['n']:,} triples")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/maven")
    parser.add_argument("--documents", type=int, default=2500)
    parser.add_argument("--plain", action="store_true", help="also time pySHACL by itself")
    parser.add_argument("--dl", action="store_true", help="also time HermiT")
    options = parser.parse_args()
    with gzip.open(options.shared / "data/maven/train.jsonl.gz") as lines:
        sentences = [Document.from_record(json.loads(line)) for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), sentences, options)


if __name__ == "__main__":
    main()
