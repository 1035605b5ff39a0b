"""Makes a large graph with occurrences from a small one of news, without reading any text again.

python benchmarks/workbench_data.py SMALL LARGE [--documents 25000]

The small graph's documents are copied many times. Each copy has dates, names of participants and
occurrences of its own, so that those are as many as in a corpus of that size.
"""

import argparse
import re
from dataclasses import replace
from itertools import count, islice

from ontokit import EventGraph
from ontokit.corpus.records import PLACE

YEAR = re.compile(r"\b\d{4}")


def copy_of(document, number):
    def earlier(time):
        # Steps of four years keep 29 February a day.
        return time and YEAR.sub(lambda year: f"{int(year[0]) - 4 * (number % 5):04}", time)

    def renamed(argument):
        is_name = argument.entity and argument.kind != PLACE
        return replace(argument, entity=f"{argument.entity} {number}") if is_name else argument

    events = tuple(
        replace(
            each,
            time=earlier(each.time),
            arguments=each.arguments and tuple(map(renamed, each.arguments)),
            cluster=f"{number} {each.cluster}",
        )
        for each in document.events
    )
    name = f"{document.id}-{number}"
    return replace(document, id=name, date=earlier(document.date), events=events)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("small", type=EventGraph, help="a graph that has occurrences")
    parser.add_argument("large", type=EventGraph, help="the graph to make")
    parser.add_argument("--documents", type=int, default=25_000)
    options = parser.parse_args()
    originals = list(options.small.documents())
    copies = (copy_of(each, number) for number in count() for each in originals)
    copies = islice(copies, options.documents)
    [model] = options.small.info()["documents_by_model"]
    with options.large.writer(options.small.ontology, model) as writer:
        while batch := list(islice(copies, 100)):
            writer.add(batch)
    print(f"{len(options.large.infer_occurrences()):,} occurrences")


if __name__ == "__main__":
    main()
