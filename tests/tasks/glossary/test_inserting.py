import json
import shutil
import subprocess

import pytest
from programs import has_latex

import acronymist

PROSE = "The heart rate (HR) and the body mass index (BMI) rose. HR and BMI fell."
HTML = "<!-- acronymist: glossary -->\n<!-- acronymist: end glossary -->\n"
TEX = "% acronymist: glossary\n% acronymist: end glossary\n"


def latex(preamble, body):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n"


def notebook(source, **options):
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    return json.dumps({"cells": [cell], "nbformat": 4}, **options)


FILES = {
    "a.md": (f"{PROSE}\n\n{HTML}", "| HR | heart rate |\n"),
    "a.mdx": (
        f"{PROSE}\n\n{{/* acronymist: glossary */}}\n{{/* acronymist: end glossary */}}\n",
        "| HR | heart rate |\n",
    ),
    "a.html": (f"<p>{PROSE}</p>\n{HTML}", "<dt><abbr>HR</abbr></dt>\n  <dd>heart rate</dd>"),
    "a.rst": (
        f"{PROSE}\n\n.. acronymist: glossary\n.. acronymist: end glossary\n",
        "HR\n   heart rate\n\n..",
    ),
    "a.adoc": (
        f"{PROSE}\n\n// acronymist: glossary\n// acronymist: end glossary\n",
        "HR:: heart rate\n",
    ),
    "a.txt": (f"{PROSE}\n\n[acronymist: glossary]\n[acronymist: end glossary]", "HR: heart rate\n"),
    "a.ipynb": (
        notebook(f"{PROSE}\n\n{HTML}".splitlines(keepends=True), indent=1),
        '    "| HR | heart rate |\\n",\n',
    ),
    "b.ipynb": (notebook(f"{PROSE}\n\n{HTML}"), "\\n| HR | heart rate |\\n"),
    "a.tex": (latex("", f"{PROSE}\n{TEX}"), "\\item[HR] heart rate\n"),
    "b.tex": (latex("\\usepackage{acronym}", f"{PROSE}\n{TEX}"), "\\acro{HR}{heart rate}\n"),
    "c.tex": (
        latex(f"\\usepackage{{glossaries}}\n{TEX}", PROSE),
        "\\newacronym{HR}{HR}{heart rate}\n",
    ),
}


@pytest.fixture
def insert(invoke, tmp_path):
    def run(name, text, *more):
        file = tmp_path / name
        file.write_text(text, "utf-8")
        invoke("glossary", "--fast", "--insert", file, *more)
        return file.read_text("utf-8")

    return run


@pytest.mark.parametrize("name", FILES)
def test_the_list_follows_the_text_and_keeps_the_authors_edits(insert, name):
    text, entry = FILES[name]
    listed = insert(name, text)
    assert entry in listed
    assert listed.startswith(text[: text.index("acronymist: glossary")])
    assert listed.endswith(text.partition("end glossary")[2])
    assert insert(name, listed) == listed

    prose = PROSE.replace("body mass index", "cardiac output").replace("BMI", "CO")
    edited = listed.replace(entry, entry.replace("heart rate", "pulse")).replace(PROSE, prose)
    again = insert(name, edited)
    entries = again.split("acronymist:")[1]
    assert entries.index("cardiac output") < entries.index("pulse")
    assert "heart rate" not in entries
    assert "body mass index" not in entries
    assert insert(name, again) == again


def test_added_entries_stay_and_deleted_ones_stay_away(insert):
    listed = insert("a.md", FILES["a.md"][0])
    edited = listed.replace("| BMI | body mass index |", "| **AU** | arbitrary unit |")
    edited = edited.replace("| HR | heart rate |", "| HR     | heart rate     |")
    assert insert("a.md", edited) == edited
    again = insert("a.md", edited.replace("heart rate (HR)", "hazard ratio (HR)"))
    assert "| **AU** | arbitrary unit |\n| HR | hazard ratio |\n\n" in again


