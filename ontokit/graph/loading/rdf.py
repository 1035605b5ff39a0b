"""Adds the user's RDF files to a graph, less what they only repeat of the graph itself.

An import or an export holds a copy of the ontology, and an export holds the documents and their
inferences too. Stored as statements, such a copy would outlive every change to its original.
"""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import RdfFormat, serialize

from ontokit.errors import GraphError
from ontokit.graph.derived.closure import Inference
from ontokit.graph.export import owl
from ontokit.graph.rdf.iris import COLUMN, OWNED, owner
from ontokit.graph.selection import Selection
from ontokit.graph.store.exported_occurrences import without_stale_occurrences
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.ontology_copy import every_version, schema, without_ontologies
from ontokit.graph.store.snapshot import Statements
from ontokit.graph.store.statements import add_statements, documents_in, loaded_from
from ontokit.graph.store.subtraction import subtract
from ontokit.graph.store.writer import Writer
from ontokit.graph.view import View, quads
from ontokit.ontology import read_with_imports
from ontokit.ontology.files.locator import Locator
from ontokit.ontology.vocabulary import NIF, OK, PROV, SEM

log = logging.getLogger(__name__)

# An export that differs from the graph in these is out of date: editors have no reason to add them.
_OURS = (NIF.isString, OK.confidence, PROV.wasAttributedTo, SEM.eventType, rf"<{COLUMN}\S+")
_READING = re.compile(rb"(?m)^(%s) (?:%s) " % (OWNED.pattern, "|".join(map(str, _OURS)).encode()))


@dataclass(frozen=True)
class RdfFile:
    """A file's statements and prefixes, with those of the files that it `imports`."""

    path: Path
    triples: bytes
    prefixes: dict[str, str]
    imports: list[str]


def read_rdf_files(paths: list[Path]) -> list[RdfFile]:
    """Read every file before any is stored, so that a fault in one loads nothing."""
    files, locator = [], Locator()
    for path in paths:
        if not path.is_file():
            raise GraphError(f"cannot load {path}: it is missing, or is not a regular file")
        prefixes: dict[str, str] = {}
        locator.located.clear()
        statements = read_with_imports(path, prefixes=prefixes, locator=locator)
        triples = serialize(statements, format=RdfFormat.N_TRIPLES) or b""
        if not triples and ".json" in path.name.lower():
            raise GraphError(
                f"cannot load {path}: as JSON-LD it states nothing; if it holds records, name "
                "their text with --text-field"
            )
        files.append(RdfFile(path, triples, prefixes, sorted(locator.located)))
    return files


def add_rdf_files(writer: Writer, files: list[RdfFile]) -> None:
    """Store what each file adds to the graph."""
    folder, snapshot = writer.folder, writer.snapshot
    ontology = [schema(folder, writer.ontology)] if files else []
    for file in files:
        path, content = file.path.resolve(), digest(file.path.read_bytes())
        earlier = loaded_from(path, snapshot)
        if held := {name for name in documents_in(file.triples) if name in snapshot.documents}:
            triples = _additions(file, held, View(folder))
        else:
            triples = without_ontologies(file.triples, ontology)
        count = triples.count(b"\n")
        # The same file gives more once a missing import is there.
        if any(each.content == content and each.triples >= count for each in earlier):
            log.info("%s is loaded already", file.path)
            continue
        origin = Statements(path, str(path), content, 0, folder.home, file.prefixes, file.imports)
        add_statements(folder, snapshot, origin, triples)
        log.info("loaded %d statements from %s", count, file.path)
        if earlier:
            log.warning(
                "what %s held before is still there; `ontokit remove %s` drops both",
                file.path,
                file.path,
            )


def _additions(file: RdfFile, held: set[str], view: View) -> bytes:
    """What the user has added to an export of the graph's documents `held`."""
    view.select(Selection(documents=frozenset(held)))
    view.grouped = False  # The file's occurrences are dropped, whether or not they still hold.
    triples = b"".join(without_stale_occurrences(file.triples.splitlines(True), held.__contains__))
    # Another spelling of a name may have been the commonest when the export was made.
    exported = b"".join([*owl.blocks(view, Inference(view)), *view.referents.candidates()])
    forms = {exported, *owl.fit_for_xml([exported])}
    # The file has been through the serialiser, which has its own way to escape characters.
    respelt = (serialize(quads([form]), format=RdfFormat.N_TRIPLES) or b"" for form in forms)
    rest = subtract(triples, respelt)
    if other := held.intersection(map(owner, _READING.findall(rest))):
        cause = f"another text for the document {min(other)!r}, or other events or columns"
    elif rest != subtract(rest, every_version(view.folder)):
        cause = "an earlier version of the ontology"
    else:
        return rest
    raise GraphError(
        f"cannot load {file.path}: it is an export with {cause}. Put your own statements in a file "
        "of their own or in a new export, or load this one into another graph"
    )
