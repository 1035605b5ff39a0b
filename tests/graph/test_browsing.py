from datetime import date

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event
from ontokit.errors import QueryError
from ontokit.graph.browsing import Filter


def triggers(view, **conditions):
    return [hit.mention.merged.trigger for hit in view.search(Filter(**conditions)).hits]


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({}, ["storm", "flooded", "rescued", "surge"]),
        ({"type": "hazard"}, ["storm", "flooded", "surge"]),
        ({"word": "FLOODED"}, ["flooded", "storm"]),
        ({"word": "storm"}, ["storm", "flooded"]),  # and not Stormont
        ({"word": "ten  people."}, ["rescued"]),
        ({"word": "zebra", "type": "Flood"}, []),
        ({"realis": "actual", "type": "Storm"}, ["storm", "surge"]),
        ({"realis": "other"}, []),
        ({"min_confidence": 0.9}, ["storm", "surge"]),
        ({"since": date(2024, 5, 1)}, ["storm", "flooded", "rescued"]),
        ({"since": date(2023, 6, 1), "until": date(2023, 6, 2)}, ["surge"]),
        ({"review": "open"}, ["rescued", "flooded", "storm", "surge"]),
        ({"review": "decided"}, []),
    ],
)
def test_filters(graph, conditions, expected):
    assert triggers(graph.browser().now(), **conditions) == expected


def test_counts_are_of_mentions_and_agree_with_sparql(graph):
    graph.infer()
    found, _ = graph.browser().now().overview(Filter())
    for name, count in found.by_type.items():
        assert graph.query(f"SELECT (COUNT(*) AS ?n) {{ ?m a ev:{name} }}") == [{"n": count}]
    assert (found.total, found.by_type["Hazard"]) == (4, 3)
    assert len(found.timeline.periods) == 1  # The day that most have; the rest are only of a year.


def test_pages_periods_and_text_in_any_script(tmp_path, weather):
    graph = EventGraph(tmp_path / "many")
    text = "\U0001f30a\ud800 洪水が町を"
    flood = Event("e1", 3, 5, "洪水", "Flood", confidence=0.5, sentence=(0, len(text)))
    with graph.writer(Ontology.load(weather), "model") as writer:
        months = (f"2020-{1 + n % 2 * 6:02}-15" for n in range(60))
        writer.add(Document(f"d{n}", text, day, events=(flood,)) for n, day in enumerate(months))
    view = graph.browser().now()
    pages = [view.search(Filter(word="町"), start) for start in (0, 25, 50, 75)]
    assert len({hit.document for page in pages for hit in page.hits}) == 60
    counts, _ = view.overview(Filter())
    assert [each.count for each in counts.timeline.periods] == [30, 0, 0, 0, 0, 0, 30]
    assert view.documents("D7")[0] == 1
    with pytest.raises(QueryError, match="is empty"):
        view.search(Filter(word=" "))


def test_a_reading_words_each_link_once(graph):
    view = graph.browser().now()
    edges = view.read("d1").edges
    assert [(e.relation.partition("#")[2], e.inferred, e.confidence) for e in edges] == [
        ("cause", False, 0.7),
        ("before", False, 0.6),
        ("before", True, None),
    ]
    assert all(edge.orders for edge in edges)
    steps = view.prove(edges[2].head, edges[2].relation, edges[2].tail)
    assert steps[0].terms == ("“storm”", "before", "“rescued”")
    assert ("cause", "subPropertyOf", "before") in [step.terms for step in steps]


def test_a_reading_has_the_users_own_links(graph, tmp_path):
    (path := tmp_path / "mine.ttl").write_text(
        "@prefix : <urn:ontokit:mention:> . :d1_34-41 <urn:ontokit:core#subEventOf> :d1_4-9 ."
    )
    graph.load(path)
    [edge] = [e for e in graph.browser().now().read("d1").edges if "subEvent" in e.relation]
    assert (edge.inferred, edge.orders) == (False, False)


def test_type_links_by_kind(graph):
    links, _ = graph.browser().now().type_links("Storm")
    kinds = {(each.relation.partition("#")[2], each.kind) for each in links}
    assert {("cause", "asserted"), ("before", "entailed"), ("subSuper", "entailed")} <= kinds
    assert ("cause", "entailed") not in kinds


def test_a_browser_follows_changes_and_mends_its_cache(graph):
    browser = graph.browser()
    graph.reject("mention:d1_4-9")
    graph.accept("mention:d1_34-41")
    graph.remove("d 2/é")
    assert triggers(browser.now(exactly=True)) == ["flooded", "rescued"]
    assert triggers(browser.now(), review="open") == ["flooded"]
    for path in (graph.path / "cache/search").iterdir():
        path.write_bytes(b"damaged")
    assert triggers(graph.browser().now(), review="decided") == ["rescued", "storm"]
