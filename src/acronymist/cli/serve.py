"""The commands that start a server: `serve` and `lsp`."""

from typing import Annotated

import typer

from acronymist.cli import options
from acronymist.cli.analysing import make_finder
from acronymist.readers.source import MAX_CHARACTERS
from acronymist.system.encoding import MAX_MEMBER_BYTES
from acronymist.system.extras import require

_MAX_BODY_BYTES = 20_000_000

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Host = Annotated[str, typer.Option(help="The address to listen on. There is no login.")]
MaxBodyBytes = Annotated[int, typer.Option(min=1, help="The limit on a request's body.")]
# Some editors add this flag to any server's command.
Stdio = Annotated[bool, typer.Option("--stdio", hidden=True)]


def serve(
    context: typer.Context,
    port: Port = 8000,
    host: Host = "127.0.0.1",
    glossary: options.GlossaryFile = None,
    inventory: options.InventoryFile = None,
    fast: options.Fast = False,
    tagger: options.TaggerFolder = None,
    language: options.Language = None,
    jobs: options.Jobs = 2,
    max_body_bytes: MaxBodyBytes = _MAX_BODY_BYTES,
    max_characters: options.MaxCharacters = MAX_CHARACTERS,
    max_member_bytes: options.MaxMemberBytes = MAX_MEMBER_BYTES,
) -> None:
    """Serve a page and an HTTP interface."""
    require("serve", "fastapi", "python_multipart", "uvicorn")
    from acronymist.inventory.inventory import Inventory
    from acronymist.server.app import make_app
    from acronymist.server.listening import listen
    from acronymist.server.service import Service

    finder = make_finder(context.params)
    service = Service(
        finder, Inventory(*inventory or (), packaged=True), max_characters, max_member_bytes
    )
    listen(make_app(service, jobs, max_body_bytes), host, port)


def lsp(stdio: Stdio = False) -> None:
    """Be an editor's language server, on standard input and output."""
    require("lsp", "pygls")
    from acronymist.lsp import server

    server.serve()
