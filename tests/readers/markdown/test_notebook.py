import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import assert_mapped, blocks, place

import acronymist
from acronymist._document import markup_of

CODE = {"cell_type": "code", "source": "CODE", "outputs": [{"text": "OUTPUT"}]}


def markdown(*lines):
    return {"cell_type": "markdown", "source": lines}


def read(notebook, name="a.ipynb", **options):
    (document,) = acronymist.read(json.dumps(notebook).encode(), name=name, **options)
    return document


@pytest.mark.parametrize("name", ["a.ipynb", "a.json", "a"])
def test_markdown_cells_are_read_and_located(name):
    cells = [CODE, markdown("# Title\r\n", "The *HR*"), CODE, markdown("fell.")]
    document = read({"cells": cells, "nbformat": 4}, name)
    assert blocks(document) == [("heading", "Title"), ("body", "The HR"), ("body", "fell.")]
    where = place(document, "HR")
    assert (where.cell, where.line, where.column) == (2, 2, 6)


def test_the_third_version_has_worksheets_and_heading_cells():
    cells = [{"cell_type": "heading", "level": 2, "source": "Title"}, markdown("Text.")]
    document = read({"nbformat": 3, "worksheets": [{"cells": cells}]})
    assert document.text == "Title\n\nText."
    assert markup_of(document).levels == {0: 2}


def test_a_raw_cell_gives_only_front_matter():
    raw = [{"cell_type": "raw", "source": text} for text in ("---\ntitle: T\n---", "RAW")]
    assert read({"cells": raw}).text == "T"


def test_images_do_not_count_against_the_limit():
    image = {**CODE, "outputs": [{"data": {"image/png": "A" * 5_000_000}}]}
    assert read({"cells": [image, markdown("Text.")]}, max_characters=100).text == "Text."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"cells":\n[', "a.ipynb:2: the notebook is not valid JSON"),
        (b'{"cells": [1]}', "no list of cells"),
        (b'{"cells": [{"cell_type": "markdown", "source": 1}]}', "cell 1 is not text"),
    ],
)
def test_a_broken_notebook_is_refused(content, cause):
    with pytest.raises(acronymist.ReadError, match=cause):
        list(acronymist.read(content, name="a.ipynb"))


PIECES = st.sampled_from([*"* ` $ [ ](u) &amp; <b> <nav> | é".split(), "\n", "> ", *[None] * 5])


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.lists(PIECES), min_size=1, max_size=3))
def test_every_word_is_located_in_its_cell(cells):
    texts = [
        "".join(p or f" W{c}x{n}X" for n, p in enumerate(cell)) for c, cell in enumerate(cells)
    ]
    document = read({"cells": [markdown(text) for text in texts]})
    assert_mapped(document)
    for word in re.finditer(r"W\d+x\d+X", document.text):
        where = document.locate(word.start())
        line = texts[where.cell - 1].split("\n")[where.line - 1]
        assert line[where.column - 1 :].startswith(word[0])
