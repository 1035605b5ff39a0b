"""Train with and without each use of the ontology, print the tables in Markdown, and draw them.

python benchmarks/ablation.py ../shared/data [--parts NAME ...] [--figure docs/ablation.svg]

Each run is saved as it ends, so the same command goes on from where it was stopped.
"""

import argparse
import json
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import ablation_links
import ablation_triggers
from ablation_report import BASELINE, DEFAULT, draw, link_table, trigger_tables

from ontokit.atomic import replacing
from ontokit.training import Settings
from ontokit.training.settings import MINILM

EPOCHS = {1: 5, 5: 3, 20: 2}  # by the percent of the data
SHARED = {"encoder": MINILM, "layers": 2, "unlabelled_types": True}
# Where the encoder is frozen, the heads have all the learning to do, and steps cost little.
FROZEN_EPOCHS = 6

WITH_LINKS = Settings(beta=0.02, inference=True)
SHUFFLED = "Descriptions and shuffled links"
TYPE_VARIANTS = {
    BASELINE: Settings(descriptions=0),
    DEFAULT: Settings(),
    "Descriptions and links": WITH_LINKS,
    SHUFFLED: WITH_LINKS,
    "The paper's form": Settings.paper(balance=Settings.balance),
}
LINK_VARIANTS = {
    "No rule loss": Settings(consistency=0),
    "Rule loss (the default)": Settings(),
    "Rule loss and lifting": replace(WITH_LINKS, lifting=True),
}


def tuned(seed):
    for percent in EPOCHS:
        for variant in BASELINE, DEFAULT:
            settings = replace(TYPE_VARIANTS[variant], **SHARED, seed=seed, epochs=EPOCHS[percent])
            run = partial(ablation_triggers.run, settings=settings, percent=percent)
            yield variant, percent, run


def frozen(seed):
    for percent in 1, 5:
        for variant, settings in TYPE_VARIANTS.items():
            settings = replace(settings, **SHARED, seed=seed, epochs=FROZEN_EPOCHS)
            options = {"percent": percent, "frozen": True, "shuffled": variant == SHUFFLED}
            yield variant, percent, partial(ablation_triggers.run, settings=settings, **options)


def links(seed):
    for variant, settings in LINK_VARIANTS.items():
        settings = replace(settings, **SHARED, seed=seed, epochs=3, link_batch=2)
        yield variant, ablation_links.PERCENT, partial(ablation_links.run, settings=settings)


PARTS = {"tuned": tuned, "frozen": frozen, "links": links}


def results(part, options):
    """Each run's measures, by variant, percent and seed."""
    (folder := options.results / options.split / part).mkdir(parents=True, exist_ok=True)
    found = {}
    for seed in range(options.seeds):
        for variant, percent, run in PARTS[part](seed):
            if not (path := folder / f"{variant}, {percent}%, seed {seed}.json").exists():
                start = time.process_time()
                result = run(options.data, options.split)
                result["seconds"] = time.process_time() - start
                with replacing(path) as stream:
                    stream.write(json.dumps(result).encode())
                print(f"{part}: {path.stem}: {result['seconds']:.0f} s", file=sys.stderr)
            found[variant, percent, seed] = json.loads(path.read_bytes())
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="to score on")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--results", type=Path, default=Path("build/ablation"))
    parser.add_argument("--figure", type=Path, help="where to draw the part `tuned`")
    options = parser.parse_args()
    for part in options.parts:
        found = results(part, options)
        tables = [link_table(found)] if part == "links" else trigger_tables(found)
        print(f"## {part}\n", *tables, sep="\n", flush=True)
        if part == "tuned" and options.figure:
            draw(found, options.figure)


if __name__ == "__main__":
    main()
