from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.corpus import Argument, Document, Event, Place

HOSTILE = "\"'><script>&amp;</div>"


def shown(document):
    """The markup is well-formed, so an XML parser can read it."""
    return ElementTree.fromstring(document._repr_html_())


def without_labels(element):
    inner = (without_labels(child) + (child.tail or "") for child in element)
    return "" if element.tag == "sub" else (element.text or "") + "".join(inner)


def test_triggers_and_arguments_are_marked():
    rebels = Argument("agent", 0, 6, "Rebels")
    events = (
        Event("e1", 7, 13, "bombed", "Attack", arguments=(rebels,), place=Place("Goma")),
        Event("e2", 7, 13, "bombed", "Destroying"),
    )
    page = shown(Document("d", "Rebels bombed it for $5 or $6.", events=events))
    [mark] = page.iter("mark")
    assert (mark.text, mark.find("sub").text) == ("bombed", "Attack, Destroying")
    assert mark.get("title") == "agent: Rebels location: Goma"
    assert "".join(page.itertext()).startswith("Rebelsagent bombed")
    assert "mathjax_ignore" in page.get("class")


spans = st.lists(st.integers(0, len(HOSTILE)), min_size=2, max_size=2, unique=True).map(sorted)


@settings(max_examples=30)
@given(st.lists(st.tuples(spans, spans), max_size=4))
def test_users_text_stays_text_however_spans_overlap(pairs):
    events = tuple(
        Event("e", *span, "", HOSTILE, HOSTILE, arguments=(Argument(HOSTILE, *filler, HOSTILE),))
        for span, filler in pairs
    )
    page = shown(Document("d", HOSTILE, title=HOSTILE, events=events))
    assert {each.tag for each in page.iter()} <= {"div", "p", "b", "mark", "span", "sub"}
    assert [without_labels(part) for part in page] == [HOSTILE, HOSTILE]


def test_a_book_is_cut_and_says_so():
    events = tuple(Event("e", at, at + 5, "storm") for at in (0, 29_994))
    page = shown(Document("d", "storm " * 5000, events=events))
    assert len(list(page.iter("mark"))) == 1
    assert "".join(page.itertext()).endswith("10,000 more characters")
