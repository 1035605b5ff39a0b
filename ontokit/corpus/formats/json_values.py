"""JSON Lines, a JSON array, or indented objects one after another, a record at a time."""

import json
import re
from collections.abc import Iterator
from itertools import chain

from ontokit.corpus.limits import MAX_RECORD, TOO_DEEP, TOO_LONG
from ontokit.corpus.sources import RawRecord
from ontokit.corpus.streams import lines, undecoded

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_SPREAD = re.compile(r"\[\s*([{\]]|$)|\{$")
_READ_AHEAD = 1 << 18


def read_json(pieces: Iterator[str], name: str, indented: bool) -> Iterator[RawRecord]:
    """With `indented`, an object that is open at the end of its line goes on in the next."""
    number, first = next((n, piece) for n, piece in enumerate(pieces, 1) if piece.strip())
    line = first.strip()
    spread = _SPREAD.match(line) or (indented and not line.endswith(("}", "},")))
    return (_values if spread else _lines)(chain([first], pieces), name, number)


def _lines(pieces: Iterator[str], name: str, start: int) -> Iterator[RawRecord]:
    for number, line in enumerate(lines(pieces), start):
        if len(line) > MAX_RECORD:
            yield RawRecord(f"{name}:{number}", ValueError(TOO_LONG))
        elif line := line.strip().lstrip("\ufeff"):
            yield RawRecord(f"{name}:{number}", undecoded(line) or _parse(line.removesuffix(",")))


def _parse(line: str) -> object:
    try:
        return _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.pos >= len(line):
            return ValueError(f"{_cause(error)}; a record of JSON Lines must be on one line")
        return _cause(error)


def _values(pieces: Iterator[str], name: str, line: int) -> Iterator[RawRecord]:
    """After a syntax error there is no telling where the next record starts, so it ends here."""
    text, at, count, in_array = "", 0, 0, False
    while True:
        start = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line, at = line + text.count("\n", at, start), start
        if text.startswith("]" if in_array else "[", at):
            in_array, at = not in_array, at + 1
            continue
        try:
            record, end = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            rest = text[at:]
            if _wants_more(error) and len(rest) <= MAX_RECORD and (more := _take(pieces, rest)):
                text, at = rest + more, 0
                continue
            if rest or in_array:
                line += text.count("\n", at, getattr(error, "pos", at))
                cause = TOO_LONG if len(rest) > MAX_RECORD else _cause(error, column=False)
                cause = cause if rest else "the file ends inside the array, so it may be cut short"
                yield RawRecord(f"{name}:{line}", ValueError(f"{cause}; nothing after it is read"))
            return
        count += 1
        yield RawRecord(f"{name}:{line} (record {count})", undecoded(text[at:end]) or record)
        line, at = line + text.count("\n", at, end), end


def _wants_more(error: Exception) -> bool:
    """Whether parsing failed only for reaching the end of what has been read so far."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 16
    )


def _take(pieces: Iterator[str], rest: str) -> str:
    """As much again as `rest`, so that a long record is parsed only a few times."""
    wanted = min(max(len(rest), _READ_AHEAD), MAX_RECORD - len(rest))
    parts = []
    for piece in pieces:
        parts.append(piece)
        if (wanted := wanted - len(piece)) < 0:
            break
    return "".join(parts)


def _cause(error: Exception, column: bool = True) -> ValueError:
    if isinstance(error, json.JSONDecodeError):
        where = f" (column {error.colno})" if column else ""
        near = error.doc[error.pos : error.pos + 30]
        what = error.msg.removesuffix(" at")
        return ValueError(f"not JSON: {what} at {repr(near) if near else 'the end'}{where}")
    return ValueError(TOO_DEEP if isinstance(error, RecursionError) else "a number is too long")
