"""Replaces labels with the mean belief of several teachers, on unlabelled text too.

Annotators disagree, so one network learns some of their noise. The mean of several is smoother, and
a shallower network that learns it beats each of them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ontokit.model.encoding import Words, encode
from ontokit.model.torch.network import TorchBackend
from ontokit.population.triggers import TriggerDecoder
from ontokit.training.data.targets import Lessons

_FLOOR = 0.003  # A smaller probability is taken as 0.


def distil(lessons: Lessons, teachers: Sequence[TorchBackend], share: float) -> None:
    """Give every word and pair in `lessons` a target. A label keeps `1 - share` of its own."""
    config, pieces = lessons.config, lessons.pieces
    taught = csr_array(lessons.targets.shape, dtype=np.float32)
    labelled = np.flatnonzero(lessons.known[:, -1])
    for teacher in teachers:
        words = encode(teacher, pieces, _FLOOR, labelled, vectors=False)
        rows, columns = np.nonzero(words.scores >= _FLOOR)
        cells = (words.scores[rows, columns], (words.positions[rows], columns))
        taught += csr_array(cells, shape=taught.shape) / len(teachers)
    if config.outcomes:
        _add_pairs(lessons, taught)
        _teach_pairs(lessons, teachers)

    taught = taught.tocoo()
    known = lessons.known[taught.row, config.column_groups[taught.col]]
    taught.data *= np.where(known, share, 1).astype(np.float32)
    lessons.targets = csr_array(lessons.targets * (1 - share) + taught)
    # Realis is taught only where there may be a trigger.
    triggers = lessons.targets[:, : len(config.types)].sum(1) > 0.1
    lessons.known[:, :-1] = pieces.starts_word[:, None]
    lessons.known[:, -1] |= triggers & bool(config.realis)


def _add_pairs(lessons: Lessons, taught: csr_array) -> None:
    """Pairs among the teachers' own triggers, in the documents that have no labels at all."""
    config = lessons.config
    decoder = TriggerDecoder(config, {name: name for name in config.types})
    positions = np.flatnonzero(taught[:, : config.realis_columns.start].sum(1) >= decoder.floor)
    scores = taught[positions].toarray()
    found = decoder.events(lessons.pieces, Words(positions, scores, scores[:, :0]))
    for text, (document, mentions) in enumerate(zip(lessons.documents, found, strict=True)):
        if not document.events and not document.complete:
            marked = replace(document, events=tuple(event for _, event in mentions))
            lessons.pairs += lessons.pair_lessons(text, marked)


def _teach_pairs(lessons: Lessons, teachers: Sequence[TorchBackend]) -> None:
    wanted = np.concatenate([lesson.positions for lesson in lessons.pairs])
    sums = [np.zeros(lesson.allowed.shape, dtype=np.float32) for lesson in lessons.pairs]
    for teacher in teachers:
        words = encode(teacher, lessons.pieces, np.inf, wanted)
        for total, lesson in zip(sums, lessons.pairs, strict=True):
            vectors = words.vectors[words.rows(lesson.positions)]
            total += teacher.link(vectors, lesson.pairs, lesson.features) / len(teachers)
    lessons.pairs = [replace(each, taught=s) for each, s in zip(lessons.pairs, sums, strict=True)]
