import pytest
from reading import assert_mapped, blocks, declared, place, traits, written

import acronymist
from acronymist._document import markup_of

MARKDOWN = """---
title: The GPU guide
layout: XYZ
---
# Use of **CPU**s <a name="TOP"></a>

- [Contents](#contents)

> 1. A [link](http://x.org/URL "TIP") to `CODE`, <https://AUTO.org>, $XY^2$ and CO$_2$
>    R&amp;D costs $5 or $6.[^1] <!-- NOTE -->

```
FENCED
```

!!! note
    An *admonition*.

| Term | Meaning |
|---|---|
| A\\|B | A<sub>2</sub> |

[^1]: A note.

*[HTML]: Hyper Text Markup Language

**References**

- Lee, 2003.
"""


def test_markdown_gives_prose_only(document_of):
    document = document_of("a.md", MARKDOWN)
    assert blocks(document) == [
        ("heading", "The GPU guide"),
        ("heading", "Use of CPUs"),
        ("body", "A link to …, …, … and CO2\nR&D costs $5 or $6."),
        ("body", "An admonition."),
        ("table", "Term\tMeaning\nA|B\tA2"),
        ("footnote", "A note."),
        ("glossary", "HTML\tHyper Text Markup Language"),
        ("heading", "References"),
        ("references", "Lee, 2003."),
    ]
    assert declared(document) == [("HTML", "Hyper Text Markup Language")]
    assert (place(document, "admon").line, place(document, "admon").column) == (17, 9)


def test_a_markdown_abbreviation_may_stand_among_prose(document_of):
    document = document_of("a.md", "Before.\n*[HR]: heart rate\nThe HR fell.")
    assert blocks(document) == [("glossary", "HR\theart rate"), ("body", "Before.\nThe HR fell.")]
    assert declared(document) == [("HR", "heart rate")]


INLINE = {
    "Use the <nav> element.\n\nKept.": "Use the … element.\n\nKept.",
    "Use\n<footer> here.\n\nKept.": "Use\n\nhere.\n\nKept.",
    "A <pre> tag.\n\n```\n</pre>\n```\nKept.": "A … tag.\n\nKept.",
    "See @fig-a and \\@ref(tab:b) [see @lee, p. 3].": "See … and ….",
    "A memory [LSTM; @lee] by a@b.org": "A memory (LSTM) by a@b.org",
    "A [span]{.smallcaps} and [link](u){ target=_blank }": "A span and link",
    "A [[Page|wiki link]], [[Home]] ![[a.png]]": "A wiki link, Home …",
    'A [link]({{< ref "a b" >}}) and [ref][elsewhere]': "A link and ref",
    "CO~2~, m^2^, IL-6^3^ and T{sub}`1`": "CO2, m2, IL-6 and T1",
    "Is $ x_1 + y $, \\(a^b + c\\), 10$^{-3}$ \\(MPLS\\)": "Is …, …, 10… (MPLS)",
    "Press ++ctrl+c++ :material-check: in ==C++==": "Press … in C++",
    "Hi {{ user.NAME }}{% if X %}, you{% endif %}": "Hi …, you",
    "- [x] Done": "Done",
    "A {ref}`title <x>`, {numref}`x` {cite:p}`lee`.": "A title, ….",
    "Text.^[A *note*.] More.": "Text. More.\n\nA note.",
}
BLOCKS = {
    '!!! note "Title"\n\n\n    One\n    ??? tip\n        Two\n\n            CODE': "Title|One|Two",
    '=== "TAB"\n    One\n=== "TAB"\n\n    Two': "One|Two",
    ":::tip[Title]\nOne\n:::\n::: {.a #b}\nTwo\n:::\n/// note | Three\n///": "Title|One|Two|Three",
    "- One\n\n    Two\n\n      1. Three": "One|Two|Three",
    "- One\n\n      CODE": "One",
    "<div markdown>\n```\nCODE\n\nCODE\n```\nOne\n</div>": "One",
    "{{< note >}}\n    One\n{{< /note >}}": "One",
    "{% highlight c %}\nCODE\n\nCODE\n{% endhighlight %}\nOne": "One",
    '{% hint style="info" %}\nOne\n{% endhint %}\n{{< figure caption="Two" >}}': "One|Two",
    "$$\nA\n\n- B\n$$ {#eq-a}\n\n\\begin{align}\nAB\n\\end{align}\n\nOne": "One",
    "(a)=\n% NO\n````{note}\n:class: NO\nOne\n```{code-cell}\nCODE\n```\n````": "One",
    "```{admonition} Title\n---\nname: NO\n---\nOne\n```\n:::{math}\nAB\n:::": "Title|One",
    "% of cases": "% of cases",
    "---\n# One\n\nTwo\n\n---\nThree": "One|Two|Three",
}
MDX = {
    "import { A,\n\n B } from 'a'\nexport const C = {\n\n  d: 'E}'\n}\n\nOne": "One",
    '<Tabs>\n  <Tab id="A">\n\n    One\n    ```\n    A\n\n    B\n    ```\n  </Tab>\n</Tabs>': "One",
    '<Quiz\n  list={[\n\n    { a: "B > C", d: <b>it\'s</b> },\n  ]}\n/>\nOne': "One",
    "{/* A\n\nB */}\n\nOne {props.A} <Button a={1}>two</Button>{' '}3": "One … two 3",
    "## One \\{#ID}\n\nimportant <CodeBlock>A</CodeBlock>": "One|important …",
    "<Head>\n  <title>A</title>\n</Head>\n\nOne": "One",
}


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [("a.md", *case) for case in (INLINE | BLOCKS).items()]
    + [("a.mdx", *case) for case in MDX.items()],
)
def test_the_dialects_give_their_prose(document_of, name, source, text):
    document = document_of(name, source)
    assert document.text == text.replace("|", "\n\n")
    assert not markup_of(document).unread
    assert_mapped(document)


