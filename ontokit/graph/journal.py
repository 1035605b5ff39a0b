"""The truth about a graph's data: numbered files, each written whole.

A file's first line is its header. Records follow in a `.jsonl` file, and triples in an `.nt` file,
where the header is a comment. A later file overrides an earlier one, whose record is then emptied.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import Any
from uuid import uuid4

from ontokit.atomic import replacing
from ontokit.corpus import Document
from ontokit.errors import GraphError
from ontokit.graph.locks import hold
from ontokit.graph.snapshot import Batch, Entry, Snapshot, decode


class Journal:
    """Anyone may read it at any time; only decisions are appended without the writer's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def files(self) -> list[str]:
        """The names of the files so far, in order."""
        # A listing made during a write can show a file and miss the one before: list twice.
        last = max(self._names(), default="")
        names = sorted(name for name in self._names() if name <= last)
        for number, name in enumerate(names, 1):
            if not name.startswith(f"{number:08}"):
                raise GraphError(f"{self.path} is damaged: file {number:08} is missing or doubled")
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
        """Write the next file, and move `snapshot` past it and past any decisions before it."""
        with self.turn():
            files = self.files()
            # The random part keeps a cache from mistaking another history for its own.
            files.append(f"{len(files) + 1:08}-{uuid4().hex[:8]}{suffix}")
            with replacing(self.path / files[-1]) as stream:
                stream.write(b"#" * (suffix == ".nt") + encode(header))
                stream.write(body)
            self._sync()
        self.snapshot(files[len(snapshot.files) :], into=snapshot)

    def turn(self) -> AbstractContextManager[None]:
        """Held while one file is written, so that a reviewer need not wait for a whole run."""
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
            raise GraphError(f"{batch.path} is damaged: {entry.id!r} has no record")
        else:
            yield from read_documents([later])


def read_records(entries: Iterable[Entry]) -> Iterator[tuple[Entry, bytes]]:
    """Each entry with its line of the journal, which is blank once it has been erased."""
    for batch, group in groupby(entries, lambda entry: entry.batch):
        with batch.path.open("rb") as stream:
            records = stream.readlines()[1:]
        for entry in group:
            yield entry, records[entry.line] if entry.line < len(records) else b""


def content_hash(document: Document) -> str:
    """A hash of a document apart from its labels."""
    fields = [document.text, document.date, document.title, document.url]
    return digest(encode([*fields, sorted(document.metadata.items())]))


def digest(data: bytes) -> str:
    """A short name for `data`."""
    return blake2b(data, digest_size=12).hexdigest()


def encode(value: object) -> bytes:
    """One line of JSON."""
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"
