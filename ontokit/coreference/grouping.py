"""Groups the mentions of a corpus, and scores again only the stories that have changed."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import chain

import msgspec
import numpy as np

from ontokit.coreference.batch import Batch
from ontokit.coreference.decisions import (
    Apart,
    Sides,
    Step,
    Together,
    decided_steps,
    replayed,
    sides_of,
)
from ontokit.coreference.features import Features
from ontokit.coreference.linkage import joins
from ontokit.coreference.scorer import Scorer, shipped_scorer
from ontokit.coreference.stories import Story, stories
from ontokit.coreference.summaries import Key, Summary

_BATCH = 10_000  # mentions


class GroupedStory(msgspec.Struct, array_like=True, gc=False):
    """What the mentions of one story came to, before any were joined by a decision."""

    mentions: list[Key]
    generic: list[Key]
    steps: list[Step]
    originals: list[tuple[str, str]]


class Grouping(msgspec.Struct, frozen=True, array_like=True):
    """Which mentions are of one event, and why."""

    stories: dict[bytes, GroupedStory]  # by a digest of all that the result depends on
    decided: list[Step] | None  # If decisions join any mentions: all the steps, with those.

    @property
    def originals(self) -> dict[str, str]:
        """For each reprint or updated copy, the id of its earliest version."""
        return {copy: first for each in self.stories.values() for copy, first in each.originals}

    def clusters(self) -> list[tuple[Key, ...]]:
        """Every mention once, in order. A generic one is left out, unless a decision names it."""
        joined: dict[Key, list[Key]] = {}
        for step in self._steps():
            ours, theirs = (joined.setdefault(key, [key]) for key in (step.first, step.second))
            if len(ours) < len(theirs):
                ours, theirs = theirs, ours
            ours += theirs
            joined.update(dict.fromkeys(theirs, ours))
        mentions = chain.from_iterable(each.mentions for each in self.stories.values())
        found: list[tuple[Key, ...]] = [(key,) for key in mentions if key not in joined]
        found += (tuple(sorted(keys)) for key, keys in joined.items() if key == keys[0])
        return sorted(found, key=lambda keys: keys[0])

    def chain(self, first: Key, second: Key) -> list[Step] | None:
        """The steps that lead from one mention to the other, or None if they are not one event."""
        onward: dict[Key, list[Step]] = {}
        for step in self._steps():
            onward.setdefault(step.first, []).append(step)
            turned = Step(step.second, step.first, step.reason, step.score)
            onward.setdefault(step.second, []).append(turned)
        arrivals: dict[Key, Step | None] = {first: None}
        pending = [first]
        while pending:
            for step in onward.get(pending.pop(), ()):
                if step.second not in arrivals:
                    arrivals[step.second] = step
                    pending.append(step.second)
        if second not in arrivals:
            return None
        steps = []
        while last := arrivals[second]:
            steps.append(last)
            second = last.first
        return steps[::-1]

    def _steps(self) -> Iterable[Step]:
        if self.decided is not None:
            return self.decided
        return chain.from_iterable(each.steps for each in self.stories.values())


def group(
    summaries: Iterable[Summary],
    *,
    together: Together = (),
    apart: Apart = (),
    previous: Grouping | None = None,
    scorer: Scorer | None = None,
) -> Grouping:
    """The result depends on the set of documents and the decisions, and not on `previous`.

    The mentions of each element of `together` are one event. Each element of `apart` has
    collections of mentions, no two of which share an event; it prevails over `together`.
    `previous` must come from the same code and scorer.
    """
    sides = sides_of(apart)
    by_document: dict[str, list[tuple[Key, Sides]]] = {}
    for key in sorted(sides):
        by_document.setdefault(key[0], []).append((key, sides[key]))
    found = {_digest(story, by_document): story for story in stories(list(summaries))}
    known = previous.stories if previous else {}
    changed = {digest: story for digest, story in found.items() if digest not in known}
    results = (each for some in batches(changed.values()) for each in _grouped(some, sides, scorer))
    fresh = dict(zip(changed, results, strict=True))
    grouped = {digest: fresh.get(digest) or known[digest] for digest in found}

    if not (together := list(together)):
        return Grouping(grouped, None)
    keys = {key for each in grouped.values() for key in chain(each.mentions, each.generic)}
    steps = chain(decided_steps(together, keys), *(each.steps for each in grouped.values()))
    return Grouping(grouped, list(replayed(steps, sides)))


def batches(found: Iterable[Story]) -> Iterator[list[Story]]:
    some, mentions = [], 0
    for story in found:
        some.append(story)
        mentions += sum(part.passage.mentions for part in story.parts)
        if mentions >= _BATCH:
            yield some
            some, mentions = [], 0
    if some:
        yield some


def _digest(story: Story, sides: dict[str, list[tuple[Key, Sides]]]) -> bytes:
    parts = [(part.summary.id, part.summary.digest, part.number) for part in story.parts]
    digest = blake2b(msgspec.msgpack.encode(parts), digest_size=12)
    if len(parts) > 1:
        for column in story.neighbours:
            digest.update(column.tobytes())
    if sides:
        # Numbered afresh, so that a separation elsewhere does not change the digest.
        numbers: dict[int, int] = {}
        for document in dict.fromkeys(name for name, _, _ in parts):
            for key, own in sides.get(document, ()):
                renumbered = [(numbers.setdefault(n, len(numbers)), own[n]) for n in own]
                digest.update(msgspec.msgpack.encode((key, renumbered)))
    return digest.digest()


def _grouped(
    some: Sequence[Story], sides: dict[Key, Sides], scorer: Scorer | None
) -> list[GroupedStory]:
    batch, scorer = Batch(some, sides), scorer or shipped_scorer()
    results = [GroupedStory([], [], [], []) for _ in some]
    of_passage = [results[number] for number in batch.story_of.tolist()]
    of_mention = [of_passage[number] for number in batch.passage_of.tolist()]
    for result, part, content in zip(of_passage, batch.parts, batch.contents, strict=True):
        result.mentions += ((part.summary.id, each.start, each.end) for each in content.profiles)
        result.generic += ((part.summary.id, *span) for span in content.generic)
    for copy, original in sorted(batch.originals.items()):
        ours, theirs = batch.parts[copy], batch.parts[original]
        if ours.number == theirs.number == 0:
            of_passage[copy].originals.append((ours.summary.id, theirs.summary.id))
    for mention, key in batch.repeats:
        of_mention[mention].steps.append(Step(batch.keys[mention], key, "copy"))
    if batch.keys:
        features = Features(batch)
        pairs, scores = (features.first, features.second), np.empty(len(features.first))
        for own, values in features:
            scores[own] = scorer(values)
        for a, b, score in joins(batch, pairs, scores, scorer.threshold, sides):
            step = Step(batch.keys[a], batch.keys[b], "similar", round(score, 3))
            of_mention[a].steps.append(step)
    return results
