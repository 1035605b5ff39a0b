"""A real Ray cluster, which these tests start on loopback."""

import json
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from ontokit import EventGraph, Populator
from ontokit.corpus import read_corpus
from ontokit.population import pipeline, ray_cluster, sections
from ontokit.population.detector import Setup


@pytest.fixture(scope="module")
def address():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", os.urandom(16).hex())
        with ray_cluster.connected("local"):
            yield ray_cluster.ray.get_runtime_context().gcs_address


def own_processes():
    """Each process that this one has started, with its command."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            yield process, " ".join(process.cmdline())


def test_a_killed_worker_changes_nothing(address, populator, stories, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_DOCUMENTS", 40)
    records, graph = stories(600), EventGraph(tmp_path / "kg")
    killed, finished = [], threading.Event()

    def kill_a_busy_worker():
        while not killed and not finished.is_set():
            busy = [each for each, command in own_processes() if "ray::_extract" in command]
            if busy and any(graph.path.glob("journal/0*")):
                busy[0].send_signal(signal.SIGKILL)
                killed.append(graph.info()["documents"])
            time.sleep(0.01)

    (killer := threading.Thread(target=kill_a_busy_worker)).start()
    try:
        Populator(ray=address).populate(records, graph=graph)
    finally:
        finished.set()
        killer.join()
    assert 0 < killed[0] < len(records)
    assert list(graph.documents()) == list(populator.read(records))


def test_the_command_sends_its_ontology_and_examples_to_the_workers(
    address, cli, stories, tmp_path
):
    example = {
        "id": "x",
        "text": "There are ten chairs in the hall.",
        "events": [{"id": "e", "start": 14, "end": 20, "trigger": "chairs", "type": "Placing"}],
    }
    (tmp_path / "examples.jsonl").write_text(json.dumps(example))
    (tmp_path / "a.json").write_text(json.dumps(stories(8)))
    command = ["populate", "a.json", "--ontology", "maven", "--examples", "examples.jsonl"]
    cli(*command, "--graph", "here")
    cli(*command, "--graph", "there", "--ray", address)
    here, there = (list(EventGraph(tmp_path / name).documents()) for name in ("here", "there"))
    assert here == there
    assert any(event.trigger == "chairs" for each in there for event in each.events)


def test_a_count_limits_the_busy_workers(address, populator, stories, monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_DOCUMENTS", 10)
    records, futures = stories(40), []
    with ray_cluster.ray_workers(address, Setup(), populator.detector, count=1) as workers:

        def submit(chunk, given):
            assert all(future.done() for future in futures)
            futures.append(workers.submit(chunk, given))
            return futures[-1]

        chunks = list(pipeline.run(replace(workers, submit=submit), read_corpus(records)))
    assert len(futures) == 4
    assert [each for chunk in chunks for each in chunk] == list(populator.read(records))


def test_stages_run_on_whole_documents(address, populator, stories, counting, monkeypatch):
    monkeypatch.setattr(sections, "SECTION", 400)
    records = [*stories(2), {"id": "long", "text": " ".join(x["text"] for x in stories(12))}]
    found = list(Populator(ray=address, stages=[counting()]).read(records))
    assert found == list(map(counting().apply, populator.read(records)))
    assert all(each.events for each in found)


def test_a_local_cluster_stays_on_loopback(address):
    ends = [
        end.ip
        for process, _ in own_processes()
        for connection in (process.net_connections() if process.is_running() else ())
        for end in (connection.laddr, connection.raddr)
        if end
    ]
    assert ends
    assert set(ends) <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    # That server is the one which asks cloud metadata services.
    assert not any("dashboard.py" in command for _, command in own_processes())


def test_an_address_without_a_cluster_is_refused(cli, tmp_path):
    (tmp_path / "a.txt").write_text("It rained.")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        result = cli("populate", "a.txt", "--ray", address, status=1)
    assert f"cannot join a Ray cluster at {address}" in result.stderr
