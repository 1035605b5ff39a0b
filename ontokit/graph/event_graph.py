"""The public face of a graph."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from ontokit.corpus import Document
from ontokit.graph.folder import Folder
from ontokit.graph.journal import by_batch, read_documents
from ontokit.graph.writer import Writer, writing
from ontokit.ontology import Ontology


class EventGraph:
    """The event graph in the folder `path`. Every call sees the graph as it is at that moment."""

    def __init__(self, path: str | Path = "kg") -> None:
        self.path = Path(path)
        self._folder = Folder(self.path)

    def exists(self) -> bool:
        """Whether the folder holds a graph yet."""
        return self._folder.exists()

    @property
    def ontology(self) -> Ontology:
        """The graph's ontology, with any edits made to its file."""
        return self._folder.ontology()

    def writer(self, ontology: Ontology, model_id: str) -> AbstractContextManager[Writer]:
        """Open the graph, or create it, to add what a model reads. Other writers wait."""
        return writing(self._folder, ontology, model_id)

    def documents(self) -> Iterator[Document]:
        """Every document with its events and relations."""
        self._folder.manifest()
        for batch, entries in by_batch(self._folder.journal.snapshot().documents.values()):
            yield from read_documents(batch, entries)
