"""Uses one run-time extra as a user would: `python extra.py NAME`, in an empty folder."""

import json
import shutil
import subprocess
import sys
import urllib.request
from itertools import takewhile
from pathlib import Path

import acronymist

TEXT = "We measured heart rate variability (HRV)."
COMMAND = [sys.executable, "-m", "acronymist"]


def corpus() -> None:
    """Mine a file."""
    Path("note.txt").write_text(TEXT, encoding="utf-8")
    subprocess.run([*COMMAND, "mine", "note.txt", "-o", "mined"], check=True)
    assert acronymist.Inventory("mined").lookup("HRV")[0].long == "heart rate variability"


def ray() -> None:
    """Import what `mine` needs. The tests start a cluster, where it can reach no network."""
    import ray
    from datatrove.executor import RayPipelineExecutor

    assert callable(ray.init) and RayPipelineExecutor
    corpus()


def encoders() -> None:
    """Tag with an encoder that the first release exported."""
    shutil.copytree(Path(__file__).parents[1] / "tests/promises/stored/encoder", "encoder")
    tokens = ["The", "heart", "rate", "(", "HR", ")", "here", "."]
    [labels] = acronymist.Finder(tagger="encoder").tag([tokens])
    assert labels == ["O", "B-long", "I-long", "O", "B-short", "O", "O", "O"], labels


def lsp() -> None:
    """Open a buffer in the language server, and ask what its short form means."""
    uri = Path("note.txt").absolute().as_uri()
    buffer = {"uri": uri, "languageId": "text", "version": 1, "text": TEXT}
    place = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": TEXT.index("HRV")}}
    with subprocess.Popen(
        [*COMMAND, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        assert server.stdin and server.stdout
        for message in (
            {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
            {"method": "textDocument/didOpen", "params": {"textDocument": buffer}},
            {"id": 2, "method": "textDocument/hover", "params": place},
        ):
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        answer = {}
        while answer.get("id") != 2:
            length, *_ = takewhile(bytes.strip, server.stdout)
            answer = json.loads(server.stdout.read(int(length.split()[1])))
        assert "heart rate variability" in answer["result"]["contents"]["value"], answer


def serve() -> None:
    """Ask the service, on loopback."""
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            address = server.stderr.readline().split()[2].decode()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"{address}v1/find", json.dumps({"text": TEXT}).encode()) as answer:
                assert json.load(answer)["definitions"][0]["short"]["text"] == "HRV"
        finally:
            server.terminate()


def spacy() -> None:
    """Run the component."""
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("acronymist")
    assert [span.text for span in pipeline(TEXT)._.abbreviations] == ["HRV"]


globals()[sys.argv[1]]()
