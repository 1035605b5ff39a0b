"""Finds the local file that holds an imported ontology."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

from pyoxigraph import NamedNode

from ontokit.errors import OntologyError
from ontokit.ontology.reader import read_rdf
from ontokit.ontology.vocabulary import BUILT_IN, OWL, RDF, XML_BASE
from ontokit.resources import ONTOLOGIES

_CATALOG = "catalog-v001.xml"
EXTENSIONS = {
    ".owl",
    ".rdf",
    ".rdfs",
    ".xml",
    ".owx",
    ".ofn",
    ".omn",
    ".ttl",
    ".n3",
    ".nt",
    ".nq",
    ".trig",
    ".jsonld",
}
# How far into a neighbouring file to look for its ontology IRI; it may be a huge data file.
_HEADER_WITHIN = 50_000


def built_ins() -> dict[str, Path]:
    """The files of the ontologies that ship with ontokit, by name."""
    return {path.stem: path for path in sorted(ONTOLOGIES.glob("*.ttl"))}


def same_ontology(iri: str) -> str:
    """People write an ontology's IRI with and without its namespace's last character."""
    return iri.rstrip("#/")


class Locator:
    """Finds imports, and remembers what it has seen of each folder."""

    def __init__(self) -> None:
        self._declared: dict[Path, set[str]] = {}

    def find(self, iri: str, folders: Iterable[Path]) -> Path | None:
        """The file for `iri`, if there is one."""
        candidates = self._candidates(dict.fromkeys(folders), iri)
        return next((path for path in candidates if path and path.is_file()), None)

    def _candidates(self, folders: Iterable[Path], iri: str) -> Iterator[Path | None]:
        for folder in folders:
            yield from _from_catalog(folder / _CATALOG, iri, set())
        if iri.startswith(BUILT_IN):
            yield built_ins().get(same_ontology(iri).removeprefix(BUILT_IN))
        yield _local_file(iri)
        name = Path(unquote(urlsplit(iri).path)).name
        nearby = [
            path
            for folder in folders
            for path in folder.iterdir()
            if Path(path.name.removesuffix(".gz")).suffix.lower() in EXTENSIONS and path.is_file()
        ]
        # The smallest first: a closure or an export beside an ontology repeats its header.
        nearby.sort(
            key=lambda path: (name not in (path.name, path.stem), path.stat().st_size, path)
        )
        yield from (path for path in nearby if same_ontology(iri) in self._names(path))
        yield from (
            path
            for path in nearby
            if name == path.name or (name == path.stem and not self._names(path))
        )

    def _names(self, path: Path) -> set[str]:
        """The IRI and version IRI of the first ontology in a file."""
        if path not in self._declared:
            quads = []
            # A neighbour that cannot be read is no concern of this import.
            with suppress(OntologyError):
                for quad in islice(read_rdf(path), _HEADER_WITHIN):
                    if quad.object == OWL.Ontology or quad.predicate == OWL.versionIRI:
                        quads.append(quad)
            names = [quad.subject for quad in quads if quad.predicate == RDF.type][:1]
            versions = [q.object for q in quads if q.predicate != RDF.type and q.subject in names]
            self._declared[path] = {
                same_ontology(term.value)
                for term in (*names, *versions)
                if isinstance(term, NamedNode)
            }
        return self._declared[path]


def _from_catalog(catalog: Path | None, iri: str, seen: set[Path]) -> Iterator[Path | None]:
    """Where an OASIS XML catalog, as Protégé writes them, says that `iri` is."""
    if not catalog or not catalog.is_file() or catalog.resolve() in seen:
        return
    seen.add(catalog.resolve())
    try:
        entries = [(ElementTree.parse(catalog).getroot(), catalog.absolute().as_uri())]
    except ElementTree.ParseError as error:
        raise OntologyError(f"{catalog}: {error}") from None
    for entry, outer in entries:
        base = urljoin(outer, entry.get(XML_BASE, ""))
        entries += [(child, base) for child in entry]
        if same_ontology(entry.get("name", "")) == same_ontology(iri):
            yield _local_file(urljoin(base, entry.get("uri", "").replace("\\", "/")))
        elif (start := entry.get("uriStartString")) and iri.startswith(start):
            yield _local_file(urljoin(base, entry.get("rewritePrefix", "")) + iri[len(start) :])
        elif following := entry.get("catalog"):
            yield from _from_catalog(_local_file(urljoin(base, following)), iri, seen)


def _local_file(iri: str) -> Path | None:
    parts = urlsplit(iri)
    if parts.scheme != "file" or parts.netloc not in ("", "localhost") or parts.path[:2] == "//":
        return None
    # A Windows drive follows a slash in an IRI.
    return Path(unquote(parts.path[1:] if parts.path[2:3] == ":" else parts.path))
