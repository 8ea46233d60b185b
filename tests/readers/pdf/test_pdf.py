import pytest
from reading import PICTURE, blocks, column, pdf, place, traits

from acronymist._document import markup_of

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


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1 0 0", "0 1 -1 0 612 0", "-1 0 0 -1 612 792"])
def test_a_page_reads_alike_however_it_is_turned(document_of, rotate, matrix):
    page = [f"{matrix} cm", *column(50, 500, *LEFT, *RIGHT)]
    assert document_of("a.pdf", pdf(page, rotate=rotate)).text == " ".join(LEFT + RIGHT)


@pytest.mark.parametrize(
    ("drawing", "text"),
    [
        (["0 0 200 100 re W n", (50, 400, "Clipped")], ""),
        (["0 300 90 200 re W n", (50, 400, "Half of          this is cut off")], "Half of"),
        ([(700, 400, "Beside the page"), (50, -40, "Under the page")], ""),
        (["3 Tr", (60, 700, "Invisible")], ""),
        (["1 g", (50, 400, "White")], ""),
        (["40 390 99 30 re f 1 g", (50, 400, "On black")], "On black"),
        ([PICTURE, "3 Tr", (50, 400, "Recognised in a scan")], "Recognised in a scan"),
    ],
)
def test_only_text_that_is_seen_is_read(document_of, drawing, text):
    document = document_of("a.pdf", pdf([*column(50, 700, *LEFT, *RIGHT), *drawing]))
    assert document.text.split() == " ".join([*LEFT, *RIGHT, text]).split()


def test_raised_citations_leave_a_trait(document_of):
    def raised(mark):
        return f"/R 6 Tf 4 Ts ({mark}) Tj /R 10 Tf 0 Ts"

    line = f"(High IL-6) Tj {raised('3,4')} ( in MS) Tj {raised(12)} (, per m) Tj {raised(2)}"
    document = document_of("a.pdf", pdf([f"BT /R 10 Tf 50 700 Td {line} ( of it.) Tj ET"]))
    assert document.text == "High IL-6 in MS, per m2 of it."
    assert traits(document) == [("cited", "IL-6"), ("cited", "MS")]


RUNNING = "and the words of this long line run all the way across the main column of the page"


def test_boxes_in_the_margin_stay_out_of_the_sentence(document_of):
    def box(y, *lines):
        return [(*line, 8) for line in column(30, y, *lines)]

    first = [
        *column(200, 700, RUNNING, RUNNING, "until it stops at the heart rate"),
        *box(500, "Citation: Lee A (2020) On the", "graphics unit (GU)."),
        *box(400, "Funding: It was paid for by the", "kind people of the Medical"),
        (200, 60, "Copyright 2020 The Authors, under a licence of the usual kind."),
    ]
    second = [*box(700, "Research Council (MRC), to", "whom we are grateful.")]
    second += column(200, 700, "variability (HRV)", RUNNING, "to its end.")
    found = blocks(document_of("a.pdf", pdf(first, second)))
    assert [kind for kind, _ in found] == ["body", "references", "footnote", "footnote"]
    assert "heart rate variability (HRV)" in " ".join(found[0][1].split())
    assert "Medical Research Council (MRC)" in found[2][1]


def test_a_stamp_along_the_side_is_dropped(document_of):
    stamp = ["0 1 -1 0 612 0 cm", (300, 20, "Downloaded from the ACME library")]
    pages = [[*column(50, 700, *lines), *stamp] for lines in (LEFT, RIGHT)]
    assert document_of("a.pdf", pdf(*pages)).text == " ".join(LEFT + RIGHT)


def kinds_of(document):
    return [kind for kind, _ in blocks(document)]


def test_an_abstract_needs_no_heading(document_of):
    page = [
        (50, 740, "A study of many things", 18, "B"),
        *column(50, 700, *[RUNNING] * 4, "to its end."),
        (50, 600, "1. Introduction", 12, "B"),
        *column(50, 580, *[RUNNING] * 4, "to its end."),
    ]
    assert kinds_of(document_of("a.pdf", pdf(page))) == ["heading", "abstract", "heading", "body"]


def test_a_structured_abstract_ends_where_the_paper_starts(document_of):
    page = [(50, 740, "Abstract", 14, "B")]
    for y, title, size in [(710, "Background", 11), (650, "Results", 11), (590, "Background", 14)]:
        page += [(50, y, title, size, "B"), *column(50, y - 14, f"Here {RUNNING}", "to its end.")]
    kinds = kinds_of(document_of("a.pdf", pdf(page)))
    assert kinds == ["heading", "heading", "abstract", "heading", "abstract", "heading", "body"]


@pytest.mark.parametrize("authors", ["1. Lee AB, Kim C.", "[1] A. Lee and C. Kim,", "Lee, A."])
def test_references_need_no_heading(document_of, authors):
    page = column(50, 700, f"Lee, A. wrote in 2003 {RUNNING}", *[RUNNING] * 8, "to its end.")
    page += column(50, 500, *[f"{authors} On the graphics unit (GU). 2003."] * 3)
    first, *rest = kinds_of(document_of("a.pdf", pdf(page)))
    assert (first, set(rest)) == ("body", {"references"})


@pytest.mark.parametrize(("line", "unread"), [("Fig 1. Deaths.", []), ("More text.", ["page 1"])])
def test_a_figure_that_fills_a_page_is_no_scan(document_of, line, unread):
    figure = ["0.8 0 0 0.8 60 80 cm", PICTURE]
    document = document_of("a.pdf", pdf(figure, [(50, 700, line)]))
    assert [each.name for each in markup_of(document).unread] == unread


def test_hidden_text_is_found_on_a_page_that_draws_a_letter_at_a_time(document_of):
    def letters(y, text):
        return [(50 + 6 * index, y, letter, 10, "C") for index, letter in enumerate(text)]

    page = [each for line in range(12) for each in letters(700 - 12 * line, RUNNING)]
    document = document_of("a.pdf", pdf([*page, "3 Tr", *letters(300, "ZZZZZZ")]))
    assert "column" in document.text and "Z" not in document.text


def test_an_accent_that_is_drawn_by_itself_joins_its_letter(document_of):
    # In the font's standard encoding these are the diaeresis and the acute accent.
    page = [(50, 700, "M\xc8uller met Lund\xc2en.")]
    assert document_of("a.pdf", pdf(page)).text == "Müller met Lundén."
