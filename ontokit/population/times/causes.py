"""Events that have the date of their cause: "the bombing killed 213", "the quake's death toll"."""

import re

from ontokit.corpus.clauses import REPORTING
from ontokit.corpus.records import AGENT
from ontokit.corpus.tense import Form, occurs
from ontokit.population.times.dating import Dating
from ontokit.population.times.timeline import RECENT

_MODIFIERS = r"(?:(?!(?:of|in|on|at|to|and|for|by|with|from|an?)\b)[\w.'-]+ ){0,4}"
_KNOWN = re.compile(rf"(?:the|that|this|[\w ]+'s) {_MODIFIERS}")
_HEAD = re.compile(r"$|,| (?:in|on|at|of|near|off|by|that|which|last)\b")
_AUXILIARIES = re.compile(r" (?:(?:has|have|had|also|now|since|so far|\w+ly) )*")
_TOLL = re.compile(r" (?:toll|count)\b")
_TOLL_OF = re.compile(rf" (?:toll|count) (?:in \w+ )?(?:from|in|of|after) (?:an? )?{_MODIFIERS}")
_NEAR = 30  # characters
_NEIGHBOURS = 6  # How many mentions before a verb may be its subject.


def find_causes(lower: str, datings: list[Dating]) -> None:
    """Sets the `cause` of the events of one sentence."""
    for at, dating in enumerate(datings):
        start, end = dating.event.start, dating.event.end
        earlier = datings[max(0, at - _NEIGHBOURS) : at]
        if dating.form is Form.NOUN and _TOLL.match(lower, end):
            # A toll's own time words are those of its update.
            dating.times = [time for time in dating.times if time.is_modifier and time.start > end]
            dating.is_toll = True
            causes = [
                x for x in datings[at + 1 : at + 2] if _TOLL_OF.fullmatch(lower, end, x.event.start)
            ]
            causes += (x for x in earlier[-1:] if lower[x.event.end : start] in (" ", "'s "))
            dating.cause = next(iter(causes), None)
        elif occurs(lower, dating.event):
            dating.is_known_subject = bool(_KNOWN.fullmatch(lower, dating.sentence[0], start))
        elif dating.form is not Form.NOUN and dating.word not in REPORTING:
            dating.cause = next((x for x in earlier if _is_known_subject(lower, x, dating)), None)
            if dating.cause:
                dating.cause.is_known_subject = True
            elif earlier and dating.form is Form.GERUND and lower.endswith(", ", 0, start):
                last = earlier[-1]  # "The tsunami struck the coast, killing thousands"
                dating.cause = last if last.is_known_subject else last.cause


def _is_known_subject(lower: str, noun: Dating, verb: Dating) -> bool:
    """As "the bombing" is. "A bombing" is news, and so takes its date from its verb."""
    start, end = noun.event.start, noun.event.end
    if noun.form is not Form.NOUN and not noun.is_known_subject:
        return False
    for agent in verb.event.arguments or ():
        if agent.role == AGENT and agent.start <= start < agent.end:
            is_head = _HEAD.match(lower, end, max(end, agent.end))
            return bool(is_head and _KNOWN.fullmatch(lower, agent.start, start))
    is_next = _AUXILIARIES.fullmatch(lower, end, verb.event.start)
    return bool(is_next and _KNOWN.fullmatch(lower, noun.sentence[0], start))


def follow_causes(datings: list[Dating]) -> None:
    """A long period is not passed on to what "has" happened since, or to a verb far from it."""
    for dating in datings:
        cause = dating.cause
        if not (cause and cause.period and dating.took_place) or dating.period or dating.is_settled:
            continue
        is_direct = dating.form is Form.PAST and dating.event.start - cause.event.end < _NEAR
        if dating.is_toll or is_direct or cause.period.days <= RECENT:
            dating.take(cause.period)
