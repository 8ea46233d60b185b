"""`check --fix` and `expand --in-place` on real files."""

import gzip
import json
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import acronymist

FIX = ("--fix", "--notes", "--fast")
OPENING = "The mean flow rate (MFR) matters. A low MFR means wear."
AGAIN = "A mean flow rate (MFR) of two is safe."
MENDED = "An MFR of two is safe."


def notebook(paragraphs):
    code = {"cell_type": "code", "source": [AGAIN], "outputs": [{"source": [AGAIN]}]}
    lines = "\n\n".join(paragraphs).splitlines(keepends=True)
    cells = [code, {"source": lines, "metadata": {"cells": [{}]}, "cell_type": "markdown"}]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1)


# Each holds the same fault where it is not prose.
PAGES = {
    "a.txt": "\n\n".join,
    "a.md": lambda each: "\n\n".join([f"<!-- {AGAIN} -->", *each, f"```\n{AGAIN}\n```"]),
    "a.mdx": lambda each: "\n\n".join(['import MFR from "./MFR"', *each]),
    "a.rst": lambda each: "\n\n".join([*each, f".. code-block:: sh\n\n   {AGAIN}\n"]),
    "a.adoc": lambda each: "\n\n".join(["= Flow", *each, f"----\n{AGAIN}\n----"]),
    "a.html": lambda each: "<html><p>" + "</p>\n<p>".join(each) + f"<pre>{AGAIN}</pre></html>",
    "a.tex": lambda each: "\n\n".join(
        [r"\documentclass{article}\begin{document}", *each, f"% {AGAIN}", r"\end{document}"]
    ),
    "a.ipynb": notebook,
}
FILLERS = ["Le café  est très bon, déjà.", "It is “fine”\nover two lines.", "Then  we went home."]
SAVED_AS = st.tuples(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
seeded = settings(max_examples=16, suppress_health_check=[HealthCheck.function_scoped_fixture])


def saved(name, paragraphs, encoding, line_end):
    return PAGES[name](paragraphs).replace("\n", line_end).encode(encoding)


@seeded
@given(
    st.sampled_from(sorted(PAGES)),
    st.lists(st.sampled_from([*FILLERS, AGAIN, AGAIN.replace("w r", "w\nr")]), max_size=5),
    SAVED_AS,
)
def test_only_the_faults_change_and_only_once(invoke, name, paragraphs, saved_as):
    is_wide = saved_as[0].startswith("utf")
    opening = f"{'😀' * is_wide} {OPENING}".strip()
    mended = [MENDED if each.startswith("A mean") else each for each in paragraphs]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(saved(name, [opening, *paragraphs], *saved_as))
        for _ in range(2):
            invoke("check", path, *FIX, "--select", "defined-twice")
            assert path.read_bytes() == saved(name, [opening, *mended], *saved_as)
        assert list(Path(folder).iterdir()) == [path]


@seeded
@given(st.sampled_from(sorted(PAGES)), st.lists(st.sampled_from([*FILLERS, MENDED])), SAVED_AS)
def test_expand_writes_back_only_its_edits(invoke, name, paragraphs, saved_as):
    paragraphs = ["The mean flow rate (MFR) matters.", *paragraphs]
    expanded = [each.replace("An MFR", "A mean flow rate") for each in paragraphs]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(saved(name, paragraphs, *saved_as))
        invoke("expand", path, "--in-place", "--fast")
        assert path.read_bytes() == saved(name, expanded, *saved_as)


SENTENCES = [
    *(OPENING, AGAIN, MENDED, "We saw mean flow rates fall.", "Two MFRs fell.", "The Mfr rose."),
    *("We log SST.", "Sea surface temperature (SST) rose.", "We log the pump wear index (PWI)."),
    *(
        "An MRI scan of the brain.",
        "We saw the *MFR* fall.",
        "\n\n# Abstract\n\n",
        "\n\n# Next\n\n",
    ),
]


@seeded
@given(st.lists(st.sampled_from(SENTENCES), min_size=2, max_size=10), st.booleans())
def test_a_second_run_changes_nothing_however_the_faults_combine(invoke, sentences, unsafe):
    with tempfile.TemporaryDirectory() as folder:
        path, glossary = Path(folder, "a.md"), Path(folder, "g.csv")
        path.write_text(" ".join(sentences).replace("\n ", "\n") + "\n\nThe end.")
        glossary.write_text("SST,sea surface temperature\n")
        options = ["--notes", "--fast", "--glossary", glossary, *["--unsafe-fixes"] * unsafe]
        invoke("check", path, "--fix", *options, status=(0, 1))
        assert invoke("check", path, "--diff", *options).out == ""


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text(f"{OPENING}\n\n{AGAIN}")
    return Path("a.md")


def test_a_diff_writes_nothing_and_can_be_applied(invoke, page):
    diff = invoke("check", page, "--diff", "--notes", "--fast", status=1).out
    assert page.read_text().endswith(AGAIN)
    subprocess.run(["git", "apply", "-p0"], input=diff, text=True, check=True)
    assert page.read_text() == f"{OPENING}\n\n{MENDED}"


def test_unsafe_fixes_wait_to_be_asked_for(invoke, page):
    page.write_text(f"{OPENING} We log the **mean flow rate (MFR)** daily.")
    printed = invoke("check", page, *FIX, status=(0, 1))
    assert "defined-twice" in printed.out
    assert "fixes applied: 0; with --unsafe-fixes, 1 more" in printed.err
    assert invoke("check", page, *FIX, "--unsafe-fixes").out == ""
    assert page.read_text() == f"{OPENING} We log the **MFR** daily."


def test_a_file_that_changes_during_the_run_is_kept(invoke, page, monkeypatch):
    find_all, theirs = acronymist.Finder.find_all, f"{OPENING}\n\n{AGAIN} And more."
    calls = []

    def find_while_the_author_saves(*arguments, **options):
        yield from find_all(*arguments, **options)
        calls.append(None)
        if len(calls) == moment:
            page.write_text(theirs)

    monkeypatch.setattr(acronymist.Finder, "find_all", find_while_the_author_saves)
    for moment in (1, 2):  # noqa: B007
        calls.clear()
        page.write_text(f"{OPENING}\n\n{AGAIN}")
        assert "has changed since it was read" in invoke("check", page, *FIX, status=2).err
        assert page.read_text() == theirs
        assert list(Path().iterdir()) == [page]


def test_no_file_is_written_if_one_cannot_be(invoke, page):
    Path("b.md").write_text(page.read_text())
    Path("b.md").chmod(0o444)
    assert "b.md is read-only" in invoke("check", "a.md", "b.md", *FIX, status=2).err
    assert page.read_text().endswith(AGAIN)
    assert len(list(Path().iterdir())) == 2


@pytest.mark.parametrize("output", ["a.md", "part.md", "report.docx", "."])
def test_no_fix_is_written_if_the_output_is_refused(invoke, page, output):
    Path("part.md").write_text("The end.")
    page.write_text(before := f"{page.read_text()}\n\n{{{{< include part.md >}}}}\n")
    invoke("check", page, *FIX, "-o", output, status=2)
    assert (page.read_text(), Path("part.md").read_text()) == (before, "The end.")
    assert "fixes applied: 1" in invoke("check", page, *FIX, "-o", "left.txt").err


def test_a_mended_pipe_takes_no_output_file(invoke, page, monkeypatch):
    with page.open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert "goes with no -o" in invoke("check", "-", *FIX, "-o", "b.md", status=2).err


def test_words_that_the_encoding_cannot_hold_are_refused(invoke, page):
    page.write_bytes(b"Le caf\xe9 has a BC today.")
    Path("g.csv").write_text("BC,β cell\n", encoding="utf-8")
    printed = invoke("check", page, *FIX, "--unsafe-fixes", "--glossary", "g.csv", status=2)
    assert "save it as UTF-8" in printed.err
    assert page.read_bytes() == b"Le caf\xe9 has a BC today."


def test_links_modes_and_gzip_survive(invoke, page):
    Path("real.gz").write_bytes(gzip.compress(page.read_bytes()))
    Path("real.gz").chmod(0o640)
    Path("link.md.gz").symlink_to("real.gz")
    invoke("check", "link.md.gz", *FIX)
    assert gzip.decompress(Path("real.gz").read_bytes()).endswith(MENDED.encode())
    assert Path("link.md.gz").is_symlink()
    assert Path("real.gz").stat().st_mode & 0o777 == 0o640


def test_a_fix_may_span_included_files_but_only_those_asked_about(invoke, page):
    Path("main.tex").write_text(
        r"\documentclass{article}\begin{document}\input{a} \input{b}\end{document}"
    )
    Path("a.tex").write_text("We saw an MFR of two.\n")
    Path("b.tex").write_text("We log the mean flow rate (MFR) daily.\n")
    invoke("check", "a.tex", *FIX, status=(0, 1))
    assert Path("a.tex").read_text() == "We saw an MFR of two.\n"
    invoke("check", "main.tex", *FIX)
    assert Path("a.tex").read_text() == "We saw a mean flow rate (MFR) of two.\n"
    assert Path("b.tex").read_text() == "We log the MFR daily.\n"


def test_a_pipe_is_printed_and_its_namesake_kept(command, page):
    text = f"{OPENING} {AGAIN}\n"
    done = command("check", "-", *FIX, "--stdin-filename", page, stdin=text, cwd=Path.cwd())
    assert done.stdout == f"{OPENING} {MENDED}\n"
    assert page.read_text() == f"{OPENING}\n\n{AGAIN}"


def test_the_report_never_replaces_a_fixed_file(invoke, page):
    assert "is read by this run" in invoke("check", page, *FIX, "-o", page, status=2).err
    assert page.read_text().startswith(OPENING)


def test_other_formats_are_told_what_to_use(invoke, page):
    runs = (f"{OPENING} A mean flow ", "rate (MFR) of two is safe.")
    body = "".join(f'<w:r><w:t xml:space="preserve">{each}</w:t></w:r>' for each in runs)
    with zipfile.ZipFile("a.docx", "w") as archive:
        archive.writestr(
            "word/document.xml",
            '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
            f"<w:body><w:p>{body}</w:p></w:body></w:document>",
        )
    before = Path("a.docx").read_bytes()
    assert "--format docx" in invoke("check", "a.docx", *FIX, status=2).err
    assert Path("a.docx").read_bytes() == before
    [finding] = acronymist.check(next(acronymist.read("a.docx")), select=["defined-twice"])
    assert [(e.span.text, e.text) for e in finding.fix.edits] == [
        ("A", "An"),
        ("mean flow rate (MFR)", "MFR"),
    ]


def test_expand_takes_a_folder_whose_pages_explain_each_other(invoke, page):
    page.write_text("## Mean Flow Rate (MFR)\n\nIt matters.\n")
    Path("b.md").write_text("# MFR\n\nA low MFR means wear.\n")
    assert "+A low mean flow rate means wear." in invoke("expand", ".", "--diff", "--fast").out
    assert "A low mean flow rate" in invoke("expand", ".", "--fast").out
    assert "A low MFR" in Path("b.md").read_text()
    invoke("expand", ".", "--in-place", "--fast")
    assert Path("b.md").read_text() == "# MFR\n\nA low mean flow rate means wear.\n"


def test_expand_prints_latex_as_prose_unless_its_source_is_asked_for(invoke, page):
    Path("a.tex").write_text(PAGES["a.tex"]([OPENING]))
    expanded = OPENING.replace("low MFR", "low mean flow rate")
    assert invoke("expand", "a.tex", "--fast").out == expanded + "\n"
    assert invoke("expand", "a.tex", "--fast", "--source").out == PAGES["a.tex"]([expanded])


@pytest.mark.parametrize("arguments", [("expand", "--in-place"), ("glossary", "--insert")])
def test_letters_are_added_in_the_encoding_that_latex_declares(command, tmp_path, arguments):
    root, chapter = tmp_path / "main.tex", tmp_path / "one.tex"
    root.write_text(
        "\\documentclass{article}\n\\usepackage[latin1]{inputenc}\n"
        "\\begin{document}\n\\input{one}\n\\end{document}\n"
    )
    chapter.write_text(
        "The Soci\\'et\\'e Lyonnaise Bank (SLB) is big. We like the SLB a lot.\n"
        "% acronymist: glossary\n% acronymist: end glossary\n"
    )
    command(*arguments, str(chapter))
    assert "Société Lyonnaise Bank" in chapter.read_text("latin-1")


@pytest.mark.parametrize("append", [False, True])
@pytest.mark.parametrize(
    ("markup", "kept"),
    [
        ("latex", r"\figref{LB}"),
        ("latex", r"\plot[wide]{2}{LB}"),
        ("html", "<% if LB then %>"),
        ("html", "${LB}"),
        ("markdown", ":LB:"),
    ],
)
def test_what_may_be_a_key_is_left_alone(markup, kept, append):
    text = f"A load balancer (LB) logs. See {kept} for the LB logs."
    expanded = acronymist.expand(text, markup=markup, append=append).text
    assert kept in expanded
    assert expanded.count("load balancer") == 2


def test_a_word_that_latex_only_sets_off_is_edited():
    text = r"A load balancer (LB) logs. See the \emph{LB} logs."
    assert r"\emph{load balancer}" in acronymist.expand(text, markup="latex").text
