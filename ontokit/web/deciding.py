"""The routes that show a document and correct the graph."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from ontokit.graph import EventGraph
from ontokit.graph.browsing import Browser
from ontokit.web.replies import Number, Text, download, reply

Types = Annotated[tuple[str, ...], Body()]
Action = Annotated[Literal["accept", "reject", "retype", "undo"], Body()]


def routes(graph: EventGraph, browser: Browser) -> APIRouter:
    """Only the routes that are posted to change anything."""
    router = APIRouter()

    @router.get("/document")
    def document(id: str) -> Response:
        return reply(**vars(browser.now().read(id)))

    @router.get("/reviewed.jsonl")
    def reviewed() -> Response:
        return download(graph, "reviewed.jsonl", "application/jsonl", reviewed=True)

    @router.post("/decide")
    def decide(mention: Text, action: Action, types: Types = ()) -> Response:
        decision = getattr(graph, action)(mention, *(types if action == "retype" else ()))
        browser.now(exactly=True)
        return reply(decision=decision)

    @router.post("/add")
    def add(document: Text, start: Number, end: Number, type: Text) -> Response:
        decision = graph.add(document, start, end, type)
        browser.now(exactly=True)
        return reply(decision=decision)

    return router
