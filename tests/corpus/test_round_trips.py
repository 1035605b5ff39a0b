import csv
import io
import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import networkx
import pyarrow
import pyarrow.parquet
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ontokit import EventGraph, Populator
from ontokit.corpus import Document, Event, read_corpus
from ontokit.corpus.records import FIELDS

OK = rdflib.Namespace("urn:ontokit:core#")
NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
AWKWARD = (
    "😀 漢字\r\n\x00\x0c\x1b[0m e\u0301 👩\u200d🚒\r\n"
    "The army attacked the town.\r\nA storm killed ten."
)

awkward = st.sampled_from([*"\r\n\t\x00\x0c\x1b\x85\u2028\ufeff\"'\\<&,;=[]{} a😀漢", "\r\n"])
texts = st.lists(awkward | st.characters(codec="utf-8"), max_size=12).map("".join)
names = texts.filter(lambda name: name.strip().lower() not in FIELDS)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])


def saved(name, content):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(content)
        faults = []
        return list(read_corpus(path, on_error=faults.append)), faults


@settings(max_examples=50)
@given(
    st.lists(st.tuples(texts, st.dictionaries(names, values, max_size=2)), max_size=4),
    st.sampled_from(["lines", None, 1]),
    st.booleans(),
    encodings,
    st.integers(5, 40),
)
def test_json_is_read_as_written_wherever_its_pieces_end(rows, layout, escaped, encoding, piece):
    documents = [Document(str(n), text, metadata=more) for n, (text, more) in enumerate(rows)]
    records = [each.to_record() for each in documents]
    if layout == "lines":
        content = "\r\n".join(json.dumps(each, ensure_ascii=escaped) for each in records)
    else:
        content = json.dumps(records, ensure_ascii=escaped, indent=layout)
    with (
        patch("ontokit.corpus.streams._PIECE", piece),
        patch("ontokit.corpus.formats.json_values._READ_AHEAD", piece),
    ):
        assert saved("a.jsonl", content.encode(encoding)) == (documents, [])


@settings(max_examples=50)
@given(st.lists(texts.filter(str.strip), max_size=4), st.sampled_from(",;\t|"), encodings)
def test_tables_are_read_as_written(cells, separator, encoding):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(
        [("id", "text"), *enumerate(cells)]
    )
    expected = [each.replace("\r\n", "\n").replace("\r", "\n").strip() for each in cells]
    documents, faults = saved("a.csv", out.getvalue().encode(encoding))
    assert ([each.text for each in documents], faults) == (expected, [])


@settings(max_examples=15)
@given(texts)
def test_parquet_is_read_as_written(text):
    document = Document("a", f"{text}wed", events=(Event("e", len(text), len(text) + 3, "wed"),))
    pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist([document.to_record()]), out := io.BytesIO()
    )
    assert saved("a.parquet", out.getvalue()) == ([document], [])


fragments = st.sampled_from(
    [
        *b'{ } [ ] , : " \n \r \t \0 \xff 1 null "text" "events" "content" "tokens"'.split(b" "),
        *[b'"sentences"', b'"event_mention"', b'"date"', b"text", b"\xff\xfe", b"\x1f\x8b"],
    ]
)


@settings(max_examples=200)
@given(st.sampled_from(["a.jsonl", "a.json", "a.csv", "a.tsv", "a.txt"]), st.lists(fragments))
def test_any_bytes_give_storable_documents_or_named_faults(name, parts):
    documents, faults = saved(name, b"".join(parts))
    assert all(name in str(fault) and str(fault).isprintable() for fault in faults)
    assert all(json.dumps(each.to_record(), ensure_ascii=False).encode() for each in documents)


