"""Time `validate` as a whole process, on a graph recombined from MAVEN.

python benchmarks/validation.py ../shared [--documents 2500] [--plain] [--dl]
"""

import argparse
import gzip
import json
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

# A shape that looks across documents, and so is run again after every change.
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
    subprocess.run(arguments, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    print(f"| pySHACL alone, on an export | {time.perf_counter() - start:.2f} | | |")


def measure(folder, sentences, options):
    graph, count = EventGraph(folder / "kg"), options.documents
    write(graph, range(count), sentences)
    (folder / "unique.ttl").write_text(UNIQUE_TEXT)
    print(HEADER)
    row(folder, "infer", "infer", "--closure")
    for label, *more in [("validate",), ("with a shape across documents", "--shapes=unique.ttl")]:
        row(folder, label, "validate", *more)
        row(folder, "again", "validate", *more)
        write(graph, range(count, count := count + 10), sentences)
        row(folder, "after ten more documents", "validate", *more)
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
