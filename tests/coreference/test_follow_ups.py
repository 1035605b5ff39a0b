"""Short dated items, as the shipped model reads them."""

import pytest

from ontokit import Populator
from ontokit.coreference import group, summarise


@pytest.fixture(scope="module")
def populator():
    return Populator(links=False)


def occurrences(populator, *reports):
    """The triggers of each occurrence that is in several reports. A report opens with its day."""
    records = [
        {"id": str(n), "date": f"2026-{x[:5]}", "text": x[6:]} for n, x in enumerate(reports)
    ]
    clusters = group(map(summarise, populator.read(records))).clusters()
    across = (keys for keys in clusters if keys[0][0] != keys[-1][0])
    return {" ".join(records[int(n)]["text"][a:b] for n, a, b in keys) for keys in across}


def joined(populator, first, second):
    """The triggers that are joined across two items, of Wednesday and of Thursday."""
    return set(" ".join(occurrences(populator, f"05-06 {first}", f"05-07 {second}")).split())


@pytest.mark.parametrize(
    ("first", "second", "trigger"),
    [
        (
            "Twelve people are killed by a landslide at a gold mine near Baguio, Philippines.",
            "The death toll from the landslide at a gold mine near Baguio rises to 31.",
            "landslide",
        ),
        (
            "Police in Harare arrest the opposition leader Tendai Marowa at his home.",
            "Lawyers condemn the arrest of the opposition leader Tendai Marowa in Harare.",
            "arrest",
        ),
        (
            "A fire destroyed a warehouse in Rotterdam on Wednesday.",
            "Firefighters fought a blaze that destroyed a Rotterdam warehouse on Wednesday.",
            "blaze",
        ),
        (
            "A magnitude 6.8 earthquake struck Malatya, Turkey, on Wednesday, killing 41 people.",
            "Turkey now says that 58 people died in Wednesday's magnitude 6.8 earthquake.",
            "died",
        ),
    ],
)
def test_a_follow_up_joins_the_event_that_it_refers_to(populator, first, second, trigger):
    assert trigger in joined(populator, first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "Five people are killed and nine are injured in a Russian missile strike on Kharkiv.",
            "Two people are killed and 14 are injured in a Russian drone strike on Kharkiv.",
        ),
        (
            "Peru reports a record 310 deaths from dengue in the past 24 hours.",
            "Peru reports a record 355 deaths from dengue in the past 24 hours.",
        ),
        (
            "Latvia closes its schools for two weeks amid an increase in measles cases.",
            "Uruguay bans large gatherings for a month amid an increase in measles cases.",
        ),
        (
            "Chargers receiver Vincent Jackson is arrested in San Diego for drunk driving.",
            "A San Diego patrol arrested Chargers tackle Jamal Williams, who was driving drunk.",
        ),
    ],
)
def test_items_written_to_one_pattern_stay_apart(populator, first, second):
    assert joined(populator, first, second) == set()


def test_a_rising_toll_is_counted_once(populator):
    assert occurrences(
        populator,
        "07-14 A landslide buried homes in Pasto, Colombia, on Tuesday, killing 12 people.",
        "07-16 The landslide in Pasto has now killed 33 people, officials said on Thursday.",
        "07-21 Rescuers left Pasto on Tuesday, a week after a landslide killed 45 people.",
    ) == {"landslide landslide landslide", "killing killed killed"}


def test_a_court_report_recalls_earlier_events_and_adds_only_its_own(populator):
    assert occurrences(
        populator,
        "07-06 Tulsa police arrested Cody Brandt on Monday in the killing of Ivo Whitfield.",
        "11-10 A jury on Tuesday convicted Cody Brandt of murdering Ivo Whitfield in July.",
        "12-04 Cody Brandt was sentenced on Friday. A jury convicted him in November.",
    ) == {"killing murdering", "convicted convicted"}


def test_attacks_on_days_in_a_row_stay_apart(populator):
    assert not occurrences(
        populator,
        "08-03 Troops shelled a market in Kherson on Monday, killing two people.",
        "08-04 Troops shelled a hospital in Kherson on Tuesday, killing four people.",
    )
