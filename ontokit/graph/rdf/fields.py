"""The table of an event's fields, which drives RDF, the flat exports and the workbench's JSON.

Each field of `Event` needs a row, except `extra`: the user's own fields stay in records.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from pyoxigraph import NamedNode

from ontokit.corpus import Argument, Document, Event, Place
from ontokit.corpus.periods import bounds
from ontokit.corpus.records import AGENT, PATIENT, PLACE, ROLES, TIME
from ontokit.graph.patient_count import patient_count
from ontokit.ontology.vocabulary import NIF, OK, XSD

SEPARATOR = "; "  # Between the values of one cell.


class Situated(Protocol):
    """An event or an occurrence."""

    @property
    def time(self) -> str | None: ...
    @property
    def place(self) -> Place | None: ...


Cell = Callable[[Document, Event], Any]
SituatedCell = Callable[[Situated], Any]


class Column(NamedTuple):
    """A plain number or text that a table gives for each event."""

    name: str
    cell: Cell
    datatype: NamedNode = XSD.string


@dataclass(frozen=True)
class EventField:
    """How one attribute of `Event` is shown. A value of None is unknown, and is left out."""

    name: str
    datatype: NamedNode = XSD.string
    # The property for its value as a literal. `triples.py` writes the fields that are nodes.
    predicate: NamedNode | None = None
    # Whether it differs by definition between the events of a mention.
    per_event: bool = False
    # What stands for it in a table, if it is not a plain number or text.
    flattened: tuple[Column, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        name = self.name
        return self.flattened or (Column(name, lambda _, e: getattr(e, name), self.datatype),)


def joined(texts: Iterable[str | None]) -> str | None:
    """Several values as one cell, each once."""
    return SEPARATOR.join(dict.fromkeys(filter(None, texts))) or None


def _in_role(event: Event, role: str) -> list[Argument]:
    found = {(each.start, each.end): each for each in event.arguments or () if each.role == role}
    return [found[span] for span in sorted(found)]


def _words(role: str) -> Cell:
    return lambda d, event: joined(d.text[each.start : each.end] for each in _in_role(event, role))


def _entities(role: str) -> Cell:
    return lambda _, event: joined(each.entity for each in _in_role(event, role))


def _count(document: Document, event: Event) -> int | None:
    return patient_count(_in_role(event, PATIENT), document.text)


def _other_roles(document: Document, event: Event) -> str | None:
    others = (each for each in event.arguments or () if each.role not in ROLES)
    return joined(f"{each.role}: {document.text[each.start : each.end]}" for each in others)


def _day(end: int) -> SituatedCell:
    return lambda found: days[end] if found.time and (days := bounds(found.time)) else None


def _of_place(name: str) -> SituatedCell:
    return lambda found: found.place and getattr(found.place, name)


def _within(found: Situated) -> str | None:
    return joined(each.name for each in found.place.within) if found.place else None


def _of_events(columns: Mapping[str, tuple[NamedNode, SituatedCell]]) -> tuple[Column, ...]:
    def column(name: str, datatype: NamedNode, cell: SituatedCell) -> Column:
        return Column(name, lambda _, event: cell(event), datatype)

    return tuple(column(name, *rest) for name, rest in columns.items())


_ARGUMENTS = (
    Column("agent", _words(AGENT)),
    Column("agent_entity", _entities(AGENT)),
    Column("patient", _words(PATIENT)),
    Column("patient_entity", _entities(PATIENT)),
    Column("count", _count, XSD.integer),
    Column("other_roles", _other_roles),
    Column("place_text", _words(PLACE)),
    Column("time_text", _words(TIME)),
)
# The table of occurrences has these columns too.
TIME_COLUMNS: dict[str, tuple[NamedNode, SituatedCell]] = {
    "time": (XSD.string, lambda found: found.time),
    "earliest": (XSD.date, _day(0)),
    "latest": (XSD.date, _day(-1)),
}
PLACE_COLUMNS: dict[str, tuple[NamedNode, SituatedCell]] = {
    "place": (XSD.string, _of_place("name")),
    "within": (XSD.string, _within),
    "country": (XSD.string, _of_place("country")),
    "lat": (XSD.double, _of_place("lat")),
    "lon": (XSD.double, _of_place("lon")),
    "geonames": (XSD.integer, _of_place("geonames")),
}

EVENT_FIELDS = (
    EventField("id", per_event=True),
    EventField("type", per_event=True),
    EventField("trigger", XSD.string, OK.triggerIs),
    EventField("start", XSD.integer, NIF.beginIndex),
    EventField("end", XSD.integer, NIF.endIndex),
    EventField("confidence", XSD.double, OK.confidence),
    EventField("realis", XSD.string, OK.realis),
    EventField("sentence", flattened=(Column("sentence", Document.sentence_of),)),
    EventField("arguments", flattened=_ARGUMENTS),
    EventField("time", flattened=_of_events(TIME_COLUMNS)),
    EventField("time_basis"),
    EventField("place", flattened=_of_events(PLACE_COLUMNS)),
    EventField("cluster"),
)
COLUMNS = {column.name: column for field in EVENT_FIELDS for column in field.columns}
