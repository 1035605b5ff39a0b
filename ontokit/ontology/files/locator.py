"""Finds the local file that holds an imported ontology."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

from pyoxigraph import NamedNode

from ontokit.errors import OntologyError
from ontokit.ontology.digest import digest_triples
from ontokit.ontology.files.reader import read_rdf
from ontokit.ontology.vocabulary import BUILT_IN, DCTERMS, OWL, RDF, XML_BASE
from ontokit.resources import ONTOLOGIES

log = logging.getLogger(__name__)

_CORE = NamedNode(BUILT_IN + "core")
_CATALOG = "catalog-v001.xml"
_OWL_EXTENSIONS = {".owl", ".rdf", ".rdfs", ".xml", ".owx", ".ofn", ".omn"}
EXTENSIONS = _OWL_EXTENSIONS | {".ttl", ".n3", ".nt", ".nq", ".trig", ".jsonld"}
# How far into a neighbouring file to look for its ontology IRI; it may be a huge data file.
_HEADER_WITHIN = 50_000


def built_ins() -> dict[str, Path]:
    """The files of the ontologies that ship with ontokit, by name."""
    return {path.stem: path for path in sorted(ONTOLOGIES.glob("*.ttl"))}


def same_ontology(iri: str) -> str:
    """An ontology's IRI without the final `#` or `/`, which people write or omit at will."""
    return iri.rstrip("#/")


@dataclass(frozen=True)
class _Header:
    """What a file says that it is."""

    # The IRI and version IRI of its first ontology.
    names: frozenset[str]
    # An export or a closure repeats an ontology's header, but holds the core in full.
    merged: bool


class Locator:
    """Finds imports. It lists each folder once, and looks into each of their files at most once."""

    def __init__(self) -> None:
        self._listing = cache(_rdf_files)
        self._header = cache(_header)
        self._catalog = cache(_catalog_entries)
        self._declaring = cache(self._by_declared_name)
        self._found: dict[tuple[str, tuple[Path, ...]], Path | None] = {}
        self.located: set[str] = set()  # The real path of each file that `find` has given.

    def find(self, iri: str, folders: Iterable[Path]) -> Path | None:
        """The file for `iri`, if there is one. Raises if it could be one of several that differ."""
        key = iri, tuple(dict.fromkeys(folders))
        if key not in self._found:
            files = (path for path in self._candidates(*key) if path and path.is_file())
            self._found[key] = next(files, None)
        if found := self._found[key]:
            self.located.add(os.path.realpath(found))
        return found

    def _candidates(self, iri: str, folders: tuple[Path, ...]) -> Iterator[Path | None]:
        for folder in folders:
            yield from self._from_catalog(folder / _CATALOG, iri, set())
        if iri.startswith(BUILT_IN):
            yield built_ins().get(same_ontology(iri).removeprefix(BUILT_IN))
        yield _local_file(iri)
        name, wanted = Path(unquote(urlsplit(iri).path)).name, same_ontology(iri)
        named = [path for folder in folders for path in self._listing(folder).get(name, ())]
        # A file that has both the IRI and its name spares a look into every other file.
        if found := _the_one(iri, self._originals(named, wanted)):
            self._mention_rivals(found, iri)
            yield found
        declaring = [path for each in folders for path in self._declaring(each).get(wanted, ())]
        yield _the_one(iri, self._originals(declaring, wanted) or declaring)
        yield _the_one(iri, [path for path in named if path.name == name])
        yield _the_one(iri, [path for path in named if not self._header(path).names])

    def _originals(self, files: Iterable[Path], name: str) -> list[Path]:
        headers = ((path, self._header(path)) for path in files)
        return [path for path, header in headers if name in header.names and not header.merged]

    def _mention_rivals(self, chosen: Path, iri: str) -> None:
        """Say so if a file such as `name-v2.ttl` or `name (1).ttl` is passed over."""
        listing = self._listing(chosen.parent)
        similar = {path for name in listing if chosen.stem in name for path in listing[name]}
        if others := self._originals(sorted(similar - {chosen}), same_ontology(iri)):
            log.warning(
                "the import <%s> is read from %s, which has its name, and not from %s",
                iri,
                chosen,
                " or ".join(path.name for path in others),
            )

    def _by_declared_name(self, folder: Path) -> dict[str, list[Path]]:
        files = defaultdict(list)
        for path in {path for paths in self._listing(folder).values() for path in paths}:
            for name in self._header(path).names:
                files[name].append(path)
        return files

    def _from_catalog(
        self, catalog: Path | None, iri: str, seen: set[Path]
    ) -> Iterator[Path | None]:
        """Where an OASIS XML catalog, as Protégé writes them, says that `iri` is."""
        if not catalog or not catalog.is_file() or catalog.resolve() in seen:
            return
        seen.add(catalog.resolve())
        for entry, base in self._catalog(catalog):
            if same_ontology(entry.get("name", "")) == same_ontology(iri):
                yield _local_file(urljoin(base, entry.get("uri", "").replace("\\", "/")))
            elif (start := entry.get("uriStartString")) and iri.startswith(start):
                yield _local_file(urljoin(base, entry.get("rewritePrefix", "")) + iri[len(start) :])
            elif following := entry.get("catalog"):
                yield from self._from_catalog(_local_file(urljoin(base, following)), iri, seen)


