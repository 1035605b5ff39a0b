"""Dates that pass from one event to another: along a clause, and between mentions of one event."""

import re
from collections import defaultdict
from itertools import pairwise

from ontokit.corpus.clauses import REPORTING, clause_end, in_one_clause, subordinator
from ontokit.corpus.records import AGENT
from ontokit.corpus.tense import Form
from ontokit.population.english.numbers import NUMBER_WORDS
from ontokit.population.times.causes import follow_causes
from ontokit.population.times.dating import STORY, Dating
from ontokit.population.times.periods import Period
from ontokit.population.times.timeline import Timeline
from ontokit.stems import stems

_NUMBERS = "|".join(NUMBER_WORDS)
_ELSEWHEN = re.compile(
    rf"""\b(?:previous(?:ly)?|earlier|former(?:ly)?|recent(?:ly)?|once|ago|originally|initially|past
    |anniversary|similar|so\ far|to\ date|at\ the\ time|years|months|weeks|decades
    |ha(?:s|ve)\ now|repeatedly|often|ever|never)\b(?!\ (?:president|minister|old))
    # "Another attack" is a second event, but "another five" are only more victims.
    |\banother\ (?!$|\d|(?:{_NUMBERS}|is|was|in|at|\w+ed)\b)""",
    re.VERBOSE,
)
_JOINS = re.compile(r"\b(?:and|when|while|as|with|then)\b|, $")
# "Killed in a car bombing" or "in clashes", but not "in the war", which may be long.
_SETTING = re.compile(
    r"\b(?:in|during|by) (?:an? (?:series of )?)?"
    r"(?:(?!(?:the|th[ei]se?|that|his|her|its|their|of|for|to|as|and)\b)[\w.-]+ ){0,3}$"
)
_INDEFINITE = re.compile(r"an? (?:[\w.-]+ ){0,3}")
_DEFINITE = re.compile(r"(?:\bthe|\bthis|'s) (?:[\w.-]+ ){0,2}$")
_REACH = 300  # characters


def along_clauses(timeline: Timeline, datings: list[Dating]) -> None:
    """Neighbours in one clause share a date: "A bomb exploded on Monday, killing five"."""
    follow_causes(datings)
    verbs = [each for each in datings if each.form is not Form.NOUN]
    with_nouns = [(a, b) for a, b in pairwise(datings) if Form.NOUN in (a.form, b.form)]
    dated = {each.sentence for each in datings if each.period}
    pairs = [
        (first, second)
        for first, second in [*with_nouns, *pairwise(verbs)]
        if first.sentence == second.sentence and first.sentence in dated
        if (first.is_open or second.is_open) and _happen_together(timeline, first, second)
    ]
    pairs.sort(key=lambda pair: pair[1].event.start)
    for giver, taker in [*pairs, *((second, first) for first, second in reversed(pairs))]:
        # The date of a crime says nothing of the verdict that its sentence opens with.
        is_backwards = giver.is_recalled and taker.event.start < giver.event.start
        is_too_late = taker.form is Form.PAST and timeline.is_ahead(giver.period)
        if giver.took_place and taker.is_open and not (is_backwards or is_too_late):
            taker.take(giver.period)
    follow_causes(datings)


def _happen_together(timeline: Timeline, first: Dating, second: Dating) -> bool:
    lower, start, end = timeline.lower, first.event.end, second.event.start
    if first.form is Form.NOUN and lower[start:end] in (" that ", " which ", ", which "):
        return second.form in (Form.PAST, Form.PRESENT)
    if first.word in REPORTING or second.word in REPORTING or not in_one_clause(lower, start, end):
        return False
    owned = {time.start for time in (*first.times, *second.times)}
    for time in timeline.within(start, clause_end(lower, second.event.end)):
        if time.is_date and time.start not in owned:
            return False
    if _ELSEWHEN.search(lower, start, end):
        return False
    if first.form is Form.NOUN:
        if second.form not in (Form.PAST, Form.PRESENT):
            return False
        is_new = _INDEFINITE.fullmatch(lower, first.sentence[0], first.event.start)
        is_subject = _is_agent(first, second) or (
            in_one_clause(lower, start, end, verbless=True) and "," not in lower[start:end]
        )
        return is_subject and (bool(is_new) or (bool(first.times) and end - start < 30))
    if second.form is Form.NOUN:
        return bool(_SETTING.search(lower, start, end))
    is_participle = second.form is Form.PAST and end - start < 20  # "has been shot and killed"
    fits = is_participle or second.form in (first.form, Form.GERUND)
    return fits and bool(_JOINS.search(lower, start, end))


def _is_agent(noun: Dating, verb: Dating) -> bool:
    """As the explosion is in "An explosion in Tkibuli, Georgia, kills four"."""
    agents = (each for each in verb.event.arguments or () if each.role == AGENT)
    return any(each.start <= noun.event.start < each.end for each in agents)


def repetitions(datings: list[Dating]) -> list[list[Dating]]:
    """The events that took place, grouped by the stem of their trigger, in text order."""
    told = [each for each in datings if each.took_place and each.word not in REPORTING]
    groups = defaultdict(list)
    for dating, stem in zip(told, stems([each.word for each in told]), strict=True):
        groups[stem].append(dating)
    return [group for group in groups.values() if len(group) > 1]


def between_mentions(timeline: Timeline, group: list[Dating], lead_end: int) -> None:
    """Gives "the bombing" the date of the document's other bombings, if they have only one."""
    dated = [each for each in group if each.period or each.is_settled]
    # A date that was itself only inferred is passed on no further.
    if len({each.period for each in dated}) != 1 or all(each.basis == STORY for each in dated):
        return
    source = dated[0]
    for dating in group:
        start = dating.event.start
        if not dating.is_undated or lead_end <= start < source.event.start:
            continue
        if tells_another_time(timeline, dating, source.period) or _is_elsewhere(dating, source):
            if start > source.event.start:
                return  # From here on, the word may mean this other event.
        elif _is_same(timeline, dating, start < lead_end, timeline.is_recent(source.period)):
            dating.take(source.period)


def _is_same(timeline: Timeline, dating: Dating, in_opening: bool, is_fresh: bool) -> bool:
    """Whether a mention's grammar lets it refer to an event that is told elsewhere."""
    lower, start = timeline.lower, dating.event.start
    if dating.form is Form.NOUN:
        is_definite = _DEFINITE.search(lower, max(0, start - 40), start)
        return bool(is_definite) or (in_opening and is_fresh)
    if dating.form is not Form.PAST:
        return False
    # The news is told in main clauses, and what it recalls in subordinate ones.
    return is_fresh != bool(subordinator(lower, dating.sentence[0], start))


def _is_elsewhere(dating: Dating, source: Dating) -> bool:
    """Whether both have a place, and neither place is in the other."""
    here, there = dating.event.place, source.event.place
    if not (here and there):
        return False
    return all(
        outer.geonames not in {each.geonames for each in (inner, *inner.within)}
        for inner, outer in ((here, there), (there, here))
    )


def tells_another_time(timeline: Timeline, dating: Dating, period: Period | None) -> bool:
    """Whether the sentence, as far as the event's clause, speaks of a time other than `period`."""
    start = max(dating.sentence[0], dating.event.start - _REACH)
    end = min(dating.sentence[1], clause_end(timeline.lower, dating.event.end))
    for time in timeline.within(start, end):
        if time.is_aside or (time.is_bound and dating.form is Form.PAST):
            continue
        if not (time.period and period):
            return True
        if time.period.gap(period) or time.period.days > period.days:
            return True
    return bool(_ELSEWHEN.search(timeline.lower, start, end))
