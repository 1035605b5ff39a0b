"""The files that a graph is made from, which an export must never overwrite."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from ontokit.corpus.files import suffix
from ontokit.errors import GraphError
from ontokit.graph.store.journal_files import digest, read_header
from ontokit.graph.store.paths import may_have_become, whereabouts
from ontokit.graph.store.reading_settings import ReadingSettings
from ontokit.graph.view import View
from ontokit.ontology import read_with_imports
from ontokit.ontology.files.locator import EXTENSIONS, Locator


def refuse_input(path: Path, view: View, *, reviewed: bool) -> None:
    """Raise if the graph needs what is at `path`. A `reviewed` export may replace the last one."""
    target, folder = path.resolve(), view.folder
    if any(target.is_relative_to(each.resolve()) for each in folder.parts):
        raise GraphError(f"cannot write {path}: that folder holds the graph's own files")
    if not target.is_file():
        return
    if reviewed and folder.manifest().reviewed_export == digest(target.read_bytes()):
        return
    for role, file in _inputs(view, is_rdf=suffix(target) in EXTENSIONS):
        if may_have_become(file, target) or (Path(file).exists() and target.samefile(file)):
            raise GraphError(f"cannot write {path}: {role}; choose another name")


def _inputs(view: View, *, is_rdf: bool) -> Iterator[tuple[str, str]]:
    """Each file with its role, both where it was and where it is if it moved with the graph."""
    manifest, source = view.folder.manifest(), view.ontology.source
    if manifest.file:
        for file in (view.folder.path / manifest.file, manifest.seen_at or manifest.file):
            yield "it is the ontology that the graph follows", str(file)
    if is_rdf and isinstance(source, Path):
        locator = Locator()
        deque(read_with_imports(source, locator=locator), maxlen=0)
        yield from (("the graph's ontology imports it", file) for file in locator.located)
    for file in ReadingSettings(view.folder).files():
        yield "the graph's model or examples are read from it", file
    sources: set[tuple[str, str | None]] = set(manifest.also_read.items())
    # A corpus still counts after labels or a revision from another file have replaced its records.
    for name in view.snapshot.files:
        header = read_header(view.folder.journal.path / name)
        sources |= {(row[4], header["batch"].get("home")) for row in header.get("documents", ())}
    for each in view.snapshot.statements:
        sources |= {(file, each.home) for file in (each.source, *each.imports)}
    for read, home in sources:
        for file in {read, whereabouts(read, home, view.folder.path)} if read else ():
            yield "the graph was read from it", file
