"""Tells a file's syntax from how it begins, since a `.owl` file can hold any of them."""

import re
from typing import Literal

from pyoxigraph import DefaultGraph, RdfFormat, parse

OwlSyntax = Literal["owx", "ofn", "omn"]

_COMMENTS = re.compile(r"(?:\s|#[^\r\n]*+)*+")
_XML_ROOT = re.compile(r"<!--.*?-->|<(?:[\w.-]+:)?(\w[\w.-]*)([^>]*)", re.DOTALL)


def detect_syntax(head: str, extension: str) -> RdfFormat | OwlSyntax:
    """The syntax of a file that starts with `head`. Its extension chooses among Turtle's kin."""
    head = _COMMENTS.sub("", head, count=1)
    if re.match(r"<[?!]|<[\w.:-]+\s|<html>", head):
        root = next((tag for tag in _XML_ROOT.finditer(head) if tag[1]), None)
        if root and root[1].lower() == "html":
            raise ValueError("this is a web page; save the ontology's raw file instead")
        is_owl = root and root[1] == "Ontology" and ":about" not in root[2]
        return "owx" if is_owl else RdfFormat.RDF_XML
    if re.match(r'\{\s*["}]|\[\s*(\{|\]\s*$)', head):
        return RdfFormat.JSON_LD
    if re.match(r"(Prefix|Ontology)\s*\(", head):
        return "ofn"
    if re.match(r"(Prefix|Ontology):", head):
        return "omn"
    if extension == ".trig":
        return RdfFormat.TRIG
    try:
        quads = list(parse(head[:8192].rpartition("\n")[0] or head, RdfFormat.N_QUADS))
    except SyntaxError:
        return RdfFormat.N_QUADS if extension == ".nq" else RdfFormat.TURTLE
    if extension == ".nq" or any(quad.graph_name != DefaultGraph() for quad in quads):
        return RdfFormat.N_QUADS
    # Turtle's parser reads N-Triples too, but more slowly.
    return RdfFormat.N_TRIPLES if extension == ".nt" else RdfFormat.TURTLE
