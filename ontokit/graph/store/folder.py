"""A graph's folder: where its parts are, and its locks."""

import os
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ontokit.errors import GraphError
from ontokit.graph.store.journal import Journal
from ontokit.graph.store.locks import hold
from ontokit.graph.store.manifest import (
    MANIFEST,
    Manifest,
    has_data,
    read_manifest,
    update_manifest,
)


class Folder:
    """The folder at `path`, which need not exist or hold a graph yet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = Journal(path / "journal")
        self.parts = [path / name for name in ("locks", "journal", "ontology", "examples", "cache")]

    def exists(self) -> bool:
        """Whether the folder holds a graph, even a damaged one."""
        return (self.path / MANIFEST).is_file() or has_data(self.path)

    @property
    def home(self) -> str:
        """The absolute path, which the journal keeps to find users' files again after a move."""
        return os.path.realpath(self.path)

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
        """Keep writers from erasing records, so that a view made in this block can be read."""
        self.manifest()
        return self.lock("export", "a writer to erase old records in", shared=True)

    def deciding(self, what: str) -> AbstractContextManager[None]:
        """Keep other reviewers out between a look at the graph and a decision of this kind."""
        self.manifest()
        self.prepare()
        return self.lock(what, "another decision on")

    def prepare(self) -> None:
        """Make a graph's subfolders. Refuses a folder of other files, or a newer format."""
        if self.exists():
            self.manifest()
            if not self.writable:
                raise GraphError(f"{self.path} is read-only, so it cannot be changed")
        ours = self.exists() or (self.path / "locks").is_dir()
        if not ours and self.path.exists() and (self.path.is_file() or any(self.path.iterdir())):
            raise GraphError(f"{self.path} is neither a graph nor empty; choose another --graph")
        for part in self.parts:
            part.mkdir(parents=True, exist_ok=True)

    def manifest(self) -> Manifest:
        """The manifest as it is on disk."""
        return read_manifest(self.path)

    def update(self, **changes: Any) -> None:
        """Change some fields of the manifest, or write the first one."""
        update_manifest(self.path, **changes)
