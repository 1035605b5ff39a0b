"""Whether a class's examples use a known type's name as its head does."""

import re
from typing import NamedTuple

import numpy as np

from ontokit.model.encoding import encode
from ontokit.model.pieces import Pieces
from ontokit.ontology import EventType
from ontokit.population.known_types.catalogue import Catalogue
from ontokit.stems import stems

# Far below any threshold, so that a head that only hesitates is not taken to refuse.
_REFUSED = 0.1


class _Span(NamedTuple):
    start: int
    end: int


def refused_example(type: EventType, column: int, catalogue: Catalogue) -> str | None:
    """An example that the head refuses, if it refuses half of those that use its type's name.

    An example with any other trigger says nothing, since it may be there to teach that word.
    """
    (name,) = stems([catalogue.types[column].label])
    uses = {each: spans for each in type.examples if (spans := _uses(each, name))}
    if not uses:
        return None
    backend = catalogue.backend
    # A space in place of each bracket leaves the offsets as they are.
    pieces = Pieces([re.sub(r"[][]", " ", each) for each in uses], backend.tokenizer)
    positions = [
        np.concatenate([pieces.words(number, span) for span in spans])
        for number, spans in enumerate(uses.values())
    ]
    read = encode(backend, pieces, np.inf, np.concatenate(positions), vectors=False)
    refused = [
        example
        for example, at in zip(uses, positions, strict=True)
        if read.scores[read.rows(at), column].max(initial=0) < _REFUSED
    ]
    return refused[0] if 2 * len(refused) >= len(uses) else None


def _uses(example: str, name: str) -> list[_Span]:
    """Where the example has the stem `name`: between its brackets, if it has any."""
    words = list(re.finditer(r"\w+(?=[^][]*\])" if "[" in example else r"\w+", example))
    found = zip(words, stems([word[0] for word in words]), strict=True)
    return [_Span(*word.span()) for word, stem in found if stem == name]
