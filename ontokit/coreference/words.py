"""What words count for when texts are compared, and what they mean.

The weights are fixed, not counted in the user's corpus, so a new document changes no old score.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ontokit.corpus.language import ENGLISH
from ontokit.stems import stems

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

WORD = re.compile(r"\d+(?:[,.]\d+)*|[^\W\d_]+")
WORDS = Path(__file__).with_name("words.safetensors")
RAREST = 100  # the weight of a word that is not listed, in tenths of a nat

_THESAURUS = Path(__file__).parents[1] / "models" / "thesaurus.safetensors"
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)}


class Term(NamedTuple):
    """A word as it is compared."""

    stem: str
    code: int  # a hash of the stem
    weight: int  # the rarer in news, the higher
    is_name: bool


@lru_cache(maxsize=1 << 17)
def term(word: str) -> Term | None:
    """None for a word that says nothing of a text's subject."""
    if (own := stem(word)) is None:
        return None
    weight, capitalised = _frequencies().get(own, (RAREST // 2 if own.isdigit() else RAREST, True))
    return Term(own, zlib.crc32(own.encode()), weight, capitalised and word[0].isupper())


def stem(word: str) -> str | None:
    """The stem of a content word. A number is given in digits."""
    lower = word.lower()
    if lower[0].isdigit():
        return lower.replace(",", "")
    if lower in ENGLISH or len(lower) == 1:
        return None
    return _DIGITS.get(lower) or stems([lower])[0]


def terms(text: str) -> list[Term]:
    return list(filter(None, map(term, WORD.findall(text))))


def meanings(own: Sequence[str]) -> NDArray[np.float32]:
    """The thesaurus's vector for each stem, or zeros.

    They are small whole numbers, so their products are exact in whatever order they are summed.
    """
    rows, vectors = _thesaurus()
    return vectors[[rows.get(each, -1) for each in own]].astype(np.float32)


def usages(phrases: Sequence[str]) -> NDArray[np.float32]:
    """A vector for each trigger, which is in lower case. Words for one event have a large product.

    Unlike the thesaurus, it tells "shot" from "shooting", and knows that "fatal" goes with "dead".
    """
    rows, vectors = _forms()

    def usage(phrase: str) -> NDArray[np.float64]:
        words = [phrase] if phrase in rows else filter(stem, WORD.findall(phrase))
        own = [rows[word] for word in words if word in rows]
        return np.asarray(vectors[own].sum(axis=0) / max(len(own), 1)).round()

    found = {phrase: usage(phrase) for phrase in set(phrases)}
    return np.array([found[each] for each in phrases], np.float32).reshape(-1, vectors.shape[1])


def has_meaning(own: str) -> bool:
    return own in _thesaurus()[0]


def packed_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    """Strings as an array, since a safetensors file holds nothing else."""
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpacked_lines(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


@cache
def _frequencies() -> dict[str, tuple[int, bool]]:
    """The weight of each listed stem, and whether it is mostly written with a capital."""
    arrays = load_file(WORDS)
    values = zip(arrays["weights"].tolist(), arrays["capitalised"].tolist(), strict=True)
    return dict(zip(unpacked_lines(arrays["stems"]), values, strict=True))


@cache
def _forms() -> tuple[dict[str, int], NDArray[np.int8]]:
    arrays = load_file(WORDS)
    forms = unpacked_lines(arrays["forms"])
    return {form: row for row, form in enumerate(forms)}, arrays["vectors"]


@cache
def _thesaurus() -> tuple[dict[str, int], NDArray[np.int8]]:
    arrays = load_file(_THESAURUS)
    entries = [each.split() for each in unpacked_lines(arrays["words"])]
    rows = zip((" ".join(stems(each)) for each in entries), arrays["rows"].tolist(), strict=True)
    return dict(rows), np.pad(arrays["vectors"], ((0, 1), (0, 0)))
