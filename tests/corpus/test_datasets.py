import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import EventGraph, Ontology
from ontokit.corpus import read_corpus
from ontokit.corpus.formats.tokens import token_span

SENTENCES = ['The "war" began.', "İt began, and a raid ended the war."]
TOKENS = [
    ["The", "``", "war", "''", "began", "."],
    ["İt".lower(), "began", ",", "and", "a", "raid", "ended", "the", "war", "."],
]


def event(name, kind, *mentions):
    listed = [
        {"id": f"{name}{n}", "trigger_word": TOKENS[s][at], "sent_id": s, "offset": [at, at + 1]}
        for n, (s, at) in enumerate(mentions)
    ]
    return {"id": name, "type": kind, "type_id": 1, "mention": listed}


EVENTS = [event("war", "Hostile_encounter", (0, 2), (1, 8)), event("raid", "Attack", (1, 5))]
CONTENT = [{"sentence": s, "tokens": t} for s, t in zip(SENTENCES, TOKENS, strict=True)]
MAVEN = {"id": "m", "title": "War", "content": CONTENT, "events": EVENTS, "negative_triggers": []}
ERE = {
    "id": "m",
    "title": "War",
    "sentences": SENTENCES,
    "tokens": TOKENS,
    "events": EVENTS,
    "TIMEX": [{"id": "TIME_1", "mention": "1912", "sent_id": 0, "offset": [0, 1]}],
    "temporal_relations": {"BEFORE": [["TIME_1", "raid"]], "CONTAINS": [["war", "raid"]]},
    "causal_relations": {"CAUSE": [], "PRECONDITION": [["war", "raid"]]},
    "subevent_relations": [["war", "raid"]],
}


def instance(number, at, kind):
    return {
        "doc_id": "d",
        "doc_title": "War",
        "sent_id": number,
        "event_type": kind,
        "event_mention": SENTENCES[number],
        "event_mention_tokens": TOKENS[number],
        "trigger": TOKENS[number][at],
        "trigger_pos": [at, at + 1],
    }


RAID, START = instance(1, 5, "Conflict.Attack"), instance(0, 4, "Proecess.Process-Start")
TEXT = "A storm hit.\nThey called it off."
ANN = """T1\tCatastrophe 2 7\tstorm
T2\tPerson 13 17\tThey
T3\tProcess-End 18 24;28 31\tcalled off
E1\tCatastrophe:T1
E2\tProcess-End:T3 Agent:T2
E3\tProcess-End:T3 Cause:E1
A1\tRealis E2 Actual
M1\tNegation E1
R1\tCause Arg1:E1 Arg2:E3\t
R2\tOwns Arg1:T2 Arg2:E1
N1\tReference T2 Wikipedia:1\tThey
*\tEquiv T2 T2
#1\tAnnotatorNotes T1\tcheck
"""


def spans(document):
    return [(each.start, each.trigger, each.type) for each in document.events]


def links(document):
    return {(each.head, each.type, each.tail) for each in document.relations}


def known_types(document):
    for each in document.events:
        Ontology.load().type(each.type)
    return document


@pytest.mark.parametrize("record", [MAVEN, ERE])
def test_maven_tokens_become_characters(read, write, record):
    [document], faults = read(write("a.jsonl", [record]))
    assert (document.text, document.title, faults) == ("\n".join(SENTENCES), "War", "")
    war = "war", "Hostile_encounter"
    assert spans(document) == [(5, *war), (33, "raid", "Attack"), (48, *war)]
    assert [document.text[slice(*e.sentence)] for e in document.events[:2]] == SENTENCES
    assert document.complete
    assert not document.metadata


def test_maven_ere_links_join_every_mention(read):
    [document], _ = read([ERE])
    causes = {(war, "causal", "raid0") for war in ("war0", "war1")}
    assert links(document) == causes | {("raid0", "subEventOf", war) for war in ("war0", "war1")}
    assert document.exhaustive == ("causal", "subEventOf")


def ere(causes, parts=(), **temporal):
    """Three events, with pairs written as `ab`."""
    events = [event(name, "Attack", (1, at)) for name, at in zip("abc", (1, 5, 8), strict=True)]
    return ERE | {
        "events": events,
        "temporal_relations": {label: list(map(list, own)) for label, own in temporal.items()},
        "causal_relations": {"CAUSE": list(map(list, causes))},
        "subevent_relations": list(map(list, parts)),
    }


