"""The links between types that a graph's mention links support: a layer of their own.

Each is a node that describes a link, never the triple itself, so no query or reasoner can take it
for a statement. They are cached under a hash of the whole graph, and so cannot outlive a change.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

import msgspec
from pyoxigraph import Literal, NamedNode

from ontokit.graph.derived.cache import cache_key, read_cache, write_cache
from ontokit.graph.derived.closure import Inference
from ontokit.graph.rdf.iris import CORRELATION, DOCUMENT, OWNED, escaped, mention_iri, owner
from ontokit.graph.store.journal_files import digest, encode
from ontokit.graph.view import View, quads
from ontokit.ontology.index import components
from ontokit.ontology.vocabulary import OK, PROV, RDF, RDFS, XSD, local_name
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.counts import Correlation, Mentions, Tally
from ontokit.reasoning.lifting.type_links import links_among, type_relations


class Correlations:
    """What a view supports: the links in `kept`, surest first.

    Without `learn` they are as last learned, and `current` says whether that was from this view.
    """

    def __init__(self, view: View, *, learn: bool = True) -> None:
        self._view = view
        cache = view.folder.cache / "correlations.json"
        key = cache_key(view.files, view.ontology.digest)
        code, held, records = json.loads(read_cache(cache) or "[null, null, []]")
        if code != cache_key():
            records = []  # Other code may have kept other fields.
        # A read-only graph's cache starts empty, so there is nothing else to show.
        learn = learn or not view.folder.writable
        self.current = learn or held == key
        if learn and held != key:
            records = msgspec.to_builtins(self._learn())
            write_cache(cache, encode([cache_key(), key, records]))
        self.kept = msgspec.convert(records, list[Correlation])

    @cached_property
    def entailment(self) -> Entailment:
        return Entailment(Inference(self._view).axioms, type_relations(self._view.ontology))

    def lines(self) -> Iterator[bytes]:
        """The kept links as N-Triples."""
        for found in self.kept:
            values: dict[NamedNode, object] = {
                RDF.type: OK.Correlation,
                OK.headType: f"<{found.head}>",
                OK.relation: f"<{found.relation}>",
                OK.tailType: f"<{found.tail}>",
                OK.support: f'"{found.support}"^^{XSD.integer}',
                OK.against: f'"{found.against}"^^{XSD.integer}',
                OK.together: f'"{found.together}"^^{XSD.integer}',
                OK.expected: f'"{found.expected:.2f}"^^{XSD.double}',
                OK.truth: f'"{found.truth:.3f}"^^{XSD.double}',
            }
            if found.conflict:
                values[RDFS.comment] = Literal(conflict_note(found))
            node = correlation_iri(found)
            yield from (f"<{node}> {name} {value} .\n".encode() for name, value in values.items())

    def _learn(self) -> list[Correlation]:
        view, tally = self._view, Tally(self.entailment)
        stated = _stated_mentions(view)
        for document, batch in view.documents(view.entries.values()):
            mentions = stated.pop(DOCUMENT + escaped(document.id), None) or Mentions()
            name = partial(mention_iri, document.id)
            tally.add(mentions.read(document, batch.types, batch.relations, name))
        for mentions in stated.values():
            tally.add(mentions)
        return tally.lift(links_among(quads(view.shared), type_relations(view.ontology)))


def shared_and_derived(view: View, inference: Inference) -> list[bytes]:
    """The triples that queries see, apart from those of the chunks."""
    inferred = (
        (inference.of_shared() + inference.of_places()).splitlines(True) if view.closed else ()
    )
    learned = Correlations(view).lines() if view.correlated else ()
    return [*view.shared, *view.referents.lines, *inferred, *learned]


def correlation_iri(found: Correlation) -> str:
    """An IRI that depends on the link alone, and not on its counts."""
    return CORRELATION + digest(encode(found.link))


def conflict_note(found: Correlation) -> str:
    """Such as `closes a cycle with Protest equal Killing, Protest equal Attack`."""
    links = (" ".join(map(local_name, link)) for link in found.conflict)
    return f"closes a cycle with {', '.join(links)}"


def _stated_mentions(view: View) -> dict[str, Mentions]:
    """The mentions and links of loaded RDF, by document. Linked ones that lack one are grouped."""
    triples = list(quads(view.statements))
    types = {each.iri for each in view.ontology.types}
    typings = links_among(triples, {OK.instanceOf.value, RDF.type.value})
    typings = [each for each in typings if each.tail in types]
    links = links_among(triples, set(view.ontology.relations.values()))
    homes = {each.head: each.tail for each in links_among(triples, {PROV.wasDerivedFrom.value})}
    for group in components((link.head, link.tail) for link in links):
        homes |= dict.fromkeys(group.difference(homes), min(group))

    def home(mention: str) -> str:
        if OWNED.fullmatch(node := f"<{mention}>".encode()):
            return DOCUMENT + escaped(owner(node))
        return homes.get(mention, mention)

    found: dict[str, Mentions] = defaultdict(Mentions)
    for mention, _, iri in typings:
        found[home(mention)].types[mention].add(iri)
    for link in links:
        found[home(link.head)].links.append(link)
    return found
