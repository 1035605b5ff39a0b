import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.graph.validation.cycles import MOST_CYCLES

FORWARDS = {
    "before": [1],
    "cause": [1],
    "after": [-1],
    "causedBy": [-1],
    "equal": [1, -1],
    "causal": [],
}
LINKS = st.tuples(st.integers(0, 3), st.sampled_from(sorted(FORWARDS)), st.integers(0, 3))


def cycles(kg, *shapes):
    return [f.links for f in kg.graph.validate(shapes).findings if f.check == "cycle"]


def spelt(a, link, b):
    return f"mention:a_{5 * a}-{5 * a + 4} ok:{link} mention:a_{5 * b}-{5 * b + 4}"


@pytest.mark.parametrize("closed", [False, True])
def test_a_cycle_is_shown_by_its_stated_links_in_order(kg, closed):
    links = [(0, "cause", 1), (2, "after", 1), (0, "equal", 2)]
    kg.add("a", *links, (2, "before", 3))
    if closed:
        kg.graph.infer()
    assert cycles(kg) == [tuple(spelt(*link) for link in links)]
    assert "violation: temporal cycle\n  mention:a_0-4 ok:cause" in str(kg.graph.validate())


@settings(max_examples=40)
@given(st.lists(LINKS, max_size=6))
def test_every_step_of_time_that_lies_on_a_cycle_is_shown(make, links):
    kg, graph = make(), networkx.DiGraph()
    kg.add("a", *links)
    steps = [(link, (link[0], link[2])[::way]) for link in links for way in FORWARDS[link[1]]]
    graph.add_edges_from(ends for _, ends in steps)
    cyclic = [(link, (a, b)) for link, (a, b) in steps if networkx.has_path(graph, b, a)]
    shown = {link for cycle in cycles(kg) for link in cycle}
    assert shown <= {spelt(*link) for link, _ in cyclic}
    strict = {ends for link, ends in cyclic if link[1] != "equal"}
    assert strict <= {ends for link, ends in cyclic if spelt(*link) in shown}
    assert bool(shown) == bool(strict)


def test_a_cycle_across_documents_comes_and_goes_with_its_links(kg):
    kg.add("a", (0, "before", 1))
    kg.add("b", (0, "before", 1))
    assert cycles(kg) == []
    kg.load("""mention:a_5-9 :leadsTo mention:b_0-4 . mention:a_0-4 ok:after mention:b_5-9 .
        :leadsTo rdfs:subPropertyOf ok:cause .""")
    assert list(map(len, cycles(kg))) == [4]
    kg.add("b", (1, "before", 0))
    assert cycles(kg) == []


def test_a_cycle_through_a_property_chain_is_found(kg):
    kg.add("a", (0, "subEventOf", 1), (1, "before", 2), (2, "before", 0))
    assert cycles(kg) == []
    kg.load("ok:before owl:propertyChainAxiom (ok:subEventOf ok:before) .")
    assert cycles(kg) == [(spelt(2, "before", 0), spelt(0, "before", 2) + "  [inferred]")]


def test_types_sub_events_and_a_users_own_order_are_checked_too(kg):
    kg.add("a", (0, "subEventOf", 1), (1, "subEventOf", 0))
    kg.load("ev:Death ok:before ev:Death . :a :owns :a .")
    assert len(cycles(kg)) == 2
    assert (":a :owns :a",) in cycles(kg, kg.save("[] ok:acyclic :owns ."))
    assert len(cycles(kg, kg.save("ok:PartOrder sh:deactivated true ."))) == 1


def test_a_tangle_is_cut_short_and_says_so(kg):
    kg.load(" ".join(f":e{a} ok:before :e{b} ." for a in range(20) for b in range(20) if a != b))
    report = kg.graph.validate()
    assert len(report.findings) == MOST_CYCLES + 1
    assert f"more than {MOST_CYCLES} among 20 nodes" in str(report)
