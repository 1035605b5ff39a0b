import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit.population.english.thesaurus import thesaurus
from ontokit.stems import stems


def entries(*words):
    return thesaurus().describe(words, stems(words))


@pytest.mark.parametrize(
    ("word", "synonym", "related"),
    [("bought", "purchases", "shop"), ("Fled", "escape", "war"), ("aid", "helping", "hospital")],
)
def test_a_synonym_is_nearer_than_a_word_of_the_same_subject(word, synonym, related):
    own, *others = entries(word, synonym, related)[:, :-1]
    assert own @ others[0] > own @ others[1] + 0.1


def test_words_of_one_stem_differ_in_whether_they_name_an_event():
    assert stems(["explosion", "explosives"]) == ["explos"] * 2
    explosion, explosives, exploded = entries("explosion", "explosives", "exploded")[:, -1]
    assert explosives < 0.5 < explosion <= exploded


def test_a_two_word_verb_is_read_as_one():
    book = thesaurus()
    (row,) = book.read("They gave up.")
    assert row not in (-1, *book.read("give"))
    surrender, donate = entries("surrender", "donate")[:, :-1] @ book.meaning([("gave up", 1)])
    assert surrender > donate


def test_an_unlisted_word_means_nothing_and_weakens_the_rest():
    assert not entries("zxqv")[0, :-1].any()
    plain, mixed = (thesaurus().meaning([(text, 1)]) for text in ("attack", "zxqv attack"))
    assert np.linalg.norm(mixed) < 0.8 < np.linalg.norm(plain)


@given(st.lists(st.text() | st.sampled_from(["give", "up", "the", "floods"]), max_size=6))
def test_any_text_has_a_meaning_no_longer_than_one(words):
    assert np.linalg.norm(thesaurus().meaning([(" ".join(words), 1)])) <= 1.0001
