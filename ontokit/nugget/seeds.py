"""The seed-based method (section 4.3): is a word related to the ontology's seeds for a type?

The perceptrons of a type learn from other types' mentions, so it needs no labels of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from ontokit.model.pieces import Floats
from ontokit.model.weights import Tensors
from ontokit.nugget import wordnet as wn
from ontokit.nugget.member import Examples, Task
from ontokit.nugget.tagging import PARTS, Sentence, Span

_VOTERS, _OTHER_TYPES, _MENTIONS = 5, 6, 50

# The features of Table 3.
_FEATURES = _LEMMA, _SYNONYM, _HYPERNYM, _SIMILAR = range(4)
_HYPERNYMS = {wn.HYPERNYM, wn.INSTANCE_HYPERNYM}
_RELATIONS = _HYPERNYMS | {wn.PART_HOLONYM, wn.MEMBER_HOLONYM, wn.SUBSTANCE_MERONYM, wn.ENTAILMENT}


class Seeds:
    def __init__(self, task: Task, state: Tensors) -> None:
        self._types = len(task.labels)
        self._voters = state["voters"]  # [types, voters, features and a bias]
        self._matcher = _Matcher(task)

    def scores(self, spans: Sequence[Span]) -> Floats:
        """For each type, the share of its perceptrons that accept the best part of the span."""
        scores = np.zeros((len(spans), self._types), dtype=np.float32)
        for row, span in enumerate(spans):
            for _, kind, found in self._matcher.matches(span):
                scores[row, kind] = max(scores[row, kind], self._share(kind, found))
        return scores

    def triggers(self, sentence: Sentence) -> dict[Span, dict[int, float]]:
        """The spans that most of a type's perceptrons accept. The longer of two that meet wins."""
        hits: dict[Span, dict[int, float]] = defaultdict(dict)
        for span, kind, found in self._matcher.matches(Span(sentence, 0, len(sentence))):
            if (share := self._share(kind, found)) > 0.5:
                hits[span][kind] = share
        kept, taken = {}, set[int]()
        for span in sorted(hits, key=lambda each: each.first - each.end):
            if taken.isdisjoint(words := range(span.first, span.end)):
                kept[span] = hits[span]
                taken.update(words)
        return kept

    def _share(self, kind: int, found: Floats) -> float:
        return float((self._voters[kind] @ np.append(found, 1) > 0).mean())

    @staticmethod
    def fit(task: Task, train: Examples, dev: Examples) -> Tensors:
        matcher, random = _Matcher(task), np.random.default_rng(task.settings.seed)
        triggers = defaultdict(list)
        for span, kind in zip(train.spans, train.labels.tolist(), strict=True):
            triggers[span.sentence, kind].append(span)
        seeded = [kind for kind in np.unique(train.labels) if task.seeds.get(task.labels[kind])]
        voters = np.zeros((len(task.labels), _VOTERS, len(_FEATURES) + 1), dtype=np.float32)
        for kind, voter in np.ndindex(*voters.shape[:2]):
            others = random.permutation([each for each in seeded if each != kind])[:_OTHER_TYPES]
            mentions = random.permutation(np.flatnonzero(np.isin(train.labels, others)))
            rows, labels = [], []
            for mention in mentions[:_MENTIONS]:
                sentence, other = train.spans[mention].sentence, train.labels[mention]
                for span, matched, found in matcher.matches(Span(sentence, 0, len(sentence))):
                    if matched == other:
                        rows.append(found)
                        labels.append(any(span.meets(each) for each in triggers[sentence, other]))
            voters[kind, voter] = _perceptron(rows, labels, task.settings.seed)
        return {"voters": voters}


def _perceptron(rows: list[Floats], labels: list[bool], seed: int) -> Floats:
    """An averaged perceptron's weights and bias. Given one class only, it matches the lemma."""
    from sklearn.linear_model import SGDClassifier

    if len(set(labels)) < 2:
        return np.array([*(each == _LEMMA for each in _FEATURES), 0], dtype=np.float32)
    model = SGDClassifier("perceptron", penalty=None, learning_rate="constant", eta0=1)
    model.set_params(average=True, max_iter=10, tol=None, random_state=seed).fit(rows, labels)
    return np.append(model.coef_, model.intercept_)


class _Matcher:
    def __init__(self, task: Task) -> None:
        self._by_lemma: dict[str, set[int]] = defaultdict(set)
        self._by_synset: dict[wn.Synset, set[int]] = defaultdict(set)
        for kind, name in enumerate(task.labels):
            for seed in task.seeds.get(name, ()):
                self._by_lemma[" ".join(seed.lower().split())].add(kind)
                for synset in wn.wordnet().synsets(seed):
                    self._by_synset[synset].add(kind)
        self._longest = max((len(seed.split()) for seed in self._by_lemma), default=0)
        self._related = lru_cache(100_000)(self._relate)

    def matches(self, within: Span) -> Iterator[tuple[Span, int, Floats]]:
        """Each run of words that bears on a type's seeds, with the type and the features."""
        sentence = within.sentence
        words, lemmas, tags = (sentence.columns[name] for name in ("word", "lemma", "tag"))
        for first in range(within.first, within.end):
            for end in range(first + 1, min(first + self._longest, within.end) + 1):
                phrase = " ".join(words[first:end]), " ".join(lemmas[first:end])
                for kind, found in self._related(*phrase, PARTS.get(tags[first][:1], "")).items():
                    yield Span(sentence, first, end), kind, found

    def _relate(self, word: str, lemma: str, part: str) -> dict[int, Floats]:
        net = wn.wordnet()
        own = set(net.synsets(lemma, part))
        above = {each for synset in own for each in net.related(synset, _HYPERNYMS)}
        around = own.union(*(net.related(synset, _RELATIONS) for synset in own))
        found: dict[int, Floats] = defaultdict(lambda: np.zeros(len(_FEATURES), dtype=np.float32))
        for kind in (*self._by_lemma.get(word, ()), *self._by_lemma.get(lemma, ())):
            found[kind][_LEMMA] = 1
        for feature, synsets in ((_SYNONYM, own), (_HYPERNYM, above), (_SIMILAR, around)):
            for kind in (each for synset in synsets for each in self._by_synset.get(synset, ())):
                found[kind][feature] = 1
        return dict(sorted(found.items()))
