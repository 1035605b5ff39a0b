"""The labelled text of the fourth phase, and the teacher's training on it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import corpora
import names
import role_head
import torch
from labelled_words import LabelledWords, Source
from steps import take_steps
from teacher import WORDS_IN_BATCH, Teacher, TeacherText

from ontokit.corpus import Document
from ontokit.model.torch.network import TorchBackend

# How many times the teacher reads each of our sets of labels, and each public corpus of roles.
OURS = {"train": 3, "written": 2, "written-contrasts": 3}
PUBLIC = {"meantime-roles": 4, "qanom": 2, "propbank-ewt": 0.8}


def sources(data: Path) -> list[Source]:
    ours = [
        Source(corpora.news_types(data, name), corpora.news_roles(data, name), share)
        for name, share in OURS.items()
    ]
    public = [role_head.public(data, corpus) for corpus in PUBLIC]
    return ours + [
        Source(unlabelled(documents), documents, share, convention)
        for convention, (documents, share) in enumerate(zip(public, PUBLIC.values()), 1)
    ]


def unlabelled(documents: list[Document]) -> list[Document]:
    return [Document(each.id, each.text, complete=False) for each in documents]


def trained_teacher(small: TorchBackend, labelled: list[Source], work: Path) -> Teacher:
    torch.manual_seed(0)
    named = names.label([each.text for each in labelled[0].typed], work)
    text = TeacherText(words := LabelledWords(small, labelled, named))
    teacher = Teacher(small.config, small.network.roles, 1 + len(PUBLIC))
    teacher.to(small.network.radius.device).train()
    batches = words.batches(WORDS_IN_BATCH, words.roles.triggers, text.lengths, rounds=3)
    take_steps(teacher, teacher.rates(), partial(teacher.loss, text), batches, work / "teacher.pt")
    return teacher
