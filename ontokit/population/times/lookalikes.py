"""Words that only look like times: "2000 soldiers", "Theresa May", "USA Today", "the fall"."""

import re

from ontokit.corpus.language import ENGLISH, word_set
from ontokit.population.times.meanings import Expression, Named

_PREVIOUS = re.compile(r"([\w'.$£€#%]*)([^\w$£€#]{0,3})$")
_NEXT = re.compile(r"[ -]?([\w%]+)")
_PREPOSITIONS = word_set(
    "in on since during until till through throughout by before after from between of for to into "
    "and or circa"
)
_DETERMINERS = word_set("the a an his her its their our")
_MEASURE = re.compile(
    r"""%|(?:per|percent|points|votes|units|dollars|euros|pounds|tons|tonnes|acres|hectares|miles
    |feet|ft|m|km|kg|mph|meters|metres|kilomet\w+|square|million|billion|years|days|hours|hrs|times
    |strong|more|[ecmp][sd]t|bst|cet)$""",
    re.VERBOSE,
)
_COUNTED = re.compile(
    rf"""{_MEASURE.pattern}|(?:people|men|women|children|troops|soldiers|police|civilians|others
    |dead|personnel|staff|workers|jobs|employees|residents|passengers|students|protesters|refugees
    |homes|houses|cases|deaths|local)$""",
    re.VERBOSE,
)
_COLLECTIVE = word_set("police staff personnel local")
_SEASONAL = re.compile(r"\b(?:in|during|over|until|since|by|through|of) (?:the )?$")
_SPORT = re.compile(r"\b(?:game|touchdown|yard|scor(?:e|ed|ing)|goal|quarterback|halftime)s?\b")
_IN_TITLES = word_set("Times Telegraph Mirror Live Football")  # "Saturday Night Live"
_NAMED_DAYS = word_set("black bloody good super cyber easter palm ash")


def is_lookalike(text: str, lower: str, expression: Expression, match: re.Match[str]) -> bool:
    """Judged by the neighbouring words. The groups of `match` tell which form it has."""
    start, end, meaning = expression
    parts = match.groupdict()
    previous, following = _neighbours(text, start, end)
    if previous.lower() in ("every", "each"):
        return True
    if "month" in parts:
        month = text[match.start("month") : match.end("month")]
        if parts.get("day") or parts["year"] or parts["which"]:
            return month in ("may", "march", "mar") and not parts["year"]
        return _is_no_month(month, previous.lower(), following, len(match[0]) > len(month) + 1)
    if parts.get("holiday") == "christmas" and not (parts["year"] or parts["pointer"]):
        return previous not in ("on", "at")
    if "season" in parts and not (parts["year"] or parts["which"]):
        if parts["pointer"]:
            return parts["pointer"] == "that" and parts["season"] in ("fall", "spring")
        seasonal = _SEASONAL.search(lower, max(0, start - 12), start)
        return not seasonal or following == "of" or _is_content(following)
    if "part" in parts and not (parts["year"] or parts["which"]):
        is_of_a_game = parts["part"] == "half" or _SPORT.search(
            lower, max(0, start - 200), end + 200
        )
        return bool(is_of_a_game) or following == "of"
    if "until" in parts and isinstance(meaning, Named) and match[0][0].isdigit():
        if parts["until"] and meaning.length > 1:
            return bool(_COUNTED.match(following.lower())) or previous in ("$", "£", "€")
        return _is_no_year(int(parts["year"]), previous, following)
    if "name" in parts and text[start].isupper():
        if parts["name"] == "today":
            return (
                previous[:1].isupper() and previous.lower() not in ENGLISH and "." not in previous
            )
        return previous.lower().strip("'") in _NAMED_DAYS or following in _IN_TITLES
    return False


def _neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """The word or the punctuation before a span, and the word after it."""
    before, after = _PREVIOUS.search(text, max(0, start - 24), start), _NEXT.match(text, end)
    word, marks = before.groups() if before else ("", "")
    return word if marks in ("", " ", "-") else marks.strip(), after[1] if after else ""


def _is_no_month(month: str, previous: str, following: str, is_modified: bool) -> bool:
    """For a month's name that has neither a day nor a year."""
    name = month.lower()
    if not month[0].isupper() or (len(name.rstrip(".")) == 3 and name != "may") or name == "sept":
        return True
    if is_modified or name not in ("march", "april", "may", "june", "august"):
        return False
    if following.istitle() and following.lower() not in ENGLISH:
        return True
    if previous in _DETERMINERS:
        return not _is_content(following)
    return previous not in _PREPOSITIONS and previous != "–"


def _is_no_year(number: int, previous: str, following: str) -> bool:
    if previous in ("In", "Since"):
        return False
    word = previous.lower()
    if _COUNTED.match(following.lower()):
        # No count stands in "a 2015 jobs report" or "the 2015 police sweep".
        is_compound = word in _DETERMINERS and following.lower() in _COLLECTIVE
        is_compound |= word in ("a", "an") and not _MEASURE.match(following.lower())
        return not (is_compound and 1900 < number < 2100 and number != 2000)
    if word == "at" or (word in ("around", "about") and number >= 2100):
        return not _is_content(following)  # "At 1930" is a time of day, but not "at 1930 prices".
    is_plural = _is_content(following) and following.islower() and following.endswith("s")
    if word in _DETERMINERS or word.endswith(("'s", "’s")):
        return is_plural and number % 100 == 0 and not following.endswith(("ions", "ings", "cks"))
    if word in ("in", "since", "during", "until", "before", "after", "year", "fiscal"):
        return is_plural and number % 100 == 0
    if word in _PREPOSITIONS or word in ("around", "about", "as"):
        return is_plural or (number < 1900 and number % 50 == 0)
    if previous.isalpha():  # After a name it is a model's number, as in "Windows 2000".
        return not previous.islower() or is_plural or number < 1900
    return previous not in ("(", ",", "", ".", ":") or is_plural


def _is_content(word: str) -> bool:
    return word.isalpha() and word.lower() not in ENGLISH
