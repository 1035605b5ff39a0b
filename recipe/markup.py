"""Reads our model-labelled sentences, in which `[word](label)` marks a trigger."""

import re
from collections.abc import Iterator
from pathlib import Path

from ontokit.corpus import Document, Event

_MARK = re.compile(r"\[([^\]]+)\]\(([\w-]+)\)")


def marked_sentences(folder: Path, field: str, complete: bool) -> Iterator[Document]:
    """Each line of the folder's text files, with its labels in the events' `field`."""
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            text, events = unmarked(line, field)
            yield Document(f"{path.stem}-{number}", text, events=events, complete=complete)


def unmarked(line: str, field: str) -> tuple[str, tuple[Event, ...]]:
    """The plain text, and an event for each mark."""
    events = []
    for mark in _MARK.finditer(line):
        start = len(_MARK.sub(r"\1", line[: mark.start()]))
        span = (start, start + len(mark[1]))
        events.append(Event(f"e{start}", *span, mark[1], **{field: mark[2]}))
    return _MARK.sub(r"\1", line), tuple(events)
