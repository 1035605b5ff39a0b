"""A large model that learns our labels on news, to label the rest of the news for the small one.

It is twelve times too slow to ship, but it knows more English.
"""

from itertools import chain

import numpy as np
import torch
from adaptation import MAVEN
from labelled_words import LabelledWords
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from ontokit.model.config import Config
from ontokit.model.pieces import Ints
from ontokit.model.runs import Batch
from ontokit.model.torch.network import fast_precision
from ontokit.model.torch.role_head import RoleHead
from ontokit.training.role_fitting import role_loss

ENCODER, REVISION = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
FROZEN_LAYERS = 3
PIECES_IN_WORD = 3  # The rest of a long word says little.
RATE, HEAD_RATE = 1.2e-4, 2e-3
WORDS_IN_BATCH = 800
TYPES = 1 / 30  # the weight of a word's loss for types and realis, beside that for roles


def large_encoder(frozen_layers: int) -> PreTrainedModel:
    encoder = AutoModel.from_pretrained(
        ENCODER,
        revision=REVISION,
        add_pooling_layer=False,
        attn_implementation="eager",  # On a CPU, the fused kernel is slow in bfloat16.
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.0,
    )
    encoder.embeddings.requires_grad_(False)
    encoder.encoder.layer[:frozen_layers].requires_grad_(False)
    return encoder


def large_tokenizer() -> PreTrainedTokenizerBase:
    return AutoTokenizer.from_pretrained(ENCODER, revision=REVISION)


class Teacher(nn.Module):
    """The corpora disagree on what a role is, so each convention has outputs of its own."""

    def __init__(self, config: Config, small: RoleHead, conventions: int) -> None:
        super().__init__()
        self.config = config
        self.encoder = large_encoder(FROZEN_LAYERS)
        width = self.encoder.config.hidden_size
        self.columns = nn.Linear(width, config.columns)
        nn.init.constant_(self.columns.bias, -7.0)
        self.roles = RoleHead(width, conventions * len(config.roles))
        # All that does not touch the encoder starts from the small model's head.
        for name, weight in small.state_dict().items():
            if name.startswith("role."):
                weight = torch.cat(conventions * [weight])
            if weight.shape == (own := self.roles.state_dict()[name]).shape:
                own.copy_(weight)

    def rates(self) -> dict[nn.Module, float]:
        return {self.encoder: RATE, self.columns: HEAD_RATE, self.roles: HEAD_RATE}

    def vectors(self, text: "TeacherText", batch: Batch) -> Tensor:
        ids, cells = (self._tensor(each) for each in text.batch(batch.words))
        with fast_precision(ids.device):
            hidden = self.encoder(ids, ids != self.encoder.config.pad_token_id).last_hidden_state
        return hidden.float().take_along_dim(cells[..., None], 1)

    def beliefs(self, vectors: Tensor) -> Tensor:
        """For each word and column. Within an inventory, the types compete with "no event"."""
        config, logits = self.config, self.columns(vectors)
        beliefs = logits.sigmoid()
        for own in config.type_columns:
            beliefs[..., own] = pad(logits[..., own], (0, 1)).softmax(-1)[..., :-1]
        beliefs[..., config.realis_columns] = logits[..., config.realis_columns].softmax(-1)
        beliefs[..., config.column_groups == MAVEN] = 0  # It has not learned those.
        return beliefs

    def read(self, vectors: Tensor, shapes: Ints, triggers: Ints) -> tuple[Tensor, Tensor]:
        """Logits of the roles [triggers, words, conventions, roles] and of the name tags."""
        roles, tags = self.roles.read(vectors, self._tensor(shapes), self._tensor(triggers))
        return roles.unflatten(2, (-1, len(self.config.roles))), tags

    def loss(self, text: "TeacherText", batch: Batch) -> Tensor:
        words, vectors = text.words, self.vectors(text, batch)
        logits, tag_logits = self.read(vectors, words.runs.shapes[batch.words], batch.triggers)
        sources = words.sources_of(batch)
        own = logits[torch.arange(len(sources)), :, self._tensor(words.conventions[sources])]
        arrays = (
            words.roles.roles(batch),
            words.known_roles[sources],
            words.roles.tags[batch.words],
        )
        targets, known, tags = map(self._tensor, arrays)
        types = self._type_loss(vectors.flatten(0, 1), *map(self._tensor, words.labels(batch)))
        return role_loss(own, targets, known, tag_logits, tags) + TYPES * types

    def _type_loss(self, vectors: Tensor, labels: Tensor, known: Tensor) -> Tensor:
        config, logits = self.config, self.columns(vectors)
        goes_on = slice(len(config.types), config.realis_columns.start)
        loss = binary_cross_entropy_with_logits(
            logits[:, goes_on], labels[:, goes_on], known[:, goes_on].float(), reduction="sum"
        )
        for own in config.type_columns:
            none = (1 - labels[:, own].sum(1, keepdim=True)).clamp(min=0)
            wanted = torch.cat([labels[:, own], none], 1) * known[:, own][:, :1]
            loss = loss - (wanted * pad(logits[:, own], (0, 1)).log_softmax(-1)).sum()
        realis = config.realis_columns
        return loss - (labels[:, realis] * logits[:, realis].log_softmax(-1)).sum()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.columns.bias.device)


class TeacherText:
    """The teacher's own pieces for the small model's words, so that both label the same words."""

    def __init__(self, words: LabelledWords) -> None:
        self.words = words
        self._tokenizer = tokenizer = large_tokenizer()
        forms: dict[str, int] = {}
        self._form_of = np.array([forms.setdefault(w, len(forms)) for w in words.spellings()])
        encoded = tokenizer(list(forms), add_special_tokens=False).input_ids
        self._pieces = [own[:PIECES_IN_WORD] or [tokenizer.unk_token_id] for own in encoded]
        self.lengths = np.array(list(map(len, self._pieces)))[self._form_of]

    def batch(self, words: Ints) -> tuple[Ints, Ints]:
        """Padded ids for rows of words, and the place of each word's first piece in its row."""
        tokenizer, lengths = self._tokenizer, self.lengths[words]
        ids = np.full((len(words), lengths.sum(1).max() + 2), tokenizer.pad_token_id)
        for row, forms in zip(ids, self._form_of[words].tolist(), strict=True):
            pieces = chain.from_iterable(self._pieces[form] for form in forms)
            own = [tokenizer.cls_token_id, *pieces, tokenizer.sep_token_id]
            row[: len(own)] = own
        return ids, 1 + lengths.cumsum(1) - lengths
