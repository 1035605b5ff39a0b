"""The recipe's fourth phase: the model learns from a large teacher, on all of the news."""

from dataclasses import replace
from pathlib import Path

import corpora
import numpy as np
import teaching
import unlabelled
from labelled_words import LabelledWords, Source
from lessons import Blend, Lesson, lessons
from steps import take_steps
from student import Student
from teacher import Teacher, TeacherText

from ontokit import Ontology
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.pieces import Floats
from ontokit.model.runs import Batch
from ontokit.model.torch.network import TorchBackend
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.tuning import tune

WORDS_IN_BATCH = 1400
# How many times the student reads each source. News items are many and alike, and articles few.
LABELLED = {"train": 3, "doubtful": 6, "written": 3, "written-contrasts": 3, "written-outlets": 5}
LABELLED |= dict.fromkeys(teaching.CONVENTIONS, 3)
UNLABELLED = {"current-events": 1, "wikinews": 3, "ecb-plus": 3, "causal-news": 3, "timeline": 3}
UNLABELLED |= {"realis-sitent": 3, "gum": 3}
MAVEN = 2
# On dev, QANom's convention helps with words that our labels never mark. It counts for under half,
# so that ours decides where the two differ.
QANOM_SHARE = 0.45
# Added to these types' logits. The teacher hardly learns Sending from its few labels. By our rules
# "Jack is married to ..." is a state, but it is the OntoED paper's example of Marry.
RAISED = {"Sending": 1.5, "Marry": 0.75}


def sources(data: Path) -> list[Source]:
    maven = corpora.maven_types(data, "train")
    asked = [replace(d, events=tuple(replace(e, arguments=()) for e in d.events)) for d in maven]
    every = [teaching.source(data, name, share) for name, share in LABELLED.items()]
    every.append(Source(maven, asked, MAVEN))
    seen = {document.text for source in every for document in source.typed}
    for corpus, share in UNLABELLED.items():
        new = [each for each in unlabelled.sentences(data, corpus) if each.text not in seen]
        every.append(Source(new, new, share))
    return [source.without(lambda each: unlabelled.is_scored(data, each)) for source in every]


def distil(small: TorchBackend, teacher: Teacher, read: list[Source], work: Path) -> None:
    """Train the network of `small`. The lessons and checkpoints are kept in `work`."""
    text = TeacherText(words := LabelledWords(small, read))
    steps = timetable(teacher, text, _blend, work)
    student = Student(small.network, words)
    take_steps(small.network, student.rates(), student.loss, steps, work / "student.pt")


def _blend(roles: Floats) -> Floats:
    ours, theirs = roles[:, :, 0], roles[:, :, teaching.QANOM]
    return ours + QANOM_SHARE * teaching.IN_QANOM * (theirs - ours)


def retune(small: TorchBackend, data: Path) -> None:
    """Choose the thresholds of `ontoevent` and `news` anew, and raise the types of `RAISED`.

    MAVEN's threshold stays, since it goes with its lexicon.
    """
    config, schema = small.config, Schema([Ontology.load("ontoevent")])
    dev = [*corpora.news_dev(data), corpora.news_types(data, "outlets-dev")]
    links = LinkLabels(schema.entailment, config.outcomes)
    best, scores = tune(small, Dataset(dev, config, small.tokenizer, links), schema)
    inventories = (config.inventories[0], *best.inventories[1:])
    training = config.training | {"dev": scores}
    small.config = replace(config, inventories=inventories, training=training)
    for name, amount in RAISED.items():
        small.network.radius.data[config.types.index(name)] += amount


def timetable(
    teacher: Teacher, text: TeacherText, blend: Blend, work: Path
) -> list[tuple[Batch, Lesson]]:
    """The text in batches with their lessons, each as often as its share says."""
    words, random = text.words, np.random.default_rng(0)
    shares = words.shares[words.source_of[words.runs.first_words]]
    batches, moments = [], []
    for share in np.unique(shares):
        runs = np.flatnonzero(shares == share)
        for batch in words.grouped(runs, WORDS_IN_BATCH, text.lengths, random):
            # A batch's readings are spread evenly over the run.
            moments += (((n + random.random()) / share, len(batches)) for n in range(int(share)))
            batches.append(batch)
    steps = list(zip(batches, lessons(teacher, text, batches, blend, work), strict=True))
    return [steps[number] for _, number in sorted(moments)]
