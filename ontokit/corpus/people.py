"""What goes before a surname: titles and particles."""

from ontokit.corpus.language import word_set

_ABBREVIATED = """
capt:captain cllr:councillor cmdr:commander col:colonel cpl:corporal det:detective gen:general
gov:governor insp:inspector lt:lieutenant maj:major pc:constable prof:professor rep:representative
rev:reverend sen:senator sgt:sergeant supt:superintendent
"""
_IN_FULL = dict(pair.split(":") for pair in _ABBREVIATED.split())
MEN, WOMEN = word_set("mr sir lord"), word_set("mrs ms miss lady")
# A paper may give one of these to anyone whom it has introduced without it.
COURTESIES = MEN | WOMEN | {"dr", "professor"}
_TITLES = COURTESIES.union(
    _IN_FULL.values(),
    word_set(
        "admiral agent ambassador archbishop bishop cardinal chairman chancellor chief coach "
        "commissioner congressman congresswoman deputy director emperor father imam judge justice "
        "king marshal mayor minister nurse officer pastor pope premier president prince princess "
        "prosecutor queen rabbi secretary sheikh sheriff speaker sultan trooper"
    ),
)
_PARTICLES = word_set(
    "abu al bin bint da das de del della den der di dos du el ibn la las le los st ten ter van von"
)


def as_title(word: str) -> str | None:
    """The one spelling of a title, or None for any other word.

    >>> as_title("Sgt."), as_title("sergeant"), as_title("Ann")
    ('sergeant', 'sergeant', None)
    """
    word = word.lower().rstrip(".")
    return word if word in _TITLES else _IN_FULL.get(word)


def is_surname(name: str) -> bool:
    """Whether it is one word, apart from titles and particles.

    >>> is_surname("Van der Bellen"), is_surname("Officer Miller"), is_surname("Ann King")
    (True, True, False)
    """
    return all(
        word.islower() or word.lower().rstrip(".") in _PARTICLES or as_title(word)
        for word in name.split()[:-1]
    )
