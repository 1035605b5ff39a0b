"""The time that an event's own sentence gives it."""

import re
from bisect import bisect_left
from itertools import groupby, pairwise

from ontokit.corpus import Event
from ontokit.corpus.clauses import in_one_clause, sentence_around
from ontokit.corpus.records import TIME
from ontokit.corpus.tense import Form, form_of, lent_form
from ontokit.population.times import periods
from ontokit.population.times.attachment import NOMINAL, attached, is_recalled, modifier_of
from ontokit.population.times.causes import find_causes
from ontokit.population.times.dating import STATED, Dating
from ontokit.population.times.offsets import set_apart
from ontokit.population.times.periods import Period
from ontokit.population.times.timeline import Timeline
from ontokit.population.times.usage import Time

_TIME_OF_DAY = re.compile(
    r"\d[:.]\d\d|morning|noon|evening|night|dawn|dusk|hours?\b|minutes|\bnow\b"
)
_LISTED = re.compile(r"\W*(?:(?:and|or|to|in|on|early|late) )*")
_NEXT = 5  # Characters within which a time directly follows a trigger.
_NEIGHBOURS = 6  # How many mentions on each side of a time may be the one that it dates.


def stated_datings(timeline: Timeline, events: list[Event]) -> list[Dating]:
    """A dating for each of `events`, which are in text order."""
    lower = timeline.lower
    datings = [
        Dating(
            event,
            lower[event.start : event.end],
            form_of(lower, event),
            event.sentence or sentence_around(lower, event.start),
        )
        for event in events
    ]
    for sentence, group in groupby(datings, key=lambda each: each.sentence):
        own, claimed = list(group), set[int]()
        for dating in own:
            dating.is_recalled = is_recalled(timeline, dating)
            _read_arguments(timeline, dating, claimed)
            if dating.form is Form.NOUN:
                dating.form = lent_form(lower, dating.event)
        _attach_the_rest(timeline, timeline.within(*sentence), own)
        set_apart(timeline, own)
        find_causes(lower, own)
    for dating in datings:
        _settle(lower, dating)
    return datings


def _read_arguments(timeline: Timeline, dating: Dating, claimed: set[int]) -> None:
    """`claimed` holds the starts of the times that earlier events have. This one's are added."""
    modifier = modifier_of(timeline, dating) if dating.form is Form.NOUN else None
    for argument in dating.event.arguments or ():
        if argument.role != TIME:
            continue
        times = timeline.within(argument.start, argument.end)
        if not times:  # "during the war" leaves no room for another date, but "at dawn" does.
            is_clock = _TIME_OF_DAY.search(timeline.lower, argument.start, argument.end)
            dating.is_settled |= not (is_clock or modifier)
        elif argument.confidence is None:  # the user's own label
            dating.times += (attached(timeline, time, dating) or time for time in times)
        else:
            is_shared = dating.form in NOMINAL and any(time.start in claimed for time in times)
            is_next = dating.form is Form.NOUN and 0 < argument.start - dating.event.end <= _NEXT
            own = [each for time in times if (each := attached(timeline, time, dating))]
            # In "convicted of burglary in 2015", the year is the verb's.
            if is_shared and not modifier and (not own or (dating.is_recalled and is_next)):
                dating.disowned.add(argument.start)
            else:
                dating.times += own
    if modifier:
        dating.times = [modifier]
    if not dating.is_recalled:
        claimed.update(time.start for time in dating.times)


def _attach_the_rest(timeline: Timeline, times: list[Time], datings: list[Dating]) -> None:
    """Gives each time that no event has claimed to the nearest one in its clause."""
    claimed = {time.start for dating in datings for time in dating.times}
    for time in times:
        if time.start in claimed or time.is_modifier or time.is_aside:
            continue
        after, ranked = bisect_left(datings, time.start, key=lambda each: each.event.start), []
        is_of_noun = timeline.lower.endswith((" of ", " of the "), 0, time.start)
        for dating in datings[max(0, after - _NEIGHBOURS) : after + _NEIGHBOURS]:
            event = dating.event
            start, end = min(event.end, time.end), max(event.start, time.start)
            is_next = end - start <= _NEXT and event.start < time.start
            if (dating.form is Form.NOUN or is_of_noun) and not is_next:
                continue
            if in_one_clause(timeline.lower, start, end, verbless=True):
                ranked.append((end - start, dating))
        if ranked:
            nearest = min(ranked, key=lambda each: each[0])[1]
            own = attached(timeline, time, nearest)
            if own and (nearest.event.arguments is None or not nearest.times):
                nearest.times.append(own)


def _settle(lower: str, dating: Dating) -> None:
    if dating.event.time is not None:
        dating.period, dating.basis = periods.parse(dating.event.time), dating.event.time_basis
        dating.is_settled = True
    elif times := [time for time in dating.times if not time.is_aside]:
        dating.is_settled = True
        if times := [time for time in times if time.period and not time.is_bound]:
            period = _combined([time.period for time in times if time.period])
            dating.period = period or _nearest(lower, times, dating.event)
            dating.basis = STATED


def _nearest(lower: str, times: list[Time], event: Event) -> Period | None:
    """Of times that disagree, the one by the trigger. A list, as "1998 and 2004", gives none."""
    times = sorted(times, key=lambda time: time.start)
    if any(_LISTED.fullmatch(lower, a.end, b.start) for a, b in pairwise(times)):
        return None
    for time in times:  # "founded in 1998 and sold two years later"
        if time.start >= event.end and in_one_clause(lower, event.end, time.start, verbless=True):
            return time.period
    return min(times, key=lambda time: max(time.start - event.end, event.start - time.end)).period


def _combined(values: list[Period]) -> Period | None:
    """The finest of "on Monday last week", and the whole of "late Monday and early Tuesday"."""
    finest = min(values, key=lambda each: each.days)
    if all(each.gap(finest) == 0 for each in values):
        return finest
    first, last = min(values), max(values)
    return first.through(last) if last.gap(first) == 1 else None
