"""What kind of text a document is, which decides what its own date says of its events."""

import re
from collections.abc import Sequence

from ontokit.population.times.meanings import Expression, Named, Range, Shift, Weekday, Weekend
from ontokit.population.times.periods import Period

# "Ada Lovelace (1815-1852) was an English mathematician", "The siege of Acre was the first ..."
_DEFINITION = re.compile(
    r"(?:[^\n]{0,100}\n+)?(?:[^.\n]{0,200}\)|"
    r"(?!(?:it|this|that|s?he|there) (?:is|was))[^,.\n]{0,60})"
    r" (?:is|was|were) (?:an?|the) "
)
_HEADLINE = re.compile(r"[^\n]{1,150}(?<![.!?\n])\n(?=\s*[^a-z\s])")
_SENTENCE_END = re.compile(r"[a-z\d)]{2}(?<!Mrs)[.!?][\"”']?(?=\s+[A-Z\"“]|\s*$)")
_SOURCED = re.compile(r"\b(?:said|says?|according to|(?:has|have) \w+ed)\b")
_LOOKS_BACK = re.compile(
    r"""\b(?:trial|court|jury|judge|prosecut\w+|convict\w*|sentenc\w+|accused|guilty|acquitted
    |anniversary|memorial|commemorat\w+|remember\w*|recall\w*|inquest|inquiry|investigation
    |survivors?|historians?|documentary)\b""",
    re.VERBOSE,
)
_NEWS_DAY = re.compile(
    r"\w+(?<!to)day\b|last (?:night|week|month)|this (?:morning|week)|(?:^|(?<=ed ))today"
)
_OBITUARY = re.compile(
    r"(?:\b[A-Z]\w+,?|\d,|\bhas) (?:died|[Dd]ies|passed away)\b|\bat the age of \d"
)
_HAS_DIED = re.compile(r"\bhas (?:died|passed away)\b")
_OPENING = 300  # characters
_MANY = 5


def is_history(lower: str, expressions: Sequence[Expression], now: Period | None) -> bool:
    """Whether a text tells of the past in its own order, as an encyclopedia does.

    News says "on Tuesday" and "last month". History names one old year after another.
    """
    old = current = fresh = 0
    for start, _, meaning in expressions:
        meaning = meaning.last if isinstance(meaning, Range) else meaning
        if isinstance(meaning, Named) and isinstance(meaning.year, int):
            old += not now or abs(meaning.year - now.first.year) > 1
            current += now is not None and meaning.year == now.first.year
        elif isinstance(meaning, Weekday | Weekend) or (
            isinstance(meaning, Shift) and not meaning.from_story
        ):
            fresh += 1
            if start < _OPENING and _NEWS_DAY.match(lower, start):
                return False
    if _DEFINITION.match(lower):
        return old >= 2 * fresh
    if _HAS_DIED.search(lower, 0, _OPENING):
        return False
    if not fresh and old > 2 + current and not cites_sources(lower, _OPENING):
        return True
    return old > 2 * fresh + current and (old > _MANY or not now)


def opening(text: str, dateline_end: int) -> tuple[int, int]:
    """Where the headline ends, if there is one, and where the lead does: the sentence after it."""
    headline = _HEADLINE.match(text)
    headline_end = headline.end() if headline else 0
    start = max(headline_end, dateline_end)
    lead = _SENTENCE_END.search(text, start, start + 1000)
    return headline_end, lead.end() if lead else start + 400


def cites_sources(lower: str, end: int) -> bool:
    """Whether the text up to `end` reports as news does."""
    return bool(_SOURCED.search(lower, 0, end))


def looks_back(text: str, lower: str, end: int) -> bool:
    """Whether the text up to `end` is of news, such as a trial, that retells an older story."""
    return bool(_LOOKS_BACK.search(lower, 0, end) or _OBITUARY.search(text, 0, end))
