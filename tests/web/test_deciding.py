"""Correcting the graph, in a browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

ODD = "#/document?id=odd%2F%23%3F+%3Cb%3E%C3%A9"


def double_click(page, selector, word):
    """Select a word of some text as a reader does."""
    middle = page.locator(selector).evaluate(
        """(element, word) => {
          const texts = [element, ...element.children].flatMap((each) => [...each.childNodes]);
          const node = texts.findLast((each) => each.data?.includes(word));
          const range = new Range();
          range.setStart(node, node.data.indexOf(word));
          range.setEnd(node, node.data.indexOf(word) + word.length);
          const { x, y, width, height } = range.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        }""",
        word,
    )
    page.mouse.dblclick(*middle)


def test_review_by_keyboard_and_its_records(page, site):
    page.goto(f"{site.url}#/review")
    rows = page.locator(".list > li")
    expect(rows.first).to_be_focused()
    page.keyboard.press("a")
    expect(rows.nth(1)).to_be_focused()
    page.keyboard.press("t")
    page.keyboard.type("protest\n")
    expect(rows.nth(1).locator(".facts").first).to_contain_text("Protestotherretyped")
    double_click(page, ".list > li:nth-child(2) .sentence", "marry")
    page.get_by_label("Event type").fill("Marry")
    page.get_by_role("button", name="Add event").click()
    expect(page.get_by_text("Added “marry” as Marry.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_text("Export records").click()
    records = map(json.loads, Path(download.value.path()).read_bytes().splitlines())
    found = [(r["text"][e["start"] : e["end"]], e["type"]) for r in records for e in r["events"]]
    assert found == [("destroyed", "Destroying"), ("attack", "Protest"), ("marry", "Marry")]


def test_an_event_is_added_in_a_document(page, site):
    page.goto(site.url + ODD)
    double_click(page, ".text", "marry")
    page.get_by_label("Event type").fill("mary")
    with page.expect_response("**/add"):
        page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("did you mean Marry?")
    page.get_by_label("Event type").fill("marry")
    page.keyboard.press("Enter")
    expect(page.locator(".text mark")).to_have_text(["attack", "marry"])
    assert site.graph.query("triggers", type="Marry") == [{"trigger": "marry", "mentions": 1}]
