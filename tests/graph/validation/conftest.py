import os
import shutil
from types import SimpleNamespace

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event, Relation
from ontokit.graph.rdf.iris import NODE_PREFIXES
from ontokit.ontology.vocabulary import PREFIXES

NAMES = {"": "urn:x:", "ev": "http://x.org/events#", **PREFIXES, **NODE_PREFIXES}
HEADER = "".join(f"@prefix {key}: <{iri}> .\n" for key, iri in NAMES.items())
ONTOLOGY = """ev:Life a owl:Class ; rdfs:subClassOf ok:Event .
    ev:Death a owl:Class ; rdfs:subClassOf ev:Life .
    ev:Sue a owl:Class ; rdfs:subClassOf ok:Event ."""
WORDS = ("died", "sued", "paid", "fled")


@pytest.fixture(scope="session")
def make(tmp_path_factory):
    """Make a graph, with short ways to fill it."""
    path = tmp_path_factory.mktemp("ontology") / "small.ttl"
    path.write_text(HEADER + ONTOLOGY)
    ontology = Ontology.load(path)

    def new():
        folder = tmp_path_factory.mktemp("validation")
        graph = EventGraph(folder / "kg")

        def save(turtle, name="shapes.ttl"):
            (folder / name).write_text(HEADER + turtle)
            return folder / name

        def add(name, *links, words=WORDS, kind="Death", realis="actual"):
            """A document whose n-th word is mention:NAME_5n-(5n+4). Links are `(n, name, m)`."""
            events = tuple(
                Event(str(n), 5 * n, 5 * n + 4, word, kind, realis, 0.5)
                for n, word in enumerate(words)
            )
            relations = tuple(Relation(str(a), str(b), link, 0.9) for a, link, b in links)
            document = Document(
                name, " ".join(words), "2024-05", events=events, relations=relations
            )
            with graph.writer(ontology, "model") as writer:
                writer.add([document])

        def load(turtle, name="statements.ttl"):
            graph.load(save(turtle, name))

        return SimpleNamespace(graph=graph, folder=folder, save=save, add=add, load=load)

    return new


@pytest.fixture
def kg(make):
    return make()


@pytest.fixture(scope="session")
def java():
    if not shutil.which("java") and os.getenv("CI") != "true":
        pytest.skip("needs Java")
