"""Corrects an event by its words alone, and reads from them what `populate` would."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ontokit.corpus import Argument, Document, Event, Span, mentions_of
from ontokit.corpus.plain_text import PlainDocument
from ontokit.corpus.records import PATIENT, PERSON, PLACE, TIME
from ontokit.errors import GraphError
from ontokit.graph import EventGraph
from ontokit.graph.general_roles import general_role
from ontokit.graph.review.deciding import span_named
from ontokit.graph.store.decisions import Decision
from ontokit.population.detector import Stage
from ontokit.population.english.numbers import count_of
from ontokit.population.places import Places
from ontokit.population.times import Times
from ontokit.population.times.stated import STATED

_ARTICLE = re.compile(r"\A[Tt]he ")


def mark(
    graph: EventGraph, mention: str, role: str, spans: Iterable[Span], *, stamp: str | None = None
) -> Decision:
    """As `graph.correct`, for one role. The words give their count, name, place or date."""
    stamp = stamp or graph.stamp(mention)
    name, start, end = span_named(mention)
    document, ontology = graph.document(name), graph.ontology
    role = general_role(role, ontology)
    arguments = [_argument(document, role, span) for span in spans]
    own = mentions_of(document.events).get((start, end))
    if not (own and arguments) or role not in (PLACE, TIME):
        return graph.correct(mention, {role: arguments}, stamp=stamp)
    event = replace(own.merged, arguments=tuple(arguments), place=None, time=None, extra=None)
    if role == PLACE:
        place = _staged(Places(), document, event).place
        return graph.correct(mention, {role: arguments}, place=place, stamp=stamp)
    dated = _staged(Times(ontology), document, event)
    time = dated.time if dated.time_basis == STATED else None
    return graph.correct(mention, {role: arguments}, time=time, stamp=stamp)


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
