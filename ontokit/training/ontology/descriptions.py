"""What the ontology's words say of each type, as a prior for its prototype."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn.functional import normalize

from ontokit.corpus import Event
from ontokit.model.encoding import Backend, encode
from ontokit.model.pieces import Pieces
from ontokit.ontology import EventType
from ontokit.population.english.background import is_content
from ontokit.stems import stems

_WORD = re.compile(r"[^\W\d_]{3,}")
_DEFINITION_SHARE = 0.3  # Most words of a definition are no triggers.
_PLAIN_WORDS = ("year", "house", "people", "other", "large")


class DescriptionPrior(nn.Module):
    """Shrinks each prototype towards the encoder's reading of its type's description.

    A type with n labels keeps n / (n + k) of its own prototype. The description is read word by
    word, as a trigger is, since the vector of a whole sentence lies far from any trigger's.
    """

    hidden: Tensor  # [K + 1, width]: each description's mean vector, then that of plain words
    described: Tensor  # [K + 1]: whether the row has any words
    keep: Tensor  # [K, 1]: λ for each type

    def __init__(
        self, types: Sequence[EventType | None], labels: Tensor, k: float, backend: Backend
    ) -> None:
        """A type that is None, or has no words, keeps all of its prototype."""
        super().__init__()
        rows = word_weights(types, backend.tokenizer.get_vocab())
        rows.append(dict.fromkeys(_PLAIN_WORDS, 1 / len(_PLAIN_WORDS)))
        words = sorted({word for row in rows for word in row})
        column = {word: number for number, word in enumerate(words)}
        cells = [(n, column[word], x) for n, row in enumerate(rows) for word, x in row.items()]
        at_row, at_column, weights = zip(*cells, strict=True)
        self._weights = csr_array((weights, (at_row, at_column)), dtype=np.float32)
        self._pieces = Pieces(words, backend.tokenizer)
        self._positions = np.array(
            [
                self._pieces.words(n, Event("", 0, len(word), word))[0]
                for n, word in enumerate(words)
            ]
        )
        described = torch.tensor([bool(row) for row in rows])
        keep = torch.where(described[:-1], labels / (labels + k), 1.0)
        self.register_buffer("hidden", torch.zeros(len(rows), backend.width))
        self.register_buffer("described", described, persistent=False)
        self.register_buffer("keep", keep[:, None], persistent=False)

    def read(self, backend: Backend) -> None:
        """Encode the words again, as training moves the encoder."""
        words = encode(backend, self._pieces, np.inf, self._positions)
        vectors = words.vectors[words.rows(self._positions)]
        self.hidden.copy_(torch.from_numpy(self._weights @ vectors))

    def forward(self, prototypes: Tensor, project: Callable[[Tensor], Tensor]) -> Tensor:
        # All words share a direction that says nothing of types, so it is removed.
        vectors = project(self.hidden)
        priors = normalize(vectors[:-1] - vectors[self.described].mean(0))
        return normalize(self.keep * prototypes + (1 - self.keep) * priors)


def word_weights(
    types: Sequence[EventType | None], vocabulary: Iterable[str]
) -> list[dict[str, float]]:
    """For each type, the words of its label, seeds and definition, with weights that sum to 1.

    A word counts less the more types use it. It shares its weight with its other forms in
    `vocabulary`, since a text says "besieged" where the label says "Besieging".
    """
    names = [_content(" ".join([each.label, *each.seeds]) if each else "") for each in types]
    definitions = [_content(each.definition if each else "") for each in types]
    name_uses = Counter(stem for each in names for stem in each)
    all_uses = Counter(stem for a, b in zip(names, definitions, strict=True) for stem in a | b)
    forms = defaultdict(set)
    whole = [word for word in vocabulary if word.isalpha() and word.islower()]
    for word, stem in zip(whole, stems(whole), strict=True):
        forms[stem].add(word)

    rows = []
    for name, definition in zip(names, definitions, strict=True):
        row: dict[str, float] = defaultdict(float)
        parts = (name, name_uses, 1 - _DEFINITION_SHARE), (definition, all_uses, _DEFINITION_SHARE)
        for words, uses, share in parts:
            total = sum(1 / uses[stem] for stem in words)
            for stem, word in words.items():
                for form in sorted(own := forms[stem] | {word}):
                    row[form] += share / uses[stem] / total / len(own)
        total = sum(row.values())
        rows.append({word: weight / total for word, weight in row.items()})
    return rows


def _content(text: str) -> dict[str, str]:
    """The words that could be triggers, by their stems."""
    words = list(filter(is_content, _WORD.findall(text.lower())))
    return dict(zip(stems(words), words, strict=True))
