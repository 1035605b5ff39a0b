"""Numbers the terms of a stream of triples, or of a big N-Triples file on several cores.

Reading is most of a closure's time. So no loop over triples runs in Python, and this file imports
only Oxigraph: it is also the script that each further core runs.
"""

import marshal
import os
import re
import subprocess
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, count, filterfalse, islice, pairwise, repeat
from pathlib import Path
from typing import cast

from pyoxigraph import Quad, RdfFormat, Triple, parse, serialize

# The terms' spellings, and for each triple three 32-bit indexes into them.
Numbered = tuple[list[bytes], bytes]

_SHARE = 4 << 20  # The fewest bytes that are worth a process.
_CHUNK = 1 << 18
_BLOCK = 1024  # Triples. Few enough to stay in the processor's cache.
_TRIPLE_TERMS = 1000  # In one chunk. With more, the general reader checks their depth.

# The commonest terms that are valid, and spelt as Oxigraph would spell them. It checks the rest.
_PATH = rb"[\w.~!$&'()*+,;=:@/?-]*+"
_IRI = rb"<(?:https?://[a-z0-9.-]++(?=[/#>])|urn:(?!/))%s(?:#%s)?+>" % (_PATH, _PATH)
_PLAIN = re.compile(rb'%s|"[ !#-\[\]-~]*+"(?:\^\^%s(?<![sS]tring>))?+' % (_IRI, _IRI))
_AS_OBJECT = b"<a:s> <a:p> "


def number(triples: Iterable[Triple | Quad]) -> Numbered:
    """Numbers terms by their N-Triples text, which is faster than making an object of each."""
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    stream, indexes = cast(Iterator[Quad], iter(triples)), array("I")
    while block := serialize(islice(stream, _BLOCK), format=RdfFormat.N_TRIPLES):
        indexes.fromlist(list(map(numbers.__getitem__, _split(block))))
    return list(numbers), indexes.tobytes()


def number_file(path: Path) -> list[Numbered] | None:
    """A big N-Triples file in shares. None for any other, or one that is not quite N-Triples.

    Each term is valid, but the caller must check that it may stand where it does.
    """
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
    """Parsing every line would cost more than all the rest, so each term is checked only once."""
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    indexes = array("I")
    for block in _lines(path, start, end):
        terms = _split(block)
        if len(terms) != 3 * block.count(b"\n") or not block.endswith(b"\n"):
            terms = _split(_canonical(block))  # It has comments, say, or other line ends.
        indexes.fromlist(list(map(numbers.__getitem__, terms)))
    words = list(numbers)
    if unusual := list(filterfalse(_PLAIN.fullmatch, words)):
        for word, spelling in zip(unusual, _respelt(unusual, scope), strict=True):
            words[numbers[word]] = spelling
    return words, indexes.tobytes()


def _split(block: bytes) -> list[bytes]:
    """The terms of lines that have one space after each. Only an object can hold spaces."""
    lines = block.split(b" .\n")[:-1]
    return list(chain.from_iterable(map(bytes.split, lines, repeat(b" "), repeat(2))))


def _respelt(words: list[bytes], scope: str) -> list[bytes]:
    """Each term in canonical N-Triples. Raises `SyntaxError` unless each word is just one term."""
    if any(map(bytes.startswith, words, repeat(b"<<"))):
        raise SyntaxError("triple terms may hold blank nodes")
    spelt = _split(_canonical(b"".join(b"%s%s .\n" % (_AS_OBJECT, word) for word in words)))[2::3]
    changed = (word for word, canonical in zip(words, spelt, strict=False) if word != canonical)
    if len(spelt) != len(words) or not all(word.startswith(b'"') for word in changed):
        raise SyntaxError("a line is not three terms with a space after each")
    # Blank nodes must be the same in every share, and apart from those of other files.
    blank = f"_:{scope}".encode()
    return [blank + word[2:] if word.startswith(b"_") else word for word in spelt]


def _canonical(lines: bytes) -> bytes:
    return serialize(_quads(lines), format=RdfFormat.N_TRIPLES) or b""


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
