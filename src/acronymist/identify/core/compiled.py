"""Whether the hot loops are compiled, and the warning that a large run gets if they are not."""

from importlib.util import find_spec

from acronymist.system.progress import warn

_SCAN = find_spec("acronymist.identify.core.scan")
IS_COMPILED = not (_SCAN and str(_SCAN.origin).endswith(".py"))

# The plain code needs a few seconds for this many characters.
_LARGE_RUN = 1_000_000

_characters = 0


def note_work(characters: int) -> None:
    """Count text that is about to be searched, and warn once when the plain code has much to do."""
    global _characters
    if IS_COMPILED or _characters >= _LARGE_RUN:
        return
    _characters += characters
    if _characters >= _LARGE_RUN:
        from multiprocessing import parent_process

        # Whoever hands out the work warns for all its workers.
        if parent_process() is None:
            warn(
                "this install runs plain Python, which finds definitions about 30 times more "
                "slowly than the compiled code; install a wheel, or a C compiler and then reinstall"
            )
