"""Names that the text explains itself, as it does in "Paris, Texas"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ontokit.population.places import words
from ontokit.population.places.names import Form, Level, key
from ontokit.population.places.senses import Sense
from ontokit.population.places.toponyms import Toponym

Options = tuple[Sense, ...]

_ENCLOSED = re.compile(r",?\s{1,2}|\sin\s(the\s)?")
_LIST_GOES_ON = re.compile(r",? (and|or) [A-Z]|, [A-Z][\w ]{2,20},? (and|or) [A-Z]")
_NEXT_WORD = re.compile(r"(?:['’]s)? (\w+)")


def narrow(text: str, toponyms: Sequence[Toponym], options: list[Options]) -> set[int]:
    """Narrow the `options` of both names in each such pair, and say which toponyms are explained.

    "Paris" by itself then means the same: the last one that was explained, or else the first.
    """
    explained, inner = set(), {}
    for at, (first, second) in enumerate(pairwise(toponyms)):
        if _ENCLOSED.fullmatch(text, first.end, second.start) and (
            both := _nested(text, second.end, options[at], options[at + 1])
        ):
            options[at : at + 2] = both
            explained |= {at, at + 1}
            inner[at] = key(first.name)
    latest = {name: options[at] for at, name in reversed(inner.items())}
    for at, toponym in enumerate(toponyms if latest else ()):
        name = key(toponym.name)
        if at in inner:
            latest[name] = options[at]
        elif at not in explained and name in latest and toponym.kind in (None, Level.TOWN):
            options[at] = latest[name]
            explained.add(at)
    return explained


def _nested(text: str, end: int, inner: Options, outer: Options) -> tuple[Options, Options] | None:
    """The senses of two names that put the first within the second, which ends at `end`."""
    rows = {each.row for each in outer if each.form != Form.ADJECTIVE}
    inside = tuple(each for each in inner if rows.intersection(each.areas) - {each.row})
    if not inside or (inside[0] is not inner[0] and _is_chance(text, end, inner[0], outer[0])):
        return None
    around = {area for each in inside for area in each.areas if area != each.row}
    return inside, tuple(each for each in outer if each.row in around)


def _is_chance(text: str, end: int, first: Sense, second: Sense) -> bool:
    """Whether names that would usually mean these are side by side for another reason."""
    if second.level <= Level.COUNTRY:  # "China, Mexico", or "in Damascus, U.S. officials said"
        following = _NEXT_WORD.match(text, end)
        goes_on = following is not None and following[1].lower() not in words.GRAMMAR
        return first.level <= second.level or goes_on
    # "Indiana, Pennsylvania and Ohio", or "Boston, New York and Chicago"
    return first.level <= second.level and bool(_LIST_GOES_ON.match(text, end))
