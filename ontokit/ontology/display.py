"""Terms, counts and users' text as they are shown in a terminal."""

import re
from collections.abc import Mapping

from pyoxigraph import NamedNode


def spell(term: object, prefixes: Mapping[str, str]) -> str:
    """A term as in Turtle, with a prefix where one fits."""
    if isinstance(term, NamedNode):
        for prefix, iri in prefixes.items():
            if term.value.startswith(iri) and re.fullmatch(r"[^/#?]+", term.value[len(iri) :]):
                return f"{prefix}:{term.value[len(iri) :]}"
    return str(term)


def printable(text: str) -> str:
    """Text on one line, with whatever could steer a terminal written as an escape."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\xa0\u200d" else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    """`1 document` or `2,000 documents`."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
