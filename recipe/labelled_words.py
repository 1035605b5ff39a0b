"""Sentences as words, with whatever labels they have: types, realis, roles and names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ontokit import Ontology
from ontokit.corpus import Document
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.encoding import Backend
from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.roles import Name
from ontokit.model.runs import Batch
from ontokit.reasoning.entailment import Entailment
from ontokit.training.data.role_targets import RoleTargets
from ontokit.training.data.targets import Dataset


@dataclass(frozen=True)
class Source:
    """The same texts twice, since a trigger has a type in each inventory but one set of roles."""

    typed: list[Document]
    with_roles: list[Document]
    share: float  # how many times it is read
    convention: int = 0  # Whose account of the roles it follows. Ours is 0.

    def without(self, is_unwanted: Callable[[Document], bool]) -> "Source":
        kept = [number for number, each in enumerate(self.typed) if not is_unwanted(each)]
        typed, with_roles = ([own[n] for n in kept] for own in (self.typed, self.with_roles))
        return replace(self, typed=typed, with_roles=with_roles)


class LabelledWords:
    """`names` are those of the first documents, as `RoleTargets` takes them."""

    def __init__(
        self, backend: Backend, sources: Sequence[Source], names: Sequence[list[Name] | None] = ()
    ) -> None:
        config = backend.config
        links = LinkLabels(Entailment.by_name(Ontology.load()), config.outcomes)
        self.types = Dataset([each.typed for each in sources], config, backend.tokenizer, links)
        self.roles = RoleTargets(backend, [d for each in sources for d in each.with_roles], names)
        self.pieces, self.runs = self.roles.pieces, self.roles.runs
        of_text = np.repeat(np.arange(len(sources)), [len(each.typed) for each in sources])
        self.source_of: Ints = of_text.repeat(np.diff(self.runs.first_word))  # for each word
        self.shares = np.array([each.share for each in sources])
        self.conventions = np.array([each.convention for each in sources])
        used = [
            {a.role for d in each.with_roles for e in d.events for a in e.arguments or ()}
            for each in sources
        ]
        self.known_roles: Bools = np.array([[r in own for r in config.roles] for own in used])

    def batches(self, size: int, lengths: Ints, rounds: int) -> list[Batch]:
        """Shuffled, and with each source read as often as its share says, over all the `rounds`."""
        first, random, every = self.runs.first_words, np.random.default_rng(0), []
        due = random.random(len(first))
        for _ in range(rounds):
            times, due = np.divmod(due + self.shares[self.source_of[first]] / rounds, 1)
            runs = np.repeat(np.arange(len(first)), times.astype(int))
            own = self.grouped(runs, size, lengths, random)
            every += (own[number] for number in random.permutation(len(own)))
        return every

    def grouped(self, runs: Ints, size: int, lengths: Ints, random: Generator) -> list[Batch]:
        """Runs of like length go together, to spare padding. `lengths` has each word's pieces."""
        pieces = np.add.reduceat(lengths, self.runs.first_words)
        runs = runs[np.argsort(pieces[runs] + random.uniform(0, 3, len(runs)))]
        return list(self.runs.batches(self.roles.triggers, size, runs))

    def sources_of(self, batch: Batch) -> Ints:
        """For each of its triggers."""
        return self.source_of[batch.words[batch.triggers[:, 0], 0]]

    def labels(self, batch: Batch) -> tuple[Floats, Bools]:
        """For each word and column: its label, and whether it has one."""
        positions, config = self.runs.positions[batch.words.ravel()], self.types.config
        known = self.types.known[positions][:, config.column_groups]
        return self.types.targets[positions].toarray(), known

    def spellings(self) -> list[str]:
        """Each word, after a space unless it is joined to the word before."""
        words = self.pieces.spell(self.runs.positions)
        joined = zip(words, self.runs.attached, strict=True)
        return [word if is_joined else f" {word}" for word, is_joined in joined]
