"""Corrects an event by its words alone, and reads from them what `populate` would."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ontokit.corpus import Argument, Document, Event, Span, mentions_of
from ontokit.corpus.plain_text import PlainDocument
from ontokit.corpus.records import PATIENT, PERSON, PLACE, ROLES, TIME
from ontokit.errors import GraphError
from ontokit.graph import EventGraph
from ontokit.graph.general_roles import general_role, with_general_roles
from ontokit.graph.review.deciding import span_named
from ontokit.graph.store.decisions import Decision
from ontokit.population.detector import Stage
from ontokit.population.english.numbers import count_of
from ontokit.population.places import Places
from ontokit.population.times import Times
from ontokit.population.times.dating import STATED

_ARTICLE = re.compile(r"\A[Tt]he ")


def mark(
    graph: EventGraph,
    mention: str,
    role: str,
    spans: Iterable[Span],
    *,
    beside: bool = False,
    stamp: str | None = None,
) -> Decision:
    """As `graph.correct`, for one role. The words give their count, name, place or date.

    They take the place of the role's own words, or stand `beside` them. They lose any other
    general role that they had in the event.
    """
    stamp = stamp or graph.stamp(mention)
    name, start, end = span_named(mention)
    ontology = graph.ontology
    document = with_general_roles(graph.document(name), ontology)
    role = general_role(role, ontology)
    arguments = [_argument(document, role, span) for span in spans]
    own = mentions_of(document.events).get((start, end))
    if own and beside:
        arguments += _apart(own.merged, role, arguments)
    given = {role: arguments}
    if own and role in ROLES:
        given |= _without_rivals(own.merged, arguments)
    if not (own and arguments) or role not in (PLACE, TIME):
        return graph.correct(mention, given, stamp=stamp)
    event = replace(own.merged, arguments=tuple(arguments), place=None, time=None, extra=None)
    if role == PLACE:
        place = _staged(Places(), document, event).place
        return graph.correct(mention, given, place=place, stamp=stamp)
    dated = _staged(Times(ontology), document, event)
    time = dated.time if dated.time_basis == STATED else None
    return graph.correct(mention, given, time=time, stamp=stamp)


def _apart(event: Event, role: str, marked: list[Argument]) -> list[Argument]:
    """The event's arguments in `role` that overlap none of those."""
    own = (each for each in event.arguments or () if each.role == role)
    return [x for x in own if all(x.end <= y.start or y.end <= x.start for y in marked)]


def _without_rivals(event: Event, marked: list[Argument]) -> dict[str, list[Argument]]:
    """What is left of each other general role that had exactly those words."""
    taken = {(each.start, each.end): each.role for each in marked}
    general = [each for each in event.arguments or () if each.role in ROLES]
    lost = [each for each in general if taken.get((each.start, each.end), each.role) != each.role]
    return {x.role: [y for y in general if y.role == x.role and y not in lost] for x in lost}


def _argument(document: Document, role: str, span: Span) -> Argument:
    """The words have the name that the document gives them elsewhere, if it does."""
    start, end = span
    if not 0 <= start < end <= len(document.text):
        raise GraphError(f"document {document.id!r} has no text from {start} to {end}")
    text = document.text[start:end]
    known = [each for event in document.events for each in event.arguments or ()]
    if same := next((x for x in known if (x.role, x.start, x.end) == (role, start, end)), None):
        return same
    entity = kind = None
    count, bare = count_of(text), _ARTICLE.sub("", " ".join(text.split()))
    if named := next((x for x in known if x.entity and bare in (x.entity, x.text)), None):
        entity, kind = named.entity, named.kind
    elif role != TIME and not count and " " in bare and all(x[0].isupper() for x in bare.split()):
        entity = bare  # One such word may be a surname, or only the start of a sentence.
    count = 1 if kind == PERSON else count
    return Argument(role, start, end, text, count if role == PATIENT else None, entity, kind)


def _staged(stage: Stage, document: Document, event: Event) -> Event:
    """What a stage makes of `event`, in place of the mention that has its span."""
    others = [x for x in document.events if (x.start, x.end) != (event.start, event.end)]
    plain = PlainDocument(replace(document, events=(event, *others), relations=()))
    return stage.apply(plain.document).events[0]
