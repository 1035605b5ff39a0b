"""Runs the role head over sentences, and turns its scores for words into spans."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontokit.corpus.records import KINDS, PERSON
from ontokit.model.encoding import Backend, Mapper
from ontokit.model.pieces import Floats, Ints, Pieces
from ontokit.model.runs import Batch, Runs

# A role's likeliest span needs only the role's threshold. Any further span needs this much.
_FURTHER = 0.6
_SHARE_OF_PEAK = 0.5  # A span goes on while its words are this likely, against the likeliest.


class Filler(NamedTuple):
    """A span of a text that fills a role."""

    role: str
    start: int
    end: int
    confidence: float


class Name(NamedTuple):
    start: int
    end: int
    kind: str


def read_roles(
    backend: Backend, pieces: Pieces, vectors: Floats, triggers: Sequence[int], mapper: Mapper = map
) -> tuple[dict[int, list[Filler]], list[list[Name]]]:
    """The fillers for each of the sorted positions `triggers`, and the names in each text."""
    runs, roles = Runs(pieces, backend.config.window), backend.config.roles
    names, thresholds = list(roles), np.array(list(roles.values()), dtype=np.float32)
    tags = np.zeros(len(runs.positions), dtype=np.int64)

    def run(batch: Batch) -> list[tuple[int, int, int, int, float]]:
        # ONNX Runtime's LSTM takes no empty batch.
        asked = batch.triggers if len(batch.asked) else np.zeros((1, 2), dtype=np.int64)
        scores, tag_scores = backend.roles(vectors[batch.words], runs.shapes[batch.words], asked)
        kept = (batch.kept[:, :1] <= batch.words) & (batch.words < batch.kept[:, 1:])
        tags[batch.words[kept]] = tag_scores.argmax(-1)[kept]
        if not len(batch.asked):
            return []
        rows, columns, first, last, peaks = _spans(scores, thresholds)
        words = batch.words[batch.triggers[rows, 0], 0]
        starts, ends = runs.spans[words + first, 0], runs.spans[words + last, 1]
        found = (batch.asked[rows], columns, starts, ends, peaks.astype(float).round(3))
        return list(zip(*(each.tolist() for each in found), strict=True))

    fillers: dict[int, list[Filler]] = defaultdict(list)
    words = runs.numbers(np.array(triggers, dtype=np.int64))
    for found in mapper(run, runs.batches(words, backend.batch_pieces)):
        for trigger, column, start, end, confidence in found:
            fillers[triggers[trigger]].append(Filler(names[column], start, end, confidence))
    return fillers, _names(pieces, runs, tags)


def _spans(scores: Floats, thresholds: Floats) -> tuple[Ints, Ints, Ints, Ints, Floats]:
    """In scores [triggers, words, roles]: each span's trigger, role, first and last word, peak."""
    by_role = np.pad(scores.transpose(0, 2, 1), ((0, 0), (0, 0), (1, 1)))
    best = by_role.max(-1)
    inside = (by_role >= _SHARE_OF_PEAK * best[..., None]) & (best >= thresholds)[..., None]
    edges = np.flatnonzero(np.diff(inside.ravel())) + 1
    starts, ends = edges[::2], edges[1::2]
    peaks = np.maximum.reduceat(by_role.ravel(), edges)[::2]
    rows, columns, first = np.unravel_index(starts, by_role.shape)
    keep = (peaks >= best[rows, columns]) | (peaks >= _FURTHER)
    first, last = first - 1, first + ends - starts - 2
    return rows[keep], columns[keep], first[keep], last[keep], peaks[keep]


def _names(pieces: Pieces, runs: Runs, tags: Ints) -> list[list[Name]]:
    """Odd tags begin a name, and even ones above 0 continue it. It has its first word's kind.

    Only a person's name is taken to follow another with nothing between them.
    """
    sentences, kinds = pieces.sentence_of[runs.positions], (tags - 1) // 2
    is_person = kinds == KINDS.index(PERSON)
    begins = (tags % 2 == 1) & is_person & ~np.roll(is_person, 1)
    goes_on = (tags > 0) & (np.roll(tags, 1) > 0) & (np.diff(sentences, prepend=-1) == 0) & ~begins
    first = np.flatnonzero((tags > 0) & ~goes_on)
    last = np.flatnonzero((tags > 0) & ~np.roll(goes_on, -1))
    texts = np.searchsorted(runs.first_word, first, "right") - 1
    names: list[list[Name]] = [[] for _ in pieces.texts]
    columns = (texts, runs.spans[first, 0], runs.spans[last, 1], kinds[first])
    for text, start, end, kind in zip(*(each.tolist() for each in columns), strict=True):
        if not pieces.texts[text][start:end].islower():
            names[text].append(Name(start, end, KINDS[kind]))
    return names
