"""The pattern of a run of capitalised words, with the small words that names have between them."""

import re
from functools import cache

from ontokit.corpus.place_names import own_names
from ontokit.population.places import words

# Every repetition is bounded, so that no text makes the search slow or a run long.
_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ɏḀ-ỿ]"
_SAINTS = r"S(?:t\.?|aint) [A-Z][a-z]{1,20}['’]s\b"  # "St. John's"
_INITIALS = r"(?:[A-Z]\.){1,4}(?:[A-Z]\b)?"
_ARTICLE = "(?:[ae][dlnrstz]-|d['’])?"  # "al-Bab"
_APOSTROPHE = r"['’‘ʻ](?![sS]\b)\w{1,40}"  # "Sana'a"
_HYPHEN = rf"(?:-[a-z]{{1,4}}){{0,2}}-{_CAPITAL}\w{{0,40}}"  # "Port-au-Prince"
_WORD = rf"{_ARTICLE}{_CAPITAL}[\w\u0300-\u036f]{{0,40}}+(?:{_APOSTROPHE}|{_HYPHEN}){{0,5}}"
# A line's end is a space only where a sentence goes on after it, as in wrapped text.
_SPACE = r"(?:[ \xa0]|(?<=[a-z])\r?\n(?=\w{1,40}[ ,.][ a-z]))"
_SMALL = "(?:of the|of|and the|and|upon|de la|de|del|d[aiou]|d[ao]s|la|al|el|es|ez) "
_DAY = r"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? \d"  # "Lagos April 4"
_LONGEST_TITLE = 4  # that is written with a full stop


@cache
def runs() -> re.Pattern[str]:
    states = (name for names, *_ in own_names().values() for name in names if name.endswith("."))
    titles = (f"{each.title()}." for each in words.TITLES if len(each) <= _LONGEST_TITLE)
    abbreviations = "|".join(map(re.escape, sorted({*states, *titles, "St.", "Mt.", "Ft."})))
    grammar = "|".join(sorted(f"{each.title()}|{each.upper()}" for each in words.GRAMMAR))
    word = f"(?:{_SAINTS}|{abbreviations}|{_INITIALS}|{_WORD})"
    gap = rf"(?:{_SPACE}(?:{_SMALL})?|['’]s )(?!(?:{grammar})\b(?![-.]\w)|{_DAY})"
    # The first test is quick, and rules out most of the text.
    return re.compile(rf"(?=[A-ZÀ-ỿ]|[ade].[-A-Z])(?<![\w@#/]){word}(?:{gap}{word}){{0,9}}")
