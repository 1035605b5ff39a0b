"""What five rejections of one mistake teach: python benchmarks/rejections.py ../shared [--tuning]

A kind of mistake is one type on one word in one wrong sense, such as Elect on a "vote" in a
referendum. Five instances are rejected in a graph, whose reviewed export is then given as examples.
The other instances should go, and the type's right events should stay. Only events that the model
finds without examples are counted, and each figure is the mean of ten draws of the five.
The baseline bans every form of the word for the type.

A row of rejections-*.tsv is one kind, with model-labelled events of the third phase. The `wrong`
ones were found by searching for the word beside cues of that sense. The `right` ones are a random
sample on any word, or for a rare type, from sentences with its usual words. `right-same-word` has
more on the word itself. Unclear events are left out. An event is written as its corpus, its
document's id, the sentence's span in the document, and the trigger's span in the sentence.
"""

import argparse
import csv
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from ontokit import EventGraph, Populator
from ontokit.corpus import Document, Event, read_corpus
from ontokit.graph.rdf.iris import mention_iri

REJECTIONS, DRAWS = 5, 10
COLUMNS = ("repeats gone", "right kept", "same word kept", "ban: right kept")


@dataclass(frozen=True)
class Kind:
    """One kind of mistake. Each document is a sentence with the one event that was judged."""

    ontology: str
    type: str
    word: str
    forms: tuple[str, ...]
    sense: str
    wrong: tuple[Document, ...]
    right: tuple[Document, ...]
    right_same_word: tuple[Document, ...]

    def is_on_word(self, sentence):
        return sentence.events[0].trigger.lower() in self.forms


def read_kinds(shared, split):
    """The kinds of mistake in "dev" or "test"."""
    with Path(__file__).with_name(f"rejections-{split}.tsv").open(encoding="utf-8") as stream:
        return [_kind(Path(shared) / "data", row) for row in csv.DictReader(stream, delimiter="\t")]


def _kind(data, row):
    groups = (
        tuple(_sentence(data, cell, row["type"]) for cell in row[column].split(" | ") if cell)
        for column in ("wrong", "right", "right-same-word")
    )
    forms = tuple(row["forms"].split())
    return Kind(row["ontology"], row["type"], row["word"], forms, row["sense"], *groups)


def _sentence(data, cell, type_name):
    corpus, rest = cell.split(" ", 1)
    identifier, *spans = rest.rsplit(" ", 2)
    sentence, word = (slice(*map(int, span.split("-"))) for span in spans)
    text = _texts(data, corpus)[identifier][sentence]
    return Document(cell, text, events=(Event("e1", word.start, word.stop, text[word], type_name),))


@cache
def _texts(data, corpus):
    file = "corpus" if corpus == "articles" else "train"
    return {each.id: each.text for each in read_corpus(data / corpus / f"{file}.jsonl.gz")}


def records(sentences):
    return [{"id": each.id, "text": each.text} for each in sentences]


def matches(sentence, read):
    """The events of `read` that have the judged event's type and overlap its trigger."""
    [judged] = sentence.events
    same_type = (event for event in read.events if event.type == judged.type)
    return [event for event in same_type if event.start < judged.end and judged.start < event.end]


def found(populator, sentences):
    """The sentences in which the populator finds the judged event."""
    pairs = zip(sentences, populator.read(records(sentences)), strict=True)
    return [sentence for sentence, read in pairs if matches(sentence, read)]


def reviewed_export(populator, mistakes, folder):
    """Populate a graph with the mistakes, reject them, and export the reviewed records."""
    graph, path = EventGraph(folder / "kg"), folder / "reviewed.jsonl"
    populator.populate(records(mistakes), graph=graph)
    stored = {each.id: each for each in graph.documents()}
    for sentence in mistakes:
        for event in matches(sentence, stored[sentence.id]):
            graph.reject(mention_iri(sentence.id, event))
    graph.export(path, reviewed=True)
    return path


def percent(part, whole):
    return 100 * len(part) / len(whole) if whole else None


def measure(kind, populator):
    """A percentage for each of COLUMNS, or None where there is nothing to count."""
    wrong, right, further = (
        found(populator, each) for each in (kind.wrong, kind.right, kind.right_same_word)
    )
    if len(wrong) <= REJECTIONS:
        return [None] * len(COLUMNS)
    return means([_draw(kind, populator, wrong, right, further, seed) for seed in range(DRAWS)])


def means(rows):
    known = ([each for each in column if each is not None] for column in zip(*rows, strict=True))
    return [mean(scores) if scores else None for scores in known]


def _draw(kind, populator, wrong, right, further, seed):
    random.Random(seed).shuffle(wrong := list(wrong))
    rejected, repeats = wrong[:REJECTIONS], wrong[REJECTIONS:]
    with TemporaryDirectory() as folder:
        examples = reviewed_export(populator, rejected, Path(folder))
        taught = Populator(kind.ontology, links=False, examples=examples)
        kept = {each.id for each in found(taught, repeats + right + further)}
    same_word = [each for each in right + further if kind.is_on_word(each)]
    return [
        percent([each for each in repeats if each.id not in kept], repeats),
        percent([each for each in right if each.id in kept], right),
        percent([each for each in same_word if each.id in kept], same_word),
        percent([each for each in right if not kind.is_on_word(each)], right),
    ]


def print_row(name, scores):
    cells = ("-" if score is None else f"{score:.1f}" for score in scores)
    print(f"{name:40}", *(f"{cell:>16}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--tuning", action="store_true", help="use the dev kinds, not the test's")
    options = parser.parse_args()
    kinds = read_kinds(options.shared, "dev" if options.tuning else "test")
    populators = {name: Populator(name, links=False) for name in {each.ontology for each in kinds}}
    print(f"{'':40}", *(f"{column:>16}" for column in COLUMNS))
    rows = []
    for kind in kinds:
        rows.append(measure(kind, populators[kind.ontology]))
        print_row(f"{kind.type} on {kind.word}", rows[-1])
    print_row("mean", means(rows))
    print("A ban removes all of the repeats, and keeps no right event on the same word.")


if __name__ == "__main__":
    main()
