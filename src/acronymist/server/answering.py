"""Having a request's work done, for as long as its client waits."""

import asyncio
from urllib.parse import quote

from fastapi import Request, Response

from acronymist.server.uploads import File
from acronymist.server.workers import Work

# No client ever sees it. nginx logs this status for one that has left.
_CLIENT_LEFT = 499


async def on_thread(request: Request, work: Work) -> Response:
    """Answer with work that is over in a moment."""
    return _response(await request.app.state.workers.on_thread(work))


async def in_process(request: Request, work: Work) -> Response:
    """Answer with work that may take long, and stop it if the client leaves."""
    working = asyncio.ensure_future(request.app.state.workers.in_process(work))
    # The body has been read, so all that can still come is word that the client has left.
    leaving = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        working.cancel()
        await asyncio.wait([working])
    return (
        Response(status_code=_CLIENT_LEFT) if working.cancelled() else _response(working.result())
    )


def _response(file: File) -> Response:
    if not file.name:
        return Response(file.data, media_type="application/json")
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, errors='replace')}"
    headers = {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}
    return Response(file.data, headers=headers, media_type="application/octet-stream")
