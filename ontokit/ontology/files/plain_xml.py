"""Rewrites XML in the plainest form, for parsers that read only that form correctly.

Oxigraph and horned-owl keep CRLF in text, reject CDATA, most entity declarations and every
encoding but UTF-8, and take a file cut short for a whole one. Expat gets all of these right.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NoReturn
from xml.parsers import expat

from ontokit.ontology.files.nesting import DEEPEST_XML

# The start of a file is passed on line by line, so that a later parser's error has a line number.
_NUMBERED_LINES = 200_000


class PlainXml:
    """Iterates over a document as UTF-8, with entities expanded and without its prolog."""

    def __init__(self, chunks: Iterable[bytes], encoding: str | None) -> None:
        self.prefixes: dict[str, str] = {}
        self._chunks = chunks
        self._pieces: list[str] = []
        self._languages = [""]
        self._parser = parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.ExternalEntityRefHandler = _refuse
        parser.NotStandaloneHandler = _refuse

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
        if len(self._languages) > DEEPEST_XML:
            raise ValueError(f"its elements are nested more than {DEEPEST_XML:,} deep")
        language = attributes.get("xml:lang", self._languages[-1])
        if not language and not self._languages[-1]:
            attributes.pop("xml:lang", None)  # Oxigraph rejects an empty one.
        self._languages.append(language)
        pairs = "".join([f' {key}="{_quoted(value)}"' for key, value in attributes.items()])
        if " xmlns" in pairs:
            for key, value in attributes.items():
                if key.partition(":")[0] == "xmlns":
                    self.prefixes.setdefault(key.partition(":")[2], value)
        self._pieces.append(f"<{name}{pairs}>")

    def _end(self, name: str) -> None:
        self._languages.pop()
        self._pieces.append(f"</{name}>")

    def _text(self, text: str) -> None:
        self._pieces.append(_escaped(text))


def _escaped(text: str) -> str:
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    )


def _quoted(text: str) -> str:
    return _escaped(text).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def _refuse(*_: object) -> NoReturn:
    raise ValueError("it takes an XML entity or DTD from another file, which is never fetched")
