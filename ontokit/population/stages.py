"""What runs after the detector, on whole documents: it may need any part of their text."""

from collections.abc import Sequence
from typing import Protocol

from ontokit.corpus import Document
from ontokit.population.detector import Detector


class Stage(Protocol):
    """Fills in more fields of events. Several threads call it at once, and Ray pickles it."""

    id: str  # changes with anything that could change a result

    def apply(self, document: Document) -> Document:
        """The document with what the stage has found, whatever its neighbours."""


def apply_stages(stages: Sequence[Stage], document: Document) -> Document:
    """Each stage sees what those before it have found."""
    for stage in stages:
        document = stage.apply(document)
    return document


def model_id(detector: Detector, stages: Sequence[Stage]) -> str:
    """What a graph records of their work. When it changes, `populate` reads documents again."""
    return "+".join([detector.id, *(stage.id for stage in stages)])
