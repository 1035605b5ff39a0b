import subprocess
import sys

import pytest

from ontokit import EventGraph
from ontokit.corpus import read_corpus
from ontokit.errors import CorpusError


def test_help_has_a_short_flag(cli):
    assert "Turn text into" in cli("-h").stdout
    assert "Say what the graph holds" in cli("info", "-h").stdout


def test_a_piped_query_may_have_a_byte_order_mark(tmp_path):
    EventGraph(tmp_path).load()
    command = [sys.executable, "-m", "ontokit", "query", "-", "--graph", tmp_path]
    result = subprocess.run(command, input="ASK {}".encode("utf-8-sig"), capture_output=True)
    assert result.stdout == b"true\n"


def test_rdf_given_as_a_corpus_is_sent_to_the_right_verb(tmp_path):
    (path := tmp_path / "events.ttl").write_text("<urn:a> <urn:p> <urn:b> .")
    with pytest.raises(CorpusError, match="ontokit load"):
        list(read_corpus(path))


def test_results_are_utf_8_whatever_the_locale(cli, tmp_path, monkeypatch):
    event = {"start": 7, "end": 15, "type": "Attack"}
    EventGraph(tmp_path / "kg").load(
        [{"id": "u", "text": "Rebels attacked 東京.", "events": [event]}]
    )
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "東京" in cli("explain", "mention:u_7-15", "a", "ev:Conflict").stdout


def test_a_wrapped_record_is_told_to_take_one_line(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"id": "d1",\n "text": "It rained."}')
    with pytest.raises(CorpusError, match="on one line"):
        list(read_corpus(path))
