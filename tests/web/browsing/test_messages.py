"""The page says what the command line would."""

import json

import pytest
from playwright.sync_api import expect

from ontokit.errors import CorpusError
from ontokit.web.trial import Trial


def test_a_querys_warnings_are_shown(page, desk):
    page.goto(f"{desk.url}#/query")
    page.locator(".editor").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text := "SELECT * { ?e a ev:Atack . ?e a ev:Violence }")
    page.keyboard.press("Control+Enter")
    warnings = ["did you mean Attack?", "a supertype: ontokit infer --closure"]
    expect(page.locator("main .warning")).to_contain_text(warnings)
    header = page.request.get(f"{desk.url}sparql", params={"query": text}).headers[
        "ontokit-warnings"
    ]
    assert len(json.loads(header)) == 2


def test_a_warning_about_the_graph_is_shown_in_every_view(page, desk):
    file = desk.graph.path.with_name("desk.ttl")
    moved = file.rename(file.with_name("moved"))
    try:
        page.goto(f"{desk.url}#/documents")
        expect(page.locator("#warnings")).to_contain_text("desk.ttl is gone")
    finally:
        moved.rename(file)


def test_a_bad_address_leaves_no_results_on_show(page, desk):
    for good, bad, fault in [
        ("overview", "overview?type=Atack", "did you mean Attack?"),
        ("overview", "overview?since=May", "since: "),
        ("documents", "documents?start=x", "start: "),
        ("document?id=a", "document?id=z", "no document 'z'"),
        ("entity?id=M23", "entity?id=Zed", "no event has Zed"),
        ("occurrence?id=mention:a_13-19", "occurrence?id=mention:a_1-2", "no occurrence"),
        ("query?name=documents", "query?name=nope", "no named query"),
        ("ontology?type=Attack", "nope", "no page"),
    ]:
        results = page.locator("main :is(.list, .text, tbody, .type-link, h1, .count):visible")
        page.goto(f"{desk.url}#/{good}")
        expect(results.first).to_be_visible()
        page.goto(f"{desk.url}#/{bad}")
        expect(page.locator(".failed")).to_contain_text(fault)
        expect(results).to_have_count(0)


@pytest.mark.parametrize(
    ("given", "reader", "advice"),
    [
        ({}, "ontoed-other-1", "with its `--model`"),
        ({"model": "folder"}, "ontoed-other-1", "without `--model`"),
        ({}, "ontoed-same-learned-1", "with the same `--examples`"),
        ({"examples": "file"}, "ontoed-same-learned-1", "without `--examples`"),
    ],
)
def test_a_trial_names_the_option_that_makes_it_differ(news, given, reader, advice):
    assert advice in Trial(news, **given).difference("ontoed-same-1", [reader])


def test_a_trial_states_its_limit(news):
    with pytest.raises(CorpusError, match="20,001 characters, and at most 20,000 can be tried"):
        Trial(news).read("x" * 20_001, [])
