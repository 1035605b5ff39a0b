"""Dates for events that have no time words, taken from their story where that is safe."""

import re
from collections import defaultdict
from itertools import pairwise

from ontokit.population.english.stems import stems
from ontokit.population.times.clauses import REPORTING, in_one_clause, is_subordinate
from ontokit.population.times.meanings import Clock
from ontokit.population.times.periods import Period
from ontokit.population.times.stated import STORY, Dating
from ontokit.population.times.tense import Form
from ontokit.population.times.timeline import Timeline

_FINITE = (Form.PAST, Form.PERFECT, Form.PRESENT)
_ELSEWHEN = re.compile(
    r"""\b(?:previous(?:ly)?|earlier|former(?:ly)?|formerly|recent(?:ly)?|once|ago|originally|already
    |past|history|anniversary|similar|another|so\ far|to\ date|since|at\ the\ time|years|months|weeks
    |decades|repeatedly|often|ever|never|long)\b""",
    re.VERBOSE,
)
_SETTING = re.compile(r"\b(?:in|during|by|amid) (?:an?|two|three|separate) (?:[\w-]+ ){0,3}$")
_INDEFINITE = re.compile(r"an? (?:[\w-]+ ){0,3}")
_DEFINITE = re.compile(r"\b(?:the|this|'s) (?:[\w-]+ ){0,2}$")
_AFTERMATH = re.compile(r"\b(?:after|when|as)\b")


def date_from_story(timeline: Timeline, datings: list[Dating]) -> None:
    """Fills in `datings`, which are in text order, by the surest evidence first."""
    _along_clauses(timeline, datings)
    if timeline.is_history:
        return
    news = _News(timeline, datings)
    news.date_lead()
    _along_clauses(timeline, datings)
    _from_namesakes(timeline, datings, news.lead_end)
    news.date_body()
    _along_clauses(timeline, datings)


def _take(dating: Dating, period: Period | None) -> None:
    if period and dating.is_open:
        dating.period, dating.basis = period, STORY


def _along_clauses(timeline: Timeline, datings: list[Dating]) -> None:
    """ "A bomb exploded on Monday, killing five": neighbours in one clause share a date."""
    pairs = [
        (first, second)
        for first, second in pairwise(datings)
        if first.sentence == second.sentence
        and (first.is_open or second.is_open)
        and (first.period or second.period or (first.is_open and second.is_open))
        and _happen_together(timeline, first, second)
    ]
    for giver, taker in [*pairs, *((second, first) for first, second in reversed(pairs))]:
        if giver.event.realis in (None, "actual"):
            _take(taker, giver.period)


def _happen_together(timeline: Timeline, first: Dating, second: Dating) -> bool:
    lower, start, end = timeline.lower, first.event.end, second.event.start
    if not in_one_clause(lower, start, end) or lower[first.event.start : start] in REPORTING:
        return False
    owned = {time.start for time in (*first.times, *second.times)}
    others = timeline.within(start, min(second.sentence[1], second.event.end + 40))
    if any(each.start not in owned and not isinstance(each.meaning, Clock) for each in others):
        return False
    if _ELSEWHEN.search(lower, start, end) or lower[end : second.event.end] in REPORTING:
        return False
    if first.form is Form.NOUN:
        if second.form not in (Form.PAST, Form.PRESENT) or end - start > 60:
            return False
        is_new = _INDEFINITE.fullmatch(lower, first.sentence[0], first.event.start)
        return bool(is_new) or (bool(first.times) and end - start == 1)
    if second.form is Form.NOUN:
        return bool(_SETTING.search(lower, start, end))
    is_joined = re.search(r"\b(?:and|when|while|as)\b|, $", lower[start:end])
    return bool(is_joined) and second.form in (first.form, Form.GERUND, Form.PAST)


def _from_namesakes(timeline: Timeline, datings: list[Dating], lead_end: int) -> None:
    """ "The bombing" takes the date of the document's other bombings, if they have only one."""
    groups = defaultdict(list)
    words = [timeline.lower[each.event.start : each.event.end] for each in datings]
    for dating, word, stem in zip(datings, words, stems(words), strict=True):
        if word not in REPORTING and dating.event.realis in (None, "actual"):
            groups[stem].append(dating)
    for group in groups.values():
        known = {each.period for each in group if each.period or each.is_settled}
        if len(known) != 1:
            continue
        for dating in group:
            start = dating.event.start
            if not dating.is_open:
                continue
            is_definite = _DEFINITE.search(timeline.lower, max(0, start - 40), start)
            if (start < lead_end or dating.form is not Form.NOUN or is_definite) and not _strays(timeline, dating):
                _take(dating, next(iter(known)))


def _strays(timeline: Timeline, dating: Dating) -> bool:
    """Whether the sentence speaks of some time other than that of the news."""
    start = max(dating.sentence[0], dating.event.start - 300)
    end = min(dating.sentence[1], dating.event.end + 300)
    times = timeline.within(start, end)
    if any(not timeline.is_recent(each.period) and not isinstance(each.meaning, Clock) for each in times):
        return True
    return bool(_ELSEWHEN.search(timeline.lower, start, end))


class _News:
    """The day of a news story, and the events that belong to it."""

    def __init__(self, timeline: Timeline, datings: list[Dating]) -> None:
        self._timeline, self._datings = timeline, datings
        self.headline_end, self.lead_end = timeline.opening()
        self._lead = [each for each in datings if each.event.start < self.lead_end]
        self._day = self._find_day()

    def _find_day(self) -> Period | None:
        timeline = self._timeline
        if not timeline.now:
            return None
        for time in timeline.within(0, self.lead_end + 400):
            if timeline.is_recent(time.period) and not time.is_bound and not isinstance(time.meaning, Clock):
                return time.period
        for dating in self._lead:
            if dating.is_settled and dating.form in _FINITE and self._is_main(dating):
                return None
        return timeline.now if timeline.sounds_like_news(self.lead_end) or any(each.form in (Form.PRESENT, Form.PERFECT) for each in self._lead) else None

    def _is_main(self, dating: Dating) -> bool:
        return not is_subordinate(self._timeline.lower, dating.sentence[0], dating.event.start)

    def date_lead(self) -> None:
        for dating in self._lead:
            if dating.form in (Form.PRESENT, Form.PERFECT):
                _take(dating, self._day)
            elif dating.form is Form.PAST and self._is_main(dating) and not _strays(self._timeline, dating):
                _take(dating, self._day)

    def date_body(self) -> None:
        timeline, day = self._timeline, self._day
        recalls = any(each.is_open and each.form in (Form.NOUN, Form.PAST, Form.PLUPERFECT) for each in self._lead)
        done = self.lead_end
        for dating in self._datings[len(self._lead) :]:
            for time in timeline.within(done, dating.event.start):
                if not isinstance(time.meaning, Clock) and not time.is_bound and not time.is_modifier:
                    if timeline.is_recent(time.period):
                        day = time.period
                    elif not time.period or (timeline.now and time.period.gap(timeline.now) < 0):
                        day = None
            done = max(done, dating.event.start)
            if not dating.is_open or dating.form not in _FINITE:
                continue
            word = timeline.lower[dating.event.start : dating.event.end]
            if word in REPORTING:
                if day or not _strays(timeline, dating):
                    _take(dating, day or self._day)
            elif not _strays(timeline, dating) and self._is_main(dating):
                _take(dating, day)
