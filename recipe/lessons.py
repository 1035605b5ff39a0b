"""What the teacher makes of each batch of text, kept so that the student can read it many times."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from teacher import Teacher, TeacherText
from torch import Tensor

from ontokit.atomic import replacing
from ontokit.model.runs import Batch

log = logging.getLogger("ontokit.recipe")

LEAST_BELIEF = 0.003  # A smaller probability is taken as 0.
LIKELY = 0.25  # A word with this much belief in some type has its roles read.
# How much each convention counts in the roles of our own triggers, and of all others. The order is
# that of the teacher's. Both were chosen on the dev splits of news and of the public corpora.
OUR_TRIGGERS, OTHER_TRIGGERS = (1, 0, 0, 0), (0.5, 0, 0.5, 0)
BATCHES_IN_FILE = 500


class Lesson(NamedTuple):
    """The teacher's probabilities for one batch."""

    beliefs: Tensor  # sparse [words, columns]
    names: Tensor  # [runs, length, name tags]
    triggers: Tensor  # [n, 2]: the run of each, and its place in that run
    roles: Tensor  # [n, length, roles]


def lessons(
    teacher: Teacher, text: TeacherText, batches: Sequence[Batch], folder: Path
) -> list[Lesson]:
    """One for each batch. They are kept in `folder`, so an interrupted run loses little."""
    every = []
    for first in range(0, len(batches), BATCHES_IN_FILE):
        if not (path := folder / f"lessons {first}.pt").exists():
            some = batches[first : first + BATCHES_IN_FILE]
            with replacing(path) as stream:
                torch.save([tuple(_lesson(teacher, text, batch)) for batch in some], stream)
            log.info("lessons, batch %d/%d", first + len(some), len(batches))
        every += (Lesson(*each) for each in torch.load(path, weights_only=True))
    return every


@torch.no_grad()
def _lesson(teacher: Teacher, text: TeacherText, batch: Batch) -> Lesson:
    """Roles are read for the batch's own triggers, and for those that the teacher finds."""
    config, vectors = teacher.config, teacher.vectors(text, batch)
    beliefs = teacher.beliefs(vectors).cpu()
    is_ours = (beliefs[..., : len(config.types)].amax(-1) >= LIKELY).numpy()
    asked = is_ours.copy()
    asked[tuple(batch.triggers.T)] = True
    batch = replace(batch, triggers=np.argwhere(asked))
    logits, tags = teacher.read(vectors, text.words.runs.shapes[batch.words], batch.triggers)
    weights = np.where(is_ours[asked][:, None], OUR_TRIGGERS, OTHER_TRIGGERS)
    roles = blended(logits.sigmoid().cpu(), torch.from_numpy(weights).float())
    beliefs[beliefs < LEAST_BELIEF] = 0
    beliefs[..., config.realis_columns] *= torch.from_numpy(asked)[..., None]
    sparse, names = beliefs.flatten(0, 1).to_sparse(), tags.softmax(-1).cpu().half()
    return Lesson(sparse, names, torch.from_numpy(batch.triggers), roles.half())


def blended(roles: Tensor, weights: Tensor) -> Tensor:
    """Only our own convention has `time`, which is the last role."""
    mixed = torch.einsum("twcr,tc->twr", roles, weights)
    return torch.cat([mixed[..., :-1], roles[:, :, 0, -1:]], -1)
