"""Definitions, synonyms, examples and mappings, as real ontologies state them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse

from ontokit.ontology import Ontology
from ontokit.ontology.comments import defining_part
from ontokit.ontology.vocabulary import PREFIXES

NAMESPACES = {
    "": "http://x.org/w#",
    "ev": "urn:ontokit:ontoevent#",
    "obo": "http://purl.obolibrary.org/obo/",
    "oio": "http://www.geneontology.org/formats/oboInOwl#",
    "schema": "https://schema.org/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "ncit": "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#",
    "xl": "http://www.w3.org/2008/05/skos-xl#",
    **PREFIXES,
}


def leak(turtle):
    header = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in NAMESPACES.items())
    quads = parse(f"{header} :Leak rdfs:subClassOf ok:Event . {turtle}", RdfFormat.TURTLE)
    return Ontology("own", [quad.triple for quad in quads]).type("Leak")


@pytest.mark.parametrize(
    ("property", "declaration"),
    [
        ("obo:IAO_0000115", ""),
        ("schema:description", ""),
        ("dc:description", ""),
        ("ncit:P97", ""),
        (":definition", ""),
        (":hasDefinition", ""),
        (":P97", ':P97 rdfs:label "DEFINITION" .'),
        (":means", ":means rdfs:subPropertyOf :says . :says rdfs:subPropertyOf skos:definition ."),
        (":about", ":about rdfs:subPropertyOf rdfs:comment ."),
    ],
)
def test_a_definition_is_found(property, declaration):
    assert leak(f'{declaration} :Leak {property} "Gas escapes." .').definition == "Gas escapes."


@pytest.mark.parametrize(
    "turtle",
    [
        ':Leak skos:definition [ rdf:value "Gas escapes." ; rdfs:label "First draft" ] .',
        ':Leak oio:hasDefinition [ rdfs:label "Gas escapes."@en, "Sale gas."@es ] .',
        ':Leak oio:hasDefinition :d1 . :d1 rdfs:label "Gas escapes." .',
        ':Leak skos:definition [ dc:source "A book" ] ; rdfs:comment "Gas escapes." .',
    ],
)
def test_a_definition_may_be_a_node(turtle):
    assert leak(turtle).definition == "Gas escapes."


def test_labels_may_be_nodes():
    found = leak("""
        :Leak xl:prefLabel [ xl:literalForm "Gas leak" ] ; xl:altLabel [ xl:literalForm "drip" ] ;
            :FULL_SYN "ooze" ; ncit:P90 "seepage" ; dcterms:alternative "spill" .""")
    assert (found.label, found.seeds) == ("Gas leak", ("drip", "ooze", "seepage", "spill"))


def test_a_definition_comes_before_comments_and_notes_are_none():
    notes = """:editorNote rdfs:subPropertyOf rdfs:comment .
        :Leak :editorNote "Ask Legal." ; :definitionSource "A dictionary." ;
            rdfs:comment "TODO: split this" ."""
    assert leak(notes).definition == ""
    assert leak(f'{notes} :Leak dc:description "Gas escapes." .').definition == "Gas escapes."
    stated = ':Leak rdfs:comment "Common." ; :definition "Gas escapes."@en, "Sale gas." .'
    assert leak(stated).definition == "Gas escapes."


@pytest.mark.parametrize(
    ("comment", "part"),
    [
        ("The subclass of Motion where gas escapes. Note that it may burn.", "gas escapes."),
        (
            "Gas escapes, e.g. Methane. It spreads. It burns.",
            "Gas escapes, e.g. Methane. It spreads.",
        ),
        ('Gas escapes Example: "The pipe leaked." pre: gas in pipe', "Gas escapes"),
        ("Gas escapes. EXAMPLES: none. RULES: none.", "Gas escapes."),
        ("Gas escapes. Should this be under Spill?", "Gas escapes."),
        ("Added by the editors in 2019.", ""),
        ("See https://example.org/leaks", ""),
        ("Corresponds to ICCS section 0502.", ""),
        ("Equivalent to the GEDCOM MARR tag.", ""),
        ("UCR offence code 120. Gas escapes.", "Gas escapes."),
        ("Gas escapes. ICD-10: X47", "Gas escapes."),
        ("Derived from a leak of gas.", "Derived from a leak of gas."),
        ("DNA binds p53.", "DNA binds p53."),
        ("An infection with COVID-19.", "An infection with COVID-19."),
        ("Gas is let out contrary to section 5.", "Gas is let out contrary to section 5."),
        ("Checks are run on a pipe.", "Checks are run on a pipe."),
        ("Notes are printed.", "Notes are printed."),
    ],
)
def test_a_comment_gives_its_defining_part(comment, part):
    assert defining_part(comment) == part


@given(st.text("Note: gas.?! eg", max_size=40).map(lambda text: " ".join(text.split())))
def test_the_defining_part_is_the_start_of_a_comment(comment):
    assert comment.startswith(defining_part(comment))


def test_synonyms_and_examples_are_gathered():
    found = leak("""
        :Leak oio:hasExactSynonym "escape, gas", "leak", "gas_loss" ; oio:hasNarrowSynonym "drip" ;
            oio:hasBroadSynonym "accident" ; oio:hasRelatedSynonym "smell" ;
            schema:alternateName "seepage" ; :synonym "spill" ; obo:IAO_0000118 "ooze" ;
            skos:example "It [leaks]." ; obo:IAO_0000112 "A drip." ;
            :counterExample "It rains." .""")
    assert found.seeds == ("drip", "escape, gas", "gas loss", "ooze", "seepage", "spill")
    assert found.examples == ("A drip.", "It [leaks].")


@pytest.mark.parametrize(
    ("turtle", "kind", "target"),
    [
        (":Leak skos:exactMatch ev:Theft .", "exact", "urn:ontokit:ontoevent#Theft"),
        ("ev:Theft owl:equivalentClass :Leak .", "exact", "urn:ontokit:ontoevent#Theft"),
        ("ev:Theft skos:narrowMatch :Leak .", "broad", "urn:ontokit:ontoevent#Theft"),
        (":Leak rdfs:subClassOf ev:Theft .", "broad", "urn:ontokit:ontoevent#Theft"),
        (":Leak owl:disjointWith ev:Theft .", "other", "urn:ontokit:ontoevent#Theft"),
        (":is rdfs:subPropertyOf skos:closeMatch . :Leak :is :B .", "close", "http://x.org/w#B"),
        (':Leak :toFrameNet_broadMatch "http://x.org/framenet#Theft" .', "broad", "frame:Theft"),
        (':Leak :frameNetFrame "Reveal secret" .', "close", "frame:Reveal_secret"),
        (':Leak skos:closeMatch "fn:Theft" .', "close", "frame:Theft"),
        (
            ":Leak skos:closeMatch <http://premon.fbk.eu/resource/fn17-theft> .",
            "close",
            "frame:Theft",
        ),
        (
            ":Leak skos:closeMatch <https://framenet.icsi.berkeley.edu/frame/Theft.xml> .",
            "close",
            "frame:Theft",
        ),
    ],
)
def test_a_mapping_is_found(turtle, kind, target):
    assert leak(turtle).mappings == ((kind, target),)


def test_other_links_are_no_mappings():
    others = ':Leak rdfs:subClassOf :Mishap ; rdfs:seeAlso "fn:Theft" ; :timeFrame "Attack" .'
    assert leak(others).mappings == ()
