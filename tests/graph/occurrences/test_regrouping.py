"""A user's merges, splits and own clusters, and the explanations of a grouping."""

import json
import shutil
from dataclasses import replace

import pytest

from ontokit import EventGraph
from ontokit.cli.explain import explain
from ontokit.errors import GraphError, ReasoningError


def test_a_merge_keeps_the_senior_iri_and_undoing_it_restores_the_other(graph, mention):
    before = graph.occurrences()
    goma, kano = graph.occurrence(mention("wire")), graph.occurrence(mention("kano"))
    merged = graph.merge(kano, f"occurrence:{goma.iri.rpartition(':')[2]}")
    assert (merged.iri, len(merged.mentions)) == (goma.iri, 4)
    assert "you put them together" in str(graph.explain(mention("wire"), mention("kano")))
    assert graph.undo_regrouping(merged).verdict == "merged"
    assert (graph.occurrences(), graph.regroupings()) == (before, [])


def test_decisions_outlast_new_readings_edits_moves_and_the_cache(
    graph, add, report, news, mention, tmp_path
):
    add(graph, "early")  # A report that came after the split might join either side.
    graph.split(mention("reprint"))
    graph.merge(mention("reprint"), mention("kano"))
    moved = report("reprint", f"Nobody was killed. {news['reprint'].text}", "2026-03-04")
    moved = replace(moved, events=(replace(moved.events[0], realis="other"), *moved.events[1:]))
    edited = report("kano", news["kano"].text.replace("gunmen", "fighters with rifles"))
    add(graph, moved, edited, "wire", "early", model="model 2")
    shutil.rmtree(graph.path / "cache", ignore_errors=True)
    graph = EventGraph(graph.path.rename(tmp_path / "elsewhere"))
    last = f"urn:ontokit:mention:reprint_{moved.events[-1].start}-{moved.events[-1].end}"
    assert graph.occurrence(mention(edited)).mentions == (mention(edited), last)
    assert {*graph.occurrence(mention("wire")).mentions} >= {mention("early"), mention("update")}
    assert [each.verdict for each in graph.regroupings()] == ["split", "merged"]
    with pytest.raises(ReasoningError, match="you split them"):
        graph.explain(mention("wire"), last)


def test_a_later_decision_overrules_an_earlier_one(graph, mention):
    iri = graph.occurrence(mention("wire")).iri
    assert graph.split(mention("wire")).iri == iri
    assert len(graph.merge(mention("wire"), mention("update")).mentions) == 3
    graph.undo_regrouping(iri)
    assert graph.occurrence(iri).mentions == (mention("wire"),)


def test_removing_a_document_ends_the_decisions_on_it(graph, add, mention):
    graph.merge(mention("wire"), mention("kano"))
    graph.remove("kano")
    assert add(graph, "kano").occurrence(mention("kano")).mentions == (mention("kano"),)


def test_a_refused_decision_changes_nothing(graph, mention):
    files = sorted((graph.path / "journal").iterdir())
    for call, names, message in (
        (graph.merge, [mention("wire")], "two or more"),
        (graph.merge, [mention("wire"), "occurrence:abc"], "has no occurrence"),
        (graph.merge, [mention("wire"), 7], "neither"),
        (graph.split, [], "one or more"),
        (graph.split, ["mention:wire_0-1"], "has no mention"),
        (graph.split, [mention("wire"), mention("kano")], "all of one occurrence"),
        (graph.split, [mention("kano")], "nothing to split"),
        (graph.undo_regrouping, [mention("kano")], "no merge or split"),
    ):
        with pytest.raises(GraphError, match=message):
            call(*names)
    assert sorted((graph.path / "journal").iterdir()) == files


def test_explain(graph, capsys, mention):
    proof = graph.explain(mention("update"), mention("reprint"))
    assert proof.statement[2].value == graph.occurrence(mention("wire")).iri
    assert "Goma" in proof.premises[1].reason
    assert 'document update: "According to' in str(proof)
    explain(mention("update"), mention("reprint"), graph=graph.path)
    assert capsys.readouterr().out == f"{proof}\n"
    assert graph.explain(mention("wire"), "ok:mentionOf", proof.statement[2].value).premises
    with pytest.raises(ReasoningError, match=r"not one occurrence.*Goma.*Kano"):
        graph.explain(mention("wire"), mention("kano"))


def labelled(document, cluster):
    return replace(document, events=(replace(document.events[-1], cluster=cluster),), relations=())


def test_own_clusters_bind_until_a_decision_overrules_them(grouped, add, news, mention):
    names = {"wire": "A", "kano": "A", "reprint": "B"}
    graph = grouped(*(labelled(news[name], cluster) for name, cluster in names.items()))
    assert graph.occurrence(mention("wire")).mentions == (mention("kano"), mention("wire"))
    assert "the cluster 'A'" in str(graph.explain(mention("wire"), mention("kano")))
    with pytest.raises(ReasoningError, match="clusters 'A' and 'B'"):
        graph.explain(mention("wire"), mention("reprint"))
    graph.merge(mention("wire"), mention("reprint"))
    [found] = add(graph, labelled(news["plan"], "B")).occurrences()
    assert len(found.mentions) == 4


def test_an_export_of_records_names_occurrences_and_loses_no_own_cluster(
    grouped, news, mention, tmp_path
):
    graph = grouped(labelled(news["kano"], "A"), "wire", "update")
    graph.export(path := tmp_path / "out.jsonl")
    kano, wire, _ = (json.loads(line)["events"][-1] for line in path.read_text().splitlines())
    assert (kano["cluster"], kano["own_cluster"]) == (graph.occurrence(mention("kano")).iri, "A")
    assert wire["cluster"] == graph.occurrence(mention("update")).iri
    assert next(graph.documents()).events[0].cluster == kano["cluster"]

    files = sorted((graph.path / "journal").iterdir())
    graph.load(path)
    assert sorted((graph.path / "journal").iterdir()) == files
    (other := EventGraph(tmp_path / "other")).load(path, ontology=graph.ontology)
    assert list(other.documents()) == list(graph.documents())
    assert other.infer_occurrences() == graph.occurrences()

    graph.export(path := tmp_path / "plain.jsonl", inferred=False)
    assert "occurrence" not in path.read_text()
    assert json.loads(path.read_text().splitlines()[0])["events"][0]["cluster"] == "A"
