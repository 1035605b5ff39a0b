"""Typeset text and markup as plain words, with the way back to offsets in the text as stored."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce

from ontokit.corpus.blocks import BREAKS, blocks
from ontokit.corpus.edits import Edit, Edited
from ontokit.corpus.hyphens import hyphen_edits
from ontokit.corpus.markup import markup_edits
from ontokit.corpus.records import Argument, Document, Event, Span

# Raise it with any change here, or in hyphens, markup or sentences, that could change a result.
VERSION = 3

# Ligatures, Unicode's own hyphens, the soft hyphen, and joiners and spaces that have no width.
_TYPESET = re.compile("[\ufb00-\ufb06\u2010\u2011\xad\u200b\u2060\ufeff]")
_LINE_END = re.compile(rf"[ \t]*[{BREAKS}]\s*")
_DECOMPOSED = re.compile(r"[^\W\d_][\u0300-\u036f]{1,4}")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_BREAK = re.compile(rf"\r\n|[{BREAKS}]")


class PlainText:
    """`text` is `stored` as it would be typed plainly. For most texts, the two are the same."""

    def __init__(self, stored: str) -> None:
        self.text = stored
        self._steps: list[Edited] = []
        self._edit(list(markup_edits(self.text)))
        self._edit([*character_edits(self.text), *_accent_edits(self.text)])
        # Wrapping is told by the lines' lengths, which joining their words would change.
        self._edit([*hyphen_edits(self.text), *_space_edits(self.text)])

    def plain_span(self, span: Span) -> Span:
        """Where a span of the stored text is in `text`."""
        return reduce(lambda moved, step: step.new_span(moved), self._steps, span)

    def stored_span(self, span: Span) -> Span:
        """Where a span of `text` is in the stored text."""
        return reduce(lambda moved, step: step.old_span(moved), reversed(self._steps), span)

    def _edit(self, edits: list[Edit]) -> None:
        if edits:
            self._steps.append(Edited(self.text, edits))
            self.text = self._steps[-1].text


class PlainDocument:
    """`document` is `stored` in plain words, with its events moved there."""

    def __init__(self, stored: Document) -> None:
        self.document = self._stored = stored
        self._text = plain = PlainText(stored.text)
        self._given: dict[Span, Span] = {}
        if plain.text != stored.text:
            moved = _moved(stored, plain.text, self._plain_span)
            # If someone has labelled markup itself, the text is read as it is.
            pairs = zip(stored.events, moved.events, strict=True)
            if all(self._survives(*pair) for pair in pairs):
                self.document = moved

    def as_stored(self, found: Document) -> Document:
        """What was `found` in `document`, with the stored text and offsets into that."""
        if self.document is self._stored:
            return found
        return _moved(found, self._stored.text, self.stored_span)

    def stored_span(self, span: Span) -> Span:
        """Where a span of `document` is in the stored text. A given one comes back as it was."""
        if self.document is self._stored:
            return span
        return self._given.get(span) or self._text.stored_span(span)

    def _plain_span(self, span: Span) -> Span:
        self._given[moved := self._text.plain_span(span)] = span
        return moved

    def _survives(self, old: Event, new: Event) -> bool:
        return bool(new.trigger.strip()) and self._given[new.start, new.end] == (old.start, old.end)


def character_edits(text: str) -> Iterator[Edit]:
    """The edits that spell out ligatures, and drop what only tells a typesetter where to break."""
    for found in () if text.isascii() else _TYPESET.finditer(text):
        start, end = found.span()
        if found[0] == "\xad" and (line_end := _LINE_END.match(text, end)):
            end = line_end.end()
        spelt = unicodedata.normalize("NFKC", found[0])
        yield Edit(start, end, "-" if spelt == "\u2010" else spelt if spelt.isalpha() else "")


def _accent_edits(text: str) -> Iterator[Edit]:
    """One character for a letter and its accents, which macOS may store apart."""
    for found in () if unicodedata.is_normalized("NFC", text) else _DECOMPOSED.finditer(text):
        yield Edit(*found.span(), unicodedata.normalize("NFC", found[0]))


def _space_edits(text: str) -> Iterator[Edit]:
    """One space between the words of a block, and bare line feeds between blocks."""
    if not (runs := list(_ODD_SPACE.finditer(text))):
        return
    starts = {start for start, _ in blocks(text)}
    for run in runs:
        if run.start() == 0 or run.end() == len(text):
            continue
        breaks = list(_BREAK.finditer(text, *run.span()))
        if breaks and breaks[-1].end() in starts:
            plain = "\n" * len(breaks)
        else:
            plain = " " if breaks or "\t" not in run[0] else run[0]  # A tab may part two cells.
        if plain != run[0]:
            yield Edit(*run.span(), plain)


def _moved(document: Document, text: str, move: Callable[[Span], Span]) -> Document:
    def argument(old: Argument) -> Argument:
        start, end = move((old.start, old.end))
        return replace(old, start=start, end=end, text=text[start:end])

    def event(old: Event) -> Event:
        start, end = move((old.start, old.end))
        sentence = old.sentence and move(old.sentence)
        return replace(
            old,
            start=start,
            end=end,
            trigger=text[start:end],
            sentence=sentence and (min(sentence[0], start), max(sentence[1], end)),
            arguments=old.arguments and tuple(map(argument, old.arguments)),
        )

    return replace(document, text=text, events=tuple(map(event, document.events)))
