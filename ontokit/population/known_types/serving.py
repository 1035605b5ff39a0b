"""Names a model's columns for the classes of an ontology."""

import logging

from ontokit.model.folder import ONTOLOGY, Model
from ontokit.ontology import Ontology
from ontokit.ontology.event_types import by_key, type_key
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.known_types.catalogue import Catalogue
from ontokit.population.known_types.lending import loans

log = logging.getLogger(__name__)


def approximate(model: Model, ontology: Ontology) -> set[str]:
    """The classes that take a head's events by a mapping that is only close."""
    if not any(each.mappings and not each.iri.startswith(BUILT_IN) for each in ontology.types):
        return set()
    return {name for name, loan in loans(Catalogue(model), ontology).items() if loan.approximate}


def served(model: Model, *ontologies: Ontology) -> Model:
    """The same model, with its columns named for the classes that take their events."""
    serving = model.serving(*ontologies)
    iris = (each.iri for ontology in ontologies for each in ontology.types)
    if model.config.ontology != ONTOLOGY and all(iri.startswith(BUILT_IN) for iri in iris):
        return serving  # There is no meaning to compare, so no thesaurus need be loaded.
    found = loans(Catalogue(model), *ontologies)
    keys = {type_key(name) for name, loan in found.items() if loan.heads or loan.warnings}
    for ontology in ontologies:  # Two classes with one key would be taken for one known type.
        by_key(each.name for each in ontology.types if type_key(each.name) in keys)
    for warning in (each for loan in found.values() for each in loan.warnings):
        log.warning("%s", warning)
    # Of several classes that share a column, the one that has it by IRI gives it its name.
    ordered = sorted(found.items(), key=lambda each: each[1].by != "IRI")
    serving.config = model.config.lending({name: loan.heads for name, loan in ordered})
    return serving
