from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.graph.browsing.reading import Edge
from ontokit.web.layout import HEIGHT, lay_out

# Whether each is symmetric, is transitive and orders.
KINDS = {
    "before": (False, True, True),
    "cause": (False, False, True),
    "equal": (True, True, False),
    "part": (False, True, False),
}


def edge(head, relation, tail, inferred=False):
    return Edge(str(head), relation, str(tail), inferred, None, *KINDS[relation])


EVENT = st.integers(0, 11)
EDGES = st.lists(
    st.builds(edge, EVENT, st.sampled_from(list(KINDS)), EVENT, st.booleans()), max_size=25
)


@settings(max_examples=60)
@given(EDGES.map(lambda edges: [each for each in edges if each.head != each.tail]))
def test_boxes_are_apart_in_order_and_joined_by_their_lines(edges):
    widths = {str(n): 50 + 9 * n for n in range(12)}
    parts = lay_out(widths, edges, 500)
    placed = sorted(iri for part in parts for iri in part.centres)
    assert placed == sorted({end for each in edges for end in (each.head, each.tail)})
    for part in parts:
        for (a, (ax, ay)), (b, (bx, by)) in combinations(part.centres.items(), 2):
            assert abs(ax - bx) >= (widths[a] + widths[b]) / 2 or abs(ay - by) >= HEIGHT
        for each in edges:
            if each.orders and each.head in part.centres:
                assert part.centres[each.head][1] <= part.centres[each.tail][1]
        for number, route in part.routes.items():
            for iri, (x, y) in (edges[number].head, route[0]), (edges[number].tail, route[-1]):
                assert abs(x - part.centres[iri][0]) <= widths[iri] / 2 + 2
                assert abs(y - part.centres[iri][1]) <= HEIGHT / 2 + 2


def test_many_causes_of_one_event_fit_the_room_and_a_shortcut_gets_no_route():
    edges = [
        *(edge(n, "cause", 20) for n in range(20)),
        edge(20, "before", 21),
        edge(0, "before", 21),
    ]
    [part] = lay_out(dict.fromkeys(map(str, range(22)), 80), edges, 600)
    assert part.width < 900  # The page can shrink that to 600. One row would take 1,880.
    assert set(part.routes) == set(range(21))
