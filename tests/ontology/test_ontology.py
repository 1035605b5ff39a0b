import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, serialize

from ontokit.errors import OntologyError
from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.axioms import Transitive
from ontokit.ontology.vocabulary import OK, PREFIXES

CORE_RELATIONS = {"before", "after", "equal", "cause", "causedBy", "causal", "subEventOf"}
STORMS = """:Storm rdfs:subClassOf :Weather . :Gale rdfs:subClassOf :Storm .
    :Frost rdfs:subClassOf :Weather . :Person a owl:Class ."""
EXTENSION = "<http://x.org/w> a owl:Ontology ; owl:imports <urn:ontokit:ontoevent> ."


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "own.ttl"
    prefixes = {"": "http://x.org/w#", "ev": "urn:ontokit:ontoevent#", **PREFIXES}

    def from_turtle(turtle, root=None):
        path.write_text("".join(f"@prefix {k}: <{v}> .\n" for k, v in prefixes.items()) + turtle)
        return Ontology.load(path, root)

    return from_turtle


def names(types):
    return [each.name for each in types]


@pytest.mark.parametrize(("name", "count"), [("ontoevent", 100), ("maven", 168)])
def test_built_ins(name, count):
    ontology = Ontology.load(name)
    assert (ontology.name, ontology.source, len(ontology.types)) == (name, name, count)
    assert ontology.namespace == f"urn:ontokit:{name}#"
    assert set(ontology.relations) == CORE_RELATIONS


def test_an_unknown_name_lists_the_built_ins():
    with pytest.raises(OntologyError, match=r"\(maven, news, ontoevent\); did you mean maven"):
        Ontology.load("mavn")


def test_a_type_answers_to_its_other_spellings():
    ontology = Ontology.load()
    for name in ("Be-Born", "Life.Be-Born", "be_born", "BE BORN", "urn:ontokit:ontoevent#Be-Born"):
        assert ontology.type(name).name == "Be-Born"
    assert type_key("Life.Be-Born") == type_key("be_born")
    assert ontology.type("Contact.Contact") in ontology.types
    with pytest.raises(OntologyError, match="did you mean Marry"):
        ontology.type("Mary")


def test_a_name_that_fits_two_types_is_refused(load):
    ontology = load(":Fire.Start a owl:Class . :War.Start a owl:Class .")
    assert ontology.type("war.start").name == "War.Start"
    with pytest.raises(OntologyError, match=r"Fire\.Start or War\.Start"):
        ontology.type("Start")


@pytest.mark.parametrize(
    ("more", "root", "types"),
    [
        ("", None, ["Frost", "Gale", "Person", "Storm", "Weather"]),
        ("", "storm", ["Gale"]),
        ("", "<http://x.org/w#Frost>", ["Frost"]),
        (":Weather rdfs:subClassOf ok:Event .", "w:Storm", ["Gale"]),
        (":Weather rdfs:subClassOf ok:Event .", None, ["Frost", "Gale", "Storm", "Weather"]),
        (":Weather rdfs:subClassOf sem:Event .", None, ["Frost", "Gale", "Storm", "Weather"]),
        (
            ":Weather rdfs:subClassOf <https://schema.org/Event> .",
            None,
            ["Frost", "Gale", "Storm", "Weather"],
        ),
        (":Weather rdfs:subClassOf :Event .", "Event", ["Frost", "Gale", "Storm", "Weather"]),
        (":Weather owl:equivalentClass ok:Event .", None, ["Frost", "Gale", "Storm"]),
        ("", "Weather", ["Frost", "Gale", "Storm"]),
        (":Gale owl:deprecated true .", "Weather", ["Frost", "Storm"]),
        (":Storm rdfs:subClassOf :Gale .", "Weather", ["Frost", "Gale", "Storm"]),
        (
            ":Hail a owl:Class ; owl:equivalentClass [ owl:intersectionOf (:Storm []) ] .",
            "Storm",
            ["Gale"],
        ),
    ],
)
def test_which_classes_are_types(load, more, root, types):
    assert names(load(STORMS + more, root).types) == types


def test_an_unknown_root_suggests_a_class(load):
    with pytest.raises(OntologyError, match=r"own\.ttl: .*did you mean Storm"):
        load(STORMS, "Strom")


