"""Who, where and when, in a browser."""

import pytest
from playwright.sync_api import expect


@pytest.mark.firefox
def test_occurrences_are_counted_filtered_mapped_and_opened(page, desk):
    page.goto(desk.url)
    total = page.locator(".headline h2")
    expect(total).to_have_text("34 occurrences")
    expect(page.get_by_label("2007-03: 2 occurrences")).to_be_visible()
    expect(page.locator(".map .land")).not_to_have_css("d", "none")
    page.locator(".dot", has_text="Detroit").click()
    expect(page.locator(".list mark")).to_have_text(["cut"])
    page.get_by_role("link", name="Everywhere").click()
    page.get_by_label("Place").press_sequentially("congo")
    expect(total).to_have_text("3 occurrences")
    page.get_by_label("Actor").press_sequentially("m23")
    page.get_by_role("link", name="Mentions").click()
    expect(total).to_have_text("4 mentions")
    page.get_by_role("link", name="Occurrences").click()
    page.get_by_role("link", name="Killing · Goma").click()

    facts = ["M23 Movement", "20 people", "Goma, Congo", "2007-03-03", "20 dead", "2007-03-04"]
    expect(page.locator(".about dd")).to_contain_text(facts)
    expect(page.locator(".about")).to_contain_text("14 to 20")
    sources = page.locator(".card", has_text="Sources").first.locator(".sentence")
    expect(sources).to_contain_text(["killed 14", "killed 20"])
    page.locator(".card", has_text="What came before").get_by_text("Attack · Goma").click()
    expect(page.locator(".card", has_text="What followed")).to_contain_text("Killing · Goma")

    page.locator(".about dd").get_by_text("M23 Movement").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("M23 Movement")
    expect(page.get_by_label("2007-03-03: 2 occurrences")).to_be_visible()


def test_occurrences_follow_a_change_and_say_when_they_lag(page, desk, held):
    page.goto(f"{desk.url}#/overview?type=Violence")
    expect(page.locator(".headline h2")).to_have_text("3 occurrences")
    desk.graph.reject("mention:c_7-14")
    try:
        with held(page, "grouped"):
            page.get_by_role("link", name="Latest").click()
            expect(page.get_by_text("The graph has changed")).to_be_visible()
            expect(page.locator(".headline h2")).to_have_text("3 occurrences")
        expect(page.locator(".headline h2")).to_have_text("2 occurrences")
        expect(page.locator(".notice")).to_have_count(0)
    finally:
        desk.graph.undo("mention:c_7-14")
    assert page.request.get(f"{desk.url}api/grouped").json() == {"current": True}


def test_merges_are_suggested_at_once_after_a_change(page, desk):
    page.goto(f"{desk.url}#/document?id=c&at=7-14")
    desk.graph.accept("mention:c_7-14")
    try:
        page.get_by_role("button", name="Merge or split").click()
        expect(page.get_by_role("dialog")).to_contain_text("before the graph’s last change")
        expect(page.get_by_role("button", name="Merge", exact=True)).to_have_count(2)
    finally:
        desk.graph.undo("mention:c_7-14")
    assert page.request.get(f"{desk.url}api/grouped").json() == {"current": True}


def test_an_occurrence_is_split_on_its_page_and_made_whole_again(page, desk):
    page.goto(f"{desk.url}#/occurrence?id=mention:a_29-35")
    toll = page.locator(".about dd strong")
    expect(toll).to_have_text("20 dead")
    page.get_by_text("Merge or split").click()
    page.get_by_label("“killed” in a").check()
    page.get_by_role("button", name="Split off the ticked").click()
    expect(toll).to_have_text("14 dead")
    page.get_by_role("button", name="Undo the last split").click()
    expect(toll).to_have_text("20 dead")


def test_types_have_labels_and_counts_and_may_be_under_each_other(page, desk):
    page.goto(f"{desk.url}#/ontology")
    page.get_by_role("link", name="Job cuts 31").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Job cuts")
    page.get_by_role("link", name="Force 6").press("Enter")
    expect(page.locator(".about")).to_contain_text("Same asViolence")
    expect(page.get_by_role("link", name="Force 6")).to_be_focused()
    page.goto(f"{desk.url}#/document?id=a")
    expect(page.locator(".node")).to_have_count(2)


def test_a_tall_drawing_opens_on_its_first_event_and_has_the_unlinked_ones(page, desk):
    page.set_viewport_size({"width": 1280, "height": 600})
    page.goto(f"{desk.url}#/document?id=chain")
    expect(page.locator(".canvas .hint")).to_have_text("1 event with no link to those:")
    expect(page.locator(".node", has_text="alone")).not_to_be_in_viewport()
    expect(page.locator(".node", has_text="w0")).to_be_in_viewport()
