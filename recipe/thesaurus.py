"""Rebuilds the shipped thesaurus from WordNet and a sentence encoder: python recipe/thesaurus.py"""

import argparse
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn.functional import embedding_bag, normalize
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer
from wordnet_senses import entry, event_share, frequency, is_event, is_verb, kin, senses, vocabulary

from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.torch.network import fast_precision
from ontokit.model.vectors import unit
from ontokit.nugget.wordnet import Synset
from ontokit.population.english.thesaurus import PATH, Thesaurus, keys
from ontokit.stems import IRREGULAR

TEACHER = "sentence-transformers/paraphrase-mpnet-base-v2"
DIMENSION = 96

_KIN = 0.7  # the pull of a word's kin on its vector
_NOUN = 0.4  # beside a verb of the same stem
_RARE = 50_000  # the rank from which a frequency counts for little
_EPOCHS, _EPISODES, _SHARPNESS = 3, 512, 15.0


def build(ranks: Mapping[str, int]) -> Thesaurus:
    """`ranks` are those of everyday words, by frequency."""
    words = vocabulary(ranks)
    synsets = sorted({synset for word in words for synset in senses(word)})
    verbs, uses = np.array(list(map(is_verb, words))), np.array(list(map(frequency, words)))
    sensed, related = _table(map(senses, words), synsets), _table(map(kin, synsets), words)
    vectors = _vectors(words, synsets, sensed, verbs, uses)
    links = sensed @ related
    links.setdiag(0)
    links += links.T
    vectors = unit(vectors + _KIN * (links @ vectors) / (links.sum(1)[:, None] + 0.1))

    rows = np.unique(keys(words), return_inverse=True)[1].astype(np.int32)
    shares = csr_array((np.sqrt(uses) * np.where(verbs, 1, _NOUN), (rows, range(len(words)))))
    vectors = unit(shares @ vectors).astype(np.float32)
    # WordNet lists "wounded" and "shot" too, but in text they are mostly verbs.
    inflected = [word.endswith(("ed", "ing")) or word in IRREGULAR for word in words]
    events = np.where(inflected & (shares @ verbs > 0)[rows], 1, list(map(event_share, words)))
    bytes_ = np.rint(vectors * 127 / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    weights, frequencies = np.zeros((2, len(vectors)), dtype=np.float32)
    made = Thesaurus(words, rows, events.astype(np.float32), bytes_, weights, frequencies)
    # By Zipf's law, a word's frequency is in inverse proportion to its rank.
    for word, rank in ranks.items():
        frequencies[[row for row in made.read(word) if row >= 0]] += _RARE / rank

    types = [number for number, synset in enumerate(synsets) if is_event(synset)]
    definitions = [made.read(entry(synsets[number]).definition) for number in types]
    triggers = (related[types] * uses**0.3).tocsr() @ (shares > 0).T
    weights = _weights(torch.from_numpy(vectors), definitions, triggers)
    return replace(made, weights=weights, frequencies=np.log1p(frequencies))


def embed(texts: list[str], teacher: str = TEACHER) -> Floats:
    """The teacher's vector for each text."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher).to(device)
    vectors = np.zeros((len(texts), model.config.hidden_size), dtype=np.float32)
    order = np.argsort(list(map(len, tokenizer(texts).input_ids)), kind="stable")
    with torch.no_grad(), fast_precision(device):
        for batch in tqdm(np.array_split(order, 1 + len(texts) // 64)):
            some = [texts[number] for number in batch]
            inputs = tokenizer(some, padding=True, return_tensors="pt").to(device)
            hidden = model(**inputs).last_hidden_state.float()
            vectors[batch] = (hidden * inputs.attention_mask[..., None]).sum(1).cpu()
    return unit(vectors)


def _vectors(
    words: list[str], synsets: list[Synset], sensed: csr_array, verbs: Bools, uses: Ints
) -> Floats:
    """Half the word itself and half its senses, in the directions in which verbs differ most."""

    def centred(vectors: Floats, among: Bools) -> Floats:
        return unit(vectors - np.average(vectors[among], 0, np.sqrt(uses[among])))

    itself = embed([f"{'to' if is_verb(word) else 'the'} {word}" for word in words])
    itself = np.where(verbs[:, None], centred(itself, verbs), centred(itself, ~verbs))
    glosses = embed([f"{', '.join(e.lemmas[:3])}: {e.definition}" for e in map(entry, synsets)])
    vectors = unit(itself + centred(sensed @ unit(glosses - glosses.mean(0)), verbs))
    spread = np.cov(vectors[verbs].T, aweights=np.sqrt(uses[verbs]))
    return unit(vectors @ np.linalg.eigh(spread)[1][:, -DIMENSION:])


def _weights(vectors: torch.Tensor, definitions: list[Ints], triggers: csr_array) -> Floats:
    """How much each word says in a definition, learnt from episodes.

    In an episode a WordNet sense plays a new type, and its definition must pick out its triggers.
    """
    torch.manual_seed(0)
    bags = [torch.from_numpy(rows[rows >= 0]) for rows in definitions]
    own, usual = (torch.zeros(len(vectors), requires_grad=True) for _ in range(2))
    shared = torch.zeros(DIMENSION, requires_grad=True)  # It speaks for words in no definition.
    optimizer = torch.optim.Adam([own, usual, shared], 0.02)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(bags)).split(_EPISODES):
            some = [bags[number] for number in batch]
            starts = torch.tensor([0, *map(len, some[:-1])]).cumsum(0)
            weighted = vectors * (own + vectors @ shared).exp()[:, None]
            meanings = normalize(embedding_bag(torch.cat(some), weighted, starts, mode="sum"))
            belief = (_SHARPNESS * meanings @ vectors.T + usual).log_softmax(1)
            wanted = triggers[batch.numpy()].tocoo()
            shares = torch.from_numpy(wanted.data / wanted.data.sum())
            optimizer.zero_grad()
            (-belief[wanted.coords] * shares).sum().backward()
            optimizer.step()
    return np.asarray((own + vectors @ shared).exp().detach())


def _table(rows: Iterable[Mapping[Any, float]], columns: list[Any]) -> csr_array:
    """A column for each of `columns`. Other keys of the rows are dropped."""
    numbers = {each: number for number, each in enumerate(columns)}
    kept = [{numbers[key]: value for key, value in row.items() if key in numbers} for row in rows]
    values = [value for row in kept for value in row.values()]
    places = [number for row in kept for number in row]
    return csr_array((values, places, np.cumsum([0, *map(len, kept)])), (len(kept), len(columns)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=PATH)
    output = parser.parse_args().output
    # The tokenizer numbers its whole words from the commonest down.
    pieces = AutoTokenizer.from_pretrained(TEACHER).get_vocab()
    words = sorted((each for each in pieces if each.isalpha() and len(each) > 1), key=pieces.get)
    output.write_bytes(build({word: rank for rank, word in enumerate(words, 1)}).to_bytes())


if __name__ == "__main__":
    main()
