import gzip
import json
import re
import tracemalloc

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import BlankNode, CanonicalizationAlgorithm, Dataset, RdfFormat, parse, serialize

from ontokit.errors import OntologyError
from ontokit.ontology import Ontology, read_rdf
from ontokit.ontology.files.nesting import DEEPEST, shallow_json, shallow_turtle
from ontokit.ontology.vocabulary import OWL, RDF, RDFS

NAMESPACES = f'xmlns:rdf="{RDF.iri}" xmlns:rdfs="{RDFS.iri}" xmlns:owl="{OWL.iri}"'

# One ontology in every syntax.
SAVED = {
    "turtle": f"""# Weather
@prefix : <http://x.org/w#> . @prefix owl: <{OWL.iri}> . @prefix rdfs: <{RDFS.iri}> .
<http://x.org/w> a owl:Ontology .
:Gale a owl:Class ; rdfs:label "Böe & <gust>"@de ; rdfs:subClassOf :Storm .
:Storm a owl:Class .
""",
    "rdfxml": f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE rdf:RDF [ <!ENTITY site 'http://x.org/'> <!-- a > b --> <!ENTITY w "&site;w#"> ]>
<!-- not an <Ontology> in OWL/XML -->
<rdf:RDF {NAMESPACES} xml:base="http://x.org/w" xml:lang="">
  <owl:Ontology rdf:about=""/>
  <owl:Class rdf:ID="Gale">
    <rdfs:label xml:lang="de">Böe &amp; <![CDATA[<gust>]]></rdfs:label>
    <rdfs:subClassOf><owl:Class rdf:about="&w;Storm"/></rdfs:subClassOf>
  </owl:Class>
</rdf:RDF>
""",
    "owlxml": f"""<?xml version="1.0"?>
<!DOCTYPE Ontology [ <!ENTITY w "http://x.org/w#"> ]>
<Ontology xmlns="{OWL.iri}" xml:base="http://x.org/w" ontologyIRI="http://x.org/w">
  <Prefix name="" IRI="http://elsewhere.org/"/>
  <Declaration><Class IRI="#Gale"/></Declaration>
  <Declaration><Class IRI="&w;Storm"/></Declaration>
  <SubClassOf><Class IRI="#Gale"/><Class IRI="#Storm"/></SubClassOf>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
    <IRI>#Gale</IRI><Literal xml:lang="de">Böe &amp; &lt;gust></Literal>
  </AnnotationAssertion>
</Ontology>
""",
    "ntriples": f"""<http://x.org/w> {RDF.type} {OWL.Ontology} .
<http://x.org/w#Gale> {RDF.type} {OWL.Class} .
<http://x.org/w#Gale> {RDFS.label} "Böe & <gust>"@de .
<http://x.org/w#Gale> {RDFS.subClassOf} <http://x.org/w#Storm> .
<http://x.org/w#Storm> {RDF.type} {OWL.Class} .
""",
    "jsonld": f"""{{"@context":
  {{"w": "http://x.org/w#", "owl": "{OWL.iri}", "rdfs": "{RDFS.iri}"}},
"@id": "http://x.org/graph", "@graph": [
  {{"@id": "http://x.org/w", "@type": "owl:Ontology"}},
  {{"@id": "w:Gale", "@type": "owl:Class",
    "rdfs:label": {{"@value": "Böe & <gust>", "@language": "de"}},
    "rdfs:subClassOf": {{"@id": "w:Storm", "@type": "owl:Class"}}}}]}}
""",
    "functional": """# Weather
Prefix(:=<http://x.org/w#>) Prefix(unused:=<relative>)
Ontology(<http://x.org/w>
Declaration(Class(:Gale)) Declaration(Class(:Storm)) SubClassOf(:Gale :Storm)
AnnotationAssertion(rdfs:label :Gale "Böe & <gust>"@de))
""",
    "manchester": """Prefix: : <http://x.org/w#>
Ontology: <http://x.org/w>
Class: Storm
Class: Gale
    Annotations: rdfs:label "Böe & <gust>"@de
    SubClassOf: Storm
""",
}
SAVED["nquads"] = SAVED["ntriples"].replace(" .\n", " <http://x.org/graph> .\n")

WAYS = {
    "plain": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "pasted after blank lines": lambda text: f"\n\n{text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def canonical(quads):
    dataset = Dataset(quads)
    dataset.canonicalize(CanonicalizationAlgorithm.RDFC_1_0)
    return set(dataset)


def rdf_xml(body, prolog=""):
    node = f'<rdf:Description rdf:about="urn:x:a">{body}</rdf:Description>'
    return f"{prolog}<rdf:RDF {NAMESPACES}>{node}</rdf:RDF>"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    def save_and_read(content, name="saved.owl"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rdf(folder / name))

    return save_and_read


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("syntax", SAVED)
def test_every_syntax_gives_the_same_triples_however_it_is_saved(read, syntax, way):
    expected = set(parse(SAVED["ntriples"], RdfFormat.N_TRIPLES))
    assert set(read(WAYS[way](SAVED[syntax]))) == expected


@pytest.mark.parametrize("name", ["w.nt", "w.rdf", "w.ttl", "w.trig", "w"])
@pytest.mark.parametrize("syntax", ["turtle", "rdfxml", "ntriples"])
def test_a_wrong_extension_does_no_harm(read, syntax, name):
    assert len(read(SAVED[syntax], name)) == 5


def test_xml_is_read_in_its_declared_encoding_and_line_ends_are_lf(read):
    prolog = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    [quad] = read(rdf_xml("<rdfs:label>é\r\nb&#13;</rdfs:label>", prolog).encode("latin-1"))
    assert quad.object.value == "é\nb\r"


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"], include_characters="\t\r\n")))
def test_text_survives_xml_and_functional_syntax(read, text):
    references = "".join(f"&#{ord(character)};" for character in text)
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    for saved in (
        rdf_xml(f"<rdfs:label>{references}</rdfs:label>"),
        f'Ontology(AnnotationAssertion(rdfs:label <urn:x:a> "{quoted}"))',
    ):
        assert [q.object.value for q in read(saved) if q.predicate == RDFS.label] == [text]


def test_relative_iris_are_resolved_against_the_file(read):
    for saved in ("<#a> <#b> <#c> .", "Ontology(SubClassOf(<#a> <#c>))"):
        assert re.fullmatch("file:///.*/saved.owl#a", read(saved)[0].subject.value)


def test_blank_nodes_of_different_files_stay_apart(read):
    first, second = (read("_:b <urn:x:p> _:b .", name)[0] for name in ("a.nt", "b.nt"))
    assert isinstance(first.subject, BlankNode)
    assert first.subject == first.object != second.subject


def test_disjoint_classes_and_annotated_axioms_map_as_the_standard_says(read):
    functional = """Prefix(:=<urn:x:>) Ontology(<urn:x:o>
        DisjointClasses(Annotation(rdfs:comment "why") :A :B :C)
        NegativeObjectPropertyAssertion(Annotation(rdfs:comment "not") :p :a :b)
        SubObjectPropertyOf(Annotation(rdfs:comment "so") ObjectPropertyChain(:p :q) :r)
        SubClassOf(:A ObjectMinCardinality(1 ObjectInverseOf(:p))))"""
    turtle = f"""@prefix : <urn:x:> . @prefix owl: <{OWL.iri}> . @prefix rdfs: <{RDFS.iri}> .
        :o a owl:Ontology .
        :r owl:propertyChainAxiom _:chain . _:chain {RDF.first} :p ; {RDF.rest} (:q) .
        [] a owl:Axiom ; owl:annotatedSource :r ; owl:annotatedProperty owl:propertyChainAxiom ;
            owl:annotatedTarget _:chain ; rdfs:comment "so" .
        [] a owl:AllDisjointClasses ; owl:members (:A :B :C) ; rdfs:comment "why" .
        [] a owl:NegativePropertyAssertion ; owl:sourceIndividual :a ; owl:assertionProperty :p ;
            owl:targetIndividual :b ; rdfs:comment "not" .
        :A rdfs:subClassOf [ a owl:Restriction ; owl:onProperty [ owl:inverseOf :p ] ;
            owl:minCardinality "1"^^<http://www.w3.org/2001/XMLSchema#nonNegativeInteger> ] ."""
    assert canonical(read(functional)) == canonical(read(turtle))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<urn:x:a> <urn:x:b> 1 .\n<urn:x:a> ex:b 2 .", "line 2.*ex:"),
        (rdf_xml('\n\n<rdfs:seeAlso rdf:resource="a b"/>\n\n'), "line 3.*'a b'"),
        (rdf_xml("\n<rdfs:label>a</rdfs:comment>"), "mismatched tag: line 2"),
        (SAVED["rdfxml"].removesuffix("</rdf:RDF>\n"), "no element found"),
        (gzip.compress(SAVED["turtle"].encode(), mtime=0)[:-20], "ended before"),
        ("Ontology(\nSubClassOf(<urn:x:a> ex:b))", "line 2: undefined prefix"),
        ("Ontology: <urn:x:o>\n\nClas: A", "line 3: not valid Manchester"),
        (f'<Ontology xmlns="{OWL.iri}"><SubClassOf/></Ontology>', "not valid OWL/XML"),
        pytest.param(f"Ontology({'ObjectComplementOf(' * 9000}", "200 deep", id="deep"),
        pytest.param(
            f'<Ontology xmlns="{OWL.iri}">{"<a>" * 9000}{"</a>" * 9000}</Ontology>',
            "200 deep",
            id="deep XML",
        ),
        pytest.param(f"Ontology: Class: :A SubClassOf: {':p some ' * 9000}", "200 deep", id="some"),
        pytest.param(f"""{'{"urn:p":' * 20_000}{{"@id": "urn:a"}}""", "200 deep", id="JSON-LD"),
        pytest.param(
            f"<rdf:RDF {NAMESPACES}>{'<owl:Class><rdfs:seeAlso>' * 200_000}",
            "10,000 deep",
            id="deep RDF/XML",
        ),
        ('{"id": "d1", "text": "It rained."}', "not JSON-LD"),
        ("<!DOCTYPE html>\n<html lang='en'><body>", "web page"),
        (b"\x1b[2J\x00\xff", r"\\x1b"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(read, content, cause):
    with pytest.raises(OntologyError, match=f"saved.owl: .*{cause}"):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        '{"@context": "other", "@id": "urn:x:a"}',
        rdf_xml("<rdfs:label>&e;</rdfs:label>", '<!DOCTYPE r [<!ENTITY e SYSTEM "other">]>'),
        rdf_xml('<rdfs:seeAlso rdf:resource="&e;a"/>', '<!DOCTYPE r SYSTEM "other">'),
    ],
)
def test_contexts_and_entities_in_other_files_are_refused(read, content):
    read('{"@context": {}}', "other")
    with pytest.raises(OntologyError, match="never fetched"):
        read(content)


def test_entities_that_expand_without_bound_are_refused(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    prolog = f'<!DOCTYPE r [<!ENTITY e0 "{"a" * 100}">{entities}]>'
    with pytest.raises(OntologyError, match="amplification"):
        read(rdf_xml("<rdfs:label>&e9;</rdfs:label>", prolog))


@pytest.mark.parametrize("syntax", ["nt", "rdf"])
def test_a_large_file_is_streamed(tmp_path, syntax):
    text, count = "x" * 2000, 5000
    path = tmp_path / f"large.{syntax}"
    if syntax == "nt":
        path.write_text(f'<urn:x:a> <urn:x:p> "{text}" .\n' * count)
    else:
        path.write_text(rdf_xml(f"<rdfs:label>{text}</rdfs:label>\n" * count))
    tracemalloc.start()
    assert sum(quad.object.value == text for quad in read_rdf(path)) == count
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize(
    "name", ["eso/ESO_Version2.owl", "pizza/pizza.owl", "prov-o/prov-o.owl", "owl-time/time.rdf"]
)
def test_published_ontologies_read_as_in_rdflib(shared, name, monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    path = shared / "owl" / name
    expected = rdflib.Graph().parse(path, format="xml").serialize(format="nt")
    assert canonical(read_rdf(path)) == canonical(parse(expected, RdfFormat.N_TRIPLES))


@given(st.text('{}"\\\n'), st.integers(1, 9))
def test_only_braces_outside_strings_count_wherever_a_chunk_ends(text, size):
    def chunks(depth):
        data = (f"{{{json.dumps(text)}:" * depth + "1" + "}" * depth).encode() * 2
        return [data[at : at + size] for at in range(0, len(data), size)]

    assert list(shallow_json(chunks(DEEPEST))) == chunks(DEEPEST)
    with pytest.raises(ValueError, match="200 deep"):
        list(shallow_json(chunks(DEEPEST + 1)))


@pytest.mark.parametrize("name", ["deep.nt", "deep.ttl", "deep.nq", "deep.trig"])
@pytest.mark.parametrize(("opener", "closer"), [("<<(", ")>>"), ("<<", ">>")])
def test_deep_triple_terms_are_refused_unless_they_are_text(tmp_path, name, opener, closer):
    deep = f"{opener} <urn:s> <urn:p> " * 30_000 + "<urn:o>" + f" {closer}" * 30_000
    (path := tmp_path / name).write_text(f"<urn:s> <urn:p> {deep} .\n")
    with pytest.raises(OntologyError, match=f"{name}: .* more than 200 deep"):
        list(read_rdf(path))
    path.write_text(f'# {deep}\n<urn:s> <urn:p> "{deep}" .\n')
    assert [quad.object.value for quad in read_rdf(path)] == [deep]


@given(
    st.lists(st.sampled_from(["<<(", ")>>", "\n", '"', "'", "\\", "#", "<", "a"])).map("".join),
    st.sampled_from(['"', "'", '"""', "'''"]),
    st.integers(1, 99),
)
def test_only_real_triple_terms_count_wherever_a_chunk_ends(text, quote, size):
    inner = text.replace("\\", "\\\\").replace(quote[0], "\\" + quote[0])
    inner = inner.replace("\n", "\\n") if len(quote) == 1 else f"{quote[:2]} {inner}"
    comment = "#" + text.replace("\n", "") + "\n"

    def chunks(depth):
        term = "<<( <urn:'#> :\\'\\# " * depth + f"{quote}{inner}{quote}{comment}" + ")>>" * depth
        data = f"PREFIX : <urn:> {comment} :s :p {quote}{inner}{quote}, {term} .".encode() * 2
        return [data[at : at + size] for at in range(0, len(data), size)]

    passed = b"".join(shallow_turtle(chunks(DEEPEST)))
    assert passed == b"".join(chunks(DEEPEST))
    assert next(parse(passed, RdfFormat.TURTLE)).object.value.endswith(text)
    with pytest.raises(ValueError, match="200 deep"):
        list(shallow_turtle(chunks(DEEPEST + 1)))


@pytest.mark.parametrize("extension", ["ttl", "nt", "nq", "trig", "rdf", "jsonld"])
def test_a_file_cut_anywhere_in_a_statement_is_refused_by_name(tmp_path, extension):
    quads = parse('<urn:x:a> <urn:x:b> "Stürme"@de .', RdfFormat.TURTLE)
    whole = serialize(quads, format=RdfFormat.from_extension(extension)).strip()
    for end in range(2, len(whole)):
        (path := tmp_path / f"cut.{extension}").write_bytes(whole[:end])
        with pytest.raises(OntologyError, match=rf"cut\.{extension}"):
            Ontology.load(path)
