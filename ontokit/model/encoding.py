"""One encoder pass over word pieces, keeping only the words that may matter."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from tokenizers import Tokenizer

from ontokit.model.config import Config
from ontokit.model.pieces import Floats, Ints, Pieces

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Backend(Protocol):
    """A trained network: on ONNX Runtime, or in torch while it trains."""

    config: Config
    tokenizer: Tokenizer
    batch_pieces: int

    def encode(self, ids: Ints) -> tuple[Floats, Floats]:
        """Ids [batch, length] to probabilities [.., columns] and hidden vectors [.., width]."""

    def word_embeddings(self) -> Floats:
        """The encoder's vector for each piece, out of any context."""

    def link(self, vectors: Floats, pairs: Ints, features: Ints) -> Floats:
        """The probability of "no relation" and of each outcome, for pairs of rows of `vectors`."""


@dataclass(frozen=True)
class Words:
    """Some words, by the position of their first piece, in text order."""

    positions: Ints
    scores: Floats
    vectors: Floats

    def rows(self, positions: Ints) -> Ints:
        return np.searchsorted(self.positions, positions)


def encode(
    backend: Backend,
    pieces: Pieces,
    floor: float,
    wanted: Ints | None = None,
    mapper: Mapper = map,
    vectors: bool = True,
) -> Words:
    """The words with a trigger score of at least `floor`, and those at the positions `wanted`."""
    asked = np.zeros(len(pieces), dtype=bool)
    if wanted is not None:
        asked[wanted] = True
    trigger_columns = backend.config.realis_columns.start

    def run(windows: Ints) -> tuple[Ints, Floats, Floats]:
        ids, positions = pieces.batch(windows)
        scores, hidden = backend.encode(ids)
        likely = scores[..., :trigger_columns].max(-1, initial=0) >= floor
        keep = (positions >= 0) & pieces.starts_word[positions] & (likely | asked[positions])
        return positions[keep], scores[keep], hidden[keep] if vectors else hidden[keep, :0]

    windows = batches(pieces.windows(backend.config.window), backend.batch_pieces)
    if not (results := list(mapper(run, windows))):
        nothing = np.zeros((0, backend.config.columns), dtype=np.float32)
        return Words(np.zeros(0, dtype=np.int64), nothing, nothing)
    positions, scores, hidden = map(np.concatenate, zip(*results, strict=True))
    order = np.argsort(positions)
    return Words(positions[order], scores[order], hidden[order])


def batches(windows: Ints, size: int) -> Iterator[Ints]:
    """Batches of windows of equal length. With no padding, a neighbour cannot change a result."""
    lengths = windows[:, 1] - windows[:, 0]
    for length in np.unique(lengths)[::-1]:
        same = windows[lengths == length]
        yield from np.array_split(same, min(len(same), -(-len(same) * length // size)))
