"""Removes documents, and the statements of loaded files."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ontokit.errors import GraphError
from ontokit.graph.rdf.iris import document_id
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.paths import may_have_become
from ontokit.graph.store.reading_settings import ReadingSettings
from ontokit.graph.store.snapshot import Snapshot
from ontokit.graph.store.statements import erase_copies, ids_in_exports, loaded_from
from ontokit.graph.store.writer import locked
from ontokit.ontology.display import counted

log = logging.getLogger(__name__)


def remove(folder: Folder, given: Iterable[object]) -> None:
    """Remove documents by id and loaded files by path, unless one of them is unknown."""
    folder.manifest()
    typed = list(_names(given))
    with locked(folder) as snapshot:
        copies = ids_in_exports(snapshot)
        names = {document_id(name, snapshot.documents) for name in typed}
        ids = {name for name in names if name in snapshot.documents}
        names = {document_id(name, copies) for name in names - ids}
        files = {name: _sources(name, snapshot) for name in names - copies}
        if unknown := sorted(name for name, sources in files.items() if not sources):
            raise GraphError(
                f"nothing was removed: {folder.path} has no document or loaded file {unknown[0]!r}"
            )
        erase_copies(folder, snapshot, documents := ids | (names & copies))
        ReadingSettings(folder).erase_from_lesson(ids)
        sources = sorted(set().union(*files.values()))
        folder.journal.append(
            snapshot, {"remove_documents": sorted(ids), "remove_statements": sources}
        )
    log.info(
        "removed %s and the statements of %s",
        counted(len(documents), "document"),
        counted(len(files), "file"),
    )


def _sources(name: str, snapshot: Snapshot) -> set[str]:
    """The paths under which the journal has the statements of the file `name`."""
    path = Path(os.path.realpath(name))
    if found := {each.source for each in loaded_from(path, snapshot)}:
        return found
    known = {each.source for each in snapshot.statements}
    if named := known & {name, str(path)}:
        return named
    namesakes = {each.source for each in snapshot.statements if may_have_become(each.file, path)}
    return namesakes if len(namesakes) == 1 else set()


def _names(given: Iterable[object]) -> Iterator[str]:
    for each in given:
        if isinstance(each, str | os.PathLike):
            yield os.fspath(each)
        elif isinstance(each, Iterable):
            yield from _names(each)
        else:
            raise GraphError(f"nothing was removed: {each!r:.80} is neither a string nor a path")
