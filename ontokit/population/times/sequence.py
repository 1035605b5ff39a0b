"""Which of two times in one sentence its words put first."""

import re

from ontokit.corpus.clauses import in_one_clause, sentence_around
from ontokit.corpus.tense import direction_at, is_past
from ontokit.population.times.usage import Time

_AFTER = re.compile(r"[^,;]*,?[\w ]* after (?P<clause>(?:(?! and | then )[^,;])*)")
_THEN = re.compile(
    r"(?: (?:in|at) \w+(?: \w+)?)?,? (?:and|then|before) "
    r"(?:(?:then|later|s?he|they|was|were|being) )*(?P<verb>\w+) (?P<clause>[^,;]*)"
)
_TOLD = re.compile(r" (?:that )?(?P<clause>(?:(?! and )[^,;])*)")
_SOURCE = re.compile(r"(?P<clause>[^,;]*(?:, (?!\w+ing |as )[^,;]*)?)")


def is_earlier(lower: str, time: Time, other: Time) -> bool:
    """Whether `time` is past, and its sentence tells that `other` followed it."""
    opening, closing = sentence_around(lower, time.start)
    if not opening <= other.start < closing or time.is_report:
        return False
    if direction_at(lower, time.start, time.end) >= 0:
        return False
    if other.start < time.start:
        # "died on Sunday after he was stabbed on Monday", "said on Sunday that he died on Monday"
        found = _AFTER.fullmatch(lower, other.end, time.start)
        if not found and other.is_report:
            found = _TOLD.fullmatch(lower, other.end, time.start)
    elif other.report is not None and other.report < other.start:
        # "died on Monday, police said on Sunday"
        found = _SOURCE.fullmatch(lower, time.end, other.report)
    elif lower.startswith("after ", opening):
        found = _SOURCE.fullmatch(lower, time.end, other.start)
        found = found if "," in lower[time.end : other.start] else None
    else:  # "arrested on Monday and released on Thursday"
        found = _THEN.fullmatch(lower, time.end, other.start)
        found = found if found and is_past(found["verb"]) and found["verb"] != "had" else None
    return bool(found and in_one_clause(lower, *found.span("clause")))
