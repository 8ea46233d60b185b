import pytest

from acronymist.errors import ReadError
from acronymist.readers.yaml_files import acronyms_in, load_yaml, lookup


@pytest.fixture
def loaded(tmp_path):
    def load(text):
        (tmp_path / "a.yml").write_text(text, encoding="utf-8")
        return load_yaml(tmp_path / "a.yml")

    return load


def test_scalars_know_where_they_are_written(loaded):
    data = loaded("é😀: &x 'один'\nb: [*x, !ENV two, ~]\nc: !!python/name:os.system\n")
    assert data == {"é😀": "один", "b": ["один", "two", None], "c": None}
    assert [each.place.text for each in data["b"][:2]] == ["один", "two"]
    assert str(data["b"][1].place).endswith("a.yml:2:14")
    assert lookup(data, "b", "missing") is None


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("abbreviations:\n  NO: nitric oxide\n  OFF: null", "NO"),
        ("project:\n  abbreviations: {NO: nitric oxide}", "NO"),
        ("acronyms:\n  keys:\n  - {shortname: NO, longname: nitric oxide}", "NO"),
        ("acronyms:\n  options: {a: b}\n  no: {short: NO, long: nitric oxide}", "no"),
    ],
)
def test_each_shape_of_acronyms_is_read(loaded, text, key):
    assert list(acronyms_in(loaded(text))) == [("NO", "nitric oxide", key)]


def test_a_changed_file_is_parsed_again(loaded):
    assert [loaded("a: b"), loaded("a: bc")] == [{"a": "b"}, {"a": "bc"}]


@pytest.mark.parametrize(
    ("text", "message"), [("a: b\nc: d: e", "a.yml:2:5: not valid YAML"), ("[" * 500, "too deeply")]
)
def test_bad_yaml_is_refused_with_its_place(loaded, text, message):
    with pytest.raises(ReadError, match=message):
        loaded(text)
