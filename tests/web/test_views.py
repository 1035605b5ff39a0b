"""Each view, in a browser."""

import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ontokit.corpus import Document, Event, Relation

BEFORE = "ASK { mention:quake_4-14 ok:before mention:quake_42-50 }"
ODD = "#/document?id=odd%2F%23%3F+%3Cb%3E%C3%A9"
GERMAN = (
    "Die Polizei hat am Montag den Bürgermeister festgenommen, weil er sich nicht an das Gesetz "
    "gehalten hat und die Stadt mit dem Geld der Bürger verlassen wollte."
)


def ask(page, text):
    page.get_by_role("link", name="Query", exact=True).click()
    page.locator(".editor").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)
    page.keyboard.press("Control+Enter")
    return page.locator("tbody td")


def test_without_occurrences_the_overview_counts_and_filters_mentions(page, site):
    page.goto(site.url)
    marks = page.locator(".list mark")
    expect(marks).to_have_text(["earthquake", "destroyed", "arrested", "attack"])
    page.get_by_role("link", name="Justice 1").click()
    expect(marks).to_have_text(["arrested"])
    expect(page.locator(".sentence")).to_have_text("Police arrested the builder, who fled.")
    page.evaluate("history.back()")
    page.get_by_label("Word").press_sequentially("BRIDGE")
    expect(marks).to_have_text(["earthquake", "destroyed"])
    page.get_by_label("Confidence").select_option("0.8")
    expect(marks).to_have_text(["earthquake"])
    page.get_by_label("Realis").select_option("other")
    expect(page.get_by_text("No event matches")).to_be_visible()
    page.get_by_text("Clear filters").click()
    page.get_by_role("link", name="Documents’ dates").click()
    page.get_by_role("link", name="2023-02: 1 mention").click()
    expect(marks).to_have_text(["attack"])
    expect(page.get_by_label("To", exact=True)).to_have_value("2023-02-28")


@pytest.mark.firefox
def test_a_document_shows_its_order_and_proves_a_link(page, site):
    page.goto(f"{site.url}#/documents")
    page.get_by_role("link", name="Bridge falls").click()
    expect(page.locator(".text mark")).to_have_text(["earthquake", "destroyed", "arrested"])
    expect(page.locator(".node")).to_have_count(3)
    tops = [node.bounding_box()["y"] for node in page.locator(".node").all()]
    assert tops[0] < tops[1] < tops[2]
    expect(page.locator(".edge.strong .line").first).to_have_css("stroke-dasharray", "none")
    expect(page.locator(".edge.inferred .line")).to_have_css("stroke-dasharray", "5px, 4px")
    middle = page.locator(".edge.inferred .line").evaluate(
        """(line) => {
          const point = line.getPointAtLength(line.getTotalLength() / 2);
          const { x, y } = point.matrixTransform(line.getScreenCTM());
          return [x, y];
        }"""
    )
    page.mouse.click(*middle)
    expect(page.locator(".proof li").first).to_contain_text("“earthquake” before “arrested”")
    expect(page.locator(".proof")).to_contain_text("cause subPropertyOf before")
    expect(page.locator(".proof")).to_contain_text("The earthquake destroyed a bridge.")


def test_who_where_and_when_are_shown_marked_and_downloaded(page, site):
    page.goto(f"{site.url}#/document?id=quake&at=15-24")
    facts = ["The earthquake", "a bridge", "Izmir (Turkey)", "2024-04-30 (from its story)"]
    expect(page.locator(".inspector dd")).to_have_text(facts)
    expect(page.locator(".text [data-role=agent]")).to_have_text(["The", "earthquake"])
    page.locator(".text mark").last.click()
    expect(page.locator("[data-role]")).to_have_count(0)
    page.get_by_role("link", name="Overview").click()
    expect(page.locator(".sentence [data-role=patient]").first).to_have_text("a bridge")
    with page.expect_download() as download:
        page.get_by_text("events.geojson").click()
    [feature] = json.loads(Path(download.value.path()).read_bytes())["features"]
    assert feature["geometry"]["coordinates"] == [27.14, 38.41]
    expect(page.locator("#tasks")).to_contain_text("their places have no coordinates")


def test_a_rejection_changes_a_querys_result_and_can_be_undone(page, site):
    page.goto(site.url)
    expect(ask(page, BEFORE)).to_have_text(["true"])
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator(".list mark")).to_have_text(
        ["destroyed", "attack", "arrested", "earthquake"]
    )
    page.get_by_role("button", name="Reject").first.click()
    expect(page.get_by_role("link", name="To review 3")).to_be_visible()
    expect(ask(page, BEFORE)).to_have_text(["false"])
    page.goto(f"{site.url}#/review?show=decided")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="To review 4")).to_be_visible()
    expect(ask(page, BEFORE)).to_have_text(["true"])


