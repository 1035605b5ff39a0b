"""How deeply a file may nest. Past these limits the parsers take minutes, or crash."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

DEEPEST = 200
# Some tools write a list in RDF/XML as two nested elements for each member.
DEEPEST_XML = 10_000

_ESCAPE = re.compile(rb'\\[\\"]')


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
        held = b"\\" * text.endswith(b"\\")
        parts = text.split(b'"')
        braces = re.findall(rb"[{}]", b"".join(parts[in_string::2]))
        depth = check_depth((1 if brace == b"{" else -1 for brace in braces), depth)
        in_string ^= len(parts) % 2 == 0
        yield chunk
