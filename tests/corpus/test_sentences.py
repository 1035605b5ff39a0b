import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit.corpus import read_corpus, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        '"It was bad," said Mr. Li. |"We left." |(It ended.) |J. K. Lee paid 3.5 pounds.',
        "“We won!” he said. |She asked, “Did it end?” |Nobody knew.",
        'He said "run. |They ran.',
        "They wed.[1] |She left.[2][3] |He stayed.",
        "Storm hits coast\n|May 1, 2024\n|Crews rescued ten people from the town on Monday.",
        "Powerful storm floods a coastal town\n|The rain began on Monday.",
        "# A heading\n|text follows",
        "Steps:\n|- close roads\n|- warn the\n  town\n|1. Call police\n|2) Run",
        "The storm that came from the west flooded much of\n"
        "New York before noon, when the state's Governor\nLee ordered\npeople out. |They left.",
        "No full stop\n \n|and a new paragraph",
        "Ms. Lee met Cllr. Fox at Ft. Hood. |He has MS. |She does not.",
        "It began at 4 a.m. Sunday in town. |It ended at 5 p.m. |Police came at 6 p.m. EDT.",
        "It fell at 9 p.m. April 3 and at 1 a.m. (GMT). |We left at 8 p.m. |Sunday's game is on",
        "SALEM, Mass. (AP) - Lee, D-W.Va., met a Phila. officer. |They went to Mass. |It rained.",
        "We didn't. |It was Lee's. |It blew at 12 mph (20 km/h). |It ended.",
        "😀 It rained. |漢字。|It left.",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_prose(marked, line_end):
    expected = marked.replace("\n", line_end).split("|")
    text = "".join(expected)
    assert [text[a:b] for a, b in split_sentences(text)] == [each.strip() for each in expected]


@given(
    st.text(st.sampled_from('Aa1 .!?"”()[]-\n\r\f\x00\u2028😀。') | st.characters(codec="utf-8"))
)
def test_sentences_hold_every_word_once_and_in_order(text):
    sentences = [text[a:b] for a, b in split_sentences(text)]
    assert all(each and each == each.strip() for each in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_hard_wrapping_hardly_moves_a_boundary(shared):
    moved = total = 0
    for document in list(read_corpus(shared / "data/articles/corpus.jsonl.gz"))[:100]:
        text = " ".join(document.text.split())
        wrapped = textwrap.fill(text, 72, break_on_hyphens=False, break_long_words=False)
        plain, found = ({end for _, end in split_sentences(each)} for each in (text, wrapped))
        moved, total = moved + len(plain ^ found), total + len(plain)
    assert moved < total / 200
