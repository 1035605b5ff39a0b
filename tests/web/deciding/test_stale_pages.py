"""A page that no longer shows the truth decides nothing, and is brought up to date."""

import pytest
from playwright.sync_api import expect


def unaware(page):
    """A tab that has not yet had its next look at the graph."""
    page.evaluate("answers.hold('version')")
    return page


@pytest.mark.firefox
def test_words_that_have_moved_are_not_decided(page, site, drag):
    page.goto(site.document)
    text = unaware(page).locator(".text")
    text.wait_for()
    site.populate(f"Update: {site.text}")
    drag(text, "eight years")
    expect(page.get_by_label("Event type")).to_be_focused()
    page.keyboard.type("Prison\n")
    expect(page.get_by_role("alert")).to_contain_text("the document's text has changed")
    expect(text).to_contain_text("Update: ")

    page.goto(site.review)
    row = page.locator(".queue > li").first
    expect(row).to_be_focused()
    site.populate(site.text.replace("jailed", "freed"))
    page.keyboard.type("rjja")
    expect(row).to_contain_text("nothing was decided")
    expect(row).not_to_contain_text("Update: ")
    expect(page.locator(".queue > li").last).to_contain_text("“jailed” is no longer an event")
    assert site.decided() == []
    row.get_by_role("button", name="Reject").click()
    expect(row).to_contain_text("rejected")
    assert site.decided() == [("attacked", "rejected")]


def test_two_tabs_neither_overwrite_nor_go_on_showing_the_past(new_page, site):
    first, second = new_page(), new_page()
    first.goto(f"{site.document}&at=9-17")
    second.goto(site.review)
    row = unaware(second).locator(".queue > li").first
    expect(row).to_be_focused()
    first.get_by_role("button", name="Accept").click()
    expect(first.locator(".inspector")).to_contain_text("accepted")
    second.keyboard.type("ru")
    expect(row).to_contain_text("“attacked” has been accepted elsewhere")
    expect(row.locator("[aria-busy=true]")).to_have_count(0)
    expect(row.locator("mark")).to_have_attribute("data-verdict", "accepted")
    assert site.decided() == [("attacked", "accepted")]
    row.get_by_role("button", name="Undo").click()
    expect(first.locator(".inspector")).not_to_contain_text("accepted")
    site.graph.remove("it's é")
    expect(first.get_by_text("This cannot be shown")).to_be_visible()


def test_a_decision_keeps_to_its_own_sentence_or_is_listed_as_lapsed(page, site):
    site.populate("Rebels attacked\nMany fled. It rained. Many fled.")
    page.goto(site.review)
    expect(page.locator(".queue > li").first).to_be_focused()
    page.keyboard.type("ajr")
    expect(page.get_by_role("link", name="Decided 2")).to_be_visible()
    site.populate("Rebels attacked a town.\nMany fled. It rained. Many fled.")
    page.goto(site.document)
    expect(page.locator(".text mark").last).to_have_attribute("data-verdict", "rejected")
    expect(page.locator(".text [data-verdict]")).to_have_count(1)
    page.get_by_role("link", name="1 lapsed decision").click()
    expect(page.locator(".sentence")).to_have_text("Rebels attacked")
    expect(page.get_by_role("link", name="Lapsed 1")).to_be_visible()
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_text("No decision has lapsed")).to_be_visible()
    assert site.graph.lapsed_decisions() == []
