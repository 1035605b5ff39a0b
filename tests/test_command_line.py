import json
import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from ontokit import EventGraph
from ontokit.corpus import read_corpus
from ontokit.errors import CorpusError
from ontokit.extras import missing_extra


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


@pytest.fixture
def on_windows(tmp_path):
    """Run the command as if its shell, like those of Windows, had expanded nothing."""
    code = """
import os, types, typer.core, ontokit.cli
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
ontokit.cli._WINDOWS = True
ontokit.cli.main()
"""
    home = str(tmp_path / "home")
    # There a variable's name has no case, so PATH is `path` too.
    environment = os.environ | {"path": "C:\\Windows", "HOME": home, "USERPROFILE": home}

    def run(*arguments):
        command = [sys.executable, "-c", code, *arguments]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert result.returncode == 0, result.stderr
        return result.stdout.decode()

    return run


def test_windows_leaves_a_query_as_it_was_typed(on_windows, tmp_path):
    EventGraph(tmp_path / "kg").load()
    query = "SELECT * { BIND('$path' AS $path) }"
    assert on_windows("query", query, "--format", "csv").split() == ["path", "$path"]


def test_windows_expands_wildcards_and_the_home_folder(on_windows, tmp_path):
    (tmp_path / "home").mkdir()
    for name in ("a.jsonl", "b.jsonl", "home/c.jsonl", "d[1].json", "d1.json", "~e.json"):
        (tmp_path / name).write_text(json.dumps({"id": name, "text": "It rained.", "events": []}))
    on_windows("load", "*.jsonl", "~/*.jsonl", "d[1].json", "~e.json")
    loaded = [each.id for each in EventGraph(tmp_path / "kg").documents()]
    assert loaded == ["a.jsonl", "b.jsonl", "home/c.jsonl", "d[1].json", "~e.json"]


@pytest.mark.parametrize("extra", ["train", "nugget", "web", "parquet", "ray"])
def test_a_missing_extra_is_installed_by_the_names_of_its_packages(extra):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    stated = project["optional-dependencies"][extra]
    pip, install, *packages = shlex.split(missing_extra("this", extra).partition(": ")[2])
    assert (pip, install) == ("pip", "install")
    assert {Requirement(each).name for each in packages} == {Requirement(e).name for e in stated}
