"""What is done with a request's body before a route sees it."""

import re

from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from acronymist.system.encoding import size_in_words

# A client that is cut off while it sends never reads the answer, so a modest excess is heard out.
_BYTES_HEARD_OUT = 100_000_000
_FILE_NAME = re.compile(rb'form-data; name="files?"; filename="([^"\r\n]{1,255})"')


class Bodies:
    """Gathers each body, refuses one over the limit, and takes all but a form for JSON."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self._app = app
        self._limit = limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one request."""
        if scope["type"] != "http" or scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        headers = MutableHeaders(scope=scope)
        declared = int(headers.get("content-length", 0))
        excess = 0 if "expect" in headers else _BYTES_HEARD_OUT
        is_heard = declared <= self._limit + excess
        messages, size = await self._gather(receive) if is_heard else ([], declared)
        if size > self._limit:
            await JSONResponse({"detail": self._refusal(messages)}, 413)(scope, receive, send)
            return
        if messages[-1]["type"] == "http.disconnect":
            return
        # `curl -d` labels whatever it sends as a URL-encoded form.
        if not headers.get("content-type", "").startswith("multipart/"):
            headers["content-type"] = "application/json"
        scope["body_size"] = size
        messages.reverse()

        async def replay() -> Message:
            return messages.pop() if messages else await receive()

        await self._app(scope, replay, send)

    async def _gather(self, receive: Receive) -> tuple[list[Message], int]:
        """Return the messages up to the one that passes the limit, and the size of them all."""
        messages = []
        size = 0
        while size <= self._limit + _BYTES_HEARD_OUT:
            message = await receive()
            if size <= self._limit:
                messages.append(message)
            size += len(message.get("body", b""))
            if not message.get("more_body"):
                break
        return messages, size

    def _refusal(self, messages: list[Message]) -> str:
        body = b"".join(message.get("body", b"") for message in messages)
        names = [each.decode(errors="replace") for each in _FILE_NAME.findall(body[: self._limit])]
        subject = names[-1] if names else "the body"
        subject += ", with the files before it," * (len(names) > 1)
        limit = size_in_words(self._limit)
        return f"{subject} is over the limit of {limit}; raise --max-body-bytes"
