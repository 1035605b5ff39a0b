"""Train the nugget system on CASIE, and score each member and the ensembles on its test split.

python benchmarks/nugget.py ../shared [--ontoed DIR]... [--work DIR] [--split dev]

Finished members are kept in the work folder. Without --ontoed, that model is trained here too,
which wants a GPU.
"""

import argparse
import logging
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

import ontokit
from ontokit import Ontology, Populator, nugget
from ontokit.corpus import read_corpus
from ontokit.model.folder import Model
from ontokit.nugget.examples import examples
from ontokit.nugget.member import REALIS, TRIGGER, TYPE
from ontokit.nugget.roster import ONTOED, SEEDS
from ontokit.nugget.tagging import tag
from ontokit.nugget.tuning import tune
from ontokit.training import Settings

ONTOLOGY = Path(__file__).with_name("casie.ttl")
NAMES = {"maxent": "maximum entropy", "crf": "CRF", "lstm": "LSTM", "cnn": "CNN"}


class Remembered:
    """A member that scores a span once, however many rows of the table ask for it."""

    def __init__(self, member):
        self.member, self.rows = member, {}

    def scores(self, spans):
        if new := [span for span in spans if span not in self.rows]:
            self.rows.update(zip(new, self.member.scores(new), strict=True))
        return np.array([self.rows[span] for span in spans])


def alone(ensemble, stage, name, dev):
    """The ensemble with one member in place of a stage's vote. A tagger is tuned anew for it."""
    rules = replace(ensemble.rules, weights={**ensemble.rules.weights, stage: {name: 1}})
    if stage == TRIGGER:
        rules = tune(replace(ensemble, rules=rules), dev, examples(dev, ensemble.labels))
    return replace(ensemble, rules=rules if stage == REALIS else replace(rules, trusted=()))


def variants(ensemble, dev):
    """Each row's name and ensemble, and whether its realis is its own."""
    for stage, members in ensemble.members.items():
        for name in members:
            if name != SEEDS:
                label = f"{stage.capitalize()}: {NAMES[name]}"
                yield label, alone(ensemble, stage, name, dev), stage == REALIS
    rules = replace(ensemble.rules, trusted=ensemble.labels[TYPE])
    rules = replace(rules, weights={**rules.weights, TRIGGER: {}})
    yield "Trigger and type: seeds", replace(ensemble, rules=rules), False
    yield "**The ensemble**", ensemble, True


def row(name, gold, found, given):
    report = ontokit.evaluate(gold, predictions=found, tac=True)
    cells = [f"{score.f1:.1f}" for score in report.micro.values()]
    realis = f"{ontokit.evaluate(gold, predictions=given).realis['all'].f1:.1f}" if given else ""
    print(f"| {name} | {' | '.join(cells)} | {realis} |", flush=True)


def ensemble_row(name, gold, tagged, ensemble, realis):
    """What the detector does, on documents that are tagged once for all the rows."""
    pairs = list(zip(gold, tagged, strict=True))
    found = [replace(each, events=tuple(ensemble.events(own))) for each, own in pairs]
    given = [replace(d, events=tuple(ensemble.annotate(own, d.events))) for d, own in pairs]
    row(name, gold, found, given if realis else None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--ontoed", type=Path, action="append", help="a model trained on CASIE")
    parser.add_argument("--work", type=Path, default=Path("build/nugget"))
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ontokit").setLevel(logging.INFO)

    casie, ontology = options.shared / "data" / "casie", Ontology.load(ONTOLOGY)
    train, dev = (list(read_corpus(casie / f"{split}.jsonl.gz")) for split in ("train", "dev"))
    gold = list(read_corpus(casie / f"{options.split}.jsonl.gz"))
    tagged = [tag(document) for document in gold]
    tagged_dev = [(document, tag(document)) for document in dev]

    def trained(folder, ontoed=None):
        settings = nugget.Settings(ontoed=ontoed and str(ontoed))
        nugget.train(train, dev=[dev], ontology=ontology, output=folder, settings=settings)
        return Populator(model=folder).detector.ensemble

    ensemble = trained(options.work / "alone")
    members = {
        stage: {name: each if name == SEEDS else Remembered(each) for name, each in own.items()}
        for stage, own in ensemble.members.items()
    }
    print("| | Plain | Type | Realis | Type and realis | Realis right, given gold triggers |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, variant, realis in variants(replace(ensemble, members=members), tagged_dev):
        ensemble_row(name, gold, tagged, variant, realis)

    default = options.work / ONTOED
    if not options.ontoed and not (default / "model.json").exists():
        settings = Settings(encoder=nugget.Settings.encoder, teachers=3, epochs=6, batch_size=128)
        ontokit.train(train, dev=[dev], ontology=ontology, output=default, settings=settings)
    for folder in options.ontoed or [default]:
        populator = Populator(ontology, folder)
        name = f"OntoED on {Path(Model(folder).config.encoder).name}"
        row(name, gold, list(populator.read(gold)), list(populator.annotate(gold)))
        shutil.copytree(options.work / "alone", options.work / "both", dirs_exist_ok=True)
        both = trained(options.work / "both", folder)
        ensemble_row(f"**The ensemble with {name}**", gold, tagged, both, True)


if __name__ == "__main__":
    main()
