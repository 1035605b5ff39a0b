"""Finds the passages that are alike, and from them the stories: the units that are grouped alone.

Candidates come from sorted-neighbourhood blocking (Hernández and Stolfo, 1995). The passages that
share a keyword are put in order of date, and each meets only the next few. So the work grows in
proportion to the corpus, however common a keyword is.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ontokit.coreference.arrays import best_of_each, components, distinct, overlaps, ranges
from ontokit.coreference.summaries import KEYWORD, Passage, Summary
from ontokit.coreference.words import Floats, Ints

_BLOCKS, _WINDOW = 12, 6  # of a passage: the keywords that it is filed under, and how far it looks
_ALIKE = 0.07  # the least cosine of two long passages
_ALIKE_IF_SHORT = 0.25  # divided by the root of the shorter one's size
_ALIKE_IN_DOCUMENT = 0.03
_FEWEST, _MOST, _PARTNERS = 3, 20, 400  # neighbours of a passage, and mentions in them
# A story of more mentions loses its weakest links, so that one new document redoes little.
_LARGEST, _RAISES = 10_000, (1.5, 2, 3, 4, 5, 6, 8, 10)


class Part(NamedTuple):
    """A passage and the document that it is the `number`th of."""

    summary: Summary
    number: int
    passage: Passage


class Neighbours(NamedTuple):
    """Pairs of passages, each once and in order, with `first` < `second`."""

    first: Ints
    second: Ints
    likeness: Floats  # the cosine of their keywords

    def where(self, wanted: Ints | slice) -> "Neighbours":
        return Neighbours(self.first[wanted], self.second[wanted], self.likeness[wanted])


class Story(NamedTuple):
    """Passages, and the pairs of them whose mentions are compared."""

    parts: list[Part]
    neighbours: Neighbours


def stories(summaries: Sequence[Summary]) -> Iterator[Story]:
    """Every passage is in one story. Their order is that of date and content, never of arrival."""
    ordered = sorted(summaries, key=lambda each: (each.days or (0, 0), each.digest, each.id))
    parts = [Part(each, *own) for each in ordered for own in enumerate(each.passages)]
    if not parts:
        return
    mentions = np.array([max(each.passage.mentions, 1) for each in parts])
    neighbours, margins = _neighbours(parts, mentions)
    labels = components(len(parts), *neighbours[:2])
    for least in _RAISES:
        large = np.bincount(labels, mentions) > _LARGEST
        weak = large[labels[neighbours.first]] & (margins < least)
        if weak.any():
            kept = np.flatnonzero(~weak)
            neighbours, margins = neighbours.where(kept), margins[kept]
            labels = components(len(parts), *neighbours[:2])

    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels)
    local = np.empty_like(order)
    local[order] = ranges(np.zeros_like(sizes), sizes)[1]
    owners = labels[neighbours.first]
    links = Neighbours(local[neighbours.first], local[neighbours.second], neighbours.likeness)
    links, none = links.where(np.argsort(owners, kind="stable")), links.where(slice(0))
    parts = [parts[index] for index in order.tolist()]
    start = first = 0
    counts = np.bincount(owners, minlength=len(sizes))
    for size, count in zip(sizes.tolist(), counts.tolist(), strict=True):
        own = links.where(slice(first, first + count)) if count else none
        yield Story(parts[start : start + size], own)
        start, first = start + size, first + count


def _neighbours(parts: list[Part], mentions: Ints) -> tuple[Neighbours, Floats]:
    """The pairs to compare, and how many times more alike each is than it need be."""
    count = len(parts)
    keywords = np.frombuffer(b"".join([each.passage.keywords for each in parts]), KEYWORD)
    lengths = np.array([len(each.passage.keywords) for each in parts]) // KEYWORD.itemsize
    rows, ranks = ranges(np.zeros_like(lengths), lengths)
    codes, columns = np.unique(keywords["code"], return_inverse=True)
    weights = keywords["weight"].astype(np.float64)
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    vectors = csr_array((weights, (rows, columns)), (count, len(codes)))

    numbers = np.array([each.number for each in parts])
    later = np.flatnonzero(numbers)
    # A passage also meets the one before it, and the opening of its document.
    own = np.concatenate([(later - 1) * count + later, (later - numbers[later]) * count + later])
    filed = ranks < _BLOCKS
    pairs = distinct(own, _candidates(rows[filed], columns[filed], count))
    first, second = np.divmod(pairs, count)
    likeness = overlaps(vectors, vectors, first, second)

    sizes = np.array([max(each.passage.size, 1) for each in parts])
    least = np.maximum(_ALIKE, _ALIKE_IF_SHORT / np.sqrt(sizes))
    margins = likeness / np.maximum(least[first], least[second])
    alike = np.flatnonzero(margins >= 1)
    allowed = np.clip(_PARTNERS // mentions, _FEWEST, _MOST)
    both = np.tile(alike, 2)
    wanted = both[best_of_each(np.append(first[alike], second[alike]), likeness[both], allowed)]
    bound = np.searchsorted(pairs, own)
    bound = bound[likeness[bound] >= _ALIKE_IN_DOCUMENT]
    kept = distinct(wanted, bound)
    return Neighbours(first, second, likeness).where(kept), margins[kept]


def _candidates(rows: Ints, keys: Ints, count: int) -> Ints:
    """The pairs that meet in a block, each as one number."""
    keys, rows = np.divmod(np.sort(keys * count + rows), count)
    pairs = []
    for step in range(1, _WINDOW + 1):
        met = np.flatnonzero(keys[step:] == keys[:-step])
        pairs.append(rows[met] * count + rows[met + step])
    return distinct(*pairs)
