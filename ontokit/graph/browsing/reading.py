"""One document with its mentions, and the links between them, stated and inferred."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from ontokit.corpus import Document, Event
from ontokit.graph.rdf.iris import MENTION, escaped, mention_iri, span_iri
from ontokit.graph.store.decisions import Decision, Span, Verdict
from ontokit.ontology import Ontology
from ontokit.ontology.axioms import Axiom, Transitive
from ontokit.reasoning.lifting.type_links import Link, type_relations
from ontokit.reasoning.wording import Wording


@dataclass(frozen=True, slots=True)
class Mention:
    """A span with all its types. A rejected one has those that it had before."""

    iri: str
    start: int
    end: int
    trigger: str
    sentence: Span
    types: tuple[str, ...]
    realis: str | None
    confidence: float | None
    verdict: Verdict | None


@dataclass(frozen=True)
class Edge:
    """A link between two mentions. One that `orders` puts its head earlier than its tail."""

    head: str
    relation: str
    tail: str
    inferred: bool
    confidence: float | None
    symmetric: bool
    transitive: bool
    orders: bool


@dataclass(frozen=True)
class Reading:
    """A document as a reader sees it."""

    id: str
    title: str | None
    date: str | None
    url: str | None
    text: str
    mentions: list[Mention]
    edges: list[Edge]


def mentions(document: Document, decided: Mapping[Span, Decision]) -> list[Mention]:
    """The mentions in the order of the text, with those that were rejected."""
    groups: dict[Span, list[Event]] = defaultdict(list)
    for event in document.events:
        groups[event.start, event.end].append(event)
    name, found = escaped(document.id), []
    for span in sorted(groups.keys() | decided.keys()):
        events, place = groups[span], (span_iri(MENTION, name, *span), *span)
        if last := decided.get(span):
            types = tuple(each for each, _ in last.types)
            words = last.trigger, last.sentence_span
            found.append(Mention(*place, *words, types, last.realis, 1.0, last.verdict))
            continue
        types = tuple(dict.fromkeys(each.type for each in events if each.type))
        realis = next((each.realis for each in events if each.realis), None)
        score = max((e.confidence for e in events if e.confidence is not None), default=None)
        trigger, sentence = events[0].trigger, events[0].sentence or span
        found.append(Mention(*place, trigger, sentence, types, realis, score, None))
    return found


class Reader:
    """Words each link once: beside `a cause b`, neither `a before b` nor `b after a` is shown."""

    def __init__(self, ontology: Ontology, axioms: Collection[Axiom]) -> None:
        self._relations = ontology.relations
        self._wording = Wording(axioms, ontology.relations.values())
        self._transitive = {a.property.value for a in axioms if isinstance(a, Transitive)}
        # Time orders types as well as mentions; being a part of something does not.
        self._orders = self._transitive & set(type_relations(ontology)) - self._wording.symmetric

    def read(
        self,
        document: Document,
        decided: Mapping[Span, Decision],
        loaded: Iterable[Link] = (),
        inferred: Iterable[Link] = (),
    ) -> Reading:
        """`loaded` and `inferred` links are kept where they join two of the document's mentions."""
        iris = {event.id: mention_iri(document.id, event) for event in document.events}
        own, wording = set(iris.values()), self._wording

        def inside(link: Link) -> bool:
            return link.head != link.tail and link.head in own and link.tail in own

        stated: dict[Link, float | None] = dict.fromkeys(map(wording.standard, loaded))
        for each in document.relations:
            if relation := self._relations.get(each.type):
                link = Link(iris[each.head], relation, iris[each.tail])
                stated[wording.standard(link)] = each.confidence
        implied = {
            link: wording.implied(link)
            for link in filter(inside, [*stated, *sorted(set(map(wording.standard, inferred)))])
        }
        weaker = {other for link, others in implied.items() for other in others - {link}}
        edges = [
            Edge(
                *link,
                inferred=link not in stated,
                confidence=stated.get(link),
                symmetric=link.relation in wording.symmetric,
                transitive=link.relation in self._transitive,
                orders=any(x.relation in self._orders and x.head == link.head for x in others),
            )
            for link, others in implied.items()
            if link in stated or link not in weaker
        ]
        heading = document.id, document.title, document.date, document.url
        return Reading(*heading, document.text, mentions(document, decided), edges)


def read_text(document: Document, ontology: Ontology) -> Reading:
    """A document that is in no graph, with the links that it states."""
    return Reader(ontology, ontology.axioms).read(document, {})
