"""A linear-chain conditional random field that tags triggers (section 3.2)."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from ontokit.model.pieces import Floats
from ontokit.model.weights import Tensors
from ontokit.nugget.member import Examples, Task
from ontokit.nugget.tagging import Span
from ontokit.nugget.templates import Features, features

_PARAMETERS = {"c1": 0.1, "c2": 1.0, "max_iterations": 80, "feature.possible_transitions": True}


class Crf:
    def __init__(self, task: Task, state: Tensors) -> None:
        self._task = task
        self._model = state["crfsuite"].tobytes()  # The tagger reads it in place.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    def scores(self, spans: Sequence[Span]) -> Floats:
        """Each word's marginal probabilities."""
        tagger, rows = self._tagger, []
        seen = tagger.labels()
        for sentence in _sequences(self._task, spans):
            tagger.set(sentence)
            rows += [[tagger.marginal(tag, at) for tag in seen] for at in range(len(sentence))]
        scores = np.zeros((len(spans), len(self._task.labels)), dtype=np.float32)
        scores[:, list(map(int, seen))] = rows
        return scores

    @staticmethod
    def fit(task: Task, train: Examples, dev: Examples) -> Tensors:
        trainer = pycrfsuite.Trainer(params=_PARAMETERS, verbose=False)
        labels = iter(train.labels.tolist())
        for sentence in _sequences(task, train.spans):
            trainer.append(sentence, [str(next(labels)) for _ in sentence])
        with TemporaryDirectory() as folder:
            trainer.train(str(path := Path(folder, "model")))
            return {"crfsuite": np.fromfile(path, dtype=np.uint8)}


def _sequences(task: Task, spans: Sequence[Span]) -> Iterator[list[Features]]:
    for _, words in groupby(spans, lambda span: span.sentence):
        yield [features(task.templates, word) for word in words]
