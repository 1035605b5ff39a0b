import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit.corpus import Event
from ontokit.model.folder import Model
from ontokit.model.lexicon import contexts
from ontokit.model.pieces import Pieces, load_tokenizer
from ontokit.model.weights import difference, restore

WORDS = ["storm", "Unbelievability", ".", ". The", "\n\n", "😀", "日本", "[SEP]", "\x0c", "é"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join), max_size=4)


@pytest.fixture(scope="module")
def tokenizer():
    return load_tokenizer(Model().tokenizer())


@given(texts=TEXTS, size=st.sampled_from([8, 16, 128]))
def test_every_piece_is_kept_by_exactly_one_window(tokenizer, texts, size):
    pieces = Pieces(texts, tokenizer)
    kept = []
    for window in pieces.windows(size):
        (ids,), (positions,) = pieces.batch(window[None])
        assert len(ids) <= size + 2
        assert (ids[positions >= 0] == pieces.ids[positions[positions >= 0]]).all()
        assert np.flatnonzero(ids == tokenizer.token_to_id("[SEP]")).tolist() == [len(ids) - 1]
        kept += positions[positions >= 0].tolist()
    assert kept == list(range(len(pieces)))


def test_a_span_inside_a_word_stands_for_the_word(tokenizer):
    pieces = Pieces(["First.", "😀 They counterattacked again."], tokenizer)
    (position,) = pieces.words(1, Event("e1", 14, 22, "attacked"))
    assert pieces.offsets[position, 0] == 7


def test_lexicon_contexts_stop_at_the_sentence(tokenizer):
    def keys(*texts):
        pieces = Pieces(texts, tokenizer)
        return np.array(contexts(pieces, np.array([pieces.of_text(len(texts) - 1).start])))[:, 0]

    assert (keys("Some other text", "fired again") == keys("fired again")).all()
    assert (keys("fired again") == keys("fired shots")).tolist() == [True, False, True]


def test_a_difference_restores_closely_and_omits_what_is_unchanged():
    random = np.random.default_rng(0)
    base = {f"bert.{name}": random.normal(size=(8, 8)).astype("f4") for name in ("same", "moved")}
    moved = base["bert.moved"] + random.normal(scale=0.01, size=(8, 8)).astype("f4")
    weights = {"encoder.same": base["bert.same"], "encoder.moved": moved, "head": np.ones(3, "f4")}
    stored = difference(weights, base)
    assert sum(each.nbytes for each in stored.values()) < moved.nbytes / 2
    restored = restore(stored, base)
    assert restored.keys() == weights.keys()
    assert all(np.allclose(restored[name], weights[name], atol=2e-4) for name in weights)
