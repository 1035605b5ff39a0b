"""Train on some CASIE articles, measure what is learned and what is kept, and print Markdown.

python benchmarks/going_on.py ../shared [--articles N ...] [--output DIR]

A model that is already in the output folder is scored as it is.
"""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

import new_types_data as tasks
from new_types import header, row

from ontokit import Ontology, Populator, evaluate, train
from ontokit.evaluation import Score
from ontokit.evaluation.triggers import score_triggers
from ontokit.model.folder import CONFIG, EXAMPLES
from ontokit.training import Settings

SCORED = 50  # articles of the dev split
SENTENCES = 500  # of MAVEN's


def answers(populator, documents):
    """The links, realis and arguments that it finds for the documents' own triggers."""
    documents = list(populator.annotate(documents))
    events = [(d.id, event) for d in documents for event in d.events]
    return (
        {(d.id, x.head, x.type, x.tail) for d in documents for x in d.relations},
        {(name, e.id, e.realis) for name, e in events},
        {(name, e.id, a.role, a.start, a.end) for name, e in events for a in e.arguments or ()},
    )


class Measures:
    def __init__(self, data):
        # Realis is left out of the labels, so that it is among the things to keep.
        self.train, dev = (
            [replace(d, events=tuple(replace(e, realis=None) for e in d.events)) for d in split]
            for split in tasks.splits(data, "casie", tuning=True)
        )
        self.dev, self.maven = dev[:SCORED], tasks.read(data / "maven" / "dev")[:SENTENCES]
        new = tasks.named(self.train)
        self.types = [each.name for each in new.types]
        self.ontology = Ontology("cyber", [*Ontology.load("ontoevent").triples, *new.triples])
        self.shipped = answers(Populator(self.ontology), self.dev)

    def report(self, name, model=None, examples=None):
        populator = Populator(self.ontology, model, examples=examples)
        found = tasks.only(list(populator.read(self.dev)), self.types)
        scores = [score_triggers(self.dev, found).classification]
        for ontology in ("ontoevent", "maven"):
            old = Populator(ontology, model, links=False).read(self.maven)
            scores.append(evaluate(self.maven, predictions=old, ontology=ontology).classification)
        scores += map(Score.between, self.shipped, kept := answers(populator, self.dev))
        row(name, *(f"{each.f1:.1f}" for each in scores), len(kept[0]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--articles", type=int, nargs="+", default=[12, 100])
    parser.add_argument("--output", type=Path, default=Path("build/going-on"), metavar="DIR")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    measures = Measures(options.shared / "data")
    kept = ("Same links", "Same realis", "Same arguments", "Links found")
    header("F1", "New types", "`ontoevent`", "`maven`", *kept)
    measures.report("The shipped model")
    for count in options.articles:
        records = measures.train[:count]
        measures.report(f"{count} articles, `--examples`", examples=records)
        for as_examples in True, False:
            folder = options.output / f"{count}-{'default' if as_examples else 'trained'}"
            if not (folder / CONFIG).exists():
                settings = Settings(as_examples=as_examples)
                train(records, ontology=measures.ontology, output=folder, settings=settings)
            name = "`train`" if as_examples else "`as_examples = false`"
            measures.report(f"{count} articles, {name}", folder)
            if not (folder / EXAMPLES).exists():
                break  # It trained the encoder, so the setting would change nothing.


if __name__ == "__main__":
    main()
