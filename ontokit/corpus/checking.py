"""Turns a user's record into a `Document`, or says what is wrong with it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

import msgspec

from ontokit.corpus.records import FIELDS, Document, Event

_LABELS = ("events", "relations", "complete", "exhaustive")


def to_document(record: object, labels: bool) -> Document:
    """Check `record` and raise `ValueError` with the cause. Its date stays as it was written."""
    if not isinstance(record, Mapping):
        raise ValueError('a record must be an object such as {"id": "d1", "text": "..."}')
    fields: dict[str, Any] = {"metadata": {}}
    for key, value in record.items():
        name = str(key).strip().lower()
        if name not in FIELDS or (name != key and name in record):
            fields["metadata"][key] = value
        elif value is not None and (labels or name not in _LABELS):
            fields[name] = value
    if "text" not in fields:
        others = ", ".join(repr(key) for key, value in record.items() if value is not None)
        raise ValueError(f'the record has no "text"; its fields are: {others or "none"}'[:300])
    for name in ("id", "date", "title", "url"):
        if (value := _as_text(fields.pop(name, ""))) != "":
            fields[name] = value
    if "id" not in fields:
        content = [fields.get(name) for name in ("text", "date", "title", "url")]
        fields["id"] = sha256(json.dumps(content, default=str).encode()).hexdigest()[:16]
    for name, ids in (("events", ("id",)), ("relations", ("head", "tail"))):
        if isinstance(items := fields.get(name), list):
            fields[name] = [_with_text_ids(item, ids, n) for n, item in enumerate(items, 1)]
    try:
        document = msgspec.convert(fields, Document, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("$.", "")) from None
    document = replace(document, events=tuple(_event(e, document.text) for e in document.events))
    _check_links(document)
    return document


def _as_text(value: object) -> object:
    """Spreadsheets and data frames turn ids and years into numbers, and 7 into 7.0."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    return value.strip() if isinstance(value, str) else str(value).removesuffix(".0")


def _with_text_ids(item: object, ids: tuple[str, ...], number: int) -> object:
    if not isinstance(item, Mapping):
        return item
    given = {name: _as_text(item[name]) for name in ids if name in item}
    return {"id": f"e{number}", "trigger": "", **item, **given}


def _event(event: Event, text: str) -> Event:
    span = f"{event.start}-{event.end}"
    if not 0 <= event.start < event.end <= len(text):
        raise ValueError(f"event {event.id!r}: {span} is no span of {len(text)} characters of text")
    found = text[event.start : event.end]
    if event.trigger not in ("", found):
        starts = (text.rfind(event.trigger, 0, event.end), text.find(event.trigger, event.start))
        near = min((s for s in starts if s >= 0), key=lambda s: abs(s - event.start), default=None)
        fix = "" if near is None else f", which is at {near}-{near + len(event.trigger)}"
        raise ValueError(f"event {event.id!r}: {span} is {found!r}, not {event.trigger!r}{fix}")
    if event.sentence and not 0 <= event.sentence[0] <= event.start < event.sentence[1]:
        raise ValueError(f"event {event.id!r} is not inside its sentence, {list(event.sentence)}")
    return replace(event, trigger=found)


def _check_links(document: Document) -> None:
    ids: set[str] = set()
    for event in document.events:
        if event.id in ids:
            raise ValueError(f"two events have the id {event.id!r}")
        ids.add(event.id)
    for link in document.relations:
        if unknown := {link.head, link.tail} - ids:
            raise ValueError(f"a {link.type!r} link names {min(unknown)!r}, which is no event here")
    confidences = [e.confidence for e in document.events] + [
        link.confidence for link in document.relations
    ]
    if any(value is not None and not 0 <= value <= 1 for value in confidences):
        raise ValueError("a confidence must be between 0 and 1")
