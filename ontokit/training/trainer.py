"""From labelled records to a network and its config."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch.nn.functional import normalize

from ontokit.corpus import Document
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.config import Config
from ontokit.model.encoding import encode
from ontokit.model.folder import Model
from ontokit.model.torch.network import Network, TorchBackend
from ontokit.training.anchoring import Anchored, Anchors
from ontokit.training.data.distillation import distil
from ontokit.training.data.lexicon_counts import count_lexicon
from ontokit.training.data.rehearsal import add_soft_targets, rehearsal
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.data.warm_start import WarmStart
from ontokit.training.encoder import Encoder
from ontokit.training.loop import fit
from ontokit.training.objective import Objective, type_weights
from ontokit.training.ontology.learning import OntologyLearning
from ontokit.training.roles import add_roles
from ontokit.training.settings import MINILM, Settings
from ontokit.training.span_tuning import tune_spans
from ontokit.training.tuning import tune

log = logging.getLogger(__name__)

Sources = Sequence[Sequence[Document]]


class Trainer:
    """Goes on from the model `start`, or else starts afresh from the encoder in `settings`.

    With `heads_only`, the encoder and the types of `start` stay exactly as they are.
    """

    def __init__(
        self,
        schema: Schema,
        train: Sources,
        dev: Sources,
        settings: Settings,
        start: Model | None = None,
        *,
        heads_only: bool = False,
    ) -> None:
        self.schema = schema
        if heads_only:  # The ontology embedding would move the prototypes.
            rules: Any = "none" if settings.rules == "matrix" else settings.rules
            settings = replace(settings, layers=None, beta=0.0, keep=1.0, rules=rules)
        self.settings = settings
        self._heads_only = heads_only
        # What `model.json` keeps of the last fit. Unless it learns its own, a model takes over the
        # relation matrices of `start`, and so their names.
        names = start.config.training.get("embedding") if start else None
        self._record: dict[str, Any] = {"embedding": names} if names else {}
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        name = start.config.encoder if start else settings.encoder or MINILM
        self.encoder = Encoder(name, start.config.revision if start else None)
        self._documents = [document for source in train for document in source]
        self.config = schema.config(self._documents, self.encoder, settings.unlabelled_types)
        self._warm_start = self._anchors = None
        if start:
            own = replace(self.config, inventories=(), companions=()) if heads_only else self.config
            self._warm_start = WarmStart(start, own, schema, self._device)
            self.config = self._warm_start.inheritance.config
            train = [*train, rehearsal(self._warm_start.teacher, schema)]
        link_labels = LinkLabels(schema.entailment, self.config.outcomes)
        self.dataset = Dataset(train, self.config, self.encoder.tokenizer, link_labels)
        self.dev = Dataset(dev, self.config, self.encoder.tokenizer, link_labels)
        self.lexicon = count_lexicon(self.dataset)
        # Counted before any teacher adds its beliefs to the targets.
        self._labels = self.dataset.targets.sum(0)[: len(self.config.types)]
        if warm_start := self._warm_start:
            self.lexicon = warm_start.inheritance.lexicon(self.lexicon)
            labelled = self.dataset.targets[:, : self.config.realis_columns.start].sum(1) > 0
            words = add_soft_targets(self.dataset, warm_start.teacher, warm_start.inheritance)
            self._anchors = Anchors(warm_start.teacher.network, words, labelled[words.positions])
            self.settings = warm_start.settings(self.settings)
        if self.dataset.presumes_unlinked:
            log.info("no pair is labelled as unrelated, so unlisted pairs are taken to be")

    def run(self, checkpoints: Path) -> tuple[Network, Config]:
        """Train the teachers, if any, and then the model; and set its thresholds."""
        settings = self.settings
        teachers = []
        for number in range(1, settings.teachers + 1):
            seed = settings.seed + 100 * number
            teaching = replace(settings, seed=seed, layers=None, epochs=settings.teacher_epochs)
            teachers.append(self.backend(self._fit(teaching, checkpoints / f"teacher {number}.pt")))
        if teachers:
            distil(self.dataset, teachers, settings.teacher_share)
            # Soft targets are less noisy, so they allow a higher learning rate.
            settings = replace(settings, learning_rate=2 * settings.learning_rate)
        network = self._fit(settings, checkpoints / "model.pt")
        config, scores = self._tuned(network)
        backend = self.backend(network, config)
        teacher = self._warm_start.teacher if self._warm_start else None
        documents = self.dataset.documents, self.dev.documents
        scores |= add_roles(
            backend, teacher, self.schema, *documents, settings, checkpoints / "roles.pt"
        )
        return network, replace(
            backend.config,
            link_thresholds=config.link_thresholds | settings.link_thresholds,
            far_thresholds=config.far_thresholds | settings.far_thresholds,
            crowding=config.crowding | settings.crowding,
            training={"dev": scores, **self._record},
        )

    def backend(self, network: Network, config: Config | None = None) -> TorchBackend:
        return TorchBackend(network, config or self.config, self.encoder.tokenizer)

    def _tuned(self, network: Network) -> tuple[Config, dict[str, float]]:
        config, scores = tune(self.backend(network), self.dev, self.schema, self.lexicon)
        inheritance = self._warm_start.inheritance if self._warm_start else None
        if inheritance and self._heads_only:
            return inheritance.as_stored(config), scores
        first = len(inheritance.kept) if inheritance else 0
        config = tune_spans(self.backend(network, config), self.dev, self.lexicon, first)
        return inheritance.finished(config) if inheritance else config, scores

    def _fit(self, settings: Settings, checkpoint: Path) -> Network:
        torch.manual_seed(settings.seed)
        network = Network(self.encoder.load(settings.layers), self.config)
        network.to(self._device)
        if self._warm_start:
            self._warm_start.start_encoder(network)
        self._start_prototypes(network)
        if self._warm_start:
            self._warm_start.start_heads(network)
        if self._warm_start and self._heads_only:
            network.encoder.requires_grad_(False)
            network.project.requires_grad_(False)
            own = self._warm_start.inheritance.own
            if not (own.realis or own.outcomes):  # Only roles are labelled, and they come later.
                return network
        known = self._warm_start.inheritance.columns[0] if self._warm_start else ()
        ontology = OntologyLearning(
            self.backend(network),
            self._documents,
            self.dataset,
            self.schema,
            settings,
            self._labels,
            known,
        )
        # Averaging undoes overfitting, so with teachers the last epoch is the one to keep.
        selects_epoch = (
            not settings.teachers and tune(self.backend(network), self.dev, self.schema)[1]
        )
        score = self._score if selects_epoch else None
        task = network, self.dataset, self.schema, settings
        weighted = *task, type_weights(self._labels, settings.balance)
        objective = Anchored(self._anchors, *weighted) if self._anchors else Objective(*weighted)
        losses = fit(*task, score, checkpoint, objective, ontology)
        if self._warm_start:
            self._warm_start.restore_untaught(network)
        self._record |= {"losses": losses, **ontology.finish()}
        return network

    def _score(self, network: Network) -> float:
        scores = tune(self.backend(network), self.dev, self.schema)[1]
        log.debug("%s", scores)
        return fmean(scores.values())

    @torch.no_grad()
    def _start_prototypes(self, network: Network) -> None:
        """Eq 1, on trigger vectors: each prototype starts at the mean of its type's examples."""
        labels = self.dataset.targets[:, : len(self.config.types)] > 0.5
        if not labels.nnz:
            return
        wanted = np.flatnonzero(labels.sum(1))
        words = encode(self.backend(network), self.dataset.pieces, np.inf, wanted)
        vectors = network.trigger_vectors(torch.from_numpy(words.vectors).to(network.radius.device))
        # Untrained vectors share a common direction that says nothing of types, so it is removed.
        sums = labels[words.positions].T @ (vectors - vectors.mean(0)).cpu().numpy()
        means = normalize(torch.from_numpy(sums).to(vectors))
        network.prototypes.copy_(torch.where(means.any(1, keepdim=True), means, network.prototypes))
