import pytest

from ontokit.corpus import Document, read_corpus
from ontokit.corpus.language import is_foreign
from ontokit.errors import CorpusError


def test_chosen_fields_leave_the_others_as_metadata(read):
    record = {"id": 7, "text": "short", "URL": "u", "at": "1 May 2024", "n": float("nan")}
    record |= {"post": {"body": "It rained.", "likes": 2}, "title": {"raw": "Rain"}}
    [document], faults = read([record], text_field="post.body", id_field="url", date_field="at")
    kept = {"original_id": 7, "original_text": "short", "original_title": {"raw": "Rain"}}
    kept |= {"n": None, "post": {"likes": 2}}
    assert (document, faults) == (
        Document("u", "It rained.", "2024-05-01", None, "u", metadata=kept),
        "",
    )
    assert read([document.to_record()]) == ([document], "")
    assert "body" in record["post"]


def test_a_mistyped_field_is_never_passed_over(read, caplog):
    records = [{"key": 1, "body": "Rain.", "day": "2024"}]
    assert "--text-field names another of its fields: 'key', 'body'" in read(records)[1]
    assert 'no "kye"; --id-field' in read(records, text_field="body", id_field="kye")[1]
    read(records, text_field="body", date_field="dya")
    assert "record 1: there is no date in 'dya'" in caplog.text


def test_the_first_fault_is_raised_without_a_handler():
    with pytest.raises(CorpusError, match="record 2"):
        list(read_corpus([{"text": "a"}, {}]))


def test_half_an_emoji_keeps_its_place(read, write):
    [document], _ = read(write("a.jsonl", [{"id": "\ud83d", "text": "a\ud83d b", "x": ["\udc00"]}]))
    assert document == Document("\ufffd", "a\ufffd b", metadata={"x": ["\ufffd"]})


def test_one_id_never_covers_two_documents(read, write, caplog):
    january = write("jan.jsonl", [{"id": 1, "text": "Rain."}, {"id": 1.0, "text": "Rain."}])
    february = write("feb.csv", "id,text,desk\n1,Rain.,B\n")
    documents, faults = read(january, february)
    assert documents == [Document("1", "Rain.")]
    assert documents[0].source.endswith(january)
    assert "feb.csv:2: an earlier, different document has the id '1' (jan.jsonl:1)" in faults
    assert "jan.jsonl:2: an earlier document is repeated" in caplog.text
    assert [d.id for d in read(january, february, ids_per_file=True)[0]] == ["jan/1", "feb/1"]


def test_records_without_ids_are_named_by_content(read):
    rain = {"text": "Rain.", "date": "2024-02-01"}
    others = [rain | {"by": "Ann"}, rain | {"date": "2024-02-02"}, {"text": "Sun.", "id": ""}]
    documents, faults = read([rain, *others, *others])
    assert (len({each.id for each in documents}), len(documents), faults) == (4, 4, "")
    doubtful = [rain | {"date": "1/2/2024"}]
    assert read(doubtful)[0] == []
    assert read(doubtful, day_first=True)[0] == documents[:1]


@pytest.mark.parametrize(
    "written",
    [
        *["2024-05-13T23:30:00-05:00", "2024/5/13", "20240513", "202405131230", 20240513],
        *["13/05/2024", "5/13/2024 9:00 PM", "13.5.2024", "13 May 2024", "May 13th, 2024"],
        *["Mon, 13 May 2024 10:00:00 GMT", 1715600000, 1715600000123, 1715600000.5],
    ],
)
def test_date_spellings(read, written):
    assert read([{"id": "a", "text": "a", "date": written}]) == (
        [Document("a", "a", "2024-05-13")],
        "",
    )


