"""Train a user's own roles on CASIE, score them given the triggers, and print Markdown.

python benchmarks/own_roles.py ../shared [--articles N] [--output DIR]
"""

import argparse
import logging
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from roles import row

from ontokit import Ontology, Populator, train
from ontokit.corpus import Argument, read_corpus, split_sentences
from ontokit.corpus.records import ROLES
from ontokit.evaluation.roles import score_roles
from ontokit.training.data.schema import Schema

ONTOLOGY = Path(__file__).with_name("casie.ttl")


def dictionary(training, documents):
    """For each role, the nearest phrase that had it in training with that type."""
    phrases = defaultdict(lambda: defaultdict(set))
    for event in (event for each in training for event in each.events):
        for argument in event.arguments:
            phrases[event.type][argument.role].add(argument.text.lower())

    def filled(event, text, sentences):
        start, end = next(span for span in sentences if event.start < span[1])
        arguments = []
        for role, known in phrases[event.type].items():
            found = ((text.find(f" {phrase}", start, end) + 1, len(phrase)) for phrase in known)
            if near := sorted((abs(at - event.start), at, at + size) for at, size in found if at):
                arguments.append(Argument(role, *near[0][1:]))
        return replace(event, arguments=tuple(arguments))

    for each in documents:
        text, sentences = each.text.lower(), split_sentences(each.text)
        yield replace(each, events=tuple(filled(e, text, sentences) for e in each.events))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--articles", type=int, default=100, help="to train on")
    parser.add_argument("--output", type=Path, default=Path("build/own-roles"), metavar="DIR")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    folder, ontology = options.shared / "data/casie-roles", Ontology.load(ONTOLOGY)
    records = list(read_corpus(folder / "train.jsonl.gz"))[: options.articles]
    if not (options.output / "model.json").exists():
        train(records, ontology=ontology, output=options.output)
    training, gold = Schema([ontology]).read([records, folder / "test.jsonl.gz"])
    own = [role.name for role in ontology.roles if not role.general]
    systems = {
        "The shipped model": Populator(ontology, links=False).annotate(gold),
        "A dictionary of phrases": dictionary(training, gold),
        "`train`": Populator(model=options.output, links=False).annotate(gold),
    }
    print(f"| F1 | General roles | The {len(own)} own roles |\n|---|---|---|")
    for name, found in systems.items():
        found = list(found)
        row(name, *(score_roles(gold, found, roles)["all"].f1 for roles in (ROLES, own)))


if __name__ == "__main__":
    main()
