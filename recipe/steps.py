"""One pass over batches, with checkpoints, for the teacher and for its student."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from ontokit.atomic import replacing

log = logging.getLogger("ontokit.recipe")

STEPS_IN_CHECKPOINT = 250

Step = TypeVar("Step")


def take_steps(
    network: nn.Module,
    rates: dict[nn.Module, float],
    loss: Callable[[Step], Tensor],
    batches: Sequence[Step],
    checkpoint: Path,
) -> None:
    """Train the parts of `network` that have `rates`. It resumes `checkpoint`."""
    groups = [
        {"params": [each for each in part.parameters() if each.requires_grad], "lr": rate}
        for part, rate in rates.items()
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    parts, done = {"network": network, "optimizer": optimizer, "schedule": schedule}, 0
    if checkpoint.exists():
        state = torch.load(checkpoint, next(network.parameters()).device, weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(state[name])
        done = state["steps"]
    for step in tqdm(range(done, len(batches)), checkpoint.stem, leave=False, disable=None):
        torch.manual_seed(step)
        loss(batches[step]).backward()
        for group in groups:
            nn.utils.clip_grad_norm_(group["params"], 1.0, foreach=True)
        optimizer.step()
        schedule.step()
        network.zero_grad()
        if (done := step + 1) % STEPS_IN_CHECKPOINT == 0 or done == len(batches):
            with replacing(checkpoint) as stream:
                states = {name: part.state_dict() for name, part in parts.items()}
                torch.save(states | {"steps": done}, stream)
            log.info("%s, step %d/%d", checkpoint.stem, done, len(batches))
    network.eval()
