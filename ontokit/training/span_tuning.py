"""Tunes the thresholds of types whose triggers may have several words.

`tune` judges only a trigger's first word. But a network that has seen few records is unsure of the
words after it, and then a threshold that suits a large corpus cuts most triggers short.
"""

from dataclasses import replace

import numpy as np

from ontokit.evaluation import Score
from ontokit.model.config import Config, Inventory
from ontokit.model.encoding import Backend, encode
from ontokit.model.lexicon import Lexicon
from ontokit.population.triggers import TriggerDecoder
from ontokit.training.data.targets import Dataset
from ontokit.training.tuning import LEAST_EXAMPLES, smoothed_best

_CONTINUES = (0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6)
_THRESHOLDS = tuple(step / 20 for step in range(2, 19))


def tune_spans(backend: Backend, dev: Dataset, lexicon: Lexicon, first: int = 0) -> Config:
    """The config, with the best F1 of exact spans for the inventories from `first` on."""
    config = backend.config
    continued = dev.targets.sum(0)[len(config.types) : config.realis_columns.start]
    numbers = [n for n in range(first, len(continued)) if continued[n] >= LEAST_EXAMPLES]
    if not numbers:
        return config
    words = encode(backend, dev.pieces, _CONTINUES[0], vectors=False)
    words = lexicon.adjust(config, dev.pieces, words)
    inventories = list(config.inventories)

    def f1(number: int, tried: Inventory) -> float:
        changed = (*inventories[:number], tried, *inventories[number + 1 :])
        decoder = TriggerDecoder(replace(config, inventories=changed), tried.types)
        found = {
            (text, event.start, event.end, event.type)
            for text, own in enumerate(decoder.events(dev.pieces, words))
            for position, event in own
            if dev.known[position, number]
        }
        gold = {
            (text, event.start, event.end, event.type)
            for text, document in enumerate(dev.documents)
            for event in document.events
            if event.type in tried.types
        }
        return Score.between(gold, found).f1

    def best(number: int, tried: list[Inventory]) -> Inventory:
        return tried[smoothed_best(np.array([f1(number, each) for each in tried]), reach=1)]

    for n in numbers:
        own = best(n, [replace(inventories[n], continues=cut) for cut in _CONTINUES])
        inventories[n] = best(n, [replace(own, threshold=cut) for cut in _THRESHOLDS])
    return replace(config, inventories=tuple(inventories))
