"""The routes that preview a review's lesson and apply it, as a job that can be stopped."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock, Thread
from typing import Annotated, Any

from fastapi import APIRouter, Body, FastAPI, Response

from ontokit.errors import StaleError
from ontokit.graph import EventGraph
from ontokit.web.replies import reply


class _Job:
    """A process of `lesson_job`. Killing it is safe, since the graph survives any crash."""

    def __init__(self, graph: Path, stamp: str | None) -> None:
        self.report: dict[str, Any] = {"applying": bool(stamp), "status": "running"}
        command = [sys.executable, "-P", "-m", "ontokit.web.lesson_job", str(graph), stamp or ""]
        self._process = Popen(command, stdin=DEVNULL, stdout=PIPE)
        self._ending = "failed"  # Unless the process says otherwise before it ends.
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def stop(self) -> None:
        self._ending = "stopped"
        self._process.kill()
        self._listener.join()

    def _listen(self) -> None:
        with self._process:
            for line in self._process.stdout or ():
                with suppress(ValueError):  # A killed process may leave half a line.
                    self.report = self.report | json.loads(line)
        if self.report["status"] == "running":
            self.report = self.report | {"status": self._ending}


class _Teacher:
    """There is one job for all tabs."""

    def __init__(self, graph: Path) -> None:
        self._graph, self._lock = graph, Lock()
        self._job: _Job | None = None

    @property
    def report(self) -> dict[str, Any] | None:
        return self._job.report if self._job else None

    def start(self, stamp: str | None) -> None:
        with self._lock:
            if (report := self.report) and report["applying"] and report["status"] == "running":
                raise StaleError("the review is being applied already")
            self.stop()
            self._job = _Job(self._graph, stamp)

    def stop(self) -> None:
        if self._job:
            self._job.stop()

    def close(self) -> None:
        """Until then a report stays, since a large graph's preview takes minutes."""
        with self._lock:
            if (report := self.report) and report["status"] != "running":
                self._job = None


def routes(graph: EventGraph) -> APIRouter:
    teacher = _Teacher(graph.path)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        teacher.stop()

    router = APIRouter(lifespan=lifespan)

    @router.get("/lesson")
    def report() -> Response:
        return reply(job=teacher.report)

    @router.post("/lesson/preview")
    def preview() -> Response:
        teacher.start(None)
        return report()

    @router.post("/lesson/apply")
    def apply(stamp: Annotated[str, Body(embed=True, pattern="^[0-9a-f]{1,64}$")]) -> Response:
        teacher.start(stamp)
        return report()

    @router.post("/lesson/stop")
    def stop() -> Response:
        teacher.stop()
        return report()

    @router.post("/lesson/close")
    def close() -> Response:
        teacher.close()
        return report()

    return router
