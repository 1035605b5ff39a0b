"""Teaches the model a review's decisions, so that they reach the text that no one reviewed."""

from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

from ontokit.corpus import Document, Event, Span, mentions_of
from ontokit.graph import EventGraph
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal_files import digest, encode
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View
from ontokit.population.populator import Populator, Summary

_CONTEXT = 400  # Characters of a sentence to quote on each side of a trigger.

# Is told how many documents have been read so far.
Progress = Callable[[int], object]


@dataclass(frozen=True)
class Change:
    """A span that has the types `before`, and would have those `after`. Either may be none."""

    document: str
    title: str | None
    date: str | None
    start: int
    end: int
    left: str
    trigger: str
    right: str
    before: tuple[str, ...]
    after: tuple[str, ...]


class Lesson:
    """The graph's decisions as they are now, as examples beside any that it has of your own.

    It concerns the documents that a model read, but not those that were read with your own stages.
    """

    def __init__(self, graph: EventGraph | str | Path = "kg") -> None:
        self._graph = graph if isinstance(graph, EventGraph) else EventGraph(graph)
        self._folder = Folder(self._graph.path)
        self.records = self._graph.reviewed_records()
        self.documents = len(_to_read(View(self._folder)))

    @property
    def is_empty(self) -> bool:
        """Whether it has nothing to teach, and no earlier lesson to take back."""
        return not (self.records or self._graph.reading_settings.lesson())

    @property
    def stamp(self) -> str:
        """Two lessons with the same stamp teach the same."""
        return digest(b"".join(encode(each.to_record()) for each in self.records))

    def changes(self, progress: Progress = lambda _: None) -> Iterator[Change]:
        """What `apply` would do to the undecided events. Nothing is stored."""
        view = View(self._folder)
        waiting: dict[str, tuple[Document, set[Span]]] = {}

        def stored() -> Iterator[Document]:
            for document, _, decided in view.reviewed(_to_read(view)):
                waiting[document.id] = document, set(decided)
                yield document

        for count, new in enumerate(self._taught().read(stored()), 1):
            yield from _changes(*waiting.pop(new.id), new)
            progress(count)

    def apply(self, progress: Progress = lambda _: None) -> Summary:
        """Have the graph remember the lesson, and read its documents again.

        If this is stopped the graph is whole, and any later `populate` reads with the lesson.
        """
        self._taught().extract("Fitted.")  # Examples that cannot be learned must not be kept.
        self._folder.prepare()
        with self._folder.lock("writer", "another process to finish writing to"):
            self._graph.reading_settings.keep_lesson(self.records)
        total, count = Summary(), 0

        def stored(links: bool) -> Iterator[Document]:
            # This runs under the writer's lock, so no document can change meanwhile.
            nonlocal count
            view = View(self._folder)
            for document, _ in view.documents(x for x in _to_read(view) if _has_links(x) == links):
                progress(count := count + 1)
                yield document

        for links in set(map(_has_links, _to_read(View(self._folder)))):
            done = Populator(graph=self._graph, links=links).populate(stored(links))
            total = Summary(*(a + b for a, b in zip(astuple(total), astuple(done), strict=True)))
        return total

    def _taught(self) -> Populator:
        examples, _ = self._graph.reading_settings.examples(self.records)
        return Populator(examples=examples, links=False, graph=self._graph)


def _to_read(view: View) -> list[Entry]:
    return [x for x in view.entries.values() if x.batch.model and "+" not in x.batch.model]


def _has_links(entry: Entry) -> bool:
    return "-no-links" not in str(entry.batch.model)


def _changes(old: Document, decided: set[Span], new: Document) -> Iterator[Change]:
    before, after = mentions_of(old.events), mentions_of(new.events)
    for span in sorted((before.keys() | after.keys()) - decided):
        had, has = (tuple(sorted(x[span].types)) if span in x else () for x in (before, after))
        if had != has:
            event = (after.get(span) or before[span]).merged
            yield Change(old.id, old.title, old.date, *span, *_quoted(event, old.text), had, has)


def _quoted(event: Event, text: str) -> tuple[str, str, str]:
    first, last = event.sentence or (event.start, event.end)
    left = text[max(first, event.start - _CONTEXT) : event.start]
    return left, event.trigger, text[event.end : min(last, event.end + _CONTEXT)]
