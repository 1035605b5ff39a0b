"""Labelled documents as targets for each word and each candidate pair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from ontokit.corpus import Document
from ontokit.evaluation.link_labels import NO_RELATION, LinkLabels
from ontokit.model.config import Config
from ontokit.model.encoding import Backend, Words
from ontokit.model.pairs import pair_runs
from ontokit.model.pieces import Bools, Floats, Ints, Pieces
from ontokit.population.extractor import locate, mention_pairs
from ontokit.population.new_types.examples import labelled_types


@dataclass(frozen=True)
class PairTargets:
    """One run of candidate pairs among the mentions at `positions`."""

    positions: Ints
    pairs: Ints
    features: Ints
    allowed: Bools  # For each pair, the outcomes that its labels allow.
    soft_targets: Floats | None = None  # The teachers' probabilities of the outcomes.

    def predict(self, backend: Backend, words: Words) -> Floats:
        """The backend's probabilities of the outcomes, given `words` that hold the mentions."""
        return backend.link(words.vectors[words.rows(self.positions)], self.pairs, self.features)


class Dataset:
    """Documents as word pieces, with a row of `targets` and of `known` for each piece.

    `targets` has the network's columns. `known` says whether the piece is labelled for each
    inventory, and then for realis. A source is labelled only for the inventories whose types it
    uses, so MAVEN's silence on "born" is no evidence against Be-Born.
    """

    def __init__(
        self,
        sources: Sequence[Sequence[Document]],
        config: Config,
        tokenizer: Tokenizer,
        link_labels: LinkLabels,
    ) -> None:
        self.config = config
        self.documents = [document for source in sources for document in source]
        self.pieces = pieces = Pieces([document.text for document in self.documents], tokenizer)
        self.windows = pieces.windows(config.window)
        self.known: Bools = np.zeros((len(pieces), len(config.inventories) + 1), dtype=bool)
        self._columns = {name: column for column, name in enumerate(config.types)}
        cells: set[tuple[int, int]] = set()
        texts = iter(range(len(self.documents)))
        for source in sources:
            labelled = config.columns_of(key for each in source for key in labelled_types(each))
            used = sorted({int(config.column_groups[column]) for column in labelled.values()})
            for document, text in zip(source, texts, strict=False):
                cells.update(self._cells(text, document, used))
        rows, columns = np.array(sorted(cells), dtype=np.int64).reshape(-1, 2).T
        ones = np.ones(len(rows), dtype=np.float32)
        self.targets = csr_array((ones, (rows, columns)), shape=(len(pieces), config.columns))
        self._link_labels = link_labels
        linked = [each for each in self.documents if each.relations or each.exhaustive]
        self.presumes_unlinked = bool(linked) and not any(
            each.exhaustive or any(link.type == NO_RELATION for link in each.relations)
            for each in linked
        )
        self._labelled = tuple(sorted({link.type for each in linked for link in each.relations}))
        self.pairs = [
            run
            for text, document in enumerate(self.documents)
            if config.outcomes and (document.relations or document.exhaustive)
            for run in self.pair_targets(text, document)
        ]

    def window_of(self, positions: Ints) -> Ints:
        """The number of the window that keeps each position."""
        return np.searchsorted(self.windows[:, 2], positions, "right") - 1

    def pair_targets(self, text: int, document: Document) -> Iterator[PairTargets]:
        """The candidate pairs of the document's events, in runs that fit in a step."""
        mentions = locate(self.pieces, text, document)
        positions, pairs = mention_pairs(mentions)
        if self.presumes_unlinked and document.relations:
            document = replace(document, exhaustive=self._labelled)
        allowed = self._link_labels.allowed(document, [event for _, event in mentions], pairs)
        for rows, used, among, features in pair_runs(self.pieces, text, positions, pairs):
            yield PairTargets(used, among, features, allowed[rows])

    def _cells(self, text: int, document: Document, used: list[int]) -> list[tuple[int, int]]:
        """The cells of `targets` that are 1. Marks in `known` what the document decides."""
        config, own = self.config, self.pieces.of_text(text)
        if document.complete:
            self.known[own, used] = self.pieces.starts_word[own, None]
        located = [(e, self.pieces.words(text, e).tolist()) for e in document.events]
        for event, words in located:
            if not event.type:
                self.known[words, :-1] = False
        cells = []
        for event, words in located:
            if words and event.type in self._columns:
                inventory = int(config.column_groups[self._columns[event.type]])
                self.known[words, inventory] = True
                cells.append((words[0], self._columns[event.type]))
                cells += [(word, config.continuation_column(inventory)) for word in words[1:]]
            if words and event.realis in config.realis:
                self.known[words[0], -1] = True
                column = config.realis_columns.start + config.realis.index(event.realis)
                cells.append((words[0], column))
        return cells
