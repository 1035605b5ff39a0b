"""Which date an event gets, and which links the dates veto."""

import pickle
import re
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import Ontology
from ontokit.corpus import Argument, Document, Event, Place, Relation, split_sentences
from ontokit.population.times import Times

TODAY, TUESDAY = "2013-03-20", "2013-03-19"
MARK = re.compile(r"\[([?]?)(.+?)\]|\{(\d)(.+?)\}")


@pytest.fixture(scope="module")
def stage():
    return pickle.loads(pickle.dumps(Times(Ontology.load("ontoevent"))))


def marked(source, date=TODAY):
    """`[word]` is an event, and `[?word]` one that did not happen. `{0text}` is event 0's time."""
    text, triggers, times = "", [], []
    for number, part in enumerate(re.split(r"(\[.+?\]|\{.+?\})", source)):
        if number % 2:
            doubt, trigger, owner, words = MARK.fullmatch(part).groups()
            part = trigger or words
            span = len(text), len(text) + len(part)
            if trigger:
                triggers.append((span, part, "other" if doubt else "actual"))
            else:
                times.append((int(owner), Argument("time", *span, part, confidence=0.9)))
        text += part
    sentences = split_sentences(text)
    events = tuple(
        Event(
            f"e{number}",
            *span,
            trigger,
            trigger.title(),
            realis,
            sentence=next(each for each in sentences if span[0] < each[1]),
            arguments=tuple(each for owner, each in times if owner == number) or None,
        )
        for number, (span, trigger, realis) in enumerate(triggers)
    )
    return Document("d", text, date, events=events)


