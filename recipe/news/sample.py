"""Draws the sentences to label: python recipe/news/sample.py ../shared sample.jsonl

Dev and test are drawn at random. Part of the training sample depends on the shipped model's doubts.
With --after, it draws further training sentences that are not in that sample.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache, partial
from itertools import chain, islice, zip_longest
from pathlib import Path

import Stemmer
from sklearn.feature_extraction.text import TfidfVectorizer
from splits import split_of

from ontokit import Ontology, Populator
from ontokit.corpus import Document, read_corpus, split_sentences

HERE = Path(__file__).parent

HELD_OUT = {"headline": 90, "wikinews": 240, "current-events": 270}
TRAINING = 8400
OTHER_SETS = {"causal-news": 100, "ecb-plus": 150, "propbank-ewt": 100, "maven": 50}
# These hold Wikinews text too, and the model learns from them.
WIKINEWS_SETS = ("meantime", "timeline", "gum", "qanom")
RARE, SENSES, DOUBTFUL, SHOWN_TO_MODEL = 1700, 1700, 1200, 10_000
# For each corpus, how many further sentences: of every type, of every sense, and at random.
FURTHER = {
    "current-events": (2000, 1500, 2000),
    "wikinews": (1200, 1500, 2800),
    "ecb-plus": (400, 400, 400),
    "causal-news": (200, 200, 400),
    "maven": (1400, 600, 1000),
}
WIKINEWS_SHARE = 0.4
NEAR_DUPLICATE = 0.7  # tf-idf cosine

AMBIGUOUS = (
    "strike struck attack fire charge hit shot shoot launch release fall fell battle fight war "
    "kill die dead death blast storm flood landslide crash collapse erupt explode bomb raid "
    "clash capture seize arrest sentence fine appeal trial try execute meet march rally recall "
    "deal pass close found clear free hang wound hurt sink surge plunge drop beat defeat suit "
    "conviction rule steal save rescue damage breach coup sanction name return leave born quit"
)
# Each word is sought in all of these fields, which is where its other senses are.
FIELDS = {
    "sport": "match goal cup league season championship coach team player game tournament",
    "business": "shares company market profit bank prices sales investors product customers",
    "health": "heart cancer disease hospital virus patients doctors drug health",
    "politics": "party senate minister election campaign parliament critics bill union workers",
    "weather": "earthquake storm rain lightning hurricane winds snow wildfire",
    "culture": "film album music book software website space scientists show",
}

stem = cache(Stemmer.Stemmer("english").stemWord)


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are offsets into the document's `field`: its title or its text."""

    corpus: str
    document: str
    field: str
    start: int
    end: int
    text: str
    split: str

    @property
    def kind(self) -> str:
        return "headline" if self.field == "title" else self.corpus


def sentences(path: Path) -> Iterator[Sentence]:
    for document in read_corpus(path):
        place = (path.parent.name, document.id)
        split = split_of(document.date)
        if document.title:
            yield Sentence(*place, "title", 0, len(document.title), document.title, split)
        for start, end in split_sentences(document.text):
            yield Sentence(*place, "text", start, end, document.text[start:end], split)


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def key(text: str) -> str:
    return "".join(words(text))


def stems(text: str) -> set[str]:
    return set(map(stem, words(text)))


def keys(paths: Iterable[Path]) -> set[str]:
    return {key(sentence.text) for path in paths for sentence in sentences(path)}


def usable(sentence: Sentence, longest: int) -> bool:
    """Not a date line, a list or a run of unsplit sentences."""
    shortest = 3 if sentence.kind == "headline" else 5
    return shortest <= len(sentence.text.split()) <= longest and "\n" not in sentence.text


def held_out(news: list[Sentence], others: list[Sentence], learned: set[str]) -> list[Sentence]:
    """The first of each kind in `news` that resemble no sentence of another split."""
    everything = news + others
    vectors = TfidfVectorizer(stop_words="english").fit_transform(s.text for s in everything)
    by_word = vectors.T.tocsr()
    shared = {s.document for s in news if len(s.text) > 40 and key(s.text) in learned}
    chosen, counts = [], Counter()
    for row, sentence in enumerate(news):
        if sentence.split == "train" or sentence.document in shared or not usable(sentence, 60):
            continue
        if counts[sentence.split, sentence.kind] == HELD_OUT[sentence.kind]:
            continue
        cosines = vectors[row] @ by_word
        alike = cosines.indices[cosines.data >= NEAR_DUPLICATE]
        if all(everything[other].split == sentence.split for other in alike):
            chosen.append(sentence)
            counts[sentence.split, sentence.kind] += 1
    return chosen


def in_turn(groups: Iterable[list[Sentence]]) -> Iterator[Sentence]:
    """One from each group, then a second from each, and so on."""
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def seed_stems(ontology: Ontology) -> dict[str, set[str]]:
    return {t.name: {stem(s) for s in t.seeds if s.isalpha()} for t in ontology.types}


