"""Spreading batches of work over processes, in order and in bounded memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from acronymist.errors import InputError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCHES_AHEAD_PER_JOB = 3

_work: Any = None


def batched(
    items: Iterable[_Item], size: int, weigh: Callable[[_Item], int] = lambda _: 1
) -> Iterator[list[_Item]]:
    """Yield lists of neighbouring items, each closed once it weighs `size`."""
    batch: list[_Item] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight >= size:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def ordered_map(
    work: Callable[[_Item], _Result], batches: Iterable[_Item], jobs: int
) -> Iterator[_Result]:
    """Yield `work(batch)` for each batch. `work` is pickled once for each process."""
    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    batches = iter(batches)
    head = list(islice(batches, 2 if jobs > 1 else 0))
    if len(head) < 2:
        yield from map(work, chain(head, batches))
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked copy of a process that has threads, as onnxruntime may have, can hang.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (work,))
    try:
        pending: deque[Future[_Result]] = deque()
        for batch in chain(head, batches):
            pending.append(pool.submit(_run, batch))
            if len(pending) >= jobs * _BATCHES_AHEAD_PER_JOB:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # The parent answers Ctrl-C; the workers would each print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run(batch: object) -> Any:
    return _work(batch)
