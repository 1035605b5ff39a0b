"""What every member of the ensemble is: a scorer of spans, made from plain arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ontokit.model.pieces import Floats, Ints
from ontokit.model.weights import Tensors
from ontokit.nugget.settings import Settings
from ontokit.nugget.tagging import Span
from ontokit.nugget.vectors import WordVectors

TRIGGER, TYPE, REALIS = "trigger", "type", "realis"

# The labels of the trigger stage, whose spans are the single words of whole sentences.
TAGS = ("O", "B", "I")
OUTSIDE, BEGINS, INSIDE = range(3)


@dataclass(frozen=True)
class Task:
    """What a member is to decide, and what it may use."""

    labels: tuple[str, ...]
    templates: tuple[str, ...]
    seeds: Mapping[str, Sequence[str]]
    vectors: WordVectors
    settings: Settings


@dataclass(frozen=True)
class Examples:
    """Spans with the numbers of their labels. A span with two labels is here twice."""

    spans: list[Span]
    labels: Ints


class Member(Protocol):
    def scores(self, spans: Sequence[Span]) -> Floats:
        """[spans, labels], each between 0 and 1. There is at least one span."""


class Learner(Protocol):
    """A member's class: `fit` gives the arrays to save, and a member is made from those."""

    def fit(self, task: Task, train: Examples, dev: Examples) -> Tensors: ...

    def __call__(self, task: Task, state: Tensors) -> Member: ...
