"""A view's occurrences. They are made again only as far as the graph has changed."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from ontokit import coreference
from ontokit.graph.derived.cache import cache_key, read_cache, write_cache
from ontokit.graph.derived.occurrences.assembly import Assembly
from ontokit.graph.derived.occurrences.constraints import constraints, regroupings
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink
from ontokit.graph.derived.occurrences.reports import Source, SourceReader
from ontokit.graph.rdf.iris import MENTION, escaped, span_iri
from ontokit.graph.selection import EVERYTHING
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View
from ontokit.ontology.display import counted

log = logging.getLogger(__name__)

T = TypeVar("T")

# Smaller than the view's own, since one new document has its whole chunk summarised again.
_CHUNK = 2500


class _Layer(Struct):
    files: list[str]  # Those of the journal that it was made from.
    originals: dict[str, str]
    occurrences: list[Occurrence]
    links: list[OccurrenceLink]


class Occurrences:
    """The occurrences of a view, in the order of their first mentions, and their links.

    A slice has the groups and the names of the whole graph, with what its own mentions say. The
    cache quotes text, so whoever asks for them must keep writers from erasing meanwhile.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._name = cache_key(view.ontology.digest, view.grouped_after)
        self._layer = self._of_whole() if view.selection == EVERYTHING else self._of_slice()
        self.all, self.links = self._layer.occurrences, self._layer.links

    @cached_property
    def of(self) -> dict[str, Occurrence]:
        """The occurrence of each mention's IRI."""
        return {mention: found for found in self.all for mention in found.mentions}

    @property
    def with_links(self) -> list[Occurrence | OccurrenceLink]:
        """All that has triples."""
        return [*self.all, *self.links]

    @property
    def iris(self) -> dict[str, str]:
        """As `of`, with only the occurrence's IRI."""
        return {mention: found.iri for found in self.all for mention in found.mentions}

    @cached_property
    def grouping(self) -> coreference.Grouping:
        """The steps that join the mentions."""
        kept = self._read(self._grouping_name, tuple[list[str], coreference.Grouping])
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
        self._write(self._grouping_name, (self._view.files, grouping))
        return grouping

    def _of_whole(self) -> _Layer:
        view, old = self._view, self._read(self._name, _Layer)
        if old and old.files == view.files:
            return old
        originals = self.grouping.originals
        unchanged = {each.mentions: each for each in self._unchanged(old, originals)} if old else {}
        assembly = Assembly(view, self._sources, originals)
        found = [unchanged.get(group) or assembly.occurrence(group) for group in self._groups()]
        layer = _Layer(view.files, originals, found, assembly.links(found))
        self._write(self._name, layer)
        self._forget_all_but({self._name, self._grouping_name, *self._chunks})
        del self._sources, self.grouping
        return layer

    def _of_slice(self) -> _Layer:
        view, whole = self._view, self._view.whole.occurrences
        reader = SourceReader(view.ontology, summarising=False)
        read = (reader.read(*each) for each in view.documents(view.entries.values()))
        sources = {source.id: source for source in read}
        assembly = Assembly(view, sources, whole._layer.originals)
        kept = {mention for source in sources.values() for mention in source.mentions}
        groups = ((tuple(filter(kept.__contains__, x.mentions)), x.iri) for x in whole.all)
        found = [assembly.occurrence(group, iri) for group, iri in sorted(groups) if group]
        return _Layer(view.files, {}, found, assembly.links(found))

    def _groups(self) -> list[tuple[str, ...]]:
        """The mentions of each occurrence. One that speaks in general is in no cluster."""
        groups = [tuple(sorted(map(iri_of, keys))) for keys in self.grouping.clusters()]
        grouped = {mention for group in groups for mention in group}
        mentions = (mention for source in self._sources.values() for mention in source.mentions)
        return sorted([*groups, *((mention,) for mention in mentions if mention not in grouped)])

    def _unchanged(self, old: _Layer, originals: Mapping[str, str]) -> Iterable[Occurrence]:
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
            if (sources := self._read(name, list[Source])) is None:
                sources = [reader.read(*each) for each in self._view.documents(chunk)]
                self._write(name, sources)
            yield sources

    @cached_property
    def _chunks(self) -> dict[str, list[Entry]]:
        """Each by the name of its file in the cache."""
        ontology, chunks = self._view.ontology.digest, self._view.chunks(_CHUNK)
        return {cache_key(ontology, [entry.version for entry in x]): x for x in chunks}

    @property
    def _grouping_name(self) -> str:
        return cache_key("grouping", self._view.ontology.digest)

    @property
    def _home(self) -> Path:
        return self._view.folder.cache / "occurrences"

    def _read(self, name: str, kind: type[T]) -> T | None:
        """A read-only graph starts from its own cache, though it cannot add to it."""
        for home in dict.fromkeys([self._home, self._view.folder.path / "cache" / "occurrences"]):
            if content := read_cache(home / name):
                return msgspec.msgpack.decode(content, type=kind)
        return None

    def _write(self, name: str, value: object) -> None:
        write_cache(self._home / name, msgspec.msgpack.encode(value))

    def _forget_all_but(self, names: Collection[str]) -> None:
        for path in self._home.glob("[!.]*"):
            if path.name not in names:
                path.unlink(missing_ok=True)


def iri_of(key: coreference.Key) -> str:
    """A mention's IRI. Coreference is given each document's id as it is written in IRIs."""
    return span_iri(MENTION, *key)


def key_of(mention: str) -> coreference.Key:
    """The inverse of `iri_of`."""
    document, _, span = mention.removeprefix(MENTION).rpartition("_")
    start, end = span.split("-")
    return document, int(start), int(end)
