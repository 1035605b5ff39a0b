"""Scores the dates and places of events, where the gold has them."""

from collections.abc import Callable, Iterator, Sequence
from math import asin, cos, radians, sin, sqrt
from typing import Any

from ontokit.corpus import Document, Place, mentions_of
from ontokit.corpus.periods import bounds
from ontokit.evaluation.scores import Score

# A hundred miles, the usual allowance for gazetteers that differ on a place's id and centre.
NEAR_KM = 161
_EARTH_RADIUS_KM = 6371


def score_times(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Score]:
    """How many gold dates are predicted exactly, and how many share a day with the prediction."""
    pairs = list(_pairs(gold, predicted, "time"))
    return _scores(pairs, {"same": lambda a, b: bounds(a) == bounds(b), "overlapping": _overlap})


def score_places(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Score]:
    """How many gold places are predicted exactly, and how many are near the prediction."""
    pairs = list(_pairs(gold, predicted, "place"))
    return _scores(pairs, {"same": _is_same, "near": _is_near})


def _pairs(
    gold: Sequence[Document], predicted: Sequence[Document], field: str
) -> Iterator[tuple[Any, Any]]:
    """Each gold mention's value of a field, if it has one, with the predicted value or None."""
    for truth, guess in zip(gold, predicted, strict=True):
        found = mentions_of(guess.events)
        for span, mention in mentions_of(truth.events).items():
            if wanted := getattr(mention.merged, field):
                yield wanted, getattr(found[span].merged, field) if span in found else None


def _scores(
    pairs: list[tuple[Any, Any]], tests: dict[str, Callable[[Any, Any], bool]]
) -> dict[str, Score]:
    answered = [(wanted, found) for wanted, found in pairs if found]
    return {
        name: Score.of(sum(is_right(*pair) for pair in answered), len(pairs), len(answered))
        for name, is_right in tests.items()
        if pairs
    }


def _overlap(gold: str, guess: str) -> bool:
    wanted, found = bounds(gold), bounds(guess)
    return bool(wanted and found and wanted[0] <= found[1] and found[0] <= wanted[1])


def _is_same(gold: Place, guess: Place) -> bool:
    if gold.geonames and guess.geonames:
        return gold.geonames == guess.geonames
    return gold.name.casefold() == guess.name.casefold() and gold.country in (None, guess.country)


def _is_near(gold: Place, guess: Place) -> bool:
    if _is_same(gold, guess):
        return True
    if gold.lat is None or gold.lon is None or guess.lat is None or guess.lon is None:
        return False
    north, east = radians(gold.lat - guess.lat), radians(gold.lon - guess.lon)
    narrowing = cos(radians(gold.lat)) * cos(radians(guess.lat))
    haversine = sin(north / 2) ** 2 + narrowing * sin(east / 2) ** 2
    return 2 * _EARTH_RADIUS_KM * asin(sqrt(min(haversine, 1))) <= NEAR_KM
