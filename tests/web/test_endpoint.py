"""/sparql as other programs use it, its limits, and the guard against other sites."""

import asyncio
import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit
from xml.etree import ElementTree

import psutil
import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from starlette.exceptions import HTTPException

from ontokit.corpus import Document
from ontokit.graph import Query
from ontokit.web.asking import asking
from ontokit.web.formats import TABLES, acceptable
from ontokit.web.pool import Limits, Pool

TRIGGERS = "SELECT ?word { ?m ok:triggerIs ?word } ORDER BY ?word"
WORDS = ["arrested", "attack", "destroyed", "earthquake"]
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
HUNGRY = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c ?f ?i"
REJECTION = json.dumps({"mention": "mention:quake_4-14", "action": "reject"})


def curl(url, *options):
    """The status and the body."""
    command = ["curl", "-s", "--noproxy", "*", "-w", "\n%{http_code}", *options, url]
    body, _, status = subprocess.run(command, capture_output=True).stdout.decode().rpartition("\n")
    return int(status), body


def sparql(site, query, *options):
    return curl(f"{site.url}sparql", "--data-urlencode", f"query={query}", *options)


def in_own_loop(coroutine):
    """Playwright keeps a loop running in this thread, once any test has used a browser."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


def workers(site):
    return {child.pid for child in psutil.Process(site.pid).children()}


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("syntax", ["xml", "json"])
def test_rdflib_queries(site, method, syntax):
    graph = rdflib.Graph(SPARQLStore(f"{site.url}sparql", returnFormat=syntax, method=method))
    assert [str(row.word) for row in graph.query(TRIGGERS)] == WORDS
    assert graph.query("ASK { ?m ok:after mention:quake_4-14 }").askAnswer
    texts = graph.query("SELECT ?text { ?d nif:isString ?text }")
    end = {"xml": "marry.\ufffd\r", "json": "marry.\x0c\r"}[syntax]
    assert any(str(row.text).endswith(end) for row in texts)


def test_rdflib_matches_and_constructs(site):
    graph = rdflib.Graph(SPARQLStore(f"{site.url}sparql"), identifier="urn:any")
    trigger = rdflib.URIRef("urn:ontokit:core#triggerIs")
    assert sorted(map(str, graph.objects(None, trigger))) == WORDS
    assert len(graph.query("CONSTRUCT WHERE { ?m ok:triggerIs ?word }").graph) == 4


def test_curl_gets_the_format_that_it_asks_for(site):
    status, body = sparql(site, TRIGGERS, "--get")
    assert status == 200
    assert [row["word"]["value"] for row in json.loads(body)["results"]["bindings"]] == WORDS
    accept = "Accept: */*;q=0.1, text/csv"
    assert sparql(site, TRIGGERS, "-H", accept)[1].split() == ["word", *WORDS]
    named = sparql(
        site, "triggers", "-d", "$type=arrest", "-H", "Accept: text/tab-separated-values"
    )
    assert named == (200, '?trigger\t?mentions\n"arrested"\t1\n')
    assert "mention:quake_4-14 " in sparql(site, "DESCRIBE mention:quake_4-14")[1]
    assert sparql(site, TRIGGERS, "-H", "Accept: image/png")[0] == 406


@pytest.mark.parametrize(
    ("accept", "best"),
    [
        ("application/sparql-results+json;q=0, */*", "application/sparql-results+xml"),
        ("*/*, application/*; Q=0.000", "text/csv"),
        ("text/*, text/csv;q=0", "text/tab-separated-values"),
        ("text/*;q=0.9, text/csv;q=0.1", "text/tab-separated-values"),
        ("*/*;q=0, text/csv;charset=utf-8;q=.2", "text/csv"),
        ("text/html, *; q=.2", "application/sparql-results+json"),
        ("text/csv, application/json", "text/csv"),
        ("text/csv;q=0", None),
        ("[a-z]*", None),
    ],
)
def test_the_most_specific_range_gives_a_type_its_weight(accept, best):
    assert next(iter(acceptable(accept, TABLES)), None) == best


def test_a_refused_type_is_not_sent(site):
    assert sparql(site, TRIGGERS, "-H", "Accept: text/*, text/csv;q=0")[1].startswith("?word")
    assert sparql(site, TRIGGERS, "-H", "Accept: */*;q=0")[0] == 406


@pytest.mark.parametrize(
    "query",
    [
        "CONSTRUCT { ?s <urn:x:p> ?o } { BIND(BNODE('1') AS ?s) BIND(BNODE('2a') AS ?o) }",
        "CONSTRUCT { <urn:a> a <http://example.org/1> ; <urn:x:p> 'a\\r\\n<&]]>' } {}",
        "CONSTRUCT { <urn:a> a <http://example.org/>, rdf:Description, rdf:li } {}",
        "CONSTRUCT { [] ok:triggerIs ?word } { ?m ok:triggerIs ?word }",
        "CONSTRUCT WHERE { ?s <urn:none> ?o }",
    ],
)
def test_rdf_xml_holds_what_n_triples_does(site, query):
    def graph(media):
        return rdflib.Graph().parse(
            data=sparql(site, query, "-H", f"Accept: {media}")[1], format=media
        )

    assert isomorphic(graph("application/rdf+xml"), graph("application/n-triples"))


@pytest.mark.parametrize("predicate", ["<http://example.org/1>", "rdf:about"])
def test_what_rdf_xml_cannot_spell_is_refused_or_sent_otherwise(site, predicate):
    query, accept = f"CONSTRUCT {{ <urn:a> {predicate} 1 }} {{}}", "Accept: application/rdf+xml"
    status, body = sparql(site, query, "-H", accept)
    assert (status, body.endswith("accept text/turtle\n")) == (406, True)
    assert len(rdflib.Graph().parse(data=sparql(site, query, "-H", f"{accept}, */*")[1])) == 1


@pytest.mark.parametrize("form", ["SELECT ?x", "CONSTRUCT { <urn:a> <urn:x:p> ?x }"])
def test_xml_is_well_formed_whatever_the_characters(site, form):
    text = "".join(f"\\u{n:04x}" for n in [*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF])
    accept = "Accept: application/sparql-results+xml, application/rdf+xml"
    body = sparql(site, f"{form} {{ BIND('{text}' AS ?x) }}", "-H", accept)[1]
    assert "".join(ElementTree.fromstring(body).itertext()).strip() == "\ufffd" * 31


def test_the_memory_limit_holds_behind_a_launcher(site, tmp_path, monkeypatch):
    """A virtual environment's python.exe starts the real one as its child."""
    (launcher := tmp_path / "python").write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))

    async def stays():
        return False

    async def ask():
        with (pool := Pool(site.graph.path, Limits(seconds=30, megabytes=100))):
            await pool.run(partial(asking, Query("ASK {}"), {}, None), stays)
            [python] = pool._idle[0].process.children()
            with pytest.raises(HTTPException, match="100 MB"):
                await pool.run(partial(asking, Query(HUNGRY), {}, None), stays)
        while python.is_running() and python.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(0.05)

    in_own_loop(ask())


