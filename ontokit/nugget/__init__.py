"""The event nugget system of Luo et al. (TAC KBP 2015): an ensemble of small, classical models.

It needs the extra `nugget`, which nothing imports until one of these functions is called.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ontokit.corpus import Source
from ontokit.errors import ModelError
from ontokit.extras import missing_extra
from ontokit.nugget.settings import Settings
from ontokit.ontology import Ontology

if TYPE_CHECKING:
    from ontokit.nugget.detector import NuggetDetector
    from ontokit.population.detector import Setup

__all__ = ["Settings", "load_detector", "train"]


def train(
    *sources: Source,
    output: str | Path,
    dev: Sequence[Source] | str | Path = (),
    ontology: Ontology | str | Path | Sequence[Ontology | str | Path] = "ontoevent",
    settings: object = None,
) -> Path:
    """Train on labelled records, and write to `output` a model that `Populator` loads.

    Without `dev`, a tenth of the records take its place. Called again with the same records, after
    an interruption or to add an OntoED member, it keeps the members that were finished.
    """
    _need_extra()
    from ontokit.nugget.training import fit

    if not isinstance(settings := settings or Settings(), Settings):
        raise ModelError("the nugget method takes an `ontokit.nugget.Settings`")
    named = [ontology] if isinstance(ontology, Ontology | str | Path) else ontology
    if len(named) != 1:
        raise ModelError("a nugget model is trained for one ontology")
    chosen = named[0] if isinstance(named[0], Ontology) else Ontology.load(named[0])
    fit(sources, [dev] if isinstance(dev, str | Path) else dev, chosen, Path(output), settings)
    return Path(output)


def load_detector(setup: "Setup") -> "NuggetDetector":
    """The detector for the model in `setup.folder`."""
    _need_extra()
    from ontokit.nugget.detector import NuggetDetector

    return NuggetDetector(setup)


def _need_extra() -> None:
    if not all(map(find_spec, ("torch", "spacy", "sklearn", "pycrfsuite"))):
        raise ModelError(missing_extra("the nugget method", "nugget"))
