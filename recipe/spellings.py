"""Lists the words by which a line-end hyphen is judged: python recipe/spellings.py ../shared"""

import argparse
import gzip
import re
from collections import Counter
from pathlib import Path

from ontokit.corpus import read_corpus
from ontokit.corpus.hyphens import WORD, WORDS

# Wikinews is left out, for benchmarks/documents.py to measure on.
SOURCES = ("current-events/train", "articles/corpus")
_SEEN = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    data = parser.parse_args().shared / "data"
    documents = read_corpus(*(data / f"{source}.jsonl.gz" for source in SOURCES))
    written = Counter(word for each in documents for word in WORD.findall(each.text))
    # "anti" and "non" hardly stand alone, but take a hyphen as words do.
    for word, count in list(written.items()):
        if len(first := word.partition("-")[0]) > 2 and first != word:
            written[first] += count
    uses, in_lower_case = Counter[str](), Counter[str]()
    for word, count in written.items():
        uses[word.lower()] += count
        in_lower_case[word] += count * word.islower()
    # Short names and acronyms, such as "Ka" and "TION", would pass for words.
    words = {
        word
        for word, count in uses.items()
        if count >= _SEEN and (len(word) > 4 or in_lower_case[word] > 5 * _SEEN)
    }
    # Of "ceasefire" and "cease-fire", only the commoner stays.
    words -= {word.replace("-", "") for word in words if uses[word] > uses[word.replace("-", "")]}
    whole = sorted(word for word in words if re.fullmatch(r"[^\W\d_]+", word))
    WORDS.write_bytes(gzip.compress("\n".join(whole).encode(), mtime=0))


if __name__ == "__main__":
    main()
