"""How many a noun phrase says there are: "at least 12", "two dozen", "a man and two children"."""

import re
from collections.abc import Sequence

from ontokit.corpus import Span

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
TENS = {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | TENS
_SMALL = NUMBER_WORDS | {"zero": 0}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5}
_SCALES |= {"million": 10**6, "billion": 10**9}

_SMALL_WORD, _SCALE = "|".join(sorted(_SMALL, key=len, reverse=True)), "|".join(_SCALES)
_DIGITS = r"[0-9]{1,3}(?:[, \u00a0\u202f][0-9]{3}){1,3}|[0-9]{1,12}(?:\.[0-9]{1,3})?"
_NUMBER = (
    rf"(?:{_DIGITS}|{_SMALL_WORD}|(?:half[ -]a|a[ -]half|an?)(?=[ -](?:{_SCALE}))|{_SCALE})"
    rf"(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)) and )(?:{_SMALL_WORD}|{_SCALE})\b){{0,8}}"
)
_HEDGE = (
    "at least|at most|more than|fewer than|less than|as many as|up to|close to|over|about|around"
    "|nearly|almost|some|roughly|approximately|an estimated|a further|an additional|a total of"
    "|a record|another|all|only|just|the|other|remaining|between|his|her|its|their|these|those"
    r"|least|total of|last|first|an? (?:\w+ )?(?:group|family|crew|gang|team|crowd) of"
)
# Of a range, the lower end is the one that is sure.
_COUNTED = re.compile(
    rf"(?P<hedge>(?:(?:{_HEDGE}) )*)(?P<number>{_NUMBER})"
    rf"(?:(?: to | or |[-–]| and )(?P<upper>{_NUMBER}))?(?:\+|-plus|-odd)?(?= |$)(?P<rest>.*)"
)
_MEASURE = re.compile(
    r" (?:\w+ )?(?:%|per ?cent|percentage|dollars?|euros?|pounds?|yen|yuan|rupees?|usd|tons?"
    r"|tonnes?|kg|kilo\w*|grams?|km|miles?|met(?:re|er)s?|feet|acres?|hectares?|barrels?"
    r"|lit(?:re|er)s?|gallons?|points?|years?|months?|weeks?|days?|hours?|minutes?|magnitude|[ap]\.m)\b"
)
# "A man", "another", "the 20-year-old driver"
_ONE = re.compile(r"an? |another\b|(?:\S+ ){0,3}\w+[ -](?:year|month)[ -]old\b(?!.*(?:s|men|ren)$)")
_BOTH = re.compile(r"both(?:$| (?:[\w-]+ )?\w+(?:s|men|ren|ple)$)")
_NOT_ONE = re.compile(
    r"\b(?:of|few|several|couple|pair|family|group|crowd|crew|gang|team|convoy|patrol|unit|mob"
    r"|number|majority|third|quarter|dozen|hundred|thousand|million|further|total|estimated)\b"
)
_PARTS = re.compile(r"(?<!hundred)(?<!thousand),? and |, ")
_RANGE = re.compile(rf"between ({_NUMBER}) and ")
_DETAIL = re.compile(r",? (?:including|among them|(?<=, )\w+ of (?:them|whom))\b|\(")
_UNCOUNTED = re.compile(r"\b(?:dozens|scores|hundreds|thousands|several|many|numerous)\b")
# In a list, these are one each: "12 passengers and the driver".
_ONE_MORE = re.compile(r"(?:the|his|her|its|their) \w+(?<!s)(?<!men)(?<!ren)(?<!ed)")
_SEVERAL = re.compile(r"\b(?:people|police|crew|staff|family|rest|other|dead|personnel)$")
# What follows only divides them: "five people, three men and two women".
_TOTAL = re.compile(r"\b(?:people|persons|others|victims|hostages)(?=, )")
_TOLL = re.compile(
    r"\b(?:to|(?:stands|stood) at|(?:is|was)(?: now)?(?: at)?"
    r"|(?:reach|pass|surpass|exceed|top+)(?:e?s|ed)?) "
    rf"(?P<toll>(?:(?:{_HEDGE}) )*{_NUMBER})\b(?![%:-]| of the )"
)
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")


def count_of(phrase: str) -> int | None:
    """The sum of what the parts of `phrase` state. Money, measures and ages are no counts."""
    text = _DETAIL.split(" ".join(phrase.lower().split()), maxsplit=1)[0]
    first, *others = _PARTS.split(_RANGE.sub(r"\1 to ", text))
    # A bare number after a comma is an age: "a teacher, 34".
    others = [part for part in others if not part.strip(",").isdigit()]
    total = _count(first)
    if not others or (total and _TOTAL.search(text, 0, len(first) + 2)):
        return total
    counts = {part: _count(part) for part in (first, *others)}
    if not any(counts.values()) or _UNCOUNTED.search(text):
        return None
    return sum(counts[part] or _is_one_more(part) for part in (first, *others))


def toll_in(text: str, start: int, end: int) -> Span | None:
    """The number in "has risen to at least 31", or in "stands at 31"."""
    found = _TOLL.search(text, start, end)
    return found.span("toll") if found and not _MEASURE.match(text, found.end()) else None


def _is_one_more(part: str) -> bool:
    return bool(_ONE_MORE.fullmatch(part)) and not _SEVERAL.search(part)


def _count(part: str) -> int | None:
    if not (found := _COUNTED.fullmatch(part)):
        if _BOTH.match(part):
            return 2
        return 1 if _ONE.match(part) and not _NOT_ONE.search(part) else None
    number, rest = found["number"], found["rest"]
    is_year = _YEAR.fullmatch(number) and (found["hedge"] == "the " or not _is_plural(rest))
    if is_year or _MEASURE.match(rest):
        return None
    words = re.split(r"[ -]", re.sub(r"(?<=[0-9])[, ](?=[0-9])", "", number))
    if found["upper"] and words[-1] not in _SCALES:  # "two to three million"
        words += [word for word in found["upper"].split()[-1:] if word in _SCALES]
    value = round(_value(words), 3)
    return int(value) if value == int(value) else None


def _is_plural(rest: str) -> bool:
    return not rest or rest.endswith(("s", "people", "men", "children"))


def _value(words: Sequence[str]) -> float:
    total = current = 0.0
    for word in words:
        if word in _SCALES:
            current = (current or 1) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, current = total + current, 0
        elif word not in ("a", "an", "and"):
            current += 0.5 if word == "half" else _SMALL[word] if word in _SMALL else float(word)
    return total + current
