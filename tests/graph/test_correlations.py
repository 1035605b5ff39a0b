import json

import pytest
import rdflib

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event, Relation

EV = "http://example.org/weather#"
TEXT = "A storm, a flood, a rescue: day {}."
SPANS = {"Storm": (2, 7), "Flood": (11, 16), "Rescue": (20, 26)}


def reports(count, head, relation, tail, prefix="d"):
    for number in range(count):
        text = TEXT.format(number)
        events = tuple(
            Event(name, start, end, text[start:end], name, sentence=(0, len(text)))
            for name, (start, end) in SPANS.items()
        )
        links = (Relation(head, tail, relation),)
        yield Document(f"{prefix}{number}", text, events=events, relations=links)


def add(graph, ontology, documents):
    with graph.writer(Ontology.load(ontology), "model") as writer:
        writer.add(list(documents))


def listed(graph):
    rows = graph.query("correlations")
    names = ("head", "relation", "tail")
    return {(*(row[name].partition("#")[2] for name in names), row["support"]) for row in rows}


@pytest.fixture
def graph(tmp_path, weather):
    graph = EventGraph(tmp_path / "kg")
    add(graph, weather, reports(10, "Rescue", "after", "Flood"))
    return graph


def test_the_commands_learn_list_and_explain(graph, cli):
    assert listed(graph) == set()
    assert "learned 1 " in cli("infer", "--correlations").stderr
    [row] = json.loads(cli("query", "correlations", "--format", "json").stdout)["results"][
        "bindings"
    ]
    assert [row[name]["value"] for name in ("head", "support", "expected", "truth")] == [
        EV + "Flood",
        "10",
        "1.67",
        "0.917",
    ]
    for words in ("ev:Flood ok:before ev:Rescue", "ev:Rescue ok:after ev:Flood"):
        shown = cli("explain", *words.split()).stdout
        assert shown.startswith(f"{words}  [learned, not entailed]")
        assert "10 of 10 documents" in shown
        assert "chance gives 1.7" in shown
        assert TEXT.format(0) in shown
    assert (
        "enough documents" in cli("explain", "ev:Storm", "ok:equal", "ev:Rescue", status=1).stderr
    )
    assert "load" in cli("infer", "--correlations", "x.ttl", "-o", "y.ttl", status=2).stderr


def test_a_learned_link_is_no_statement_and_no_premise(graph, tmp_path):
    before = graph.infer()
    graph.correlate()
    assert graph.infer() == before
    # The ontology says that a storm causes a flood, so either would put it before a rescue.
    question = "ASK { ?type <urn:ontokit:core#before> <" + EV + "Rescue> }"
    assert graph.query(question) is False
    graph.export(tmp_path / "all.ttl")
    exported = rdflib.Graph().parse(tmp_path / "all.ttl")
    assert not exported.query(question).askAnswer
    assert exported.query("ASK { ?link <urn:ontokit:core#support> 10 }").askAnswer
    assert set(graph.to_networkx()[EV + "Flood"][EV + "Rescue"]) == {"learned:before"}
    assert graph.validate().conforms


@pytest.mark.parametrize("options", [{"inferred": False}, {"documents": ["d1"]}])
def test_an_export_of_less_leaves_them_out(graph, tmp_path, options):
    graph.correlate()
    graph.export(tmp_path / "less.nt", **options)
    assert "urn:ontokit:correlation:" not in (tmp_path / "less.nt").read_text()


def test_every_change_is_followed(graph, weather):
    graph.correlate()
    assert listed(graph) == {("Flood", "before", "Rescue", 10)}
    graph.remove("d0")
    assert listed(graph) == {("Flood", "before", "Rescue", 9)}
    add(graph, weather, reports(10, "Rescue", "before", "Flood"))
    assert listed(graph) == {("Rescue", "before", "Flood", 10)}
    weather.write_text(weather.read_text() + ":Flood ok:before :Rescue .")
    [row] = graph.query("correlations")
    assert row["conflict"] == "closes a cycle with Flood before Rescue"


def test_loose_equal_links_flag_a_link_and_do_not_veto_it(graph, weather, cli):
    assert [each.conflict for each in graph.correlate()] == [()]
    assert [row["conflict"] for row in graph.query("correlations")] == [None]
    weather.write_text(weather.read_text() + ":Response ok:equal :Flood, :Rescue .")
    assert "flags 1 " in cli("infer", "--correlations").stderr
    [found] = graph.correlate()
    assert [link.tail for link in found.conflict] == [EV + "Rescue", EV + "Flood"]
    note = "closes a cycle with Response equal Rescue, Response equal Flood"
    assert [(row["support"], row["conflict"]) for row in graph.query("correlations")] == [
        (10, note)
    ]
    assert note in str(graph.explain("ev:Flood", "ok:before", "ev:Rescue"))


def test_an_asserted_link_shows_its_evidence_too(graph, weather):
    add(graph, weather, reports(10, "Storm", "cause", "Flood"))
    graph.correlate()
    proof = graph.explain("ev:Storm", "ok:cause", "ev:Flood")
    assert proof.reason == "asserted"
    assert "also learned" in str(proof)
    assert TEXT.format(1) in str(proof)


def test_an_export_is_learned_from_again_and_not_believed(graph, tmp_path, weather):
    graph.correlate()
    graph.export(tmp_path / "all.nt")
    copy = EventGraph(tmp_path / "copy")
    copy.load(tmp_path / "all.nt", ontology=Ontology.load(weather))
    assert listed(copy) == set()
    assert copy.correlate() == graph.correlate()


def test_the_users_own_links_count(graph, tmp_path):
    lines = [f"@prefix ok: <urn:ontokit:core#> . @prefix ev: <{EV}> ."]
    for n in range(10):
        own = f"<urn:ontokit:mention:d{n}_"
        lines.append(f"{own}2-7> ok:before {own}20-26> .")
        lines.append(f"<urn:a{n}> a ev:Flood ; ok:before <urn:b{n}> . <urn:b{n}> a ev:Rescue .")
    (tmp_path / "mine.ttl").write_text("\n".join(lines))
    graph.load(tmp_path / "mine.ttl")
    graph.correlate()
    assert listed(graph) == {("Flood", "before", "Rescue", 20), ("Storm", "before", "Rescue", 10)}
