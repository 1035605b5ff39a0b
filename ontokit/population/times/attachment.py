"""Whether a time in an event's sentence can be that event's.

The role head tends to give a sentence's one time to all its events. In "he was jailed on Monday
for bombing the embassy", that would put an old event on the day of the news.
"""

import re

from ontokit.corpus import Event
from ontokit.corpus.clauses import REPORTING
from ontokit.corpus.records import TIME
from ontokit.corpus.tense import Form
from ontokit.population.times.dating import Dating
from ontokit.population.times.meanings import Clock, Shift
from ontokit.population.times.timeline import RECENT, Timeline
from ontokit.population.times.usage import Time

_ADJECTIVES = r"(?:(?!(?:of|in|on|at|to|and|for|by|with|was|were|is|has|had)\b)[\w.'-]+ ){0,3}"
_BEFORE_NOUN = re.compile(rf"(?:'s|,)? {_ADJECTIVES}")
# What leads to an earlier event: a charge or a grievance.
_RECALLS = re.compile(
    r"\b(?:for|(?:over|about)(?! \d)|behind"
    r"|(?:accused|convicted|guilty|suspected|suspicion|counts?|charges?|anniversary|victims?) of"
    r"|(?:guilty(?: \w+){0,3}|confess\w+|admit\w+) to"
    r"|(?:charged(?: \w+){0,3}|connection) with|(?:role|part|suspect|involvement) in)"
    rf" {_ADJECTIVES}(?:(?:and|or) {_ADJECTIVES})?$"
)
_ANSWERS = re.compile(rf"\b(?:following|(?:response|reaction) to) {_ADJECTIVES}$")
_RELATIVE = re.compile(
    r"\b(?:(?:who|which|that)|(?:where|moment) (?:\w+ ){0,6}\w+) (?:(?:\w+ly|had|was|were|been) )*$"
)
_REPORTED = re.compile(rf"\b(?:{'|'.join(sorted(REPORTING))}) that\b")
_LIFESPAN = re.compile(r"\(\d{4} ?[-–] ?\d+\)")
_OF_ANOTHER = re.compile(
    r"\b(?!(?:end|start|beginning|middle|half|hours|days?|weeks?|months?|morning|afternoon|evening"
    r"|night|course|rest|part|most|much|as) )\w+ of (?:the )?$"
)
_MATTER = re.compile(r"\b(?:of|for|over|about|with) (?:the |an? )?$")
_FINITE = re.compile(r"(?<!\band)(?<!\bwho)(?<!he) (?:was|were|is|are|has|have|will|died) ")
NOMINAL = (Form.NOUN, Form.GERUND)
_PAST_FORMS = (Form.PAST, Form.PERFECT, Form.PLUPERFECT)
_REACH = 70  # characters


def is_recalled(timeline: Timeline, dating: Dating) -> bool:
    """Whether its sentence names it as an earlier event: "was jailed for the bombing"."""
    return (
        dating.form in NOMINAL
        and dating.took_place
        and _after(_RECALLS, timeline, dating.event.start)
    )


def modifier_of(timeline: Timeline, noun: Dating) -> Time | None:
    """The time before a noun, as in "Monday's deadly car bombing"."""
    start = noun.event.start
    for time in timeline.within(max(0, start - _REACH), start):
        if time.is_modifier and _BEFORE_NOUN.fullmatch(timeline.lower, time.end, start):
            return time.as_date()
    return None


def attached(timeline: Timeline, time: Time, dating: Dating) -> Time | None:
    """The time as it applies to the event, or None if it belongs to something else."""
    if isinstance(time.meaning, Clock):
        return time
    if _breaks_tense(timeline, time, dating) or _is_of_another(timeline, time, dating):
        return None
    # A limit is none for the event that sets it: "since May 1, when a bomb exploded".
    if time.start >= dating.event.end:
        between = timeline.lower[dating.event.end : time.start]
        sets_limit = dating.form is Form.NOUN and between == " from "
    else:
        sets_limit = time.is_modifier or timeline.lower.startswith((", when ", " when "), time.end)
    return time.as_date() if sets_limit else time


def _breaks_tense(timeline: Timeline, time: Time, dating: Dating) -> bool:
    meaning = time.meaning
    is_ahead = isinstance(meaning, Shift) and meaning.steps > 0 and not meaning.from_story
    is_ahead = is_ahead or timeline.is_ahead(time.period)
    if time.period and timeline.now and not timeline.is_history:
        is_old = time.period.gap(timeline.now) < -RECENT
        if dating.form is Form.PERFECT and is_old and not time.is_bound:
            return True  # "invaded in 2022, and thousands have died"
    # "announced job cuts over the next four years", but not "the trial starts on Monday"
    has_time = any(each.role == TIME for each in dating.event.arguments or ())
    is_done = dating.form in _PAST_FORMS or (dating.form is Form.PRESENT and not has_time)
    return is_ahead and is_done and dating.event.realis == "actual"


def _is_of_another(timeline: Timeline, time: Time, dating: Dating) -> bool:
    event, lower = dating.event, timeline.lower
    is_verb, is_recent = dating.form in _PAST_FORMS, timeline.is_recent(time.period)
    if time.report and dating.word not in REPORTING and event.end <= time.report < time.start:
        return True  # "killed five, police said on Monday"
    if dating.is_recalled and (is_recent or time.start < event.start):
        return True  # "was arrested on Monday for the murder"
    if is_verb and not is_recent and _after(_OF_ANOTHER, timeline, time.start):
        return True  # "a star of the 1950s has died"
    if _LIFESPAN.match(lower, time.start - 1) and not _is_titled(timeline, event, time):
        return True  # "pardoned Alberto Fujimori (1990-2000)"
    if time.start >= event.end:
        if is_verb and time.is_modifier and _after(_MATTER, timeline, time.start):
            return True  # "convicted of the 1998 bombing"
        is_relative = _after(_RELATIVE, timeline, event.start)
        # "the man who shot him was freed on Monday"
        return is_relative and bool(_FINITE.search(lower, event.end, time.start))
    if dating.form is Form.NOUN and _after(_ANSWERS, timeline, event.start, time.end):
        return True  # "resigned on Monday following the collapse"
    if is_recent and _after(_RELATIVE, timeline, event.start, time.end + 2):
        return True  # "on Monday arrested the man who bombed it"
    if time.is_modifier or dating.word in REPORTING or lower.startswith(", when", time.end):
        return False
    opens_sentence = time.start - dating.sentence[0] <= len("on ")
    if opens_sentence and _REPORTED.search(lower, time.end, min(event.start, time.end + _REACH)):
        return True  # "On Monday, police said that rebels attacked"
    # "said on Monday that rebels attacked", "on Monday named the man killed"
    return time.report is not None and time.report < event.start


def _is_titled(timeline: Timeline, event: Event, time: Time) -> bool:
    """Whether brackets follow the event's own name: "the Siege of Sarajevo (1992-1996)"."""
    between = timeline.text[event.end : time.start - 1]
    return event.end < time.start and (between == " " or event.trigger[0].isupper())


def _after(pattern: re.Pattern[str], timeline: Timeline, offset: int, start: int = 0) -> bool:
    """Whether `pattern` ends at `offset`, and begins no sooner than `start`."""
    return bool(pattern.search(timeline.lower, max(start, offset - _REACH), offset))
