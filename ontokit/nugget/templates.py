"""Feature templates: the one way in which the linear members see a span.

A template is one or more `column[place]`, for the columns of `tagging`. The place `0` is the
span's own words, `-2` the second word before it, `+1` the word after it, and `first` and `last`
its ends. A template of one of these places gives several features: `each` word of the span, those
`near` it, and those of its `sentence`. `topic` gives the commonest nouns of its document.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache

from ontokit.nugget.tagging import Span

Features = dict[str, float]

_PART = re.compile(r"(\w+)\[([-+\w]+)\]")
_NEAR = 4
_BAGS: dict[str, Callable[[Span], slice]] = {
    "each": lambda span: slice(span.first, span.end),
    "near": lambda span: slice(max(0, span.first - _NEAR), span.end + _NEAR),
    "sentence": lambda span: slice(max(0, span.first - 50), span.end + 50),
}


def features(templates: Iterable[str], span: Span) -> Features:
    """The features of `span`. The more values a bag of words has, the less each one weighs."""
    found: Features = {}
    for template in templates:
        _compiled(template)(span, found)
    return found


@cache
def _compiled(template: str) -> Callable[[Span, Features], None]:
    parts, name = _PART.findall(template), f"{template}="

    def bag(span: Span, found: Features) -> None:
        values: Iterable[str] = span.sentence.topic
        for column, place in parts:
            values = span.sentence.columns[column][_BAGS[place](span)]
        keys = dict.fromkeys(name + value for value in values)
        found.update(dict.fromkeys(keys, min(1.0, 2 / (len(keys) or 1) ** 0.5)))

    if template == "topic" or parts[0][1] in _BAGS:
        return bag
    readers = [_reader(column, place) for column, place in parts]

    def conjunction(span: Span, found: Features) -> None:
        found[name + "|".join([read(span) for read in readers])] = 1.0

    return conjunction


def _reader(column: str, place: str) -> Callable[[Span], str]:
    if place == "0":
        return lambda span: " ".join(span.sentence.columns[column][span.first : span.end])
    offset = 0 if place in ("first", "last") else int(place)
    from_end = place == "last" or offset > 0

    def read(span: Span) -> str:
        values = span.sentence.columns[column]
        at = (span.end - 1 if from_end else span.first) + offset
        return values[at] if 0 <= at < len(values) else ""

    return read
