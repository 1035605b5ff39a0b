"""Changes a graph. It stores records as they are; RDF is derived from them when it is needed."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from ontokit.corpus import Argument, Document, Event, Relation
from ontokit.disk_dict import DiskDict
from ontokit.errors import GraphError, OntologyError
from ontokit.graph.store.decisions import lapsed
from ontokit.graph.store.erasure import erase
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal import content_hash
from ontokit.graph.store.journal_files import encode
from ontokit.graph.store.ontology_copy import adopt, current_ontology, detects_alike
from ontokit.graph.store.snapshot import Batch, Entry, Snapshot
from ontokit.graph.store.statements import erase_copies
from ontokit.ontology import Ontology
from ontokit.ontology.display import counted

log = logging.getLogger(__name__)

_NAMED = 5
_all_but_batch = attrgetter(*Entry.__slots__[1:])


class Writer:
    """Adds the documents that one model read, or with no model, those that the user labelled."""

    def __init__(
        self, folder: Folder, snapshot: Snapshot, ontology: Ontology, model: str | None
    ) -> None:
        self.folder, self.snapshot, self.ontology, self.model = folder, snapshot, ontology, model
        self.replaced = 0  # How many documents took the place of one with other content.
        self._first_replaced: list[str] = []
        self._lapsed = 0  # How many of their decisions have no place in the new text.
        self._detects_alike = detects_alike(folder, ontology)

    def reads_like(self, batch: Batch) -> bool:
        """Whether `batch` was read with this model and these types and relations."""
        return batch.model == self.model and self._detects_alike(batch.ontology)

    def add(self, documents: Iterable[Document]) -> None:
        """Store all of `documents` or none. Each replaces any document with the same id."""
        documents = list(documents)
        if not documents:
            return
        types = {event.type for each in documents for event in each.events if event.type}
        relations = {link.type for each in documents for link in each.relations}
        header = {
            "batch": {
                "model": self.model,
                "ontology": self.ontology.digest,
                "types": {name: self._type_iri(name, documents) for name in sorted(types)},
                "relations": {k: v for k, v in self.ontology.relations.items() if k in relations},
                "home": self.folder.home,
            },
            "documents": (rows := list(map(self._row, documents))),
        }
        olds = ((self.snapshot.documents.get(row[0]), row[1]) for row in rows)
        replaced = [old for old, content in olds if old and old.content != content]
        erase_copies(self.folder, self.snapshot, {old.id for old in replaced})
        self.folder.journal.append(self.snapshot, header, b"".join(map(_line, documents)))
        self.replaced += len(replaced)
        texts = {each.id: each.text for each in documents}
        self._lapsed += sum(len(lapsed(old.decisions, texts[old.id])) for old in replaced)
        self._first_replaced += (
            repr(old.id) + (f" (from {Path(old.source).name!r})" if old.source else "")
            for old in replaced[: _NAMED - len(self._first_replaced)]
        )

    def report(self) -> None:
        """Say what was replaced, and what in the graph this model and ontology did not read."""
        if self.replaced:
            names = self._first_replaced + (["..."] if self.replaced > _NAMED else [])
            replaced = counted(self.replaced, "document")
            log.warning("replaced %s with the same id: %s", replaced, ", ".join(names))
        if self._lapsed:
            log.warning(
                "the new texts lack the sentence of %s, which therefore lapsed; see Review in "
                "`ontokit serve`",
                counted(self._lapsed, "decision"),
            )
        batches = (entry.batch for entry in self.snapshot.documents.values())
        readers = Counter(batch.model for batch in batches if not self.reads_like(batch))
        for model, count in readers.items():
            if self.model and model:
                other = "another version of the ontology"
                log.warning(
                    "%s also holds %s read with %s; populate them again to update them",
                    self.folder.path,
                    counted(count, "document"),
                    other if model == self.model else f"the model {model}",
                )

    def _row(self, document: Document) -> list[Any]:
        labelled = self.model is None and document.labelled
        counts = len(document.events), len(document.relations)
        content, source = content_hash(document), document.source
        # One that is read again from memory still came from its file.
        if not source and (old := self.snapshot.documents.get(document.id)):
            source = old.file if old.content == content else None
        return [document.id, content, *counts, source, labelled]

    def _type_iri(self, name: str, documents: list[Document]) -> str:
        """A stored event that is written again keeps a type that the ontology has since lost."""
        try:
            return self.ontology.type(name).iri
        except OntologyError:
            for entry in filter(None, (self.snapshot.documents.get(d.id) for d in documents)):
                if name in entry.batch.types:
                    return entry.batch.types[name]
            raise


class _EntriesOnDisk(DiskDict):
    """Batches stay in memory, since many entries share one and they are compared by identity."""

    def __init__(self) -> None:
        self._batches: dict[int, Batch] = {}

    def __getitem__(self, name: str) -> Entry:
        batch, fields = super().__getitem__(name)
        return Entry(self._batches[batch], *fields)

    def __setitem__(self, name: str, entry: Entry) -> None:
        self._batches[id(entry.batch)] = entry.batch
        super().__setitem__(name, (id(entry.batch), _all_but_batch(entry)))


@contextmanager
def locked(folder: Folder) -> Iterator[Snapshot]:
    """Be the graph's only writer. Gives the graph as it is now."""
    folder.prepare()
    with (
        folder.lock("writer", "another process to finish writing to"),
        _EntriesOnDisk() as documents,
    ):
        with folder.journal.turn():
            for unfinished in folder.journal.path.glob(".*"):
                unfinished.unlink()
        snapshot = Snapshot(documents=documents)
        if folder.exists():
            folder.journal.snapshot(into=snapshot)
        try:
            yield snapshot
        except GraphError:
            # A `remove` that was killed is refused when it is run again, and must still finish.
            erase(folder, snapshot)
            raise
        erase(folder, snapshot)


@contextmanager
def writing(folder: Folder, ontology: Ontology, model: str | None) -> Iterator[Writer]:
    """Open the graph for writing under `ontology`, creating it if there is none."""
    with locked(folder) as snapshot:
        if folder.exists() and folder.manifest().digest != ontology.digest:
            _check_change(folder, snapshot, ontology)
        adopt(folder, ontology)
        writer = Writer(folder, snapshot, ontology, model)
        yield writer
        writer.report()


def _line(document: Document) -> bytes:
    """msgspec writes events directly: for a long text, dictionaries would take hundreds of MB."""
    labels = {"events": document.events, "relations": document.relations}
    arguments = (each for event in document.events for each in event.arguments or ())
    parts = chain[Event | Relation | Argument](document.events, document.relations, arguments)
    if not any(each.extra for each in parts):
        record = replace(document, events=(), relations=()).to_record()
        with suppress(UnicodeEncodeError):  # A lone surrogate can only be written as an escape.
            return msgspec.json.encode(record | labels) + b"\n"
    return encode(document.to_record())


def _check_change(folder: Folder, snapshot: Snapshot, new: Ontology) -> None:
    """Allow another version or an extension of the graph's ontology, and refuse any other."""
    old = current_ontology(folder)
    if old.digest == new.digest:
        return
    lost = {each.iri for each in old.types} - {each.iri for each in new.classes}
    if snapshot.files and lost and old.namespace != new.namespace:
        raise GraphError(
            f"{folder.path} was made with the ontology {old.source or old.name}, whose types "
            f"{new.name} lacks: name that one with --ontology, or another folder with --graph"
        )
    log.info("%s now has the ontology %s in place of %s", folder.path, new.name, old.name)