def test_a_job_does_not_outlast_its_pool(site):
    async def ask():
        with (pool := Pool(site.graph.path, Limits(seconds=30, megabytes=100))):
            [worker] = pool._idle
            job = asyncio.create_task(pool.run(partial(asking, Query(ENDLESS), {}, None)))
            await asyncio.sleep(0.2)
        assert not worker.process.is_running()
        with pytest.raises(HTTPException, match="died"):
            await job

    in_own_loop(ask())


def test_it_only_reads_the_graph(site, tmp_path):
    url, update = f"{site.url}sparql", "DELETE WHERE { ?s ?p ?o }"
    assert curl(url, "--data-urlencode", f"update={update}")[0] == 403
    assert curl(url, "-d", update, "-H", "Content-Type: application/sparql-update")[0] == 403
    assert sparql(site, update)[0] == 400
    assert "SERVICE is refused" in sparql(site, f"ASK {{ SERVICE <{url}> {{ }} }}")[1]
    (file := tmp_path / "private.rq").write_text("ASK {}")
    assert sparql(site, str(file))[0] == 400
    assert curl(url)[0] == 400
    file.write_text("ASK {}" + " " * 1_000_000)
    assert curl(url, "--data-urlencode", f"query@{file}")[0] == 413
    assert "true" in sparql(site, "ASK { ?m ok:triggerIs 'attack' }")[1]


