"""What the small words around a trigger say of it: "a second blast", "after the blast"."""

import re

import msgspec

from ontokit.corpus import Event
from ontokit.corpus.tense import Form, form_of, lent_form

_DETERMINER = re.compile(r"\b(?:(the|this|that|these|its|his|her|their|s)|an?)\s+(?:\w+\s+)?$")
_ORDINAL = re.compile(
    r"\b(first|second|third|fourth|fifth|sixth|\d+(?:st|nd|rd|th)"
    r"|another|more|new|additional|further|fresh|again)(?:\s+[\w-]+){0,2}\s*$"
)
_REFERENCE = re.compile(
    r"\b(?:after|following|since|amid|despite|over|for|from|connection|response|retaliation"
    r"|yesterday|last|ongoing|suspect\w*|that|which|who)\b[^,.]*$"
)
_REACH = 50  # characters before the trigger


class Phrasing(msgspec.Struct, frozen=True, array_like=True, gc=False):
    form: Form
    definite: bool | None  # True after "the" or the like, and False after "a"
    ordinal: str | None  # a word such as "second" or "another", which sets it apart from others
    refers_back: bool  # as in "arrested over the attack", where the attack is not the news
    is_toll: bool


def phrasing_of(lower: str, event: Event, sentence_start: int) -> Phrasing:
    """`lower` is the text, as `lowered` gives it."""
    if (form := form_of(lower, event)) is Form.NOUN:
        form = lent_form(lower, event)
    before = max(sentence_start, event.start - _REACH), event.start
    determiner, ordinal = _DETERMINER.search(lower, *before), _ORDINAL.search(lower, *before)
    return Phrasing(
        form=form,
        definite=bool(determiner[1]) if determiner else None,
        ordinal=ordinal[1] if ordinal else None,
        refers_back=bool(_REFERENCE.search(lower, *before)),
        is_toll=lower.startswith(" toll", event.end),
    )
