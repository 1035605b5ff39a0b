"""Keeps the occurrences in a store up to date, by changing only those that differ."""

from collections.abc import Collection, Iterator, Mapping

import msgspec
from pyoxigraph import NamedNode, Store

from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink
from ontokit.graph.derived.occurrences.triples import occurrence_blocks
from ontokit.graph.rdf.iris import subject_owner
from ontokit.graph.store.journal_files import digest
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import OK


class OccurrenceUpdate:
    """`digests` has a hash of each of a view's occurrences and links, by its IRI."""

    def __init__(self, view: View) -> None:
        self._described = view.occurrences.with_links if view.grouped else []
        self.digests = {x.iri: digest(msgspec.msgpack.encode(x)) for x in self._described}

    def stale(self, held: Mapping[str, str]) -> list[str]:
        """Those of the `held` IRIs whose triples have to go."""
        return [iri for iri, old in held.items() if self.digests.get(iri) != old]

    def delete(self, store: Store, held: Mapping[str, str], stated: Collection[bytes]) -> None:
        """Delete what is stale, but not the triples that are `stated` anyway."""
        for node in map(NamedNode, self.stale(held)):
            quads = list(store.quads_for_pattern(node, None, None))
            for toll in [quad.object for quad in quads if quad.predicate == OK.toll]:
                if isinstance(toll, NamedNode):
                    quads += store.quads_for_pattern(toll, None, None)
            for quad in [*quads, *store.quads_for_pattern(None, OK.mentionOf, node)]:
                if f"{quad} .\n".encode() not in stated:
                    store.remove(quad)

    def missing(self, held: Mapping[str, str], deleted: Collection[str]) -> Iterator[bytes]:
        """The triples to add, given the ids of the documents whose triples were `deleted`."""

        def is_missing(each: Occurrence | OccurrenceLink) -> bool:
            if held.get(each.iri) != self.digests[each.iri]:
                return True
            mentions = each.mentions if deleted and isinstance(each, Occurrence) else ()
            return any(subject_owner(f"<{mention}>".encode()) in deleted for mention in mentions)

        return occurrence_blocks(filter(is_missing, self._described))
