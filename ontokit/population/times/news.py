"""The day of a news story, and which of its events belong to that day."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from ontokit.corpus.clauses import (
    REPORTING,
    in_one_clause,
    is_quoted,
    sentence_around,
    subordinator,
)
from ontokit.corpus.records import AGENT, PATIENT
from ontokit.corpus.tense import Form, direction_at, is_past
from ontokit.population.times import genre
from ontokit.population.times.dating import Dating
from ontokit.population.times.periods import Period
from ontokit.population.times.story import tells_another_time
from ontokit.population.times.timeline import RECENT, Timeline
from ontokit.population.times.usage import Time

_FRESH = (Form.PRESENT, Form.PERFECT)
_FINITE = (Form.PAST, *_FRESH)
# In these tenses a clause is as fresh as the one that it hangs on: "after a bomb explodes".
_STILL_NEWS = {Form.PRESENT: ("after",), Form.PERFECT: ("said that",)}
_AUXILIARY = re.compile(r"\b(?:was|were) (?:\w+ )?$")
_PREPOSITION = re.compile(r" (?:by|of|for|with|in|from)\b")
_INTRANSITIVE = re.compile(r"died|fell|rose|dropped|\w+ by (?:\d|about|over|more|nearly|almost)")
_KNOWN = re.compile(r"(?:\b(?:the|for|over|after|since|following)|'s) (?!an? )(?:[\w.-]+ ){0,3}$")
_NEARBY = 400  # Characters after the lead, or after an old date, in which they still count.


class News:
    """Reads a document as a report of what has just happened. `datings` are in text order."""

    def __init__(self, timeline: Timeline, datings: list[Dating]) -> None:
        self._timeline = timeline
        self._headline_end, self.lead_end = genre.opening(timeline.text, timeline.dateline_end)
        cut = bisect_left(datings, self.lead_end, key=lambda each: each.event.start)
        self._opening, self._body = datings[:cut], datings[cut:]
        self._looks_back = genre.looks_back(timeline.text, timeline.lower, self.lead_end)
        self._day = self._find_day()
        dates = [time for time in timeline.times if time.is_date]
        # Days on which, for all that the text says, something was only reported.
        self._report_days = {time.period for time in dates if time.is_report}
        self._report_days -= {time.period for time in dates if not time.is_report}

    @property
    def day_of_events(self) -> Period | None:
        return None if self._day in self._report_days else self._day

    def date_opening(self, repeated: list[list[Dating]]) -> None:
        """The main verbs of the headline and the lead tell the news itself.

        `repeated` groups the mentions of each word. One of them may state the date.
        """
        mentions = {each.word: group for group in repeated for each in group}
        for dating in self._opening:
            # In the report of a trial, the simple past may well tell of the crime.
            is_news = dating.form in _FRESH or (dating.form is Form.PAST and not self._looks_back)
            is_news = is_news or self._is_outcome(dating)
            if not (dating.is_open and is_news and self._is_main(dating, not self._looks_back)):
                continue
            day = self._stated(dating.word, mentions.get(dating.word, [])) or self._day
            if dating.event.start >= self._headline_end and self._is_only_told(dating, day):
                continue
            if dating.form is Form.PRESENT or not tells_another_time(self._timeline, dating, day):
                dating.take(day)

    def _is_only_told(self, dating: Dating, day: Period | None) -> bool:
        """The day on which something is said or named is not the day of what is told."""
        return day in self._report_days and dating.word not in REPORTING

    def _is_outcome(self, dating: Dating) -> bool:
        """Whether it follows from a main verb that is no trigger: "makes landfall, killing 11"."""
        lower, start = self._timeline.lower, dating.event.start
        if dating.form is not Form.GERUND or self._looks_back or not lower.endswith(", ", 0, start):
            return False
        earlier = (x for x in self._opening if dating.sentence[0] <= x.event.start < start)
        is_first = all(each.form is Form.NOUN for each in earlier)
        return is_first and in_one_clause(lower, dating.sentence[0], start)

    def _stated(self, word: str, mentions: list[Dating]) -> Period | None:
        """A recent day that one of them has, or any date that the lead gives this very word."""
        for each in mentions:
            if each.period and each.period.days < RECENT and self._timeline.is_recent(each.period):
                return each.period
        in_opening = (each for each in mentions if each.event.start < self.lead_end)
        return next((each.period for each in in_opening if each.period and each.word == word), None)

    def date_body(self) -> None:
        """Reports, and events that go on with the news, are on the day that the story is at."""
        timeline = self._timeline
        background = {each.event.type for each in self._opening if self._is_background(each)}
        is_plain = not (background or self._looks_back)
        own_types = {each.event.type for each in self._opening if timeline.is_recent(each.period)}
        is_bulletin = any(
            each.form is Form.PRESENT and each.event.start >= self._headline_end
            for each in self._opening
        )
        told = defaultdict[str | None, set[Period]](set)
        for dating in self._opening:
            if dating.period:
                told[dating.event.type].add(dating.period)
        for dating, day, is_unbroken in self._follow():
            if timeline.is_recent(dating.period):
                own_types.add(dating.event.type)
            elif dating.period and dating.took_place:
                background.add(dating.event.type)
            if dating.word not in REPORTING and dating.form in (Form.PERFECT, Form.PLUPERFECT):
                is_plain = False  # "The group has killed thousands" turns to the background.
            if dating.period:
                told[dating.event.type].add(dating.period)
            if (
                dating.is_known_subject
                and dating.is_undated
                and dating.event.type not in background
            ):
                self._date_by_type(dating, told[dating.event.type])
            if not dating.is_open or tells_another_time(timeline, dating, day):
                continue
            if self._is_only_told(dating, day):
                continue
            if is_quoted(timeline.lower, dating.sentence[0], dating.event.start):
                continue
            is_own = dating.event.type in own_types and dating.event.type not in background
            if dating.word in REPORTING:
                belongs = dating.form in _FINITE
            elif dating.form is Form.PAST:
                # The simple past also retells the background, and more so further down.
                is_life_story = timeline.lower.startswith(("he ", "she "), dating.sentence[0])
                goes_on = is_plain and is_unbroken and not is_life_story
                belongs = (is_own or goes_on) and self._is_main(dating)
            elif dating.form is Form.PRESENT:
                belongs = is_bulletin and is_unbroken and self._is_main(dating)
            else:
                goes_on = is_plain and is_unbroken and self._is_main(dating)
                belongs = dating.form is Form.GERUND and (is_own or goes_on)
            if belongs:
                dating.take(day)

    def _date_by_type(self, noun: Dating, told: set[Period]) -> None:
        """ "The blast killed 12" goes on from "A bomb exploded", if no other blast has a date."""
        if len(told) == 1 and not tells_another_time(self._timeline, noun, period := min(told)):
            noun.take(period)

    def _follow(self) -> Iterator[tuple[Dating, Period | None, bool]]:
        """Each event of the body, the day that the story is at, and whether it just named that.

        A time holds for a few sentences, and an old one to the end of its paragraph at most.
        """
        timeline = self._timeline
        is_exact = self._day and (self._day.days == 1 or self._day == timeline.now)
        usual = self._day if is_exact else None
        day, named_at, done = usual, self.lead_end, self.lead_end
        for dating in self._body:
            start = dating.event.start
            for time in filter(self._turns_to, timeline.within(done, start)):
                day = time.period if self._is_recent_day(time.period) else None
                named_at = time.end
            done = start
            if start - named_at > _NEARBY or (not day and "\n" in timeline.text[named_at:start]):
                yield dating, usual, False
            else:
                yield dating, day, True

    def _turns_to(self, time: Time) -> bool:
        """Whether the story goes on from a time. It does not from a plan or a side clause."""
        lower, now = self._timeline.lower, self._timeline.now
        if not time.is_date or (time.period and now and time.period.gap(now) > 0):
            return False
        if not self._timeline.is_recent(time.period):
            return True
        return not subordinator(lower, sentence_around(lower, time.start)[0], time.start)

    def _is_recent_day(self, period: Period | None) -> bool:
        return period is not None and period.days == 1 and self._timeline.is_recent(period)

    def _is_background(self, dating: Dating) -> bool:
        """Whether the opening mentions an event as one that its reader knows of already."""
        if dating.is_toll:
            return True
        if not dating.took_place:
            return False
        if dating.period and self._timeline.is_recent(dating.period):
            # "on Monday charged a man over Friday's shooting"
            return self._day is not None and dating.period.gap(self._day) < 0
        if dating.period or dating.form is not Form.NOUN:
            return True
        start = dating.event.start
        return bool(_KNOWN.search(self._timeline.lower, max(0, start - 50), start))

    def _find_day(self) -> Period | None:
        """The recent day that the story opens with, or else the document's date if it is news."""
        timeline = self._timeline
        told = (time.period for time in timeline.within(0, self.lead_end) if time.is_date)
        if recent := [period for period in told if period and timeline.is_recent(period)]:
            return min(recent, key=lambda period: period.days)
        for dating in self._opening:
            has_own_time = dating.took_place and dating.form is Form.PAST and dating.is_settled
            if has_own_time and self._is_main(dating):
                return None
        near = timeline.within(self.lead_end, self.lead_end + _NEARBY)
        told = (time.period for time in near if time.is_date)
        if days := [day for day in told if day and self._is_recent_day(day)]:
            names_today = any(x.is_date and x.period == timeline.now for x in timeline.times)
            return timeline.now if names_today else max(days)
        is_news = (
            timeline.dateline_end
            or genre.cites_sources(timeline.lower, self.lead_end + _NEARBY)
            or any(each.took_place and self._is_fresh(each) for each in self._opening)
        )
        return timeline.now if is_news else None

    def _is_fresh(self, dating: Dating) -> bool:
        if not self._is_outcome(dating):
            return dating.form in _FRESH
        return direction_at(self._timeline.lower, dating.event.start, dating.event.start) == 0

    def _is_main(self, dating: Dating, trusts_reports: bool = False) -> bool:
        """Whether a verb is neither in a subordinate clause nor a bare participle."""
        lower, event = self._timeline.lower, dating.event
        opener = subordinator(lower, dating.sentence[0], event.start)
        if opener == "said that" and trusts_reports:
            opener = None
        if opener and opener not in _STILL_NEWS.get(dating.form, ()):
            return False
        if dating.form is not Form.PAST or not is_past(dating.word.partition(" ")[0]):
            return True
        if _AUXILIARY.search(lower, max(0, event.start - 30), event.start):
            return True
        parties = [each for each in event.arguments or () if each.role in (AGENT, PATIENT)]
        before = {each.role for each in parties if each.end <= event.start}
        if AGENT in before or _INTRANSITIVE.match(lower, event.start):
            return True
        has_subject = not parties or PATIENT in before
        return has_subject and not _PREPOSITION.match(lower, event.end)
