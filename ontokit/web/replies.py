"""What the routes of the page's API take and give."""

import json
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import Body, Query, Response
from fastapi.responses import FileResponse
from msgspec import Struct, structs
from starlette.background import BackgroundTask

from ontokit.graph import EventGraph
from ontokit.graph.browsing import ShownMention

Start = Annotated[int, Query(ge=0, lt=2**31)]  # The first item of a page.
# Fields of a request's JSON body.
Text = Annotated[str, Body()]
Number = Annotated[int, Body()]


def reply(**values: object) -> Response:
    """JSON in ASCII, which can also hold the lone surrogates that some corpora have."""

    def plain(value: Any) -> dict[str, Any]:
        if isinstance(value, ShownMention):
            return value.to_json()
        if isinstance(value, Struct):
            return structs.asdict(value)
        # A user's own fields may hold NaN, which a browser does not take for JSON.
        return {f.name: getattr(value, f.name) for f in fields(value) if f.name != "extra"}

    return Response(json.dumps(values, default=plain), media_type="application/json")


def warned(warnings: list[str]) -> dict[str, str]:
    """The header that carries warnings beside a file."""
    return {"Ontokit-Warnings": json.dumps(warnings)} if warnings else {}


def download(graph: EventGraph, name: str, media_type: str, *, reviewed: bool = False) -> Response:
    """An export, sent from a file since it may be large."""
    folder = TemporaryDirectory()
    graph.export(path := Path(folder.name, name), reviewed=reviewed)
    return FileResponse(path, media_type=media_type, background=BackgroundTask(folder.cleanup))
