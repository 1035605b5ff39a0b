"""An OntoED model as a `Detector`."""

from ontokit.model.folder import Model
from ontokit.model.onnx_backend import open_backend
from ontokit.population.detector import Setup
from ontokit.population.extractor import Extractor
from ontokit.population.known_types import approximate, served
from ontokit.population.stored_examples import with_stored_examples


class OntoedDetector(Extractor):
    def __init__(self, setup: Setup) -> None:
        model = Model(setup.folder)
        self.ontology = ontology = setup.ontology or model.default_ontology()
        examples = with_stored_examples(model, ontology, setup.examples)
        close, model = approximate(model, ontology), served(model, ontology)
        backend = open_backend(model, setup.device)
        known = model.config.columns_of(each.name for each in ontology.types)
        edited = setup.ontology is not None and not isinstance(ontology.source, str)
        new = None
        if edited or examples is not None or len(known) < len(ontology.types):
            from ontokit.population.new_types import learn_types

            new = learn_types(model, backend, ontology, examples)
        revise = new.revise if new else None
        super().__init__(backend, ontology, setup.links, revise, model.lexicon(), close)
        digests = [model.digest, new and new.digest, self.arguments and self.arguments.digest]
        parts = ["ontoed", *digests, None if setup.links else "no-links"]
        self.id = "-".join(map(str, filter(None, parts)))
