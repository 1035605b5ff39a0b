"""Random commands, moves and damaged files, checked against a plain dictionary of what was put in.

Each step either does what was asked or is refused. After it, the graph holds every text, label,
decision and statement that was not removed or replaced on purpose, or it says that it is damaged.
"""

import json
import os
import random
import shutil
from contextlib import suppress

import pytest

from ontokit import EventGraph, OntokitError, Populator
from ontokit.errors import GraphError

TEXTS = [
    "Rebels attacked the town and killed nine soldiers before dawn.",
    "Police arrested two men after a bank was robbed on Friday.",
    "The couple married in June, then travelled across Peru by train.",
    "Thousands protested outside parliament against a new tax on fuel.",
]
IDS = ["a", "b", "7"]
SEEDS = range(int(os.environ.get("ONTOKIT_SEEDS", "8")))


@pytest.fixture(scope="module")
def populator():
    return Populator()


class Project:
    def __init__(self, folder, populator, chance):
        self.folder, self.populator, self.chance = folder, populator, chance
        self.texts, self.labelled, self.added, self.notes = {}, {}, set(), set()
        folder.mkdir()
        self.graph.load()

    @property
    def graph(self):
        return EventGraph(self.folder / "kg")

    def write(self, name, content):
        (self.folder / name).write_text(content)
        return self.folder / name

    def record(self, **fields):
        name, text = self.chance.choice(IDS), self.chance.choice(TEXTS)
        record = {"id": name, "text": text, "desk": self.chance.randrange(2), **fields}
        path = self.write(self.chance.choice(["jan.jsonl", "feb.jsonl"]), json.dumps(record))
        return path, name, text, self.chance.random() < 0.2

    def stored(self, name, text, replace):
        assert replace or self.texts.get(name, text) == text
        if self.texts.get(name) != text:
            self.labelled.pop(name, None)
        self.texts[name] = text

    def populate(self):
        path, name, text, replace = self.record()
        if not self.populator.populate(path, graph=self.graph, replace=replace).errors:
            self.stored(name, text, replace)

    def load_labels(self):
        start, complete = self.chance.choice([0, 2]), self.chance.random() < 0.5
        label = {"start": start, "end": start + 2, "type": "Marry"}
        path, name, text, replace = self.record(events=[label], complete=complete)
        with suppress(OntokitError):
            self.graph.load(path, replace=replace)
            self.stored(name, text, replace)
            kept = set() if complete or replace else self.labelled.get(name, set())
            self.labelled[name] = kept | {start}

    def load_notes(self):
        self.notes.add(number := self.chance.randrange(3))
        self.graph.load(self.write(f"notes{number}.nt", f'<urn:n{number}> <urn:note> "x" .\n'))

    def load_export(self):
        name = f"export{self.chance.random()}{self.chance.choice(['.owl', '.ttl'])}"
        self.graph.export(self.folder / name)
        self.graph.load(self.folder / name)

    def decide(self):
        if self.texts:
            name = self.chance.choice(sorted(self.texts))
            self.graph.add(name, len(self.texts[name]) - 3, len(self.texts[name]) - 1, "Divorce")
            self.added.add((name, self.texts[name]))

    def remove(self):
        if (name := self.chance.choice(IDS)) in self.texts:
            self.graph.remove(name)
            self.added = {each for each in self.added if each[0] != name}
            for known in self.texts, self.labelled:
                known.pop(name, None)
        elif self.notes:
            self.graph.remove(self.folder / f"notes{(number := min(self.notes))}.nt")
            self.notes.remove(number)

    def infer(self):
        self.graph.infer()

    def overwrite(self):
        for name in (f"notes{number}.nt" for number in self.notes):
            with pytest.raises(GraphError):
                self.graph.export(self.folder / name)

    def move(self):
        move = self.chance.choice([shutil.move, shutil.copytree])
        self.folder = move(self.folder, self.folder.with_name(f"p{self.chance.random()}"))

    def damage(self):
        """Spoil one file. Data comes back from a backup, and a cache must look after itself."""
        count = self.triples()
        parts = sorted(self.graph.path.iterdir())
        part = self.chance.choice(parts)
        files = sorted(p for p in [part, *part.rglob("*")] if p.is_file())
        if not files:
            return
        data = (path := self.chance.choice(files)).read_bytes()
        at = self.chance.randrange(len(data) + 1)
        cut = self.chance.choice([None, 0, at, data.rfind(b"\n", 0, at) + 1])
        path.unlink()
        if cut is not None:
            path.write_bytes(data[:cut])
        try:
            assert self.triples() == count
            self.check()
        except GraphError as error:
            assert part.name not in ("cache", "locks")
            assert path.name[:8] in str(error)  # noqa: PT017
        if part.name not in ("cache", "locks"):
            path.write_bytes(data)

    def triples(self):
        return self.graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")

    def check(self):
        documents = {each.id: each for each in self.graph.documents()}
        assert {name: each.text for name, each in documents.items()} == self.texts
        for name, starts in self.labelled.items():
            assert starts <= {each.start for each in documents[name].events if each.type == "Marry"}
        decided = {(each.document, each.sentence) for each in self.graph.decisions()}
        assert decided == {each for each in self.added if each in self.texts.items()}
        rows = self.graph.query(
            "SELECT ?id ?text { [] dcterms:identifier ?id ; nif:isString ?text }"
        )
        assert sorted((row["id"], row["text"]) for row in rows) == sorted(self.texts.items())
        notes = self.graph.query("SELECT ?n { ?n <urn:note> ?o }")
        assert {row["n"] for row in notes} == {f"urn:n{number}" for number in self.notes}


STEPS = {
    Project.populate: 5,
    Project.load_labels: 4,
    Project.load_notes: 2,
    Project.load_export: 0.5,
    Project.decide: 2,
    Project.remove: 2,
    Project.infer: 0.5,
    Project.overwrite: 1,
    Project.move: 2,
    Project.damage: 4,
}


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_lost_silently(tmp_path, populator, seed):
    chance = random.Random(seed)
    project = Project(tmp_path / "project", populator, chance)
    for step in chance.choices(list(STEPS), list(STEPS.values()), k=20):
        step(project)
        project.check()
