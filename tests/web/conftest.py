import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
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
# Unless told otherwise, it starts processes ahead of need and paints its own window often.
QUIET_FIREFOX = {
    "browser.newtab.preload": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}
# Chromium's headless shell is the same engine without the browser's own windows, and much cheaper.
PROGRAMS = {
    "chromium": ["chromium-headless-shell", "chromium"],
    "firefox": ["firefox", "firefox-esr"],
}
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


@pytest.fixture(scope="session", name="serving")
def serving_fixture():
    return serving


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    graph = write(tmp_path_factory.mktemp("web") / "kg", DOCUMENTS)
    with serving(graph, "--query-memory=100") as site:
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


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox"):
        metafunc.parametrize("browser_name", ["chromium", "firefox"])


@pytest.fixture
def browser_name():
    """A test that is marked `firefox` runs in both browsers."""
    return "chromium"


@pytest.fixture(scope="session")
def launch():
    """Gives a browser by its name, and starts each only once."""
    from playwright.sync_api import expect, sync_playwright

    @cache
    def browser(name):
        if not (path := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
                f"needs {name} on PATH"
            )
        if name == "firefox":
            # This channel drives an ordinary Firefox, by WebDriver BiDi.
            return playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=QUIET_FIREFOX
            )
        return playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield browser


@pytest.fixture(scope="session")
def window(launch):
    """Gives a browser's one window for tabs. A new one for each test would take much longer."""

    @cache
    def opened(name):
        context = launch(name).new_context(viewport={"width": 1280, "height": 900})
        context.add_init_script(path=Path(__file__).with_name("late_answers.js"))
        context.new_page()  # It keeps the window open.
        return context

    return opened


@pytest.fixture
def new_page(window, browser_name):
    """Opens a tab, in which every answer of the server comes late, and not in turn.

    A script error fails the test, and so does a policy violation, such as an outside request.
    """
    context, lines = window(browser_name), []

    def opened():
        page = context.new_page()
        page.on("console", lambda line: lines.append(line.text))
        return page

    yield opened
    for each in context.pages[1:]:
        each.close()
    assert [each for each in lines if each.startswith("Fault: ")] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def held():
    """`with held(page, "decide"):` keeps the answers of that route from the page for the block.

    The server gets the requests at once. At least one must be made in the block.
    """

    @contextmanager
    def holding(page, route):
        page.evaluate("(route) => answers.hold(route)", route)
        yield
        page.evaluate("(route) => answers.release(route)", route)

    return holding
