"""Asking a running service, and making what is sent to it."""

import io
import json
import time
import zipfile
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

DIRECT = build_opener(ProxyHandler({}))
FORM = {"Content-Type": "multipart/form-data; boundary=cut"}

ROOT = r"""\documentclass{report}
\begin{document}
\input{chapters/pumps}
\input{chapters/wear}
\end{document}
"""
THESIS = {
    "main.tex": ROOT,
    "chapters/pumps.tex": "The mean flow rate (MFR) matters. A low MFR is bad.\r\n",
    "chapters/wear.tex": (
        "A mean flow rate (MFR) of two is safe. % kept\n\n"
        "Each pump has a QZX. We read the QZX daily, and a QZX that fails is replaced.\n"
    ),
}


def send(url, body=None, headers=()):
    """Return the status, and the JSON or else the file's name and bytes."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    try:
        with DIRECT.open(Request(url, data, dict(headers))) as response:
            if name := response.headers.get_filename():
                return response.status, (name, response.read())
            return response.status, json.load(response)
    except HTTPError as refusal:
        with refusal:
            return refusal.code, json.load(refusal)


def form(field, files, **fields):
    parts = [f'name="{key}"\r\n\r\n{value}'.encode() for key, value in fields.items()]
    for name, data in files.items():
        head = f'name="{field}"; filename="{name}"\r\n\r\n'.encode()
        parts.append(head + (data.encode() if isinstance(data, str) else data))
    body = b"".join(b"--cut\r\nContent-Disposition: form-data; %s\r\n" % part for part in parts)
    return body + b"--cut--\r\n"


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def unzipped(data, *names):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in names or archive.namelist()}


def wait_until_pending(server, count):
    deadline = time.monotonic() + 60
    while send(f"{server}/health")[1]["pending"] != count:
        assert time.monotonic() < deadline
        time.sleep(0.05)
