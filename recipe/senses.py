"""Retrains the sense encoder and the guess: python recipe/senses.py ../shared

It needs WordNet. After an interruption, the same command goes on from the last finished epoch.
"""

import argparse
import logging
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save
from uses import episodes, labels, weighing
from uses.contrasts import Contrasts
from uses.dictionary import Dictionary
from uses.network import DefinitionReader, Untrained, WordReader

from ontokit.model.config import Config, Inventory
from ontokit.model.pieces import Pieces
from ontokit.model.vectors import unit
from ontokit.model.weights import pack
from ontokit.population.new_types import guess, senses
from ontokit.training.encoder import Encoder
from ontokit.training.export import export_encoder
from ontokit.training.settings import MINILM

_FLATTENED = 0.3  # the power of a sense's count that is its weight in a word's usual sense


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--work", type=Path, default=Path("build/senses"), help="for checkpoints")
    parser.add_argument("--only", choices=("encoder", "guess"), help="one of the two steps")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("uses").setLevel(logging.INFO)
    data = arguments.shared / "data"
    if arguments.only != "guess":
        arguments.work.mkdir(parents=True, exist_ok=True)
        train_encoder(data, arguments.work)
    if arguments.only != "encoder":
        guess.PATH.write_bytes(save(weighing.fit(episodes.pairs(data))))


def train_encoder(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    encoder, dictionary, labelled = Encoder(MINILM), Dictionary(), labels.read(data, "train")
    words, definitions = readers = WordReader(encoder), DefinitionReader(encoder)
    untrained = Untrained(encoder, work / "untrained.pt")
    Contrasts(readers, labelled, dictionary, untrained).fit(work / "senses.pt")

    config = Config(encoder.name, (Inventory(("event",)),), revision=encoder.revision)
    sentences = [each.uses[0].text for each in labelled if each.uses]
    entries = [f"{each.label}: {each.definition}" for each in labelled]
    for reader, texts, folder in (
        (words, sentences, senses.WORDS),
        (definitions, entries, senses.DEFINITIONS),
    ):
        folder.mkdir(parents=True, exist_ok=True)
        export_encoder(reader, config, encoder, Pieces(texts, encoder.tokenizer), folder)

    glosses = definitions.read(untrained.definitions(dictionary.definitions)).detach().numpy()
    counts = dictionary.counts
    sums = (np.power(list(c.values()), _FLATTENED) @ glosses[list(c)] for c in counts.values())
    means = unit(np.stack(list(sums)))
    vectors = np.rint(127 * means / np.abs(means).max(1, keepdims=True)).astype(np.int8)
    senses.USUAL.write_bytes(save({"stems": pack(list(counts)), "vectors": vectors}))


if __name__ == "__main__":
    main()
