import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pyarrow.parquet
import pytest
from toy_corpus import TEXTS, write_corpus

from acronymist import Inventory
from acronymist.corpus import watching
from acronymist.corpus.run import RunFolder, Tally
from acronymist.inventory.store import Store
from acronymist.system.model_folder import BUNDLED


def results(folder):
    data = b"".join(gzip.decompress(file.read_bytes()) for file in folder.glob("results/*"))
    return {record["id"]: record for record in map(json.loads, data.splitlines())}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def start_and_hang(corpus, folder, *options):
    """Start a run, and return it once its second task hangs, with that worker's process id."""
    os.mkfifo(folder / "logs/stats/00001.json")
    command = [sys.executable, "-m", "acronymist", "mine", corpus, "-o", folder, *options]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    wait_until(RunFolder(folder).results(1).exists)
    return process, RunFolder(folder).tally(1).process


def test_each_document_gets_a_result_and_each_sense_a_count(mined):
    records = results(mined)
    assert len(records) == len(TEXTS) == Store(mined).documents
    [definition] = records["d00"]["definitions"]
    assert (definition["short"]["text"], definition["long_form"]) == ("MS", "multiple sclerosis")
    [sense] = Inventory(mined / "inventory.sqlite").lookup("CNN")
    assert (sense.count, len(sense.variants), sense.examples) == (6, 2, ("d08", "d09", "d10"))


def test_more_workers_and_other_shards_give_the_same_bytes(command, expected, tmp_path):
    corpus = write_corpus(tmp_path / "corpus", files=2)
    said = command("mine", corpus, "-o", tmp_path / "out", "--jobs", 3).stderr
    assert "only 2 of the 3 workers" in said
    assert (tmp_path / "out/inventory.sqlite").read_bytes() == expected


def test_a_killed_run_ends_its_workers_and_resumes(command, corpus, begun, expected):
    process, worker = start_and_hang(corpus, begun)
    process.kill()
    process.communicate()
    state = ["ps", "-o", "stat=", "-p", str(worker)]
    wait_until(lambda: subprocess.run(state, capture_output=True).stdout[:1] in (b"", b"Z"))
    assert not (begun / "inventory.sqlite").exists()
    (begun / "logs/stats/00001.json").unlink()
    (begun / "parts/00001.sqlite").write_text("It has no marker, so it must not be trusted.")
    first = (begun / "parts/00000.sqlite").stat().st_mtime_ns
    assert "1 of 3 tasks are complete" in command("mine", corpus, "-o", begun, "-j", 2).stderr
    assert (begun / "inventory.sqlite").read_bytes() == expected
    assert (begun / "parts/00000.sqlite").stat().st_mtime_ns == first


def test_a_killed_worker_ends_the_run_with_its_cause(corpus, begun):
    process, worker = start_and_hang(corpus, begun, "--jobs", "2")
    os.kill(worker, signal.SIGKILL)
    assert "a worker was killed" in process.communicate(timeout=120)[1]
    assert process.returncode == 2


def test_a_task_that_fails_is_named_and_nothing_is_merged(command, corpus, begun):
    (begun / "logs/stats/00002.json").mkdir()
    said = command("mine", corpus, "-o", begun, status=2).stderr
    assert "the executor failed: IsADirectoryError" in said
    assert "1 of 3 tasks did not finish (2)" in said
    assert not (begun / "inventory.sqlite").exists()


def test_a_task_whose_file_was_lost_is_done_again(command, corpus, mined, expected, tmp_path):
    shutil.copytree(mined, tmp_path / "out")
    (tmp_path / "out/parts/00002.sqlite").unlink()
    (tmp_path / "out/inventory.sqlite").unlink()
    command("mine", corpus, "-o", tmp_path / "out")
    assert (tmp_path / "out/inventory.sqlite").read_bytes() == expected


def test_a_run_is_not_resumed_when_anything_changed(command, corpus, begun, tmp_path):
    def refusal(*arguments):
        return command("mine", *arguments, "-o", begun, status=2).stderr

    assert "2.jsonl.gz is left out" in refusal(corpus / "0.jsonl.gz", corpus / "1.jsonl.gz")
    assert "task count changed from 3 to 2" in refusal(corpus, "--tasks", 2)
    assert "--min-score changed" in refusal(corpus, "--min-score", 0.9)


def test_a_changed_file_or_model_is_noticed_under_its_old_name(command, tmp_path):
    linker = shutil.copytree(BUNDLED / "linker", tmp_path / ".linker")
    (tmp_path / "a.txt").write_text(TEXTS[0])
    # The output lies among the inputs, and must not become one.
    asked = ["mine", tmp_path, "-o", tmp_path / "out"]
    command(*asked, "--linker", linker)
    manifest = json.loads((linker / "model.json").read_text())
    (linker / "model.json").write_text(json.dumps(manifest | {"threshold": 0.99}))
    assert "the model changed" in command(*asked, "--linker", linker, status=2).stderr
    (tmp_path / "a.txt").write_text(TEXTS[-1])
    assert "the inputs changed" in command(*asked, "--linker", linker, status=2).stderr


