"""Roles and individuals come from the ontology."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode, RdfFormat, Triple, parse

from ontokit import Ontology
from ontokit.errors import OntologyError
from ontokit.ontology.built_in_terms import built_in_triples
from ontokit.ontology.names import name_key
from ontokit.ontology.vocabulary import OK, PREFIXES, RDF
from ontokit.reasoning.closure.engine import Closure

HEAD = "".join(f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items())
HEAD += """@prefix : <urn:x#> . @prefix ev: <urn:ontokit:ontoevent#> ."""
TYPES = """
:Harm rdfs:subClassOf ok:Event . :Sale rdfs:subClassOf ok:Event .
:Attack rdfs:subClassOf :Harm . :Theft rdfs:subClassOf :Harm . :Hack rdfs:subClassOf :Attack .
"""


def triples(text):
    return [quad.triple for quad in parse(HEAD + text, RdfFormat.TURTLE)]


def ontology(text):
    return Ontology("x", triples(TYPES + text))


def role(name, parent, domain=None):
    return f":{name} rdfs:subPropertyOf {parent} {f'; rdfs:domain {domain}' if domain else ''} ."


def stated(found, name, types="Harm Attack Hack Theft Sale"):
    return " ".join(found.roles.narrowest(name, f"urn:x#{each}").name for each in types.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (role("a", "ok:agent", ":Attack"), "agent a a agent agent"),
        (role("a", "ok:agent", "[ owl:unionOf (:Hack :Sale) ]"), "agent agent a agent a"),
        (role("a", "ok:agent", ":Harm") + role("b", ":a", ":Hack"), "a a b a agent"),
        # The closer domain wins, whether or not one role is under the other.
        (role("a", "ok:agent", ":Harm") + role("b", "ok:agent", ":Hack"), "a a b a agent"),
        # Without a domain, nothing says when a role applies.
        (role("a", "ok:agent") + role("b", ":a", ":Sale"), "agent agent agent agent b"),
        # Two that are equally specific give way to the role above both.
        (
            role("a", "ok:agent", ":Harm") + role("b", ":a", ":Hack") + role("c", ":a", ":Hack"),
            "a a a a agent",
        ),
        # Several domains must all hold, and so must those of the roles above.
        (role("a", "ok:agent", ":Attack, :Theft"), "agent agent agent agent agent"),
        (role("a", "ok:agent", ":Hack") + role("b", ":a", ":Sale"), "agent agent a agent agent"),
        (role("a", "ok:agent", "[ owl:complementOf :Sale ]"), "agent agent agent agent agent"),
        # It would make every agent a patient too.
        (role("a", "ok:agent, ok:patient", ":Sale"), "agent agent agent agent agent"),
        (
            role("a", "ok:agent", ":Z") + ":Z owl:equivalentClass [ owl:unionOf (:Theft :Sale) ] .",
            "agent agent agent a a",
        ),
    ],
)
def test_an_agent_gets_the_most_specific_role_that_its_type_has(text, expected):
    assert stated(ontology(text), "agent") == expected


def test_a_narrow_role_in_a_record_gives_way_where_the_type_lacks_it():
    found = ontology(role("thief", "ok:agent", ":Theft") + role("seller", "ok:agent", ":Sale"))
    assert stated(found, "Thief") == "agent agent agent thief seller"
    assert found.roles.narrowest("thief", None).name == "agent"
    assert found.roles.narrowest("fence", "urn:x#Theft") is None


@pytest.mark.parametrize("axiom", ["rdfs:subPropertyOf ok:role", "rdfs:range ok:Argument"])
def test_a_role_of_ones_own_is_no_relation_and_answers_to_any_spelling(axiom):
    found = ontology(f""":askingPrice a owl:ObjectProperty ; {axiom} ; rdfs:domain :Sale ;
        rdfs:label "Cost" . :paidIn a owl:ObjectProperty ; owl:inverseOf :askingPrice .""")
    assert found.relations == ontology("").relations
    price = found.roles["askingPrice"]
    assert (price.general, price.domains) == (None, ("Sale",))
    for name in ("Asking-Price", "asking_price", "my:askingPrice", "urn:x#askingPrice", "cost"):
        assert found.roles.get(name) is price
    assert stated(found, "Asking-Price", "Sale Theft") == "askingPrice role"
    with pytest.raises(OntologyError, match="did you mean askingPrice"):
        found.roles["askingPrize"]


