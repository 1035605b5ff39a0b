"""Wide families of sibling types give the same answers as those whose links are all written."""

import random

import pytest

from ontokit import EventGraph, Ontology
from ontokit.errors import ReasoningError
from ontokit.graph.browsing.type_links import given_links, links_of
from ontokit.graph.derived import premises
from ontokit.graph.derived.closure import Inference
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import View

EV = "http://example.org/weather#"
QUERIES = [
    "SELECT ?a ?b { ?a ok:coSuper ?b }",
    "SELECT ?b { ev:T3 ^ok:coSuper ?b }",
    "SELECT ?b ?c { ev:T3 a ok:EventType;ok:coSuper ?b. ?b ok:coSuper/ok:subSuper ?c }",
    "PREFIX o: <urn:ontokit:core#> SELECT ?a ('ok:coSuper' AS ?n) { ?a o:coSuper ev:T4, ev:T5 }",
    "SELECT ?a { ?a a ok:EventType FILTER NOT EXISTS { ?a <urn:ontokit:core#coSuper> ev:T2 } }",
    "SELECT ?b ?label { ev:T1 ok:coSuper* ?b . ok:coSuper rdfs:label ?label }",
    "SELECT ?class { <urn:x:a> a ?class }",
    "CONSTRUCT { ?a ok:coSuper ?b } WHERE { ?a ok:coSuper ?b }",
]


def closed(folder, text):
    folder.mkdir(exist_ok=True)
    (path := folder / "types.ttl").write_text(text)
    (graph := EventGraph(folder / "kg")).load(ontology=Ontology.load(path))
    graph.infer()
    return graph


@pytest.mark.parametrize("seed", range(3))
def test_queries_keep_their_answers(tmp_path, weather_text, monkeypatch, seed):
    generator, parents = random.Random(seed), [":Hazard", ":Response", ":Storm", ":Flood"]
    text = weather_text + ":T1 ok:coSuper :T7, :Hazard . <urn:x:a> ok:coSuper :T2 ."
    for number in range(14):
        above = generator.sample(parents, 2 if number < seed else 1)
        text += f":T{number} rdfs:subClassOf {', '.join(above)} ."

    def answers(name):
        graph = closed(tmp_path / name, text)
        return graph.infer(), [sorted(map(str, graph.query(query))) for query in QUERIES]

    in_full, expected = answers("full")
    monkeypatch.setattr(premises, "SIBLING_PAIRS", 10)
    count, found = answers("wide")
    assert found == expected
    assert count < in_full


def test_a_wide_family_costs_a_few_triples_a_type(tmp_path, weather_text, caplog):
    size = 600
    types = "".join(f":T{number} rdfs:subClassOf :Hazard ." for number in range(size))
    graph = closed(tmp_path, weather_text + types)
    assert graph.infer() < 10 * size
    assert len(graph.query("SELECT ?b { ev:T7 ok:coSuper ?b }")) == size + 2
    assert "class tree" in str(graph.explain("ev:T7", "ok:coSuper", "ev:T8"))
    with pytest.raises(ReasoningError, match="cannot prove"):
        graph.explain("ev:T7", "ok:coSuper", "ev:Rescue")
    layer = Inference(view := View(Folder(graph.path)))
    shown = links_of(EV + "T7", given_links(view, layer), layer)
    assert sum(link.relation.endswith("coSuper") for link in shown if link.head != link.tail) == 601
    graph.query("CONSTRUCT WHERE { ev:T7 ok:coSuper ?b }")
    assert "sibling types" in caplog.text

    graph.export(tmp_path / "all.nt")
    graph.load(tmp_path / "all.nt")
    assert graph.infer() < 10 * size


def test_an_axiom_that_builds_on_siblings_sees_every_pair(tmp_path, weather_text, monkeypatch):
    monkeypatch.setattr(premises, "SIBLING_PAIRS", 0)
    more = "ok:coSuper rdfs:subPropertyOf :akin . :Wind rdfs:subClassOf :Hazard ."
    assert closed(tmp_path, weather_text + more).query("ASK { ev:Wind ev:akin ev:Storm }")
