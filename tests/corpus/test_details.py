"""Arguments, times, places and clusters in users' files."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.corpus import Argument, Document, Event, Mention, Place, read_corpus
from ontokit.corpus.periods import bounds
from ontokit.errors import CorpusError

TEXT = "Rebels killed 14 people in Goma"
REBELS = {"role": "agent", "start": 0, "end": 6}


def read(**fields):
    [document] = read_corpus([{"text": TEXT, "events": [{"start": 7, "end": 13, **fields}]}])
    return document.events[0]


def test_the_fields_are_read_and_completed():
    event = read(
        arguments=[{**REBELS, "count": "3", "entity": "M23 group", "kind": "Organization", "n": 1}],
        time="2026-03/2026-04-02",
        place={"name": "Goma", "geonames": 216281.0, "country": "cd", "within": [{"name": "Kivu"}]},
        cluster=7,
    )
    [rebels] = event.arguments
    assert rebels == Argument(
        "agent", 0, 6, "Rebels", 3, "M23 group", "organisation", None, {"n": 1}
    )
    assert event.place == Place("Goma", 216281, "CD", within=(Place("Kivu"),))
    assert (event.cluster, event.extra) == ("7", None)
    assert bounds(event.time) == ("2026-03-01", "2026-04-02")
    assert read(place="Goma").place == Place("Goma")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"arguments": [{**REBELS, "end": 99}]}, "argument 1: 0-99 is no span"),
        ({"arguments": [{**REBELS, "end": 5, "text": "Rebels"}]}, "the end is exclusive"),
        ({"arguments": [REBELS, {**REBELS, "count": -1}]}, "argument 2: -1 is no count"),
        ({"arguments": [{**REBELS, "count": "many"}]}, "Expected `int | null`.*count"),
        ({"arguments": [{**REBELS, "confidence": 93}]}, "between 0 and 1"),
        ({"arguments": [{**REBELS, "role": " "}]}, "the role is empty"),
        ({"time": "2026-02-30"}, "not in the calendar"),
        ({"time": "2026/2025"}, "ends before it begins"),
        ({"place": {"name": "Goma", "lat": 129, "lon": 1}}, "from -90 to 90"),
        ({"place": {"name": "Goma", "lat": 1}}, "must come together"),
        ({"place": {"name": "Goma", "within": [{"name": "Kivu", "geonames": 0}]}}, "no GeoNames"),
    ],
)
def test_a_fault_is_named(fields, message):
    with pytest.raises(CorpusError, match=f"record 1: event 'e1': .*{message}"):
        read(**fields)


@pytest.mark.parametrize(
    ("name", "value", "usable"),
    [
        ("time", "14:30", None),
        ("time", "2026-W09", None),
        ("time", "2019-20", None),
        ("time", 1430, None),
        ("time", "2026-03-03T14:30:00Z", "2026-03-03"),
        ("time", "March 23, 2026", "2026-03-23"),
        ("time", "23.03.2026", "2026-03-23"),
        ("time", "01/02/2026", None),
        ("time", "2026-W09-1", None),
        ("time", "2026-03-03 09:00 to 2026-03-05 09:00", None),
        ("time_basis", "UTC", None),
        ("place", 3, None),
        ("place", {"city": "Goma"}, None),
        ("place", {"name": "Goma", "country": "Congo", "size": 2}, Place("Goma")),
        ("cluster", ["a", "b"], None),
        ("arguments", {"Attacker": "Rebels"}, None),
        ("arguments", [{"role": "Attacker", "entity_id": "E1", "text": "Rebels"}], None),
        ("arguments", [{**REBELS, "end": 1, "text": "Rebels", "entity-type": "PER"}], None),
    ],
)
def test_a_field_of_another_scheme_comes_back_as_it_was(name, value, usable, caplog):
    event = read(**{name: value})
    assert getattr(event, name) == usable
    assert (f'"{name}" is kept, but not used' in caplog.text) == (usable is None)
    document = Document("d", TEXT, events=(event,))
    [written] = document.to_record()["events"]
    is_renamed = usable is not None or "entity-type" in str(value)
    assert written[f"original_{name}" if is_renamed else name] == value
    assert Document.from_record(document.to_record()) == document


def test_a_field_of_another_scheme_makes_way_once_ours_is_known():
    event = replace(read(time="14:30"), time="2026")
    [written] = Document("d", TEXT, events=(event,)).to_record()["events"]
    assert (written["time"], written["original_time"]) == ("2026", "14:30")


def test_an_entitys_id_is_not_taken_for_its_name():
    [rebels] = read(arguments=[{**REBELS, "entity": "E12", "kind": "PER"}]).arguments
    assert (rebels.entity, rebels.kind) == (None, None)
    assert rebels.extra == {"original_entity": "E12", "original_kind": "PER"}


KEYS = st.sampled_from([*Argument.__slots__, *Place.__slots__])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.sampled_from(["", "CD", "2026", 1.5]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
ARGUMENTS = st.dictionaries(KEYS, VALUES, max_size=2).map(lambda more: [REBELS | more])
PLACES = st.dictionaries(KEYS, VALUES, max_size=2).map(lambda more: {"name": "Goma"} | more)


@settings(max_examples=60)
@given(
    st.tuples(st.sampled_from(["arguments", "time", "place", "cluster"]), VALUES)
    | st.tuples(st.just("arguments"), ARGUMENTS)
    | st.tuples(st.just("place"), PLACES)
)
def test_any_value_is_refused_clearly_or_comes_back_from_an_export(field):
    record, faults = {"text": TEXT, "events": [{"start": 7, "end": 13, **dict([field])}]}, []
    documents = list(read_corpus([record], on_error=faults.append))
    assert len(documents) + sum("event 'e1'" in str(fault) for fault in faults) == 1
    assert list(read_corpus(documents)) == documents
    assert [Document.from_record(each.to_record()) for each in documents] == documents


def test_a_mention_has_the_arguments_of_all_its_events_and_a_time_with_its_own_basis():
    rebels, sure = Argument("agent", 0, 6, confidence=0.5), Argument("agent", 0, 6, confidence=0.9)
    people = Argument("patient", 14, 23)
    first = Event("a", 7, 13, "killed", "Attack", arguments=(rebels,), time="2026")
    second = Event("b", 7, 13, "killed", "Die", arguments=(people, sure), time="2025")
    merged = Mention.of([first, Event("c", 7, 13, "killed", time_basis="story"), second]).merged
    assert (merged.arguments, merged.time, merged.time_basis) == ((sure, people), "2026", None)


@pytest.mark.parametrize("ending", [".ann", ".a2"])
def test_brats_arguments_are_read(tmp_path, ending, caplog):
    (tmp_path / "d.txt").write_text("Ann and Bob fled after rebels attacked, and wept.")
    spans = "T1\tPerson 0 3\tAnn\nT2\tPerson 8 11\tBob\nT3\tGroup 23 29\trebels\n"
    events = """T4\tEscape 12 16\tfled\nT5\tAttack 30 38\tattacked\nT6\tWeep 44 48\twept
E1\tEscape:T4 Theme:T1 Theme2:T2 Cause:E2\nE2\tAttack:T5 Arg0:T3\nE3\tWeep:T6
E4\tAttack:T5 Arg0:T3 Arg1:T1 Arg2:T9\n"""
    (tmp_path / "d.a1").write_text(spans)
    (tmp_path / f"d{ending}").write_text(events + (spans if ending == ".ann" else ""))
    [document] = read_corpus(tmp_path / f"d{ending}")
    assert [[(a.role, a.text) for a in event.arguments] for event in document.events] == [
        [("Theme", "Ann"), ("Theme", "Bob"), ("Cause", "attacked")],
        [("Arg0", "rebels"), ("Arg1", "Ann")],
        [],
    ]
    assert "no line gives T9" in caplog.text
