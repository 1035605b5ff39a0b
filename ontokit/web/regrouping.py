"""The routes that merge and split occurrences."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from ontokit.errors import GraphError
from ontokit.graph import EventGraph
from ontokit.graph.browsing import Browser
from ontokit.graph.browsing.occurrences import SearchableOccurrences
from ontokit.web.overview import Grouping
from ontokit.web.replies import reply

_SUGGESTED = 8

Iris = Annotated[list[str], Body(min_length=1)]
Action = Annotated[Literal["merge", "split", "undo"], Body()]


def routes(graph: EventGraph, browser: Browser, grouping: Grouping) -> APIRouter:
    router = APIRouter()

    async def current() -> SearchableOccurrences:
        """An update that is under way may have begun before the last change, so it asks twice."""
        now = await asyncio.to_thread(browser.now, exactly=True)
        await grouping.of(now, waiting=True)
        return await grouping.of(now, waiting=True)

    def choices(found: SearchableOccurrences, mention: str, words: str) -> Response | None:
        if not (alike := found.alike(mention, words, _SUGGESTED)):
            return None
        own, others = alike
        members = set(own.mentions)
        earlier = [x for x in graph.regroupings() if any(map(members.intersection, x.parts))]
        hits = browser.now().hits(own.mentions)
        hits.sort(
            key=lambda x: (
                x.mention.iri != mention,
                x.date or "",
                x.document,
                x.mention.merged.start,
            )
        )
        return reply(
            mentions=own.mentions,
            hits=hits,
            others=[{"mentions": each.occurrence.mentions, "hit": each.hit} for each in others],
            last=earlier[-1].verdict if earlier else None,
            current=found.is_current,
        )

    def decide(action: str, mentions: list[str], seen: list[str]) -> None:
        if action == "undo":
            graph.undo_regrouping(mentions[0], seen=seen)
        else:
            getattr(graph, action)(*mentions, seen=seen)

    @router.get("/regrouping")
    async def regrouping(mention: str, words: str = "") -> Response:
        """Only a mention that the occurrences lack waits for their update."""
        known = await grouping.of(await asyncio.to_thread(browser.now))
        answer = await asyncio.to_thread(choices, known, mention, words)
        answer = answer or await asyncio.to_thread(choices, await current(), mention, words)
        if not answer:
            raise GraphError("this mention is no longer in the graph")
        return answer

    @router.post("/regroup")
    async def regroup(action: Action, mentions: Iris, seen: Iris) -> Response:
        """Answers once every page would show the result, with a mention of that."""
        await asyncio.to_thread(decide, action, mentions, seen)
        await current()
        return reply(occurrence=mentions[0])

    return router
