"""The labels' loss in one step (OntoED's Eq 5)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.torch.network import Network
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset, PairTargets
from ontokit.training.ontology.mention_rules import MentionRules
from ontokit.training.settings import Settings

# A summed loss is divided by the typical number of words or pairs, not by the actual one. So a
# label counts the same whether its batch has many or few.
_WORDS_IN_SENTENCE = 25
PAIRS_IN_DOCUMENT = 400
_CPU_BATCH = 16


def pair_inputs(batch: Sequence[PairTargets]) -> tuple[Ints, Ints, Bools]:
    """Several runs as one input of the pair head: pairs, features, and who shares a run."""
    firsts = np.cumsum([0, *(len(run.positions) for run in batch)])
    pairs = np.concatenate([each.pairs + n for each, n in zip(batch, firsts, strict=False)])
    owners = np.repeat(np.arange(len(batch)), np.diff(firsts))
    return pairs, np.concatenate([run.features for run in batch]), owners == owners[:, None]


def type_weights(labels: Floats, balance: float) -> Floats:
    """The fewer `labels` a type has, the more each weighs. The total of all labels is kept."""
    rarity = (labels + 1) ** -balance
    mean = np.average(rarity, weights=labels) if labels.any() else 1
    return np.where(labels > 0, rarity / mean, 1).astype(np.float32)


class Objective:
    def __init__(
        self,
        network: Network,
        dataset: Dataset,
        schema: Schema,
        settings: Settings,
        weights: Floats | None = None,
    ) -> None:
        """`weights` has the weight of each type's triggers, which is otherwise 1."""
        self._network, self._dataset = network, dataset
        self._settings = settings
        self._device = network.radius.device
        config = dataset.config
        self._softmaxes = [*config.type_columns, config.realis_columns]
        labels = dataset.targets.sum(0)[: len(config.types)]
        described = network.prior.described[:-1].cpu().numpy() if network.prior else False
        # member[g, c]: column c belongs to group g of `known`. A type with neither a label nor a
        # description is in none.
        member = config.column_groups == np.arange(len(self._softmaxes))[:, None]
        member[:, : len(config.types)] &= (labels > 0) | described
        self._member = self._tensor(member).float()
        self._unused = (self._member.sum(0) - 1) * 1e4
        self._rules = MentionRules(schema, config.outcomes, settings.psi).to(self._device)
        extra = np.zeros(len(config.types), dtype=np.float32) if weights is None else weights - 1
        self._extra = self._tensor(extra)

    def __call__(self, windows: Ints, pairs: Sequence[PairTargets]) -> dict[str, Tensor]:
        """The terms of the loss by name, with their weights."""
        settings, terms = self._settings, {}
        if len(windows):
            terms["triggers"] = settings.alpha * settings.gamma * self._triggers(windows)
        if pairs:
            links, belief = self._pairs(pairs)
            terms["links"] = settings.alpha * (1 - settings.gamma) * links
            if settings.rules == "grounded":
                first = self._tensor(pairs[0].pairs)
                terms["mention rules"] = self._rules.grounded(first, belief[: len(first)])
        return terms

    def _triggers(self, windows: Ints) -> Tensor:
        dataset = self._dataset
        ids, positions = dataset.pieces.batch(dataset.windows[windows])
        cells = np.flatnonzero((positions >= 0) & dataset.known[positions].any(-1))
        hidden = self._network.hidden(self._tensor(ids)).flatten(0, 1)
        loss = self.word_loss(hidden.index_select(0, self._tensor(cells)), positions.ravel()[cells])
        return loss / (len(windows) * _WORDS_IN_SENTENCE)

    def word_loss(self, hidden: Tensor, positions: Ints) -> Tensor:
        """A binary loss for each column, plus Eq 3's softmax loss within each group of columns."""
        dataset, logits = self._dataset, self._network.logits(hidden)
        known = self._tensor(dataset.known[positions]).float() @ self._member
        targets = self._tensor(dataset.targets[positions].toarray()) * known
        types = targets[:, : len(self._extra)]
        weights = 1 + types @ self._extra[:, None] / types.sum(1, keepdim=True).clamp(min=1)
        loss = binary_cross_entropy_with_logits(logits, targets, known * weights, reduction="sum")
        for columns in self._softmaxes:
            choice = (logits + self._unused)[:, columns].log_softmax(-1)
            loss = loss - (weights * targets[:, columns] * choice).sum()
        return loss

    def _pairs(self, batch: Sequence[PairTargets]) -> tuple[Tensor, Tensor]:
        """Eq 4, with the target shared among the outcomes that the labels allow; the beliefs."""
        assert self._network.pairs
        vectors = self._vectors(np.concatenate([run.positions for run in batch]))
        logits = self._network.pairs(vectors, *map(self._tensor, pair_inputs(batch)))
        belief = logits.softmax(-1)
        allowed = self._tensor(np.concatenate([run.allowed for run in batch]))
        guide, share = belief.detach(), 0.0
        if soft_targets := [run.soft_targets for run in batch if run.soft_targets is not None]:
            guide, share = self._tensor(np.concatenate(soft_targets)), self._settings.teacher_share
        target = torch.lerp(normalize((guide + 1e-9) * allowed, p=1), guide, share)
        loss = -(target * logits.log_softmax(-1)).sum() / (len(batch) * PAIRS_IN_DOCUMENT)
        return loss, belief

    def _vectors(self, positions: Ints) -> Tensor:
        """The hidden vectors at `positions`. A CPU gains from small batches of similar length."""
        dataset = self._dataset
        windows = dataset.windows[np.unique(dataset.window_of(positions))]
        windows = windows[np.argsort(windows[:, 1] - windows[:, 0])]
        parts = 1 + (len(windows) // _CPU_BATCH if self._device.type == "cpu" else 0)
        batches = [dataset.pieces.batch(part) for part in np.array_split(windows, parts)]
        hidden = [self._network.hidden(self._tensor(ids)).flatten(0, 1) for ids, _ in batches]
        kept = np.concatenate([cells.ravel() for _, cells in batches])
        order = np.argsort(kept)
        rows = order[np.searchsorted(kept[order], positions)]
        return torch.cat(hidden).index_select(0, self._tensor(rows))

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self._device, non_blocking=True)
