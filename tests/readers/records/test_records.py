import gzip
import json

import pytest
from reading import blocks

import acronymist


def texts(path, **options):
    return [(each.id, each.text) for each in acronymist.read(path, **options)]


def test_json_lines_go_on_after_a_bad_record(write):
    lines = ['{"id": 7, "text": "a"}', "{oops", "", '{"text": 3}', "[]", '{"text": "b"}']
    path = write("a.gz", gzip.compress("\n".join(lines).encode()))
    errors = []
    assert texts(path, on_error=errors.append) == [("7", "a"), (f"{path}:6", "b")]
    assert [str(error).split(":")[1] for error in errors] == ["2", "4", "5"]
    with pytest.raises(acronymist.ReadError, match=":2: not valid JSON"):
        texts(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.jsonl", '{"key": 1, "body": "a"}\n' * 500), ("a.csv", "key,body\n1,a\n")],
    ids=["jsonl", "csv"],
)
def test_a_wrong_field_gets_one_complaint_that_lists_the_fields(write, name, content):
    path = write(name, content)
    with pytest.raises(acronymist.ReadError, match=r"there are: key, body\); set --text-field"):
        texts(path, on_error=pytest.fail)
    assert texts(path, text_field="body", id_field="key")[0] == ("1", "a")


def test_several_fields_make_one_text(document_of):
    document = document_of("a.csv", "Title,Abstract\nT,A\n", text_field="title,abstract")
    assert blocks(document) == [("heading", "T"), ("abstract", "A")]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"a, b\nc"\n2,d\n',
        'sep=;\nMy export;\n\n ID ;Text\n1;"a, b\nc"\n;\n2;d\n',
        'id\ttext\t\n1\t"a, b\nc"\t\n2\td',
    ],
)
def test_csv_as_spreadsheets_save_it(write, content):
    assert texts(write("a.csv", content)) == [("1", "a, b\nc"), ("2", "d")]


def test_a_quote_in_unquoted_tsv_is_text(write):
    path = write("a.tsv", 'id\ttext\n1\t"Big" data\n2\t"Open\n3\tc\n')
    assert texts(path) == [("1", '"Big" data'), ("2", '"Open'), ("3", "c")]


def test_a_csv_row_with_an_unquoted_comma_is_not_cut_short(write):
    errors = []
    assert texts(write("a.csv", "id,text\n1,a, b\n2,c\n"), on_error=errors.append) == [("2", "c")]
    assert "a.csv:2: 3 fields where the header has 2" in str(errors[0])


def test_medline(write):
    path = write(
        "a.txt", "PMID- 1\nTI  - T\nAB  - One\n      two.\nAD  - MIT\n\nPMID- 2\nTI  - U\n"
    )
    assert texts(path) == [("1", "T\n\nOne two."), ("2", "U")]


PASSAGES = [("title", "T"), ("abstract", "A  b"), ("ref", "R")]
BIOC = {
    "source": "",
    "documents": [
        {"id": "9", "passages": [{"infons": {"type": k}, "text": t} for k, t in PASSAGES]}
    ],
}
BIOC_XML = "".join(
    f'<passage><infon key="type">{k}</infon><text>{t}</text></passage>' for k, t in PASSAGES
)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(BIOC) + "\n",
        json.dumps([BIOC], indent=1),
        f"<collection><document><id>9</id>{BIOC_XML}</document></collection>",
    ],
    ids=["json", "list", "xml"],
)
def test_bioc(document_of, content):
    document = document_of("export", content)
    assert document.id == "9"
    assert blocks(document) == [("heading", "T"), ("abstract", "A  b"), ("references", "R")]


def test_a_json_list_streams_across_buffers(write):
    records = [{"id": number, "text": "é" * (number % 997)} for number in range(1500)]
    documents = acronymist.read(write("a.json", json.dumps(records)[:-1]))
    assert [next(documents).text for _ in records] == [record["text"] for record in records]
    with pytest.raises(acronymist.ReadError, match="truncated"):
        next(documents)
