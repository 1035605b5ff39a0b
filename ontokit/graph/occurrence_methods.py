"""The methods of `EventGraph` that find, read and correct its occurrences."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from ontokit.graph import regrouping
from ontokit.graph.derived.occurrences.constraints import Regrouping, regroupings
from ontokit.graph.derived.occurrences.lookup import occurrence_named
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import View


class OccurrenceMethods(ABC):
    """An occurrence is named by its IRI, by that of any of its mentions, or by itself.

    A merge, a split or an undo may give the IRIs of all the mentions that you have `seen` in its
    occurrences. If they have others by now, nothing is decided, and `StaleError` is raised.
    """

    _folder: Folder
    _steady_view: View | None = None  # It keeps the occurrences for the next call.

    def infer_occurrences(self) -> list[Occurrence]:
        """Group the mentions into real events, and keep those up to date."""
        if self._folder.manifest().grouped_after is None:
            self._folder.prepare()
            with self._folder.journal.turn():
                self._folder.update(grouped_after=len(self._folder.journal.files()))
        return self.occurrences()

    def occurrences(self) -> list[Occurrence]:
        """The real events, in the order of their first mentions' IRIs."""
        with self._steady() as view:
            return list(view.occurrences.all)

    def occurrence(self, name: str | Occurrence) -> Occurrence:
        """The occurrence with this IRI, or that of the mention with this IRI."""
        with self._steady() as view:
            return occurrence_named(view, name)

    def occurrence_links(self) -> list[OccurrenceLink]:
        """The links between occurrences. Those with a `conflict` cannot hold."""
        with self._steady() as view:
            return list(view.occurrences.links)

    def merge(
        self, *occurrences: str | Occurrence, seen: Collection[str] | None = None
    ) -> Occurrence:
        """Decide that some occurrences are one. A mention's IRI stands for its occurrence."""
        with self._regrouping(occurrences, seen) as view:
            mention = regrouping.merge(view, occurrences)
        return self.occurrence(mention)

    def split(self, *mentions: str, seen: Collection[str] | None = None) -> Occurrence:
        """Take some mentions out of their occurrence, to be one of their own."""
        with self._regrouping(mentions, seen) as view:
            mention = regrouping.split(view, mentions)
        return self.occurrence(mention)

    def undo_regrouping(
        self, occurrence: str | Occurrence, *, seen: Collection[str] | None = None
    ) -> Regrouping:
        """Take back the last merge or split of an occurrence, or of a mention's occurrence."""
        with self._regrouping([occurrence], seen) as view:
            return regrouping.undo(view, occurrence)

    def regroupings(self) -> list[Regrouping]:
        """The merges and splits in force, oldest first."""
        return regroupings(self._look())

    @abstractmethod
    def _look(self) -> View:
        """The graph now."""

    @contextmanager
    def _regrouping(
        self, names: Sequence[str | Occurrence], seen: Collection[str] | None
    ) -> Iterator[View]:
        with self._folder.deciding("regrouping"), self._steady() as view:
            regrouping.check(view, names, seen)
            yield view

    @contextmanager
    def _steady(self) -> Iterator[View]:
        """The graph now, with no erasure in the block: what is cached there may quote any text."""
        with self._folder.exporting():
            view, last = self._look(), self._steady_view
            if last and (last.version, last.prefixes) == (view.version, view.prefixes):
                view = last
            self._steady_view = view
            yield view
