import io
import json

import pytest

import acronymist

pyarrow = pytest.importorskip("pyarrow")

TEXT = "We measured heart rate variability (HRV) and blood pressure (BP). HRV fell in the XQZ.\n"


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(each) for name, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize(
    "results",
    [
        lambda: [acronymist.find("Nothing here."), acronymist.find(TEXT)],
        lambda: acronymist.chunks(TEXT),
        lambda: acronymist.check(TEXT, notes=True),
        lambda: [acronymist.expand(TEXT)],
        lambda: acronymist.glossary([TEXT]),
        lambda: acronymist.lookup("MS")[:2],
        lambda: acronymist.generate("heart rate"),
        lambda: [acronymist.rewrite_query("MRI for multiple sclerosis")],
        lambda: list(acronymist.read(TEXT.encode(), name="a.md")),
    ],
)
def test_every_result_loads_whole(results):
    results = results()
    rows = [each.to_dict() for each in results]
    table = pyarrow.Table.from_pylist(rows, acronymist.arrow_schema(type(results[0])))
    assert without_nulls(table.to_pylist()) == without_nulls(rows)


def test_the_records_of_find_load_whole(invoke, tmp_path):
    from pyarrow.json import ParseOptions, read_json

    (tmp_path / "a.txt").write_text("Nothing here.\n")
    (tmp_path / "b.txt").write_text(TEXT)
    lines = invoke("find", tmp_path, "--format", "jsonl", "--include-text").out
    schema = acronymist.arrow_schema("jsonl")
    strictly = ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")
    table = read_json(io.BytesIO(lines.encode()), parse_options=strictly)
    rows = list(map(json.loads, lines.splitlines()))
    assert without_nulls(table.to_pylist()) == without_nulls(rows)


def test_what_is_no_result_is_refused():
    with pytest.raises(acronymist.InputError, match="class of a result"):
        acronymist.arrow_schema(acronymist.Finder)
