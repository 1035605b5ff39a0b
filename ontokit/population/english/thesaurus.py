"""What English words mean, out of any context. It is the same for every model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from ontokit.model.folder import SHIPPED
from ontokit.model.pieces import Floats, Ints
from ontokit.model.vectors import unit
from ontokit.population.english.background import is_content
from ontokit.stems import stems

PATH = SHIPPED.parent / "thesaurus.safetensors"

_WORD = re.compile(r"\w+")
_RARE = 1.5  # The weight of a word that is not listed.
_UNSURE = 0.5  # The share of such a word's uses that are taken to name an event.


@dataclass(frozen=True)
class Thesaurus:
    """Words with one stem share a row. A verb such as "give up" has a row of its own."""

    words: list[str]
    rows: NDArray[np.int32]  # [words]
    events: Floats  # [words]: the share of a word's uses that name an event
    vectors: NDArray[np.int8]  # [rows, dimension]; only their directions matter
    weights: Floats  # [rows]: how much a word says in a definition
    frequencies: Floats  # [rows]: a logarithm, and 0 for a rare word

    def describe(self, spellings: Sequence[str], stems: Sequence[str]) -> Floats:
        """Each word's direction, and then its share of events."""
        rows = self._of(stems)
        # A plural takes its singular's share, and any other unlisted form the highest of its stem.
        events = [
            self._events.get(word, self._events.get(word.removesuffix("s"), most))
            for word, most in zip(map(str.lower, spellings), self._most[rows].tolist(), strict=True)
        ]
        return np.column_stack([self.directions(rows), np.array(events, dtype=np.float32)])

    def frequency(self, stems: Sequence[str]) -> Floats:
        """Of each stem, and 0 if it is not listed."""
        rows = self._of(stems)
        frequencies: Floats = self.frequencies[rows] * (rows >= 0)
        return frequencies

    def read(self, text: str) -> Ints:
        """The rows of the content words and two-word verbs in `text`; -1 if not listed."""
        words = _WORD.findall(text)
        own, found, at = [*stems(words), ""], [], 0
        while at < len(words):
            if (pair := f"{own[at]} {own[at + 1]}") in self._rows:
                found.append(self._rows[pair])
                at += 1
            elif is_content(words[at]):
                found.append(self._rows.get(own[at], -1))
            at += 1
        return np.array(found, dtype=np.int64)

    def directions(self, rows: Ints) -> Floats:
        """The unit vector of each row, and zeros for -1."""
        return unit((self.vectors[rows] * (rows >= 0)[:, None]).astype(np.float32))

    def meaning(self, texts: Iterable[tuple[str, float]]) -> Floats:
        """What some texts mean together, each with its share. Its length is at most 1.

        Words that are not listed shorten it, since the others then say less of what is meant.
        """
        total = np.zeros(self.vectors.shape[1] + 1, dtype=np.float32)
        for text, share in texts:
            rows = self.read(text)
            listed = self.weights[rows] @ self.directions(rows)
            total += share * unit(np.append(listed, _RARE * np.sum(rows < 0)))
        return unit(total)[:-1]

    def to_bytes(self) -> bytes:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays["words"] = np.frombuffer("\n".join(self.words).encode(), dtype=np.uint8)
        return save({name: np.ascontiguousarray(each) for name, each in arrays.items()})

    def _of(self, stems: Sequence[str]) -> Ints:
        return np.array([self._rows.get(stem, -1) for stem in stems], dtype=np.int64)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(keys(self.words), self.rows.tolist(), strict=True))

    @cached_property
    def _events(self) -> dict[str, float]:
        return dict(zip(self.words, self.events.tolist(), strict=True))

    @cached_property
    def _most(self) -> Floats:
        most = np.append(np.zeros_like(self.weights), _UNSURE)
        np.maximum.at(most, self.rows, self.events)
        return most


@cache
def thesaurus() -> Thesaurus:
    """The shipped thesaurus."""
    arrays = load_file(PATH)
    return Thesaurus(arrays.pop("words").tobytes().decode().split("\n"), **arrays)


def keys(words: Sequence[str]) -> list[str]:
    """The stem of each word, or its stems with a space between them."""
    parts = [word.split() for word in words]
    own = iter(stems([part for each in parts for part in each]))
    return [" ".join([next(own) for _ in each]) for each in parts]
