"""Short dated items, as the shipped model reads them."""

import pytest

from ontokit import Populator
from ontokit.coreference import group, summarise


@pytest.fixture(scope="module")
def joined():
    """The triggers that are joined across two items, of which the second comes a day later."""
    populator = Populator(links=False)

    def find(*texts):
        records = [
            {"id": str(number), "date": f"2024-05-0{number + 1}", "text": text}
            for number, text in enumerate(texts)
        ]
        clusters = group(map(summarise, populator.read(records))).clusters()
        across = (keys for keys in clusters if keys[0][0] != keys[-1][0])
        return {texts[int(name)][start:end] for keys in across for name, start, end in keys}

    return find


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
def test_a_follow_up_joins_the_event_that_it_refers_to(joined, first, second, trigger):
    assert trigger in joined(first, second)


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
def test_items_written_to_one_pattern_stay_apart(joined, first, second):
    assert joined(first, second) == set()
