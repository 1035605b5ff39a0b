"""Maps OWL/XML, functional and Manchester syntax to RDF, through horned-owl."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import urljoin
from xml.etree import ElementTree

import pyhornedowl
from pyhornedowl.model import IRI, Class, DisjointClasses, DisjointUnion
from pyoxigraph import BlankNode, Quad, RdfFormat, Triple, parse

from ontokit.ontology.files.nesting import check_depth
from ontokit.ontology.files.syntax import OwlSyntax
from ontokit.ontology.vocabulary import OWL, PREFIXES, RDF, XML_BASE, Node

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
# Strings and comments are matched so as to be passed over. `<5` and `<=5` are facets.
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*+"|#[^\r\n]*|<(?![\d=+-])([^<>"\s]*)>', re.DOTALL)
_PREFIX = {"ofn": "Prefix({}:=<{}>) ", "omn": "Prefix: {}: <{}> "}
# OWL 2 lets a file use these without declaring them.
_STANDARD = {name: PREFIXES[name] for name in ("rdf", "rdfs", "xsd", "owl")}

# Manchester syntax also nests without brackets: `p some q only C`.
_NESTING_WORD = re.compile(r"\s(?:some|only|not|min|max|exactly)(?=\s)")
_OPERAND_END = re.compile(r",|:\s|\s(?:and|or)\s")
_STAND_IN = "urn:ontokit:disjoint-classes:"
_NODE_AXIOMS = {
    OWL.AllDifferent,
    OWL.AllDisjointClasses,
    OWL.AllDisjointProperties,
    OWL.NegativePropertyAssertion,
}
_REIFYING = {RDF.type, OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget}


def read_owl(
    text: str, syntax: OwlSyntax, base: str, prefixes: list[tuple[str, str]]
) -> Iterator[Quad]:
    """The ontology in `text` as RDF; adds its `prefixes`. Raises ValueError if it is ill-formed."""
    if syntax == "owx":
        source = _complete_xml(text, base)
    else:
        source = "".join(_PREFIX[syntax].format(*prefix) for prefix in _STANDARD.items())
        source += _TOKEN.sub(lambda token: _complete_token(token, base), text)
        bare = _TOKEN.sub("", text)
        check_depth(1 if mark == "(" else -1 for mark in re.findall("[()]", bare))
        for operand in _OPERAND_END.split(bare):
            check_depth(1 for _ in _NESTING_WORD.finditer(operand))
    try:
        ontology = pyhornedowl.open_ontology_from_string(source, syntax)
        _disguise_disjoint_classes(ontology)
        # Its RDF/XML loses the list of an annotated axiom, such as a property chain.
        rdf = ontology.save_to_string("nt")  # type: ignore[arg-type]
    except ValueError as error:
        raise ValueError(_plainly(str(error), source, syntax)) from None
    prefixes.extend(ontology.prefix_mapping)
    quads = parse(rdf, RdfFormat.N_TRIPLES, rename_blank_nodes=True)
    return iter(dict.fromkeys(_annotate_directly(list(_restore_disjoint_classes(quads)))))


def _disguise_disjoint_classes(ontology: pyhornedowl.PyIndexedOntology) -> None:
    """Have three or more disjoint classes written as a list; horned-owl drops all but n-1 pairs."""
    for number, axiom in enumerate(ontology.get_axioms()):
        stated = axiom.component
        if isinstance(stated, DisjointClasses) and len(stated.first) > 2:
            stand_in = Class(IRI.parse(f"{_STAND_IN}{number}"))
            ontology.remove_axiom(stated)
            ontology.add_axiom(DisjointUnion(stand_in, stated.first), axiom.ann)


def _restore_disjoint_classes(quads: Iterator[Quad]) -> Iterator[Quad]:
    nodes: dict[object, BlankNode] = defaultdict(BlankNode)
    for quad in quads:
        if str(quad.subject).startswith(f"<{_STAND_IN}"):
            yield Quad(nodes[quad.subject], RDF.type, OWL.AllDisjointClasses)
            yield Quad(nodes[quad.subject], OWL.members, quad.object)
        elif str(quad.object).startswith(f"<{_STAND_IN}"):
            yield Quad(quad.subject, quad.predicate, nodes[quad.object])
        else:
            yield quad


def _annotate_directly(quads: list[Quad]) -> Iterator[Quad]:
    """An axiom that is a node carries its own annotations (OWL 2 Mapping to RDF, 2.3.3)."""
    nodes: dict[object, Node | Triple] = {
        q.subject: q.subject for q in quads if q.predicate == RDF.type and q.object in _NODE_AXIOMS
    }
    sources = {
        quad.subject: nodes[quad.object]
        for quad in quads
        if quad.predicate == OWL.annotatedSource and quad.object in nodes
    }
    for quad in quads:
        if quad.subject not in sources:
            yield quad
        elif quad.predicate not in _REIFYING:
            yield Quad(sources[quad.subject], quad.predicate, quad.object)


def _complete_token(token: re.Match[str], base: str) -> str:
    iri = token[1]
    if iri is None or _SCHEME.match(iri):
        return token[0]
    ending = "#" if iri.endswith("#") else ""  # `urljoin` drops it.
    return f"<{urljoin(base, iri)}{ending}>"


def _complete_xml(text: str, base: str) -> str:
    """Make IRIs absolute as Protégé does, by appending; horned-owl ignores `xml:base`."""
    # In plain XML every element has an end tag.
    check_depth(-1 if tag == "</" else 1 for tag in re.findall("</?", text))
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
    return ElementTree.tostring(root, encoding="unicode").replace("\r", "&#13;")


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
