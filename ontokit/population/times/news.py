"""The day of a news story, and which of its events belong to that day."""

import re
from bisect import bisect_left

from ontokit.corpus.records import AGENT
from ontokit.population.times import genre
from ontokit.population.times.clauses import REPORTING, is_quoted, subordinator
from ontokit.population.times.meanings import Clock
from ontokit.population.times.periods import Period
from ontokit.population.times.stated import Dating
from ontokit.population.times.story import strays
from ontokit.population.times.tense import Form
from ontokit.population.times.timeline import Time, Timeline

_FRESH = (Form.PRESENT, Form.PERFECT)
_FINITE = (Form.PAST, *_FRESH)
# In these tenses a clause is as fresh as the one that it hangs on: "after a bomb explodes".
_STILL_NEWS = {Form.PRESENT: ("after", "when"), Form.PERFECT: ("said that",)}
_AUXILIARY = re.compile(r"\b(?:was|were) (?:\w+ )?$")
_PREPOSITION = re.compile(r" (?:by|of|for|with|in|from)\b")
_INTRANSITIVE = re.compile(r"died|fell|rose|dropped|\w+ by (?:\d|about|over|more|nearly|almost)")
_KNOWN = re.compile(r"(?:\b(?:the|for|over|after|since|following)|'s) (?!an? )(?:[\w-]+ ){0,3}$")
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
        # The simple past may be retelling the background. Then only the news's own types are safe.
        has_background = self._looks_back or any(map(self._is_background, self._opening))
        own_types = {each.event.type for each in self._opening if timeline.is_recent(each.period)}
        own_types -= {each.event.type for each in self._opening if self._is_background(each)}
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
            if dating.period and dating.took_place:
                if not timeline.is_recent(dating.period):
                    own_types.discard(dating.event.type)
            if not dating.is_open or dating.form not in _FINITE or self._is_quoted(dating):
                continue
            is_back = dating.form in _FRESH or "\n" in timeline.text[max(left_at, done - _NEARBY) : done] or done - left_at > _NEARBY
            resumed = day or (self._day if is_back else None)
            if strays(timeline, dating, resumed):
                continue
            if dating.word in REPORTING:
                dating.take(resumed)
            elif dating.form is Form.PAST and self._is_main(dating):
                if dating.event.type in own_types:
                    dating.take(resumed)
                elif not has_background:
                    dating.take(day)
            elif dating.form is Form.PRESENT and is_bulletin and self._is_main(dating):
                dating.take(day)

    def _is_background(self, dating: Dating) -> bool:
        """Whether the opening mentions an event as one that its reader knows of already."""
        if not dating.took_place or self._timeline.is_recent(dating.period):
            return False
        if dating.period or dating.form is not Form.NOUN:
            return True
        start = dating.event.start
        return bool(_KNOWN.search(self._timeline.lower, max(0, start - 50), start))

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
        """Whether a verb carries its sentence: a subordinate clause or a bare participle does not."""
        lower, event = self._timeline.lower, dating.event
        opener = subordinator(lower, dating.sentence[0], event.start)
        if opener and opener not in _STILL_NEWS.get(dating.form, ()):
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
