"""Fits the role head on the encoder's vectors, which stay as they are.

So roles cost the triggers nothing, and an epoch takes a tenth of the time of one with the encoder.
"""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from ontokit.atomic import replacing
from ontokit.model.runs import Batch
from ontokit.model.torch.role_head import RoleHead
from ontokit.training.data.role_targets import UNKNOWN, RoleTargets
from ontokit.training.tuning import best_cut

log = logging.getLogger(__name__)

_WORDS_IN_BATCH = 700
_TRIGGERS_IN_BATCH = 60  # A summed loss is divided by the typical number, not by the actual one.
_NAMES = 0.5  # the weight of the names' loss


def fit_roles(
    head: RoleHead,
    sources: Sequence[tuple[RoleTargets, float]],
    epochs: int,
    rate: float,
    checkpoint: Path,
    seed: int = 0,
) -> None:
    """An epoch reads the given share of each source. It resumes `checkpoint`."""

    def steps(epoch: int) -> list[tuple[RoleTargets, Batch]]:
        random = np.random.default_rng([seed, epoch])
        every = [(s, b) for s, share in sources for b in s.batches(_WORDS_IN_BATCH, random, share)]
        return [every[number] for number in random.permutation(len(every))]

    total = sum(len(steps(epoch)) for epoch in range(epochs))
    optimizer = torch.optim.AdamW(head.parameters(), rate, (0.9, 0.98), 1e-8, 0.02, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, min(100, total // 10), total)
    parts: dict[str, Any] = {"head": head, "optimizer": optimizer, "schedule": schedule}
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, head.role.bias.device, weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(state[name])
        done = state["epochs"]
    for epoch in range(done, epochs):
        torch.manual_seed(seed * 1000 + epoch)
        head.train()
        title = f"{checkpoint.stem}, epoch {epoch + 1}/{epochs}"
        for source, batch in tqdm(steps(epoch), title, leave=False, disable=None):
            _loss(head, source, batch).backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 2.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        with replacing(checkpoint) as stream:
            states = {name: part.state_dict() for name, part in parts.items()}
            torch.save(states | {"epochs": epoch + 1}, stream)
        log.info("%s", title)
    head.eval()


@torch.no_grad()
def tune_roles(head: RoleHead, dev: RoleTargets) -> list[tuple[float, float] | None]:
    """For each role with enough labels: its best threshold, and the F1 of its likeliest word."""
    head.eval()
    parts = [np.zeros((3, 0, len(dev.known)), dtype=np.float32)]
    for batch in dev.batches(_WORDS_IN_BATCH, np.random.default_rng(0)):
        scores, targets = _logits(head, dev, batch)[0].sigmoid().cpu().numpy(), dev.roles(batch)
        right = np.take_along_axis(targets, scores.argmax(1)[:, None], 1)[:, 0]
        parts.append(np.stack([scores.max(1), right, targets.max(1)]))
    by_role = np.concatenate(parts, 1).transpose(2, 0, 1)
    return [best_cut(peaks, right > 0, int(gold.sum()), beta=1) for peaks, right, gold in by_role]


def _logits(head: RoleHead, source: RoleTargets, batch: Batch) -> tuple[Tensor, Tensor]:
    arrays = (source.vectors[batch.words], source.runs.shapes[batch.words], batch.triggers)
    vectors, shapes, triggers = (torch.from_numpy(a).to(head.role.bias.device) for a in arrays)
    logits: tuple[Tensor, Tensor] = head(vectors.float(), shapes, triggers)
    return logits


def _loss(head: RoleHead, source: RoleTargets, batch: Batch) -> Tensor:
    logits, tag_logits = _logits(head, source, batch)
    arrays = (source.roles(batch), source.known, source.tags[batch.words])
    targets, known, tags = (torch.from_numpy(each).to(logits.device) for each in arrays)
    return role_loss(logits, targets, known, tag_logits, tags)


def role_loss(
    logits: Tensor, targets: Tensor, known: Tensor, tag_logits: Tensor, tags: Tensor
) -> Tensor:
    """A binary loss for each word and role, and a softmax loss that makes the words compete."""
    binary = binary_cross_entropy_with_logits(logits, targets, reduction="none").sum(1)
    # One more choice, with a logit of 0, stands for "no such argument".
    choice = pad(logits, (0, 0, 0, 1)).log_softmax(1)
    allowed = torch.cat([targets, 1 - targets.amax(1, keepdim=True)], 1)
    softmax = -(choice + (allowed - 1) * 1e4).logsumexp(1)
    names = cross_entropy(tag_logits.transpose(1, 2), tags, ignore_index=UNKNOWN, reduction="sum")
    return (((binary + softmax) * known).sum() + _NAMES * names) / _TRIGGERS_IN_BATCH
