"""Follows `owl:imports` to local files, and never to the network."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import NamedNode, Quad

from ontokit.ontology.files.locator import Locator, same_ontology
from ontokit.ontology.files.reader import read_rdf
from ontokit.ontology.vocabulary import OWL, RDF
from ontokit.resources import ONTOLOGIES

log = logging.getLogger(__name__)

_HEADER_LINKS = (OWL.imports, OWL.versionIRI)


def read_with_imports(
    *paths: str | Path, prefixes: dict[str, str] | None = None, locator: Locator | None = None
) -> Iterator[Quad]:
    """The statements of the files, then those of everything that they import.

    Once the last is read, `prefixes` has gained those that the user's files declare; the first
    file to declare a name decides it. Calls that share a `locator` search each folder only once.
    """
    headers: list[tuple[Path, Quad]] = []
    for path in paths:
        yield from _noting_headers(Path(path), headers, prefixes)
    yield from read_imports(headers, map(Path, paths), prefixes, locator)


def read_imports(
    headers: Iterable[tuple[Path, Quad]],
    read: Iterable[Path] = (),
    prefixes: dict[str, str] | None = None,
    locator: Locator | None = None,
) -> Iterator[Quad]:
    """The statements of every ontology that the files already `read` import, each once.

    `headers` are those files' statements that name an ontology, its version or its imports.
    """
    found = list(headers)
    files = {path.resolve() for path in (*read, *(path for path, _ in found))}
    locator = locator or Locator()
    folders = list(dict.fromkeys(path.parent for path, _ in found))
    known: set[str] = set()
    wanted: deque[tuple[Path, str]] = deque()
    missing: list[tuple[Path, str]] = []
    while found or wanted:
        for path, quad in found:
            term = quad.subject if quad.predicate == RDF.type else quad.object
            if isinstance(term, NamedNode) and quad.predicate == OWL.imports:
                wanted.append((path, term.value))
            elif isinstance(term, NamedNode):
                known.add(same_ontology(term.value))
        found.clear()
        if wanted and same_ontology((entry := wanted.popleft())[1]) not in known:
            if not (file := locator.find(entry[1], [*folders, entry[0].parent])):
                missing.append(entry)
                continue
            known.add(same_ontology(entry[1]))
            if file.resolve() not in files:
                files.add(file.resolve())
                yield from _noting_headers(file, found, prefixes)
    for iri, path in {iri: path for path, iri in missing}.items():
        if same_ontology(iri) not in known:
            log.warning(
                "warning: %s imports <%s>, which is in no local file, so its axioms are left out. "
                "Save it in the same folder, or name its file in catalog-v001.xml.",
                path,
                iri,
            )


def _noting_headers(
    path: Path, headers: list[tuple[Path, Quad]], prefixes: dict[str, str] | None
) -> Iterator[Quad]:
    for quad in read_rdf(path, None if path.parent == ONTOLOGIES else prefixes):
        predicate = quad.predicate
        if predicate in _HEADER_LINKS or (predicate == RDF.type and quad.object == OWL.Ontology):
            headers.append((path, quad))
        yield quad