def dates(document):
    """Each event's time, after a `~` if it comes from the story."""
    marks = {"stated": "", "story": "~"}
    return [each.time and marks[each.time_basis] + each.time for each in document.events]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Rebels [killed] 14 people in Goma on {0Tuesday}.", [TUESDAY]),
        ("Rebels [killed] 14 people in Goma on Tuesday.", [TUESDAY]),
        ("They agreed to [?meet] on {0Friday}.", ["2013-03-22"]),
        ("He [resigned] after Tuesday's deadly [bombing].", [None, TUESDAY]),
        ("The 1998 [bombing] [killed] 200.", ["1998", "~1998"]),
        ("It was [hit] {0late Monday and early Tuesday}.", [f"2013-03-18/{TUESDAY}"]),
        ("They [agreed] on {0Monday} to meet.", ["2013-03-18"]),
        ("A fire in Italy [killed] five, police said.", [f"~{TODAY}"]),
        ("Ito, who was [elected] in {02010}, is said to have left {0yesterday}.", ["2010"]),
        ("They invaded in {0May 2011}, and thousands have [died].", [None]),
        ("It was founded in {01998} and [sold] to Acme {0two years later}.", ["2000"]),
        ("He was [convicted] of the {01998} [bombing].", [None, "1998"]),
        ("A star of the {01950s} has [died].", [None]),
        ("They [pardoned] the former leader Ito ({01990-2000}).", [None]),
        ("He fought in the [war] ({01990-2000}).", ["1990/2000"]),
        ("Both face [arraignment] {0Thursday}.", ["2013-03-21"]),
        ("It is to be signed and [?ratified] on {0December 2}.", ["2013-12-02"]),
        ("He will sign a [deal] with the Armed Forces on {0November 26}.", ["2013-11-26"]),
        ("On {0May 2, 2011}, police said that rebels had [attacked].", [None]),
        ("It was the worst since {0May 1}, when a bomb [exploded].", ["2012-05-01"]),
        ("Shares [fell] on {0Tuesday} to their lowest since {01997}.", [TUESDAY]),
        ("Police said on {0Tuesday} that rebels [attacked] Goma.", [None]),
        ("Rebels [attacked] Goma, police [said] on {0Tuesday}.", [None, TUESDAY]),
        (
            "It [hit] the United States on {0Tuesday}. It [killed] two.",
            [TUESDAY, f"~{TUESDAY}"],
        ),
        (
            "The [death] toll from Monday's [quake] rose on {0Tuesday}.",
            ["~2013-03-18", "2013-03-18"],
        ),
        (
            "Two [died] on {0Friday}, police said on Monday. One was [held] {1the next day}.",
            ["2013-03-15", "2013-03-16"],
        ),
        ("The toll rose to 56 on {0Tuesday}, with 300 [injured].", [None]),
        ("Police on Tuesday buried a man [shot] on {0Friday}. Webb [died].", ["2013-03-15", None]),
        ("The [?hearing] was scheduled for {0Friday}.", ["2013-03-22"]),
        ("They [agreed] on {0Tuesday} to [?buy] it in {1February}.", [TUESDAY, "2014-02"]),
        ("They promised to [?vote] in {0November}.", ["2013-11"]),
        ("He vanished in a {02011} police [sweep].", ["2011"]),
        ("Rebels have launched an [attack] on Goma.", [f"~{TODAY}"]),
        ("It was [hit] in {01998 and 2004}.", [None]),
        ("It was [hit] during {0the war}, police said.", [None]),
        ("A bomb [exploded] on {0Tuesday}, [killing] five.", [TUESDAY, f"~{TUESDAY}"]),
        ("Five were [killed] in a [blast] in {01998}.", ["1998", "~1998"]),
        ("Dam [bursts]\nA dam has [collapsed] in Laos.", [f"~{TODAY}"] * 2),
        ("Dam [bursts]\nA dam [collapsed] on {1Tuesday}.", [f"~{TUESDAY}", TUESDAY]),
        ("Ten people are [killed] in a [bombing] in Kabul.", [f"~{TODAY}"] * 2),
        ("Rebels [attacked] Goma, officials [said].", [f"~{TODAY}"] * 2),
        ("Rebels [attacked] on {0Tuesday}. They [burned] a school.", [TUESDAY, f"~{TUESDAY}"]),
        ("It was [bombed] in {01998}, he said today. The [bombing] failed.", ["1998", "~1998"]),
        ("Rebels [attacked] on {0Tuesday}. They may [?return].", [TUESDAY, None]),
        ("Rebels [attacked] on {0Tuesday}. Nobody was [?hurt].", [TUESDAY, None]),
        ("Ten were [killed] in [clashes] on Tuesday.", [f"~{TUESDAY}", TUESDAY]),
        ("Ten were [killed] on {0Tuesday} in [clashes].", [TUESDAY, f"~{TUESDAY}"]),
        ("Ten were [killed] on {0Tuesday} in the [war].", [TUESDAY, None]),
        ("He was held for the {01998} [bombing] that [killed] 200.", ["1998", "~1998"]),
        ("It heard [shots] at {02130 (BST)}.", [None]),
        ("It heard [shots] around {02130}.", [None]),
        ("It heard [shots] at {01930} on the road.", [None]),
        ("He was convicted of [stabbing] a man in {01999}.", ["1999"]),
        (
            "Rebels [attacked] on {0Tuesday} after a man died on Friday. They [burned] a school.",
            [TUESDAY, f"~{TUESDAY}"],
        ),
        ("The army [attacked] the town. The rebels [fled].", [None, None]),
        ("Orm is a town in Norway. It has [grown], and its port is [rebuilt].", [None, None]),
    ],
)
def test_an_event_is_dated_by_its_words_or_its_story(stage, source, expected):
    assert dates(stage.apply(marked(source))) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It ended on {0Tuesday}, a day after the United States [sanctioned] it.", ["2013-03-18"]),
        ("It ended on Tuesday, a week after a [slide] [killed] 45.", ["2013-03-10/2013-03-14"] * 2),
        ("It ended on {0Tuesday}, two months after he had [fled].", ["2013-01"]),
        ("It ended on {0Tuesday}, a day before the [?vote].", [TODAY]),
        ("Three days after he [fled], police [held] him on {1Tuesday}.", ["2013-03-16", TUESDAY]),
        ("It fell on Tuesday. It came a day after a drone [killed] three.", ["~2013-03-18"]),
        ("It ended on {0Tuesday}, days after he [fled].", [None]),
        ("It ended on {0Tuesday}, more than a week after he [fled].", [None]),
        ("It ended on {0Tuesday}, a week after he [fled] on {0March 11}.", ["2013-03-11"]),
        ("It ended in {02011}, a day after he [fled].", [None]),
        ("It ended on {0Tuesday}, a day after he was held for the [bombing].", [None]),
        ("It ended on {0Tuesday}, a day after they held the man who [bombed] it.", [None]),
        ("Police said on Tuesday that he died, a day after he was [shot].", [None]),
        ("On Tuesday he was given five years after he [stabbed] a man.", [None]),
    ],
)
def test_a_time_is_counted_from_the_main_clause(stage, source, expected):
    assert dates(stage.apply(marked(source))) == expected


