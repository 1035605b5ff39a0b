"""From the role head's scores to arguments: their spans, names and counts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from ontokit.corpus import Argument, Event
from ontokit.corpus.records import AGENT, ORGANISATION, PATIENT, PERSON, PLACE, ROLES, TIME
from ontokit.model.encoding import Backend, Mapper
from ontokit.model.pieces import Floats, Pieces
from ontokit.model.roles import Filler, Name, read_roles
from ontokit.ontology import Ontology
from ontokit.ontology.digest import digest_lines
from ontokit.population.english.boundaries import mended
from ontokit.population.english.credits import clear_of, contacts_near, credits_of
from ontokit.population.english.numbers import count_of, toll_in
from ontokit.population.entities.missed_names import ACTING_FOR, missed_name
from ontokit.population.entities.short_names import Names
from ontokit.population.entities.whole_names import whole_names

Mentions = list[tuple[int, Event]]  # each event with the position of its main word

_NOBODY = re.compile(
    r"no(?![.\w-])|(?:no-one|nobody|none|nothing|neither|not a single|not one(?! but))\b", re.I
)
# The model may leave out any part of the words that deny.
_DENIAL = re.compile(
    r"\b(?:neither(?: [\w.'’-]+){1,5} nor(?: the| an?)?|no(?: other| further)?|not a single"
    r"|(?:none|neither|not one) of(?: the| those| his| her| its| their)?(?: \d+)?"
    r"(?:(?: \w+){1,2} (?:is|are|was|were))?|not one(?! but)|neither)[ -]",
    re.I,
)
_LONGEST_DENIAL = 50  # characters
_BOUND = re.compile(r"no (?:fewer|less|more) than", re.I)
_AND = re.compile(r"(?:,|,? and|,? &) (?:the )?")
# What comes before a name that is not the argument's head: "the son of", "a market in".
_PREPOSITION = r"\b(?:of|in|at|from|near|to|on|for|with|by|outside|over|against|between|about) "
_RELATED = re.compile(rf"{_PREPOSITION}(?:the )?$")
# "Rebels in eastern Ukraine" are not Ukraine, but "the minister of defence Ann Lee" is Ann Lee.
_LOCATED = re.compile(rf"{_PREPOSITION}(?:[a-z-]+ ){{0,3}}$")
_NAMED_AS = re.compile(r"\b(?:city|town|village|state|province|region|island|capital|port) of $")
# "Ann Lee, 16, died" tells of one person.
_AGE = re.compile(r"(?:(?<=[a-z], )|(?<=aged ))\d\d?[,.](?!\d)|\d+-year(?!-old)")


class ArgumentFinder:
    """Gives events the roles that the model knows and the ontology allows their types."""

    def __init__(self, backend: Backend, ontology: Ontology) -> None:
        self._backend = backend
        roles = [(name, ontology.roles.get(name)) for name in backend.config.roles]
        self._general = {name: name for name, role in roles if role and role.classes is None}
        self._by_type = {
            each.name: {name: role.name for name, role in roles if role and role.fits(each.iri)}
            for each in ontology.types
        }
        self._joined = ontology.individuals.joined
        # What the ontology decides here beyond its types: which have the roles of the user's own,
        # and which names with an "and" are no lists.
        own = [(t, r) for t, names in self._by_type.items() for r in names if r not in ROLES]
        decided = [*own, *sorted(self._joined)]
        self.digest = digest_lines(map(ascii, decided))[:8] if decided else None

    def add(
        self, pieces: Pieces, vectors: Floats, mentions: list[Mentions], mapper: Mapper = map
    ) -> list[Mentions]:
        """Each text's `mentions`, with arguments. `vectors` are those of all the words."""
        triggers = sorted({position for own in mentions for position, _ in own})
        fillers, names = read_roles(self._backend, pieces, vectors, triggers, mapper)
        results = []
        for text, own, found in zip(pieces.texts, mentions, names, strict=True):
            phrases = Phrases(text, found if own else [], self._joined)
            results.append([(at, self._filled(e, fillers[at], phrases)) for at, e in own])
        return results

    def _filled(self, event: Event, fillers: Sequence[Filler], phrases: "Phrases") -> Event:
        roles = self._by_type.get(event.type or "", self._general)
        taken: list[Argument] = []
        for role, start, end, confidence in sorted(fillers, key=lambda each: -each.confidence):
            if role in roles:
                for each in phrases.arguments(roles[role], start, end, confidence):
                    if not any(_clash(each, other) for other in taken):
                        taken.append(each)
        if PATIENT in roles and not any(each.count for each in taken):
            taken += phrases.toll(roles[PATIENT], event)
        return replace(event, arguments=tuple(sorted(taken, key=attrgetter("start"))))


def _clash(one: Argument, other: Argument) -> bool:
    """Words have one general role in an event. They may have a role of the user's own as well."""
    are_rivals = one.role == other.role or (one.role in ROLES and other.role in ROLES)
    return are_rivals and one.start < other.end and other.start < one.end


