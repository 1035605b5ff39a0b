"""The sources that the shipped model learns from and is tuned on."""

from dataclasses import replace
from pathlib import Path

import standoff
from markup import marked_sentences
from news import labels

from ontokit import Ontology
from ontokit.corpus import Document, read_corpus, split_sentences
from ontokit.ontology import type_key

HERE = Path(__file__).parent

TESTS = ("maven", "maven-causal", "meantime", "matres-platinum", "tcr", "wikievents", "rams")
HELD_OUT = (*(f"{name}/test" for name in TESTS), "ecb-plus/dev", "ecb-plus/test")

Sources = list[list[Document]]

_ONTOEVENT = {type_key(each.name) for each in Ontology.load("ontoevent").types}


def training(data: Path) -> Sources:
    """For the first phase."""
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
    return without_tests(data, sources)


def news_training(data: Path) -> Sources:
    """For the second phase: our labels on news, and enough of the first's text to rehearse on."""
    news = news_types(data, "train")
    seen = {document.text for document in news}
    sources = [
        news,
        news_types(data, "written"),
        [each for each in maven_types(data, "train") if each.text not in seen][::2],
        list(marked_sentences(HERE / "realis", "realis", complete=False)),
        [
            replace(untyped(each), relations=(), exhaustive=())
            for each in _read(data, "meantime/train")
        ],
    ]
    return without_tests(data, sources)


def contrasts(data: Path) -> Sources:
    """Written sentences for the second round: rarer senses, and negations that mislead."""
    return [news_types(data, "written-contrasts")]


def news_roles(data: Path, name: str) -> list[Document]:
    """Each sentence with the triggers of both ontologies, and their arguments."""
    labellings = zip(*(labels.read(data, name, each) for each in labels.ONTOLOGIES), strict=True)
    documents = []
    for both in labellings:
        events = {
            event.id: replace(event, arguments=sentence.roles[event.id])
            for sentence in both
            for event in sentence.document.events
        }
        documents.append(replace(both[0].document, events=tuple(events.values())))
    return documents


def news_causes(data: Path, split: str) -> list[Document]:
    """The sentences whose causes are labelled, with their events untyped."""
    causes = labels.causes(split)
    return [
        replace(untyped(each), relations=causes[each.id], exhaustive=("causal",))
        for each in news_roles(data, split)
        if each.id in causes
    ]


def rehearsed_links(data: Path) -> Sources:
    return without_tests(data, _linked(data, "train"))


def causal_documents(data: Path) -> list[Document]:
    return without_tests(data, [_read(data, "maven-causal/train")])[0]


def articles(data: Path) -> list[Document]:
    return without_tests(data, [_read(data, "articles/corpus")])[0]


def news_dev(data: Path) -> Sources:
    return [news_types(data, "dev"), maven_types(data, "dev")]


def column_name(ontology: str, name: str) -> str:
    """A plain name also serves users' types of that name. `ontoevent` has the first claim to it."""
    is_plain = ontology == "ontoevent" or (ontology == "maven" and type_key(name) not in _ONTOEVENT)
    return name if is_plain else f"{ontology}:{name}"


def as_columns(labellings: Sources) -> list[Document]:
    """Each sentence once, with the events that it has in each of `labels.ONTOLOGIES`."""
    both = (
        [_with_columns(document, name) for document in documents]
        for name, documents in zip(labels.ONTOLOGIES, labellings, strict=True)
    )
    return [replace(a, events=a.events + b.events) for a, b in zip(*both, strict=True)]


def news_types(data: Path, name: str) -> list[Document]:
    return as_columns([labels.documents(data, name, each) for each in labels.ONTOLOGIES])


def maven_types(data: Path, split: str) -> list[Document]:
    return [_with_columns(each, "maven") for each in _read(data, f"maven/{split}")]


def _with_columns(document: Document, ontology: str) -> Document:
    events = (replace(e, type=e.type and column_name(ontology, e.type)) for e in document.events)
    return replace(document, events=tuple(events))


def without_tests(data: Path, sources: Sources) -> Sources:
    """A few stock sentences occur in test documents too, and Event StoryLine is part of ECB+."""
    tested = {s for name in HELD_OUT for each in _read(data, name) for s in _sentences(each)}
    return [[each for each in source if tested.isdisjoint(_sentences(each))] for source in sources]


def dev(data: Path) -> Sources:
    maven = _read(data, "maven/dev")
    # These repeat MAVEN's sentences, whose types must count only once.
    linked = [map(untyped, source) for source in _linked(data, "dev")]
    sources = [maven, standoff.new_type_triggers("maven", maven), *linked]
    return [list(source) for source in (*sources, _read(data, "realis-ewt/dev"))]


def _linked(data: Path, split: str) -> Sources:
    names = ("maven-causal", "eventstoryline", "meantime")
    return [list(standoff.timelines(name, _read(data, f"{name}/{split}"))) for name in names]


def untyped(document: Document) -> Document:
    return replace(document, events=tuple(replace(event, type=None) for event in document.events))


def _sentences(document: Document) -> set[str]:
    """Those long enough to be more than a date line or a heading."""
    return {document.text[a:b] for a, b in split_sentences(document.text) if b - a > 40}


def _read(data: Path, name: str) -> list[Document]:
    return list(read_corpus(data / f"{name}.jsonl.gz"))
