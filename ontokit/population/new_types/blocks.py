"""Reads a few sentences at a time, so that thousands of types do not fill the memory."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ontokit.model.encoding import Words
from ontokit.model.pieces import Pieces
from ontokit.population.triggers import Reviser, Trigger

_CELLS = 6_000_000  # scores at a time: words times types


def in_blocks(revise: Reviser, types: int) -> Reviser:
    """Apply `revise` to one block of sentences at a time. It must not look beyond a sentence."""

    def blockwise(pieces: Pieces, words: Words, known: list[Trigger]) -> list[Trigger]:
        sentences = pieces.sentence_of[words.positions]
        starts = np.unique(np.searchsorted(sentences, sentences[:: _CELLS // types]))
        found: list[Trigger] = []
        for start, end in pairwise([*starts.tolist(), len(sentences)]):
            rows = slice(start, end)
            some = Words(words.positions[rows], words.scores[rows], words.vectors[rows])
            own = [_moved(each, -start) for each in known if start <= each.main < end]
            found += (_moved(each, start) for each in revise(pieces, some, own))
        return found

    return blockwise


def _moved(trigger: Trigger, by: int) -> Trigger:
    rows = range(trigger.rows.start + by, trigger.rows.stop + by)
    return replace(trigger, rows=rows, main=trigger.main + by) if by else trigger