def test_mdx_is_known_by_its_signs_but_not_by_quoted_ones(document_of):
    assert document_of("a.md", "import A from 'a'\n\n    One").text == "One"
    assert document_of("a.md", "One\n```js\nimport A from 'a'\n```\n\n    CODE").text == "One"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[^1]: One\n\n    Two", [("footnote", "One"), ("footnote", "Two")]),
        ("|a<br>b|c|\n|-|-|", [("table", "a b\tc")]),
        ("HR\n:   heart rate", [("table", "HR\theart rate")]),
        ("|a|b|\n|-|-|\n|`c|d`|e|f|\n\n: Cap", [("table", "a\tb\n…\te\tf"), ("caption", "Cap")]),
        ("+---+---+\n| a | b |\n+===+===+\n| c | d |\n+---+---+", [("table", "a\tb\nc\td")]),
        ("```{list-table}\n* - a\n  - b\n* - c\n  - d\n```", [("table", "a\tb\nc\td")]),
        ('```{csv-table}\na, "b, c"\n```', [("table", "a\tb, c")]),
        (":::{figure} a.png\n:label:x\nCap\n:::", [("caption", "Cap")]),
        ("![Cap](a.png){#fig-a}", [("caption", "Cap")]),
        (
            '```{r a, fig.cap="One"}\n#| tbl-cap: Two\nA\n```',
            [("caption", "One"), ("caption", "Two")],
        ),
        (
            "```{glossary}\nHR\n  heart rate\n\nBP\n: blood pressure\n```",
            [("glossary", "HR\theart rate"), ("glossary", "BP\tblood pressure")],
        ),
    ],
)
def test_kinds_of_block(document_of, source, expected):
    assert blocks(document_of("a.qmd", source)) == expected


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: 'The *HR*'\nabstract: >\n  It fell.\nslug: NO\n---",
        '+++\ntitle = "The HR"\nabstract = """\nIt fell."""\n+++',
        '{\n  "title": "The HR",\n  "abstract": "It fell."\n}',
    ],
)
def test_front_matter_gives_a_title_and_an_abstract(document_of, matter):
    document = document_of("a.md", f"{matter}\n\nText.")
    assert blocks(document) == [("heading", "The HR"), ("abstract", "It fell."), ("body", "Text.")]
    assert place(document, "HR").line == 2


@pytest.mark.parametrize(
    ("matter", "use"),
    [
        ("acronyms:\n  keys:\n  - {shortname: HR, longname: heart rate}", "\\acr{HR}"),
        ("acronyms:\n  keys:\n  - {key: h, shortname: HR, longname: heart rate}", "{{< acr h >}}"),
        ("acronyms:\n  hr: {short: HR, long: heart rate}", "[+hr]"),
        ("acronyms:\n  hr: {short: HR, long: heart rate}", "+hr"),
        ("a: b", "{abbr}`HR (heart rate)`"),
    ],
)
def test_acronyms_are_declared_and_marked(document_of, matter, use):
    document = document_of("a.md", f"---\n{matter}\n---\nThe {use} +fell.")
    assert blocks(document)[-1] == ("body", "The HR +fell.")
    assert declared(document) == [("HR", "heart rate")]
    assert [span.text for span in markup_of(document).marked_mentions] == ["HR"]


def test_traits_and_levels(document_of):
    source = "### T\nA [*long* link](u), `x`, HRV [@lee], BP[^1]\n\n> Said\n\n> [!NOTE]\n> Own"
    document = document_of("a.md", source)
    assert traits(document) == [
        ("link", "long link"),
        ("literal", "…"),
        ("cited", "HRV"),
        ("cited", "BP"),
        ("quotation", "Said"),
    ]
    assert markup_of(document).levels == {0: 3}


