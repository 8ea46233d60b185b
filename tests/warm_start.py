"""Runs the command in a fork of a process that has already imported its libraries.

Those imports are half of a short run. The package's own modules are still imported anew, and the
fork has its own pipes, folder, environment and exit status.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

# The package comes first, since it switches off the others' telemetry.
_LIBRARIES = """acronymist chardet importlib.metadata lxml.etree lxml.html markdown_it numpy
onnxruntime pydantic.type_adapter pypdfium2 pytest rich.console rich.table sqlite3 typer
typer._adapters""".split()

AVAILABLE = sys.platform == "linux"


def run(arguments, stdin, cwd):
    """Return what `subprocess.run` would, for `python -m acronymist ARGUMENTS`."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES)
    (its_input, feed), (output, its_output), (errors, its_errors) = (
        context.Pipe(duplex=False) for _ in range(3)
    )
    streams = its_input, its_output, its_errors
    process = context.Process(target=_main, args=(arguments, streams, cwd, dict(os.environ)))
    process.start()
    for stream in streams:
        stream.close()
    with ThreadPoolExecutor(2) as threads:
        printed = threads.map(_read, (output, errors))
        with feed, suppress(BrokenPipeError), open(feed.fileno(), "wb", closefd=False) as pipe:
            pipe.write(stdin.encode())
        process.join()
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _read(end):
    with end, open(end.fileno(), encoding="utf-8", closefd=False) as pipe:
        return pipe.read()


def _main(arguments, streams, cwd, environment):
    for number, stream in enumerate(streams):
        with stream:
            os.dup2(stream.fileno(), number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd or ".")
    sys.argv[1:] = arguments
    runpy.run_module("acronymist", run_name="__main__", alter_sys=True)
