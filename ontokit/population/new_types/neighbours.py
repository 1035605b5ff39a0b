"""What a new type's known neighbours in the ontology say of it (OntoED's Eq 6)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ontokit.model.folder import Model
from ontokit.model.pieces import Floats, Ints
from ontokit.model.vectors import products, unit
from ontokit.model.weights import Tensors
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK
from ontokit.population.new_types.descriptions import Description
from ontokit.reasoning.lifting.type_links import links_among, type_relations

Links = dict[str, list[tuple[str, int]]]


@dataclass(frozen=True)
class Bearings:
    """Where the known neighbours of each type lie, among the model's trigger vectors."""

    projection: Floats  # [trigger vector, hidden vector]
    bias: Floats
    directions: Floats  # [types, trigger vector], and zeros for a type with no neighbour

    @classmethod
    def of(cls, names: Sequence[str], links: Links, model: Model, weights: Tensors) -> "Bearings":
        found, bias = directions(links, model, weights), weights["project.bias"]
        rows = [found.get(name, np.zeros_like(bias)) for name in names]
        return cls(weights["project.weight"], bias, np.stack(rows))

    def nearness(self, hidden: Floats, types: Ints) -> Floats:
        """The cosine of each word's trigger vector with its type's direction (Eq 7)."""
        triggers = unit(hidden.astype(np.float64) @ self.projection.T + self.bias)
        return products(triggers, self.directions[types])


def neighbours(
    ontology: Ontology, known: Mapping[str, int], types: Iterable[Description] = ()
) -> Links:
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
    for told in types:
        for column in told.broader:
            found[told.name].append((OK.superSub.value, column))
    return {name: sorted(set(links)) for name, links in found.items() if links}


def directions(links: Links, model: Model, weights: Tensors) -> dict[str, Floats]:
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
