"""Tells apart the people of one document who share a surname, by their titles."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ontokit.corpus.people import COURTESIES, MEN, WOMEN, as_title, is_surname
from ontokit.model.roles import Name

_WORD_BEFORE = re.compile(r"\b([A-Z][A-Za-z]{1,3}\.|[A-Z][A-Za-z]+) $")
# "Secretary of State Ann Lee", "the mayor, Ann Lee" and "Ann Lee, 50, the town's mayor"
_LEADING = re.compile(r"\b\w+,? (?:(?:[A-Z]\w{0,3}\.|[A-Z][\w-]*|of|for|the) )*$")
_APPOSED = re.compile(
    r",(?: \d+,)? (?:an?|the|former)(?: (?!(?:an?|the|who|and|of|to) )[\w'’-]+){1,4}"
)
# Words for a relative who may bear the same surname.
_RELATIVES = {
    MEN: re.compile(r"\b(?:her husband|widower|(?:his|her) father)\b", re.I),
    WOMEN: re.compile(r"\b(?:his wife|widow|(?:his|her) mother)\b", re.I),
}
_LOOK_BACK = 60  # characters


class Titles:
    """The titles that one text gives each name. `add` takes the names in the text's order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._mentions: dict[str, list[Name]] = defaultdict(list)
        self._shared: dict[str, bool] = {}
        self._held: dict[str, set[str]] = {}
        self._worn: dict[str, dict[str, int]] = {}

    def add(self, written: str, name: Name) -> None:
        self._mentions[written].append(name)

    def bearer(self, short: str, name: Name, full_names: Sequence[str]) -> str:
        """Which of `full_names` is meant. If that is unsure, a title keeps namesakes apart."""
        if len(full_names) == 1 and not self._is_shared(short, full_names[0]):
            return full_names[0]
        word = self._word_before(name)
        if not (title := as_title(word)):
            return short
        holders = [each for each in full_names if title in self._titles_held(each)]
        if len(holders) == 1 and title not in COURTESIES:
            return holders[0]
        has_namesakes = full_names or len(self._titles_worn(short)) > 1
        return f"{word.rstrip('.')} {short}" if has_namesakes and is_surname(short) else short

    def _is_shared(self, short: str, full: str) -> bool:
        """Whether it may also be the name of someone whose full name is not given."""
        if short not in self._shared:
            self._shared[short] = self._has_other_title(short, full) or self._may_be_kin(
                short, full
            )
        return self._shared[short]

    def _has_other_title(self, short: str, full: str) -> bool:
        introduced = self._mentions[full][0].start
        return any(
            title not in self._titles_held(full) and (title not in COURTESIES or start < introduced)
            for title, start in self._titles_worn(short).items()
        )

    def _may_be_kin(self, short: str, full: str) -> bool:
        own, of_full = self._titles_worn(short).keys(), self._titles_worn(full).keys()
        sexes = [titles for titles in _RELATIVES if titles & own]
        return any(
            (own | of_full) & (MEN | WOMEN) - titles or _RELATIVES[titles].search(self._text)
            for titles in sexes
        )

    def _titles_worn(self, written: str) -> dict[str, int]:
        """The titles that stand right before the name, each with where it first does."""
        if written not in self._worn:
            mentions = reversed(self._mentions.get(written, []))
            titles = ((as_title(self._word_before(each)), each.start) for each in mentions)
            self._worn[written] = {title: start for title, start in titles if title}
        return self._worn[written]

    def _titles_held(self, full: str) -> set[str]:
        """The titles in the words that describe a full name."""
        if full not in self._held:
            words = []
            for start, end, _ in self._mentions[full]:
                before = _LEADING.search(self._text, max(0, start - _LOOK_BACK), start)
                for found in filter(None, (before, _APPOSED.match(self._text, end))):
                    words += re.findall(r"[\w'’]+", found[0])  # "The king's son" is no king.
            self._held[full] = set(filter(None, map(as_title, [*words, *full.split()[:-1]])))
        return self._held[full]

    def _word_before(self, name: Name) -> str:
        """The capitalised word before a name, unless it ends a sentence."""
        found = _WORD_BEFORE.search(self._text, max(0, name.start - _LOOK_BACK), name.start)
        return found[1] if found else ""
