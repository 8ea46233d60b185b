"""Start-up time, memory over many abstracts, and time on awkward texts. It needs Linux.

python benchmarks/scale.py DATA CASES
"""

import argparse
import gzip
import os
import runpy
import subprocess
import sys
import tempfile
import time
from itertools import chain, islice
from pathlib import Path

import acronymist

PAGE = Path(__file__).parent.parent / "examples" / "sleep-study.md"
SIZES = (200_000, 2_000_000)


def run(*arguments: object, source: Path | None = None) -> tuple[float, float]:
    """Return the CPU seconds and the peak megabytes of a Python process."""
    environment = os.environ | ({"PYTHONPATH": str(source)} if source else {})
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def start_up(other: Path | None) -> None:
    """Time one page from start to finish, taking turns with another version's `src` folder."""
    for options in ([], ["--format", "jsonl"]):
        arguments = ("-m", "acronymist", "find", PAGE, *options)
        sources = [None, other] if other else [None]
        turns = [[run(*arguments, source=each)[0] for each in sources] for _ in range(7)]
        ours, *theirs = map(min, zip(*turns, strict=True))
        ratio = f", {ours / theirs[0]:.2f} of the other's" if theirs else ""
        print(f"acronymist find {' '.join(['PAGE', *options])}: {ours:.2f} s{ratio}")
    peer = f"import pyab3p; pyab3p.Ab3p().get_abbrs(open({str(PAGE)!r}).read())"
    print(f"pyab3p: {min(run('-c', peer)[0] for _ in range(7)):.2f} s")


def memory(data: Path) -> None:
    """Show that memory does not grow with the number of abstracts."""
    sources = sorted((data / "text" / "open").glob("arxiv_*.jsonl.gz"))
    with tempfile.TemporaryDirectory() as folder:
        for count in (10_000, 100_000):
            path = Path(folder) / f"{count}.jsonl"
            with path.open("wb") as stream:
                stream.writelines(islice(chain.from_iterable(map(gzip.open, sources)), count))
            _, megabytes = run("-m", "acronymist", "find", path, "--format", "jsonl")
            print(f"{count:,} abstracts: {megabytes:.0f} MB at peak")


def awkward_texts(cases: Path) -> None:
    """Check the last definition and the offsets, and show how time grows with length."""
    acronymist.find("Warm up (WU) with an ECG.")
    for name, make in runpy.run_path(str(cases / "awkward_inputs.py"))["CASES"].items():
        seconds = []
        for text in map(make, SIZES):
            started = time.process_time()
            analysis = acronymist.find(text)
            seconds.append(time.process_time() - started)
            spans = [span for each in analysis.definitions for span in (each.short, each.long)]
            spans += [mention.span for mention in analysis.mentions]
            assert analysis.definitions[-1].long_form == "heart rate variability", name
            assert all(text[span.start : span.end] == span.text for span in spans), name
        print(
            f"{name}: {seconds[0]:.2f} s, {seconds[1]:.2f} s, {seconds[1] / seconds[0]:.1f} times"
        )


def main() -> None:
    """Run the parts that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--only", choices=("start-up", "memory", "awkward"))
    parser.add_argument("--against", type=Path, help="the src folder of another version")
    arguments = parser.parse_args()
    # A child inherits its parent's peak memory, so that is measured while this process is small.
    if arguments.only in (None, "memory"):
        memory(arguments.data)
    if arguments.only in (None, "start-up"):
        start_up(arguments.against)
    if arguments.only in (None, "awkward"):
        awkward_texts(arguments.cases)


if __name__ == "__main__":
    main()
