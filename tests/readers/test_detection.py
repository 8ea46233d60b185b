import pytest

import acronymist
from acronymist.readers.paths import input_files


@pytest.mark.parametrize(
    "text",
    [
        "Video, Text\n\nBody mass index (BMI) fell.\n",
        "Video, Text\nWe met, and it fell.\nWe left, and it rose.\n",
        "Video,Text\nWe met, and it fell.\n",
        "Start a part with\n\\section{Title}\nand 50% of the work is done.\n",
        "Always write\n\\documentclass{article}\n\\begin{document}\nand then your text.\n",
        "PAR1 is a receptor.\n",
    ],
)
def test_one_line_does_not_make_a_text_another_format(document_of, text):
    assert document_of("a.txt", text).text == text


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("id,text\n1,It fell.\n", ["It fell."]),
        ("year,text\n2020,It fell.\n2021,It rose.\n", ["It fell.", "It rose."]),
        (
            "% Ours\n\\documentclass{article}\n\\begin{document}\nIt fell.\n\\end{document}",
            ["It fell."],
        ),
        ("\\section{Title}\nIt \\emph{fell}.\n", ["Title\n\nIt fell."]),
    ],
)
def test_more_evidence_outweighs_the_extension(write, text, read):
    assert [each.text for each in acronymist.read(write("a.txt", text))] == read


@pytest.mark.parametrize(
    "table",
    [
        "Export\r\nDate: today\r\nBy: us\r\n\r\nid,text\r\n1,It fell.\r\n",
        'id,"Year of\npublication",text\r\n1,2020,It fell.\r\n',
    ],
)
def test_a_table_in_a_folder_may_have_a_title_or_a_line_break_in_its_header(write, table):
    (path,) = input_files([write("a.csv", table).parent])
    assert [(each.id, each.text) for each in acronymist.read(path)] == [("1", "It fell.")]


def test_records_that_start_in_ascii_go_on_in_utf_8(write):
    records = f'{{"text": "{"plain " * 1000}"}}\n' * 800 + '{"text": "Société"}\n'
    *_, last = acronymist.read(write("a.jsonl", records))
    assert last.text == "Société"
