"""Times that count from another event: "on Tuesday, a week after a landslide killed 45"."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ontokit.corpus import Span
from ontokit.corpus.clauses import in_one_clause
from ontokit.corpus.language import word_set
from ontokit.corpus.tense import Form, is_past
from ontokit.population.times import words
from ontokit.population.times.dating import STATED, STORY, Dating
from ontokit.population.times.meanings import Shift
from ontokit.population.times.patterns import COUNT, any_of, count_in
from ontokit.population.times.periods import Period
from ontokit.population.times.resolution import resolve
from ontokit.population.times.timeline import STORY_REACH, Timeline
from ontokit.population.times.usage import Time

_OFFSET = re.compile(
    r"\b(?:(?:just|only|exactly|about|almost|nearly|some|barely) )?"
    r"(?P<vague>(?:more than|less than|over|at least|half|a few|a couple of|several|many) )?"
    rf"(?:(?:{COUNT}|the(?= day )) )?(?P<unit>{any_of(words.UNITS)})(?P<plural>s)? "
    r"(?P<way>after|before) "
)
_COMES = re.compile(r"\b(?:came|comes?|occurred|happened|took place) $")
_PAUSES = (", ", "— ", "—", "- ", "– ")
# Neither "in Mocoa, Colombia, killed" nor "hit the town, killing" ends the clause.
_CLAUSE = re.compile(r"(?:[^,;—]|,(?=\d| [a-z]+ing\b)|(?:, [A-Z][a-z]+){1,2},(?= [a-z]+ed\b))*")
_LINKS = word_set("of in on at for from with by to over into against about near")
_ARTICLES = word_set("a an the")
_HAD = re.compile(r"\b(?:had|having) (?:been )?$")
_LEEWAY = 2  # Days by which "a week after" may be out.


class Offset(NamedTuple):
    start: int
    clause: Span  # what it counts to
    shift: Shift | None  # None if it is vague: "weeks after"


def offsets_in(timeline: Timeline, sentence: Span) -> Iterator[Offset]:
    """Those that are set off, as the length of "was given five years after he stabbed" is not."""
    lower = timeline.lower
    for found in _OFFSET.finditer(lower, *sentence):
        start, end = found.span()
        follows_time = any(time.end == start - 1 for time in timeline.within(start - 2, start))
        is_set_off = start == sentence[0] or lower.endswith(_PAUSES, 0, start)
        if not (is_set_off or follows_time or _comes(lower, start)):
            continue
        unit, size = words.UNITS[found["unit"]]
        steps = size * count_in(found) * (-1 if found["way"] == "after" else 1)
        is_vague = found["vague"] or (found["plural"] and not found["count"])
        clause = _CLAUSE.match(timeline.text, end, sentence[1])
        yield Offset(
            start, clause.span() if clause else (end, end), None if is_vague else Shift(unit, steps)
        )


def set_apart(timeline: Timeline, datings: list[Dating]) -> None:
    """Takes the rest of a sentence's times from the events that an offset counts to."""
    for offset in offsets_in(timeline, datings[0].sentence):
        start, end = offset.clause
        for dating in _within(offset, datings):
            dating.times = [time for time in dating.times if start <= time.start < end]
            if _is_counted(timeline.lower, start, dating):
                dating.is_settled = True


def count_offsets(timeline: Timeline, datings: list[Dating], day: Period | None) -> None:
    """Dates the events that were set apart. `day` is that of the news, if it has one."""
    for sentence, group in groupby(datings, key=lambda each: each.sentence):
        own = list(group)
        for offset in offsets_in(timeline, sentence):
            if not offset.shift or any(time.is_date for time in timeline.within(*offset.clause)):
                continue
            anchor, basis = _anchor(timeline, offset, own, day)
            if period := _counted(offset.shift, anchor):
                for dating in _within(offset, own):
                    if not dating.period and _is_counted(timeline.lower, offset.clause[0], dating):
                        dating.period, dating.basis = period, basis


def _within(offset: Offset, datings: list[Dating]) -> list[Dating]:
    return [each for each in datings if offset.clause[0] <= each.event.start < offset.clause[1]]


def _comes(lower: str, offset: int) -> bool:
    return bool(_COMES.search(lower, max(0, offset - 12), offset))


def _is_counted(lower: str, clause_start: int, dating: Dating) -> bool:
    """Whether it is the clause's own verb or subject, and not one that the clause only mentions."""
    had = _HAD.search(lower, clause_start, dating.event.start)
    end = had.start() if had else dating.event.start
    if dating.is_recalled or not in_one_clause(lower, clause_start, end):
        return False
    if dating.form is not Form.NOUN:
        return dating.took_place
    before = lower[clause_start:end].split()
    # After an article, a participle is no verb: "a suspected attack".
    has_verb = any(is_past(word) and last not in _ARTICLES for last, word in pairwise(before))
    return _LINKS.isdisjoint(before) and not has_verb


def _anchor(
    timeline: Timeline, offset: Offset, datings: list[Dating], day: Period | None
) -> tuple[Period | None, str]:
    """The one date that the rest of the sentence has. "It came a day after" has the story's."""
    start, end = datings[0].sentence
    # What follows the clause is only the main clause if the offset opens the sentence.
    main = (offset.clause[1], end) if offset.start == start else (start, offset.start)
    times = [time for time in timeline.within(*main) if time.is_date]
    stated = [time for time in times if not time.is_modifier] or times
    if len(stated) > 1:
        stated = [time for time in stated if not time.is_report]
    if times:
        is_told = any(_is_of_what_is_told(timeline.lower, time, offset) for time in stated)
        return None if is_told else _only({time.period for time in stated}), STATED
    if told := {x.period for x in datings if x.period and main[0] <= x.event.start < main[1]}:
        return _only({*told}), STORY
    if not _comes(timeline.lower, offset.start):
        return None, STORY
    earlier = timeline.within(max(0, start - STORY_REACH), start)
    return _only({x.period for x in earlier if x.is_date and not x.is_report} or {day}), STORY


def _is_of_what_is_told(lower: str, time: Time, offset: Offset) -> bool:
    """As the offset is in "Police said on Monday that he died, a day after he was shot"."""
    if time.report is None:
        return False
    after_verb = re.findall(r"\w+", lower[time.report : offset.start])[1:]
    return offset.start < time.start or any(map(is_past, after_verb))


def _only(values: set[Period | None]) -> Period | None:
    return next(iter(values)) if len(values) == 1 else None


def _counted(shift: Shift, anchor: Period | None) -> Period | None:
    if shift.unit != "week":
        return resolve(shift, anchor)
    days = (Shift("day", 7 * shift.steps + leeway) for leeway in (-_LEEWAY, _LEEWAY))
    first, last = (resolve(each, anchor) for each in days)
    return first and last and first.through(last)
