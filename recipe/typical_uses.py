"""Finds how each type's trigger words are typically used: python recipe/typical_uses.py ../shared

A reviewer's rejections are judged against these. Run it again after the shipped model's encoder
or the sense encoder changes.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import corpora
import numpy as np
import unlabelled
from safetensors.numpy import save

from ontokit.model.encoding import Backend, encode
from ontokit.model.folder import Model
from ontokit.model.onnx_backend import OnnxBackend
from ontokit.model.pieces import Floats, Pieces
from ontokit.model.weights import pack
from ontokit.population.new_types import typical
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.rejections import Claims

CORPORA = ("current-events", "wikinews", "ecb-plus", "causal-news", "realis-sitent")
LIKELY = 0.5  # the least belief of a use that counts
FEWEST, MOST = 3, 24  # uses of one word as one type
AT_ONCE = 2000  # sentences

Found = dict[tuple[str, str], list[Floats]]  # by type and stem


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    data = parser.parse_args().shared / "data"
    texts = [each.text for corpus in CORPORA for each in unlabelled.sentences(data, corpus)]
    texts += (
        x.text for x in corpora.maven_types(data, "train") if not unlabelled.is_scored(data, x)
    )
    random.Random(0).shuffle(texts)
    backend, found = OnnxBackend(Model()), defaultdict(list)
    for first in range(0, len(texts), AT_ONCE):
        add_uses(backend, Pieces(texts[first : first + AT_ONCE], backend.tokenizer), found)
    keys = sorted(key for key, uses in found.items() if len(uses) >= FEWEST)
    means = np.array([np.mean(found[key], axis=0) for key in keys])
    vectors = np.rint(typical.SCALE * means).clip(-127, 127).astype(np.int8)
    typical.PATH.write_bytes(save({"keys": pack(keys), "vectors": vectors}))


def add_uses(backend: Backend, pieces: Pieces, found: Found) -> None:
    """Each use is its sense and then its sentence's subject."""
    words, types = encode(backend, pieces, 0), backend.config.types
    forms = Forms(pieces, words.positions)
    rows, columns = np.nonzero(words.scores[:, : len(types)] > LIKELY)
    keys = zip((types[each] for each in columns), forms.stems_at(rows), strict=True)
    wanted = [(row, key) for row, key in zip(rows, keys, strict=True) if len(found[key]) < MOST]
    read = Claims.of(forms, [(row, 0) for row, _ in wanted], np.zeros(len(wanted)))
    for (_, key), *use in zip(wanted, read.senses, read.subjects, strict=True):
        found[key].append(np.stack(use).astype(np.float32))


if __name__ == "__main__":
    main()
