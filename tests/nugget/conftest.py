from random import Random

import numpy as np
import pytest

from ontokit import nugget

ONTOLOGY = """
@prefix : <http://example.org/harm#> .
@prefix ok: <urn:ontokit:core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:Attack rdfs:subClassOf ok:Event ; skos:altLabel "attack", "open fire" .
:Killing rdfs:subClassOf ok:Event ; skos:altLabel "kill" .
:Arrest rdfs:subClassOf ok:Event ; skos:altLabel "arrest" .
:Marry rdfs:subClassOf ok:Event ; skos:altLabel "marry" .
"""

# A verb's two forms, and its types.
VERBS = [
    ("attack", "attacked", ["Attack"]),
    ("set upon", "set upon", ["Attack"]),
    ("kill", "killed", ["Killing"]),
    ("murder", "murdered", ["Attack", "Killing"]),
    ("arrest", "arrested", ["Arrest"]),
    ("thank", "thanked", []),
    ("visit", "visited", []),
]
PEOPLE = ["soldiers", "farmers", "guards", "rebels", "workers", "sailors"]


def sentences(count, seed, verbs=VERBS):
    random = Random(seed)
    for number in range(count):
        plain, past, types = verbs[number % len(verbs)]
        realis, before, verb = random.choice([("actual", "", past), ("other", "may ", plain)])
        opening = f"The {random.choice(PEOPLE)} {before}"
        span = {"start": len(opening), "end": len(opening + verb), "realis": realis}
        text = f"{opening}{verb} the {random.choice(PEOPLE)}."
        yield {"id": f"d{number}", "text": text, "events": [span | {"type": t} for t in types]}


@pytest.fixture(scope="session", autouse=True)
def installed(nugget_installed):
    """Every test here needs it."""


@pytest.fixture(scope="session")
def job(tmp_path_factory):
    """The arguments of a small training run. Marry has labels only in dev."""
    folder = tmp_path_factory.mktemp("nugget")
    (folder / "harm.ttl").write_text(ONTOLOGY)
    words = [*PEOPLE, *(form for verb in VERBS for form in verb[:2])]
    vectors = np.random.default_rng(0).normal(size=(len(words), 12))
    lines = (f"{w} {' '.join(map(str, row))}\n" for w, row in zip(words, vectors, strict=True))
    (folder / "glove.txt").write_text("".join(lines))
    settings = nugget.Settings(
        glove=str(folder / "glove.txt"), width=24, kernels=24, learning_rate=0.01, dropout=0.1
    )
    dev = list(sentences(48, 1, [*VERBS, ("marry", "married", ["Marry"])]))
    return {"dev": [dev], "ontology": folder / "harm.ttl", "settings": settings}


@pytest.fixture(scope="session")
def records():
    return list(sentences(210, 0))


@pytest.fixture(scope="session")
def unseen():
    return list(sentences(28, 2))


@pytest.fixture(scope="session")
def model(records, job, tmp_path_factory):
    return nugget.train(records, output=tmp_path_factory.mktemp("model"), **job)
