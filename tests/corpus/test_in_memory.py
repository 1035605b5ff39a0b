from datetime import date
from io import StringIO

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from ontokit import Corpus
from ontokit.corpus import read_corpus
from ontokit.errors import CorpusError

FLOOD = {"start": 2, "end": 7, "type": "Flood"}
ROWS = [
    {"id": 1, "text": "A flood.", "date": date(2024, 5, 1), "rank": 3, "events": [FLOOD]},
    {"id": 2, "text": "Calm.", "date": None, "rank": None, "events": []},
]
FRAMES = {
    "pandas": lambda: pd.DataFrame(ROWS),
    "pandas with NA and NaT": lambda: pd.DataFrame(ROWS).astype(
        {"date": "datetime64[s]", "rank": "Int64"}
    ),
    "pandas with an index": lambda: pd.DataFrame(ROWS).set_index("id"),
    "pandas from Parquet": lambda: pa.Table.from_pylist(ROWS).to_pandas(),
    "polars": lambda: pl.DataFrame(ROWS),
    "lazy polars": lambda: pl.LazyFrame(ROWS),
    "Arrow": lambda: pa.Table.from_pylist(ROWS),
}


@pytest.mark.parametrize("labels", [True, False])
@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_reads_as_its_records_do(name, labels):
    documents = list(read_corpus(FRAMES[name](), labels=labels))
    assert documents == list(read_corpus(ROWS, labels=labels))
    assert [(each.id, each.date) for each in documents] == [("1", "2024-05-01"), ("2", None)]


def test_a_long_frame_is_read_whole_with_the_reading_options():
    frame = pd.DataFrame({"body": [f"Report {number}." for number in range(1030)]}).iloc[::-1]
    texts = [each.text for each in read_corpus(Corpus(frame, text_field="body"))]
    assert texts == list(frame["body"])


@pytest.mark.parametrize(
    "kind", [list, iter, pd.Series, pl.Series, lambda texts: pd.Series(texts).tolist()]
)
def test_strings_are_texts_and_a_missing_one_is_reported(kind):
    faults = []
    documents = read_corpus(kind(["A flood.", None, "Calm.\0" * 999]), on_error=faults.append)
    assert [each.text[:5] for each in documents] == ["A flo", "Calm."]
    assert [str(fault).split(" ", 1)[1] for fault in faults] == ['2: the record\'s "text" is empty']


def test_one_record_is_not_a_list_of_its_keys():
    assert [each.text for each in read_corpus({"id": "a", "text": "Calm."})] == ["Calm."]


def test_a_list_of_files_is_not_read_as_texts(tmp_path):
    (path := tmp_path / "a.txt").write_text("A flood.")
    for item in path, str(path):
        with pytest.raises(CorpusError, match=r"names a file.*\*paths"):
            list(read_corpus([item]))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame({"body": ["Calm."]}), "row 1: the record has no \"text\".*'body'"),
        (pd.DataFrame([["a", "b"]], columns=["text", "text"]), "more than one column 'text'"),
        (pa.RecordBatch.from_pylist(ROWS), "cannot read this RecordBatch"),
        (StringIO('{"text": "Calm."}'), "open file"),
    ],
)
def test_what_cannot_be_read_is_an_error(source, message):
    with pytest.raises(CorpusError, match=message):
        list(read_corpus(source))
