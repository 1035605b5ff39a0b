"""A view as one OWL 2 ontology that needs no other file."""

import json
import logging
import re
from collections.abc import Iterable, Iterator

from pyoxigraph import Quad

from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.correlations import Correlations
from ontokit.graph.derived.occurrences.triples import occurrence_blocks
from ontokit.graph.export.declarations import missing_declarations
from ontokit.graph.rdf.columns import columns_in
from ontokit.graph.view import View, quads
from ontokit.ontology.axiom_triples import AXIOM_PREDICATES
from ontokit.ontology.vocabulary import OWL, RDF
from ontokit.xml_text import NOT_XML

log = logging.getLogger(__name__)

_AXIOMATIC = {str(predicate).encode() for predicate in AXIOM_PREDICATES}

# How N-Triples may spell a character that XML lacks. `\\` is matched so as not to be misread.
_SUSPECT = re.compile(rb"\\[\\bf]|\\u....|\xef\xbf.")
_ESCAPE = re.compile(rb"\\[bfu]")


def blocks(view: View, inference: Inference | None) -> Iterator[bytes]:
    """N-Triples: the ontology and the user's statements, then the documents chunk by chunk."""
    shared = list(quads(view.shared))
    headers = [q.subject for q in shared if (q.predicate, q.object) == (RDF.type, OWL.Ontology)]
    declarations = [f"{s} {RDF.type} {o} .\n".encode() for s, o in missing_declarations(shared)]

    # The imports are here in full, and a file has one header: that of the user's own ontology.
    def belongs(quad: Quad) -> bool:
        naming = quad.object == OWL.Ontology or quad.predicate == OWL.versionIRI
        return quad.predicate != OWL.imports and not (naming and quad.subject in headers[1:])

    yield b"".join(line for line, quad in zip(view.shared, shared, strict=True) if belongs(quad))
    yield b"".join(declarations)
    yield b"".join(view.referents.lines)
    if inference:
        # Entailed axioms would crowd the user's own, and some (`C equivalentClass C`) are not DL.
        lines = inference.of_shared().splitlines(True)
        yield b"".join(line for line in lines if line.split(b" ", 2)[1] not in _AXIOMATIC)
        yield inference.of_places()
    if view.correlated:
        yield b"".join(Correlations(view).lines())
    columns: set[bytes] = set()
    for chunk in view.chunks():
        yield (stated := view.stated(chunk))
        columns.update(columns_in(stated))
        if inference:
            yield inference.of_chunk(chunk)
    yield _column_declarations(columns, [*view.shared, *declarations])
    if view.grouped:
        yield from occurrence_blocks(view.occurrences.with_links)


def _column_declarations(columns: set[bytes], known: list[bytes]) -> bytes:
    """A column is an annotation, unless the user's own triples have made it something else."""
    has_type = f" {RDF.type} ".encode()
    undeclared = sorted(columns.difference(line.partition(has_type)[0] for line in known))
    annotation = has_type + f"{OWL.AnnotationProperty} .\n".encode()
    return b"".join(name + annotation for name in undeclared)


def fit_for_xml(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Put U+FFFD for each character that XML cannot hold, so that offsets stay right."""
    replaced = 0

    def mend(found: re.Match[bytes]) -> bytes:
        nonlocal replaced
        if not NOT_XML.match(json.loads(b'"%s"' % found[0])):
            return found[0]
        replaced += 1
        return "\ufffd".encode()

    for block in blocks:
        yield _SUSPECT.sub(mend, block) if _ESCAPE.search(block) or b"\xef\xbf" in block else block
    if replaced:
        log.warning("XML cannot hold control characters: wrote U+FFFD for each; .ttl keeps them")
