"""The time at which something is said, named or counted, which is not the time of what is told."""

import re

from ontokit.corpus.clauses import REPORTING

_SAYS = "|".join(sorted(REPORTING))
_NAMES = "named|identified"
_ON = r" (?:on |late |early )*$"
_RISES = (
    r"rose|rise[sn]|gr[eo]w[sn]?|st(?:ood|ands)|(?:climb|jump|reach|mount|soar)(?:e?s|ed)"
    r"|(?:increas|doubl|rais|revis)e[sd]|(?:pass|surpass|topp|lower)ed"
)
_BEFORE = [
    re.compile(rf"\b(?P<verb>{_SAYS})(?: (?:in|at) an?(?: \w+){{1,2}}?)?{_ON}"),
    re.compile(rf"\b(?P<verb>told|tells)(?: the)? \w+{_ON}"),
    re.compile(rf"\b(?P<verb>{_NAMES})(?: (?!\w+ed\b|who\b)\w+){{0,2}}{_ON}"),
    re.compile(
        rf"\b(?:toll|death count|number of)\b[^;]{{0,100}} (?P<verb>{_RISES})"
        rf"(?: (?:to|at|by|past|above|over|least|more|than|nearly|\d[\d,]*|people|dead))*{_ON}"
    ),
]
_AFTER = re.compile(rf" (?:\w+ly )?(?P<verb>{_SAYS}|{_NAMES})\b")
_FRONTED = re.compile(r"(?:^|\n|[.!?] )on $")
_AFTER_SUBJECT = re.compile(rf",? (?:\w+ ){{1,3}}(?P<verb>{_SAYS}|{_NAMES})\b")
_REACH = 150  # characters


def reporting_verb(lower: str, start: int, end: int) -> int | None:
    """Where the verb starts, if a span is its time: "said on Monday", "on Monday named"."""
    for pattern in _BEFORE:
        if found := pattern.search(lower, max(0, start - _REACH), start):
            return found.start("verb")
    is_fronted = _FRONTED.search(lower, max(0, start - 5), start)
    found = (_AFTER_SUBJECT if is_fronted else _AFTER).match(lower, end)
    return found.start("verb") if found else None
