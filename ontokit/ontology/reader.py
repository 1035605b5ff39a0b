"""Reads any RDF or OWL file as a stream of statements."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, cast
from xml.parsers import expat

from pyoxigraph import Quad, RdfFormat, parse

from ontokit.errors import OntologyError
from ontokit.ontology.display import printable
from ontokit.ontology.nesting import shallow_json, shallow_turtle
from ontokit.ontology.plain_xml import PlainXml
from ontokit.ontology.syntax import detect_syntax

_CHUNK = 1 << 18
# Protégé declares such a prefix, which is not an IRI, for an import whose own IRI ends in `#`.
_DOUBLED_HASH = re.compile(rb"(?im)^(@?prefix\b[^<\n]*<[^<>\n]*#)#>")
_REMOTE_CONTEXT = "its @context is in another file, which is never fetched: paste it into this one"


def read_rdf(path: str | Path) -> Iterator[Quad]:
    """The statements of one file, all in the default graph, with blank nodes of their own."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            yield from _statements(iter(partial(stream.read, _CHUNK), b""), path)
    except SyntaxError as error:
        cause = error.msg.removeprefix("Parser error at ")
        cause = _REMOTE_CONTEXT if "LoadDocumentCallback" in cause else cause
        raise OntologyError(f"{path}: {printable(cause[:400])}") from None
    except (OSError, EOFError, ValueError, LookupError, zlib.error, expat.ExpatError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise OntologyError(f"{path}: {printable(cause[:400])}") from None


def _statements(chunks: Iterator[bytes], path: Path) -> Iterator[Quad]:
    base = path.absolute().as_uri()
    head = next(chunks, b"")
    encoding = json.detect_encoding(head)
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    syntax = detect_syntax(head.decode(encoding, "replace"), extension)
    if encoding != "utf-8":
        chunks = codecs.iterencode(codecs.iterdecode(chain([head], chunks), encoding), "utf-8")
        head = next(chunks, b"")
    if syntax == RdfFormat.JSON_LD and len(head) < _CHUNK and b'"@' not in head and b":" in head:
        raise ValueError("this is JSON but not JSON-LD: it has no @context or @id")
    if syntax in (RdfFormat.RDF_XML, "owx"):
        # An editor that changes a file's encoding leaves its XML declaration as it was.
        xml = PlainXml(chain([head.lstrip()], chunks), None if encoding == "utf-8" else "utf-8")
        if syntax == RdfFormat.RDF_XML:
            return _with_lines(_parse(xml, RdfFormat.RDF_XML, base), xml)
        chunks = iter(xml)
    elif syntax == RdfFormat.JSON_LD:
        chunks = chain([head], chunks)
    else:
        chunks = chain([_DOUBLED_HASH.sub(rb"\1>", head)], chunks)
    if isinstance(syntax, str):
        from ontokit.ontology.owl_syntaxes import read_owl

        return read_owl(b"".join(chunks).decode(), syntax, base)
    shallow = shallow_json if syntax == RdfFormat.JSON_LD else shallow_turtle
    quads = _parse(shallow(chunks), syntax, base)
    return (Quad(*quad.triple) for quad in quads) if syntax.supports_datasets else quads


def _parse(chunks: Iterable[bytes], syntax: RdfFormat, base: str) -> Iterator[Quad]:
    return parse(cast(IO[bytes], _Stream(chunks)), syntax, base_iri=base, rename_blank_nodes=True)


def _with_lines(quads: Iterator[Quad], xml: PlainXml) -> Iterator[Quad]:
    try:
        yield from quads
    except SyntaxError as error:
        raise ValueError(f"{xml.position}: {error.msg}") from None


class _Stream:
    """Chunks of bytes as a file to read."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._current = io.BytesIO()

    def read(self, size: int) -> bytes:
        if data := self._current.read(size):
            return data
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.read(size)
