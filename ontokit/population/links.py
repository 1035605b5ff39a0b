"""Decodes all the links of a document together, so that they agree with the axioms."""

from collections import defaultdict

import numpy as np

from ontokit.population.config import Atom, Config
from ontokit.population.entailment import Entailment
from ontokit.population.pieces import Floats, Ints

# No link is made that would put a mention in order with more others than this, on either side,
# so that the closure of a long document grows with its length and not with the square of it.
MAX_ORDERED = 100


class Order:
    """What is known of one transitive relation. A tie is a step in both directions."""

    def __init__(self) -> None:
        self.later: dict[int, set[int]] = defaultdict(set)
        self.earlier: dict[int, set[int]] = defaultdict(set)

    def holds(self, first: int, second: int) -> bool:
        return second in self.later[first]

    def allows(self, first: int, second: int, tie: bool) -> bool:
        forwards, backwards = self.holds(first, second), self.holds(second, first)
        if forwards or backwards:
            return forwards and backwards == tie
        return self._has_room(first, second) and (not tie or self._has_room(second, first))

    def add(self, first: int, second: int, tie: bool) -> None:
        if not self.holds(first, second):
            sources, targets = self.earlier[first] | {first}, self.later[second] | {second}
            for source in sources:
                self.later[source] |= targets
            for target in targets:
                self.earlier[target] |= sources
        if tie:
            self.add(second, first, tie=False)

    def _has_room(self, first: int, second: int) -> bool:
        sources, targets = self.earlier[first], self.later[second]
        return all(
            len(self.later[source]) + len(targets) < MAX_ORDERED for source in (first, *sources)
        ) and all(
            len(self.earlier[target]) + len(sources) < MAX_ORDERED for target in (second, *targets)
        )


class LinkDecoder:
    """Takes links surest first, and leaves out any that contradicts or follows from those taken."""

    def __init__(self, config: Config, entailment: Entailment) -> None:
        self.atoms = [
            atom
            for atom in config.outcomes
            if atom in entailment and atom[0] in config.link_thresholds
        ]
        self._matrix = entailment.matrix(config.outcomes, self.atoms)
        self._thresholds = np.array([config.link_thresholds[name] for name, _ in self.atoms])
        self._steps = [_steps(atom, self.atoms, entailment) for atom in self.atoms]
        self._transitive = [name in entailment.transitive for name, _ in self.atoms]
        # outranks[i, j]: atom i says all that atom j says, and more.
        entails = entailment.matrix(self.atoms, self.atoms)[1:] > 0
        self._outranks = entails & ~entails.T

    def decode(self, pairs: Ints, probabilities: Floats) -> list[tuple[int, int, str, float]]:
        """(head, tail, relation, confidence), with the mentions numbered as in `pairs`."""
        confidence = probabilities @ self._matrix
        passing = confidence >= self._thresholds
        rows, atoms = np.nonzero(passing & ~(passing @ self._outranks))
        scores = confidence[rows, atoms].astype(float).round(3)
        order = np.argsort(-scores, kind="stable")
        orders: dict[str, Order] = defaultdict(Order)
        links = []
        ranked = zip(pairs[rows[order]].tolist(), atoms[order].tolist(), scores[order], strict=True)
        for pair, atom, score in ranked:
            steps = [
                (orders[name], pair[not forward], pair[forward], tie)
                for name, forward, tie in self._steps[atom]
            ]
            if self._transitive[atom] and all(o.holds(a, b) for o, a, b, _ in steps):
                continue
            if all(o.allows(a, b, tie) for o, a, b, tie in steps):
                for o, a, b, tie in steps:
                    o.add(a, b, tie)
                name, forward = self.atoms[atom]
                links.append((pair[not forward], pair[forward], name, float(score)))
        return sorted(links)


def _steps(atom: Atom, atoms: list[Atom], entailment: Entailment) -> list[tuple[str, bool, bool]]:
    """The (order, direction, tie) that `atom` commits to.

    A relation and its inverse are one order. A symmetric transitive relation ties the two in every
    order, since what is equal to something is neither before nor after it.
    """

    def orders(of: Atom) -> set[Atom]:
        return {
            min(entailment.synonyms(a)) for a in entailment[of] if a[0] in entailment.transitive
        }

    own = orders(atom)
    ties = {name for name, _ in own if entailment.is_symmetric(name)}
    strict = sorted((name, forward) for name, forward in own if name not in ties)
    if ties and not strict:
        every = {name for other in atoms for name, _ in orders(other)}
        ties |= {name for name in every if not entailment.is_symmetric(name)}
    return [(*step, False) for step in strict] + [(name, True, True) for name in sorted(ties)]
