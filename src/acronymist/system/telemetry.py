"""Keeping our dependencies from reporting to their makers."""

import os

_SWITCHES = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
}


def switch_off_telemetry() -> None:
    """Set each switch that the user has not. They are read on import, and workers inherit them."""
    for name, value in _SWITCHES.items():
        os.environ.setdefault(name, value)
