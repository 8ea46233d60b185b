import gzip

import pytest
from reading import blocks, place

PROSE = "The café’s heart rate (HR) rose.\n\nThen the HR fell.\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_ending_gives_the_same_text(document_of, encoding, ending):
    data = PROSE.replace("\n", ending).encode(encoding)
    for document in (document_of("a.txt", data), document_of("a.gz", gzip.compress(data))):
        assert document.text == PROSE
        where = place(document, "HR fell")
        assert (where.line, where.column) == (3, 10)


def test_a_column_far_along_a_line_is_exact(document_of):
    document = document_of("a.txt", "one\n" + "word " * 3000 + "GPU")
    assert (place(document, "GPU").line, place(document, "GPU").column) == (2, 15001)


def test_titles_abstracts_lists_and_references_are_told_apart(document_of):
    document = document_of(
        "a.txt",
        "A study of GPU use\n\nAbstract\n\nWe study things.\n\n"
        "1. Introduction ........ 2\n2. GPU Design .......... 3\n\n1.  Introduction\n\n"
        "We use the GPU a lot\n\nTable 1: Results\n\nA     1\nB     2\n\n"
        "List of Abbreviations\nGPU  graphics processing unit\n\nCPU Central Processing Unit\n\n"
        "References\n\n1. Lee K, Graphics Units 2003\n\nAppendix A. More\n\nIt goes on.\n",
    )
    assert " ".join(kind for kind, _ in blocks(document)) == (
        "heading heading abstract heading heading body caption table "
        "heading glossary glossary heading references heading body"
    )


def test_prose_after_references_is_not_swallowed(document_of):
    document = document_of("a.txt", "References\n\n[1] Lee.\n\n" + "This is plain prose. " * 20)
    assert [kind for kind, _ in blocks(document)] == ["heading", "references", "body"]


@pytest.mark.parametrize("feed", ["\f", ""])
def test_a_sentence_runs_on_past_the_page_furniture(document_of, feed):
    document = document_of(
        "rfc.txt",
        f"Intro.\n\n   It uses the Border\n\nLee    Standards Track    [Page 1]\n{feed}\n"
        "RFC 9999        BGP        May 2006\n\n   Gateway Protocol (BGP) for all of its routes.\n",
    )
    assert document.text.endswith("the Border\nGateway Protocol (BGP) for all of its routes.")
    assert (place(document, "BGP").line, place(document, "BGP").column) == (9, 22)


def test_running_headers_are_dropped(document_of):
    words = ["one", "two", "three"]
    pages = [f"ACME Report\n\nText {w}.\nMore {w}.\n\n{n}\n" for n, w in enumerate(words, 1)]
    expected = "\n\n".join(f"Text {w}.\nMore {w}." for w in words)
    assert document_of("a.txt", "\f".join(pages)).text == expected
