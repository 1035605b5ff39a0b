"""Gives time expressions their values, from the document's date and the dates before them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from ontokit.population.times import periods
from ontokit.population.times.meanings import Meaning, Named, Range, Shift, Weekday, Weekend
from ontokit.population.times.periods import Period

_STORY_POINTERS = ("that", "previous", "following")
_STEPS = {"last": -1, "previous": -1, "next": 1, "following": 1}
# A narrative that names a month goes back at most so many days. Otherwise it means the next one.
_FLASHBACK = 150


def resolve(
    meaning: Meaning,
    now: Period | None,
    story: Period | None = None,
    direction: int = 0,
    narrative: bool = False,
) -> Period | None:
    """The period that `meaning` stands for, or None if the anchor that it needs is not known.

    `now` is the document's date and `story` the last date told. `direction` is -1 in a clause
    about the past and 1 in one about the future. In a `narrative`, "March 5" follows `story`.
    """
    try:
        if isinstance(meaning, Range):
            return _range(meaning, lambda end: resolve(end, now, story, direction, narrative))
        if isinstance(meaning, Shift):
            return _from(story if meaning.from_story else now, lambda day: _shift(meaning, day))
        if not isinstance(meaning, Named | Weekday | Weekend):
            return None
        from_story = narrative or meaning.pointer in _STORY_POINTERS
        anchor = story if from_story else now
        if isinstance(meaning, Weekday):
            return _from(anchor, lambda day: _weekday(meaning, day, direction, from_story))
        if isinstance(meaning, Weekend):
            return _from(anchor, lambda day: _weekend(meaning, day, direction))
        if isinstance(meaning.year, Shift):  # "in March last year"
            year = resolve(meaning.year, now, story, direction, narrative)
            return year and _in_year(meaning, year.first.year)
        return _named(meaning, anchor, direction, from_story)
    except (ValueError, OverflowError):  # February 30, or beyond the calendar's ends
        return None


def _named(named: Named, anchor: Period | None, direction: int, from_story: bool) -> Period | None:
    if isinstance(named.year, int):
        return _in_year(named, named.year)
    if from_story and anchor:
        if named.pointer in (None, "that"):
            return _in_narrative(named, anchor)
        if named.pointer in _STEPS and anchor.days > 360:  # "in 1941 ... the following spring"
            return _in_year(named, anchor.first.year + _STEPS[named.pointer])
    return _from(anchor, lambda day: _nearest(named, day, direction))


def _from(anchor: Period | None, value: Callable[[date], Period | None]) -> Period | None:
    """A month can anchor "last year" but not "yesterday": all its days must give one value."""
    if anchor is None:
        return None
    found = value(anchor.first)
    return found if anchor.first == anchor.last or found == value(anchor.last) else None


def _shift(shift: Shift, day: date) -> Period:
    there, here = (periods.shifted(day, shift.unit, count) for count in (shift.steps, 0))
    if not shift.spanning:
        return there
    if shift.unit == "week":
        there, here = (periods.shifted(day, "day", count) for count in (7 * shift.steps, 0))
    return min(there, here).through(max(there, here))


def _weekday(weekday: Weekday, day: date, direction: int, from_story: bool) -> Period | None:
    ahead, pointer = weekday.number - day.weekday(), weekday.pointer
    if pointer in ("last week", "next week"):
        ahead += 7 if pointer == "next week" else -7
    elif pointer in _STEPS:
        step = _STEPS[pointer]
        ahead = step * (step * ahead % 7 or 7)  # On a Monday, "last Monday" is a week ago.
    elif from_story:
        return None
    elif direction > 0 or (direction == 0 and (pointer == "this" or ahead % 7 == 1)):
        ahead %= 7  # With no tense to go by, tomorrow is likelier than six days ago.
    else:
        ahead = -(-ahead % 7)
    return periods.shifted(day, "day", ahead)


def _weekend(weekend: Weekend, day: date, direction: int) -> Period:
    if weekend.pointer in _STEPS:
        step = _STEPS[weekend.pointer]
        return periods.shifted(day, "weekend", step if step < 0 or day.weekday() > 4 else 0)
    is_ahead = direction > 0 or (weekend.pointer == "this" and direction == 0)
    return periods.shifted(day, "weekend", 0 if is_ahead or day.weekday() > 4 else -1)


def _in_year(named: Named, year: int) -> Period:
    if named.month is None:
        return periods.years(year, named.length)
    if named.day is None:
        return periods.months(year, named.month, named.length)
    return periods.named(year, named.month, named.day)


def _around(named: Named, year: int) -> list[Period]:
    found = []
    for each in range(year - 2, year + 2):
        with suppress(ValueError):  # February 29
            found.append(_in_year(named, each))
    return found


def _nearest(named: Named, day: date, direction: int) -> Period | None:
    today = Period(day, day)
    gaps = {each.gap(today): each for each in _around(named, day.year)}
    if step := _STEPS.get(named.pointer or ""):
        fitting = [gap for gap in gaps if gap * step > 0]
    elif named.pointer == "this":
        fitting = [gap for gap, each in gaps.items() if gap * direction >= 0 or abs(gap) < 90]
    else:
        # A date may lie so many days on the wrong side, since its tense may be misread.
        slack = 14 if direction < 0 else 45
        fitting = [gap for gap in gaps if gap * direction >= -slack]
    return gaps[min(fitting, key=abs)] if fitting else None


def _in_narrative(named: Named, story: Period) -> Period | None:
    if story.days > 366:
        return None
    if story.precision == periods.YEAR or named.pointer:
        return _in_year(named, story.first.year)
    earliest = story.first - timedelta(_FLASHBACK)
    return next((each for each in _around(named, story.first.year) if each.last >= earliest), None)


def _range(ends: Range, value: Callable[[Meaning], Period | None]) -> Period | None:
    """An end that has no year takes it from the other: "from December to March 2005"."""
    opening, closing = ends
    first, last = value(opening), value(closing)
    if isinstance(opening, Named) and isinstance(closing, Named):
        if last and opening.year is None and (closing.year is not None or not first):
            earlier = [each for each in _around(opening, last.first.year) if each <= last]
            first = earlier[-1] if earlier else None
        elif first and closing.year is None:
            later = [each for each in _around(closing, first.first.year) if each >= first]
            last = later[0] if later else None
    elif first and last and last < first:  # "from Friday to Monday"
        first = periods.shifted(first.first, "day", -7)
    return first.through(last) if first and last and first.first <= last.last else None
