"""Weighs and embeds the words of news: python recipe/coreference_words.py ../shared"""

import argparse
from collections import Counter
from math import log
from pathlib import Path

import numpy as np
from coreference_usages import usage_vectors
from safetensors.numpy import save_file

from ontokit.coreference.words import RAREST, WORD, WORDS, packed_lines, stem
from ontokit.corpus import read_corpus

SOURCES = ("current-events/train", "wikinews/train", "articles/corpus")
_COMMONEST = 0.01  # the share of all words from which one has the least weight
_LEAST, _SEEN = 5, 3
_FORMS = 14_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    data = parser.parse_args().shared / "data"
    shares, uses, capitals = Counter[str](), Counter[str](), Counter[str]()
    forms = Counter[str]()
    for source in SOURCES:
        documents = read_corpus(data / f"{source}.jsonl.gz")
        words = Counter(word for each in documents for word in WORD.findall(each.text))
        total = words.total()
        for word, count in words.items():
            if word.islower():
                forms[word] += count / total
            if own := stem(word):
                # Each source counts the same, whatever its size.
                shares[own] += count / total / len(SOURCES)
                uses[own] += count
                capitals[own] += count * word[0].isupper()
    weights = {
        own: max(round(10 * log(_COMMONEST / share)), _LEAST)
        for own, share in sorted(shares.items())
        if uses[own] >= _SEEN
    }
    common, vectors = usage_vectors([form for form, _ in forms.most_common(_FORMS)])
    arrays = {
        "forms": packed_lines(common),
        "vectors": vectors,
        "stems": packed_lines(weights),
        "weights": np.array([min(each, RAREST) for each in weights.values()], np.uint8),
        "capitalised": np.array([2 * capitals[own] > uses[own] for own in weights]),
    }
    save_file(arrays, WORDS)


if __name__ == "__main__":
    main()
