"""The names of institutions: those that many places use, and the parts that may be left out."""

import re

from ontokit.corpus.language import word_set

# A name that ends in one of these is an organisation's, even if it begins with a place's.
BODIES = word_set(
    "army assembly cabinet commission committee congress council court force forces government "
    "guard ministry navy parliament party police senate"
)
# Every town has these, and the words before one say which is meant.
SITES = word_set(
    "airport avenue boulevard bridge center centre church college county district drive hall "
    "highway hospital hotel jail lane library mosque park prison road school square station street"
)
_OTHERS = word_set(
    "of the and air appeal appeals armed bank board central chamber coast company constitutional "
    "defence defense democratic department deputies directors education election electoral federal "
    "finance foreign health high house interior justice league legislative military national "
    "office representatives security state supreme university"
)
_WORDS = BODIES | SITES | _OTHERS

LEGAL_FORM = re.compile(r",? (?:Inc|Corp|Corporation|Co|Ltd|LLC|[Pp]lc|PLC|AG|SA|SpA|GmbH)\.?$")
# What needs no spelling out in any document.
INITIALS = {
    "US": "United States",
    "USA": "United States",
    "UK": "United Kingdom",
    "UAE": "United Arab Emirates",
    "UN": "United Nations",
    "EU": "European Union",
}


def is_generic(name: str) -> bool:
    """Whether a name says what kind of institution it is, and not whose.

    >>> is_generic("Ministry of Defence"), is_generic("Supreme Court of Spain")
    (True, False)
    """
    return _WORDS.issuperset(name.lower().split())