def test_text_is_never_markup(page, site):
    for view in (
        "#/overview",
        "#/entity?id=script",
        "#/documents",
        ODD,
        "#/review",
        "#/query?name=least-confident",
    ):
        page.goto(site.url + view)
        shown = page.locator(f".view-{view[2:].partition('?')[0]}")
        expect(shown).to_contain_text("<script>window.ran=1</script>")
        assert page.locator("main :is(img, script, b, [href^=javascript])").count() == 0
        assert page.evaluate("window.ran") is None


def test_a_named_query_takes_a_parameter_and_is_downloaded(page, site):
    page.goto(f"{site.url}#/query")
    page.get_by_role("link", name="events-of-type").click()
    expect(page.locator(".editor .ace_keyword").first).to_have_text("SELECT")
    page.get_by_label("$type").fill("Justice")
    page.get_by_role("button", name="Run").click()
    with page.expect_download() as download:
        page.get_by_text("Download .csv").click()
    [row] = csv.DictReader(Path(download.value.path()).read_text().splitlines())
    assert row["trigger"] == "arrested"
    page.get_by_role("link", name="mention:quake_42-50").click()
    expect(page.locator("mark.chosen")).to_have_text("arrested")
    ask(page, "SELECT ?x { ?x a nope:Thing }")
    expect(page.locator(".fault")).to_contain_text("the prefix nope: is not declared")


def test_any_text_can_be_tried(page, site):
    page.goto(f"{site.url}#/try")
    page.get_by_label("Text").fill("Police arrested the mayor on Monday.")
    page.get_by_role("button", name="Find events").click()
    expect(page.locator("mark[data-types*=Arrest]")).to_have_text("arrested", timeout=120_000)
    assert site.graph.info()["documents"] == 2
    page.get_by_label("Text").fill(GERMAN)
    page.keyboard.press("Control+Enter")
    expect(page.locator("main .warning").first).to_have_text(re.compile("^the text is not English"))
    page.get_by_label("Text").fill("x" * 20_001)
    expect(page.get_by_text("20,001 of at most 20,000 characters")).to_be_visible()
    expect(page.get_by_role("button", name="Find events")).to_be_disabled()


def test_an_empty_graph_fills_while_a_writer_runs_and_links_are_learned(page, serve):
    with serve([]) as site:
        for view in ("overview", "documents", "review"):
            page.goto(f"{site.url}#/{view}")
            expect(page.locator(f".view-{view}")).to_contain_text("has no documents yet")

        words = [("fled", "Escaping"), ("wed", "Marry"), ("hit", "Attack"), ("sued", "Sue")]
        text = " ".join(word for word, _ in words)
        events = tuple(
            Event(word, text.index(word), text.index(word) + len(word), word, name, None, 0.5)
            for word, name in words
        )
        links = (Relation("fled", "wed", "cause"),)
        with site.graph.writer(site.graph.ontology, "model") as writer:
            writer.add(Document(f"d{n}", text, events=events, relations=links) for n in range(30))
            expect(page.locator("#about")).to_contain_text("30 documents")
            page.reload()
            page.get_by_role("button", name="Accept").first.click()
            expect(page.get_by_role("link", name="Decided 1")).to_be_visible()

        page.goto(f"{site.url}#/ontology?type=Marry")
        page.locator("summary", has_text="subSuper").first.click()
        expect(page.locator(".proof")).to_contain_text("the ontology's class tree")
        page.get_by_role("button", name="Learn now").click()
        page.locator("summary", has_text="30 of 30 documents").first.click()
        expect(page.locator(".example").first.locator("mark")).to_have_count(2)


def test_the_ontology_tells_asserted_from_entailed(page, site):
    page.goto(f"{site.url}#/ontology?type=Attack")
    asserted, entailed = (page.locator(".card", has_text=x) for x in ("Asserted", "Entailed"))
    expect(asserted).to_contain_text("AttackcauseBodily harm")
    entailed.locator("summary", has_text="AttackcausalBodily harm").click()
    expect(entailed.locator(".proof")).to_contain_text("cause subPropertyOf causal")


def test_no_view_is_wider_than_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    for view in (
        "overview",
        "entity?id=script",
        "documents",
        ODD[2:],
        "ontology?type=Attack",
        "query",
        "review",
        "try",
    ):
        page.goto(f"{site.url}#/{view}")
        page.locator(f".view-{view.partition('?')[0]}").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
