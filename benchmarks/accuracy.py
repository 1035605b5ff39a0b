"""Measure the shipped model's triggers, types and realis on test data, and print Markdown.

python benchmarks/accuracy.py ../shared
"""

import argparse
import json
import logging
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from ontokit import Ontology, evaluate
from ontokit.corpus import Event, read_corpus
from ontokit.evaluation import Score
from ontokit.ontology import type_key

WORD = re.compile(r"\w+")


def through_the_command(gold, ontology):
    """Raw text through `populate` and `export`, scored by `evaluate`."""
    with tempfile.TemporaryDirectory() as folder:
        records = (json.dumps({"id": each.id, "text": each.text}) for each in gold)
        Path(folder, "raw.jsonl").write_text("\n".join(records))
        for verb in (["populate", "raw.jsonl", "--ontology", ontology], ["export", "out.jsonl"]):
            subprocess.run([sys.executable, "-m", "ontokit", *verb], cwd=folder, check=True)
        return evaluate(gold, predictions=Path(folder, "out.jsonl"), ontology=ontology)


def dictionary(train, gold):
    """`gold`, with the label on each word that it most often has in training."""
    counts = defaultdict(Counter)
    for document in train:
        labels = {(event.start, event.end): event.type for event in document.events}
        for word in WORD.finditer(document.text):
            counts[word[0].lower()][labels.get(word.span())] += 1
    best = {word: own.most_common(1)[0][0] for word, own in counts.items()}

    def events(text):
        found = ((word, best.get(word[0].lower())) for word in WORD.finditer(text))
        return tuple(Event(str(w.start()), *w.span(), w[0], label) for w, label in found if label)

    return [replace(each, events=events(each.text)) for each in gold]


def fine_tuned(train, gold):
    """All six layers of our base encoder as a plain token classifier, at our own settings."""
    from new_types_baselines import bert_tagger

    from ontokit.training.settings import MINILM, Settings

    read = bert_tagger(train, gold, Settings.epochs, MINILM, Settings.learning_rate)
    return evaluate(gold, predictions=read)


def among(report, keys):
    scores = [score for name, score in report.types.items() if type_key(name) in keys]
    right = round(sum(score.recall * score.gold for score in scores) / 100)
    return Score.of(right, sum(s.gold for s in scores), sum(s.found for s in scores))


def table(title, scores):
    print(f"\n| {title} | Precision | Recall | F1 | Gold |\n|---|---|---|---|---|")
    for name, s in scores.items():
        print(f"| {name} | {s.precision:.1f} | {s.recall:.1f} | {s.f1:.1f} | {s.gold:,} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--minilm", action="store_true", help="also train a baseline, slowly")
    options = parser.parse_args()
    data = options.shared / "data"
    logging.disable(logging.WARNING)

    def read(name):
        return list(read_corpus(data / f"{name}.jsonl.gz"))

    test = read("maven/test")
    reports = {name: through_the_command(test, name) for name in ("maven", "ontoevent")}
    shared = set.intersection(
        *({type_key(t.name) for t in Ontology.load(n).types} for n in reports)
    )
    looked_up = dictionary(read("maven/train"), test)
    scores = {
        "`maven`, span": reports["maven"].identification,
        "`maven`, span and type, micro": reports["maven"].classification,
        "`maven`, span and type, macro": reports["maven"].macro,
        "A dictionary of single words, micro": evaluate(test, predictions=looked_up).classification,
    }
    if options.minilm:
        baseline = fine_tuned(read("maven/train"), test)
        scores["A plain fine-tuned MiniLM, micro"] = baseline.classification
    scores |= {
        f"`{n}`, the {len(shared)} shared types": among(r, shared) for n, r in reports.items()
    }
    table("MAVEN", scores)
    table("Realis on MEANTIME", evaluate(read("meantime/test"), given_triggers=True).realis)


if __name__ == "__main__":
    main()
