"""Rewrites XML in the plainest form, for parsers that read only that form correctly.

Oxigraph and horned-owl keep CRLF in text, reject CDATA, most entity declarations and every
encoding but UTF-8, and take a file cut short for a whole one. Expat gets all of these right.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NoReturn
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

# The start of a file is passed on line by line, so that a later parser's error has a line number.
_NUMBERED_LINES = 200_000


class PlainXml:
    """Iterates over a document as UTF-8, with entities expanded and without its prolog."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = chunks
        self._pieces: list[str] = []
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.ExternalEntityRefHandler = lambda _context, _base, name, _id: _refuse(name)
        parser.SkippedEntityHandler = lambda name, _is_parameter: _refuse(name)

    @property
    def position(self) -> str:
        """How far the document has been passed on."""
        line = self._parser.CurrentLineNumber
        return f"line {line}" if line < _NUMBERED_LINES else f"shortly before line {line}"

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._chunks:
            numbered = self._parser.CurrentLineNumber < _NUMBERED_LINES
            for part in re.split(b"(?=\n)", chunk) if numbered else [chunk]:
                yield self._feed(part)
        yield self._feed(b"", final=True)

    def _feed(self, part: bytes, final: bool = False) -> bytes:
        self._parser.Parse(part, final)
        text = "".join(self._pieces)
        self._pieces.clear()
        return text.encode()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        pairs = "".join([f" {key}={quoteattr(value)}" for key, value in attributes.items()])
        self._pieces.append(f"<{name}{pairs}>")

    def _end(self, name: str) -> None:
        self._pieces.append(f"</{name}>")

    def _text(self, text: str) -> None:
        self._pieces.append(escape(text))


def _refuse(name: str | None) -> NoReturn:
    raise ValueError(f"the entity {name!r} is defined outside the file, and is never fetched")
