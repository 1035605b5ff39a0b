"""An OntoED model as a `Detector`."""

from ontokit.population.detector import Detector, Setup
from ontokit.population.extractor import Extractor
from ontokit.population.model import Model
from ontokit.population.runtime import open_backend


class _Ontoed(Extractor):
    def __init__(self, setup: Setup) -> None:
        model = Model(setup.folder)
        self.ontology = ontology = setup.ontology or model.ontology()
        backend = open_backend(model, setup.device)
        known = model.config.columns_of(each.name for each in ontology.types)
        edited = setup.ontology is not None and not isinstance(ontology.source, str)
        new = None
        if edited or setup.examples is not None or len(known) < len(ontology.types):
            from ontokit.population.new_types import learn_types

            new = learn_types(model, backend, ontology, setup.examples)
        parts = ["ontoed", model.digest, new and new.digest, None if setup.links else "no-links"]
        self.id = "-".join(map(str, filter(None, parts)))
        super().__init__(
            backend, ontology, setup.links, new.revise if new else None, model.lexicon()
        )


def load_detector(setup: Setup) -> Detector:
    """The detector for the model in `setup.folder`."""
    return _Ontoed(setup)
