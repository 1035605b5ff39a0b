import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place, Relation

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'


def labelled(name, text, date, title, events, links=()):
    """A document whose sentences are its lines, from (trigger, type, realis, confidence)."""
    found = []
    for trigger, *labels in events:
        start = text.index(trigger)
        sentence = text.rfind("\n", 0, start) + 1, f"{text}\n".index("\n", start)
        found.append(Event(trigger, start, start + len(trigger), trigger, *labels, sentence))
    relations = tuple(Relation(head, tail, kind, 0.7) for head, kind, tail in links)
    return Document(name, text, date, title, "javascript:window.ran=1", tuple(found), relations)


def with_arguments(document, trigger, words, **fields):
    """The document with `words` for each role of one event."""
    starts = {role: document.text.index(text) for role, text in words.items()}
    fields["arguments"] = tuple(
        Argument(role, start, start + len(words[role]), words[role])
        for role, start in starts.items()
    )
    events = (replace(each, **fields) if each.id == trigger else each for each in document.events)
    return replace(document, events=tuple(events))


QUAKE, ODD = [
    labelled(
        "quake",
        "The earthquake destroyed a bridge.\nPolice arrested the builder, who fled.",
        "2024-05-01",
        "Bridge falls",
        [
            ("earthquake", "Catastrophe", "actual", 0.9),
            ("destroyed", "Destroying", "actual", 0.45),
            ("arrested", "Arrest", "actual", 0.8),
        ],
        [("earthquake", "cause", "destroyed"), ("destroyed", "before", "arrested")],
    ),
    labelled(
        "odd/#? <b>é",
        f"\U0001f30a {MARKUP} Rebels may attack \U0001f30a and marry.\x0c\r",
        "2023-02-10",
        MARKUP,
        [("attack", "Attack", "other", 0.6)],
    ),
]
DOCUMENTS = [
    with_arguments(
        QUAKE,
        "destroyed",
        {"agent": "The earthquake", "patient": "a bridge"},
        time="2024-04-30",
        time_basis="story",
        place=Place("Izmir", 311046, "TR", 38.41, 27.14, (Place("Turkey", 298795, "TR"),)),
    ),
    with_arguments(ODD, "attack", {"agent": "Rebels", "patient": MARKUP}, place=Place(MARKUP)),
]


def write(folder, documents):
    graph = EventGraph(folder)
    with graph.writer(Ontology.load("ontoevent"), "model") as writer:
        writer.add(documents)
    graph.infer()
    return graph


@contextmanager
def serving(graph, *options):
    """The real command, on a free port of the loopback address."""
    command = [sys.executable, "-m", "ontokit", "serve", "--graph", graph.path, "--port", "0"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            yield SimpleNamespace(url=url, graph=graph, pid=process.pid)
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with serving(write(tmp_path_factory.mktemp("web") / "kg", DOCUMENTS)) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """A served graph. A test's decisions are undone after it."""
    yield shared_site
    graph = shared_site.graph
    for each in graph.decisions():
        graph.undo(f"mention:{quote(each.document, safe='')}_{each.start}-{each.end}")


@pytest.fixture
def serve(tmp_path):
    """Serves a graph of its own, with some options."""
    return lambda documents, *options: serving(write(tmp_path / "kg", documents), *options)


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A page that fails its test on a script error, a policy violation or an outside request."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    page, faults = chromium.new_page(viewport={"width": 1280, "height": 900}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []
