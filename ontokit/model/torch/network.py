"""The network: one encoder pass feeds the trigger, realis, pair and role heads."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import normalize
from transformers import PreTrainedModel

from ontokit.model.config import Config
from ontokit.model.pieces import Floats, Ints
from ontokit.model.torch.pair_head import PairHead
from ontokit.model.torch.role_head import RoleHead

DIMENSION = 256  # of trigger vectors and prototypes
SHARPNESS = 6.0  # logits for a unit of squared distance

# cuDNN's attention is left out, because it builds a new plan for every shape of batch.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, config: Config) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.project = nn.Linear(width, DIMENSION)
        self.prototypes = nn.Parameter(normalize(torch.randn(len(config.types), DIMENSION)))
        # A type's threshold: the logit of a word that sits on its prototype.
        self.radius = nn.Parameter(torch.full((len(config.types),), 5.0))
        self.tags = nn.Linear(width, config.columns - len(config.types))
        nn.init.constant_(self.tags.bias[: len(config.inventories)], -4.0)
        self.pairs = PairHead(width, 1 + len(config.outcomes)) if config.outcomes else None
        self.roles = RoleHead(width, len(config.roles)) if config.roles else None
        # Training may attach a `DescriptionPrior` and an `OntologyEmbedding`.
        self.prior: Any = None
        self.embedding: Any = None

    def forward(self, ids: Tensor, precise: bool = True) -> tuple[Tensor, ...]:
        """Unpadded ids [B, T] to probabilities [B, T, columns] and hidden vectors [B, T, width].

        With roles, the middle layer's vectors come third. The upper layers serve the triggers, and
        keep less of the other words.
        """
        with nullcontext() if precise else fast_precision(ids.device):
            middle, hidden = self._layers(ids)
        scores = self.logits(hidden).sigmoid()
        return (scores, hidden, middle) if self.roles else (scores, hidden)

    def hidden(self, ids: Tensor) -> Tensor:
        """Hidden vectors for ids that are padded with -1."""
        return self.layers(ids)[1]

    def layers(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """The middle layer's vectors and the last one's, for ids that are padded with -1."""
        with fast_precision(ids.device), sdpa_kernel(_ATTENTION):
            return self._layers(ids.clamp(min=0), ids >= 0)

    def _layers(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        layers = self.encoder(ids, mask, output_hidden_states=True).hidden_states
        return layers[len(layers) // 2].float(), layers[-1].float()

    def logits(self, hidden: Tensor) -> Tensor:
        """Types score by their distance to the word (Eq 2); for unit vectors d² = 2 - 2 cos."""
        distance = 2 - 2 * self.trigger_vectors(hidden) @ self.propagated().T
        return torch.cat([self.radius - SHARPNESS * distance, self.tags(hidden)], -1)

    def trigger_vectors(self, hidden: Tensor) -> Tensor:
        return normalize(self.project(hidden), dim=-1)

    def propagated(self) -> Tensor:
        """The prototypes in use: unit vectors, mixed with their priors and neighbours (Eq 7)."""
        own = normalize(self.prototypes)
        if self.prior:
            own = self.prior(own, self.trigger_vectors)
        return self.embedding.propagate(own) if self.embedding else own


class TorchBackend:
    """Lets a network in training read text exactly as `populate` will."""

    batch_pieces = 8192
    precise = False

    def __init__(self, network: Network, config: Config, tokenizer: Tokenizer) -> None:
        self.network = network.eval()
        self.config = config
        self.tokenizer = tokenizer
        self.width: int = network.project.in_features

    @torch.no_grad()
    def encode(self, ids: Ints) -> Sequence[Floats]:
        with sdpa_kernel(_ATTENTION):
            return [each.cpu().numpy() for each in self.network(self._tensor(ids), self.precise)]

    @torch.no_grad()
    def link(self, vectors: Floats, pairs: Ints, features: Ints) -> Floats:
        assert self.network.pairs
        logits = self.network.pairs(
            self._tensor(vectors), self._tensor(pairs), self._tensor(features)
        )
        return np.asarray(logits.softmax(-1).cpu())

    @torch.no_grad()
    def roles(self, vectors: Floats, shapes: Ints, triggers: Ints) -> Sequence[Floats]:
        assert self.network.roles
        logits, tags = self.network.roles(
            self._tensor(vectors), self._tensor(shapes), self._tensor(triggers)
        )
        return logits.sigmoid().cpu().numpy(), tags.cpu().numpy()

    def word_embeddings(self) -> Floats:
        return np.asarray(self.network.encoder.get_input_embeddings().state_dict()["weight"].cpu())

    def _tensor(self, array: Ints | Floats) -> Tensor:
        return torch.from_numpy(array).to(self.network.radius.device)


def fast_precision(device: torch.device) -> AbstractContextManager[object]:
    """Use bfloat16 if the hardware has it. Where it is emulated, float32 is faster."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
