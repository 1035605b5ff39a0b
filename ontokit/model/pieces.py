"""Texts as word pieces, in flat arrays, cut into windows that the encoder can take."""

from collections.abc import Sequence
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ontokit.corpus.sentences import split_plain

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]

# The tokenizer's results are bulky, so a long document goes through it in parts.
_SENTENCES_AT_ONCE = 1024


class Spanned(Protocol):
    """Anything with offsets into a text, such as an event, an argument or a name."""

    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


class Pieces:
    """The pieces of all the sentences of `texts`, end to end. A position is an index into them.

    The texts are read as they are, so a user's must come from a `PlainDocument`.
    """

    def __init__(self, texts: Sequence[str], tokenizer: Tokenizer) -> None:
        self.texts = texts
        spans = [split_plain(text) for text in texts]
        self.sentences = list(chain.from_iterable(spans))
        self.first_sentence: Ints = np.cumsum([0, *map(len, spans)])
        sentences = [text[a:b] for text, own in zip(texts, spans, strict=True) for a, b in own]
        parts = [
            _tokenize(sentences[start : start + _SENTENCES_AT_ONCE], tokenizer)
            for start in range(0, len(sentences) or 1, _SENTENCES_AT_ONCE)
        ]
        lengths, self.ids, words, offsets = map(np.concatenate, zip(*parts, strict=True))
        self.first_piece: Ints = np.concatenate([[0], np.cumsum(lengths)])
        self.sentence_of: Ints = np.repeat(np.arange(len(lengths)), lengths)
        starts = np.array([start for start, _ in self.sentences], dtype=np.int64)
        self.offsets: Ints = offsets + starts[self.sentence_of, None]
        self.starts_word = (np.diff(words, prepend=-1) | np.diff(self.sentence_of, prepend=-1)) != 0
        # The first piece of the next word, for each piece.
        word_starts = np.append(np.flatnonzero(self.starts_word), len(self.ids))
        self.next_word: Ints = word_starts[np.cumsum(self.starts_word)]
        probe = tokenizer.encode("a")
        inner = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self.prefix: list[int] = probe.ids[: inner[0]]
        self.suffix: list[int] = probe.ids[inner[-1] + 1 :]

    def __len__(self) -> int:
        return len(self.ids)

    def of_text(self, index: int) -> slice:
        """The positions of one text."""
        return slice(*self.first_piece[self.first_sentence[index : index + 2]].tolist())

    def words(self, index: int, span: Spanned) -> Ints:
        """The first piece of each word that `span`, in text `index`, covers."""
        own = self.of_text(index)
        first = own.start + np.searchsorted(self.offsets[own, 1], span.start, "right")
        last = own.start + np.searchsorted(self.offsets[own, 0], span.end)
        while first < last and not self.starts_word[first]:
            first -= 1
        words: Ints = first + np.flatnonzero(self.starts_word[first:last])
        return words

    def places(self, positions: Ints) -> tuple[list[int], list[int], list[int]]:
        """For the word that starts at each position: its text's number, its start and its end."""
        texts = np.searchsorted(self.first_sentence, self.sentence_of[positions], "right") - 1
        starts, ends = self.offsets[positions, 0], self.offsets[self.next_word[positions] - 1, 1]
        return texts.tolist(), starts.tolist(), ends.tolist()

    def spell(self, positions: Ints) -> list[str]:
        """The word that starts at each position."""
        places = zip(*self.places(positions), strict=True)
        return [self.texts[text][start:end].strip() for text, start, end in places]

    def windows(self, size: int) -> Ints:
        """Rows of (start, end, keep from, keep to): a sentence each, or part of a long one.

        The parts overlap, so that every piece is kept once and has context on both sides.
        """
        starts, ends = self.first_piece[:-1], self.first_piece[1:]
        whole = np.column_stack([starts, ends, starts, ends])
        margin = size // 8
        step = size - 2 * margin
        parts = [
            (max(start, keep - margin), min(end, keep + step + margin), keep, min(end, keep + step))
            for start, end, *_ in whole[ends - starts > size].tolist()
            for keep in range(start, end, step)
        ]
        fitting = whole[(starts < ends) & (ends - starts <= size)]
        windows = np.concatenate([fitting, np.array(parts, dtype=np.int64).reshape(-1, 4)])
        return windows[np.argsort(windows[:, 2])]

    def batch(self, windows: Ints) -> tuple[Ints, Ints]:
        """The encoder's input, padded with -1, and the position that each cell keeps, or -1."""
        start, end, keep_from, keep_to = windows.T[:, :, None]
        lead = len(self.prefix)
        positions = start - lead + np.arange(lead + (end - start).max() + len(self.suffix))
        ids = np.where(positions < end, self.ids.take(positions, mode="clip"), -1)
        ids[:, :lead] = self.prefix
        for place, special in enumerate(self.suffix):
            ids[positions == end + place] = special
        return ids, np.where((keep_from <= positions) & (positions < keep_to), positions, -1)


def expand_ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """For every number in some ranges: which range it is in, and the number."""
    owners = np.repeat(np.arange(len(starts)), ends - starts)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(ends - starts))[owners]


def load_tokenizer(definition: str) -> Tokenizer:
    """A tokenizer that keeps all of a text, and reads "[SEP]" in it as ordinary characters."""
    tokenizer = Tokenizer.from_str(definition)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer


def _tokenize(sentences: list[str], tokenizer: Tokenizer) -> tuple[Ints, Ints, Ints, Ints]:
    encodings = tokenizer.encode_batch(sentences, add_special_tokens=False)
    flat = chain.from_iterable
    return (
        np.fromiter(map(len, encodings), np.int64),
        np.fromiter(flat(each.ids for each in encodings), np.int64),
        np.fromiter(flat(each.word_ids for each in encodings), np.int64),
        np.fromiter(flat(flat(each.offsets for each in encodings)), np.int64).reshape(-1, 2),
    )
