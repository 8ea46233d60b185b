"""How `acronymist mine` grows with the corpus, and what a second worker gains.

    python benchmarks/mining.py growth DATA/text     # a tenth of the texts, then all
    python benchmarks/mining.py workers DATA/text    # one worker, then two; needs two idle cores

Both print the rows of a table in docs/research/scale.md.
"""

import argparse
import gzip
import hashlib
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

REQUIRED_SPEED_UP = 1.7


class Measure(NamedTuple):
    """One run. `peak_bytes` is that of its largest process."""

    documents: int
    senses: int
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    inventory_bytes: int
    folder_bytes: int
    digest: str

    def row(self, title: str) -> str:
        """Return a row of the table."""
        sizes = (self.peak_bytes, self.inventory_bytes, self.folder_bytes)
        return (
            f"| {title} | {self.documents:,} | {self.senses:,} | {self.seconds:.0f} s "
            f"| {self.cpu_seconds:.0f} s | {' | '.join(f'{n / 1e6:.0f} MB' for n in sizes)} |"
        )


def sample(files: list[Path], every: int, folder: Path) -> list[Path]:
    """Copy one line in `every` of each file."""
    if every == 1:
        return files
    folder.mkdir()
    for file in files:
        with gzip.open(file) as lines, gzip.open(folder / file.name, "wb", 1) as copy:
            copy.writelines(islice(lines, 0, None, every))
    return sorted(folder.iterdir())


def mine(files: list[Path], jobs: int, folder: Path) -> Measure:
    """Run the command, from its start to its inventory."""
    command = [sys.executable, "-m", "acronymist", "mine", *files, "-o", folder, f"--jobs={jobs}"]
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status:
        sys.exit("mine failed")
    inventory = folder / "inventory.sqlite"
    with closing(sqlite3.connect(inventory)) as database:
        counts = database.execute("SELECT documents, (SELECT count(*) FROM senses) FROM corpus")
        return Measure(
            *counts.fetchone(),
            seconds,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
            inventory.stat().st_size,
            sum(file.stat().st_size for file in folder.rglob("*")),
            hashlib.sha256(inventory.read_bytes()).hexdigest(),
        )


def growth(files: list[Path], scratch: Path) -> None:
    """Mine a tenth and then all, with one worker."""
    for title, every in (("A tenth", 10), ("All", 1)):
        inputs = sample(files, every, scratch / "sample")
        print(mine(inputs, 1, scratch / title).row(title), flush=True)


def workers(files: list[Path], scratch: Path) -> None:
    """Mine with one worker and with two, and fail unless they agree and two are quick enough."""
    one, two = (mine(files, jobs, scratch / str(jobs)) for jobs in (1, 2))
    print(one.row("One worker"), two.row("Two workers"), sep="\n")
    speed_up = one.seconds / two.seconds
    print(f"Two workers are {speed_up:.2f} times as fast as one.")
    if one.digest != two.digest:
        sys.exit("the two inventories differ")
    if speed_up < REQUIRED_SPEED_UP:
        sys.exit(f"that is below {REQUIRED_SPEED_UP}; were both cores idle?")


def main() -> None:
    """Run the benchmark that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", choices=["growth", "workers"])
    parser.add_argument("texts", type=Path, help="a folder of gzipped JSON Lines files")
    parser.add_argument("--every", type=int, default=1, help="workers: mine one text in this many")
    arguments = parser.parse_args()
    files = sorted(arguments.texts.rglob("*.jsonl.gz"))
    if not files:
        parser.error(f"no .jsonl.gz files in {arguments.texts}")
    print("| Run | Documents | Senses | Time | CPU time | Peak memory | Inventory | Whole folder |")
    print("|---|---|---|---|---|---|---|---|", flush=True)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if arguments.benchmark == "growth":
            growth(files, scratch)
        else:
            workers(sample(files, arguments.every, scratch / "sample"), scratch)


if __name__ == "__main__":
    main()
