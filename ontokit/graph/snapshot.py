"""What a graph holds after some of its journal's files, from their headers alone."""

import json
import sys
from collections.abc import Collection, Mapping, MutableMapping
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ontokit.errors import GraphError
from ontokit.graph.decisions import Decision


@dataclass(frozen=True, eq=False)
class Batch:
    """A file of records, the model and ontology that read them, and the IRIs of their names."""

    path: Path
    model: str | None
    ontology: str
    types: Mapping[str, str]
    relations: Mapping[str, str]
    erased: Collection[int] = ()  # the lines that have been emptied


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of a document.

    `position` counts the documents, events and relations written before it, and `line` the records
    before it in its batch.
    """

    batch: Batch
    position: int
    line: int
    id: str
    content: str
    events: int
    relations: int
    source: str | None
    decisions: tuple[Decision, ...] = ()

    @property
    def size(self) -> int:
        return 1 + self.events + self.relations

    @property
    def version(self) -> tuple[str | int, ...]:
        return self.batch.path.name, self.line, *map(repr, self.decisions)


@dataclass(frozen=True)
class Statements:
    """A file of the user's own triples, and where they came from."""

    path: Path
    source: str
    content: str
    triples: int


@dataclass
class Snapshot:
    """`outdated` files still hold what a later one has overridden: with `text_gone`, its text."""

    files: list[str] = field(default_factory=list)
    documents: MutableMapping[str, Entry] = field(default_factory=dict)
    statements: list[Statements] = field(default_factory=list)
    decisions: dict[str, tuple[Decision, ...]] = field(default_factory=dict)
    decided_in: dict[str, tuple[Path, ...]] = field(default_factory=dict)
    written: int = 0
    outdated: set[Path] = field(default_factory=set)
    text_gone: bool = False

    def copy(self) -> "Snapshot":
        """A snapshot that can move on and leave this one where it is."""
        return Snapshot(**{name: copy(value) for name, value in vars(self).items()})

    def sources(self) -> set[str | None]:
        """The files that the documents and statements were read from."""
        documents = {entry.source for entry in self.documents.values()}
        return documents | {each.source for each in self.statements}

    def apply(self, path: Path) -> None:
        """Move on by one file."""
        with path.open("rb") as stream:
            header = decode(path, stream.readline().removeprefix(b"#"))
        self.files.append(path.name)
        if "batch" in header:
            # Every batch names the same few types, and a large graph has many batches.
            types = {sys.intern(k): sys.intern(v) for k, v in header["batch"]["types"].items()}
            self._add(Batch(path, **header["batch"] | {"types": types}), header["documents"])
        if "decision" in header:
            name = (decision := Decision.from_record(header["decision"])).document
            self.decisions[name] = (*self.decisions.get(name, ()), decision)
            self.decided_in[name] = (*self.decided_in.get(name, ()), path)
            if name in self.documents:
                self.documents[name] = replace(self.documents[name], decisions=self.decisions[name])
        if "statements" in header:
            self.statements.append(Statements(path, **header["statements"]))
        for name in header.get("remove_documents", ()):
            self._drop(name, None)
            self.decisions.pop(name, None)
            self.outdated.update(self.decided_in.pop(name, ()))
        if sources := header.get("remove_statements"):
            gone = {each.path for each in self.statements if each.source in sources}
            self.statements = [each for each in self.statements if each.path not in gone]
            self.outdated |= gone
            self.text_gone |= bool(gone)

    def _add(self, batch: Batch, rows: list[list[Any]]) -> None:
        for line, (name, content, events, relations, source) in enumerate(rows):
            if name in self.documents:
                self._drop(name, content)  # so that they stay in the order of writing
            known = source and sys.intern(source), self.decisions.get(name, ())
            entry = Entry(batch, self.written, line, name, content, events, relations, *known)
            self.documents[name] = entry
            self.written += entry.size

    def _drop(self, name: str, new_content: str | None) -> None:
        old = self.documents.pop(name)
        if old.line not in old.batch.erased:
            self.outdated.add(old.batch.path)
            self.text_gone |= old.content != new_content


def decode(path: Path, line: bytes) -> Any:
    """One line of the journal's file `path`."""
    try:
        return json.loads(line)
    except ValueError as error:
        raise GraphError(f"{path} is damaged: {error}") from None
