"""Real processes, stopped at seeded moments. ONTOKIT_KILLS=50 makes the long version."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from ontokit import EventGraph

EVERYTHING = "SELECT ?s ?p ?o { ?s ?p ?o FILTER(!isBlank(?s) && !isBlank(?o)) }"
SECRET = "Quibblewick"

# The command itself, with small batches so that much of its time goes to writing. Then a query,
# which closes and indexes the graph.
VICTIM = """
import sys
from ontokit import EventGraph, cli
from ontokit.model import onnx_backend
from ontokit.population import pipeline
pipeline.CHUNK_DOCUMENTS = 4
print(flush=True)
sys.argv[1:] = ["populate", "corpus.jsonl", "--replace"]
try:
    cli.main()
except SystemExit as stop:
    if stop.code:
        raise
EventGraph().query("ASK {}")
"""


def start(folder, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    victim = subprocess.Popen([sys.executable, "-c", VICTIM], cwd=folder, **pipes, **options)
    victim.stdout.readline()
    return victim


def write_corpus(folder, records):
    (folder / "corpus.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    return folder / "corpus.jsonl"


def contents(graph):
    triples = sorted(str([*row.values()]) for row in graph.query(EVERYTHING))
    return {each.id: each for each in graph.documents()}, triples


def test_each_kill_and_rerun_ends_in_the_graph_of_an_uninterrupted_run(
    populator, stories, tmp_path
):
    old = [{**each, "text": f"{SECRET} died. {each['text']}"} for each in stories(30)]
    populator.populate(old, graph=(before := EventGraph(tmp_path / "before")))
    before.infer()
    before.query("ASK {}")
    corpus, graph = write_corpus(tmp_path, stories(100, seed=1)), EventGraph(tmp_path / "kg")

    def begin():
        shutil.rmtree(graph.path, ignore_errors=True)
        shutil.copytree(before.path, graph.path)
        return start(tmp_path)

    with begin() as victim:
        began = time.monotonic()
        assert victim.wait() == 0
        duration = time.monotonic() - began
    expected = contents(graph)

    rng, kills = random.Random(7), int(os.environ.get("ONTOKIT_KILLS", 6))
    interrupted = 0
    for number in range(kills):
        with begin() as victim:
            time.sleep(duration * (number + rng.random()) / kills)
            victim.kill()
        stored = sum(each == expected[0][each.id] for each in graph.documents())
        interrupted += 0 < stored < 100
        rerun = populator.populate(corpus, graph=graph, replace=True)
        assert (rerun.unchanged, rerun.documents) == (stored, 100 - stored)
        assert contents(graph) == expected
        assert not any(SECRET in path.read_text() for path in (graph.path / "journal").iterdir())
    assert interrupted or kills < 20  # A few can all miss the writing on a busy machine.


def test_a_full_disk_is_an_error_and_the_rerun_finishes(populator, stories, tmp_path):
    records = stories(20)
    records[-1]["padding"] = "x" * 200_000
    corpus, graph = write_corpus(tmp_path, records), EventGraph(tmp_path / "kg")
    populator.populate(records[:1], graph=graph)

    def shrink():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    with start(tmp_path, preexec_fn=shrink) as victim:
        messages = victim.stderr.read()
    assert victim.returncode == 1
    assert "File too large" in messages
    assert "Traceback" not in messages
    assert populator.populate(corpus, graph=graph).unchanged == 17
    assert list(graph.documents()) == list(populator.read(records))


@pytest.mark.usefixtures("populator")
def test_ctrl_c_stops_a_run_and_keeps_what_it_has_read(stories, tmp_path):
    write_corpus(tmp_path, stories(50_000))

    def interruptible():  # A shell's background jobs inherit an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(tmp_path, preexec_fn=interruptible) as victim:
        try:
            while victim.poll() is None and not any(tmp_path.glob("kg/journal/00000002*")):
                time.sleep(0.01)
            victim.send_signal(signal.SIGINT)
            _, messages = victim.communicate(timeout=20)
        finally:
            victim.kill()
    assert victim.returncode == 130
    assert "the same command goes on" in messages
    assert "Traceback" not in messages
    assert 8 <= EventGraph(tmp_path / "kg").info()["documents"] < 50_000
