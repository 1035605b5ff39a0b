"""Checks what a reviewer says of an event's participants, place and time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from operator import index
from types import EllipsisType

from ontokit.corpus import Argument, Document, Event, Place, Span
from ontokit.corpus.details import with_details
from ontokit.corpus.records import KINDS, PLACE, TIME
from ontokit.corpus.spans import checked_words
from ontokit.graph.general_roles import general_role
from ontokit.graph.store.corrections import Corrections
from ontokit.ontology import Ontology
from ontokit.ontology.names import name_key


@dataclass(frozen=True)
class Request:
    """What `EventGraph.correct` was given. `...` stands for a value that was not."""

    arguments: Mapping[str, Iterable[Span | Argument]]
    place: Place | str | EllipsisType | None
    time: str | EllipsisType | None


def with_request(
    earlier: Corrections, request: Request, event: Event, document: Document, ontology: Ontology
) -> Corrections:
    """The `earlier` corrections of `event`, with those asked for now. Raises `ValueError`."""
    given: dict[str, list[Argument]] = {}
    for name, spans in request.arguments.items():
        role = general_role(ontology.roles[name].iri, ontology)  # An unknown one is an error.
        given.setdefault(role, []).extend(_label(role, each, document) for each in spans)
    values = {PLACE: request.place, TIME: request.time}
    roles = [*given, *(x for x, value in values.items() if value is not ... and x not in given)]
    if not roles:
        raise ValueError("give some arguments, a place or a time")
    stated = _with_place_and_time(event, request)

    general = {each.role: general_role(each.role, ontology) for each in event.arguments or ()}
    # A new place or date by itself leaves the words that the event had for it.
    words = [
        replace(each, role=general[each.role])
        for each in event.arguments or ()
        if general[each.role] in roles and general[each.role] not in given
    ]
    aliases = ((name, role) for name, role in general.items() if role in roles and name != role)
    others = earlier.without(roles)
    return Corrections(
        (*others.roles, *roles),
        (*others.arguments, *words, *dict.fromkeys(chain(*given.values()))),
        stated.place or others.place,
        stated.time or others.time,
        (*earlier.aliases, *aliases),
    )


def _label(role: str, given: Span | Argument, document: Document) -> Argument:
    """A bare span keeps the name and the count that the document has for those words."""
    if not isinstance(given, Argument):
        try:
            start, end = map(index, given)
        except (TypeError, ValueError):
            raise ValueError(f"{given!r:.80} is neither (start, end) nor an Argument") from None
        known = [each for event in document.events for each in event.arguments or ()]
        same = [each for each in known if (each.start, each.end) == (start, end)]
        given = max(same, key=lambda x: x.role == role, default=Argument(role, start, end))
        if not given.entity and role != TIME:
            given = _named_as_elsewhere(given, document.text[start:end], known)
    start, end = index(given.start), index(given.end)
    count = None if given.count is None else index(given.count)
    if given.kind not in (None, *KINDS):
        raise ValueError(f"{given.kind!r:.80} is no kind; the kinds are {', '.join(KINDS)}")
    if not 0 <= (count or 0) < 2**63:
        raise ValueError(f"{count} is no count")
    text = checked_words(document.text, (start, end), given.text, "text")
    entity = (given.entity or "").strip() or None
    return Argument(role, start, end, text, count, entity, entity and given.kind, extra=given.extra)


def _named_as_elsewhere(argument: Argument, words: str, known: list[Argument]) -> Argument:
    """With the entity that the same words have elsewhere, if they have only one."""
    named = (each for each in known if each.entity)
    same = [x for x in named if name_key(words) in map(name_key, (x.text, x.entity or ""))]
    if len({each.entity for each in same}) != 1:
        return argument
    return replace(argument, entity=same[0].entity, kind=same[0].kind)


def _with_place_and_time(event: Event, request: Request) -> Event:
    """An event with only the place and the time asked for, checked as those of a record are."""

    def refuse(_: str, why: str) -> None:
        raise ValueError(f"{request.time!r:.80} is no time: {why}")

    place = Place(request.place) if isinstance(request.place, str) else request.place
    blank = Event(event.id, event.start, event.end, event.trigger)
    time = None if request.time is ... else request.time
    asked = replace(blank, place=None if place is ... else place, time=time)
    [written] = Document("", "", events=(asked,)).to_record()["events"]
    return with_details(blank, written, "", refuse)
