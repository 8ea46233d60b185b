"""The `acronymist` command. Private: its interface is its commands and flags.

Commands import what they need when they run, so that each starts quickly.
"""

import atexit
import gc
import os
import sys
import threading
from typing import Any

from acronymist.errors import AcronymistError

_SECONDS_WITHOUT_COLLECTING = 1.0


def main() -> None:
    """Run the command line, and answer a user's mistake with one line."""
    # Each process works on one thread; starting a pool of them would only delay the import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _put_off_collecting()
    from acronymist.cli.commands import run
    from acronymist.cli.output import BAD_INPUT, checked_standard_output, complain

    try:
        with checked_standard_output():
            run(sys.argv[1:])
    except AcronymistError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(BAD_INPUT)


def _put_off_collecting() -> None:
    """Keep the garbage collector from the imports and the exit, where it only takes time."""
    gc.disable()
    timer = threading.Timer(_SECONDS_WITHOUT_COLLECTING, gc.enable)
    timer.daemon = True
    timer.start()
    atexit.register(gc.freeze)


def __getattr__(name: str) -> Any:
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from acronymist.cli.commands import make_app

    return make_app()
