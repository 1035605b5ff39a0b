"""The rule losses on the pair head's beliefs about one document's mentions."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ontokit.reasoning.entailment import Atom
from ontokit.training.data.schema import Schema
from ontokit.training.ontology.rule_losses import RuleLoss


class MentionRules(nn.Module):
    """Each method takes pairs [P, 2] and their beliefs [P, 1 + outcomes].

    A pair that was not scored is never a conclusion.
    """

    entails: Tensor  # [1 + outcomes, 2 R]: the relations that each outcome gives, either way

    def __init__(self, schema: Schema, outcomes: Sequence[Atom], psi: Sequence[float]) -> None:
        super().__init__()
        relations = schema.main.relations
        self.rules = RuleLoss(schema.main.axioms, list(relations.values()), psi)
        atoms = [(name, way) for way in (True, False) for name in relations]
        self.register_buffer("entails", torch.from_numpy(schema.entailment.matrix(outcomes, atoms)))

    def truth(self, pairs: Tensor, belief: Tensor) -> tuple[Tensor, Tensor]:
        """Each relation's truth values [R, n, n], and which pairs [n, n] were scored."""
        size, (first, second) = int(pairs.max()) + 1, pairs.T
        truth = belief.new_zeros(self.entails.shape[1] // 2, size, size)
        truth[:, first, second], truth[:, second, first] = (belief @ self.entails).T.chunk(2)
        return truth, truth.sum(0) > 0

    def grounded(self, pairs: Tensor, belief: Tensor) -> Tensor:
        return self.rules.grounded(*self.truth(pairs, belief))

    def believed(self, pairs: Tensor, belief: Tensor) -> Tensor:
        return self.rules.believed(*self.truth(pairs, belief))
