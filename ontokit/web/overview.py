"""The routes that count events, and that show an occurrence or an entity."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from ontokit.errors import GraphError
from ontokit.graph import EventGraph
from ontokit.graph.browsing import Browser, Filter
from ontokit.graph.browsing.entities import entity
from ontokit.graph.browsing.occurrence_tables import OccurrenceTables
from ontokit.graph.browsing.occurrences import Order, SearchableOccurrences
from ontokit.graph.browsing.state import SearchableView
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import View
from ontokit.web.outlines import outlines
from ontokit.web.pool import Pool
from ontokit.web.replies import Start, reply


def tabulating(graph: EventGraph, *_: object) -> OccurrenceTables:
    """A job. It has a view of its own, so that all that the view has read is let go."""
    return OccurrenceTables.of(View(Folder(graph.path)))


class Grouping:
    """The graph's occurrences, as last known.

    After a change to a large graph they take seconds to find. A worker does that, so that the
    server goes on answering, and meanwhile the older ones are shown as such.
    """

    def __init__(self, graph: EventGraph, browser: Browser, pool: Pool) -> None:
        self._pool = pool
        self._tables = tabulating(graph) if browser.now().view.grouped else None
        self._update: asyncio.Task[OccurrenceTables] | None = None

    async def of(self, now: SearchableView, *, waiting: bool = False) -> SearchableOccurrences:
        """Without `waiting`, they may be out of date."""
        while self._tables is None or self._tables.version != now.view.version:
            # An update that is under way may have begun before the change, and need another.
            under_way = self._update if self._update and not self._update.done() else None
            self._update = under_way or asyncio.create_task(self._updated())
            if self._tables and not waiting:
                break
            tables = await asyncio.shield(self._update)
            if not under_way:
                return SearchableOccurrences(now, tables)
        return SearchableOccurrences(now, self._tables)

    async def _updated(self) -> OccurrenceTables:
        tables: OccurrenceTables = await self._pool.run(tabulating)
        self._tables = tables
        return tables


def routes(browser: Browser, grouping: Grouping) -> APIRouter:
    router = APIRouter()
    Now = Annotated[SearchableView, Depends(lambda: browser.now())]

    @router.get("/overview")
    async def overview(
        now: Now,
        wanted: Annotated[Filter, Depends()],
        count: Literal["occurrences", "mentions"] = "mentions",
        order: Order = "sources",
        start: Start = 0,
    ) -> Response:
        if count == "mentions":
            counts, hits = await asyncio.to_thread(now.overview, wanted, start)
            return reply(**vars(counts), hits=hits, current=True)
        found = await grouping.of(now)
        counts, told = await asyncio.to_thread(found.search, wanted, order, start)
        return reply(**vars(counts), occurrences=told, current=found.is_current)

    @router.get("/occurrence")
    async def occurrence(now: Now, id: str, start: Start = 0) -> Response:
        for waiting in (False, True):
            found = await grouping.of(now, waiting=waiting)
            if shown := await asyncio.to_thread(found.read, now.full_iri(id), start):
                return reply(**vars(shown), current=found.is_current)
        raise GraphError(f"the graph has no occurrence {id}; it may have been merged or removed")

    @router.get("/grouped")
    async def grouped(now: Now) -> Response:
        """Answers once the occurrences have been updated."""
        return reply(current=(await grouping.of(now, waiting=True)).is_current)

    @router.get("/entity")
    def named(now: Now, id: str) -> Response:
        return reply(**vars(entity(now, id)))

    @router.get("/outlines")
    def map_outlines(fine: bool = False) -> Response:
        return reply(**outlines(fine=fine))

    return router
