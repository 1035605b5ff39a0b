"""Places a text's linked events: earlier ones above, simultaneous ones side by side.

Graphviz's `dot` orders each row and routes the lines. Left to choose the rows too, it would put all
the events that nothing precedes in one, several screens wide.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock

import networkx as nx
from pygraphviz import AGraph

from ontokit.graph.browsing.reading import Edge

# In pixels, which `dot` is given as points.
HEIGHT = 42
_GAP, _ROW_GAP, _MARGIN, _INCH = 14, 32, 6, 72
_BOXES_SHARES = 0.8, 0.55  # Of the width. The rest is for the lines that pass a row.
_SHRINKING = 1.3  # A part that is this much too wide can still be read when it is made to fit.
_GRAPHVIZ = Lock()  # It keeps its state in globals.

Point = tuple[float, float]


@dataclass(frozen=True)
class Part:
    """A group of linked events. A link with no route adds nothing to those that have one."""

    width: float
    height: float
    centres: dict[str, Point]
    routes: dict[int, list[Point]]  # By a link's index: a cubic Bézier spline from head to tail.


def lay_out(widths: Mapping[str, float], edges: Sequence[Edge], room: float) -> list[Part]:
    """`widths` has each event's box, in the order of the text. A part tries to fit in `room`."""
    links = {n: x for n, x in enumerate(edges) if x.head in widths and x.tail in widths}
    joined = nx.Graph((each.head, each.tail) for each in links.values())
    groups = [[x for x in widths if x in group] for group in nx.connected_components(joined)]
    parts = []
    for group in sorted(groups, key=lambda each: list(widths).index(each[0])):
        own = {number: each for number, each in links.items() if each.head in group}
        parts.append(_fitted({iri: widths[iri] for iri in group}, own, room))
    return parts


def _fitted(widths: Mapping[str, float], edges: Mapping[int, Edge], room: float) -> Part:
    """Rows are made shorter until the part fits. If it never does, this is the narrowest."""
    order = _order(list(widths), edges)
    needed, tried = _needed(order, edges), []
    for share in _BOXES_SHARES:
        tried.append(_drawn(widths, _rows(order, widths, room * share), needed, room))
        if tried[-1].width <= room * _SHRINKING:
            break
    return min(tried, key=lambda part: part.width)


def _order(events: list[str], edges: Mapping[int, Edge]) -> nx.DiGraph:
    """The order of groups of events that are simultaneous, or on a cycle, with no shortcut."""
    steps = nx.DiGraph()
    steps.add_nodes_from(events)
    for each in edges.values():
        if each.symmetric and each.transitive:
            steps.add_edges_from([(each.head, each.tail), (each.tail, each.head)])
        elif each.orders:
            steps.add_edge(each.head, each.tail)
    groups = nx.condensation(steps)
    order = nx.transitive_reduction(groups)
    order.add_nodes_from(groups.nodes(data=True))
    order.graph["group_of"] = groups.graph["mapping"]
    return order


def _rows(order: nx.DiGraph, widths: Mapping[str, float], room: float) -> dict[str, int]:
    """Each group goes in the first row that has room, below all that precede it."""
    place = {iri: number for number, iri in enumerate(widths)}
    members = dict(order.nodes(data="members"))
    rows: dict[int, int] = {}
    used = [0.0] * len(order)
    first = {group: min(place[iri] for iri in own) for group, own in members.items()}
    for group in nx.lexicographical_topological_sort(order, first.get):
        width = sum(widths[iri] + _GAP for iri in members[group])
        row = max((rows[each] + 1 for each in order.predecessors(group)), default=0)
        while used[row] and used[row] + width > room:
            row += 1
        rows[group] = row
        used[row] += width
    return {iri: rows[group] for iri, group in order.graph["group_of"].items()}


def _needed(order: nx.DiGraph, edges: Mapping[int, Edge]) -> dict[int, Edge]:
    """The links that the order needs, and the stated ones that say more, such as causes."""
    group_of = order.graph["group_of"]
    steps, together, needed = set(order.edges), nx.utils.UnionFind(), {}
    for number, each in sorted(edges.items(), key=lambda x: (x[1].inferred, x[1].transitive)):
        step = group_of[each.head], group_of[each.tail]
        if each.symmetric and each.transitive:
            is_needed = together[each.head] != together[each.tail]
        elif each.orders and step in steps:
            is_needed = True
            steps.remove(step)
        else:
            is_shortcut = each.orders and each.transitive and step[0] != step[1]
            is_needed = not each.inferred and not is_shortcut
        if is_needed:
            needed[number] = each
            if step[0] == step[1]:
                together.union(each.head, each.tail)
    return needed


def _drawn(
    widths: Mapping[str, float], rows: Mapping[str, int], edges: Mapping[int, Edge], room: float
) -> Part:
    names = {iri: str(number) for number, iri in enumerate(widths)}
    with _GRAPHVIZ:
        graph = AGraph(directed=True, strict=False, nodesep=_GAP / _INCH, ranksep=_ROW_GAP / _INCH)
        graph.graph_attr.update(ratio="compress", size=f"{room / _INCH},1000")
        graph.node_attr.update(shape="box", label="", fixedsize=True, height=HEIGHT / _INCH)
        graph.edge_attr.update(dir="none")
        for iri, name in names.items():
            graph.add_node(name, width=widths[iri] / _INCH)
        lines = {}
        for number, each in edges.items():
            upper, lower = sorted((each.head, each.tail), key=rows.__getitem__)
            ends = names[upper], names[lower], str(number)
            graph.add_edge(*ends, minlen=rows[lower] - rows[upper])
            lines[number] = graph.get_edge(*ends), 1 if upper == each.head else -1
        graph.layout("dot")
        _, _, width, height = map(float, graph.graph_attr["bb"].split(","))

        def point(text: str) -> Point:
            x, y = map(float, text.split(","))
            return x + _MARGIN, height - y + _MARGIN

        centres = {iri: point(graph.get_node(name).attr["pos"]) for iri, name in names.items()}
        routes = {
            number: list(map(point, line.attr["pos"].split()))[::way]
            for number, (line, way) in lines.items()
            if line.attr["pos"]
        }
        graph.close()
    return Part(width + 2 * _MARGIN, height + 2 * _MARGIN, centres, routes)
