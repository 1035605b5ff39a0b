"""A loss that holds likely triggers where the old model's frozen heads expect to find them."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from ontokit.model.encoding import Words
from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.torch.network import Network
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.objective import Objective
from ontokit.training.settings import Settings

_PAIRS = 8.0  # The weight of what the pair head reads, in units of its variance.
_TRIGGERS = 1.0  # The weight of the vector that is compared with the prototypes.


@dataclass(frozen=True)
class Anchors:
    """The likely triggers of the training text, as the network `old` reads them."""

    old: Network
    words: Words
    labelled: Bools  # These are free to move to their own types' prototypes.


class Anchored(Objective):
    def __init__(
        self,
        anchors: Anchors,
        network: Network,
        dataset: Dataset,
        schema: Schema,
        settings: Settings,
        weights: Floats,
    ) -> None:
        super().__init__(network, dataset, schema, settings, weights)
        self._anchors = anchors
        # A pair head that learns has soft targets instead.
        is_frozen = network.pairs and not network.pairs.outcome.weight.requires_grad
        self._read = anchors.old.pairs.mention if anchors.old.pairs and is_frozen else None
        if self._read:
            variance = self._read(self._tensor(anchors.words.vectors)).var(0, correction=0).mean()
            self._pairs_weight = _PAIRS / variance.clamp(min=1e-3)

    def word_loss(self, hidden: Tensor, positions: Ints) -> Tensor:
        anchors = self._anchors
        anchored = np.isin(positions, anchors.words.positions)
        rows = anchors.words.rows(positions[anchored])
        new, old = hidden[self._tensor(anchored)], self._tensor(anchors.words.vectors[rows])
        moves = self._network.trigger_vectors(new) - anchors.old.trigger_vectors(old)
        loss = _TRIGGERS * moves[self._tensor(~anchors.labelled[rows])].square().sum()
        if self._read:
            moves = self._read(new) - self._read(old)
            loss = loss + self._pairs_weight * moves.square().mean(1).sum()
        return super().word_loss(hidden, positions) + loss
