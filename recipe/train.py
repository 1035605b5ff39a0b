"""Retrains the shipped model: python recipe/train.py ../shared

The first phase learns MAVEN's types, realis and links. The second adapts that model to news.
After an interruption, the same command goes on from the last finished epoch.
"""

import argparse
import logging
import shutil
from hashlib import sha256
from pathlib import Path

import corpora
from adaptation import Round, adapt

import ontokit
from ontokit.model.folder import CONFIG, FILES, SHIPPED, Model
from ontokit.training import Settings

FIRST_PHASE = Settings(
    encoder="sentence-transformers/all-MiniLM-L6-v2",
    layers=4,
    epochs=5,
    batch_size=128,
    link_batch=8,
    teachers=5,
    teacher_epochs=4,
    beta=0.1,
    inference=True,
    rules="grounded",
    psi=(0.05, 0.05, 0.1),
    # Chosen on dev for precision, keeping recall above 15%.
    link_thresholds={"after": 0.8, "before": 0.85, "cause": 0.45, "causedBy": 0.45, "equal": 0.8},
    far_thresholds={"after": 0.985, "before": 0.985, "equal": 0.985},
    crowding={"cause": 0.3, "causedBy": 0.3},
)
ON_NEWS = Settings(epochs=4, batch_size=48, learning_rate=3e-4)
ON_CONTRASTS = Settings(
    epochs=1,
    batch_size=48,
    learning_rate=2e-4,
    # Chosen on dev for more recall at the same precision.
    link_thresholds={"cause": 0.4, "causedBy": 0.4},
    crowding={"cause": 0.4, "causedBy": 0.4},
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    parser.add_argument("--work", type=Path, default=Path("build/recipe"), help="for checkpoints")
    parser.add_argument("--first", type=Path, help="a finished first phase, in place of a new one")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ontokit").setLevel(logging.INFO)
    data = arguments.shared / "data"
    first = arguments.first or arguments.work / "first"
    if not arguments.first and not (first / CONFIG).exists():
        ontokit.train(
            *corpora.training(data),
            dev=corpora.dev(data),
            ontology=["maven", "ontoevent"],
            settings=FIRST_PHASE,
            output=first,
        )
    news = corpora.news_training(data)
    rounds = [
        Round(news, ON_NEWS, radius=2.0),
        Round([*news, *3 * corpora.contrasts(data)], ON_CONTRASTS, radius=2.5),
    ]
    model, dev = Model(first), corpora.news_dev(data)
    # A run with other labels or settings must not take up these checkpoints.
    job = sha256(repr((model.digest, rounds, dev)).encode()).hexdigest()[:12]
    (second := arguments.work / f"second-{job}").mkdir(parents=True, exist_ok=True)
    adapt(model, rounds, dev, second)
    arguments.output.mkdir(parents=True, exist_ok=True)
    for path in filter(Path.exists, (second / name for name in FILES)):
        shutil.copyfile(path, arguments.output / path.name)


if __name__ == "__main__":
    main()