@pytest.mark.parametrize(
    ("record", "name"),
    [
        (ere(["ab"]), "cause"),
        (ere(["ab"], BEFORE=["ab"]), "cause"),
        (ere(["ab"], BEFORE=["ac"], CONTAINS=["cb"]), "cause"),
        (ere(["ab"], OVERLAP=["ab"]), "causal"),
        (ere(["ab"], SIMULTANEOUS=["ba"]), "causal"),
        (ere(["ab"], **{"ENDS-ON": ["ab"]}), "causal"),
        (ere(["ab"], CONTAINS=["ac", "cb"]), "causal"),
        (ere(["ab"], parts=["ab"]), "causal"),
        (ere(["ab"], BEFORE=["bc", "ca"]), "causal"),
        (ere(["ab", "ba"]), "causal"),
    ],
)
def test_a_maven_ere_cause_implies_an_order_only_where_that_can_hold(read, record, name):
    [document], _ = read([record])
    assert {link for link in links(document) if link[::2] == ("a0", "b0")} - {
        ("a0", "before", "b0")
    } == {("a0", name, "b0")}


def test_overlapping_causes_give_a_graph_no_false_order(tmp_path):
    (graph := EventGraph(tmp_path / "kg")).load([ere(["ab", "bc"], OVERLAP=["ab"], BEFORE=["bc"])])
    graph.infer()
    assert len(list(graph.query("SELECT * { ?a ok:before ?b . ?a a ok:EventMention }"))) == 1


def test_mavens_test_split_is_unlabelled(read):
    [document], _ = read([{"id": "m", "content": CONTENT, "candidates": EVENTS[0]["mention"]}])
    assert (document.events, document.complete) == ((), False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"offset": [4, 5]}, "tokens 4-5 are 'a', not 'raid', which is at tokens 5-6"),
        ({"offset": [5, 5]}, "which is at tokens 5-6"),
        ({"sent_id": 0}, "not in this sentence"),
        ({"sent_id": 2}, "only 2 sentences"),
        ({"offset": None}, "got `null` - at `$.events[1].mention[0].offset`"),
    ],
)
def test_a_wrong_maven_mention_gets_its_line_and_a_fix(read, write, change, message):
    wrong = copy.deepcopy(MAVEN)
    wrong["events"][1]["mention"][0] |= change
    documents, faults = read(write("a.jsonl", [MAVEN, wrong]))
    assert len(documents) == 1
    assert faults.startswith("a.jsonl:2: ")
    assert message in faults


@given(st.lists(st.text("abAß\"'", min_size=1, max_size=3), min_size=1), st.data())
def test_a_repeated_word_is_found_at_its_own_place(words, data):
    gaps = [data.draw(st.sampled_from(["", " ", " \xa0"])) for _ in words]
    at = data.draw(st.integers(0, len(words) - 1))
    parts = [gap + word for gap, word in zip(gaps, words, strict=True)]
    end = len("".join(parts[: at + 1]))
    found = token_span("".join(parts), [word.lower() for word in words], (at, at + 1), words[at])
    assert found == (end - len(words[at]), end)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"Conflict.Attack": [RAID], "Proecess.Process-Start": [START]}),
        json.dumps({"d": {"events": [RAID, START, RAID], "relations": {}}}, indent=2),
        json.dumps([RAID | {"trigger_pos": 5, "sent_id": "1"}, START]),
        [RAID, START],
    ],
    ids=["by type", "by document", "array", "lines"],
)
def test_ontoevent_instances_are_gathered_by_article(read, write, content):
    [document], faults = read(write("train.json", content), check=known_types)
    assert (document.id, document.text, faults) == ("train/d", "\n".join(SENTENCES), "")
    assert spans(document) == [(10, "began", START["event_type"]), (33, "raid", "Conflict.Attack")]
    assert not document.complete
    assert read("train.json", labels=False)[0][0].text == document.text


def test_a_wrong_ontoevent_instance_is_pointed_out(read, write):
    wrong = [START, RAID | {"trigger_pos": [6, 7]}, RAID | {"event_type": "Conflict.Atack"}]
    first, second = read(write("a.json", [{"T": wrong}]), check=known_types)[1].splitlines()
    assert first.startswith("a.json:1, at ['T'][1]: tokens 6-7 are 'ended', not 'raid'")
    assert second.startswith("a.json:1, at ['T'][2]: ")
    assert "Attack" in second


