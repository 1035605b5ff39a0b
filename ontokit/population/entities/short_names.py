"""The names of one document, each with the fullest form that the document gives it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ontokit.corpus.institutions import INITIALS, LEGAL_FORM, is_generic
from ontokit.corpus.people import is_surname
from ontokit.corpus.records import ORGANISATION, PERSON, PLACE
from ontokit.model.roles import Name
from ontokit.population.entities.titles import Titles

_GENERATION = frozenset({"jr", "jr.", "sr", "sr.", "ii", "iii"})
_WHERE = re.compile(r"\b(?:in|at|near|to|from|outside|across|around|downtown) $", re.I)
# What shows that a name is an armed group's. "Forces" and "fighters" may be a leader's.
_GROUP_BEFORE = re.compile(r"\b(?:group|militia|movement) $")
_GROUP_AFTER = re.compile(
    r" (?:militants?|insurgents|jihadists|(?:has )?claim(?:s|ed) (?:responsibility|the attack))\b"
)
_LOOK_BACK = 12  # characters


class Names:
    """`found` are the names in `text`, in its order."""

    def __init__(self, text: str, found: Sequence[Name]) -> None:
        self._text, self._titles = text, Titles(text)
        kinds: dict[str, Counter[str]] = defaultdict(Counter)
        self._longer: dict[str, set[str]] = defaultdict(set)
        for name in found:
            kinds[written := self._written(name)][name.kind] += 1
            self._titles.add(written, name)
        self._kinds = {written: votes.most_common(1)[0][0] for written, votes in kinds.items()}
        for written, kind in self._kinds.items():
            for short in _short_forms(written, kind):
                self._longer[short].add(written)
        self._first_words = {written.split()[0] for written in kinds if " " in written}
        self._places = {self._written(name) for name in found if self._says_where(name)}
        for written, votes in kinds.items():
            may_be_person = votes[PERSON] or (votes[PLACE] and written not in self._places)
            if may_be_person and self._is_only_a_surname(written):
                self._kinds[written] = PERSON  # The tagger guesses at a bare surname.
        for name in filter(self._is_group, found):
            self._kinds[self._written(name)] = ORGANISATION
        for before, name in pairwise(found):
            # "Hay'at Tahrir al-Sham (HTS)" says what it stands for, whatever the initials.
            is_bracketed = text[before.end : name.start] + text[name.end : name.end + 1] == " ()"
            short, full = self._written(name), self._written(before)
            if is_bracketed and short.isupper() and before.kind == name.kind == ORGANISATION:
                self._longer[_key(short)] = {full}

    def kind_of(self, written: str) -> str | None:
        """The kind of a name that the tagger found somewhere in the text, or of its acronym."""
        if written.isupper() and len(longer := self._longer.get(_key(written), set())) == 1:
            return self._kinds.get(written, self._kinds[max(longer)])
        return self._kinds.get(written)

    def resolve(self, name: Name) -> tuple[str | None, str | None]:
        """The entity and its kind. A short form that fits two names is left as it is."""
        written = self._written(name)
        kind = self._kinds.get(written, name.kind)
        if name.kind == PLACE and written in self._places and self._is_only_a_surname(written):
            # The text has both a person and a place of this name.
            return (written, PLACE) if self._says_where(name) else (None, None)
        # Of two spellings, the one in capitals gives way.
        spellings = sorted(self._longer.get(_key(written), set()) - {written})
        longer = list({each.casefold(): each for each in spellings}.values())
        if any((self._kinds[each] == PERSON) != (kind == PERSON) for each in longer):
            return written, kind
        if kind == PERSON:
            return self._titles.bearer(written, name, longer), kind
        return (longer[0], self._kinds[longer[0]]) if len(longer) == 1 else (written, kind)

    def _is_only_a_surname(self, word: str) -> bool:
        """Whether it ends a full name and begins none. "Ford" may be short for "Ford Motor"."""
        longer = self._longer.get(_key(word), ())
        ends_one = any(each.endswith(f" {word}") and self._kinds[each] == PERSON for each in longer)
        return ends_one and word not in self._first_words

    def _says_where(self, name: Name) -> bool:
        return name.kind == PLACE and self._follows(_WHERE, name)

    def _is_group(self, name: Name) -> bool:
        """The tagger takes "Al-Shabaab" for a surname."""
        written = self._written(name)
        if name.kind != PERSON or not is_surname(written) or _key(written) in self._longer:
            return False
        return self._follows(_GROUP_BEFORE, name) or bool(_GROUP_AFTER.match(self._text, name.end))

    def _follows(self, pattern: re.Pattern[str], name: Name) -> bool:
        return bool(pattern.search(self._text, max(0, name.start - _LOOK_BACK), name.start))

    def _written(self, name: Name) -> str:
        written = " ".join(self._text[name.start : name.end].split())
        if re.search(r"\.\w$", written) and self._text.startswith(".", name.end):
            written += "."  # "U.S."
        first, _, rest = written.partition(" ")
        if rest and (owner := INITIALS.get(first.replace(".", ""))) and is_generic(rest):
            return f"{owner} {rest}"
        return LEGAL_FORM.sub("", written) if name.kind == ORGANISATION else written


def _short_forms(name: str, kind: str) -> set[str]:
    """A person's first name and surname. For anything else, acronyms and "the Court"."""
    if len(words := name.split()) < 2:
        return set()
    if kind == PERSON:
        words = [word.strip(",") for word in words if word.lower() not in _GENERATION] or words
        # "bin Laden" and "Van der Bellen" are surnames too, and "Assad" is short for "al-Assad".
        endings = [" ".join(words[n:]) for n in range(1, len(words))]
        return set(map(_key, [words[0], *endings, re.sub(r"^[a-z]+-", "", words[-1])]))
    initials = "".join(word[0] for word in re.split(r"[ -]", name) if word)
    forms = initials.upper(), "".join(filter(str.isupper, initials))
    parts = (" ".join(part) for n in range(1, len(words)) for part in (words[:n], words[n:]))
    return {form for form in forms if len(form) > 1} | set(map(_key, filter(is_generic, parts)))


def _key(short: str) -> str:
    """Capitals stay apart from words, so that "WHO" is never "Who"."""
    return short.replace(".", "") if short.isupper() else short.casefold()
