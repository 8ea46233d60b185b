"""Checks for optional dependencies."""

from importlib.util import find_spec

from acronymist.errors import MissingExtraError


def require(extra: str, *modules: str) -> None:
    """Raise, with the command that installs `extra`, unless all `modules` can be imported."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise MissingExtraError(
            f'this needs {", ".join(missing)}; install with: pip install "acronymist[{extra}]"'
        )
