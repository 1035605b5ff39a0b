"""Seeded N-Triples for the closure benchmark, each starting with the default ontology."""

from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from random import Random

from ontokit import Ontology
from ontokit.ontology.vocabulary import DCTERMS, NIF, OK, PROV, RDF, XSD

ONTOLOGY = Ontology.load()
WORDS = [seed for kind in ONTOLOGY.types for seed in kind.seeds]
LINKS = [OK.before] * 4 + [OK.after, OK.cause, OK.causedBy, OK.equal, OK.subEventOf]

Statement = tuple[object, object, object]


def save(statements: Iterator[Statement], path: Path, size: int | None = None) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for subject, predicate, value in islice(chain(ONTOLOGY.triples, statements), size):
            file.write(f"{subject} {predicate} {value} .\n")
    return path


def documents() -> Iterator[Statement]:
    """Endless documents in the event graph's shape, of 4 to 20 mentions that link to near ones."""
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


def chain_of(size: int) -> Iterator[Statement]:
    """Events one before the other."""
    for number in range(1, size):
        yield _event(number - 1), OK.before, _event(number)


def connected(size: int) -> Iterator[Statement]:
    """One tree of sub-events, crossed by four layers of events that precede or cause the next."""
    random, layer = Random(0), size // 4
    for number in range(1, size):
        yield _event(number), RDF.type, f"<{random.choice(ONTOLOGY.types).iri}>"
        yield _event(number), OK.subEventOf, _event(random.randrange(number))
        following = range((number // layer + 1) * layer, size)[:layer]
        for later in random.sample(following, 2) if following else ():
            yield _event(number), random.choice([OK.before, OK.cause]), _event(later)


def _event(number: int) -> str:
    return f"<urn:example:event:{number}>"
