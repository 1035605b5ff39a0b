"""Lays our model-made labels of senses over the corpora.

A row of a .tsv file is one sense: its word's stem, `event` or `thing`, a label, a definition,
synonyms, written examples, and then a cell for each use. A cell has the corpus, the document's id,
the sentence's span in the document, and the word's span in the sentence.

A row of judged.tsv is one type: a label, a definition, and a cell for each word that was judged,
after a `+` if it is a trigger of the type and a `-` if it is not.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ontokit.corpus import Document, Event, read_corpus

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Sense:
    """Each use is a sentence with one event, which is on the word."""

    stem: str
    is_event: bool
    label: str
    definition: str
    synonyms: tuple[str, ...]
    examples: tuple[str, ...]
    uses: tuple[Document, ...]


@dataclass(frozen=True)
class Judged:
    label: str
    definition: str
    right: tuple[Document, ...]
    wrong: tuple[Document, ...]


def read_judged(data: Path) -> list[Judged]:
    types = []
    for row in (HERE / "judged.tsv").read_text("utf-8").splitlines():
        label, definition, *cells = row.split("\t")
        sides = (tuple(_use(data, c[1:]) for c in cells if c[0] == sign) for sign in "+-")
        types.append(Judged(label, definition, *sides))
    return types


def read(data: Path, split: str) -> list[Sense]:
    senses = []
    for row in (HERE / f"{split}.tsv").read_text("utf-8").splitlines():
        stem, kind, label, definition, synonyms, examples, *cells = row.split("\t")
        lists = (
            tuple(filter(None, each)) for each in (synonyms.split(", "), examples.split(" | "))
        )
        uses = tuple(_use(data, cell) for cell in cells)
        senses.append(Sense(stem, kind == "event", label, definition, *lists, uses))
    return senses


@cache
def corpus(data: Path, name: str) -> dict[str, Document]:
    """The documents that may be learned from, by id."""
    file = "corpus" if name == "articles" else "train"
    return {each.id: each for each in read_corpus(data / name / f"{file}.jsonl.gz")}


def _use(data: Path, cell: str) -> Document:
    name, rest = cell.split(" ", 1)
    identifier, *spans = rest.rsplit(" ", 2)
    sentence, word = (slice(*map(int, span.split("-"))) for span in spans)
    text = corpus(data, name)[identifier].text[sentence]
    return Document(cell, text, events=(Event("e1", word.start, word.stop, text[word]),))
