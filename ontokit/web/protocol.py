"""The query operation of the SPARQL 1.1 Protocol (section 2.1). Updates are refused."""

from functools import partial
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request, Response

from ontokit.errors import QueryError
from ontokit.graph import Query, named_queries
from ontokit.web.asking import asking
from ontokit.web.formats import NotAcceptable
from ontokit.web.pool import Pool
from ontokit.web.replies import warned


def routes(pool: Pool) -> APIRouter:
    """`/sparql`. The query may be a named one, and a field `$name` is a parameter."""
    router = APIRouter()

    @router.api_route("/sparql", methods=["GET", "POST"])
    async def sparql(request: Request) -> Response:
        fields = await _fields(request)
        if any(name == "update" for name, _ in fields):
            raise HTTPException(403, "updates are refused: this endpoint only reads")
        if len(texts := [value for name, value in fields if name == "query"]) != 1:
            raise QueryError("give one query, as in /sparql?query=ASK+%7B%7D")
        job = partial(
            asking,
            named_queries().get(texts[0]) or Query(texts[0]),
            {name[1:]: value for name, value in fields if name.startswith("$")},
            ",".join(request.headers.getlist("accept")) or "*/*",
        )
        try:
            (media, body), behind, warnings = await pool.run(job, request.is_disconnected)
        except NotAcceptable as error:
            raise HTTPException(406, str(error)) from None
        headers = {"Vary": "Accept", "Ontokit-Documents-Behind": str(behind), **warned(warnings)}
        return Response(body, media_type=media, headers=headers)

    return router


async def _fields(request: Request) -> list[tuple[str, str]]:
    fields = request.query_params.multi_items()
    if request.method == "GET":
        return fields
    try:
        body = (await request.body()).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise QueryError("the request is not UTF-8") from None
    match request.headers.get("content-type", "").partition(";")[0].strip().lower():
        case "application/x-www-form-urlencoded":
            return fields + parse_qsl(body)
        case "application/sparql-query":
            return [*fields, ("query", body)]
        case "application/sparql-update":
            return [("update", body)]
    raise HTTPException(415, "post application/sparql-query or application/x-www-form-urlencoded")
