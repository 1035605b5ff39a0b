from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import Literal, RdfFormat, parse

from ontokit.ontology.data_ranges import DataRange, read_data_range
from ontokit.ontology.index import Index
from ontokit.ontology.literals import same_value
from ontokit.ontology.vocabulary import PREFIXES, XSD

HEADER = "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in PREFIXES.items())


def read(*terms):
    text = "".join(f"<urn:{number}> <urn:is> {term} ." for number, term in enumerate(terms))
    index = Index(parse(HEADER + text, RdfFormat.TURTLE))
    is_ = next(parse("<urn:is> <urn:is> <urn:is> .", RdfFormat.N_TRIPLES)).object
    return index, *(index.values(f"urn:{number}", is_)[0] for number in range(len(terms)))


def bounded(datatype, facet):
    return f"[ owl:onDatatype xsd:{datatype} ; owl:withRestrictions ([ xsd:{facet} ]) ]"


@pytest.mark.parametrize(
    ("values", "literal", "holds"),
    [
        (bounded("integer", "minInclusive 10"), '"010"^^xsd:byte', True),
        (bounded("integer", "minInclusive 10"), "10.5", False),
        (bounded("integer", "minExclusive 10"), "10", False),
        (bounded("integer", "minInclusive 10"), '"14"', False),
        (bounded("integer", "minInclusive 10"), '"many"^^xsd:integer', None),
        (bounded("integer", "minInclusive 10"), '"14"^^<urn:dozen>', None),
        (bounded("double", "minInclusive 0.7"), "0.7e0", True),
        (bounded("decimal", "maxInclusive 1"), "0.5e0", False),
        (bounded("date", 'maxInclusive "2020-02-29"^^xsd:date'), '"2020-02"^^xsd:gYearMonth', True),
        (bounded("date", 'minInclusive "2020-06-01"^^xsd:date'), '"2020"^^xsd:gYear', None),
        (bounded("date", 'minExclusive "2020-06-01"^^xsd:date'), '"2020-06-01"^^xsd:date', False),
        (
            bounded("dateTime", 'minInclusive "2020-01-01T00:00:00Z"^^xsd:dateTime'),
            '"2020-01-01T00:30:00+01:00"^^xsd:dateTime',
            False,
        ),
        ("xsd:string", '"word"@en', False),
        ("xsd:date", '"2020"^^xsd:gYear', None),
        ("xsd:unsignedByte", "256", False),
        ('[ owl:oneOf (1 "a") ]', "1.0", True),
        ("[ owl:unionOf (xsd:boolean xsd:integer) ]", "true", True),
        ("[ owl:datatypeComplementOf xsd:integer ]", "1.5", True),
        ("[ a rdfs:Datatype ; owl:equivalentClass xsd:positiveInteger ]", "0", False),
    ],
)
def test_a_literal_is_in_a_range_or_outside_it_or_neither_is_known(values, literal, holds):
    index, node, term = read(values, literal)
    assert read_data_range(index, node).holds(term) is holds


@pytest.mark.parametrize(
    "node", ["<urn:Class>", bounded("string", 'pattern "a+"'), "_:a . _:a owl:unionOf (_:a)"]
)
def test_what_is_not_understood_is_no_range(node):
    assert read_data_range(*read(node)) is None


def test_values_are_the_same_as_owl_has_it():
    _, one, decimal, double, zero, negative_zero = read("01", "1.0", "1e0", "0e0", "-0e0")
    assert same_value(one, decimal)
    assert not same_value(one, double)
    assert not same_value(zero, negative_zero)


@settings(max_examples=40)
@given(st.dates(max_value=date(9998, 1, 1)), st.dates(max_value=date(9998, 1, 1)))
def test_a_month_is_after_a_day_if_all_of_it_is(month, bound):
    values = DataRange(XSD.minExclusive, (Literal(str(bound), datatype=XSD.date),))
    holds = values.holds(Literal(str(month)[:7], datatype=XSD.gYearMonth))
    assert (holds is True) == (month.replace(day=1) > bound)
