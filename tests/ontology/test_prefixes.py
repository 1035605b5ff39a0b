import pytest

from ontokit.ontology import Ontology, read_rdf, read_with_imports
from ontokit.ontology.vocabulary import OK, OWL, RDF, RDFS

W = "http://example.org/weather#"
FILES = {
    "turtle": f"<urn:x:a> a <urn:x:b> . @prefix w: <{W}> .",
    "rdf-xml": f'<rdf:RDF xmlns:rdf="{RDF.iri}"><w:Frost xmlns:w="{W}"/></rdf:RDF>',
    "json-ld": f'{{"@id": "w:a", "@type": "w:Frost", "@context": {{"w": "{W}"}}}}',
    "json-ld array": f'[{{"@context": [{{"w": "{W}"}}], "@id": "w:a", "@type": "w:Frost"}}]',
    "functional": f"Prefix(w:=<{W}>) Ontology(Declaration(Class(w:Frost)))",
    "manchester": f"Prefix: w: <{W}>\nOntology:\nClass: w:Frost",
    "owl-xml": f'<Ontology xmlns="{OWL.iri}"><Prefix name="w" IRI="{W}"/></Ontology>',
}


@pytest.mark.parametrize("syntax", FILES)
def test_every_syntax_gives_its_prefixes(tmp_path, syntax):
    (path := tmp_path / "w.owl").write_text(FILES[syntax])
    list(read_rdf(path, prefixes := {}))
    assert prefixes["w"] == W


def test_a_prefix_that_no_query_could_declare_is_left_out(tmp_path):
    names = f'xmlns:_w="{W}" xmlns:urn="{W}" xmlns:near="near/" xmlns:w.="{W}" xmlns="{W}"'
    (path := tmp_path / "w.owl").write_text(f'<rdf:RDF xmlns:rdf="{RDF.iri}" {names}></rdf:RDF>')
    list(read_with_imports(path, prefixes=(prefixes := {})))
    assert prefixes == {"rdf": RDF.iri, "": W}


def test_an_ontology_has_its_own_prefixes_before_those_of_its_imports(tmp_path):
    (tmp_path / "b.ttl").write_text(f"PREFIX w: <urn:b:> PREFIX b: <urn:b:> b: a {OWL.Ontology} .")
    (path := tmp_path / "a.ttl").write_text(
        f"PREFIX w: <{W}> w: {OWL.imports} <urn:b:>, <urn:ontokit:maven> ."
        f"w:Frost {RDFS.subClassOf} {OK.Event} ."
    )
    ontology = Ontology.load(path)
    assert ontology.declared_prefixes == {"w": W, "b": "urn:b:"}
    assert ontology.type("w:Frost").iri == W + "Frost"
    assert Ontology.load("maven").declared_prefixes == {}
