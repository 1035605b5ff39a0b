"""Scores new types beside their baselines: python benchmarks/new_types.py ../shared

The parts are `unseen` (needs --held-out), `domains` and `cost`, and on request the slow `training`
and `bert`. The part `forget` trains the model for --held-out.
"""

import argparse
import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, stdev

import new_types_data as tasks
from new_types_baselines import Prototypes, bert_tagger

import ontokit
from ontokit.evaluation.triggers import score_triggers
from ontokit.model.encoding import encode
from ontokit.model.folder import Model
from ontokit.model.onnx_backend import open_backend
from ontokit.model.pieces import Pieces
from ontokit.population.extractor import locate
from ontokit.population.new_types import learn_types
from ontokit.training.settings import MINILM, Settings

DOMAINS = ("cancer-genetics", "casie")
HELD_OUT = Settings(encoder=MINILM, layers=4, epochs=3, learning_rate=3e-4)
PARTS = ("unseen", "domains", "cost", "training", "bert", "forget")


def f1(task, read):
    return score_triggers(task.gold, tasks.only(read, task.types)).classification.f1


def from_text(task, model):
    """Our F1, and the baseline's with the threshold that suits the scored documents best."""
    populator = ontokit.Populator(task.ontology, model, links=False, examples=task.examples or None)
    baseline = max(f1(task, read) for read in Prototypes(task).readings(task.gold))
    return f1(task, list(populator.read(task.gold))), baseline


def given_triggers(task, model):
    """Our accuracy and the baseline's, choosing among the task's types for each gold trigger."""

    def accuracy(names, pieces, scores_at):
        gold = (m for n, document in enumerate(task.gold) for m in locate(pieces, n, document))
        return 100 * fmean(names[scores_at(at).argmax()] == event.type for at, event in gold)

    backend = open_backend(stored := Model(model))
    new = learn_types(stored, backend, task.ontology, task.examples or None)
    assert sorted(new.names) == sorted(task.types), "the model has seen some of these types"
    pieces = Pieces([document.text for document in task.gold], backend.tokenizer)
    words = encode(backend, pieces, 0)
    triggers = [at for n, each in enumerate(task.gold) for at, _ in locate(pieces, n, each)]
    ours = new.scores(pieces, words, words.rows(triggers))
    baseline = Prototypes(task)
    their_pieces, theirs = baseline.scores(task.gold)
    return (
        accuracy(new.names, pieces, lambda at: ours[words.rows(at)]),
        accuracy(baseline.names, their_pieces, theirs.__getitem__),
    )


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def spread(draws):
    return [f"{fmean(own):.1f} ± {stdev(own):.1f}" for own in zip(*draws, strict=True)]


def unseen(data, options):
    header("Each type has", "Accuracy", "Baseline", "F1", "Baseline")
    tuned_on = tasks.HELD_OUT["dev"] * options.tuning
    for seeds in (True, False):
        for shots in (0, 5):
            draws = [
                (*given_triggers(task, options.held_out), *from_text(task, options.held_out))
                for task in tasks.unseen(data, shots, seeds, tuned_on)
            ]
            said = "label, definition" + ", seeds" * seeds + f", {shots} examples" * bool(shots)
            row(said, *spread(draws))


def domains(data, options):
    header("Domain", "F1", "Baseline")
    for name in DOMAINS:
        row(
            name,
            *spread(from_text(t, options.model) for t in tasks.domain(data, name, options.tuning)),
        )


def cost(data, options):
    """The whole command on 100 abstracts, with 40 new types and with the built-in ones."""
    task = next(tasks.domain(data, DOMAINS[0], options.tuning))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "new.nt").write_text("".join(f"{t} .\n" for t in task.ontology.triples), "utf-8")
        for file, documents in (("examples", task.examples), ("corpus", task.gold)):
            lines = (json.dumps(each.to_record()) + "\n" for each in documents)
            (folder / f"{file}.jsonl").write_text("".join(lines), "utf-8")

        def seconds(*arguments):
            command = [sys.executable, "-m", "ontokit", "populate", "corpus.jsonl", "--no-links"]
            command += ["--graph", tempfile.mkdtemp(dir=folder), *arguments]
            command += ["--model", options.model.resolve()] if options.model else []
            start, used = time.perf_counter(), sum(os.times()[2:4])
            environment = os.environ | {"ONTOKIT_CACHE": str(folder / "cache")}
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
            return f"{time.perf_counter() - start:.2f}", f"{sum(os.times()[2:4]) - used:.2f}"

        seconds()
        header("populate", "Seconds", "CPU seconds")
        row("built-in types", *seconds())
        for run in ("first", "later"):
            arguments = ("--ontology", "new.nt", "--examples", "examples.jsonl")
            row(f"{len(task.types)} new types, {run} run", *seconds(*arguments))


def training(data, options):
    def read(train, test):
        with tempfile.TemporaryDirectory() as folder:
            ontokit.train(train, output=folder, ontology=tasks.named(train), model=options.model)
            return list(ontokit.Populator(model=folder, links=False).read(test))

    fully_trained("ontokit train", read, data, options)


def bert(data, options):
    fully_trained("bert-base token classifier", bert_tagger, data, options)


def forget(data, options):
    """Trains a model on the MAVEN sentences that have no held-out type."""
    train, dev = (
        [d for d in documents if tasks.UNSEEN.isdisjoint(event.type for event in d.events)]
        for documents in tasks.splits(data, "maven", tuning=True)
    )
    ontokit.train(train, dev=[dev], ontology="maven", settings=HELD_OUT, output=options.held_out)


def fully_trained(system, read, data, options):
    header(system, "F1", "Minutes", "CPU minutes")
    for name in options.domains:
        train, test = tasks.splits(data, name, options.tuning)
        start, used = time.perf_counter(), time.process_time()
        score = score_triggers(test, read(train, test)).classification.f1
        minutes = ((time.perf_counter() - start) / 60, (time.process_time() - used) / 60)
        row(name, *(f"{each:.1f}" for each in (score, *minutes)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:3])
    parser.add_argument("--domains", nargs="+", choices=DOMAINS, default=DOMAINS)
    parser.add_argument("--model", type=Path, help="instead of the shipped one")
    parser.add_argument("--held-out", type=Path, help="a model that never saw the held-out types")
    parser.add_argument("--tuning", action="store_true", help="score on the data to tune on")
    options = parser.parse_args()
    logging.getLogger("ontokit").setLevel(logging.ERROR)
    for part in options.parts:
        if part in ("unseen", "forget") and not options.held_out:
            print(f"The part {part} needs --held-out.", file=sys.stderr)
        else:
            globals()[part](options.shared / "data", options)


if __name__ == "__main__":
    main()