@pytest.mark.parametrize(
    ("written", "day_first", "date", "message"),
    [
        (2024, None, "2024", ""),
        ("May 2024", None, "2024-05", ""),
        ("N/A", None, None, ""),
        ("01/02/2024", True, "2024-02-01", ""),
        ("1/2/24", False, "2024-01-02", ""),
        ("2024/01/02", True, "2024-01-02", ""),
        ("01/02/2024", None, None, "2024-01-02 or 2024-02-01; give --day-first or --month-first"),
        ("12/31/2024", True, None, "is not day-first"),
        ("13/5/24", None, None, "no four-digit year"),
        ("May 13", None, None, "no four-digit year"),
        ("45425", None, None, "spreadsheet"),
        ("2024-13-05", None, None, "not a date"),
        ("soon", None, None, "not a date"),
    ],
)
def test_a_date_is_never_guessed(read, written, day_first, date, message):
    [document], faults = read([{"id": "a", "text": "a", "date": written}], day_first=day_first)
    assert document.date == date
    assert message in faults if message else not faults
    assert document.metadata == ({"date_as_written": written} if message else {})


@pytest.mark.parametrize(
    ("start", "end", "trigger", "fix"),
    [
        (11, 14, "wed", "at 10-13: its offsets count UTF-16 units"),
        (14, 17, "wed", "at 10-13: its offsets count bytes"),
        (3, 4, "wed", "at 10-13: its offsets count words"),
        (10, 12, "wed", "at 10-13: the end is exclusive"),
        (10, 13, "Wed", "at 10-13 as 'wed'"),
        (10, 13, "met", "not in the text"),
        (
            50,
            53,
            "wed",
            "no span of 18 characters of text; the trigger is 'wed', which is at 10-13",
        ),
    ],
)
def test_a_misplaced_span_gets_its_line_and_a_fix(read, write, start, end, trigger, fix):
    event = {"start": start, "end": end, "trigger": trigger}
    path = write("a.jsonl", [{"text": "Fine."}, {"text": "😀 Zoé and wed Sam.", "events": [event]}])
    faults = read(path)[1]
    assert faults.startswith("a.jsonl:2: event 'e1'")
    assert fix in faults
    assert read(path, labels=False)[1] == ""


@pytest.mark.parametrize(
    "text",
    [
        "Der Sturm hat die Stadt überflutet und zwei Menschen wurden verletzt.",
        "La tempête a inondé la ville et les habitants ont fui.",
        "El ejército atacó la ciudad por la noche.",
        "Burza zalała miasto, a mieszkańcy musieli uciekać.",
        "Fırtına şehri sular altında bıraktı ve iki kişi öldü.",
        "Шторм затопил город.",
        "暴风雨淹没了这座城镇。",
    ],
)
def test_other_languages_are_flagged_and_still_read(read, caplog, text):
    documents, faults = read([{"id": n, "text": text} for n in range(10)], labels=False)
    assert (len(documents), faults) == (10, "")
    assert caplog.messages[0].startswith("record 1: the text is not English")
    assert caplog.messages[3].startswith("in 10 documents in all")


def test_english_is_hardly_ever_flagged(shared):
    articles = read_corpus(shared / "data/articles/corpus.jsonl.gz")
    assert not any(is_foreign(each.text) for each in articles)
    sentences = [is_foreign(each.text) for each in read_corpus(shared / "data/maven/dev.jsonl.gz")]
    assert sum(sentences) <= 2
    assert not any(map(is_foreign, ["", "😀", "Storm hits 東京", "Quake shakes Los Angeles"]))


@pytest.mark.parametrize(
    ("start", "end", "refused"), [(5, 11, True), (3, 4, True), (4, 10, False), (7, 10, False)]
)
def test_shifted_offsets_are_noticed_without_a_trigger(read, start, end, refused):
    _, faults = read([{"text": "The outage ended.", "events": [{"start": start, "end": end}]}])
    assert ("not whole words" in faults) == refused


@pytest.mark.parametrize(
    ("written", "realis"),
    [("Actual", "actual"), (" OTHER. ", "other"), ("ｇｅｎｅｒｉｃ", "generic"), ("", None)],
)
def test_a_realis_may_be_spelt_loosely(read, caplog, written, realis):
    [document], _ = read(
        [{"text": "It sank.", "events": [{"start": 3, "end": 7, "realis": written}]}]
    )
    assert (document.events[0].realis, caplog.text) == (realis, "")


def test_another_realis_is_kept_with_a_warning(read, caplog):
    [document], _ = read(
        [{"text": "It sank.", "events": [{"start": 3, "end": 7, "realis": "Real"}]}]
    )
    assert document.events[0].realis == "Real"
    assert "so counts leave it out ('Real')" in caplog.text
