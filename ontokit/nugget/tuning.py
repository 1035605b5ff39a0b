"""Chooses on dev how tags become triggers, the votes' weights, and the types left to the seeds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import TypeVar

from ontokit.corpus.formats.tbf import Nugget
from ontokit.evaluation import Score
from ontokit.evaluation.tac import score_nuggets
from ontokit.nugget import voting
from ontokit.nugget.ensemble import Ensemble, Typed
from ontokit.nugget.examples import Tagged
from ontokit.nugget.member import REALIS, TRIGGER, TYPE, Examples
from ontokit.nugget.tagging import Sentence, Span, words_of
from ontokit.nugget.voting import Rules

Choice = TypeVar("Choice")

# Pairs of threshold and floor. The floor decides on a trigger, and a lower threshold on its extent.
_LEVELS = tuple(product((0.35, 0.25, 0.15), (0.2, 0.3, 0.4, 0.45, 0.5, 0.6)))
_WEIGHTS = (2.0, 3.0)
_MARGIN = 0.2  # points by which a choice must beat an earlier, plainer one
_LEAST_HITS = 5  # The seed method needs this many hits on dev before its precision counts.


def tune(ensemble: Ensemble, dev: Tagged, examples: Mapping[str, Examples]) -> Rules:
    """Starts from the paper's rules, in which each member has one vote."""
    weights = dict(ensemble.rules.weights)
    for stage in (TYPE, REALIS):
        weights[stage] = _classifiers(ensemble, stage, examples[stage])
    ensemble = replace(ensemble, rules=replace(ensemble.rules, weights=weights))
    gold = _Gold([(document, sentences) for document, sentences in dev if document.complete])
    if not gold.nuggets:
        return ensemble.rules
    rules, triggers = _taggers(ensemble, gold)
    voted, seeded = ensemble.types(triggers), ensemble.seeded(gold.sentences)
    trusted = [
        name
        for name in ensemble.labels[TYPE]
        if (own := gold.score_type(seeded, name)).found >= _LEAST_HITS
        and own.precision > gold.score_type(voted, name).precision
    ]
    return replace(rules, trusted=tuple(trusted))


def _classifiers(ensemble: Ensemble, stage: str, dev: Examples) -> dict[str, float]:
    weights, scores = ensemble.rules.weights[stage], ensemble.scores(stage, dev.spans)

    def accuracy(weights: dict[str, float]) -> float:
        return 100 * float((voting.vote(scores, weights) == dev.labels).mean())

    return _best(_reweighed(weights), accuracy) if scores else weights


def _taggers(ensemble: Ensemble, gold: "_Gold") -> tuple[Rules, dict[Span, float]]:
    words = words_of(gold.sentences)
    scores, rules = ensemble.scores(TRIGGER, words), ensemble.rules

    def f1(rules: Rules) -> float:
        return gold.score(voting.triggers(words, scores, rules), gold.nuggets).f1

    choices = (
        replace(rules, weights={**rules.weights, TRIGGER: own}, threshold=threshold, floor=floor)
        for own in _reweighed(rules.weights[TRIGGER])
        for threshold, floor in _LEVELS
    )
    rules = _best([rules, *choices], f1)
    rules = _best([rules, replace(rules, joins=not rules.joins)], f1)
    return rules, voting.triggers(words, scores, rules)


def _reweighed(weights: dict[str, float]) -> Iterator[dict[str, float]]:
    """The weights as they are, and then with one member's changed."""
    yield weights
    for weight, name in product(_WEIGHTS, weights if len(weights) > 1 else ()):
        yield {**weights, name: weight}


def _best(choices: Iterable[Choice], score: Callable[[Choice], float]) -> Choice:
    """The first choice, unless another beats it by the margin."""
    scored = [(score(each) + (_MARGIN if n == 0 else 0), each) for n, each in enumerate(choices)]
    return max(scored, key=lambda pair: pair[0])[1]


class _Gold:
    """The dev documents joined as one, since TAC's scorer skips a document with no events."""

    def __init__(self, documents: Tagged) -> None:
        self.sentences = [sentence for _, sentences in documents for sentence in sentences]
        self.nuggets: list[Nugget] = []
        self._shifts: dict[Sentence, int] = {}
        shift = 0
        for document, sentences in documents:
            self._shifts |= dict.fromkeys(sentences, shift)
            for event in document.events:
                parts = ((shift + event.start, shift + event.end),)
                self.nuggets.append(Nugget(parts, event.type, None))
            shift += len(document.text)

    def score(self, spans: Iterable[Span], nuggets: list[Nugget]) -> Score:
        found = []
        for span in spans:
            start, end = (self._shifts[span.sentence] + offset for offset in span.offsets)
            found.append(Nugget(((start, end),), None, None))
        return score_nuggets({"": nuggets}, {"": found}).micro["plain"]

    def score_type(self, typed: Typed, name: str) -> Score:
        own = [nugget for nugget in self.nuggets if nugget.type == name]
        return self.score((span for span in typed if name in typed[span]), own)
