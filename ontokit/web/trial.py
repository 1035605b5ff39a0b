"""Tries the model on a text, and stores nothing."""

from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from ontokit.corpus import Document
from ontokit.graph import EventGraph

if TYPE_CHECKING:
    from ontokit.population import Populator

LONGEST_TEXT = 20_000


class Trial:
    """Reads as `populate` would for `graph`. The model is loaded when it is first needed."""

    def __init__(
        self, graph: EventGraph, model: str | Path | None = None, examples: Path | None = None
    ) -> None:
        self._graph, self._model, self._examples = graph, model, examples
        self._populator: Populator | None = None
        self._lock = Lock()

    def read(self, text: str) -> tuple[Document, str]:
        """What the model finds in `text`, and the model's id."""
        from ontokit.population import Populator

        with self._lock:
            if not self._populator or not self._populator.is_ready_for(self._graph):
                self._populator = Populator(
                    model=self._model, examples=self._examples, graph=self._graph
                )
            found = self._populator.extract(text) if text.strip() else Document("", text)
            return found, self._populator.model_id