def test_a_users_role_takes_the_place_of_a_built_in_one_that_is_no_more_specific():

    text = role("customer", "ok:agent", "[ owl:unionOf (ev:Commerce-Buy ev:Renting) ]")
    found = Ontology("x", [*triples(text), *built_in_triples("ontoevent")])
    assert found.roles.narrowest("agent", found.type("Commerce-Buy").iri).name == "customer"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ontoevent", "Attack attacker target, Killing killer victim, Commerce-Sell seller goods"),
        (
            "ontoevent",
            "Commerce-Buy buyer goods, Convict adjudicator defendant, Cure agent patient",
        ),
        ("news", "Attack attacker target, Injure agent victim, Transfer-Ownership agent goods"),
    ],
)
def test_the_built_in_ontologies_name_their_roles(name, expected):
    found = Ontology.load(name)
    for kind, *names in map(str.split, expected.split(",")):
        iri = found.type(kind).iri
        assert [found.roles.narrowest(each, iri).name for each in ("agent", "patient")] == names
    # No built-in role is hidden by another, or has a misspelt domain.
    for each in found.roles:
        for domain in each.domains:
            assert found.roles.narrowest(each.general, found.type(domain).iri) is each
    assert not found.unused


DOMAINS = st.sampled_from([None, ":Harm", ":Attack", ":Hack", ":Theft", ":Sale", ":Hack, :Sale"])
PARENTS = st.sets(st.sampled_from(["ok:agent", "ok:patient", ":r0", ":r1", ":r2"]), min_size=1)


@settings(max_examples=25)
@given(st.lists(st.tuples(PARENTS, DOMAINS), max_size=3), st.sampled_from(["Hack", "Sale"]))
def test_the_stated_role_entails_the_general_one_and_no_other_role_or_type(roles, kind):
    found = ontology(
        "".join(role(f"r{n}", ",".join(sorted(p)), d) for n, (p, d) in enumerate(roles))
    )
    mention, argument, iri = NamedNode("urn:m"), NamedNode("urn:a"), f"urn:x#{kind}"
    given = [
        Triple(mention, RDF.type, NamedNode(iri)),
        Triple(mention, NamedNode(found.roles.narrowest("agent", iri).iri), argument),
    ]
    said = [t for t in (*given, *Closure(given, found.axioms)) if t.subject == mention]
    assert {OK.agent, OK.patient} & {t.predicate for t in said} == {OK.agent}
    types = {t.object.value for t in said if t.object.value.startswith("urn:x#")}
    assert types == {f"urn:x#{name}" for name in (kind, *found.ancestors(kind))}


@pytest.mark.parametrize(
    ("edit", "matters"),
    [
        (role("a", "ok:agent", "[ owl:unionOf (:Hack :Sale) ]"), False),
        (':price a owl:ObjectProperty ; rdfs:range ok:Argument ; rdfs:label "price" .', False),
        (':Group a owl:Class . :ira a owl:NamedIndividual, :Group ; rdfs:label "IRA" .', False),
        ('ok:before rdfs:comment "Earlier." .', False),
        (':Hack skos:altLabel "breach" .', True),
        (":Hack ok:cause :Theft .", True),
        (":Hack rdfs:subClassOf :Theft .", True),
        (":enables a owl:ObjectProperty .", True),
        ("ok:cause a owl:TransitiveProperty .", True),
    ],
)
def test_only_what_a_detector_uses_is_in_the_detection_digest(edit, matters):
    assert (ontology(edit).detection_digest != ontology("").detection_digest) == matters


@pytest.mark.parametrize(
    "names",
    [
        ("the U.S.", "US", "U. S.", "u.s"),
        ("Médecins Sans Frontières", "MEDECINS SANS FRONTIERES"),
        ("al-Qaeda", "Al Qaeda"),
        ("J.K. Rowling", "J. K. Rowling", "JK Rowling"),
        ("Côte d\u2019Ivoire", "Cote d'Ivoire"),
        ("Apple, Inc.", "Apple Inc"),
    ],
)
def test_spellings_of_a_name_share_a_key(names):
    assert len(set(map(name_key, names))) == 1


def test_other_names_keep_apart():
    names = ["Theo Hall", "o Hall", "Web 2.0", "Web 20", "J. Smith", "K. Smith", "राम", "रोम"]
    assert len(set(map(name_key, names))) == len(names)


def test_a_label_stands_for_an_individual_only_if_no_other_has_it():
    individuals = ontology("""
        :who a :Body ; skos:prefLabel "World Health Organization"@en ; skos:altLabel "WHO" .
        :shell a owl:NamedIndividual ; rdfs:label "Shell" . :cops a :Body ; rdfs:label "police" .
        :one a :Body ; rdfs:label "Mercury" . :two a :Body ; rdfs:label "mercury" .
        :Body a owl:Class ; rdfs:label "Body" . :Hack a ok:EventType ; rdfs:label "Hack" .
    """).individuals
    assert individuals.named("the W.H.O.") == individuals.written("the WHO") == "urn:x#who"
    assert individuals.written("The Police") == "urn:x#cops"
    assert not any(map(individuals.named, ["Mercury", "Body", "Hack", "agent"]))
    assert not any(map(individuals.written, ["who", "Who", "The shell"]))
