"""What the other mentions of two sentences say of a pair.

Two tolls are likelier to be one if both of their sentences also tell of one earthquake.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from ontokit.coreference.arrays import Named, agree, differ, highest
from ontokit.coreference.words import Floats, Ints


def companions(
    labels: Mapping[str, Ints], pairs: tuple[Ints, Ints], closeness: Floats, groups: Ints
) -> Iterator[Named]:
    """`groups` numbers each pair's two sentences, and `closeness` is that of its two triggers."""
    fits = closeness * (1 + agree(labels["type"], *pairs))
    best = highest(groups, fits)
    is_best = fits == best
    is_sole_best = is_best & (np.bincount(groups, is_best)[groups] == 1)
    yield "best companion", np.where(is_sole_best, highest(groups, fits * ~is_best), best)
    for name in "site", "count":
        yield f"same {name} in sentence", highest(groups, fits * agree(labels[name], *pairs))
        yield f"other {name} in sentence", highest(groups, fits * differ(labels[name], *pairs))
