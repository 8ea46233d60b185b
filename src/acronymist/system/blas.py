"""Keeping NumPy's matrix products on the thread that asks for them.

Ours are small. On a busy machine, waiting for BLAS's other threads takes 30 times as long as they.
"""

import threading
from contextlib import ContextDecorator
from typing import Any

import numpy  # noqa: F401 - it loads the library that is to be found
from threadpoolctl import ThreadpoolController


class _OneThread(ContextDecorator):
    """The limit is the whole process's, so the first to enter sets it and the last lifts it."""

    def __init__(self) -> None:
        self._libraries = ThreadpoolController().select(user_api="blas").lib_controllers
        self._lock = threading.Lock()
        self._inside = 0
        self._before: list[Any] = []

    def __enter__(self) -> None:
        with self._lock:
            self._inside += 1
            if self._inside == 1:
                self._before = [library.num_threads for library in self._libraries]
                for library in self._libraries:
                    library.set_num_threads(1)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                for library, threads in zip(self._libraries, self._before, strict=True):
                    library.set_num_threads(threads)


one_blas_thread = _OneThread()
