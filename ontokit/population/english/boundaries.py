"""Mends the ends of the spans that the model gives, since it scores each word by itself."""

import re

from ontokit.corpus import Span

_MARKS = r"[\s,;:\"“”‘’'(\[\]–—-]*"
_TRIMMED = re.compile(
    rf"(?:[.)](?!\w))?{_MARKS}(?:(?:(?<=\w['’])s|in|on|at(?! least| most)|of|by|and|to(?= \d)) )?"
    r"(?P<core>.*?)"
    rf"(?: (?:of|in|at|to|for|with|and|such|the|an?))*(?:['’]s)?{_MARKS}",
    re.DOTALL,
)
# The first words of a phrase whose rest the model was unsure of.
_EMPTY = re.compile(
    r"(?:\W|\b(?:[Tt]he|[Aa]n?|[Aa]t|least|about|more|than|over|up|of|in|and|or|to)\b)*"
)
# The model reads "6,000" or "14-year-old" as several words, and may begin "at least" at its second.
_CUT_START = re.compile(r"(?:(?:\d+[,.])+\d?|\b[Aa]t l|\b(?:[a-z\d]+-)+[a-z])$")
_CUT_END = re.compile(r"\d(?:(?:[,.]\d+)+|-(?i:year|month)-(?i:old))|(?<=[ap]\.)m\.")
_LOOK_BACK = 16  # characters


def mended(text: str, start: int, end: int) -> Span | None:
    """The span with whole numbers and no loose words at its ends, or None if nothing is left."""
    if before := _CUT_START.search(text, max(0, start - _LOOK_BACK), start + 1):
        start = min(start, before.start())
    if after := _CUT_END.match(text, end - 1):
        end = after.end()
    trimmed = _TRIMMED.fullmatch(text, start, end)
    if not trimmed or _EMPTY.fullmatch(trimmed["core"]):
        return None
    start, end = trimmed.span("core")
    if text.startswith(")", end) and text.count("(", start, end) > text.count(")", start, end):
        end += 1
    return start, end
