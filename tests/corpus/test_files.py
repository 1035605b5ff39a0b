import datetime
import decimal
import gzip
import io
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from ontokit.corpus import Corpus, Document, read_corpus
from ontokit.corpus.limits import MAX_RECORD, MAX_TEXT
from ontokit.corpus.names import file_id, text_id, with_id_folder
from ontokit.errors import CorpusError

RECORDS = [
    {"id": "1", "text": 'The café shut; "sadly", we left.', "date": "2024-05-13", "desk": "A"},
    {"id": "2", "text": "They wed.\nIt rained.", "date": "2024-06-14", "desk": "B"},
]
CLEAN = [Document.from_record(record) for record in RECORDS]
JSONL = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
ARRAY = json.dumps(RECORDS, ensure_ascii=False, indent=2)
TABLE = (
    'id|text|date|desk\n1|"The café shut; ""sadly"", we left."|2024-05-13|A\n'
    '2|"They wed.\nIt rained."|2024-06-14|B\n'
)
CSV = TABLE.replace("|", ",")
SPELLINGS = {
    "a.jsonl": JSONL,
    "blank-lines.ndjson": "\n \n" + JSONL.replace("\n", "\n\n"),
    "joined.jsonl": JSONL.replace("\n", "\n\ufeff"),
    "indented.json": ARRAY,
    "one-line.JSON": json.dumps(RECORDS),
    "array.jsonl": ARRAY,
    "lines.json": JSONL,
    "from-jq.jsonl": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped.json": json.dumps({"count": 2, "articles": RECORDS}, indent=1),
    "json.txt": JSONL,
    "no-ending": JSONL,
    "a.csv": CSV,
    "a.tsv": TABLE.replace("|", "\t"),
    "pipes.csv": TABLE,
    "semicolons.csv": "sep=;\n" + TABLE.replace("|", ";") + ";;;\n",
    "titled.csv": "News,,,\n,,,\n" + CSV.replace("id,text", "ID, Text "),
    "spaced.csv": TABLE.replace("|", ", "),
    "joined.csv": CSV.replace("\n2,", "\nid,text,date,desk\n2,"),
    "excel-unicode.txt": TABLE.replace("|", "\t"),
}
SAVINGS = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_and_saving_gives_the_same_documents(read, write, name):
    for how, save in SAVINGS.items():
        path = write(name + ".gz" * (how == "gzip"), save(SPELLINGS[name]))
        assert read(path) == (CLEAN, ""), how


@pytest.mark.parametrize("name", ["a.jsonl", "indented.json", "a.csv"])
def test_a_legacy_encoding_is_named_and_never_guessed(read, write, name):
    documents, faults = read(write(name, SPELLINGS[name].encode("cp1252")))
    assert documents == CLEAN[1:]
    assert "caf?" in faults
    assert "--encoding cp1252" in faults
    assert read(name, encoding="cp1252") == (CLEAN, "")


@pytest.mark.parametrize("content", [JSONL, ARRAY, CSV])
def test_standard_input_is_recognised(read, monkeypatch, content):
    pipe = io.BufferedReader(io.BytesIO(gzip.compress(content.encode())))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
    assert read("-") == (CLEAN, "")


@pytest.mark.parametrize("text", ["Sound, text, and video\nwere lost.", "[Reuters] It rained."])
def test_prose_is_not_taken_for_records(read, write, text):
    assert read(write("a.txt", text.replace("\n", "\r\n") + "\r\n")) == ([Document("a", text)], "")


def ids(documents):
    return [each.id for each in documents]


def test_a_folder_is_read_without_hidden_files_or_graphs(read, write, caplog):
    for name in "2023/a.txt", "2024/a.txt", "2024/.a.txt", "2024/a.png", "kg/journal/1.jsonl":
        write(f"news/{name}", name)
    write("news/kg/manifest.json", "{}")
    documents, faults = read("news")
    assert (ids(documents), faults) == (["news/2023/a", "news/2024/a"], "")
    assert "1 '.png'" in caplog.text
    assert ids(read("news/2023", id_field="name")[0]) == ["a"]


def test_a_text_file_has_one_id_however_its_path_is_typed(read, write, tmp_path):
    write("news/2024/a.b.txt.gz", gzip.compress(b"It rained."))
    for typed in "news", tmp_path / "news/2024", "news/../news/2024/a.b.txt.gz":
        assert ids(read(typed)[0]) == ["news/2024/a.b"]


