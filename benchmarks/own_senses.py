"""Whether a new type keeps to its sense: python benchmarks/own_senses.py ../shared [--tuning]

Each type has an ambiguous trigger and two examples. The sentences with that word are read as raw
text. Uses in the type's sense should be found, and the others should not fire.
"""

import argparse
import random
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import new_types_data as tasks
import numpy as np
from new_types import header, row
from new_types_baselines import Prototypes

from ontokit import Populator
from ontokit.corpus import Document, read_corpus
from ontokit.population.english.background import is_content
from ontokit.population.new_types.examples import marked

sys.path.insert(0, str(Path(__file__).parents[1] / "recipe"))
from uses import labels

EXAMPLES = 2
_LEAST_USES = 3  # in PropBank, of a sense and of the other senses together


@dataclass(frozen=True)
class Case:
    """Each document is a sentence with one event, on the word."""

    name: str
    label: str
    definition: str
    examples: tuple[Document, ...]
    right: list[Document]
    wrong: list[Document]


def ours(data, split):
    """Model-labelled senses, one for each word, with written examples."""
    senses = labels.read(data, split)
    for each in (sense for sense in senses if sense.examples):
        name = f"Sense_{each.stem}"
        others = [u for s in senses if s.stem == each.stem and s is not each for u in s.uses]
        examples = marked(name, list(each.examples))
        yield Case(name, each.label, each.definition, examples, list(each.uses), others)


def propbank(data, split):
    """Sets of cases, none with two senses of one word. The label is the word itself."""
    known, scored = (_by_roleset(data / "propbank-ewt" / f"{x}.jsonl.gz") for x in ("train", split))
    by_word = defaultdict(list)
    for roleset, right in sorted(scored.items()):
        word = _word(roleset)
        wrong = [u for r, own in scored.items() if _word(r) == word and r != roleset for u in own]
        enough = min(len(right), len(wrong)) >= _LEAST_USES and len(known[roleset]) >= EXAMPLES
        if enough and is_content(word) and not roleset.endswith(".LV"):
            name = f"Sense_{word}"
            drawn = random.Random(roleset).sample(known[roleset], EXAMPLES)
            examples = tuple(replace(x, events=(replace(x.events[0], type=name),)) for x in drawn)
            by_word[word].append(Case(name, word, "", examples, right, wrong))
    for rank in range(max(map(len, by_word.values()))):
        yield [cases[rank] for cases in by_word.values() if rank < len(cases)]


def _word(roleset):
    return roleset.partition(".")[0].partition("_")[0]


def _by_roleset(path):
    uses = defaultdict(list)
    for document in read_corpus(path):
        for event in document.events:
            events = (replace(event, arguments=None),)
            uses[event.type].append(Document("", document.text, events=events, complete=False))
    return uses


def task(cases, with_examples):
    ontology = tasks.described({each.name: (each.label, each.definition) for each in cases})
    examples = [example for each in cases for example in each.examples] * with_examples
    gold = [use for each in cases for use in (*each.right, *each.wrong)]
    gold = [replace(use, id=str(number)) for number, use in enumerate(gold)]
    return tasks.Task(ontology, [each.name for each in cases], examples, gold)


def shares(cases, read):
    """For each case, the share of its own uses that fired, and that of the others."""
    read = iter(read)

    def fires(use, name):
        [word], events = use.events, next(read).events
        return any(x.type == name and x.start < word.end and word.start < x.end for x in events)

    return [
        [100 * fmean([fires(use, each.name) for use in side]) for side in (each.right, each.wrong)]
        for each in cases
    ]


def measure(title, sets, with_examples):
    """The baseline has the threshold at which it does best on the scored sentences."""
    found, theirs = [], []
    for cases in sets:
        own = task(cases, with_examples)
        populator = Populator(own.ontology, links=False, examples=own.examples or None)
        found += shares(cases, populator.read(own.gold))
        theirs.append([shares(cases, read) for read in Prototypes(own).readings(own.gold)])
    baseline = max(np.concatenate(theirs, axis=1).mean(1), key=lambda each: each[0] - each[1])
    row(title, len(found), *(f"{a:.1f} / {b:.1f}" for a, b in (np.mean(found, 0), baseline)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--tuning", action="store_true", help="score on the dev sets")
    options = parser.parse_args()
    data, split = options.shared / "data", "dev" if options.tuning else "test"
    header("Each type has", "Types", "Found / others that fire", "Baseline")
    cases = list(ours(data, split))
    measure("label, definition, two examples", [cases], True)
    measure("label, definition", [cases], False)
    measure("PropBank: the word, two examples", list(propbank(data, split)), True)


if __name__ == "__main__":
    main()
