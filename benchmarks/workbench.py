"""Time each view of the workbench on a copy of a graph, at rest and while `populate` runs.

python benchmarks/workbench.py ../shared [--graph kg] [--model DIR]

A view is timed in Chromium, from following its link until it is painted. An action is timed from
its request to the end of its answer.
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

from playwright.sync_api import sync_playwright

from ontokit import EventGraph
from ontokit.corpus import read_corpus

FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
SHOW = """async (hash) => {
  const main = document.querySelector("main"), began = performance.now();
  const frame = () => new Promise(requestAnimationFrame);
  history.pushState(null, "", hash);
  dispatchEvent(new Event("hashchange"));
  do await frame(); while (main.ariaBusy === "true");
  await frame();
  const fault = document.querySelector("#alert:not([hidden]), main > .card");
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


def one_round(page, url, number, times):
    """Every view and action once. Each round has another document, type and mention."""

    def ask(label, path, **data):
        began = time.perf_counter()
        method = "POST" if data else "GET"
        response = page.request.fetch(url + path, method=method, data=data or None, timeout=0)
        if not response.ok:
            sys.exit(f"{path}: {response.text()}")
        times[label].append(1000 * (time.perf_counter() - began))
        return json.loads(response.body())

    def show(label, view, **settings):
        times[label].append(page.evaluate(SHOW, f"#/{view}?{urlencode(settings)}"))

    found = ask(None, f"api/events?review=open&start={500 * number}")["hits"]
    hit = (found or ask(None, "api/events")["hits"])[0]
    name, mention = hit["mention"]["types"][0], hit["mention"]["iri"]
    show("Overview", "overview")
    show("Overview, a common word", "overview", word="the")
    show(
        "Overview, type, word and confidence", "overview", type=name, word="in", min_confidence=0.5
    )
    show("Documents", "documents", start=25 * number)
    show("A document", "document", id=hit["document"])
    if edges := ask(None, f"api/document?{urlencode({'id': hit['document']})}")["edges"]:
        link = {key: edges[-1][key] for key in ("head", "relation", "tail")}
        ask("Action: a proof", f"api/proof?{urlencode(link)}")
    show("Ontology, a type", "ontology", type=name)
    show("Query editor", "query")
    show("Review", "review")
    show("Try", "try")
    query = f"SELECT * {{ <{mention}> ?p ?o }}"
    ask("Action: a query, after a change", "api/query", query=query, parameters={})
    ask("Action: the query again", "api/query", query=query, parameters={})
    ask("Action: try a sentence", "api/try", text="Police arrested the mayor after the riot.")
    ask("Action: a decision", "api/decide", mention=mention, action="accept")


def write_corpus(shared, path):
    """More new articles than `populate` can read during the rounds."""
    texts = [
        each.text for each in islice(read_corpus(shared / "data/articles/corpus.jsonl.gz"), 2500)
    ]
    with path.open("w") as stream:
        for number, text in enumerate(texts * 8):
            print(json.dumps({"id": f"workbench-{number}", "text": text}), file=stream)


def measure(page, folder, corpus, rounds, model):
    resting, busy, began = defaultdict(list), defaultdict(list), time.perf_counter()
    with running("serve", "--graph", folder, "--port", 0, *model) as server:
        if not (url := server.stdout.readline().strip()):
            sys.exit("ontokit serve failed")
        page.goto(url)
        page.wait_for_selector("main[aria-busy=false]")
        print(f"Start: {time.perf_counter() - began:.1f} s\n")
        one_round(page, url, 0, first := defaultdict(list))
        for number in range(1, rounds + 1):
            one_round(page, url, number, resting)
        graph = EventGraph(folder)
        before = graph.info()["documents"]
        with running("populate", corpus, "--graph", folder, *model) as populate:
            while populate.poll() is None and graph.info()["documents"] == before:
                time.sleep(1)
            for number in range(rounds + 1, 2 * rounds + 1):
                one_round(page, url, number, busy)
            if populate.poll() is not None:
                sys.exit("populate ended before the last round")
    print("| ms | First time | At rest, median | Worst | With populate, median | Worst |")
    print("|---" * 6 + "|")
    for label in filter(None, resting):
        figures = [max(first[label], default=0)]
        figures += [pick(each[label] or [0]) for each in (resting, busy) for pick in (median, max)]
        print(f"| {label} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")
    print(f"\npopulate added {graph.info()['documents'] - before:,} documents meanwhile")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/articles")
    parser.add_argument("--graph", type=Path, default=Path("kg"), help="it is left as it is")
    parser.add_argument("--model", help="for populate and the try box")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    info = EventGraph(options.graph).info()
    print(", ".join(f"{info[key]:,} {key}" for key in ("documents", "events", "relations")))
    # Beside the original, so that the relative path to its ontology still holds.
    with (
        tempfile.TemporaryDirectory(dir=options.graph.resolve().parent) as copy,
        sync_playwright() as playwright,
    ):
        shutil.copytree(options.graph, copy, dirs_exist_ok=True)
        write_corpus(options.shared, corpus := Path(copy, "new.jsonl"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        model = ["--model", options.model] if options.model else []
        measure(browser.new_page(), copy, corpus, options.rounds, model)


if __name__ == "__main__":
    main()
