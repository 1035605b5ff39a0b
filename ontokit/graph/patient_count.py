"""How many patients one event has, for its row of a table and for its occurrence's toll."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ontokit.corpus import Argument

_AND = re.compile(r"\s*,?\s*(?:and|&)\s+", re.IGNORECASE)


def patient_count(patients: Iterable[Argument], text: str) -> int | None:
    """A list such as "3 soldiers and 2 civilians" is summed, if each of its items has a count.

    Any other spans may hold one another, as in "14 people, among them 3 children", and so the
    largest count is taken.
    """
    counts = {(each.start, each.end): each.count for each in patients}
    known = [count for count in counts.values() if count is not None]
    gaps = [text[first[1] : second[0]] for first, second in pairwise(sorted(counts))]
    joins = [bool(_AND.fullmatch(gap)) for gap in gaps if gap.strip() != ","]
    if not (joins and all(joins)):
        return max(known, default=None)
    return sum(known) if len(known) == len(counts) else None
