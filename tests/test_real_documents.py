"""`find` on real files, each of which lists abbreviations in its own way."""

import json
import re

import pytest

import acronymist


@pytest.fixture(scope="module")
def documents(shared_data):
    return shared_data / "documents"


def pairs_in(path):
    (document,) = acronymist.read(path)
    return {(each.short.text, each.long_form) for each in acronymist.find(document).definitions}


def test_every_file_is_read(command, documents):
    done = command("find", documents, "--format=jsonl")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(records) > 604
    assert done.stderr == ""


def test_the_rows_of_a_markdown_table(documents):
    path = documents / "nist-800-63-3-definitions.md"
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = [[cell.strip() for cell in line.strip("| ").split("|")] for line in lines if "|" in line]
    assert len(rows[2:]) == 60
    assert set(map(tuple, rows[2:])) <= pairs_in(path)


def test_the_abbreviations_section_of_a_pdf(documents):
    (document,) = acronymist.read(documents / "trials-15-511.pdf")
    (section,) = [block for block in document.blocks if block.kind == "glossary"]
    found = [
        f"{each.short.text}: {each.long_form}"
        for each in acronymist.find(document).definitions
        if section.start <= each.short.start < section.end
    ]
    assert len(found) == 13
    assert " ".join(document.text[section.start : section.end].split()).endswith(
        "; ".join(found) + "."
    )


def test_the_declarations_of_a_thesis(documents):
    files = {path: path.read_text("utf-8") for path in documents.glob("wierstorf-thesis/**/*.tex")}
    declared = set(re.findall(r"\\acrodef\{([\w-]+)\}\{(.+)\}", "\n".join(files.values())))
    (root,) = [path for path, source in files.items() if "\\begin{document}" in source]
    assert len(declared) == 14
    assert declared <= pairs_in(root)
