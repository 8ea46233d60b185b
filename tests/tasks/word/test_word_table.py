import shutil
import subprocess

import pytest
from lxml import html
from reading import docx

import acronymist


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("The heart rate (HR) of research & development (R&D) staff.")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_the_list_is_a_table_with_a_header(invoke, folder):
    invoke("glossary", "--fast", "a.txt", "-o", "list.docx")
    page = html.fromstring(subprocess.check_output(["pandoc", "list.docx"], text=True))
    assert [each.text_content() for each in page.iter("th")] == ["Abbreviation", "Meaning"]
    cells = [each.text_content() for each in page.iter("td")]
    assert cells == ["HR", "heart rate", "R&D", "research & development"]


def test_only_our_own_list_is_replaced_when_it_is_an_input(invoke, folder):
    invoke("glossary", "--fast", "a.txt", "-o", "list.docx")
    (folder / "b.txt").write_text("The body mass index (BMI) rose.")
    invoke("glossary", "--fast", ".", "-o", "list.docx")
    assert "BMI\tbody mass index" in next(acronymist.read("list.docx")).text
    paper = docx("<w:p><w:r><w:t>My paper.</w:t></w:r></w:p>")
    (folder / "list.docx").write_bytes(paper)
    assert "read by this run" in invoke("glossary", "--fast", ".", "-o", "list.docx", status=2).err
    assert (folder / "list.docx").read_bytes() == paper


@pytest.mark.parametrize(
    "arguments", ["--format docx", "--format docx -o list.txt", "--format csv -o list.docx"]
)
def test_the_name_must_fit_the_format(invoke, folder, arguments):
    assert ".docx" in invoke("glossary", "--fast", "a.txt", *arguments.split(), status=2).err
    assert [each.name for each in folder.iterdir()] == ["a.txt"]
