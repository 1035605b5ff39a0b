"""Fits one network: epochs of length-sorted batches, checked on dev and saved as they end."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from ontokit.atomic import replacing
from ontokit.model.pieces import Ints
from ontokit.model.torch.network import Network
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset, PairTargets
from ontokit.training.objective import Objective
from ontokit.training.ontology.learning import OntologyLearning
from ontokit.training.settings import Settings

log = logging.getLogger(__name__)

_HEAD_RATE = 2e-3
_LEAST_STEPS = 100  # A small corpus gets smaller batches, so that an epoch has this many steps.
_LEAST_BATCH = 4
_LEAST_FRESH_STEPS = 200  # From a fresh encoder, a tiny corpus is repeated up to this many.
_LINK_PASSES = 2  # An epoch passes over the pairs about this many times.


def fit(
    network: Network,
    dataset: Dataset,
    schema: Schema,
    settings: Settings,
    score: Callable[[Network], float] | None,
    checkpoint: Path,
    objective: Objective | None = None,
    ontology: OntologyLearning | None = None,
) -> list[dict[str, float]]:
    """Leave in `network` the epoch with the best `score`, or the last. Resumes `checkpoint`.

    Returns for each epoch the mean of each term of the loss (OntoED's Eq 11).
    """
    objective = objective or Objective(network, dataset, schema, settings)
    steps = len(list(_steps(dataset, settings, 0)))
    optimizer = _optimizer(network, settings)
    total = steps * settings.epochs
    schedule = get_linear_schedule_with_warmup(optimizer, total // 12, total)
    parts: dict[str, Any] = {"network": network, "optimizer": optimizer, "schedule": schedule}
    state: dict[str, Any] = {"scores": [], "losses": []}
    if checkpoint.exists():
        state = torch.load(checkpoint, network.radius.device, weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(state[name])
        log.info("%s: resuming after epoch %d", checkpoint.stem, len(state["scores"]))
    scores = state["scores"]
    losses: list[dict[str, float]] = state["losses"]
    while (epoch := len(scores)) < settings.epochs:
        if scores and epoch - np.argmax(scores) > settings.patience:
            break
        torch.manual_seed(settings.seed * 1000 + epoch)
        if ontology:
            ontology.begin_epoch(epoch)
        network.train()
        sums: dict[str, torch.Tensor] = {}
        title = f"{checkpoint.stem}, epoch {epoch + 1}/{settings.epochs}"
        for step in tqdm(_steps(dataset, settings, epoch), title, steps, False, disable=None):
            terms = objective(*step) | (ontology.losses() if ontology else {})
            if (loss := sum(terms.values(), torch.zeros(()))).requires_grad:
                torch.autograd.backward(loss)
            for name, term in terms.items():
                sums[name] = term.detach() + sums.get(name, 0)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        losses.append({name: float(f"{value / steps:.4g}") for name, value in sums.items()})
        scores.append(score(network) if score else epoch)
        if scores[-1] == max(scores):
            state["best"] = {name: value.clone() for name, value in network.state_dict().items()}
        with replacing(checkpoint) as stream:
            torch.save(state | {name: part.state_dict() for name, part in parts.items()}, stream)
        shown = ", ".join(f"{name} {value:.3g}" for name, value in losses[-1].items() if value)
        log.info("%s: %slosses: %s", title, f"{scores[-1]:.1f} on dev; " if score else "", shown)
    network.load_state_dict(state["best"])
    return losses


def _optimizer(network: Network, settings: Settings) -> torch.optim.Optimizer:
    encoder = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    heads = [w for name, w in network.named_parameters() if not name.startswith("encoder.")]
    rate = settings.learning_rate * min(1, 384 / network.encoder.config.hidden_size) ** 2
    groups = [{"params": encoder, "lr": rate}, {"params": heads, "lr": _HEAD_RATE}]
    return torch.optim.AdamW(groups, fused=True)


def _steps(
    dataset: Dataset, settings: Settings, epoch: int
) -> Iterator[tuple[Ints, list[PairTargets]]]:
    """An epoch's steps: each is a batch of labelled sentences and a few documents' pairs."""
    random = np.random.default_rng([settings.seed, epoch])
    windows = np.unique(dataset.window_of(np.flatnonzero(dataset.known.any(1))))
    lengths = np.diff(dataset.windows[windows, :2])[:, 0]
    windows = windows[np.argsort(lengths + random.uniform(0, 6, len(windows)))]
    size = min(settings.batch_size, max(_LEAST_BATCH, len(windows) // _LEAST_STEPS))
    count = max(1, -(-len(windows) // size), len(dataset.pairs) // settings.link_batch)
    batches = np.array_split(windows, count)
    each = min(settings.link_batch, -(-_LINK_PASSES * len(dataset.pairs) // count))
    pairs = np.resize(random.permutation(len(dataset.pairs)), (count, each))
    passes = -(-_LEAST_FRESH_STEPS // (count * settings.epochs)) if settings.encoder else 1
    for _ in range(passes):
        for batch, some in zip(random.permutation(count), pairs, strict=True):
            yield batches[batch], [dataset.pairs[n] for n in set(some.tolist())]
