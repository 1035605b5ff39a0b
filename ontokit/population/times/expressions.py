"""Finds the time expressions of a text."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from ontokit.population.times import forms
from ontokit.population.times.lookalikes import is_lookalike
from ontokit.population.times.meanings import Expression, Meaning, Named, Range, Weekday

# Every expression has one of these words, so the forms need only be tried around them.
_CUES = {
    "month": forms.MONTH.replace("sept?", "sep|sept"),
    "weekday": forms.WEEKDAY,
    "season": forms.SEASON,
    "daypart": forms.DAY_PART,
    "unit": "day|days|week|weeks|fortnight|month|months|year|years|decade|decades",
    "hour": "hours",
    "part": "quarter|half",
    "q": "q1|q2|q3|q4",
    "today": "today|tonight|yesterday|tomorrow",
    "weekend": "weekend",
    "century": "century",
    "era": "bc|bce|ad|ce",
    "holiday": "christmas|boxing|eve|halloween",
    "clock": "am|pm|a.m|p.m|gmt|utc|bst|noon|midnight|overnight",
}
_KINDS = {word: kind for kind, words in _CUES.items() for word in words.split("|")}
_BEFORE, _AFTER = 40, 60  # No form reaches further from its cue, in characters.
_JOINT = re.compile(r" ?[-–—] ?|,? (?P<word>to|and|through|until|till) (?:the )?")
_BETWEEN = re.compile(r"\bbetween (?:the )?$")
_PLAIN = {"İ": "i", "’": "'", "\xa0": " ", "\u202f": " ", "\u2011": "-"}
_WRAP = re.compile(r"\n(?<=[a-z\d,]\n)(?=[a-z\d])")


def plain(text: str) -> str:
    """The text as the patterns read it: in lower case, and with every offset unchanged."""
    for mark, substitute in _PLAIN.items():
        text = text.replace(mark, substitute)
    return _WRAP.sub(" ", text).lower()


def find_expressions(text: str, lower: str) -> list[Expression]:
    """The expressions in text order, none overlapping. `lower` is `plain(text)`."""
    found: list[Expression] = []
    for each in _simple(text, lower):
        if found and (joined := _joined(lower, found[-1], each)):
            found[-1] = joined
        else:
            found.append(each)
    return found


def _simple(text: str, lower: str) -> Iterator[Expression]:
    cues, patterns = _compiled()
    done = 0
    for cue in cues.finditer(lower):
        start, end = cue.span(1)
        if start < done:
            continue
        matches = []
        kind = _KINDS.get(cue[1]) or ("clock" if cue[1][-1] == "m" else "number")
        for pattern, read in patterns[kind]:
            for match in pattern.finditer(lower, max(done, start - _BEFORE), end + _AFTER):
                if match.end() > start:
                    if match.start() < end:
                        matches.append((match, read))
                    break
        for match, read in sorted(matches, key=lambda each: -len(each[0][0])):
            expression = Expression(*match.span(), read(match))
            if not is_lookalike(text, lower, expression, match):
                done = match.end()
                yield expression
                break


def _joined(lower: str, first: Expression, last: Expression) -> Expression | None:
    """ "March 5 to April 2" as one range. "1998 and 2004" are two times, unless after "between"."""
    joint = _JOINT.fullmatch(lower, first.end, last.start)
    kind = type(first.meaning)
    if not joint or kind not in (Named, Weekday) or type(last.meaning) is not kind:
        return None
    if joint["word"] == "and" and not _BETWEEN.search(lower, max(0, first.start - 12), first.start):
        return None
    return Expression(first.start, last.end, Range(first.meaning, last.meaning))


_Form = tuple[re.Pattern[str], Callable[[forms.Match], Meaning]]


@cache
def _compiled() -> tuple[re.Pattern[str], dict[str, list[_Form]]]:
    """Compiled at first use, so that importing costs nothing."""
    patterns: dict[str, list[_Form]] = {}
    for kinds, pattern, read in forms.FORMS:
        for kind in kinds.split():
            patterns.setdefault(kind, []).append((re.compile(rf"\b(?:{pattern})(?!\w)"), read))
    # Grouped by their first letter, the words are tried several times as fast.
    tails: dict[str, list[str]] = {}
    for word in _KINDS:
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    words = "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in tails.items())
    return re.compile(rf"\b({words}|[12]\d{{3}}s?|\d\d?[ap]\.?m)\b"), patterns
