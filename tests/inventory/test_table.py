import pytest
from toy_corpus import NERVES, PEPTIDES, inventory_of

from acronymist import InputError, Inventory


@pytest.fixture
def mined(tmp_path):
    return inventory_of(
        tmp_path / "mined.sqlite",
        ("MS", "multiple sclerosis", 6, NERVES),
        ("MS", "mass spectrometry", 3, PEPTIDES),
        ("MSs", "Mass-Spectrometries", 1, PEPTIDES),
        ("DCs", "dendritic cells", 2),
        ("SUM", '=sum, "quoted" größe', 1),
    )


@pytest.mark.parametrize("name", ["senses.csv", "senses.tsv"])
def test_a_table_holds_the_whole_inventory(invoke, mined, tmp_path, name):
    invoke("export", mined, "-o", tmp_path / name)
    invoke("merge", tmp_path / name, "-o", tmp_path / "again.sqlite")
    assert (tmp_path / "again.sqlite").read_bytes() == mined.read_bytes()
    assert "'=sum" in (tmp_path / name).read_text("utf-8")


def test_a_correction_beats_the_old_spellings(mined, tmp_path):
    table = tmp_path / "senses.csv"
    Inventory(mined).export(table)
    text = table.read_text("utf-8").replace("MS,mass spectrometry,", "MS,mass spec,")
    lines = [line for line in text.splitlines() if "sclerosis," not in line]
    table.write_text("\n".join([*lines, "QQ,quick queue"]), "utf-8")
    [sense] = Inventory(table).lookup("MS")
    assert (sense.long, sense.count, sense.variants) == ("mass spec", 4, ("mass spec",))
    assert Inventory(table).lookup("QQ")[0].count == 1


def test_a_table_from_a_spreadsheet_needs_two_columns_and_may_give_words(tmp_path):
    rows = "Short;Long;Words\r\nQQ;quick queue;Frimbly zorblats\r\nQQ;quiet queue;wuggle\r\n"
    (tmp_path / "t.csv").write_bytes(rows.encode("utf-8-sig"))
    assert Inventory(tmp_path / "t.csv").lookup("QQ", "a zorblat")[0].long == "quick queue"
    assert Inventory(tmp_path / "t.csv").lookup("QQ", "a wuggle")[0].long == "quiet queue"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,b\nQQ,quick queue", 't.csv: .* "short" and "long"'),
        ("short,long\nQQ,", "t.csv:2: .* a long form"),
        ("short,long\nQQ,quick, quiet queue", "t.csv:2: more cells"),
        ('short,long\nQQ,"quick queue', "t.csv:2: a quote"),
        ("short,long,documents\nQQ,quick queue,-1", "t.csv:2: documents must be"),
        ("short,long,variants\nQQ,quick queue,[1]", "t.csv:2: variants must be"),
        ("short,long,examples\nQQ,quick queue,d1", "t.csv:2: examples must be"),
    ],
)
def test_a_faulty_table_is_refused_by_its_line(tmp_path, rows, cause):
    (tmp_path / "t.csv").write_text(rows)
    with pytest.raises(InputError, match=cause):
        Inventory(tmp_path / "t.csv")


def test_each_command_writes_its_own_kind_of_file(mined, tmp_path):
    with pytest.raises(InputError, match=r"\.csv or \.tsv"):
        Inventory(mined).export(tmp_path / "senses.sqlite")
    with pytest.raises(InputError, match="export"):
        Inventory.merge([mined], tmp_path / "senses.csv")
