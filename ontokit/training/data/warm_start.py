"""Warm start: training goes on from a model, and keeps what it knew where labels are missing.

Training moves the encoder under every head. So the old model labels the new text for the heads that
the user does not label. It also labels a rehearsal set, for the types that the text may lack.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import torch
from scipy.sparse import csr_array

from ontokit.corpus import Document
from ontokit.model.config import Config, Inventory
from ontokit.model.encoding import encode
from ontokit.model.folder import Model
from ontokit.model.pieces import Pieces
from ontokit.model.torch.backend import DeviceBackend
from ontokit.model.torch.network import Network
from ontokit.ontology import type_key
from ontokit.population.english.background import FRAMES, background
from ontokit.population.extractor import Extractor
from ontokit.population.new_types.examples import labelled_types
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.settings import Settings

_FLOOR = 0.01  # A smaller probability is taken as 0.
_SEEDS = 3  # This many seeds of each type are rehearsed.
_STORIES = 5  # The background is joined into this many documents, so that its events have links.
_LINKED_SHARE = 8  # One document in this many rehearses links, as that encodes it once more.
_LINKED_FEW = 20  # A small corpus gives up to this many all the same.
_AMPLE = 2_000  # A corpus with this many sentences gets the full learning rate.
_UNTUNED = 0.3  # A new type's threshold until it is tuned. With few records, it scores low.
_CONTINUES = 0.3  # The old model learnt mostly one-word triggers, and stays slow to extend one.


class WarmStart:
    """What `model` passes on to one that is trained for `schema`."""

    def __init__(self, model: Model, schema: Schema, device: str) -> None:
        self._old, self._schema = model.config, schema
        self.teacher = DeviceBackend(model, device)
        self._learns_links = False
        self.kept: list[Inventory] = []

    def config(self, own: Config) -> Config:
        """`own`, plus the old model's realis values, relations and inventories that it lacks."""
        old, names = self._old, self._schema.names
        self._learns_links = bool(own.outcomes)
        unlabelled = names.keys() - map(type_key, own.types)

        def renamed(types: Iterable[str]) -> tuple[str, ...]:
            return tuple(names.get(type_key(name), name) for name in types)

        # An inventory stays whole, or its wanted types would take the others' triggers.
        self.kept = [
            replace(each, types=renamed(each.types), lexical=False)
            for each in old.inventories
            if unlabelled.intersection(map(type_key, each.types))
        ]
        kept_types = {name for each in self.kept for name in each.types}
        new = [
            tuple(name for name in each.types if name not in kept_types) for each in own.inventories
        ]
        learnt = [Inventory(types, _UNTUNED, continues=_CONTINUES) for types in new if types]
        companions = {(a, b) for a, b in map(renamed, old.companions) if {a, b} <= kept_types}
        relations = self._schema.main.relations
        outcomes = {atom for atom in old.outcomes if atom[0] in relations}.union(own.outcomes)
        thresholds = {n: cut for n, cut in old.link_thresholds.items() if n in dict(outcomes)}
        return replace(
            own,
            inventories=(*self.kept, *learnt),
            realis=tuple(sorted({*old.realis, *own.realis})),
            companions=tuple(sorted(companions.union(own.companions))),
            outcomes=tuple(sorted(outcomes)),
            far_thresholds=old.far_thresholds,
            crowding=old.crowding,
            link_thresholds=thresholds,
        )

    def rehearsal(self) -> list[Document]:
        """Text with no labels, for `add_soft_targets` to label."""
        kept = {type_key(name) for each in self.kept for name in each.types}
        seeds = [
            seed
            for ontology in self._schema.ontologies
            for each in ontology.types
            if type_key(each.name) in kept
            for seed in each.seeds[:_SEEDS]
        ]
        texts = [seed.join(FRAMES[n % len(FRAMES)]) for n, seed in enumerate(seeds)]
        stories = [" ".join(part) for part in np.array_split(background(), _STORIES)]
        pieces = Pieces([*texts, *stories], self.teacher.tokenizer)
        _, found = Extractor(self.teacher, self._schema.main).mentions(pieces)
        bare = (tuple(replace(e, type=None, realis=None) for _, e in own) for own in found)
        return [
            Document("", text, events=events, complete=False)
            for text, events in zip(pieces.texts, bare, strict=True)
        ]

    def add_soft_targets(self, dataset: Dataset) -> None:
        """Make the old model's predictions the targets wherever `dataset` has none."""
        config, pieces = dataset.config, dataset.pieces
        if config.outcomes and self._old.outcomes:
            documents = list(enumerate(dataset.documents))
            unlinked = [(n, d) for n, d in documents if not (d.relations or d.exhaustive)]
            own = [(n, d) for n, d in unlinked[:-_STORIES] if len(d.events) > 1]
            step = min(_LINKED_SHARE, 1 + len(own) // _LINKED_FEW)
            for text, document in own[::step] + unlinked[-_STORIES:]:
                dataset.pairs += dataset.pair_targets(text, document)
        marked = np.flatnonzero(dataset.targets.sum(1))
        wanted = np.concatenate([marked, *(run.positions for run in dataset.pairs)])
        words = encode(self.teacher, pieces, 10 * _FLOOR, wanted)

        # The old model is overruled for the types that the records were labelled for, for the whole
        # group of columns on a word that they mark, and for the new inventories.
        kept, groups = len(self.kept), config.column_groups
        labelled = {key for document in dataset.documents for key in labelled_types(document)}
        is_labelled = np.isin(range(config.columns), list(config.columns_of(labelled).values()))
        members = groups[:, None] == np.arange(dataset.known.shape[1])
        decided = (dataset.targets[words.positions] @ members) > 0
        decided[:, kept:-1] = True
        undecided = ~(decided[:, groups] | dataset.known[words.positions][:, groups] & is_labelled)
        new, old = self._columns(config)
        beliefs = words.scores[:, old] * undecided[:, new]
        rows, columns = np.nonzero(beliefs >= _FLOOR)
        cells = (beliefs[rows, columns], (words.positions[rows], np.array(new)[columns]))
        dataset.targets = csr_array(dataset.targets + csr_array(cells, shape=dataset.targets.shape))
        dataset.known[:, :kept] = pieces.starts_word[:, None]
        dataset.known[words.positions, -1] |= bool(self._old.realis)

        new, old = self._outcomes(config)
        for number, run in enumerate(dataset.pairs if self._old.outcomes else []):
            soft_targets = np.zeros(run.allowed.shape, dtype=np.float32)
            soft_targets[:, new] = run.predict(self.teacher, words)[:, old]
            dataset.pairs[number] = replace(run, soft_targets=soft_targets)

    def settings(self, chosen: Settings, sentences: int) -> Settings:
        """Lowers the rate for a small corpus, whose noisy batches would cause forgetting."""
        layers = self.teacher.network.encoder.config.num_hidden_layers
        rate = chosen.learning_rate * min(1, max(0.25, sentences / _AMPLE))
        layers = min(chosen.layers or layers, layers)
        return replace(chosen, layers=layers, learning_rate=rate, teacher_share=0)

    def start_encoder(self, network: Network) -> None:
        old = self.teacher.network
        network.encoder.load_state_dict(old.encoder.state_dict(), strict=False)
        network.project.load_state_dict(old.project.state_dict())

    @torch.no_grad()
    def start_heads(self, network: Network, config: Config) -> None:
        """Copy the weights of each column and outcome that the old model has too."""
        old = self.teacher.network
        for to, source in zip(*self._columns(config), strict=True):
            if to < len(config.types):
                network.prototypes[to] = old.prototypes[source]
                network.radius[to] = old.radius[source]
            else:
                to, source = to - len(config.types), source - len(self._old.types)
                network.tags.weight[to] = old.tags.weight[source]
                network.tags.bias[to] = old.tags.bias[source]
        if network.pairs and old.pairs:
            # With no new links to learn it is frozen, or it would overfit the rehearsed ones.
            network.pairs.requires_grad_(self._learns_links)
            ours, theirs = self._outcomes(config)
            state = network.pairs.state_dict()
            for name, weight in old.pairs.state_dict().items():
                if name.startswith("outcome."):
                    state[name][ours] = weight[theirs]
                else:
                    state[name].copy_(weight)

    def _columns(self, config: Config) -> tuple[list[int], list[int]]:
        """Columns of `config`, and those of the old model that mean the same."""
        old = self._old
        known = old.columns_of(config.types)
        same = {config.types.index(name): column for name, column in known.items()}
        for number, each in enumerate(config.inventories):
            if inventories := [
                old.column_groups[known[name]] for name in each.types if name in known
            ]:
                same[config.continuation_column(number)] = old.continuation_column(inventories[0])
        for number, value in enumerate(old.realis, old.realis_columns.start):
            same[config.realis_columns.start + config.realis.index(value)] = number
        return list(same), list(same.values())

    def _outcomes(self, config: Config) -> tuple[list[int], list[int]]:
        """As `_columns`, for the scores of a pair. The first is "no relation"."""
        shared = [atom for atom in config.outcomes if atom in self._old.outcomes]
        ours, theirs = (
            [0, *(1 + c.outcomes.index(a) for a in shared)] for c in (config, self._old)
        )
        return ours, theirs
