"""Maps OWL/XML, functional and Manchester syntax to RDF/XML, through horned-owl."""

import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import pyhornedowl

from ontokit.ontology.syntax import OwlSyntax
from ontokit.ontology.vocabulary import OWL, PREFIXES, XML_BASE

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
# Strings and comments are matched so as to be passed over. `<5` and `<=5` are facets.
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*+"|#[^\n]*|<(?![\d=+-])([^<>"\s]*)>', re.DOTALL)
_PREFIX = {"ofn": "Prefix({}:=<{}>) ", "omn": "Prefix: {}: <{}> "}
# OWL 2 lets a file use these without declaring them.
_STANDARD = {name: PREFIXES[name] for name in ("rdf", "rdfs", "xsd", "owl")}


def to_rdf_xml(text: str, syntax: OwlSyntax, base: str) -> bytes:
    """The ontology in `text` as RDF/XML. Raises ValueError if it is ill-formed."""
    if syntax == "owx":
        source = _complete_xml(text, base)
    else:
        source = "".join(_PREFIX[syntax].format(*prefix) for prefix in _STANDARD.items())
        source += _TOKEN.sub(lambda token: _complete_token(token, base), text)
    try:
        rdf: str = pyhornedowl.open_ontology_from_string(source, syntax).save_to_string("rdf")
    except ValueError as error:
        raise ValueError(_plainly(str(error), source, syntax)) from None
    return rdf.encode()


def _complete_token(token: re.Match[str], base: str) -> str:
    iri = token[1]
    if iri is None:
        return token[0]
    return f"<{iri if _SCHEME.match(iri) else urljoin(base, iri) + '#' * iri.endswith('#')}>"


def _complete_xml(text: str, base: str) -> str:
    """Make IRIs absolute as Protégé does, by appending; horned-owl ignores `xml:base`."""
    root = ElementTree.fromstring(text)
    base = root.get(XML_BASE, root.get("ontologyIRI", base))
    for name, iri in _STANDARD.items():
        root.insert(0, ElementTree.Element("Prefix", name=name, IRI=iri))
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{OWL.iri}}}")
        if not _SCHEME.match(iri := element.get("IRI", base)):
            element.set("IRI", base + iri)
        if element.tag in ("IRI", "Import"):
            iri = (element.text or "").strip()
            prefix = base if element.tag == "IRI" else urljoin(base, ".")
            element.text = iri if _SCHEME.match(iri) else prefix + iri
    root.set("xmlns", OWL.iri)
    return ElementTree.tostring(root, encoding="unicode")


def _plainly(message: str, source: str, syntax: OwlSyntax) -> str:
    """The line and cause in one of horned-owl's debugging dumps."""
    name = {"owx": "OWL/XML", "ofn": "functional syntax", "omn": "Manchester syntax"}[syntax]
    quoted = re.search(r'ValidityError\("((?:\\.|[^"\\])*)"', message)
    offset = re.search(r"Byte(?:Position|Span)\((\d+)", message)
    if syntax == "owx" or not offset:
        return f"not valid {name}: {quoted[1] if quoted else message}"
    data, start = source.encode(), int(offset[1])
    line = data.count(b"\n", 0, start) + 1
    near = data[start : start + 40].decode(errors="ignore").partition("\n")[0].strip()
    cause = quoted[1] if quoted else f"not valid {name}"
    return f"line {line}: {cause} at {repr(near) if near else 'the end of the line'}"
