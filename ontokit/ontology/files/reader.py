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

from pyoxigraph import Quad, QuadParser, RdfFormat, parse

from ontokit.errors import OntologyError
from ontokit.ontology.display import printable
from ontokit.ontology.files.nesting import shallow_json, shallow_turtle
from ontokit.ontology.files.plain_xml import PlainXml
from ontokit.ontology.files.prefixes import declare, in_contexts
from ontokit.ontology.files.syntax import detect_syntax

_CHUNK = 1 << 18
# Protégé declares such a prefix, which is not an IRI, for an import whose own IRI ends in `#`.
_DOUBLED_HASH = re.compile(rb"(?im)^(@?prefix\b[^<\n]*<[^<>\n]*#)#>")
_REMOTE_CONTEXT = "its @context is in another file, which is never fetched: paste it into this one"


def read_rdf(path: str | Path, prefixes: dict[str, str] | None = None) -> Iterator[Quad]:
    """The statements of one file, all in the default graph, with blank nodes of their own.

    Once the last is read, `prefixes` has gained those that the file declares.
    """
    path = Path(path)
    declared: list[tuple[str, str]] = []
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            yield from _statements(iter(partial(stream.read, _CHUNK), b""), path, declared)
    except SyntaxError as error:
        cause = error.msg.removeprefix("Parser error at ")
        cause = _REMOTE_CONTEXT if "LoadDocumentCallback" in cause else cause
        raise OntologyError(f"{path}: {printable(cause[:400])}") from None
    except (OSError, EOFError, ValueError, LookupError, zlib.error, expat.ExpatError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise OntologyError(f"{path}: {printable(cause[:400])}") from None
    if prefixes is not None:
        declare(prefixes, declared)


def _statements(
    chunks: Iterator[bytes], path: Path, declared: list[tuple[str, str]]
) -> Iterator[Quad]:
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
            try:
                yield from _parse(xml, RdfFormat.RDF_XML, base)
            except SyntaxError as error:
                raise ValueError(f"{xml.position}: {error.msg}") from None
            declared += xml.prefixes.items()
            return
        chunks = iter(xml)
    elif syntax == RdfFormat.JSON_LD:
        chunks = chain([head], chunks)
    else:
        chunks = chain([_DOUBLED_HASH.sub(rb"\1>", head)], chunks)
    if isinstance(syntax, str):
        from ontokit.ontology.files.owl_syntaxes import read_owl

        yield from read_owl(b"".join(chunks).decode(), syntax, base, declared)
        return
    shallow = shallow_json if syntax == RdfFormat.JSON_LD else shallow_turtle
    quads = _parse(shallow(chunks), syntax, base)
    yield from (Quad(*quad.triple) for quad in quads) if syntax.supports_datasets else quads
    declared += quads.prefixes.items()
    if syntax == RdfFormat.JSON_LD:
        declared += in_contexts(head.decode(errors="replace"))


def _parse(chunks: Iterable[bytes], syntax: RdfFormat, base: str) -> QuadParser:
    return parse(cast(IO[bytes], _Stream(chunks)), syntax, base_iri=base, rename_blank_nodes=True)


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
