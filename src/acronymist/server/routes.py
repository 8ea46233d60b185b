"""The routes of the verbs."""

from operator import methodcaller
from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from pydantic import BaseModel

from acronymist.server import schemas
from acronymist.server.answering import in_process, on_thread
from acronymist.server.service import Sent

_LARGEST_SMALL_BODY = 50_000

verbs = APIRouter(prefix="/v1", responses={"4XX": {"model": schemas.Problem}})
# The first release's page asked for these. /v1/review has taken their place.
views = APIRouter(prefix="/view", include_in_schema=False)


async def _upload(
    file: UploadFile,
    text_field: Annotated[str, Form()] = "text",
    id_field: Annotated[str, Form()] = "id",
    language: Annotated[str | None, Form()] = None,
) -> Sent:
    name = PureWindowsPath(file.filename or "").name or "upload"
    return Sent(await file.read(), name, text_field, id_field, language)


Uploaded = Annotated[Sent, Depends(_upload)]


async def _from_body(request: Request, verb: str, body: BaseModel) -> Response:
    values = dict(body)
    # A few lines of markup may have macros that take long.
    is_small = request.scope["body_size"] <= _LARGEST_SMALL_BODY and not values.get("markup")
    return await (on_thread if is_small else in_process)(request, methodcaller(verb, **values))


async def _from_file(request: Request, verb: str, *arguments: Any) -> Response:
    # Even a small file may unpack to much.
    return await in_process(request, methodcaller(verb, *arguments))


@verbs.post("/find", response_model=schemas.Found)
async def find(body: schemas.TextRequest, request: Request) -> Response:
    """Find the definitions and mentions of a text."""
    return await _from_body(request, "find", body)


@verbs.post("/find/file", response_model=schemas.FoundInFile)
async def find_in_file(
    upload: Uploaded, request: Request, include_text: Annotated[bool, Form()] = False
) -> Response:
    """Find them in a file of any format that is read. Offsets index its extracted text."""
    return await _from_file(request, "find_in_file", upload, include_text)


@verbs.post("/tag", response_model=schemas.Tagged)
async def tag(body: schemas.TagRequest, request: Request) -> Response:
    """Label the tokens of short and long forms."""
    return await _from_body(request, "tag", body)


@verbs.post("/generate", response_model=schemas.Generated)
async def generate(body: schemas.GenerateRequest, request: Request) -> Response:
    """Predict the short forms that people would make of a phrase."""
    return await _from_body(request, "generate", body)


@verbs.post("/check", response_model=schemas.Checked)
async def check(body: schemas.CheckRequest, request: Request) -> Response:
    """Report undefined, unused and inconsistent acronyms."""
    return await _from_body(request, "check", body)


@verbs.post("/expand", response_model=schemas.Expanded)
async def expand(body: schemas.ExpandRequest, request: Request) -> Response:
    """Spell out a text's short forms."""
    return await _from_body(request, "expand", body)


@verbs.post("/lookup", response_model=schemas.LookedUp)
async def lookup(body: schemas.LookupRequest, request: Request) -> Response:
    """Rank the senses of a short form."""
    return await _from_body(request, "lookup", body)


@verbs.post("/query", response_model=schemas.Rewritten)
async def query(body: schemas.QueryRequest, request: Request) -> Response:
    """Give the short and long forms in a search query their variants."""
    return await _from_body(request, "query", body)


@views.post("")
async def view(body: schemas.TextRequest, request: Request) -> Response:
    """Show a text."""
    return await _from_body(request, "view", body)


@views.post("/file")
async def view_file(upload: Uploaded, request: Request) -> Response:
    """Show a file."""
    return await _from_file(request, "view_file", upload)
