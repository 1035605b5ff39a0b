"""The recipe's second phase: teaches the first phase's model the types of `ontoevent` and `news`.

Each gets an inventory of its own, learned from our labels on news. MAVEN's inventory and the links
must survive, so the first model's own beliefs are their targets on every sentence.
"""

import logging
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from corpora import Sources, column_name
from safetensors.numpy import save
from safetensors.torch import load_file, save_file
from scipy.sparse import csr_array
from torch.nn.functional import normalize

from ontokit import Ontology
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.config import Config, Inventory
from ontokit.model.encoding import encode
from ontokit.model.folder import LEXICON, Model
from ontokit.model.lexicon import Lexicon
from ontokit.model.torch.backend import DeviceBackend
from ontokit.model.torch.network import Network, TorchBackend
from ontokit.training import Settings
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.encoder import Encoder
from ontokit.training.export import export
from ontokit.training.loop import fit
from ontokit.training.objective import Objective
from ontokit.training.tuning import tune

log = logging.getLogger("ontokit.recipe")

MAVEN = 0  # Its inventory's number, in both models.
LABEL_SHARE = 0.15  # How much one of MAVEN's labels counts beside the first model's belief.
LEAST_BELIEF = 0.003  # A smaller probability is taken as 0.
LIKELY = 0.1  # A word with this much belief in some type may be a trigger.
ANCHOR = 4.0  # The weight of keeping what the pair head reads of each such word.


@dataclass(frozen=True)
class Round:
    """One run of training. The types in its sources have their columns' names."""

    sources: Sources
    settings: Settings
    # Added to the new types' radii first. A radius caps its type's confidence, and learns slowly.
    radius: float


