"""Takes one set of triples from another, whatever the labels of their blank nodes."""

import re
from collections.abc import Iterable, Iterator

from pyoxigraph import RdfFormat, parse

from ontokit.ontology.digest import digest_triples
from ontokit.ontology.index import reach

_BLANK = re.compile(rb"^_:\S+|(?<= )_:\S+(?= \.$)")


def subtract(triples: bytes, known: Iterable[bytes]) -> bytes:
    """Those of some N-Triples that are in none of the graphs `known`.

    Triples that share blank nodes, such as those of a restriction, stay or go together.
    """
    names = {name for graph in known for name, _ in _units(graph)}
    gone = {line for name, unit in _units(triples) if name in names for line in unit}
    return b"".join(line for line in triples.splitlines(True) if line not in gone)


def _units(triples: bytes) -> Iterator[tuple[bytes | str, set[bytes]]]:
    """Each ground triple, and each group that blank nodes join, under a name for its meaning."""
    about: dict[bytes, list[bytes]] = {}
    for line in triples.splitlines(True):
        nodes = _BLANK.findall(line) if b"_:" in line else ()
        for node in nodes:
            about.setdefault(node, []).append(line)
        if not nodes:
            yield line, {line}
    while about:
        first = next(reversed(about))
        joined = reach([first], lambda node: (n for x in about[node] for n in _BLANK.findall(x)))
        unit = {line for node in list(joined) for line in about.pop(node)}
        quads = parse(b"".join(unit), RdfFormat.N_TRIPLES, lenient=True)
        yield digest_triples(quad.triple for quad in quads), unit
