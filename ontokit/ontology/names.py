"""When two spellings are one name."""

import re
from functools import lru_cache
from unicodedata import normalize

# Only the accents of Latin, Greek and Cyrillic letters: in other scripts, marks are vowels.
_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans("øłđħ\u0131\u2018\u2019\u02bb\u02bc", "oldhi''''")
_BETWEEN_INITIALS = re.compile(r"(?<=\b[^\W\d])\. ?(?=[^\W\d]\b)")
_SEPARATOR = re.compile(r"(?:[\s_,\u2010-\u2015-]|\.(?!\d))+")


@lru_cache(maxsize=2**14)
def name_key(name: str) -> str:
    """A name without regard to case, accents, dots, commas, hyphens and a leading "the".

    >>> name_key("the U.S."), name_key("São Tomé"), name_key("al-Qaeda")
    ('us', 'sao tome', 'al qaeda')
    """
    plain = _ACCENT.sub("", normalize("NFKD", name).casefold()).translate(_PLAIN)
    return _SEPARATOR.sub(" ", _BETWEEN_INITIALS.sub("", plain)).strip().removeprefix("the ")