def of_every_type(pool: list[Sentence]) -> Iterator[Sentence]:
    """Sentences with a seed word, evenly over the types and over each type's seeds."""
    holding = defaultdict(list)
    for sentence in pool:
        for word in stems(sentence.text):
            holding[word].append(sentence)
    types = [
        sorted(seeds)
        for name in ("news", "ontoevent")
        for seeds in seed_stems(Ontology.load(name)).values()
    ]
    return in_turn(list(islice(in_turn(holding[s] for s in seeds), 100)) for seeds in types)


def of_every_sense(pool: list[Sentence]) -> Iterator[Sentence]:
    """Sentences with an ambiguous trigger, evenly over the triggers and the fields."""
    ambiguous = stems(AMBIGUOUS)
    cues = {field: stems(text) for field, text in FIELDS.items()}
    groups = defaultdict(list)
    for sentence in pool:
        own = stems(sentence.text)
        for word in own & ambiguous:
            # Idioms have no cue, but are mostly in what people are quoted as saying.
            fields = [field for field in cues if (own - {word}) & cues[field]]
            if '"' in sentence.text:
                fields.append("speech")
            for field in fields:
                groups[word, field].append(sentence)
    return in_turn(groups[name] for name in sorted(groups))


def doubtful(pool: list[Sentence]) -> list[Sentence]:
    """First those where, word for word, the model is most unsure or misses most seed words."""
    seeds = set().union(*seed_stems(Ontology.load("news")).values())
    documents = [Document(str(row), sentence.text) for row, sentence in enumerate(pool)]
    doubts = {}
    for found in Populator(links=False).read(documents):
        unsure = sum(event.confidence < 0.6 for event in found.events)
        missed = (stems(found.text) & seeds) - stems(" ".join(e.trigger for e in found.events))
        doubts[pool[int(found.id)]] = (unsure + len(missed)) / (len(words(found.text)) + 15)
    return sorted(doubts, key=doubts.get, reverse=True)


def take_into(chosen: dict[str, Sentence], count: int, candidates: Iterable[Sentence]) -> None:
    goal = len(chosen) + count
    for sentence in candidates:
        if len(chosen) == goal:
            break
        # Items that differ only in their figures count as one.
        chosen.setdefault(re.sub(r"\d", "", key(sentence.text)), sentence)


def further(candidates: list[Sentence], earlier: list[Sentence]) -> list[Sentence]:
    chosen: dict[str, Sentence] = {}
    take_into(chosen, len(earlier), earlier)
    known = len(chosen)
    for corpus, (types, senses, rest) in FURTHER.items():
        pool = [s for s in candidates if s.kind == corpus and s.split == "train" and usable(s, 44)]
        take_into(chosen, types, of_every_type(pool))
        take_into(chosen, senses, of_every_sense(pool))
        take_into(chosen, rest, pool)
    return list(chosen.values())[known:]


def training(news: list[Sentence], others: list[Sentence]) -> list[Sentence]:
    pool = [s for s in news + others if s.split == "train" and usable(s, 44)]
    kinds = defaultdict(list)
    for sentence in pool:
        kinds[sentence.kind].append(sentence)
    # There are far fewer articles than items, so they are mixed to a set share.
    shares = {"wikinews": WIKINEWS_SHARE, "current-events": 1 - WIKINEWS_SHARE}
    ranks = {s: row / share for kind, share in shares.items() for row, s in enumerate(kinds[kind])}
    mixed = sorted(ranks, key=ranks.get)
    chosen: dict[str, Sentence] = {}
    take = partial(take_into, chosen)
    take(len(kinds["headline"]), kinds["headline"])
    for name, count in OTHER_SETS.items():
        take(count, of_every_sense(kinds[name]))
    take(RARE, of_every_type(mixed))
    take(SENSES, of_every_sense(mixed))
    take(DOUBTFUL, doubtful(mixed[:SHOWN_TO_MODEL]))
    take(TRAINING - len(chosen), mixed[SHOWN_TO_MODEL:])
    return list(chosen.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("output", type=Path)
    parser.add_argument("--after", type=Path, help="an earlier sample")
    arguments = parser.parse_args()
    data, chance = arguments.shared / "data", random.Random(0)
    tested = keys([*data.glob("*/test.jsonl.gz"), *data.glob("*/dev.jsonl.gz")])

    def read(names: Iterable[str]) -> list[Sentence]:
        found = chain.from_iterable(sentences(data / name / "train.jsonl.gz") for name in names)
        kept = [sentence for sentence in found if key(sentence.text) not in tested]
        chance.shuffle(kept)
        return kept

    news = read(("current-events", "wikinews"))
    others = [sentence for sentence in read(OTHER_SETS) if sentence.field == "text"]
    if arguments.after:
        lines = arguments.after.read_text("utf-8").splitlines()
        sample = further(news + others, [Sentence(**json.loads(line)) for line in lines])
    else:
        learned = keys(data / name / "train.jsonl.gz" for name in WIKINEWS_SETS)
        sample = held_out(news, others, learned) + training(news, others)
    chance.shuffle(sample)
    arguments.output.write_text("".join(json.dumps(asdict(s)) + "\n" for s in sample), "utf-8")
    print(*sorted(Counter((s.split, s.kind) for s in sample).items()), sep="\n")


if __name__ == "__main__":
    main()
