"""Adds the scores of roles, dates, places and clusters to a report, where the gold has them."""

import logging
from collections.abc import Hashable, Sequence
from dataclasses import replace

from ontokit.corpus import Document, mentions_of
from ontokit.evaluation.circumstances import score_places, score_times
from ontokit.evaluation.roles import role_names, score_roles
from ontokit.evaluation.scores import Score, ScoreReport
from ontokit.graph.general_roles import with_general_roles
from ontokit.ontology import Ontology

log = logging.getLogger(__name__)


def with_details(
    report: ScoreReport,
    gold: Sequence[Document],
    predicted: Sequence[Document],
    ontology: Ontology | None,
) -> ScoreReport:
    """The scores are among the triggers found. With an `ontology`, only its roles are scored."""
    naming = ontology or Ontology.load()
    gold = [with_general_roles(each, naming) for each in gold]
    predicted = [with_general_roles(each, naming) for each in predicted]
    roles = role_names(gold)
    if ontology and (unknown := {name for name in roles if not ontology.roles.get(name)}):
        some = ", ".join(map(repr, sorted(unknown)[:5]))
        log.warning("%d roles are left out: %s lacks them (%s)", len(unknown), ontology.name, some)
        roles -= unknown
    gold = [_among_found(*pair) for pair in zip(gold, predicted, strict=True)]
    return replace(
        report,
        roles=score_roles(gold, predicted, roles),
        times=score_times(gold, predicted),
        places=score_places(gold, predicted),
        clusters=_score_clusters(gold, predicted),
    )


def with_clusters(documents: Sequence[Document]) -> list[Document]:
    """The documents with the clusters that `infer --occurrences` would find among them."""
    from ontokit.coreference import group, summarise

    clusters = group(list(map(summarise, documents))).clusters()
    names = {mention: str(number) for number, each in enumerate(clusters) for mention in each}

    def clustered(document: Document) -> Document:
        events = (
            replace(each, cluster=names.get((document.id, each.start, each.end)))
            for each in document.events
        )
        return replace(document, events=tuple(events))

    return list(map(clustered, documents))


def _among_found(truth: Document, guess: Document) -> Document:
    found = {(event.start, event.end) for event in guess.events}
    events = tuple(event for event in truth.events if (event.start, event.end) in found)
    return replace(truth, events=events, relations=())


def _score_clusters(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Score]:
    if not (wanted := _clusters(gold)) or not (found := _clusters(predicted)):
        return {}
    from ontokit.evaluation.clusters import score_clusters

    # A predicted mention that has no cluster is alone in one.
    return score_clusters(wanted, {mention: found.get(mention, mention) for mention in wanted})


def _clusters(documents: Sequence[Document]) -> dict[tuple[str, int, int], Hashable]:
    return {
        (document.id, *span): mention.merged.cluster
        for document in documents
        for span, mention in mentions_of(document.events).items()
        if mention.merged.cluster
    }
