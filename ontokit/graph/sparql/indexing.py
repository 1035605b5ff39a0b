"""Turns a store that holds one view of a graph into one that holds a later view."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

from pyoxigraph import NamedNode, RdfFormat, Store

from ontokit.cores import core_count
from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.correlations import shared_and_derived
from ontokit.graph.rdf.iris import DOCUMENT, escaped, subject_owner
from ontokit.graph.sparql.occurrence_indexing import OccurrenceUpdate
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import CHUNK, View, quads
from ontokit.ontology.vocabulary import NIF, OK, OWL

log = logging.getLogger(__name__)

_MOST_LOADERS = 4
# Each load leaves files that overlap all the others', and RocksDB merges those again and again.
# So loads grow with the job, up to about 500 MB of memory each.
_LARGEST_LOAD = 2**26


@dataclass(frozen=True)
class Indexed:
    """What a store holds: documents, closed or not, the shared triples, and occurrences."""

    documents: Mapping[str, Entry]
    shared: frozenset[bytes]
    closed: bool
    occurrences: Mapping[str, str]  # A hash of each, by its IRI.


NOTHING = Indexed({}, frozenset(), closed=False, occurrences={})


class IndexUpdate:
    """The changes that bring a store up to date with a view."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._inference = Inference(view)
        self.axioms = self._inference.key if view.closed else None
        if view.closed:
            self._inference.refresh()
        self.shared = frozenset(shared_and_derived(view, self._inference))
        self.occurrences = OccurrenceUpdate(view)

    def is_near(self, held: Indexed) -> bool:
        """Whether to update rather than start again: a deletion costs as much as ten loads."""
        stale = _size(self._stale(held)) + len(self.occurrences.stale(held.occurrences))
        return 10 * stale <= max(_size(held.documents.values()), CHUNK)

    def apply(self, store: Store, held: Indexed) -> None:
        """Make the changes, given what `store` holds."""
        stale = self._stale(held)
        gone = {entry.id for entry in stale}
        kept = held.documents.keys() - gone
        added = [entry for entry in self._view.entries.values() if entry.id not in kept]
        if large := _size(added) > CHUNK:
            log.info("indexing %d documents", len(added))

        self._delete(store, stale, held)
        for quad in quads(held.shared - self.shared):
            store.remove(quad)
        self.occurrences.delete(store, held.occurrences, self.shared)
        occurrences = self.occurrences.missing(held.occurrences, gone)
        _load(store, chain(self._blocks(kept, held.closed), occurrences))
        missing = (x for x in self.shared if x not in held.shared or subject_owner(x) in gone)
        # Unlike `bulk_load`, this keeps the labels of blank nodes, so they can be removed later.
        store.bulk_extend(quads(missing))
        store.flush()
        if large and _size(added) > _size(held.documents.values()) / 10:
            store.optimize()

    def _stale(self, held: Indexed) -> list[Entry]:
        # A triple that leaves the shared part may also be a document's own.
        touched = set(map(subject_owner, held.shared - self.shared))
        current = {e.version for e in self._view.entries.values() if e.id not in touched}
        return [entry for entry in held.documents.values() if entry.version not in current]

    def _delete(self, store: Store, entries: list[Entry], held: Indexed) -> None:
        """Delete all that is said about the documents' nodes, and the scores of their links."""
        for node in {node for entry in entries for node in _nodes(store, entry.id)}:
            scores = store.quads_for_pattern(None, OWL.annotatedSource, node)
            ours = [q.subject for q in scores if f"{q} .\n".encode() not in held.shared]
            for subject in (node, *ours):
                for quad in list(store.quads_for_pattern(subject, None, None)):
                    store.remove(quad)

    def _blocks(self, kept: set[str], closed: bool) -> Iterator[bytes]:
        for chunk in self._view.chunks():
            new = [entry for entry in chunk if entry.id not in kept]
            block = self._view.stated(new)
            if self._view.closed and (new or not closed):
                inferred = self._inference.of_chunk(chunk)
                if closed and len(new) < len(chunk):
                    lines = inferred.splitlines(True)
                    inferred = b"".join(x for x in lines if subject_owner(x) not in kept)
                block += inferred
            if block:
                yield block


def _nodes(store: Store, document: str) -> Iterator[NamedNode]:
    """A document and the nodes that are its own. Its record may have been erased by now."""
    node = NamedNode(DOCUMENT + escaped(document))
    spans = [quad.subject for quad in store.quads_for_pattern(None, NIF.referenceContext, node)]
    entities = (q.object for span in spans for q in store.quads_for_pattern(span, OK.entity, None))
    for each in (node, *spans, *entities):
        if isinstance(each, NamedNode) and subject_owner(str(each).encode()) == document:
            yield each


def _load(store: Store, blocks: Iterable[bytes]) -> None:
    """Oxigraph loads without the interpreter's lock, so the next block is made meanwhile."""
    loaders = min(core_count(), _MOST_LOADERS)
    with ThreadPoolExecutor(loaders) as pool:
        pending: deque[Future[None]] = deque()
        for block in _joined(blocks):
            pending.append(pool.submit(store.bulk_load, block, RdfFormat.N_TRIPLES, lenient=True))
            if len(pending) > loaders:
                pending.popleft().result()
        for load in pending:
            load.result()


def _joined(blocks: Iterable[bytes]) -> Iterator[bytes]:
    waiting: list[bytes] = []
    size = loaded = 0
    for block in blocks:
        waiting.append(block)
        if (size := size + len(block)) >= min(loaded / 4, _LARGEST_LOAD):
            yield b"".join(waiting)
            waiting, size, loaded = [], 0, loaded + size
    if waiting:
        yield b"".join(waiting)


def _size(entries: Iterable[Entry]) -> int:
    return sum(entry.size for entry in entries)
