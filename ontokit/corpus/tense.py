"""The tense of a trigger, or of the clause around a time expression, from the words alone."""

import re
from enum import Enum, auto
from itertools import pairwise

from ontokit.corpus.clauses import sentence_around
from ontokit.corpus.language import word_set
from ontokit.corpus.records import AGENT, PATIENT, PERSON, Argument, Event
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


_PASTS = frozenset(IRREGULAR) - {"dying", "goes"} | word_set(
    "agreed freed left rose had hit cut quit shut hurt"
)
_AUXILIARIES = {
    **dict.fromkeys(["was", "were", "did"], Form.PAST),
    **dict.fromkeys(["has", "have"], Form.PERFECT),
    **dict.fromkeys(["is", "are", "am"], Form.PRESENT),
    **dict.fromkeys(
        word_set("will would shall could may might should must can won't"), Form.FUTURE
    ),
    **dict.fromkeys(["had", "having"], Form.PLUPERFECT),
    "to": Form.INFINITIVE,
}
_SKIPPED = word_set(
    "be been being not also now just already still since then all both later today yet worldwide"
)
_BEFORE_NOUN = word_set(
    "the a an this these those its his her their our of in on at for from with by during after "
    "before over into against about following since no any"
)
_QUANTIFIERS = word_set("several many two")
_NOT_ADVERBS = word_set("italy sicily july family assembly rally ally supply")
# Verbs that only say that an event happens, before it or after it.
_LIGHT = re.compile(
    r"\b(ma[dk]es?|had|saw|took|held|holds?|carr(?:ies|ied|y)|(?:stag|caus|experienc)e[sd]?"
    r"|(?:post|suffer|launch|conduct|sign|reach|spark|trigger|test)(?:e?s|ed)?)"
    r"(?: out)? (?!the (?!\w+st ))"
    r"(?:(?!(?:of|in|on|at|to|and|for|by|with|from|was|is)\b)[\w.%-]+ ){0,3}$"
)
# "Leaves 13 dead", "was found dead"
_RESULT = re.compile(
    r"\b(leaves?|left|leaving|found|shot|shoots?|pronounced) (?:(?!and\b)[\w,-]+ ){0,5}$"
)
_OCCURS = re.compile(
    r" (?:has |have |had |will )?(occur(?:s|red)?|(?:happen|erupt|rock)(?:s|ed)|strikes|struck"
    r"|hits?|(?:takes?|took|taken)(?= place)|(?:breaks?|broken?)(?= out))\b"
)
_OBJECT = re.compile(r" (?:the|an?|their|its|his|her|that|\d[\d,]*)\b")
_GOVERNED = re.compile(r"\b(?:from|by|during|to|for|with|in|on|over|following) $")
_WORD = re.compile(r"[\w']+|[,;:.\n]")
# "The trial starts Monday" tells of the future, and so does "is expected to open on Monday".
_TIMETABLE = word_set("begins starts opens resumes expires upcoming")
_IN_NAMES = word_set("allied armed associated limited united")
_PLANNED = word_set(
    "scheduled expected planned slated due set plan plans expects intends hopes postponed delayed "
    "forecast predicted projected adjourned"
)
_SCHEDULED = re.compile(
    r"\b(?:(?:(?:re)?scheduled|set|slated|planned)(?: (?:an?|the|his|her|its)(?: \w+){1,2})? for"
    r"|(?:postponed|adjourned) to"
    r"|(?:was|were) (?:scheduled|set|slated|due|expected) to(?: (?!and |\w+ed )\w+){1,5}) $"
)
_CALLED_OFF = re.compile(r"\b(?:had|originally|initially|but|when|before|instead|however)\b")


def form_of(lower: str, event: Event) -> Form:
    trigger = lower[event.start : event.end].partition(" ")[0]
    words = _WORD.findall(lower, max(0, event.start - 40), event.start)
    while words and (words[-1] in _SKIPPED or _is_adverb(words[-1])):
        words.pop()
    previous = words[-1] if words else ""
    is_month = previous == "may" and is_past(trigger) and not lower.endswith("be ", 0, event.start)
    if previous in _AUXILIARIES and not is_month:
        return _AUXILIARIES[previous]
    if previous.endswith(("'ve", "'ll", "'re")):
        return {"ve": Form.PERFECT, "ll": Form.FUTURE, "re": Form.PRESENT}[previous[-2:]]
    is_noun = previous in _BEFORE_NOUN or previous.endswith("'s")
    if is_past(trigger):
        return Form.NOUN if is_noun else Form.PAST
    is_noun = is_noun or previous in _QUANTIFIERS
    if trigger.endswith("ing"):
        follows_with = "with" in words[-6:-1] and not is_noun and _OBJECT.match(lower, event.end)
        is_verb = follows_with or previous in (",", "and", "while", "after", "by")
        return Form.GERUND if is_verb else Form.NOUN
    return Form.PRESENT if not is_noun and _has_subject(lower, event, previous) else Form.NOUN


