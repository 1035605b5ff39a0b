"""Turns a user's record into a `Document`, or says what is wrong with it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from ontokit.corpus.limits import MAX_TEXT
from ontokit.corpus.records import Argument, Document, Event, Relation, nested


def to_document(fields: dict[str, Any]) -> Document:
    """Check `fields` and raise `ValueError` with the cause. The date stays as it was written."""
    fields = {"id": "", "labelled": "events" in fields, **fields}
    if isinstance(fields["text"], str) and len(fields["text"]) > MAX_TEXT:
        raise ValueError(f"a text may have {MAX_TEXT:,} characters at most; split it")
    for name in ("id", "date", "title", "url"):
        if (value := _as_text(fields.get(name, ""))) != "" or name == "id":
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
        checked = tuple(_event(event, document.text) for event in document.events)
        document = replace(document, events=checked)
    _check_links(document)
    return document


def _as_text(value: object) -> object:
    """Spreadsheets and data frames turn ids and years into numbers, and 7 into 7.0."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    return value.strip() if isinstance(value, str) else str(value).removesuffix(".0")


def _label(kind: type[Argument | Event | Relation], item: object, **defaults: str) -> object:
    if not isinstance(item, Mapping):
        return item
    given = {name: value for name, value in item.items() if value is not None}
    ids = {name: _as_text(given[name]) for name in ("id", "head", "tail") if name in given}
    if kind is Event and isinstance(arguments := given.get("arguments"), list):
        given["arguments"] = [_label(Argument, each) for each in arguments]
    return nested(kind, defaults | given | ids)


def _event(event: Event, text: str) -> Event:
    span, found = f"{event.start}-{event.end}", text[event.start : event.end]
    if not 0 <= event.start < event.end <= len(text):
        size = f"{len(text)} characters of text"
        fix = f"; the trigger is {event.trigger!r}{_fix(event, text)}" if event.trigger else ""
        raise ValueError(f"event {event.id!r}: {span} is no span of {size}{fix}")
    if event.trigger not in ("", found):
        wrong = f"{span} is {found[:60]!r}, not {event.trigger!r}"
        raise ValueError(f"event {event.id!r}: {wrong}{_fix(event, text)}")
    # With no trigger to compare, a span from inside one word past its end shows shifted offsets.
    cut = event.start and text[event.start - 1 : event.start + 1].isalpha() and " " in found
    if not event.trigger and (cut or found.isspace()):
        fix = "offsets count characters from 0; add the trigger to have them checked"
        raise ValueError(f"event {event.id!r}: {span} is {found[:60]!r}, not whole words: {fix}")
    if event.sentence and not 0 <= event.sentence[0] <= event.start < event.sentence[1]:
        raise ValueError(f"event {event.id!r} is not inside its sentence, {list(event.sentence)}")
    return replace(event, trigger=found)


def _fix(event: Event, text: str) -> str:
    """Where the trigger probably is, and the way of counting that would explain the mistake."""
    for flags in re.NOFLAG, re.IGNORECASE:
        matches = re.finditer(re.escape(event.trigger.strip() or " "), text, flags)
        if near := min(matches, key=lambda m: abs(m.start() - event.start), default=None):
            break
    else:
        return ", which is not in the text"
    start, end = near.span()
    before = text[:start]
    habits = {
        "UTF-16 units, not characters": len(before.encode("utf-16-le")) // 2,
        "bytes, not characters": len(before.encode()),
        "from 1, not from 0": start + 1,
        "words, not characters": len(before.split()),
        "CRLF as one character": start - before.count("\r\n"),
    }
    why = next(
        (f": its offsets count {how}" for how, at in habits.items() if at == event.start), ""
    )
    if start == event.start:
        why = ": the end is exclusive" if event.end == end - 1 else ""
    spelt = f" as {near[0]!r}" if near[0] != event.trigger else ""
    return f", which is at {start}-{end}{spelt}{why}"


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
