"""The date that a text gives itself, above or at the start of its first paragraph."""

import re

from ontokit.population.times.meanings import Expression, Named

_HEAD = 400  # Characters within which a dateline begins.
_LABEL = re.compile(r"\b(?:published|updated|posted|modified|filed|dated?|sent)\b")
_FILLER = re.compile(r"\b(?:last|first|on|at|by|[ap]\.?m)\b")
_PROSE = re.compile(r"\b[a-z]{2}|^\W*(?:On|In|By|Since|From)\b")
_CLOSE = re.compile(r"\.? ?(?:\(\w[\w ]*\)|/\w+/)? ?(?:--?|[–—]) ?(?=[\"“A-Z])")


def is_dateline(text: str, lower: str, expression: Expression) -> bool:
    """Whether a full date stands apart from the prose: "KABUL, 5 May 2024 (AP) -", or by itself."""
    start, end, meaning = expression
    if not isinstance(meaning, Named) or not meaning.day or start > _HEAD:
        return False
    opening = text.rfind("\n", 0, start) + 1
    before, after = text[opening:start], text[end : end + 80].partition("\n")[0]
    if _LABEL.search(before.lower()) and len(before) < 60:
        before = _FILLER.sub("", _LABEL.sub("", before.lower()))
    if _PROSE.search(_FILLER.sub("", before)) or before.endswith("("):
        return False
    return bool(_CLOSE.match(after)) or not _PROSE.search(_FILLER.sub("", _LABEL.sub("", after)))
