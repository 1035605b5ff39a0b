import pytest

RECORDS = [
    {"id": "a", "title": "Storm", "body": "It rained."},
    {"id": "b", "title": None, "body": "It snowed."},
    {"id": "c", "title": "Flood", "body": None},
    {"id": "d", "title": "Fire", "body": "Fire\n\nIt burned."},
]
TABLE = 'id,title,body\na,Storm,It rained.\nb,,It snowed.\nc,Flood,\nd,Fire,"Fire\n\nIt burned."\n'


@pytest.mark.parametrize("fields", ["title,body", "Title, Body", ["title", "body"]])
@pytest.mark.parametrize(("name", "content"), [("a.jsonl", RECORDS), ("a.csv", TABLE)])
def test_several_fields_are_read_as_paragraphs(read, write, caplog, fields, name, content):
    documents, faults = read(write(name, content), text_field=fields)
    assert [(each.title, each.text) for each in documents] == [
        ("Storm", "Storm\n\nIt rained."),
        (None, "It snowed."),
        ("Flood", "Flood"),
        ("Fire", "Fire\n\nIt burned."),
    ]
    assert (faults, caplog.text) == ("", "")


def test_a_name_may_have_a_comma(read, write):
    table = write("a.csv", 'id,"text, in full"\n1,It rained.\n')
    assert read(table, text_field="text, in full")[0][0].text == "It rained."


def test_a_mistyped_name_is_reported(read, write, caplog):
    read(RECORDS[:1], text_field="titel,body")
    assert "there is no text in 'titel'" in caplog.text
    assert "no column is called 'titel'" in read(write("a.csv", TABLE), text_field="titel,body")[1]


def test_labels_are_never_shifted_by_a_headline(read):
    labelled = [RECORDS[0] | {"events": [{"start": 0, "end": 2}]}]
    assert "offsets count in one text" in read(labelled, text_field="title,body")[1]
    assert read(labelled, text_field="title,body", labels=False)[1] == ""
