"""Episodes for the guess: a type plays a new one, and the words of labelled text are its cases.

None of the types is one that the benchmarks hold out, and the sense encoder saw none of the senses.
"""

import json
import logging
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import corpora
import numpy as np
from news import labels as news
from uses import labels

from ontokit.corpus import Document, read_corpus
from ontokit.model.folder import Model
from ontokit.model.pieces import Bools, Floats, Ints, Pieces, load_tokenizer
from ontokit.ontology import Ontology, type_key
from ontokit.population.new_types.cues import Cues
from ontokit.population.new_types.descriptions import Description, as_trigger
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.meanings import Meanings, Uses
from ontokit.population.new_types.senses import WORDS, read_senses

log = logging.getLogger(__name__)

HELD_OUT = Path(__file__).parents[2] / "benchmarks" / "held_out_types.json"
_SENTENCES = 5000  # of a corpus in which every word is labelled
_MOST_PAIRS = 250  # of one episode. The rarer types then count as much as the commoner.
_CLOSE = 0.55  # Wrong words that are less like the type are easy, so fewer of them are drawn.
_TYPES_AT_ONCE = 100
# What an episode is told of its type: label, definition, how many seeds, how many examples.
_TOLD = (
    (True, True, 0, 0),
    (True, False, 0, 0),
    (False, True, 0, 0),
    (True, True, 4, 0),
    (True, False, 2, 0),
    (True, True, 0, 1),
    (True, True, 0, 2),
    (True, False, 0, 2),
    (True, True, 0, 5),
    (True, True, 4, 5),
    (True, False, 0, 10),
)


@dataclass(frozen=True)
class Labelled:
    """A type, with the rows of its triggers and of the words that are none. None means all."""

    type: Description
    right: list[int]
    wrong: list[int] | None


@dataclass(frozen=True)
class Pairs:
    """The cases of some episodes: a word and a type each."""

    spelling: Floats
    sense: Floats
    right: Bools
    weights: Floats
    types: Ints
    told: Ints


class Text:
    """Some sentences, with what the sense encoder reads in each word."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.pieces = Pieces(texts, load_tokenizer(Model(WORDS).tokenizer()))
        self.forms = Forms(self.pieces, np.flatnonzero(self.pieces.starts_word))
        self.senses = read_senses(self.forms, np.arange(len(self.forms)))

    def rows(self, number: int, event: object) -> Ints:
        return np.searchsorted(self.forms.positions, self.pieces.words(number, event))


def pairs(data: Path) -> dict[str, Pairs]:
    return {name: cases(text, types) for name, text, types in sources(data)}


def sources(data: Path) -> Iterator[tuple[str, Text, list[Labelled]]]:
    held_out = json.loads(HELD_OUT.read_text("utf-8"))
    absent = {type_key(name) for names in (held_out["dev"], *held_out["draws"]) for name in names}
    (maven,) = corpora.without_tests(data, [list(read_corpus(data / "maven/train.jsonl.gz"))])
    yield "maven", *_exhaustive(maven, "maven", absent)
    yield "news", *_exhaustive(news.documents(data, "train", "news"), "news", absent)
    yield "senses", *contrasted(labels.read(data, "guess"))
    yield "judged", *_judged(labels.read_judged(data))


def cases(text: Text, types: list[Labelled]) -> Pairs:
    chance, found = random.Random(0), []
    episodes = [
        (number, told, *episode)
        for number, each in enumerate(types)
        for told in range(len(_TOLD))
        if (episode := _episode(each, *_TOLD[told], chance))
    ]
    for start in range(0, len(episodes), _TYPES_AT_ONCE):
        numbers, told, described, examples = zip(*episodes[start:][:_TYPES_AT_ONCE], strict=True)
        rows = np.array([row for own in examples for row in own], dtype=np.int64)
        owners = np.repeat(np.arange(len(examples)), list(map(len, examples)))
        shown = Uses.of(text.forms, rows, owners, text.senses[rows])
        cues = Cues(Meanings.of(described), shown, text.forms)
        kinds = cues.related(_CLOSE), cues.related()
        drawn, weights = zip(
            *(
                _draw(
                    types[number],
                    _rates(*(x[:, n] for x in kinds)),
                    text.forms,
                    examples[n],
                    chance,
                )
                for n, number in enumerate(numbers)
            ),
            strict=True,
        )
        rows = np.concatenate(drawn)
        owners = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
        right = [np.isin(own, types[n].right) for n, own in zip(numbers, drawn, strict=True)]
        sides = cues.of_spelling(rows, owners), cues.of_sense(rows, owners, text.senses[rows])
        about = (
            *map(np.concatenate, (right, weights)),
            *(np.array(x)[owners] for x in (numbers, told)),
        )
        found.append((*(each.astype(np.float32) for each in sides), *about))
    log.info("%d episodes of %d types", len(episodes), len(types))
    return Pairs(*map(np.concatenate, zip(*found, strict=True)))


def contrasted(senses: Sequence[labels.Sense]) -> tuple[Text, list[Labelled]]:
    """Each sense of an event is a type, whose wrong words are its word's other senses."""
    uses = [(each, use) for each in senses for use in each.uses]
    text, by_stem = Text([use.text for _, use in uses]), defaultdict(list)
    for number, (sense, use) in enumerate(uses):
        by_stem[sense.stem].append((sense, int(text.rows(number, use.events[0])[0])))
    types = []
    for sense in (each for each in senses if each.is_event):
        right, wrong = (
            [row for own, row in by_stem[sense.stem] if (own is sense) == side]
            for side in (True, False)
        )
        # Its first seed is the word itself, as a user would give it.
        seeds = (*text.forms.spellings[text.forms.form[right[0]]].lower().split(), *sense.synonyms)
        types.append(Labelled(Description("", sense.label, sense.definition, seeds), right, wrong))
    return text, types


