import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import blocks, declared, place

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


HTML = """<!DOCTYPE html><html class="menu"><head><title>T</title><style>P{}</style>
<script>if (A<B) "</p>"</script><body><nav><ul><li>HOME</ul></nav>
<h1>Title</h1><div class="affiliation">MIT</div><div class=abstract><p>Short.</div>
<p id="a > b">The <abbr title="World Health &amp; Org">WHO</abbr>   met<sup><a href=#1>1</a></sup>
at <code>X</code>.<p hidden>SECRET<p>R&D &lt; 3 < 4<pre>CODE</pre>
<table><caption>Cap</caption><tr><td><p>a<td>b<tr><td>c<td>d</table>
<h2>Abbreviations</h2><dl><dt>HR<dd>heart rate<dt>BP<dd>blood pressure</dl>
<footer>LEGAL</footer>"""


def test_html_gives_prose_only(document_of):
    document = document_of("page", HTML)
    assert blocks(document) == [
        ("heading", "T"),
        ("heading", "Title"),
        ("abstract", "Short."),
        ("glossary", "WHO\tWorld Health & Org"),
        ("body", "The WHO met at …."),
        ("body", "R&D < 3 < 4"),
        ("caption", "Cap"),
        ("table", "a\tb\nc\td"),
        ("heading", "Abbreviations"),
        ("glossary", "HR\theart rate\nBP\tblood pressure"),
    ]
    assert declared(document) == [("WHO", "World Health & Org")]
    assert [span.text for span in markup_of(document).marked_mentions] == ["WHO"]


def test_a_tip_on_a_date_or_a_sign_declares_nothing(document_of):
    tips = {"Jan 1": "2020-01-01T10:00Z", "today": "May 4, 2021", "*": "required", "kg": "kilogram"}
    page = " ".join(f'<abbr title="{title}">{shown}</abbr>' for shown, title in tips.items())
    document = document_of("a.html", page)
    assert declared(document) == [("kg", "kilogram")]
    assert [span.text for span in markup_of(document).marked_mentions] == ["kg"]


def test_a_page_with_nothing_but_preformatted_text_is_read(document_of):
    page = "<title>Memo</title><PRE>A routing\nprotocol (RP).</PRE><pre><code>CODE</code></pre>"
    assert document_of("a.html", page).text == "Memo\n\nA routing protocol (RP)."


@pytest.mark.parametrize(
    ("name", "comment"),
    [("a.md", "<!-- {} -->"), ("a.html", "<!-- {} -->"), ("a.tex", "% {}")],
)
def test_comments_silence_a_line(document_of, name, comment):
    notes = ["ignore", "ignore[undefined, unused]", "ignore-next-line[unused]", "ignored"]
    text = "".join(f"Text. {comment.format(f'acronymist: {note}')}\n" for note in notes)
    document = document_of(name, text)
    assert "acronymist" not in document.text
    assert [(each.line, each.rules) for each in markup_of(document).silences] == [
        (1, set()),
        (2, {"undefined", "unused"}),
        (4, {"unused"}),
    ]


PIECES = {
    "a.txt": ["\f", "[Page 1]\n", "References", "===", "\t"],
    "a.md": [
        *"* ** _ ` [ ] ](u) ![ &amp; \\* <b> </b> | \\| ~~ $ <!-- --> é".split(),
        *["> ", "- ", "# ", "1. ", "\t", "    ", "\n|-|-|\n", "\n===\n", "  \n", "\n!!! a\n    "],
    ],
    "a.html": "<p> </p> <td> <table> <b> </b> &amp; &x < > <!-- --> <br> <abbr> </abbr>".split(),
    "a.tex": [*r"\emph{x} { } % $ \\ ~ & -- [ ] \item \footnote{x} \,".split(), "\\small "],
}


@pytest.mark.parametrize("name", PIECES)
@settings(max_examples=150)
@given(data=st.data())
def test_every_word_is_located_where_it_is_written(name, data):
    pieces = data.draw(st.lists(st.sampled_from([*PIECES[name], " ", "\n", "\n\n", *[None] * 6])))
    written = "".join(piece or f" WORD{index}X" for index, piece in enumerate(pieces))
    (document,) = acronymist.read(written.encode(), name=name)
    for word in re.finditer(r"WORD\d+X", document.text):
        where = document.locate(word.start())
        assert written.split("\n")[where.line - 1][where.column - 1 :].startswith(word[0])
