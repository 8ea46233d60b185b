"""Which files make a work, in what order, and what each page learns from the others."""

import json

import pytest

import acronymist

DEFINES = "# Start\n\nA heat recovery unit (HRU) warms the air.\n"
USES = "# Care\n\nClean the HRU every spring. The HRU then runs well.\n"
PAGES = {"docs/a.md": USES, "docs/b.md": DEFINES}
INDEX = "Home\n====\n\n.. toctree::\n\n   {}\n"
PROJECTS = {
    "mkdocs": {"mkdocs.yml": "x: !!python/name:os.system\nnav:\n- b.md\n- More:\n  - Care: a.md\n"},
    "mdbook": {"SUMMARY.md": "* [Start](docs/b.md)\n  * [Care](<docs/a.md>)\n"},
    "quarto": {"_quarto.yml": "book:\n  chapters: [docs/b.md, {chapters: [docs/a.md]}]"},
    "bookdown": {"docs/_bookdown.yml": "rmd_files: [b.md, a.md]\n"},
    "jupyter-book": {"docs/_toc.yml": "root: b\nparts:\n- chapters:\n  - file: a\n"},
    "myst": {"myst.yml": "project:\n  toc:\n  - file: docs/b.md\n  - pattern: docs/a*.md\n"},
    "sphinx": {"index.rst": INDEX.format("docs/index"), "docs/index.rst": INDEX.format("b\n   a")},
}


@pytest.fixture
def project(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(files):
        for name, text in files.items():
            write(name, text)

    return make


def ids(*paths, **options):
    return [
        [page.id for page in work.documents] for work in acronymist.read_works(paths, **options)
    ]


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_project_file_gives_the_order_and_one_page_has_the_rest_behind_it(project, kind):
    project(PAGES | PROJECTS[kind])
    [pages] = ids("docs")
    assert [page for page in pages if page.endswith(".md")] == ["docs/b.md", "docs/a.md"]
    [(page, analysis)] = acronymist.analyse(acronymist.read_works("docs/a.md"))
    assert page.id == "docs/a.md"
    assert analysis.mentions[0].meaning == acronymist.Meaning("heat recovery unit", "work")
    assert list(acronymist.check_all(acronymist.read_works("docs/a.md"), notes=True)) == []


def test_a_folder_of_pages_is_a_work_and_a_mixed_one_is_not(project):
    project({f"docs/{name}.md": USES for name in ("10-end", "2-middle", "index")})
    assert ids("docs") == [["docs/index.md", "docs/2-middle.md", "docs/10-end.md"]]
    assert ids("docs/index.md") == [["docs/index.md"]]
    assert len(ids("docs", together=False)) == 3
    project({"docs/notes.txt": USES})
    assert len(ids("docs")) == 4
    both = ["docs/notes.txt", "docs/index.md"]
    assert ids(*both, together=True) == [both]


def test_a_summary_that_links_to_no_page_is_no_project(project):
    project(PAGES | {"SUMMARY.md": "All went [well](https://example.org)."})
    assert ids("docs/a.md") == [["docs/a.md"]]


def test_a_broken_project_file_or_page_is_named(project, caplog):
    project(PAGES | {"_quarto.yml": "book: [", "docs/c.md": b"\0\1\2" * 99})
    assert ids("docs/a.md", on_error=lambda error: None)
    assert "_quarto.yml" in caplog.text
    assert "docs/c.md: a binary file" in caplog.text


@pytest.mark.parametrize(
    ("root", "chapter"),
    [
        (
            "\\documentclass{book}\\begin{document}The QZX ran.\\input{one}\\end{document}",
            "\\input{two}",
        ),
        ("= Book\n\nThe QZX ran.\n\ninclude::one.adoc[]\n", "include::two.adoc[]"),
    ],
    ids=["tex", "adoc"],
)
def test_a_chapter_is_read_in_its_root_and_only_it_is_reported(project, command, root, chapter):
    suffix = "adoc" if root.startswith("=") else "tex"
    texts = {"main": root, "one": f"The QZY ran.\n\n{chapter}\n", "two": "The QZW ran.\n"}
    project({f"{name}.{suffix}": text for name, text in texts.items()})
    assert ids(".") == ids(f"two.{suffix}") == [[f"main.{suffix}"]]

    def reported(*arguments):
        done = command("check", "--fast", "--format", "jsonl", *arguments, status=1)
        return [json.loads(line)["short"] for line in done.stdout.splitlines()]

    assert reported(f"main.{suffix}") == ["QZX", "QZY", "QZW"]
    assert reported(f"one.{suffix}") == ["QZY", "QZW"]
    assert reported("--named-only", f"main.{suffix}") == ["QZX"]


def test_includes_reach_as_far_as_the_root(project, tmp_path, monkeypatch):
    project({"paper/a.tex": "\\input{../text/body}", "text/body.tex": "Far away."})

    def text(**options):
        return next(acronymist.read(tmp_path / "paper/a.tex", **options)).text

    assert text() == "Far away."
    monkeypatch.chdir("paper")
    assert (text(), text(root="..")) == ("", "Far away.")
    (tmp_path / ".git").mkdir()
    assert (text(), text(root=".")) == ("Far away.", "")


def test_every_command_reads_a_page_in_its_work(project, command):
    project(PAGES | PROJECTS["mkdocs"])
    assert "heat recovery unit  (work)" in command("find", "--fast", "docs/a.md").stdout
    assert "| HRU | heat recovery unit |" in command("glossary", "--fast", "docs/a.md").stdout
    assert "Clean the heat recovery unit every" in command("expand", "--fast", "docs/a.md").stdout
    assert "HRU" in command("check", "--fast", "docs/a.md", "--separately", status=1).stdout


def test_standard_input_can_stand_for_a_page(project, command):
    project(PAGES | PROJECTS["mkdocs"])
    draft = "The HRU and `QZY` ran.\n\nThe QZX ran.\n"
    done = command("check", "--fast", "-", "--stdin-filename", "docs/a.md", stdin=draft, status=1)
    assert done.stdout == "docs/a.md:3:5: undefined QZX is not defined\n"
    done = command("expand", "--fast", "-", "--stdin-filename", "docs/a.md", stdin=draft)
    assert done.stdout == draft.replace("HRU", "heat recovery unit")


def test_every_development_work_opens_with_an_exact_map(shared_data):
    from reading import assert_mapped

    from acronymist.evaluation.findings import works_of_split

    works = list(works_of_split(shared_data / "works/works.tsv", "dev"))
    assert len(works) == len(dict(works)) > 40
    for name, work in works:
        assert sum(len(page.text) for page in work.documents) > 4_000, name
        for page in work.documents[:5]:
            assert_mapped(page)
