"""The part of a comment that defines its class, as opposed to notes, examples and rules."""

import re
from itertools import takewhile

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Za-z]\.)(?<!\betc\.)\s+(?=[^a-z])")
_HEADING = re.compile(r"\s(?=(?:Examples?|Notes?|Rules?|Source|TODO|FIXME|[A-Z]{4,}) ?\d*:)")
_ASIDE = re.compile(
    r"""\W*(
        note\b | n\.?b\b | to[ -]?do\b | fixme\b | tbd\b | editor(ial|'s|s'?)?\ (note|comment)
      | examples?\b | for\ (example|instance)\b | e\.g\b | see\b | cf\b | https?:
      | (source|rules?|status|author|creator|editor|references?|version)\ ?\d*:
      | deprecated\b | obsolete\b | copyright\b | (auto-?)?generated\b
      | (added|created|changed|modified|renamed|moved|merged|imported|reviewed|taken)
        \ (by|on|in|from|to|after)\b
      | (i|we|should|do\ not|don't|needs?\ to|maybe)\b
      | this\ (class|term|concept)\ (is\ (not|no|deprecated)|was|has\ been|should|needs|may|will)\b
      | \d{4}-\d\d | .*\?$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# These say where the class is in another scheme. They often come before its definition.
_REFERENCE = re.compile(
    r"""\W*(
        (?i: (this\ (class\ |term\ |concept\ )?)? (is\ )?
            (correspond(s|ing)|equivalent|identical|same|maps|mapped|aligned|adapted|derived)
            \ (to|as|from|with)\b
        ) .* ([A-Z]{2}|\d|\ [A-Z]|\w:\w)  # It names the scheme.
      | (\S+\ ){0,3} (?i:code|id|identifier|section|article|category|no\.) :?\ \S*[A-Z\d]\S*$
      | (?!(An?|The)\ ) (\S+\ )? [A-Z]{2}\S*(:|\ (\S+\ )?) [A-Z]?\d\S*$  # As in "ICD-10: X85".
    )""",
    re.VERBOSE,
)
# "The subclass of Motion where" is said of the class, and not of its events.
_PREAMBLE = re.compile(
    r"^(the|an?) (sub-?)?class of \w+ (where|were|in which) |^def(inition)?: *", re.IGNORECASE
)
_MOST_SENTENCES = 2


def defining_part(comment: str) -> str:
    """The comment's first sentences, up to any that is an aside, and without cross-references.

    >>> defining_part("The subclass of Motion where a thing falls. Note that it may be pushed.")
    'a thing falls.'
    >>> defining_part("TODO: merge with Fall")
    ''
    """
    parts = (part for each in _SENTENCE_END.split(comment) for part in _HEADING.split(each))
    said = takewhile(lambda part: not _ASIDE.match(part), parts)
    defining = [part for part in said if not _REFERENCE.match(part)]
    return _PREAMBLE.sub("", " ".join(defining[:_MOST_SENTENCES]))
