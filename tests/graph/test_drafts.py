"""A killed write leaves nothing for good, and a live one is left alone."""

import subprocess
import sys
from contextlib import contextmanager

from ontokit.atomic import replacing

WRITER = """
import sys
from ontokit.atomic import replacing
with replacing(sys.argv[1]) as stream:
    stream.write(b"Crews rescued")
    stream.flush()
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def writing(path):
    command = [sys.executable, "-c", WRITER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


def test_the_next_export_clears_a_killed_one_away(graph, tmp_path):
    (users := tmp_path / ".film.mkv.0123abcd.part").write_text("not ours")
    with writing(tmp_path / "live.nt") as live:
        with writing(tmp_path / "killed.nt") as killed:
            killed.kill()
        assert len(list(tmp_path.glob(".*.part"))) == 3
        graph.export(tmp_path / "other.nt")
        assert len(list(tmp_path.glob(".*.part"))) == 2
    assert live.returncode == 0
    assert (tmp_path / "live.nt").read_text() == "Crews rescued"
    assert list(tmp_path.glob(".*.part")) == [users]


def test_two_writes_in_one_process_leave_each_other_alone(tmp_path):
    with replacing(path := tmp_path / "file") as outer, replacing(path) as inner:
        outer.write(b"outer")
        inner.write(b"inner")
    assert path.read_text() == "outer"


def test_a_removal_clears_what_killed_writes_left_in_the_graph(graph):
    for name in ("cache/search", "cache/inferred", "journal", "ontology"):
        (folder := graph.path / name).mkdir(parents=True, exist_ok=True)
        with writing(folder / "file") as killed:
            killed.kill()
    assert len(list(graph.path.rglob("*.part"))) == 4
    graph.remove("d1")
    assert not list(graph.path.rglob("*.part"))
