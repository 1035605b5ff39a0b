"""Measure the roles of given triggers beside a question-answering model, and print Markdown.

python benchmarks/roles.py ../shared [--model DIR] [--dev] [--questions EVENTS]

The peer is slow, so it and ontokit are also scored on a seeded sample of each set's events.
"""

import argparse
import logging
import random
import sys
from dataclasses import replace
from pathlib import Path

from ontokit import Populator
from ontokit.corpus.records import AGENT, PATIENT, PLACE, ROLES
from ontokit.evaluation.roles import score_roles

sys.path.append(str(Path(__file__).parents[1] / "recipe"))

import corpora
import role_corpora
from news import labels

SCORED = (AGENT, PATIENT, PLACE)
TESTS = ("meantime-roles", "wikievents-roles", "qasrl", "qanom")
DEVS = ("meantime-roles", "m2e2", "qasrl", "qanom")
PEER_TUNING = 40  # events of each dev set


def unlabelled(document):
    events = (replace(e, type=None, arguments=None, time=None) for e in document.events)
    return replace(document, events=tuple(events), relations=(), metadata={})


def sample(documents, size):
    every = [(n, event.id) for n, each in enumerate(documents) for event in each.events]
    chosen = set(random.Random(0).sample(every, min(size, len(every))))
    some = (
        replace(each, events=tuple(e for e in each.events if (n, e.id) in chosen), relations=())
        for n, each in enumerate(documents)
    )
    return [each for each in some if each.events]


def row(*cells):
    print(f"| {' | '.join(c if isinstance(c, str) else f'{c:.1f}' for c in cells)} |", flush=True)


def ours(populator, sets, news):
    def score(gold, roles):
        return score_roles(gold, list(populator.annotate(map(unlabelled, gold))), roles)

    print("| Given the triggers | Precision | Recall | F1 | F1 by role |\n|---|---|---|---|---|")
    for name, gold in (sets | news).items():
        scores = score(gold, roles := ROLES if name in news else SCORED)
        by_role = ", ".join(f"{role} {scores[role].f1:.0f}" for role in roles if role in scores)
        row(name, scores["all"].precision, scores["all"].recall, scores["all"].f1, by_role)


def beside_peer(populator, sets, devs, size):
    from roles_peer import Peer

    peer = Peer()
    peer.tune([each for gold in devs.values() for each in sample(gold, PEER_TUNING)], SCORED)
    print(f"\n| F1 on {size} events | ontokit | {peer.name} |\n|---|---|---|")
    for name, documents in sets.items():
        gold = sample(documents, size)
        found = list(populator.annotate(map(unlabelled, gold))), peer.annotate(gold)
        row(name, *(score_roles(gold, each, SCORED)["all"].f1 for each in found))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--dev", action="store_true", help="score the dev splits")
    parser.add_argument("--questions", type=int, default=150, metavar="EVENTS", help="0 for none")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    data, split = options.shared / "data", "dev" if options.dev else "test"
    devs = {name: role_corpora.read(data, name, "dev") for name in DEVS}
    sets = devs if options.dev else {name: role_corpora.read(data, name, split) for name in TESTS}
    populator = Populator(model=options.model, links=False)
    files = {"news": split, "outlets": f"outlets-{split}"}
    news = {name: corpora.news_roles(data, file) for name, file in files.items()}
    ours(populator, sets, news | {"any predicate": labels.predicates(data, split)})
    if options.questions:
        beside_peer(populator, sets, devs, options.questions)


if __name__ == "__main__":
    main()
