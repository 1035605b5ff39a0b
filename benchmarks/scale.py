"""Time each command, as a whole process, on a large corpus recombined from real articles.

python benchmarks/scale.py ../shared [--documents 25000] [--formats nt ttl owl jsonl]
"""

import argparse
import gzip
import json
import random
import tempfile
from functools import partial
from pathlib import Path

from whole_process import HEADER, row

from ontokit import EventGraph
from ontokit.corpus import split_sentences
from ontokit.graph import named_queries

PARAMETERS = {"type": "Attack", "document": "d7", "word": "storm"}
PARAMETERS |= {"actor": "police", "place": "US", "period": "2010-05"}
ENDING = "The army attacked the town."


def recombined(number, articles):
    """The first half of one article and the second half of another, with a made-up date."""
    rng = random.Random(number)
    first, second = rng.sample(articles, 2)
    sentences = first[: len(first) // 2] + second[len(second) // 2 :]
    # The number makes each sentence new, so that nothing can profit from repeats.
    text = " ".join(f"{sentence[:-1]} {number}{sentence[-1]}" for sentence in sentences)
    date = f"{rng.randint(2020, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    return {"id": f"d{number}", "text": text, "date": date}


def long_document(characters, articles):
    texts, size = [], 0
    while size < characters:
        texts.append(recombined(len(texts), articles)["text"])
        size += len(texts[-1]) + 2
    return {"id": "long", "text": "\n\n".join([*texts, ENDING])}


def measure(folder, articles, options):
    step = partial(row, folder)

    def populate(label, records=None, graph="kg"):
        if records:
            with (folder / "corpus.jsonl").open("w") as stream:
                stream.writelines(json.dumps(record) + "\n" for record in records)
        model = ["--model", options.model.resolve()] if options.model else []
        step(label, "populate", "corpus.jsonl", "--graph", graph, *model)

    def numbered(*limits):
        return (recombined(number, articles) for number in range(*limits))

    count = options.documents
    print(HEADER)
    populate(f"populate {count // 10:,}", numbered(count // 10), "tenth")
    populate(f"populate {count:,}", numbered(count))
    populate("populate again, unchanged")
    step("infer", "infer", "--closure")
    step("first query", "query", "counts-by-type")
    for name, named in named_queries().items():
        parameters = (f"--param={k}={v}" for k, v in PARAMETERS.items() if k in named.parameters)
        step(f"query {name}", "query", name, *parameters)
    step("info", "info")
    for suffix in options.formats:
        step(f"export .{suffix}", "export", f"out.{suffix}")
        (folder / f"out.{suffix}").unlink()
    populate("populate ten more", numbered(count, count + 10))
    step("infer again", "infer", "--closure")
    step("query again", "query", "counts-by-type")
    sizes = {part: megabytes(folder / "kg" / part) for part in ("journal", "cache")}
    step("remove one", "remove", "d3")
    if length := options.long:
        document = long_document(length * 10**6, articles)
        populate(f"populate one document of {length:g} MB", [document], "long")
        [read] = EventGraph(folder / "long").documents()
        if read.events[-1].start < len(read.text) - len(ENDING):
            raise SystemExit("the long document's last sentence has no event")
    info = EventGraph(folder / "kg").info()
    counts = ", ".join(f"{info[key]:,} {key}" for key in ("documents", "events", "relations"))
    print(f"\n{counts}; journal {sizes['journal']:,} MB, caches {sizes['cache']:,} MB")


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*")) // 10**6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/articles")
    parser.add_argument("--documents", type=int, default=25_000)
    parser.add_argument("--long", type=float, default=10, help="MB in the long document, or 0")
    parser.add_argument("--formats", nargs="*", default=["ttl", "jsonl"])
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    with gzip.open(options.shared / "data/articles/corpus.jsonl.gz") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    articles = [[text[start:end] for start, end in split_sentences(text)] for text in texts]
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), articles, options)


if __name__ == "__main__":
    main()
