"""The places that a name could mean, and how likely each is before the document is read."""

from functools import lru_cache
from typing import NamedTuple

from ontokit.population.places.gazetteer import gazetteer
from ontokit.population.places.names import ENGLISH, Form, Level
from ontokit.population.places.proper_names import is_ordinary

_BY_FORM = {Form.USUAL: 8.0, Form.SHORT: 0.3, Form.ALIAS: 0.05}
_HEAVIEST_ALIAS = 3_000  # A great city has hundreds of names, and English uses few of them.
_EPONYM = 0.02  # A town with this share of its area's weight takes their name for itself.
_OTHER_KIND = 0.01  # for a town, say, where the text says "province"


class Sense(NamedTuple):
    row: int
    form: Form
    level: int
    weight: float
    areas: list[int]  # as the gazetteer gives them


@lru_cache(1 << 12)
def senses(name: str, kind: Level | None = None) -> tuple[Sense, ...]:
    """The heaviest come first. `kind` is what the text calls the place."""
    known = gazetteer()
    forms = dict(known.named(name))
    if is_ordinary(name) and kind is None:  # Portsmouth was once called Bank.
        forms = {row: form for row, form in forms.items() if form not in (Form.SHORT, Form.ALIAS)}
    if any(known.levels[row] == Level.TOWN and form == Form.MAIN for row, form in forms.items()):
        forms = {row: form for row, form in forms.items() if not _is_coined(row, form)}
    if kind == Level.REGION and any(known.levels[row] == Level.REGION for row in forms):
        forms = {row: form for row, form in forms.items() if _may_be_called_a_region(row)}
    elif kind == Level.REGION and (plain := senses(name)) and _speaks_english(plain[0].row):
        return plain  # Those regions are all listed, so "Boise State" is a college in Boise.
    weights = {row: known.weights[row] * _BY_FORM.get(form, 1) for row, form in forms.items()}
    for row, form in forms.items():
        if form == Form.ALIAS:
            weights[row] = min(weights[row], _HEAVIEST_ALIAS)
    if kind in (None, Level.TOWN):
        _favour_towns(forms, weights)
    if kind is not None:
        _favour_kind(kind, forms, weights)
    found = (
        Sense(row, form, known.levels[row], weights[row], known.areas(row))
        for row, form in forms.items()
    )
    return tuple(sorted(found, key=lambda each: -each.weight))


def _is_coined(row: int, form: Form) -> bool:
    """Whether it is an adjective that only a rule has made, such as "Milan" from Mila Province."""
    is_regional = form == Form.ADJECTIVE and gazetteer().levels[row] == Level.REGION
    return is_regional and not _speaks_english(row)


def _may_be_called_a_region(row: int) -> bool:
    """However near they are, "Washington state" is neither the city nor a Washington County."""
    level = gazetteer().levels[row]
    return level < Level.COUNTY or (level == Level.COUNTY and not _speaks_english(row))


def _speaks_english(row: int) -> bool:
    return gazetteer().place(row).country in ENGLISH


def _favour_towns(forms: dict[int, Form], weights: dict[int, float]) -> None:
    """By itself, "Kano" is the town and not the state around it."""
    known = gazetteer()
    towns = [row for row in forms if known.levels[row] == Level.TOWN and forms[row] <= Form.MAIN]
    for town in sorted(towns, key=weights.__getitem__, reverse=True):
        for area in known.areas(town)[Level.REGION : Level.TOWN]:
            if area not in forms or forms[area] == Form.USUAL:
                continue
            if known.weights[town] > _EPONYM * known.weights[area]:
                weights[town] = max(weights[town], weights[area])
                weights[area] *= _EPONYM


def _favour_kind(kind: Level, forms: dict[int, Form], weights: dict[int, float]) -> None:
    known = gazetteer()
    # Countries do not agree on whether a province or a county is the larger.
    fitting = (Level.TOWN,) if kind == Level.TOWN else (Level.REGION, Level.COUNTY)
    others = [row for row in forms if known.levels[row] not in fitting]
    if len(others) < len(forms):
        for row in others:
            weights[row] *= _OTHER_KIND
    elif kind == Level.REGION:  # "Belgorod Oblast" is listed only by its Russian name.
        for row in others:
            if (region := known.areas(row)[Level.REGION]) >= 0:
                forms[region] = forms.pop(row)
                weights[region] = weights.get(region, 0) + weights[row]