def test_ranges_are_exact(document_of):
    document = document_of("a.md", "> [R&amp;D](u) A\\_B C:\\HRV [`` x ``](u) *a* b\n> c")
    assert [written(document, text) for text in ("R&D", "A_B", "HRV", "a b")] == [
        "R&amp;D",
        "A\\_B",
        "HRV",
        None,
    ]
    assert place(document, "HRV").column == 24
    omitted = document.text.index("…")
    assert markup_of(document).source_map.sources(omitted, omitted + 1)[0].text == "`` x ``"


@pytest.mark.parametrize("source", ["+------+\n| a HR |\n+------+", "---\nabstract: 'a HR'\n---"])
def test_text_that_an_edit_could_break_is_not_editable(document_of, source):
    document = document_of("a.md", source)
    assert written(document, "HR") is None
    assert source.split("\n")[1][place(document, "HR").column - 1 :].startswith("HR")


@pytest.mark.parametrize(
    "comment",
    [
        "{/* X */}",
        "% X",
        "[//]: # (X)",
        "{# X #}",
        "{{/* X */}}",
        "%% X %%",
        "<!-- X -->",
        "{% comment %} X {% endcomment %}",
    ],
)
def test_every_kind_of_comment_silences(document_of, comment):
    document = document_of("a.md", comment.replace("X", "acronymist: ignore-next-line") + "\nText.")
    assert document.text == "Text."
    assert [each.line for each in markup_of(document).silences] == [2]


@pytest.mark.parametrize(
    "source",
    [
        "".join("  " * depth + "- a\n" for depth in range(110)) + "\nKept.",
        "> " * 300 + "a\n\nKept.",
        "".join(":" * n + "{note}\n" for n in range(60, 3, -1)) + ":" * 60 + "\nKept.",
        "---\nabbreviations: a: b\n---\nKept.",
        "Kept.\n```\na\n\nb\n",
        "Kept.\n\n<!-- a\n\nb",
    ],
    ids=["list", "quote", "directive", "front matter", "fence", "comment"],
)
def test_what_cannot_be_read_is_reported(source):
    (document,) = acronymist.read(source.encode(), name="a.md")
    assert document.text.endswith("Kept.")
    assert len(markup_of(document).unread) == 1


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("a.md", "```{sidenote}\nThe *rate* rose.\n```", "The rate rose."),
        ("a.md", "```{chart}\ntype: BAR\nwidth: 3\n```", ""),
        ("a.md", "```{sandbox}\n# Set the rate.\nrate = 3\n```", ""),
        ("a.md", "```{python}\nprint(a)\nThe rate rose.\n```", ""),
        ("a.md", "```{code-block} text\nThe rate rose.\n```", ""),
        ("a.qmd", "```{stata}\n* The rate rose.\n```", ""),
        ("a.md", "---\ntitle: 'It''s *the* rate'\n---", "It's the rate"),
        ("a.mdx", "import A, {B} from 'a'\n\nexport of data fell", "export of data fell"),
        ("a.mdx", "export const a = 1\n\nimport duties rose", "import duties rose"),
    ],
)
def test_prose_is_told_from_code(document_of, name, text, read):
    assert document_of(name, text).text == read


SIMPLE_TABLE = """\
    Term Meaning
  ------ ----------
      HR heart rate
    *BP* blood pressure
"""
MULTILINE_TABLE = """\
--------------------
Term   Meaning
------ -------------
HR     heart
       rate

BP     blood pressure
--------------------
"""


@pytest.mark.parametrize("table", [SIMPLE_TABLE, MULTILINE_TABLE])
def test_pandocs_tables_have_cells_and_are_never_edited(document_of, table):
    document = document_of("a.md", f"{table}\n: Units\n\nAfter.")
    rows = "Term\tMeaning\nHR\theart rate\nBP\tblood pressure"
    assert document.text == f"{rows}\n\nUnits\n\nAfter."
    at = document.text.index("BP")
    assert markup_of(document).source_map.editable(at, at + 2) is None
    assert table.split("\n")[document.locate(at).line - 1][document.locate(at).column - 1] == "B"


def test_a_reference_that_is_written_as_a_note_stays_one(document_of):
    text = "# References\n\nLee A. A paper (2020).\n\n[^a]: 2. Lee A. On the rate of hearts. Bern:"
    assert document_of("a.md", text).blocks[-1].kind == "references"


def test_a_break_with_spaces_is_no_table(document_of):
    document = document_of("a.md", "--- ---\nOne long line.\n\nTwo.\n\n---\n\nThree.")
    assert document.text == "One long line.\n\nTwo.\n\nThree."


@pytest.mark.parametrize(
    ("under_heading", "kind"),
    [("Lee A. A paper (2020).\n\n", "footnote"), ("", "references")],
)
def test_a_note_after_the_references_is_still_a_note(document_of, under_heading, kind):
    text = f"One.[^a]\n\n# References\n\n{under_heading}[^a]: Of the heart rate (HR) at rest."
    assert document_of("a.md", text).blocks[-1].kind == kind
