"""What the page asks for, as JSON: thin calls to the graph."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response
from fastapi import Query as Parameter

from ontokit.graph import EventGraph, Query, named_queries
from ontokit.graph.browsing import Browser, Filter, read_text
from ontokit.web.asking import asking
from ontokit.web.jobs import learning
from ontokit.web.pool import Pool
from ontokit.web.replies import Text, download, reply
from ontokit.web.trial import LONGEST_TEXT, Trial

Start = Annotated[int, Parameter(ge=0, lt=2**31)]


def routes(graph: EventGraph, browser: Browser, trial: Trial, pool: Pool) -> APIRouter:
    """Only the routes that are posted to change anything."""
    router = APIRouter()

    @router.get("/graph")
    def about() -> Response:
        now = browser.now()
        return reply(
            name=graph.path.resolve().name,
            info=now.info,
            types=now.ontology.classes,
            queries=list(named_queries().values()),
            limits=pool.limits,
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
        links, current = browser.now().type_links(type)
        return reply(links=links, current=current)

    @router.get("/events.csv")
    def table() -> Response:
        return download(graph, "events.csv", "text/csv")

    @router.get("/events.geojson")
    def located() -> Response:
        return download(graph, "events.geojson", "application/geo+json")

    @router.post("/learn")
    async def learn(request: Request) -> Response:
        return reply(links=await pool.run(learning, request.is_disconnected))

    @router.post("/query")
    async def query(query: Text, parameters: dict[str, str], request: Request) -> Response:
        job = partial(asking, Query(query), parameters, None)
        preview, behind = await pool.run(job, request.is_disconnected)
        return reply(**preview, behind=behind)

    @router.post("/try")
    def try_text(text: Annotated[str, Body(embed=True, max_length=LONGEST_TEXT)]) -> Response:
        ontology = browser.now().ontology
        found, model = trial.read(text)
        return reply(**vars(read_text(found, ontology)), model=model)

    return router
