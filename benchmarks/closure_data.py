"""Seeded N-Triples for the closure benchmark."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from pyoxigraph import BlankNode

from ontokit import Ontology
from ontokit.ontology import read_rdf
from ontokit.ontology.vocabulary import DCTERMS, NIF, OK, OWL, PROV, RDF, RDFS, XSD, Namespace

ONTOLOGY = Ontology.load()
WORDS = [seed for kind in ONTOLOGY.types for seed in kind.seeds]
EX = Namespace("urn:example:")
LINKS = [OK.before] * 4 + [OK.after, OK.cause, OK.causedBy, OK.equal, OK.subEventOf]

Statement = tuple[object, object, object]


def save(statements: Iterator[Statement], path: Path, size: int | None = None) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for subject, predicate, value in islice(statements, size):
            file.write(f"{subject} {predicate} {value} .\n")
    return path


def documents() -> Iterator[Statement]:
    """Endless documents in the event graph's shape, of 4 to 20 mentions that link to near ones."""
    yield from _ontology()
    random = Random(0)
    for number in count():
        document = f"<urn:example:document:{number}>"
        yield document, RDF.type, NIF.Context
        yield document, DCTERMS.date, f'"{random.randrange(1990, 2025)}-05-01"^^{XSD.date}'
        mentions: list[str] = []
        for position in range(random.randint(4, 20)):
            start, word = position * 60 + random.randrange(40), random.choice(WORDS)
            if position % 2 == 0:
                sentence = f"{document[:-1]}#sentence={position // 2}>"
                yield sentence, RDF.type, NIF.Sentence
                yield sentence, NIF.anchorOf, f'"{" ".join(random.choices(WORDS, k=14))}."'
            mention = f"{document[:-1]}#char={start},{start + len(word)}>"
            kind = f"<{random.choice(ONTOLOGY.types).iri}>"
            yield mention, RDF.type, OK.EventMention
            yield mention, RDF.type, kind
            yield mention, OK.instanceOf, kind
            yield mention, OK.triggerIs, f'"{word}"'
            yield mention, NIF.beginIndex, f'"{start}"^^{XSD.integer}'
            yield mention, NIF.endIndex, f'"{start + len(word)}"^^{XSD.integer}'
            yield mention, NIF.sentence, sentence
            yield mention, OK.confidence, f'"{random.uniform(0.5, 1):.3f}"^^{XSD.double}'
            yield mention, PROV.wasDerivedFrom, document
            for earlier in random.sample(mentions[-3:], min(position, random.randint(1, 2))):
                link = random.choice(LINKS)
                backwards = link in (OK.after, OK.causedBy, OK.subEventOf)
                yield (mention, link, earlier) if backwards else (earlier, link, mention)
            mentions.append(mention)


def defined() -> Iterator[Statement]:
    """As `documents`, with defined classes, and an actor for each mention. Each has three names."""
    yield from (
        tuple(q.triple) for q in read_rdf(Path(__file__).with_name("closure_definitions.ttl"))
    )
    random, actors = Random(1), 0
    for subject, predicate, value in documents():
        yield subject, predicate, value
        if predicate != OK.triggerIs:
            continue
        if not actors or random.random() < 0.1:
            names = [EX[f"actor:{actors}:{letter}"] for letter in "abc"]
            yield from ((name, RDFS.label, f'"{random.choice(WORDS)}"') for name in names)
            yield from ((name, OWL.sameAs, names[1]) for name in names[::2])
            yield names[2], EX.sector, random.choice([EX.military, EX.civil])
            actors += 1
        yield subject, EX.actor, EX[f"actor:{random.randrange(actors)}:{random.choice('abc')}"]


def literals() -> Iterator[Statement]:
    """Events with seven literals each, and axioms for only three properties and the class tree."""
    yield from (each for each in _ontology() if each[1] == RDFS.subClassOf)
    yield OK.before, RDF.type, OWL.TransitiveProperty
    yield OK.before, OWL.inverseOf, OK.after
    yield OK.cause, RDFS.subPropertyOf, OK.before
    random = Random(0)
    for number in count():
        event, start = _event(number), random.randrange(5000)
        yield event, RDF.type, f"<{random.choice(ONTOLOGY.types).iri}>"
        yield event, OK.triggerIs, f'"{random.choice(WORDS)}"'
        yield event, OK.realis, '"actual"'
        yield event, NIF.beginIndex, f'"{start}"^^{XSD.integer}'
        yield event, NIF.endIndex, f'"{start + 7}"^^{XSD.integer}'
        yield event, OK.confidence, f'"{random.random():.6f}"^^{XSD.double}'
        yield event, OK.date, f'"{random.randrange(1990, 2025)}-05-01"^^{XSD.date}'
        yield event, NIF.anchorOf, f'"{" ".join(random.choices(WORDS, k=8))}."'
        if number % 5:
            yield _event(number - 1), random.choice([OK.before, OK.cause]), event


def chain_of(size: int) -> Iterator[Statement]:
    """Events one before the other."""
    yield from _ontology()
    for number in range(1, size):
        yield _event(number - 1), OK.before, _event(number)


def connected(size: int) -> Iterator[Statement]:
    """One tree of sub-events, crossed by four layers of events that precede or cause the next."""
    yield from _ontology()
    random, layer = Random(0), size // 4
    for number in range(1, size):
        yield _event(number), RDF.type, f"<{random.choice(ONTOLOGY.types).iri}>"
        yield _event(number), OK.subEventOf, _event(random.randrange(number))
        following = range((number // layer + 1) * layer, size)[:layer]
        for later in random.sample(following, 2) if following else ():
            yield _event(number), random.choice([OK.before, OK.cause]), _event(later)


def _ontology() -> Iterator[Statement]:
    """The default ontology, less the unions that say which types have which roles."""
    return (tuple(each) for each in ONTOLOGY.triples if BlankNode not in map(type, each))


def _event(number: int) -> str:
    return f"<urn:example:event:{number}>"
