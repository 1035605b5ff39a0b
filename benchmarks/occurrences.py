"""Time `infer --occurrences` beside `populate`, as whole processes, on dated news items.

python benchmarks/occurrences.py ../shared [--documents N] [--graph KG]

The graph KG is kept. If it has the items already, its `populate` is not run or timed again.
"""

import argparse
import gzip
import json
import shutil
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

from whole_process import HEADER, row


def follow_ups(items, skipped=0):
    """Ten new reports of stories from all over the corpus, each of which must be grouped again."""
    for item in items[len(items) // 20 + skipped :: len(items) // 10][:10]:
        text = f"Officials give further details. {item['text']} An inquiry is under way."
        yield {"id": f"{item['id']}-follow-up", "date": item["date"], "text": text}


def measure(folder, items, kept):
    step = partial(row, folder)

    def populate(label, records, graph):
        with (folder / "corpus.jsonl").open("w") as stream:
            stream.writelines(json.dumps(record) + "\n" for record in records)
        return step(label, "populate", "corpus.jsonl", "--graph", graph)

    print(HEADER)
    populate("`populate`, one item, to prepare the model", items[:1], "one")
    tenth = items[: len(items) // 10]
    populate(f"`populate`, {len(tenth):,} items", tenth, "tenth")
    small = step("`infer --occurrences`", "infer", "--occurrences", "--graph", "tenth")
    read = None if kept.exists() else populate(f"`populate`, {len(items):,} items", items, kept)
    shutil.copytree(kept, folder / "kg", ignore=shutil.ignore_patterns("cache"))
    large = step(f"`infer --occurrences`, {len(items):,} items", "infer", "--occurrences")
    step("The first query, which builds the index", "query", "occurrences-by-type")
    for name in ("by-month", "by-place", "by-actor"):
        step(f"`query occurrences-{name}`", "query", f"occurrences-{name}")
    step("`query occurrences`, of one type", "query", "occurrences", "--param", "type=Killing")
    step("`export --occurrences`", "export", "out.csv", "--occurrences")
    more = [
        populate("Ten more items: `populate`", follow_ups(items), "kg"),
        step("Ten more items: `infer --occurrences`", "infer", "--occurrences"),
        step("Ten more items: a query", "query", "occurrences-by-type"),
    ]
    direct = [
        populate("Another ten: `populate`", follow_ups(items, 1), "kg"),
        step("Another ten: a query, with no `infer`", "query", "occurrences-by-type"),
    ]

    print(f"\nTen times the items take {large.seconds / small.seconds:.1f} times as long.")
    if read:
        print(f"`infer` takes {large.seconds / read.seconds:.2f} of the time of `populate`.")
    with_infer, without = (sum(cost.seconds for cost in each) for each in (more, direct))
    print(f"Ten more items take {with_infer:.1f} s in all, or {without:.1f} s with no `infer`.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/current-events")
    parser.add_argument("--documents", type=int, help="only the first N items")
    parser.add_argument("--graph", type=Path, help="where to keep the populated graph, or reuse it")
    options = parser.parse_args()
    with gzip.open(options.shared / "data/current-events/train.jsonl.gz") as lines:
        items = [json.loads(line) for line in islice(lines, options.documents)]
    with tempfile.TemporaryDirectory() as name:
        measure(Path(name), items, (options.graph or Path(name, "populated")).resolve())


if __name__ == "__main__":
    main()