def test_a_type_is_described_in_english_where_it_can_be(load):
    ontology = load("""
        :IceStorm rdfs:subClassOf :Storm ; rdfs:comment "Freezing\\n  rain."@en-GB, "Eisregen"@de ;
            skos:altLabel "glaze", "freeze"@en ; skos:example "Ice fell." .
        :Storm rdfs:label "Sturm"@de .""")
    iri = "http://x.org/w#IceStorm"
    seeds, examples = ("freeze", "glaze"), ("Ice fell.",)
    assert ontology.types[0] == (
        EventType(iri, "IceStorm", "Ice Storm", "Freezing rain.", seeds, examples, ("Storm",))
    )
    assert ontology.type("sturm").name == "Storm"


def test_an_extension_keeps_the_type_it_subclasses_and_its_own_namespace(load):
    ontology = load(f"{EXTENSION} :Elope rdfs:subClassOf ev:Marry .")
    assert set(names(ontology.types)) == {"Elope", *names(Ontology.load().types)}
    assert ontology.namespace == "http://x.org/w#"


def test_two_types_with_one_name_are_refused(load):
    with pytest.raises(OntologyError, match="two event types are called Marry"):
        load(f"{EXTENSION} :Marry rdfs:subClassOf ok:Event .")


def test_every_ontology_gets_the_core_and_its_own_relations(load):
    ontology = load(f"""{STORMS} :Weather rdfs:subClassOf ok:Event .
        :worsens a owl:ObjectProperty ; rdfs:domain :Storm ; rdfs:range ok:Event .
        :triggers rdfs:subPropertyOf ok:cause .
        :before a owl:ObjectProperty .
        :hurts a owl:ObjectProperty ; rdfs:range :Person .
        :hurtBy a owl:ObjectProperty ; owl:inverseOf :hurts .
        :owns a owl:ObjectProperty ; rdfs:domain [ owl:unionOf (:Person :Firm) ] .
        :kindOf a owl:ObjectProperty ; rdfs:subPropertyOf ok:subSuper .
        :speed a owl:DatatypeProperty .""")
    assert Transitive(OK.before) in ontology.axioms
    assert ontology.relations["before"] == OK.before.value
    own = {"worsens", "triggers", "http://x.org/w#before"}
    assert set(ontology.relations) == CORE_RELATIONS | own


RESTRICTED = f"""{STORMS} :Gale rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom [
    owl:unionOf (:Frost [ owl:onProperty :p ;
    owl:maxCardinality "01"^^xsd:nonNegativeInteger ]) ] ] ."""


@given(st.data(), st.sampled_from([RdfFormat.N_TRIPLES, RdfFormat.RDF_XML, RdfFormat.JSON_LD]))
def test_the_digest_ignores_syntax_order_and_blank_node_labels(load, data, syntax):
    ontology = load(RESTRICTED)
    copy = ontology.source.with_name("copy.owl")
    serialize(data.draw(st.permutations(ontology.triples)), copy, syntax)
    again = Ontology.load(copy)
    assert (again.digest, again.namespace) == (ontology.digest, ontology.namespace)


def test_the_digest_sees_any_change(load):
    changed = [load(RESTRICTED), load(RESTRICTED, "Storm"), load(RESTRICTED.replace('"01"', '"1"'))]
    assert len({ontology.digest for ontology in changed}) == 3


def test_the_digest_tells_apart_lists_and_nestings_of_the_same_parts(load):
    values = [
        "(1 2 3)",
        "(1 3 2)",
        "(1 (2) 3)",
        "((1) 2 3)",
        "(1 1 2 1)",
        "(1 2 1 1)",
        f"({'1 ' * 500})",
    ]
    assert len({load(f":a :p {value} .").digest for value in values}) == len(values)


def test_eso_has_its_events_and_not_its_situation_rules(shared):
    types = names(Ontology.load(shared / "owl/eso/ESO_Version2.owl").types)
    assert {"Arriving", "BeingEmployed"} <= set(types)
    assert not [name for name in types if "Situation" in name]


def test_the_primer_reads_alike_in_four_syntaxes(shared):
    files = (shared / "owl/syntaxes-primer-family").glob("family.*")
    ontologies = [Ontology.load(path) for path in files]
    assert len(ontologies) == 4

    def counted(axioms):  # Two of the syntaxes give an AllDifferent of two as owl:differentFrom.
        return sum(type(each).__name__ != "AllDifferent" for each in axioms)

    assert len({(o.types, tuple(o.relations), counted(o.axioms)) for o in ontologies}) == 1


def test_ancestors_and_descendants_mirror_each_other():
    ontology = Ontology.load()
    assert ontology.ancestors("Marry") == {"Life"}
    names = [each.name for each in ontology.classes]
    above = {(name, other) for name in names for other in ontology.ancestors(name)}
    assert above == {(other, name) for name in names for other in ontology.descendants(name)}
