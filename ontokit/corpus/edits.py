"""Replaces parts of a text, and translates spans between the old text and the new one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from ontokit.corpus.records import Span


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class Edited:
    """`text` is `original` after the edits. One that starts inside another is ignored."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        self._old: list[Span] = []
        self._new: list[Span] = []
        parts: list[str] = []
        done = length = 0
        for start, end, replacement in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if start >= done:
                parts += original[done:start], replacement
                length += start - done + len(replacement)
                self._old.append((start, end))
                self._new.append((length - len(replacement), length))
                done = end
        self.text = "".join([*parts, original[done:]])

    def new_span(self, span: Span) -> Span:
        """Where a span of the original is in `text`."""
        return _translated(span, self._old, self._new)

    def old_span(self, span: Span) -> Span:
        """Where a span of `text` came from, without what was deleted at its edges."""
        return _translated(span, self._new, self._old)


def _translated(span: Span, ours: list[Span], theirs: list[Span]) -> Span:
    """A span that has a part of an edit gets the whole of its counterpart."""
    start, end = span
    if (last := bisect_right(ours, start, key=lambda each: each[0]) - 1) >= 0:
        past = start - ours[last][1]
        start = theirs[last][1] + past if past >= 0 else theirs[last][0]
    if (last := bisect_left(ours, end, key=lambda each: each[0]) - 1) >= 0:
        end = theirs[last][1] + max(end - ours[last][1], 0)
    return start, max(start, end)
