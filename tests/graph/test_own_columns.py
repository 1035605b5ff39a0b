"""The documents' own columns in RDF."""

from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, Store

from ontokit import EventGraph
from ontokit.errors import GraphError
from ontokit.graph.export.owl import fit_for_xml
from ontokit.graph.rdf.columns import _UNFIT, column_lines
from ontokit.graph.rdf.iris import COLUMN
from ontokit.reasoning.closure.output import rdf_xml

OWN = {"outlet": "The Courier", "news desk": "local", "rank": 3, "paid": False, "share": 1e-05}
OWN |= {"tags": ["a", "b"], "source": {"name": "AP"}, "vector": [0.5] * 101, "gap": None, "no": ""}
OWN |= {"hash": 2**64}
RECORDS = [
    {"id": "a", "text": "A storm.", "events": [{"start": 2, "end": 7, "type": "Storm"}], **OWN},
    {"id": "b", "text": "Calm.", "rank": 4},
]
ALL = f"SELECT * {{ doc:a ?column ?value FILTER STRSTARTS(STR(?column), '{COLUMN}') }}"


@pytest.fixture
def graph(tmp_path, weather):
    graph = EventGraph(tmp_path / "kg")
    graph.load(RECORDS, ontology=weather)
    return graph


def columns(graph):
    return {(row["column"].removeprefix(COLUMN), row["value"]) for row in graph.query(ALL)}


def test_a_query_asks_for_them(graph, caplog):
    assert columns(graph) == {
        ("outlet", "The Courier"),
        ("news_desk", "local"),
        ("rank", 3),
        ("paid", False),
        ("share", 1e-05),
        ("hash", str(2**64)),
        ("tags", "a"),
        ("tags", "b"),
        ("source_name", "AP"),
        ("vector", str([0.5] * 101)),
    }
    query = "SELECT ?word { ?m ok:triggerIs ?word ; prov:wasDerivedFrom/column:source_name 'AP'.}"
    assert graph.query(query) == [{"word": "storm"}]
    assert not caplog.text
    assert not graph.query("ASK { ?document column:Outlet ?outlet }")
    assert "no document has column:Outlet; did you mean outlet?" in caplog.text


def test_an_export_loads_back_and_is_erased_with_its_document(graph, tmp_path, weather):
    graph.export(path := tmp_path / "all.owl")
    graph.load(path)
    (other := EventGraph(tmp_path / "other")).load(path, ontology=weather)
    assert columns(other) == columns(graph)
    for each in graph, other:
        each.remove("a")
        stored = b"".join(file.read_bytes() for file in each.path.rglob("*") if file.is_file())
        assert b"Courier" not in stored
        assert b"outlet" not in stored
    assert other.query("ASK { doc:b column:rank 4 . column:rank a owl:AnnotationProperty }")


def test_an_export_with_outdated_columns_is_refused(graph, tmp_path):
    graph.export(path := tmp_path / "old.ttl")
    graph.load([RECORDS[0] | {"outlet": "The Post"}])
    assert {value for name, value in columns(graph) if name == "outlet"} == {"The Post"}
    with pytest.raises(GraphError, match="other events or columns"):
        graph.load(path)


def test_an_ontology_may_declare_one_and_reason_with_it(graph, weather, tmp_path):
    own = f"<{COLUMN}outlet> a owl:DatatypeProperty ; rdfs:domain :Article ."
    weather.write_text(weather.read_text() + own)
    graph.infer()
    assert graph.query("ASK { doc:a a ev:Article }")
    graph.export(path := tmp_path / "all.nt")
    [kind] = (
        x
        for x in path.read_text().splitlines()
        if x.startswith(f"<{COLUMN}outlet>") and "#type>" in x
    )
    assert "DatatypeProperty" in kind


texts = st.text((' _.-1%"<\\\n\0é来ー😀'), max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=25)
@given(st.dictionaries(texts, values, max_size=3))
@example({"": 1, "2024": 2, "a.": 3, "-": 4, "price (€)": 5, "\ud800": "\ud800"})
def test_any_column_can_be_named_in_sparql_and_in_xml(metadata):
    triples = "".join(column_lines("<urn:d>", metadata)).encode()
    (store := Store()).load(triples, RdfFormat.N_TRIPLES)
    for quad in store:
        name = quad.predicate.value.removeprefix(COLUMN)
        assert store.query(f"ASK {{ ?d column:{name} ?value }}", prefixes={"column": COLUMN})
    root = ElementTree.fromstring(b"".join(rdf_xml(fit_for_xml([triples]), {"column": COLUMN})))
    written = {each.tag.replace("}", "")[1:] for node in root for each in node}
    assert written == {quad.predicate.value for quad in store}


def test_xml_allows_every_letter_that_is_left_as_it_is():
    letters = _UNFIT.sub("", "".join(map(chr, range(0x80, 0x10000))))
    assert "来" in letters
    ElementTree.fromstring(f"<all>{''.join(f'<{x}/>' for x in letters if x != 'ー')}<_ー/></all>")


def test_names_that_would_be_spelt_alike_stay_apart():
    lines = column_lines("<urn:d>", {"a b": 1, "a_b": 2, "a": {"b": 3}})
    names = [line.split()[1].removeprefix(f"<{COLUMN}") for line in lines]
    assert names == ["a_x0020_b>", "a_b>", "a_x002E_b>"]
