"""Finds the time expressions of a text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ontokit.population.times import forms
from ontokit.population.times.lookalikes import is_lookalike
from ontokit.population.times.meanings import Expression, Named, Range, Weekday

_BEFORE, _AFTER = 40, 60  # No form reaches further from its cue, in characters.
_JOINT = re.compile(r" ?(?:--|[-–—]) ?|,? (?P<word>to|and|through|until|till) (?:the )?")
_BETWEEN = re.compile(r"\bbetween (?:the )?$")


def find_expressions(text: str, lower: str) -> list[Expression]:
    """The expressions in text order, none overlapping. `lower` is `lowered(text)`."""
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
        start, end = cue.span()
        if start < done:
            continue
        matches = []
        kind = forms.HOUR if cue["hour"] else forms.DIGITS if cue["digits"] else cue[0]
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


_Compiled = tuple[re.Pattern[str], forms.Reader]


@cache
def _compiled() -> tuple[re.Pattern[str], dict[str, list[_Compiled]]]:
    """A pattern for all the cues, and the forms to try around each. Importing compiles nothing."""
    patterns: dict[str, list[_Compiled]] = defaultdict(list)
    for cues, pattern, read in forms.FORMS:
        compiled = re.compile(rf"\b(?:{pattern})(?!\w)")
        for cue in set(cues):
            patterns[cue].append((compiled, read))
    # Grouped by their first letter, the words are tried several times as fast.
    tails = defaultdict(list)
    for word in sorted(patterns.keys() - {forms.DIGITS, forms.HOUR}):
        tails[word[0]].append(word[1:])
    words = "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in tails.items())
    numbers = r"(?=\d)(?:(?P<digits>[12]\d{3}s?|\d0s)|(?P<hour>\d\d? ?[ap]\.?m))"
    return re.compile(rf"\b(?:{words}|{numbers})\b"), dict(patterns)
