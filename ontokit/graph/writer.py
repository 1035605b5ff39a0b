"""Changes a graph. It stores records as they are; RDF is derived from them when it is needed."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontokit.corpus import Document
from ontokit.errors import GraphError
from ontokit.graph.erasure import erase
from ontokit.graph.folder import Folder
from ontokit.graph.journal import content_hash, encode
from ontokit.graph.ledger import ledger
from ontokit.graph.nodes import document_id
from ontokit.graph.snapshot import Snapshot
from ontokit.ontology import Ontology
from ontokit.ontology.display import counted

log = logging.getLogger(__name__)

_NAMED = 5


class Writer:
    """Adds the documents that one model read, or with no model, those that the user labelled."""

    def __init__(
        self, folder: Folder, snapshot: Snapshot, ontology: Ontology, model: str | None
    ) -> None:
        self.snapshot = snapshot
        self._folder = folder
        self._ontology = ontology
        self._model = model
        self._kept = self._read_again = 0
        self.replaced = 0  # documents that took the place of different ones
        self._first_replaced: list[str] = []

    def is_current(self, document: Document) -> bool:
        """Whether reading `document` would only repeat work, or overwrite the user's own labels."""
        entry = self.snapshot.documents.get(document.id)
        if entry is None or entry.content != content_hash(document):
            return False
        if entry.batch.model is None and entry.events:
            self._kept += 1
            return True
        same = (entry.batch.model, entry.batch.ontology) == (self._model, self._ontology.digest)
        self._read_again += bool(entry.batch.model) and not same
        return same

    def clash(self, document: Document) -> str | None:
        """Why `document` may not replace its namesake: row numbers start again in every file."""
        old = self.snapshot.documents.get(document.id)
        if not (old and old.source and document.source and document.id.isdigit()):
            return None
        if old.source == document.source or old.content == content_hash(document):
            return None
        return (
            f"{document.source}: the graph has a different document {document.id!r}, from "
            f"{old.source}; add --ids-per-file to keep both, or `ontokit remove {document.id}` "
            "to replace it"
        )

    def add(self, documents: Iterable[Document]) -> None:
        """Store all of `documents` or none. Each replaces any document with the same id."""
        documents = list(documents)
        if not documents:
            return
        types = {event.type for each in documents for event in each.events if event.type}
        relations = {link.type for each in documents for link in each.relations}
        rows: list[list[Any]] = [
            [each.id, content_hash(each), len(each.events), len(each.relations), each.source]
            for each in documents
        ]
        olds = ((self.snapshot.documents.get(row[0]), row[1]) for row in rows)
        replaced = [old for old, content in olds if old and old.content != content]
        header = {
            "batch": {
                "model": self._model,
                "ontology": self._ontology.digest,
                "types": {name: self._ontology.type(name).iri for name in sorted(types)},
                "relations": {k: v for k, v in self._ontology.relations.items() if k in relations},
            },
            "documents": rows,
        }
        records = b"".join(map(_line, documents))
        self._folder.journal.append(self.snapshot, header, records)
        self.replaced += len(replaced)
        self._first_replaced += (
            repr(old.id) + (f" (from {Path(old.source).name!r})" if old.source else "")
            for old in replaced[: _NAMED - len(self._first_replaced)]
        )

    def add_statements(self, source: str, content: str, triples: bytes) -> None:
        """Store the user's own N-Triples, read from the file `source` with the hash `content`."""
        origin = {"source": source, "content": content, "triples": triples.count(b"\n")}
        self._folder.journal.append(self.snapshot, {"statements": origin}, triples, ".nt")

    def report(self) -> None:
        """Say what in the graph this model and ontology did not read, and what was replaced."""
        if self.replaced:
            names = ", ".join(self._first_replaced) + ", ..." * (self.replaced > _NAMED)
            replaced = counted(self.replaced, "different document")
            log.warning("replaced %s with the same id: %s", replaced, names)
        if self._read_again:
            again = counted(self._read_again, "unchanged document")
            log.info("read %s again: the model, the examples or the ontology differ", again)
        if self._kept:
            log.info("%d documents keep the labels that were loaded with them", self._kept)
        batches = (entry.batch for entry in self.snapshot.documents.values())
        readers = Counter((batch.model, batch.ontology) for batch in batches if batch.model)
        for (model, ontology), count in readers.items():
            if self._model and (model, ontology) != (self._model, self._ontology.digest):
                other = "another version of the ontology"
                log.warning(
                    "%s also holds %s read with %s; populate them again to update them",
                    self._folder.path,
                    counted(count, "document"),
                    other if model == self._model else f"the model {model}",
                )


@contextmanager
def locked(folder: Folder) -> Iterator[Snapshot]:
    """Be the graph's only writer. Gives the graph as it is now."""
    folder.prepare()
    with folder.lock("writer", "another process to finish writing to"), ledger() as documents:
        with folder.journal.turn():
            for unfinished in folder.journal.path.glob(".*"):
                unfinished.unlink()
        snapshot = folder.journal.snapshot(into=Snapshot(documents=documents))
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
        folder.adopt(ontology)
        writer = Writer(folder, snapshot, ontology, model)
        yield writer
        writer.report()


def remove(folder: Folder, given: Iterable[object]) -> None:
    """Remove documents by id and loaded files by path, unless one of them is unknown."""
    folder.manifest()
    names = list(_names(given))
    with locked(folder) as snapshot:
        names = [document_id(name, snapshot.documents) for name in names]
        ids = {name for name in names if name in snapshot.documents}
        files = {name: os.path.realpath(name) for name in names if name not in ids}
        loaded = {each.source for each in snapshot.statements}
        if unknown := [name for name, source in files.items() if source not in loaded]:
            raise GraphError(
                f"nothing was removed: {folder.path} has no document or loaded file {unknown[0]!r}"
            )
        header = {"remove_documents": sorted(ids), "remove_statements": sorted(files.values())}
        folder.journal.append(snapshot, header)
    log.info(
        "removed %s and the statements of %s",
        counted(len(ids), "document"),
        counted(len(files), "file"),
    )


def _names(given: Iterable[object]) -> Iterator[str]:
    for each in given:
        if isinstance(each, str | os.PathLike):
            yield os.fspath(each)
        elif isinstance(each, Iterable):
            yield from _names(each)
        else:
            raise GraphError(f"nothing was removed: {each!r:.80} is neither a string nor a path")


def _line(document: Document) -> bytes:
    """msgspec writes events as they are: as dictionaries, a long text's take hundreds of MB."""
    import msgspec

    record = replace(document, events=(), relations=()).to_record()
    try:
        labels = {"events": document.events, "relations": document.relations}
        return msgspec.json.encode(record | labels) + b"\n"
    except UnicodeEncodeError:  # Half a character can only be written as an escape.
        return encode(document.to_record())


def _check_change(folder: Folder, snapshot: Snapshot, new: Ontology) -> None:
    """Allow another version or an extension of the graph's ontology, and refuse any other."""
    old = folder.ontology()
    if old.digest == new.digest:
        return
    lost = {each.iri for each in old.types} - {each.iri for each in new.classes}
    if snapshot.files and lost and old.namespace != new.namespace:
        raise GraphError(
            f"{folder.path} was made with the ontology {old.source or old.name}, whose types "
            f"{new.name} lacks: name that one with --ontology, or another folder with --graph"
        )
    log.info("%s now has the ontology %s in place of %s", folder.path, new.name, old.name)
