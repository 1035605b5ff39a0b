"""A graph's folder: its manifest, its journal and its copy of the ontology."""

import json
import logging
import os
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyoxigraph import RdfFormat, parse, serialize

from ontokit.atomic import replacing
from ontokit.errors import GraphError
from ontokit.graph.journal import Journal
from ontokit.graph.locks import hold
from ontokit.ontology import Ontology
from ontokit.ontology.locator import built_ins

log = logging.getLogger(__name__)

FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    """Which ontology the graph has, and whether the graph is kept closed under it.

    The ontology came from `built_in`, from `file` (relative to the folder), or from neither.
    """

    name: str
    digest: str
    root: str | None
    built_in: str | None
    file: str | None
    closed: bool = False
    correlated: bool = False
    format: int = FORMAT


class Folder:
    """Where a graph's files are, and the only code that changes its manifest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = Journal(path / "journal")
        self.parts = (path / "locks", self.journal.path, path / "ontology", path / "cache")
        self._manifest = path / "manifest.json"

    def exists(self) -> bool:
        return self._manifest.is_file()

    @property
    def writable(self) -> bool:
        return os.access(self.path, os.W_OK)

    @property
    def cache(self) -> Path:
        """Where derived data is kept. That of a read-only graph lasts as long as this object."""
        return self.path / "cache" if self.writable else Path(self._scratch.name)

    @cached_property
    def _scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="ontokit-", ignore_cleanup_errors=True)

    def lock(
        self, name: str, waiting_for: str, *, shared: bool = False
    ) -> AbstractContextManager[None]:
        """Hold one of the folder's locks. A read-only folder has no room for one."""
        if not self.writable:
            return nullcontext()
        return hold(self.path / "locks" / name, f"{waiting_for} {self.path}", shared=shared)

    def exporting(self) -> AbstractContextManager[None]:
        """Keep a writer from erasing the records that a view made in this block stands for."""
        self.manifest()
        return self.lock("export", "a writer to erase old records in", shared=True)

    def prepare(self) -> None:
        """Make room for a graph, but never among the user's own files or in another format's."""
        if self.exists():
            self.manifest()
        ours = self.exists() or (self.path / "locks").is_dir()
        if not ours and self.path.exists() and (self.path.is_file() or any(self.path.iterdir())):
            raise GraphError(f"{self.path} is neither a graph nor empty; choose another --graph")
        for part in self.parts:
            part.mkdir(parents=True, exist_ok=True)

    def manifest(self) -> Manifest:
        """The manifest as it is on disk."""
        if not self.exists():
            raise GraphError(
                f"there is no graph in {self.path}: run `ontokit populate` or `ontokit load` "
                "first, or name its folder with --graph"
            )
        try:
            fields = json.loads(self._manifest.read_bytes())
            if fields["format"] != FORMAT:
                raise GraphError(
                    f"{self.path} has format {fields['format']}; this ontokit reads format {FORMAT}"
                )
            return Manifest(**fields)
        except (ValueError, TypeError, KeyError) as error:
            raise GraphError(f"{self._manifest} is not a graph's manifest: {error}") from None

    def update(self, **changes: Any) -> None:
        """Change some fields of the manifest, or write the first one."""
        with self.lock("manifest", "another process to update"):
            old = self.manifest() if self.exists() else None
            new = replace(old, **changes) if old else Manifest(**changes)
            if new != old:
                with replacing(self._manifest) as stream:
                    stream.write(json.dumps(asdict(new), indent=2).encode() + b"\n")

    def adopt(self, ontology: Ontology) -> None:
        """Make `ontology` the graph's own, and follow the file that it came from."""
        if not (copy := self.ontology_copy(ontology.digest)).exists():
            with replacing(copy) as stream:
                serialize(ontology.triples, stream, RdfFormat.N_TRIPLES)
        source = ontology.source
        self.update(
            name=ontology.name,
            digest=ontology.digest,
            root=ontology.root,
            built_in=str(source) if source in built_ins() else None,
            file=os.path.relpath(source, self.path.resolve()) if isinstance(source, Path) else None,
        )

    def ontology(self) -> Ontology:
        """The graph's ontology, with any edit made to its file since it was last read."""
        manifest = self.manifest()
        source: str | Path | None = manifest.built_in
        if manifest.file:
            source = (self.path / manifest.file).resolve()
            if not source.is_file():
                log.warning("%s is gone; using the graph's copy of that ontology", source)
                source = None
        if source is None:
            quads = parse(path=self.ontology_copy(manifest.digest))
            return Ontology(manifest.name, (quad.triple for quad in quads), manifest.root)
        ontology = Ontology.load(source, manifest.root)
        if ontology.digest != manifest.digest:
            log.info("the ontology %s has changed; the graph now follows the new version", source)
            self.adopt(ontology)
            self._report_lost_types(ontology)
        return ontology

    def _report_lost_types(self, ontology: Ontology) -> None:
        batches = {entry.batch for entry in self.journal.snapshot().documents.values()}
        known = {each.iri for each in ontology.classes}
        if lost := {name for b in batches for name, iri in b.types.items() if iri not in known}:
            log.warning(
                "it no longer has %s; events keep such a type until they are populated again",
                ", ".join(sorted(lost)),
            )

    def ontology_copy(self, digest: str) -> Path:
        """Where one version of the ontology is kept, with its imports."""
        return self.path / "ontology" / f"{digest[:24]}.nt"
