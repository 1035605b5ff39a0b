"""The day of a news story, and which of its events belong to that day."""

import re
from bisect import bisect_left

from ontokit.corpus.records import AGENT
from ontokit.population.times import genre
from ontokit.population.times.clauses import REPORTING, is_quoted, is_subordinate
from ontokit.population.times.meanings import Clock
from ontokit.population.times.periods import Period
from ontokit.population.times.stated import Dating
from ontokit.population.times.story import strays
from ontokit.population.times.tense import Form
from ontokit.population.times.timeline import Time, Timeline

_FRESH = (Form.PRESENT, Form.PERFECT)
_FINITE = (Form.PAST, *_FRESH)
_AUXILIARY = re.compile(r"\b(?:was|were) (?:\w+ )?$")
_PREPOSITION = re.compile(r" (?:by|of|for|with|in|from)\b")
_INTRANSITIVE = re.compile(r"died|fell|rose|\w+ by (?:\d|about|over|more|nearly|almost)")
_NEARBY = 400  # Characters after the lead, or after an old date, in which they still count.


class News:
    """Reads a document as a report of what has just happened. `datings` are in text order."""

    def __init__(self, timeline: Timeline, datings: list[Dating]) -> None:
        self._timeline = timeline
        self._headline_end, self.lead_end = genre.opening(timeline.text, timeline.dateline_end)
        cut = bisect_left(datings, self.lead_end, key=lambda each: each.event.start)
        self._opening, self._body = datings[:cut], datings[cut:]
        self._looks_back = genre.looks_back(timeline.lower, self.lead_end)
        self._day = self._find_day()

    def date_opening(self, namesakes: list[list[Dating]]) -> None:
        """The main verbs of the headline and the lead tell the news itself."""
        days = {}
        for group in namesakes:
            recent = (each.period for each in group if self._timeline.is_recent(each.period))
            days[group[0].word] = day = next(recent, None)
            days |= dict.fromkeys((each.word for each in group), day)
        is_first = True
        for dating in self._opening:
            if dating.form not in _FINITE or not self._is_main(dating):
                continue
            day = days.get(dating.word) or self._day
            in_lead = dating.event.start >= self._headline_end
            is_safe = dating.form in _FRESH or not self._looks_back or (in_lead and is_first)
            if is_safe and (dating.form is Form.PRESENT or not strays(self._timeline, dating, day)):
                dating.take(day)
            is_first = is_first and not in_lead

    def date_body(self) -> None:
        """The story stays on its day until it names another time."""
        timeline, day = self._timeline, self._day
        # An event that the opening mentions and does not date is background, and the simple past
        # may be retelling it. Then only more events of the news's own types are safe.
        fresh = {each.event.type for each in self._opening if timeline.is_recent(each.period)}
        old = {
            each.event.type
            for each in self._opening
            if each.took_place and not timeline.is_recent(each.period)
        }
        is_bulletin = any(
            each.form is Form.PRESENT and each.event.start >= self._headline_end
            for each in self._opening
        )
        done, left_at = self.lead_end, 0
        for dating in self._body:
            for time in filter(_moves_the_story, timeline.within(done, dating.event.start)):
                if timeline.is_recent(time.period):
                    day = time.period
                elif not (time.period and timeline.now and time.period.gap(timeline.now) > 0):
                    day, left_at = None, time.end
            done = dating.event.start
            if not dating.is_open or dating.form not in _FINITE or self._is_quoted(dating):
                continue
            if dating.word in REPORTING:
                is_back = dating.form in _FRESH or done - left_at > _NEARBY
                if not strays(timeline, dating, day or self._day):
                    dating.take(day or (self._day if is_back else None))
            elif self._is_main(dating) and not strays(timeline, dating, day):
                if dating.form is Form.PAST:
                    if dating.event.type in fresh - old or not (old or self._looks_back):
                        dating.take(day)
                elif dating.form is Form.PRESENT and is_bulletin:
                    dating.take(day)

    def _find_day(self) -> Period | None:
        """The recent day that the story opens with, or else the document's date if it is news."""
        timeline = self._timeline
        for time in timeline.within(0, self.lead_end):
            if _moves_the_story(time) and timeline.is_recent(time.period):
                return time.period
        for dating in self._opening:
            is_past = dating.took_place and dating.form is Form.PAST
            if is_past and dating.is_settled and self._is_main(dating):
                return None
        near = timeline.within(self.lead_end, self.lead_end + _NEARBY)
        days = [t.period for t in near if not t.is_bound and timeline.is_recent(t.period)]
        if days := [day for day in days if day and day.days == 1]:
            return max(days)
        is_news = (
            timeline.dateline_end
            or genre.cites_sources(timeline.lower, self.lead_end + _NEARBY)
            or any(each.form in _FRESH and each.took_place for each in self._opening)
        )
        return timeline.now if is_news else None

    def _is_main(self, dating: Dating) -> bool:
        """Whether a verb is neither in a subordinate clause nor a bare participle."""
        lower, event = self._timeline.lower, dating.event
        if is_subordinate(lower, dating.sentence[0], event.start):
            return False
        if dating.form is not Form.PAST or not _PREPOSITION.match(lower, event.end):
            return True
        if _AUXILIARY.search(lower, max(0, event.start - 30), event.start):
            return True
        return _INTRANSITIVE.match(lower, event.start) is not None or any(
            each.role == AGENT and each.end <= event.start for each in event.arguments or ()
        )

    def _is_quoted(self, dating: Dating) -> bool:
        return is_quoted(self._timeline.lower, dating.sentence[0], dating.event.start)


def _moves_the_story(time: Time) -> bool:
    return not (time.is_bound or isinstance(time.meaning, Clock))
