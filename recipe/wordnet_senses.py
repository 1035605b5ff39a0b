"""The words of the thesaurus, with their senses and their kin in WordNet."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache

from ontokit.nugget.wordnet import Synset, wordnet

_EVENT_TOPICS = {4, 11, 19, 22}  # nouns for acts, events, phenomena and processes
_COMMUNICATION = 10
_MOST_SENSES = 6  # of a word as one part of speech
_OTHER_SENSE = 0.15  # the weight of a sense that is no event
_RAREST = 0.04  # A sense with a smaller share is dropped.
# By pointer: derived from, in one verb group with, a kind of, and more general than.
_KINSHIP = {"+": 1.0, "$": 0.5, "~": 0.4, "@": 0.3}

entry = cache(wordnet().entry)


def vocabulary(everyday: Collection[str]) -> list[str]:
    """Every verb and every noun for an event, and the nouns and adjectives that are not rare."""
    words = set()
    for part in "vna":
        pattern = re.compile("[a-z]{2,}( [a-z]+)?" if part == "v" else "[a-z]{3,}")
        for word in filter(pattern.fullmatch, wordnet().lemmas(part)):
            own = _synsets(word, part).values()
            if own and (word in everyday or uses()[part, word, 0] or any(map(is_event, own))):
                words.add(word)
    return sorted(words)


def is_event(synset: Synset) -> bool:
    return synset[0] == "v" or entry(synset).topic in _EVENT_TOPICS


def is_verb(word: str) -> bool:
    return bool(wordnet().synsets(word, "v"))


def frequency(word: str) -> int:
    """One more than its uses in the corpus that WordNet's senses were ordered by."""
    return 1 + sum(uses()[part, word, rank] for part in "vna" for rank in range(_MOST_SENSES))


def event_share(word: str) -> float:
    """How much of the use of `word` is for events."""
    weights = _weights(word)
    return sum(weights[each] for each in weights if is_event(each)) / sum(weights.values())


@cache
def senses(word: str) -> dict[Synset, float]:
    """How likely `word` is to have each sense, where it is a trigger."""
    weights = _weights(word)
    for each in weights:
        if not is_event(each) and entry(each).topic != _COMMUNICATION:
            weights[each] *= _OTHER_SENSE
    total = sum(weights.values())
    return {each: weight / total for each, weight in weights.items() if weight > _RAREST * total}


def kin(synset: Synset) -> Counter[str]:
    """The words that would be triggers if `synset` were an event type, and how surely."""
    near = [(each, _KINSHIP[kind]) for kind, each in entry(synset).pointers if kind in _KINSHIP]
    found: Counter[str] = Counter()
    for each, closeness in [(synset, 1.0), *near]:
        for word in entry(each).lemmas:
            found[word] += closeness * senses(word).get(each, 0)
    return +found


def _weights(word: str) -> dict[Synset, float]:
    """The counts are few, so they are smoothed by rank and flattened."""
    return {
        synset: (uses()[part, word, rank] + 1 / (1 + rank)) ** 0.5
        for part in "vna"
        for rank, synset in _synsets(word, part).items()
    }


def _synsets(word: str, part: str) -> dict[int, Synset]:
    """By rank. Those in which the word has a capital are names."""
    ranked = enumerate(wordnet().synsets(word, part)[:_MOST_SENSES])
    return {rank: synset for rank, synset in ranked if word in entry(synset).lemmas}


@cache
def uses() -> Counter[tuple[str, str, int]]:
    """By part of speech, word and rank of sense. The format is in cntlist(5WN)."""
    uses: Counter[tuple[str, str, int]] = Counter()
    for line in (wordnet().folder / "cntlist.rev").read_text(encoding="utf-8").splitlines():
        key, number, count = line.split()
        word, _, sense = key.partition("%")
        uses["nvara"[int(sense[0]) - 1], word.replace("_", " "), int(number) - 1] += int(count)
    return uses
