"""Documents as sentences of tagged words (section 2), and spans of those words."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Token
from Stemmer import Stemmer

from ontokit.corpus import Document, Event, split_sentences
from ontokit.errors import ModelError
from ontokit.nugget.wordnet import wordnet

PIPELINE = "en_core_web_sm"

# WordNet's parts of speech, by the first letter of a Penn Treebank tag.
PARTS = {"N": "n", "V": "v", "J": "a", "R": "r"}

# spaCy's memory grows with a sentence, and it refuses a very long one. So one is read in pieces of
# up to 2,000 characters, cut between words where there are any.
_PIECE = re.compile(r"\S(?:.{0,1998}\S)?(?!\S)|\S{2000}", re.DOTALL)
_TOPIC_NOUNS = 20
_AUXILIARIES = ("aux", "auxpass", "neg", "mark")


@dataclass(frozen=True, eq=False)
class Sentence:
    """`columns` gives each word's attributes by name. `topic` is the document's commonest nouns."""

    text: str
    starts: list[int]  # in the document, like `ends`
    ends: list[int]
    columns: dict[str, Sequence[str]]
    topic: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.starts)


class Span(NamedTuple):
    """Some words of a sentence: what every member scores. `end` is exclusive."""

    sentence: Sentence
    first: int
    end: int

    @property
    def offsets(self) -> tuple[int, int]:
        return self.sentence.starts[self.first], self.sentence.ends[self.end - 1]

    @property
    def text(self) -> str:
        start, end = (offset - self.sentence.starts[0] for offset in self.offsets)
        return self.sentence.text[start:end]

    def meets(self, other: "Span") -> bool:
        """Whether two spans of one sentence share a word."""
        return self.first < other.end and other.first < self.end


def tag(document: Document) -> list[Sentence]:
    """The document's sentences."""
    whole = split_sentences(document.text)
    spans = [piece.span() for span in whole for piece in _PIECE.finditer(document.text, *span)]
    parses = list(pipeline().pipe(document.text[start:end] for start, end in spans))
    nouns = Counter(w.lemma_.lower() for parse in parses for w in parse if w.tag_ in ("NN", "NNS"))
    topic = tuple(noun for noun, _ in nouns.most_common(_TOPIC_NOUNS))
    sentences: list[Sentence] = []
    for (start, _), parse in zip(spans, parses, strict=True):
        words = [word for word in parse if not word.is_space]
        starts = [start + word.idx for word in words]
        ends = [start + word.idx + len(word) for word in words]
        # The document's commonest noun, and roughly how far into it the sentence is.
        shared = {"theme": "".join(topic[:1]), "position": str(len(sentences).bit_length())}
        columns = _columns(words) | {name: [value] * len(words) for name, value in shared.items()}
        sentences.append(Sentence(parse.text, starts, ends, columns, topic))
    return sentences


def words_of(sentences: Iterable[Sentence]) -> list[Span]:
    """Each word as a span of its own."""
    return [Span(each, at, at + 1) for each in sentences for at in range(len(each))]


def locate(sentences: Sequence[Sentence], events: Iterable[Event]) -> dict[Span, list[Event]]:
    """The events by the words that they touch, in the sentence where they start."""
    found = defaultdict(list)
    for event in events:
        number = bisect_right(sentences, event.start, key=lambda each: each.ends[-1])
        for sentence in sentences[number : number + 1]:
            first = bisect_right(sentence.ends, event.start)
            if first < (end := bisect_left(sentence.starts, event.end)):
                found[Span(sentence, first, end)].append(event)
    return found


@cache
def pipeline() -> Language:
    try:
        return spacy.load(PIPELINE)
    except OSError:
        raise ModelError(
            f"the nugget method needs spaCy's {PIPELINE}. Run `python -m spacy download "
            f"{PIPELINE}`, or `conda install -c conda-forge spacy-model-{PIPELINE}`"
        ) from None


def _columns(words: list[Token]) -> dict[str, Sequence[str]]:
    stemmer = Stemmer("english")
    rows = [_attributes(word, stemmer) for word in words]
    columns: dict[str, Sequence[str]] = {name: [row[name] for row in rows] for name in rows[0]}
    named = [at for at, entity in enumerate(columns["entity"]) if entity]
    nearest = []
    for at in range(len(words)):
        after = bisect_left(named, at)
        near = [(abs(each - at), each) for each in named[max(0, after - 1) : after + 1]]
        nearest.append(columns["entity"][min(near)[1]] if near else "")
    return columns | {"nearest_entity": nearest}


def _attributes(word: Token, stemmer: Stemmer) -> dict[str, str]:
    lemma, children = word.lemma_.lower(), list(word.children)

    def dependants(*relations: str) -> str:
        return " ".join(each.lemma_.lower() for each in children if each.dep_ in relations)

    senses = wordnet().synsets(lemma, PARTS.get(word.tag_[:1], ""))
    verb = next((each for each in (word, *word.ancestors) if each.pos_ in ("VERB", "AUX")), word)
    modals = [each.lower_ for each in verb.lefts if each.dep_ in _AUXILIARIES]
    return {
        "word": word.lower_,
        "lemma": lemma,
        "stem": stemmer.stemWord(word.lower_),
        "suffix": word.lower_[-3:],
        "tag": word.tag_,
        "entity": word.ent_type_,
        "synset": "{}{}".format(*senses[0]) if senses else "",
        "relation": word.dep_,
        "head": word.head.lemma_.lower(),
        "subject": dependants("nsubj", "nsubjpass"),
        "object": dependants("dobj", "nsubjpass", "pobj"),
        "modal": " ".join(modals),
        "tense": verb.tag_,
        "governor": verb.head.lemma_.lower(),
    }
