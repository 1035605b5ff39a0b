"""Decodes all the links of a document together, so that they agree with the axioms."""

from collections import defaultdict

import numpy as np

from ontokit.model.config import Config
from ontokit.model.pairs import PAIRS_IN_RUN
from ontokit.model.pieces import Floats, Ints
from ontokit.population.order import PartialOrder
from ontokit.reasoning.entailment import Atom, Entailment

NEIGHBOURS = 4  # Mentions further apart than this need the model's `far_thresholds`.
CROWD = 20  # Thresholds rise where one run of pairs has more expected links than this.


class LinkDecoder:
    """Takes links surest first, unless they contradict those taken, and drops any that follow."""

    def __init__(self, config: Config, entailment: Entailment) -> None:
        self.atoms = [
            atom
            for atom in config.outcomes
            if atom in entailment and atom[0] in config.link_thresholds
        ]
        self._matrix = entailment.matrix(config.outcomes, self.atoms)
        self._thresholds = np.array([config.link_thresholds[name] for name, _ in self.atoms])
        far = config.link_thresholds | config.far_thresholds
        self._far_thresholds = np.array([far[name] for name, _ in self.atoms])
        self._crowding = np.array([config.crowding.get(name, 0) for name, _ in self.atoms])
        self._steps = [_steps(atom, self.atoms, entailment) for atom in self.atoms]
        self._transitive = [name in entailment.transitive for name, _ in self.atoms]
        # outranks[i, j]: atom i says all that atom j says, and more.
        entails = entailment.matrix(self.atoms, self.atoms)[1:] > 0
        self._outranks = entails & ~entails.T

    def decode(self, pairs: Ints, probabilities: Floats) -> list[tuple[int, int, str, float]]:
        """(head, tail, relation, confidence), with the mentions numbered as in `pairs`."""
        confidence = probabilities @ self._matrix
        passing = confidence >= self._cuts(pairs, confidence)
        rows, atoms = np.nonzero(passing & ~(passing @ self._outranks))
        scores = confidence[rows, atoms].astype(float).round(3)
        best = np.argsort(-scores, kind="stable")
        orders: dict[str, PartialOrder] = defaultdict(PartialOrder)
        taken = []
        ranked = (each.tolist() for each in (pairs[rows[best]], atoms[best], scores[best]))
        for pair, atom, score in zip(*ranked, strict=True):
            steps = [(orders[name], *_ends(pair, way), tie) for name, way, tie in self._steps[atom]]
            if self._transitive[atom] and all(order.holds(a, b) for order, a, b, _ in steps):
                continue
            if all(order.allows(a, b, tie) for order, a, b, tie in steps):
                for order, a, b, tie in steps:
                    order.add(a, b, tie)
                taken.append((pair, atom, score, steps))
        links = []
        for pair, atom, score, steps in taken:
            shortcuts = (not tie and order.is_shortcut(a, b) for order, a, b, tie in steps)
            if not (self._transitive[atom] and all(shortcuts)):
                name, forward = self.atoms[atom]
                links.append((*_ends(pair, forward), name, score))
        return sorted(links)

    def _cuts(self, pairs: Ints, confidence: Floats) -> Floats:
        """The confidence that each link needs.

        Far pairs need more, because they are many and mostly follow from near ones. So do links in
        a crowd, where the model mostly pairs every repeat of one event with everything else.
        """
        far = (pairs[:, 1:] - pairs[:, :1]) > NEIGHBOURS
        cuts: Floats = np.where(far, self._far_thresholds, self._thresholds)
        for start in range(0, len(pairs), PAIRS_IN_RUN):
            run = slice(start, start + PAIRS_IN_RUN)
            expected = confidence[run, self._crowding > 0].sum()
            cuts[run] *= max(1, expected / CROWD) ** self._crowding
        return cuts


def _ends(pair: list[int], forward: bool) -> tuple[int, int]:
    return (pair[0], pair[1]) if forward else (pair[1], pair[0])


def _steps(atom: Atom, atoms: list[Atom], entailment: Entailment) -> list[tuple[str, bool, bool]]:
    """For each order that `atom` adds to: its name, the direction, and whether it adds a tie.

    A relation and its inverse are one order. An equivalence ties the two mentions in every order,
    since what is equal to something is neither before nor after it.
    """

    def entailed(atom: Atom, relations: set[str]) -> set[Atom]:
        return {min(entailment.synonyms(each)) for each in entailment[atom] if each[0] in relations}

    strict = entailed(atom, entailment.orders)
    ties = {name for name, _ in entailed(atom, entailment.equivalences)}
    if ties and not strict:
        ties |= {name for other in atoms for name, _ in entailed(other, entailment.orders)}
    return [(*step, False) for step in sorted(strict)] + [(t, True, True) for t in sorted(ties)]
