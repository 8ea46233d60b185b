"""Submitting a run to Slurm: an array of tasks, and a merge that waits for it."""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Sequence

from acronymist.corpus.run import RunFolder
from acronymist.errors import AcronymistError, InputError
from acronymist.system.files import write_text

_DEFAULTS = {"time": "12:00:00"}
_MERGE_PROCESSORS = 8
_LAST_JOB = "slurm_job"
_MEMORY_OPTIONS = frozenset({"mem", "mem-per-cpu", "mem-per-gpu"})
_OPTION = re.compile(r"(?:--)?([a-z][a-z-]*)=(.+)")
_SAFE_PATH = re.compile(r"[\w/.,+=@-]+")


def sbatch_options(run: RunFolder, written: Sequence[str]) -> dict[str, str]:
    """Read options such as `partition=cpu`, and check that the run can be submitted."""
    options = dict(_DEFAULTS)
    for each in written:
        if not (option := _OPTION.fullmatch(each)):
            raise InputError(f"--sbatch takes NAME=VALUE, as in time=2:00:00, not {each!r}")
        options[option[1]] = option[2]
    if len(memory := sorted(_MEMORY_OPTIONS & options.keys())) > 1:
        raise InputError(f"Slurm takes only one of {' and '.join(memory)}")
    if "partition" not in options:
        raise InputError("Slurm needs a partition; add --sbatch partition=NAME")
    if shutil.which("sbatch") is None:
        raise InputError("sbatch is not on the PATH; run this on a node that can submit jobs")
    if "SLURM_ARRAY_TASK_ID" in os.environ:
        raise InputError("this is a task of a Slurm array, which cannot submit one itself")
    if not _SAFE_PATH.fullmatch(os.fspath(run.path)):
        # Datatrove writes the path into its scripts without quotes.
        raise InputError(f"{run.path}: on Slurm, the path may hold no spaces or shell characters")
    return options


def submit(run: RunFolder, jobs: int | None, options: dict[str, str]) -> str:
    """Submit the tasks that are not complete and the merge, and return the merge's job id."""
    from datatrove.utils.logging import logger

    from acronymist.corpus.pipeline import Finish, Survey, mining_steps
    from acronymist.corpus.slurm_executor import Executor

    logger.remove()
    scripts = shlex.quote(sysconfig.get_path("scripts"))
    shared = {
        "time": options["time"],
        "partition": options["partition"],
        "qos": None,
        "env_command": f'export PATH={scripts}:"$PATH" OPENBLAS_NUM_THREADS=1',
        "sbatch_args": options,
    }
    alone = {
        "tasks": 1,
        "cpus_per_task": min(jobs or _MERGE_PROCESSORS, _MERGE_PROCESSORS, run.plan.tasks),
        "mem_per_cpu_gb": 1,
        "skip_completed": False,
    }
    survey = run.unsurveyed() and Executor(
        [Survey(run.path)],
        job_name="acronymist-survey",
        logging_dir=os.fspath(run.logs / "survey"),
        **alone,
        **shared,
    )
    mining = Executor(
        mining_steps(run),
        tasks=run.plan.tasks,
        workers=jobs or -1,
        job_name="acronymist-mine",
        logging_dir=os.fspath(run.logs),
        depends=survey or None,
        **shared,
    )
    merging = Executor(
        [Finish(run.path)],
        job_name="acronymist-merge",
        logging_dir=os.fspath(run.logs / "merge"),
        depends=mining,
        # It then names the tasks that failed, where it would else wait in the queue for ever.
        run_on_dependency_fail=True,
        **alone,
        **shared,
    )
    try:
        merging.run()
    except subprocess.CalledProcessError as error:
        raise AcronymistError(f"sbatch refused a job (exit status {error.returncode})") from None
    write_text(run.logs / _LAST_JOB, str(merging.job_id))
    return str(merging.job_id)


def refuse_if_queued(run: RunFolder) -> None:
    """Jobs outlive the command that submitted them, and so its lock."""
    note = run.logs / _LAST_JOB
    if note.is_file() and shutil.which("squeue") and (job := note.read_bytes()).isdigit():
        asked = ["squeue", "--noheader", f"--jobs={job.decode()}"]
        if subprocess.run(asked, capture_output=True, check=False).stdout.strip():
            raise InputError(
                f"{run.path} is locked by Slurm job {job.decode()}; wait for it, or cancel it"
            )
