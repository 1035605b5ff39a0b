"""What doccano and Label Studio export."""

import csv
import io
import json

import pytest

TEXT = "The storm flooded Goma."
EVENTS = [("storm", "Catastrophe"), ("flooded", "Damaging")]
SPANS = [(4, 9, "Catastrophe"), (10, 17, "Damaging")]


def found(document):
    return [(event.trigger, event.type) for event in document.events]


def links(document):
    triggers = {event.id: event.trigger for event in document.events}
    return [(triggers[x.head], x.type, triggers[x.tail]) for x in document.relations]


def entities(*spans):
    return [
        {"id": number, "start_offset": start, "end_offset": end, "label": label}
        for number, (start, end, label) in enumerate(spans)
    ]


def value(start, end, label):
    return {"start": start, "end": end, "text": TEXT[start:end], "labels": [label]}


def annotation(*spans, more=(), **fields):
    results = [{"id": f"s{n}", "type": "labels", "value": value(*s)} for n, s in enumerate(spans)]
    return {"result": [*results, *more], **fields}


def task(*annotations, text=TEXT, **fields):
    return {
        "id": 7,
        "data": {"text": text, "outlet": "Post"},
        "annotations": [*annotations],
    } | fields


def flat_table(end=None, **style):
    table = io.StringIO()
    cell = json.dumps([value(*each) for each in SPANS], **style)[:end]
    csv.writer(table).writerows([["id", "text", "outlet", "ner"], [7, TEXT, "Post", cell]])
    return table.getvalue()


OWN = {"id": 7, "text": TEXT, "outlet": "Post"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [OWN | {"label": SPANS}]),
        ("a.jsonl", [OWN | {"labels": [(4, 10, "Catastrophe"), SPANS[1]]}]),
        ("a.jsonl", [OWN | {"entities": entities(*SPANS), "relations": []}]),
        ("a.json", json.dumps([task(annotation(*SPANS))], indent=2)),
        ("a.json", json.dumps([OWN | {"ner": [value(*each) for each in SPANS]}])),
        ("a.csv", flat_table()),
        ("a.csv", flat_table(indent=2)),
    ],
    ids=range(7),
)
def test_each_export_gives_the_same_document(read, write, name, content):
    (document,), faults = read(write(name, content))
    assert (found(document), faults) == (EVENTS, "")
    assert (document.id, document.text, document.metadata) == ("7", TEXT, {"outlet": "Post"})
    (unlabelled,), _ = read(name, labels=False)
    assert (unlabelled.id, unlabelled.text, unlabelled.events) == ("7", TEXT, ())


def test_a_damaged_cell_of_labels_is_a_fault(read, write):
    documents, faults = read(write("a.csv", flat_table(end=-9)))
    assert (documents, faults) == (
        [],
        "a.csv:2: the labels in 'ner' are cut short, or are not JSON",
    )
    assert [each.text for each in read("a.csv", labels=False)[0]] == [TEXT]


def test_doccano_relations_are_links_or_roles(read):
    relations = [
        {"id": 1, "from_id": 0, "to_id": 1, "type": "CAUSE"},
        {"id": 2, "from_id": 1, "to_id": 2, "type": "Patient"},
    ]
    spans = entities(*SPANS, (18, 22, "Town"))
    (document,), _ = read([{"text": TEXT, "entities": spans, "relations": relations}])
    assert (found(document), links(document)) == (EVENTS, [("storm", "cause", "flooded")])
    assert [(each.role, each.text) for each in document.events[1].arguments] == [
        ("patient", "Goma")
    ]


def test_label_studio_relations_have_a_direction_and_spans_a_realis(read):
    ends = {"from_id": "s1", "to_id": "s0", "direction": "left"}
    more = [
        {"type": "relation", "labels": ["before"], **ends},
        {"type": "choices", "id": "s0", "from_name": "realis", "value": {"choices": ["Actual"]}},
    ]
    (document,), _ = read([task(annotation(*SPANS, more=more))])
    assert links(document) == [("storm", "before", "flooded")]
    assert [event.realis for event in document.events] == ["actual", None]


def test_the_ground_truth_or_else_the_latest_annotation_counts(read):
    old = annotation(SPANS[0], updated_at="2024-01-01")
    new = annotation(SPANS[1], updated_at="2024-02-01")
    skipped = annotation(was_cancelled=True, updated_at="2024-03-01")
    assert found(read([task(new, old, skipped)])[0][0]) == EVENTS[1:]
    assert found(read([task(new, old | {"ground_truth": True})])[0][0]) == EVENTS[:1]


def test_a_task_that_nobody_did_is_not_one_without_events(read):
    (waiting,), _ = read([task(predictions=[annotation(*SPANS)])])
    (done,), _ = read([task(annotation())])
    assert (waiting.events, waiting.complete, waiting.labelled) == ((), False, False)
    assert (done.events, done.complete, done.labelled) == ((), True, True)


@pytest.mark.parametrize("shift", [2, 3], ids=["characters", "UTF-16"])
def test_offsets_after_an_emoji_are_read_either_way(read, shift):
    text, moved = f"🌊 {TEXT}", [(start + shift, end + shift, label) for start, end, label in SPANS]
    done = annotation(*SPANS)
    for result, (start, end, _) in zip(done["result"], moved, strict=True):
        result["value"] |= {"start": start, "end": end}
    documents, _ = read([{"text": text, "label": moved}, task(done, text=text)])
    assert list(map(found, documents)) == [EVENTS, EVENTS]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (OWN | {"label": [SPANS[0], (1, 2)]}, "its labels cannot be read"),
        (OWN | {"label": [(4, 90, "Attack")]}, "4-90 is no span"),
        (task(annotation(*SPANS), text=f"So: {TEXT}"), "not 'storm'"),
        (task(annotation(more=[{"type": "taxonomy", "value": {"start": 4}}])), "only <Labels>"),
        (task(annotation(more=[{"type": "relation", "from_id": "x", "to_id": "y"}])), "names 'x'"),
    ],
)
def test_bad_labels_are_a_fault(read, record, message):
    documents, faults = read([record])
    assert documents == []
    assert message in faults


def test_other_fields_of_these_names_stay_metadata(read):
    own = {"label": ["sport"], "entities": [{"start": 18, "end": 22, "type": "place"}]}
    (document,), _ = read([{"text": TEXT, **own}])
    assert (document.events, document.metadata) == ((), own)
