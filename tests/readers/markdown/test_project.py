from pathlib import Path

import pytest
from reading import assert_mapped, declared, place

import acronymist
from acronymist._document import markup_of

TERMS = "*[HR]: heart rate\n*[BP]: blood pressure\n"
KEYS = """acronyms:
  keys:
  - {shortname: HR, longname: heart rate}
  - {shortname: BP, longname: blood pressure}
"""


@pytest.fixture
def page_of(tmp_path, monkeypatch):
    def read(text, files, name="docs/a.md"):
        monkeypatch.chdir(tmp_path)
        for path, content in {name: text, **files}.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_text(content, encoding="utf-8")
        (document,) = acronymist.read(name)
        assert_mapped(document)
        return document

    return read


@pytest.mark.parametrize(
    "files",
    [
        {
            "mkdocs.yml": "a: !!python/object/apply:os.abort []\nmarkdown_extensions:\n- abbr\n"
            "- pymdownx.snippets:\n    base_path: [parts]\n    auto_append: [terms.md]",
            "parts/terms.md": TERMS,
        },
        {"myst.yml": "project:\n  abbreviations:\n    HR: heart rate\n    BP: blood pressure"},
        {"_quarto.yml": KEYS},
        {"_quarto.yml": "acronyms:\n  fromfile: keys.yml", "keys.yml": KEYS},
    ],
)
def test_a_page_gets_what_it_uses_of_its_projects_declarations(page_of, files):
    document = page_of("The HR fell.", files)
    assert declared(document) == [("HR", "heart rate")]
    assert place(document, "heart").path == list(files)[-1]


def test_included_abbreviations_count_only_if_used(page_of):
    document = page_of('The HR fell.\n\n--8<-- "terms.md"', {"terms.md": TERMS})
    assert declared(document) == [("HR", "heart rate")]


@pytest.mark.parametrize(
    ("include", "text"),
    [
        ('--8<-- "docs/b.md"', "One Two Three"),
        ("--8<--\ndocs/b.md:7\n;docs/b.md\n--8<--", "Three"),
        ("{{< include b.md >}}", "One Two Three"),
        ("{{#include b.md:part}}", "Two"),
        ("{{#include b.md:1}}", "One"),
        ("{% include_relative b.md %}", "One Two Three"),
        ("```{include} b.md\n:start-after: One\n:end-before: Three\n```", "Two"),
        ("import B from './b.md'\n\n<B />", "One Two Three"),
        ("{{#include b.rs}}\n```\n{{#include b.md}}\n```", ""),
    ],
)
def test_includes_are_read_in_place(page_of, include, text):
    part = "One\n\n<!-- ANCHOR: part -->\nTwo\n<!-- ANCHOR_END: part -->\n\nThree\n"
    document = page_of(f"Before\n\n{include}\n\nAfter", {"docs/b.md": part})
    assert document.text.split() == ["Before", *text.split(), "After"]
    assert not markup_of(document).unread
    if text:
        assert place(document, text.split()[0]).path == "docs/b.md"


@pytest.mark.parametrize(
    ("text", "files", "cause"),
    [
        ("{{< include b.md >}}", {}, "no such file"),
        ("{{< include a.md >}}", {}, "includes itself"),
        ("{{#include b.md:x}}", {"docs/b.md": "B"}, 'no part "x"'),
        ('--8<-- "https://example.org/b.md"', {}, "nothing is downloaded"),
        ("A", {"myst.yml": "a: b: c"}, "myst.yml:1:5: not valid YAML"),
        ("A", {"_quarto.yml": "acronyms: {fromfile: b.yml}"}, "no such file"),
    ],
)
def test_what_is_left_out_is_reported(page_of, text, files, cause):
    (unread,) = markup_of(page_of(text, files)).unread
    assert cause in unread.message


def test_a_toctree_lists_the_pages(page_of):
    files = dict.fromkeys(("docs/z.md", "docs/p/b.rst", "docs/p/c.md"), "")
    document = page_of("```{toctree}\n:glob:\n\nLast <z>\np/*\nhttps://example.org\n```", files)
    assert markup_of(document).contents == tuple(str(Path(each).resolve()) for each in files)
    assert document.text == ""


@pytest.mark.parametrize(
    "files",
    [
        {
            "mkdocs.yml": "markdown_extensions:\n- pymdownx.snippets: {auto_append: [terms.md]}",
            "terms.md": TERMS,
        },
        {"_quarto.yml": "acronyms: {fromfile: terms.yml}", "terms.yml": KEYS},
    ],
)
def test_what_a_project_file_names_is_read_from_any_folder(write, document_of, files):
    for name, content in files.items():
        write(f"site/{name}", content)
    document = document_of("site/docs/a.md", "The HR rose.")
    assert document.text == "HR\theart rate\n\nThe HR rose."
    assert not markup_of(document).unread


def test_a_project_file_reaches_no_further_than_its_folder(write, document_of):
    write("terms.yml", KEYS)
    write("site/_quarto.yml", "acronyms: {fromfile: ../terms.yml}")
    (unread,) = markup_of(document_of("site/docs/a.md", "The HR rose.")).unread
    assert "outside the project's root" in unread.message


@pytest.mark.parametrize(
    ("long", "read"),
    [
        ("'*heart* **rate**'", "heart rate"),
        ("heart &amp; `lung` rate", "heart & lung rate"),
        ("H~2~O [rate](http://x.org)", "H2O rate"),
        (r"$\alpha$ rate<sub>1</sub>", "α rate1"),
        ("heart_beat * rate", "heart_beat * rate"),
    ],
)
def test_a_long_form_in_yaml_is_markdown(page_of, long, read):
    document = page_of("The HR.", {"myst.yml": f"project:\n  abbreviations:\n    HR: {long}\n"})
    assert document.text == f"HR\t{read}\n\nThe HR."


def test_restructured_text_in_myst_is_read(page_of):
    text = """```{eval-rst}
.. |unit| replace:: heat unit
.. note::

   The *first*
   block.
```

- ```{eval-rst}
  A |unit|.

  .. include:: part.rst
  ```
"""
    document = page_of(text, {"docs/part.rst": "A part.\n\n.. include:: a.md\n   :parser: myst"})
    assert document.text == "The first block.\n\nA heat unit.\n\nA part."
    assert (place(document, "block").line, place(document, "block").column) == (6, 4)
    assert ["includes itself" in each.message for each in markup_of(document).unread] == [True]


def test_an_include_whose_start_is_not_found_is_reported(page_of):
    document = page_of("```{include} b.md\n:start-after: Two\n```", {"docs/b.md": "One."})
    (unread,) = markup_of(document).unread
    assert '"Two", its start-after, is not in it' in unread.message
