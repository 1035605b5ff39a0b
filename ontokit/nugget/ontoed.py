"""An OntoED model as a member of every stage."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from ontokit.errors import ModelError
from ontokit.model.encoding import encode
from ontokit.model.folder import Model
from ontokit.model.onnx_backend import open_backend
from ontokit.model.pieces import Floats, Pieces
from ontokit.nugget.member import REALIS, TRIGGER, TYPE, Member
from ontokit.nugget.tagging import Sentence, Span

_SENTENCES_AT_ONCE = 1_000


def ontoed_members(folder: Path, labels: Mapping[str, Sequence[str]]) -> dict[str, Member]:
    """By stage. They share one encoder pass."""
    reader = _Reader(folder, labels)
    members: dict[str, Member] = {TRIGGER: _Tagger(reader)}
    members[TYPE] = _Classifier(reader, reader.types, None)
    if set(labels[REALIS]) & set(reader.config.realis):
        members[REALIS] = _Classifier(reader, reader.realis, 1)
    return members


class _Reader:
    """The model's scores for each word. The last column is zeros, for labels that it lacks."""

    def __init__(self, folder: Path, labels: Mapping[str, Sequence[str]]) -> None:
        self._backend = open_backend(Model(folder))
        self.config = config = self._backend.config
        types = config.columns_of(labels[TYPE])
        realis = {
            name: column for column, name in enumerate(config.realis, config.realis_columns.start)
        }
        self.types = [types.get(name, -1) for name in labels[TYPE]]
        self.realis = [realis.get(name, -1) for name in labels[REALIS]]
        if max(self.types) < 0:
            raise ModelError("the OntoED model knows none of the ontology's types")
        inventories = {config.column_groups[column] for column in self.types if column >= 0}
        self.continuations = [config.continuation_column(number) for number in inventories]
        self._read: WeakKeyDictionary[Sentence, Floats] = WeakKeyDictionary()

    def __call__(self, spans: Sequence[Span]) -> list[Floats]:
        """For each span, [words, columns]."""
        new = list(dict.fromkeys(s.sentence for s in spans if s.sentence not in self._read))
        for start in range(0, len(new), _SENTENCES_AT_ONCE):
            self._encode(new[start : start + _SENTENCES_AT_ONCE])
        return [self._read[span.sentence][span.first : span.end] for span in spans]

    def _encode(self, sentences: list[Sentence]) -> None:
        pieces = Pieces([sentence.text for sentence in sentences], self._backend.tokenizer)
        words = encode(self._backend, pieces, 0.0, vectors=False)
        scores = np.pad(words.scores, ((0, 0), (0, 1)))
        for number, sentence in enumerate(sentences):
            own = pieces.of_text(number)
            rows = slice(*words.rows(np.array([own.start, own.stop])))
            ends = pieces.offsets[words.positions[rows], 1] + sentence.starts[0]
            # The two tokenizers differ, so a spaCy word takes the best score of those within it.
            read = np.zeros((len(sentence), scores.shape[1]), dtype=np.float32)
            np.maximum.at(read, np.searchsorted(sentence.starts, ends) - 1, scores[rows])
            self._read[sentence] = read


class _Tagger:
    def __init__(self, reader: _Reader) -> None:
        self._reader = reader

    def scores(self, spans: Sequence[Span]) -> Floats:
        words = np.concatenate(self._reader(spans))
        begins, inside = (
            words[:, c].max(1) for c in (self._reader.types, self._reader.continuations)
        )
        return _shares(np.column_stack([(1 - begins - inside).clip(0), begins, inside]))


class _Classifier:
    """Reads `columns` from the first `reach` words of a span, or from all of them."""

    def __init__(self, reader: _Reader, columns: list[int], reach: int | None) -> None:
        self._reader, self._columns, self._reach = reader, columns, reach

    def scores(self, spans: Sequence[Span]) -> Floats:
        rows = [words[: self._reach, self._columns].sum(0) for words in self._reader(spans)]
        return _shares(np.array(rows))


def _shares(scores: Floats) -> Floats:
    shares: Floats = scores / (scores.sum(1, keepdims=True) + 1e-12)
    return shares
