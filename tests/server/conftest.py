import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def serving():
    """Run `acronymist serve` on a free loopback port, and hold it to a quiet end."""
    pytest.importorskip("fastapi")

    @contextmanager
    def serving(*options, cwd=None):
        arguments = [sys.executable, "-m", "acronymist", "serve", "--port", "0", *options]
        # Its temporary files go where a test can see that none is left.
        env = os.environ | {"TMPDIR": str(cwd)} if cwd else None
        with subprocess.Popen(
            arguments, stderr=subprocess.PIPE, text=True, cwd=cwd, env=env
        ) as process:
            try:
                greeting = process.stderr.readline()
                address = re.search(r"http://127\.0\.0\.1:\d+", greeting)
                assert address, greeting
                yield address[0]
            finally:
                process.send_signal(signal.SIGINT)
                log = process.stderr.read()
        assert (log, process.returncode) == ("", 0)

    return serving


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def server(serving, server_folder):
    with serving("--jobs", "1", cwd=server_folder) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on PATH, or its path in CHROMIUM")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)
