"""The routes that show a document or the events to review, and decide them."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel, Field

from ontokit.corpus import Argument, Place, Span
from ontokit.graph import EventGraph
from ontokit.graph.browsing import Browser, Filter
from ontokit.graph.browsing.passages import Seen, passages
from ontokit.graph.review.deciding import span_named
from ontokit.graph.store.decisions import Decision
from ontokit.web.replies import Text, download, reply

Names = Annotated[tuple[str, ...], Body()]
Stamp = Annotated[str | None, Body()]
Flag = Annotated[bool, Body()]
Action = Annotated[Literal["accept", "reject", "retype", "undo"], Body()]


class Correction(BaseModel):
    """The arguments of `EventGraph.correct`. One that is left out is not the same as null."""

    mention: str
    stamp: str | None = None
    arguments: dict[str, list[Argument]] = {}
    place: Place | None = None
    time: str | None = None


class Listing(BaseModel):
    """A page of the review. With `rows`, it has those mentions again, decided or not."""

    show: Literal["open", "decided"] = "open"
    type: str | None = None
    start: Annotated[int, Field(ge=0, lt=2**31)] = 0
    rows: list[Seen] | None = None


def routes(graph: EventGraph, browser: Browser) -> APIRouter:
    """A decision answers with its mention's new stamp. A stale one gets the status 409."""
    router = APIRouter()

    def decided(mention: str, decide: Callable[[], Decision]) -> Response:
        try:
            types = [name for name, _ in decide().types]
            return reply(stamp=graph.stamp(mention), types=types)
        finally:
            browser.now(exactly=True)  # The page asks next for what is true now.

    @router.get("/version")
    def version() -> Response:
        files, *others = browser.now().view.version
        return reply(version=repr([files[-1:], *others]))

    @router.get("/document")
    def document(id: str) -> Response:
        return reply(**vars(browser.now().read(id)), lapsed=len(graph.lapsed_decisions(id)))

    @router.post("/review")
    def review(wanted: Listing) -> Response:
        now = browser.now()
        found = {
            each: now.search(Filter(type=wanted.type, review=each), wanted.start)
            for each in ("open", "decided")
        }
        listed = (hit.mention for hit in found[wanted.show].hits)
        rows = wanted.rows or [Seen(x.iri, x.merged.trigger, x.stamp) for x in listed]
        totals = {name: each.total for name, each in found.items()}
        return reply(totals=totals, rows=passages(now.view, rows))

    @router.get("/lapsed")
    def lapsed() -> Response:
        return reply(decisions=graph.lapsed_decisions()[::-1])

    @router.get("/places")
    def places(name: str) -> Response:
        from ontokit.population.places.lookup import find_places

        return reply(places=find_places(name))

    @router.get("/reviewed.jsonl")
    def reviewed() -> Response:
        return download(graph, "reviewed.jsonl", "application/jsonl", reviewed=True)

    @router.post("/decide")
    def decide(mention: Text, action: Action, names: Names = (), stamp: Stamp = None) -> Response:
        """`names` are the types of a retype, or the roles of an undo."""
        more = names if action in ("retype", "undo") else ()
        return decided(mention, lambda: getattr(graph, action)(mention, *more, stamp=stamp))

    @router.post("/restore")
    def restore(mention: Text, earlier: Text, stamp: Stamp = None) -> Response:
        return decided(mention, lambda: graph.restore(mention, earlier, stamp=stamp))

    @router.post("/add")
    def add(mention: Text, type: Text, stamp: Stamp = None) -> Response:
        return decided(mention, lambda: graph.add(*span_named(mention), type, stamp=stamp))

    @router.post("/mark")
    def mark(
        mention: Text, role: Text, spans: list[Span], beside: Flag = False, stamp: Stamp = None
    ) -> Response:
        from ontokit.population.marking import mark

        return decided(
            mention, lambda: mark(graph, mention, role, spans, beside=beside, stamp=stamp)
        )

    @router.post("/correct")
    def correct(given: Correction) -> Response:
        asked = {name: getattr(given, name) for name in given.model_fields_set}
        return decided(given.mention, lambda: graph.correct(**asked))

    @router.post("/discard")
    def discard(document: Text, time: Text) -> Response:
        for each in graph.lapsed_decisions(document):
            if each.time == time:
                graph.discard(each)
        return reply()

    return router
