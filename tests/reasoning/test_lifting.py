import random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from ontokit.corpus import Document, Event, Relation
from ontokit.ontology import Ontology
from ontokit.ontology.axioms import Inverse, Transitive
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.counts import Mentions, Tally
from ontokit.reasoning.lifting.orders import Orders
from ontokit.reasoning.lifting.type_links import Link, type_relations

ONTOLOGY = Ontology.load()
IRI = ONTOLOGY.relations
ENTAILMENT = Entailment(ONTOLOGY.axioms, type_relations(ONTOLOGY))


def story(types, *links):
    """A document with a mention for each letter of `types`, and links between their positions."""
    events = tuple(Event(f"e{n}", n, n + 1, name, name) for n, name in enumerate(types))
    relations = tuple(Relation(f"e{head}", f"e{tail}", name) for head, name, tail in links)
    return Document("d", types, events=events, relations=relations)


def lift(documents, asserted=()):
    tally = Tally(ENTAILMENT)
    for document in documents:
        tally.add(Mentions().read(document, {name: name for name in document.text}, IRI))
    return tally.lift(Link(head, IRI[name], tail) for head, name, tail in asserted)


def kept(documents, asserted=()):
    found = (each for each in lift(documents, asserted) if not each.conflict)
    return {(each.head, each.relation.partition("#")[2], each.tail) for each in found}


def test_a_steady_link_is_lifted_with_its_counts():
    documents = [story("ABC", (0, "before", 1))] * 12 + [story("ABC", (1, "before", 0))]
    [found] = lift(documents)
    assert found.link == Link("A", IRI["before"], "B")
    assert (found.support, found.against, found.together) == (12, 1, 13)
    assert found.expected == pytest.approx(13 / 6)  # One link, and six ordered pairs.
    assert found.truth == pytest.approx(13 / 15)
    assert not found.conflict


def test_wordings_of_a_link_add_up_and_imply_their_parents():
    documents = [story("ABC", (0, "cause", 1)), story("BAC", (0, "causedBy", 1))] * 4
    assert kept(documents) == {("A", "cause", "B"), ("A", "before", "B"), ("A", "causal", "B")}


@pytest.mark.parametrize(
    "documents",
    [
        [story("ABC", (0, "before", 1))] * 4,
        [story("A" * 9 + "B" * 9, *((a, "before", b) for a in range(9) for b in range(9, 18)))],
        [story("ABC", (0, "before", 1))] * 600 + [story("ABC", (1, "before", 0))] * 400,
        [story("ABC", (0, "subEventOf", 1))] * 20,
        [story("AAC", (0, "before", 1))] * 20,
        [story("ABC", (0, "none", 1))] * 20,
        [],
    ],
    ids=["rare", "one document", "both ways", "mentions only", "one type", "none", "empty"],
)
def test_what_is_not_a_tendency_stays_down(documents):
    assert kept(documents) == set()


def test_documents_of_two_mentions_are_compared_with_each_other():
    documents = [story("AB", (0, "equal", 1)), story("CD", (0, "before", 1))] * 12
    assert kept(documents) == {("A", "equal", "B"), ("C", "before", "D")}


def test_a_mention_with_two_types_supports_both():
    events = (*story("ABC").events, Event("also", 0, 1, "A", "C"))
    document = Document("d", "ABC", events=events, relations=(Relation("e0", "e1", "before"),))
    assert kept([document] * 12) == {("A", "before", "B"), ("C", "before", "B")}


@pytest.mark.parametrize("size", [2, 4, 12])
def test_random_links_are_not_lifted(size):
    generator = random.Random(size)
    documents = []
    for _ in range(1500):
        types = "".join(generator.choices("ABCDEFGH", weights=[30, 9, 5, 3, 2, 1, 1, 1], k=size))
        names = generator.choices(["before", "before", "cause", "equal"], k=size - 1)
        documents.append(story(types, *((n, name, n + 1) for n, name in enumerate(names))))
    assert kept(documents) == set()


def test_the_weakest_link_of_a_cycle_is_flagged():
    counts = {"ABX": 30, "BCY": 20, "CAZ": 10}
    documents = [story(types, (0, "before", 1)) for types, n in counts.items() for _ in range(n)]
    found = lift(documents)
    assert [each.head + each.tail for each in found] == ["AB", "BC", "CA"]
    assert [each.conflict for each in found] == [(), (), (found[0].link, found[1].link)]


@pytest.mark.parametrize(
    "asserted",
    [
        [("A", "after", "B")],
        [("B", "cause", "X"), ("A", "causedBy", "X")],
        [("B", "equal", "X"), ("X", "before", "A")],
        [("A", "equal", "B")],
    ],
)
def test_a_link_against_asserted_ones_is_flagged_with_them(asserted):
    documents = [story("ABC", (0, "before", 1))] * 20
    assert kept(documents) == {("A", "before", "B")}
    [found] = lift(documents, asserted)
    assert found.conflict == tuple(Link(head, IRI[name], tail) for head, name, tail in asserted)


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.permutations("ABCDE"),
            st.sampled_from(["before", "after", "cause", "causedBy", "equal"]),
            st.integers(8, 14),
        ),
        min_size=4,
        max_size=12,
    )
)
def test_lifted_links_never_form_a_temporal_cycle(plan):
    documents = [story("".join(t), (0, name, 1)) for t, name, n in plan for _ in range(n)]
    links = kept(documents, [("A", "before", "B")]) | {("A", "before", "B")}
    strict = [(head, tail) for head, name, tail in links if name in ("before", "cause")]
    same = [(head, tail) for head, name, tail in links if name == "equal"]
    graph = nx.DiGraph(strict + same + [pair[::-1] for pair in same])
    assert not any(nx.has_path(graph, tail, head) for head, tail in strict)


def test_only_a_transitive_relation_orders_under_any_of_its_names():
    leads, follows, feeds = (NamedNode(f"urn:x:{name}") for name in ("leads", "follows", "feeds"))
    axioms = [Inverse(leads, follows), Transitive(follows)]
    entailment = Entailment(axioms, [leads.value, follows.value, feeds.value])
    assert entailment.orders == {leads.value, follows.value}
    assert entailment.premises((leads.value, True)) == {(leads.value, True), (follows.value, False)}
    orders = Orders(entailment)
    for relation in (leads.value, feeds.value):
        orders.add(Link("a", relation, "b"))
    assert orders.conflict(Link("a", follows.value, "b")) == (Link("a", leads.value, "b"),)
    assert not orders.conflict(Link("b", feeds.value, "a"))
