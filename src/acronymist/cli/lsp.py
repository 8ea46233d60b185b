"""The `lsp` command."""

from typing import Annotated

import typer

from acronymist.system.extras import require

# Some editors add this flag to any server's command.
Stdio = Annotated[bool, typer.Option("--stdio", hidden=True)]


def lsp(stdio: Stdio = False) -> None:
    """Be an editor's language server, on standard input and output."""
    require("lsp", "pygls")
    from acronymist.lsp.server import serve

    serve()
