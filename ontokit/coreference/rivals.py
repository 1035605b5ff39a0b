"""Whether a mention has a better match than its partner, in the partner's passage.

A report that has two arrests offers both to an arrest in another report, and at most one is right.
"""

from collections.abc import Iterator

import numpy as np

from ontokit.coreference.arrays import Named, cosines, either, highest, overlaps
from ontokit.coreference.batch import Batch
from ontokit.coreference.contexts import Contexts
from ontokit.coreference.words import Ints

_CLOSE = 0.7  # the least cosine of two triggers that could stand for each other


def rivals(batch: Batch, contexts: Contexts, first: Ints, second: Ints) -> Iterator[Named]:
    """How far each pair is behind the best match of each side, and how many rivals that has."""
    word = cosines(batch.usages, first, second)
    word[batch.heads[first] == batch.heads[second]] = 1
    bags = (contexts.bags[name] for name in ("near", "sentence"))
    context = sum(overlaps(bag, bag, first, second) for bag in bags)
    # A contest is among the pairs of one mention with one passage. Each pair is in two.
    ours, theirs = np.append(first, second), np.append(second, first)
    codes = ours * len(batch.parts) + batch.passage_of[theirs]
    contests = np.unique(codes, return_inverse=True)[1]
    for name, fit in ("word", word), ("word and context", word + context):
        both = np.tile(fit, 2)
        yield from either(f"behind in {name}", *np.split(highest(contests, both) - both, 2))
    counts = np.bincount(contests, np.tile(word > _CLOSE, 2))
    yield from either("rivals", *np.split(np.log1p(counts[contests]), 2))
