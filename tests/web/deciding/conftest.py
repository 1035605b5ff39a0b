"""One server for the tests that change a graph's documents, which each gets afresh."""

import re
from types import SimpleNamespace

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, split_sentences

TYPES = {"attacked": "Attack", "arrested": "Arrest", "fled": "Escaping", "jailed": "Prison"}
ONTOLOGY = """
@prefix : <http://example.org/war#> . @prefix ok: <urn:ontokit:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://example.org/war> a owl:Ontology ; owl:imports <urn:ontokit:core> .
""" + "".join(
    f":{name} a owl:Class ; rdfs:subClassOf ok:Event .\n" for name in (*TYPES.values(), "Protest")
)
NAME = "it's é"
TEXT = (
    "\U0001f30a Rebels attacked a crowd in Goma on Tuesday, and 14 people fled. "
    "Police arrested a man after a march. He was jailed for eight years."
)


def report(name=NAME, text=TEXT):
    """A document as a model might read it. It is surer of later events."""
    events = []
    for sentence in split_sentences(text):
        for found in re.compile("|".join(TYPES)).finditer(text, *sentence):
            crowd = re.compile("a crowd").search(text, *sentence)
            agents = (Argument("agent", *crowd.span(), crowd[0], confidence=0.5),) if crowd else ()
            labels = TYPES[found[0]], "actual", 0.5 + len(events) / 10, sentence, agents
            events.append(Event(f"e{len(events)}", *found.span(), found[0], *labels))
    return Document(name, text, "2026-03-04", events=tuple(events))


@pytest.fixture(scope="package")
def own_site(tmp_path_factory, serving):
    folder = tmp_path_factory.mktemp("deciding")
    (folder / "war.ttl").write_text(ONTOLOGY)
    graph, ontology = EventGraph(folder / "kg"), Ontology.load(folder / "war.ttl")

    def populate(text=TEXT, name=NAME):
        with graph.writer(ontology, "model") as writer:
            writer.add([report(name, text)])

    populate()
    with serving(graph) as served:
        yield SimpleNamespace(
            graph=graph,
            url=served.url,
            review=f"{served.url}#/review",
            document=f"{served.url}#/document?id=it%27s+%C3%A9",
            text=TEXT,
            populate=populate,
            decided=lambda: [(each.trigger, each.verdict) for each in graph.decisions()],
        )


@pytest.fixture
def site(own_site):
    yield own_site
    own_site.graph.remove(each.id for each in own_site.graph.documents())
    own_site.populate()


@pytest.fixture(scope="session")
def drag():
    """Drags over some words of an element as a reader does, missing a letter at each end."""

    def over(element, words):
        first, last = element.evaluate(
            """(element, words) => {
              const before = (at) => {
                const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
                while (at >= texts.nextNode().length) at -= texts.currentNode.length;
                const range = new Range();
                range.setStart(texts.currentNode, at);
                range.setEnd(texts.currentNode, at + 1);
                const { x, y, height } = range.getBoundingClientRect();
                return [Math.ceil(x), Math.round(y + height / 2)];
              };
              const start = element.textContent.indexOf(words);
              return [before(start + (words[1] === " " ? 0 : 1)), before(start + words.length - 1)];
            }""",
            words,
        )
        mouse = element.page.mouse
        mouse.move(*first)
        mouse.down()
        mouse.move(*last, steps=2)
        mouse.up()

    return over
