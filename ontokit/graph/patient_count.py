"""How many patients one event has, for its row of a table and for its occurrence's toll."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ontokit.corpus import Argument

# An item may have a place or a day of its own: "3 people in Lyon and 5 in Marseille".
_OWN_SETTING = r"\s+(?:in|at|near|on)(?:\s+[\w'’-]+){1,4}?"
_AND = re.compile(rf"(?:{_OWN_SETTING})?\s*,?\s*(?:and|&)\s+", re.IGNORECASE)
_FURTHER_ITEM = re.compile(
    rf"{_OWN_SETTING},? and (?:another|\d[\d,]*|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|\w+teen|dozens|several)(?: \d+| more| others?| people)? (?:in|at|near|on) "
)


def patient_count(patients: Iterable[Argument], text: str) -> int | None:
    """A list such as "3 soldiers and 2 civilians" is summed, if each of its items has a count.

    Any other spans may hold one another, as in "14 people, among them 3 children", and so the
    largest count is taken.
    """
    counts = {(each.start, each.end): each.count for each in patients}
    known = [count for count in counts.values() if count is not None]
    if counts and _FURTHER_ITEM.match(text, max(end for _, end in counts)):
        return None  # The list goes on beyond the spans.
    gaps = [text[first[1] : second[0]] for first, second in pairwise(sorted(counts))]
    joins = [bool(_AND.fullmatch(gap)) for gap in gaps if gap.strip() != ","]
    if not (joins and all(joins)):
        return max(known, default=None)
    return sum(known) if len(known) == len(counts) else None
