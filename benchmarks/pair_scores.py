"""What a model believes about labelled pairs, given the gold triggers and before any decoding."""

from dataclasses import dataclass

import numpy as np

from ontokit import Ontology
from ontokit.corpus import Document
from ontokit.population.extractor import Extractor
from ontokit.reasoning.entailment import Entailment

TEMPORAL = ("before", "after", "equal")
DIRECTED = ("cause", "causedBy")
NAMES = (*TEMPORAL, *DIRECTED, "causal")
TURNED = {"before": "after", "after": "before", "cause": "causedBy", "causedBy": "cause"}


@dataclass
class Beliefs:
    """For each (document, earlier span, later span): its labels, and each relation's confidence."""

    labels: dict[tuple, set[str]]
    confidence: dict[tuple, dict[str, float]]

    @classmethod
    def of(cls, extractor: Extractor, documents: list[Document]) -> "Beliefs":
        atoms = [(name, True) for name in NAMES]
        matrix = Entailment.by_name(Ontology.load()).matrix(
            extractor.backend.config.outcomes, atoms
        )
        beliefs = cls({}, {})
        for document, reading in zip(documents, extractor.read(documents, True), strict=True):
            spans = {event.id: (event.start, event.end) for event in document.events}
            for link in document.relations:
                head, tail = spans[link.head], spans[link.tail]
                label = link.type if head < tail else TURNED.get(link.type, link.type)
                beliefs.labels.setdefault((document.id, *sorted([head, tail])), set()).add(label)
            rows = (reading.probabilities @ matrix).tolist()
            for pair, row in zip(reading.pairs.tolist(), rows, strict=True):
                key = (document.id, *(spans[reading.events[each].id] for each in pair))
                beliefs.confidence[key] = dict(zip(NAMES, row, strict=True))
        return beliefs

    def accuracy(self, choices: tuple[str, ...]) -> tuple[float, float]:
        """Of the model and of always the first choice. A pair that is not scored is a mistake."""
        asked = {
            pair: own & set(choices) for pair, own in self.labels.items() if own & set(choices)
        }
        right = sum(
            pair in self.confidence and max(choices, key=self.confidence[pair].get) in labels
            for pair, labels in asked.items()
        )
        first = sum(choices[0] in labels for labels in asked.values())
        return 100 * right / len(asked), 100 * first / len(asked)

    def causal(self, cut: float) -> tuple[float, float, float]:
        """Precision, recall and F1 over all of a document's pairs, direction ignored."""
        gold = {pair for pair, labels in self.labels.items() if "causal" in labels}
        found = {pair for pair, scores in self.confidence.items() if scores["causal"] >= cut}
        right = 100 * len(gold & found)
        return right / (len(found) or 1), right / len(gold), 2 * right / (len(gold) + len(found))

    def best_causal_cut(self) -> float:
        return float(max(np.arange(0.1, 0.7, 0.025), key=lambda cut: self.causal(cut)[2]))
