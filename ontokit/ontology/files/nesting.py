"""How deeply a file may nest. Past these limits the parsers take minutes, or crash."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

DEEPEST = 200
# Some tools write a list in RDF/XML as two nested elements for each member.
DEEPEST_XML = 10_000

_ESCAPE = re.compile(rb'\\[\\"]')
_LONG_QUOTES = (b'"""', b"'''")
# Passes over Turtle's strings, IRIs, comments and escapes, to a `<<` or `>>`, or else to a long
# string that is left open.
_TURTLE_MARK = re.compile(
    rb"""(?: [^"'<>\#\\]++ | <(?!<)[^>]*+>? | >(?!>) | \#[^\r\n]*+ | \\.?
       | "{3}(?:[^"\\]++|\\.|"(?!""))*+"{3} | (?!"{3})"(?:[^"\\]++|\\.)*+"?
       | '{3}(?:[^'\\]++|\\.|'(?!''))*+'{3} | (?!'{3})'(?:[^'\\]++|\\.)*+'?
    )*+ (?: (<<|>>) | ("{3}|'{3}).* | \Z )""",
    re.VERBOSE | re.DOTALL,
)


def check_depth(steps: Iterable[int], start: int = 0) -> int:
    """Where `steps` up and down lead from `start`. Raises ValueError if they go too deep."""
    depth = start
    for depth in accumulate(steps, initial=start):
        if depth > DEEPEST:
            raise ValueError(f"its expressions are nested more than {DEEPEST} deep")
    return depth


def shallow_json(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Passes on each chunk of a JSON text once the depth of its objects is checked."""
    depth, in_string, held = 0, False, b""
    for chunk in chunks:
        text = _ESCAPE.sub(b"__", held + chunk)
        held = b"\\" if text.endswith(b"\\") else b""
        parts = text.split(b'"')
        braces = re.findall(rb"[{}]", b"".join(parts[1::2] if in_string else parts[::2]))
        depth = check_depth((1 if brace == b"{" else -1 for brace in braces), depth)
        in_string ^= len(parts) % 2 == 0
        yield chunk


def shallow_turtle(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Passes on the lines of Turtle or its kin once the depth of their triple terms is checked."""
    depth, open_quote = 0, b""
    for lines in _whole_lines(chunks):
        # Only these carry over to the next line, so most files need no closer look.
        if depth or any(mark in lines for mark in (b"<<", *_LONG_QUOTES)):
            marks = _TURTLE_MARK.findall(open_quote + lines)
            depth = check_depth((1 if mark == b"<<" else -1 for mark, _ in marks if mark), depth)
            open_quote = b"".join(quote for _, quote in marks)
        yield lines


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    for chunk in chunks:
        if end := chunk.rfind(b"\n") + 1:
            yield b"".join([*held, chunk[:end]])
            held = []
        held.append(chunk[end:])
    yield b"".join(held)