def _rdf_files(folder: Path) -> dict[str, list[Path]]:
    """A folder's RDF files, by their names with and without the extension."""
    files = defaultdict(list)
    for path in folder.iterdir():
        if Path(path.name.removesuffix(".gz")).suffix.lower() in EXTENSIONS and path.is_file():
            files[path.name].append(path)
            files[path.stem].append(path)
    return files


def _header(path: Path) -> _Header:
    ontologies, versions, has_core = [], [], False
    # A neighbour that cannot be read is no concern of this import.
    with suppress(OntologyError):
        for quad in islice(read_rdf(path), _HEADER_WITHIN):
            if quad.predicate == RDF.type and quad.object == OWL.Ontology:
                ontologies.append(quad.subject)
            elif quad.predicate == OWL.versionIRI:
                versions.append(quad)
            elif quad.predicate == DCTERMS.title and quad.subject == _CORE:
                has_core = True
    first = ontologies[:1]
    terms = [*first, *(quad.object for quad in versions if quad.subject in first)]
    names = frozenset(same_ontology(term.value) for term in terms if isinstance(term, NamedNode))
    return _Header(names, merged=has_core)


def _the_one(iri: str, files: list[Path]) -> Path | None:
    """Any of `files`, provided that they all say the same."""
    files = sorted(files)
    if len(files) > 1 and len({digest_triples(q.triple for q in read_rdf(f)) for f in files}) > 1:
        raise OntologyError(
            f"the import <{iri}> could be {' or '.join(map(str, files))}, which differ. Move all "
            f"but one to another folder, or name the right one in {_CATALOG}"
        )
    return files[0] if files else None


def _catalog_entries(catalog: Path) -> list[tuple[ElementTree.Element, str]]:
    """Each element of a catalog, with the base of its relative IRIs."""
    try:
        root = ElementTree.parse(catalog).getroot()
    except ElementTree.ParseError as error:
        raise OntologyError(f"{catalog}: {error}") from None
    entries = [(root, urljoin(catalog.absolute().as_uri(), root.get(XML_BASE, "")))]
    for entry, base in entries:
        entries += [(child, urljoin(base, child.get(XML_BASE, ""))) for child in entry]
    return entries


def _local_file(iri: str) -> Path | None:
    parts = urlsplit(iri)
    if parts.scheme != "file" or parts.netloc not in ("", "localhost") or parts.path[:2] == "//":
        return None
    # A Windows drive follows a slash in an IRI.
    return Path(unquote(parts.path[1:] if parts.path[2:3] == ":" else parts.path))
