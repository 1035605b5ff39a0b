"""Scores predicted triggers, their types and their realis against labelled documents."""

from collections import defaultdict
from collections.abc import Sequence

from ontokit.corpus import Document
from ontokit.evaluation.scores import Score, ScoreReport
from ontokit.ontology import type_key

Span = tuple[int, int, int]  # document, start, end


def score_triggers(gold: Sequence[Document], predicted: Sequence[Document]) -> ScoreReport:
    """The two lists hold the same texts. Predictions count only where the gold is labelled."""
    gold_spans: set[Span] = set()
    found_spans: set[Span] = set()
    types: dict[str, tuple[set[Span], set[Span]]] = defaultdict(lambda: (set(), set()))
    realis: dict[str, tuple[set[Span], set[Span]]] = defaultdict(lambda: (set(), set()))
    names: dict[str, str] = {}
    for number, (truth, guess) in enumerate(zip(gold, predicted, strict=True)):
        labelled = {(number, event.start, event.end): event for event in truth.events}
        gold_spans.update(labelled)
        for event in truth.events:
            if event.type:
                name = names.setdefault(type_key(event.type), event.type)
                types[name][0].add((number, event.start, event.end))
        untyped = bool(labelled) and not any(event.type for event in truth.events)
        for event in guess.events:
            match = labelled.get(span := (number, event.start, event.end))
            if match or truth.complete:
                found_spans.add(span)
            if event.type and (match.type if match else truth.complete and not untyped):
                types[names.setdefault(type_key(event.type), event.type)][1].add(span)
            if match and match.realis and event.realis:
                realis[match.realis][0].add(span)
                realis[event.realis][1].add(span)
    by_type = _each(types)
    return ScoreReport(
        identification=Score.between(gold_spans, found_spans),
        classification=_pooled(types),
        macro=Score.mean(by_type.values()),
        types=by_type,
        realis={**_each(realis), "all": _pooled(realis)} if realis else {},
    )


def _each(spans: dict[str, tuple[set[Span], set[Span]]]) -> dict[str, Score]:
    return {name: Score.between(*spans[name]) for name in sorted(spans)}


def _pooled(spans: dict[str, tuple[set[Span], set[Span]]]) -> Score:
    gold, found = ({(name, s) for name in spans for s in spans[name][side]} for side in (0, 1))
    return Score.between(gold, found)
