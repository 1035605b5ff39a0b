"""Says why two mentions are of one occurrence, or that they are not."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from ontokit import coreference
from ontokit.corpus import Document, mentions_of
from ontokit.errors import ReasoningError
from ontokit.graph.derived.occurrences.clusters import own_cluster
from ontokit.graph.derived.occurrences.constraints import regroupings
from ontokit.graph.derived.occurrences.lookup import mention_named, occurrence_named
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.derived.occurrences.reports import mended
from ontokit.graph.derived.occurrences.update import Update, iri_of, key_of
from ontokit.graph.rdf.iris import mention_span
from ontokit.graph.view import View
from ontokit.ontology.display import counted, spell
from ontokit.ontology.vocabulary import OK, local_name
from ontokit.reasoning import Proof


class Explanation:
    """Each step of its proofs is a mention, with its sentence and what joins it to the last one."""

    def __init__(self, view: View) -> None:
        self._view = view

    def of_pair(self, first: str, second: str) -> Proof:
        """Why two mentions are one. If they are not, the error says what the graph has for each."""
        if not (mention_span(first) and mention_span(second)):
            raise ReasoningError(
                "give a subject, a predicate and an object, or two mentions such as mention:d1_4-9"
            )
        first, second = mention_named(self._view, first), mention_named(self._view, second)
        found = self._view.occurrences.of[first]
        if second not in found.mentions:
            raise ReasoningError(self._why_not(first, second))
        about = f"{counted(len(found.mentions), 'mention')} from {counted(found.sources, 'source')}"
        steps = (self._step(first, "the first mention"), *self._steps(first, second))
        proof = Proof(self._statement(second), "one occurrence", (), about)
        return replace(proof, premises=steps).with_prefixes(self._view.prefixes)

    def of_membership(self, mention: str, occurrence: str) -> Proof:
        """Why a mention is one with an occurrence's best mention."""
        return self.of_pair(occurrence_named(self._view, occurrence).best_mention, mention)

    def _steps(self, first: str, second: str) -> Iterator[Proof]:
        chain = Update(self._view).grouping.chain(key_of(first), key_of(second))
        last = first
        for step in chain or ():
            [reached] = {iri_of(step.first), iri_of(step.second)} - {last}
            if step.reason == "decision":
                reason = self._decision(last, reached)
            else:
                documents = (self._document(iri_of(key)) for key in (step.first, step.second))
                reason = "; ".join(coreference.explain(step, *documents))
            yield self._step(reached, reason)
            last = reached

    def _decision(self, first: str, second: str) -> str:
        for each in reversed(regroupings(self._view)):
            if any({first, second} <= set(part) for part in each.parts):
                return f"you put them together on {each.time[:10]}"
        return f"their records put them in the cluster {self._own(second) or self._own(first)!r}"

    def _why_not(self, first: str, second: str) -> str:
        names = [spell(NamedNode(each), self._view.prefixes) for each in (first, second)]
        found = [self._view.occurrences.of[each] for each in (first, second)]
        verdict = f"{names[0]} and {names[1]} are not one occurrence"
        for each in reversed(regroupings(self._view)):
            sides = [
                {n for n, part in enumerate(each.parts) if {*x.mentions} & {*part}} for x in found
            ]
            if all(sides) and sides[0] != sides[1]:
                return f"{verdict}: you split them on {each.time[:10]}"
        if all(own := [self._own(each) for each in (first, second)]):
            return f"{verdict}: their records put them in the clusters {own[0]!r} and {own[1]!r}"
        return f"{verdict}: the first is of {_sketch(found[0])}, the second of {_sketch(found[1])}"

    def _statement(self, mention: str) -> tuple[NamedNode, NamedNode, NamedNode]:
        occurrence = self._view.occurrences.of[mention].iri
        return NamedNode(mention), OK.mentionOf, NamedNode(occurrence)

    def _step(self, mention: str, reason: str) -> Proof:
        document = self._document(mention)
        event = mentions_of(document.events)[key_of(mention)[1:]].merged
        sentence = " ".join((document.sentence_of(event) or event.trigger).split())
        source = f'document {unquote(document.id)}: "{sentence}"'
        return Proof((NamedNode(mention), OK.triggerIs, Literal(event.trigger)), reason, (), source)

    def _own(self, mention: str) -> str | None:
        events = mentions_of(self._document(mention).events)[key_of(mention)[1:]].events
        return next(filter(None, map(own_cluster, events)), None)

    def _document(self, mention: str) -> Document:
        """A mention's document, as coreference was given it."""
        name = key_of(mention)[0]
        entry = self._view.entries[unquote(name, errors="surrogatepass")]
        [(document, _)] = self._view.documents([entry])
        return mended(replace(document, id=name))


def _sketch(found: Occurrence) -> str:
    """Such as `Killing (actual, Goma, 2026-03-03, by M23, 14 dead)`."""
    facts = [found.realis, found.place.name if found.place else None, found.time]
    facts += (f"by {each.name}" for each in found.agents)
    facts += (f"{toll.latest} {toll.of}" for toll in found.tolls)
    facts.append(found.reported and f"reported {found.reported}")
    name = " and ".join(map(local_name, found.types)) or "an event"
    return f"{name} ({known})" if (known := ", ".join(filter(None, facts))) else name
