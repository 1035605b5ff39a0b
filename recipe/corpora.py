"""The sources that the shipped model learns from and is tuned on."""

from dataclasses import replace
from pathlib import Path

import standoff
from markup import marked_sentences

from ontokit.corpus import Document, read_corpus, split_sentences

HERE = Path(__file__).parent

TESTS = ("maven", "maven-causal", "meantime", "matres-platinum", "tcr", "wikievents", "rams")

Sources = list[list[Document]]


def training(data: Path) -> Sources:
    maven = _read(data, "maven/train")
    # Where a source uses the types of both inventories, one pass over it teaches both.
    both = [
        replace(old, events=old.events + new.events)
        for old, new in zip(maven, standoff.new_type_triggers("maven", maven), strict=True)
    ]
    news = {name: _read(data, f"{name}/train") for name in ("eventstoryline", "meantime")}
    sources = [
        both,
        marked_sentences(HERE / "sentences", "type", complete=True),
        *(standoff.new_type_triggers(name, documents) for name, documents in news.items()),
        *_linked(data, "train"),
        standoff.timelines("realis-sitent", _read(data, "realis-sitent/train")),
        _read(data, "realis-ewt/train"),
        _read(data, "time-ewt/train"),
        marked_sentences(HERE / "realis", "realis", complete=False),
        standoff.realis("maven-causal", _read(data, "maven-causal/train")),
        standoff.realis("eventstoryline", news["eventstoryline"]),
        # Unlabelled, for the teachers to label.
        [replace(each, complete=False) for each in _read(data, "articles/corpus")],
    ]
    # A few stock sentences occur in test documents too.
    tested = {s for name in TESTS for each in _read(data, f"{name}/test") for s in _sentences(each)}
    return [[each for each in source if tested.isdisjoint(_sentences(each))] for source in sources]


def dev(data: Path) -> Sources:
    maven = _read(data, "maven/dev")
    # These repeat MAVEN's sentences, whose types must count only once.
    linked = [map(_untyped, source) for source in _linked(data, "dev")]
    sources = [maven, standoff.new_type_triggers("maven", maven), *linked]
    return [list(source) for source in (*sources, _read(data, "realis-ewt/dev"))]


def _linked(data: Path, split: str) -> Sources:
    names = ("maven-causal", "eventstoryline", "meantime")
    return [list(standoff.timelines(name, _read(data, f"{name}/{split}"))) for name in names]


def _untyped(document: Document) -> Document:
    return replace(document, events=tuple(replace(event, type=None) for event in document.events))


def _sentences(document: Document) -> set[str]:
    """Those long enough to be more than a date line or a heading."""
    return {document.text[a:b] for a, b in split_sentences(document.text) if b - a > 40}


def _read(data: Path, name: str) -> list[Document]:
    return list(read_corpus(data / f"{name}.jsonl.gz"))
