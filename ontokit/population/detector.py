"""What `Populator` needs of a detector and of the stages after it, and how one is made."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol

from ontokit.corpus import Document, Source
from ontokit.corpus.plain_text import VERSION, PlainDocument
from ontokit.errors import ModelError
from ontokit.model.encoding import Mapper
from ontokit.model.folder import CONFIG, SHIPPED
from ontokit.ontology import Ontology
from ontokit.ontology.digest import digest_lines
from ontokit.population.disjointness import Disjointness, rules_anything_out
from ontokit.population.places import Places
from ontokit.population.times import Times

# Each makes a `Detector` from a `Setup`, and is imported only for a model of its own.
_METHODS = {
    "ontoed": "ontokit.population.ontoed:OntoedDetector",
    "nugget": "ontokit.nugget:load_detector",
}


class Detector(Protocol):
    """A model at work under an ontology. Several threads call it at once."""

    ontology: Ontology
    id: str  # changes with anything that could change a result, the ontology aside

    def extract(
        self, documents: Sequence[Document], given: bool = False, mapper: Mapper = map
    ) -> list[Document]:
        """Each document with its events in text order, and its links, whatever its neighbours.

        With `given` they keep their triggers, and one that has no type gets the likeliest.
        `mapper` is a `map` that may use several cores.
        """


class Stage(Protocol):
    """Fills in more fields of events, after the detector. Threads share it, and Ray pickles it."""

    @property
    def id(self) -> str:
        """It changes with anything that could change a result."""

    def apply(self, document: Document) -> Document:
        """A whole document, never a section, with what the stage finds in it alone."""


@dataclass(frozen=True)
class Setup:
    """Which detector to make. With no `ontology`, it has the one that it was trained for."""

    folder: Path = SHIPPED
    ontology: Ontology | None = None
    links: bool = True
    examples: Source | None = None
    device: str = "cpu"
    stages: Sequence[Stage] = ()

    def load(self) -> Detector:
        """The detector, made by the method that the folder's config names."""
        method = "ontoed"  # It also says what is wrong with a folder that holds no model.
        with suppress(OSError, ValueError, KeyError, TypeError):
            method = str(json.loads((self.folder / CONFIG).read_bytes())["method"])
        if method not in _METHODS:
            raise ModelError(f"{self.folder / CONFIG} names the unknown method {method!r}")
        detector: Detector = resolve_name(_METHODS[method])(self)
        return detector


class Stages:
    """All that follows `detector`: the built-in stages, and then the user's `own`."""

    def __init__(self, detector: Detector, own: Sequence[Stage] = ()) -> None:
        ontology = detector.ontology
        checks = [Disjointness(ontology)] if rules_anything_out(ontology) else []
        self._built_in: list[Stage] = [*checks, Places(), Times(ontology)]
        self._detector_id, self._own = detector.id, own

    @property
    def model_id(self) -> str:
        """What a graph records of a reading. If it changes, `populate` reads documents again."""
        digest = digest_lines([f"plain-{VERSION}", *(stage.id for stage in self._built_in)])[:6]
        return "+".join([f"{self._detector_id}-{digest}", *(stage.id for stage in self._own)])

    def apply(self, plain: PlainDocument, found: Document) -> Document:
        """Finishes what was `found` in a whole `plain.document`, and gives it the stored text.

        The built-in stages read the plain words, as the detector does.
        """
        for stage in self._built_in:
            found = stage.apply(found)
        found = plain.as_stored(found)
        for stage in self._own:
            found = stage.apply(found)
        return found
