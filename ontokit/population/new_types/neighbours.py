"""What a new type's known neighbours in the ontology say of it (OntoED's Eq 6)."""

from collections.abc import Mapping

import numpy as np

from ontokit.model.folder import Model
from ontokit.model.pieces import Floats
from ontokit.model.weights import Tensors
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK
from ontokit.population.new_types.vectors import unit
from ontokit.reasoning.lifting.type_links import links_among, type_relations


def neighbours(ontology: Ontology, known: Mapping[str, int]) -> dict[str, list[tuple[str, int]]]:
    """For each new type, each known type that links to it: the relation, and the type's column."""
    new = {each.iri: each for each in ontology.types if each.name not in known}
    old = {each.iri: each for each in ontology.types if each.name in known}
    found: dict[str, list[tuple[str, int]]] = {each.name: [] for each in new.values()}
    for head, relation, tail in links_among(ontology.triples, type_relations(ontology)):
        if head in old and tail in new:
            found[new[tail].name].append((relation, known[old[head].name]))
    for each in new.values():
        for other in old.values():
            if other.name in each.parents:
                found[each.name].append((OK.superSub.value, known[other.name]))
            elif set(other.parents) & set(each.parents):
                found[each.name].append((OK.coSuper.value, known[other.name]))
    return {name: sorted(links) for name, links in found.items() if links}


def directions(
    links: Mapping[str, list[tuple[str, int]]], model: Model, weights: Tensors
) -> dict[str, Floats]:
    """For each type, the mean of its neighbours' prototypes, less the mean of all prototypes.

    A relation for which the model learnt no matrix passes a prototype on unchanged.
    """
    prototypes = unit(weights["prototypes"])
    left, right = (weights.get(f"embedding.{side}", np.zeros(0)) for side in ("left", "right"))
    relations = type_relations(model.ontology()) if links and len(left) else []
    numbers = {name: n for n, name in enumerate(relations) if len(relations) == len(left)}

    def message(relation: str, column: int) -> Floats:
        own: Floats = prototypes[column]
        if relation in numbers:
            own = own + own @ left[numbers[relation]] @ right[numbers[relation]].T
        return own

    return {
        name: unit(np.mean([message(*link) for link in own], 0) - prototypes.mean(0))
        for name, own in links.items()
    }
