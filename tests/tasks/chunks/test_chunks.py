import pickle
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import acronymist

OPENING = "We measured heart rate variability (HRV) and blood pressure (BP) in all of them.\n\n"
CODE = "```python\n" + "".join(f"HRV_{n} = measure(HRV, {n})\n" for n in range(9)) + "```"
BLOCKS = [
    "The HRV fell at night. Then BP rose, and HRV rose with it.",
    "## HRV by day",
    "See [HRV](https://example.org/HRV) and `BP`.",
    "| a | b |\n|---|---|\n| BP | 3 |",
    "- one HRV\n- two",
    CODE,
]


def texts(text, size=90, **options):
    return [each.text for each in acronymist.chunks(text, size, **options)]


def code_of(markdown):
    return "".join(each.content for each in MarkdownIt().parse(markdown) if each.type == "fence")


def test_each_sense_is_explained_once_in_a_piece_that_lacks_it():
    text = OPENING + BLOCKS[0]
    first, second = acronymist.chunks(text, 110)
    assert first == pickle.loads(pickle.dumps(first)) == acronymist.Chunk(OPENING.strip(), 0, 80)
    assert text[second.start : second.end] == BLOCKS[0]
    assert second.text == (
        "The HRV (heart rate variability) fell at night. "
        "Then BP (blood pressure) rose, and HRV rose with it."
    )


@pytest.mark.parametrize("markup", [None, "markdown"])
@pytest.mark.parametrize(
    "block", ["## HRV by day\n\nAll was well.", "See [HRV](https://a.org/HRV)."]
)
def test_a_heading_or_a_link_is_explained_below(block, markup):
    assert texts(OPENING + block, markup=markup)[1] == f"{block}\n\nHRV: heart rate variability"


@pytest.mark.parametrize("markup", [None, "markdown"])
@pytest.mark.parametrize(
    "block", ["Run `HRV` now.", "    print(HRV)", 'An <img alt="an HRV plot">.']
)
def test_code_and_tags_are_never_edited(block, markup):
    assert texts(OPENING + block, markup=markup)[1].split("\n\n")[0] == block


def test_a_long_form_stays_text_in_markdown():
    finder = acronymist.Finder(glossary={"AS": "a *star* [x]", "QZX": "<b>"})
    assert texts("# QZX\n\nRun AS now.", markup="markdown", finder=finder) == [
        "# QZX\n\nRun AS (a \\*star\\* \\[x\\]) now.\n\nQZX: \\<b\\>"
    ]


def test_each_piece_has_the_sense_that_holds_there():
    text = (
        "We studied multiple sclerosis (MS) in depth.\n\nThe MS was mild in all.\n\n"
        "We then used mass spectrometry (MS) on it.\n\nThe MS was exact enough."
    )
    assert texts(text, 50)[1::2] == [
        "The MS (multiple sclerosis) was mild in all.",
        "The MS (mass spectrometry) was exact enough.",
    ]


def test_a_page_is_explained_by_its_work(tmp_path):
    (tmp_path / "a.md").write_text(OPENING)
    (tmp_path / "b.md").write_text("# Night\n\nThe *HRV* fell.\n")
    _, (page, analysis) = acronymist.analyse(acronymist.read_works(tmp_path))
    [chunk] = acronymist.chunks(page, analysis=analysis)
    assert chunk.text == "Night\n\nThe HRV (heart rate variability) fell."
    assert page.locate(chunk.start, chunk.end).end_line == 3


def test_an_underline_of_tildes_is_no_code():
    assert "heart rate" in texts(f"{OPENING}Night\n~~~~~\n\nThe HRV fell.")[-1]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(BLOCKS), max_size=6),
    st.integers(85, 300),
    st.sampled_from([None, "markdown"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_nothing_is_lost_or_too_long_or_unexplained(blocks, size, markup, line_end):
    text = (OPENING + "\n\n".join(blocks)).replace("\n", line_end)
    chunks = acronymist.chunks(text, size, markup=markup)
    edges = [0, *(at for each in chunks for at in (each.start, each.end)), len(text)]
    assert edges == sorted(edges)
    assert not "".join(text[a:b] for a, b in list(pairwise(edges))[::2]).strip()
    assert "".join(code_of(each.text) for each in chunks) == code_of(text)
    for each in chunks:
        prose = [token.content for token in MarkdownIt().parse(each.text) if token.type == "inline"]
        assert len(each.text) <= size
        assert "HRV" not in "".join(prose) or "heart rate variability" in each.text


@settings(max_examples=60)
@given(st.text(" \n\r\t`~#>-aB\ud800\x00\x85", max_size=30), st.integers(1, 9))
def test_any_text_is_covered_at_any_size(text, size):
    chunks = acronymist.chunks(text, size, analysis=acronymist.Analysis((), ()))
    assert "".join("".join(text[c.start : c.end] for c in chunks).split()) == "".join(text.split())


def test_another_splitter_may_overlap_and_repeat():
    text = OPENING + "The BP fell.\n\n" * 2
    pieces = [OPENING, "them.\n\nThe BP fell.", "The BP fell."]
    chunks = acronymist.chunks(text, splitter=lambda _: pieces)
    assert [each.start for each in chunks] == [0, 75, 96]
    assert chunks[2].text == "The BP (blood pressure) fell."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 0}, "at least 1"),
        ({"markup": "latex"}, "read()"),
        ({"splitter": lambda text: [text.upper()]}, "keep the text as it is"),
    ],
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(acronymist.InputError, match=cause):
        acronymist.chunks(OPENING, **options)


@pytest.mark.parametrize("size", [30, 60, 100])
def test_text_without_spaces_keeps_to_the_size(size):
    text = "分布式文件系统（DFS）是一种系统。" + "我们使用DFS来存储很多数据，因为它非常快。" * 9
    pieces = acronymist.chunks(text, size)
    assert "".join(text[each.start : each.end] for each in pieces) == text
    for each in pieces:
        assert len(each.text) <= size
        assert each.text.count("分布式文件系统") == ("DFS" in each.text)


def test_the_analysis_of_another_text_is_refused():
    with pytest.raises(acronymist.InputError, match="another text"):
        acronymist.chunks("Too short.", analysis=acronymist.find(OPENING))
