"""WordNet's senses of the everyday words that can name an event, with its example sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from wordnet_senses import entry, is_event, uses

from ontokit.corpus import Document, Event
from ontokit.nugget.wordnet import Synset, wordnet
from ontokit.population.english.thesaurus import keys, thesaurus
from ontokit.stems import stems

_MOST_SENSES, _MOST_EXAMPLES = 14, 3
_LEAST_EVENTS = 0.05  # the share of a word's uses that name an event
_IN_PHRASE = 0.1  # the count of a sense that a word has only in a phrase, such as "air strike"


class Dictionary:
    """`counts` says, for each stem, how often it has each of its senses, by their numbers."""

    def __init__(self) -> None:
        counts = _counts()
        self.synsets = sorted({synset for own in counts.values() for synset in own})
        numbers = {synset: number for number, synset in enumerate(self.synsets)}
        self.counts = {k: {numbers[s]: n for s, n in own.items()} for k, own in counts.items()}
        entries = map(entry, self.synsets)
        self.definitions = [f"{', '.join(e.lemmas[:3])}: {e.definition}" for e in entries]
        self.are_events = list(map(is_event, self.synsets))

    def examples(self) -> Iterator[tuple[str, int, Document]]:
        """A stem, its sense, and a sentence with an event on it. Adjectives matter less."""
        for number, synset in enumerate(self.synsets):
            if synset[0] == "a" and number % 3:
                continue
            for text in entry(synset).examples[:_MOST_EXAMPLES]:
                words = list(re.finditer(r"[A-Za-z]+", text))
                for word, stem in zip(words, stems([each[0] for each in words]), strict=True):
                    if number in self.counts.get(stem, ()):
                        event = Event("e1", *word.span(), word[0])
                        yield stem, number, Document("", text, events=(event,))
                        break


def _counts() -> dict[str, Counter[Synset]]:
    words = thesaurus()
    wanted = {
        stem
        for stem, share, row in zip(keys(words.words), words.events, words.rows, strict=True)
        if share > _LEAST_EVENTS and words.frequencies[row] > 0
    }
    counts: dict[str, Counter[Synset]] = defaultdict(Counter)
    for part in "vna":
        lemmas = wordnet().lemmas(part)
        for lemma, own in zip(lemmas, map(str.split, keys(lemmas)), strict=True):
            if (head := own[0 if part == "v" else -1]) not in wanted or len(own) > 2:
                continue
            for rank, synset in enumerate(wordnet().synsets(lemma, part)[:_MOST_SENSES]):
                if lemma not in entry(synset).lemmas:  # It has a capital there, so it is a name.
                    continue
                if len(own) == 1:
                    counts[head][synset] += uses()[part, lemma, rank] + 1 / (1 + rank)
                elif rank < 2 and is_event(synset):
                    counts[head][synset] += _IN_PHRASE
    return dict(counts)
