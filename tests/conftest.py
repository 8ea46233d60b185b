import gc
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
import warm_start
from hypothesis import settings

# Without cached bytecode, compiling torch and its like again in each process doubles the time.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The tests share the cores already, and tiny models gain nothing from threads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["toy_training"]

ROOT = Path(__file__).parent.parent


def _shared(name):
    folder = ROOT.parent / "shared" / name
    if not folder.is_dir():
        pytest.skip(f"needs ../shared/{name}")
    return folder


@pytest.fixture(scope="session")
def repository():
    return ROOT


@pytest.fixture(scope="session")
def shared_data():
    return _shared("data")


@pytest.fixture(scope="session")
def shared_cases():
    return _shared("cases")


@pytest.fixture(scope="session")
def command():
    """Run `acronymist` as a user would, and hold it to an exit status and to no traceback.

    With an `env`, which imports may read, it starts a new interpreter.
    """

    def run(*arguments, status=0, stdin=None, cwd=None, env=None):
        arguments = list(map(str, arguments))
        if env is None and warm_start.AVAILABLE:
            done = warm_start.run(arguments, stdin or "", cwd)
        else:
            done = subprocess.run(
                [sys.executable, "-m", "acronymist", *arguments],
                input=stdin or "",
                capture_output=True,
                encoding="utf-8",
                cwd=cwd,
                env=env,
            )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def invoke(capsys, monkeypatch):
    """Run `acronymist` in this process, since a new one takes seconds to import torch."""
    from acronymist.cli import main
    from acronymist.readers.read import UNREAD_LOG

    def call(*arguments, status=0):
        monkeypatch.setattr("sys.argv", ["acronymist", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main()
        # The command owns its process: it pauses the collector, and may have silenced this log.
        gc.enable()
        logging.getLogger(UNREAD_LOG).disabled = False
        printed = capsys.readouterr()
        assert stopped.value.code in (status if isinstance(status, tuple) else [status]), (
            printed.err
        )
        return printed

    return call
