"""Documents with their events and relations: what every other package passes around."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from types import GenericAlias
from typing import Any, TypeVar, cast

import msgspec

from ontokit.corpus.forms import FORMS, has_other_form, keep_original

# A transcript may be one sentence, and a table would repeat it whole for each of its events.
_LONGEST_SENTENCE, _CONTEXT = 1000, 200

Span = tuple[int, int]

# The general roles. An ontology gives them narrower names, and may add others.
AGENT, PATIENT, PLACE, TIME = ROLES = ("agent", "patient", "place", "time")
# What a name can be the name of.
PERSON, ORGANISATION = "person", "organisation"
KINDS = (PERSON, ORGANISATION, PLACE)
# The fields of an event that say who took part, where and when, and which event it is.
DETAILS = tuple(FORMS)


@dataclass(frozen=True, slots=True)
class Argument:
    """A span of the document that fills a role of an event."""

    role: str
    start: int
    end: int
    text: str = ""
    count: int | None = None  # how many the span says there are
    entity: str | None = None  # the name in the span, in the fullest form that the document has
    kind: str | None = None  # what `entity` is the name of
    confidence: float | None = None
    extra: Mapping[str, Any] | None = field(default=None, hash=False, repr=False)  # users' fields


@dataclass(frozen=True, slots=True)
class Place:
    """An entry of GeoNames. `within` has the places around it, from its region outwards."""

    name: str
    geonames: int | None = None
    country: str | None = None  # ISO 3166-1, in two letters
    lat: float | None = None
    lon: float | None = None
    within: tuple["Place", ...] = ()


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
    arguments: tuple[Argument, ...] | None = None  # Empty if it is known to have none.
    time: str | None = None  # ISO 8601: a day, a month, a year, or `first/last`.
    time_basis: str | None = None  # "stated" in its sentence, or taken from its "story"
    place: Place | None = None
    cluster: str | None = None  # The mentions of one occurrence share it.
    extra: Mapping[str, Any] | None = field(default=None, hash=False, repr=False)  # users' fields

    def completed_by(self, other: "Event") -> "Event":
        """With those `DETAILS` of `other` that it lacks. A time comes with its basis."""
        missing = {name: getattr(other, name) for name in DETAILS if getattr(self, name) is None}
        missing["time_basis"] = self.time_basis if self.time else other.time_basis
        return replace(self, **missing)

    def shifted(self, by: int) -> "Event":
        """The event `by` characters later. Every field that holds offsets must be moved here."""
        sentence = self.sentence and (self.sentence[0] + by, self.sentence[1] + by)
        arguments = self.arguments and tuple(
            replace(each, start=each.start + by, end=each.end + by) for each in self.arguments
        )
        return replace(
            self, start=self.start + by, end=self.end + by, sentence=sentence, arguments=arguments
        )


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

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from ontokit.corpus.marked_text import marked_text

        return marked_text(self)

    def to_record(self) -> dict[str, Any]:
        """The JSON form, without the fields that have their defaults."""
        record: dict[str, Any] = {"id": self.id, **_present(self, "title", "date", "url")}
        record |= {"text": self.text, **self.metadata}
        record["events"] = list(map(_flat_event, self.events))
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
        known["events"] = _labels(Event, _event, record.get("events", ()))
        known["relations"] = _labels(Relation, Relation, record.get("relations", ()))
        known["exhaustive"] = tuple(record.get("exhaustive", ()))
        return cls(**known, metadata={k: v for k, v in record.items() if k not in FIELDS})


FIELDS = frozenset(Document.__slots__) - {"metadata", "source", "labelled"}

L = TypeVar("L", Event, Relation)

_OWN = {
    kind: dict.fromkeys(name for name in kind.__slots__ if name != "extra")
    for kind in (Argument, Event, Relation)
}


def nested(kind: type[Argument | Event | Relation], fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """The fields of a label, with those that ontokit does not know under `extra`."""
    own = _OWN[kind]
    if fields.keys() <= own.keys():
        return fields
    extra = {name: value for name, value in fields.items() if name not in own and value is not None}
    return {name: fields[name] for name in own if name in fields} | {"extra": extra or None}


def _labels(kind: type[L], make: Callable[..., L], given: list[Mapping[str, Any]]) -> tuple[L, ...]:
    # Only msgspec writes `"extra": null`, and only if no label has fields of the user's own.
    if given and given[0].get("extra", {}) is None:
        with suppress(msgspec.ValidationError):  # A stage may have set a value of an odd type.
            return cast(tuple[L, ...], msgspec.convert(given, GenericAlias(tuple, (kind, ...))))
    return tuple(make(**nested(kind, each)) for each in given)


def _flat(label: Argument | Relation) -> dict[str, Any]:
    return {**_present(label, *_OWN[type(label)]), **(label.extra or {})}


def _flat_event(event: Event) -> dict[str, Any]:
    fields = _present(event, *_OWN[Event])
    if event.arguments is not None:
        fields["arguments"] = list(map(_flat, event.arguments))
    if event.place:
        fields["place"] = _flat_place(event.place)
    for name, value in (event.extra or {}).items():
        if name in fields:
            keep_original(fields, name, value)
        else:
            fields[name] = value
    return fields


def _flat_place(place: Place) -> dict[str, Any]:
    fields = _present(place, "name", "geonames", "country", "lat", "lon")
    if place.within:
        fields["within"] = list(map(_flat_place, place.within))
    return fields


def _event(**fields: Any) -> Event:
    if foreign := [name for name in DETAILS if has_other_form(name, fields.get(name))]:
        fields["extra"] = {name: fields.pop(name) for name in foreign} | (fields.get("extra") or {})
    if sentence := fields.get("sentence"):
        fields["sentence"] = tuple(sentence)
    if (arguments := fields.get("arguments")) is not None:
        fields["arguments"] = tuple(Argument(**nested(Argument, each)) for each in arguments)
    if place := fields.get("place"):
        fields["place"] = _place(**place)
    return Event(**fields)


def _place(within: Iterable[Mapping[str, Any]] = (), **fields: Any) -> Place:
    return Place(**fields, within=tuple(_place(**each) for each in within))


def _present(source: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name)) is not None}
