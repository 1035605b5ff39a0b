"""What a model learned of its ontology, by name. Reading it needs no torch."""

from pathlib import Path

import numpy as np
from scipy.special import expit

from ontokit.errors import ModelError
from ontokit.model.folder import Model
from ontokit.model.pieces import Floats
from ontokit.model.vectors import unit
from ontokit.ontology.event_types import suggestion
from ontokit.ontology.vocabulary import local_name
from ontokit.reasoning.lifting.type_links import Link, type_relations

SHARPNESS = 8.0  # Unit vectors have small products: without it no truth value could near 0 or 1.


def truth_values(
    heads: Floats, tails: Floats, left: Floats, right: Floats, threshold: Floats
) -> Floats:
    """φ for each of `heads` and each of `tails`, under the relation with M = I + left rightᵀ."""
    values: Floats = expit(SHARPNESS * ((heads + heads @ left @ right.T) @ tails.T - threshold))
    return values


class LearnedOntology:
    """The prototypes, relation matrices and truth values of the model in `folder`, or of ours.

    `losses` has the mean of each term of the loss in each epoch, and `lifted` the links between
    types that training lifted from those between mentions.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        model = Model(folder)
        self._config, self._weights = model.config, model.heads()
        names = model.config.training.get("embedding", {})
        relations = names.get("relations")
        if relations is None:  # A model that does not name its matrices has its ontology's.
            relations = type_relations(model.ontology())
        if len(relations) != len(self._weights.get("embedding.left", ())):
            relations = []
        self._relations: list[str] = relations
        self._supertypes: list[str] = names.get("supertypes", [])
        self.types = model.config.types
        self.supertypes = tuple(map(local_name, self._supertypes))
        self.relations = tuple(map(local_name, relations))
        self.lifted = [Link(*map(local_name, link)) for link in names.get("lifted", ())]
        self.losses: list[dict[str, float]] = model.config.training.get("losses", [])

    def prototype(self, name: str) -> Floats:
        """The unit vector of a type or, if the model learned the links, of a supertype."""
        if (column := self._config.columns_of([name]).get(name)) is not None:
            return unit(self._weights["prototypes"][column])
        row = _row("type", name, self._supertypes, self.types)
        vector: Floats = self._weights["embedding.supertypes"][row]
        return vector

    def matrix(self, relation: str) -> Floats:
        """The relation's M. A type sends `prototype @ M` along each of its links."""
        left, right = self._relation(relation, "left", "right")
        matrix: Floats = np.eye(len(left), dtype=np.float32) + left @ right.T
        return matrix

    def truth(self, head: str, relation: str, tail: str) -> float:
        """φ: how true the model holds the link to be, from 0 to 1."""
        weights = self._relation(relation, "left", "right", "threshold")
        return truth_values(self.prototype(head)[None], self.prototype(tail)[None], *weights).item()

    def _relation(self, name: str, *parts: str) -> list[Floats]:
        if not self._relations or any(f"embedding.{part}" not in self._weights for part in parts):
            raise ModelError("this model did not keep that; train one with `beta` above 0")
        row = _row("relation", name, self._relations)
        return [self._weights[f"embedding.{part}"][row] for part in parts]


def _row(kind: str, name: str, iris: list[str], others: tuple[str, ...] = ()) -> int:
    """The place among `iris` of an IRI or a local name."""
    rows = [row for row, iri in enumerate(iris) if name in (iri, local_name(iri))]
    if len(rows) > 1:
        raise ModelError(f"{name!r} could be {' or '.join(iris[row] for row in rows)}")
    if not rows:
        fix = suggestion(name, [*others, *map(local_name, iris)])
        raise ModelError(f"the model has no {kind} {name!r}{fix}")
    return rows[0]
