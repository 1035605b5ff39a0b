"""Trains the sense encoder to match a word in its sentence with the definition of its sense."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus
from uses.dictionary import Dictionary
from uses.labels import Sense
from uses.network import DIMENSION, DefinitionReader, Untrained, WordReader

from ontokit.stems import stems

log = logging.getLogger(__name__)

EPOCHS, RATE = 4, 2e-4
_SHARPNESS = 15.0  # logits for a unit of cosine
_GROUPS, _GROUP = 5, 10  # A step has this many words, with this many uses of each.
_EXAMPLES = 0.5  # the share of WordNet's examples that an epoch reads
_RIVALS = 500  # senses of other words that an example is told from
# How often a sense is described by its label and definition, its definition, and its label.
_DESCRIBED = torch.tensor([0.65, 0.2, 0.15])
# Another word's sense may be the same one if their definitions are this alike, or less so if it
# lists the word as a synonym.
_ALIKE, _SYNONYM = 0.7, 0.35
_NEVER = -1e4


class Contrasts(nn.Module):
    def __init__(
        self,
        readers: tuple[WordReader, DefinitionReader],
        senses: Sequence[Sense],
        dictionary: Dictionary,
        untrained: Untrained,
    ) -> None:
        super().__init__()
        self.words, self.definitions = readers
        self._senses = senses
        self._entries = {stem: list(own) for stem, own in dictionary.counts.items()}
        self._glosses = untrained.definitions(dictionary.definitions)
        self._gloss_events = torch.tensor(dictionary.are_events).float()
        stems_, numbers, sentences = zip(*dictionary.examples(), strict=True)
        self._examples = list(zip(stems_, numbers, untrained.uses(sentences), strict=True))
        texts = [(f"{s.label}: {s.definition}", s.definition, s.label) for s in senses]
        flat = untrained.definitions([text for own in texts for text in own])
        self._described = flat.unflatten(0, (len(senses), -1))
        self._events = torch.tensor([each.is_event for each in senses]).float()
        read = iter(untrained.uses(use for each in senses for use in each.uses))
        self._uses, self._own, self._synonyms = (defaultdict(list) for _ in range(3))
        for number, each in enumerate(senses):
            self._uses[each.stem] += [(number, next(read)) for _ in each.uses]
            self._own[each.stem].append(number)
            for stem in stems([word.split()[0] for word in each.synonyms]):
                self._synonyms[stem].append(number)

    def fit(self, checkpoint: Path) -> None:
        self._start()
        epochs = [self._steps(random.Random(epoch)) for epoch in range(EPOCHS)]
        total = sum(map(len, epochs))
        parts = (self.words.encoder, self.words.project, self.definitions.project, self.words.event)
        groups = [
            {"params": part.parameters(), "lr": RATE * times}
            for part, times in zip(parts, (1, 1, 5, 100), strict=True)
        ]
        optimizer = torch.optim.AdamW(groups, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 30, 1 - step / total)
        )
        state, done = (self, optimizer, schedule), 0
        if checkpoint.exists():
            done, *saved = torch.load(checkpoint)
            for part, own in zip(state, saved, strict=True):
                part.load_state_dict(own)
        for epoch in range(done, EPOCHS):
            torch.manual_seed(epoch)
            for uses, examples in epochs[epoch]:
                optimizer.zero_grad()
                (self._labelled_loss(uses) + 0.5 * self._example_loss(examples)).backward()
                nn.utils.clip_grad_norm_(self.parameters(), 2.0)
                optimizer.step()
                schedule.step()
            torch.save([epoch + 1, *(part.state_dict() for part in state)], checkpoint)
            log.info("senses, epoch %d/%d", epoch + 1, EPOCHS)

    @torch.no_grad()
    def _start(self) -> None:
        """Both projections begin as the directions in which definitions differ most."""
        directions = torch.linalg.eigh(self._glosses.T.cov())[1][:, -DIMENSION:].T
        # A word's hidden vector is about eight times as long as a definition's.
        for layer, scale in ((self.words.project, 8), (self.definitions.project, 1)):
            layer.weight.copy_(directions / scale)
            layer.bias.copy_(-directions @ self._glosses.mean(0))

    def _steps(self, chance: random.Random) -> list[tuple[list, list]]:
        shuffled = (chance.sample(own, len(own)) for own in self._uses.values())
        groups = [own[at : at + _GROUP] for own in shuffled for at in range(0, len(own), _GROUP)]
        chance.shuffle(groups)
        examples = chance.sample(self._examples, int(_EXAMPLES * len(self._examples)))
        count = len(groups) // _GROUPS
        return [
            ([use for group in groups[step::count] for use in group], examples[step::count])
            for step in range(count)
        ]

    def _example_loss(self, examples: list) -> Tensor:
        """An example picks its sense from those of its word, and from those of other words."""
        stems_, numbers, uses = zip(*examples, strict=True)
        vectors = self.words.read(uses)
        own = _mask([self._entries[stem] for stem in stems_], len(self._glosses))
        rivals = own.any(0).index_fill(0, torch.randint(len(self._glosses), (_RIVALS,)), True)
        logits = _SHARPNESS * vectors @ self.definitions.read(self._glosses[rivals]).T
        right = (rivals.cumsum(0) - 1)[list(numbers)]
        return (
            cross_entropy(logits.masked_fill(~own[:, rivals], _NEVER), right)
            + 0.5 * cross_entropy(logits, right)
            + 0.3 * self._event_loss(vectors, self._gloss_events[list(numbers)])
        )

    def _labelled_loss(self, labelled: list) -> Tensor:
        numbers, uses = zip(*labelled, strict=True)
        vectors, right, count = self.words.read(uses), torch.tensor(numbers), len(self._senses)
        stems_ = [self._senses[number].stem for number in numbers]
        drawn = self._described[range(count), torch.multinomial(_DESCRIBED, count, True)]
        logits = _SHARPNESS * vectors @ self.definitions.read(drawn).T
        own = _mask([self._own[stem] for stem in stems_], count)
        synonyms = _mask([self._synonyms[stem] for stem in stems_], count)
        likeness = self._described[right, 0] @ self._described[:, 0].T
        unsure = ~own & (likeness > torch.where(synonyms, _SYNONYM, _ALIKE))
        wrong = own & (torch.arange(count) != right[:, None])
        # One threshold must serve all words, so every right match should beat every wrong one.
        across_words = logits[wrong][None] - logits.gather(1, right[:, None])
        # Two uses in one sense should be more alike than either is to a use in another.
        between = _SHARPNESS * vectors @ vectors.T
        same = (right[:, None] == right).fill_diagonal_(False)
        triples = same[:, :, None] & wrong[:, right][:, None, :]
        among_uses = (between[:, None, :] - between[:, :, None])[triples]
        return (
            cross_entropy(logits.masked_fill(~own, _NEVER), right)
            + 0.5 * cross_entropy(logits.masked_fill(unsure, _NEVER), right)
            + 0.3 * self._dictionary_loss(vectors, right, stems_)
            + 0.5 * self._event_loss(vectors, self._events[right])
            + sum(softplus(0.7 * x).sum() / max(1, x.numel()) for x in (across_words, among_uses))
        )

    def _dictionary_loss(self, vectors: Tensor, right: Tensor, stems_: list[str]) -> Tensor:
        """A use ranks WordNet's senses of its word as its definition does."""
        own = _mask([self._entries.get(stem, []) for stem in stems_], len(self._glosses))
        listed, rivals = own.any(1), own.any(0)
        glosses = _SHARPNESS * self.definitions.read(self._glosses[rivals]).T
        others = _NEVER * ~own[:, rivals]
        wanted = 1.3 * self.definitions.read(self._described[right, 0]) @ glosses + others
        logits = vectors @ glosses + others
        return cross_entropy(logits[listed], wanted.softmax(1).detach()[listed])

    def _event_loss(self, vectors: Tensor, events: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(self.words.event(vectors)[:, 0], events)


def _mask(rows: Sequence[Sequence[int]], width: int) -> Tensor:
    mask = torch.zeros(len(rows), width, dtype=torch.bool)
    for row, columns in enumerate(rows):
        mask[row, list(columns)] = True
    return mask
