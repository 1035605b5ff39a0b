"""What one link between two mentions says about the same two, under an ontology's axioms."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ontokit.ontology import Ontology
from ontokit.ontology.axioms import EquivalentProperty, Inverse, SubProperty, Symmetric, Transitive
from ontokit.population.config import Atom
from ontokit.population.pieces import Floats


class Entailment:
    """`self[atom]` is every atom that follows from it, itself included."""

    def __init__(self, ontology: Ontology) -> None:
        steps: dict[Atom, set[Atom]] = defaultdict(set)
        transitive = set()

        def step(source: str, target: str, turns: bool, both_ways: bool) -> None:
            for forward in (True, False):
                steps[source, forward].add((target, forward != turns))
                if both_ways:
                    steps[target, forward != turns].add((source, forward))

        for axiom in ontology.axioms:
            match axiom:
                case SubProperty(sub, sup):
                    step(sub.value, sup.value, turns=False, both_ways=False)
                case EquivalentProperty(first, second):
                    step(first.value, second.value, turns=False, both_ways=True)
                case Inverse(first, second):
                    step(first.value, second.value, turns=True, both_ways=True)
                case Symmetric(relation):
                    step(relation.value, relation.value, turns=True, both_ways=True)
                case Transitive(relation):
                    transitive.add(relation.value)

        names = {iri: name for name, iri in ontology.relations.items()}
        self._entailed: dict[Atom, frozenset[Atom]] = {}
        for iri, name in names.items():
            for forward in (True, False):
                reached = [(iri, forward)]
                for atom in reached:
                    reached.extend(steps[atom].difference(reached))
                self._entailed[name, forward] = frozenset(
                    (names[other], way) for other, way in reached if other in names
                )
        self.transitive = frozenset(names[iri] for iri in transitive if iri in names)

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