@pytest.mark.parametrize("graph", ["kg", "graphs/kg"])
def test_with_ids_per_file_a_path_starts_beside_the_graph(write, tmp_path, monkeypatch, graph):
    for name in "jan/report", "feb/report", "2023/jan/report", "report":
        monkeypatch.chdir((tmp_path / write(f"{name}.txt", name)).parent)
        corpus = with_id_folder(Corpus("report.txt", ids_per_file=True), tmp_path / graph)
        assert file_id(Path("report.csv"), corpus.ids_from) == name
        assert text_id(Path("report.txt"), corpus) == name


def test_linked_folders_are_read_once_and_loops_are_not_followed(read, write, tmp_path):
    for name in "news/2024/a.txt", "news/.old/b.txt", "wires/c.txt", "private.txt":
        write(name, name)
    links = {
        "news/0-latest": "news/2024",
        "news/2024/loop": "news",
        "news/old": "news/.old",
        "news/up": ".",
        "news/wire": "wires",
        "news/wire-again": "wires",
        "wires/back": "news",
        "wires/self": "wires",
    }
    for link, target in links.items():
        Path(link).symlink_to(tmp_path / target)
    documents, faults = read("news")
    assert (ids(documents), faults) == (["news/2024/a", "news/.old/b", "wires/c"], "")


@pytest.mark.parametrize("name", ["a.jsonl", "indented.json", "wrapped.json", "a.csv"])
@pytest.mark.parametrize("saving", ["plain", "utf-16", "gzip"])
def test_a_file_cut_anywhere_gives_no_damaged_text(read, write, name, saving):
    content = SAVINGS[saving](SPELLINGS[name])
    for length in range(3, len(content)):
        documents, faults = read(write(name, content[:length]))
        assert [d.text for d in documents] == [d.text for d in CLEAN[: len(documents)]]
        assert "codec" not in faults
        if saving == "gzip" or name.endswith(".json") or (saving == "utf-16" and length % 2):
            assert faults.startswith(name)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_cut_inside_a_character_is_called_that(read, write, name, encoding):
    start = {"a.txt": "", "a.jsonl": '{"text": "', "a.csv": "id,text\n1,"}[name]
    documents, faults = read(write(name, f"{start}They wed 😀".encode(encoding)[:-1]))
    assert not documents
    assert "cut short" in faults


def test_parquet_values_become_plain_json(read, write):
    columns = {
        "id": [1.0, None],
        "text": ["It rained.", None],
        "date": [datetime.datetime(2024, 5, 1, 12), None],
        "price": [decimal.Decimal("1.50"), None],
        "tags": [["a"], []],
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), write("a.parquet", ""))
    documents, faults = read("a.parquet")
    metadata = {"price": "1.50", "tags": ["a"]}
    assert documents == [Document("1", "It rained.", "2024-05-01", metadata=metadata)]
    assert faults == 'a.parquet:row 2: the record\'s "text" is empty'


