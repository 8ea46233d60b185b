import asyncio
import re
import sys
from itertools import count

import pytest_asyncio
import pytest_lsp
from lsprotocol import types

SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "acronymist", "lsp"])
PATIENCE = 120


class Editor:
    """What a writer does in one folder, through a real client. Positions are in UTF-16."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.texts, self._versions = {}, count(1)
        client.messages.clear()

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def open(self, name, text=None, language=""):
        text = (self.folder / name).read_bytes().decode() if text is None else text
        self.texts[name] = text
        item = types.TextDocumentItem(self.uri(name), language, next(self._versions), text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        self.texts[name] = text
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(next(self._versions), self.uri(name)),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    def save(self, name):
        self.write({name: self.texts[name]})
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self._id(name)))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self._id(name)))

    async def diagnostics(self, name):
        # A question is answered only after the check that is under way has been published.
        await self.hover(next(iter(self.texts)), types.Position(0, 0))
        return list(self.client.diagnostics.get(self.uri(name), ()))

    async def marks(self, name):
        """Return the rule of each diagnostic, with the text that it underlines."""
        return [
            (each.code, self.text_at(name, each.range)) for each in await self.diagnostics(name)
        ]

    async def hover(self, name, at):
        params = types.HoverParams(self._id(name), self.position(name, at))
        return await asyncio.wait_for(self.client.text_document_hover_async(params), PATIENCE)

    async def definition(self, name, at):
        """Return the file that holds the definition, and the range there."""
        params = types.DefinitionParams(self._id(name), self.position(name, at))
        place = await self.client.text_document_definition_async(params)
        return place and (place.uri.removeprefix(self.folder.as_uri() + "/"), place.range)

    async def actions(self, name, where, only=None):
        params = types.CodeActionParams(self._id(name), where, types.CodeActionContext([], only))
        return list(await self.client.text_document_code_action_async(params) or ())

    def edited(self, name, edits):
        data = self._units(name)
        for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
            start, end = self._extent(name, edit.range)
            data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
        return data.decode("utf-16-le")

    def position(self, name, at):
        """Return the position of the last place where some words stand."""
        if isinstance(at, types.Position):
            return at
        lines = re.split(r"\r\n?|\n", self.texts[name][: self.texts[name].rindex(at)])
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def text_at(self, name, where):
        return self._units(name)[slice(*self._extent(name, where))].decode("utf-16-le")

    def _id(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def _text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_text("utf-8")

    def _units(self, name):
        return self._text(name).encode("utf-16-le")

    def _extent(self, name, where):
        lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self._text(name))
        return [
            len("".join(lines[: each.line]).encode("utf-16-le")) + 2 * each.character
            for each in (where.start, where.end)
        ]


@pytest_lsp.fixture(config=SERVER, scope="module")
async def client(started: pytest_lsp.LanguageClient, request):
    name, options = getattr(request.module, "CLIENT", ("visual-studio-code", None))
    capabilities = pytest_lsp.client_capabilities(name)
    await started.initialize_session(
        types.InitializeParams(capabilities, initialization_options=options)
    )
    yield
    await started.shutdown_session()


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client, tmp_path):
    """Each test has a folder of its own in the workspace of the one server."""
    folder = [types.WorkspaceFolder(tmp_path.resolve().as_uri(), tmp_path.name)]

    def change_folders(added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    change_folders(folder, [])
    editor = Editor(client, tmp_path.resolve())
    yield editor
    for name in list(editor.texts):
        editor.close(name)
    change_folders([], folder)
