"""How many a noun phrase says there are: "at least 12", "two dozen", "a man and two children"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ontokit.corpus import Span
from ontokit.corpus.institutions import BODIES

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
_COUPLE = re.compile(r"(?:an?|the) (?:[\w-]+ ){0,2}couple(?:$| (?:in|from|aged)\b)")
_NOT_ONE = re.compile(
    r"\b(?:of|few|several|couple|pair|family|group|crowd|crew|gang|team|convoy|patrol|unit|mob"
    r"|number|majority|third|quarter|dozen|hundred|thousand|million|further|total|estimated)\b"
)
_PARTS = re.compile(r"(?<!hundred)(?<!thousand),? and |, ")
_RANGE = re.compile(rf"between ({_NUMBER}) and ")
# A bare number after a comma is an age: "a teacher, 34", "two men, aged 20 and 30".
_AGES = re.compile(r"(?:,|,? aged?) \d{1,3}(?:(?:,| and| to) \d{1,3})*(?=,|$| and )")
_PREPOSITION = re.compile(r" (?:of|in|at|on|from|for|with|near|between|to) ")
_OWN_ITEM = re.compile(r"(?:the|an?|his|her|its|their|some|more|others?)\b|\d")
_DETAIL = re.compile(r",? (?:including|among them|(?<=, )\w+ of (?:them|whom))\b|\(")
_UNCOUNTED = re.compile(r"\b(?:dozens|scores|hundreds|thousands|several|many|numerous)\b")
# In a list, these are one each: "12 passengers and the driver".
_ONE_MORE = re.compile(r"(?:the|his|her|its|their) \w+(?<!s)(?<!men)(?<!ren)(?<!ed)")
_SEVERAL = re.compile(r"\b(?:people|staff|rest|other|dead|personnel|delegation|entourage)$")
# What follows only divides them: "five people, three men and two women".
_TOTAL = re.compile(r"\b(?:people|persons|others|victims|hostages)(?=, )")
_TOLL = re.compile(
    r"\b(?:to|(?:stands|stood) at|(?:is|was)(?: now)?(?: at)?"
    r"|(?:reach|pass|surpass|exceed|top+)(?:e?s|ed)?) "
    rf"(?P<toll>(?:(?:{_HEDGE}) )*{_NUMBER})\b(?![%:-]| of the )"
)
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")


def count_of(phrase: str, people: Sequence[str] = ()) -> int | None:
    """The sum of what the parts of `phrase` state. Money, measures and ages are no counts.

    Each of the `people` named in it is one. A list with an uncounted item has no count.
    """
    text = _DETAIL.split(" ".join(phrase.lower().split()), maxsplit=1)[0]
    text = _AGES.sub("", _RANGE.sub(r"\1 to ", text)).rstrip(",")
    first, *others = parts = _PARTS.split(text)
    total = _count(first)
    if not others or (total and _TOTAL.search(text, 0, len(first) + 2)):
        return total
    if _UNCOUNTED.search(text):
        return None
    counts = [_count(part) for part in parts]
    if " and " not in text:  # Commas alone may only describe: "a man, who was unarmed".
        return sum(filter(None, counts)) or None
    names = tuple(" ".join(name.lower().split()) for name in people)
    named = [part.endswith(names) and not _PREPOSITION.search(part) for part in parts]
    if total and total == sum(named[1:]) == len(others) and text.startswith(",", len(first)):
        return total  # "two men, Tom Lee and Bob Roe"
    if not any([*counts, *named]) or _may_describe(text, parts, named):
        return None
    items = [
        n or int(one or _is_one_more(p)) for n, one, p in zip(counts, named, parts, strict=True)
    ]
    if all(items):
        return sum(items)
    # The first number may cover them all: "20 men and women", "a ban on cars and vans".
    is_shared = not any(items[1:]) and not any(map(_OWN_ITEM.match, others))
    return total if total and is_shared and (total > 1 or _PREPOSITION.search(first)) else None


def _may_describe(text: str, parts: Sequence[str], named: Sequence[bool]) -> bool:
    """Whether a name and the words beside it may be one person: "Ann Lee, a nurse, and a boy"."""
    pairs = zip(pairwise(parts), pairwise(named), strict=True)
    return any(one != other and f"{a}, {b}" in text for (a, b), (one, other) in pairs)


def toll_in(text: str, start: int, end: int) -> Span | None:
    """The number in "has risen to at least 31", or in "stands at 31"."""
    found = _TOLL.search(text, start, end)
    return found.span("toll") if found and not _MEASURE.match(text, found.end()) else None


def _is_one_more(part: str) -> bool:
    if not _ONE_MORE.fullmatch(part) or part.split()[-1] in BODIES:
        return False
    return not (_SEVERAL.search(part) or _NOT_ONE.search(part))


def _count(part: str) -> int | None:
    if not (found := _COUNTED.fullmatch(part)):
        if _BOTH.match(part) or _COUPLE.match(part):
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
