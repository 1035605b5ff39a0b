"""The small model's loss in the fourth phase: on the teacher's beliefs, its own, and the labels."""

from copy import deepcopy

import numpy as np
import torch
from adaptation import LABEL_SHARE, MAVEN
from labelled_words import LabelledWords
from lessons import LIKELY, Lesson
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ontokit.model.runs import Batch
from ontokit.model.torch.network import Network
from ontokit.model.torch.role_head import RoleHead

RATE, HEAD_RATE = 3e-4, 1.5e-3
TEACHER_SHARE = 0.7  # How much the teacher's belief counts beside the model's earlier one.
NEWS_SHARE = 0.5  # How much one of our labels counts beside those beliefs.
# The weights of squared distances from the earlier vectors, in units of their variance. New types
# read any word's, and the pair head a part of each trigger's.
ANY_WORD, TRIGGER = 0.3, 2.0
ROLES, NAMES = 0.4, 0.3  # the weights of their losses


class Student:
    def __init__(self, network: Network, words: LabelledWords) -> None:
        network.encoder.set_attn_implementation("eager")  # On a CPU, it is faster in bfloat16.
        network.encoder.embeddings.word_embeddings.requires_grad_(False)
        network.pairs.requires_grad_(False)
        # There is far more text than the model can learn by heart, so it needs no dropout.
        self._network, self._earlier = network.eval(), deepcopy(network).requires_grad_(False)
        self._words, self._config = words, words.types.config
        self._windows = words.pieces.windows(self._config.window)
        is_maven = self._config.column_groups == MAVEN
        self._teacher_share = self._tensor(np.where(is_maven, 0, TEACHER_SHARE)).float()
        self._label_share = self._tensor(np.where(is_maven, LABEL_SHARE, NEWS_SHARE)).float()

    def rates(self) -> dict[nn.Module, float]:
        network = self._network
        types = nn.ParameterList([network.prototypes, network.radius])
        heads = nn.ModuleList([types, network.project, network.tags])
        return {network.encoder: RATE, heads: RATE, network.roles: HEAD_RATE}

    def loss(self, step: tuple[Batch, Lesson]) -> Tensor:
        batch, lesson = step
        lesson = lesson.to(self._label_share.device)
        ids, cells = self._pieces(batch)
        with torch.no_grad():
            _, earlier = _vectors(self._earlier, ids, cells)
        middle, last = _vectors(self._network, ids, cells)
        types = self._types(batch, lesson, last.flatten(0, 1), earlier.flatten(0, 1))
        shapes = self._tensor(self._words.runs.shapes[batch.words])
        return (types + role_loss(self._network.roles, middle, shapes, lesson)) / 1000

    def _types(self, batch: Batch, lesson: Lesson, new: Tensor, old: Tensor) -> Tensor:
        config, taught = self._config, lesson.beliefs.to_dense()
        realis = config.realis_columns
        labels, known = map(self._tensor, self._words.labels(batch))
        shares = self._teacher_share.expand_as(taught).clone()
        # The teacher learned realis on our own triggers only.
        shares[:, realis] *= taught[:, : len(config.types)].amax(1, keepdim=True) > LIKELY
        targets = torch.lerp(self._earlier.logits(old).sigmoid(), taught, shares)
        targets = torch.lerp(targets, labels, known * self._label_share)
        is_trigger = targets[:, : len(config.types)].sum(1).clamp(max=1)
        weights = torch.ones_like(targets)
        weights[:, realis] = torch.maximum(is_trigger[:, None], known[:, realis])
        logits = self._network.logits(new)
        beliefs = binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
        read = self._earlier.pairs.mention
        links = _distances(read(new), read(old)) @ is_trigger
        return beliefs + ANY_WORD * _distances(new, old).sum() + TRIGGER * links

    def _pieces(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The ids of the batch's runs, padded with -1, and the place of each word in its row."""
        pieces, positions = self._words.pieces, self._words.runs.positions
        rows = np.searchsorted(self._windows[:, 2], positions[batch.kept[:, 0]], "right") - 1
        windows = self._windows[rows]
        cells = positions[batch.words] - windows[:, :1] + len(pieces.prefix)
        return self._tensor(pieces.batch(windows)[0]), self._tensor(cells)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self._network.radius.device)


def role_loss(head: RoleHead, vectors: Tensor, shapes: Tensor, lesson: Lesson) -> Tensor:
    logits, tags = head.read(vectors, shapes, lesson.triggers)
    roles = binary_cross_entropy_with_logits(logits, lesson.roles.float(), reduction="sum")
    names = cross_entropy(tags.flatten(0, 1), lesson.names.flatten(0, 1).float(), reduction="sum")
    return ROLES * roles + NAMES * names


def _vectors(network: Network, ids: Tensor, cells: Tensor) -> list[Tensor]:
    """Each word's vector in the middle layer, which the role head reads, and in the last."""
    rows = torch.arange(len(ids), device=ids.device)[:, None]
    return [each[rows, cells] for each in network.layers(ids)]


def _distances(new: Tensor, old: Tensor) -> Tensor:
    return (new - old).square().mean(1) / old.var(0, correction=0).mean().clamp(min=0.01)
