"""Joining a Ray cluster, or starting one that keeps to this machine."""

import os
import site
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_LOOPBACK = "127.0.0.1"
# Tasks pass files and not objects, so Ray need not set aside a third of the memory.
_OBJECT_STORE_BYTES = 100_000_000


@contextmanager
def connected(address: str | None, workers: int) -> Iterator[None]:
    """Connect this process to the cluster at `address`, or else to a new one on loopback."""
    if address is None:
        with _private_environment():
            yield from _session(
                address="local",
                num_cpus=workers,
                object_store_memory=_OBJECT_STORE_BYTES,
                include_dashboard=False,
                _node_ip_address=_LOOPBACK,
            )
    elif address.startswith(f"{_LOOPBACK}:"):
        yield from _session(address=address, _node_ip_address=_LOOPBACK)
    else:
        yield from _session(address=address)


def _session(**options: Any) -> Iterator[None]:
    import ray  # It reads the environment as it is imported.

    ray.init(**options)
    try:
        yield
    finally:
        ray.shutdown()


@contextmanager
def _private_environment() -> Iterator[None]:
    """Keep Ray from the network. Without this file in its home it asks cloud metadata hosts."""
    with TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}", encoding="utf-8")
        os.environ.update(
            PYTHONUSERBASE=site.getuserbase(),
            HOME=home,
            RAY_USAGE_STATS_ENABLED="0",
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
        )
        yield
