"""Everything that the ontology adds to the training of one network."""

import logging
from collections.abc import Collection, Sequence
from itertools import compress
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ontokit.corpus import Document
from ontokit.model.pieces import Floats
from ontokit.model.torch.network import DIMENSION, TorchBackend
from ontokit.ontology import type_key
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.objective import PAIRS_IN_DOCUMENT
from ontokit.training.ontology.consistency import Consistency, is_unlabelled, predict
from ontokit.training.ontology.descriptions import DescriptionPrior
from ontokit.training.ontology.embedding import OntologyEmbedding
from ontokit.training.ontology.mention_rules import MentionRules
from ontokit.training.ontology.type_graph import TypeGraph
from ontokit.training.settings import Settings

log = logging.getLogger(__name__)

_LIFTED_DOCUMENTS = 2_000  # At most this many have their links predicted for an epoch.


class OntologyLearning:
    """Attaches to the backend's network the parts that `settings` ask for, until `finish`.

    `labels` counts each type's triggers in `documents`. The columns in `known` come trained from
    another model, so they need no description.
    """

    def __init__(
        self,
        backend: TorchBackend,
        documents: Sequence[Document],
        dataset: Dataset,
        schema: Schema,
        settings: Settings,
        labels: Floats,
        known: Collection[int] = (),
    ) -> None:
        self._backend, self._documents = backend, documents
        self._schema, self._settings = schema, settings
        self._network = network = backend.network
        config, device = backend.config, network.radius.device
        found = {type_key(t.name): t for each in schema.ontologies[::-1] for t in each.types}
        new = {name for column, name in enumerate(config.types) if column not in known}
        described: list[str] = []
        if settings.descriptions and new:
            types = [found.get(type_key(name)) if name in new else None for name in config.types]
            prior = DescriptionPrior(types, torch.tensor(labels), settings.descriptions, backend)
            network.prior = prior.to(device)
            described = list(compress(config.types, prior.described.tolist()))
        if settings.learns_ontology and config.types:
            graph = self._graph(documents)
            network.embedding = OntologyEmbedding(graph, DIMENSION, settings, described).to(device)

        # The rules weigh as much as the labelled links of a document, or they would drown a few.
        links = sum(int((~run.allowed[:, 0]).sum()) for run in dataset.pairs)
        self._weight = settings.consistency * links / max(1, len(dataset.pairs)) / PAIRS_IN_DOCUMENT
        self._consistency = None
        if self._weight:
            rules = MentionRules(schema, config.outcomes, settings.psi).to(device)
            self._consistency = Consistency(network, documents, schema, rules)

    def begin_epoch(self, epoch: int) -> None:
        """Read the descriptions and the text with the network as it now is."""
        network, random = self._network.eval(), np.random.default_rng([self._settings.seed, epoch])
        if network.prior:
            network.prior.read(self._backend)
        if self._consistency:
            self._consistency.read(self._backend, random)
        if network.embedding and network.pairs and self._settings.lifting:
            self._lift(random)

    def losses(self) -> dict[str, Tensor]:
        """The ontology's terms of one step's loss, with their weights."""
        network, terms = self._network, {}
        if network.embedding:
            ontology, rules = network.embedding.losses(network.propagated())
            terms = {"ontology": self._settings.beta * ontology, "type rules": rules}
        if self._consistency:
            terms["consistency"] = self._weight * self._consistency.loss()
        return terms

    @torch.no_grad()
    def finish(self) -> dict[str, Any]:
        """Make the prototypes in use the network's own. Returns what `model.json` should keep."""
        network = self._network
        if network.prior or network.embedding:
            network.prototypes.copy_(network.propagated())
        network.prior = None
        if not (embedding := network.embedding):
            return {}
        network.embedding = embedding.stored(network.prototypes)
        return {"embedding": embedding.names()}

    def _lift(self, random: np.random.Generator) -> None:
        """The paper's loop from mentions to types, on the documents whose links are unlabelled."""
        others = [
            each
            for each in self._documents
            if not (each.relations or each.exhaustive)
            if len(each.events) > 1 or is_unlabelled(each)
        ]
        some = [others[n] for n in random.permutation(len(others))[:_LIFTED_DOCUMENTS]]
        graph = self._graph(self._documents, predict(self._backend, self._schema, some, True))
        self._network.embedding.relink(graph)
        log.info("%d links between types are lifted from those of mentions", len(graph.lifted))

    def _graph(self, labelled: Sequence[Document], predicted: Sequence[Document] = ()) -> TypeGraph:
        ontologies, types = self._schema.ontologies, self._backend.config.types
        return TypeGraph.build(ontologies, types, labelled, self._settings.inference, predicted)
