"""Decides what a record may do to the stored document with its id. Nothing is lost by default."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ontokit.corpus import Document
from ontokit.corpus.names import path_in_id
from ontokit.errors import CorpusError
from ontokit.graph.derived.occurrences.clusters import without_occurrences
from ontokit.graph.loading.merging import with_heading, with_labels
from ontokit.graph.loading.revisions import is_revision
from ontokit.graph.store.decisions import corrected, in_force
from ontokit.graph.store.journal import content_hash, read_documents
from ontokit.graph.store.snapshot import Batch, Entry
from ontokit.graph.store.writer import Writer
from ontokit.ontology.display import counted, printable

log = logging.getLogger(__name__)

# Stored versions are fetched for many documents at once, since each fetch reads a whole batch.
_WAITING_DOCUMENTS, _WAITING_CHARACTERS = 1000, 2_000_000


class Admission:
    """Filters the documents of one run. With `replacing`, none is handed to `refuse`."""

    def __init__(
        self, writer: Writer, refuse: Callable[[CorpusError], object], *, replacing: bool
    ) -> None:
        self._writer, self._refuse, self._replacing = writer, refuse, replacing
        self.counts: Counter[str] = Counter()
        self._notes: Counter[str] = Counter()
        self._spared: Counter[str] = Counter()
        self._files: dict[tuple[Batch, str | None], str | None] = {}
        self._other_sources: set[str] = set()

    @cached_property
    def _paths_in_ids(self) -> dict[str | None, str]:
        entries = self._writer.snapshot.documents.values()
        paths = ((each, each.source and path_in_id(each.id, each.source)) for each in entries)
        return {self._file(entry): path for entry, path in paths if path}

    def to_read(
        self, documents: Iterable[Document], spares: Callable[[Batch], str | None]
    ) -> Iterator[Document]:
        """The documents that the model is to read. `spares` may say why a batch is to stay."""
        waiting: list[Document] = []
        size = 0
        for document in map(self._named, documents):
            entry = self._entry(document)
            if entry and entry.content == content_hash(document):
                if not self._is_settled(entry, spares):
                    self._notes["again"] += bool(entry.batch.model)
                    yield document
            elif entry or waiting:  # The others wait their turn, to keep the corpus's order.
                waiting.append(document)
                size += len(document.text)
                if len(waiting) >= _WAITING_DOCUMENTS or size >= _WAITING_CHARACTERS:
                    yield from self._changed(waiting)
                    waiting, size = [], 0
            else:
                yield document
        yield from self._changed(waiting)

    def to_store(self, records: list[Document], *, has_events: bool) -> list[Document]:
        """What `load` is to write for `records`. Without `has_events`, they are all plain text."""
        changed = []
        # Beside a model's events, `"events": []` is what that model found, and not a label.
        is_export = any(event.confidence is not None for each in records for event in each.events)
        for record, entry, old in self._with_stored(list(map(self._named, records))):
            new = record
            if entry and old:
                record = without_occurrences(record, old)
                if old.events and not has_events and not self._replacing:
                    record = replace(record, labelled=False, complete=False)
                new = self._merged(old, record)
                is_same = new == old and (is_export or new.labelled == entry.labelled)
                if is_export and not is_same and (decided := in_force(entry.decisions, old.text)):
                    # Decisions that came back in an export as labels could never be undone.
                    shown = corrected(old, decided)
                    is_same = shown == self._merged(shown, record)
                if is_same:
                    self.counts["unchanged"] += 1
                if is_same or not self._may_replace(old, record):
                    continue
            self.counts["replaced" if entry else "new"] += 1
            changed.append(new)
        return changed

    def finish(self) -> None:
        """Note the files that no record names, and say why documents were read again or not."""
        folder = self._writer.folder
        # No export is a .txt file, and a corpus may have millions of those.
        files = {file: folder.home for file in self._other_sources if not file.endswith(".txt")}
        folder.update(also_read=folder.manifest().also_read | files)
        for name, (level, message) in _NOTES.items():
            if count := self._notes[name]:
                log.log(level, message, counted(count, "document"))
        for reason, count in self._spared.items():
            log.warning("kept the events of %s: %s", counted(count, "document"), reason)

    def _is_settled(self, entry: Entry, spares: Callable[[Batch], str | None]) -> bool:
        """Whether an unchanged document stays as it is."""
        if entry.labelled:
            self._notes["labelled"] += 1
        elif not self._writer.reads_like(entry.batch):
            if not (reason := spares(entry.batch)):
                return False
            self._spared[reason] += 1
        self.counts["unchanged"] += 1
        return True

    def _changed(self, documents: list[Document]) -> Iterator[Document]:
        """The documents to read. One with labels keeps them, and only gains new metadata."""
        relabelled = []
        for document, entry, old in self._with_stored(documents):
            if not (entry and old):
                yield document
            elif not self._may_replace(old, replace(document, labelled=False)):
                continue
            elif entry.labelled and old.text == document.text:
                self._notes["labelled"] += 1
                self.counts["unchanged"] += 1
                if (new := with_heading(old, document)) != old:
                    relabelled.append(new)
            else:
                yield document
        writer = self._writer
        Writer(writer.folder, writer.snapshot, writer.ontology, None).add(relabelled)

    def _merged(self, old: Document, new: Document) -> Document:
        if self._replacing or old.text != new.text:
            return new
        if not new.events and not (new.labelled and new.complete):
            self._notes["plain"] += bool(old.events)
            return with_heading(old, new)
        if new.complete:
            return new if new == old else with_heading(new, with_heading(old, new))
        merged = with_labels(old, new, same_file=bool(new.source) and old.source == new.source)
        return old if merged == old else replace(merged, labelled=True)

    def _may_replace(self, old: Document, new: Document) -> bool:
        if self._replacing:
            return True
        # Records in memory have no file to tell them apart by.
        same_file = not (old.source and new.source) or old.source == new.source
        if not is_revision(old, new, same_file=same_file):
            origin = f", from {old.source}" if old.source else ""
            rename = "rename the file and " if new.source and same_file else ""
            cause = (
                f"the graph has a different document {new.id!r}{origin}; {rename}add "
                "--ids-per-file to keep both, or --replace to keep only the new one"
            )
        elif old.text != new.text and _leaves_out(old, new, same_file):
            cause = (
                f"the text of {new.id!r} has changed, and the graph has labels or events for "
                "the old one; `ontokit load` complete labels for the new text, or add --replace"
            )
        elif old.labelled and _overrules(old, new):
            cause = (
                f"{new.id!r} has a model's events, and lacks labels that the graph has; add "
                "--replace to drop those"
            )
        else:
            return True
        self._refuse(CorpusError(printable(f"{new.source}: {cause}" if new.source else cause)))
        return False

    def _with_stored(
        self, documents: list[Document]
    ) -> list[tuple[Document, Entry | None, Document | None]]:
        entries = list(map(self._entry, documents))
        in_order = sorted(filter(None, entries), key=lambda entry: entry.position)
        stored = {
            entry.id: replace(document, source=self._file(entry), labelled=entry.labelled)
            for entry, (document, _) in zip(in_order, read_documents(in_order), strict=True)
        }
        return [(d, entry, stored.get(d.id)) for d, entry in zip(documents, entries, strict=True)]

    def _named(self, document: Document) -> Document:
        """A file keeps the ids that it has in the graph, from whichever folder it is read."""
        if document.source and (path := path_in_id(document.id, document.source)):
            known = self._paths_in_ids.get(document.source, path)
            if known != path and (entry := self._entry(document)) and entry.file == document.source:
                return document
            return replace(document, id=known + document.id.removeprefix(path))
        return document

    def _entry(self, document: Document) -> Entry | None:
        entry = self._writer.snapshot.documents.get(document.id)
        if entry and document.source and document.source != entry.source:
            self._other_sources.add(document.source)
        return entry

    def _file(self, entry: Entry) -> str | None:
        """`entry.file`, which asks the disk, once for each file."""
        if (key := (entry.batch, entry.source)) not in self._files:
            self._files[key] = entry.file
        return self._files[key]


def _leaves_out(old: Document, new: Document, same_file: bool) -> bool:
    """Whether `new`, for a revised text, has nothing to take the place of some events of `old`."""
    if not new.events and not new.labelled:
        return old.labelled
    return bool(old.events) and not new.complete and (old.complete or not same_file)


def _overrules(old: Document, new: Document) -> bool:
    """Whether `new` would put a model's guesses in place of the user's labels in `old`."""
    if not new.complete or all(event.confidence in (None, 1) for event in new.events):
        return False
    kept = {(event.trigger, event.type) for event in new.events}
    labels = {(event.trigger, event.type) for event in old.events if event.confidence is None}
    return not old.events or not labels <= kept


_NOTES = {
    "again": (
        logging.INFO,
        "read %s again, unchanged: the model, the examples or the ontology differ",
    ),
    "labelled": (logging.INFO, "kept the labels that were loaded with %s"),
    "plain": (
        logging.WARNING,
        "some records have no events, so those of %s are kept: `ontokit populate` reads plain "
        "text, and --replace takes the records as they are",
    ),
}
