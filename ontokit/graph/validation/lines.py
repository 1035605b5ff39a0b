"""Lines of the graph's own N-Triples, which are cheaper to sort and hash than terms are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ontokit.graph.terms import Term
from ontokit.graph.view import quads
from ontokit.ontology.display import spell

Table = dict[bytes, list[bytes]]


def split(line: bytes) -> list[bytes]:
    """A line's subject, predicate and object."""
    return line.removesuffix(b" .\n").split(b" ", 2)


def by_subject(lines: Iterable[bytes]) -> Table:
    """The lines under their subjects, in order of first appearance."""
    table = defaultdict(list)
    for line in lines:
        table[line[: line.index(b" ")]].append(line)
    return dict(table)


def by_object(lines: Iterable[bytes]) -> Table:
    """The lines under their objects, without those whose object is a literal."""
    table = defaultdict(list)
    for line in lines:
        if b'"' not in line:
            table[line[line.rindex(b" ", 0, -3) + 1 : -3]].append(line)
    return dict(table)


def term(text: bytes) -> Term:
    """The term that `text` spells."""
    return next(quads([b"<urn:s> <urn:p> ", text, b" .\n"])).object


def spell_line(line: bytes, prefixes: Mapping[str, str]) -> str:
    """A line for people to read."""
    return " ".join(spell(term(text), prefixes) for text in split(line))
