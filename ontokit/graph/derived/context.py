"""What a chunk of documents needs to know of the nodes that it shares with other chunks.

"An attack in Nigeria" reads a class of a place, and `owl:sameAs` gives an entity another name.
Neither takes anything from one document to another. So these few facts are taken from the closure
of the shared part and handed to each chunk, and the graph need not be closed as a whole.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from ontokit.graph.derived.scope import Scope
from ontokit.graph.rdf.iris import OWNED
from ontokit.graph.rdf.lines import A
from ontokit.ontology.vocabulary import OWL

_SAME = str(OWL.sameAs).encode()


def context_lines(closed: Iterable[bytes], scope: Scope) -> bytes:
    """The further names of shared nodes, and those classes of theirs that an axiom reads."""
    fillers = b"|".join(re.escape(str(filler).encode()) for filler in scope.fillers) or b"(?!)"
    wanted = re.compile(rb"(?m)^\S++ (?:%s \S++|%s (?:%s)) \.\n" % (_SAME, A.encode(), fillers))
    lines = (line for block in closed for line in wanted.findall(block))
    return b"".join(sorted(line for line in lines if not OWNED.search(line)))


class Context:
    """The result of `context_lines`, by subject."""

    def __init__(self, lines: bytes, scope: Scope) -> None:
        self.has_names = _SAME in lines
        self._in_axioms = {str(term).encode() for term in scope.terms} if lines else set()
        self._lines: dict[bytes, list[bytes]] = defaultdict(list)
        for line in lines.splitlines(True):
            self._lines[line.partition(b" ")[0]].append(line)

    def about(self, premises: bytes) -> list[bytes]:
        """What is known of the nodes that some triples or the axioms name."""
        named = self._lines.keys() & {*premises.split(), *self._in_axioms} if self._lines else ()
        return [line for node in sorted(named) for line in self._lines[node]]
