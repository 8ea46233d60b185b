"""Ray is only ever started in a network namespace with nothing but loopback."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")

OFFLINE = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
ON_A_CLUSTER = """
import subprocess, sys, ray
cluster = ray.init(
    num_cpus=2, object_store_memory=10**8, include_dashboard=False, _node_ip_address="127.0.0.1"
)
sys.exit(subprocess.call([*sys.argv[1:], "--ray-address", cluster.address_info["address"]]))
"""


@pytest.fixture
def offline(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*OFFLINE, "true"]).returncode:
        pytest.skip("cannot make a network namespace")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/ray_bootstrap_config.yaml").write_text("{}")
    environment = {name: value for name, value in os.environ.items() if name != "RAY_ADDRESS"} | {
        "HOME": str(tmp_path / "home"),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    return lambda *command: subprocess.run(
        [*OFFLINE, *command], env=environment, capture_output=True, text=True, timeout=600
    )


def test_a_failed_task_is_noticed_and_then_done_on_a_cluster(offline, corpus, begun, expected):
    mine = [sys.executable, "-m", "acronymist", "mine", corpus, "-o", begun, "--executor", "ray"]
    (begun / "logs/stats/00001.json").mkdir()
    failed = offline(*mine, "--jobs", "2")
    assert "1 of 3 tasks did not finish (1)" in failed.stderr
    assert failed.returncode == 2
    assert not (begun / "inventory.sqlite").exists()

    (begun / "logs/stats/00001.json").rmdir()
    resumed = offline(sys.executable, "-c", ON_A_CLUSTER, *mine)
    assert resumed.returncode == 0, resumed.stderr
    assert (begun / "inventory.sqlite").read_bytes() == expected
