"""What one link between two mentions says about the same two, under an ontology's axioms."""

from collections.abc import Sequence

import numpy as np
from pyoxigraph import NamedNode

from ontokit.model.config import Atom
from ontokit.model.pieces import Floats
from ontokit.ontology import Ontology
from ontokit.ontology.axioms import Transitive
from ontokit.ontology.index import reach
from ontokit.reasoning.rules import Step
from ontokit.reasoning.wording import single_steps


class Entailment:
    """`self[atom]` is every atom that follows from it, itself included."""

    def __init__(self, ontology: Ontology) -> None:
        gives = single_steps(ontology.axioms)
        axioms = set(ontology.axioms)
        atoms = {
            Step(NamedNode(iri), backwards): (name, not backwards)
            for name, iri in ontology.relations.items()
            for backwards in (False, True)
        }
        self._entailed = {
            atom: frozenset(atoms[s] for s in reach([step], gives.__getitem__) if s in atoms)
            for step, atom in atoms.items()
        }
        self.transitive = frozenset(
            name for step, (name, _) in atoms.items() if Transitive(step.property) in axioms
        )

    def __contains__(self, atom: Atom) -> bool:
        return atom in self._entailed

    def __getitem__(self, atom: Atom) -> frozenset[Atom]:
        return self._entailed.get(atom, frozenset())

    def synonyms(self, atom: Atom) -> list[Atom]:
        """The atoms that say the same, the forward ones first: `after` for `before` backwards."""
        same = [other for other in self[atom] if atom in self[other]]
        return sorted(same, key=lambda other: (not other[1], other[0]))

    def is_symmetric(self, name: str) -> bool:
        return (name, False) in self[name, True]

    def matrix(self, outcomes: Sequence[Atom], atoms: Sequence[Atom]) -> Floats:
        """Turns the probabilities of "no relation" and `outcomes` into those of `atoms`."""
        rows = [[atom in self[outcome] for atom in atoms] for outcome in outcomes]
        return np.array([[False] * len(atoms), *rows], dtype=np.float32)
