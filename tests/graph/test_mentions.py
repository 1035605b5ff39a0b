"""Events that share a span are one mention, which every view of the graph shows alike."""

import pytest

from ontokit import EventGraph
from ontokit.corpus import Document, Event, Mention
from ontokit.graph.browsing import Filter

MENTION = "urn:ontokit:mention:d_2-7"


def surge(*labels):
    return tuple(Event(f"e{n}", 2, 7, "surge", *label) for n, label in enumerate(labels))


def views(graph):
    """The realis and the confidence in SPARQL, GraphML and the workbench."""
    [row] = graph.query(f"SELECT * {{ <{MENTION}> ok:realis ?realis ; ok:confidence ?confidence }}")
    node = graph.to_networkx().nodes[MENTION]
    [hit] = graph.browser().now().search(Filter(realis=row["realis"])).hits
    return {(each["realis"], each["confidence"]) for each in (row, node, hit.mention.to_json())}


@pytest.mark.parametrize(
    "labels",
    [
        [("Flood", "other", 0.5), ("Storm", "actual", 0.9)],
        [("Flood", None, 0.9), ("Storm", "other", 0.5)],
        [(None, "other", None), ("Storm", "actual", 0.9)],
    ],
)
def test_all_views_agree_and_no_decision_changes_the_realis(tmp_path, weather, labels):
    graph = EventGraph(tmp_path / "kg")
    graph.load([Document("d", "A surge may come.", events=surge(*labels))], ontology=weather)
    assert views(graph) == {("other", 0.9)}
    graph.accept(MENTION)
    assert views(graph) == {("other", 1.0)}
    if labels[0][0]:
        assert [e.realis for e in next(graph.documents()).events] == [x[1] for x in labels]
    graph.retype(MENTION, "Storm", "Rescue")
    assert views(graph) == {("other", 1.0)}


def test_a_mention_has_each_type_once_and_the_most_confident_as_its_own():
    labels = ("Flood", None, 0.2), (None, None, 0.9), ("Storm", None, 0.5), ("Flood", None, 0.3)
    mention = Mention.of(surge(*labels))
    assert mention.types == {"Flood": 0.3, "Storm": 0.5}
    assert mention.merged == Event("e0", 2, 7, "surge", "Storm", None, 0.9)
