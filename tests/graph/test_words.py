"""The workbench and `events-with-word` find a word or phrase by one rule."""

from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import Literal, Store

from ontokit import EventGraph
from ontokit.corpus import Document, Event
from ontokit.graph.browsing import Filter
from ontokit.graph.sparql.words import whole_word


def wide(text):
    return "".join(chr(ord(each) + 0xFEE0) for each in text)


LONG = " ".join(f"strike{n}" for n in range(80)) + " — over"
ENDS = {
    "share": "took 5% of it",
    "km": "went 5  km",
    "people": "hurt 5 people",
    "users": "hit C++ users",
    "plan": "took 15% of plan C",
    "space": "stopped an air strike",
    "hyphen": "stopped an Air-Strike",
    "dash": "stopped the “air” — strike",
    "joined": "stopped an airstrike and a chair strike",
    "ligature": "left the o\ufb03ce on \ufb01re",
    "letters": "left the office on fire",
    "wide": f"met {wide('NATO')} at {wide('5%')}",
    "touching": "とNATOが空爆",
    "longer": "met the senator",
    "composed": "shut a caf\xe9",
    "decomposed": "shut a cafe\u0301",
    "narrow": "で ｶﾞｽ",
    "long": LONG,
}
FOUND = {
    "5%": {"share", "wide"},
    "5% people": set(),
    "5": {"share", "km", "people", "wide"},
    "5 km": {"km"},
    "C++": {"users"},
    "STORM": set(ENDS),
    "(": set(),
    **{each: {"space", "hyphen", "dash"} for each in ("air strike", "air-strike", '"air, strike"')},
    **{each: {"ligature", "letters"} for each in ("FIRE", "\ufb01re", "office", "o\ufb00ice")},
    **{each: {"wide", "touching"} for each in ("nato", wide("Nato"))},
    **{each: {"touching"} for each in ("空爆", "NATO が")},
    **{each: {"composed", "decomposed"} for each in ("CAF\xc9", "cafe\u0301")},
    "ガス": {"narrow"},
    LONG: {"long"},
}


def test_the_workbench_and_the_named_query_find_the_same_words(tmp_path, weather):
    graph, storm = EventGraph(tmp_path / "kg"), Event("e", 2, 7, "storm", "Storm")
    texts = {name: f"A storm {end}." for name, end in ENDS.items()}
    documents = [
        Document(name, text, events=(replace(storm, sentence=(0, len(text))),))
        for name, text in texts.items()
    ]
    graph.load(documents, ontology=weather)
    view = graph.browser().now()
    for word, expected in FOUND.items():
        hits = view.search(Filter(word=word)).hits
        assert {hit.document for hit in hits} == expected, word
        rows = graph.query("events-with-word", word=word)
        assert {row["mention"] for row in rows} == {hit.mention.iri for hit in hits}, word


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs", "Cn"]), max_size=8).filter(str.strip))
@example("\u095b \uf900")
def test_any_phrase_finds_itself(phrase):
    text, pattern = Literal(f"( {phrase} )"), Literal(whole_word(phrase))
    assert Store().query(f"ASK {{ FILTER REGEX({text}, {pattern}) }}")
