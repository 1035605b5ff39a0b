"""Where one clause ends and another, which may have a time of its own, begins."""

import re

from ontokit.corpus.language import word_set
from ontokit.corpus.records import Span

REPORTING = word_set(
    "said says say saying told tells added adds stated commented noted remarked explained "
    "warned warns confirmed confirms announced reported claimed"
)
_SUBORDINATE = "who|whom|whose|which|that|where|after|before|since|until|because|following|despite"
_BREAK = re.compile(
    rf"[;:\"“”—\n](?!\d)|--|\b(?:{_SUBORDINATE}|but|although|though|whereas|if|had|will|would"
    rf"|according|{'|'.join(sorted(REPORTING))})\b"
)
_VERB = re.compile(r"\b(?:\w+[a-df-z]ed|was|were|is|are|has|have|when|while)\b")
_AUXILIARIES = re.compile(r"(?:\b(?:was|were|is|are|has|have|had|been|will|be) )*$")
_RELATIVE = re.compile(rf"\b({_SUBORDINATE}|when|if|moment)\b[^,]*$")
_REPORTED = re.compile(rf"\b(?:{'|'.join(sorted(REPORTING))}|reports?|announces?) (?:\w+ ){{0,3}}$")
_CLAUSE_END = re.compile(r"[.,;](?!\w)|\n|\b(?:who|which|after|because|but)\b")
_STOP = re.compile(r"(?<!\b\w)(?<!\b(?:mr|ms|dr|st))[.!?][\"”']?\s|\n")
_LONGEST = 200  # characters
_PLAIN = {"İ": "i", "’": "'", "\xa0": " ", "\u202f": " ", "\u2011": "-"}
_WRAP = re.compile(r"\n(?<=[a-z\d,]\n)(?=[a-z\d])")


def lowered(text: str) -> str:
    """The text as the patterns read it: in lower case, and with every offset unchanged."""
    for mark, substitute in _PLAIN.items():
        text = text.replace(mark, substitute)
    return _WRAP.sub(" ", text).lower()


def sentence_around(lower: str, offset: int) -> Span:
    """Roughly the sentence at `offset`, cut short if it is long. Splitting costs far more."""
    start, end = max(0, offset - _LONGEST), min(len(lower), offset + _LONGEST)
    for stop in _STOP.finditer(lower, start, end):
        if stop.start() >= offset:
            return start, stop.start()
        start = stop.end()
    return start, end


def in_one_clause(lower: str, start: int, end: int, verbless: bool = False) -> bool:
    """Whether nothing between two offsets opens a clause that could tell of another time."""
    if end - start > _LONGEST or _BREAK.search(lower, start, end):
        return False
    verb = _VERB.search(lower, start, end) if verbless else None
    return not verb or bool(_AUXILIARIES.match(lower, verb.start(), end))


def clause_end(lower: str, offset: int) -> int:
    found = _CLAUSE_END.search(lower, offset, offset + _LONGEST)
    return found.start() if found else offset + _LONGEST


def is_quoted(lower: str, sentence_start: int, offset: int) -> bool:
    """Whether a quotation opens before `offset` in its sentence and is not closed by then."""
    start = max(sentence_start, offset - 2 * _LONGEST)
    last = max(lower.rfind(mark, start, offset) for mark in '"“”')
    return last >= 0 and lower[last + 1 : last + 2].isalnum()


def subordinator(lower: str, sentence_start: int, verb_start: int) -> str | None:
    """The word by which a verb's clause hangs on another: "who" in "the man who bombed it".

    Every reporting verb with its "that" is given as "said that".
    """
    found = _RELATIVE.search(lower, max(sentence_start, verb_start - _LONGEST), verb_start)
    if (
        found
        and found[1] == "that"
        and _REPORTED.search(lower, max(0, found.start() - 50), found.start())
    ):
        return "said that"
    return found[1] if found else None
