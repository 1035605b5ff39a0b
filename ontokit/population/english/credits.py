"""Finds what an outlet prints around a story: its dateline, bylines, credits and contact details.

Scraped text often runs these into a sentence, where the model may take them for participants.
"""

import re

from ontokit.corpus import Span

# "KABUL, March 20 - " or "Kabul (AP) - ", perhaps after a headline.
_DATELINE = re.compile(
    r"(?:^|(?<=\n)|(?<=[.!?] ))"
    r"(?:[A-Z][A-Z.' -]{2,30}(?:, [\w. ]{2,30}){0,3}|(?:[A-Z][\w.,' -]{2,60})?\([A-Z][\w .]+\):?)"
    r" ?(?:[—–]|--|- |(?<=\):)|(?<=\(AP\) )|(?<=\(AFP\) )|(?<=\(Reuters\) )) *(?=[A-Z\d\"“])"
)
_DATELINE_WITHIN = 400  # characters

_WORD = r"[A-Z][\w.'’-]{0,30}"
_EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_AGENCY = r"(?:AP|AFP|AAP|EPA|PA|PTI|Reuters|REUTERS|Getty(?: Images)?|Xinhua|Bloomberg)"
_JOB = r"(?:(?i:staff (?:writer|reporter))|Writer|Reporter|Correspondent)"
# "By March Russia had left" is no byline, so a job, an agency or an address must follow the name.
_BYLINE = (
    rf"B(?<![A-Za-z] B)[yY] (?!\w+day\b){_WORD}(?:(?: and|,| [/|–-])? {_WORD}){{1,8}}?"
    rf"(?:,| [/|–-])? (?:{_JOB}s?|Associated Press(?! W)|{_EMAIL})"
)
# Or else the name opens its line, and a sentence plainly starts after it.
_BARE_BYLINE = (
    r"(?m:^)B[yY] (?!\w+day|Christmas|Easter|(?:January|February|March|April|May|June|July|August"
    rf"|September|October|November|December)\b){_WORD}(?: (?!(?:An?|The) ){_WORD}){{1,2}}?"
    r"(?= (?:An?|The) [a-z\d]|\r?\n)"
)
_PICTURE = r"(?:Photo(?:graph)?|PHOTO|Picture|Image|Credit)"
_CREDIT = re.compile(
    rf"(?:{_BYLINE}|{_BARE_BYLINE}"
    rf"|{_PICTURE}(?: [Cc]redit)?(?::| by) {_AGENCY}(?:/{_AGENCY})*)\b\s*"
    rf"|\((?:{_AGENCY} )?{_PICTURE}[:/][^()]{{1,80}}\)\s*"
)
_CONTACT = re.compile(
    r"(?<![\w.,-])(?:"
    r"(?:\+?1[ -])?(?:\(\d{3}\) ?|\d{3}[-.] ?)\d{3}[-.]\d{4}|(?P<local>\d{3}-\d\d(?!00)\d\d)"
    r"|\+\(?\d[\d ()-]{7,16}\d|\(?0\d{2,4}\)? \d{3,4} ?\d{3,4}"
    rf"|{_EMAIL}|(?:https?://|www\.)\S*\w)(?![\d-])"
)
# With no area code, a number may be a range, as in "850-1250 people". It is read as a range if it
# ends in two zeros, or if none of these words is near.
_CALLING = re.compile(r"\b(?:call|calling|contact|dial|(?:tele)?phone|be reached)\b", re.I)
_MAY_BE_CONTACT = re.compile(r"\d{3}|@|www|http")
_LONGEST_CONTACT = 80  # characters


def credits_of(text: str) -> list[Span]:
    """The dateline, the bylines and the pictures' credits."""
    found = [_DATELINE.search(text, 0, _DATELINE_WITHIN), *_CREDIT.finditer(text)]
    return sorted(each.span() for each in found if each)


def contacts_near(text: str, start: int, end: int) -> list[Span]:
    """The phone numbers, and the mail and web addresses, that a span may touch."""
    if not _MAY_BE_CONTACT.search(text, start, end):
        return []
    around = max(0, start - _LONGEST_CONTACT), end + _LONGEST_CONTACT
    found = _CONTACT.finditer(text, *around)
    return [each.span() for each in found if not each["local"] or _CALLING.search(text, *around)]


def clear_of(spans: list[Span], start: int, end: int) -> Span:
    """The first part of a span that is in none of the sorted `spans`. It may be empty."""
    for first, last in spans:
        if first <= start < last:
            start = last
        elif start < first < end:
            end = first
    return start, max(start, end)
