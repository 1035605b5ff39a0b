"""All the times that one document names, with their values."""

from bisect import bisect_left

from ontokit.corpus import Document, Event
from ontokit.corpus.clauses import lowered, sentence_around
from ontokit.corpus.records import TIME
from ontokit.corpus.tense import Form, direction_at, form_of, is_scheduled
from ontokit.population.times import genre, periods
from ontokit.population.times.dateline import is_dateline
from ontokit.population.times.expressions import find_expressions
from ontokit.population.times.meanings import Clock, Expression, Named, Range, Shift, Weekday
from ontokit.population.times.periods import Period
from ontokit.population.times.resolution import resolve
from ontokit.population.times.sequence import is_earlier
from ontokit.population.times.usage import Time, in_context

STORY_REACH = 400  # In news, characters for which "the next day" counts from the last date.
_WEEKS = 60  # Days for which "June 5" is this year's, whatever old date comes before it.
_SEASON = 120  # Days within which a date that may lie either way is taken to be the nearer one.
RECENT = 7  # Days for which a date is still that of the news.


class Timeline:
    """`times` are in text order, and leave out the dateline. `now` is when the text was written."""

    def __init__(self, document: Document) -> None:
        self.text, self.lower = document.text, lowered(document.text)
        expressions = find_expressions(self.text, self.lower)
        self.datelines = [each for each in expressions if is_dateline(self.text, self.lower, each)]
        self.now = self._now(periods.parse(document.date))
        expressions = [each for each in expressions if each not in self.datelines]
        self.is_history = genre.is_history(self.lower, expressions, self.now)
        self.dateline_end = max((each.end for each in self.datelines), default=0)
        self._owners = _owners(document)
        self._of_past_verbs = {
            argument.end
            for event in document.events
            for argument in event.arguments or ()
            if argument.role == TIME and form_of(self.lower, event) is Form.PAST
        }
        self.times: list[Time] = []
        self._story: Time | None = None  # the last time that the story went on from
        for expression in expressions:
            self._add(expression)
        self._ends = [time.end for time in self.times]

    def within(self, start: int, end: int) -> list[Time]:
        """The times that overlap a span."""
        first = last = bisect_left(self._ends, start + 1)
        while last < len(self.times) and self.times[last].start < end:
            last += 1
        return self.times[first:last]

    def is_recent(self, period: Period | None) -> bool:
        """Whether a period is a few days at most, and just before the document's date."""
        if not (period and self.now):
            return False
        return period.days <= RECENT and -RECENT < period.gap(self.now) <= 0

    def is_ahead(self, period: Period | None) -> bool:
        """Whether a period is still to come. A day's margin allows for time zones."""
        return bool(period and self.now and not self.is_history and period.gap(self.now) > 1)

    def _now(self, given: Period | None) -> Period | None:
        """The record's date. A dateline stands in for a missing one, or narrows a month or year."""
        values = (resolve(each.meaning, given) for each in self.datelines)
        days = [day for day in values if day]
        # Dates that lie far apart head the entries of a chronology.
        if not days or max(days).gap(min(days)) > RECENT:
            return given
        return max(days) if given is None or max(days).gap(given) == 0 else given

    def _add(self, expression: Expression) -> None:
        time = in_context(self.lower, expression, self._value(expression))
        if self.times:
            last = self.times[-1]
            self.times[-1], time = self._in_order(last, time), self._in_order(time, last)
            if self._story is last:
                self._story = self.times[-1]
        self.times.append(time)
        if self._leads_on(time):
            self._story = time
        elif self.lower.endswith((" bc", " bce"), 0, time.end):
            self._story = None

    def _in_order(self, time: Time, other: Time) -> Time:
        """Today's weekday is last week's if it comes before one of the days between."""
        is_bare = isinstance(time.meaning, Weekday) and not time.meaning.pointer
        if not (is_bare and self.now and time.period == self.now and self.is_recent(other.period)):
            return time
        if other.period and other.period.gap(self.now) < 0 and is_earlier(self.lower, time, other):
            return time._replace(period=resolve(Shift("day", -7), self.now))
        return time

    def _leads_on(self, time: Time) -> bool:
        """Whether the story goes on from this time, rather than mentioning it in passing."""
        if not time.period or time.period.days > 366 or time.is_aside:
            return False
        if not (self._story and self._story.period):
            return True
        if time.is_modifier or self.lower.endswith(("since ", "until ", "("), 0, time.start):
            return False
        if time.is_report:  # "attacked on Friday, the army said on Monday"
            start, end = sentence_around(self.lower, time.start)
            if self._story.start >= start or end - time.end <= 1:
                return False
        if not self.is_history:
            return True
        if isinstance(time.meaning, Shift) and not time.meaning.from_story:
            return False
        if self._opens_sentence(time):
            return True
        if time.period.precision == periods.YEAR:
            return 0 < time.period.gap(self._story.period) < 366 and not time.is_bound
        return abs(time.period.gap(self._story.period)) < 366 * 5

    def _opens_sentence(self, time: Time) -> bool:
        return time.start - sentence_around(self.lower, time.start)[0] < 25

    def _value(self, expression: Expression) -> Period | None:
        """A history counts from the last date that it told, and news from the day of writing."""
        start, _, meaning = expression
        story = self._story and self._story.period
        if isinstance(meaning, Clock):
            story = story or (None if self.is_history else self.now)
            return story if story and story.days == 1 else None
        if isinstance(meaning, Named) and isinstance(meaning.year, int):
            return resolve(meaning, None)
        if self.is_history and isinstance(meaning, Shift) and not meaning.from_story:
            if meaning.unit == "day":  # "Today" means nowadays.
                return None
            if meaning.steps == 0:
                meaning = meaning._replace(from_story=True)
        direction = 0 if isinstance(meaning, Shift) else self._direction(expression)
        if self.is_history:
            return resolve(meaning, self.now, story, direction, narrative=True)
        if not (self._story and start - self._story.end < STORY_REACH):
            story = self.now if self._leans_on_now(expression) else None
        if isinstance(meaning, Named) and not (meaning.year or meaning.pointer) and direction > 0:
            return self._planned(expression, meaning)
        value = resolve(meaning, self.now, story, direction)
        is_current = value and self.now and -_WEEKS <= value.gap(self.now) <= 0
        if direction <= 0 and not is_current and self._goes_on(expression):
            return resolve(meaning, self.now, story, direction, narrative=True)
        return value

    def _planned(self, expression: Expression, meaning: Named) -> Period | None:
        """A date to come, unless it may be that of the verb before an infinitive."""
        event, last = self._owners.get(expression.end), self._story
        ahead = resolve(meaning, self.now, direction=1)
        if not event or form_of(self.lower, event) is not Form.INFINITIVE:
            return ahead
        if last and last.period and self.lower[last.end : event.start] == " to ":
            # "agreed on Monday to buy it in March"
            value = resolve(meaning, last.period, direction=1)
            if value and value.gap(last.period) < 0:
                return resolve(meaning._replace(pointer="next"), last.period)
            return value or ahead
        if expression.end in self._of_past_verbs and direction_at(self.lower, *expression[:2]) < 0:
            # "agreed to buy it in March"
            nearest = resolve(meaning, self.now)
            is_near = nearest and self.now and abs(nearest.gap(self.now)) <= _SEASON
            return nearest if is_near else None
        return ahead

    def _leans_on_now(self, expression: Expression) -> bool:
        """With no date told nearby, "the previous year" and "later in the day" count from now."""
        meaning = expression.meaning
        written = self.lower[expression.start : expression.end]
        return isinstance(meaning, Shift) and (meaning.steps < 0 or " the " in written)

    def _goes_on(self, expression: Expression) -> bool:
        """Whether, in the news, a date with no year continues an old story in its paragraph."""
        story, meaning = self._story, expression.meaning
        if not (story and story.period and isinstance(meaning, Named | Range)):
            return False
        if getattr(meaning, "pointer", None):
            return False
        if story.period.precision == periods.YEAR and not self._opens_sentence(story):
            return False
        is_old = not self.now or story.period.gap(self.now) < -366
        is_near = expression.start - story.end < 250
        return is_old and is_near and "\n" not in self.text[story.end : expression.start]

    def _direction(self, expression: Expression) -> int:
        """-1 if it looks back, 1 if ahead, and 0 if unclear. Its event's tense counts first."""
        start, end, meaning = expression
        event = self._owners.get(end)
        form = event and form_of(self.lower, event)
        if is_scheduled(self.lower, start) and not self._goes_on(expression):
            return 1
        if event and event.realis == "other" and form in (Form.FUTURE, Form.INFINITIVE):
            return 1
        is_done = event and event.realis == "actual" and form in (Form.PAST, Form.PERFECT)
        if is_done and not self.lower.endswith(("until ", "for ", "to ", "by "), 0, start):
            return -1
        direction = direction_at(self.lower, start, end)
        if direction <= 0 and self.lower.endswith("until ", 0, start):
            # "It extended the truce until May 1" may look either way.
            return 0 if direction < 0 and isinstance(meaning, Named) else direction or 1
        is_timetabled = form is Form.NOUN and isinstance(meaning, Weekday)
        if direction == 0 and event and event.realis == "actual" and not is_timetabled:
            return -1
        return direction


def _owners(document: Document) -> dict[int, Event]:
    """By where a time argument ends, the event whose tense it has: the last before it, if any."""
    owners: dict[int, Event] = {}
    for event in sorted(document.events, key=lambda each: each.start):
        for argument in event.arguments or ():
            if argument.role == TIME and (
                event.start < argument.start or argument.end not in owners
            ):
                owners[argument.end] = event
    return owners
