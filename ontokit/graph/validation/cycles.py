"""Finds the cycles in an order such as `ok:before`, which a DL reasoner takes for consistent."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ontokit.graph.derived.closure import Inference
from ontokit.graph.rdf.iris import OWNED, owner
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.validation.report import Finding
from ontokit.graph.validation.shapes import AcyclicRule
from ontokit.graph.view import View, split, term
from ontokit.ontology import axioms
from ontokit.ontology.display import spell
from ontokit.reasoning.entailment import Entailment

# The cycles listed for one group of nodes that all lead to each other.
MOST_CYCLES = 100


class _OrderSteps:
    """The properties that imply an order or its ties, each with its direction."""

    def __init__(self, order: AcyclicRule, known: Sequence[axioms.Axiom]) -> None:
        self.message = order.message
        entailment = Entailment(known, [each.value for each in (order.strict, *order.ties)])
        strict = entailment.premises((order.strict.value, True))
        ties = [(tie.value, way) for tie in order.ties for way in (True, False)]
        self.steps: dict[bytes, list[tuple[bool, bool]]] = {}
        for link, forwards in sorted(strict.union(*map(entailment.premises, ties))):
            is_strict = (link, forwards) in strict
            self.steps.setdefault(f"<{link}>".encode(), []).append((forwards, is_strict))
        chains = (axiom for axiom in known if isinstance(axiom, axioms.PropertyChain))
        self.chained = {str(axiom.sup).encode() for axiom in chains} & self.steps.keys()


def find_cycles(
    view: View, inference: Inference, orders: Sequence[AcyclicRule]
) -> Iterator[Finding]:
    """Shortest cycles, enough of them to show every stated link that lies on one."""
    links = [_OrderSteps(order, inference.axioms) for order in orders]
    direct = _lines_with(link for each in links for link in each.steps)
    # Only a property chain gives links that the stated ones do not show by themselves.
    chains = {link for each in links for link in each.chained}
    chained = _lines_with(chains)

    def inferred_about(entries: list[Entry]) -> Iterator[bytes]:
        ids = {entry.id for entry in entries}
        for chunk in view.chunks():
            if any(entry.id in ids for entry in chunk):
                lines = chained.findall(inference.of_chunk(chunk))
                yield from (line for line in lines if owner(split(line)[0]) in ids)

    def search(
        entries: list[Entry], stated: list[bytes], inferred: list[bytes]
    ) -> Iterator[Finding]:
        inferred = [*inferred, *(inferred_about(entries) if chains else ())]
        stated = stated + direct.findall(view.stated(entries))
        lines = dict.fromkeys(sorted(inferred), False) | dict.fromkeys(sorted(stated), True)
        for each in links:
            yield from _search(each, lines, view)

    # Documents that the shared links touch are searched with those, and the others apart.
    stated = direct.findall(b"".join([*view.shared, *view.referents.places]))
    inferred = chained.findall(inference.of_shared()) if chains else []
    touched = {owner(node) for node in {*OWNED.findall(b"".join(stated + inferred))}}
    yield from search(view.entries_of(touched), stated, inferred)
    for chunk in view.chunks():
        yield from search([entry for entry in chunk if entry.id not in touched], [], [])


def _lines_with(predicates: Iterable[bytes]) -> re.Pattern[bytes]:
    either = b"|".join(map(re.escape, sorted(predicates))) or b"(?!)"
    return re.compile(rb'(?m)^\S++ (?:%s) [^"\n]*+\n' % either)


def _search(links: _OrderSteps, lines: dict[bytes, bool], view: View) -> Iterator[Finding]:
    """The cycles among `lines`, which maps each link to whether it is stated."""
    import networkx

    graph = networkx.DiGraph()
    for line, stated in lines.items():
        subject, predicate, value = split(line)
        for forwards, strict in links.steps.get(predicate, ()):
            ends = (subject, value) if forwards else (value, subject)
            # Of two links between the same nodes, keep a strict one, and then a stated one.
            if (strict, stated) > graph.get_edge_data(*ends, {}).get("rank", ()):
                graph.add_edge(*ends, line=line, rank=(strict, stated), weight=1 if stated else 100)
    for nodes in networkx.strongly_connected_components(graph):
        uncovered = {
            (a, b): not data["rank"][1]
            for a in nodes
            for b, data in graph.adj[a].items()
            if b in nodes and data["rank"][0]
        }
        # Inferred links that only repeat a cycle of stated ones would bury it.
        starts = sorted(e for e in uncovered if not uncovered[e]) or sorted(uncovered)[:1]
        shown = 0
        for first, second in starts:
            if (first, second) not in uncovered:
                continue
            if (shown := shown + 1) > MOST_CYCLES:
                message = f"{links.message}: more than {MOST_CYCLES} among {len(nodes)} nodes"
                yield Finding("violation", "cycle", message)
                break
            path = [first, *networkx.bidirectional_dijkstra(graph, second, first)[1]]
            steps = []
            for ends in pairwise(path):
                uncovered.pop(ends, None)
                edge = graph.edges[ends]
                _, stated = edge["rank"]
                spelt = " ".join(spell(term(text), view.prefixes) for text in split(edge["line"]))
                steps.append(spelt if stated else f"{spelt}  [inferred]")
            yield Finding("violation", "cycle", links.message, links=tuple(steps))
