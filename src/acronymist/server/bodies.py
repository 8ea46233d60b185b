"""What is done with a request's body before a route sees it."""

from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A client that is cut off while it sends never reads the answer, so a modest excess is heard out.
_BYTES_HEARD_OUT = 100_000_000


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
        messages = None if declared > self._limit + excess else await self._gather(receive)
        if messages is None:
            detail = f"the body is over the limit of {self._limit:,} bytes; raise --max-body-bytes"
            await JSONResponse({"detail": detail}, 413)(scope, receive, send)
            return
        # `curl -d` labels whatever it sends as a URL-encoded form.
        if not headers.get("content-type", "").startswith("multipart/"):
            headers["content-type"] = "application/json"
        scope["body_size"] = sum(len(message.get("body", b"")) for message in messages)
        messages.reverse()

        async def replay() -> Message:
            return messages.pop() if messages else await receive()

        await self._app(scope, replay, send)

    async def _gather(self, receive: Receive) -> list[Message] | None:
        messages = []
        size = 0
        while size <= self._limit + _BYTES_HEARD_OUT:
            message = await receive()
            size += len(message.get("body", b""))
            if size <= self._limit:
                messages.append(message)
            if not message.get("more_body"):
                break
        return messages if size <= self._limit else None
