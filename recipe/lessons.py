"""What the teacher makes of each batch of text, kept so that the student can read it many times."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from teacher import Teacher, TeacherText
from torch import Tensor

from ontokit.atomic import replacing
from ontokit.model.pieces import Floats
from ontokit.model.runs import Batch

log = logging.getLogger("ontokit.recipe")

LEAST_BELIEF = 0.003  # A smaller probability is taken as 0.
LIKELY = 0.25  # A word with this much belief in some type has its roles read.
LABEL_SHARE = 0.4  # How much a labelled role counts beside the belief of its convention.
BATCHES_IN_FILE = 500

Blend = Callable[[Floats], Floats]  # from [triggers, words, conventions, roles] to one convention


class Lesson(NamedTuple):
    """The teacher's probabilities for one batch."""

    beliefs: Tensor  # sparse [words, columns]
    names: Tensor  # [runs, length, name tags]
    triggers: Tensor  # [n, 2]: the run of each, and its place in that run
    roles: Tensor  # [n, length, roles]

    def to(self, device: torch.device) -> "Lesson":
        return Lesson(*(each.to(device) for each in self))


def lessons(
    teacher: Teacher, text: TeacherText, batches: Sequence[Batch], blend: Blend, folder: Path
) -> list[Lesson]:
    """One for each batch. They are kept in `folder`, so an interrupted run loses little.

    The roles of our own triggers follow our convention, and those of all others the `blend`.
    """
    every = []
    for first in range(0, len(batches), BATCHES_IN_FILE):
        if not (path := folder / f"lessons {first}.pt").exists():
            some = batches[first : first + BATCHES_IN_FILE]
            with replacing(path) as stream:
                torch.save([tuple(_lesson(teacher, text, batch, blend)) for batch in some], stream)
            log.info("lessons, batch %d/%d", first + len(some), len(batches))
        every += (Lesson(*each) for each in torch.load(path, weights_only=True))
    return every


@torch.no_grad()
def _lesson(teacher: Teacher, text: TeacherText, batch: Batch, blend: Blend) -> Lesson:
    """Roles are read for the batch's own triggers, and for those that the teacher finds."""
    config, words, vectors = teacher.config, text.words, teacher.vectors(text, batch)
    beliefs = teacher.beliefs(vectors).cpu()
    is_ours = (beliefs[..., : len(config.types)].amax(-1) >= LIKELY).numpy()
    given = np.zeros_like(is_ours)
    given[tuple(batch.triggers.T)] = True
    triggers = np.argwhere(asked := is_ours | given)
    logits, tags = teacher.read(vectors, words.runs.shapes[batch.words], triggers)
    by_convention = logits.sigmoid().cpu().numpy()
    sources, rows = words.sources_of(batch), np.flatnonzero(given[asked])
    own = (rows, slice(None), words.conventions[sources])
    shares = LABEL_SHARE * words.known_roles[sources][:, None]
    by_convention[own] += shares * (words.roles.roles(batch) - by_convention[own])
    ours, blended = by_convention[:, :, 0], blend(by_convention)
    roles = torch.from_numpy(np.where(is_ours[asked, None, None], ours, blended))
    beliefs[beliefs < LEAST_BELIEF] = 0
    beliefs[..., config.realis_columns] *= torch.from_numpy(asked)[..., None]
    sparse, names = beliefs.flatten(0, 1).to_sparse(), tags.softmax(-1).cpu().half()
    return Lesson(sparse, names, torch.from_numpy(triggers), roles.half())
