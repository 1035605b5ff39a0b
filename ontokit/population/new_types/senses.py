"""The sense encoder: a word in its sentence and a definition get vectors in one space.

It is the same for every model, and reads only the sentences that it is asked about.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ontokit.model.encoding import encode
from ontokit.model.folder import SHIPPED, Model
from ontokit.model.onnx_backend import OnnxBackend
from ontokit.model.pieces import Floats, Ints, Pieces
from ontokit.model.vectors import unit
from ontokit.model.weights import unpack
from ontokit.population.new_types.forms import Forms

FOLDER = SHIPPED.parent / "senses"
WORDS, DEFINITIONS, USUAL = FOLDER / "words", FOLDER / "definitions", FOLDER / "usual.safetensors"
DIMENSION = 128


def read_senses(forms: Forms, rows: Ints) -> Floats:
    """For the word at each row, its sense's vector, and then the chance that it is an event."""
    if not len(rows):
        return np.zeros((0, DIMENSION + 1), dtype=np.float32)
    pieces, backend = forms.pieces, _encoder(WORDS)
    sentences, sentence = np.unique(forms.sentence[rows], return_inverse=True)
    texts = np.searchsorted(pieces.first_sentence, sentences, "right") - 1
    spans = [pieces.sentences[each] for each in sentences.tolist()]
    # A model of the user's may cut words into other pieces, so they are matched by their offsets.
    ours = Pieces(
        [pieces.texts[text][slice(*span)] for text, span in zip(texts, spans, strict=True)],
        backend.tokenizer,
    )
    starts = pieces.offsets[forms.positions[rows], 0] - np.array(spans)[sentence, 0]
    wanted = _words_at(ours, sentence, starts)
    words = encode(backend, ours, np.inf, wanted)
    found: Floats = np.hstack([words.vectors, words.scores])[words.rows(wanted)]
    return found


def read_definitions(texts: Sequence[str]) -> Floats:
    """The vector of each text, and zeros for an empty one. Only the start of a long one is read."""
    backend = _encoder(DEFINITIONS)
    by_length = defaultdict(list)
    for number, encoding in enumerate(backend.tokenizer.encode_batch(list(texts))):
        *ids, last = encoding.ids
        ids = [*ids[: backend.config.window], last]
        by_length[len(ids)].append((number, ids))
    vectors = np.zeros((len(texts), DIMENSION), dtype=np.float32)
    for length, own in by_length.items():
        size = 1 + backend.batch_pieces // length
        for start in range(0, len(own), size):
            numbers, batch = zip(*own[start : start + size], strict=True)
            vectors[list(numbers)] = backend.encode(np.array(batch))[1]
    vectors[[not text for text in texts]] = 0
    return vectors


def usual_senses(stems: Sequence[str]) -> Floats:
    """The mean of each word's senses in WordNet, or zeros. A use is judged against this."""
    numbers, vectors = _usual()
    rows = np.array([numbers.get(stem, -1) for stem in stems], dtype=np.int64)
    return unit((vectors[rows] * (rows >= 0)[:, None]).astype(np.float32))


def _words_at(pieces: Pieces, texts: Ints, starts: Ints) -> Ints:
    """The position of the word that ends first after each offset into a text."""
    first = np.flatnonzero(pieces.starts_word)
    owners, _, ends = pieces.places(first)
    before = np.cumsum([0, *map(len, pieces.texts)])
    found = np.searchsorted(before[owners] + ends, before[texts] + starts, "right")
    positions: Ints = first.take(found, mode="clip")
    return positions


@cache
def _encoder(folder: Path) -> OnnxBackend:
    return OnnxBackend(Model(folder))


@cache
def _usual() -> tuple[dict[str, int], Floats]:
    stored = load_file(USUAL)
    return {stem: row for row, stem in enumerate(unpack(stored["stems"]))}, stored["vectors"]
