import gzip
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import EventGraph
from ontokit.corpus import Document, Event, read_corpus
from ontokit.corpus.formats.tbf import read_nuggets, tbf_lines
from ontokit.errors import CorpusError

TEXT = "They made\r\nno way, then left."
LINES = [
    "#BeginOfDocument d1",
    "run\td1\tE1\t5,9;14,17\tmade way\tMovement_Transport-Person\tOther\t0.5\t1\t1",
    "run\td1\tE2\t24,28\tleft\tNOT_ANNOTATED\tNOT_ANNOTATED",
    "@Coreference\tR1\tE1,E2",
    "#EndOfDocument",
]


@pytest.fixture
def write(tmp_path):
    (tmp_path / "d1.txt").write_bytes(TEXT.encode())

    def run(lines=LINES, end="\n", encoding="utf-8"):
        (path := tmp_path / "a.tbf").write_bytes(end.join(lines).encode(encoding))
        return path

    return run


def test_a_file_is_read_with_the_text_beside_it(write):
    [document] = read_corpus(write())
    assert document.text == TEXT
    assert document.events == (
        Event("e1", 5, 17, "made\r\nno way", "Movement_Transport-Person", "other", 0.5),
        Event("e2", 24, 28, "left"),
    )


@pytest.mark.parametrize(
    "style",
    [{"end": "\r\n"}, {"end": "\t\t\n\n"}, {"encoding": "utf-8-sig"}, {"encoding": "utf-16"}],
)
def test_how_it_was_saved_makes_no_difference(write, style):
    assert read_nuggets(write()) == read_nuggets(write(**style))


def test_a_graph_loads_it_with_tacs_names_for_types(write, tmp_path):
    (graph := EventGraph(tmp_path / "kg")).load(write())
    assert [each.type for each in next(iter(graph.documents())).events] == [
        "Transport-Person",
        None,
    ]


def test_it_may_be_gzipped(write, tmp_path):
    (packed := tmp_path / "a.tbf.gz").write_bytes(gzip.compress(write().read_bytes()))
    assert list(read_corpus(packed)) == list(read_corpus(write()))


@pytest.mark.parametrize(
    ("line", "instead", "message"),
    [
        (2, "run d1 E2 24,28 left Die Actual", "a.tbf:3: .*seven fields"),
        (2, "run\td1\tE2\t24-28\tleft\tDie\tActual", "a.tbf:3: '24-28' is no span"),
        (2, "run\td1\tE2\t24,24\tleft\tDie\tActual", "a.tbf:3: .*is empty"),
        (2, "run\td1\tE2\t23,27\tleft\tDie\tActual", "'left', which is at 24-28"),
        (2, "run\td1\tE2\tt6\tleft\tDie\tActual", "token ids"),
        (2, "run\td1\tE2\t24\tleft\tDie\tActual", "a.tbf:3: .*other lines have offsets"),
        (4, "#EndOfDocument\n#BeginOfDoc", "a.tbf:6: .*cut short"),
        (0, "", "a.tbf:2: .*no document"),
        (4, "", "a.tbf:1: .*cut short"),
        (4, "#EndOfDocument\n#BeginOfDocument d1\n#EndOfDocument", "a.tbf:6: .*earlier document"),
        (0, "#BeginOfDocument d2", r"no d2\.txt beside it"),
        (0, "#BeginOfDocument ../d1", "no file name"),
    ],
)
def test_a_fault_is_named(write, line, instead, message):
    with pytest.raises(CorpusError, match=message):
        list(read_corpus(write([*LINES[:line], instead, *LINES[line + 1 :]])))


@pytest.mark.parametrize(
    ("rows", "parts"),
    [
        (["16,17\tmade way"], ((16, 18),)),
        (["16,18\tmade way"], ((16, 17), (18, 19))),
        (["16,18\tx", "3\tx"], ((16, 17), (18, 19))),
        (["16,18\tx", "3,4,5\tx"], ((16, 17), (18, 19))),
        (["16,24\tmade way"], ((16, 24),)),
        (["16,18\tx"], ((16, 18),)),
    ],
)
def test_the_whole_file_shows_whether_bare_numbers_are_tokens(write, rows, parts):
    lines = [f"run\td1\tE{n}\t{row}\tDie\tActual" for n, row in enumerate(rows)]
    assert read_nuggets(write([LINES[0], *lines, LINES[-1]]))["d1"][0].parts == parts


def test_a_fault_costs_only_its_document(write):
    faults = []
    path = write(["#BeginOfDocument d0", "nonsense", "#EndOfDocument", *LINES])
    assert [each.id for each in read_corpus(path, on_error=faults.append)] == ["d1"]
    assert len(faults) == 1


def test_an_id_that_would_break_its_line_is_refused():
    with pytest.raises(CorpusError, match="tab or line break"):
        list(tbf_lines([Document("a\nb", "text")]))


@given(st.text("ab#@é😀 \t\r\n\x85\u2028", min_size=1), st.data())
def test_events_come_back_as_they_were_written(middle, data):
    text = f"a{middle}b"
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    events = tuple(
        Event(f"e{n}", start, end, text[start:end], name, "generic", 0.25)
        for n, name in enumerate(["Hostile_encounter", "Be-Born"], 1)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "é 1.txt").write_bytes(text.encode())
        lines = tbf_lines([Document("é 1", text, events=events)])
        (path := Path(folder, "a.tbf")).write_bytes("".join(lines).encode())
        assert next(read_corpus(path)).events == events
