"""The sense encoder: a word in its sentence and a definition get vectors in one space."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, normalize, scaled_dot_product_attention

from ontokit.corpus import Document
from ontokit.model.torch.network import fast_precision
from ontokit.training.encoder import Encoder

DIMENSION = 128
FROZEN = 3  # The lower layers stay as they are, so they read each sentence only once.

_CPU = torch.device("cpu")
_REACH = 14  # pieces on each side of a word in training
_PIECES_AT_ONCE, _SENTENCES_AT_ONCE = 600, 20

# The frozen layers' vectors for a sentence, and the place of one word in it.
Use = tuple[Tensor, int]


class WordReader(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder.load(None).requires_grad_(False)
        self.encoder.encoder.layer[FROZEN:].requires_grad_(True)
        self.project = nn.Linear(self.encoder.config.hidden_size, DIMENSION)
        self.event = nn.Linear(DIMENSION, 1)
        self.eval()

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """For each piece, the probability that it names an event, and its vector."""
        vectors = normalize(self.project(self.encoder(ids).last_hidden_state), dim=-1)
        return self.event(vectors).sigmoid(), vectors

    def read(self, uses: Sequence[Use]) -> Tensor:
        """The same vectors for training, from where the frozen layers left off."""
        order = np.argsort([len(hidden) for hidden, _ in uses], kind="stable")
        parts = np.array_split(order, max(1, len(uses) // _SENTENCES_AT_ONCE))
        with fast_precision(_CPU):
            words = torch.cat([self._upper([uses[number] for number in part]) for part in parts])
        return normalize(self.project(words[np.argsort(order)].float()))

    def _upper(self, uses: Sequence[Use]) -> Tensor:
        sentences, places = zip(*uses, strict=True)
        hidden = dropout(nn.utils.rnn.pad_sequence(sentences, batch_first=True).float(), 0.1)
        lengths = torch.tensor(list(map(len, sentences)))
        mask = (torch.arange(hidden.shape[1]) < lengths[:, None])[:, None, None]
        *inner, last = self.encoder.encoder.layer[FROZEN:]
        for layer in inner:
            hidden = _layer(layer, hidden, hidden, mask)
        # The last layer need only read the word itself.
        return _layer(last, hidden[range(len(uses)), places][:, None], hidden, mask)[:, 0]


class DefinitionReader(nn.Module):
    """The untouched sentence encoder, with a trained projection."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder.load(None).requires_grad_(False)
        self.project = nn.Linear(self.encoder.config.hidden_size, DIMENSION)
        self.eval()

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """Each text's vector, before and after the projection."""
        mean = normalize(self.encoder(ids).last_hidden_state.mean(1))
        return mean, self.read(mean)

    def read(self, means: Tensor) -> Tensor:
        return normalize(self.project(means), dim=-1)


class Untrained:
    """What the frozen parts make of texts, kept in a file since it takes minutes."""

    def __init__(self, encoder: Encoder, path: Path) -> None:
        self._model, self._tokenizer, self._path = encoder.load(None), encoder.tokenizer, path
        self._kept: dict[object, Tensor] = torch.load(path) if path.exists() else {}

    def definitions(self, texts: Sequence[str]) -> Tensor:
        if new := sorted(set(texts) - set(self._kept)):
            hidden = self._hidden([each.ids for each in self._tokenizer.encode_batch(new)], None)
            self._keep(new, (normalize(each.mean(0), dim=0) for each in hidden))
        return torch.stack([self._kept[text] for text in texts])

    def uses(self, sentences: Iterable[Document]) -> list[Use]:
        windows = list(map(self._window, sentences))
        if new := sorted({ids for ids, _ in windows} - set(self._kept)):
            self._keep(new, (each.half() for each in self._hidden(new, FROZEN)))
        return [(self._kept[ids], place) for ids, place in windows]

    def _window(self, sentence: Document) -> tuple[tuple[int, ...], int]:
        encoding = self._tokenizer.encode(sentence.text)
        first, *ids, last = encoding.ids
        word = encoding.char_to_token(sentence.events[0].start) - 1
        start = max(0, word - _REACH)
        return (first, *ids[start : word + _REACH + 1], last), 1 + word - start

    @torch.no_grad()
    def _hidden(self, texts: Sequence[Sequence[int]], layers: int | None) -> list[Tensor]:
        by_length, found = defaultdict(list), {}
        for number, ids in enumerate(texts):
            by_length[len(ids)].append(number)
        for length, numbers in by_length.items():
            for batch in np.array_split(numbers, -(-len(numbers) * length // _PIECES_AT_ONCE)):
                hidden = self._model.embeddings(torch.tensor([texts[n] for n in batch]))
                with fast_precision(_CPU):
                    for layer in self._model.encoder.layer[:layers]:
                        hidden = _layer(layer, hidden, hidden, None)
                found |= zip(batch.tolist(), hidden.float(), strict=True)
        return [found[number] for number in range(len(texts))]

    def _keep(self, keys: Sequence[object], values: Iterable[Tensor]) -> None:
        self._kept |= zip(keys, values, strict=True)
        torch.save(self._kept, self._path)


def _layer(layer: nn.Module, words: Tensor, sentence: Tensor, mask: Tensor | None) -> Tensor:
    """A BERT layer for some `words` of each sentence."""
    own = layer.attention.self
    parts = (own.query(words), own.key(sentence), own.value(sentence))
    heads = (each.unflatten(2, (own.num_attention_heads, -1)).transpose(1, 2) for each in parts)
    with torch.autocast("cpu", enabled=False):  # On short texts, bfloat16 is slower at this.
        mixed = scaled_dot_product_attention(*(each.float() for each in heads), mask)
    mixed = layer.attention.output(mixed.transpose(1, 2).flatten(2), words)
    return layer.output(layer.intermediate(mixed), mixed)
