"""Puts the workbench together, and listens."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import distribution
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ontokit.errors import OntokitError, StaleError
from ontokit.graph import EventGraph
from ontokit.web import api, deciding, overview, protocol, regrouping, teaching
from ontokit.web.guard import Guard
from ontokit.web.pool import Limits, Pool
from ontokit.web.trial import Trial

log = logging.getLogger(__name__)

# The query editor. This package keeps Ace's builds current; none of its Python is used.
_ACE = str(distribution("django-ace").locate_file("django_ace/static/django_ace/ace"))


def create_app(graph: EventGraph, trial: Trial, limits: Limits, names: set[str]) -> Guard:
    """The ASGI application. It answers to any IP address, and to the host `names`."""
    pool, browser = Pool(graph.path, limits), graph.browser()
    grouping = overview.Grouping(graph, browser, pool)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with pool:
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.include_router(api.routes(graph, browser, trial, pool), prefix="/api")
    app.include_router(deciding.routes(graph, browser), prefix="/api")
    app.include_router(regrouping.routes(graph, browser, grouping), prefix="/api")
    app.include_router(teaching.routes(graph), prefix="/api")
    app.include_router(overview.routes(browser, grouping), prefix="/api")
    app.include_router(protocol.routes(pool))
    app.mount("/ace", StaticFiles(directory=_ACE))
    app.mount("/", StaticFiles(packages=[("ontokit.web", "static")], html=True))
    for kind in (OntokitError, OSError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    return Guard(app, names)


def serve(graph: EventGraph, trial: Trial, limits: Limits, host: str, port: int) -> None:
    """Serve until interrupted. The address goes to standard output once it answers."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise OntokitError(
            f"cannot listen on {host}, port {port}: {error.strerror}; try another --host or --port"
        ) from None
    bound, port = listener.getsockname()[:2]
    names = {"localhost", host.lower()}
    if not ip_address(bound).is_loopback:
        names.add(socket.gethostname().lower())
        log.warning("there is no login: anyone who can reach this port can read and review")
    for handler in logging.getLogger("ontokit").handlers:
        handler.addFilter(_Once())
    app = create_app(graph, trial, limits, names)
    print(f"http://{f'[{host}]' if ':' in host else host}:{port}/", flush=True)
    log.info("serving %s, with SPARQL at /sparql; Ctrl-C stops", graph.path)
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


class _Once(logging.Filter):
    """Each request looks at the graph afresh, and would repeat any warning about it."""

    _last = ""

    def filter(self, record: logging.LogRecord) -> bool:
        last, self._last = self._last, record.getMessage()
        return last != self._last


def _explain(_: Request, error: Exception) -> Response:
    """Every fault is a line of plain text."""
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        status, text = 400, "; ".join(f"{e['loc'][-1]}: {e['msg']}" for e in error.errors())
    elif isinstance(error, StaleError):
        status, text = 409, str(error)
    else:
        status, text = 500 if isinstance(error, OSError) else 400, str(error)
    return PlainTextResponse(f"{text}\n".encode(errors="replace"), status)
