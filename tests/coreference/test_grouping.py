import random
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.coreference import Grouping, explain, group, grouping, summarise
from ontokit.coreference.words import usages
from ontokit.corpus import Argument, Document, Event, Place

US = Place("United States", 6252001, "US")
DAYTON = Place("Dayton", 4509884, "US", 39.76, -84.19, (US,))
TOLEDO = Place("Toledo", 5174035, "US", 41.66, -83.56, (US,))

WORDINGS = [
    "A gunman shot two cashiers at a pharmacy {} during a robbery, the sheriff said.",
    "Two pharmacy cashiers were shot {} by a gunman in a robbery.",
    "The sheriff is hunting the robbery gunman who shot two cashiers {} at their pharmacy.",
]
WIRE = (
    "A ferry sank off the island of Sulawesi after its engine flooded in heavy seas, the harbour "
    "master said. Fishermen rescued forty passengers from rafts, and divers searched the wreck."
)


def document(name, text, *triggers, date=None, **fields):
    starts = sorted((text.index(trigger), trigger) for trigger in triggers)
    events = (Event(f"e{at}", at, at + len(word), word, **fields) for at, word in starts)
    return Document(name, text, date, events=tuple(events))


def shooting(name, wording=0, where="", realis="actual", **fields):
    text = WORDINGS[wording].format(where)
    return document(name, text, "shot", type="Attack", realis=realis, **fields)


def wire(name, text=WIRE, date="2024-05-01"):
    return document(name, text, "sank", "rescued", "searched", date=date, realis="actual")


def key(each, number=0):
    return each.id, each.events[number].start, each.events[number].end


def grouped(documents, **options):
    return group(map(summarise, documents), **options)


def names(documents, **options):
    return ["".join(k[0] for k in keys) for keys in grouped(documents, **options).clusters()]


def test_reports_of_one_shooting_are_one_event_and_independent():
    reports = [shooting(name, number) for number, name in enumerate("abc")]
    assert names(reports) == ["abc"]
    assert grouped(reports).originals == {}


@pytest.mark.parametrize("wording", [0, 1])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"place": DAYTON, "where": "in Dayton"}, {"place": TOLEDO, "where": "in Toledo"}),
        ({"place": DAYTON}, {"place": TOLEDO}),
        ({"time": "2024-05-01"}, {"time": "2024-05-09"}),
        ({"time": "2024-05"}, {"time": "2024-06"}),
        ({"date": "2024-05-01"}, {"date": "2024-05-09"}),
        ({"realis": "actual"}, {"realis": "other"}),
    ],
)
def test_other_towns_weeks_and_plans_stay_apart_however_alike_the_words(ours, theirs, wording):
    assert names([shooting("a", **ours), shooting("b", wording, **theirs)]) == ["a", "b"]


def test_a_county_may_hold_a_town_near_its_point_but_not_another_county():
    county = Place("Montgomery County", 4518598, "US", 39.75, -84.35, (US,))
    greene = Place("Greene County", 4513417, "US", 39.69, -84.0, (US,))
    for other, expected in (DAYTON, ["ab"]), (TOLEDO, ["a", "b"]), (greene, ["a", "b"]):
        assert names([shooting("a", place=county), shooting("b", 1, place=other)]) == expected


def test_a_suburb_is_its_city_only_if_a_report_names_both():
    kettering = Place("Kettering", 4515843, "US", 39.69, -84.17, (US,))
    city = shooting("a", 0, "in Dayton", place=DAYTON)
    for where, place, expected in (
        ("in Kettering, outside Dayton,", kettering, ["ab"]),
        ("in Kettering", kettering, ["a", "b"]),
        ("in Toledo, far from Dayton,", TOLEDO, ["a", "b"]),
    ):
        assert names([city, shooting("b", 1, where, place=place)]) == expected


def test_two_near_places_stay_apart_if_one_report_has_an_event_in_each():
    kettering = Place("Kettering", 4515843, "US", 39.69, -84.17, (US,))
    text = f"{WORDINGS[0].format('in Dayton')} {WORDINGS[1].format('in Kettering')}"
    starts = text.index("shot"), text.rindex("shot")
    events = (
        Event(f"e{at}", at, at + 4, "shot", "Attack", place=place)
        for at, place in zip(starts, (DAYTON, kettering), strict=True)
    )
    both = Document("a", text, events=tuple(events))
    assert names([both, shooting("b", 2, "in Dayton", place=DAYTON)]) == ["ab", "a"]


@pytest.mark.parametrize(
    ("word", "same", "other"),
    [
        ("homicide", "dead", "injured"),
        ("arrested", "in custody", "charged"),
        ("quake", "tremor", "tsunami"),
    ],
)
def test_a_trigger_is_nearer_to_a_word_for_its_event_than_to_one_for_the_next(word, same, other):
    ours, theirs, next_event = usages([word, same, other])
    assert ours @ theirs > ours @ next_event


