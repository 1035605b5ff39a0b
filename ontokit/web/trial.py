"""Tries the model on a text, and stores nothing."""

from collections.abc import Collection
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from ontokit.corpus import Document
from ontokit.errors import CorpusError
from ontokit.graph import EventGraph
from ontokit.notices import noted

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
        self._warnings: list[str] = []  # Those of loading it.
        self._lock = Lock()

    def read(self, text: str, readers: Collection[str]) -> tuple[Document, str, list[str]]:
        """What the model finds in `text`, the model's id, and what `populate` would warn of.

        `readers` are the ids of the models that read the graph's documents.
        """
        from ontokit.population import Populator

        if len(text) > LONGEST_TEXT:
            raise CorpusError(
                f"this text has {len(text):,} characters, and at most {LONGEST_TEXT:,} can be "
                "tried; `ontokit populate` reads a text of any length"
            )
        with self._lock, noted() as warnings:
            if not self._populator or not self._populator.is_ready_for(self._graph):
                with noted() as self._warnings:
                    self._populator = Populator(
                        model=self._model, examples=self._examples, graph=self._graph
                    )
            found = self._populator.extract(text) if text.strip() else Document("", text)
            model = self._populator.model_id
            # A warning about a record starts with its place in its file, and this text is in none.
            own = (each.removeprefix("record 1: ") for each in warnings)
            said = [*self._warnings, *own, self.difference(model, readers)]
        return found, model, list(dict.fromkeys(filter(None, said)))

    def difference(self, model: str, readers: Collection[str]) -> str | None:
        """Why the graph's documents may show other events than a trial does."""
        if not readers or model in readers:
            return None
        # An id starts with the method and the digest of the model's folder.
        if model.split("-")[:2] not in (each.split("-")[:2] for each in readers):
            way = "without `--model`" if self._model else "with its `--model`"
            return f"another model read the graph's documents; to try that one, serve {way}"
        way = "without `--examples`" if self._examples else "with the same `--examples`"
        return (
            "the graph's documents were read with other examples, ontology or options; "
            f"serve {way}, or populate them again"
        )
