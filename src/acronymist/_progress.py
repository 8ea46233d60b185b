"""Progress for long jobs, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 60


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Callable[[str], None]]:
    """Yield a function that counts one step and shows a note beside it.

    A terminal gets a bar; a log file gets a line a minute.
    """
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    last_line = time.monotonic()
    with Progress(
        console=console, disable=not console.is_terminal, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape(title), total=total, completed=done)

        def advance(note: str) -> None:
            nonlocal done, last_line
            done += 1
            bar.update(task, completed=done, description=escape(f"{title} {note}"))
            if bar.disable and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                say(f"{title}: {done}/{total} {note}")

        yield advance
