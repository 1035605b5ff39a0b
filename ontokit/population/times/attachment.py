"""Whether a time in an event's sentence can be that event's.

The role head tends to give a sentence's one time to all its events. In "he was jailed on Monday
for bombing the embassy", that would put an old event on the day of the news.
"""

import re

from ontokit.corpus import Event
from ontokit.corpus.clauses import REPORTING
from ontokit.corpus.tense import Form
from ontokit.population.times.meanings import Clock, Shift
from ontokit.population.times.timeline import RECENT, Timeline
from ontokit.population.times.usage import Time

_ADJECTIVES = r"(?:(?!(?:of|in|on|at|to|and|for|by|with|was|were|is|has|had)\b)[\w.'-]+ ){0,3}"
_BEFORE_NOUN = re.compile(rf"(?:'s|,)? {_ADJECTIVES}")
_CHARGE = re.compile(
    r"\b(?:for|(?:over|about)(?! \d)|behind"
    r"|(?:accused|convicted|guilty|suspected|anniversary|victims?) of"
    rf"|(?:charged|connection) with|(?:role|part|suspect|involvement) in) {_ADJECTIVES}$"
)
_RELATIVE = re.compile(
    r"\b(?:(?:who|which|that)|(?:where|moment) (?:\w+ ){0,6}\w+) (?:(?:\w+ly|had|was|were|been) )*$"
)
_AFTER_REPORTING = re.compile(rf"\b({'|'.join(sorted(REPORTING))}) (?:on |late |early )?$")
_OF_ANOTHER = re.compile(
    r"\b(?!(?:end|start|beginning|middle|half|hours|days?|weeks?|months?|morning|afternoon|evening"
    r"|night|course|rest|part|most|much|as) )\w+ of (?:the )?$"
)
_MATTER = re.compile(r"\b(?:of|for|over|about|with) (?:the |an? )?$")
_FINITE = re.compile(r"(?<!\band)(?<!\bwho)(?<!he) (?:was|were|is|are|has|have|will|died) ")
_REACH = 70  # characters


def modifier_of(timeline: Timeline, noun: Event) -> Time | None:
    """The time before a noun, as in "Monday's deadly car bombing"."""
    for time in timeline.within(max(0, noun.start - _REACH), noun.start):
        if time.is_modifier and _BEFORE_NOUN.fullmatch(timeline.lower, time.end, noun.start):
            return time._replace(is_bound=False, is_aside=False)
    return None


def attached(timeline: Timeline, time: Time, event: Event, form: Form) -> Time | None:
    """The time as it applies to the event, or None if it belongs to something else."""
    lower, meaning = timeline.lower, time.meaning
    if isinstance(meaning, Clock):
        return time

    def precedes(pattern: re.Pattern[str], offset: int, start: int = 0) -> re.Match[str] | None:
        return pattern.search(lower, max(start, offset - _REACH), offset)

    is_verb = form in (Form.PAST, Form.PERFECT, Form.PLUPERFECT)
    is_ahead = isinstance(meaning, Shift) and meaning.steps > 0 and not meaning.from_story
    if time.period and timeline.now and not timeline.is_history:
        gap = time.period.gap(timeline.now)
        is_ahead = is_ahead or gap > 1
        if form is Form.PERFECT and gap < -RECENT and not time.is_bound:
            return None  # "invaded in 2022, and thousands have died"
    if is_verb and is_ahead and event.realis == "actual":
        return None  # "announced job cuts over the next four years"
    is_noun = form in (Form.NOUN, Form.GERUND)
    if is_noun and timeline.is_recent(time.period) and precedes(_CHARGE, event.start):
        return time if event.realis == "other" else None
    if time.start >= event.end:
        if is_verb and time.is_modifier and precedes(_MATTER, time.start):
            return None  # "convicted of the 1998 bombing"
        if precedes(_RELATIVE, event.start) and _FINITE.search(lower, event.end, time.start):
            return None  # "the man who shot him was freed on Monday"
        sets_limit = form is Form.NOUN and lower[event.end : time.start] == " from "
    else:
        if precedes(_AFTER_REPORTING, time.start) and not time.is_modifier:
            is_complement = not lower.startswith(("'s", ", when"), time.end)
            if is_complement and lower[event.start : event.end] not in REPORTING:
                return None  # "said on Monday that rebels attacked"
        if is_verb and precedes(_OF_ANOTHER, time.start) and not timeline.is_recent(time.period):
            return None  # "a star of the 1950s has died"
        if timeline.is_recent(time.period) and precedes(_RELATIVE, event.start, time.end + 2):
            return None  # "on Monday arrested the man who bombed it"
        sets_limit = time.is_modifier or lower.startswith((", when ", " when "), time.end)
    # A limit is none for the event that sets it: "since May 1, when a bomb exploded".
    return time._replace(is_bound=False, is_aside=False) if sets_limit else time
