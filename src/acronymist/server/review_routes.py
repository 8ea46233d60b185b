"""The routes that the page is built on."""

from collections.abc import Callable, Coroutine
from functools import partial
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError

from acronymist.errors import InputError
from acronymist.lang.catalogue import codes
from acronymist.server import reviewing, schemas
from acronymist.server.answering import in_process
from acronymist.server.uploads import MAX_FILES, File
from acronymist.tasks.check.settings import AUDIENCES
from acronymist.tasks.output.reports import SCHEMA
from acronymist.tasks.review.decisions import Decision
from acronymist.tasks.review.defining import definition_at
from acronymist.tasks.review.previews import changes_in

Format = Literal["text", "markdown", "latex", "rst", "asciidoc", "html"]
Download = Literal[
    "mended",
    "reviewed",
    "report.html",
    "findings.csv",
    "glossary.md",
    "glossary.csv",
    "glossary.tex",
    "glossary.docx",
    "expanded.txt",
    "acronyms.jsonl",
]

_DECISIONS = TypeAdapter(dict[str, Decision])
_DECISIONS_DESCRIBED = (
    'JSON, by the ids of findings and terms: {"ID": {"verdict": "accepted" or "ignored"}}. '
    'With a "long_form" too, an undefined short form is defined.'
)
_A_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    "description": "The file, with its name",
}


class _ManyFiles(APIRoute):
    """A site has more files than a form may by default."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_form(request: Request) -> Response:
            async with request.form(max_files=MAX_FILES):
                return await handle(request)

        return with_form


reviews = APIRouter(
    prefix="/v1", responses={"4XX": {"model": schemas.Problem}}, route_class=_ManyFiles
)


async def _submission(
    files: list[UploadFile],
    format: Annotated[Format | None, Form()] = None,
    language: Annotated[str | None, Form()] = None,
    audience: Annotated[str | None, Form()] = None,
    together: Annotated[bool | None, Form()] = None,
    text_field: Annotated[str, Form()] = "text",
    id_field: Annotated[str, Form()] = "id",
) -> reviewing.Submission:
    read = [File(each.filename or "", await each.read()) for each in files]
    return reviewing.Submission(read, format, language, audience, together, text_field, id_field)


Submitted = Annotated[reviewing.Submission, Depends(_submission)]


async def _in_a_folder(request: Request, work: Callable[..., Any], *arguments: Any) -> Response:
    # The folder is made and removed here, since a worker may be killed.
    with TemporaryDirectory(prefix="acronymist-") as scratch:
        return await in_process(request, partial(work, *arguments, scratch))


@reviews.get("/review/options")
async def options(request: Request) -> schemas.ReviewOptions:
    """List the choices of a review, and the limit on its files."""
    return schemas.ReviewOptions(
        schema=SCHEMA,
        formats=get_args(Format),
        languages=codes(),
        audiences=AUDIENCES,
        max_body_bytes=request.app.state.max_body_bytes,
    )


@reviews.post("/review", response_model=schemas.Reviewed)
async def review(submission: Submitted, request: Request) -> Response:
    """Review files, a zip, or a folder, whose files are sent with their paths as their names."""
    return await _in_a_folder(request, reviewing.review, submission)


@reviews.post("/review/download", response_class=Response, responses={200: _A_FILE})
async def download(
    submission: Submitted,
    request: Request,
    name: Annotated[Download, Form()],
    decisions: Annotated[str, Form(description=_DECISIONS_DESCRIBED)] = "{}",
    notes: Annotated[bool, Form()] = False,
) -> Response:
    """Make a file of a review, from the same files and choices and what was decided."""
    try:
        decided = _DECISIONS.validate_json(decisions)
    except ValidationError as error:
        cause = error.errors()[0]
        where = ".".join(map(str, ["decisions", *cause["loc"]]))
        raise InputError(f"{where}: {cause['msg'].lower()}") from None
    return await _in_a_folder(request, reviewing.download, submission, name, decided, notes)


@reviews.post("/define")
def define(body: schemas.DefineRequest) -> schemas.Defined:
    """Show how a use of a short form would become its definition."""
    rewrites = definition_at(body.text, body.start, body.end, body.long_form, body.language)
    return schemas.Defined(schema=SCHEMA, changes=list(changes_in(body.text, rewrites, 0)))
