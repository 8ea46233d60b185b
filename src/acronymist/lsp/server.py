"""The protocol: what is done at each of the editor's messages."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from acronymist.lsp import findings, meanings
from acronymist.lsp.buffers import buffers_of
from acronymist.lsp.places import Places
from acronymist.lsp.session import Session
from acronymist.lsp.view import Buffer, SupersededError, View
from acronymist.readers.read import UNREAD_LOG

T = TypeVar("T")
_Published = dict[str, tuple[int | None, list[types.Diagnostic]]]

# Editors gather keystrokes too, and a check that is overtaken stops, so this can be short.
_SECONDS_OF_QUIET = 0.03


class Server(LanguageServer):
    """Checks on a second thread, so that it hears of the edits that supersede a check."""

    def __init__(self) -> None:
        # To apply a partial change, pygls counts a form feed as a line end, which editors do not.
        super().__init__("acronymist", version("acronymist"), types.TextDocumentSyncKind.Full)
        self.session = Session()
        self.worker = ThreadPoolExecutor(max_workers=1)
        self.view = View({})
        self._checking: asyncio.Task[Places | None] | None = None
        self._published: _Published = {}
        self._problems: set[str] = set()

    def refresh(self) -> None:
        """Drop the check that is under way, and start one of the buffers as they are now."""
        self.view.supersede()
        self.view = View(buffers_of(self.workspace))
        self._checking = asyncio.create_task(self._check(self.view))

    async def answer(self, uri: str, work_out: Callable[[Places, Buffer], T]) -> T | None:
        """Answer a question once the buffers are checked, unless its own has changed by then."""
        asked = next((each for each in self.view.buffers.values() if each.uri == uri), None)
        while asked and self._checking and self.view.buffers.get(asked.path) == asked:
            view, checking = self.view, self._checking
            # A request that is cancelled must not take the check with it.
            places = await asyncio.shield(checking)
            if view is self.view:
                return await self._on_worker(partial(work_out, places, asked)) if places else None
        return None

    async def _check(self, view: View) -> Places | None:
        await asyncio.sleep(_SECONDS_OF_QUIET)
        places = Places(view, self.workspace.position_codec)

        def check() -> tuple[dict[str, list[types.Diagnostic]], set[str]]:
            view.stop_if_superseded()
            # Searching for garbage takes a fifth of the time, so it waits for the answer to go.
            gc.disable()
            self.session.check(view)
            problems = {each for work in self.session.works for each in work.checked.problems}
            return findings.diagnostics(self.session.works, places), problems

        try:
            view.stop_if_superseded()
            found, problems = await self._on_worker(check)
            view.stop_if_superseded()
            self._tell(problems)
            self._publish(view, found)
        except SupersededError:
            return None
        finally:
            gc.enable()
        return places

    async def _on_worker(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.worker.submit(work))

    def _tell(self, problems: set[str]) -> None:
        """Show each problem once for as long as it lasts."""
        for problem in sorted(problems - self._problems):
            message = types.ShowMessageParams(types.MessageType.Error, f"acronymist: {problem}")
            self.window_show_message(message)
        self._problems = problems

    def _publish(self, view: View, found: dict[str, list[types.Diagnostic]]) -> None:
        """Send what has changed, and for a buffer that has changed, also what has not."""
        versions = {each.uri: each.version for each in view.buffers.values() if each.is_prose}
        now = {uri: (versions.get(uri), found.get(uri, [])) for uri in (*versions, *found)}
        # What is cleared goes first, since the editor may have two spellings of one URI.
        gone: _Published = {uri: (None, []) for uri in self._published if uri not in now}
        for uri, (number, diagnostics) in (gone | now).items():
            if self._published.get(uri) != (number, diagnostics):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, diagnostics, number)
                )
        self._published = now


def _initialize(server: Server, params: types.InitializeParams) -> None:
    options = params.initialization_options
    server.session.notes = isinstance(options, dict) and options.get("notes") is True


def _buffers_changed(server: Server, params: Any) -> None:
    server.refresh()


def _files_changed(server: Server, params: Any) -> None:
    server.worker.submit(server.session.look_again)
    server.refresh()


def _shut_down(server: Server, params: None) -> None:
    server.view.supersede()


async def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    return await _about_mention(server, params, meanings.hover)


async def _definition(server: Server, params: types.DefinitionParams) -> types.Location | None:
    return await _about_mention(server, params, meanings.definition)


async def _about_mention(
    server: Server,
    params: types.HoverParams | types.DefinitionParams,
    describe: Callable[[meanings.Pointed, Places], T | None],
) -> T | None:
    def work_out(places: Places, buffer: Buffer) -> T | None:
        offset = places.offset(buffer.path, params.position)
        pointed = meanings.pointed_at(server.session.works, places, buffer.path, offset)
        return describe(pointed, places) if pointed else None

    return await server.answer(params.text_document.uri, work_out)


async def _code_actions(
    server: Server, params: types.CodeActionParams
) -> list[types.CodeAction] | None:
    if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
        return None
    asked = types.Location(params.text_document.uri, params.range)
    able = server.client_capabilities.workspace
    versioned = bool(able and able.workspace_edit and able.workspace_edit.document_changes)

    def work_out(places: Places, buffer: Buffer) -> list[types.CodeAction]:
        return list(findings.quick_fixes(server.session.works, places, asked, versioned=versioned))

    return await server.answer(asked.uri, work_out)


_HANDLERS: list[tuple[str, Callable[..., object], object]] = [
    (types.INITIALIZE, _initialize, None),
    (types.SHUTDOWN, _shut_down, None),
    (types.TEXT_DOCUMENT_DID_OPEN, _buffers_changed, None),
    (types.TEXT_DOCUMENT_DID_CHANGE, _buffers_changed, None),
    (types.TEXT_DOCUMENT_DID_CLOSE, _buffers_changed, None),
    (types.TEXT_DOCUMENT_DID_SAVE, _files_changed, None),
    (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, _files_changed, None),
    (types.TEXT_DOCUMENT_HOVER, _hover, None),
    (types.TEXT_DOCUMENT_DEFINITION, _definition, None),
    (
        types.TEXT_DOCUMENT_CODE_ACTION,
        _code_actions,
        types.CodeActionOptions([types.CodeActionKind.QuickFix]),
    ),
]


def serve() -> None:
    """Answer an editor on the standard streams until it says to stop."""
    # What was not read is a finding.
    logging.getLogger(UNREAD_LOG).disabled = True
    server = Server()
    for method, handler, options in _HANDLERS:
        # pygls marks what it is given, so each method needs an object of its own.
        server.feature(method, options)(partial(handler, server))
    # Whatever a library prints, even from C, goes to standard error from here on.
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        server.start_io(stdout=protocol)
    finally:
        server.view.supersede()
        server.worker.shutdown(cancel_futures=True)
