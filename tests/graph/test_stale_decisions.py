"""Decisions land where they were meant, or are refused, or lapse in plain sight."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit import EventGraph
from ontokit.corpus import Document
from ontokit.errors import GraphError, StaleError
from ontokit.graph.store.anchors import Anchor, find_unanchored

STORM, RESCUED = "mention:d1_4-9", "mention:d1_34-41"


def populate(graph, *documents):
    with graph.writer(graph.ontology, "model 2") as writer:
        writer.add(documents)


def spans(graph):
    return [(each.start, each.trigger) for each in graph.document("d").events]


def test_a_decision_on_other_words_than_were_seen_is_refused(graph, documents):
    stamp, blank = graph.stamp(STORM), graph.stamp("mention:d1_22-26")
    # The offsets of "storm" are now those of another event.
    text = documents[0].text.replace("storm", "surge")
    populate(graph, replace(documents[0], text=text))
    with pytest.raises(StaleError, match="now 'surge', not 'storm'"):
        graph.reject(STORM, trigger="storm")
    for refused in (
        lambda: graph.reject(STORM, stamp=stamp),
        lambda: graph.correct(STORM, time="2024", stamp=stamp),
        lambda: graph.add("d1", 22, 26, "Flood", stamp=blank),
    ):
        with pytest.raises(StaleError, match="text has changed"):
            refused()
    assert graph.decisions() == []
    assert graph.reject(STORM, trigger="surge", stamp=graph.stamp(STORM)).trigger == "surge"
    graph.remove("d1")
    with pytest.raises(StaleError, match="has been removed"):
        graph.accept(STORM, stamp=stamp)


def test_shifted_offsets_are_no_trigger_unless_the_words_are_given(graph):
    with pytest.raises(GraphError, match="'orm flo', not whole words"):
        graph.add("d1", 6, 13, "Flood")
    assert graph.add("d1", 6, 13, "Flood", trigger="orm flo").verdict == "added"


def test_an_event_that_a_new_reading_dropped_or_retyped_is_not_accepted(graph, documents):
    stamps = graph.stamp(STORM), graph.stamp(RESCUED)
    retyped = replace(documents[0].events[2], type="Flood")
    populate(graph, replace(documents[0], events=(retyped,), relations=()))
    with pytest.raises(StaleError, match="“storm” is no longer an event"):
        graph.accept(STORM, stamp=stamps[0])
    with pytest.raises(StaleError, match="“rescued” has changed"):
        graph.accept(RESCUED, stamp=stamps[1])
    with pytest.raises(GraphError, match="`populate` has dropped it"):
        graph.accept(STORM)


def test_of_reviewers_who_saw_the_same_only_one_decides(graph):
    stamp = graph.stamp(STORM)
    with ThreadPoolExecutor(3) as pool:
        tries = [pool.submit(EventGraph(graph.path).reject, STORM, stamp=stamp) for _ in range(3)]
    assert sum(isinstance(each.exception(), StaleError) for each in tries) == 2
    rejected = graph.stamp(STORM)
    graph.retype(STORM, "Flood")
    with pytest.raises(StaleError, match="has been retyped elsewhere"):
        graph.undo(STORM, stamp=rejected)


def test_a_decision_stays_with_its_own_copy_of_a_sentence_and_so_does_its_undo(graph):
    text = "Crews dug. Rain fell on Monday. Crews dug. All went home."
    populate(graph, Document("d", text))
    graph.add("d", 38, 41, "Rescue")
    populate(graph, Document("d", f"Update: {text}"))
    assert spans(graph) == [(46, "dug")]
    populate(graph, Document("d", f"Crews dug. {text}"))
    assert spans(graph) == [(49, "dug")]
    populate(graph, Document("d", "Crews dug. Rain fell on Monday."))
    assert (spans(graph), len(graph.lapsed_decisions())) == ([], 1)
    populate(graph, Document("d", f"Crews dug. {text}"))
    graph.undo("mention:d_49-52")
    for revised in (text, "Crews dug.", "Nothing."):
        populate(graph, Document("d", revised))
        assert spans(graph) == graph.lapsed_decisions() == []


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Rebels attacked Goma.", None),
        ("Rebels attack villages, they say.", None),
        ("Police deny that Rebels attack", None),
        ("Update: Rebels attack\nRebels attacked Goma.", 8),
        ("Rebels attacked Goma.\nRebels attack", 22),
    ],
)
def test_a_headline_is_not_found_inside_a_word_or_a_sentence(text, start):
    anchor = Anchor.of("Rebels attack\nThey came at dawn.", 0, 13)
    assert anchor.find("Rebels attack", text) == start
    assert find_unanchored("Rebels attack", 3, text) == start
    assert find_unanchored("Rebels attack", 0, "Rebels attacked Goma.") is None


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.booleans(), min_size=1, max_size=8), st.data())
def test_a_sentence_is_never_taken_for_another_copy_after_one_edit(repeats, data):
    lines = [f"Line {n} is here.\n" + "Crews dug.\n" * repeat for n, repeat in enumerate(repeats)]
    chosen, edited = (data.draw(st.integers(0, len(lines) - 1)) for _ in range(2))
    lines[chosen] = f"Line {chosen} is here.\nCrews dug.\n"
    start = len("".join(lines[: chosen + 1])) - 11
    anchor = Anchor.of("".join(lines), start, start + 10)
    lines[edited] = data.draw(st.sampled_from(["News. ", "News.\nCrews dug.\n"])) + lines[edited]
    found = anchor.find("Crews dug.", "".join(lines))
    assert found == len("".join(lines[: chosen + 1])) - 11


def test_a_lapsed_decision_is_reported_listed_and_can_be_discarded(graph, documents, caplog):
    graph.reject(STORM)
    graph.accept(RESCUED)
    populate(graph, Document("d1", "It rained. Crews rescued ten people."))
    assert "the sentence of 1 decision, which therefore lapsed" in caplog.text
    [lapsed] = graph.lapsed_decisions()
    assert (lapsed.trigger, lapsed.sentence) == ("storm", "The storm flooded the town.")
    assert (graph.info()["decisions"], graph.info()["lapsed_decisions"]) == (1, 1)
    assert graph.lapsed_decisions("d3") == []
    graph.discard(lapsed)
    with pytest.raises(StaleError):
        graph.discard(lapsed)
    populate(graph, documents[0])
    assert [each.trigger for each in graph.decisions()] == ["rescued"]
