"""Measure a model's events on news, and print Markdown.

python benchmarks/news.py ../shared [--model DIR] [--dev]

An event is right if it overlaps a labelled trigger and has its type. Each label is matched once.
"""

import argparse
import json
import logging
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from accuracy import dictionary, table

from ontokit import Populator
from ontokit.corpus import read_corpus
from ontokit.evaluation import Score

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "recipe" / "news"))

import labels  # noqa: E402

# For each corpus, the types of `ontoevent` that may stand for the labels with a given beginning.
MAPPING = json.loads((HERE / "type_mapping.json").read_text())
SENSE_CASE = re.compile(r"([+-]) ([\w,| -]+): (.*?)\[(.+?)\](.*)")
TRAINING = ("train", "doubtful", "written", "written-contrasts", "written-outlets")
SURE = 0.9


def matches(gold, found, agree=lambda label, event: label.type == event.type):
    """Each event that was found, with its label or None."""
    for truth, guess in zip(gold, found, strict=True):
        free = list(truth.events)
        for event in guess.events:
            label = next((x for x in free if labels.overlap(x, event) and agree(x, event)), None)
            if label:
                free.remove(label)
            yield event, label


def score(gold, pairs):
    right = sum(label is not None for _, label in pairs)
    return Score.of(right, sum(len(each.events) for each in gold), len(pairs))


@cache
def training(data, ontology):
    return [d for name in TRAINING for d in labels.documents(data, name, ontology)]


def our_labels(data, split, model):
    scores, notes = {}, []
    for ontology in labels.ONTOLOGIES:
        sentences = labels.read(data, split, ontology)
        gold = [each.document for each in sentences]
        found = list(Populator(ontology, model, links=False).read(gold))
        scores[f"`{ontology}`"] = score(gold, pairs := list(matches(gold, found)))
        titles = [n for n, each in enumerate(sentences) if each.headline]
        own = [gold[n] for n in titles]
        scores[f"`{ontology}`, headlines"] = score(
            own, list(matches(own, [found[n] for n in titles]))
        )
        scores[f"`{ontology}`, a dictionary"] = score(
            gold, list(matches(gold, dictionary(training(data, ontology), gold)))
        )
        sure = [label is not None for event, label in pairs if event.confidence >= SURE]
        realis = [(label.realis, event.realis) for event, label in pairs if label]
        rare = [a == b for a, b in realis if a != "actual"]
        notes.append(
            f"`{ontology}`: {share(sure)} of the {len(sure):,} events at {SURE} or more are right. "
            f"Realis is right for {share([a == b for a, b in realis])} of the right events, "
            f"and for {share(rare)} of the {len(rare)} that are not actual."
        )
    table(f"Our {split} set", scores)
    print("", *notes, sep="\n")


def peoples_labels(data, model):
    """A label with no type of ours counts as missed, and a type with no label is not counted."""
    scores = {}
    for name, split in ("m2e2", "dev"), ("wikievents", "test"), ("rams", "test"):
        mapping = MAPPING[name]
        gold = list(read_corpus(data / name / f"{split}.jsonl.gz"))
        found = list(Populator("ontoevent", model, links=False).read(gold))
        mapped = {each for types in mapping.values() for each in types}

        def agree(label, event, mapping=mapping):
            return any(label.type.startswith(k) and event.type in v for k, v in mapping.items())

        pairs = [pair for pair in matches(gold, found, agree) if pair[0].type in mapped]
        marked = {
            id(event)
            for truth, guess in zip(gold, found, strict=True)
            for event in guess.events
            if any(labels.overlap(event, label) for label in truth.events)
        }
        if name != "rams":  # It marks one trigger a passage.
            scores[name] = score(gold, pairs)
        if not gold[0].complete:
            on_marks = [pair for pair in pairs if id(pair[0]) in marked]
            scores[f"{name}, precision on marked words"] = score(gold, on_marks)
    table("`ontoevent` on other corpora", scores)


def senses(path, model):
    """A `+` line should give one of its types on the bracketed word, and a `-` line none."""
    populator, fired = Populator("ontoevent", model, links=False), Counter()
    for case in filter(None, map(SENSE_CASE.fullmatch, path.read_text("utf-8").splitlines())):
        sign, types, before, word, after = case.groups()
        events = populator.extract(before + word + after).events
        on_word = {e.type for e in events if e.start < len(before + word) and len(before) < e.end}
        fired[sign, not on_word.isdisjoint(re.split(r"[,| ]+", types))] += 1
    events, others = (fired[sign, True] + fired[sign, False] for sign in "+-")
    print(
        f"\n{path.name}: {fired['+', True]} of {events} events are found, and "
        f"{fired['-', True]} of {others} other senses fire."
    )


def share(truths):
    return f"{100 * sum(truths) / max(len(truths), 1):.1f}%"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, help="another model than the shipped one")
    parser.add_argument("--dev", action="store_true", help="use only what may be tuned on")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    split = "dev" if options.dev else "test"
    for name in (split, f"outlets-{split}"):
        our_labels(options.shared / "data", name, options.model)
    if not options.dev:
        peoples_labels(options.shared / "data", options.model)
        for path in (HERE / "senses.txt", options.shared / "cases" / "senses.txt"):
            senses(path, options.model)


if __name__ == "__main__":
    main()
