"""Finds the name in an agent or a patient where the tagger saw none."""

import re

from ontokit.corpus.institutions import is_generic
from ontokit.corpus.language import word_set
from ontokit.corpus.people import as_title
from ontokit.corpus.records import ORGANISATION
from ontokit.model.roles import Name
from ontokit.population.entities.short_names import Names
from ontokit.population.places.proper_names import is_ordinary
from ontokit.population.places.senses import senses

# "Hamas militants" act for Hamas, whereas "Walmart shoppers" are not Walmart.
ACTING_FOR = re.compile(
    r"(?:['’]s)? (?:militants?|fighters?|forces|troops|gunmen|rebels|insurgents|militias?"
    r"|militiamen|jihadists|guerrillas|agents|soldiers|warplanes)"
)
_WORD = r"(?:[ae]l-)?[A-Z]\w+(?:-[A-Z]\w+)*"
_PHRASE = re.compile(
    r"(?P<article>[Tt]he )?(?:[\w-]+ed )?"  # "suspected", "Iran-backed"
    rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}})(?P<members>{ACTING_FOR.pattern})?"
)
# Words for a people, a faith or a cause have capitals too. The gazetteer has those for countries.
_ADJECTIVE = re.compile(
    r"(?:Pro|Anti|Ex|Non)-.*|.*[a-z](?:ist|ish|ese|ian|ican|ic|ite|ary|phone|ed|ing|ern|m[ae]n)"
)
_PEOPLES = word_set(
    "alawi amhara arab baloch bedouin berber druze fulani hindu hutu kurd muslim oromo pashtun "
    "rohingya serb shia sikh sunni tamil tuareg tutsi uighur uyghur"
)
_IN_HEADLINE = re.compile(r" [A-Z]")


def missed_name(text: str, start: int, end: int, names: Names) -> Name | None:
    """The name that a span is, or that its people act for: "the Taliban", "Houthi rebels"."""
    if not (found := _PHRASE.fullmatch(text, start, end)):
        return None
    written = found["name"]
    if (kind := names.kind_of(written)) and not is_ordinary(written.title()):
        return Name(*found.span("name"), kind)
    if _IN_HEADLINE.match(text, end):
        return None
    # With neither "the" nor members, a word may be a surname, or only the start of a sentence.
    is_acronym = written.isupper() and " " not in written
    if (found["members"] or found["article"]) and (is_acronym or _is_proper(written)):
        return Name(*found.span("name"), kind or ORGANISATION)
    return None


def _is_proper(written: str) -> bool:
    """Whether the words are not common ones, and name no place, people or office."""
    words = [word.removesuffix("s") for word in written.split()]
    if words[-1].isupper() and written.endswith("s"):  # "the MPs"
        return False
    if is_ordinary(written) or is_generic(written) or senses(written) or senses(" ".join(words)):
        return False
    return not any(
        _ADJECTIVE.fullmatch(word) or word.lower() in _PEOPLES or as_title(word) for word in words
    )
