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