def lent_form(lower: str, noun: Event) -> Form:
    """The tense that a noun has from its verb: "suffered a heavy defeat", "a fire broke out"."""
    lender = _RESULT if lower[noun.start : noun.end] == "dead" else _LIGHT
    verb = _OCCURS.match(lower, noun.end) or lender.search(
        lower, max(0, noun.start - 50), noun.start
    )
    if not verb:
        return Form.NOUN
    form = form_of(lower, Event(noun.id, *verb.span(1), verb[1]))
    is_present = verb[1].endswith("s") and not lower.endswith(("the ", "'s "), 0, verb.start(1))
    return Form.PRESENT if is_present else form


def occurs(lower: str, noun: Event) -> bool:
    """Whether a noun's own verb only says that it happens: "the tsunami struck"."""
    return bool(_OCCURS.match(lower, noun.end))


def _has_subject(lower: str, event: Event, previous: str) -> bool:
    """Whether a word that could be a noun is a verb: "rebels attack", but not "rebel attack"."""
    trigger = lower[event.start : event.end].partition(" ")[0]
    if not previous or previous in ";:.\n" or trigger.endswith(("ion", "ions", "ment", "ments")):
        return False
    parties = [each for each in event.arguments or () if each.role in (AGENT, PATIENT)]
    before = [each for each in parties if each.end <= event.start]
    following = found[0] if (found := _WORD.search(lower, event.end, event.end + 30)) else ""
    is_followed = any(each.start == event.end + 1 for each in event.arguments or ())
    if previous == ",":  # "A bomb in Homs, Syria, kills eight", "Ann Lee, a poet, dies"
        is_of_person = any(x.kind == PERSON for x in before) and following not in ("and", "or", ",")
        return trigger.endswith("s") and (is_followed or is_of_person)
    if _OBJECT.match(lower, event.end):
        return True
    if following in ("of", "was", "were", "is", "are") or is_past(following):
        return False
    if event.arguments is None:
        return trigger.endswith("s") != previous.endswith("s")
    has_object = len(before) < len(parties)
    if before and has_object and is_followed and (trigger.endswith("s") or previous == "and"):
        return True
    agrees = trigger.endswith("s") or previous.endswith(("s", "men", "people", "police"))
    gaps = (lower[x.end : event.start] for x in before if not _is_modifier(lower, x))
    return (agrees or has_object) and any(gap.count(" ") < 4 or "," in gap for gap in gaps)


def _is_modifier(lower: str, party: Argument) -> bool:
    """As the agent is in "the toll from Israeli airstrikes"."""
    if party.role != AGENT or lower.startswith(("a ", "an ", "the "), party.start):
        return False
    return bool(_GOVERNED.search(lower, max(0, party.start - 12), party.start))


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


def is_scheduled(lower: str, start: int) -> bool:
    """Whether a time is that of a plan that stands: "The hearing was set for Thursday"."""
    if not _SCHEDULED.search(lower, max(0, start - 80), start):
        return False
    return not _CALLED_OFF.search(lower, *sentence_around(lower, start))


def _direction(words: list[str], at: int) -> int | None:
    word, earlier = words[at], words[max(0, at - 3) : at]
    following = words[at + 1] if at + 1 < len(words) else "for"
    if word in ("will", "shall", "won't") or word.endswith("'ll") or word in _TIMETABLE:
        return 1
    is_noun = earlier[-1:] in (["the"], ["a"], ["an"])
    is_cause = (word, following) == ("due", "to") and {"is", "are"}.isdisjoint(earlier)
    if word in _PLANNED and following in ("to", "for", "until") and not (is_noun or is_cause):
        return int({"was", "were", "had", "originally"}.isdisjoint(earlier))
    if word in ("would", "can", "could", "should", "might", "must"):
        return int(word == "would" and following not in ("have", "not"))
    if word in ("is", "are") and following == "to":
        return 1
    if is_past(word) and not is_noun:
        # In "to be signed and ratified", the first participle decides.
        is_joined = earlier[-1:] == ["and"] and len(earlier) > 1 and is_past(earlier[-2])
        is_tenseless = {"be", "remain"}.intersection(earlier[-2:]) or word in _IN_NAMES
        return None if is_joined or is_tenseless else -1
    return -1 if word in ("was", "were", "did") else None


def is_past(word: str) -> bool:
    is_regular = len(word) > 3 and word.endswith("ed") and not word.endswith(("eed", "hundred"))
    return is_regular or word in _PASTS


def _is_adverb(word: str) -> bool:
    return word.endswith("ly") and word not in _NOT_ADVERBS
