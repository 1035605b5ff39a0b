"""Documents with their events and relations: what every other package passes around."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

# A transcript may be one sentence, and a table would repeat it whole for each of its events.
_LONGEST_SENTENCE, _CONTEXT = 1000, 200

Span = tuple[int, int]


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
    sentence: Span | None = None
    extra: Mapping[str, Any] | None = field(default=None, hash=False, repr=False)  # users' fields

    def shifted(self, by: int) -> "Event":
        """The event `by` characters later. Every field that holds offsets must be moved here."""
        sentence = self.sentence and (self.sentence[0] + by, self.sentence[1] + by)
        return replace(self, start=self.start + by, end=self.end + by, sentence=sentence)


@dataclass(frozen=True, slots=True)
class Relation:
    """A link from the event with id `head` to the one with id `tail`."""

    head: str
    tail: str
    type: str
    confidence: float | None = None
    extra: Mapping[str, Any] | None = field(default=None, hash=False, repr=False)  # users' fields


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what is known about it. `source` and `labelled` are not part of its content."""

    id: str
    text: str
    date: str | None = None  # ISO 8601: a day, or just a month or a year.
    title: str | None = None
    url: str | None = None
    events: tuple[Event, ...] = ()
    relations: tuple[Relation, ...] = ()
    complete: bool = True  # Whether the unmarked words are known not to be triggers.
    exhaustive: tuple[str, ...] = ()  # The relations whose unlisted pairs are negatives.
    metadata: Mapping[str, Any] = field(default_factory=dict)
    # The file that it was read from, and whether its record had a list of events, even if empty.
    source: str | None = field(default=None, compare=False, repr=False)
    labelled: bool = field(default=True, compare=False, repr=False)

    def sentence_of(self, event: Event) -> str | None:
        """The sentence that `event` is in. Of a very long one, only the part around the trigger."""
        if not event.sentence:
            return None
        start, end = event.sentence
        if end - start <= _LONGEST_SENTENCE:
            return self.text[start:end]
        first, last = max(start, event.start - _CONTEXT), min(end, event.end + _CONTEXT)
        return ("…" if first > start else "") + self.text[first:last] + ("…" if last < end else "")

    def to_record(self) -> dict[str, Any]:
        """The JSON form, without the fields that have their defaults."""
        record: dict[str, Any] = {"id": self.id, **_present(self, "title", "date", "url")}
        record |= {"text": self.text, **self.metadata}
        record["events"] = list(map(_flat, self.events))
        if self.relations:
            record["relations"] = list(map(_flat, self.relations))
        if not self.complete:
            record["complete"] = False
        if self.exhaustive:
            record["exhaustive"] = list(self.exhaustive)
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Document":
        """The inverse of `to_record`. It checks nothing: users' files go through `read_corpus`."""
        known = {name: record[name] for name in FIELDS if name in record}
        known["events"] = tuple(_event(**nested(Event, each)) for each in record.get("events", ()))
        links = record.get("relations", ())
        known["relations"] = tuple(Relation(**nested(Relation, each)) for each in links)
        known["exhaustive"] = tuple(record.get("exhaustive", ()))
        return cls(**known, metadata={k: v for k, v in record.items() if k not in FIELDS})


FIELDS = frozenset(Document.__slots__) - {"metadata", "source", "labelled"}

_OWN = {
    Event: dict.fromkeys(name for name in Event.__slots__ if name != "extra"),
    Relation: dict.fromkeys(name for name in Relation.__slots__ if name != "extra"),
}


def nested(kind: type[Event | Relation], fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """The fields of an event or a link, with those that ontokit does not know under `extra`."""
    own = _OWN[kind]
    if fields.keys() <= own.keys():
        return fields
    extra = {name: value for name, value in fields.items() if name not in own and value is not None}
    return {name: fields[name] for name in own if name in fields} | {"extra": extra or None}


def _flat(label: Event | Relation) -> dict[str, Any]:
    return {**_present(label, *_OWN[type(label)]), **(label.extra or {})}


def _event(sentence: list[int] | None = None, **fields: Any) -> Event:
    return Event(**fields, sentence=(sentence[0], sentence[1]) if sentence else None)


def _present(source: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name)) is not None}
