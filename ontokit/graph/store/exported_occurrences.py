"""The occurrences that come back in a loaded RDF export.

They stand only while the export is all that the graph has of their mentions. Once it has one of
those documents as a record, or has erased one, they would be stale.
"""

import re
from collections.abc import Callable, Iterable

from ontokit.graph.rdf.iris import MENTION, OCCURRENCE, owner
from ontokit.ontology.vocabulary import OK, RDF, SEM

_NODE = f"<{OCCURRENCE}".encode()
_MEMBERSHIP = re.compile(rf"(<{MENTION}\S+>) {OK.mentionOf} (<{OCCURRENCE}\w+>) ".encode())
_ENDS = {str(each).encode() for each in (OK.headOccurrence, OK.tailOccurrence)}
_TOLL, _COUNT = (str(each).encode() for each in (OK.toll, OK.mentionCount))
# Whatever else is said of an occurrence is the user's own remark, and stays.
_OURS = (f"<{OK.iri}".encode(), f"{SEM.eventType} ".encode(), f"{RDF.type} <{OK.iri}".encode())


def without_stale_occurrences(
    lines: Iterable[bytes], is_stale: Callable[[str], bool]
) -> list[bytes]:
    """N-Triples, less the occurrences with a mention in a document whose id `is_stale`."""
    lines = list(lines)
    rows = [line.split(b" ", 3) for line in lines if line.startswith(_NODE)]
    exported = {subject for subject, predicate, _, _ in rows if predicate == _COUNT}
    members = filter(None, map(_MEMBERSHIP.match, lines if exported else ()))
    if not (stale := exported & {found[2] for found in members if is_stale(owner(found[1]))}):
        return lines
    for subject, predicate, value, _ in rows:
        if predicate in _ENDS and value in stale:
            stale.add(subject)
        elif predicate == _TOLL and subject in stale:
            stale.add(value)

    def stays(line: bytes) -> bool:
        if found := _MEMBERSHIP.match(line):
            return found[2] not in stale
        subject, _, rest = line.partition(b" ")
        return subject not in stale or not rest.startswith(_OURS)

    return list(filter(stays, lines))
