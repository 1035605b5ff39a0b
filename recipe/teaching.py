"""The labelled text of the fourth phase, and the teacher's training on it."""

from functools import partial
from pathlib import Path

import corpora
import names
import numpy as np
import role_head
import torch
from labelled_words import LabelledWords, Source
from steps import take_steps
from teacher import WORDS_IN_BATCH, Teacher, TeacherText

from ontokit.corpus import Document
from ontokit.model.torch.network import TorchBackend

CONVENTIONS = ("meantime-roles", "qanom", "propbank-ewt")  # public corpora of roles, after ours
QANOM = 1 + CONVENTIONS.index("qanom")
IN_QANOM = np.array([1, 1, 1, 0])  # It has all the roles but `time`.
# For each of the teacher's rounds: its share of the learning rates, and how many times it reads
# each of our sets of labels and each public corpus.
ROUNDS = (
    (
        1.0,
        {"train": 2.2, "written": 1.6, "written-contrasts": 2}
        | {"meantime-roles": 3, "qanom": 1.6, "propbank-ewt": 0.7},
    ),
    (
        0.5,
        {"train": 0.4, "doubtful": 2.3, "written": 0.4, "written-contrasts": 0.6}
        | {"written-outlets": 2, "meantime-roles": 1, "qanom": 0.3, "propbank-ewt": 0.1},
    ),
)


def source(data: Path, name: str, share: float) -> Source:
    if name in CONVENTIONS:
        return untyped(role_head.public(data, name), share, 1 + CONVENTIONS.index(name))
    return Source(corpora.news_types(data, name), corpora.news_roles(data, name), share)


def untyped(documents: list[Document], share: float, convention: int) -> Source:
    bare = [Document(each.id, each.text, complete=False) for each in documents]
    return Source(bare, documents, share, convention)


def trained_teacher(small: TorchBackend, data: Path, work: Path) -> Teacher:
    torch.manual_seed(0)
    teacher = Teacher(small.config, small.network.roles, 1 + len(CONVENTIONS))
    teacher.to(small.network.radius.device)
    for number, (scale, shares) in enumerate(ROUNDS, 1):
        sources = [source(data, name, share) for name, share in shares.items()]
        named = names.label([each.text for each in sources[0].typed], work)
        words = LabelledWords(small, sources, named)
        take_round(teacher, words, scale, work / f"teacher {number}.pt")
    return teacher


def take_round(teacher: Teacher, words: LabelledWords, scale: float, checkpoint: Path) -> None:
    text = TeacherText(words)
    batches = words.batches(WORDS_IN_BATCH, text.lengths, rounds=3)
    rates = {part: scale * rate for part, rate in teacher.rates().items()}
    take_steps(teacher.train(), rates, partial(teacher.loss, text), batches, checkpoint)
