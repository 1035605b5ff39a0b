"""Retrains the shipped model: python recipe/train.py ../shared"""

import argparse
import logging
from pathlib import Path

import corpora

import ontokit
from ontokit.model.folder import SHIPPED
from ontokit.training import Settings

SETTINGS = Settings(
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ontokit").setLevel(logging.INFO)
    data = arguments.shared / "data"
    ontokit.train(
        *corpora.training(data),
        dev=corpora.dev(data),
        ontology=["maven", "ontoevent"],
        settings=SETTINGS,
        output=arguments.output,
    )


if __name__ == "__main__":
    main()
