import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import assert_mapped

import acronymist
from acronymist._document import markup_of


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
    "a.mdx": [
        *"<A> </A> <A/> { } {/* */} <p> </p> ` ``` * [ ](u) &amp; <code> </code>".split(),
        *["<A b={", "\nimport a ", "    ", "> ", "- ", "\n:::note "],
    ],
    "a.qmd": [
        *r"[@a] ^[ ] [^1] $ $$ ~ ^ {.a} {sub}` ` \acr{A} [[ ]] ![ ](u) | \( \)".split(),
        *["\n:::{note} ", "\n:::\n", "\n: ", "\n[^1]: ", "\n+---+\n|", "\n```{glossary}\n", "  "],
    ],
    "a.html": [
        *"<p> </p> <td> <table> <b> </b> &amp; &x < > <!-- --> <br> <abbr> </abbr>".split(),
        *"<q> <sup> </sup> <code> </code> <math> </math>".split(),
    ],
    "a.tex": [*r"\emph{x} { } % $ \\ ~ & -- [ ] \item \footnote{x} \,".split(), "\\small "],
}


@pytest.mark.parametrize("name", PIECES)
@settings(max_examples=150, derandomize=True)
@given(data=st.data())
def test_every_word_is_located_where_it_is_written(name, data):
    pieces = data.draw(st.lists(st.sampled_from([*PIECES[name], " ", "\n", "\n\n", *[None] * 6])))
    written = "".join(piece or f" WORD{index}X" for index, piece in enumerate(pieces))
    (document,) = acronymist.read(written.encode(), name=name)
    assert_mapped(document)
    for word in re.finditer(r"WORD\d+X", document.text):
        where = document.locate(word.start())
        assert written.split("\n")[where.line - 1][where.column - 1 :].startswith(word[0])
