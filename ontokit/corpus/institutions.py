"""The names that many countries give to an institution of their own, such as "Supreme Court"."""

from ontokit.corpus.language import word_set

# A name that ends in one of these is an organisation's, even if it begins with a place's.
BODIES = word_set(
    "army assembly cabinet commission committee congress council court force forces government "
    "guard ministry navy parliament party police senate"
)
_WORDS = BODIES | word_set(
    "of the and air appeal appeals armed bank board central chamber coast company constitutional "
    "defence defense democratic department deputies directors district education election "
    "electoral federal finance foreign health high house interior justice league legislative "
    "military national office representatives security state supreme university"
)


def is_generic(name: str) -> bool:
    """Whether a name says what kind of institution it is, and not whose.

    >>> is_generic("Ministry of Defence"), is_generic("Supreme Court of Spain")
    (True, False)
    """
    return _WORDS.issuperset(name.lower().split())
