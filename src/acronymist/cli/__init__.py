"""The `acronymist` command. Private: its interface is its commands and flags.

Commands import what they need when they run, so that each starts quickly.
"""

import io
import os
import sys

from acronymist._errors import AcronymistError
from acronymist.cli._app import app
from acronymist.cli._output import BAD_INPUT, complain


def main() -> None:
    """Run the command line, and answer a user's mistake with one line."""
    # Each process works on one thread; starting a pool of them would only delay the import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="acronymist")
    except AcronymistError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(BAD_INPUT)