def test_parquet_without_its_extra_says_what_to_install(read, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "pip install" in read(write("a.parquet", b"PAR1"))[1]


def test_a_table_that_ends_at_its_header_gets_a_warning(read, write, caplog):
    read(write("a.csv", CSV))
    assert not caplog.text
    assert read(write("a.csv", "id,text\n,\n")) == ([], "")
    assert "a.csv has a header but no rows" in caplog.text


def test_tables_without_quoting_keep_their_marks(read, write):
    tabs = write("a.tsv", 'id\ttext\n1\t"Go," he said.\n2\t"Left open\n3\tFine.\n')
    assert [d.text for d in read(tabs)[0]] == ['"Go," he said.', '"Left open', "Fine."]
    column = write("a.csv", 'text\nIt rained, so we left.\n"Yes, ""we""."\n')
    assert [d.text for d in read(column)[0]] == ["It rained, so we left.", 'Yes, "we".']


@pytest.mark.parametrize(
    ("name", "content", "kept", "message"),
    [
        ("a.jsonl", '{"id": "0", "te\n' + JSONL, 2, "a.jsonl:1: not JSON: Unterminated"),
        ("a.jsonl", "[1]\nnull\n" + JSONL, 2, "a.jsonl:2: a record must be an object"),
        ("a.jsonl", "{}\n" * 500 + JSONL, 2, '\n400 more records: the record has no "text"'),
        ("a.json", ARRAY[:-1], 2, "may be cut short"),
        ("a.json", ARRAY.replace('"B"', "B"), 1, "a.json:12: not JSON: Expecting value at 'B"),
        ("a.json.gz", gzip.compress(JSONL.encode(), mtime=0)[:-9], None, "gzip file is cut short"),
        ("a.csv", CSV.replace("\n1,", '\n0,"Open,,\n1,'), 2, "a.csv:2: a quotation mark is left"),
        ("a.csv", CSV + "3,Sun, then rain,2024,C\n", 2, "a.csv:5: the header has 4 cells"),
        ("a.csv", CSV + "Total,,,2\n", 2, 'a.csv:5: the record\'s "text" is empty'),
        ("a.csv", "kind,body\ntext,Rain.\nx,y\n", 0, "--text-field. The first row has: 'kind'"),
        ("a.csv", "text,a,a\nRain.,1,2\n", 0, "two columns are called 'a'"),
        ("a.csv", b"PK\3\4\x14\0\6\0", 0, "binary file"),
        ("a.xml", "<p>Rain.</p>", 0, "from the ending '.xml'"),
        ("a.parquet", JSONL, 0, "cannot be read as Parquet"),
        ("a\x1b[2J.jsonl", "oops", 0, "a\\x1b[2J.jsonl:1"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named_and_costs_only_itself(read, write, name, content, kept, message):
    documents, faults = read(write(name, content))
    assert message in faults
    assert documents == CLEAN[: len(documents) if kept is None else kept]


def test_mistyped_arguments_are_refused_before_anything_is_read(read, write):
    with pytest.raises(CorpusError, match=r"b\.jsonl: there is no such file"):
        read_corpus(write("a.jsonl", JSONL), "b.jsonl")
    with pytest.raises(CorpusError, match="no encoding 'ansi-x'"):
        read("a.jsonl", encoding="ansi-x")
    write("empty/a.png", "")
    with pytest.raises(CorpusError, match="this folder has no"):
        read("empty")


LAYOUTS = {
    "a.jsonl": '{"text": "%s"}\n{"text": "Next."}',
    "a.json": '[{"text": "%s"}, {"text": "Next."}]',
    "a.csv": 'id,text\n1,"%s"\n2,Next.',
    "a.txt": "%s",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_ten_megabytes_pass_and_the_limits_are_named(read, write, name):
    text = "It rained. " * 1_000_000 + "End"
    assert read(write(name, LAYOUTS[name] % text))[0][0].text == text
    for size, limit in (MAX_TEXT + 1, MAX_TEXT), (MAX_RECORD + 10**6, MAX_RECORD):
        documents, faults = read(write(name, LAYOUTS[name] % ("a" * size)))
        assert f"{MAX_TEXT if name == 'a.txt' else limit:,} characters at most" in faults
        if name in ("a.jsonl", "a.csv"):
            assert [each.text for each in documents] == ["Next."]
    write(name, "")


@pytest.mark.parametrize("depth", [101, 100_000])
@pytest.mark.parametrize("layout", ["%s", "[%s]"])
def test_deep_nesting_is_refused(read, write, layout, depth):
    record = '{"text": "a", "b": ' + "[" * depth + "]" * depth + "}"
    assert "100 levels deep at most" in read(write("a.json", layout % record))[1]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_memory_does_not_grow_with_the_file(write, name):
    records = [{"id": n, "text": "It rained. " * 400} for n in range(2000)]
    rows = "id,text\n" + "".join("{id},{text}\n".format(**record) for record in records)
    write(name, {"a.jsonl": records, "a.json": json.dumps(records), "a.csv": rows}[name])
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_corpus(name)) == 2000
        assert tracemalloc.get_traced_memory()[1] < len(rows) / 3
    finally:
        tracemalloc.stop()


def test_json_lines_load_no_other_formats_library(write):
    code = "import sys, ontokit.corpus as c; list(c.read_corpus(sys.argv[1])); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code, write("a.jsonl", JSONL)])
    assert not {b"pyarrow", b"dateutil", b"numpy", b"tomllib"} & set(output.split())
