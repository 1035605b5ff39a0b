"""Labelled arguments and names as targets for the role head, with the vectors that it reads."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontokit.corpus import Document
from ontokit.corpus.records import KINDS
from ontokit.model.encoding import Backend, encode
from ontokit.model.pieces import Floats, Ints, Pieces, Spanned
from ontokit.model.roles import Name
from ontokit.model.runs import Batch, Runs
from ontokit.population.extractor import locate

UNKNOWN = -100  # a word's name tag, where names are not labelled


class RoleTargets:
    """One source. It is labelled only for the roles that it uses, and for events with `arguments`.

    `names` has those of each document, or None where they are not known.
    """

    def __init__(
        self,
        backend: Backend,
        documents: Sequence[Document],
        names: Sequence[Sequence[Name] | None] = (),
    ) -> None:
        self.pieces = pieces = Pieces([each.text for each in documents], backend.tokenizer)
        self.runs = Runs(pieces, backend.config.window)
        self._backend = backend
        columns = {role: column for column, role in enumerate(backend.config.roles)}
        spans: dict[int, list[tuple[int, Ints]]] = {}
        for text, document in enumerate(documents):
            for position, event in locate(pieces, text, document):
                if event.arguments is not None:
                    spans.setdefault(position, []).extend(
                        (columns[each.role], self._words(text, each))
                        for each in event.arguments
                        if each.role in columns
                    )
        self.triggers = self.runs.numbers(np.array(list(spans), dtype=np.int64))
        self._spans = list(spans.values())
        used = [column for own in self._spans for column, _ in own]
        self.known = np.isin(np.arange(len(columns)), used)
        self.tags = np.full(len(self.runs.positions), UNKNOWN)
        for text, own in enumerate(names):
            if own is not None:
                self._tag(text, own)

    @cached_property
    def vectors(self) -> NDArray[np.float16]:
        """What the head reads of each word, while the encoder stays as it is."""
        return encode(self._backend, self.pieces, np.inf, middle=True).middle.astype(np.float16)

    def labelled_words(self) -> Ints:
        """The triggers, and the words of names."""
        return np.concatenate([self.triggers, np.flatnonzero(self.tags > 0)])

    def batches(self, size: int, random: np.random.Generator, share: float = 1) -> Iterator[Batch]:
        """A `share` of the sentences that have labels. Above 1, some come more than once."""
        runs = random.permutation(np.unique(self.runs.run_of(self.labelled_words())))
        return self.runs.batches(self.triggers, size, np.resize(runs, round(share * len(runs))))

    def roles(self, batch: Batch) -> Floats:
        """[triggers, words, roles]: 1 where the word is in an argument of that role."""
        targets = np.zeros((len(batch.asked), batch.words.shape[1], len(self.known)), np.float32)
        firsts = batch.words[batch.triggers[:, 0], 0].tolist()
        for row, (trigger, first) in enumerate(zip(batch.asked.tolist(), firsts, strict=True)):
            for column, words in self._spans[trigger]:
                places = words - first
                targets[row, places[(places >= 0) & (places < targets.shape[1])], column] = 1
        return targets

    def _tag(self, text: int, names: Sequence[Name]) -> None:
        self.tags[slice(*self.runs.first_word[text : text + 2])] = 0
        for name in names:
            words = self._words(text, name)
            self.tags[words] = 2 + 2 * KINDS.index(name.kind)
            self.tags[words[:1]] -= 1

    def _words(self, text: int, span: Spanned) -> Ints:
        return self.runs.numbers(self.pieces.words(text, span))
