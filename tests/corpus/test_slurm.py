"""The scripts that `mine` submits are run by bash, behind stand-ins for Slurm's commands."""

import os
import re
import subprocess

import pytest

from acronymist import Inventory

STAND_INS = {
    "sbatch": """
        id=$(( $(ls "$QUEUE" | wc -l) + 1 ))
        { cat "${@: -1}"; echo "# $*"; } > "$QUEUE/$id"
        echo "Submitted batch job $id"
    """,
    "srun": 'exec "${@: -2}"',
    "squeue": 'echo "$STILL_QUEUED"',
    "scontrol": "echo localhost",
}


@pytest.fixture
def cluster(tmp_path):
    for folder in ("bin", "queue"):
        (tmp_path / folder).mkdir()
    for name, script in STAND_INS.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/bash\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "QUEUE": str(tmp_path / "queue"), "SLURM_NODELIST": "node"}


def run_array(script, cluster):
    last = int(re.search(r"--array=0-(\d+)", script.read_text())[1])
    tasks = (cluster | {"SLURM_ARRAY_TASK_ID": str(task)} for task in range(last + 1))
    return [subprocess.run(["bash", script], env=task, capture_output=True) for task in tasks]


def test_the_merge_waits_checks_and_gives_the_same_bytes(
    command, corpus, begun, expected, cluster, tmp_path
):
    asked = ["mine", corpus, "-o", begun, "--executor", "slurm", "--sbatch", "partition=cpu"]
    queue = tmp_path / "queue"
    (begun / "logs/stats/00001.json").mkdir()
    # After each array, datatrove submits a job that adds up its statistics.
    assert "job 3 will write" in command(*asked, "--sbatch", "account=lab", env=cluster).stderr
    assert "#SBATCH --account=lab" in (queue / "1").read_text()
    assert "--dependency=afterany:1" in (queue / "3").read_text()
    assert [task.returncode for task in run_array(queue / "1", cluster)] == [0, 1, 0]
    [merge] = run_array(queue / "3", cluster)
    assert merge.returncode
    assert b"1 of 3 tasks did not finish (1)" in merge.stderr
    assert not (begun / "inventory.sqlite").exists()

    (begun / "logs/stats/00001.json").rmdir()
    command(*asked, env=cluster)
    assert [task.returncode for task in run_array(queue / "5", cluster)] == [0]
    run_array(queue / "7", cluster)
    assert (begun / "inventory.sqlite").read_bytes() == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "out"], "needs a partition"),
        (["-o", "out", "--sbatch", "cpu"], "NAME=VALUE"),
        (["-o", "two words", "--sbatch", "partition=cpu"], "no spaces"),
    ],
)
def test_what_cannot_be_submitted_is_refused(command, corpus, cluster, tmp_path, options, cause):
    asked = ["mine", corpus, "--executor", "slurm", *options]
    assert cause in command(*asked, env=cluster, cwd=tmp_path, status=2).stderr


def test_memory_revisions_and_a_run_that_is_still_queued(command, updates, cluster, tmp_path):
    asked = ["mine", updates, "-o", tmp_path / "out", "--executor", "slurm", "--tasks", 1]
    asked += ["--sbatch", "partition=cpu", "--sbatch", "mem=8G"]
    command(*asked, env=cluster)
    for script in (tmp_path / "queue").iterdir():
        assert re.findall(r"#SBATCH --(mem.*)", script.read_text()) == ["mem=8G"]
    refused = command(*asked, env=cluster | {"STILL_QUEUED": "5 PD"}, status=2)
    assert "locked by Slurm job 5" in refused.stderr
    assert "--dependency=afterok:1" in (tmp_path / "queue/3").read_text()
    for job in "135":
        run_array(tmp_path / "queue" / job, cluster)
    assert [sense.long for sense in Inventory(tmp_path / "out").lookup("HR")] == ["hazard ratio"]
