"""A hash of a graph that does not depend on its order or on its blank nodes' labels."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

from pyoxigraph import Triple

# How far from a blank node to look for what tells it from the others.
_ROUNDS = 32


def digest_triples(triples: Iterable[Triple], *more: str) -> str:
    """Name blank nodes by their surroundings (colour refinement), then hash the sorted triples.

    Full canonical labelling can take exponential time, and OWL's expressions, being trees, do not
    need it.
    """
    # Saving a Turtle file with CRLF changes its long strings, but not the ontology.
    rows = [[str(term).replace(r"\r\n", r"\n") for term in triple] for triple in triples]
    around = defaultdict(list)
    for subject, predicate, value in rows:
        for end, way, other in (subject, "to", value), (value, "from", subject):
            if end.startswith("_:"):
                around[end].append((way + predicate, other))
    colours = dict.fromkeys(around, "_:")
    for _ in range(_ROUNDS):
        before = len(set(colours.values()))
        colours = {
            node: digest_lines(
                [colours[node], *(way + colours.get(end, end) for way, end in links)]
            )
            for node, links in around.items()
        }
        if len(set(colours.values())) == before:
            break
    lines = (" ".join(colours.get(term, term) for term in row) for row in rows)
    return digest_lines([*more, *lines])


def digest_lines(lines: Iterable[str]) -> str:
    """A hash of some lines, whatever their order."""
    return sha256("\n".join(sorted(lines)).encode()).hexdigest()
