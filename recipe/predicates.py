"""The recipe's sixth phase: the role head learns the roles of any verb or event noun.

A user's own type may have any word for its trigger. The encoder stays as it is.
"""

import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import distillation
import teaching
import torch
from labelled_words import LabelledWords, Source
from lessons import Lesson
from news import labels
from steps import take_steps
from student import role_loss
from teacher import Teacher, TeacherText

from ontokit.corpus import Document, Event
from ontokit.model.encoding import Backend
from ontokit.model.pieces import Floats
from ontokit.model.runs import Batch
from ontokit.model.torch.network import fast_precision
from ontokit.model.torch.role_head import RoleHead

# The teacher learns them on its outputs for PropBank, whose account of the roles is the nearest.
CONVENTION = 1 + teaching.CONVENTIONS.index("propbank-ewt")
# The teacher's further round: its share of the rates, and how many times it reads each source.
SCALE, READINGS = 0.6, 2.6
REHEARSED = {"train": 0.15, "doubtful": 0.4, "written-outlets": 0.4, "qanom": 0.5}
# QANom's labellers infer more of a noun's participants than ours do. Its convention counts this
# much for a word that has no role in ours. Chosen on dev.
QANOM_SHARE = 0.8
MOST_SENTENCES = 12_000  # of one source
ASKED = 0.6  # the share of the likely predicates in other text whose roles the teacher reads
PASSES, RATE = 3, 2.5e-3
# The head is small, and loses two points on our own triggers. The mean of its earlier and its new
# weights wins most of that back (Wortsman et al., 2022).
EARLIER_SHARE = 0.5

_WORD = re.compile(r"\w+")


def teach_teacher(teacher: Teacher, small: Backend, data: Path, work: Path) -> None:
    sources = [teaching.source(data, name, share) for name, share in REHEARSED.items()]
    sources.append(teaching.untyped(labels.predicates(data, "train"), READINGS, CONVENTION))
    teaching.take_round(teacher, LabelledWords(small, sources), SCALE, work / "teacher.pt")


def sources(data: Path) -> list[Source]:
    """The labelled predicates, and the fourth phase's text with its likely ones marked."""
    labelled = labels.predicates(data, "train")
    mark = partial(_marked, _likely_predicates(labelled), Random(0))
    every, seen = [teaching.untyped(labelled, 5, CONVENTION)], {each.text for each in labelled}
    for source in distillation.sources(data):
        source = source.without(lambda each: each.text in seen)
        typed, with_roles = source.typed[:MOST_SENTENCES], source.with_roles[:MOST_SENTENCES]
        if not any(event.arguments for each in with_roles for event in each.events):
            with_roles = list(map(mark, with_roles))
        every.append(replace(source, typed=typed, with_roles=with_roles))
    return every


def fit_head(head: RoleHead, teacher: Teacher, words: LabelledWords, work: Path) -> None:
    steps = distillation.timetable(teacher, TeacherText(words), _blend, work)
    loss, earlier = partial(_loss, head, words), deepcopy(head)
    take_steps(head.eval(), {head: RATE}, loss, PASSES * steps, work / "head.pt")
    for weight, old in zip(head.parameters(), earlier.parameters(), strict=True):
        weight.data.lerp_(old.data, EARLIER_SHARE)


def _blend(roles: Floats) -> Floats:
    ours, theirs = roles[:, :, CONVENTION], roles[:, :, teaching.QANOM]
    return ours + QANOM_SHARE * teaching.IN_QANOM * theirs * (1 - ours.max(-1, keepdims=True))


def _loss(head: RoleHead, words: LabelledWords, step: tuple[Batch, Lesson]) -> torch.Tensor:
    (batch, lesson), device = step, head.role.bias.device
    arrays = words.roles.vectors[batch.words], words.runs.shapes[batch.words]
    vectors, shapes = (torch.from_numpy(each).to(device) for each in arrays)
    with fast_precision(device):
        return role_loss(head, vectors.float(), shapes, lesson.to(device)) / 1000


def _likely_predicates(labelled: list[Document]) -> set[str]:
    """The words that are predicates in at least a third of their uses."""
    uses = Counter(word for each in labelled for word in _WORD.findall(each.text.lower()))
    marked = Counter(event.trigger.lower() for each in labelled for event in each.events)
    return {word for word, count in marked.items() if 3 * count >= uses[word]}


def _marked(likely: set[str], random: Random, document: Document) -> Document:
    events = (
        Event(f"e{word.start()}", *word.span(), word[0], arguments=())
        for word in _WORD.finditer(document.text)
        if word[0].lower() in likely or word[0].endswith("ed")
        if random.random() < ASKED
    )
    return replace(document, events=(*document.events, *events))
