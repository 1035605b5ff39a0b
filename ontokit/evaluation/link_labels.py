"""What a document's labels say, and leave open, about a pair of its mentions."""

from collections.abc import Sequence

import numpy as np

from ontokit.corpus import Document, Event
from ontokit.model.pieces import Bools, Ints
from ontokit.reasoning.entailment import Atom, Entailment

NO_RELATION = "none"


class LinkLabels:
    """Reads labelled links as constraints on the outcome of each pair of mentions.

    A label allows every outcome that entails it, so `before` allows `before` and `cause`.
    """

    def __init__(self, entailment: Entailment, outcomes: Sequence[Atom]) -> None:
        self._entailment = entailment
        self._outcomes = outcomes
        self._allows: dict[Atom, Bools] = {}

    def allowed(self, document: Document, events: Sequence[Event], pairs: Ints) -> Bools:
        """[pairs, 1 + outcomes], for pairs of `events`. Of two clashing labels, the first wins."""
        spans = {event.id: (event.start, event.end) for event in document.events}
        rows = {
            (spans[events[first].id], spans[events[second].id]): row
            for row, (first, second) in enumerate(pairs.tolist())
        }
        allowed = np.ones((len(pairs), 1 + len(self._outcomes)), dtype=bool)
        for link in document.relations:
            for forward in (True, False):
                ends = (spans[link.head], spans[link.tail])
                if (row := rows.get(ends if forward else ends[::-1])) is not None:
                    narrowed = allowed[row] & self._allowed_by((link.type, forward))
                    allowed[row] = narrowed if narrowed.any() else allowed[row]
        for name in document.exhaustive:
            without = allowed & ~(self._allowed_by((name, True)) | self._allowed_by((name, False)))
            allowed = np.where(without.any(1, keepdims=True), without, allowed)
        return allowed

    def truth(self, allowed: Bools, atoms: Sequence[Atom]) -> tuple[Bools, Bools]:
        """For each pair and atom, whether it surely holds, and whether it surely does not."""
        entailing = allowed @ self._entailment.matrix(self._outcomes, atoms)
        return entailing == allowed.sum(1, keepdims=True), entailing == 0

    def _allowed_by(self, label: Atom) -> Bools:
        if label not in self._allows:
            allows = self._entailment.matrix(self._outcomes, [label])[:, 0] > 0
            allows[0] = label[0] == NO_RELATION
            self._allows[label] = allows
        return self._allows[label]
