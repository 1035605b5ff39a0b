"""The table of an event's fields, which drives RDF, the flat exports and the workbench's JSON.

Each field of `Event` needs a row, except `extra`: the user's own fields stay in records.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from ontokit.corpus import Argument, Document, Event
from ontokit.corpus.records import AGENT, PATIENT, PLACE, ROLES, TIME
from ontokit.graph.patient_count import patient_count
from ontokit.ontology.vocabulary import NIF, OK, XSD

Cell = Callable[[Document, Event], Any]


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
    return "; ".join(dict.fromkeys(filter(None, texts))) or None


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


def _of_place(name: str) -> Cell:
    return lambda _, event: event.place and getattr(event.place, name)


def _within(_: Document, event: Event) -> str | None:
    return joined(each.name for each in event.place.within) if event.place else None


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
_PLACE = (
    Column("place", _of_place("name")),
    Column("within", _within),
    Column("country", _of_place("country")),
    Column("lat", _of_place("lat"), XSD.double),
    Column("lon", _of_place("lon"), XSD.double),
    Column("geonames", _of_place("geonames"), XSD.integer),
)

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
    EventField("time"),
    EventField("time_basis"),
    EventField("place", flattened=_PLACE),
    EventField("cluster"),
)
COLUMNS = {column.name: column for field in EVENT_FIELDS for column in field.columns}
