"""Measure the shipped model's links on test data, and print Markdown.

python benchmarks/links.py ../shared [--sub-events DIR]
"""

import argparse
import logging
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from pair_scores import DIRECTED, TEMPORAL, Beliefs

from ontokit import EventGraph, Populator, evaluate, train
from ontokit.corpus import read_corpus
from ontokit.model.folder import Model
from ontokit.model.onnx_backend import OnnxBackend
from ontokit.population.extractor import Extractor

sys.path.append(str(Path(__file__).parents[1] / "recipe"))

import corpora


def row(name, *figures):
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


def given_triggers(read):
    model = Model()
    extractor = Extractor(OnnxBackend(model), model.ontology())
    cut = Beliefs.of(extractor, read("maven-causal/dev")).best_causal_cut()
    print("| Given gold triggers | Precision | Recall | F1 |\n|---|---|---|---|")
    causal = Beliefs.of(extractor, read("maven-causal/test")).causal(cut)
    row(f"Causal pairs, maven-causal, at dev's best threshold ({cut:.3f})", *causal)
    print("\n| Given gold triggers | Accuracy | Always text order |\n|---|---|---|")
    row(
        "Order, matres-platinum",
        *Beliefs.of(extractor, read("matres-platinum/test")).accuracy(TEMPORAL),
    )
    row("Direction of cause, tcr", *Beliefs.of(extractor, read("tcr/test")).accuracy(DIRECTED))


def as_written(read):
    print("\n| From raw text, after closure | Precision | Recall |\n|---|---|---|")
    decided = [
        replace(each, relations=tuple(link for link in each.relations if link.type != "none"))
        for each in read("matres-platinum/test")
    ]
    sets = {
        "Causal, maven-causal": read("maven-causal/test"),
        "Cause with its direction, meci": read("meci/test"),
        "Temporal, matres-platinum": decided,
    }
    for name, gold in sets.items():
        for ontology in ("ontoevent", "maven"):
            *_, score = evaluate(gold, ontology=ontology).links.values()
            row(f"{name}, `{ontology}` ({score.gold:,} links)", score.precision, score.recall)


def news_causes(data, model=None):
    gold = corpora.news_causes(data, "test")
    score = evaluate(gold, ontology="news", model=model, given_triggers=True).links["cause"]
    print("\n| Given gold triggers | Precision | Recall | F1 |\n|---|---|---|---|")
    row(
        f"Causes in sentences of news ({score.gold} links)", score.precision, score.recall, score.f1
    )


def cycles(articles):
    with tempfile.TemporaryDirectory() as folder:
        graph = EventGraph(Path(folder, "kg"))
        done = Populator().populate(articles, graph=graph)
        graph.infer()
        loops = graph.query(
            "SELECT (COUNT(DISTINCT ?e) AS ?n) { ?e a ok:EventMention "
            "{ ?e ok:before ?e } UNION { ?e ok:before ?other . ?e ok:equal ?other } }"
        )
        findings = len(graph.validate().findings)
    print(
        f"\nArticles: {done}; events on a cycle: {loops[0]['n']}; findings of validate: {findings}"
    )


def sub_events(read, folder):
    """HiEve lists no unrelated pairs, so every pair that it does not link is taken as one."""
    if not (folder / "model.json").exists():
        train(read("hieve/train"), dev=[read("hieve/dev")], output=folder)
    gold = [replace(each, exhaustive=("subEventOf",)) for each in read("hieve/test")]
    score = evaluate(gold, model=folder, given_triggers=True).links["subEventOf"]
    print("\n| Given gold triggers | Precision | Recall | F1 |\n|---|---|---|---|")
    row("Sub-events, HiEve, after closure", score.precision, score.recall, score.f1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--sub-events", type=Path, default=Path("build/hieve"), metavar="DIR")
    options = parser.parse_args()
    logging.disable(logging.WARNING)

    def read(name):
        return list(read_corpus(options.shared / "data" / f"{name}.jsonl.gz"))

    given_triggers(read)
    as_written(read)
    news_causes(options.shared / "data")
    sub_events(read, options.sub_events)
    cycles(read("articles/corpus"))


if __name__ == "__main__":
    main()
