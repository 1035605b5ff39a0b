"""One encoder pass over word pieces, keeping only the words that may matter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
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
    width: int  # of the hidden vectors

    def encode(self, ids: Ints) -> Sequence[Floats]:
        """Ids [batch, length] to probabilities [.., columns] and hidden vectors [.., width].

        A model with roles also gives the vectors of its middle layer.
        """

    def word_embeddings(self) -> Floats:
        """The encoder's vector for each piece, out of any context."""

    def link(self, vectors: Floats, pairs: Ints, features: Ints) -> Floats:
        """The probability of "no relation" and of each outcome, for pairs of rows of `vectors`."""

    def roles(self, vectors: Floats, shapes: Ints, triggers: Ints) -> Sequence[Floats]:
        """The probabilities of each trigger's roles, and the name tags' logits: see `RoleHead`."""


@dataclass(frozen=True)
class Words:
    """Some words, by the position of their first piece, in text order.

    `middle` is for the role head, and if it was asked for, it has a row for every word of the text.
    """

    positions: Ints
    scores: Floats
    vectors: Floats
    middle: Floats = field(default_factory=lambda: np.zeros((0, 0), dtype=np.float32))

    def rows(self, positions: Ints) -> Ints:
        return np.searchsorted(self.positions, positions)


def encode(
    backend: Backend,
    pieces: Pieces,
    floor: float,
    wanted: Ints | None = None,
    mapper: Mapper = map,
    vectors: bool = True,
    middle: bool = False,
) -> Words:
    """The words with a trigger score of at least `floor`, and those at the positions `wanted`."""
    asked = np.zeros(len(pieces), dtype=bool)
    if wanted is not None:
        asked[wanted] = True
    trigger_columns = backend.config.realis_columns.start
    numbers = np.cumsum(pieces.starts_word) - 1
    shape = (int(pieces.starts_word.sum()), backend.width)
    of_all = np.empty(shape if middle else (0, 0), dtype=np.float32)

    def run(windows: Ints) -> tuple[Ints, Floats, Floats]:
        ids, positions = pieces.batch(windows)
        scores, hidden, *more = backend.encode(ids)
        words = (positions >= 0) & pieces.starts_word[positions]
        if middle:
            of_all[numbers[positions[words]]] = more[0][words]
        likely = scores[..., :trigger_columns].max(-1, initial=0) >= floor
        keep = words & (likely | asked[positions])
        return positions[keep], scores[keep], hidden[keep] if vectors else hidden[keep, :0]

    windows = batches(pieces.windows(backend.config.window), backend.batch_pieces)
    if not (results := list(mapper(run, windows))):
        nothing = np.zeros((0, backend.config.columns), dtype=np.float32)
        return Words(np.zeros(0, dtype=np.int64), nothing, nothing)
    positions, scores, hidden = map(np.concatenate, zip(*results, strict=True))
    order = np.argsort(positions)
    return Words(positions[order], scores[order], hidden[order], of_all)


def batches(windows: Ints, size: int) -> Iterator[Ints]:
    """Batches of windows of equal length. With no padding, a neighbour cannot change a result."""
    lengths = windows[:, 1] - windows[:, 0]
    for length in np.unique(lengths)[::-1]:
        same = windows[lengths == length]
        yield from np.array_split(same, min(len(same), -(-len(same) * length // size)))
