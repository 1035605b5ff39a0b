"""The user's own RDF in the journal, and the copies of documents that a loaded export holds."""

import re
from collections.abc import Collection
from dataclasses import asdict, replace
from pathlib import Path

from ontokit.graph.rdf.iris import ARGUMENT, COLUMN, LOCAL, OWNED, REFERENTS, owner, subject_owner
from ontokit.graph.store.exported_occurrences import without_stale_occurrences
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.paths import may_have_become
from ontokit.graph.store.snapshot import Snapshot, Statements
from ontokit.ontology.index import reach
from ontokit.ontology.vocabulary import DCTERMS, GEO, NIF, OK, OWL, PROV, RDF, RDFS, SEM

_TEXT = re.compile(rb"(?m)^(%s) %s " % (OWNED.pattern, re.escape(str(NIF.isString)).encode()))
_VOCABULARIES = (COLUMN, *(each.iri for each in (DCTERMS, NIF, OK, PROV, RDF, SEM)))
_EXPORTED = tuple(f"<{namespace}".encode() for namespace in _VOCABULARIES)
_DESCRIBING = (*_EXPORTED, f"<{GEO.iri}".encode(), str(RDFS.label).encode())
_REFERRING = {str(each).encode() for each in (OK.entity, OK.location, OK.within)}
_ARGUMENT, _COLUMN, _LOCAL = (f"<{each}".encode() for each in (ARGUMENT, COLUMN, LOCAL))
_SCORED = str(OWL.annotatedSource).encode()


def add_statements(
    folder: Folder, snapshot: Snapshot, origin: Statements, triples: bytes, **more: str
) -> None:
    """Store some N-Triples that come from the file that `origin` describes."""
    fields = asdict(replace(origin, triples=triples.count(b"\n")))
    del fields["path"]
    folder.journal.append(snapshot, {"statements": fields, **more}, triples, ".nt")


def loaded_from(path: Path, snapshot: Snapshot) -> list[Statements]:
    """What was loaded from the file that is now at the absolute `path`."""

    def has_moved_here(each: Statements) -> bool:
        moved = may_have_become(each.file, path) and path.is_file()
        return moved and each.content == digest(path.read_bytes())

    return [each for each in snapshot.statements if each.file == str(path) or has_moved_here(each)]


def documents_in(triples: bytes) -> set[str]:
    """The ids of the documents whose text some N-Triples hold, as an export does."""
    return set(map(owner, _TEXT.findall(triples))) if b"#isString>" in triples else set()


def ids_in_exports(snapshot: Snapshot) -> set[str]:
    """The ids of the documents that loaded exports hold."""
    return {name for each in snapshot.statements for name in documents_in(each.read())}


def erase_copies(folder: Folder, snapshot: Snapshot, ids: Collection[str]) -> None:
    """Take the documents `ids` out of any loaded export. The user's own remarks on them stay."""
    for each in list(snapshot.statements) if ids else ():
        triples = each.read()
        if copied := documents_in(triples).intersection(ids):
            lines = without_stale_occurrences(triples.splitlines(True), copied.__contains__)
            kept = _without(lines, copied)
            add_statements(folder, snapshot, each, kept, supersedes=each.path.name)


def _without(lines: list[bytes], ids: set[str]) -> bytes:
    rows = [line.split(b" ", 2) for line in lines]
    scores = {node for node, name, rest in rows if name == _SCORED and subject_owner(rest) in ids}

    def is_copied(subject: bytes, predicate: bytes, value: bytes) -> bool:
        if any(end.startswith(_LOCAL) and subject_owner(end) in ids for end in (subject, value)):
            return True
        is_exported = predicate.startswith(_EXPORTED) or value.startswith(_ARGUMENT)
        return subject in scores or (is_exported and subject_owner(subject) in ids)

    kept = [row for row in rows if not is_copied(*row)]
    orphans = _shared_nodes(rows) - _shared_nodes(kept)
    return b"".join(
        b" ".join(row) for row in kept if not (row[0] in orphans and row[1].startswith(_DESCRIBING))
    )


def _shared_nodes(rows: list[list[bytes]]) -> set[bytes]:
    """The entities, places and columns that documents lead to, in triples split into terms."""
    targets: dict[bytes, set[bytes]] = {}
    for subject, predicate, value in rows:
        if predicate in _REFERRING and value.startswith(REFERENTS):
            targets.setdefault(subject, set()).add(value.split()[0])
    named = (node for subject in filter(OWNED.match, targets) for node in targets[subject])
    columns = {predicate for _, predicate, _ in rows if predicate.startswith(_COLUMN)}
    return columns | reach(named, lambda node: targets.get(node, ()))