def _exhaustive(
    documents: list[Document], name: str, absent: set[str]
) -> tuple[Text, list[Labelled]]:
    documents = random.Random(0).sample(documents, _SENTENCES)
    text, right = Text([each.text for each in documents]), defaultdict(list)
    for number, document in enumerate(documents):
        for event in document.events:
            if len(rows := text.rows(number, event)):
                right[type_key(event.type)].append(int(rows[text.senses[rows, -1].argmax()]))
    return text, [
        Labelled(Description("", each.label, each.definition, each.seeds), right[key], None)
        for each in Ontology.load(name).types
        if (key := type_key(each.name)) not in absent and right[key]
    ]


def _judged(types: Sequence[labels.Judged]) -> tuple[Text, list[Labelled]]:
    uses = [use for each in types for use in (*each.right, *each.wrong)]
    text = Text([use.text for use in uses])
    rows = (int(text.rows(number, use.events[0])[0]) for number, use in enumerate(uses))
    return text, [
        Labelled(
            Description("", as_trigger(each.label), each.definition),
            *([next(rows) for _ in side] for side in (each.right, each.wrong)),
        )
        for each in types
    ]


def _episode(
    labelled: Labelled, label: bool, definition: bool, seeds: int, shots: int, chance: random.Random
) -> tuple[Description, list[int]] | None:
    """What is said of the type, and the rows of its examples, if it has enough of them."""
    own = labelled.type
    if (shots and shots >= len(labelled.right)) or (seeds and not own.seeds):
        return None
    chosen = own.seeds[:1] + tuple(chance.sample(own.seeds[1:], len(own.seeds[1:])))
    told = replace(
        own, label=own.label * label, definition=own.definition * definition, seeds=chosen[:seeds]
    )
    return told, chance.sample(labelled.right, shots)


def _rates(close: Bools, related: Bools) -> Floats:
    return np.select([close, related], [1, 0.1], 0.0005)


def _draw(
    labelled: Labelled, rates: Floats, forms: Forms, examples: list[int], chance: random.Random
) -> tuple[Ints, Floats]:
    """The rows of an episode's cases, and their weights. None is in the sentence of an example."""
    if labelled.wrong is not None:
        rates = np.zeros(len(forms))
        rates[labelled.wrong] = 1
    rates[labelled.right] = 1
    rates[np.isin(forms.sentence, forms.sentence[examples])] = 0
    numbers = np.random.default_rng(chance.getrandbits(32))
    rows = numbers.permutation(np.flatnonzero(numbers.random(len(forms)) < rates))[:_MOST_PAIRS]
    return rows, 1 / rates[rows]
