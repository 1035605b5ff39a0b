"""An OntoED model as a `Detector`."""

import logging

from ontokit.errors import ModelError
from ontokit.population.detector import Detector, Setup
from ontokit.population.extractor import Extractor
from ontokit.population.model import Model
from ontokit.population.runtime import open_backend

log = logging.getLogger(__name__)


class _Ontoed(Extractor):
    def __init__(self, setup: Setup) -> None:
        model = Model(setup.folder)
        self.ontology = setup.ontology or model.ontology()
        self.id = f"ontoed-{model.digest}" + ("" if setup.links else "-no-links")
        super().__init__(open_backend(model, setup.device), self.ontology, setup.links)


def load_detector(setup: Setup) -> Detector:
    """The detector for the model in `setup.folder`."""
    detector = _Ontoed(setup)
    known = set(detector.names.values())
    unknown = [each.name for each in detector.ontology.types if each.name not in known]
    if not known:
        raise ModelError(f"the model knows no type of {detector.ontology.name}; train one for it")
    if unknown:
        log.warning("the model cannot find %d types: %s", len(unknown), ", ".join(unknown[:20]))
    return detector
