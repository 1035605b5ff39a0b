"""Time expressions, and the values that they have in a document."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit.corpus import Document
from ontokit.corpus.periods import bounds
from ontokit.population.times.timeline import Timeline

WEDNESDAY = "2013-03-20"


def values(text, date=WEDNESDAY):
    return [each.period and str(each.period) for each in Timeline(Document("d", text, date)).times]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("It fell on Monday.", "2013-03-18"),
        ("It fell on Wednesday.", "2013-03-20"),
        ("It fell last Wednesday.", "2013-03-13"),
        ("It will open on Monday.", "2013-03-25"),
        ("It will be opened on Friday.", "2013-03-22"),
        ("The trial starts Monday.", "2013-03-25"),
        ("He said on Monday that it will open.", "2013-03-18"),
        ("They set fire to it on Monday.", "2013-03-18"),
        ("It announced a plan Monday.", "2013-03-18"),
        ("It is due to open on Monday.", "2013-03-25"),
        ("The vote was set for Sunday.", "2013-03-24"),
        ("The judge scheduled the hearing for May 20.", "2013-05-20"),
        ("He was due to appear in court on Monday.", "2013-03-25"),
        ("The vote was set for Sunday but was put off.", "2013-03-17"),
        ("The vote had been scheduled for Sunday.", "2013-03-17"),
        ("He was held in the 2011 police sweep.", "2011"),
        ("It fell in the '80s.", "1980/1989"),
        ("It fell this century.", "2000/2099"),
        ("It fell in the last year.", "2012/2013"),
        ("On Friday it fell.", "2013-03-15"),
        ("It fell on Tuesday last week.", "2013-03-12"),
        ("It fell last night.", "2013-03-19"),
        ("It fell the day before yesterday.", "2013-03-18"),
        ("It fell on March 5.", "2013-03-05"),
        ("It fell on Dec. 5.", "2012-12-05"),
        ("It will open on the 5th of January.", "2014-01-05"),
        ("It fell on Friday, 5 June 1998.", "1998-06-05"),
        ("It fell on 2001-09-11.", "2001-09-11"),
        ("It fell on 25/12/2004.", "2004-12-25"),
        ("It fell on New Year’s Eve.", "2012-12-31"),
        ("It fell in June.", "2012-06"),
        ("It is expected to open in June.", "2013-06"),
        ("It fell in May last year.", "2012-05"),
        ("It fell last March.", "2012-03"),
        ("It fell in December of 384, he wrote.", "0384-12"),
        ("It fell last month.", "2013-02"),
        ("It fell in 1998.", "1998"),
        ("It fell two years ago.", "2011"),
        ("It fell twenty-one days ago.", "2013-02-27"),
        ("It fell earlier this week.", "2013-03-18/2013-03-24"),
        ("It fell over the weekend.", "2013-03-16/2013-03-17"),
        ("It fell last summer.", "2012-06/2012-08"),
        ("It fell in the winter of 1941.", "1941-12/1942-02"),
        ("It fell in the third quarter.", "2012-07/2012-09"),
        ("It fell in the first half of 2009.", "2009-01/2009-06"),
        ("It fell in the late 1990s.", "1990/1999"),
        ("It fell in the past three days.", "2013-03-17/2013-03-20"),
        ("It fell from 2001 to 2005.", "2001/2005"),
        ("It fell in 1998–99.", "1998/1999"),
        ("It fell between December and March 2005.", "2004-12/2005-03"),
        ("It fell on 9–12 May 2010.", "2010-05-09/2010-05-12"),
        ("It fell from Saturday to Monday.", "2013-03-16/2013-03-18"),
        ("İİ fell on\xa0March\n5.", "2013-03-05"),
        ("It fell several years ago.", None),
        ("It fell more than two years ago.", None),
        ("It fell on 4/11/2007.", None),
        ("It fell on February 30, 2001.", None),
        ("It fell in 221 BC.", None),
    ],
)
def test_an_expression_has_its_value_and_no_more_precision(text, value):
    assert values(text) == [value]


@pytest.mark.parametrize(
    "text",
    [
        "About 2000 soldiers marched.",
        "An army of 1500 men came.",
        "The 2000 police officers ran a 1950 m race.",
        "The Boeing 2707 and Windows 2000 failed.",
        "It cost $1999 and rose by 1250 points.",
        "Theresa May spoke, and they may march.",
        "USA Today and the Sunday Times agreed.",
        "He watched the fall of Kabul.",
        "He scored in the third quarter of the game.",
        "They meet every Monday.",
        "It was his last year in office.",
        "He left two days after the vote.",
    ],
)
def test_lookalikes_are_not_times(text):
    assert values(text) == []


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("2013-03", [None, "2013-02", "2012", "2012-06-05", "1998"]),
        ("2013", [None, None, "2012", None, "1998"]),
        (None, [None, None, None, None, "1998"]),
    ],
)
def test_a_rough_date_anchors_only_what_it_settles(date, expected):
    text = "It fell on Monday, as it did last month and last year. It sank on June 5, as in 1998."
    assert values(text, date) == expected


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("He died on Sunday after he was stabbed on Wednesday.", 13),
        ("After he was stabbed on Wednesday, he died on Sunday.", 13),
        ("He was arrested on Wednesday and released on Friday.", 13),
        ("He was stabbed on Wednesday, police said on Sunday.", 13),
        ("The toll from Wednesday's quake rose to 56 on Friday.", 13),
        ("He died on Wednesday after he was stabbed on Sunday.", 20),
        ("He was held on Sunday after a chase and charged on Wednesday.", 20),
        ("He was held on Wednesday and will be charged on Friday.", 20),
        ("Police said on Wednesday that he was held and released on Friday.", 20),
        ("He quit on Wednesday after he said on Friday that he would stay.", 20),
        ("He said on Friday that he was ill, and quit on Wednesday.", 20),
    ],
)
def test_todays_weekday_is_last_weeks_if_another_past_day_follows_it(text, day):
    assert f"2013-03-{day}" in values(text)


def test_a_history_goes_on_from_its_own_dates():
    text = (
        "The siege of Orm was the last battle of the war. It began on 28 December 1862. "
        "The next day the walls fell. On January 3 the town burned. Later that year it was "
        "rebuilt, under the 1763 charter. In May it flooded. Today it is a museum."
    )
    expected = ["1862-12-28", "1862-12-29", "1863-01-03", "1863", "1763", "1863-05", None]
    assert values(text) == expected


def test_news_follows_an_old_story_and_comes_back():
    text = "He was freed on Monday. He fled on 2 June 1998 and was caught on July 4.\n"
    text += "He appealed on January 7."
    assert values(text) == ["2013-03-18", "1998-06-02", "1998-07-04", "2013-01-07"]


@pytest.mark.parametrize(
    ("head", "value"),
    [
        ("Dam bursts\nMarch 20, 2013\n", "2013-03-18"),
        ("KABUL, 20 March 2013 (Reuters) - ", "2013-03-18"),
        ("Published: Wednesday, March 20, 2013 at 9:56 AM\n", "2013-03-18"),
        ("On March 20, 2013, a dam was built. ", None),
        ("Ann Lee (20 March 2013 – 2 May 2014) lived here. ", None),
        ("March 20, 2013\nA dam is built.\nMay 2, 2014\n", None),
    ],
)
def test_a_dateline_stands_in_for_the_date(head, value):
    assert values(head + "It fell on Monday.", None)[-1] == value


def test_the_records_date_outranks_a_dateline_unless_that_narrows_it():
    text = "March 20, 2013\nIt fell yesterday."
    assert values(text, "2015-01-02") == ["2015-01-01"]
    assert values(text, "2013-03") == ["2013-03-19"]


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(0, 6))
def test_tense_picks_the_nearest_weekday_on_its_side(today, days):
    for verb, day in ("fell", today - timedelta(days)), ("will open", today + timedelta(days)):
        assert values(f"It {verb} on {day:%A}.", str(today)) == [str(day)]


PIECES = "last next the that in from to and - , . of ago later will fell 0 5 31 999 1000 1998 2199 "
PIECES += "1990s February May Monday day days year decades winter quarter first BC AD 9pm \n"


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=14), st.none() | st.dates().map(str))
def test_any_words_give_ordered_spans_and_real_periods(words, date):
    times = Timeline(Document("d", " ".join(words), date)).times
    offsets = [offset for each in times for offset in (each.start, each.end)]
    assert offsets == sorted(offsets)
    assert all(bounds(str(each.period)) for each in times if each.period)
