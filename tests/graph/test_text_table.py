from io import BytesIO

from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

from ontokit.graph.sparql.text_table import fitted_lines

NAMES = ["mention", "sentence"]
ROW = ["mention:border-attack_7-15", "Rebels attacked a border town, 北京 said."]


def shown(width, rows=(ROW,)):
    return [line.rstrip() for line in fitted_lines(NAMES, rows, width)]


def test_sentences_wrap_and_names_stay_whole():
    assert shown(50) == [
        "mention                     sentence",
        "--------------------------  ----------------------",
        "mention:border-attack_7-15  Rebels attacked a",
        "                            border town, 北京",
        "                            said.",
    ]


def test_with_no_room_for_columns_each_row_is_a_list():
    assert shown(40, [ROW, ["m", ""]]) == [
        "mention   mention:border-attack_7-15",
        "sentence  Rebels attacked a border town,",
        "          北京 said.",
        "",
        "mention   m",
        "sentence",
    ]


cells = st.text("ab 北é\u0301", max_size=60)


@settings(max_examples=40)
@given(st.lists(st.tuples(cells, cells), max_size=3), st.integers(12, 100))
def test_every_line_fits_and_nothing_is_lost(rows, width):
    lines = shown(width, rows)
    assert max(map(wcswidth, lines)) <= width
    for letter in "ab北":
        assert "".join(lines).count(letter) == "".join(map("".join, rows)).count(letter)


class Terminal(BytesIO):
    def isatty(self):
        return True


def test_only_a_terminal_gets_wrapped_lines(graph, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    for output in (outputs := [Terminal(), BytesIO()]):
        graph.write_results("events-of-type", {"type": "Rescue"}, "table", output)
    terminal, pipe = (each.getvalue().decode().splitlines() for each in outputs)
    assert max(map(len, terminal)) <= 60 < max(map(len, pipe))
    assert len(pipe) == 3
