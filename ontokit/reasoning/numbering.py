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
from itertools import chain, count, pairwise
from operator import attrgetter
from pathlib import Path

from pyoxigraph import BlankNode, Quad, RdfFormat, Triple, parse

# The terms' spellings, each with a space after it, and three 32-bit indexes into them a triple.
Numbered = tuple[list[bytes], bytes]

_SHARE = 4 << 20  # The fewest bytes that are worth a process.
_CHUNK = 1 << 20


def number(triples: Iterable[Triple | Quad], scope: str = "") -> Numbered:
    """`scope` goes before each blank node's label."""
    numbers: dict[object, int] = defaultdict(count().__next__)
    terms = chain.from_iterable(map(attrgetter("subject", "predicate", "object"), triples))
    indexes = array("I", map(numbers.__getitem__, terms))
    return [f"{_spell(term, scope)} ".encode() for term in numbers], indexes.tobytes()


def number_file(path: Path) -> list[Numbered] | None:
    """A big N-Triples file in shares. None for any other, or one that is not quite N-Triples."""
    size = path.stat().st_size if path.suffix.lower() == ".nt" and path.is_file() else 0
    if size < _SHARE:
        return None
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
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
    quads = (parse(lines, RdfFormat.N_TRIPLES) for lines in _lines(path, start, end))
    return number(chain.from_iterable(quads), scope)


def _lines(path: Path, start: int, end: int) -> Iterator[bytes]:
    """Blocks of whole lines. The line that a cut falls in belongs to the share before it."""
    with path.open("rb") as file:
        if file.seek(start):
            file.readline()
        while (left := end - file.tell()) >= 0 and (
            block := file.read(min(left, _CHUNK)) + file.readline()
        ):
            yield block


def _spell(term: object, scope: str) -> str:
    if type(term) is BlankNode:
        return f"_:{scope}{term.value}"
    if type(term) is Triple:
        return f"<<( {' '.join(_spell(part, scope) for part in term)} )>>"
    return str(term)


if __name__ == "__main__":
    name, low, high, label = sys.argv[1:]
    sys.stdout.buffer.write(marshal.dumps(_number_share(Path(name), int(low), int(high), label), 2))
