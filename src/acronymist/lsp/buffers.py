"""What the editor's open documents are to us: a path, a text, and whether that is prose."""

import os
from pathlib import Path
from urllib.parse import quote

from pygls.uris import to_fs_path
from pygls.workspace import TextDocument, Workspace

from acronymist.lsp.view import Buffer
from acronymist.readers.detection import FORMAT_OF_SUFFIX

_FORMATS = ("text", "markdown", "rst", "asciidoc", "html", "latex")
# By the names that editors give to languages.
_SUFFIX_OF_LANGUAGE = {
    language: suffix
    for suffix, languages in {
        ".txt": "text plaintext",
        ".md": "markdown mdx quarto rmd rmarkdown",
        ".rst": "rst restructuredtext",
        ".adoc": "asciidoc",
        ".html": "html",
        ".tex": "latex tex plaintex",
    }.items()
    for language in languages.split()
}
_LONGEST_NAME = 200


def buffers_of(workspace: Workspace) -> dict[str, Buffer]:
    """Return the open documents by their real paths."""
    uris = [workspace.root_uri, *(folder.uri for folder in workspace.folders.values())]
    folders = [Path(path) for uri in uris if uri and (path := _real_path(uri))]
    buffers = (_buffer(document, folders) for document in workspace.text_documents.values())
    return {buffer.path: buffer for buffer in buffers}


def _buffer(document: TextDocument, folders: list[Path]) -> Buffer:
    language = _SUFFIX_OF_LANGUAGE.get(document.language_id or "", "")
    path = _real_path(document.uri)
    # Neovim gives a buffer that has no name the path of a folder.
    if path is None or os.path.isdir(path):  # noqa: PTH112
        name = quote(document.uri, safe="")[-_LONGEST_NAME:] + language
        path = str((folders[0] if folders else Path.home().resolve()) / name)
    suffix = Path(path).suffix.lower() or language
    holding = (folder for folder in folders if Path(path).is_relative_to(folder))
    return Buffer(
        document.uri,
        document.version,
        document.source,
        path,
        max(holding, key=lambda folder: len(folder.parts), default=None),
        FORMAT_OF_SUFFIX.get(suffix) in _FORMATS,
    )


def _real_path(uri: str) -> str | None:
    path = to_fs_path(uri)
    return os.path.realpath(path) if path and "\0" not in path else None
