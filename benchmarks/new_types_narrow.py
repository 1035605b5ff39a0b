"""Narrow types, such as users define, on text in which most words are of no such type.

The labels are model-written lists of words, so they judge which words a type takes and not their
senses. A type should find its `triggers`, and its `tolerated` words count neither way.
Both sets have guided changes to the method, so their scores are for tuning and are no test.
"""

import csv
import re
from dataclasses import replace
from pathlib import Path

import new_types_data as tasks

from ontokit.corpus import Event, read_corpus
from ontokit.stems import stems

_WORD = re.compile(r"[A-Za-z]+")
# The articles of each set of types.
SETS = {"1": slice(860), "2": slice(860, 1660)}


class Narrow:
    def __init__(self, data, number):
        with Path(__file__).with_name("narrow_types.tsv").open(encoding="utf-8") as stream:
            rows = [row for row in csv.DictReader(stream, delimiter="\t") if row["set"] == number]
        # The prefix keeps a type new even if the model knows one of its name.
        self._rows = {"N_" + row["label"].replace(" ", "_"): row for row in rows}
        owners = {s: name for name in self._rows for s in self._stems(name, "triggers")}
        articles = list(read_corpus(data / "articles" / "corpus.jsonl.gz"))[SETS[number]]
        self._gold = [replace(each, events=tuple(_events(each.text, owners))) for each in articles]

    def task(self, definitions):
        said = {n: (row["label"], row["definition"] * definitions) for n, row in self._rows.items()}
        return tasks.Task(tasks.described(said), list(said), [], self._gold)

    def scores(self, read):
        """Precision, recall and F1. A trigger is right if it covers a word of its type."""
        right = wrong = 0
        for gold, document in zip(self._gold, read, strict=True):
            for event in document.events:
                same = (each for each in gold.events if each.type == event.type)
                if any(event.start <= each.start < event.end for each in same):
                    right += 1
                else:
                    words = stems(_WORD.findall(event.trigger))
                    wrong += self._stems(event.type, "tolerated").isdisjoint(words)
        total = sum(len(each.events) for each in self._gold)
        found = max(1, right + wrong)
        return 100 * right / found, 100 * right / total, 200 * right / (found + total)

    def _stems(self, name, column):
        return set(stems(self._rows[name][column].split()))


def _events(text, owners):
    words = list(_WORD.finditer(text))
    for word, stem in zip(words, stems([each[0] for each in words]), strict=True):
        if stem in owners:
            yield Event(f"e{word.start()}", *word.span(), word[0], owners[stem])
