"""Where a request's work is done, so that a large one does not hold up the rest."""

import asyncio
import json
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process

from fastapi import HTTPException

from acronymist.server.service import Answer, Service

Work = Callable[[Service], Answer]

_service: Service


class Workers:
    """Does small work on a thread, and large work in processes that start when first needed.

    A thread would not do for all: a long scan holds the interpreter's lock, and a crash in
    pdfium would take the server with it.
    """

    def __init__(self, service: Service, jobs: int) -> None:
        self._service = service
        self._jobs = jobs
        self._pool: ProcessPoolExecutor | None = None

    async def on_thread(self, work: Work) -> bytes:
        """Return the answer as JSON."""
        return await asyncio.to_thread(_answer, work, self._service)

    async def in_process(self, work: Work) -> bytes:
        """Return the answer as JSON. `work` must be picklable."""
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._jobs, get_context("spawn"), _start, (self._service,)
        )
        try:
            return await asyncio.wrap_future(pool.submit(_answer_in_worker, work))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise HTTPException(503, "a worker died, perhaps for lack of memory") from None

    def close(self) -> None:
        """Stop the processes."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _answer(work: Work, service: Service) -> bytes:
    return json.dumps(work(service), separators=(",", ":")).encode()


def _answer_in_worker(work: Work) -> bytes:
    return _answer(work, _service)


def _start(service: Service) -> None:
    global _service
    _service = service
    # The server answers Ctrl-C; each worker would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(1)
