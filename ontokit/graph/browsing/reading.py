"""One document with its mentions, and the links between them, stated and inferred."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from ontokit.corpus import Document, Event, Span, mentions_of
from ontokit.graph.rdf.fields import EVENT_FIELDS
from ontokit.graph.rdf.iris import MENTION, escaped, mention_iri, span_iri
from ontokit.graph.store.decisions import Decision, Verdict, stamp
from ontokit.ontology import Ontology
from ontokit.ontology.axioms import Axiom
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.type_links import Link, type_relations


@dataclass(frozen=True, slots=True)
class ShownMention:
    """A mention with its reviewer's verdict. A rejected one has the types that it had before."""

    iri: str
    merged: Event
    types: tuple[str, ...]
    verdict: Verdict | None
    stamp: str  # A decision sends it back, and is refused if the mention has changed since.
    corrected: tuple[str, ...] = ()  # The roles that the reviewer has corrected.

    @property
    def sentence(self) -> Span:
        return self.merged.sentence or (self.merged.start, self.merged.end)

    def to_json(self) -> dict[str, object]:
        """One flat object, for the workbench."""
        shared = {f.name: getattr(self.merged, f.name) for f in EVENT_FIELDS if not f.per_event}
        own = {"iri": self.iri, "types": self.types, "verdict": self.verdict}
        review = {"stamp": self.stamp, "corrected": self.corrected}
        return shared | own | review | {"sentence": self.sentence}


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
class ShownDocument:
    """A document as a reader sees it."""

    id: str
    title: str | None
    date: str | None
    url: str | None
    text: str
    mentions: list[ShownMention]
    edges: list[Edge]
    stamp: str  # That of any span which is no mention.


def shown_mentions(
    document: Document, decided: Mapping[Span, Decision]
) -> dict[Span, ShownMention]:
    """The mentions of a corrected document in the order of its text, with the rejected ones."""
    name, mentions, shown = escaped(document.id), mentions_of(document.events), {}
    for span in sorted(mentions.keys() | decided.keys()):
        mention, decision = mentions.get(span) or decided[span].applied_to(None), decided.get(span)
        types = tuple(mention.types)
        shown[span] = ShownMention(
            span_iri(MENTION, name, *span),
            mention.merged,
            types,
            decision.verdict if decision else None,
            stamp(document.text, types, decision),
            decision.corrections.roles if decision else (),
        )
    return shown


class Reader:
    """Shows each link once: beside `a cause b`, it omits `a before b` and `b after a`."""

    def __init__(self, ontology: Ontology, axioms: Collection[Axiom]) -> None:
        self._relations = ontology.relations
        self._entailment = Entailment(axioms, ontology.relations.values())
        # Time orders types as well as mentions; being a part of something does not.
        self._orders = self._entailment.orders & set(type_relations(ontology))

    def orders(self, link: Link) -> bool:
        """Whether a link, in canonical form, puts its head earlier than its tail."""
        implied = self._entailment.implied(link)
        return any(each.relation in self._orders and each.head == link.head for each in implied)

    def strongest(self, links: Collection[Link]) -> set[Link]:
        """Those of some links, in canonical form, that no other of them implies."""
        implied = self._entailment.implied
        return set(links) - {other for link in links for other in implied(link) - {link}}

    def read(
        self,
        document: Document,
        decided: Mapping[Span, Decision],
        loaded: Iterable[Link] = (),
        inferred: Iterable[Link] = (),
    ) -> ShownDocument:
        """`loaded` and `inferred` links are kept where they join two of the document's mentions."""
        iris = {event.id: mention_iri(document.id, event) for event in document.events}
        own, entailment = set(iris.values()), self._entailment

        def inside(link: Link) -> bool:
            return link.head != link.tail and link.head in own and link.tail in own

        stated: dict[Link, float | None] = dict.fromkeys(map(entailment.canonical, loaded))
        for each in document.relations:
            if relation := self._relations.get(each.type):
                link = Link(iris[each.head], relation, iris[each.tail])
                stated[entailment.canonical(link)] = each.confidence
        links = [*stated, *sorted(set(map(entailment.canonical, inferred)) - stated.keys())]
        links = list(filter(inside, links))
        strongest = self.strongest(links)
        edges = [
            Edge(
                *link,
                inferred=link not in stated,
                confidence=stated.get(link),
                symmetric=link.relation in entailment.symmetric,
                transitive=link.relation in entailment.transitive,
                orders=self.orders(link),
            )
            for link in links
            if link in stated or link in strongest
        ]
        heading = document.id, document.title, document.date, document.url
        mentions = list(shown_mentions(document, decided).values())
        return ShownDocument(*heading, document.text, mentions, edges, stamp(document.text))


def read_text(document: Document, ontology: Ontology) -> ShownDocument:
    """A document that is in no graph, with the links that it states."""
    return Reader(ontology, ontology.axioms).read(document, {})
