"""The mentions of some stories side by side, and the pairs of them that are worth scoring."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array, eye_array

from ontokit.coreference.arrays import agree, cosines, numbered, ranges
from ontokit.coreference.casts import Cast
from ontokit.coreference.circumstances import NEWS_CYCLE, Setting, gap
from ontokit.coreference.copies import copied_passages
from ontokit.coreference.decisions import Sides
from ontokit.coreference.stories import Neighbours, Story
from ontokit.coreference.summaries import Key, Profile
from ontokit.coreference.words import Floats, Ints, meanings, usages

_RELATED = 0.25  # the least cosine of two triggers that are compared for no other reason
_TRIED = 8  # earlier mentions in the same words
_REST_OF_WEEK = 6  # days
_AT_ONCE = 400_000  # pairs


class Batch:
    """Passages and mentions are numbered through all of its stories.

    A mention that a copy repeats word for word is left out, and listed in `repeats`.
    """

    def __init__(self, stories: Sequence[Story], sides: Mapping[Key, Sides]) -> None:
        self.parts = [part for story in stories for part in story.parts]
        self.contents = [part.passage.content() for part in self.parts]
        self.stems = [each.stems.split() for each in self.contents]
        sizes = [len(story.parts) for story in stories]
        self.story_of = np.repeat(np.arange(len(stories)), sizes)
        shifts = np.repeat(np.cumsum(sizes) - sizes, [len(s.neighbours.first) for s in stories])
        columns = zip(*(story.neighbours for story in stories), strict=True)
        first, second, likeness = map(np.concatenate, columns)
        self.neighbours = Neighbours(first + shifts, second + shifts, likeness)
        self.originals = copied_passages(self.parts, self.contents, self.stems, self.neighbours)

        self.keys: list[Key] = []
        self.profiles: list[Profile] = []
        self.repeats: list[tuple[int, Key]] = []
        self._vocabularies: dict[int, frozenset[str]] = {}
        self._passages: list[int] = []
        self._settings: dict[int, Setting] = {}  # of the mentions that may have repeats
        self._list_mentions(sides)
        self.passage_of = np.array(self._passages, np.int64)

        heads = [each.head for each in self.profiles]
        self.heads, self.meanings = numbered(heads), meanings(heads)
        self.usages = usages([each.trigger for each in self.profiles])
        self.types = numbered([each.type for each in self.profiles])

        count = len(self.parts)
        half = csr_array((likeness, self.neighbours[:2]), (count, count))
        self.likeness = csr_array(half + half.T + eye_array(count))

    def setting(self, mention: int) -> Setting:
        """The circumstances of a mention and its repeats."""
        passage, own = self._passages[mention], self.profiles[mention].circumstances
        written = self.parts[passage].summary.days
        return self._settings.get(mention) or Setting(own, written, self._vocabulary(passage))

    def cast(self, mention: int) -> Cast:
        passage, sentence = self._passages[mention], self.profiles[mention].sentence
        own = slice(*sentence)
        names = frozenset(compress(self.stems[passage][own], self.contents[passage].names[own]))
        return Cast(self.originals.get(passage, passage), names, self._vocabulary(passage))

    def pairs(self) -> tuple[Ints, Ints, Floats]:
        """Mentions of one passage or of two neighbours, and how close their triggers are.

        Those whose triggers could hardly mean the same are left out.
        """
        counts = np.bincount(self.passage_of, minlength=len(self.parts))
        ends, own = np.cumsum(counts), np.arange(len(counts))
        left, right = (np.concatenate([own, each]) for each in self.neighbours[:2])
        chunks, found = np.cumsum(counts[left] * counts[right]) // _AT_ONCE, []
        for chunk in np.split(np.arange(len(left)), np.flatnonzero(np.diff(chunks)) + 1):
            owners, first = ranges((ends - counts)[left[chunk]], ends[left[chunk]])
            others = right[chunk][owners]
            owners, second = ranges(np.maximum((ends - counts)[others], first + 1), ends[others])
            first = first[owners]
            closeness = np.maximum(
                *(cosines(v, first, second) for v in (self.meanings, self.usages))
            )
            closeness[self.heads[first] == self.heads[second]] = 1
            related = agree(self.types, first, second) | (closeness >= _RELATED)
            found.append((first[related], second[related], closeness[related]))
        first, second, closeness = map(np.concatenate, zip(*found, strict=True))
        return first, second, closeness

    def _list_mentions(self, sides: Mapping[Key, Sides]) -> None:
        copied, worded_alike = set(self.originals.values()), dict[object, list[int]]()
        for passage, (part, content) in enumerate(zip(self.parts, self.contents, strict=True)):
            original = self.originals.get(passage, passage)
            for profile in content.profiles:
                key, mention = (part.summary.id, profile.start, profile.end), len(self.keys)
                if original in copied:
                    wording = original, profile.wording, tuple(sides.get(key, {}).items())
                    earlier = worded_alike.setdefault(wording, [])
                    repeated = (e for e in earlier[:_TRIED] if self._absorbs(e, profile, passage))
                    if (first := next(repeated, None)) is not None:
                        self.repeats.append((first, key))
                        continue
                    earlier.append(mention)
                self.keys.append(key)
                self.profiles.append(profile)
                self._passages.append(passage)

    def _absorbs(self, mention: int, repeat: Profile, passage: int) -> bool:
        """Whether `mention` can stand for the same words in a copy. If so, it takes them in."""
        setting = self._settings[mention] = self.setting(mention)
        own, written = repeat.circumstances, self.parts[passage].summary.days
        if written and setting.reported and own.days and setting.period:
            # A reprint's "today", and a late one's "Tuesday", are read from the wrong day.
            lapse = gap(written, setting.reported)
            slack = lapse + _REST_OF_WEEK if lapse > NEWS_CYCLE else lapse
            if gap(own.days, setting.period) < slack:
                own = replace(own, days=None)
        theirs = Setting(own, written, self._vocabulary(passage))
        if setting.contradicts(theirs):
            return False
        setting.absorb(theirs)
        return True

    def _vocabulary(self, passage: int) -> frozenset[str]:
        if passage not in self._vocabularies:
            self._vocabularies[passage] = frozenset(self.stems[passage])
        return self._vocabularies[passage]
