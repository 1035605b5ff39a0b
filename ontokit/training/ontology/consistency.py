"""The axioms as a loss on the links that the network believes, which needs no labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from ontokit.corpus import Document
from ontokit.model.encoding import encode
from ontokit.model.pairs import pair_runs
from ontokit.model.pieces import Pieces
from ontokit.model.torch.network import Network, TorchBackend
from ontokit.population.extractor import Extractor, locate, mention_pairs
from ontokit.training.data.schema import Schema
from ontokit.training.ontology.mention_rules import MentionRules
from ontokit.training.ontology.rule_losses import BELIEVED

_DOCUMENTS = 100  # read for an epoch
_LEAST_MENTIONS = 3  # The rules with one premise hold by construction.


def is_unlabelled(document: Document) -> bool:
    return not document.events and not document.complete


def predict(
    backend: TorchBackend, schema: Schema, documents: Sequence[Document], links: bool
) -> list[Document]:
    """The documents with the network's triggers if they have none, and with its `links`."""
    thresholds = {name: BELIEVED for name, _ in backend.config.outcomes}
    config = replace(backend.config, link_thresholds=thresholds, roles={})
    backend = TorchBackend(backend.network, config, backend.tokenizer)
    extractor = Extractor(backend, schema.main, links=links)
    marked = [each for each in documents if not is_unlabelled(each)]
    found = extractor.extract(list(filter(is_unlabelled, documents)))
    return found + (extractor.extract(marked, given=True) if links else marked)


class Consistency:
    """Teaches the pair head to conclude what follows from the links that it believes.

    An epoch's documents are encoded once, as it begins. So a step costs little, and the loss
    cannot disturb the triggers.
    """

    def __init__(
        self, network: Network, documents: Sequence[Document], schema: Schema, rules: MentionRules
    ) -> None:
        self._network, self._schema, self._rules = network, schema, rules
        self._documents = [
            each
            for each in documents
            if len(each.events) >= _LEAST_MENTIONS or (is_unlabelled(each) and each.text)
        ]
        self._runs: list[tuple[Tensor, ...]] = []

    def read(self, backend: TorchBackend, random: np.random.Generator) -> None:
        """Choose the epoch's documents, the long ones more often, and encode their mentions."""
        lengths = np.array([len(each.text) for each in self._documents])
        chosen = np.argsort(random.exponential(size=len(lengths)) / lengths)[:_DOCUMENTS]
        documents = predict(backend, self._schema, [self._documents[n] for n in chosen], False)
        pieces = Pieces([each.text for each in documents], backend.tokenizer)
        runs = [
            run[1:]
            for text, document in enumerate(documents)
            for run in pair_runs(pieces, text, *mention_pairs(locate(pieces, text, document)))
            if len(run[1]) >= _LEAST_MENTIONS
        ]
        self._runs = []
        if runs:
            words = encode(backend, pieces, np.inf, np.concatenate([run[0] for run in runs]))
            device = self._network.radius.device
            for positions, pairs, features in runs:
                inputs = words.vectors[words.rows(positions)], pairs, features
                self._runs.append(tuple(torch.from_numpy(each).to(device) for each in inputs))

    def loss(self) -> Tensor:
        """The loss on one run of pairs, drawn at random."""
        head = self._network.pairs
        if head is None or not self._runs:
            return self._network.radius.new_zeros(())
        vectors, pairs, features = self._runs[int(torch.randint(len(self._runs), ()))]
        # Dropout would break rules that the head itself keeps.
        training = head.training
        belief = head.eval()(vectors, pairs, features).softmax(-1)
        head.train(training)
        return self._rules.believed(pairs, belief)