def test_towns_that_no_gazetteer_knows_stay_apart():
    def report(name, town):
        found = shooting(name, where=f"in {town}")
        start = found.text.index(town)
        place = Argument("place", start, start + len(town), town)
        return replace(found, events=(replace(found.events[0], arguments=(place,)),))

    assert names([report("a", "Quillby"), report("b", "Harnock")]) == ["a", "b"]


@pytest.mark.parametrize(
    ("ours", "vague", "theirs"),
    [
        ({"place": DAYTON}, {}, {"place": TOLEDO}),
        ({"place": DAYTON}, {"place": US}, {"place": TOLEDO}),
        ({"time": "2024-05-01"}, {"time": "2024-05"}, {"time": "2024-05-20"}),
        ({"date": "2024-05-01"}, {}, {"date": "2024-05-20"}),
        ({"realis": "actual"}, {"realis": None}, {"realis": "other"}),
    ],
)
@pytest.mark.parametrize("wordings", [(0, 2, 1), (0, 0, 0)])
def test_a_vague_mention_joins_one_of_two_events_and_never_both(ours, vague, theirs, wordings):
    reports = zip("avb", wordings, (ours, vague, theirs), strict=True)
    found = names([shooting(name, wording, **fields) for name, wording, fields in reports])
    assert found in (["av", "b"], ["a", "bv"])


def test_a_later_report_that_gives_the_date_joins_the_first():
    first = shooting("a", date="2024-05-01")
    assert names([first, shooting("b", 1, date="2024-07-01", time="2024-05-01")]) == ["ab"]


def test_a_name_joins_the_news_of_different_weeks_only_if_it_is_the_patients():
    def reports(victim):
        for name, wording, date in ("a", 0, "2024-05-01"), ("b", 1, "2024-06-01"):
            text = f"{WORDINGS[wording].format('')} Ask Anselm Balderrama. {WIRE}"
            found = document(name, text, "shot", date=date)
            start = found.text.index("Anselm")
            who = "Anselm Balderrama"
            patient = Argument("patient", start, start + len(who), who, 1, who, "person")
            own = replace(found.events[0], type="Attack", arguments=(patient,) if victim else ())
            yield replace(found, events=(own,))

    assert names(reports(victim=False)) == ["a", "b"]
    assert names(reports(victim=True)) == ["ab"]


def test_like_stories_stay_apart_if_their_reports_keep_naming_other_people():
    class Sure:
        """Each pair of reports is alike enough, and those in the same words come first."""

        threshold = 0.25

        def __call__(self, features):
            return 0.5 + 0.4 * features["same word"]

    def reports(ids, trigger, player, aside=""):
        for name, wording in zip(ids, WORDINGS, strict=False):
            text = f"Police {trigger} {player}. {wording.format('')} {aside}"
            yield document(name, text, trigger, type="Arrest")

    first = list(reports("abc", "arrested", "Jackson"))
    for second, expected in (
        (reports("xyz", "detained", "Williams"), ["abc", "xyz"]),
        (reports("xyz", "detained", "Williams", "Jackson was held in May."), ["abc", "xyz"]),
        (reports("xyz", "detained", "Vincent Jackson"), ["abcxyz"]),
        (reports("xy", "detained", "Williams"), ["abcxy"]),
    ):
        assert names([*first, *second], scorer=Sure()) == expected


def test_a_report_does_not_tell_of_what_happened_after_it():
    later = shooting("b", 1, date="2024-05-04", time="2024-05-04")
    assert names([shooting("a", date="2024-05-01"), later]) == ["a", "b"]


def test_a_generic_mention_is_in_no_cluster_unless_a_user_says_so():
    reports = [shooting("a"), shooting("b", realis="generic")]
    assert names(reports) == ["a"]
    assert names(reports, together=[list(map(key, reports))]) == ["ab"]


def test_reprints_and_updates_are_traced_to_the_earliest_version():
    update = WIRE.replace("forty", "sixty") + " The search will go on at dawn."
    copies = [wire("reprint", f"JAKARTA (AP) - {WIRE}", "2024-05-02"), wire("wire")]
    copies.append(wire("update", update, "2024-05-02"))
    found = grouped(copies)
    assert found.originals == {"reprint": "wire", "update": "wire"}
    assert list(map(len, found.clusters())) == [3, 3, 3]


def test_another_agency_makes_a_copy_and_another_subject_does_not():
    texts = {"a": f"Reuters - {WIRE}", "b": f"Antara News - {WIRE}"}
    texts["c"] = WIRE.replace("Sulawesi", "Mindanao")
    assert list(grouped([wire(*each) for each in texts.items()]).originals) in (["a"], ["b"])


def test_new_figures_in_yesterdays_words_are_another_tally_and_no_copy():
    text = (
        "The health ministry reports {} new cholera infections in the past day, as clinics in the "
        "flooded delta villages run short of clean water, beds and trained nurses."
    )
    days = ("a", 412, "2024-05-01"), ("b", 530, "2024-05-02"), ("c", 412, "2024-05-02")
    tallies = [document(name, text.format(n), "infections", date=day) for name, n, day in days]
    assert grouped(tallies[:2]).originals == {}
    assert grouped(tallies[::2]).originals == {"c": "a"}


