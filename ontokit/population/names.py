"""The names of one document, each with the fullest form that the document gives it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ontokit.corpus.institutions import BODIES, SITES, is_generic
from ontokit.corpus.language import ENGLISH
from ontokit.corpus.records import ORGANISATION, PERSON, PLACE
from ontokit.model.roles import Name
from ontokit.population.places.names import Level
from ontokit.population.places.senses import senses

_LEGAL_FORM = re.compile(r",? (?:Inc|Corp|Corporation|Co|Ltd|LLC|[Pp]lc|PLC|AG|SA|SpA|GmbH)\.?$")
_TITLE = re.compile(r"\b(?:(?P<man>Mr|Sir|Lord)|(?P<woman>Mrs|Ms|Miss|Lady))\.?\s+$")
# Words for a relative who may bear the same surname.
_RELATIVES = {
    "man": re.compile(r"\b(?:her husband|widower|(?:his|her) father)\b", re.I),
    "woman": re.compile(r"\b(?:his wife|widow|(?:his|her) mother)\b", re.I),
}
_COURTESY = re.compile(
    r"(?:(?:Mr|Mrs|Ms|Miss|Dr|Prof|Sir|Rev|Cllr|Capt|Col|Gen|Lt|Maj|Sgt|Gov|Rep|Sen)\.?\s+)+"
)
_STORM = re.compile(r"\b(?:Hurricane|Typhoon|Cyclone|Storm) $")
_TRIMMED = re.compile(
    r"\W*(?:(?:s|of|the|and|for) )*(\w.*?)(?:\s(?:of|the|and|for))*[\s&-]*", re.DOTALL
)
_GRAMMAR = "|".join(sorted(map(str.title, ENGLISH)))
# What says whose an institution is: "Free Syrian Army", "Brazil's Senate", "U.S. Supreme Court".
_OWNER = re.compile(
    rf"(?:\b(?!(?:{_GRAMMAR}|\w+day) )[A-Z][a-z]+ ){{0,2}}"
    r"(?:\b[A-Z]\w+(?:['’]s|(?<=s)['’]|an|ese|ish|ch|(?<=[ilnq])i)|\b(?:U\.?[SKN]\.?|EU)) $"
)
# What says which site it is: "Addenbrooke's Hospital", "58th Avenue".
_QUALIFIER = re.compile(
    rf"\b(?:[a-z]+|{_GRAMMAR}) "  # A headline may have capitals throughout.
    rf"((?:(?!(?:{_GRAMMAR}|\w+day) )(?:[A-Z][\w-]+(?:['’]s?)?|\d+(?:st|nd|rd|th)) ){{1,5}})$"
)
_FIRM = re.compile(r" (?:Inc|Corp|Co|Ltd|LLC|LLP|[Pp]lc|PLC)\b")
_OCCUPATION = re.compile(r"(?:[a-z]{4,} )+(?=[A-Z])")
_INITIALS = {
    "US": "United States",
    "UK": "United Kingdom",
    "UN": "United Nations",
    "EU": "European Union",
}
# The tagger may take only a part of "U.S.", "Al-Qaeda" or "S&P".
_CUT_INITIALS = re.compile(r"\b(?:[A-Z]\.)+[A-Z]$")
_CUT_START = re.compile(r"\b(?!Anti-|Pro-|Ex-)(?:[A-Z]\w*|[ae]l)[-&]\w$")
_CUT_END = re.compile(r"(?:[-&][A-Z]\w*)*")
_LOOK_BACK = 40  # characters
_GENERATION = frozenset({"jr", "jr.", "sr", "sr.", "ii", "iii"})


def whole_names(text: str, found: Sequence[Name]) -> list[Name]:
    """The tagger's names in whole words, without titles, and without those of storms."""
    storms = {text[start:end] for start, end, _ in found if _before(_STORM, text, start)}
    names: list[Name] = []
    for start, end, kind in found:
        if text[start:end] in storms or not (trimmed := _TRIMMED.fullmatch(text, start, end)):
            continue
        start, end = trimmed.span(1)
        cut = _before(_CUT_INITIALS, text, start + 1)
        if kind != PLACE:  # "Israel-Gaza" is two places.
            cut = cut or _before(_CUT_START, text, start + 1)
            end = rest.end() if (rest := _CUT_END.match(text, end)) else end
        start = cut.start() if cut else start
        # With its title, "Ms Lee" would pass for a full name, and be shared between documents.
        for title in (_OCCUPATION, _COURTESY) if kind == PERSON else ():
            start = found_title.end() if (found_title := title.match(text, start, end)) else start
        if names and start < names[-1].end:
            start, _, kind = names.pop()
        elif names and _is_one_territory(text, names[-1], start, end):
            start, kind = names.pop().start, PLACE
        elif names and _is_one_firm(text, names[-1], Name(start, end, kind)):
            start, kind = names.pop().start, ORGANISATION
        name = _as_institution(text, Name(start, end, kind))
        while names and name.start < names[-1].end:  # Its owner may have been a name too.
            name = name._replace(start=min(name.start, names.pop().start))
        names.append(name)
    return names


