"""The four scores of the TAC KBP 2015 event nugget task, as its official scorer gives them."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from ontokit.corpus.formats.tbf import Nugget
from ontokit.evaluation.scores import Score

# Each score's official name, and what two nuggets must agree on to be matched for it.
ATTRIBUTES = {
    "plain": (),
    "mention_type": ("type",),
    "realis_status": ("realis",),
    "mention_type+realis_status": ("type", "realis"),
}

Nuggets = Mapping[str, Sequence[Nugget]]


@dataclass(frozen=True)
class TacReport:
    """`micro` pools the documents. `macro` averages their precision and recall, then takes F1."""

    micro: dict[str, Score]
    macro: dict[str, Score]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        width = max(map(len, self.micro))
        lines = [f"{'':{width}}{'micro':>27}{'macro':>27}"]
        lines.append(" " * width + "  precision  recall      F1" * 2)
        for name in self.micro:
            both = (self.micro[name], self.macro[name])
            cells = (f"{each.precision:11.2f}{each.recall:8.2f}{each.f1:8.2f}" for each in both)
            lines.append(f"{name:{width}}{''.join(cells)}")
        return "\n".join(lines)


def score_nuggets(gold: Nuggets, system: Nuggets) -> TacReport:
    """Nuggets are by document id. A document with no gold nugget is left out."""
    documents = [(truth, system.get(name, ())) for name, truth in gold.items() if truth]
    overlaps = [_overlaps(truth, guess) for truth, guess in documents]
    counts = sum(len(truth) for truth, _ in documents), sum(len(guess) for _, guess in documents)
    micro, macro = {}, {}
    for name, attributes in ATTRIBUTES.items():
        right, each = 0.0, []
        for (truth, guess), pairs in zip(documents, overlaps, strict=True):
            right += (credit := _credit(truth, guess, pairs, attributes))
            each.append(Score.of(credit, len(truth), len(guess)))
        micro[name] = Score.of(right, *counts)
        precision = fmean([score.precision for score in each] or [0])
        recall = fmean([score.recall for score in each] or [0])
        f1 = 2 * precision * recall / (precision + recall or 1)
        macro[name] = Score(precision, recall, f1, *counts)
    return TacReport(micro, macro)


def dice(first: Nugget, second: Nugget) -> float:
    """The share of two nuggets' characters, or tokens, that they have in common."""
    shared = sum(max(0, min(b, d) - max(a, c)) for a, b in first.parts for c, d in second.parts)
    return 2 * shared / sum(end - start for start, end in first.parts + second.parts)


@lru_cache(maxsize=4096)
def label_key(label: str | None) -> str:
    """Labels compare in lower case, by their letters and digits."""
    return re.sub(r"[\W_]", "", (label or "").lower())


def _overlaps(gold: Sequence[Nugget], system: Sequence[Nugget]) -> list[tuple[float, int, int]]:
    """(-overlap, system index, gold index) for each pair that overlaps, the best pair first."""
    starts = sorted((nugget.parts[0][0], index) for index, nugget in enumerate(gold))
    longest = max(nugget.parts[-1][1] - nugget.parts[0][0] for nugget in gold)
    pairs = []
    for number, guess in enumerate(system):
        reach = (guess.parts[0][0] - longest, guess.parts[-1][1])
        near = starts[slice(*(bisect_left(starts, (offset, 0)) for offset in reach))]
        pairs += [(-share, number, at) for _, at in near if (share := dice(gold[at], guess))]
    return sorted(pairs)


def _credit(
    gold: Sequence[Nugget],
    system: Sequence[Nugget],
    pairs: list[tuple[float, int, int]],
    attributes: tuple[str, ...],
) -> float:
    """The summed overlap of a greedy one-to-one matching. An unlabelled gold value fits any."""
    credit, guesses, truths = 0.0, set(), set()
    for negated, guess, truth in pairs:
        labels = ((getattr(gold[truth], each), getattr(system[guess], each)) for each in attributes)
        free = guess not in guesses and truth not in truths
        if free and all(a is None or label_key(a) == label_key(b) for a, b in labels):
            credit -= negated
            guesses.add(guess)
            truths.add(truth)
    return credit
