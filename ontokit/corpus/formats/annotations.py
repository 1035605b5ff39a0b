"""Spans and relations, as labelling tools export them, in the form of our records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ontokit.corpus.formats.links import link_name
from ontokit.corpus.records import ROLES


@dataclass(frozen=True)
class Mark:
    """A labelled span. `words` are what the tool says is there, if it does."""

    id: str
    start: int
    end: int
    label: str
    words: str | None = None
    realis: str | None = None


@dataclass(frozen=True)
class Arrow:
    """A relation from the span with id `head` to the one with id `tail`."""

    head: str
    tail: str
    label: str


def as_labels(text: str, marks: Sequence[Mark], arrows: Iterable[Arrow]) -> dict[str, Any]:
    """A record's `events` and `relations`.

    A span is an event, unless an arrow gives it one of the general roles: by the arrow's own label,
    or else by the span's.
    """
    spans: dict[str, list[Mark]] = {}
    for mark in _in_characters(text, marks):
        spans.setdefault(mark.id, []).append(mark)
    arguments: dict[str, list[dict[str, Any]]] = {}
    fillers, links = set(), []
    for arrow in dict.fromkeys(arrows):
        if unknown := {arrow.head, arrow.tail} - spans.keys():
            raise ValueError(f"a relation names {min(unknown)!r}, which is no span here")
        filler = spans[arrow.tail][0]
        if role := next(
            (r for r in (arrow.label.lower(), filler.label.lower()) if r in ROLES), None
        ):
            argument = {"role": role, **_span(text, filler, "text")}
            arguments.setdefault(arrow.head, []).append(argument)
            fillers.add(arrow.tail)
        else:
            label = link_name(arrow.label) or arrow.label
            links.append({"head": arrow.head, "tail": arrow.tail, "type": label})
    events = [
        {
            "id": f"{name}-{number}" if number else name,
            **_span(text, mark, "trigger"),
            "type": mark.label or None,
            "realis": mark.realis,
            "arguments": arguments.get(name, []) if arguments else None,
        }
        for name, own in spans.items()
        if name not in fillers or name in arguments
        for number, mark in enumerate(own)
    ]
    return {"events": sorted(events, key=lambda e: (e["start"], e["end"])), "relations": links}


def _in_characters(text: str, marks: Sequence[Mark]) -> Sequence[Mark]:
    """A browser counts an emoji as two, and the tools correct that only in some versions."""
    encoded = text.encode("utf-16-le", "surrogatepass")
    if len(encoded) == 2 * len(text):
        return marks

    def index(units: int) -> int:
        before = encoded[: 2 * units].decode("utf-16-le", "surrogatepass")
        return len(before) if 0 <= 2 * units <= len(encoded) else units

    moved = [replace(each, start=index(each.start), end=index(each.end)) for each in marks]
    return max(moved, marks, key=lambda reading: sum(_fits(text, each) for each in reading))


def _fits(text: str, mark: Mark) -> bool:
    """Whether a span has the words that it should, or failing those, any whole words."""
    found = text[mark.start : mark.end]
    if mark.words is not None:
        # Label Studio writes a line break as a backslash and an "n".
        return mark.words.strip() in (found.strip(), found.strip().replace("\n", "\\n"))
    edges = (text[at - 1 : at + 1] for at in (mark.start, mark.end) if 0 < at < len(text))
    return mark.end <= len(text) and found == found.strip() and not any(map(str.isalnum, edges))


def _span(text: str, mark: Mark, field: str) -> dict[str, Any]:
    """Without the spaces that a mouse picks up. Words that are not there go in `field`."""
    start, end, found = mark.start, mark.end, text[mark.start : mark.end]
    if mark.words is not None and not _fits(text, mark):
        return {"start": start, "end": end, field: mark.words}
    if found.strip() and 0 <= start < end <= len(text):
        start, end = end - len(found.lstrip()), start + len(found.rstrip())
    return {"start": start, "end": end}
