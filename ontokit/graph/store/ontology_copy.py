"""A graph's own copy of its ontology, and how the graph follows edits to the ontology's file."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from ontokit.atomic import replacing
from ontokit.errors import GraphError, OntologyError
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal_files import damaged
from ontokit.graph.store.manifest import Manifest
from ontokit.graph.store.paths import relative
from ontokit.graph.store.subtraction import subtract
from ontokit.ontology import Ontology
from ontokit.ontology.digest import digest_triples
from ontokit.ontology.files.locator import built_ins
from ontokit.ontology.vocabulary import BUILT_IN, OWL, RDF

log = logging.getLogger(__name__)

_IS_ONTOLOGY = f" {RDF.type} {OWL.Ontology} .\n".encode()
_BLANK = re.compile(rb"_:\w+")


def current_ontology(folder: Folder) -> Ontology:
    """The graph's ontology, with any edit made to its file since it was last read."""
    manifest = folder.manifest()
    source = (folder.path / manifest.file).resolve() if manifest.file else manifest.built_in
    if isinstance(source, Path) and not source.is_file():
        log.warning("%s is gone; using the graph's copy of that ontology", source)
        source = None
    if source is None:
        return _stored(folder, manifest)
    root = manifest.root
    ontology = Ontology.load(source, root) if isinstance(source, Path) else _built_in(source, root)
    if ontology.digest != manifest.digest:
        in_place = manifest.seen_at == str(source)
        if manifest.file and not _is_version(old := _stored(folder, manifest), ontology, in_place):
            log.warning("%s is another ontology than the graph's; using the graph's copy", source)
            return old
        log.info("the ontology %s has changed; the graph now follows the new version", source)
        if folder.writable:
            adopt(folder, ontology)
        _report_lost_types(folder, ontology)
    return ontology


@cache
def _built_in(name: str, root: str | None) -> Ontology:
    """No one edits it, and a server looks at its graph for every request."""
    return Ontology.load(name, root)


def _is_version(old: Ontology, new: Ontology, same_file: bool) -> bool:
    """Whether `new` is `old` edited or extended, rather than an unrelated ontology."""
    if {each.iri for each in old.types} <= {each.iri for each in new.classes}:
        return True
    own = [each for each in old.types if not each.iri.startswith(BUILT_IN)] or old.types
    shares_names = not {each.name for each in own}.isdisjoint(each.name for each in new.classes)
    # Editors suggest the same namespace to everyone, so each sign alone could be chance.
    return sum([old.namespace == new.namespace, shares_names, same_file]) >= 2


def adopt(folder: Folder, ontology: Ontology) -> None:
    """Make `ontology` the graph's own, and follow the file that it came from."""
    schema(folder, ontology)
    if ontology.source is None and folder.exists():
        stored = version(folder, folder.manifest().digest)
        if stored and stored.digest == ontology.digest:
            return  # This is the graph's copy, standing in for a file that may come back.
    file = ontology.source if isinstance(ontology.source, Path) else None
    folder.update(
        name=ontology.name,
        digest=ontology.digest,
        root=ontology.root,
        built_in=str(ontology.source) if ontology.source in built_ins() else None,
        file=relative(file, folder.path.resolve()) if file else None,
        seen_at=str(file) if file else None,
        prefixes=dict(ontology.declared_prefixes),
    )


def schema(folder: Folder, ontology: Ontology) -> bytes:
    """The ontology as N-Triples, from the copy, in which its blank nodes keep their labels.

    A copy that is missing or damaged is written again.
    """
    path = _path(folder, ontology.digest)
    fresh = serialize(ontology.triples, format=RdfFormat.N_TRIPLES) or b""
    if path.is_file() and _unlabelled(stored := path.read_bytes()) == _unlabelled(fresh):
        return stored
    if folder.writable:
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as stream:
            stream.write(fresh)
    return fresh


def without_ontologies(triples: bytes, ontologies: Iterable[bytes]) -> bytes:
    """Some N-Triples, less those of each ontology that they import or are an export of."""
    if _IS_ONTOLOGY not in triples:
        return triples
    headers = {line for line in triples.splitlines(True) if line.endswith(_IS_ONTOLOGY)}
    return subtract(triples, (x for x in ontologies if any(line in x for line in headers)))


def every_version(folder: Folder) -> Iterator[bytes]:
    """Each version of the ontology that the graph has had, as N-Triples."""
    return map(Path.read_bytes, (folder.path / "ontology").glob("*.nt"))


def version(folder: Folder, digest: str) -> Ontology | None:
    """The version of the graph's ontology that had this digest, if its copy is whole."""
    with suppress(GraphError, OntologyError):
        return _stored(folder, replace(folder.manifest(), digest=digest))
    return None


def detects_alike(folder: Folder, ontology: Ontology) -> Callable[[str], bool]:
    """A test of whether the version with some digest gives a detector all that `ontology` does."""

    @cache
    def test(digest: str) -> bool:
        if digest == ontology.digest:
            return True
        other = version(folder, digest)
        return other is not None and other.detection_digest == ontology.detection_digest

    return test


def _stored(folder: Folder, manifest: Manifest) -> Ontology:
    path = _path(folder, manifest.digest)
    try:
        triples = [quad.triple for quad in parse(path=path)]
    except (FileNotFoundError, SyntaxError) as error:
        raise damaged(path, error) from None
    if digest_triples(triples, manifest.root or "") != manifest.digest:
        raise damaged(path, "it is not the ontology that was stored")
    return Ontology(manifest.name, triples, manifest.root, declared_prefixes=manifest.prefixes)


def _path(folder: Folder, digest: str) -> Path:
    return folder.path / "ontology" / f"{digest[:24]}.nt"


def _unlabelled(triples: bytes) -> list[bytes]:
    return sorted(_BLANK.sub(b"_:", triples).splitlines())


def _report_lost_types(folder: Folder, ontology: Ontology) -> None:
    batches = {entry.batch for entry in folder.journal.snapshot().documents.values()}
    known = {each.iri for each in ontology.classes}
    if lost := {name for b in batches for name, iri in b.types.items() if iri not in known}:
        log.warning(
            "it no longer has %s; events keep such a type until they are populated again",
            ", ".join(sorted(lost)),
        )
