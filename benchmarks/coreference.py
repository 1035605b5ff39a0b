"""Measure event coreference beside its baselines, and print Markdown.

python benchmarks/coreference.py ../shared [--split dev]
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import spacy
from scipy.cluster.hierarchy import DisjointSet
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from ontokit import Populator
from ontokit.coreference import group, summarise
from ontokit.corpus import Event, read_corpus
from ontokit.evaluation.clusters import score_clusters
from ontokit.stems import stems

sys.path.append(str(Path(__file__).parents[1] / "recipe"))

from coreference_data import alike, labels_of_found, written

# The baseline's least cosine, tuned on each dev split.
ALIKE = {"ecb-plus": 0.18, "gun-violence": 0.16, "wikinews": 0.4, "running": 0}
SEEN_TOPIC = "41"  # The encoder learned from 11 of its articles, though not their coreference.
FATAL_TYPES = {"Killing", "Death", "Die"}


def keyed(documents):
    return {(d.id, event.start, event.end): event for d in documents for event in d.events}


def unlabelled(documents):
    """Only the text, the date and the triggers. An id would give the story away."""
    return [
        replace(
            d, metadata={}, events=tuple(Event(e.id, e.start, e.end, e.trigger) for e in d.events)
        )
        for d in documents
    ]


def grouped(documents):
    """The cluster of each mention. A generic one is alone."""
    clusters = group(map(summarise, documents)).clusters()
    return {key: key for key in keyed(documents)} | {k: keys[0] for keys in clusters for k in keys}


def tf_idf_cosines(texts):
    """With the plain idf. scikit-learn's adds 1, which lets common words make any two alike."""
    counts = CountVectorizer(token_pattern=r"\w+").fit_transform(texts).toarray()
    present = counts > 0
    idf = np.log(len(texts) / present.sum(axis=0))
    return cosine_similarity(present * (1 + np.log(counts.clip(1))) * idf)


def same_stem(documents, alike, parser):
    """Mentions whose head words share a stem, in documents with a tf-idf cosine of `alike`."""
    cosines, by_stem = tf_idf_cosines([document.text for document in documents]), {}
    for number, document in enumerate(documents):
        parsed = parser(document.text)
        for key, event in keyed([document]).items():
            head = parsed.char_span(event.start, event.end, alignment_mode="expand").root
            by_stem.setdefault(stems([head.lemma_])[0], []).append((number, key))
    clusters = DisjointSet(keyed(documents))
    for mentions in by_stem.values():
        for first, ours in mentions:
            for second, theirs in mentions:
                if cosines[first, second] >= alike:
                    clusters.merge(ours, theirs)
    return {key: clusters[key] for key in clusters}


def aligned(found, documents):
    """Found mentions under the keys of the gold ones that they overlap.

    The others count against precision where the labels are exhaustive, and are ignored elsewhere.
    """
    by_id, result = {document.id: document for document in documents}, {}
    for (name, start, end), cluster in found.items():
        keys = [key for key in keyed([by_id[name]]) if key[1] < end and start < key[2]]
        if free := [key for key in keys if key not in result]:
            result[free[0]] = cluster
        elif any(a <= start < b for a, b in by_id[name].metadata.get("labelled", ())):
            result[name, start, -end] = cluster
    return result


def row(name, documents, found):
    gold = {key: event.cluster for key, event in keyed(documents).items()}
    names = {document.id for document in documents}
    print_scores(name, gold, {key: own for key, own in found.items() if key[0] in names})


def header(name):
    print(f"\n| {name} | MUC | B-cubed | CEAF-e | CoNLL |\n|---|---|---|---|---|")


def print_scores(name, gold, found):
    scores = score_clusters(gold, found)
    print(f"| {name} | {' | '.join(f'{each.f1:.1f}' for each in scores.values())} |", flush=True)


def count_deaths(documents, clusters):
    """The occurrences in which someone died, and the incidents that they make up.

    An incident with several victims has several deaths. As in the corpus, a report is taken to
    be about one incident: that of the deaths that it mentions most.
    """
    fatal = [
        key
        for key, event in keyed(documents).items()
        if event.type in FATAL_TYPES and event.realis == "actual"
    ]
    sizes, main = Counter(clusters[key] for key in fatal), set()
    for document in documents:
        own = Counter(clusters[key] for key in fatal if key[0] == document.id)
        if own:
            main.add(max(own, key=lambda each, own=own: (own[each], sizes[each])))
    return len(sizes), len(main)


def count_fatal(documents, raw, systems):
    deaths = {key: each for key, each in keyed(documents).items() if each.type == "death"}
    topics = {document.id: document.metadata["topic"] for document in documents}
    gold = len({each.cluster for each in deaths.values()}), len({topics[k[0]] for k in deaths})
    counts = {"Gold": (*gold, 0)}
    for name, clusters in {"No grouping": {key: key for key in keyed(raw)}, **systems}.items():
        spread = Counter(own for own, _ in {(own, topics[k[0]]) for k, own in clusters.items()})
        counts[name] = *count_deaths(raw, clusters), sum(each > 1 for each in spread.values())
    print("\n| From raw text | Deaths | Fatal incidents | Across incidents |\n|---|---|---|---|")
    for name, row_counts in counts.items():
        print(f"| {name} | {' | '.join(map(str, row_counts))} |")


def own_labels(name, split, documents, labels, populator, parser):
    """Our own labels, on the triggers that the model finds. Each sample is scored by itself."""
    raw = list(populator.read(documents))
    labels = labels_of_found(raw, labels)
    header(f"{name}/{split}")
    systems = {"ontokit": grouped(raw), "same stem": same_stem(raw, ALIKE[name], parser)}
    for system, found in systems.items():
        in_samples = {key: (sample, found[key]) for key, (sample, _) in labels.items()}
        print_scores(system, labels, in_samples)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("shared", type=Path)
    arguments.add_argument(
        "--split", choices=["dev", "test"], default="test", help="of all but gun-violence"
    )
    arguments.add_argument("--model", type=Path, help="its folder, if not the shipped one")
    options = arguments.parse_args()
    populator = Populator(model=options.model, links=False)
    parser = cache(spacy.load("en_core_web_sm", exclude=["ner"]))
    for corpus, split in ("ecb-plus", options.split), ("gun-violence", "dev"):
        documents = list(read_corpus(options.shared / "data" / corpus / f"{split}.jsonl.gz"))
        bare = unlabelled(documents)
        records = [document.to_record() for document in bare]
        given, raw = list(populator.annotate(records)), list(populator.read(records))
        header(f"{corpus}/{split}")
        found = grouped(given)
        row("Given triggers", documents, found)
        if split == "test":
            unseen = [each for each in documents if each.metadata["topic"] != SEEN_TOPIC]
            row(f"The same, without topic {SEEN_TOPIC}", unseen, found)
        row("Given triggers, with no other annotation", documents, grouped(bare))
        row("Given triggers: same stem", documents, same_stem(bare, ALIKE[corpus], parser))
        systems = {"ontokit": grouped(raw), "same stem": same_stem(raw, ALIKE[corpus], parser)}
        for name, clusters in systems.items():
            row(f"Raw text: {name}", documents, aligned(clusters, documents))
    count_fatal(documents, raw, systems)
    split = options.split
    articles = alike(options.shared / "data", "wikinews", split)
    for name, labelled in ("wikinews", articles), ("running", written(f"running-{split}")):
        own_labels(name, split, *labelled, populator, parser)


if __name__ == "__main__":
    main()
