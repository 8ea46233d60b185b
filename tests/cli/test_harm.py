"""No command harms a file, or passes over text in silence."""

import gzip
import json
import os
import resource
import subprocess
import sys

import pytest

PAPER = "Heart rate variability (HRV) fell.\n\nThe HRV rose. An ECG was taken.\n"
THESIS = "\\documentclass{report}\n\\begin{document}\n\\input{chapter}\n\\end{document}\n"


@pytest.fixture
def run(command, tmp_path):
    files = {
        "paper.md": PAPER,
        "thesis.tex": THESIS,
        "chapter.tex": PAPER,
        "own.csv": "ECG,electrocardiogram\n",
        "acronymist.toml": 'allow = ["MRI"]\n',
        "tokens.json": '[{"id": "1", "tokens": ["An", "ECG"]}]',
        "report.txt": "earlier",
        "empty.md": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "soft").symlink_to("paper.md")
    os.link(tmp_path / "paper.md", tmp_path / "hard")
    return lambda line, **options: command(*line.split(), cwd=tmp_path, **options)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("find --fast paper.md -o paper.md", "read by this run"),
        ("glossary --fast paper.md -o soft", "read by this run"),
        ("check --fast paper.md -o hard", "read by this run"),
        ("glossary --fast . -o paper.md", "read by this run"),
        ("glossary --fast thesis.tex -o chapter.tex", "read by this run"),
        ("expand --fast thesis.tex -o chapter.tex", "read by this run"),
        ("find --fast paper.md --glossary own.csv -o own.csv", "read by this run"),
        ("check --fast paper.md -o acronymist.toml", "read by this run"),
        ("tag tokens.json -o tokens.json", "read by this run"),
        ("find --fast missing.md -o report.txt", "no such file"),
        ("check --fast missing.md -o report.txt", "no such file"),
        ("glossary --fast empty.md -o report.txt", "nothing was read"),
        ("find --fast paper.md -o list.docx", "not a .docx file"),
    ],
)
def test_a_harmful_output_is_refused(run, tmp_path, line, cause):
    before = contents(tmp_path)
    assert cause in run(line, status=2).stderr
    assert contents(tmp_path) == before


def test_a_read_only_file_is_kept(run, tmp_path):
    (tmp_path / "paper.md").chmod(0o444)
    assert "read-only" in run("expand --fast paper.md -o paper.md", status=2).stderr
    assert (tmp_path / "paper.md").read_text() == PAPER


@pytest.mark.parametrize("form", ["markdown", "csv", "html", "glossaries", "acronym"])
def test_glossary_renews_its_own_list_until_someone_edits_it(run, tmp_path, form):
    signs = "Tumour necrosis factor α (TNF-α) and research & development (R&D)."
    (tmp_path / "signs.md").write_text(signs)
    run(f"glossary --fast signs.md --format {form} -o list.txt")
    again = f"glossary --fast signs.md paper.md list.txt --format {form} -o list.txt"
    run(again)
    written = (tmp_path / "list.txt").read_text()
    assert "HRV" in written
    (tmp_path / "list.txt").write_text(written + "My own note.\n")
    assert "read by this run" in run(again, status=2).stderr


def test_declarations_with_the_authors_keys_are_no_list_of_ours(run, tmp_path):
    (tmp_path / "chapter.tex").write_text("\\newacronym{hrv}{HRV}{heart rate variability}\n")
    run("glossary --fast thesis.tex -o chapter.tex", status=2)


def test_an_output_named_gz_is_gzipped(run, tmp_path):
    run("find --fast paper.md --format jsonl -o out.jsonl.gz")
    assert json.loads(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()))["id"] == "paper.md"


@pytest.mark.parametrize(("unbuffered", "copies"), [("1", 500), ("", 500), ("", 2)])
def test_a_short_write_is_an_error(tmp_path, unbuffered, copies):
    (tmp_path / "big.md").write_text(PAPER * copies)
    with (tmp_path / "out.md").open("wb") as out:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "acronymist", "expand", "--fast", tmp_path / "big.md"],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            text=True,
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "too large" in done.stderr


def test_a_missing_include_fails_check_and_the_others_warn(run, tmp_path):
    (tmp_path / "chapter.tex").unlink()
    cause = "chapter is left out: there is no such file\n"
    checked = run("check --fast thesis.tex", status=1)
    assert (checked.stdout, checked.stderr) == (f"thesis.tex:3:1: unread {cause}", "")
    assert run("check --fast thesis.tex --ignore unread").stderr.endswith(cause)
    found = run("find --fast thesis.tex --format jsonl")
    assert found.stderr.endswith(cause)
    assert json.loads(found.stdout)["unread"] == [f"thesis.tex:3:1: {cause.strip()}"]
    assert "only this one file" in run("check --fast -", stdin=THESIS, status=1).stdout


def test_an_empty_file_says_so(run):
    assert "empty.md: the file is empty" in run("check --fast empty.md").stderr


def test_a_walk_counts_what_it_skips(run, tmp_path):
    for name in ("a.odt", "b.odt", "c.rtf", "d.png"):
        (tmp_path / name).write_text("text")
    assert run("find --fast .").stderr.splitlines()[-1].endswith("2 .odt, 1 .rtf, 1 .csv, 1 .json")