class Phrases:
    """Reads what the spans of one text say."""

    def __init__(self, text: str, names: Sequence[Name], joined: Container[str] = ()) -> None:
        self._text, self._credits = text, credits_of(text)
        if self._credits:
            names = [Name(*clear_of(self._credits, n.start, n.end), n.kind) for n in names]
        self._names = names = whole_names(text, names, joined)
        self._resolver = Names(text, names)
        self._starts, self._ends = [n.start for n in names], [n.end for n in names]

    def toll(self, role: str, event: Event) -> Iterator[Argument]:
        """The patient of "the death toll has risen to 31", which the model often misses."""
        is_toll = self._text.startswith(" toll ", event.end)
        if (
            is_toll
            and event.sentence
            and (span := toll_in(self._text, event.end, event.sentence[1]))
        ):
            yield self._argument(role, *span, [], event.confidence or 1)

    def arguments(self, role: str, start: int, end: int, confidence: float) -> Iterator[Argument]:
        """One argument, or one for each name of a list, or none if the span names no one."""
        text = self._text
        start, end = clear_of(self._credits, start, end)
        start, end = clear_of(contacts_near(text, start, end), start, end)
        if start == end:
            return
        names = [] if role == TIME else self._names_in(start, end)
        if names:  # A name is taken whole.
            start, end = min(start, names[0].start), max(end, names[-1].end)
        if not (span := mended(text, start, end)):
            return
        start, end = span
        if role != TIME and self._is_nobody(start, names):
            return
        if not names and role in (AGENT, PATIENT):
            missed = missed_name(text, start, end, self._resolver)
            names = [missed] if missed else []
        gaps = [text[a.end : b.start] for a, b in pairwise(names)]
        is_list = gaps and all(map(_AND.fullmatch, gaps)) and gaps[-1] != ", "
        if is_list and role != PLACE and names[-1].end >= end:
            yield from (self._argument(role, n.start, n.end, [n], confidence) for n in names)
        else:
            yield self._argument(role, start, end, names, confidence)

    def _names_in(self, start: int, end: int) -> Sequence[Name]:
        return self._names[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def _argument(
        self, role: str, start: int, end: int, names: Sequence[Name], confidence: float
    ) -> Argument:
        text = self._text[start:end]
        count = None
        if role == PATIENT and not _AGE.match(self._text, start):
            people = [self._text[n.start : n.end] for n in names if n.kind == PERSON]
            count = count_of(text, people)
        head = self._head(role, start, end, names)
        # "Five US Marines" are a number of people, and not the organisation.
        if not head or ((count or 0) > 1 and start < head.start):
            return Argument(role, start, end, text, count, confidence=confidence)
        entity, kind = self._resolver.resolve(head)
        if role == PLACE and kind in (PERSON, None) and head.kind == PLACE:
            entity, kind = self._text[head.start : head.end], PLACE
        elif role == PLACE and kind == PERSON and entity == text:
            kind = PLACE  # The tagger guesses at a name that it has never seen.
        count = 1 if role == PATIENT and kind == PERSON else None
        return Argument(role, start, end, text, count, entity, kind, confidence)

    def _is_nobody(self, start: int, names: Sequence[Name]) -> bool:
        text = self._text
        if _BOUND.match(text, start):
            return False
        if _NOBODY.match(text, start):
            return not (names and names[0].start <= start)  # "No Limits" is a name.
        around = max(0, start - _LONGEST_DENIAL), start + _LONGEST_DENIAL
        denials = (each for each in _DENIAL.finditer(text, *around) if each.start() < start)
        return any(start <= each.end() and not _BOUND.match(text, each.start()) for each in denials)

    def _head(self, role: str, start: int, end: int, names: Sequence[Name]) -> Name | None:
        """The name that the whole span stands for, if there is one."""
        if not names:
            return None
        text, last = self._text, names[-1]
        if last.end < end and text[last.end : end] not in (".", ")", ".)"):
            acts = role == AGENT and len(names) == 1 and ACTING_FOR.fullmatch(text, last.end, end)
            return last if acts and self._resolver.resolve(last)[1] != PERSON else None
        if last.kind == ORGANISATION and text.startswith(" of the ", last.end):
            return None  # "The Office" is only a part of its name.
        # "Kano, Nigeria" is Kano, and "the World Bank (WB)" is the World Bank.
        while len(names) > 1 and text[names[-2].end : names[-1].start] in (", ", " ("):
            names = names[:-1]
        before = text[start : names[-1].start]
        related = _LOCATED if names[-1].kind == PLACE else _RELATED
        if related.search(before) and not _NAMED_AS.search(before):
            return None
        is_coordinated = re.search(r"\band (?:the )?$", before) and names[-1].kind != ORGANISATION
        return None if is_coordinated else names[-1]
