import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import BlankNode, Literal, NamedNode, Triple
from rdflib.compare import isomorphic

from ontokit.atomic import replacing
from ontokit.errors import GraphError
from ontokit.ontology import read_rdf
from ontokit.ontology.vocabulary import RDF, XSD
from ontokit.reasoning import Closure, write_rdf
from ontokit.reasoning.closure.output import SYNTAXES

A, P = NamedNode("http://example.org/a?b=1&c='2'"), NamedNode("http://example.org/p")
TEXTS = st.lists(
    st.sampled_from(["\r", "\n", "\t", " ", "<", "&", '"', "\\", "é", "😀", ' rdf:nodeID="', "]]>"])
).map("".join)


def blocks(*triples):
    return [f"{triple} .\n".encode() for triple in triples]


@pytest.mark.parametrize("suffix", SYNTAXES)
@settings(max_examples=15)
@given(text=TEXTS)
def test_literals_come_back_as_they_were(tmp_path_factory, suffix, text):
    path = tmp_path_factory.mktemp("out") / f"out{suffix}"
    values = [
        Literal(text),
        Literal(text, language="en"),
        Literal("007", datatype=XSD.integer),
        Literal("7", datatype=XSD.nonNegativeInteger),
        Literal("1.50", datatype=XSD.double),
        Literal("many", datatype=XSD.integer),
    ]
    triples = {Triple(A, P, value) for value in values}
    Closure(triples).write(path)
    assert {quad.triple for quad in read_rdf(path)} == triples


@pytest.mark.parametrize("suffix", [".owl", ".ttl", ".jsonld"])
def test_another_parser_reads_the_same_graph(tmp_path, suffix):
    lines = blocks(
        Triple(BlankNode("1"), RDF.type, NamedNode("http://example.org/123")),
        Triple(A, P, BlankNode("1")),
        Triple(A, P, Literal("one\r\ntwo\n\t")),
    )
    write_rdf([b"", *lines], tmp_path / f"out{suffix}", {"ex": "http://example.org/"})
    expected = rdflib.Graph().parse(data=b"".join(lines), format="nt")
    assert isomorphic(rdflib.Graph().parse(tmp_path / f"out{suffix}"), expected)


@pytest.mark.parametrize(
    ("triple", "cause"),
    [
        (Triple(A, P, Literal("page\fbreak")), r"U\+000C after .*page"),
        (Triple(A, NamedNode("http://example.org/1"), A), "property <http://example.org/1>"),
        (Triple(A, NamedNode("http://example.org/1"), Literal("\n\t")), "cannot spell"),
        (Triple(A, RDF.about, A), "cannot write"),
    ],
)
def test_what_xml_cannot_hold_is_refused_and_the_old_file_stays(tmp_path, triple, cause):
    (path := tmp_path / "out.owl").write_text("old")
    with pytest.raises(GraphError, match=cause):
        write_rdf(blocks(Triple(A, P, A), triple), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_keeps_its_permissions_and_links(tmp_path):
    (path := tmp_path / "private").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    with replacing(link) as stream:
        stream.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