def _is_one_territory(text: str, before: Name, start: int, end: int) -> bool:
    """The tagger reads "Trinidad and Tobago" as two names."""
    if text[before.end : start] not in (" and ", " and the ", " & "):
        return False
    return any(each.level <= Level.REGION for each in senses(text[before.start : end]))


def _is_one_firm(text: str, first: Name, second: Name) -> bool:
    """Whether two names of one word each are a firm's: "Marks & Spencer", "Ernst and Young LLP"."""
    words = text[first.start : second.end].split(" ")
    if len(words) != 3 or PLACE in (first.kind, second.kind):
        return False
    if words[1] != "and":
        return words[1] == "&"
    has_legal_form = bool(_FIRM.match(text, second.end))
    return words[0] == words[2] or has_legal_form or f"{words[0]} & {words[2]}" in text


def _as_institution(text: str, name: Name) -> Name:
    """A bare "Army" or "Hospital" takes the words that say whose. "Kent Police" is no place."""
    if name.kind == PERSON:
        return name
    written = text[name.start : name.end]
    is_site = is_generic(written) and written.split()[-1].lower() in SITES
    if is_site and (qualifier := _before(_QUALIFIER, text, name.start)):
        return name._replace(start=qualifier.start(1))
    if is_generic(written) and (owner := _before(_OWNER, text, name.start)):
        return Name(owner.start(), name.end, ORGANISATION)
    return name._replace(kind=ORGANISATION) if written.split()[-1].lower() in BODIES else name


def _before(pattern: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, end - _LOOK_BACK), end)


class Names:
    """`found` are the names in `text`, in its order."""

    def __init__(self, text: str, found: Sequence[Name]) -> None:
        self._text = text
        kinds: dict[str, Counter[str]] = defaultdict(Counter)
        self._titles: dict[str, set[str]] = defaultdict(set)
        self._longer: dict[str, set[str]] = defaultdict(set)
        for name in found:
            kinds[written := self._written(name)][name.kind] += 1
            if title := self._title(name):
                self._titles[written].add(title)
        self._kinds = {written: votes.most_common(1)[0][0] for written, votes in kinds.items()}
        for written, kind in self._kinds.items():
            for short in _short_forms(written, kind):
                self._longer[short].add(written)
        self._first_words = {written.split()[0] for written in kinds if " " in written}
        for written, votes in kinds.items():
            if votes[PERSON] and self._is_only_a_surname(written):
                self._kinds[written] = PERSON  # The tagger guesses at a bare surname.
        for before, name in pairwise(found):
            # "Hay'at Tahrir al-Sham (HTS)" says what it stands for, whatever the initials.
            is_bracketed = text[before.end : name.start] + text[name.end : name.end + 1] == " ()"
            short, full = self._written(name), self._written(before)
            if is_bracketed and short.isupper() and before.kind == name.kind == ORGANISATION:
                self._longer[_key(short)] = {full}
        self._relatives: dict[str, bool] = {}

    def resolve(self, name: Name) -> tuple[str, str]:
        """The entity and its kind. A short form that fits two names is left as it is."""
        written = self._written(name)
        kind = self._kinds[written]
        longer = self._longer.get(_key(written), set()) - {written}
        if len({each.casefold() for each in longer}) == 1:
            full = max(longer)  # Not the one in capitals, if there are both.
            is_person = self._kinds[full] == PERSON
            if is_person == (kind == PERSON) and not (is_person and self._may_be_kin(written)):
                return full, self._kinds[full]
        return written, kind

    def _is_only_a_surname(self, word: str) -> bool:
        """Whether it ends a full name and begins none. "Ford" may be short for "Ford Motor"."""
        ends_one = any(each.endswith(f" {word}") for each in self._longer.get(_key(word), ()))
        return ends_one and word not in self._first_words

    def _may_be_kin(self, surname: str) -> bool:
        """Whether the surname may also be that of a relative whose full name is not given."""
        titles = self._titles[surname]
        for title in titles - self._relatives.keys():
            self._relatives[title] = bool(_RELATIVES[title].search(self._text))
        return len(titles) > 1 or any(self._relatives[title] for title in titles)

    def _written(self, name: Name) -> str:
        written = " ".join(self._text[name.start : name.end].split())
        if re.search(r"\.\w$", written) and self._text.startswith(".", name.end):
            written += "."  # "U.S."
        first, _, rest = written.partition(" ")
        if rest and (owner := _INITIALS.get(first.replace(".", ""))) and is_generic(rest):
            return f"{owner} {rest}"
        return _LEGAL_FORM.sub("", written) if name.kind == ORGANISATION else written

    def _title(self, name: Name) -> str | None:
        title = _before(_TITLE, self._text, name.start)
        return title and title.lastgroup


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