def test_a_known_noun_and_its_verb_have_the_date_of_the_one_event_of_its_type(stage):
    document = marked(
        "A bomb [exploded] on {0Monday}. Aid came on Tuesday. The [blast] [killed] 12."
    )
    assert dates(stage.apply(document)) == ["2013-03-18", None, None]
    first, blast, killed = document.events
    document = replace(document, events=(first, replace(blast, type=first.type), killed))
    assert dates(stage.apply(document)) == ["2013-03-18", "~2013-03-18", "~2013-03-18"]


def test_a_date_that_may_be_of_the_agreement_or_of_the_deed_is_near_or_unknown(stage):
    def dated(month):
        document = marked(f"They [agreed] to [?buy] it in {{0{month}}}.")
        agreed, buy = document.events
        events = agreed, replace(buy, arguments=agreed.arguments)
        return dates(stage.apply(replace(document, events=events)))

    assert dated("January") == ["2013-01", "2013-01"]
    assert dated("May") == [None, "2013-05"]
    assert dated("September") == [None, None]


@pytest.mark.parametrize("limit", ["since", "by", "until", "before", "after"])
def test_a_limit_is_not_the_time_of_the_event(stage, limit):
    for time_words in f"{limit} {{0March 5}}", f"{{0{limit} the end of 2012}}":
        assert dates(stage.apply(marked(f"Rebels have [attacked] it {time_words}."))) == [None]


@pytest.mark.parametrize(
    "recalled",
    [
        "Police on Tuesday arrested the man who [bombed] the embassy.",
        "A court on Tuesday jailed a man for the [bombing]. The [blast] [killed] 224 people.",
        "Kenya marks the anniversary of the [bombing]. A truck [exploded] at the gate.",
        "A man was held on Tuesday. In 1998 he was in Nairobi. He [bombed] the embassy.",
        "A man was held on Tuesday. He had [bombed] the embassy.",
        "A man was held on Tuesday. He previously [bombed] an embassy.",
        "A man was held on Tuesday. His group has [bombed] ten embassies.",
        'A man was held on Tuesday. "I [bombed] it," he wrote.',
        "A man [convicted] of murder has escaped.",
        # The role head may give the sentence's time to each of its events.
        "He was jailed on {0Tuesday} for [bombing] the embassy.",
        "The trial of a man accused of the [bombing] starts {0today}.",
        "Police on {0Tuesday} arrested the man who [bombed] the embassy.",
        "The man who [shot] him was freed on {0Tuesday}. He [killed] him at home.",
        "Jean Bemba died on Tuesday. His men [attacked] Bangui.",
        "Gunmen raided it on Tuesday. The group has [killed] many. It [kidnapped] 276 girls.",
        "He was charged {0Tuesday} with [murder].",
        "He was held on {0Tuesday} on suspicion of kidnapping and [murder].",
        "He was jailed in {02010} for the [bombing].",
        "She resigned on {0Tuesday} following the [collapse] of a bridge.",
        "A guard was [shot] in the yard, a court heard.",
        "Prosecutors said on {0Tuesday} that he [bombed] the embassy.",
        "Japan on Tuesday issued a report on Fukushima. The [tsunami] [killed] 18,000 people.",
        "Japan on Tuesday issued a report on Fukushima. The [tsunami] struck, [killing] many.",
        "Kenyans on Tuesday mourned the U.S. embassy [bombing]. A truck [exploded] at the gate.",
        "Police on Tuesday named a man shot last week. Carl Webb, 40, [died] at the scene.",
        "The sheriff on Tuesday said both [died] from a gunshot wound.",
        "The [death] toll from the [earthquake] rose to 56 on {0Tuesday}.",
        "The number of people [killed] rose to 56 on {0Tuesday}.",
        "The landslide has now [killed] 33 people, officials said on Tuesday.",
        "Floods have now [killed] 33 people.",
    ],
)
def test_a_recalled_event_never_gets_the_date_of_the_news(stage, recalled):
    assert set(dates(stage.apply(marked(recalled)))) == {None}


@pytest.mark.parametrize(
    "source",
    [
        "He was [held] on {0Tuesday} for the [homicide].",
        "He was [convicted] of [arson] in {02005}.",
    ],
)
def test_a_crime_loses_the_time_words_of_the_arrest_unless_they_are_a_label(stage, source):
    document = marked(source)
    verb, crime = document.events

    def crime_with(confidence):
        lent = replace(crime, arguments=(replace(verb.arguments[0], confidence=confidence),))
        return stage.apply(replace(document, events=(verb, lent))).events[1]

    assert (crime_with(0.9).time, crime_with(0.9).arguments) == (None, ())
    assert crime_with(None).time == stage.apply(document).events[0].time


