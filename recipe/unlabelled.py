"""The sentences that the teacher labels, which are none of those that a benchmark scores."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from news.splits import split_of

from ontokit.corpus import Document, read_corpus, split_sentences

ROOT = Path(__file__).parents[1]

# Our own dev and test sets that draw on training splits: the first cite sentences, the others
# whole documents.
_CITING_SENTENCES = ("recipe/uses/{}.tsv", "benchmarks/rejections-{}.tsv")
_CITING_DOCUMENTS = "recipe/alike/{}.tsv"
_SENTENCE = re.compile(r"([a-z-]+) (\S+) (\d+)-(\d+) \d+-\d+")
_STOCK = 40  # A sentence of up to this many characters may be a date line or a heading.


def sentences(data: Path, corpus: str) -> list[Document]:
    """Each headline and sentence of the training split, once."""
    documents = read_corpus(data / corpus / "train.jsonl.gz")
    cited = {
        cell.partition(" ")[0]
        for row in _rows(_CITING_DOCUMENTS)
        for cell in row.split("\t")[1:]
        if row.startswith(corpus)
    }
    texts = dict.fromkeys(
        text
        for each in documents
        if split_of(each.date) == "train" and each.id not in cited and not in_split(data, each)
        for text in _parts(each)
        if text not in _cited(data)
    )
    return [Document(f"{corpus}/{n}", text, complete=False) for n, text in enumerate(texts)]


def is_scored(data: Path, document: Document) -> bool:
    return in_split(data, document) or not _cited(data).isdisjoint(_parts(document))


def in_split(data: Path, document: Document) -> bool:
    """Whether it shares a sentence with the dev or test split of any corpus."""
    return not _in_splits(data).isdisjoint(_parts(document))


@cache
def _in_splits(data: Path) -> set[str]:
    paths = [*data.glob("*/dev.jsonl.gz"), *data.glob("*/test.jsonl.gz")]
    texts = (text for path in paths for each in read_corpus(path) for text in _parts(each))
    return {text for text in texts if len(text) > _STOCK}


@cache
def _cited(data: Path) -> set[str]:
    places = [found for row in _rows(*_CITING_SENTENCES) for found in _SENTENCE.findall(row)]
    texts = {
        (corpus, each.id): each.text
        for corpus in {corpus for corpus, *_ in places}
        for path in (data / corpus).glob("*.jsonl.gz")
        for each in read_corpus(path)
    }
    return {texts[corpus, name][int(start) : int(end)] for corpus, name, start, end in places}


def _parts(document: Document) -> Iterator[str]:
    if document.title:
        yield document.title
    yield from (document.text[start:end] for start, end in split_sentences(document.text))


def _rows(*patterns: str) -> list[str]:
    paths = [ROOT / each.format(split) for each in patterns for split in ("dev", "test")]
    return [row for path in paths for row in path.read_text("utf-8").splitlines()]
