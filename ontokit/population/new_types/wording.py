"""Where each stem stands in what the ontology says of a type."""

import re
from collections import defaultdict
from enum import IntFlag, auto

from ontokit.population.english.background import LIGHT, is_content
from ontokit.population.new_types.descriptions import Description
from ontokit.stems import stems

_WORD = re.compile(r"[^\W_]+|\S")  # as the tokenizer splits them


class Part(IntFlag):
    LABEL = auto()  # the label's only word
    LAST = auto()  # "recall" in Product recall, and "collapse" in Collapse of a building
    EARLIER = auto()  # any other word of such a label
    SEED = auto()
    IN_SEED = auto()  # a word of a seed that has several
    DEFINITION = auto()
    MUTED = auto()  # never a trigger by itself, unless an example has it


GIVEN = Part.LABEL | Part.SEED
IN_LABEL = Part.LABEL | Part.LAST | Part.EARLIER


def parts(type: Description) -> dict[str, int]:
    """The `Part`s of each stem that has any."""
    found: dict[str, int] = defaultdict(int)

    def mark(words: list[str], part: Part) -> None:
        for stem in words:
            found[stem] |= part

    mark(content_stems(type.definition), Part.DEFINITION)
    for seed in type.seeds:
        is_word = len(_WORD.findall(seed)) == 1
        mark(
            stems([seed]) if is_word else content_stems(seed),
            Part.SEED if is_word else Part.IN_SEED,
        )
    general = content_stems(" ".join(type.inherited))
    if len(label := content_stems(type.label)) == 1:
        mark(label, Part.LABEL)
    else:
        last = content_stems(re.split(r"(?i) of ", type.label)[0])[-1:]
        mark(last, Part.LAST)
        mark([stem for stem in label if stem not in last], Part.EARLIER)
        general += [stem for stem in label if stem in LIGHT]
    mark([stem for stem in general if not found[stem] & GIVEN], Part.MUTED)
    return found


def phrases(type: Description, has_examples: bool) -> list[list[str]]:
    """The runs of stems that are the type's trigger wherever they are.

    Examples override the label: they may show that Gene expression's trigger is one word.
    """
    texts = type.seeds if has_examples or type.heads else (*type.seeds, type.label)
    runs = {tuple(stems(_WORD.findall(text))) for text in texts}
    return [list(run) for run in sorted(runs) if len(run) > 1]


def content_stems(text: str) -> list[str]:
    return stems(list(filter(is_content, _WORD.findall(text))))
