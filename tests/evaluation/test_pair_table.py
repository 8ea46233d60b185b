import pytest

from acronymist import InputError
from acronymist.evaluation.pair_table import Pair, read_pairs


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.tsv", "lactate dehydrogenase\tLDH\t1,9,11\n"),
        ("t.tsv", "LDH\tlactate dehydrogenase\t1,9,11\n"),
        (
            "t.tsv",
            "Definition\tAcronym\tpositions\r\n\r\nlactate dehydrogenase\tLDH\t1, 9, 11",
        ),
        ("t.csv", '\ufeffpositions,note,short,long\n"1,9,11",x,LDH,lactate dehydrogenase\n'),
    ],
)
def test_the_forms_of_a_table(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read_pairs(tmp_path / name) == [Pair("LDH", "lactate dehydrogenase", (0, 8, 10), 1, "t")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no pairs"),
        ("heart rate\tHR\nblood pressure\n", ":2: a row needs"),
        ("heart rate\tHR\t0,6\n", ":1: a position must be a whole number from 1"),
        ("short\tlong\tcount\nHR\theart rate\tmany\n", ":2: a count must be"),
    ],
)
def test_a_bad_table_is_refused_by_line(tmp_path, content, cause):
    (tmp_path / "t.tsv").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_pairs(tmp_path / "t.tsv")
