"""Draws sentences in other styles: python recipe/news/sample_outlets.py ../shared sample.jsonl

Dev and test are drawn at random from local papers and news sites, which no model learns from.
The training sentences are those of the other corpora that the shipped model is least sure of.
"""

import argparse
import json
import random
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sample import HERE, Sentence, key, keys, sentences, take_into, usable

from ontokit.model.encoding import encode
from ontokit.model.folder import Model
from ontokit.model.onnx_backend import OnnxBackend
from ontokit.model.pieces import Pieces

OUTLETS = {"lgl": 400, "geowebnews": 400}
TRAINING = {
    "ecb-plus": 2300,
    "wikinews": 1500,
    "realis-sitent": 1500,
    "propbank-ewt": 900,
    "gum": 300,
    "causal-news": 300,
    "timeline": 200,
}
FAINT = 0.12  # the least confidence that counts as doubt
SAME_WORD = 12  # No trigger word is the reason for more sentences of one corpus than this.


def held_out(data: Path, split: str, chance: random.Random) -> list[Sentence]:
    chosen: dict[str, Sentence] = {}
    for name, count in OUTLETS.items():
        pool = [s for s in sentences(data / name / f"{split}.jsonl.gz") if usable(s, 60)]
        chance.shuffle(pool)
        take_into(chosen, count, (replace(s, corpus=f"{name}/{split}", split=split) for s in pool))
    return list(chosen.values())


def least_sure(pool: list[Sentence]) -> list[Sentence]:
    backend = OnnxBackend(Model())
    pieces = Pieces([sentence.text for sentence in pool], backend.tokenizer)
    words = encode(backend, pieces, FAINT, vectors=False)
    _, *on_news = backend.config.type_columns
    distances = np.min([abs(words.scores[:, own].max(1) - 0.45) for own in on_news], 0)
    spelt = map(str.lower, pieces.spell(words.positions))
    doubts = zip(distances, pieces.places(words.positions)[0], spelt, strict=True)
    rows, reasons = {}, Counter()
    for _, row, word in sorted(doubts):
        if row not in rows and reasons[word] < SAME_WORD:
            rows[row] = pool[row]
            reasons[word] += 1
    return list(rows.values())


def training(data: Path) -> list[Sentence]:
    taken = keys([*data.glob("*/test.jsonl.gz"), *data.glob("*/dev.jsonl.gz")])
    rows = (HERE / "train.tsv").read_text("utf-8").splitlines()
    labelled = {tuple(row.split("\t")[:4]) for row in rows}
    chosen: dict[str, Sentence] = {}
    for name, count in TRAINING.items():
        every = list(sentences(data / name / "train.jsonl.gz"))
        taken |= {
            key(s.text)
            for s in every
            if (name, s.document, s.field, f"{s.start}-{s.end}") in labelled
        }
        pool = [
            s for s in every if s.split == "train" and usable(s, 44) and key(s.text) not in taken
        ]
        take_into(chosen, count, least_sure(pool))
    return list(chosen.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    data, chance = arguments.shared / "data", random.Random(0)
    sample = [*held_out(data, "dev", chance), *held_out(data, "test", chance), *training(data)]
    chance.shuffle(sample)
    arguments.output.write_text("".join(json.dumps(asdict(s)) + "\n" for s in sample), "utf-8")
    print(*sorted(Counter((s.split, s.kind) for s in sample).items()), sep="\n")


if __name__ == "__main__":
    main()
