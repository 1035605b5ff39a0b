"""Numbers the terms of a stream of triples, or of a big N-Triples file on several cores.

Reading is most of a closure's time. So no loop over triples runs in Python, and this file imports
only Oxigraph: it is also the script that each further core runs.
"""

import marshal
import os
import subprocess
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, count, islice, pairwise, repeat
from pathlib import Path
from typing import cast

from pyoxigraph import Quad, RdfFormat, Triple, parse, serialize

# The terms' spellings, and for each triple three 32-bit indexes into them.
Numbered = tuple[list[bytes], bytes]

_SHARE = 4 << 20  # The fewest bytes that are worth a process.
_CHUNK = 1 << 18
_BLOCK = 1024  # Triples. Few enough to stay in the processor's cache.
_TRIPLE_TERMS = 1000  # In one chunk. With more, the general reader checks their depth.


def number(triples: Iterable[Triple | Quad]) -> Numbered:
    """Numbers terms by their N-Triples text, which is faster than making an object of each."""
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    stream, indexes = cast(Iterator[Quad], iter(triples)), array("I")
    while block := serialize(islice(stream, _BLOCK), format=RdfFormat.N_TRIPLES):
        terms = map(bytes.split, block.split(b" .\n")[:-1], repeat(b" "), repeat(2))
        indexes.fromlist(list(map(numbers.__getitem__, chain.from_iterable(terms))))
    return list(numbers), indexes.tobytes()


def number_file(path: Path) -> list[Numbered] | None:
    """A big N-Triples file in shares. None for any other, or one that is not quite N-Triples."""
    size = path.stat().st_size if path.suffix.lower() == ".nt" and path.is_file() else 0
    if size < _SHARE:
        return None
    from ontokit.cores import core_count  # The workers run this file alone, and must start fast.

    cores = core_count()
    shares, scope = min(cores, size // _SHARE, 8), f"b{os.urandom(8).hex()}"
    own, *others = pairwise(size * share // shares for share in range(shares + 1))
    try:
        with ExitStack() as stack:
            outputs = []
            for start, end in others:
                command = [sys.executable, "-P", __file__, str(path), str(start), str(end), scope]
                worker = subprocess.Popen(
                    command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                )
                stack.enter_context(worker)
                stack.callback(worker.kill)
                outputs.append(worker.communicate)
            first = _number_share(path, *own, scope)
            return [first, *(marshal.loads(output()[0]) for output in outputs)]
    except (SyntaxError, OSError, EOFError):
        return None  # The general reader copes with it, or names the line.


def _number_share(path: Path, start: int, end: int, scope: str) -> Numbered:
    terms, indexes = number(chain.from_iterable(map(_quads, _lines(path, start, end))))
    # Blank nodes must be the same in every share, and apart from those of other files.
    if any(map(bytes.startswith, terms, repeat(b"<<"))):
        raise SyntaxError("triple terms may hold blank nodes")
    blank = f"_:{scope}".encode()
    return [blank + term[2:] if term[0] == blank[0] else term for term in terms], indexes


def _quads(lines: bytes) -> Iterator[Quad]:
    if lines.count(b"<<(") > _TRIPLE_TERMS:
        raise SyntaxError("triple terms may nest deeply enough to crash the parser")
    return parse(lines, RdfFormat.N_TRIPLES)


def _lines(path: Path, start: int, end: int) -> Iterator[bytes]:
    """Blocks of whole lines. The line that a cut falls in belongs to the share before it."""
    with path.open("rb") as file:
        if file.seek(start):
            file.readline()
        while (left := end - file.tell()) >= 0 and (
            block := file.read(min(left, _CHUNK)) + file.readline()
        ):
            yield block


if __name__ == "__main__":
    name, low, high, label = sys.argv[1:]
    sys.stdout.buffer.write(marshal.dumps(_number_share(Path(name), int(low), int(high), label), 2))
