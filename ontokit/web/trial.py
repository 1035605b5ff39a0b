"""Tries the model on a text, and stores nothing."""

from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from ontokit.corpus import Document
from ontokit.ontology import Ontology

if TYPE_CHECKING:
    from ontokit.population import Populator

LONGEST_TEXT = 20_000


class Trial:
    """The model in the folder `model`, or our own. It is loaded when it is first needed."""

    def __init__(self, model: Path | None = None, examples: Path | None = None) -> None:
        self._model, self._examples = model, examples
        self._populator: Populator | None = None
        self._lock = Lock()

    def read(self, text: str, ontology: Ontology) -> tuple[Document, str]:
        """What the model finds in `text`, and the model's id."""
        from ontokit.population import Populator

        with self._lock:
            if not self._populator or self._populator.ontology.digest != ontology.digest:
                self._populator = Populator(ontology, self._model, examples=self._examples)
            found = self._populator.extract(text) if text.strip() else Document("", text)
            return found, self._populator.model_id
