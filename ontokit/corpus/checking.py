"""Turns a user's record into a `Document`, or says what is wrong with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast
from unicodedata import normalize

import msgspec

from ontokit.corpus.details import Notice, with_details
from ontokit.corpus.fields import as_text
from ontokit.corpus.limits import MAX_TEXT
from ontokit.corpus.records import DETAILS, Document, Event, Relation, nested
from ontokit.corpus.spans import checked_words

_REALIS = ("actual", "generic", "other")


def to_document(fields: dict[str, Any], notice: Notice) -> Document:
    """Check `fields` and raise `ValueError` with the cause. The date stays as it was written."""
    fields = {"id": "", "labelled": "events" in fields, **fields}
    if isinstance(fields["text"], str) and len(fields["text"]) > MAX_TEXT:
        raise ValueError(f"a text may have {MAX_TEXT:,} characters at most; split it")
    for name in ("id", "date", "title", "url"):
        if (value := as_text(fields.get(name, ""))) != "" or name == "id":
            fields[name] = value
        else:
            fields.pop(name, None)
    if isinstance(events := fields.get("events"), list):
        fields["events"] = [
            _label(Event, each, id=f"e{number}", trigger="")
            for number, each in enumerate(events, 1)
        ]
    if isinstance(links := fields.get("relations"), list):
        # What an export marks as inferred follows from the other links, and only while they last.
        stated = (x for x in links if not (isinstance(x, Mapping) and x.get("inferred") is True))
        fields["relations"] = [_label(Relation, each) for each in stated]
    try:
        document = msgspec.convert(fields, Document, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("$.", "")) from None
    if document.events:
        pairs = zip(document.events, cast(list[object], events), strict=True)
        checked = tuple(_event(*pair, document.text, notice) for pair in pairs)
        document = replace(document, events=checked)
    _check_links(document)
    return document


def _label(kind: type[Event | Relation], item: object, **defaults: str) -> object:
    if not isinstance(item, Mapping):
        return item
    given = {name: value for name, value in item.items() if value is not None}
    ids = {name: as_text(given[name]) for name in ("id", "head", "tail") if name in given}
    if kind is Event and not given.keys().isdisjoint(DETAILS):
        given = {name: value for name, value in given.items() if name not in DETAILS}
    return nested(kind, defaults | given | ids)


def _event(event: Event, written: object, text: str, notice: Notice) -> Event:
    try:
        trigger = checked_words(text, (event.start, event.end), event.trigger, "trigger")
        if isinstance(written, Mapping) and not written.keys().isdisjoint(DETAILS):
            event = with_details(event, written, text, notice)
    except ValueError as error:
        raise ValueError(f"event {event.id!r}: {error}") from None
    if event.sentence and not 0 <= event.sentence[0] <= event.start < event.sentence[1]:
        raise ValueError(f"event {event.id!r} is not inside its sentence, {list(event.sentence)}")
    return replace(event, trigger=trigger, realis=_realis(event.realis, notice))


def _realis(written: str | None, notice: Notice) -> str | None:
    """Ours, however it is spelt. A blank one is none, and any other stays as it is."""
    if written is None or written in _REALIS:
        return written
    plain = normalize("NFKC", written).strip().removesuffix(".").lower()
    if plain in ("", *_REALIS):
        return plain or None
    notice("a realis is not actual, generic or other, so counts leave it out", repr(written[:60]))
    return written


def _check_links(document: Document) -> None:
    ids: set[str] = set()
    for event in document.events:
        if event.id in ids:
            raise ValueError(f"two events have the id {event.id!r}")
        ids.add(event.id)
    for link in document.relations:
        if unknown := {link.head, link.tail} - ids:
            raise ValueError(f"a {link.type!r} link names {min(unknown)!r}, which is no event here")
    labels: list[Event | Relation] = [*document.events, *document.relations]
    if not all(0 <= (each.confidence or 0) <= 1 for each in labels):
        raise ValueError("a confidence must be between 0 and 1")
