import csv
import io
import json
import os
import re

import pytest
from lxml import etree

TEXT = "Intro.\nWe measured heart rate variability (HRV).\nThe HRV fell, as the ECG showed.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    return tmp_path


def test_the_table_gives_meaning_place_and_uses(command, folder):
    assert command("find", "a.txt", cwd=folder).stdout.splitlines() == [
        "a.txt",
        "  Short  Long form               Defined  Uses",
        "  HRV    heart rate variability  line 2      1",
        "  Not defined: ECG (1)",
    ]


def test_json_lines_index_the_included_text(command):
    record = json.loads(command("find", "-", "--format=jsonl", "--include-text", stdin=TEXT).stdout)
    (definition,) = record["definitions"]
    assert record["schema"] == 1
    assert record["text"][definition["long"]["start"] : definition["long"]["end"]] == (
        "heart rate variability"
    )
    assert (definition["location"]["line"], definition["location"]["column"]) == (2, 37)
    links = [(mention["text"], mention["definition"]) for mention in record["mentions"]]
    assert links == [("HRV", 0), ("HRV", 0), ("ECG", None)]


def test_csv_holds_no_live_formula_and_the_glossary_wins(command, folder):
    (folder / "in.jsonl").write_text(json.dumps({"key": "=1+1", "body": TEXT}))
    (folder / "mine.csv").write_text("HRV,beat-to-beat variation\n")
    options = ["--text-field=body", "--id-field=key", "--glossary=mine.csv", "--format=csv"]
    rows = list(
        csv.DictReader(io.StringIO(command("find", "in.jsonl", *options, cwd=folder).stdout))
    )
    assert [(row["id"], row["short"], row["long_form"], row["origin"]) for row in rows] == [
        ("'=1+1", "HRV", "beat-to-beat variation", "glossary"),
        ("'=1+1", "ECG", "", ""),
    ]


def test_bioc_is_well_formed_and_can_be_scored(command, folder):
    (folder / "in.jsonl").write_text(json.dumps({"id": "1", "text": "\x1b<é>&\ud800 " + TEXT}))
    command("find", "in.jsonl", "--format=bioc", "-o", "out.xml", cwd=folder)
    passage = etree.parse(folder / "out.xml").find(".//passage")
    for annotation in passage.iter("annotation"):
        start, length = map(int, annotation.find("location").values())
        assert passage.findtext("text")[start : start + length] == annotation.findtext("text")
    assert "F1 100.0" in command("evaluate", "pairs", "out.xml", cwd=folder).stdout

    gold = (folder / "out.xml").read_text(encoding="utf-8")
    (folder / "gold.xml").write_text(gold.replace("<text>heart rate", "<text>rate"), "utf-8")
    assert command("evaluate", "pairs", "gold.xml", "--errors", cwd=folder).stdout.splitlines() == [
        "1\tmissed\tHRV\trate variability",
        "1\tspurious\tHRV\theart rate variability",
        "gold.xml: precision 0.0  recall 0.0  F1 0.0",
    ]


def test_the_terminal_is_sent_no_escape(command, folder):
    (folder / "in.jsonl").write_text(json.dumps({"id": "\x1b[2J", "text": TEXT}))
    assert command("find", "--fast", "in.jsonl", cwd=folder).stdout.startswith("\\x1b[2J\n")


def test_an_unreadable_file_does_not_stop_the_others(command, folder):
    (folder / "b.pdf").write_bytes(bytes(range(256)) * 9)
    done = command("find", "--fast", "b.pdf", "gone.txt", "a.txt", cwd=folder, status=2)
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == ["b.pdf", "gone.txt"]
    assert "heart rate variability" in done.stdout


def test_jobs_do_not_change_the_output(command, folder):
    rows = (json.dumps({"id": str(n), "text": TEXT * (n % 40)}) + "\n" for n in range(200))
    (folder / "in.jsonl").write_text("".join(rows))
    arguments = ["find", "--fast", "--format=csv", "in.jsonl"]
    assert command(*arguments, "-j2", cwd=folder).stdout == command(*arguments, cwd=folder).stdout


@pytest.mark.parametrize("verb", ["find", "check"])
@pytest.mark.parametrize("name", ["note.md", "missing.md"])
def test_paths_alone_give_what_the_default_options_give(invoke, tmp_path, verb, name):
    (tmp_path / "note.md").write_text("Heart rate (HR) rose. Then the hip range (HR) fell. HR did.")
    status = 2 if name == "missing.md" else int(verb == "check")
    parsed = invoke(verb, tmp_path / name, "--jobs", 1, status=status)
    assert invoke(verb, tmp_path / name, status=status) == parsed


def test_a_plain_page_is_read_without_the_slow_imports(command, tmp_path):
    (tmp_path / "note.md").write_text("# Café\n\nThe ECG gave the heart rate (HR).", "utf-8")
    done = command("find", tmp_path / "note.md", env=os.environ | {"PYTHONVERBOSE": "1"})
    imported = set(re.findall(r"^import '([\w.]+)'", done.stderr, re.MULTILINE))
    assert "markdown_it" in imported
    assert not imported & {"chardet", "onnxruntime", "py3langid", "pydantic", "rich", "yaml"}
