"""The journal, from which all else in a graph is derived: numbered files, each written whole.

A later file overrides an earlier one, whose record is then emptied.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any
from uuid import uuid4

from ontokit.corpus import Document
from ontokit.graph.store.journal_files import damaged, decode, digest, encode, read_file, write_file
from ontokit.graph.store.locks import hold
from ontokit.graph.store.manifest import FORMAT, read_manifest, update_manifest
from ontokit.graph.store.snapshot import Batch, Entry, Snapshot


class Journal:
    """Anyone may read it at any time; only decisions are appended without the writer's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def files(self) -> list[str]:
        """The names of the files so far, in order."""
        expected = read_manifest(self.path.parent).last_file
        # A listing made during a write can show a file and miss the one before: list twice.
        last = max(self._names(), default="")
        names = sorted(name for name in self._names() if name <= last)
        for number, name in enumerate(names, 1):
            if not name.startswith(f"{number:08}"):
                raise damaged(self.path, f"file {number:08} is missing or doubled")
        if expected and expected not in names:
            raise damaged(self.path, f"file {expected} is missing")
        return names

    def snapshot(
        self, files: Iterable[str] | None = None, into: Snapshot | None = None
    ) -> Snapshot:
        """The graph now, or as it was after `files`. `into` is a snapshot to go on from."""
        snapshot = into or Snapshot()
        for name in self.files() if files is None else files:
            snapshot.apply(self.path / name)
        return snapshot

    def append(
        self,
        snapshot: Snapshot,
        header: Mapping[str, Any],
        body: bytes = b"",
        suffix: str = ".jsonl",
    ) -> None:
        """Write the next file, and apply it to `snapshot` with any decisions made meanwhile."""
        graph = self.path.parent
        with self.turn():
            files = self.files()
            # An earlier release must refuse the graph from the first file that it could misread.
            if read_manifest(graph).format < FORMAT:
                update_manifest(graph, format=FORMAT)
            # The random part keeps a cache from mistaking another history for its own.
            files.append(f"{len(files) + 1:08}-{uuid4().hex[:8]}{suffix}")
            write_file(self.path / files[-1], header, body)
            self._sync()
            update_manifest(graph, last_file=files[-1])
        self.snapshot(files[len(snapshot.files) :], into=snapshot)

    def empty_outdated(self, path: Path, snapshot: Snapshot) -> None:
        """Write the file `path` again, without what later files have overridden."""
        header, body = read_file(path)
        if "batch" in header:
            entries = (snapshot.documents.get(name) for name, *_ in header["documents"])
            kept = {entry.line for entry in entries if entry and entry.batch.path == path}
            records = list(enumerate(body.splitlines(True)))
            header["batch"]["erased"] = [line for line, _ in records if line not in kept]
            body = b"".join(record if line in kept else b"\n" for line, record in records)
        else:
            header, body = {}, b""
        with self.turn():
            write_file(path, header, body)

    def turn(self) -> AbstractContextManager[None]:
        """A lock that is held for one file at a time, so that a reviewer never waits for a run."""
        return hold(self.path.parent / "locks" / "journal", f"a write to {self.path}")

    def _sync(self) -> None:
        """Make the new name outlast a power cut. Not every system can open a folder."""
        with suppress(OSError):
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def _names(self) -> Iterator[str]:
        names = os.listdir(self.path) if self.path.is_dir() else []  # noqa: PTH208
        return (name for name in names if name[0].isdigit() and name.endswith((".jsonl", ".nt")))


def read_documents(entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
    """The documents that `entries` stand for.

    One that a writer has erased meanwhile comes as it is now: replaced, or else empty.
    """
    now: Snapshot | None = None
    for entry, record in read_records(entries):
        batch = entry.batch
        if record != b"\n":
            yield Document.from_record(decode(batch.path, record)), batch
            continue
        if not now or ((seen := now.documents.get(entry.id)) and seen.version == entry.version):
            now = Journal(batch.path.parent).snapshot()
        if not (later := now.documents.get(entry.id)):
            yield Document(entry.id, ""), batch
        elif (later.batch.path, later.line) == (batch.path, entry.line):
            raise damaged(batch.path, f"{entry.id!r} has no record")
        else:
            yield from read_documents([later])


def read_records(entries: Iterable[Entry]) -> Iterator[tuple[Entry, bytes]]:
    """Each entry with its line of the journal, which is blank once it has been erased."""
    for batch, group in groupby(entries, lambda entry: entry.batch):
        records = read_file(batch.path)[1].splitlines(True)
        for entry in group:
            yield entry, records[entry.line]


def content_hash(document: Document) -> str:
    """A hash of a document apart from its labels."""
    fields = [document.text, document.date, document.title, document.url]
    return digest(encode([*fields, sorted(document.metadata.items())]))