def test_an_entry_stays_while_only_the_list_explains_it(insert):
    listed = insert("a.md", FILES["a.md"][0]).replace("heart rate (HR)", "HR")
    assert insert("a.md", listed) == listed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_and_line_ends_stay(invoke, insert, tmp_path, encoding):
    text = f"Le café est très fréquenté.  \n\n{FILES['a.md'][0]}\nVoilà"
    file = tmp_path / "b.md"
    file.write_text(text, encoding, newline="\r\n")
    invoke("glossary", "--fast", file, "--insert", file)
    assert file.read_bytes() == insert("a.md", text).replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.md", f"{PROSE}\n\n```\n{HTML}```\n", '"<!-- acronymist: glossary -->"'),
        ("a.rst", PROSE, '".. acronymist: end glossary"'),
        ("a.tex", PROSE, '"% acronymist: glossary"'),
        ("a.md", f"{PROSE}\n\n{HTML}{HTML}", "must have one"),
        ("a.tex", latex(TEX, PROSE), "needs the glossaries package"),
        ("a.docx", PROSE, "list.docx"),
    ],
)
def test_a_file_with_no_place_for_the_list_is_kept(invoke, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    assert message in invoke("glossary", "--fast", "--insert", tmp_path / name, status=2).err
    assert (tmp_path / name).read_text() == text


def test_a_list_outlives_a_run_that_misses_its_sources(invoke, insert, tmp_path):
    (tmp_path / "a.txt").write_text(PROSE)
    listed = insert("list.md", HTML, tmp_path / "a.txt")
    assert acronymist.read_glossary(tmp_path / "list.md").keys() == {"BMI", "HR"}
    assert insert("list.md", listed) == listed
    invoke("glossary", "--fast", tmp_path / "absent.md", "--insert", tmp_path / "list.md", status=2)
    assert (tmp_path / "list.md").read_text() == listed


def test_latex_keeps_cited_labels_and_declares_nothing_twice(insert):
    preamble = f"\\usepackage{{glossaries}}\n\\newacronym{{bmi}}{{BMI}}{{body mass index}}\n{TEX}"
    listed = insert("a.tex", latex(preamble, PROSE))
    assert listed.count("{body mass index}") == 1
    cited = listed.replace("{HR}{HR}", "{pulse}{HR}").replace(PROSE, r"The \gls{pulse} rose.")
    assert insert("a.tex", cited) == cited
    redefined = insert("a.tex", cited.replace("rose.", "rose. A hazard ratio (HR) is high."))
    assert r"\newacronym{pulse}{HR}{hazard ratio}" in redefined


def test_a_cited_second_sense_stays(insert):
    both = "A pulmonary embolism (PE) met polyethylene (PE)."
    listed = insert("a.tex", latex("\\usepackage{acronym}", f"{both}\n{TEX}"))
    cited = listed.replace("pulmonary embolism (PE)", r"\ac{PE:2}")
    assert r"\acro{PE:2}[PE]{pulmonary embolism}" in insert("a.tex", cited)


@pytest.mark.skipif(not has_latex(), reason="needs pdflatex, glossaries and acronym")
@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        ("", TEX),
        ("\\usepackage{acronym}", TEX),
        (
            f"\\usepackage{{glossaries}}\\makenoidxglossaries\n{TEX}",
            r"\gls{beta-CD} \gls{HR} \gls{RD} \printnoidxglossaries",
        ),
    ],
)
def test_the_latex_compiles_with_greek_letters(insert, tmp_path, preamble, body):
    (tmp_path / "own.csv").write_text("β-CD,β cyclodextrin\nR&D,research & development\n", "utf-8")
    (tmp_path / "a.txt").write_text(f"{PROSE} We use β-CD in R&D.", "utf-8")
    more = tmp_path / "a.txt", "--glossary", tmp_path / "own.csv"
    listed = insert("a.tex", latex(preamble, body), *more)
    assert "cyclodextrin" in listed
    assert insert("a.tex", listed, *more) == listed
    for _ in range(2):
        arguments = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]


@pytest.mark.parametrize("sort_key", ["", "[sort={betacd}]"])
def test_a_list_with_or_without_sort_keys_may_be_written_again(invoke, tmp_path, sort_key):
    line = "\\newacronym%s{beta-CD}{\\ensuremath{\\beta}-CD}{beta cyclodextrin}\n"
    (tmp_path / "list.tex").write_text(line % sort_key)
    (tmp_path / "a.tex").write_text(latex("\\input{list}", r"We use \gls{beta-CD}."))
    invoke("glossary", "--fast", tmp_path / "a.tex", "-o", tmp_path / "list.tex")
    assert (tmp_path / "list.tex").read_text() == line % "[sort={betacd}]"


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("name", ["a.md", "a.rst", "a.html"])
def test_the_words_stay_text(insert, tmp_path, name):
    long = "A. net *star* <b> & `tick` $x$"
    (tmp_path / "own.csv").write_text(f"Short,Long\nHR,{long}\n")
    insert(name, FILES[name][0], "--glossary", tmp_path / "own.csv")
    arguments = ["pandoc", tmp_path / name, "-t", "plain", "--columns=200"]
    assert long in subprocess.check_output(arguments, text=True)
