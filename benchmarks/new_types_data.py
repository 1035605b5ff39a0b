"""The tasks of the new-types benchmark: an ontology, some examples, and documents to score on."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Triple

from ontokit.corpus import Document, read_corpus, split_sentences
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK, OWL, RDF, RDFS, SKOS

HELD_OUT = json.loads(Path(__file__).with_name("held_out_types.json").read_text(encoding="utf-8"))
UNSEEN = {name for draw in (HELD_OUT["dev"], *HELD_OUT["draws"]) for name in draw}
DRAWS = 3
_TUNING_DOCUMENTS = 80


@dataclass(frozen=True)
class Task:
    """Only `types` are scored. The ontology may have others, which compete with them."""

    ontology: Ontology
    types: Sequence[str]
    examples: list[Document]
    gold: list[Document]


def unseen(data: Path, shots: int, seeds: bool, tuned_on: Sequence[str]) -> Iterator[Task]:
    """MAVEN types that the model never saw, beside those that it did. By default, the test's."""
    maven = Ontology.load("maven")
    gold = read(data / "maven" / ("dev" if tuned_on else "test"))
    for number, types in enumerate([tuned_on] * DRAWS if tuned_on else HELD_OUT["draws"]):
        absent = {NamedNode(maven.type(name).iri) for name in UNSEEN - set(types)}
        bare = {NamedNode(maven.type(name).iri) for name in types if not seeds}
        triples = [
            t
            for t in maven.triples
            if t.subject not in absent and not (t.subject in bare and t.predicate == SKOS.altLabel)
        ]
        examples = (
            _draw(only(read(data / "maven" / "train"), types), shots, number) if shots else []
        )
        yield Task(Ontology("unseen", triples), types, examples, only(gold, types))


def domain(data: Path, name: str, tuning: bool) -> Iterator[Task]:
    """Up to ten sentences a type, and an ontology that has only the types' names."""
    train, gold = splits(data, name, tuning)
    ontology = named(train)
    types = [each.name for each in ontology.types]
    for number in range(DRAWS):
        yield Task(ontology, types, _draw(train, 10, number), gold)


def splits(data: Path, name: str, tuning: bool) -> tuple[list[Document], list[Document]]:
    """The documents to learn from, and those to score on."""
    train = read(data / name / "train")
    if (data / name / "test.jsonl.gz").exists():
        return train, read(data / name / ("dev" if tuning else "test"))
    if tuning:
        return train[:-_TUNING_DOCUMENTS], train[-_TUNING_DOCUMENTS:]
    return train, read(data / name / "dev")


def named(documents: list[Document]) -> Ontology:
    names = {event.type for document in documents for event in document.events if event.type}
    return described(dict.fromkeys(sorted(names), ("", "")))


def described(types: Mapping[str, tuple[str, str]]) -> Ontology:
    """An ontology of these types alone, each with its label and definition, if it has them."""
    triples = []
    for name, texts in types.items():
        node = NamedNode(f"urn:example:{name}")
        triples += [Triple(node, RDF.type, OWL.Class), Triple(node, RDFS.subClassOf, OK.Event)]
        said = zip((RDFS.label, SKOS.definition), texts, strict=True)
        triples += [Triple(node, predicate, Literal(text)) for predicate, text in said if text]
    return Ontology("domain", triples)


@cache
def read(path: Path) -> list[Document]:
    """The documents, with `Super.Sub` labels shortened."""
    return [
        replace(d, events=tuple(replace(e, type=e.type.rpartition(".")[2]) for e in d.events))
        for d in read_corpus(path.with_suffix(".jsonl.gz"))
    ]


def only(documents: Sequence[Document], types: Sequence[str]) -> list[Document]:
    return [
        replace(d, events=tuple(e for e in d.events if e.type in types), relations=())
        for d in documents
    ]


def _draw(documents: list[Document], shots: int, seed: int) -> list[Document]:
    """`shots` sentences for each type, or all that it has, with every label that they carry."""
    by_type: dict[str, list[Document]] = {}
    for document in (each for each in documents if each.events):
        for start, end in split_sentences(document.text):
            inside = [e for e in document.events if start <= e.start and e.end <= end]
            events = tuple(replace(e, start=e.start - start, end=e.end - start) for e in inside)
            sentence = Document(f"{document.id}:{start}", document.text[start:end], events=events)
            for name in {event.type for event in events}:
                by_type.setdefault(name, []).append(sentence)
    generator = random.Random(seed)
    drawn = (generator.sample(own, min(shots, len(own))) for _, own in sorted(by_type.items()))
    return list({sentence.id: sentence for own in drawn for sentence in own}.values())
