"""The application: routes, the page, and how bad input is answered."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError

from acronymist.errors import InputError
from acronymist.server.bodies import Bodies
from acronymist.server.page import page
from acronymist.server.review_routes import reviews
from acronymist.server.routes import verbs, views
from acronymist.server.schemas import Health
from acronymist.server.service import Service
from acronymist.server.workers import Workers, keep_warnings_out_of_the_log

_PROBLEMS_NAMED = 5


def make_app(service: Service, jobs: int, max_body_bytes: int) -> FastAPI:
    """Return the application, which does large work on `jobs` processes."""
    # FastAPI's own documentation pages load their scripts from elsewhere.
    app = FastAPI(
        title="acronymist",
        version=version("acronymist"),
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        exception_handlers={
            InputError: _bad_input,
            RequestValidationError: _bad_request,
            400: _bad_body,
        },
    )
    keep_warnings_out_of_the_log()
    app.state.workers = Workers(service, jobs)
    app.state.max_body_bytes = max_body_bytes
    app.add_middleware(Bodies, limit=max_body_bytes)
    for router in (verbs, reviews, views, page):
        app.include_router(router)

    @app.get("/health")
    async def health() -> Health:
        """Say that the service is up, and how busy it is."""
        return Health(status="ok", version=app.version, pending=app.state.workers.pending)

    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.workers.close()


async def _bad_input(request: Request, error: InputError) -> Response:
    return _refusal(str(error))


async def _bad_request(request: Request, error: RequestValidationError) -> Response:
    path = request.url.path
    field = "file" if path.endswith("/file") else "files" * path.startswith("/v1/review")
    if bool(field) != request.headers["content-type"].startswith("multipart/"):
        advice = f'a multipart form with "{field}"' if field else "JSON; files go to /v1/find/file"
        return _refusal(f"this route takes {advice}", 415)
    causes = [
        f"the body is not valid JSON ({each['ctx']['error']})"
        if each["type"] == "json_invalid"
        else f"{'.'.join(map(str, each['loc'][1:])) or 'the body'}: {each['msg'].lower()}"
        for each in error.errors()[:_PROBLEMS_NAMED]
    ]
    return _refusal("; ".join(causes))


async def _bad_body(request: Request, error: HTTPException) -> Response:
    """Add what FastAPI leaves out, such as that the body is not UTF-8."""
    return _refusal(f"{error.detail}: {error.__cause__}" if error.__cause__ else error.detail, 400)


def _refusal(detail: str, status: int = 422) -> Response:
    # Escaped to ASCII, since the cause may quote a lone surrogate.
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")
