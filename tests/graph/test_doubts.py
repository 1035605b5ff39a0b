import pytest

from ontokit import EventGraph, Ontology
from ontokit.errors import ReasoningError
from ontokit.graph import named_queries


@pytest.mark.parametrize(
    ("pattern", "warning"),
    [
        ("?e a ev:Strom.", "weather has no ev:Strom; did you mean Storm?"),
        ("?e ok:instanceof ?t", "weather has no ok:instanceof; did you mean instanceOf?"),
        ("?e a ev:Hazard", "ev:Hazard is a supertype: `ontokit infer --closure` gives it"),
    ],
)
def test_a_slip_that_empties_an_answer_is_named(graph, caplog, pattern, warning):
    assert not graph.query(f"ASK {{ {pattern} }}")
    [message] = caplog.messages
    assert message.startswith(warning)


def test_sound_queries_raise_no_doubt(graph, caplog, tmp_path):
    (own := tmp_path / "own.ttl").write_text("<urn:a> <http://example.org/weather#note> 1 .")
    graph.load(own)
    graph.query("ASK { ?e a/rdfs:subClassOf* ev:Hazard ; ev:note 'ev:Gale' } # ev:Gust")
    graph.query("PREFIX ev: <urn:x:> ASK { ?e a ev:Gale }")
    values = {"type": "Storm", "document": "d1", "word": "storm"}
    values |= {"actor": "crews", "place": "NG", "period": "2024"}
    graph.infer_occurrences()
    for name, query in named_queries().items():
        graph.query(name, **{key: values[key] for key in values.keys() & query.parameters})
    graph.infer()
    assert graph.query("ASK { ?e a ev:Hazard }")
    doubts = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert doubts == ["the graph has no place 'NG'"]  # It has no places at all.


def test_a_statement_without_a_proof_is_refused_in_the_users_words(graph):
    with pytest.raises(ReasoningError, match="no ev:Strom; did you mean Storm"):
        graph.explain("ev:Strom", "ok:before", "ev:Flood")
    with pytest.raises(ReasoningError, match=r"^ev:Flood ok:before ev:Storm is not asserted"):
        graph.explain("ev:Flood", "ok:before", "ev:Storm")


def test_imported_built_in_types_have_their_own_prefix(tmp_path, weather_text, caplog):
    (path := tmp_path / "own.ttl").write_text(weather_text.replace(":core> ;", ":ontoevent> ;"))
    (graph := EventGraph(tmp_path / "kg")).load(ontology=Ontology.load(path))
    assert graph.query("ASK { ontoevent:Attack a owl:Class . ev:Storm a owl:Class }")
    assert not graph.query("ASK { ev:Attack a owl:Class }")
    assert "no ev:Attack; did you mean ontoevent:Attack?" in caplog.text


def test_the_users_own_prefix_works_and_its_slips_are_named(graph, weather, caplog):
    weather.write_text("@prefix wx: <http://example.org/weather#> ." + weather.read_text())
    assert graph.query("ASK { wx:Storm ok:cause :Flood }")
    assert graph.query("triggers", type="wx:Rescue")[0]["trigger"] == "rescued"
    assert "ev:Storm ok:before ev:Flood" in str(graph.explain("wx:Storm", "ok:before", ":Flood"))
    assert not graph.query("ASK { ?e a wx:Strom }")
    assert "did you mean Storm?" in caplog.text


def test_a_loaded_files_prefixes_work_but_replace_no_built_in_one(graph, tmp_path):
    (own := tmp_path / "own.ttl").write_text(
        "PREFIX my: <urn:my:> PREFIX ok: <urn:other:> my:a <urn:ontokit:core#cause> my:b ."
    )
    graph.load(own)
    assert graph.query("ASK { my:a ok:cause my:b }")
    assert graph.explain("my:a", "ok:before", "my:b").reason == "prp-spo1"
