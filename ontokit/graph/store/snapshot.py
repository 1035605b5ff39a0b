"""What a graph holds after some of its journal's files, from their headers alone."""

import sys
from collections.abc import Collection, Mapping, MutableMapping
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ontokit.graph.store.decisions import Decision
from ontokit.graph.store.journal_files import read_file, read_header
from ontokit.graph.store.paths import whereabouts
from ontokit.graph.store.regroupings import StoredRegrouping


@dataclass(frozen=True, eq=False)
class Batch:
    """A file of records, the model and ontology that read them, and the IRIs of their names."""

    path: Path
    model: str | None
    ontology: str
    types: Mapping[str, str]
    relations: Mapping[str, str]
    erased: Collection[int] = ()  # The lines that have been emptied.
    home: str | None = None  # Where the graph was at the time. Format 1 does not say.


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of a document."""

    batch: Batch
    position: int  # How many documents, events and relations were written before it.
    line: int  # How many records come before it in its batch.
    id: str
    content: str  # A hash of the document without its labels.
    events: int
    relations: int
    source: str | None
    labelled: bool  # Whether the user gave its events, even if there are none.
    decisions: tuple[Decision, ...] = ()
    arrived: int = 0  # The number of the journal file that first had it, in any version.

    @property
    def size(self) -> int:
        return 1 + self.events + self.relations

    @property
    def file(self) -> str | None:
        """Where the file that it was read from is now."""
        return self.source and whereabouts(self.source, self.batch.home, self.batch.path.parents[1])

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
    home: str | None = None  # Where the graph was at the time. Format 1 does not say.
    prefixes: Mapping[str, str] = field(default_factory=dict)
    imports: Collection[str] = ()  # The files that `source` imported.

    @property
    def file(self) -> str:
        """Where the file that they were read from is now."""
        return whereabouts(self.source, self.home, self.path.parents[1])

    def read(self) -> bytes:
        """The statements, as N-Triples."""
        return read_file(self.path)[1]


@dataclass
class Snapshot:
    """What the journal holds after its `files`. `apply` adds the next one."""

    files: list[str] = field(default_factory=list)
    documents: MutableMapping[str, Entry] = field(default_factory=dict)
    statements: list[Statements] = field(default_factory=list)
    decisions: dict[str, tuple[Decision, ...]] = field(default_factory=dict)
    decided_in: dict[str, tuple[Path, ...]] = field(default_factory=dict)
    regroupings: dict[int, StoredRegrouping] = field(default_factory=dict)  # By their numbers.
    written: int = 0  # The position of the next document.
    outdated: set[Path] = field(default_factory=set)  # Files with overridden records to erase.
    text_gone: bool = False  # Whether any of those has text that is no longer in the graph.

    def copy(self) -> "Snapshot":
        """A snapshot to which more files can be applied without changing this one."""
        return Snapshot(**{name: copy(value) for name, value in vars(self).items()})

    def apply(self, path: Path) -> None:
        """Add what the header of the journal's next file says."""
        header = read_header(path)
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
        if "regrouping" in header:
            number = len(self.files)
            self.regroupings[number] = StoredRegrouping.from_record(number, header["regrouping"])
        if "undo_regrouping" in header:
            self.regroupings.pop(header["undo_regrouping"], None)
        if "statements" in header:
            self.statements.append(Statements(path, **header["statements"]))
        for name in header.get("remove_documents", ()):
            self._drop(name, None)
            self.decisions.pop(name, None)
            self.outdated.update(self.decided_in.pop(name, ()))
        sources, superseded = header.get("remove_statements", ()), header.get("supersedes")
        if sources or superseded:
            gone = {
                each.path
                for each in self.statements
                if each.source in sources or each.path.name == superseded
            }
            self.statements = [each for each in self.statements if each.path not in gone]
            self.outdated |= gone
            self.text_gone |= bool(gone)

    def _add(self, batch: Batch, rows: list[list[Any]]) -> None:
        # Format 1 does not say which records were labelled, so those beside a labelled one count.
        has_labels = batch.model is None and any(row[2] for row in rows)
        for line, (name, content, events, relations, source, *said) in enumerate(rows):
            arrived = len(self.files)
            if old := self.documents.get(name):
                arrived = old.arrived
                self._drop(name, content)  # so that they stay in the order of writing
            labelled = said[0] if said else has_labels
            known = source and sys.intern(source), labelled, self.decisions.get(name, ()), arrived
            entry = Entry(batch, self.written, line, name, content, events, relations, *known)
            self.documents[name] = entry
            self.written += entry.size

    def _drop(self, name: str, new_content: str | None) -> None:
        old = self.documents.pop(name)
        if old.line not in old.batch.erased:
            self.outdated.add(old.batch.path)
            self.text_gone |= old.content != new_content
