"""An OntoED model as a `Detector`."""

import logging
from collections.abc import Iterable

from ontokit.model.folder import Model
from ontokit.model.onnx_backend import open_backend
from ontokit.ontology import Ontology
from ontokit.ontology.event_types import by_key, type_key
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.detector import Setup
from ontokit.population.extractor import Extractor

log = logging.getLogger(__name__)


class OntoedDetector(Extractor):
    def __init__(self, setup: Setup) -> None:
        model = Model(setup.folder)
        self.ontology = ontology = setup.ontology or model.ontology()
        model = model.serving(ontology)
        backend = open_backend(model, setup.device)
        known = model.config.columns_of(each.name for each in ontology.types)
        edited = setup.ontology is not None and not isinstance(ontology.source, str)
        if edited:
            _check_known(ontology, known, model)
        new = None
        if edited or setup.examples is not None or len(known) < len(ontology.types):
            from ontokit.population.new_types import learn_types

            new = learn_types(model, backend, ontology, setup.examples)
        revise = new.revise if new else None
        super().__init__(backend, ontology, setup.links, revise, model.lexicon())
        digests = [model.digest, new and new.digest, self.arguments and self.arguments.digest]
        parts = ["ontoed", *digests, None if setup.links else "no-links"]
        self.id = "-".join(map(str, filter(None, parts)))


def _check_known(ontology: Ontology, known: Iterable[str], model: Model) -> None:
    """The model knows a type by its name alone, which a user's class may have by chance."""
    doubtful = [
        each
        for each in map(ontology.type, by_key(known).values())
        if not each.iri.startswith(BUILT_IN) and type_key(each.label) != type_key(each.name)
    ]
    trained = {each.iri for each in model.ontology().types} if doubtful else set()
    for each in doubtful:
        if each.iri not in trained:
            log.warning(
                "%s, labelled %r, is taken for the model's own type of that name; "
                "if it means something else, rename the class",
                each.name,
                each.label,
            )
