"""A damaged download or cache is made again, and never used."""

import hashlib
import logging
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ontokit import Populator
from ontokit.model.cache import keep, recall
from ontokit.model.folder import BASE_WEIGHTS, TOKENIZER, Model
from ontokit.model.hub import _PINNED
from ontokit.population.new_types import senses

CONTENT = b"the published weights"
DAMAGED = b"the published weighty"
SHA256 = hashlib.sha256(CONTENT).hexdigest()
GIT_BLOB = hashlib.sha1(b"blob 21\0" + CONTENT).hexdigest()
FROST = """
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<urn:example:Frost> rdfs:subClassOf <urn:ontokit:core#Event> ; rdfs:label "freeze" .
"""


@pytest.fixture
def hub(tmp_path):
    """A hub on loopback that gives its `answers` in turn. `fetch` uses it by the real client."""

    class Hub(BaseHTTPRequestHandler):
        commit, etag, answers = "a" * 40, SHA256, iter(())

        def do_HEAD(self):
            self.send_response(200)
            self.send_header("X-Repo-Commit", self.commit)
            self.send_header("ETag", f'"{self.etag}"')
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()

        def do_GET(self):
            if "/resolve/" not in self.path:
                return self.send_error(404)
            self.do_HEAD()
            return self.wfile.write(next(self.answers))

        @classmethod
        def fetch(cls, *answers, **settings):
            cls.answers = iter(answers)
            code = (
                "from ontokit.model.hub import published_file; "
                f"print(published_file('a/b', '{BASE_WEIGHTS}', '{cls.commit}').read_text())"
            )
            own = {
                "HF_HOME": str(tmp_path),
                "HF_HUB_CACHE": str(tmp_path / "hub"),
                "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
                "HF_HUB_OFFLINE": "0",
                "HF_TOKEN": "",
                "no_proxy": "127.0.0.1",
            }
            command, environment = [sys.executable, "-c", code], os.environ | own | settings
            result = subprocess.run(command, env=environment, capture_output=True, text=True)
            return result.stderr.splitlines()[-1] if result.returncode else result.stdout.strip()

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        Thread(target=server.serve_forever).start()
        yield Hub
        server.shutdown()


@pytest.mark.parametrize("etag", [SHA256, GIT_BLOB], ids=["large", "small"])
def test_a_damaged_download_is_fetched_again(hub, etag):
    hub.etag = etag
    assert hub.fetch(DAMAGED, CONTENT) == CONTENT.decode()


def test_a_download_that_stays_damaged_is_never_used(hub):
    assert "model.safetensors arrives damaged" in hub.fetch(DAMAGED, DAMAGED)
    assert "is damaged, and cannot be fetched again" in hub.fetch(HF_HUB_OFFLINE="1")
    assert hub.fetch(CONTENT) == CONTENT.decode()


def test_the_default_encoder_is_checked_in_a_cache_without_links(hub, tmp_path):
    hub.commit = Model().config.revision
    assert _PINNED[hub.commit].keys() == {BASE_WEIGHTS, TOKENIZER}
    (folder := tmp_path / "hub/models--a--b/snapshots" / hub.commit).mkdir(parents=True)
    (folder / BASE_WEIGHTS).write_bytes(DAMAGED)
    assert "model.safetensors is damaged" in hub.fetch(HF_HUB_OFFLINE="1")


@given(place=st.integers(0, 400), bit=st.integers(0, 7))
@example(place=-1, bit=0)
def test_no_flipped_bit_changes_what_is_recalled(tmp_path_factory, place, bit):
    path = tmp_path_factory.getbasetemp() / "kept.safetensors"
    tensors = {"a": np.arange(6, dtype=np.float32).reshape(2, 3), "b": np.ones(9, dtype=np.int8)}
    keep(path, tensors, "it")
    np.testing.assert_equal(recall(path), tensors)
    content = bytearray(path.read_bytes())
    content[place % len(content)] ^= 1 << bit
    path.write_bytes(content)
    assert recall(path) is None


@pytest.mark.parametrize(
    ("pattern", "work", "count"),
    # The encoder of definitions is loaded only to learn, so it is rebuilt with the types.
    [("[!t]*", "preparing", 2), ("*", "preparing", 3), ("types-*", "learning", 1)],
)
def test_a_damaged_cache_of_the_right_size_is_rebuilt(
    tmp_path, monkeypatch, caplog, pattern, work, count
):
    monkeypatch.setenv("ONTOKIT_CACHE", str(cache := tmp_path / "cache"))
    (ontology := Path(tmp_path, "frost.ttl")).write_text(FROST)
    caplog.set_level(logging.INFO, "ontokit")

    def events():
        senses._encoder.cache_clear()  # As in a new process.
        return Populator(ontology).extract("The lake froze.").events

    assert (expected := events())
    paths = list(cache.glob(pattern))
    assert paths
    for path in paths:
        half = path.stat().st_size // 2
        path.write_bytes(path.read_bytes()[:-half] + bytes(half))
    caplog.clear()
    assert events() == events() == expected
    assert sum(message.startswith(work) for message in caplog.messages) == count
