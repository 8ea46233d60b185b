"""The page and its files."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from acronymist.tasks.review.report import STATIC as VIEW_STATIC
from acronymist.tasks.review.report import view_markup

_FOLDERS = {"page": Path(__file__).parent / "static", "view": VIEW_STATIC}
# The system is not asked: some Windows registries call a script plain text, which no browser runs.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'",
    # Modules of two releases must not meet.
    "Cache-Control": "no-cache",
}

page = APIRouter(include_in_schema=False)


@page.get("/")
def index() -> Response:
    """Serve the page, with the view in its place."""
    markup = (_FOLDERS["page"] / "index.html").read_text("utf-8")
    return HTMLResponse(markup.replace("<!-- view -->", view_markup()), headers=_HEADERS)


@page.api_route("/static/{folder}/{name}", methods=["GET", "HEAD"])
def static(folder: str, name: str) -> Response:
    """Serve a script, a style sheet or the icon."""
    files = _FOLDERS[folder].iterdir() if folder in _FOLDERS else ()
    file = next((each for each in files if each.name == name and each.suffix in _TYPES), None)
    if file is None:
        raise HTTPException(404)
    return Response(file.read_bytes(), headers=_HEADERS, media_type=_TYPES[file.suffix])
