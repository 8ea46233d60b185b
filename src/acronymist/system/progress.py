"""What the user is told on standard error: warnings, and the progress of long jobs."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 30


def printable(text: str) -> str:
    """Return text that a terminal will show and not obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


def warn(problem: object, log: str = "acronymist") -> None:
    """Log something that the user should know. Python shows it unless the program says not to."""
    logging.getLogger(log).warning("acronymist: %s", printable(str(problem)))


def _now_and_then() -> Callable[[str], None]:
    """Return a `say` that drops what comes too soon after its last line, to keep a log short."""
    last_line = time.monotonic()

    def log(message: str) -> None:
        nonlocal last_line
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            say(message)

    return log


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows a status: in place on a terminal, now and then in a log."""
    if not sys.stderr.isatty():
        yield _now_and_then()
        return
    from rich.console import Console

    with Console(stderr=True, highlight=False).status("") as status:
        yield status.update


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Callable[[str], None]]:
    """Yield a function that counts one step and shows a note beside it.

    A terminal gets a bar; a log file gets a line now and then.
    """
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    log = _now_and_then()
    with Progress(
        console=console, disable=not console.is_terminal, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape(title), total=total, completed=done)

        def advance(note: str) -> None:
            nonlocal done
            done += 1
            bar.update(task, completed=done, description=escape(f"{title} {note}"))
            if bar.disable:
                log(f"{title}: {done}/{total} {note}")

        yield advance
