"""Brings a graph's occurrences up to date, doing again only what a change has touched."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from ontokit import coreference
from ontokit.graph.derived.cache import cache_key
from ontokit.graph.derived.occurrences.assembly import Assembly
from ontokit.graph.derived.occurrences.constraints import constraints, regroupings
from ontokit.graph.derived.occurrences.kept import Kept, Layer
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.derived.occurrences.reports import Source, SourceReader
from ontokit.graph.rdf.iris import MENTION, escaped, span_iri
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View
from ontokit.ontology.display import counted

log = logging.getLogger(__name__)

# Smaller than the view's own, since one new document has its whole chunk summarised again.
_CHUNK = 2500


class Update:
    """The work on a whole view. Each step keeps its result in the cache."""

    def __init__(self, view: View) -> None:
        self._view, self._kept = view, Kept(view)

    def layer(self, old: Layer | None) -> Layer:
        """The occurrences now, given those of an earlier state of the graph."""
        view, originals = self._view, self.grouping.originals
        unchanged = {each.mentions: each for each in self._unchanged(old, originals)} if old else {}
        assembly = Assembly(view, self._sources, originals)
        found = [unchanged.get(group) or assembly.occurrence(group) for group in self._groups()]
        layer = Layer(view.files, originals, found, assembly.links(found))
        self._kept.write(self._kept.layer, layer)
        self._kept.prune(self._chunks)
        return layer

    @cached_property
    def grouping(self) -> coreference.Grouping:
        """The steps that join the mentions."""
        kept = self._kept.read(self._kept.grouping, tuple[list[str], coreference.Grouping])
        files, earlier = kept or ([], None)
        if earlier is not None and files == self._view.files:
            return earlier
        if earlier is None and len(self._chunks) > 1:
            log.info("grouping the mentions of %s", counted(len(self._view.entries), "document"))
        sources = self._sources.values()
        own = {mention: name for each in sources for mention, name in each.own_clusters}
        together, apart = constraints(regroupings(self._view), own)
        grouping = coreference.group(
            [each.summary for each in sources if each.summary is not None],
            together=[list(map(key_of, each)) for each in together],
            apart=[[list(map(key_of, side)) for side in each] for each in apart],
            previous=earlier,
        )
        self._kept.write(self._kept.grouping, (self._view.files, grouping))
        return grouping

    def _groups(self) -> list[tuple[str, ...]]:
        """The mentions of each occurrence. One that speaks in general is in no cluster."""
        groups = [tuple(sorted(map(iri_of, keys))) for keys in self.grouping.clusters()]
        grouped = {mention for group in groups for mention in group}
        mentions = (mention for source in self._sources.values() for mention in source.mentions)
        return sorted([*groups, *((mention,) for mention in mentions if mention not in grouped)])

    def _unchanged(self, old: Layer, originals: Mapping[str, str]) -> Iterable[Occurrence]:
        """The earlier occurrences whose documents are all as they were."""
        view = self._view
        if old.files != view.files[: len(old.files)]:
            return ()
        later, decided_in = set(view.files[len(old.files) :]), view.snapshot.decided_in
        ids = [entry.id for entry in view.entries.values() if entry.batch.path.name in later]
        ids += (name for name, paths in decided_in.items() if paths[-1].name in later)
        changed = {*map(escaped, ids), *dict(old.originals.items() ^ originals.items())}
        stale = {x for name in changed & self._sources.keys() for x in self._sources[name].mentions}
        return (each for each in old.occurrences if stale.isdisjoint(each.mentions))

    @cached_property
    def _sources(self) -> dict[str, Source]:
        return {source.id: source for chunk in self._read_chunks() for source in chunk}

    def _read_chunks(self) -> Iterator[list[Source]]:
        reader = SourceReader(self._view.ontology, summarising=True)
        for name, chunk in self._chunks.items():
            if (sources := self._kept.read(name, list[Source])) is None:
                sources = [reader.read(*each) for each in self._view.documents(chunk)]
                self._kept.write(name, sources)
            yield sources

    @cached_property
    def _chunks(self) -> dict[str, list[Entry]]:
        """Each by the name of its file in the cache."""
        ontology, chunks = self._view.ontology.digest, self._view.chunks(_CHUNK)
        return {cache_key(ontology, [entry.version for entry in x]): x for x in chunks}


def iri_of(key: coreference.Key) -> str:
    """A mention's IRI. Coreference is given each document's id as it is written in IRIs."""
    return span_iri(MENTION, *key)


def key_of(mention: str) -> coreference.Key:
    """The inverse of `iri_of`."""
    document, _, span = mention.removeprefix(MENTION).rpartition("_")
    start, end = span.split("-")
    return document, int(start), int(end)
