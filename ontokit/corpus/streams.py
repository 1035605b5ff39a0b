"""A file or standard input, gzipped or not, as bytes and as lines of text."""

import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader, TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any

from ontokit.corpus.limits import MAX_FILE, MAX_RECORD, MAX_TEXT, TOO_LARGE
from ontokit.corpus.sources import STDIN

SURROGATE = re.compile("[\ud800-\udfff]")

_PIECE = 1 << 16
_CUT = "the file ends in the middle of a character, so it may be cut short"
# The first bytes of a UTF-8 character, as `surrogateescape` keeps them.
_UNFINISHED = re.compile("[\udcc2-\udcf4][\udc80-\udcbf]{0,2}")


def is_named(path: Path) -> bool:
    """Whether `path` is a file whose name lasts, unlike a pipe or `/dev/stdin`."""
    return path != STDIN and path.is_file() and path.parent.as_posix() not in ("/dev", "/dev/fd")


@contextmanager
def open_bytes(path: Path) -> Iterator[BufferedReader]:
    """The content of `path`, unpacked."""
    with ExitStack() as stack:
        stream: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.open(stream))
        try:
            yield stream
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise ValueError("the gzip file is cut short or damaged") from None


@contextmanager
def open_text(
    path: Path, encoding: str | None, newline: str | None = None
) -> Iterator[Iterator[str]]:
    """The lines of `path`, a long one in several pieces. `undecoded` finds bad bytes in them."""
    with open_bytes(path) as binary:
        encoding = encoding or json.detect_encoding(binary.peek(4))
        text = TextIOWrapper(binary, encoding, "surrogateescape", newline)
        try:
            first = text.readline(_PIECE).removeprefix("\ufeff")
            if first[:100].count("\0") > 2 or first.startswith(("%PDF-", "PK\3\4")):
                raise ValueError(
                    "this is a binary file, not text; give --format if it is pdf, docx or xlsx, "
                    "or else save it as text, CSV or JSON"
                )
            yield chain([first], iter(lambda: text.readline(_PIECE), ""))
        except UnicodeDecodeError as error:  # UTF-16 and UTF-32 have no way to keep a bad byte.
            cut = error.reason in ("truncated data", "unexpected end of data")
            cause = _CUT if cut else f"the file is damaged, or is not in {encoding}"
            raise ValueError(cause) from None
        finally:
            text.detach()


def read_bytes(path: Path) -> bytes:
    """All of a file that cannot be streamed."""
    content = bytearray()
    with open_bytes(path) as stream:
        while piece := stream.read(1 << 20):
            content += piece
            if len(content) > MAX_FILE:
                raise ValueError(TOO_LARGE)
    return bytes(content)


def read_text(path: Path, encoding: str | None = None) -> str:
    """One document's text, with its line ends as they are stored."""
    with open_text(path, encoding, newline="") as pieces:
        return whole(pieces)


def whole(pieces: Iterable[str]) -> str:
    """All of `pieces` as one text, or a `ValueError` as soon as that is too long."""
    parts, size = [], 0
    for piece in pieces:
        if (size := size + len(piece)) > MAX_TEXT:
            raise ValueError(f"a text may have {MAX_TEXT:,} characters at most; split the file")
        parts.append(piece)
    if fault := undecoded(text := "".join(parts)):
        raise fault
    return text


def lines(pieces: Iterable[str]) -> Iterator[str]:
    """Whole lines. One that is too long is cut just past the limit."""
    parts: list[str] = []
    size = 0
    for piece in pieces:
        ended = piece.endswith("\n")
        if size <= MAX_RECORD:
            parts.append(piece)
            size += len(piece)
            if ended or size > MAX_RECORD:
                yield "".join(parts)
                parts = []
        size = 0 if ended else size
    if parts:
        yield "".join(parts)


def undecoded(text: str) -> ValueError | None:
    """The fault to report if `text` holds a byte that its encoding does not have."""
    if text.isascii() or not (byte := SURROGATE.search(text)):
        return None
    near = SURROGATE.sub("?", text[max(byte.start() - 15, 0) : byte.end() + 15])
    cause = "the encoding is wrong"
    if _UNFINISHED.fullmatch(text, byte.start()):
        cause = (
            "either the text is cut short in the middle of a character, or its encoding is wrong,"
        )
    return ValueError(
        f"{cause} at {near!r}: save the file as UTF-8, or name its encoding "
        "(a spreadsheet's is often --encoding cp1252)"
    )
