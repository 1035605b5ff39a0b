import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.corpus import Document, Event, split_sentences
from ontokit.corpus.plain_text import PlainDocument, PlainText


@pytest.mark.parametrize(
    ("stored", "plain"),
    [
        ("Troops at-\ntacked the\nvillage.", "Troops attacked the village."),
        ("at- \r\n  tacked, AT-\nTACKED, at- tacked", "attacked, ATTACKED, attacked"),
        ("at\xadtacked, at\xad\ntacked, at\u2010\ntacked", "attacked, attacked, attacked"),
        ("They ﬂed the oﬃce.", "They fled the office."),
        ("a well-\nknown, US-\nled, anti-\nTaliban", "a well-known, US-led, anti-Taliban"),
        ("a 12-\nyear-old, pre-\nand post-war", "a 12-year-old, pre- and post-war"),
        ("Zor-\nblax met Mc-\nCain and McCain.", "Zorblax met McCain and McCain."),
        ("a re-\nsign, as they re-sign", "a re-sign, as they re-sign"),
        ("<p>It <b>kill</b>ed.</p><P class='a>b'>Two", "\n\nIt killed.\n\n\n\nTwo"),
        ("A<script>if (a<b) kill()</script><!-- attack -->B", "A B"),
        ("AT&amp;T; Q&amp;amp;A&nbsp;&#39;&eacute;&lt;b&gt;", "AT&T; Q&A 'é<b>"),
        ("They [fled](https://a.org/War_(1)) **Goma**.", "They fled Goma."),
        ("A <script> tag killed it.", "A tag killed it."),
        ("On\xa05\u202fMay  in Malmo\u0308.", "On 5 May in Malmö."),
        ("Storm \r\n\r\n  It fell on \r\n  the town.\r\n", "Storm\n\nIt fell on the town.\r\n"),
    ],
)
def test_typesetting_and_markup_are_undone(stored, plain):
    assert PlainText(stored).text == plain


@pytest.mark.parametrize(
    "text",
    [
        "If a<b and c>d, write to <ann@example.org> or <killed>.",
        "R&D; see ?a=1&copy=2, [sic](he said), f**k and s**t.",
        "A long- and short-term plan- he said - was\tleft here.\n- A list",
        "Café ouvert: ½ km², 10-\n\nnext.",
    ],
)
def test_plain_text_stays_as_it_is(text):
    assert PlainText(text).text == text


def test_sentences_leave_markup_out():
    text = "<h1>Storm</h1><script>a. B.</script><p>It <i>rained</i>. It snowed.</p>"
    sentences = [text[start:end] for start, end in split_sentences(text)]
    assert sentences == ["Storm", "It <i>rained</i>.", "It snowed."]


WORDS = {
    "at-\ntacked": "attacked",
    "ﬂed": "fled",
    "<b>w</b>a<i>r</i>": "war",
    "caf&eacute;": "café",
    "cafe\u0301": "café",
}
GAPS = st.sampled_from(
    [" ", "\n", "&nbsp;", "<br>", "</p><p>", " <!-- a --> ", "\xad ", "  ", " \r\n"]
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(sorted(WORDS)), GAPS), max_size=8))
def test_spans_go_to_the_plain_words_and_back(parts):
    text, events = "", []
    for word, gap in parts:
        events.append(Event(f"e{len(events)}", len(text), len(text + word), word))
        text += word + gap
    stored = Document("d", text, events=tuple(events))
    plain, mapping = PlainDocument(stored), PlainText(text)
    assert [event.trigger for event in plain.document.events] == [WORDS[w] for w, _ in parts]
    assert plain.as_stored(plain.document) == stored
    for (word, _), event in zip(parts, plain.document.events, strict=True):
        back = text[slice(*mapping.stored_span((event.start, event.end)))]
        assert back == word.removeprefix("<b>").removesuffix("</i>")


@pytest.mark.parametrize("spans", [[(0, 3)], [(0, 10), (3, 6)]])
def test_labels_on_markup_itself_are_kept(spans):
    text = "<b>war</b> began"
    stored = Document("d", text, events=tuple(Event(str(a), a, b, text[a:b]) for a, b in spans))
    assert PlainDocument(stored).document is stored
