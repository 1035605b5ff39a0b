"""Other people's ontologies, unedited: python benchmarks/other_ontologies.py ../shared

It reads news that no model learned from, and draws 100 of the events. other_ontologies.tsv has
model-made verdicts on events, by the rules in recipe/uses/RULES.md. An event that has none yet is
printed as a row for that file, with its type's definition and its sentence, and counts as wrong.
"""

import argparse
import logging
from pathlib import Path
from zlib import crc32

from new_types import header, row

from ontokit import Ontology, Populator
from ontokit.corpus import read_corpus
from ontokit.population.evidence import evidence

ONTOLOGIES = {"ESO": "ESO_Version2.owl", "CEO": "CEO_version_1.owl"}
DRAWN = 100
VERDICTS = Path(__file__).with_suffix(".tsv")


def events(name, ontology, documents):
    """Each event under its key in the verdicts, in an order that is random but fixed."""
    found = {
        f"{name} {document.id} {event.start}-{event.end} {event.type}": (document, event)
        for document in Populator(ontology, links=False).read(documents)
        for event in document.events
    }
    return sorted(found.items(), key=lambda each: crc32(each[0].encode()))


def quoted(document, event):
    start, end = event.sentence
    before, after = document.text[start : event.start], document.text[event.end : end]
    return " ".join(f"{before[-120:]}[{event.trigger}]{after[:120]}".split())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path, help="the folder that holds data/ and owl/")
    parser.add_argument("--tuning", action="store_true", help="read the dev articles")
    options = parser.parse_args()
    logging.getLogger("ontokit").setLevel(logging.ERROR)
    split = "dev" if options.tuning else "test"
    documents = list(read_corpus(options.shared / "data" / "lgl" / f"{split}.jsonl.gz"))
    verdicts = dict(line.split("\t") for line in VERDICTS.read_text("utf-8").splitlines())
    rows = []
    for name, file in ONTOLOGIES.items():
        ontology = Ontology.load(options.shared / "owl" / "eso" / file)
        found = events(name, ontology, documents)
        new = {each.name for each in evidence(ontology) if not each.heads}
        right = {key for key, _ in found[:DRAWN] if verdicts.get(key) == "right"}
        guessed = {key for key, (_, event) in found[:DRAWN] if event.type in new}
        rows.append((name, len(found), len(right), f"{len(right & guessed)} of {len(guessed)}"))
        for key, (document, event) in found[:DRAWN]:
            if key not in verdicts:
                definition = " ".join(ontology.type(event.type).definition.split())
                print(key, "?", definition, quoted(document, event), sep="\t")
    header("Ontology", "Events", f"Right, of {DRAWN}", "Among those of new types")
    for each in rows:
        row(*each)


if __name__ == "__main__":
    main()