def adapt(first: Model, rounds: list[Round], dev: Sources, folder: Path) -> None:
    """Write the adapted model into `folder`, which also keeps the checkpoints."""
    torch.manual_seed(rounds[0].settings.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    teacher, config = DeviceBackend(first, device), adapted_config(first.config)
    encoder = Encoder(config.encoder, config.revision)
    schema = Schema([Ontology.load("ontoevent")])
    link_labels = LinkLabels(schema.entailment, config.outcomes)
    held_out = Dataset(dev, config, encoder.tokenizer, link_labels)
    network = _start(teacher, config, encoder).to(device)
    new_types = slice(config.type_columns[MAVEN].stop, len(config.types))

    def tuned() -> tuple[Config, dict[str, float]]:
        return tune(TorchBackend(network, config, encoder.tokenizer), held_out, schema)

    def score(_: Network) -> float:
        log.info("%s", scores := tuned()[1])
        return fmean(value for name, value in scores.items() if name.startswith("inventory"))

    for number, each in enumerate(rounds, 1):
        dataset = Dataset(each.sources, config, encoder.tokenizer, link_labels)
        if (finished := folder / f"round {number}.safetensors").exists():
            network.load_state_dict(load_file(finished))
            continue
        objective = _Anchored(_teach(dataset, teacher), network, dataset, schema, each.settings)
        with torch.no_grad():
            if number == 1:
                network.prototypes[new_types] = _means(teacher, dataset, new_types)
            network.radius[new_types] += each.radius
        fit(network, dataset, schema, each.settings, score, finished.with_suffix(".pt"), objective)
        save_file(network.state_dict(), finished)

    best, scores = tuned()
    last = rounds[-1].settings
    config = replace(
        config,
        inventories=(config.inventories[MAVEN], *best.inventories[1:]),
        link_thresholds=config.link_thresholds | last.link_thresholds,
        crowding=config.crowding | last.crowding,
        training={
            "dev": scores,
            "rounds": [asdict(each.settings) for each in rounds],
            "first_phase": first.config.training,
        },
    )
    network.embedding = RelationMatrices(first)
    (folder / LEXICON).write_bytes(save(asdict(_maven_lexicon(first, config))))
    export(network, config, encoder, dataset.pieces, folder)


def adapted_config(first: Config) -> Config:
    maven = first.inventories[MAVEN]
    inventories = [replace(maven, types=tuple(column_name("maven", name) for name in maven.types))]
    for name in ("ontoevent", "news"):
        types = Ontology.load(name).types
        inventories.append(Inventory(tuple(column_name(name, each.name) for each in types)))
    return replace(first, inventories=tuple(inventories))


def _teach(dataset: Dataset, teacher: DeviceBackend) -> tuple[np.ndarray, torch.Tensor]:
    """Give MAVEN's columns their targets, and realis where a sentence has no labels for it.

    Returns the positions of likely triggers, and what the first model's pair head reads of them.
    """
    old, new, pieces = teacher.config, dataset.config, dataset.pieces
    marked = np.flatnonzero(dataset.targets.sum(1))
    words = encode(teacher, pieces, LEAST_BELIEF, marked)
    likely = (words.scores[:, : len(old.types)].sum(1) >= LIKELY) | np.isin(words.positions, marked)
    sentences = pieces.sentence_of
    has_realis = np.isin(sentences[words.positions], sentences[dataset.known[:, -1]])
    beliefs = np.zeros((len(words.positions), new.columns), dtype=np.float32)
    beliefs[:, new.type_columns[MAVEN]] = words.scores[:, old.type_columns[MAVEN]]
    beliefs[:, new.continuation_column(MAVEN)] = words.scores[:, old.continuation_column(MAVEN)]
    beliefs[dataset.known[words.positions, MAVEN]] *= 1 - LABEL_SHARE
    beliefs[likely & ~has_realis, new.realis_columns] = words.scores[
        likely & ~has_realis, old.realis_columns
    ]
    rows, columns = np.nonzero(beliefs >= LEAST_BELIEF)
    taught = csr_array(
        (beliefs[rows, columns], (words.positions[rows], columns)), shape=dataset.targets.shape
    )
    shares = np.where(new.column_groups == MAVEN, LABEL_SHARE, 1).astype(np.float32)
    dataset.targets = csr_array(dataset.targets * shares + taught)
    dataset.known[:, MAVEN] = pieces.starts_word
    dataset.known[words.positions[likely & ~has_realis], -1] = True
    with torch.no_grad():
        vectors = torch.from_numpy(words.vectors[likely]).to(teacher.network.radius.device)
        return words.positions[likely], teacher.network.pairs.mention(vectors)


@torch.no_grad()
def _start(teacher: DeviceBackend, config: Config, encoder: Encoder) -> Network:
    """The first model, with room for the new inventories."""
    old, first = teacher.network, teacher.config
    network = Network(encoder.load(old.encoder.config.num_hidden_layers), config)
    for part in ("encoder", "project", "pairs"):
        getattr(network, part).load_state_dict(getattr(old, part).state_dict())
    network.pairs.requires_grad_(False)
    for module in network.encoder.modules():
        # On a CPU, dropout keeps attention from using its fused kernel.
        if type(module).__name__.endswith("SelfAttention"):
            module.dropout.p = 0.0
    maven = first.type_columns[MAVEN]
    network.radius.zero_()
    network.prototypes[maven], network.radius[maven] = old.prototypes[maven], old.radius[maven]
    # Every inventory's "continues a trigger" starts as MAVEN's. The realis values come after them.
    tags = [MAVEN] * len(config.inventories)
    tags += range(len(first.inventories), len(old.tags.bias))
    network.tags.weight.copy_(old.tags.weight[tags])
    network.tags.bias.copy_(old.tags.bias[tags])
    return network


def _means(teacher: DeviceBackend, dataset: Dataset, columns: slice) -> torch.Tensor:
    """For each column, the mean direction of a few of its triggers in the first model."""
    labels = dataset.targets[:, columns] > 0.5
    by_type = labels.tocsc()
    some = np.concatenate([own[:20] for own in np.split(by_type.indices, by_type.indptr[1:-1])])
    words, device = encode(teacher, dataset.pieces, np.inf, some), teacher.network.radius.device
    vectors = teacher.network.trigger_vectors(torch.from_numpy(words.vectors).to(device))
    sums = labels[words.positions].T @ vectors.cpu().numpy()
    return normalize(torch.from_numpy(sums)).to(device)


class _Anchored(Objective):
    """Adds the distance of each likely trigger from where the pair head used to see it."""

    def __init__(self, anchors: tuple[np.ndarray, torch.Tensor], *arguments) -> None:
        super().__init__(*arguments)
        self._positions, self._seen = anchors
        self._variance = self._seen.var(0).mean()

    def word_loss(self, hidden: torch.Tensor, positions: np.ndarray) -> torch.Tensor:
        rows = np.searchsorted(self._positions, positions).clip(max=len(self._positions) - 1)
        anchored = self._positions[rows] == positions
        seen = self._network.pairs.mention[-1](hidden[anchored])
        distance = (seen - self._seen[rows[anchored]]).square().mean(1).sum() / self._variance
        return super().word_loss(hidden, positions) + ANCHOR * distance


class RelationMatrices(torch.nn.Module):
    """The first model's, unchanged. With them, new types learn from their neighbours."""

    def __init__(self, first: Model) -> None:
        super().__init__()
        for side in ("left", "right"):
            self.register_buffer(side, torch.tensor(first.heads()[f"embedding.{side}"]))

    def propagate(self, prototypes: torch.Tensor) -> torch.Tensor:
        return prototypes


def _maven_lexicon(first: Model, config: Config) -> Lexicon:
    """Only MAVEN's habits are word by word. On news, counts would pull against the context."""
    lexicon, old = first.lexicon(), first.config
    kept = old.column_groups[lexicon.columns] == MAVEN
    columns = lexicon.columns[kept]
    columns[columns == old.continuation_column(MAVEN)] = config.continuation_column(MAVEN)
    return Lexicon(lexicon.keys[kept], columns, lexicon.counts[kept])