def assert_is_killed(site, query, limit):
    assert sparql(site, "ASK {}")[0] == 200
    before = workers(site)
    status, body = sparql(site, query)
    assert status == 503
    assert f"stopped at the limit of {limit}" in body
    assert workers(site) < before
    assert sparql(site, "ASK {}")[0] == 200


def test_a_hungry_query_is_killed_and_the_server_goes_on(site):
    assert_is_killed(site, HUNGRY, "100 MB")


def test_an_endless_query_is_killed_and_the_server_goes_on(serve):
    with serve([], "--query-seconds=2") as site:
        assert_is_killed(site, ENDLESS, "2 seconds")


def test_queries_do_not_chase_a_writer_and_say_what_they_lack(serve):
    count = "SELECT (COUNT(*) AS ?n) { ?d a nif:Context }"

    def ask():
        lines = sparql(site, count, "--include", "-H", "Accept: text/csv")[1].splitlines()
        [behind] = (line.split()[1] for line in lines if "documents-behind" in line)
        return int(lines[-1]), int(behind)

    with serve([]) as site:
        assert ask() == (0, 0)
        with site.graph.writer(site.graph.ontology, "model") as writer:
            writer.add([Document("first", "A little is taken in at once.")])
            assert ask() == (1, 0)
            writer.add(Document(f"d{n}", "Much has to wait.") for n in range(10_001))
            assert ask() == (1, 10_001)
        assert ask() == (10_002, 0)


def test_a_query_is_killed_when_its_client_leaves(site):
    assert sparql(site, "ASK {}")[0] == 200
    before = workers(site)
    assert sparql(site, ENDLESS, "--max-time", "1")[0] == 0
    deadline = time.monotonic() + 15  # Well short of the limit.
    while workers(site) == before and time.monotonic() < deadline:
        time.sleep(0.05)
    assert workers(site) < before


@pytest.mark.parametrize(
    "header",
    [
        "Host: rebound.example",
        "Host: 127.0.0.1.rebound.example",
        "Origin: http://other.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Sec-Fetch-Site: same-site",
    ],
)
def test_requests_for_or_from_another_site_are_refused(site, header):
    json_body = ("-d", REJECTION, "-H", "Content-Type: application/json")
    assert curl(f"{site.url}api/decide", *json_body, "-H", header)[0] == 403
    assert sparql(site, TRIGGERS, "--get", "-H", header)[0] == 403
    assert site.graph.decisions() == []


def test_a_page_of_another_origin_can_neither_read_nor_change(launch, site):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Blank) as other,
        launch("chromium").new_page() as page,
    ):
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
        outcome = page.evaluate(
            """async ([url, body]) => {
              await fetch(`${url}api/decide`, { method: "POST", mode: "no-cors", body })
                .catch(() => {});
              return fetch(`${url}api/events`).then(() => "read", () => "blocked");
            }""",
            [site.url, REJECTION],
        )
    assert outcome == "blocked"
    assert site.graph.decisions() == []
    assert "default-src 'none'" in curl(site.url, "--head")[1]


def test_serve_says_why_it_cannot_start(cli, site):
    assert "there is no graph in kg" in cli("serve", "--port", 0, status=1).stderr
    taken = cli("serve", "--graph", site.graph.path, "--port", urlsplit(site.url).port, status=1)
    assert "try another --host or --port" in taken.stderr
