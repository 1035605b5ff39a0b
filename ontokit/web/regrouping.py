"""The routes that merge and split occurrences."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from ontokit.graph import EventGraph
from ontokit.graph.browsing import Browser
from ontokit.graph.browsing.likeness import likeliest
from ontokit.web.replies import reply

_SUGGESTED = 8

Iris = Annotated[list[str], Body(min_length=1)]
Action = Annotated[Literal["merge", "split", "undo"], Body()]


def routes(graph: EventGraph, browser: Browser) -> APIRouter:
    router = APIRouter()

    @router.get("/regrouping")
    def choices(mention: str, words: str = "") -> Response:
        own, now = graph.occurrence(mention), browser.now(exactly=True)
        others = [
            {"mentions": each.mentions, "hit": hit}
            for each in likeliest(own, graph.occurrences(), words, _SUGGESTED)
            for hit in now.hits([each.best_mention])
        ]
        members = set(own.mentions)
        earlier = [
            x.verdict for x in graph.regroupings() if any(map(members.intersection, x.parts))
        ]
        last = earlier[-1] if earlier else None
        return reply(mentions=own.mentions, hits=now.hits(own.mentions), others=others, last=last)

    @router.post("/regroup")
    def regroup(action: Action, mentions: Iris, seen: Iris) -> Response:
        try:
            if action == "undo":
                graph.undo_regrouping(mentions[0], seen=seen)
                return reply(occurrence=graph.occurrence(mentions[0]).iri)
            return reply(occurrence=getattr(graph, action)(*mentions, seen=seen).iri)
        finally:
            browser.now(exactly=True)

    return router
