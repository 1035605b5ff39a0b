"""A snapshot of the journal, with the ontology, as stated N-Triples.

It has a shared part (the ontology, the user's statements, the types and models in use), the
documents, which come in chunks so that no step needs them all in memory, and the referents: the
entities and places that the documents name.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import groupby, tee
from typing import TYPE_CHECKING

from pyoxigraph import Quad, RdfFormat, parse

from ontokit.corpus import Document, Span
from ontokit.errors import GraphError
from ontokit.graph.derived.cache import cache_key
from ontokit.graph.derived.definitions import DefinedTypes
from ontokit.graph.derived.occurrences.clusters import with_occurrences
from ontokit.graph.derived.referents import Referents
from ontokit.graph.rdf.iris import (
    CORRELATION,
    NODE_PREFIXES,
    OWNED,
    YIELDING_PREFIXES,
    document_id,
    owner,
)
from ontokit.graph.rdf.terms import Term
from ontokit.graph.rdf.triples import document_lines, shared_lines, type_line
from ontokit.graph.selection import EVERYTHING, Selection
from ontokit.graph.store import ontology_copy
from ontokit.graph.store.decisions import Decision, corrected, in_force
from ontokit.graph.store.exported_occurrences import without_stale_occurrences
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal import read_documents
from ontokit.graph.store.journal_files import read_header
from ontokit.graph.store.locks import would_wait
from ontokit.graph.store.snapshot import Batch, Entry, Snapshot
from ontokit.ontology.vocabulary import OK, PREFIXES

if TYPE_CHECKING:
    from ontokit.graph.derived.occurrences.layer import Occurrences

# Documents, events and relations to a chunk: about 100,000 triples.
CHUNK = 10_000


class View:
    """What the graph states now, or the part of it that `selection` picks.

    It reads only the journal files that an `earlier` snapshot has not.
    """

    def __init__(self, folder: Folder, earlier: Snapshot | None = None) -> None:
        self.folder = folder
        self.ontology = ontology_copy.current_ontology(folder)
        manifest = folder.manifest()
        self.closed, self.correlated = manifest.closed, manifest.correlated
        self.grouped_after = manifest.grouped_after
        self.grouped = self.grouped_after is not None
        self.files = folder.journal.files()
        derived = self.closed, self.correlated, self.grouped_after
        self.version = self.files, self.ontology.digest, *derived
        self.selection = EVERYTHING
        self._whole: View | None = None
        self._clusters: Mapping[str, str] | None = None
        self._shown: DefinedTypes | None = None
        self._earlier = earlier

    @cached_property
    def prefixes(self) -> dict[str, str]:
        """Ours, then those that the user's ontology and loaded files declare."""
        prefixes = {**PREFIXES, **self.ontology.prefixes, **NODE_PREFIXES}
        # Only statement files are opened, since a query on an index needs nothing of the others.
        files = (self.folder.journal.path / name for name in self.files if name.endswith(".nt"))
        loaded = (read_header(path).get("statements", {}).get("prefixes", {}) for path in files)
        for declared in (self.ontology.declared_prefixes, *loaded, YIELDING_PREFIXES):
            prefixes |= {name: iri for name, iri in declared.items() if name not in prefixes}
        return prefixes

    def select(self, selection: Selection) -> None:
        """Narrow a fresh view to a slice of the graph."""
        if selection.documents:
            ids = frozenset(self.entry(name).id for name in sorted(selection.documents))
            selection = replace(selection, documents=ids)
        if selection != EVERYTHING:
            self._whole = copy(self)
        self.selection = selection
        self.correlated &= selection == EVERYTHING  # Their evidence is the whole graph.

    @property
    def whole(self) -> "View":
        """The view as it was before `select`."""
        return self._whole or self

    @cached_property
    def occurrences(self) -> "Occurrences":
        """The real events, which must have been inferred."""
        from ontokit.graph.derived.occurrences.layer import Occurrences

        if self.grouped_after is None:
            raise GraphError(
                f"{self.folder.path} has no occurrences yet: run `ontokit infer --occurrences`, "
                "or call infer_occurrences()"
            )
        return Occurrences(self)

    def show_occurrences(self) -> None:
        """Have `documents` give each event its occurrence as its cluster, if the graph has any."""
        if self.grouped:
            self._clusters = self.whole.occurrences.iris

    @cached_property
    def defined_types(self) -> DefinedTypes:
        """The mentions of the whole graph that its ontology's definitions give a type."""
        from ontokit.graph.derived.closure import Inference

        if self._whole:
            return self._whole.defined_types
        return DefinedTypes(self.ontology, Inference(self).about_documents())

    def show_defined_types(self, *, inferred: bool) -> None:
        """Have `documents` give mentions their defined types, if `inferred` or chosen by type."""
        if self.ontology.defined and (inferred or self.selection.types):
            self._shown = self.defined_types

    @cached_property
    def snapshot(self) -> Snapshot:
        earlier, self._earlier = self._earlier, None
        if not earlier or earlier.files != self.files[: len(earlier.files)]:
            return self.folder.journal.snapshot(self.files)
        return self.folder.journal.snapshot(self.files[len(earlier.files) :], earlier.copy())

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The documents in view, in the order of writing."""
        wanted = self.selection.documents
        return {k: v for k, v in self.snapshot.documents.items() if wanted is None or k in wanted}

    def entry(self, document: str) -> Entry:
        """The entry of a document that the user named, by its id or its IRI."""
        known = self.snapshot.documents
        if not (entry := known.get(document_id(document, known))):
            raise GraphError(f"{self.folder.path} has no document {document!r}")
        return entry

    def entries_of(self, ids: Iterable[str]) -> list[Entry]:
        """Those of `ids` that are in view."""
        found = (self.entries[name] for name in {*ids} if name in self.entries)
        return sorted(found, key=lambda entry: entry.position)

    def is_being_written(self) -> bool:
        """Whether a writer has the graph open at this moment."""
        return would_wait(self.folder.path / "locks" / "writer", shared=True)

    def chunks(self, size: int | None = None) -> list[list[Entry]]:
        """The documents in groups. A change to the graph leaves the other groups as they were."""
        groups = groupby(self.entries.values(), lambda entry: entry.position // (size or CHUNK))
        return [list(group) for _, group in groups]

    def reviewed(
        self, entries: Iterable[Entry]
    ) -> Iterator[tuple[Document, Batch, dict[Span, Decision]]]:
        """Whole documents as their reviewer left them, each with the decisions in force."""
        entries, to_read = tee(entries)
        for entry, (document, batch) in zip(entries, read_documents(to_read), strict=True):
            if decided := in_force(entry.decisions, document.text):
                document = corrected(document, decided)
                types = dict(pair for decision in decided.values() for pair in decision.types)
                batch = replace(batch, types={**types, **batch.types})
            yield document, batch, decided

    def documents(self, entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
        for document, batch, _ in self.reviewed(entries):
            document = self._selected(document, batch)
            if self._shown:
                document, batch = self._shown.as_events(document, batch, self.selection.types)
            yield with_occurrences(document, self._clusters) if self._clusters else document, batch

    def lines(self, entries: Iterable[Entry]) -> Iterator[str]:
        """The triples of some documents. A slice leaves out the documents that it has emptied."""
        for whole, batch, decided in self.reviewed(entries):
            document = self._selected(whole, batch)
            if document.events or not self.selection.drops_events:
                yield from document_lines(document, batch, decided, self.ontology)

    def _selected(self, document: Document, batch: Batch) -> Document:
        wanted = self.selection.types
        if not wanted or wanted.isdisjoint(each.iri for each in self.ontology.defined):
            return self.selection.apply(document, batch.types)
        members = self.defined_types.only_by_definition(document, batch, wanted)
        return self.selection.apply(document, batch.types, members)

    def stated(self, entries: Iterable[Entry]) -> bytes:
        """`lines`, as one block."""
        return "".join(self.lines(entries)).encode()

    @cached_property
    def wording(self) -> str:
        """A hash of all that the ontology adds to a document's triples: roles and individuals."""
        return cache_key(self.ontology.roles.digest, self.ontology.individuals.digest)

    @cached_property
    def referents(self) -> Referents:
        """What the graph states about the entities and places that its documents share."""
        return Referents(self)

    @cached_property
    def schema(self) -> list[bytes]:
        """The ontology's triples, from the copy whose blank nodes keep their labels."""
        return ontology_copy.schema(self.folder, self.ontology).splitlines(True)

    @cached_property
    def statements(self) -> list[bytes]:
        """The user's own triples, without those about nodes that a slice leaves out."""
        lines = []
        for file in self.snapshot.statements:
            # Format 1 stored a file together with the version of the ontology that it imported.
            copies = ontology_copy.every_version(self.folder) if file.home is None else ()
            triples = (
                ontology_copy.without_ontologies(file.read(), copies) if copies else file.read()
            )
            lines += triples.splitlines(True)
        # Correlations that came back in an export would be stale: they are only ever learned.
        learned = f"<{CORRELATION}".encode()
        lines = [line for line in lines if not line.startswith(learned)]
        lines = without_stale_occurrences(lines, lambda name: name in self.snapshot.documents)
        if self.selection == EVERYTHING:
            return lines
        named = self.entries_of(owner(node) for line in lines for node in OWNED.findall(line))
        kept = {line.partition(" ")[0].encode() for line in self.lines(named)}
        return [line for line in lines if kept.issuperset(OWNED.findall(line))]

    @cached_property
    def shared(self) -> list[bytes]:
        """Every stated triple that does not come from one document."""
        batches = dict.fromkeys(entry.batch for entry in self.entries.values())
        in_use = (line.encode() for batch in batches for line in shared_lines(batch))
        ontology = self.ontology
        types = (*ontology.types, *ontology.supertypes, *ontology.defined)
        puns = (type_line(each.iri).encode() for each in types)
        marks = (type_line(each.iri, OK.DefinedType).encode() for each in ontology.defined)
        return list(dict.fromkeys([*self.schema, *puns, *marks, *in_use, *self.statements]))


def quads(lines: Iterable[bytes]) -> Iterator[Quad]:
    """Parse the graph's own N-Triples. Blank nodes keep their labels."""
    return parse(b"".join(lines), RdfFormat.N_TRIPLES, lenient=True)


def term(text: bytes) -> Term:
    """The term that `text` spells in N-Triples."""
    return next(quads([b"<urn:s> <urn:p> ", text, b" .\n"])).object


def split(line: bytes) -> list[bytes]:
    """A line's subject, predicate and object."""
    return line.removesuffix(b" .\n").split(b" ", 2)
