"""Correcting who, where and when, regrouping occurrences, and applying a review."""

from playwright.sync_api import expect


def test_participants_places_and_times_are_marked_corrected_and_reset(page, site, drag):
    page.goto(f"{site.document}&at=9-17")
    text, inspector = page.locator(".text"), page.locator(".inspector")

    def press(name):
        inspector.get_by_role("button", name=name, exact=True).click()

    expect(text.locator("[data-role=agent]")).to_have_text("a crowd")
    for words, role in [("a crowd", "patient"), ("Rebels", "agent"), ("Goma", "place")]:
        drag(text, words)
        press(role)
        expect(text.locator(f"[data-role={role}]")).to_have_text(words)
    drag(text, "14 people")
    press("Add another patient")
    expect(text.locator("[data-role=patient]")).to_have_count(2)
    drag(text, "Tuesday")
    press("time")
    expect(inspector.locator("dd").last).to_have_text("2026-03-03 (corrected)")
    expect(inspector).to_contain_text("Goma (North Kivu")

    press("Correct who, where and when")
    press("Remove “a crowd”")
    expect(text.locator("[data-role=patient]")).to_have_text(["14 people"])
    press("Edit “Rebels”")
    page.keyboard.type("M23\n")
    expect(inspector).to_contain_text("Rebels (M23)")
    press("Change the place")
    page.keyboard.type("Paris, Texas\n")
    inspector.locator(".namesakes button").first.click()
    expect(inspector).to_contain_text("Paris (Texas")
    press("Change the time")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("2026-02\n")
    expect(inspector).to_contain_text("2026-02 (corrected)")
    event = site.graph.document("it's é").events[0]
    assert (event.time, event.place.country) == ("2026-02", "US")
    assert [(x.entity, x.count) for x in event.arguments[::3]] == [("M23", None), (None, 14)]

    page.keyboard.type("ruu")  # Each undo takes back one step, and leaves the other corrections.
    expect(inspector).to_contain_text("2026-03-03 (corrected)")
    expect(page.locator("mark.chosen")).to_have_attribute("data-verdict", "accepted")
    press("Reset the agent")
    expect(text.locator("[data-role=agent]")).to_have_text("a crowd")
    expect(inspector).to_contain_text("Paris (Texas")


def test_occurrences_are_merged_and_split_unless_they_have_changed(page, site):
    site.populate("Thieves attacked a bank in Oslo.", "bank")
    graph, bank = site.graph, "urn:ontokit:mention:bank_8-16"
    graph.infer_occurrences()
    page.goto(f"{site.url}#/document?id=bank&at=8-16")
    page.get_by_role("button", name="Merge or split").click()
    page.get_by_label("Find by words").press_sequentially("a crowd\n")
    expect(page.get_by_role("button", name="Merge", exact=True)).to_have_count(2)
    page.get_by_role("button", name="Merge", exact=True).first.click()
    expect(page.get_by_role("button", name="Undo the last merge")).to_be_enabled()
    page.keyboard.type("r")  # It is not for the document underneath.
    assert len(graph.occurrence(bank).mentions) == 2
    page.get_by_label("“attacked” in bank").check()
    graph.undo_regrouping(bank)
    page.get_by_role("button", name="Split off the ticked").click()
    expect(page.get_by_role("dialog")).to_contain_text("have been regrouped")
    page.get_by_role("button", name="Merge", exact=True).first.click()
    page.get_by_label("“attacked” in bank").check()
    page.get_by_role("button", name="Split off the ticked").click()
    expect(page.get_by_role("button", name="Undo the last split")).to_be_visible()
    assert (graph.occurrence(bank).mentions, site.decided()) == ((bank,), [])
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Merge or split")).to_be_focused()

    page.get_by_role("link", name="Its occurrence").click()
    page.locator("summary", has_text="Merge or split").click()
    page.get_by_role("button", name="Undo the last split").click()
    expect(page.get_by_role("button", name="Undo the last merge")).to_be_visible()
    expect(page.locator("section", has_text="Sources").locator("li")).to_have_count(2)


def test_a_review_is_previewed_stopped_and_applied(page, site):
    site.populate("Police detained the mayor.", "other")  # Only the real model finds this event.
    page.goto(site.review)
    expect(page.locator(".queue > li").first).to_be_focused()
    page.keyboard.type("a")
    expect(page.get_by_role("link", name="Decided 1")).to_be_visible()
    panel = page.locator(".lesson")
    page.get_by_role("button", name="Apply the review…").click()
    panel.get_by_role("button", name="Stop").click()
    expect(panel).to_contain_text("Nothing is stored")
    page.get_by_role("button", name="Apply the review…").click()
    expect(panel).to_contain_text("Compared 2 of 2 documents", timeout=120_000)
    expect(panel).not_to_contain_text("so far")
    page.reload()  # The preview is kept.
    expect(panel.locator("li", has_text="detained")).to_contain_text("no event→Arrest")
    assert site.graph.info()["documents_by_model"] == {"model": 2}
    panel.get_by_role("button", name="Apply to 2 documents").click()
    expect(panel).to_contain_text("Applied: read 2 documents", timeout=120_000)
    assert [each.trigger for each in site.graph.document("other").events] == ["detained"]
    assert site.decided() == [("attacked", "accepted")]
    panel.get_by_role("button", name="Close").click()
    expect(panel).to_be_hidden()


def test_half_a_preview_does_not_speak_for_the_whole_graph(page, site):
    job = {"status": "stopped", "applying": False, "read": 1, "documents": 500, "sentences": 5}
    page.route("**/api/lesson?*", lambda route: route.fulfill(json={"job": job}))
    page.goto(site.review)
    expect(page.locator(".lesson")).to_contain_text("No undecided event would change so far.")
