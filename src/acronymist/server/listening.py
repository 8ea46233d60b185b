"""Opening the port and running until interrupted."""

import os
import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from acronymist.errors import InputError
from acronymist.system.progress import say


def listen(app: FastAPI, host: str, port: int) -> None:
    """Serve the app. The port is opened here, so that one that is taken gets a plain answer."""
    is_ipv6 = ":" in host
    # asyncio turns off Nagle's 40 ms delay only where the socket names its protocol.
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    with socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        try:
            listener.bind((host, port))
            listener.listen()
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"cannot listen on {host}, port {port}: {cause}") from None
        address = f"[{host}]" if is_ipv6 else host
        say(f"Serving on http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
        server = uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False))
        with suppress(KeyboardInterrupt):
            server.run([listener])
