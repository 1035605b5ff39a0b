"""What the user has typed, and where they were, outlasts slow answers and the back button."""

import pytest
from playwright.sync_api import expect

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


def back(page):
    page.evaluate("history.back()")  # Firefox does not tell `go_back` that a fragment is loaded.


@pytest.mark.firefox
def test_keys_typed_during_a_slow_answer_are_kept(page, desk, held):
    page.goto(desk.url)
    word, since = page.get_by_label("Word"), page.get_by_label("From")
    word.focus()
    with held(page, "overview"):
        for keys in ("ge", "neral ", "mo"):
            page.keyboard.type(keys)
            page.wait_for_timeout(210)  # The next key comes just as the last ones are sent.
    page.keyboard.type("tors")
    expect(page.locator(".list mark")).to_have_text(["cut"])
    expect(word).to_have_value("general motors")
    since.focus()
    page.keyboard.type("0101")
    page.keyboard.type("2007", delay=210)
    expect(since).to_have_value("2007-01-01")
    with held(page, "overview"):
        word.fill("5%")
        page.get_by_role("link", name="Mentions").click()  # A link that was made before.
    expect(page).to_have_url(f"{desk.url}#/overview?word=5%25&since=2007-01-01&count=mentions")
    expect(page.locator(".headline h2")).to_have_text("1 mention")


@pytest.mark.firefox
def test_an_own_query_and_parameters_outlast_back_reload_and_named_queries(page, desk):
    page.goto(f"{desk.url}#/query")
    editor = page.locator(".ace_content")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("# mine")
    page.get_by_role("link", name="events-in-place").click()
    page.get_by_label("$place").press_sequentially("Beni")
    expect(page).to_have_url(f"{desk.url}#/query?name=events-in-place&%24place=Beni")
    page.reload()
    expect(page.locator("tbody")).to_contain_text("Gunmen shelled Beni.")
    back(page)
    expect(editor).to_have_text("# mine")
    page.get_by_role("link", name="timeline").click()
    expect(editor).to_contain_text("SELECT")
    editor.click()
    page.keyboard.type(" ")
    expect(page.get_by_role("link", name="Your query")).to_have_count(2)
    page.get_by_role("link", name="Your query 1").click()
    expect(editor).to_have_text("# mine")


def test_back_returns_to_the_place_in_a_list(page, desk):
    for view, items in ("documents", ".list"), ("query?name=documents", "tbody"):
        page.goto(f"{desk.url}#/{view}")
        link = page.locator(items).get_by_role("link", name="f20")
        link.scroll_into_view_if_needed()
        place = link.bounding_box()
        link.click()
        expect(page.locator(".text")).to_contain_text("Firm 20")
        back(page)
        expect(link).to_be_focused()
        assert link.bounding_box() == place


def test_a_slow_way_back_does_not_take_the_focus_from_a_field(page, desk, held):
    page.goto(desk.url)
    page.get_by_role("link", name="Job cuts 31").click()
    expect(page.locator(".headline h2")).to_have_text("31 occurrences")
    with held(page, "overview"):
        back(page)
        expect(page.locator("main")).to_have_attribute("aria-busy", "true")
        page.get_by_label("Word").focus()
    expect(page.locator(".headline h2")).to_have_text("34 occurrences")
    expect(page.get_by_label("Word")).to_be_focused()


def test_a_download_and_a_query_that_is_left_are_stopped(page, desk, held):
    page.goto(desk.url)
    downloads = []
    page.on("download", lambda each: downloads.append(each.suggested_filename))
    with held(page, "export"):
        page.get_by_role("button", name="events.csv").click()
        page.get_by_role("link", name="Documents", exact=True).click()
        page.locator("#tasks").get_by_role("button", name="Stop").click()
    expect(page.locator("#tasks li")).to_have_count(0)

    page.get_by_role("link", name="Query", exact=True).click()
    page.locator(".editor").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(ENDLESS)
    with page.expect_request("**/api/query"):
        page.keyboard.press("Control+Enter")
    with page.expect_event("requestfailed"):
        page.get_by_role("link", name="Overview").click()
    with page.expect_download():
        page.get_by_role("button", name="occurrences.csv").click()
    assert downloads == ["occurrences.csv"]


def test_on_a_phone_a_long_proof_scrolls_keeps_the_focus_and_closes(page, desk):
    page.set_viewport_size({"width": 390, "height": 780})
    page.goto(f"{desk.url}#/document?id=chain")
    (opener := page.locator(".text mark").first).press("Enter")
    inspector = page.locator(".inspector")
    inspector.get_by_role("button", name="w0 before w11").press("Enter")
    expect(inspector).to_be_focused()
    expect(page.locator(".proof li").last).not_to_be_in_viewport()
    page.locator(".proof li").last.scroll_into_view_if_needed()
    expect(page.locator(".proof li").last).to_be_in_viewport()
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator(".proof")).to_have_count(0)
    expect(opener).to_be_focused()
