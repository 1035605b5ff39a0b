"""The tense of a trigger, or of the clause around a time expression, from the words alone."""

import re
from enum import Enum, auto
from itertools import pairwise

from ontokit.corpus import Event
from ontokit.corpus.records import AGENT, PATIENT
from ontokit.population.times.clauses import sentence_around
from ontokit.population.times.words import word_set
from ontokit.stems import IRREGULAR


class Form(Enum):
    PAST = auto()  # "attacked", "was attacked"
    PLUPERFECT = auto()  # "had attacked"
    PERFECT = auto()  # "has attacked"
    PRESENT = auto()  # "attacks", "is attacked", "is attacking"
    FUTURE = auto()  # "will attack", "could be attacked"
    INFINITIVE = auto()  # "to attack"
    GERUND = auto()  # "attacking"
    NOUN = auto()  # "the attack", "a wounded man"


_PASTS = frozenset(IRREGULAR) - {"dying", "goes"} | word_set("left rose hit cut quit shut hurt")
_AUXILIARIES = {
    **dict.fromkeys(["was", "were", "did"], Form.PAST),
    **dict.fromkeys(["has", "have"], Form.PERFECT),
    **dict.fromkeys(["is", "are", "am"], Form.PRESENT),
    **dict.fromkeys(
        word_set("will would shall could may might should must can won't"), Form.FUTURE
    ),
    "had": Form.PLUPERFECT,
    "to": Form.INFINITIVE,
}
_SKIPPED = word_set(
    "be been being not also now just already still since then all both later today yet"
)
_BEFORE_NOUN = word_set(
    "the a an this these those its his her their our of in on at for from with by during after "
    "before over into against about following since no any several many two"
)
# Verbs that only say that an event happens, before it or after it.
_LIGHT = re.compile(
    r"\b(ma[dk]es?|had|saw|took|held|holds?|carr(?:ies|ied|y)|(?:stag|caus|experienc)e[sd]?"
    r"|(?:post|suffer|launch|conduct|sign|reach|spark|trigger|test)(?:e?s|ed)?)"
    r"(?: out)? (?!the (?!\w+st ))(?:(?!(?:of|in|on|at|to|and|for|by|with)\b)[\w.%-]+ ){0,3}$"
)
_OCCURS = re.compile(
    r" (?:has |have |had |will )?(occur(?:s|red)?|(?:happen|erupt|rock)(?:s|ed)|strikes|struck"
    r"|hits?|(?:takes?|took|taken)(?= place)|(?:breaks?|broken?)(?= out))\b"
)
_OBJECT = re.compile(r" (?:the|an?|their|its|his|her|that|\d[\d,]*)\b")
_WORD = re.compile(r"[\w']+|[,;:.\n]")
_PLANNED = word_set(
    "begins starts opens resumes expires "
    "scheduled expected planned slated due set plan plans expects intends hopes postponed delayed "
    "upcoming forecast predicted projected adjourned deadline"
)


def form_of(lower: str, event: Event) -> Form:
    trigger = lower[event.start : event.end].partition(" ")[0]
    words = _WORD.findall(lower, max(0, event.start - 40), event.start)
    while words and (words[-1] in _SKIPPED or words[-1].endswith("ly")):
        words.pop()
    previous = words[-1] if words else ""
    if previous in _AUXILIARIES:
        return _AUXILIARIES[previous]
    if previous.endswith(("'ve", "'ll", "'re")):
        return {"ve": Form.PERFECT, "ll": Form.FUTURE, "re": Form.PRESENT}[previous[-2:]]
    is_noun = previous in _BEFORE_NOUN or previous.endswith("'s")
    if _is_past(trigger):
        return Form.NOUN if is_noun else Form.PAST
    if trigger.endswith("ing"):
        return Form.GERUND if previous in (",", "and", "while", "after", "by") else Form.NOUN
    return Form.PRESENT if not is_noun and _has_subject(lower, event, previous) else Form.NOUN


def lent_form(lower: str, noun: Event) -> Form:
    """The tense that a noun has from its verb: "suffered a heavy defeat", "a fire broke out"."""
    verb = _OCCURS.match(lower, noun.end) or _LIGHT.search(lower, max(0, noun.start - 50), noun.start)
    if not verb:
        return Form.NOUN
    form = form_of(lower, Event(noun.id, *verb.span(1), verb[1]))
    is_present = verb[1].endswith("s") and not lower.endswith(("the ", "'s "), 0, verb.start(1))
    return Form.PRESENT if is_present else form


def _has_subject(lower: str, event: Event, previous: str) -> bool:
    """Whether a word that could be a noun is a verb: "rebels attack", but not "rebel attack"."""
    trigger = lower[event.start : event.end].partition(" ")[0]
    if not previous or previous in ",;:.\n" or trigger.endswith(("ion", "ions", "ment", "ments")):
        return False
    if _OBJECT.match(lower, event.end):
        return True
    if event.arguments is None:
        return trigger.endswith("s") != previous.endswith("s")
    parties = [each for each in event.arguments if each.role in (AGENT, PATIENT)]
    has_object = any(each.start >= event.end for each in parties)
    agrees = trigger.endswith("s") or previous.endswith(("s", "men", "people", "police"))
    return (agrees or has_object) and any(each.end <= event.start for each in parties)


def direction_at(lower: str, start: int, end: int) -> int:
    """-1 if the clause around a span tells of the past, 1 if of the future, and 0 if unclear.

    The nearest verb before the span decides, or failing that the first one after it.
    """
    opening, closing = sentence_around(lower, start)
    before = _WORD.findall(lower, opening, start)
    for at in reversed(range(len(before))):
        if (direction := _direction(before, at)) is not None:
            return direction
    after = _WORD.findall(lower, end, closing)
    directions = (_direction(after, at) for at in range(len(after)))
    is_to_come = ("to", "be") in pairwise(before)
    return next((each for each in directions if each is not None), int(is_to_come))


def _direction(words: list[str], at: int) -> int | None:
    word, earlier = words[at], words[max(0, at - 3) : at]
    if word in ("will", "shall", "won't") or word.endswith("'ll"):
        return 1
    if word in _PLANNED:
        return 0 if {"was", "were", "had", "originally"}.intersection(earlier) else 1
    if word in ("would", "can", "could", "should", "might", "must"):
        return 0 if words[at + 1 : at + 2] == ["have"] else 1
    if word in ("is", "are") and words[at + 1 : at + 2] == ["to"]:
        return 1
    if _is_past(word) and earlier[-1:] not in (["the"], ["a"], ["an"]):
        return None if {"be", "remain"}.intersection(earlier[-2:]) or word == "united" else -1
    return -1 if word in ("was", "were", "had", "did") else None


def _is_past(word: str) -> bool:
    return word in _PASTS or (word.endswith("ed") and not word.endswith("eed")) or word == "agreed"
