"""The page's counts are those of the named queries."""

import datetime as dt
from types import SimpleNamespace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.graph.browsing import Filter
from ontokit.graph.browsing.entities import entity
from ontokit.graph.browsing.event_table import days
from ontokit.graph.browsing.occurrence_tables import OccurrenceTables
from ontokit.graph.browsing.occurrences import SearchableOccurrences
from ontokit.graph.browsing.timeline import timeline
from ontokit.ontology.vocabulary import OK


@pytest.fixture(scope="module")
def now(news):
    return news.browser().now()


@pytest.fixture(scope="module")
def occurrences(now):
    return SearchableOccurrences(now, OccurrenceTables.of(now.view))


@pytest.mark.parametrize(
    ("query", "name", "value", "total"),
    [
        ("events-with-word", "word", "5%", 1),
        ("events-with-word", "word", "5", 31),
        ("events-of-actor", "actor", "m23", 4),
        ("events-of-actor", "actor", "14 people", 1),
        ("events-of-actor", "actor", "entity:general_motors", 1),
        ("events-in-place", "place", "congo", 6),
        ("events-in-place", "place", "US", 1),
        ("events-in-place", "place", "216281", 5),
        ("events-in-place", "place", "States", 0),
    ],
)
def test_a_filter_finds_what_its_named_query_does(news, now, query, name, value, total):
    expected = {row["mention"] for row in news.query(query, **{name: value})}
    pages = (now.search(Filter(**{name: value}), start) for start in (0, 25))
    assert {hit.mention.iri for page in pages for hit in page.hits} == expected
    assert len(expected) == total


def test_occurrences_are_counted_as_the_named_query_counts_them(news, occurrences):
    counts, _ = occurrences.search(Filter(realis="actual"))
    for name, count in counts.by_type.items():
        assert len(news.query("occurrences", type=name)) == count
    assert (counts.total, counts.by_type["Violence"], counts.by_type["Force"]) == (34, 3, 3)
    assert [(x["name"], x["count"]) for x in counts.actors] == [
        ("M23 Movement", 2),
        ("General Motors", 1),
    ]


def test_dates_are_the_events_own_unless_the_documents_are_asked_for(now, occurrences):
    april = {"since": dt.date(2007, 4, 1), "until": dt.date(2007, 4, 30)}
    assert now.search(Filter(**april)).total == 0
    assert now.search(Filter(**april, dates="reported")).total == 2
    assert occurrences.search(Filter(**april, dates="reported"))[0].total == 0  # First in March.


def test_places_are_ranked_at_the_level_that_tells_them_apart(occurrences):
    def ranked(**wanted):
        counts, _ = occurrences.search(Filter(**wanted))
        return {x["name"]: x["count"] for x in counts.places}, [x["name"] for x in counts.area]

    assert ranked() == ({"Congo": 4, "United States": 1}, [])
    assert ranked(area="Congo") == ({"Goma": 3, "Beni": 1}, ["Congo"])
    assert ranked(area="219057") == ({"Beni": 1}, ["Congo", "Beni"])


def test_an_occurrence_has_the_words_of_all_its_mentions(occurrences):
    _, told = occurrences.search(Filter(word="Goma", type="Killing"))
    assert [len(each.occurrence.mentions) for each in told] == [2]


def test_a_linked_occurrence_is_listed_once_under_its_strongest_link(occurrences):
    links = occurrences.read("urn:ontokit:mention:a_29-35").links
    [raid] = links["earlier"]
    assert [(x.relation, x.is_outgoing) for x in raid.ties] == [(OK.cause.value, False)]
    assert links["later"] == links["other"] == []


def test_an_entity_is_found_by_its_name_or_a_part_of_it(now):
    assert entity(now, "the general motors").actor == "urn:ontokit:entity:general_motors"
    assert (entity(now, "M23").actor, entity(now, "M23").names) == ("M23", ["M23 Movement"])


def timeline_of(times):
    rows = pl.DataFrame({"own": times}, {"own": pl.String}).select(days("own"))
    return timeline(SimpleNamespace(rows=rows, dates="own"))


def test_a_date_from_history_does_not_squeeze_the_rest():
    found = timeline_of(["1914-06-28", "2024", None, *(f"2024-05-{n}" for n in range(10, 30))])
    assert (len(found.periods), found.earlier, found.vague, found.undated) == (20, 1, 1, 1)


PART = st.builds(
    lambda day, length: day.isoformat()[:length], st.dates(), st.sampled_from([4, 7, 10])
)
TIME = st.none() | PART | st.lists(PART, min_size=2, max_size=2).map(lambda x: "/".join(sorted(x)))


@settings(max_examples=40)
@given(st.lists(TIME, max_size=12))
def test_a_timeline_accounts_for_every_event(times):
    found = timeline_of(times)
    shown = sum(period.count for period in found.periods)
    assert shown + found.earlier + found.later + found.vague + found.undated == len(times)
    assert len(found.periods) <= 120