def test_two_events_of_one_kind_do_not_share_a_date(stage):
    source = "An [attack] on {0Tuesday} hit Goma. A similar [attack] hit Beni. The [attack] failed."
    assert dates(stage.apply(marked(source))) == [TUESDAY, None, None]
    document = marked("An [attack] on {0Tuesday} hit Goma. The [attack] in Beni failed.")
    places = Place("Goma", 216281), Place("Beni", 219057)
    events = (replace(e, place=place) for e, place in zip(document.events, places, strict=True))
    assert dates(stage.apply(replace(document, events=tuple(events)))) == [TUESDAY, None]


def test_a_given_time_is_kept_and_a_second_run_changes_nothing(stage):
    document = marked("A bomb [exploded] on {0Tuesday}, [killing] five. It [burned] today.")
    own, *others = document.events
    found = stage.apply(replace(document, events=(replace(own, time="1999-01"), *others)))
    assert (found.events[0].time, found.events[0].time_basis) == ("1999-01", None)
    assert [each.time for each in found.events[1:]] == ["1999-01", TODAY]
    assert stage.apply(found) == found
    in_weeks = replace(document, events=(replace(own, extra={"time": "2013-W12"}),))
    assert stage.apply(in_weeks) == in_weeks


@pytest.mark.parametrize(
    ("link", "is_kept"),
    [
        (Relation("e0", "e1", "before", 0.9), False),
        (Relation("e0", "e1", "cause", 0.9), False),
        (Relation("e1", "e0", "causedBy", 0.9), False),
        (Relation("e1", "e0", "equal", 0.9), False),
        (Relation("e0", "e1", "after", 0.9), True),
        (Relation("e0", "e1", "causal", 0.9), True),
        (Relation("e0", "e2", "before", 0.9), True),  # May 2005 is within 2005.
        (Relation("e0", "e1", "before"), True),  # a user's label
    ],
)
def test_stated_dates_veto_the_links_that_contradict_them(stage, link, is_kept):
    document = marked("It [sank] in {02005}. It [burned] in {12001}. It [fell] in {2May 2005}.")
    assert stage.apply(replace(document, relations=(link,))).relations == (link,) * is_kept


def test_a_relation_of_the_users_is_vetoed_through_its_axioms(tmp_path):
    path = tmp_path / "own.ttl"
    path.write_text(
        """@prefix ok: <urn:ontokit:core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix : <urn:own#> .
        <urn:own> a owl:Ontology ; owl:imports <urn:ontokit:core> .
        :Sinking a owl:Class ; rdfs:subClassOf ok:Event .
        :avenges a owl:ObjectProperty ; rdfs:subPropertyOf ok:after ."""
    )
    links = Relation("e0", "e1", "avenges", 0.5), Relation("e1", "e0", "avenges", 0.9)
    document = replace(marked("It [sank] in {02005}. It [burned] in {12001}."), relations=links)
    assert Times(Ontology.load(path)).apply(document).relations == links[:1]


@given(
    st.lists(st.none() | st.integers(2001, 2004), min_size=6, max_size=6),
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.floats(0.1, 1)), max_size=12),
)
def test_no_chain_of_kept_links_runs_back_in_time(stage, years, pairs):
    events = tuple(Event(str(n), n, n + 1, "x", time=y and str(y)) for n, y in enumerate(years))
    links = tuple(Relation(str(a), str(b), "before", score) for a, b, score in pairs)
    kept = stage.apply(Document("d", "x" * 6, events=events, relations=links)).relations
    paths = {(int(each.head), int(each.tail)) for each in kept}
    for middle in range(6):
        paths |= {(a, d) for a, b in paths for c, d in paths if b == c == middle}
    assert not any(years[a] and years[b] and years[a] > years[b] for a, b in paths)
    if len(set(filter(None, years))) < 2:
        assert kept == links


def test_the_cost_is_linear_even_in_one_endless_sentence(stage):
    def seconds(count):
        part = "rebels attacked on Monday and in 1998 the attack failed and "
        starts = [len(part) * n + at for n in range(count) for at in (7, 42)]
        sentence = 0, len(part) * count
        events = tuple(Event(str(at), at, at + 6, "attack", sentence=sentence) for at in starts)
        started = time.process_time()
        stage.apply(Document("d", part * count, TODAY, events=events))
        return time.process_time() - started

    assert seconds(1000) < 25 * seconds(100) + 0.05
