"""Writes RDF in the syntax that a file's name asks for, whole or not at all."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse, serialize

from ontokit.atomic import replacing
from ontokit.errors import GraphError
from ontokit.ontology.files.prefixes import one_per_namespace
from ontokit.xml_text import NOT_XML

SYNTAXES = {
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".ttl": RdfFormat.TURTLE,
    ".trig": RdfFormat.TRIG,
    ".n3": RdfFormat.N3,
    ".owl": RdfFormat.RDF_XML,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}

_XML_END = b"</rdf:RDF>"
# Oxigraph's element for an IRI that does not end in an XML name. No other parser accepts it.
_NAMELESS = re.compile(rb'<oxprefix: xmlns:oxprefix="([^"]*)"')


def syntax_of(path: str | Path) -> RdfFormat:
    """The syntax that `write_rdf` uses for a file of this name."""
    suffix = Path(path).suffix.lower()
    if suffix not in SYNTAXES:
        raise GraphError(f"cannot write {path}: its name must end in one of {' '.join(SYNTAXES)}")
    return SYNTAXES[suffix]


def write_rdf(
    blocks: Iterable[bytes], path: str | Path, prefixes: Mapping[str, str] | None = None
) -> None:
    """Write blocks of whole N-Triples lines to `path`, in the syntax of its extension."""
    syntax, names = syntax_of(path), one_per_namespace(prefixes or {})
    with replacing(path) as stream:
        if syntax in (RdfFormat.N_TRIPLES, RdfFormat.N_QUADS):
            for number, block in enumerate(blocks, 1):
                stream.write(block)
                if number % 128 == 0 and hasattr(os, "posix_fadvise"):
                    # Starts the disk early and lets the cache be reused, which halves big writes.
                    os.posix_fadvise(stream.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return
        try:
            if syntax == RdfFormat.RDF_XML:
                stream.writelines(rdf_xml(blocks, names))
            else:
                serialize(chain.from_iterable(map(_quads, blocks)), stream, syntax, prefixes=names)
        except (ValueError, OSError) as error:
            raise GraphError(f"cannot write {path}: {error}") from None


def _quads(block: bytes) -> Iterator[Quad]:
    return parse(block, RdfFormat.N_TRIPLES, lenient=True)


def rdf_xml(blocks: Iterable[bytes], prefixes: dict[str, str]) -> Iterator[bytes]:
    """Oxigraph's RDF/XML, mended where other parsers would reject it or read something else."""

    def document(block: bytes) -> bytes:
        return serialize(_quads(block), format=RdfFormat.RDF_XML, prefixes=prefixes) or b""

    start = document(b"").removesuffix(_XML_END).rstrip()
    yield start
    for block in blocks:
        body = (
            document(block)[len(start) : -len(_XML_END)]
            .rstrip()
            .replace(b"\r", b"&#13;")
            .replace(b' rdf:nodeID="', b' rdf:nodeID="b')  # A label must not start with a digit.
            .replace(b"\n\t<oxprefix: xmlns:oxprefix=", b"\n\t<rdf:Description rdf:type=")
            .replace(b"\n\t</oxprefix:>", b"\n\t</rdf:Description>")
        )
        if found := _NAMELESS.search(body):
            raise ValueError(f"RDF/XML cannot spell the property <{found[1].decode()}>; use .ttl")
        if bad := NOT_XML.search(text := body.decode()):
            before = text[max(0, bad.start() - 30) : bad.start()]
            raise ValueError(f"XML cannot hold the U+{ord(bad[0]):04X} after {before!r}; use .ttl")
        yield body
    yield b"\n" + _XML_END + b"\n"
