"""Requests per second and latency of `acronymist serve` on loopback.

Run: python benchmarks/serve.py DATA/pairs/Ab3P_bioc_gold.xml

The peer is the same work with no server: `acronymist.find` called in this process.
"""

import json
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice, takewhile
from statistics import median, quantiles

import acronymist

REQUESTS = 400
CLIENTS = 4
UPLOAD_CHARACTERS = 5_000_000


@contextmanager
def serving() -> Iterator[int]:
    """Run the server, and yield its port."""
    command = [sys.executable, "-m", "acronymist", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            port = re.search(r":(\d+)/", greeting)
            yield int(port[1]) if port else sys.exit(greeting)
        finally:
            process.send_signal(signal.SIGINT)


def ask(
    connection: HTTPConnection, path: str, body: bytes | None, kind: str = "application/json"
) -> None:
    """Make one request, which must succeed."""
    connection.request("POST" if body else "GET", path, body, {"Content-Type": kind})
    response = connection.getresponse()
    content = response.read()
    if response.status != 200:
        sys.exit(f"{path}: {response.status} {content!r}")


def timed(work: Callable[..., object], *arguments: object) -> float:
    """Return the seconds that a call takes."""
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def latencies(port: int, path: str, bodies: Iterator[bytes | None]) -> list[float]:
    """Send the bodies one after another on one connection."""
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        return [timed(ask, connection, path, body) for body in bodies]


def upload(port: int, text: str) -> None:
    """Send a text as a file."""
    head = '--cut\r\nContent-Disposition: form-data; name="file"; filename="large.txt"\r\n\r\n'
    body = f"{head}{text}\r\n--cut--\r\n".encode()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        ask(connection, "/v1/find/file", body, "multipart/form-data; boundary=cut")


def report(name: str, seconds: Sequence[float], clients: int = 1) -> None:
    """Print a row of the table."""
    rate = clients * len(seconds) / sum(seconds)
    middle, slow = 1000 * median(seconds), 1000 * quantiles(seconds, n=20)[-1]
    print(f"| {name} | {rate:,.0f} | {middle:.1f} | {slow:.1f} |")


def main(corpus: str) -> None:
    """Print the table."""
    texts = [document.text for document in acronymist.read(corpus)]
    sample = list(islice(cycle(texts), REQUESTS))
    bodies = [json.dumps({"text": text}).encode() for text in sample]
    long_forms = [each.long_form for text in sample for each in acronymist.find(text).definitions]
    phrases = [json.dumps({"phrase": phrase}).encode() for phrase in long_forms[:REQUESTS]]
    print("| Request | Per second | Median, ms | 95th percentile, ms |\n|---|---|---|---|")
    with serving() as port, ThreadPoolExecutor(CLIENTS) as threads:
        # Both sides are timed on their second pass, with models loaded and caches warm.
        latencies(port, "/v1/find", iter(bodies))
        latencies(port, "/v1/generate", iter(phrases[:1]))
        direct = [timed(acronymist.find, text) for text in sample]
        served = latencies(port, "/v1/find", iter(bodies))
        report("`acronymist.find`, no server", direct)
        report("`/v1/find`", served)
        shares = (iter(bodies[first::CLIENTS]) for first in range(CLIENTS))
        together = threads.map(lambda share: latencies(port, "/v1/find", share), shares)
        report(f"`/v1/find`, {CLIENTS} clients", [s for each in together for s in each], CLIENTS)
        text = "\n\n".join(texts)
        large = (text * (UPLOAD_CHARACTERS // len(text) + 1))[:UPLOAD_CHARACTERS]
        uploading = threads.submit(timed, upload, port, large)
        meanwhile = takewhile(lambda _: not uploading.done(), cycle(bodies))
        report("`/v1/find` during a 5 MB upload", latencies(port, "/v1/find", meanwhile))
        report("`/v1/generate`", latencies(port, "/v1/generate", iter(phrases)))
        report("`/health`", latencies(port, "/health", iter([None] * REQUESTS)))
    print(f"\nServed, `find` takes {sum(served) / sum(direct):.1f} times as long as called.")
    print(f"The upload was answered in {uploading.result():.0f} s.")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
