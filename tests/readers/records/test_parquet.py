import gzip
import io
import sys

import pyarrow
import pytest
from pyarrow import parquet

import acronymist
from acronymist.readers.paths import input_files


def table(**columns):
    file = io.BytesIO()
    parquet.write_table(pyarrow.table(columns), file, row_group_size=50)
    return file.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_each_row_is_a_document(write, pack):
    texts = [f"Text {number}." for number in range(200)]
    path = write("rows", pack(table(ID=range(200), text=texts, other=[[1.5]] * 200)))
    documents = list(acronymist.read(path))
    assert [(each.id, each.text) for each in documents] == [(str(n), texts[n]) for n in range(200)]
    assert documents[-1].locate(0).line == 200


def test_several_columns_bytes_and_nulls_are_text():
    file = table(title=[b"Caf\xc3\xa9", None], abstract=["One.", "Two."])
    documents = acronymist.read(file, name="a.parquet", text_field="title,abstract")
    found = [(each.id, each.text) for each in documents]
    assert found == [("a.parquet:1", "Café\n\nOne."), ("a.parquet:2", "Two.")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (table(body=["Text."]), r'no field "text" \(there are: body\)'),
        (table(text=[1, 2]), 'a.parquet:1: the field "text" is not a string'),
        (table(text=["Text."])[:-20], "truncated or damaged"),
        (b"text\nwords", "truncated or damaged"),
    ],
    ids=["field", "type", "cut", "other"],
)
def test_a_bad_file_is_named_with_the_cause(content, cause):
    with pytest.raises(acronymist.ReadError, match=cause):
        list(acronymist.read(content, name="a.parquet"))


def test_without_pyarrow_the_extra_is_named(monkeypatch):
    file = table(text=["Text."])
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(acronymist.ReadError, match=r'pip install "acronymist\[corpus\]"'):
        list(acronymist.read(file))


def test_a_folder_gives_the_files_that_have_texts(write, caplog):
    texts = write("a.parquet", table(text=["Text."]))
    write("b.parquet", table(price=[1.5]))
    assert list(input_files([texts.parent])) == [texts]
    assert "1 .parquet" in caplog.text
