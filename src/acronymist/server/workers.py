"""Where a request's work is done, so that a large one does not hold up the rest."""

import asyncio
import json
import logging
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from fastapi import HTTPException

from acronymist.errors import AcronymistError
from acronymist.server.service import Answer, Service
from acronymist.server.uploads import File

Work = Callable[[Service], Answer | File]


class Workers:
    """Does small work on a thread, and large work in processes that start when first needed.

    A thread would not do for all: it cannot be stopped, a long scan holds the interpreter's lock,
    and a crash in pdfium would take the server with it.

    Attributes:
        pending: The requests that a process is working on, or that wait for one.
    """

    def __init__(self, service: Service, jobs: int) -> None:
        self.pending = 0
        self._service = service
        self._all = [_Worker(service) for _ in range(jobs)]
        # The one that was used last has its models loaded.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def on_thread(self, work: Work) -> File:
        """Return the answer."""
        return await asyncio.to_thread(_answer, work, self._service)

    async def in_process(self, work: Work) -> File:
        """Return the answer. `work` must be picklable. If this is cancelled, so is the work."""
        self.pending += 1
        try:
            worker = await self._idle.get()
            try:
                return await worker.do(work)
            finally:
                self._idle.put_nowait(worker)
        finally:
            self.pending -= 1

    def close(self) -> None:
        """Stop the processes."""
        for worker in self._all:
            worker.stop()


class _Worker:
    """One process. It is killed when its work is cancelled, which no pool of Python's allows."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._running: tuple[BaseProcess, Connection] | None = None
        self._messenger = ThreadPoolExecutor(1)

    async def do(self, work: Work) -> File:
        if not (self._running and self._running[0].is_alive()):
            self._running = _spawned()
            messages: list[Service | Work] = [self._service, work]
        else:
            messages = [work]
        try:
            exchange = self._messenger.submit(_exchange, self._running[1], messages)
            outcome = await asyncio.wrap_future(exchange)
        except asyncio.CancelledError:
            self.stop()
            raise
        except (EOFError, OSError):
            self.stop()
            raise HTTPException(503, "a worker died, perhaps for lack of memory") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running[0].join()
            self._running = None


def _spawned() -> tuple[BaseProcess, Connection]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
    return process, ours


def _exchange(pipe: Connection, messages: list[Service | Work]) -> File | Exception:
    for message in messages:
        pipe.send(message)
    outcome: File | Exception = pipe.recv()
    return outcome


def _serve(pipe: Connection) -> None:
    # The server answers Ctrl-C; each worker would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    keep_warnings_out_of_the_log()
    with suppress(EOFError, ConnectionError):
        service = pipe.recv()
        while True:
            pipe.send(_outcome(pipe.recv(), service))


def _outcome(work: Work, service: Service) -> File | Exception:
    try:
        return _answer(work, service)
    except AcronymistError as error:
        return error
    except Exception:
        # Not every exception can be pickled, and none with its traceback.
        return RuntimeError(traceback.format_exc())


def _answer(work: Work, service: Service) -> File:
    answer = work(service)
    if isinstance(answer, File):
        return answer
    return File("", json.dumps(answer, separators=(",", ":")).encode())


def keep_warnings_out_of_the_log() -> None:
    """What an upload lacks is its sender's news, and is in the answer."""
    logging.getLogger("acronymist").addHandler(logging.NullHandler())


def _exit_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(1)
