"""Every command that only reads works on a graph that may not be written to."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

TRIGGERS = "SELECT ?word { ?m ok:triggerIs ?word ; ok:after ?other } ORDER BY ?word"
ENDLESS = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


def bound_by_permissions():
    """The start of a command that permission bits apply to, as they do not to root."""
    if os.geteuid() != 0:
        return []
    if not shutil.which("setpriv"):
        pytest.skip("needs setpriv, to run a command without root's right to write anywhere")
    return ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]


@pytest.fixture
def started(graph, tmp_path):
    """Starts a command on the graph, which is read-only by then, and checks what it leaves."""
    (scratch := tmp_path / "scratch").mkdir()
    prefix = bound_by_permissions()

    @contextmanager
    def start(*arguments):
        paths = [graph.path, *graph.path.rglob("*")]
        for path in paths:
            path.chmod(0o555 if path.is_dir() else 0o444)
        assert subprocess.run([*prefix, "touch", graph.path / "x"], capture_output=True).returncode
        command = [*prefix, sys.executable, "-m", "ontokit", *arguments]
        environment = os.environ | {"TMPDIR": str(scratch)}
        try:
            with subprocess.Popen(
                command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
            ) as process:
                yield process
        finally:
            for path in paths:
                path.chmod(0o755)
        assert not list(scratch.glob("ontokit-*"))

    graph.infer()
    graph.correlate()
    graph.infer_occurrences()
    return start


@pytest.mark.parametrize("cached", [True, False])
@pytest.mark.parametrize(
    "arguments",
    [
        ["query", TRIGGERS],
        ["explain", "mention:d1_4-9", "ok:before", "mention:d1_34-41"],
        ["validate"],
        ["export", "all.nt"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_command_gives_what_it_gives_on_a_writable_graph(graph, cli, started, arguments, cached):
    def exported():
        path = graph.path.parent / "all.nt"
        return path.exists() and sorted(path.read_text().splitlines())

    expected = cli(*arguments).stdout, exported()
    (graph.path.parent / "all.nt").unlink(missing_ok=True)
    if not cached:
        shutil.rmtree(graph.path / "cache")
    with started(*arguments) as process:
        assert (process.communicate()[0], exported()) == expected
    assert process.returncode == 0


def test_an_interrupted_query_leaves_no_copy_of_the_graph(started):
    with started("query", ENDLESS, "--format", "csv") as process:
        assert process.stdout.readline().startswith("a,b,c")
        process.send_signal(signal.SIGINT)
        process.wait()


def test_it_can_be_served(started):
    with started("serve", "--port", "0") as process:
        try:
            url, fetch = process.stdout.readline().strip(), build_opener(ProxyHandler({})).open
            assert b"rescued" in fetch(f"{url}api/events").read()
            assert b'"current": true' in fetch(f"{url}api/type-links").read()
            assert b"rescued" in fetch(f"{url}sparql", f"query={TRIGGERS}".encode()).read()
        finally:
            process.send_signal(signal.SIGINT)
