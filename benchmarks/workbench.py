"""Time each view of the workbench on a copy of a graph, at rest and while `populate` runs.

python benchmarks/workbench.py ../shared [--graph kg] [--model DIR] [--without queries populate]

A view is timed in Chromium, from following its link until it is painted. An action is timed from
its request to the end of its answer. The graph must have occurrences; `workbench_data.py` makes a
large one. CPU time is the server's own, without its workers, and depends little on other work.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import psutil
from playwright.sync_api import sync_playwright

from ontokit import EventGraph
from ontokit.corpus import read_corpus

FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
SHOW = """async (hash) => {
  const began = performance.now();
  const frame = () => new Promise(requestAnimationFrame);
  history.pushState(null, "", hash);
  dispatchEvent(new Event("hashchange"));
  do await frame(); while (document.querySelector("[aria-busy=true]"));
  await frame();
  const fault = document.querySelector("#alert:not([hidden]), .failed");
  if (fault) throw new Error(fault.textContent);
  return performance.now() - began;
}"""


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "ontokit", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


class Visitor:
    """Uses the workbench, and notes the milliseconds of each step, by the clock and of CPU."""

    def __init__(self, page, url, server):
        self.page, self.url, self.server = page, url, psutil.Process(server.pid)
        self.clock, self.cpu = defaultdict(list), defaultdict(list)

    def fetch(self, path, **data):
        options = {"method": "POST" if data else "GET", "data": data or None, "timeout": 0}
        response = self.page.request.fetch(f"{self.url}api/{path}", **options)
        if not response.ok:
            sys.exit(f"{path}: {response.text()}")
        return json.loads(response.body())

    def ask(self, label, path, **data):
        with self._timed(label):
            return self.fetch(path, **data)

    def show(self, label, view, **settings):
        with self._timed(label):
            self.page.evaluate(SHOW, f"#/{view}?{urlencode(settings)}")

    @contextmanager
    def _timed(self, label):
        before, began = sum(self.server.cpu_times()[:2]), time.perf_counter()
        yield
        self.clock[label].append(1000 * (time.perf_counter() - began))
        self.cpu[label].append(1000 * (sum(self.server.cpu_times()[:2]) - before))


def browse(visitor, number):
    """Every view once. Each round has another occurrence, type, actor and document."""
    show, fetch = visitor.show, visitor.fetch
    found = fetch(f"overview?count=occurrences&start={100 * number}")
    told, actor = found["occurrences"][0], found["actors"][number % len(found["actors"])]
    name = told["hit"]["mention"]["types"][0]
    listed = fetch(f"documents?start={100 * number}")["documents"]
    document = max(listed, key=lambda each: each["relations"])["id"]
    show("Overview", "overview", start=25 * number)
    show("Overview of mentions", "overview", count="mentions")
    show("Overview, a common word", "overview", word="the")
    show("Overview, type, actor and place", "overview", type=name, actor="police", place="US")
    show("An occurrence", "occurrence", id=told["occurrence"]["iri"])
    merging = urlencode({"mention": told["hit"]["mention"]["iri"]})
    visitor.ask("Action: suggest merges", f"regrouping?{merging}")
    show("An entity", "entity", id=actor["iri"])
    show("Documents", "documents", start=25 * number)
    show("A document", "document", id=document)
    if edges := fetch(f"document?{urlencode({'id': document})}")["edges"]:
        link = {key: edges[-1][key] for key in ("head", "relation", "tail")}
        visitor.ask("Action: a proof", f"proof?{urlencode(link)}")
    show("A type in the ontology", "ontology", type=name)
    show("Query editor", "query")
    show("Review", "review")
    show("Try", "try")
    visitor.ask("Action: try a sentence", "try", text="Police arrested the mayor after the riot.")


def decide(visitor, number, *, querying):
    """A decision, after which the occurrences are out of date until a worker has updated them."""
    mention = visitor.fetch(f"events?review=open&start={500 * number}")["hits"][0]["mention"]
    visitor.ask("Action: a decision", "decide", mention=mention["iri"], action="accept")
    visitor.show("Overview just after it", "overview")
    if querying:
        query = f"SELECT * {{ <{mention['iri']}> ?p ?o }}"
        for label in ("Action: a query just after it", "Action: the query again"):
            visitor.ask(label, "query", query=query, parameters={})


def write_corpus(shared, path):
    """More new articles than `populate` can read during the rounds."""
    texts = [
        each.text for each in islice(read_corpus(shared / "data/articles/corpus.jsonl.gz"), 2500)
    ]
    with path.open("w") as stream:
        for number, text in enumerate(texts * 8):
            print(json.dumps({"id": f"workbench-{number}", "text": text}), file=stream)


def measure(page, folder, options):
    model, rounds = ["--model", options.model] if options.model else [], options.rounds
    querying, began = "queries" not in options.without, time.perf_counter()
    with running("serve", "--graph", folder, "--port", 0, *model) as server:
        if not (url := server.stdout.readline().strip()):
            sys.exit("ontokit serve failed")
        page.goto(url)
        page.wait_for_selector("main[aria-busy=false]")
        print(f"Start: {time.perf_counter() - began:.1f} s")
        first, resting, busy = (Visitor(page, url, server) for _ in range(3))
        for number, visitor in enumerate([first, *[resting] * rounds]):
            browse(visitor, number)
        began = time.perf_counter()
        decide(first, 0, querying=False)
        first.fetch("grouped")
        print(f"Occurrences after a decision: {time.perf_counter() - began:.1f} s")
        if querying:
            began = time.perf_counter()
            first.fetch("query", query="ASK {}", parameters={})
            print(f"The first query: {time.perf_counter() - began:.1f} s")
        for number in range(1, rounds + 1):
            decide(resting, number, querying=querying)
            resting.fetch("grouped")  # So that the next round too begins at rest.
        if "populate" not in options.without:
            write_corpus(options.shared, corpus := Path(folder, "new.jsonl"))
            with populating(corpus, folder, model):
                for number in range(rounds + 1, 2 * rounds + 1):
                    browse(busy, number)
                    decide(busy, number, querying=querying)
    report(first, resting, busy)


def report(first, resting, busy):
    """Each figure is the median of the rounds, or the worst."""

    def cell(pick, times):
        return f"{pick(times):,.0f}" if times else ""

    print("\n| ms | First time | At rest | Worst | Server's CPU | Beside populate | Worst |")
    print("|---" * 7 + "|")
    for label, times in resting.clock.items():
        cells = [cell(max, first.clock[label]), cell(median, times), cell(max, times)]
        cells.append(cell(median, resting.cpu[label]))
        cells += [cell(pick, busy.clock[label]) for pick in (median, max)]
        print(f"| {label} | {' | '.join(cells)} |")


@contextmanager
def populating(corpus, folder, model):
    graph = EventGraph(folder)
    before = graph.info()["documents"]
    with running("populate", corpus, "--graph", folder, *model) as populate:
        while populate.poll() is None and graph.info()["documents"] == before:
            time.sleep(1)
        yield
        if populate.poll() is not None:
            sys.exit("populate ended before the last round")
    print(f"populate added {graph.info()['documents'] - before:,} documents meanwhile")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/articles")
    parser.add_argument("--graph", type=Path, default=Path("kg"), help="it is left as it is")
    parser.add_argument("--model", help="for populate and the try box")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--without", nargs="+", choices=["queries", "populate"], default=[])
    options = parser.parse_args()
    info = EventGraph(options.graph).info()
    print(", ".join(f"{info[key]:,} {key}" for key in ("documents", "events", "relations")))
    # Beside the original, so that the relative path to its ontology still holds.
    with (
        tempfile.TemporaryDirectory(dir=options.graph.resolve().parent) as copy,
        sync_playwright() as playwright,
    ):
        shutil.copytree(options.graph, copy, dirs_exist_ok=True)
        path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        measure(browser.new_page(), copy, options)


if __name__ == "__main__":
    main()
