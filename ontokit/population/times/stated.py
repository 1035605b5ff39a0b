"""The time that an event's own sentence gives it."""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from ontokit.corpus import Event, Span
from ontokit.corpus.clauses import in_one_clause, sentence_around
from ontokit.corpus.records import TIME
from ontokit.corpus.tense import Form, form_of, lent_form
from ontokit.population.times import periods
from ontokit.population.times.attachment import attached, modifier_of
from ontokit.population.times.periods import Period
from ontokit.population.times.timeline import Timeline
from ontokit.population.times.usage import Time

STATED, STORY = "stated", "story"
_TIME_OF_DAY = re.compile(
    r"\d[:.]\d\d|morning|noon|evening|night|dawn|dusk|hours?\b|minutes|\bnow\b"
)
_NEIGHBOURS = 6  # How many mentions on each side of a time may be the one that it dates.


@dataclass(slots=True)
class Dating:
    """What is known so far of when one mention happened."""

    event: Event
    word: str  # the trigger, in lower case
    form: Form
    sentence: Span
    period: Period | None = None
    basis: str | None = None
    times: list[Time] = field(default_factory=list)
    # It has time words of its own, so no other date may be put in their place.
    is_settled: bool = False

    @property
    def took_place(self) -> bool:
        is_planned = self.form in (Form.FUTURE, Form.INFINITIVE)
        return self.event.realis in (None, "actual") and not is_planned

    @property
    def is_open(self) -> bool:
        """Whether it may still take a date from its story."""
        return not (self.period or self.is_settled) and self.took_place

    def take(self, period: Period | None) -> None:
        if period and self.is_open:
            self.period, self.basis = period, STORY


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
        own = list(group)
        for dating in own:
            _read_arguments(timeline, dating)
            if dating.form is Form.NOUN:
                dating.form = lent_form(lower, dating.event)
        _attach_the_rest(timeline, timeline.within(*sentence), own)
    for dating in datings:
        _settle(lower, dating)
    return datings


def _read_arguments(timeline: Timeline, dating: Dating) -> None:
    event, lower = dating.event, timeline.lower
    if dating.form is Form.NOUN and (modifier := modifier_of(timeline, event)):
        dating.times = [modifier]
        return
    for argument in event.arguments or ():
        if argument.role == TIME:
            times = timeline.within(argument.start, argument.end)
            own = (attached(timeline, time, event, dating.form) for time in times)
            dating.times += filter(None, own)
            if not times and not _TIME_OF_DAY.search(lower, argument.start, argument.end):
                dating.is_settled = True


def _attach_the_rest(timeline: Timeline, times: list[Time], datings: list[Dating]) -> None:
    """Gives each time that no event has claimed to the nearest one in its clause."""
    claimed = {time.start for dating in datings for time in dating.times}
    after = 0
    for time in times:
        while after < len(datings) and datings[after].event.start < time.start:
            after += 1
        if time.start in claimed or time.is_modifier or time.is_aside:
            continue
        ranked = []
        is_of_noun = timeline.lower.endswith((" of ", " of the "), 0, time.start)
        for dating in datings[max(0, after - _NEIGHBOURS) : after + _NEIGHBOURS]:
            event = dating.event
            start, end = min(event.end, time.end), max(event.start, time.start)
            is_next = end - start <= 5 and event.start < time.start
            if (dating.form is Form.NOUN or is_of_noun) and not is_next:
                continue
            if in_one_clause(timeline.lower, start, end, verbless=True):
                ranked.append((end - start, dating))
        if ranked:
            nearest = min(ranked, key=lambda each: each[0])[1]
            own = attached(timeline, time, nearest.event, nearest.form)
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
    if any(second.start - first.end <= len(", and in ") for first, second in pairwise(times)):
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
