"""The `acronymist` command. Private: its interface is its commands and flags.

Commands import what they need when they run, so that each starts quickly.
"""

import os
import sys

from acronymist.cli.commands import app
from acronymist.cli.output import BAD_INPUT, checked_standard_output, complain
from acronymist.errors import AcronymistError


def main() -> None:
    """Run the command line, and answer a user's mistake with one line."""
    # Each process works on one thread; starting a pool of them would only delay the import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with checked_standard_output():
            app(prog_name="acronymist")
    except AcronymistError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(BAD_INPUT)
