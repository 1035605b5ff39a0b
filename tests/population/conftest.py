import random
from dataclasses import replace

import pytest

from ontokit import Populator

SENTENCES = (
    "The army attacked the town and killed {} people.",
    "Police arrested {} men after the riot.",
    "A storm destroyed {} houses, and the families fled.",
    "She married him in 19{}, before the war began.",
    "The rebels surrendered {} days later.",
    "There are {} chairs in the hall.",
)


@pytest.fixture(scope="session")
def populator():
    """The shipped model."""
    return Populator()


@pytest.fixture(scope="session")
def stories():
    """Makes records of a few sentences each, which differ with the seed."""

    def make(count, seed=0):
        rng = random.Random(seed)
        texts = (
            " ".join(each.format(rng.randint(10, 99)) for each in rng.sample(SENTENCES, 3))
            for _ in range(count)
        )
        return [{"id": f"d{number}", "text": text} for number, text in enumerate(texts)]

    return make


@pytest.fixture(scope="session")
def counting():
    """Makes a stage that notes on each event how often its trigger occurs in the whole text."""

    # A class of this function's own, which Ray pickles with its code.
    class Counting:
        def __init__(self, id="counts"):
            self.id = id

        def apply(self, document):
            def counted(event):
                counts = (event.extra or {}).get("counts", [])
                return replace(
                    event, extra={"counts": [*counts, document.text.count(event.trigger)]}
                )

            return replace(document, events=tuple(map(counted, document.events)))

    return Counting
