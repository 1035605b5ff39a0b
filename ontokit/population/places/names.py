"""The kinds of places and of their names, and the key under which a name is looked up."""

import re
from enum import IntEnum
from hashlib import blake2b

from ontokit.ontology.names import name_key

ENGLISH = ("AU", "CA", "GB", "IE", "NZ", "US")  # The countries whose own news is in English.


class Level(IntEnum):
    CONTINENT = 0
    COUNTRY = 1
    REGION = 2  # a country's first division: a state or a province
    COUNTY = 3  # any smaller division
    TOWN = 4


class Form(IntEnum):
    """How a name belongs to a place. If a place has it in two ways, the first counts."""

    USUAL = 0  # listed in place_names.tsv
    ADJECTIVE = 1  # "Syrian"
    PART = 2  # "Darfur", for Sudan
    MAIN = 3
    SHORT = 4  # "Laurel", for Laurel County
    ALIAS = 5  # a former name, another spelling, or the name in another language
    POSTAL = 6  # "OR", which is Oregon only after a town


_APOSTROPHES = re.compile("['ʿʾ`]")
_TRANSLITERATED = str.maketrans("āēīōūĀĒĪŌŪḩḨḑḐṟ", "aeiouAEIOUhHdDr")
_SHORTENED = {"saint": "st", "sainte": "ste", "mount": "mt", "fort": "ft"}
_LONGEST_INITIALS = 3


def key(name: str) -> str:
    """What the spellings of a name share: "St. Étienne" and "SAINT-ETIENNE" have one key."""
    if name.isalpha() and name.isascii() and len(name) > _LONGEST_INITIALS:
        return name.lower()
    initials = name.replace(".", "")
    if initials.isupper() and len(initials) <= _LONGEST_INITIALS:
        return initials  # "U.S." is not the village of Us.
    if name.endswith(".") and " " not in name:
        return name  # "Mass." is not a mass.
    first, space, rest = _APOSTROPHES.sub("", name_key(name)).partition(" ")
    return _SHORTENED.get(first, first) + space + rest


def unmarked(name: str) -> str:
    """Without the marks of scholarly transliteration, which English leaves out: Ḩalab, Bādghīs."""
    return name if name.isascii() else name.translate(_TRANSLITERATED)


def hashed(name: str) -> int:
    """The key in 64 bits: enough that no other word is ever taken for one of the names."""
    digest = blake2b(key(name).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)
