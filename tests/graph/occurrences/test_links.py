"""Links between occurrences, and their contradictions."""

from dataclasses import replace

import pytest

TEXTS = [
    "Markets reopened slowly after heavy rain",
    "Parliament debates the budget next spring",
    "Bishops appealed for calm during evening prayers",
    "Copper exports doubled over the decade",
]


@pytest.fixture
def linked(grouped, report):
    """A graph with a document for each link. A trigger is one occurrence in all of them."""

    def make(*links, times={}, **fields):  # noqa: B006
        documents = []
        for text, link in zip(TEXTS, links, strict=False):
            head, _, tail = link.split()
            document = report(text[:4], f"{text}: they {head} and {tail}.", links=[link], **fields)
            events = (
                replace(e, cluster=e.trigger.removesuffix("ed"), time=times.get(e.trigger))
                for e in document.events
            )
            documents.append(replace(document, events=tuple(events)))
        return grouped(*documents)

    return make


def shown(graph):
    return [
        (
            row["head_trigger"],
            row["relation"].partition("#")[2],
            row["tail_trigger"],
            row["sources"],
        )
        + ((row["conflict"],) if row["conflict"] else ())
        for row in graph.query("occurrence-links")
    ]


def test_the_least_supported_link_of_a_cycle_is_a_contradiction(linked, cli):
    graph = linked("attacked before fled", "fled after attacked", "fled cause attacked")
    contradiction, link = shown(graph)
    assert link == ("attacked", "before", "fled", 2)
    assert contradiction[:4] == ("fled", "cause", "attacked", 1)
    assert contradiction[4].startswith("it closes a cycle with occurrence:")
    report = graph.validate()
    assert report.conforms
    assert [contradiction[4] in finding.value for finding in report.findings] == [True]
    assert "1 contradiction" in cli("infer", "--occurrences", "--closure").stderr
    assert not graph.query("ASK { ?e ok:before ?e }")


def test_a_cycle_may_run_through_several_documents_and_an_equality(linked):
    graph = linked("attacked before fled", "fled equal died", "died before attacked")
    assert sum(bool(link.conflict) for link in graph.occurrence_links()) == 1


def test_an_occurrence_is_not_before_itself_but_may_be_at_the_same_time(linked):
    [found] = linked("attack before attacked", "attack equal attacked").occurrence_links()
    assert (found.head, found.conflict) == (found.tail, "its two mentions are of one occurrence")


def test_dates_contradict_a_link(linked):
    times = {"attacked": "2026-03-05", "fled": "2026-03-01", "died": "2026-03"}
    assert shown(linked("attacked cause fled", "attacked before died", times=times)) == [
        ("attacked", "cause", "fled", 1, "their dates are 2026-03-05 and 2026-03-01"),
        ("attacked", "before", "died", 1),
    ]


def test_a_storys_date_contradicts_nothing(linked):
    times = {"attacked": "2026-03-05", "fled": "2026-03-01"}
    [link] = linked("attacked cause fled", times=times, time_basis="story").occurrence_links()
    assert link.conflict is None


def test_a_users_own_statement_links_occurrences(graph, mention, tmp_path):
    own = tmp_path / "own.nt"
    own.write_text(f"<{mention('wire')}> <urn:ontokit:core#before> <{mention('kano')}> .\n")
    graph.load(own)
    assert sorted(shown(graph)) == [
        ("attacked", "cause", "killed", 1),
        ("killed", "before", "killed", 1),
    ]
