"""Tells, from a sample of its commonest words, when a text is plainly not English."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that hold English together, and carry no topic.
ENGLISH = word_set(
    "the a an of and or but to in on at by for from with as into after that this these those "
    "is are was were be been has have had it its he she they we you his her their our not "
    "which who when there will would"
)
# The same for other languages in Latin letters, without those that are English words too.
_FOREIGN = word_set(
    "der das und ist nicht ein eine einen dem den des mit von zu im auf für wurde sich nach "
    "le la les et une du est dans pour qui que au aux sur pas avec été ont il elle de en un "
    "el los las y una del por con se su para fue más es al lo di che è della nel gli sono "
    "os em um uma não foi da dos na com het een van niet zijn op werd voor och att det är på "
    "som av og til ikke er się nie jest że w z je ve bir bu için ile yang dan dari untuk ini "
    "ja oli että ei și în cu az és hogy"
)
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
_SAMPLE = 400


def is_foreign(text: str) -> bool:
    """Short, mixed and doubtful texts get the benefit of the doubt."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    return _foreign(text[middle : middle + _SAMPLE]) and _foreign(text[: 5 * _SAMPLE])


def _foreign(sample: str) -> bool:
    words = _WORD.findall(sample.lower())
    english = len(ENGLISH.intersection(words))
    if english > 4:
        return False
    if 2 * len(_OTHER_SCRIPT.findall(sample)) > max(sum(map(len, words)), 8):
        return True
    accented = sum(not word.isascii() for word in words)
    foreign = len(_FOREIGN.intersection(words))
    if accented > len(words) / 8:
        foreign += min(accented, 3)
    return foreign >= 2 + (2 * english if english > 1 else english)
