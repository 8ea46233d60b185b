"""How soon `acronymist lsp` has diagnostics after an edit, beside a full `acronymist check`.

Run: python benchmarks/lsp.py DATA/documents/wierstorf-thesis

The largest file of the work is edited in its buffer, and never saved. The two are timed in turns,
so that they share whatever else the machine is doing. The server's CPU time is read from /proc.
"""

import asyncio
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from lsprotocol import types
from pygls.lsp.client import LanguageClient

COMMAND = [sys.executable, "-m", "acronymist"]
ROUNDS = 9


def full_check(folder: Path) -> tuple[float, float]:
    """Return the seconds and the CPU seconds of the command."""
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    if subprocess.run([*COMMAND, "check", folder], stdout=subprocess.DEVNULL).returncode > 1:
        sys.exit("the check failed")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - started, sum(after[:2]) - sum(before[:2])


def cpu_seconds(process: int) -> float:
    """Return what a running process has used."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def measure(folder: Path) -> None:
    """Print the medians, and their ratios."""
    file = max(folder.rglob("*.*"), key=lambda each: each.stat().st_size)
    uri, text = file.as_uri(), file.read_text("utf-8")
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def receive(params: types.PublishDiagnosticsParams) -> None:
        if params.uri == uri:
            published.put_nowait(params)

    await client.start_io(*COMMAND, "lsp")
    await client.initialize_async(
        types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri())
    )
    item = types.TextDocumentItem(uri, "", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await published.get()
    checks, edits = [], []
    for version in range(1, ROUNDS + 1):
        checks.append(full_check(folder))
        form = f"QZ{chr(ord('A') + version)}"
        typed = "\n\n" + f"We measured the {form} twice, as these {form}s drift. " * 4 + "\n\n"
        middle = text.index("\n\n", len(text) // 2)
        whole = types.TextDocumentContentChangeWholeDocument(text[:middle] + typed + text[middle:])
        started, before = time.perf_counter(), cpu_seconds(client._server.pid)
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version, uri), [whole]
            )
        )
        answer = await published.get()
        edits.append((time.perf_counter() - started, cpu_seconds(client._server.pid) - before))
        if not any(form in each.message for each in answer.diagnostics):
            sys.exit(f"the diagnostics do not report {form}")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    print("| | Full check | After an edit | Ratio |\n|---|---|---|---|")
    for column, name in enumerate(("Seconds", "CPU seconds")):
        check, edit = (median(each[column] for each in times) for times in (checks, edits))
        print(f"| {name} | {check:.2f} | {edit:.2f} | {edit / check:.2f} |")


if __name__ == "__main__":
    asyncio.run(measure(Path(sys.argv[1]).resolve()))
