"""Documents with their events and relations: what every other package passes around."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Event:
    """One type on one span. Offsets count code points, and `end` is exclusive."""

    id: str
    start: int
    end: int
    trigger: str
    type: str | None = None
    realis: str | None = None
    confidence: float | None = None
    sentence: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Relation:
    """A link from the event with id `head` to the one with id `tail`."""

    head: str
    tail: str
    type: str
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what is known about it.

    `date` is ISO 8601: a day, or just a month or a year. `complete` says that unmarked words are
    not triggers, and `exhaustive` names the relations for which unlisted pairs are negatives.
    `source` is the file that it was read from, which is no part of its content.
    """

    id: str
    text: str
    date: str | None = None
    title: str | None = None
    url: str | None = None
    events: tuple[Event, ...] = ()
    relations: tuple[Relation, ...] = ()
    complete: bool = True
    exhaustive: tuple[str, ...] = ()
    metadata: Mapping[str, Any] = field(default_factory=dict)
    source: str | None = field(default=None, compare=False, repr=False)

    def to_record(self) -> dict[str, Any]:
        """The JSON form, without the fields that say nothing."""
        record: dict[str, Any] = {"id": self.id, **_present(self, "title", "date", "url")}
        record |= {"text": self.text, **self.metadata}
        record["events"] = [_present(event, *Event.__slots__) for event in self.events]
        if self.relations:
            record["relations"] = [_present(link, *Relation.__slots__) for link in self.relations]
        if not self.complete:
            record["complete"] = False
        if self.exhaustive:
            record["exhaustive"] = list(self.exhaustive)
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Document":
        """The inverse of `to_record`. It checks nothing: users' files go through `read_corpus`."""
        known = {name: record[name] for name in FIELDS if name in record}
        known["events"] = tuple(_event(**event) for event in record.get("events", ()))
        known["relations"] = tuple(Relation(**link) for link in record.get("relations", ()))
        known["exhaustive"] = tuple(record.get("exhaustive", ()))
        return cls(**known, metadata={k: v for k, v in record.items() if k not in FIELDS})


FIELDS = frozenset(Document.__slots__) - {"metadata", "source"}


def _event(sentence: list[int] | None = None, **fields: Any) -> Event:
    return Event(**fields, sentence=(sentence[0], sentence[1]) if sentence else None)


def _present(source: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name)) is not None}
