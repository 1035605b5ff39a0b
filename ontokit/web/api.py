"""What the page asks for, as JSON: thin calls to the graph."""

import json
from dataclasses import fields
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Request, Response
from fastapi import Query as Parameter
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from ontokit.graph import EventGraph, Query, named_queries
from ontokit.graph.browsing import Filter, ShownMention, read_text
from ontokit.web.jobs import asking, learning
from ontokit.web.pool import Pool
from ontokit.web.trial import LONGEST_TEXT, Trial

Start = Annotated[int, Parameter(ge=0, lt=2**31)]
# Fields of a request's JSON body.
Text = Annotated[str, Body()]
Number = Annotated[int, Body()]
Types = Annotated[tuple[str, ...], Body()]
Action = Annotated[Literal["accept", "reject", "retype", "undo"], Body()]


def routes(graph: EventGraph, trial: Trial, pool: Pool) -> APIRouter:
    """Only the routes that are posted to change anything."""
    router, browser = APIRouter(), graph.browser()

    @router.get("/graph")
    def about() -> Response:
        now = browser.now()
        return _json(
            name=graph.path.resolve().name,
            info=now.info,
            types=now.ontology.classes,
            queries=list(named_queries().values()),
            limits=pool.limits,
        )

    @router.get("/events")
    def events(wanted: Annotated[Filter, Depends()], start: Start = 0) -> Response:
        return _json(**vars(browser.now().search(wanted, start)))

    @router.get("/mentions")
    def mentions(iri: Annotated[list[str], Parameter()]) -> Response:
        return _json(hits=browser.now().hits(iri))

    @router.get("/documents")
    def documents(word: str | None = None, start: Start = 0) -> Response:
        total, page = browser.now().documents(word, start)
        return _json(total=total, documents=page)

    @router.get("/document")
    def document(id: str) -> Response:
        return _json(**vars(browser.now().read(id)))

    @router.get("/proof")
    def proof(head: str, relation: str, tail: str) -> Response:
        return _json(steps=browser.now().prove(f"<{head}>", f"<{relation}>", f"<{tail}>"))

    @router.get("/type-links")
    def type_links(type: str | None = None) -> Response:
        links, current = browser.now().type_links(type)
        return _json(links=links, current=current)

    @router.get("/reviewed.jsonl")
    def reviewed() -> Response:
        return _download(graph, "reviewed.jsonl", "application/jsonl", reviewed=True)

    @router.get("/events.csv")
    def table() -> Response:
        return _download(graph, "events.csv", "text/csv")

    @router.get("/events.geojson")
    def located() -> Response:
        return _download(graph, "events.geojson", "application/geo+json")

    @router.post("/decide")
    def decide(mention: Text, action: Action, types: Types = ()) -> Response:
        decision = getattr(graph, action)(mention, *(types if action == "retype" else ()))
        browser.now(exactly=True)
        return _json(decision=decision)

    @router.post("/add")
    def add(document: Text, start: Number, end: Number, type: Text) -> Response:
        decision = graph.add(document, start, end, type)
        browser.now(exactly=True)
        return _json(decision=decision)

    @router.post("/learn")
    async def learn(request: Request) -> Response:
        return _json(links=await pool.run(learning, request.is_disconnected))

    @router.post("/query")
    async def query(query: Text, parameters: dict[str, str], request: Request) -> Response:
        job = partial(asking, Query(query), parameters, None)
        preview, behind = await pool.run(job, request.is_disconnected)
        return _json(**preview, behind=behind)

    @router.post("/try")
    def try_text(text: Annotated[str, Body(embed=True, max_length=LONGEST_TEXT)]) -> Response:
        ontology = browser.now().ontology
        found, model = trial.read(text)
        return _json(**vars(read_text(found, ontology)), model=model)

    return router


def _download(graph: EventGraph, name: str, media_type: str, *, reviewed: bool = False) -> Response:
    """An export, sent from a file since it may be large."""
    folder = TemporaryDirectory()
    graph.export(path := Path(folder.name, name), reviewed=reviewed)
    return FileResponse(path, media_type=media_type, background=BackgroundTask(folder.cleanup))


def _json(**values: object) -> Response:
    """In ASCII, which can also hold the lone surrogates that some corpora have."""

    def plain(value: Any) -> dict[str, Any]:
        if isinstance(value, ShownMention):
            return value.to_json()
        # A user's own fields may hold NaN, which a browser does not take for JSON.
        return {f.name: getattr(value, f.name) for f in fields(value) if f.name != "extra"}

    return Response(json.dumps(values, default=plain), media_type="application/json")
