"""What the page asks for, as JSON: thin calls to the graph."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Request, Response
from fastapi import Query as Parameter
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from ontokit.graph import EventGraph, Query, named_queries
from ontokit.graph.browsing import Browser, Filter, read_text
from ontokit.graph.browsing.reading import Edge
from ontokit.web.asking import asking
from ontokit.web.jobs import exporting, learning
from ontokit.web.layout import lay_out
from ontokit.web.pool import Pool
from ontokit.web.replies import Number, Start, Text, reply, warned
from ontokit.web.trial import LONGEST_TEXT, Trial

Export = Literal["events.csv", "events.geojson", "occurrences.csv"]


def routes(graph: EventGraph, browser: Browser, trial: Trial, pool: Pool) -> APIRouter:
    """Only the routes that are posted to change anything."""
    router = APIRouter()

    @router.get("/graph")
    def about() -> Response:
        now = browser.now()
        return reply(
            name=graph.path.resolve().name,
            version=hash(repr(now.view.version)),
            info=now.info,
            types=now.ontology.classes,
            queries=list(named_queries().values()),
            limits={**vars(pool.limits), "characters": LONGEST_TEXT},
            warnings=browser.warnings,
        )

    @router.get("/events")
    def events(wanted: Annotated[Filter, Depends()], start: Start = 0) -> Response:
        return reply(**vars(browser.now().search(wanted, start)))

    @router.get("/mentions")
    def mentions(iri: Annotated[list[str], Parameter()]) -> Response:
        return reply(hits=browser.now().hits(iri))

    @router.get("/documents")
    def documents(word: str | None = None, start: Start = 0) -> Response:
        total, page = browser.now().documents(word, start)
        return reply(total=total, documents=page)

    @router.get("/proof")
    def proof(head: str, relation: str, tail: str) -> Response:
        return reply(steps=browser.now().prove(f"<{head}>", f"<{relation}>", f"<{tail}>"))

    @router.get("/type-links")
    def type_links(type: str | None = None) -> Response:
        now = browser.now()
        links, current = now.type_links(type)
        name, by_type = type and now.ontology.type(type).name, now.search(Filter()).by_type
        return reply(name=name, links=links, current=current, by_type=by_type)

    @router.post("/layout")
    def layout(widths: dict[str, int], edges: list[Edge], room: Number) -> Response:
        return reply(parts=lay_out(widths, edges, room))

    @router.get("/export")
    async def export(name: Export, request: Request) -> Response:
        folder = TemporaryDirectory(prefix="ontokit-")
        job = partial(exporting, path := Path(folder.name, name))
        warnings = await pool.run(job, request.is_disconnected, stoppable=True)
        cleanup = BackgroundTask(folder.cleanup)
        return FileResponse(path, filename=name, headers=warned(warnings), background=cleanup)

    @router.post("/learn")
    async def learn(request: Request) -> Response:
        return reply(links=await pool.run(learning, request.is_disconnected, stoppable=True))

    @router.post("/query")
    async def query(query: Text, parameters: dict[str, str], request: Request) -> Response:
        job = partial(asking, Query(query), parameters, None)
        preview, behind, warnings = await pool.run(job, request.is_disconnected)
        return reply(**preview, behind=behind, warnings=warnings)

    @router.post("/try")
    def try_text(text: Annotated[str, Body(embed=True)]) -> Response:
        now = browser.now()
        found, model, warnings = trial.read(text, now.info["documents_by_model"])
        return reply(**vars(read_text(found, now.ontology)), model=model, warnings=warnings)

    return router
