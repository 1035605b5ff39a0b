"""Draws the uses of words whose senses are to be labelled: python -m uses.sample ../../shared OUT

Run it in recipe/. The dev and test words are in no training label, and nor are their sentences.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from zlib import crc32

from news.labels import HERE as NEWS
from news.splits import split_of

from ontokit.corpus import read_corpus, split_sentences
from ontokit.nugget.wordnet import wordnet
from ontokit.population.english.background import is_content
from ontokit.stems import stems

CORPORA = "current-events wikinews articles propbank-ewt gum qanom causal-news"
HELD_OUT = {
    "dev": "strike recall charge launch breach leak crash seize release fire appeal settle raise "
    "suspend clear ground pass drop block adopt freeze lift file acquire discharge split sweep "
    "relieve host screen stage draw board ship book post cast issue treat spread",
    "test": "execute dismiss withdraw dissolve admit deliver land rally grant resolve break "
    "collapse contract sign cross burn march operate plant mount transfer concede depress "
    "retire submit commit engage convert extend occupy observe decline advance address "
    "succeed secure expose develop evacuate erupt",
}
TRAINING_WORDS, LEAST_SENSES = 1000, 3
USES = {"train": 20, "dev": 44, "test": 44}
_SHOWN = 9  # words on each side


def sentences(data: Path) -> Iterator[tuple[str, str, int, int, str]]:
    """Those of middling length that are in no labelled set of news."""
    rows = (row for path in NEWS.glob("*.tsv") for row in path.read_text("utf-8").splitlines())
    labelled = {tuple(row.split("\t")[:4]) for row in rows}
    seen = set()
    for corpus in CORPORA.split():
        (path,) = (p for p in (data / corpus).glob("*.gz") if p.name.startswith(("train", "corp")))
        for document in (each for each in read_corpus(path) if split_of(each.date) == "train"):
            for start, end in split_sentences(document.text):
                text = document.text[start:end]
                new = (corpus, document.id, "text", f"{start}-{end}") not in labelled
                if new and 6 <= len(text.split()) <= 40 and "\n" not in text and text not in seen:
                    seen.add(text)
                    yield corpus, document.id, start, end, text


def draw(data: Path) -> Iterator[dict]:
    split_by_stem = {s: split for split, words in HELD_OUT.items() for s in stems(words.split())}
    uses = defaultdict(lambda: defaultdict(list))
    for corpus, name, start, end, text in sentences(data):
        held_out = crc32(text.encode()) % 2
        found = [each for each in re.finditer(r"\b[A-Za-z][a-z]+\b", text) if is_content(each[0])]
        for word, stem in zip(found, stems([each[0] for each in found]), strict=True):
            if held_out == (stem in split_by_stem) and (word[0].islower() or not word.start()):
                use = (corpus, name, start, end, word.start(), word.end(), text)
                uses[stem][corpus, word[0].lower()].append(use)
    verbs = [each for each in wordnet().lemmas("v") if each.isalpha()]
    ambiguous = [each for each in verbs if len(wordnet().synsets(each, "vn")) >= LEAST_SENSES]
    ranked = sorted(set(stems(ambiguous)) - set(split_by_stem))
    ranked.sort(key=lambda stem: -sum(map(len, uses[stem].values())))
    chance = random.Random(0)
    for stem in [*split_by_stem, *ranked[:TRAINING_WORDS]]:
        split = split_by_stem.get(stem, "train")
        yield {"word": stem, "split": split, "uses": _varied(uses[stem], USES[split], chance)}


def _varied(groups: dict, count: int, chance: random.Random) -> list[dict]:
    """Each corpus and spelling in turn, since the rarer senses keep to some of them."""
    shuffled = [chance.sample(own, len(own)) for own in groups.values()]
    shuffled.sort(key=lambda own: -len(own) * chance.random() ** 2)
    drawn = islice(filter(None, chain.from_iterable(zip_longest(*shuffled[: count // 2]))), count)
    shown = []
    for corpus, name, start, end, first, last, text in drawn:
        before, after = text[:first].split(" ")[-_SHOWN:], text[last:].split(" ")[:_SHOWN]
        shown.append(
            {
                "place": f"{corpus} {name} {start}-{end} {first}-{last}",
                "text": f"{' '.join(before)}[{text[first:last]}]{' '.join(after)}",
            }
        )
    return shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    lines = (json.dumps(each) + "\n" for each in draw(options.shared / "data"))
    options.output.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
