"""The truth about a graph's data: numbered files, each written once and whole.

A file's first line is its header. Records follow in a `.jsonl` file, and triples in an `.nt` file,
where the header is a comment. A later file overrides an earlier one.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import Any
from uuid import uuid4

from ontokit.corpus import Document
from ontokit.errors import GraphError
from ontokit.graph.decisions import Decision
from ontokit.graph.locks import hold
from ontokit.reasoning.output import replacing


@dataclass(frozen=True, eq=False)
class Batch:
    """A file of records, the model and ontology that read them, and the IRIs of their names."""

    path: Path
    model: str | None
    ontology: str
    types: Mapping[str, str]
    relations: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of a document.

    `position` counts the documents, events and relations written before it, and `offset` the bytes
    between it and its batch's header.
    """

    batch: Batch
    position: int
    id: str
    content: str
    events: int
    relations: int
    offset: int
    decisions: tuple[Decision, ...] = ()

    @property
    def size(self) -> int:
        return 1 + self.events + self.relations

    @property
    def version(self) -> tuple[str | int, ...]:
        return self.batch.path.name, self.offset, *map(repr, self.decisions)


@dataclass(frozen=True)
class Statements:
    """A file of the user's own triples, and where they came from."""

    path: Path
    source: str
    content: str
    triples: int


@dataclass
class Snapshot:
    """What the graph holds after some of the journal's files."""

    files: list[str] = field(default_factory=list)
    documents: dict[str, Entry] = field(default_factory=dict)
    statements: list[Statements] = field(default_factory=list)
    decisions: dict[str, tuple[Decision, ...]] = field(default_factory=dict)
    written: int = 0

    def apply(self, path: Path) -> None:
        """Move on by one file."""
        with path.open("rb") as stream:
            header = _decode(path, stream.readline().removeprefix(b"#"))
        self.files.append(path.name)
        if "batch" in header:
            batch = Batch(path, **header["batch"])
            for row in header["documents"]:
                entry = Entry(batch, self.written, *[*row, self.decisions.get(row[0], ())])
                self.documents.pop(entry.id, None)  # so that they stay in the order of writing
                self.documents[entry.id] = entry
                self.written += entry.size
        if "decision" in header:
            name = (decision := Decision.from_record(header["decision"])).document
            self.decisions[name] = (*self.decisions.get(name, ()), decision)
            if name in self.documents:
                self.documents[name] = replace(self.documents[name], decisions=self.decisions[name])
        if "statements" in header:
            self.statements.append(Statements(path, **header["statements"]))
        for name in header.get("remove_documents", ()):
            del self.documents[name]
        if sources := header.get("remove_statements"):
            self.statements = [each for each in self.statements if each.source not in sources]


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

    def snapshot(self, files: Iterable[str] | None = None) -> Snapshot:
        """The graph now, or as it was after `files`."""
        snapshot = Snapshot()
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
        for name in files[len(snapshot.files) :]:
            snapshot.apply(self.path / name)

    def turn(self) -> AbstractContextManager[None]:
        """Held while one file is written, so that a reviewer need not wait for a whole run."""
        return hold(self.path.parent / "locks" / "journal", f"a write to {self.path}")

    def _names(self) -> Iterator[str]:
        return (path.name for path in self.path.glob("[0-9]*") if path.suffix in (".jsonl", ".nt"))


def read_documents(entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
    """The documents that `entries` stand for."""
    for batch, group in groupby(entries, lambda entry: entry.batch):
        with batch.path.open("rb") as stream:
            start = len(stream.readline())
            for entry in group:
                stream.seek(start + entry.offset)
                yield Document.from_record(_decode(batch.path, stream.readline())), batch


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


def _decode(path: Path, line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError as error:
        raise GraphError(f"{path} is damaged: {error}") from None