def check_exports(graph, folder, text):
    """Each export's offsets find its triggers in `text`."""
    [document] = graph.documents()
    assert document.text == text
    expected = {(each.start, each.end, text[each.start : each.end]) for each in document.events}
    assert expected == {(each.start, each.end, each.trigger) for each in document.events}
    for suffix in "jsonl", "csv", "graphml", "tbf", "owl", "ttl", "nt", "jsonld":
        graph.export(folder / f"a.{suffix}")
    assert list(read_corpus(folder / "a.jsonl")) == [document]
    with (folder / "a.csv").open(newline="", encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    nodes = [node for _, node in networkx.read_graphml(folder / "a.graphml").nodes(data=True)]
    assert {(int(row["start"]), int(row["end"]), row["trigger"]) for row in rows} == expected
    assert {(n["start"], n["end"], n["label"]) for n in nodes if n["kind"] == "mention"} == expected
    (folder / f"{document.id}.txt").write_bytes(text.encode("utf-8-sig"))
    [nuggets] = read_corpus(folder / "a.tbf")
    assert {(each.start, each.end, each.trigger) for each in nuggets.events} == expected
    for suffix in "owl", "ttl", "nt", "jsonld":
        out = rdflib.Graph().parse(folder / f"a.{suffix}")
        [whole] = out.objects(None, NIF.isString)
        found = set()
        for mention, trigger in out.subject_objects(OK.triggerIs):
            start, end = (out.value(mention, p).value for p in (NIF.beginIndex, NIF.endIndex))
            assert whole[start:end] == str(trigger)
            found.add((start, end, str(trigger)))
        assert found == expected


@settings(max_examples=5)
@given(texts, st.text("aé😀漢", min_size=1, max_size=3), texts)
@example(AWKWARD, "😀漢", "\r\n")
def test_loaded_offsets_find_the_trigger_in_every_export(before, trigger, after):
    text = f"Then {before}{trigger}{after}"
    event = Event("e", 5 + len(before), len(text) - len(after), trigger, "Marry")
    with tempfile.TemporaryDirectory() as name:
        record = Document("d", text, events=(event,)).to_record()
        (path := Path(name, "in.json")).write_text(json.dumps([record]), "utf-16")
        (graph := EventGraph(Path(name, "kg"))).load(path)
        assert replace(next(graph.documents()).events[0], sentence=None) == event
        check_exports(graph, Path(name), text)


def test_found_offsets_find_the_trigger_in_every_export(write, tmp_path):
    Populator().populate(write("in.jsonl", [{"id": "d", "text": AWKWARD}]))
    graph = EventGraph()
    assert {"attacked", "killed"} <= {each.trigger for each in next(graph.documents()).events}
    check_exports(graph, tmp_path, AWKWARD)


def test_the_command_takes_the_reading_options(cli, write):
    write(
        "a.csv", "Nr;Body;Day;Desk\r\n1;The army attacked a café.;01.02.2024;A\r\n".encode("cp1252")
    )
    assert "--text-field" in cli("populate", "a.csv", status=1).stderr
    fields = "--text-field", "body", "--id-field", "nr", "--date-field", "day"
    cli("populate", "a.csv", *fields, "--day-first", "--encoding", "cp1252", "--ids-per-file")
    [document] = EventGraph().documents()
    assert (document.id, document.date, document.metadata) == ("a/1", "2024-02-01", {"Desk": "A"})
    assert "attacked" in [each.trigger for each in document.events]


def test_load_reads_a_pipe_and_keeps_each_text(write):
    for text in b"It rained.", b"It snowed.":
        subprocess.run([sys.executable, "-m", "ontokit", "load", "-"], input=text, check=True)
    assert [each.text for each in EventGraph().documents()] == ["It rained.", "It snowed."]


@pytest.mark.parametrize("verb", ["load", "populate"])
def test_a_later_run_never_overwrites_silently(cli, write, verb):
    cli(verb, write("jan.csv", "id,text\n1,It rained.\nd,It snowed.\n"))
    result = cli(verb, write("feb.csv", "id,text\n1,They wed.\nd,It thawed.\n"), status=1)
    assert "--ids-per-file" in result.stderr
    assert "'d'" in result.stderr
    assert {d.id: d.text for d in EventGraph().documents()} == {
        "1": "It rained.",
        "d": "It snowed.",
    }


def test_a_file_that_cannot_be_read_starts_no_graph(cli, write):
    assert "--text-field" in cli("load", write("a.csv", "id,body\n1,Rain.\n"), status=1).stderr
    assert not EventGraph().exists()
