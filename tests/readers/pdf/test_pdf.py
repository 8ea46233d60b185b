import pytest
from reading import blocks, column, pdf, place

LEFT = ["The left column is the first to be", "read, and it ends with the heart rate"]
RIGHT = ["variability (HRV) that the right one", "then goes on to describe in full."]


@pytest.mark.parametrize("interleaved", [False, True])
def test_two_columns_are_read_in_turn(document_of, interleaved):
    lines = column(50, 700, *LEFT) + column(320, 700, *RIGHT)
    if interleaved:
        lines.sort(key=lambda line: -line[1])
    assert document_of("a.pdf", pdf(lines)).text == " ".join(LEFT + RIGHT)


def test_a_sentence_runs_on_past_headers_footers_and_footnotes(document_of):
    def page(number, lines):
        return [(50, 760, f"ACME Journal {number}"), *lines, (300, 30, str(number))]

    first = [*column(50, 700, *LEFT), (50, 80, "1 A note.", 7, "R")]
    document = document_of("a.pdf", pdf(page(1, first), page(2, column(50, 700, *RIGHT))))
    assert blocks(document) == [("body", " ".join(LEFT + RIGHT)), ("footnote", "1 A note.")]
    assert [place(document, word).page for word in ("heart", "HRV")] == [1, 2]


def test_widely_spaced_text_that_recurs_is_not_a_header(document_of):
    page = [(50, 700 - 30 * index, f"The {word} is here.") for index, word in enumerate("abcd")]
    assert document_of("a.pdf", pdf(page, page)).text.count("is here") == 8


def test_only_real_hyphens_survive_a_line_end(document_of):
    lines = [
        "It has a large im-",
        "pact on the long-",
        "term use of HIV-",
        "1 in pre-",
        "and post.",
    ]
    text = document_of("a.pdf", pdf(column(50, 700, *lines))).text
    assert text == "It has a large impact on the long-term use of HIV-1 in pre- and post."


def test_the_layout_gives_the_kinds(document_of):
    page = [
        (50, 740, "A GPU study", 18, "B"),
        (50, 710, "Anna Lee, Carl OP Young, MIT Media Laboratory"),
        (50, 680, "A B S T R A C T", 10, "B"),
        (50, 668, "We study the use of many things in this short paper."),
        (50, 640, "Our methods", 10, "B"),
        (50, 628, "We ran it on all of the machines that we could find, with"),
        (50, 616, "RUN_ALL", 10, "C"),
        (50, 590, "Abbreviations", 10, "B"),
        *[(50, 578, "HR"), (120, 578, "heart rate"), (50, 566, "BP"), (120, 566, "blood pressure")],
        (50, 540, "References", 10, "B"),
        (50, 528, "[1] Lee A. On the graphics unit (GU). 2003."),
    ]
    assert blocks(document_of("a.pdf", pdf(page))) == [
        ("heading", "A GPU study"),
        ("heading", "ABSTRACT"),
        ("abstract", "We study the use of many things in this short paper."),
        ("heading", "Our methods"),
        ("body", "We ran it on all of the machines that we could find, with …"),
        ("heading", "Abbreviations"),
        ("glossary", "HR\theart rate\nBP\tblood pressure"),
        ("heading", "References"),
        ("references", "[1] Lee A. On the graphics unit (GU). 2003."),
    ]


def test_an_appendix_ends_the_references(document_of):
    page = [
        (50, 700, "References", 14, "B"),
        (50, 680, "[1] Lee A. On the graphics unit, and many other things. 2003."),
        *[(50, 650, "A", 14, "B"), (80, 650, "Proofs", 14, "B")],
        (50, 630, "We use the signal to noise ratio (SNR)."),
    ]
    kinds = [kind for kind, _ in blocks(document_of("a.pdf", pdf(page)))]
    assert kinds == ["heading", "references", "heading", "body"]


def test_the_line_numbers_of_a_manuscript_are_dropped(document_of):
    lines = [f"and {letter} is one more of the words" for letter in "abcdefghijkl"]
    page = column(20, 700, *map(str, range(1, 13))) + column(60, 700, *lines)
    assert document_of("a.pdf", pdf(sorted(page, key=lambda at: -at[1]))).text == " ".join(lines)
