"""Cuts whole names out of a text, where the tagger gives too little or too much of them."""

import re
from collections.abc import Container, Sequence

from ontokit.corpus.institutions import BODIES, SITES, is_generic
from ontokit.corpus.language import ENGLISH
from ontokit.corpus.records import ORGANISATION, PERSON, PLACE
from ontokit.model.roles import Name
from ontokit.ontology.names import name_key
from ontokit.population.places.names import Level
from ontokit.population.places.senses import senses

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
# What shows that "Marks and Spencer" is one firm. After "between" or a verb, "is" shows nothing.
_AS_ONE = (
    r"\b(?:business|chain|company|firm|giant|maker|retailer),? {pair}\b"
    r"|(?:^|[.!?] |\n|[\"“]|\bthat |\bsaid ){pair}"
    r"(?: (?:is|was|has|does|says|said it)|(?: [a-z]+){{1,2}}(?: [\d,]+ of)? its)\b"
)
# What makes a body's name of a place's: "Police Scotland", "Air France".
_BODY = re.compile(rf"\b(?:{'|'.join(sorted(map(str.title, BODIES)))}|Air|Bank|Health|Team) $")
_OCCUPATION = re.compile(r"(?:[a-z]{4,} )+(?=[A-Z])")
# The tagger may take only a part of "U.S.", "Al-Qaeda" or "S&P".
_CUT_INITIALS = re.compile(r"\b(?:[A-Z]\.)+[A-Z]$")
_CUT_START = re.compile(r"\b(?!Anti-|Pro-|Ex-)(?:[A-Z]\w*|[ae]l)[-&]\w$")
_CUT_END = re.compile(r"(?:[-&][A-Z]\w*)*")
_LOOK_BACK = 40  # characters


def whole_names(text: str, found: Sequence[Name], joined: Container[str] = ()) -> list[Name]:
    """The tagger's names in whole words, without titles, and without those of storms.

    `joined` has the keys of names that are known to be one, though they hold an "and".
    """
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
        elif names and _is_one_firm(text, names[-1], Name(start, end, kind), joined):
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
    return _is_territory(text[before.start : end])


def _is_territory(name: str) -> bool:
    return any(each.level <= Level.REGION for each in senses(name))


def _is_one_firm(text: str, first: Name, second: Name, joined: Container[str]) -> bool:
    """Whether two names are one firm's: "Marks & Spencer", "Ernst and Young LLP"."""
    if text[first.end : second.start] not in (" and ", " & "):
        return False
    if name_key(pair := text[first.start : second.end]) in joined:
        return True
    words = pair.split(" ")
    if len(words) != 3 or PLACE in (first.kind, second.kind):
        return False
    if words[0] == words[2] or f"{words[0]} & {words[2]}" in text or _FIRM.match(text, second.end):
        return True
    return bool(re.search(_AS_ONE.format(pair=re.escape(pair)), text))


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
    if name.kind == PLACE and (body := _before(_BODY, text, name.start)) and _is_territory(written):
        return Name(body.start(), name.end, ORGANISATION)
    return name._replace(kind=ORGANISATION) if written.split()[-1].lower() in BODIES else name


def _before(pattern: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, end - _LOOK_BACK), end)