def test_many_copies_are_one_source_of_each_event():
    found = grouped([wire(str(number), f"{WIRE} Edition {number}.") for number in range(300)])
    assert list(map(len, found.clusters())) == [300, 300, 300]
    assert len(found.originals) == 299


def test_a_long_document_is_grouped_across_its_passages():
    text = " ".join([WORDINGS[0].format("")] * 400)
    starts = [at for at in range(len(text)) if text.startswith("shot", at)]
    events = tuple(Event(f"e{at}", at, at + 4, "shot") for at in starts)
    summary = summarise(Document("long", text, events=events))
    assert len(summary.passages) > 1
    assert list(map(len, group([summary]).clusters())) == [400]


def test_decisions_prevail_and_a_separation_over_a_merge():
    a, b, c = (shooting(name, number) for number, name in enumerate("abc"))
    reports = [a, b, c, other := document("d", WIRE, "sank")]
    assert names(reports, apart=[([key(a)], [key(b), key(c)])]) == ["a", "bc", "d"]
    assert names(reports, apart=[[[key(each)] for each in (a, b, c)]]) == ["a", "b", "c", "d"]
    merge = [[key(a), key(other), ("gone", 0, 1)]]
    assert names(reports, together=merge) == ["abcd"]
    assert "d" in names(reports, together=merge, apart=[([key(a)], [key(other)])])
    assert names([wire("a"), wire("b")], apart=[([key(wire("a"))], [key(wire("b"))])])[0] == "a"


def test_a_chain_leads_from_one_mention_to_the_other_with_its_evidence():
    reports = {name: shooting(name, number, place=DAYTON) for number, name in enumerate("ab")}
    reports["c"], reports["d"] = document("c", WIRE, "sank"), document("d", "It rained.", "rained")
    a, b, c, d = map(key, reports.values())
    found = grouped(reports.values(), together=[[b, c]])
    similar, decided = found.chain(a, c)
    assert (similar.first, similar.second, decided.first, decided.second) == (a, b, b, c)
    assert decided.reason == "decision"
    phrases = explain(similar, reports["a"], reports["b"])
    assert {"the same trigger word", "the same place, Dayton"} <= set(phrases)
    assert any("pharmacy" in phrase for phrase in phrases)
    assert found.chain(a, d) is None


def test_only_the_story_of_a_new_document_is_scored_again(monkeypatch):
    old = [shooting("a"), wire("w"), wire("x")]
    kept = msgspec.msgpack.decode(msgspec.msgpack.encode(grouped(old)), type=Grouping)
    seen, real = [], grouping.Batch

    def watched(stories, sides):
        seen.extend(part.summary.id for story in stories for part in story.parts)
        return real(stories, sides)

    monkeypatch.setattr(grouping, "Batch", watched)
    grouped([*old, shooting("b", 1)], previous=kept)
    assert sorted(seen) == ["a", "b"]


reports = st.builds(
    shooting,
    st.just(""),
    st.integers(0, 2),
    realis=st.sampled_from(["actual", "actual", "other", "generic", None]),
    place=st.sampled_from([None, US, DAYTON, TOLEDO]),
    date=st.sampled_from([None, "2024-05-01", "2024-05-03", "2024-06"]),
    time=st.sampled_from([None, "2024-05-01", "2024-04-20", "2024"]),
)


@settings(max_examples=20)
@given(st.lists(reports | st.just(wire("")), max_size=9), st.integers(0, 9))
def test_the_result_depends_on_the_documents_alone_and_breaks_no_rule(documents, cut):
    documents = [replace(each, id=str(number)) for number, each in enumerate(documents)]
    fresh, part = grouped(documents), grouped(documents[:cut])
    shuffled = random.Random(cut).sample(documents, len(documents))
    assert grouped(shuffled, previous=part) == fresh
    assert grouped(documents[:cut], previous=fresh) == part
    for keys in fresh.clusters():
        events = [documents[int(name)].events[0] for name, _, _ in keys]
        assert not {DAYTON, TOLEDO} <= {each.place for each in events}
        assert not {"actual", "other"} <= {each.realis for each in events}
        assert not {"2024-05-01", "2024-04-20"} <= {each.time for each in events}


@settings(max_examples=25)
@given(st.text(st.sampled_from("aA é1.,\n…中İ\x1c²"), min_size=1, max_size=20), st.data())
def test_any_text_and_spans_give_every_mention_one_cluster(text, data):
    starts = data.draw(st.sets(st.integers(0, len(text) - 1)))
    events = tuple(Event(f"e{at}", at, at + 1, text[at]) for at in starts)
    found = grouped([Document(name, text, events=events) for name in "ab"]).clusters()
    assert sorted(k for keys in found for k in keys) == [
        (name, at, at + 1) for name in "ab" for at in sorted(starts)
    ]