def test_bad_records_and_files_are_rejected_and_the_rest_is_mined(command, tmp_path):
    good = json.dumps({"text": TEXTS[0]})
    (tmp_path / "a.jsonl").write_text(f'{good}\n{{"text": \n{{"other": 1}}\n{good}\n')
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(good.encode())[:30])
    asked = ["mine", "a.jsonl", "cut.jsonl.gz", "absent.txt", "-o", "out"]
    assert "4 rejected" in command(*asked, cwd=tmp_path, status=2).stderr
    rejects = list(map(json.loads, (tmp_path / "out/rejects.jsonl").read_text().splitlines()))
    wanted = ["a.jsonl:2", "a.jsonl:3", "truncated", "no such file"]
    assert all(cause in row["cause"] for cause, row in zip(wanted, rejects, strict=True)), rejects
    assert list(Inventory(tmp_path / "out").pairs()) == [("MS", "multiple sclerosis", 2)]


def test_pairs_only_keeps_no_other_word_and_mentions_can_be_listed(command, tmp_path):
    (tmp_path / "open.txt").write_text(f"{TEXTS[0]} All had MS.")
    (tmp_path / "closed.txt").write_text(TEXTS[5])
    command("mine", "open.txt", "--pairs-only", "closed.txt", "--mentions", "-o", "o", cwd=tmp_path)
    stored = (tmp_path / "o/inventory.sqlite").read_bytes()
    assert b"lesion" in stored
    assert b"mass spectrometry" in stored
    assert b"peptide" not in stored
    assert len(results(tmp_path / "o")[str(tmp_path / "open.txt")]["mentions"]) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-", "-o", "out"], "not standard input"),
        (["results", "-o", "out"], "no documents"),
        (["a.txt", "-o", "."], "results is in the way"),
    ],
)
def test_bad_usage_is_refused_before_any_work(command, tmp_path, arguments, cause):
    (tmp_path / "results").mkdir()
    assert cause in command("mine", *arguments, cwd=tmp_path, status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["results"]


def test_progress_gives_documents_rate_and_time_left(begun, monkeypatch):
    run = RunFolder(begun)
    size = sum(file.size for file in run.plan.files)
    clock = iter([0.0, 100.0])
    monkeypatch.setattr(watching, "monotonic", lambda: next(clock))
    watcher = watching.Watcher(run)
    run.report(0, Tally(documents=5000, bytes_read=size / 4))
    watcher.refresh()
    assert watcher.note() == "25%, 5,000 documents, 50 a second, 0:05:00 left"


def test_a_second_run_on_a_folder_is_refused(command, corpus, begun):
    process, _ = start_and_hang(corpus, begun)
    try:
        assert "locked by another run" in command("mine", corpus, "-o", begun, status=2).stderr
    finally:
        process.kill()
        process.communicate()


def test_a_task_whose_tally_is_damaged_is_done_again(command, corpus, mined, expected, tmp_path):
    shutil.copytree(mined, tmp_path / "out")
    (tmp_path / "out/parts/00000.tally").write_text("")
    (tmp_path / "out/parts/00001.tally").write_text('["many"]')
    assert "1 of 3 tasks are complete" in command("mine", corpus, "-o", tmp_path / "out").stderr
    assert (tmp_path / "out/inventory.sqlite").read_bytes() == expected


def test_revised_and_deleted_pubmed_records_do_not_count(command, updates, tmp_path):
    command("mine", updates, "-o", tmp_path / "out")
    assert sorted(Inventory(tmp_path / "out").pairs()) == [
        ("BP", "blood pressure", 1),
        ("HR", "hazard ratio", 2),
    ]
    assert Store(tmp_path / "out").documents == 3


def test_documents_that_are_read_in_part_are_counted(command, tmp_path):
    (tmp_path / "a.tex").write_text("Heart rate (HR). \\input{missing}")
    assert "read only in part: 1" in command("mine", "a.tex", "-o", "out", cwd=tmp_path).stderr


def test_parquet_is_mined(command, tmp_path):
    rows = pyarrow.table({"id": ["a"], "text": ["She has multiple sclerosis (MS)."]})
    pyarrow.parquet.write_table(rows, tmp_path / "rows.parquet")
    command("mine", tmp_path / "rows.parquet", "-o", tmp_path / "out")
    [definition] = results(tmp_path / "out")["a"]["definitions"]
    assert definition["long_form"] == "multiple sclerosis"
