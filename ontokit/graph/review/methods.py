"""The methods of `EventGraph` that decide and correct its mentions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from types import EllipsisType

from ontokit.corpus import Argument, Document, Place, Span
from ontokit.errors import StaleError
from ontokit.graph.review import listing
from ontokit.graph.review.correcting import Request
from ontokit.graph.review.deciding import Review, record, span_named
from ontokit.graph.review.records import ReviewedSentences
from ontokit.graph.store.decisions import Decision
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import View


class ReviewMethods(ABC):
    """Decisions hold whatever a model later makes of the text.

    A mention's IRI has only offsets, which an edit to the text gives to other words. So a decision
    may name the `trigger` that you saw, or the mention's `stamp` from when you saw it. If that has
    changed since, nothing is decided, and `StaleError` is raised.
    """

    _folder: Folder

    def stamp(self, mention: str) -> str:
        """A string that changes with the document's text, the mention's types and its decision."""
        return Review(self._look(), span_named(mention)).stamp

    def accept(
        self, mention: str, *, trigger: str | None = None, stamp: str | None = None
    ) -> Decision:
        """Confirm a mention as it is."""
        with self._review(mention, trigger, stamp) as review:
            return review.accept()

    def reject(
        self, mention: str, *, trigger: str | None = None, stamp: str | None = None
    ) -> Decision:
        """Decide that a mention is no event. Its links go with it."""
        with self._review(mention, trigger, stamp) as review:
            return review.reject()

    def retype(
        self, mention: str, *types: str, trigger: str | None = None, stamp: str | None = None
    ) -> Decision:
        """Give a mention these types in place of its own."""
        with self._review(mention, trigger, stamp) as review:
            return review.retype(types)

    def add(
        self,
        document: str,
        start: int,
        end: int,
        type: str,
        *,
        trigger: str | None = None,
        stamp: str | None = None,
    ) -> Decision:
        """Add an event on a span of a document."""
        with self._folder.deciding("review"):
            return Review(self._look(), (document, start, end), trigger, stamp).add(type)

    def correct(
        self,
        mention: str,
        arguments: Mapping[str, Iterable[Span | Argument]] | None = None,
        *,
        place: Place | str | EllipsisType | None = ...,
        time: str | EllipsisType | None = ...,
        trigger: str | None = None,
        stamp: str | None = None,
    ) -> Decision:
        """Say who took part in a mention's event, where or when. This accepts the mention.

        Each role in `arguments` gets those spans in place of its own. A `place` or `time` of None
        is unknown, and so is one whose words are replaced, unless it is given too. A place's
        name stands for the place of that name that the document, or else the graph, already has.
        """
        with self._review(mention, trigger, stamp) as review:
            return review.correct(Request(arguments or {}, place, time))

    def undo(
        self, mention: str, *roles: str, trigger: str | None = None, stamp: str | None = None
    ) -> Decision:
        """Take back the decisions on a mention, or only the corrections of some `roles`."""
        with self._review(mention, trigger, stamp) as review:
            return review.undo(roles)

    def restore(self, mention: str, earlier: str, *, stamp: str | None = None) -> Decision:
        """Take back only what has been decided of a mention since its stamp was `earlier`."""
        with self._review(mention, None, stamp) as review:
            return review.restore(earlier)

    def decisions(self) -> list[Decision]:
        """The decisions in force, oldest first."""
        return listing.decisions(self._look())

    def lapsed_decisions(self, document: str | None = None) -> list[Decision]:
        """Those that have no effect because their sentence has left the text, oldest first."""
        view = self._look()
        entries = view.entries.values() if document is None else [view.entry(document)]
        return listing.lapsed_decisions(view, entries)

    def discard(self, decision: Decision) -> None:
        """Take back a lapsed decision, so that it does not return with its sentence."""
        with self._folder.deciding("review"):
            view = self._look()
            if decision not in listing.lapsed_decisions(view, view.entries_of([decision.document])):
                raise StaleError("nothing was discarded: that is no longer a lapsed decision")
            record(view, replace(decision, verdict=None))

    def reviewed_records(self) -> list[Document]:
        """The sentences with decisions, as `export` writes them with `reviewed`."""
        with self._folder.exporting():
            view = ReviewedSentences(self._folder)
            return [each for each, _ in view.documents(view.entries.values())]

    @abstractmethod
    def _look(self) -> View:
        """The graph now."""

    @contextmanager
    def _review(self, mention: str, trigger: str | None, stamp: str | None) -> Iterator[Review]:
        with self._folder.deciding("review"):
            yield Review(self._look(), span_named(mention), trigger, stamp).of_mention()
