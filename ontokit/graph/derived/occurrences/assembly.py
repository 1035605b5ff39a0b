"""Makes occurrences and their links, once it is known which mentions are one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import unquote

from ontokit.graph.derived.occurrences.agreement import Witness, agreed
from ontokit.graph.derived.occurrences.links import Stated, lifted
from ontokit.graph.derived.occurrences.names import Seniority
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink
from ontokit.graph.derived.occurrences.reports import Source
from ontokit.graph.derived.occurrences.tolls import TollKinds
from ontokit.graph.rdf.iris import MENTION
from ontokit.graph.view import View, quads
from ontokit.reasoning.lifting.type_links import links_among


class Assembly:
    """`sources` and `originals` go by the documents' ids as they are written in IRIs."""

    def __init__(
        self, view: View, sources: Mapping[str, Source], originals: Mapping[str, str]
    ) -> None:
        self._view, self._sources, self._originals = view, sources, originals
        self._kinds = TollKinds(view.ontology)
        self._unpacked: dict[str, Witness] = {}

    def occurrence(self, mentions: Sequence[str], iri: str | None = None) -> Occurrence:
        """The occurrence of some mentions, each of which is asked for only once."""
        witnesses = list(map(self._witness, mentions))
        senior = min(witnesses, key=lambda each: (each.document, each.report.start))
        return agreed(iri or senior.report.name, witnesses, self._kinds)

    def links(self, occurrences: Iterable[Occurrence]) -> list[OccurrenceLink]:
        occurrence_of = {mention: found for found in occurrences for mention in found.mentions}
        stated = (x for x in self._stated() if x[0] in occurrence_of and x[2] in occurrence_of)
        return lifted(stated, occurrence_of, self._view.ontology)

    def _stated(self) -> Iterator[Stated]:
        for source in self._sources.values():
            original = self._originals.get(source.id, source.id)
            yield from ((*link, original) for link in source.links)
        # The user's own statements are one more source.
        relations = set(self._view.ontology.relations.values())
        yield from ((*x, 1.0, "") for x in links_among(quads(self._view.statements), relations))

    def _witness(self, mention: str) -> Witness:
        if mention not in self._unpacked:
            source = self._sources[mention.removeprefix(MENTION).rpartition("_")[0]]
            entry = self._view.entries[unquote(source.id, errors="surrogatepass")]
            arrived = max(entry.arrived, self._view.grouped_after or 0)
            document = Seniority(arrived, not source.date, source.date or "", source.id)
            original = self._originals.get(source.id, source.id)
            self._unpacked |= {x.mention: Witness(x, document, original) for x in source.reports()}
        return self._unpacked.pop(mention)
