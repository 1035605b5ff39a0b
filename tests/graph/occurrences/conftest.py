import re
from itertools import count

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place, Relation, split_sentences

CONGO = Place("DR Congo", 203312, "CD", -2.5, 23.5)
KIVU = Place("North Kivu", 206938, "CD", -0.5, 29.0)
PLACES = {
    "Congo": CONGO,
    "Goma": Place("Goma", 216281, "CD", -1.67, 29.23, (KIVU, CONGO)),
    "Beni": Place("Beni", 219057, "CD", 0.49, 29.47, (KIVU, CONGO)),
    "Kano": Place("Kano", 2335204, "NG", 12.0, 8.52, (Place("Nigeria", 2328926, "NG"),)),
}
TYPES = {"killed": "Killing", "died": "Death", "wounded": "Bodily-Harm", "arrested": "Arrest"}
TYPES |= {"attacked": "Attack", "attack": "Attack", "fled": "Escaping"}
NAMES = {"M23": "organisation", "Boko Haram": "organisation", "Smith": "person"}


def report(name, text, date=None, links=(), **fields):
    """A document as a model might read it. Every event gets `fields`; links go by triggers."""
    events = []
    for start, end in split_sentences(text):
        place = next((p for word, p in PLACES.items() if word in text[start:end]), None)
        agents = [
            Argument("agent", *found.span(), found[0], None, entity, NAMES.get(entity))
            for found in re.compile("|".join([*NAMES, "Rebels"])).finditer(text, start, end)
            for entity in [found[0] if found[0] in NAMES else None]
        ]
        for found in re.compile(rf"\b({'|'.join(TYPES)})\b").finditer(text, start, end):
            number = re.compile(r" ((\d+) \w+)").match(text, found.end())
            patient = number and Argument("patient", *number.span(1), number[1], int(number[2]))
            own = {"type": TYPES[found[0]], "realis": "actual", "confidence": 0.9, "place": place}
            own |= {"sentence": (start, end), "arguments": (*agents, *filter(None, [patient]))}
            events.append(Event(f"e{len(events)}", *found.span(), found[0], **own | fields))
    ids = {event.trigger: event.id for event in events}
    relations = tuple(Relation(ids[a], ids[b], kind, 0.8) for a, kind, b in map(str.split, links))
    return Document(name, text, date, events=tuple(events), relations=relations)


WIRE = (
    "M23 fighters attacked the Birere market in Goma and killed 14 traders, "
    "the governor Peter Cirimwami said."
)
NEWS = {
    each.id: each
    for each in (
        report("wire", WIRE, "2026-03-03", ["attacked cause killed"], time="2026-03-03"),
        report("reprint", WIRE, "2026-03-04", ["attacked cause killed"], time="2026-03-03"),
        report(
            "update",
            "According to Cirimwami, who visited the Birere market in Goma, M23 killed 20 traders "
            "there. Stalls stayed shut as families searched the morgue.",
            "2026-03-05",
            time="2026-03-03",
        ),
        report(
            "early",
            "First word from Goma is that M23 killed 14 traders at Birere market. Aides to "
            "Cirimwami would not comment.",
            "2026-03-02",
            time="2026-03-03",
        ),
        report(
            "kano",
            "Boko Haram gunmen killed 5 worshippers at a mosque in Kano.",
            "2026-05-20",
            time="2026-05-19",
        ),
        report("plan", "Diplomats fear a cyber attack on banks.", "2026-06-01", realis="other"),
        report("saying", "An attack is the best defence.", realis="generic"),
    )
}


@pytest.fixture(scope="session")
def news():
    return NEWS


@pytest.fixture(scope="session", name="report")
def report_fixture():
    return report


@pytest.fixture(scope="session")
def mention():
    """The IRI of the first mention of a trigger, in a document or one of the news."""

    def find(document, trigger="killed"):
        document = NEWS.get(document, document) if isinstance(document, str) else document
        event = next(each for each in document.events if each.trigger == trigger)
        return f"urn:ontokit:mention:{document.id}_{event.start}-{event.end}"

    return find


@pytest.fixture(scope="session")
def small():
    """Only the types in use, since loading an ontology is most of a small graph's cost."""
    return """
        @prefix : <http://example.org/war#> . @prefix ok: <urn:ontokit:core#> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <http://example.org/war> a owl:Ontology ; owl:imports <urn:ontokit:core> .
        :Conflict a owl:Class ; rdfs:subClassOf ok:Event .
        :Fatality a owl:Class ; rdfs:subClassOf ok:Event ; ok:tollOf "dead" .
        :Attack a owl:Class ; rdfs:subClassOf :Conflict .
        :Killing a owl:Class ; rdfs:subClassOf :Conflict, :Fatality .
        :Death a owl:Class ; rdfs:subClassOf :Fatality .
        :Bodily-Harm a owl:Class ; rdfs:subClassOf ok:Event ; ok:tollOf "injured" .
        :Arrest a owl:Class ; rdfs:subClassOf ok:Event .
        :Escaping a owl:Class ; rdfs:subClassOf ok:Event .
        :attacker a owl:ObjectProperty ; rdfs:subPropertyOf ok:agent ; rdfs:domain :Attack .
    """


@pytest.fixture(scope="session")
def add(small, tmp_path_factory):
    """Writes documents, or some of the news by id, to a graph."""
    (path := tmp_path_factory.mktemp("ontology") / "war.ttl").write_text(small)
    ontology = Ontology.load(path)

    def write(graph, *documents, model="model 1"):
        with graph.writer(ontology, model) as writer:
            writer.add(NEWS[each] if isinstance(each, str) else each for each in documents)
        return graph

    return write


@pytest.fixture
def grouped(tmp_path, add):
    """Makes a graph of some documents, with its occurrences. The first is the one `cli` finds."""
    names = (f"kg{number or ''}" for number in count())

    def make(*documents):
        graph = add(EventGraph(tmp_path / next(names)), *documents)
        graph.infer_occurrences()
        return graph

    return make


@pytest.fixture
def graph(grouped):
    return grouped(*(name for name in NEWS if name != "early"))
