"""The manual's examples are run, and its links followed."""

import doctest
import os
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
    ROOT / "benchmarks/sciai/README.md",
]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=name_of)
def test_python_examples_give_what_they_show(page, monkeypatch):
    source = page.read_text("utf-8").replace("```", "\n")
    if "import spacy" in source:
        pytest.importorskip("spacy")
    if "langchain" in source:
        pytest.importorskip("langchain_text_splitters")
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_readme_shows_a_real_run(command):
    shown = re.search(r"\$ acronymist (find \S+)\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    assert command(*shown[1].split(), cwd=ROOT, env=os.environ).stdout == shown[2]


def test_the_readme_shows_a_real_diff(command):
    readme = PAGES[0].read_text("utf-8")
    shown = re.search(r"\$ acronymist (check \S+ --diff)[^\n]*\n(.*?)\$ ", readme, re.DOTALL)
    assert command(*shown[1].split(), cwd=ROOT, status=1).stdout == shown[2]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")
    ):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