def test_ontoevents_own_pairs_keep_their_direction(shared):
    path = shared / "formats/event_relation.sample.json"
    found = set()
    for document in read_corpus(path, check=known_types):
        words = {each.id: each.trigger for each in document.events}
        found |= {(words[a], name.upper(), words[b]) for a, name, b in links(document)}
    pairs = [(name, *pair) for name, own in json.loads(path.read_bytes()).items() for pair in own]
    assert found == {(a["trigger"], n, b["trigger"]) for n, a, b in pairs if isinstance(a, dict)}


@pytest.mark.parametrize("source", ["set", "set/a.txt", "set/a.ann"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_brat_gives_events_and_not_entities(read, write, source, line_end):
    write("set/a.txt", TEXT.replace("\n", line_end))
    write("set/a.ann", "\ufeff" + ANN.replace("\n", line_end))
    [document], faults = read(source)
    assert (document.id, document.text, faults) == ("a", TEXT, "")
    assert spans(document) == [(2, "storm", "Catastrophe"), (18, "called it off", "Process-End")]
    assert [each.realis for each in document.events] == [None, "actual"]
    assert links(document) == {("E1", "cause", "E2")}


@pytest.mark.parametrize("other", ["b.ann", "b.ANN"])
def test_brat_spans_are_triggers_only_where_no_file_has_events(read, write, other):
    write("a.txt", TEXT.replace("\n", "\r\n"))
    write("a.ann", "T1\tCall 19 25\tcalled\n")
    assert spans(read("a.txt")[0][0]) == [(19, "called", "Call")]
    write(other, ANN)
    assert spans(read("a.txt")[0][0]) == []
    assert read(".")[1] == f"{other}: its text, b.txt, is not beside it"


def test_a_brat_subfolder_of_entities_has_no_events(read, write, caplog):
    write("set/places/a.txt", "Paris slept.")
    write("set/places/a.ann", "T1\tLocation 0 5\tParis\n")
    assert spans(read("set")[0][0]) == [(0, "Paris", "Location")]
    assert "every span is read as a trigger" in caplog.text
    write("set/places/storms/b.txt", TEXT)
    write("set/places/storms/b.ann", "\ufeffE1\tCatastrophe:T1\n" + ANN.splitlines()[0])
    assert [len(each.events) for each in read("set")[0]] == [0, 1]


@pytest.mark.parametrize(("declared", "count"), [("Attack\tAgent:Person", 0), ("# none", 1)])
def test_brats_settings_say_whether_a_collection_has_events(read, write, declared, count):
    write("set/annotation.conf", f"[entities]\nLocation\n[events]\n{declared}\n[attributes]\nSure")
    write("set/places/a.txt", "Paris slept.")
    [document], _ = read(write("set/places/a.ann", "T1\tLocation 0 5\tParis\n"))
    assert len(document.events) == count


def test_brats_star_lines_link_every_pair_of_their_events(read, write):
    write("a.txt", TEXT)
    more = "T4\tAttack 8 11\thit\nE4\tAttack:T4\n*\tSimultaneous E1 E2 E3 E4 T2\n"
    [document], _ = read(write("a.ann", ANN + more))
    same_time = {("E1", "equal", "E2"), ("E1", "equal", "E4"), ("E2", "equal", "E4")}
    assert links(document) == same_time | {("E1", "cause", "E2")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2 7", "3 8", "a.ann:1: event 'E1': 3-8 is 'torm ', not 'storm', which is at 2-7"),
        ("Process-End", "Proces-End", "a.ann:3: "),
        ("phe:T1", "phe:T9", "a.ann:4: E1 has the trigger T9"),
        ("13 17", "13", "a.ann:2: not a brat annotation"),
    ],
)
def test_a_wrong_brat_line_is_named(read, write, old, new, message):
    write("a.txt", TEXT)
    documents, faults = read(write("a.ann", ANN.replace(old, new)), check=known_types)
    assert not documents
    assert faults.startswith(message)


def test_real_brat_files_agree_with_their_records(shared):
    folder = shared / "data/cancer-genetics"
    gold = {each.id: each for each in read_corpus(folder / "dev.jsonl.gz")}
    documents = list(read_corpus(folder / "brat"))
    assert len(documents) == 10
    for each in documents:
        assert (each.text, sorted(spans(each))) == (
            gold[each.id].text,
            sorted(spans(gold[each.id])),
        )


def test_tbf_is_read_with_the_texts_beside_it(read, write):
    write("a.txt", TEXT)
    lines = "#BeginOfDocument a\nrun\ta\tE1\t2,7\tstorm\tCatastrophe\tActual\n#EndOfDocument\n"
    [document], _ = read(write("gold.tbf", lines))
    assert spans(document) == [(2, "storm", "Catastrophe")]
