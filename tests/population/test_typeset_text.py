from ontokit import Populator
from ontokit.coreference import group, summarise
from ontokit.corpus import Document, read_corpus
from ontokit.corpus.plain_text import PlainText
from ontokit.population import sections

PLAIN = (
    "Boko Haram militants attacked a village in Nigeria on Tuesday and kidnapped fifteen "
    "officials. The rebels fled after the conflict, and the court fined a well-known firm."
)
TYPESET = (
    "<script>function kill(timer) { attack = 1 }</script><p>Boko Ha-\nram militants at-\ntacked a "
    "village in Ni-\ngeria on Tues-\nday and <b>kid\xadnapped</b> ﬁfteen ofﬁ-\ncials. "
    "The&nbsp;rebels ﬂed after the conﬂict, and the court ﬁned a well-\nknown ﬁrm.</p>"
)


def findings(document):
    def plain(words):
        return PlainText(words).text

    return [
        (
            (plain(event.trigger), event.type, event.confidence, event.time, event.place),
            [(a.role, plain(a.text), a.entity, a.count) for a in event.arguments or ()],
        )
        for event in document.events
    ]


def test_typeset_text_gives_what_plain_text_does(populator):
    plain, typeset = populator.read(
        {"text": each, "date": "2026-03-04"} for each in (PLAIN, TYPESET)
    )
    assert {"attacked", "kidnapped", "fled", "fined"} <= {event.trigger for event in plain.events}
    assert (findings(typeset), typeset.relations) == (findings(plain), plain.relations)
    assert typeset.text == TYPESET
    assert list(read_corpus([typeset])) == [typeset]  # which checks every span
    clusters = group([summarise(plain), summarise(typeset)]).clusters()
    attack = next(event for event in typeset.events if event.trigger == "at-\ntacked")
    (both,) = (each for each in clusters if (typeset.id, attack.start, attack.end) in each)
    assert {name for name, *_ in both} == {plain.id, typeset.id}


def test_a_new_type_is_learned_and_found_in_typeset_text(tmp_path):
    (tmp_path / "own.ttl").write_text(
        """@prefix : <https://example.org/> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        :Outage a owl:Class ; skos:altLabel "blackout" ."""
    )
    found = Populator(tmp_path / "own.ttl").extract("A black-\nout closed the port.")
    assert [(event.trigger, event.type) for event in found.events] == [("black-\nout", "Outage")]


def test_a_long_page_is_not_cut_inside_a_script(monkeypatch):
    monkeypatch.setattr(sections, "SECTION", 50)
    text = f"<p>It rained. It snowed.</p><script>{'Kill it. ' * 20}</script>" * 5
    parts = [each.text for each in sections.cut(Document("d", text))]
    assert len(parts) > 1
    assert "".join(parts) == text
    assert not any("Kill" in PlainText(each).text for each in parts)
