"""Nothing is sent, and nothing is stored in the user's home."""

import os
import shutil
import subprocess
import sys

import pytest

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "RAY_USAGE_STATS_ENABLED")
UNSET = {
    name: value
    for name, value in os.environ.items()
    if name not in SWITCHES and not name.startswith("XDG_")
}
OFFLINE = ["unshare", "--map-root-user", "--net"]


@pytest.mark.parametrize(
    ("chosen", "expected"), [({}, "1 1 0"), ({"HF_HUB_DISABLE_TELEMETRY": "0"}, "1 0 0")]
)
def test_importing_sets_the_switches_that_the_user_has_not(chosen, expected):
    code = f"import acronymist, os; print(*map(os.environ.get, {SWITCHES}))"
    shown = subprocess.check_output([sys.executable, "-c", code], env=UNSET | chosen, text=True)
    assert shown.strip() == expected


def test_find_leaves_an_empty_home_empty(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*OFFLINE, "true"]).returncode:
        pytest.skip("needs a network namespace")
    code = (
        "import acronymist, sys; acronymist.find('The XQZ and the ECG fell.');"
        "acronymist.tag([['ECG']]); assert 'onnxruntime' in sys.modules"
    )
    home = UNSET | {"HOME": str(tmp_path)}
    subprocess.run([*OFFLINE, sys.executable, "-c", code], env=home, check=True)
    assert list(tmp_path.iterdir()) == []
