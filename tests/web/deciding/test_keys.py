"""Keys and selections decide the event that they were meant for."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect


@pytest.mark.firefox
def test_keys_never_wait_for_an_answer_nor_follow_one(page, site, held):
    page.goto(site.review)
    rows = page.locator(".queue > li")
    expect(rows.first).to_be_focused()
    with held(page, "decide"):
        page.keyboard.type("artprotest\n")
        expect(rows.nth(3)).to_be_focused()
        page.keyboard.type("ukk")
    expect(page.get_by_role("link", name="Decided 2")).to_be_visible()
    expect(page.locator(".queue [aria-busy=true]")).to_have_count(0)
    expect(rows.first).to_be_focused()
    assert dict(site.decided()) == {"attacked": "accepted", "fled": "rejected"}
    page.keyboard.type("ujjjr")
    expect(rows.nth(3)).to_contain_text("rejected")
    expect(rows.first).not_to_contain_text("accepted")
    assert dict(site.decided()) == {"fled": "rejected", "jailed": "rejected"}


def test_undo_does_the_same_before_an_answer_as_after_it(page, site, held):
    page.goto(site.review)
    rows = page.locator(".queue > li")
    expect(rows.first).to_be_focused()
    with held(page, "decide"):
        page.keyboard.type("aakkujrku")
    expect(page.locator(".queue [aria-busy=true]")).to_have_count(0)
    expect(rows.nth(1)).to_contain_text("accepted")
    assert site.decided() == [("fled", "accepted")]


def test_a_late_list_leaves_the_focus_alone_and_a_page_ends_at_its_button(page, site, held):
    site.populate("".join(f"Rebels attacked town {n}. " for n in range(27)))
    page.goto(site.review)
    rows, box = page.locator(".queue > li"), page.get_by_label("Only this type")
    expect(rows.first).to_be_focused()
    with held(page, "review"):
        box.press_sequentially("Prison\n")
        box.fill("")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    with held(page, "review"):
        page.keyboard.type("Attack\n")
        box.focus()
    expect(rows).to_have_count(25)
    expect(box).to_be_focused()
    rows.last.focus()
    page.evaluate("scrollTo(0, 0)")
    page.keyboard.type("rar\n")
    expect(rows.first).to_contain_text("town 25")
    assert site.decided() == [("attacked", "accepted")]


@pytest.mark.firefox
def test_a_selection_takes_the_keys_and_gives_them_back(page, site, drag):
    page.goto(site.review)
    row, box = page.locator(".queue > li").nth(2), page.get_by_label("Event type")
    drag(row.locator(".sentence"), "march")
    expect(box).to_be_focused()
    page.keyboard.press("Escape")
    expect(row).to_be_focused()
    drag(row.locator(".sentence"), "march")
    page.keyboard.type("Protst\n")
    expect(row).to_contain_text("did you mean Protest?")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Protest\n")
    expect(row).to_contain_text("Added “march” as Protest.")
    expect(row.locator(".other[data-types=Protest]")).to_have_text("march")
    expect(page.get_by_role("link", name="Decided 1")).to_be_visible()
    assert site.decided() == [("march", "added")]
    page.keyboard.type("ua")
    expect(row).to_contain_text("accepted")
    expect(row.locator(".other")).to_have_count(0)
    assert site.decided() == [("arrested", "accepted")]


def test_an_addition_reports_the_chosen_type_and_is_exported(page, site, drag):
    page.goto(site.review)
    row = page.locator(".queue > li").first
    expect(row.locator(".other")).to_have_text("fled")
    for name in ("protest", "attack"):
        drag(row.locator(".sentence"), "attacked")
        page.keyboard.type(f"{name}\n")
        expect(row).to_contain_text(f"Added “attacked” as {name.title()}.")
    expect(row.locator(".chip")).to_have_count(2)
    expect(page.get_by_role("link", name="To review 3")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_text("Export records").click()
    record = json.loads(Path(download.value.path()).read_bytes())
    assert {each["type"] for each in record["events"]} == {"Attack", "Protest"}


@pytest.mark.firefox
def test_a_document_takes_keys_and_drags_that_start_on_a_mark(page, site, drag):
    page.goto(site.document)
    text, title = page.locator(".text"), page.locator(".inspector h2")
    text.get_by_text("fled").click()
    page.keyboard.type("rja")
    expect(text.locator("[data-verdict]")).to_have_text(["fled", "arrested"])
    page.keyboard.type("u")
    expect(text.locator("[data-verdict]")).to_have_text(["fled"])
    drag(text, "jailed for eight")
    expect(title).to_have_text("“jailed for eight”")
    page.keyboard.press("Escape")
    expect(title).to_have_text("“arrested”")
    drag(text, "march")
    page.keyboard.type("protest\n")
    expect(text.locator("mark.chosen[data-verdict=added]")).to_have_text("march")
    text.get_by_text("attacked").click()
    for key in ("Tab", "Tab", "a"):
        page.keyboard.press(key)
    expect(text.locator("mark.chosen[data-verdict=accepted]")).to_have_text("arrested")
    assert site.decided() == [("fled", "rejected"), ("march", "added"), ("arrested", "accepted")]
