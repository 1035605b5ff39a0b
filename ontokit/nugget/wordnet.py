"""Reads Princeton WordNet's database files, whose format is in the manual page wndb(5WN)."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ontokit.errors import ModelError

# A part of speech, and the byte offset of the synset's line in that part's data file.
Synset = tuple[str, int]

HYPERNYM, INSTANCE_HYPERNYM = "@", "@i"
PART_HOLONYM, MEMBER_HOLONYM, SUBSTANCE_MERONYM, ENTAILMENT = "#p", "#m", "%s", "*"

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@dataclass(frozen=True)
class SynsetEntry:
    """What a synset's line says. `topic` is the number of its file in lexnames(5WN)."""

    topic: int
    lemmas: list[str]
    pointers: list[tuple[str, Synset]]
    definition: str
    examples: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._data: dict[str, bytes] = {}
        self._index: dict[str, dict[str, str]] = {}
        try:
            for part, name in _PARTS.items():
                self._data[part] = (folder / f"data.{name}").read_bytes()
                lines = (folder / f"index.{name}").read_text(encoding="utf-8").splitlines()
                self._index[part] = dict(
                    line.partition(" ")[::2] for line in lines if line[0] > " "
                )
        except OSError:
            raise ModelError(
                f"the nugget method needs WordNet, which is not in {folder}. Run "
                "`sudo apt-get install wordnet-base`, or set WNSEARCHDIR to its `dict` folder"
            ) from None

    def lemmas(self, part: str) -> list[str]:
        return [lemma.replace("_", " ") for lemma in self._index[part]]

    def synsets(self, lemma: str, part: str | None = None) -> list[Synset]:
        """The senses of `lemma` as one part of speech or as any, the commonest first."""
        found = []
        for each in _PARTS if part is None else part:
            if fields := self._index[each].get(lemma.lower().replace(" ", "_"), "").split():
                found += [(each, int(offset)) for offset in fields[-int(fields[1]) :]]
        return found

    def related(self, synset: Synset, symbols: Collection[str]) -> set[Synset]:
        """Where the synset's pointers of the kinds in `symbols` lead."""
        return {target for symbol, target in self.entry(synset).pointers if symbol in symbols}

    def entry(self, synset: Synset) -> SynsetEntry:
        part, offset = synset
        data = self._data[part]
        head, _, gloss = data[offset : data.index(b"\n", offset)].decode().partition("|")
        fields = head.split()
        count = 4 + 2 * int(fields[3], 16)
        pointers = range(count + 1, count + 1 + 4 * int(fields[count]), 4)
        return SynsetEntry(
            int(fields[1]),
            [lemma.partition("(")[0].replace("_", " ") for lemma in fields[4:count:2]],
            [(fields[at], (fields[at + 2], int(fields[at + 1]))) for at in pointers],
            gloss.partition('"')[0].strip(" ;"),
            gloss.split('"')[1:-1:2],
        )


@cache
def wordnet() -> WordNet:
    """The installed WordNet. WNSEARCHDIR is the variable that its own programs read."""
    return WordNet(Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet"))
