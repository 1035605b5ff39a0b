"""The extra's libraries are imported inside the tests, so that these skip without them."""

from importlib import import_module

import numpy as np
import pytest

from ontokit import Populator
from ontokit.corpus import Document, read_corpus
from ontokit.errors import ModelError
from ontokit.nugget import Settings

MEMBERS = [
    *(("trigger", name) for name in ("maxent", "crf", "lstm")),
    *(("type", name) for name in ("maxent", "cnn", "seeds")),
    *(("realis", name) for name in ("maxent", "cnn")),
]


def part(name):
    return import_module(f"ontokit.nugget.{name}")


def sentence(text):
    return part("tagging").tag(Document("d", text))[0]


@pytest.fixture(scope="module")
def ensemble(model):
    return Populator(model=model).detector.ensemble


@pytest.mark.parametrize(("stage", "name"), MEMBERS)
def test_each_member_learns_its_stage(ensemble, unseen, stage, name):
    plain = [each for each in read_corpus(unseen) if len(each.events) < 2]
    plain = [each for each in plain if name != "seeds" or "upon" not in each.text]
    tagged = [(each, part("tagging").tag(each)) for each in plain]
    test = part("examples").examples(tagged, ensemble.labels)[stage]
    scores = ensemble.members[stage][name].scores(test.spans)
    assert scores.shape == (len(test.spans), len(ensemble.labels[stage]))
    assert 0 <= scores.min() <= scores.max() <= 1.001
    assert (scores.argmax(1) == test.labels).mean() > 0.95


def test_templates_read_in_and_around_a_span():
    span = part("tagging").Span(sentence("Troops may not open fire in Paris."), 3, 5)
    templates = "word[-1]word[first] word[0] lemma[-4] tag[last]word[+2] stem[each] modal[first]"
    assert set(part("templates").features([*templates.split(), "nearest_entity[last]"], span)) == {
        "word[-1]word[first]=not|open",
        "word[0]=open fire",
        "lemma[-4]=",
        "tag[last]word[+2]=NN|paris",
        "stem[each]=open",
        "stem[each]=fire",
        "modal[first]=may not",
        "nearest_entity[last]=GPE",
    }


def test_the_vote_goes_by_rank_and_scores_only_break_ties():
    vote = part("voting").vote
    sure, mild = np.array([[0.98, 0.02, 0]]), np.array([[0.35, 0.4, 0.25]])
    assert vote({"a": sure, "b": mild, "c": mild}, dict.fromkeys("abc", 1)) == [1]
    assert vote({"a": sure, "b": mild, "c": mild}, {"a": 3, "b": 1, "c": 1}) == [0]
    assert vote({"a": sure[:, ::-1], "b": mild[:, ::-1]}, dict.fromkeys("ab", 1)) == [2]


@pytest.mark.parametrize(
    ("joins", "expected"), [(False, ["b c", "d", "f", "g"]), (True, ["b c d", "f", "g"])]
)
def test_tags_become_triggers_that_end_with_their_sentence(joins, expected):
    voting = part("voting")
    words = part("tagging").words_of([sentence("a b c d e f"), sentence("g h")])
    scores = np.eye(3)[["OBI".index(tag) for tag in "OBIBOIIO"]]
    found = voting.triggers(words, {"a": scores}, voting.Rules({"trigger": {"a": 1}}, joins=joins))
    assert [span.text for span in found] == expected


def test_a_doubtful_word_joins_a_trigger_but_does_not_make_one():
    voting, words = part("voting"), part("tagging").words_of([sentence("a b c d")])
    scores = np.array([[0.7, 0.3, 0], [0.1, 0, 0.9], [1, 0, 0], [0.7, 0.3, 0]])
    rules = voting.Rules({"trigger": {"a": 1}}, threshold=0.25, floor=0.5)
    assert [span.text for span in voting.triggers(words, {"a": scores}, rules)] == ["a b"]


@pytest.mark.parametrize(
    ("text", "trigger", "features"),
    [
        ("They killed him.", "killed", [1, 1, 0, 1]),
        ("They apprehended him.", "apprehended", [0, 1, 0, 1]),
        ("They drowned him.", "drowned", [0, 0, 1, 1]),
        ("They snore loudly.", "snore", [0, 0, 0, 1]),
        ("They opened fire.", "opened fire", [1, 1, 0, 1]),
    ],
)
def test_seed_features_are_lemma_synonym_hypernym_and_similarity(text, trigger, features):
    task = part("member").Task(("A",), (), {"A": ["kill", "arrest", "sleep", "open fire"]}, 0, 0)
    words = sentence(text)
    matches = part("seeds")._Matcher(task).matches(part("tagging").Span(words, 0, len(words)))
    assert {span.text: list(found) for span, _, found in matches}[trigger] == features


def test_whoever_lacks_the_data_is_told_the_command(tmp_path, monkeypatch):
    with pytest.raises(ModelError, match="apt-get install wordnet-base"):
        part("wordnet").WordNet(tmp_path)
    monkeypatch.setattr(part("tagging"), "PIPELINE", "en_absent")
    with pytest.raises(ModelError, match="spacy download"):
        part("tagging").pipeline.__wrapped__()


def glove(tmp_path, content):
    (path := tmp_path / "vectors.txt").write_bytes(content)
    return part("vectors").WordVectors(part("vectors").read_vectors(Settings(glove=str(path))))


def test_glove_files_are_read_as_they_are_published(tmp_path):
    words = ["cat", "dog", "car", "unknown"]
    cat, dog, car, unknown = plain = glove(tmp_path, b"cat 1 0\ndog .9 .1\ncar -1 1\n")(words)
    assert cat @ dog > 0 > cat @ car
    assert np.allclose(unknown, 0, atol=1e-3)
    other = b"\xef\xbb\xbf3 2\r\nCat 1 0 \r\ndog .9 .1\r\ncar -1 1\r\n\r\n"
    assert (glove(tmp_path, other)(words) == plain).all()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no word vectors"),
        (b"a 1 2\nb 1\n", "txt:2"),
        (b"a nan\n", "finite"),
        (b"\xff", "GloVe"),
    ],
)
def test_other_files_are_refused(tmp_path, content, message):
    with pytest.raises(ModelError, match=message):
        glove(tmp_path, content)


def test_a_sentence_too_long_for_spacy_is_read_in_pieces(monkeypatch):
    monkeypatch.setattr(part("tagging").pipeline(), "max_length", 2_000)
    words = ["rebels", "attacked"] * 150 + ["x" * 2_000, "x", "guards"]
    text = " ".join(words).replace("x x", "xx")
    spans = part("tagging").words_of(part("tagging").tag(Document("d", text)))
    assert [text[slice(*each.offsets)] for each in spans] == [each.text for each in spans] == words
